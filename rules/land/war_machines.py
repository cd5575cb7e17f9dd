"""War machines on land: which models a shot hits, and what a misfire does.

Where the shot goes is rolled as it is at sea, in `rules/combat/war_machines.py`.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap, round_measurement, step
from rules.board.shapes import footprint, placed_terrain
from rules.board.unit_positions import Block, blast_template, flame_template
from rules.combat.attack_numbers import Attack
from rules.combat.leadership import resolve_losses
from rules.combat.missile_fire import Aiming, check_shooting_weather
from rules.combat.war_machines import (
    Aimed,
    AnyFlight,
    Ball,
    Hail,
    Jet,
    Lob,
    Misfire,
    ShotParameters,
    TargetGeometry,
    roll_machine_shot,
)
from rules.combat.wounds import Harm, Hits, inflict_hits, remove_models
from rules.core.dice import CLOCK_HOURS, Test
from rules.core.limits import LIMITS
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Point, Section
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Machine
from rules.data.fire import FIRE
from rules.fire.flaming_attacks import terrain_hit_by_flames
from rules.fire.spreading import light_terrain
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.profiles import roll_characteristic
from rules.weather.shooting import permission_to_shoot

OUTLINE_ERROR = 0.05  # inches by which a template's stored outline may be simplified


class MachineFired(Event):
    unit: str
    target: str
    machine: str
    range: float
    range_assumed: bool
    weather: Test | None
    flight: AnyFlight | None = None  # None if the weather stopped it
    harms: tuple[Harm, ...] = ()
    at_terrain: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        applies = {
            "land-machines": True,
            "hitting": self.flight,
            "weather-shooting": self.weather,
            "misfires": isinstance(self.flight, Misfire),
            "wounding": self.harms,
            "ridden-monsters": any(harm.mount for harm in self.harms),
        }
        return tuple(topic for topic, applied in applies.items() if applied)


class LineOfFire(NamedTuple):
    """A line of fire through its target's centre, and all the units that a shot could touch."""

    origin: Point
    bearing: float
    target_shape: BaseGeometry
    blocks: Sequence[Block]
    mapped: bool = False  # whether these are places on the bot's map

    def at(self, distance: float) -> Point:
        """Return the point on the line at this distance from the machine."""
        return step(self.origin, self.bearing, distance)


def fire_machine(play: Play, aiming: Aiming, name: str, machine: Machine, line: LineOfFire) -> None:
    """Fire a war machine along a line, from the weather's test to casualties, panic and fires."""
    unit, target = aiming.unit, aiming.target
    permission = permission_to_shoot(play.state, machine, aiming.range)
    allowed, weather = check_shooting_weather(play, permission, unit)
    event = MachineFired(unit.name, target.label, name, aiming.range, aiming.assumed, weather)
    event = replace(event, at_terrain=isinstance(target, Section))
    if not allowed:
        play.tell(event, unit, target)
        return
    skill = roll_characteristic(play, unit, "ballistic_skill") if machine.method == "bolt" else 0
    flight = roll_machine_shot(_shot_parameters(aiming, machine, line, skill), play.dice, unit.name)
    if isinstance(flight, Misfire):
        play.tell(replace(event, flight=flight), unit, target)
        _misfire(play, unit, machine, flight)
        return
    area = _shot_area(flight, line)
    on_target = not gap(area, line.target_shape)
    reached = terrain_hit_by_flames(play.state, target) if machine.flaming and on_target else []
    if line.mapped:
        _trace_shot(play, unit, machine, flight, line, area, on_target)
        reached = _terrain_near_shot(play.state, area, line) if machine.flaming else []
    wounds = read_amount(machine.wounds)
    attack = Attack(
        machine.strength,
        armour=machine.allows_armour,
        flaming=machine.flaming,
        wounds=wounds,
        by=unit.name,
    )
    one_hit = Hits(1, attack, dealt_by=unit.side)
    harms: dict[Unit, list[Harm]] = {}
    for block in line.blocks:
        if found := list(_hit_unit(play, block, block.unit == target, one_hit, flight, line, area)):
            harms[block.unit] = found
    all_harms = tuple(chain(*harms.values()))
    hits = flight.hits if isinstance(flight, Aimed | Hail) else int(on_target)
    play.tell(replace(event, flight=flight.__replace__(hits=hits), harms=all_harms), unit, target)
    resolve_losses(play, *harms)
    light_terrain(play, reached, unit.name, "shot")


def _terrain_near_shot(state: State, area: BaseGeometry, line: LineOfFire) -> list[Section]:
    """Return the terrain on the map that a flaming shot could set alight."""
    if area.equals(shapely.Point(line.origin)):  # it missed, and landed nowhere
        return []
    return [
        section for section in placed_terrain(state) if gap(area, footprint(section)) <= FIRE.reach
    ]


