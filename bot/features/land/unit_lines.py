"""Describes a unit or an army in a line or two."""

from collections.abc import Iterator
from typing import get_args

from bot.ui.markup import bold
from bot.ui.narration import MOST_NAMES, unit_condition
from rules.board.unit_positions import land_unit_tags
from rules.core.pieces import SIDES, Section
from rules.core.state import State
from rules.core.units import ChallengeOrder, Reaction, StrikeOrder, Unit
from rules.core.words import capitalise, count, join_words
from rules.data.core import Missile
from rules.land.army import units_of
from rules.land.standing_orders import SetOrders, may_fight_challenges
from rules.record import replace
from rules.table.legal_orders import TurnStep
from rules.units.effects import own_effects
from rules.units.shooting_weapons import weapon_of


def tagged_name(state: State, piece: Unit | Section) -> str:
    """Return a piece's name, after the tag that the land map shows for it."""
    tag = land_unit_tags(state).get(piece.id) if state.has_land_map else None
    return f"{tag} {piece.label}" if tag else piece.label


def unit_heading(state: State, unit: Unit) -> str:
    """Write a unit's name in bold, and its condition."""
    return f"{bold(tagged_name(state, unit))}: {unit_condition(state, unit)}."


def charge_reaction(state: State, unit: Unit) -> str:
    """Return a unit's standing order for a charge, or "hold" if it could never carry that out."""
    if own_effects(unit).has("only holds"):
        return "hold"
    if unit.reaction == "flee":
        return "hold" if own_effects(unit).has("cannot flee") else "flee"
    armed = isinstance(weapon_of(state, unit), Missile)
    return "shoot" if armed and unit.reaction != "hold" else "hold"


def possible_reactions(state: State, unit: Unit) -> list[Reaction]:
    """Return the reactions to a charge that a unit could carry out."""
    return [r for r in get_args(Reaction) if r == charge_reaction(state, replace(unit, reaction=r))]


def will_pursue(unit: Unit) -> bool:
    """Return whether a unit's orders are to pursue. A machine's crew never do."""
    return unit.pursues and not unit.has_machine


def pursuit_text(unit: Unit) -> str:
    return "pursue" if will_pursue(unit) else "do not pursue"


def standing_orders_text(state: State, unit: Unit) -> str:
    """Write what a unit does when it is charged, whether it pursues, and how it fights."""
    reaction = f"{charge_reaction(state, unit)} if charged"
    orders = (reaction, pursuit_text(unit), *unusual_fight_orders(unit))
    return f"Standing orders: {'; '.join(orders)}."


def other_fight_orders(unit: Unit) -> Iterator[tuple[str, SetOrders]]:
    """Yield each order about challenges or characters that a unit lacks, with its label."""
    for challenge in get_args(ChallengeOrder) if may_fight_challenges(unit) else ():
        if challenge != unit.challenges:
            yield f"{capitalise(challenge)} challenges", SetOrders(unit.id, challenge)
    for strike in get_args(StrikeOrder):
        if strike != unit.strikes:
            yield f"Strike {strike}", SetOrders(unit.id, strike=strike)


def unusual_fight_orders(unit: Unit) -> Iterator[str]:
    """Yield a unit's orders about challenges and characters, where they are not the default."""
    if unit.challenges != "accept":
        yield f"{unit.challenges} challenges"
    if unit.strikes != "troops":
        yield f"strike {unit.strikes}"


def can_still_lines(step: TurnStep) -> Iterator[str]:
    """Yield which units can still charge, move, cast and shoot."""
    army = step.army
    can = {
        "charge": [choices.unit.name for choices in army if choices.charge_targets],
        "move": [choices.unit.name for choices in army if choices.awaits_move],
        "cast": step.magic.wizards_to_cast,
        "`/magic dispel`": step.magic.spells_to_dispel,
        "shoot": [choices.unit.name for choices in army if choices.shot_targets],
    }
    for what, names in can.items():
        if names:
            yield f"• Can still {what}: {join_words(names, most=MOST_NAMES)}."


def armies_in_brief(state: State) -> Iterator[str]:
    """Yield each side's strength and a line for each unit. Lost units share one line."""
    for side in SIDES:
        if units := units_of(state, side):
            left, full = sum(u.models for u in units), sum(u.full_strength for u in units)
            yield bold(f"{side}: {left} of {count(full, 'model')}")
            yield from (_status_line(state, unit) for unit in units if unit.models)
            if lost := [unit.name for unit in units if not unit.models]:
                yield f"• Lost: {join_words(lost)}."


def _status_line(state: State, unit: Unit) -> str:
    orders = join_words(list(unusual_fight_orders(unit)))
    will = f"; will {orders}" if orders else ""
    return f"• {tagged_name(state, unit)}: {unit_condition(state, unit)}{will}."
