"""Works out which models a ball, a bolt, a volley or a template hits. It rolls no dice.

The dice and the odds both start from `units_struck`.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import bearing_to, gap, rectangle, round_measurement, step
from rules.board.unit_positions import Block, blast_template, flame_template
from rules.combat.attack_numbers import Attack
from rules.combat.missile_fire import Aiming, machine_attack
from rules.combat.shots_at_characters import looks_out_for
from rules.combat.spells_on_shots import spell_effects
from rules.combat.war_machines import (
    Aimed,
    AnyFlight,
    Ball,
    Hail,
    Jet,
    Lob,
    ShotParameters,
    TargetGeometry,
)
from rules.combat.wounds import carried_by
from rules.core.characters import characters_with
from rules.core.dice import CLOCK_HOURS
from rules.core.limits import LIMITS
from rules.core.pieces import Point
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Machine
from rules.data.fire import FIRE
from rules.parsing.numbers import read_amount


class LineOfFire(NamedTuple):
    """A line of fire through its target's centre, and all the units that a shot could touch."""

    origin: Point
    bearing: float
    target_shape: BaseGeometry
    blocks: Sequence[Block]
    mapped: bool = False  # whether these are places on the bot's map
    characters: tuple[
        "CharacterPlace", ...
    ] = ()  # those in the blocks, once `with_characters` adds them

    def at(self, distance: float) -> Point:
        """Return the point on the line at this distance from the machine."""
        return step(self.origin, self.bearing, distance)


class CharacterPlace(NamedTuple):
    """Where a character stands in the unit that he has joined."""

    character: Unit
    place: int  # in the unit's `Block.bases`
    is_sheltered: bool  # he gets "Look out, Sir"


class Impact(NamedTuple):
    """The attacks that a shot's hits make."""

    full: Attack
    outer: Attack  # away from the centre of a lobbed shot


class HitGroup(NamedTuple):
    """Some like hits on a unit's troops, or one on a character in it."""

    number: int
    attack: Attack
    is_partial: bool = False  # the models are partly under a template, and so may be missed
    stand: CharacterPlace | None = None


class HitsOnUnit(NamedTuple):
    """The hits that one shot puts on one unit and its characters."""

    unit: Unit
    groups: tuple[HitGroup, ...]
    is_shared: bool = False  # a small unit's characters may take the first group's hits
    pierces: bool = False  # each group is a rank, and is hit only if the one before lost a model


def impact_of(crew: Unit, machine: Machine) -> Impact:
    """Return the attacks that this machine's hits make."""
    full = machine_attack(crew, machine)
    outer = full._replace(
        strength=math.ceil(machine.strength / 2),
        armour=machine.outer_armour,
        wounds=read_amount(machine.outer_wounds or machine.wounds),
    )
    return Impact(full, outer)


def with_characters(state: State, line: LineOfFire, target_id: int) -> LineOfFire:
    """Return the line of a ball or a template, with each character in his unit's front rank.

    If the target is one of them, the line is laid through his place there.
    """
    hosts = {block.unit.id for block in line.blocks}
    blocks = [block for block in line.blocks if block.unit.joined not in hosts]
    stands: list[CharacterPlace] = []
    for block in blocks:
        for stand in character_places(state, block):
            stands.append(stand)
            if stand.character.id == target_id:
                *_, pose = block.bases()[stand.place]
                bearing = bearing_to(line.origin, pose.centre)
                line = line._replace(bearing=bearing, target_shape=rectangle(pose, *block.base))
    return line._replace(blocks=blocks, characters=tuple(stands))


