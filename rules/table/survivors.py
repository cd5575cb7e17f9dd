"""Brings the ships and units that survived a battle into the next one, repaired and repriced."""

import math

from rules.board.unit_positions import take_off_map
from rules.combat.kills import is_lost
from rules.core.orders import Play
from rules.core.pieces import History, Platform, Ship, Side, enemy_of
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.data.campaign import CAMPAIGN
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.land.army import units_of
from rules.land.slain_riders import monsters_of_slain_characters
from rules.land.victory import monster_price
from rules.record import replace
from rules.sea.fleets.adding import next_tag, set_guns
from rules.sea.fleets.corrections import delete_ship
from rules.sea.fleets.limits import fleet_points, ships_bought_by
from rules.sea.prices import ship_points
from rules.sea.ships import units_belonging_to
from rules.table.rematch import new_owner, reset_ship, reset_unit


def survives(end: State, piece: Platform | Unit) -> bool:
    """Return whether a piece fights again. A monster is lost with its rider."""
    return not (is_lost(piece) or (isinstance(piece, Unit) and _is_riderless(end, piece)))


def _is_riderless(end: State, unit: Unit) -> bool:
    is_marked = unit.slain_part == "rider" or unit.riderless
    return bool(is_marked) or unit.id in monsters_of_slain_characters(end)


def earns_promotion(piece: Platform | Unit) -> bool:
    """Return whether a survivor now becomes a veteran."""
    return bool(piece.history.destroyed) and not piece.history.is_veteran


def _recovered(left: int, full: int) -> int:
    return left + math.ceil((full - left) * CAMPAIGN.recovered)


def _promoted(leadership: int) -> int:
    return min(leadership + CAMPAIGN.veteran_leadership, CORE.highest_characteristic)


def _after_battle(piece: Platform | Unit) -> History:
    history = piece.history
    return replace(history, battles=history.battles + 1, is_veteran=bool(history.destroyed))


def bring_ship(play: Play, end: State, ship: Platform) -> None:
    """Add a ship or battery that survived the battle that ended in `end`, with its squads."""
    wounds, crews = _recovered(ship.wounds, ship.hull.wounds), {gun.crew for gun in ship.guns}
    guns = tuple(gun for gun in ship.guns if not gun.destroyed)
    reset_ship(play, play.add(replace(ship, guns=guns, pose=None)))
    play.change(
        ship,
        wounds=wounds,
        owner=new_owner(play.state, ship),
        awaits_substitute=False,
        leadership=_promoted(ship.leadership) if earns_promotion(ship) else ship.leadership,
        history=replace(_after_battle(ship), wounds=wounds),
    )
    for unit in units_belonging_to(end, ship):
        if unit.id in (gun.crew for gun in guns):
            reset_unit(play, play.add(unit))  # a gun's price pays for its crew
        elif unit.id not in crews and survives(end, unit):
            squad = _add_with_half_its_losses(play, unit)
            play.change(squad, history=History(points=squad.points, models=squad.models))
    _record_price(play, ship)


def take_prize(play: Play, ship: Ship) -> bool:
    """Give a captured ship to the first of its captors whose points allow. Return whether any do.

    It gets an ordinary captain and ordinary crews, and starts a new history.
    """
    side, wounds = enemy_of(ship.side), _recovered(ship.wounds, ship.hull.wounds)
    prize = replace(ship, side=side, tag=next_tag(play.state, side), guns=(), pose=None)
    reset_ship(play, play.add(prize))
    history = History(battles=ship.history.battles + 1, wounds=wounds, is_prize=True)
    play.change(prize, wounds=wounds, leadership=WARSHIP.captain, history=history)
    guns = [replace(gun, reloads=0) for gun in ship.guns if not gun.destroyed]
    set_guns(play, play.current(prize), guns)
    for owner in play.state.owners(side):
        play.change(prize, owner=owner, awaits_substitute=False)
        if fleet_points(play.state, side, owner) <= (play.state.points or 0):
            _record_price(play, prize)
            return True
    delete_ship(play, play.current(prize))
    return False


def prizes_of(end: State, side: Side) -> list[Ship]:
    """Return the enemy's warships that this side captured, dearest first."""
    enemies = ships_bought_by(end, enemy_of(side))
    prizes = (ship for ship in enemies if isinstance(ship, Ship) and ship.fate == "captured")
    return sorted(prizes, key=lambda ship: -ship_points(end, ship))


def _record_price(play: Play, ship: Platform) -> None:
    ship = play.current(ship)
    play.change(ship, history=replace(ship.history, points=ship_points(play.state, ship)))


def bring_unit(play: Play, unit: Unit) -> None:
    """Add a unit on land that survived its last battle. A guessed profile is now its own."""
    brought = _add_with_half_its_losses(play, unit)
    history = replace(_after_battle(unit), points=brought.points, models=brought.headcount)
    play.change(brought, history=history, guessed=False)
    if earns_promotion(unit):
        champion = unit.champion and _with_promotion(unit.champion)
        play.change(brought, profile=_with_promotion(unit.profile), champion=champion)


def _with_promotion(profile: Profile) -> Profile:
    return replace(profile, leadership=_promoted(profile.leadership))


def _add_with_half_its_losses(play: Play, unit: Unit) -> Unit:
    """Add a unit with some of its lost models back, at the price of those that it then has."""
    back = unplaced_copy(play, unit)
    handlers = unit.handlers and replace(
        unit.handlers, count=_recovered(unit.handlers.left, unit.handlers.count), wounds_taken=0
    )
    back = replace(back, models=_recovered(unit.models, unit.full_strength), handlers=handlers)
    share = 1 if unit.artillery else back.headcount / unit.full_headcount
    back = replace(back, points=math.ceil(unit.points * share))
    if unit.slain_part == "monster":
        back = replace(back, points=back.points - monster_price(back), mount_points=0)
    return play.add(replace(back, width=back.width and min(back.width, back.models)))


def unplaced_copy(play: Play, unit: Unit) -> Unit:
    """Add a unit of an earlier battle at full strength, off the map, and return it."""
    reset_unit(play, play.add(unit))
    return take_off_map(play, unit)


def lost_units_to_replace(end: State, side: Side) -> list[Unit]:
    """Return a side's lost units that could be bought again as listed, its general first."""
    gone = (unit for unit in units_of(end, side) if not survives(end, unit))
    lost = (
        one
        for one in gone
        if not (one.slain_part or one.riderless or (one.is_large and one.joined))
    )
    return sorted(lost, key=lambda unit: ("general" not in unit.traits, -unit.points))
