"""The true odds of a war machine's shot, and its gunner's choice between a ball and grapeshot.

The odds come from following the shot through every roll of the machine's own dice.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap
from rules.combat.chances import Chances, added, mean
from rules.combat.hit_odds import Attacks, Victim, crash_wounds, victims_in, wounds_taken
from rules.combat.missile_fire import Aiming
from rules.combat.shots_at_characters import why_cannot_pick_out
from rules.combat.war_machines import AnyFlight, Misfire, ShotParameters, every_flight
from rules.combat.wounds import wounds_to_destroy
from rules.core.characters import is_with_unit
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Machine
from rules.land.shot_hits import (
    HitsOnUnit,
    Impact,
    LineOfFire,
    could_light,
    impact_of,
    shot_area,
    shot_parameters,
    units_struck,
    with_characters,
)
from rules.record import replace

PARTIAL = float(d6_chance(CORE.gunnery.partial))
LOOKS_OUT = float(d6_chance(CORE.gunnery.look_out))

WoundsById = dict[int, float]  # the wounds that each unit takes on average


def wounds_on(state: State, target_id: int, by_unit: WoundsById) -> float:
    """Return the part of these wounds that falls on a unit and its characters."""
    return sum(
        amount
        for unit_id, amount in by_unit.items()
        if target_id in (unit_id, state.units[unit_id].joined)
    )


def better_grapeshot(
    state: State, aiming: Aiming, machine: Machine, line: LineOfFire
) -> Machine | None:
    """Return a cannon's grapeshot, if the target is in its range and it does more than a ball."""
    target, grapeshot = aiming.target, CORE.gunnery.grapeshot
    if machine.method != "ball" or aiming.range > grapeshot.range or isinstance(target, Section):
        return None
    if is_with_unit(state, target) or why_cannot_pick_out(state, aiming.unit, target, grapeshot):
        return None
    grapeshot = replace(
        grapeshot,
        gunpowder=machine.gunpowder,
        flaming=machine.flaming,
        magical=machine.magical,
        rerolls_misfires=machine.rerolls_misfires,
    )
    by_ball, by_grapeshot = (
        wounds_on(state, target.id, machine_odds(state, aiming, load, line)[0])
        for load in (machine, grapeshot)
    )
    return grapeshot if by_grapeshot > by_ball else None


def machine_odds(
    state: State, aiming: Aiming, machine: Machine, line: LineOfFire
) -> tuple[WoundsById, float]:
    """Return a war machine's wounds, and its chance to reach a target that is terrain."""
    if machine.is_guessed:
        line = with_characters(state, line, aiming.target.id)
    shot = shot_parameters(aiming, machine, line)
    # Units that it cannot reach are left out, so that their moves do not empty the caches.
    spread = _spread_of(shot, line._replace(blocks=(), characters=()))
    blocks = tuple(block for block in line.blocks if not gap(spread.ground, block.shape))
    near = {block.unit.id for block in blocks}
    characters = tuple(stand for stand in line.characters if stand.character.joined in near)
    line = line._replace(blocks=blocks, characters=characters)
    chances = _chances_of_hits(shot, line, aiming.target.id, impact_of(aiming.unit, machine))
    return mean_wounds(state, chances.items()), spread.reaches


def mean_wounds(state: State, chances: Iterable[tuple[HitsOnUnit, float]]) -> WoundsById:
    """Return each unit's wounds on average, given each set of hits and its chance."""
    by_unit: WoundsById = defaultdict(float)
    for struck, chance in chances:
        for unit_id, amount in _wounds_from(state, struck):
            by_unit[unit_id] += chance * amount
    return by_unit


class Spread(NamedTuple):
    """Everywhere that a machine's shot may go."""

    areas: Sequence[tuple[AnyFlight, BaseGeometry, float]]  # each flight's ground and its chance
    ground: BaseGeometry  # covers all of those areas
    reaches: float  # the chance that it comes near enough to the target to set it alight