def character_places(state: State, block: Block) -> Iterator[CharacterPlace]:
    """Yield the places of a unit's characters, from the middle of its front rank outward."""
    unit = block.unit
    carried = carried_by(state, unit)
    characters = [one for one in characters_with(state, unit) if one.models and one not in carried]
    if not characters:
        return
    middle = (unit.files - 1) / 2
    places = sorted(
        range(unit.models),
        key=lambda place: (place // unit.files, abs(place % unit.files - middle)),
    )
    for character, place in zip(characters, itertools.cycle(places)):
        yield CharacterPlace(character, place, looks_out_for(unit, character))


def could_light(area: BaseGeometry, line: LineOfFire, terrain: BaseGeometry) -> bool:
    """Return whether a flaming shot that covers this area is near enough to light the terrain."""
    landed = not area.equals(shapely.Point(line.origin))
    return landed and gap(area, terrain) <= (FIRE.reach if line.mapped else 0)


def shot_parameters(aiming: Aiming, machine: Machine, line: LineOfFire) -> ShotParameters:
    """Return the parameters of a shot along this line."""
    through = LineString([line.origin, line.at(2 * LIMITS.inches)]).intersection(line.target_shape)
    far = round_measurement(shapely.hausdorff_distance(shapely.Point(line.origin), through))
    rows = [row.near for block in line.blocks for row in _rows(block, line.origin, line.bearing)]
    # The dice stop once a bounce could reach nobody new.
    enters = gap(shapely.Point(line.origin), through)
    last = max([enters, *(near for near in rows if near <= far + CORE.gunnery.guess_short)])
    geometry = TargetGeometry(aiming.range, far, length=0, beam=0, last_rank=last)
    ours, theirs = spell_effects(aiming.unit), spell_effects(aiming.target)
    modifier = sum(aiming.modifiers().values()) + ours.total("to hit")
    return ShotParameters(
        machine,
        geometry,
        aim="hull",
        at_ship=False,
        skill=ours.characteristic(aiming.unit, "ballistic_skill"),
        flaming=machine.flaming,
        weather_needs=None,
        wound_needs=None,
        modifier=modifier,
        least_to_hit=max(theirs.amounts("hit only on"), default=0),
        always_scatters=theirs.has("scatters shots"),
    )


def shot_area(flight: AnyFlight, line: LineOfFire, machine: Machine) -> BaseGeometry:
    """Return the ground that a shot passed over or covered. For a miss, that is the origin."""
    match flight:
        case Ball():
            ends = [line.at(flight.lands), line.at(flight.stops or flight.lands)]
            return shapely.MultiPoint(ends).convex_hull
        case Lob():
            return blast_template(landing_point(flight, line), machine.blast)
        case Jet():
            return flame_template(line.at(flight.start), line.bearing)
    return line.target_shape if flight.hits else shapely.Point(line.origin)


def landing_point(lob: Lob, line: LineOfFire) -> Point:
    """Return where a lobbed shot comes down."""
    centre = (line.target_shape.centroid.x, line.target_shape.centroid.y)
    if lob.clock is None:
        return centre
    return step(centre, line.bearing + lob.clock * 360 / CLOCK_HOURS, lob.scatter)


_rows = lru_cache(maxsize=512)(Block.rows_on)


def units_struck(
    flight: AnyFlight, line: LineOfFire, area: BaseGeometry, target_id: int, impact: Impact
) -> Iterator[HitsOnUnit]:
    """Yield the hits that a shot puts on each unit."""
    for block in line.blocks:
        if isinstance(flight, Aimed | Hail):
            if flight.hits and block.unit.id == target_id:
                yield _aimed_hits(flight, line, block, impact.full)
        elif not gap(area, block.shape):
            groups = _hits_in_area(flight, line, area, block, impact)
            is_shared = block.unit.is_chariot and block.unit.models == 1  # with any passenger
            if groups:
                yield HitsOnUnit(block.unit, groups, is_shared)


def _aimed_hits(flight: Aimed | Hail, line: LineOfFire, block: Block, attack: Attack) -> HitsOnUnit:
    """Return a volley's hits, or a bolt's hit on each rank at a point less of Strength."""
    unit = block.unit
    if isinstance(flight, Hail):
        return HitsOnUnit(unit, (HitGroup(flight.hits, attack),), is_shared=True)
    has_no_ranks = unit.skirmishes or unit.fleeing or unit.has_machine
    rows = [] if has_no_ranks else _rows(block, line.origin, line.bearing)
    strengths = range(attack.strength, 0, -1)[: max(1, len(rows))]
    groups = tuple(HitGroup(1, attack._replace(strength=strength)) for strength in strengths)
    return HitsOnUnit(unit, groups, is_shared=True, pierces=True)


def _hits_in_area(
    flight: AnyFlight, line: LineOfFire, area: BaseGeometry, block: Block, impact: Impact
) -> tuple[HitGroup, ...]:
    """Return the hits that a ball or a template puts on a unit and its characters."""
    hit_at = _hits_by_place(flight, line, area, block, impact)
    groups = hits_on_places(block.unit, line.characters, hit_at)
    if not (isinstance(flight, Jet) and impact.full.flaming):
        return groups
    return tuple(
        group
        for group in groups
        if "fire-immune" not in (group.stand.character if group.stand else block.unit).rules
    )


def hits_on_places(
    unit: Unit, characters: Iterable[CharacterPlace], hit_at: dict[int, HitGroup]
) -> tuple[HitGroup, ...]:
    """Return the hits on a unit's troops and characters, given the hit on each place in it."""
    stands = [stand for stand in characters if stand.character.joined == unit.id]
    # Characters take the places of troopers, unless that would leave the troops with none.
    taken = {stand.place for stand in stands} if len(stands) < unit.models else set()
    troops = Counter(hit for place, hit in hit_at.items() if place not in taken)
    groups = [
        *(hit._replace(number=number) for hit, number in troops.items()),
        *(hit_at[stand.place]._replace(stand=stand) for stand in stands if stand.place in hit_at),
    ]
    return tuple(sorted(groups, key=lambda group: (-group.attack.strength, group.is_partial)))


def _hits_by_place(
    flight: AnyFlight, line: LineOfFire, area: BaseGeometry, block: Block, impact: Impact
) -> dict[int, HitGroup]:
    """Return the hit on each model that a ball or a template touches, by its place in the block."""
    if isinstance(flight, Ball):
        start, end = map(round_measurement, (flight.lands, flight.stops or flight.lands))
        rows = _rows(block, line.origin, line.bearing)
        crossed = (row for row in rows if start <= row.far and end >= row.near)
        return {row.place: HitGroup(1, impact.full) for row in crossed}
    attack = impact.outer if isinstance(flight, Lob) else impact.full
    under = block.places_under(area)
    hits = {place: HitGroup(1, attack, is_partial=not whole) for place, whole in under.items()}
    if (
        isinstance(flight, Lob)
        and (centre := block.place_at(landing_point(flight, line))) is not None
    ):
        hits[centre] = HitGroup(1, impact.full)
    return hits
