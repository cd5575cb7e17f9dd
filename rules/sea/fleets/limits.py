"""The limits on a fleet's points, guns and squads, and adding a squad within them.

A fleet is one player's ships, or a side's ships that nobody owns.
"""

from collections import Counter

from rules.core.campaign import limit_with_survivors
from rules.core.orders import Play
from rules.core.permissions import check_owner, check_still_setting_up, own_side, owner_for
from rules.core.pieces import SIDES, Platform, Side
from rules.core.players import Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import number
from rules.data.club_rules import CLUB
from rules.data.core import CORE, Missile
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.convoy import check_not_merchantman
from rules.sea.prices import ship_points
from rules.sea.ships import room_aboard, units_belonging_to
from rules.units.command_models import check_command
from rules.units.unit_spec import UnitSpec, apply_spec, make_blank_unit


def ships_bought_by(state: State, side: Side) -> list[Platform]:
    """Return the ships and batteries in all of a side's fleets. Merchantmen are in no fleet."""
    return [
        ship for ship in state.platforms.values() if ship.side == side and not ship.is_merchantman
    ]


def fleet_of(state: State, side: Side, owner: str | None) -> list[Platform]:
    """Return the ships and batteries that this player owns on this side."""
    return [ship for ship in ships_bought_by(state, side) if ship.owner == owner]


def fleet_points(state: State, side: Side, owner: str | None) -> float:
    return sum(ship_points(state, ship) for ship in fleet_of(state, side, owner))


def new_ships(state: State, side: Side, owner: str | None) -> list[Platform]:
    """Return the part of a fleet that was bought for this battle, and is no campaign's survivor."""
    return [ship for ship in fleet_of(state, side, owner) if not ship.history.battles]


def points_limit(state: State, side: Side, owner: str | None) -> int | None:
    """Return the most that a fleet may cost, or None at an unseated table with no limit set."""
    if not (state.has_survivors and state.points):
        return state.points or (WARSHIP.max_points if state.seats else None)
    fleet = ((ship_points(state, ship), ship.history) for ship in fleet_of(state, side, owner))
    return limit_with_survivors(state.points, fleet)


def least_points(state: State) -> int:
    """Return the least that a fleet may cost. A campaign goes on with any ship that is left."""
    return 1 if state.has_survivors else WARSHIP.min_points


def points_left(state: State, side: Side, owner: str | None) -> float | None:
    limit = points_limit(state, side, owner)
    return None if limit is None else limit - fleet_points(state, side, owner)


def check_points(state: State, ship: Platform) -> None:
    """Refuse if the fleet that this ship has joined, or changed in, now costs too much.

    Call this after the whole of a purchase, so that the refusal gives the whole cost.
    """
    left = points_left(state, ship.side, ship.owner)
    if left is not None and left < 0:
        fleet = state, ship.side, ship.owner
        allows = (
            "its survivors and reinforcements may cost"
            if state.has_survivors
            else "this game allows"
        )
        raise Refusal(
            f"That makes the fleet {number(fleet_points(*fleet))} points, and {allows} "
            f"{points_limit(*fleet)}. Take off {number(-left)} points' worth.",
            remedy=Remedy.SEE_FLEET,
        )


def why_overarmed(state: State, ship: Platform) -> str | None:
    """Return how a ship breaks the close-action limits on guns and models, or None."""
    if state.options.close_action == "off":
        return None
    facings = Counter(gun.facing for gun in ship.guns)
    for end in ("bow", "stern"):
        if facings[end] > CLUB.chase_guns:
            return (
                f"In close action a ship has at most {CLUB.chase_guns} {end} guns, and "
                f"{ship.label} has {facings[end]}. Put the rest to port or starboard."
            )
    units = units_belonging_to(state, ship)
    gunners = CORE.gunnery.crew * sum(unit.is_gun_crew for unit in units)
    fighters = sum(unit.full_strength for unit in units) - gunners
    if fighters > CLUB.fighters:
        return (
            f"In close action a ship has at most {CLUB.fighters} models besides its guns' crews, "
            f"and {ship.label} has {fighters}. Take some off."
        )
    return None