def _trace_shot(
    play: Play,
    unit: Unit,
    machine: Machine,
    flight: AnyFlight,
    line: LineOfFire,
    area: BaseGeometry,
    hit: bool,
) -> None:
    """Record a shot's path and template, for the map to draw."""
    end = line.target_shape.centroid.coords[0]
    if isinstance(flight, Ball | Jet):
        end = line.at(flight.start if isinstance(flight, Jet) else flight.stops or flight.lands)
    elif isinstance(flight, Lob):
        end = _landing_point(flight, line)
    play.trace("hit" if hit else "miss", unit.side, (line.origin, (end[0], end[1])))
    if isinstance(flight, Lob | Jet):
        outline = shapely.get_coordinates(area.simplify(OUTLINE_ERROR)).tolist()
        play.trace("flame" if machine.flaming else "template", unit.side, outline)


def _shot_parameters(
    aiming: Aiming, machine: Machine, line: LineOfFire, skill: int
) -> ShotParameters:
    """Return the parameters of a shot along this line."""
    through = LineString([line.origin, line.at(2 * LIMITS.inches)]).intersection(line.target_shape)
    far = round_measurement(shapely.hausdorff_distance(shapely.Point(line.origin), through))
    rows = [near for block in line.blocks for near, _ in block.rows_on(line.origin, line.bearing)]
    # The dice stop once a bounce could reach nobody new.
    enters = gap(shapely.Point(line.origin), through)
    last = max([enters, *(near for near in rows if near <= far + CORE.gunnery.guess_short)])
    geometry = TargetGeometry(aiming.range, far, length=0, beam=0, last_rank=last)
    modifier = sum(aiming.modifiers().values())
    return ShotParameters(
        machine,
        geometry,
        aim="hull",
        at_ship=False,
        skill=skill,
        flaming=machine.flaming,
        weather_needs=None,
        wound_needs=None,
        modifier=modifier,
    )


def _shot_area(flight: AnyFlight, line: LineOfFire) -> BaseGeometry:
    """Return the ground that a shot passed over or covered. For a miss, that is the origin."""
    match flight:
        case Ball():
            ends = [line.at(flight.lands), line.at(flight.stops or flight.lands)]
            return shapely.MultiPoint(ends).convex_hull
        case Lob():
            return blast_template(_landing_point(flight, line))
        case Jet():
            return flame_template(line.at(flight.start), line.bearing)
    return line.target_shape if flight.hits else shapely.Point(line.origin)


def _landing_point(lob: Lob, line: LineOfFire) -> Point:
    centre = (line.target_shape.centroid.x, line.target_shape.centroid.y)
    if lob.clock is None:
        return centre
    return step(centre, line.bearing + lob.clock * 360 / CLOCK_HOURS, lob.scatter)


def _hit_unit(
    play: Play,
    block: Block,
    aimed_at: bool,
    one_hit: Hits,
    flight: AnyFlight,
    line: LineOfFire,
    area: BaseGeometry,
) -> Iterator[Harm]:
    """Inflict a shot's hits on one unit, and yield the harm from each group of hits."""
    groups: list[Hits] = []
    match flight:
        case Aimed() if aimed_at and flight.hits:
            yield from _pierce_ranks(
                play, block.unit, one_hit, len(block.rows_on(line.origin, line.bearing))
            )
        case Hail() if aimed_at:
            groups = [one_hit._replace(number=flight.hits)]
        case Ball():
            start, end = (
                round_measurement(flight.lands),
                round_measurement(flight.stops or flight.lands),
            )
            rows = block.rows_on(line.origin, line.bearing)
            groups = [
                one_hit._replace(number=sum(start <= far and end >= near for near, far in rows))
            ]
        case Lob():
            centre = int(block.is_at(_landing_point(flight, line)))
            rest = max(0, block.count_under(area) - centre)
            half = one_hit.attack._replace(strength=math.ceil(one_hit.attack.strength / 2))
            groups = [one_hit._replace(number=centre), one_hit._replace(number=rest, attack=half)]
        case Jet() if not (one_hit.attack.flaming and "fire-immune" in block.unit.traits):
            groups = [one_hit._replace(number=block.count_under(area))]
    for hits in groups:
        if hits.number and play.current(block.unit).models:
            yield inflict_hits(play, block.unit, hits)


def _pierce_ranks(play: Play, unit: Unit, hit: Hits, ranks: int) -> Iterator[Harm]:
    """Inflict a bolt's hit on each rank in turn, a point of Strength weaker, until one survives."""
    bolt = hit.attack
    for strength in range(bolt.strength, max(0, bolt.strength - max(1, ranks)), -1):
        weaker = hit._replace(attack=bolt._replace(strength=strength))
        yield (harm := inflict_hits(play, unit, weaker))
        if not (harm.fallen and harm.left):
            return


def _misfire(play: Play, unit: Unit, machine: Machine, misfire: Misfire) -> None:
    state = play.state
    if misfire.result == "jammed":
        own_next = state.turn + (len(SIDES) if unit.side == state.active and state.turn else 1)
        play.change(unit, jammed_through=own_next)
    elif misfire.result == "destroyed":
        reached = terrain_hit_by_flames(state, unit)
        remove_models(play, unit, unit.models)
        if machine.gunpowder and state.options.exploding_guns_ignite == "on":
            light_terrain(play, reached, unit.name, "exploding gun")
