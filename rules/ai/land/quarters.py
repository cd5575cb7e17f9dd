"""Gives each table quarter to a unit that can be in it when the battle ends."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.ai.land.boxes import Boxes, Flags, Floats, Points, bearings
from rules.ai.land.detours import detours
from rules.board.shapes import HEIGHT, WIDTH
from rules.board.unit_positions import as_placed_on_map, placed_units
from rules.core.characters import characters_with, host_of
from rules.core.pieces import SIDES, Extent, Point, Pose, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.victory import VICTORY
from rules.land.move_rates import movement_of
from rules.land.table_quarters import quarter_of, quarters_score
from rules.units.effects import with_living_characters
from rules.units.joining import why_must_stay
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot

MOST_TURNS_AHEAD = 11  # player turns
WELL_INSIDE = 4  # inches
INSIDE = 0.1  # inches by which a unit's front must be over a quarter's edge
AREAS = tuple(
    (Pose(WIDTH * x, HEIGHT * y, 0), Extent(HEIGHT / 2 - 2 * INSIDE, WIDTH / 2 - 2 * INSIDE))
    for x, y in product((0.25, 0.75), repeat=2)
)
QUARTERS = Boxes.at(AREAS)
MOVES_PER_TURN = 1.5  # less than a march, since enemies and terrain slow a unit
ARRIVAL_DOUBT = 0.35  # in turns: the scale of the doubt about when a unit will arrive
DELAY_CHANCE = 0.3  # the chance that panic or an enemy holds a unit up on a long way
DELAY_TURNS = 1.5
LONE_CHARACTER_SHARE = 0.8  # the worth of sending a character, against a whole unit
STAYS_IN_FIGHT = 0.6  # the chance that a unit which is fighting ends in the quarter that it is in
UNCONTESTED_SHARE = 0.25  # the worth of a quarter that would score for nobody as things are
COST_PER_INCH = 0.4  # points, so that the nearer of two units is sent
COST_PER_POINT = 0.05  # so that the cheaper of two units is sent
COST_PER_SHOT = 0.15  # of a war machine's points, for each turn that it would spend moving
ROUT_CHANCE = 0.15  # for a unit that is sent into a quarter where the enemy stands
GENERAL_FREE_TURNS = 3  # with more player turns left, he stays with the line
SHORTLIST = 3  # units that are considered for each quarter


class Duty(NamedTuple):
    """A unit's task of ending the battle in one quarter."""

    quarter: int  # its index in `QUARTERS`
    points: float

    def way_in(self, unit: Unit) -> Point | None:
        """Return the nearest point well inside the quarter, or None if the unit is in it."""
        front = Boxes.of([unit]).front
        if not QUARTERS.distance_to(front)[self.quarter]:
            return None
        point = nearest_points(front, self.quarter, WELL_INSIDE).item()
        return point.real, point.imag


def nearest_points(points: Points, quarter: int, inside: float = 0) -> Points:
    """Return the nearest points that are at least this many inches inside a quarter."""
    centre, _, length, width = QUARTERS.shrunk(inside).only(np.array([quarter]))
    way = points - centre
    return np.asarray(centre + way.real.clip(-width, width) + 1j * way.imag.clip(-length, length))


def turns_left(state: State) -> int:
    """Return how many player turns follow this one, as far ahead as the computer looks."""
    if not state.rounds:
        return MOST_TURNS_AHEAD
    return min(MOST_TURNS_AHEAD, state.rounds * len(SIDES) - state.turn)


def progress_per_turn(unit: Unit) -> float:
    """Return the inches that a unit can count on covering in a turn."""
    walks = unit.flies or unit.has_machine or unit.is_chariot or unit.has_effect("never marches")
    return max(1, movement_of(unit) * (1 if walks else MOVES_PER_TURN))


def chances_to_reach(
    state: State, unit: Unit, places: Boxes, moves: int, mishap: float = 0
) -> Floats:
    """Return a unit's chance to reach each quarter from each place, in so many moves.

    `mishap` is the chance that it is stopped in each turn that it spends on the way.
    """
    away = QUARTERS.distance_to(places.front[:, None])
    if not moves:
        return np.where(away == 0, 1.0, 0.0)
    turning = 0 if unit.pivots_freely else bearings(places.column, QUARTERS).wheel / np.pi
    way = away + detours(state, unit, places.front, AREAS)
    needed = (away > 0) * (way / progress_per_turn(unit) + turning)
    spare, unhindered = moves - needed, (1 - mishap) ** (needed + (away > 0) / 2)

    def in_time(turns: Floats) -> Floats:
        return np.asarray(1 / (1 + np.exp(np.minimum(50, -0.5 - turns / ARRIVAL_DOUBT))))

    if_delayed = in_time(spare - min(DELAY_TURNS, moves - 1))
    return np.asarray(
        unhindered * ((1 - DELAY_CHANCE) * in_time(spare) + DELAY_CHANCE * if_delayed)
    )


