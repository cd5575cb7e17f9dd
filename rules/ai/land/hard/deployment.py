"""Plans a deployment for the ground and the weather. The enemy's is hidden, and plays no part."""

from itertools import product

import numpy as np

from rules.ai.land.boxes import Boxes, Floats, bearings
from rules.ai.land.hard.ground import Ground
from rules.board.free_space import MARGIN, deployment_zone_of, toward_enemy
from rules.board.shapes import HEIGHT, WIDTH, placed_terrain
from rules.board.unit_positions import placed_units, standing_at
from rules.combat.ranks import rank_bonus
from rules.core.characters import characters_with, is_with_unit
from rules.core.pieces import Extent, Pose, Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.random_terrain import BATTLEFIELDS
from rules.land.drawing_up import Station
from rules.land.move_rates import as_walker, movement_of
from rules.record import replace
from rules.units.effects import own_effects, with_living_characters
from rules.units.joining import why_wrong_kind_to_join
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot

WIDEST_SHOOTERS = 10  # models abreast
LEAST_ESCORT = 5  # models in a unit that a character joins
SIDESTEP, ROW = 1, 1.5  # inches between the places that are tried
GAPS = (2, 1, 0.05)  # inches between units: the first that leaves room
LANE = 12  # inches ahead that troops want clear
# What a place is marked up or down by. One inch from the middle of the line counts for 1.
PER_INCH_BACK = 8
PER_INCH_SLOWED = 2.5
FIELD_OF_FIRE = 90  # for seeing all of the ground that the enemy must cross
ON_A_HILL = 40  # for shooters
BESIDE_FUEL = 60  # times the chance that it would catch
IN_THE_WAY = 25  # for standing in front of shooters


def plan_deployment(state: State, army: list[Unit]) -> tuple[Station, ...]:
    """Return a station for each unit, or none if they do not all fit.

    The plan is the same wherever the units stand now, so it does not change once carried out.
    """
    lifted = {unit.id: replace(unit, front=None, position="ground") for unit in army}
    state = _with_characters_in_units(replace(state, units=state.units | lifted), list(lifted))
    hosts = [state.units[key] for key in lifted if not is_with_unit(state, state.units[key])]
    hosts = [replace(unit, width=_best_width(state, unit)) for unit in hosts]
    hosts.sort(key=lambda unit: (_precedence(state, unit), -unit.points))
    plans = (_stations(state, hosts, gap) for gap in GAPS)
    return next(filter(None, plans), ())


def _stations(state: State, hosts: list[Unit], gap: float) -> tuple[Station, ...]:
    stations = []
    for unit in hosts:
        if not (centre := _best_place(state, unit, gap)):
            return ()
        state = replace(state, units=state.units | {unit.id: standing_at(unit, centre)})
        characters = tuple(one.id for one in characters_with(state, unit) if one.models)
        stations.append(Station(unit.id, centre, unit.width or 1, characters))
    return tuple(stations)


def _with_characters_in_units(state: State, army: list[int]) -> State:
    """Return the state with each lone character in the dearest unit that suits him and has none."""
    for key in army:
        character = state.units[key]
        is_free = "character" in character.traits and not character.joined
        if not is_free or characters_with(state, character):
            continue
        hosts = [state.units[other] for other in army if _suits(character, state.units[other])]
        if hosts:
            host = min(hosts, key=lambda one: (len(characters_with(state, one)), -one.points))
            state = replace(state, units=state.units | {key: replace(character, joined=host.id)})
    return state


def _suits(character: Unit, host: Unit) -> bool:
    if character.models > 1 or character.flies or character.is_large or character.is_chariot:
        return False
    is_escort = host.unit_strength >= LEAST_ESCORT and host.models > 1 and not host.has_machine
    keeps_pace = host.is_mounted == character.is_mounted and not host.flies
    is_free = not (host.joined or "character" in host.traits)
    return is_escort and is_free and keeps_pace and not why_wrong_kind_to_join(character, host)


def _reach(state: State, unit: Unit) -> float:
    """Return how far a unit can shoot in this weather, or 0 if it had better stand as troops do."""
    weapon = weapon_of(state, unit)
    reach = permission_to_shoot(state, weapon, None).reach if weapon else 0
    is_missile_unit = weapon and weapon.range > BATTLEFIELDS.line.view and not unit.is_mounted
    return reach if is_missile_unit else 0


