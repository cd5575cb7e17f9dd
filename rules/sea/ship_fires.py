"""Fire aboard ships: catching, spreading to and from the shore, and each turn's damage."""

import math
from fractions import Fraction

from rules.board.shapes import terrain_in_fire_reach
from rules.combat.attack_numbers import to_wound
from rules.core.dice import Test, d6_chance
from rules.core.orders import Event, Play
from rules.core.pieces import Section, Ship
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.sea import WARSHIP
from rules.fire.spreading import (
    BurnTested,
    Cause,
    IgnitionTested,
    can_catch,
    current_category,
    needs_to_burn_on,
    needs_to_catch,
    roll_to_catch_fire,
    stays_burnt_out,
    threatened_sections,
    weather_on_burning,
    weather_on_catching,
)
from rules.record import Record
from rules.sea.damage import ShipCondition, resolve_damage, wound_hull


class SetAlight(Event):
    """A flaming shot set a ship on fire."""

    rules = ("ship-fires",)

    ship: str


class ShipBurned(Event):
    """A ship's fire rolled to wound it."""

    rules = ("ship-fires",)

    ship: str
    test: Test
    standing: ShipCondition


def can_burn(ship: Ship) -> bool:
    """Return whether the ship could catch fire: it is in play and not burning already."""
    return ship.wounds > 0 and not (ship.burning or ship.fate)


def set_alight(play: Play, ship: Ship) -> None:
    if can_burn(play.current(ship)):
        play.change(ship, burning=True)
        play.tell(SetAlight(ship.label), ship)


def roll_to_ignite_ship(play: Play, ship: Ship, origin: str, cause: Cause = "fire") -> None:
    """Roll for a ship to catch fire from a nearby flame, as terrain does, at most once a turn."""
    ship = play.current(ship)
    if can_burn(ship) and not ship.this_turn.tested:
        test = play.dice.to("ignite", ship.name).test(needs_to_catch(play.state, FIRE.ships_are))
        play.change(ship, burning=test.passed)
        play.mark_this_turn(ship, tested=True)
        category = current_category(play.state, FIRE.ships_are)
        weather = weather_on_catching(play.state)
        play.tell(IgnitionTested(ship.label, category, test, origin, cause, weather), ship)


def _ships_beside_terrain(state: State) -> list[tuple[Ship, Section]]:
    """Return each pair of a ship and a terrain section that fire could pass between."""
    if state.options.fire_crosses_to_ships == "off":
        return []
    return [
        (ship, section) for ship in state.afloat() for section in terrain_in_fire_reach(state, ship)
    ]


def spread_fire_between_ships_and_shore(play: Play) -> None:
    """Spread fire between ships and shore, but not from anything that has only just caught."""
    for ship, section in _ships_beside_terrain(play.state):
        if ship.burning and can_catch(play.state, play.current(section)):
            roll_to_catch_fire(play, section, ship.label)
        elif section.fire == "burning" and not section.this_turn.tested:
            roll_to_ignite_ship(play, ship, section.label)


class Threat(Record):
    """A ship or terrain section that may catch fire, with the fires that threaten it."""

    name: str
    sources: tuple[str, ...]
    needs: int
    chance: Fraction


def fire_threats(state: State) -> list[Threat]:
    """Return the ships and terrain that may catch fire next turn, with the chance of each."""
    fires_beside: dict[Ship | Section, list[Ship | Section]] = {
        state.sections[section_id]: [*fires]
        for section_id, fires in threatened_sections(state).items()
    }
    for ship, section in _ships_beside_terrain(state):
        if ship.burning != (section.fire == "burning"):
            source, threatened = (ship, section) if ship.burning else (section, ship)
            fires_beside.setdefault(threatened, []).append(source)
    goes_out = 1 - d6_chance(needs_to_burn_on(state))
    found = []
    for piece, fires in fires_beside.items():
        if isinstance(piece, Section) and stays_burnt_out(state, piece):
            continue
        category = FIRE.ships_are if isinstance(piece, Ship) else piece.category
        needs = needs_to_catch(state, category)
        # Burning terrain may go out before it spreads. A ship's fire always lasts until then.
        all_go_out = math.prod(0 if isinstance(fire, Ship) else goes_out for fire in fires)
        names = tuple(fire.label for fire in fires)
        found.append(Threat(piece.label, names, needs, (1 - all_go_out) * d6_chance(needs)))
    return found


def burn_ships(play: Play) -> None:
    """Roll this turn's damage for each burning ship, unless an option lets its fire go out."""
    options = play.state.options
    for ship in play.state.afloat(play.state.active if options.ship_fire_turns == "own" else None):
        just_caught = ship.this_turn.tested
        may_go_out = options.ship_fire_goes_out == "on" and not just_caught
        if not ship.burning or (may_go_out and not _roll_to_keep_burning(play, ship)):
            continue
        needs = to_wound(WARSHIP.fire_strength, ship.hull.toughness, options)
        test = play.dice.to("wound").test(needs)
        burnt = wound_hull(play, ship, 1 if test.passed else 0)
        play.tell(ShipBurned(ship.label, test, ShipCondition.of(burnt)), ship)
        resolve_damage(play, ship)


def _roll_to_keep_burning(play: Play, ship: Ship) -> bool:
    """Roll for a ship's fire to keep burning, and return whether it does."""
    test = play.dice.to("burn", ship.name).test(needs_to_burn_on(play.state))
    play.change(ship, burning=test.passed)
    play.tell(
        BurnTested(ship.label, test, aboard=True, weather=weather_on_burning(play.state)), ship
    )
    return test.passed
