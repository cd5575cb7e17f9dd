"""War machines on land. They find their mark as at sea, and then strike models, not a hull."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap, measured, step
from rules.board.shapes import footprint, placed_terrain
from rules.board.unit_positions import Block, blast, teardrop
from rules.combat.leadership import count_losses
from rules.combat.missile_fire import Aiming, brave_weather
from rules.combat.war_machines import (
    Aimed,
    AnyFlight,
    Ball,
    Hail,
    Jet,
    Laying,
    Lie,
    Lob,
    Misfire,
    let_fly,
)
from rules.combat.wounds import Harm, Hits, inflict, remove_models
from rules.core.dice import CLOCK_HOURS, Test
from rules.core.limits import LIMITS
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Point, Section
from rules.core.units import Unit
from rules.data.core import CORE, Machine
from rules.data.fire import FIRE
from rules.fire.flaming_attacks import flames_reach
from rules.fire.spreading import light_terrain
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.profiles import characteristic
from rules.weather.shooting import permission_to_shoot

OUTLINE_ERROR = 0.05  # of a template that is kept for the picture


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


class Line(NamedTuple):
    """A line of fire through its target's centre, and all the units that a shot could touch."""

    origin: Point
    bearing: float
    mark: BaseGeometry
    blocks: Sequence[Block]
    mapped: bool = False  # these are places on the bot's map

    def at(self, distance: float) -> Point:
        return step(self.origin, self.bearing, distance)


def fire(play: Play, aiming: Aiming, name: str, machine: Machine, line: Line) -> None:
    unit, target = aiming.unit, aiming.target
    permission = permission_to_shoot(play.state, machine, aiming.range)
    allowed, weather = brave_weather(play, permission, unit)
    told = MachineFired(unit.name, target.label, name, aiming.range, aiming.assumed, weather)
    told = replace(told, at_terrain=isinstance(target, Section))
    if not allowed:
        play.tell(told, unit, target)
        return
    skill = characteristic(play, unit, "ballistic_skill") if machine.method == "bolt" else 0
    flight = let_fly(_laying(aiming, machine, line, skill), play.dice, unit.name)
    if isinstance(flight, Misfire):
        play.tell(replace(told, flight=flight), unit, target)
        _misfire(play, unit, machine, flight)
        return
    area = _area(flight, line)
    on_mark = not gap(area, line.mark)
    reached = flames_reach(play.state, target) if machine.flaming and on_mark else []
    if line.mapped:
        _trace(play, unit, machine, flight, line, area, on_mark)
        near = (
            each for each in placed_terrain(play.state) if gap(area, footprint(each)) <= FIRE.reach
        )
        reached = (
            list(near) if machine.flaming and not area.equals(shapely.Point(line.origin)) else []
        )
    wounds = read_amount(machine.wounds)
    one = Hits(
        1, machine.strength, machine.allows_armour, 0, machine.flaming, wounds, unit.side, unit.name
    )
    harms = {
        block.unit: found
        for block in line.blocks
        if (found := list(_strike(play, block, block.unit == target, one, flight, line, area)))
    }
    every = tuple(chain(*harms.values()))
    hits = flight.hits if isinstance(flight, Aimed | Hail) else int(on_mark)
    play.tell(replace(told, flight=flight.__replace__(hits=hits), harms=every), unit, target)
    count_losses(play, *harms)
    light_terrain(play, reached, unit.name, "shot")


def _trace(
    play: Play,
    unit: Unit,
    machine: Machine,
    flight: AnyFlight,
    line: Line,
    area: BaseGeometry,
    hit: bool,
) -> None:
    end = line.mark.centroid.coords[0]
    if isinstance(flight, Ball | Jet):
        end = line.at(flight.start if isinstance(flight, Jet) else flight.stops or flight.lands)
    elif isinstance(flight, Lob):
        end = _landing(flight, line)
    play.trace("hit" if hit else "miss", unit.side, (line.origin, (end[0], end[1])))
    if isinstance(flight, Lob | Jet):
        outline = shapely.get_coordinates(area.simplify(OUTLINE_ERROR)).tolist()
        play.trace("flame" if machine.flaming else "template", unit.side, outline)


