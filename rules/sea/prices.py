"""What a ship costs, as written and at the club's prices."""

from rules.combat.wounds import IMPOSSIBLE
from rules.core.pieces import Battery, Gun, Platform, Ship
from rules.core.state import State
from rules.core.units import CHARACTERISTICS, Profile, Unit
from rules.data.club import CLUB
from rules.data.core import CORE
from rules.data.warship import WARSHIP
from rules.sea.ships import berthed

SAILOR = Profile.of(CORE.profile)
# Movement is of no use on a deck, and Leadership is bought for the whole ship.
PRICED = tuple(name for name in CHARACTERISTICS if name not in ("move", "leadership"))


def ship_points(state: State, ship: Platform) -> float:
    guns = sum(gun_points(state, ship, gun) for gun in ship.guns)
    if isinstance(ship, Battery):
        return guns * WARSHIP.battery_price[state.options.battery_price]
    squads = sum(squad_points(state, unit) for unit in berthed(state, ship))
    return ship.hull.points + guns + squads + leadership_points(state, ship)


def machine_points(state: State, name: str, ship: Ship) -> int:
    """Aboard this ship. A table's own machines cost what it has agreed."""
    if state.options.sea_prices == "off" or name in state.own_machines:
        return state.machines[name].points
    return (
        CLUB.gun_points[name] + CLUB.mountings[ship.kind] + CLUB.ironclad_mounting * ship.ironclad
    )


def squad_points(state: State, unit: Unit) -> int:
    if state.options.sea_prices == "off":
        return unit.points
    if unit.is_gun_crew:  # its quality is paid for in its gun
        return max(0, unit.full_strength - CORE.gunnery.crew) * _dearer(CLUB.model_points, unit)
    return unit.full_strength * _dearer(CLUB.model_points, unit)


def gun_points(state: State, ship: Platform, gun: Gun) -> int:
    if isinstance(ship, Ship):
        points = machine_points(state, gun.machine, ship)
    else:
        points = state.machines[gun.machine].points
    points += CORE.gunnery.flaming_points if gun.flaming else 0
    return _dearer(points, state.units[gun.crew]) if state.options.sea_prices == "on" else points


def leadership_points(state: State, ship: Platform) -> int:
    """A ship tests on the best Leadership aboard, so that is what it pays for."""
    if state.options.sea_prices == "off" or isinstance(ship, Battery):
        return 0
    best = max((ship.leadership, *(unit.profile.leadership for unit in berthed(state, ship))))
    return max(0, best - WARSHIP.captain) * CLUB.leadership_points


def _dearer(points: int, unit: Unit) -> int:
    """Pips multiply, as they do in a fight: a tough model gets more from its armour."""
    pips = sum(
        max(0, getattr(unit.profile, name) - getattr(SAILOR, name))
        * (1 + (name in CLUB.double_pips))
        for name in PRICED
    )
    pips += sum(IMPOSSIBLE - save for save in (unit.best_armour, unit.ward) if save)
    pips += bool(unit.weapon) + bool(unit.melee)
    return round(points * CLUB.dearer**pips)