def _best_width(state: State, unit: Unit) -> int:
    """Return a wide front for shooters, and for other troops the widest with the best ranks."""
    if unit.pivots_freely or unit.lance_width or unit.handlers:
        return unit.width or unit.usual_width
    if _reach(state, unit) and unit.models <= 2 * WIDEST_SHOOTERS:
        return min(unit.models, WIDEST_SHOOTERS)
    least = CORE.melee.rank_models
    widths = {unit.files, *(width for width in (least, least + 1) if width <= unit.models)}

    def ranks(width: int) -> int:
        return rank_bonus(state, replace(unit, width=width), (), own_effects(unit))

    return max(sorted(widths, reverse=True), key=ranks)


def _precedence(state: State, unit: Unit) -> int:
    """Return when a unit picks its place. The first get the middle, and the last the wings."""
    members = with_living_characters(state, unit)
    order = (
        any(one.has_effect("lends leadership") for one in members) and unit.models > 1,
        unit.has_machine and bool(_reach(state, unit)),
        not (_reach(state, unit) or unit.is_mounted or unit.pivots_freely),
        bool(_reach(state, unit)),
        not _stays_back(state, unit),
        True,
    )
    return order.index(True)


def _stays_back(state: State, unit: Unit) -> bool:
    """Return whether this is a lone character on foot, or a machine that cannot fire."""
    return (unit.has_machine or (unit.models == 1 and unit.skirmishes)) and not _reach(state, unit)


def _best_place(state: State, unit: Unit, gap: float) -> Pose | None:
    west, south, east, north = deployment_zone_of(state, unit.side).bounds
    length, width = unit.extent
    front, back = (north, -1) if unit.side == "Red" else (south, 1)
    across = np.arange(west + width / 2 + MARGIN, east - width / 2, SIDESTEP)
    rows = np.arange(MARGIN, north - south - length, ROW)
    poses = [
        Pose(round(x, 2), round(front + back * (row + length / 2), 2), toward_enemy(unit.side))
        for row, x in product(rows.tolist(), across.tolist())
    ]
    ground, places = Ground(state, unit), Boxes.at((pose, unit.extent) for pose in poses)
    free = np.flatnonzero(ground.has_room(places, gap))
    if not free.size:
        return None
    places = places.only(free)
    behind = abs(places.front.imag - front)
    wanted = (north - south) / 2 * _stays_back(state, unit)
    marks = (
        _marks_for_role(state, ground, places)
        - abs(places.centre.real - (west + east) / 2)
        - PER_INCH_BACK * abs(behind - wanted)
        - BESIDE_FUEL * ground.fire_risk(places, torched=1)
        - IN_THE_WAY * _blocks_shooters(state, unit.side, places)
    )
    return poses[int(free[marks.round(3).argmax()])]


def _marks_for_role(state: State, ground: Ground, places: Boxes) -> Floats:
    """Return the marks for a shooter's field of fire, or for other troops' way forward."""
    unit = ground.mover
    if not (reach := _reach(state, unit)):
        ahead = places._replace(centre=places.centre + places.facing * LANE)
        slowed = ground.hindrance(places, ahead, movement_of(as_walker(unit)))
        return -PER_INCH_SLOWED * np.minimum(slowed, LANE)
    targets, ids = _likely_targets(state, unit)
    lines = ground.lines(places, targets, ids)
    in_arc = bearings(places.column, targets).in_arc | unit.faces_all_ways
    seen = (lines.is_clear & in_arc & (lines.gap <= reach)).mean(axis=1)
    return np.asarray(FIELD_OF_FIRE * seen + ON_A_HILL * ground.on_hill(places.centre))


def _likely_targets(state: State, unit: Unit) -> tuple[Boxes, list[int]]:
    """Return the buildings that a raider could burn, or else points that the enemy will pass."""
    weapon = weapon_of(state, unit)
    prizes = [section for section in placed_terrain(state) if section.worth]
    if prizes and weapon and weapon.flaming and state.defender == enemy_of(unit.side):
        return Boxes.of(prizes), [prize.id for prize in prizes]
    spots = product(np.linspace(0.25, 0.75, 7) * WIDTH, np.linspace(0.375, 0.75, 3) * HEIGHT)
    poses = (Pose(x, y if unit.side == "Red" else HEIGHT - y, 0) for x, y in spots)
    return Boxes.at((pose, Extent(1, 1)) for pose in poses), []


def _blocks_shooters(state: State, side: Side, places: Boxes) -> Floats:
    """Return how many of a side's shooters each place is straight in front of."""
    shooters = Boxes.of(
        one for one in placed_units(state) if one.side == side and _reach(state, one)
    )
    local = shooters.local(places.centre[:, None])
    overlaps = abs(local.imag) < shooters.half_width + places.half_width[:, None]
    return np.asarray((overlaps & (local.real > 0)).sum(axis=1), dtype=float)