@lru_cache(maxsize=128)
def _spread_of(shot: ShotParameters, line: LineOfFire) -> Spread:
    areas = [
        (flight, shot_area(flight, line, shot.machine), chance)
        for flight, chance in every_flight(shot).items()
        if not isinstance(flight, Misfire)
    ]
    ground = shapely.GeometryCollection([area for _, area, _ in areas]).convex_hull
    near = (chance for _, area, chance in areas if could_light(area, line, line.target_shape))
    return Spread(areas, ground, sum(near))


@lru_cache(maxsize=512)
def _chances_of_hits(
    shot: ShotParameters, line: LineOfFire, target_id: int, impact: Impact
) -> dict[HitsOnUnit, float]:
    """Return the chance of each set of hits that a machine's shot may put on a unit."""
    chances: dict[HitsOnUnit, float] = defaultdict(float)
    for flight, area, chance in _spread_of(shot, line._replace(blocks=(), characters=())).areas:
        for struck in units_struck(flight, line, area, target_id, impact):
            chances[struck] += chance
    return chances


def _wounds_from(state: State, struck: HitsOnUnit) -> Iterator[tuple[int, float]]:
    """Yield the id and the mean wounds of each victim of a shot's hits on one unit."""
    if struck.pierces:
        ranks = [Attacks(group.number, group.attack) for group in struck.groups]
        for victim in victims_in(state, struck.unit, struck.is_shared):
            yield from _bolt_wounds(state, struck.unit, victim, ranks)
        return
    for unit, hits in _hits_by_victim(struck).items():
        for victim in victims_in(state, unit, struck.is_shared):
            total: Chances = {0: 1}
            for attacks, chance in hits:
                exposed = victim._replace(share=victim.share * chance)
                wounds = wounds_taken(state, unit, exposed, [attacks])
                total = added(total, wounds, wounds_to_destroy(victim.unit))
            yield victim.unit.id, mean(total)
            yield from crash_wounds(state, victim.unit, hits[0][0].attack, total)


def _hits_by_victim(struck: HitsOnUnit) -> dict[Unit, list[tuple[Attacks, float]]]:
    """Return the hits that may fall on a unit and on each character, with the chance of each."""
    hits: dict[Unit, list[tuple[Attacks, float]]] = defaultdict(list)
    for number, attack, is_partial, stand in struck.groups:
        attacks, lands = Attacks(number, attack), PARTIAL if is_partial else 1
        on_troops = 1 if not stand else LOOKS_OUT if stand.is_sheltered else 0
        if on_troops:
            hits[struck.unit].append((attacks, lands * on_troops))
        if stand:
            hits[stand.character].append((attacks, lands * (1 - on_troops)))
    return hits


def _bolt_wounds(
    state: State, unit: Unit, victim: Victim, ranks: Sequence[Attacks]
) -> Iterator[tuple[int, float]]:
    """Yield the mean wounds of a bolt on this victim, and on the ranks behind if it kills."""
    hit = victim.unit
    taken = wounds_taken(state, unit, victim, ranks[:1])
    yield from crash_wounds(state, hit, ranks[0].attack, taken)
    for wounds, chance in taken.items():
        yield hit.id, chance * wounds
        if hit is unit:
            rest = _left_after_a_kill(unit, wounds)
        else:
            rest = unit if hit.wounded + wounds >= hit.wounds_each else None
        if rest:
            yield rest.id, chance * _wounds_behind(state, rest, ranks[1:])


def _wounds_behind(state: State, unit: Unit, ranks: Sequence[Attacks]) -> float:
    """Return the mean wounds from a bolt that goes on into these ranks for as long as it kills."""
    total, standing = 0.0, {unit: 1.0}
    for rank in ranks:
        reached, standing = standing, defaultdict(float)
        for troops, share in reached.items():
            for wounds, chance in wounds_taken(state, troops, Victim(troops, 1), [rank]).items():
                total += share * chance * wounds
                if rest := _left_after_a_kill(troops, wounds):
                    standing[rest] += share * chance
    return total


def _left_after_a_kill(unit: Unit, wounds: int) -> Unit | None:
    """Return a unit after these wounds, or None unless they slay some of it and leave the rest."""
    fallen, odd = divmod(unit.wounded + wounds, unit.wounds_each)
    is_thinned = 0 < fallen < unit.models
    return replace(unit, models=unit.models - fallen, wounded=odd) if is_thinned else None