def assign_quarters(
    state: State,
    side: Side,
    detaches: bool = False,
    at_stake: Callable[[Unit], float] | None = None,
) -> dict[int, Duty]:
    """Return the duties that promise the most points, by unit id. A quarter needs only one unit.

    With `detaches`, a character may be given a quarter other than his unit's. `at_stake` gives what
    a unit could lose, so that the one with least to lose is sent among the enemy.
    """
    if not quarters_score(state):
        return {}
    steady = [unit for unit in placed_units(state) if not unit.fleeing]
    enemies = [unit for unit in steady if unit.side != side]
    is_theirs, is_occupied = _stood_in(filter(_can_hold, enemies)), _stood_in(enemies)
    own = [unit for unit in steady if unit.side == side]
    offers: list[list[tuple[float, int, float]]] = [[] for _ in AREAS]
    for unit in (*own, *(_free_characters(state, own) if detaches else ())):
        if unit.has_effect("lends leadership") and turns_left(state) > GENERAL_FREE_TURNS:
            continue
        matters = is_theirs | (_can_hold(unit) & ~is_occupied)
        points = VICTORY.quarter * np.where(matters, 1, 0 if unit.joined else UNCONTESTED_SHARE)
        costs = _costs(state, unit) + is_occupied * (
            ROUT_CHANCE * at_stake(unit) if at_stake else 0
        )
        for quarter, gain in enumerate(points * _chances(state, unit) - costs):
            offers[quarter].append((float(gain), unit.id, float(points[quarter])))
    shortlists = ([*sorted(each, reverse=True)[:SHORTLIST], (0, 0, 0)] for each in offers)
    plans = (plan for plan in product(*shortlists) if _all_differ([key for _, key, _ in plan]))
    best = max(plans, key=lambda plan: sum(gain for gain, *_ in plan))
    return {key: Duty(quarter, points) for quarter, (_, key, points) in enumerate(best) if key}


def _stood_in(units: Iterable[Unit]) -> Flags:
    """Return which quarters have any of these units in them."""
    names = {quarter_of(unit.front) for unit in units if unit.front}
    return np.array([quarter_of(centre) in names for centre, _ in AREAS])


def _free_characters(state: State, hosts: list[Unit]) -> Iterator[Unit]:
    """Yield each character who could leave one of these regiments, at its place."""
    for host in hosts:
        for character in characters_with(state, host) if host.models > 1 else ():
            placed = as_placed_on_map(state, character)
            if placed and not (host.contacts or why_must_stay(state, character)):
                yield placed


def _chances(state: State, unit: Unit) -> Floats:
    """Return a unit's chance to end the battle in each quarter, if it is sent there."""
    place, done = Boxes.of([unit]), host_of(state, unit).this_turn
    moves = turns_left(state) // 2 + (not (done.pace or done.charged))
    share = LONE_CHARACTER_SHARE if unit.joined else 1
    if unit.contacts:
        share, moves = STAYS_IN_FIGHT, max(0, moves - 2)
    return np.asarray(share * chances_to_reach(state, unit, place, moves)[0])


def _costs(state: State, unit: Unit) -> Floats:
    """Return the points that it costs to send a unit to each quarter."""
    away = QUARTERS.distance_to(Boxes.of([unit]).front)
    price = sum(one.points for one in with_living_characters(state, unit))
    unfired = _is_firing_machine(state, unit) * np.ceil(away / progress_per_turn(unit))
    return np.asarray(
        away * COST_PER_INCH + price * (COST_PER_POINT * (away > 0) + unfired * COST_PER_SHOT)
    )


def _is_firing_machine(state: State, unit: Unit) -> bool:
    weapon = weapon_of(state, unit) if unit.has_machine else None
    return bool(weapon and not permission_to_shoot(state, weapon, None).barred)


def _can_hold(unit: Unit) -> bool:
    return unit.unit_strength >= VICTORY.quarter_strength


def _all_differ(ids: list[int]) -> bool:
    sent = [key for key in ids if key]
    return len(sent) == len(set(sent))
