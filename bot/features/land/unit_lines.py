"""A unit or an army in a few words."""

from collections.abc import Iterator, Sequence

from bot.ui.markup import bold
from bot.ui.narration import MOST_NAMES
from rules.board.unit_positions import tags
from rules.combat.contact import engaged_with
from rules.core.characters import host_of
from rules.core.pieces import SIDES, Section
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, series
from rules.data.core import Missile
from rules.land.army import units_of
from rules.land.unit_choices import UnitChoices

HEIGHTS = {"ground": "", "high-ground": "on high ground", "flying-high": "flying high"}


def tagged(state: State, piece: Unit | Section) -> str:
    """With the tag that the land map shows for it."""
    tag = tags(state).get(piece.id) if state.has_field else None
    return f"{tag} {piece.label}" if tag else piece.label


def condition(state: State, unit: Unit) -> str:
    if not unit.models:
        return "fled the battle" if unit.fled else "destroyed"
    host, enemies = host_of(state, unit), engaged_with(state, unit)
    lost = unit.models < unit.full_strength
    parts = (
        f"{unit.models} of {unit.full_strength} models" if lost else count(unit.models, "model"),
        unit.wounded and f"one at {unit.wounds_left} wounds",
        host is not unit and f"with {host.name}",
        host.fleeing and "fleeing",
        enemies and host is unit and f"fighting {series(each.name for each in enemies)}",
        is_jammed(state, unit) and "jammed",
        place(state, unit),
    )
    return ", ".join(str(part) for part in parts if part)


def unit_heading(state: State, unit: Unit) -> str:
    return f"{bold(tagged(state, unit))}: {condition(state, unit)}."


def is_jammed(state: State, unit: Unit) -> bool:
    return unit.jammed_through is not None and state.turn <= unit.jammed_through


def place(state: State, unit: Unit) -> str:
    parts = (
        HEIGHTS[unit.position],
        unit.inside and f"inside {state.sections[unit.inside].label}",
        unit.beside and f"beside {series(state.sections[each].label for each in unit.beside)}",
    )
    return ", ".join(str(part) for part in parts if part)


def reaction_of(state: State, unit: Unit) -> str:
    """Its standing order, or to hold if it could never carry that out."""
    if unit.reaction == "flee":
        return "hold" if unit.is_fearless else "flee"
    armed = isinstance(state.weapons.get(unit.weapon or ""), Missile)
    return "shoot" if armed and unit.reaction != "hold" else "hold"


def standing_orders(state: State, unit: Unit) -> str:
    pursuit = "pursue" if unit.pursues and not unit.artillery else "do not pursue"
    return f"Standing orders: {reaction_of(state, unit)} if charged; {pursuit}."


def can_still_lines(army: Sequence[UnitChoices]) -> Iterator[str]:
    can = {
        "charge": [each.unit.name for each in army if each.charge_targets],
        "move": [each.unit.name for each in army if each.awaits_move],
        "shoot": [each.unit.name for each in army if each.shot_targets],
    }
    for what, names in can.items():
        if names:
            yield f"• Can still {what}: {series(names, most=MOST_NAMES)}."


def armies_in_brief(state: State) -> Iterator[str]:
    """Units that are gone share a line."""
    for side in SIDES:
        if units := units_of(state, side):
            left, full = sum(u.models for u in units), sum(u.full_strength for u in units)
            yield bold(f"{side}: {left} of {count(full, 'model')}")
            yield from (f"• {tagged(state, u)}: {condition(state, u)}." for u in units if u.models)
            if lost := [unit.name for unit in units if not unit.models]:
                yield f"• Lost: {series(lost)}."
