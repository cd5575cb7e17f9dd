"""War machines on land: which models a shot hits, and what a misfire does.

Where the shot goes is rolled as it is at sea, in `rules/combat/war_machines.py`.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap, round_measurement, step
from rules.board.shapes import footprint, placed_terrain
from rules.board.unit_positions import Block, blast_template, flame_template
from rules.combat.attack_numbers import Attack
from rules.combat.leadership import resolve_losses
from rules.combat.missile_fire import (
    Aiming,
    characteristics_to_roll,
    check_shooting_weather,
    machine_attack,
)
from rules.combat.shots_at_characters import characters_sharing_hits, inflict_shots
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
from rules.core.pieces import SIDES, Point, Section, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Machine
from rules.data.fire import FIRE
from rules.fire.flaming_attacks import terrain_hit_by_flames
from rules.fire.spreading import light_terrain
from rules.record import replace
from rules.units.profiles import with_rolled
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
            "shooting-at-characters": any(harm.shared for harm in self.harms),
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


class Struck(NamedTuple):
    """The hits that one shot puts on one unit."""

    unit: Unit
    groups: tuple[Hits, ...]
    is_shared: bool = False  # a small unit's characters may take the first group's hits
    pierces: bool = False  # each group is a rank, and is hit only if the one before lost a model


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
    crew = with_rolled(play, unit, *characteristics_to_roll(machine))
    shot = shot_parameters(aiming._replace(unit=crew), machine, line)
    flight = roll_machine_shot(shot, play.dice, unit.name)
    if isinstance(flight, Misfire):
        play.tell(replace(event, flight=flight), unit, target)
        _misfire(play, unit, machine, flight)
        return
    area = shot_area(flight, line)
    on_target = not gap(area, line.target_shape)
    reached = terrain_hit_by_flames(play.state, target) if machine.flaming and on_target else []
    if line.mapped:
        _trace_shot(play, unit, machine, flight, line, area, on_target)
        reached = _terrain_near_shot(play.state, area, line) if machine.flaming else []
    harms: list[Harm] = []
    before: list[Unit] = []
    for struck in units_struck(flight, line, area, target.id, machine_attack(unit, machine)):
        victim = play.current(struck.unit)
        before += [
            victim,
            *(characters_sharing_hits(play.state, victim) if struck.is_shared else ()),
        ]
        harms += _inflict(play, struck, unit.side)
    hits = flight.hits if isinstance(flight, Aimed | Hail) else int(on_target)
    play.tell(
        replace(event, flight=flight.__replace__(hits=hits), harms=tuple(harms)), unit, target
    )
    resolve_losses(play, *before)
    light_terrain(play, reached, unit.name, "shot")


def _terrain_near_shot(state: State, area: BaseGeometry, line: LineOfFire) -> list[Section]:
    """Return the terrain on the map that a flaming shot could set alight."""
    return [part for part in placed_terrain(state) if could_light(area, line, footprint(part))]


def could_light(area: BaseGeometry, line: LineOfFire, terrain: BaseGeometry) -> bool:
    """Return whether a flaming shot that covers this area is near enough to light the terrain."""
    landed = not area.equals(shapely.Point(line.origin))
    return landed and gap(area, terrain) <= (FIRE.reach if line.mapped else 0)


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


def shot_parameters(aiming: Aiming, machine: Machine, line: LineOfFire) -> ShotParameters:
    """Return the parameters of a shot along this line."""
    through = LineString([line.origin, line.at(2 * LIMITS.inches)]).intersection(line.target_shape)
    far = round_measurement(shapely.hausdorff_distance(shapely.Point(line.origin), through))
    rows = [near for block in line.blocks for near, _ in _rows(block, line.origin, line.bearing)]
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
        skill=aiming.unit.profile.ballistic_skill,
        flaming=machine.flaming,
        weather_needs=None,
        wound_needs=None,
        modifier=modifier,
    )


def shot_area(flight: AnyFlight, line: LineOfFire) -> BaseGeometry:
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


_rows = lru_cache(maxsize=512)(Block.rows_on)


def units_struck(
    flight: AnyFlight, line: LineOfFire, area: BaseGeometry, target_id: int, attack: Attack
) -> Iterator[Struck]:
    """Yield the hits that a shot puts on each unit. The dice and the odds both use this."""
    if isinstance(flight, Aimed | Hail):
        if flight.hits:
            aimed_at = (block for block in line.blocks if block.unit.id == target_id)
            yield from (_aimed_hits(flight, line, block, attack) for block in aimed_at)
        return
    covered = {
        block.unit: _hits_in_area(flight, line, area, block, attack)
        for block in line.blocks
        if not gap(area, block.shape)
    }
    for unit, groups in covered.items():
        # A character who has been picked out stands in the place of one of his unit's models.
        for his in (hits for other, hits in covered.items() if other.joined == unit.id):
            pairs = zip(groups, his, strict=True)
            groups = [ours._replace(number=max(0, ours.number - one.number)) for ours, one in pairs]
        if landed := tuple(hits for hits in groups if hits.number):
            yield Struck(unit, landed)


def _aimed_hits(flight: Aimed | Hail, line: LineOfFire, block: Block, attack: Attack) -> Struck:
    """Return a volley gun's hits, or a bolt's hit on each rank at a point less of Strength."""
    if isinstance(flight, Hail):
        return Struck(block.unit, (Hits(flight.hits, attack),), is_shared=True)
    ranks = max(1, len(_rows(block, line.origin, line.bearing)))
    strengths = range(attack.strength, 0, -1)[:ranks]
    groups = tuple(Hits(1, attack._replace(strength=strength)) for strength in strengths)
    return Struck(block.unit, groups, is_shared=True, pierces=True)


def _hits_in_area(
    flight: AnyFlight, line: LineOfFire, area: BaseGeometry, block: Block, attack: Attack
) -> list[Hits]:
    """Return the hits that a ball or a template puts on a unit that it touches."""
    match flight:
        case Ball():
            start, end = map(round_measurement, (flight.lands, flight.stops or flight.lands))
            rows = _rows(block, line.origin, line.bearing)
            return [Hits(sum(start <= far and end >= near for near, far in rows), attack)]
        case Lob():
            centre = int(block.is_at(_landing_point(flight, line)))
            half = attack._replace(strength=math.ceil(attack.strength / 2))
            return [Hits(centre, attack), Hits(max(0, block.count_under(area) - centre), half)]
    is_immune = attack.flaming and "fire-immune" in block.unit.traits
    return [Hits(0 if is_immune else block.count_under(area), attack)]


def _inflict(play: Play, struck: Struck, side: Side) -> Iterator[Harm]:
    """Inflict a shot's hits on one unit, and yield the harm from each group of hits."""
    for place, group in enumerate(struck.groups):
        hits = group._replace(dealt_by=side)
        if struck.is_shared and not place:
            harms = inflict_shots(play, struck.unit, hits)
        else:
            harms = [inflict_hits(play, struck.unit, hits)]
        yield from harms
        is_stopped = struck.pierces and not any(harm.fallen for harm in harms)
        if is_stopped or not play.current(struck.unit).models:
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