def _laying(aiming: Aiming, machine: Machine, line: Line, skill: int) -> Laying:
    through = LineString([line.origin, line.at(2 * LIMITS.inches)]).intersection(line.mark)
    far = measured(shapely.hausdorff_distance(shapely.Point(line.origin), through))
    rows = [near for each in line.blocks for near, _ in each.rows_on(line.origin, line.bearing)]
    # The dice stop once a bounce could reach nobody new.
    enters = gap(shapely.Point(line.origin), through)
    last = max([enters, *(near for near in rows if near <= far + CORE.gunnery.guess_short)])
    lie = Lie(aiming.range, far, 0, 0, last_rank=last)
    modifier = sum(aiming.modifiers().values())
    return Laying(machine, lie, "hull", False, skill, machine.flaming, None, None, modifier)


def _area(flight: AnyFlight, line: Line) -> BaseGeometry:
    """What the shot passed over or covered."""
    match flight:
        case Ball():
            ends = [line.at(flight.lands), line.at(flight.stops or flight.lands)]
            return shapely.MultiPoint(ends).convex_hull
        case Lob():
            return blast(_landing(flight, line))
        case Jet():
            return teardrop(line.at(flight.start), line.bearing)
    return line.mark if flight.hits else shapely.Point(line.origin)


def _landing(lob: Lob, line: Line) -> Point:
    centre = (line.mark.centroid.x, line.mark.centroid.y)
    if lob.clock is None:
        return centre
    return step(centre, line.bearing + lob.clock * 360 / CLOCK_HOURS, lob.scatter)


def _strike(
    play: Play,
    block: Block,
    aimed_at: bool,
    one: Hits,
    flight: AnyFlight,
    line: Line,
    area: BaseGeometry,
) -> Iterator[Harm]:
    groups: list[Hits] = []
    match flight:
        case Aimed() if aimed_at and flight.hits:
            yield from _skewer(play, block.unit, one, len(block.rows_on(*line[:2])))
        case Hail() if aimed_at:
            groups = [one._replace(number=flight.hits)]
        case Ball():
            start, end = measured(flight.lands), measured(flight.stops or flight.lands)
            rows = block.rows_on(line.origin, line.bearing)
            groups = [one._replace(number=sum(start <= far and end >= near for near, far in rows))]
        case Lob():
            centre = int(block.is_at(_landing(flight, line)))
            rest = max(0, block.under(area) - centre)
            half = math.ceil(one.strength / 2)
            groups = [one._replace(number=centre), one._replace(number=rest, strength=half)]
        case Jet() if not (one.flaming and "fire-immune" in block.unit.traits):
            groups = [one._replace(number=block.under(area))]
    for hits in groups:
        if hits.number and play.fresh(block.unit).models:
            yield inflict(play, block.unit, hits)


def _skewer(play: Play, unit: Unit, hit: Hits, ranks: int) -> Iterator[Harm]:
    """A bolt goes on into the next rank, a little weaker, for as long as it kills."""
    for strength in range(hit.strength, max(0, hit.strength - max(1, ranks)), -1):
        yield (harm := inflict(play, unit, hit._replace(strength=strength)))
        if not (harm.fallen and harm.left):
            return


def _misfire(play: Play, unit: Unit, machine: Machine, misfire: Misfire) -> None:
    state = play.state
    if misfire.result == "jammed":
        own_next = state.turn + (len(SIDES) if unit.side == state.active and state.turn else 1)
        play.change(unit, jammed_through=own_next)
    elif misfire.result == "destroyed":
        reached = flames_reach(state, unit)
        remove_models(play, unit, unit.models)
        if machine.gunpowder and state.options.exploding_guns_ignite == "on":
            light_terrain(play, reached, unit.name, "exploding gun")