def fleet_fault(state: State, seat: Seat) -> str | None:
    """Return the reason that this player's fleet may not start the game, or None if it may."""
    fleet, least = (state, seat.side, seat.player.id), least_points(state)
    points, limit = fleet_points(*fleet), points_limit(*fleet) or 0
    at_sea = state.scenario.sea if state.scenario else bool(state.platforms)
    for ship in fleet_of(state, seat.side, seat.player.id):
        if fault := why_overarmed(state, ship):
            return fault
    if not at_sea or least <= points <= limit:
        return None
    return f"Your fleet is {number(points)} points, and must be from {least} to {limit}."


def side_and_owner_for(play: Play, stated: Side | None) -> tuple[Side, str | None]:
    """Return the side and owner for this player's new ships, refusing if fleets are fixed."""
    check_still_setting_up(play, "Fleets are")
    side = own_side(play, stated, _side_with_fewer_ships(play.state))
    return side, owner_for(play, side)


def _side_with_fewer_ships(state: State) -> Side:
    return min(SIDES, key=lambda side: len(ships_bought_by(state, side)))


def check_squad(state: State, unit: Unit) -> None:
    """Refuse a squad that may not serve. The state must already show it aboard."""
    ship = state.platforms[unit.home or 0]
    check_not_merchantman(ship)
    banned = [trait for trait in unit.traits if trait in WARSHIP.banned_aboard]
    if banned or unit.mount_toughness:
        kind = banned[0] if banned else "cavalry"
        raise Refusal(f"No {kind} may serve aboard: ships take only troops on foot.")
    if unit.models > WARSHIP.squad_models:
        raise Refusal(
            f"A squad aboard ship has at most {WARSHIP.squad_models} models, and that is "
            f"{unit.models}. Split it into several."
        )
    if unit.profile.dice_for("ballistic_skill") or unit.profile.dice_for("leadership"):
        raise Refusal("Aboard ship, BS and Ld must be numbers, since a ship's odds depend on them.")
    if unit.weapon and not isinstance(state.weapons.get(unit.weapon), Missile):
        raise Refusal(
            f"A squad aboard carries small arms that I know, like a handgun, and no {unit.weapon}.",
            remedy=Remedy.DEFINE_WEAPON,
        )
    if unit.is_formed:
        raise Refusal("Squads aboard ship skirmish, and have no ranks. Leave out `width`.")
    if unit.side != ship.side:
        raise Refusal(f"{ship.label} is {ship.side}, so its squads are too. Leave out `side`.")
    if unit.position != "ground" or unit.inside or unit.beside:
        raise Refusal(f"{unit.name} is aboard {ship.label}, so it has no position or terrain.")
    check_command(state, unit)
    check_capacity(state, ship)
    if fault := why_overarmed(state, ship):
        raise Refusal(fault)


def check_capacity(state: State, ship: Platform) -> None:
    """Refuse if the ship carries more Unit Strength than its hull holds."""
    if (room := room_aboard(state, ship)) < 0:
        capacity = ship.hull.capacity
        raise Refusal(
            f"A {ship.kind} holds Unit Strength {capacity}, gun crews included, and that would "
            f"make {capacity - room}."
        )


def add_squad(play: Play, ship: Platform, name: str, spec: UnitSpec) -> Unit:
    """Add a new squad to a ship, refusing one that breaks any limit but the fleet's points."""
    squad = embark(play, make_blank_unit(play, name, spec), ship)
    squad = play.add(apply_spec(spec, squad, play))
    check_squad(play.state, squad)
    return squad


def embark(play: Play, unit: Unit, ship: Platform) -> Unit:
    """Return the unit as a squad of this ship, with the default price if it has none."""
    check_owner(play, ship)
    check_still_setting_up(play, "Fleets are")
    points = unit.points or unit.models * WARSHIP.model_points
    return replace(unit, kind="squad", home=ship.id, aboard=ship.id, side=ship.side, points=points)
