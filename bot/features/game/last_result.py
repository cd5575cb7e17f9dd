"""Sums up the result of a press in one or two lines, for the top of the panel."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from bot.features.game.narration.entries import one_line_summary
from bot.features.panel_page import MOST_RESULT_CHARACTERS
from bot.features.sea.narration import FATES
from bot.stored_records import Entry
from rules.core.pieces import Ship
from rules.core.state import State
from rules.core.words import capitalise, count, join_words
from rules.land.charges import UnitCharge
from rules.land.close_combat import UnitFight
from rules.land.movement import MoveUnit
from rules.land.rule_attacks import UseRule
from rules.land.shooting import UnitShoot
from rules.magic.casting import CastingRolled, CastSpell
from rules.magic.dispelling import DispelRolled, ScrollRead
from rules.sea.boarding import Board
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.movement import Sail
from rules.table.dispel_orders import Dispel

ORDER_NOUNS = {
    Sail.__name__: "move",
    RunForEdge.__name__: "move",
    MoveUnit.__name__: "move",
    FireBroadside.__name__: "broadside",
    UnitShoot.__name__: "volley",
    UseRule.__name__: "volley",
    Board.__name__: "boarding",
    UnitCharge.__name__: "charge",
    UnitFight.__name__: "fight",
    CastSpell.__name__: "spell",
    Dispel.__name__: "dispel",
}
ATTACKS = {"broadside", "volley", "boarding", "fight"}


def last_result(
    before: State, after: State, entries: Sequence[Entry], skipped: Sequence[str]
) -> str:
    """Return what some orders did, and on a second line why any others were left out.

    If the orders' own summaries are too long, it counts the orders and gives their worst effects.
    """
    left_out = f"\n{_left_out_line(skipped)}" if skipped else ""
    room = MOST_RESULT_CHARACTERS - len(left_out)
    in_full = " ".join(one_line_summary(entry.events) for entry in entries)
    if len(in_full) <= room:
        return in_full + left_out
    nouns = Counter(map(_order_noun, entries))
    effects = [effect for _, effect in sorted(_effects(before, after), key=lambda e: e[0])]
    if spells := _spell_outcomes(entries):
        effects.insert(0, spells)
    if len(entries) == 1 and not effects and len(first := in_full.split(". ")[0]) < room:
        return f"{first}.{left_out}"
    orders = join_words(count(amount, noun) for noun, amount in nouns.items())
    if after.decision and not (effects or after.waiting_cast):
        return f"{orders} declared.{left_out}"
    if not effects:
        return f"{orders} made{', with no harm done' if ATTACKS & set(nouns) else ''}.{left_out}"
    for shown in range(len(effects), 0, -1):
        rest = [count(len(effects) - shown, "more result")] if effects[shown:] else []
        if len(line := f"{orders}: {'; '.join([*effects[:shown], *rest])}.") <= room:
            return line + left_out
    return f"{capitalise(effects[0])}.{left_out}"


def _spell_outcomes(entries: Sequence[Entry]) -> str:
    """Count the spells that failed, were miscast, were dispelled or were cast."""
    outcomes = Counter[str]()
    for entry in entries:
        dispelled = any(
            isinstance(event, ScrollRead) or (isinstance(event, DispelRolled) and event.dispelled)
            for event in entry.events
        )
        if roll := next((e for e in entry.events if isinstance(e, CastingRolled)), None):
            outcome = "cast" if roll.outcome == "irresistible" else roll.outcome
            outcomes["dispelled" if dispelled and outcome == "cast" else outcome] += 1
    return ", ".join(f"{amount} {outcome}" for outcome, amount in outcomes.items())


def _order_noun(entry: Entry) -> str:
    return ORDER_NOUNS.get(msgspec.json.decode(entry.given)["type"], "order")


def _left_out_line(reasons: Sequence[str]) -> str:
    """Say how many orders were left out, with the cause from the first one's refusal."""
    cause = reasons[0].split(". ")[0].split(", and ")[0].split(", so ")[0].rstrip(".")
    return f"{count(len(reasons), 'order')} left out: {cause}."


def _effects(before: State, after: State) -> Iterator[tuple[int, str]]:
    """Yield what changed for each piece, with a rank that is lowest for what matters most."""
    yield from _ship_effects(before, after)
    yield from _unit_effects(before, after)
    for section in after.sections.values():
        if section.fire == "burning" != before.sections.get(section.id, section).fire:
            yield 1, f"{section.label} is set alight"


def _ship_effects(before: State, after: State) -> Iterator[tuple[int, str]]:
    for ship in after.platforms.values():
        old = before.platforms.get(ship.id, ship)
        if ship.fate and not old.fate:
            yield 0, f"{ship.label} {FATES[ship.fate].split(',')[0]}"
            continue
        harm = []
        if ship.wounds < old.wounds:
            lost = count(old.wounds - ship.wounds, "wound")
            harm.append(f"takes {lost} ({ship.wounds}/{ship.hull.wounds})")
        if isinstance(ship, Ship) and isinstance(old, Ship):
            if ship.masts_standing < old.masts_standing:
                harm.append(f"loses {count(old.masts_standing - ship.masts_standing, ship.spar)}")
            elif lost_aloft := sum(old.masts) - sum(ship.masts):
                harm.append(f"takes {count(lost_aloft, f'{ship.spar} wound')}")
            harm += ["breaks"] if old.morale == "steady" != ship.morale else []
            harm += ["burns"] if ship.burning and not old.burning else []
            harm += ["is grappled"] if ship.grapples and not (old.grapples or ship.boarding) else []
        if harm:
            yield 1, f"{ship.label} {join_words(harm)}"


def _unit_effects(before: State, after: State) -> Iterator[tuple[int, str]]:
    for unit in after.units.values():
        was, deck = before.units.get(unit.id, unit), after.platforms.get(unit.aboard or 0)
        if deck and deck.fate:
            continue
        if was.models and not unit.models:
            yield 2 if deck else 0, f"{unit.name} {'off the table' if unit.fled else 'destroyed'}"
        elif unit.fleeing and not was.fleeing:
            yield 1, f"{unit.name} fleeing"
        elif unit.models < was.models:
            yield 3, f"{was.models - unit.models} of {unit.name} slain"
        elif unit.wounded > was.wounded:
            yield 3, f"{unit.name} wounded"
        if unit.this_turn.charged == "failed" != was.this_turn.charged:
            yield 2, f"the charge of {unit.name} fails"
