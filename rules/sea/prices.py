"""The points that ships and guns cost, under the written rules and the club's."""

import math

from rules.core.pieces import Battery, Gun, Platform, Ship
from rules.core.state import State
from rules.data.club_rules import CLUB
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.sea.ships import units_belonging_to
from rules.units.prices import scale_for_quality, unit_points


def ship_points(state: State, ship: Platform) -> float:
    """Return the full price of a ship or battery, with its guns, squads and Leadership."""
    guns = sum(gun_points(state, ship, gun) for gun in ship.guns)
    if isinstance(ship, Battery):
        return guns * WARSHIP.battery_price[state.options.battery_price]
    squads = sum(unit_points(state, unit) for unit in units_belonging_to(state, ship))
    return hull_points(ship) + guns + squads + leadership_points(state, ship)


def hull_points(ship: Platform) -> int:
    """Return a hull's price. A campaign's survivor pays only for the wounds that it starts with."""
    return math.ceil(
        ship.hull.points * (ship.history.wounds or ship.hull.wounds) / ship.hull.wounds
    )


def machine_points(state: State, name: str, ship: Ship) -> int:
    """Return a war machine's price on this ship. One that players defined costs what they set."""
    if state.options.sea_prices == "off" or name in state.own_machines:
        return state.machines[name].points
    mounting = CLUB.mountings[ship.kind] + (CLUB.ironclad_mounting if ship.ironclad else 0)
    return state.kept_gun_points.get(name, CLUB.gun_points[name]) + mounting


def gun_points(state: State, ship: Platform, gun: Gun) -> int:
    """Return one gun's price, with any flaming upgrade and, at club prices, its crew's quality."""
    if isinstance(ship, Ship):
        points = machine_points(state, gun.machine, ship)
    else:
        points = state.machines[gun.machine].points
    points += CORE.gunnery.flaming_points if gun.flaming else 0
    return (
        scale_for_quality(points, state.units[gun.crew])
        if state.options.sea_prices == "on"
        else points
    )


def leadership_points(state: State, ship: Platform) -> int:
    """Return the club's price for the best Leadership aboard, which is what the ship tests on."""
    if state.options.sea_prices == "off" or isinstance(ship, Battery):
        return 0
    best = max(
        (ship.leadership, *(unit.profile.leadership for unit in units_belonging_to(state, ship)))
    )
    return max(0, best - WARSHIP.captain) * CLUB.leadership_points
