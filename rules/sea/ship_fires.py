"""Ships on fire."""

import math
from fractions import Fraction

from rules.board.shapes import within_reach
from rules.combat.wounds import to_wound
from rules.core.dice import Test, chance
from rules.core.orders import Event, Play
from rules.core.pieces import Section, Ship
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.warship import WARSHIP
from rules.fire.spreading import (
    BurnTested,
    Cause,
    IgnitionTested,
    can_catch,
    category_today,
    is_spent,
    needs_to_burn_on,
    needs_to_catch,
    threats,
    try_to_catch,
)
from rules.record import Record
from rules.sea.damage import Standing, take_stock, wound_hull


class SetAlight(Event):
    rules = ("ship-fires",)

    ship: str


class ShipBurned(Event):
    rules = ("ship-fires",)

    ship: str
    test: Test
    standing: Standing


def can_burn(ship: Ship) -> bool:
    return ship.wounds > 0 and not (ship.burning or ship.fate)


def set_alight(play: Play, ship: Ship) -> None:
    if can_burn(play.fresh(ship)):
        play.change(ship, burning=True)
        play.tell(SetAlight(ship.label), ship)


def try_to_light(play: Play, ship: Ship, origin: str, cause: Cause = "fire") -> None:
    """A flame beside a ship tests it as it would terrain, once a turn."""
    ship = play.fresh(ship)
    if can_burn(ship) and not ship.this_turn.tested:
        test = play.dice.to("ignite", ship.name).test(needs_to_catch(play.state, FIRE.ships_are))
        play.change(ship, burning=test.passed)
        play.mark(ship, tested=True)
        category = category_today(play.state, FIRE.ships_are)
        play.tell(IgnitionTested(ship.label, category, test, origin, cause), ship)


def crossings(state: State) -> list[tuple[Ship, Section]]:
    """Each ship and section between which a fire could pass."""
    if state.options.fire_crosses_to_ships == "off":
        return []
    return [(ship, section) for ship in state.afloat() for section in within_reach(state, ship)]


def cross(play: Play) -> None:
    """Pass fire between ships and shore, but not from anything that has only now caught."""
    for ship, section in crossings(play.state):
        if ship.burning and can_catch(play.state, play.fresh(section)):
            try_to_catch(play, section, ship.label)
        elif section.fire == "burning" and not section.this_turn.tested:
            try_to_light(play, ship, section.label)


class Threat(Record):
    name: str
    sources: tuple[str, ...]
    needs: int
    chance: Fraction


def fire_threats(state: State) -> list[Threat]:
    """What may catch next turn: a fire beside it must burn on, as a ship's does till then."""
    sources: dict[Ship | Section, list[Ship | Section]] = {
        state.sections[each]: [*beside] for each, beside in threats(state).items()
    }
    for ship, section in crossings(state):
        if ship.burning != (section.fire == "burning"):
            source, threatened = (ship, section) if ship.burning else (section, ship)
            sources.setdefault(threatened, []).append(source)
    goes_out, found = 1 - chance(needs_to_burn_on(state)), []
    for piece, beside in sources.items():
        if isinstance(piece, Ship) or not is_spent(state, piece):
            needs = needs_to_catch(
                state, FIRE.ships_are if isinstance(piece, Ship) else piece.category
            )
            all_out = math.prod(0 if isinstance(each, Ship) else goes_out for each in beside)
            names = tuple(each.label for each in beside)
            found.append(Threat(piece.label, names, needs, (1 - all_out) * chance(needs)))
    return found


def ship_fires(play: Play) -> None:
    options = play.state.options
    for ship in play.state.afloat(play.state.active if options.ship_fire_turns == "own" else None):
        just_caught = ship.this_turn.tested
        may_go_out = options.ship_fire_goes_out == "on" and not just_caught
        if not ship.burning or (may_go_out and not _burns_on(play, ship)):
            continue
        needs = to_wound(WARSHIP.fire_strength, ship.hull.toughness, options)
        test = play.dice.to("wound").test(needs)
        play.tell(
            ShipBurned(ship.label, test, Standing.of(wound_hull(play, ship, test.passed))), ship
        )
        take_stock(play, ship)


def _burns_on(play: Play, ship: Ship) -> bool:
    test = play.dice.to("burn", ship.name).test(needs_to_burn_on(play.state))
    play.change(ship, burning=test.passed)
    play.tell(BurnTested(ship.label, test, aboard=True), ship)
    return test.passed
