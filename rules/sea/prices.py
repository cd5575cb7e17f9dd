"""The points that ships, guns and squads cost, under the written rules and the club's."""

from rules.combat.wounds import IMPOSSIBLE
from rules.core.pieces import Battery, Gun, Platform, Ship
from rules.core.state import State
from rules.core.units import CHARACTERISTICS, Profile, Unit
from rules.data.club_rules import CLUB
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.sea.ships import units_belonging_to

SAILOR = Profile.of(CORE.profile)
# Movement is of no use on a deck, and Leadership is bought for the whole ship.
PRICED_CHARACTERISTICS = tuple(
    name for name in CHARACTERISTICS if name not in ("move", "leadership")
)


def ship_points(state: State, ship: Platform) -> float:
    """Return the full price of a ship or battery, with its guns, squads and Leadership."""
    guns = sum(gun_points(state, ship, gun) for gun in ship.guns)
    if isinstance(ship, Battery):
        return guns * WARSHIP.battery_price[state.options.battery_price]
    squads = sum(squad_points(state, unit) for unit in units_belonging_to(state, ship))
    return ship.hull.points + guns + squads + leadership_points(state, ship)


def machine_points(state: State, name: str, ship: Ship) -> int:
    """Return a war machine's price on this ship. One that players defined costs what they set."""
    if state.options.sea_prices == "off" or name in state.own_machines:
        return state.machines[name].points
    mounting = CLUB.mountings[ship.kind] + (CLUB.ironclad_mounting if ship.ironclad else 0)
    return CLUB.gun_points[name] + mounting


def squad_points(state: State, unit: Unit) -> int:
    """Return the price of a squad or gun crew. Its losses do not lower it."""
    if state.options.sea_prices == "off":
        return unit.points
    if unit.is_gun_crew:  # the standard crew and its quality are paid for in the gun's price
        extra_models = max(0, unit.full_strength - CORE.gunnery.crew)
        return extra_models * _scale_for_quality(CLUB.model_points, unit)
    return unit.full_strength * _scale_for_quality(CLUB.model_points, unit)


def gun_points(state: State, ship: Platform, gun: Gun) -> int:
    """Return one gun's price, with any flaming upgrade and, at club prices, its crew's quality."""
    if isinstance(ship, Ship):
        points = machine_points(state, gun.machine, ship)
    else:
        points = state.machines[gun.machine].points
    points += CORE.gunnery.flaming_points if gun.flaming else 0
    return (
        _scale_for_quality(points, state.units[gun.crew])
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


def _scale_for_quality(points: int, unit: Unit) -> int:
    """Return a price raised for each pip (step) by which this unit is better than a sailor.

    Pips multiply the price because they multiply in a fight: a tough model gets more from its
    armour.
    """
    pips = 0
    for name in PRICED_CHARACTERISTICS:
        above_sailor = max(0, getattr(unit.profile, name) - getattr(SAILOR, name))
        pips += 2 * above_sailor if name in CLUB.double_pips else above_sailor
    pips += sum(IMPOSSIBLE - save for save in (unit.best_armour, unit.ward) if save)
    pips += bool(unit.weapon) + bool(unit.melee)
    return round(points * CLUB.dearer**pips)
