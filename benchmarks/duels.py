"""Plays quick games between given fleets and strategies, to measure who wins."""

import itertools
import math
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, get_args

from rules import Dice, EndTurn, Player, RollWeather, apply, sealed
from rules.ai.computer import has_orders, next_order
from rules.ai.sea.fleet_choice import Refit
from rules.ai.sea.pathfinding import candidate_courses, move_alongside
from rules.ai.sea.target_values import Armament
from rules.board.courses import Course, write_short_course
from rules.board.geometry import offset
from rules.board.shapes import distance, pose_of
from rules.core.orders import Order
from rules.core.permissions import Viewpoint
from rules.core.pieces import SIDES, Ship, Side, enemy_of
from rules.core.players import Level
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.boarding import Board
from rules.sea.fleets.importing import ImportFleet
from rules.sea.fleets.presets import PRESETS, PresetFleet
from rules.sea.movement import PlottedMove, Sail, plot_course
from rules.table.legal_orders import fleet_choices
from rules.table.new_game import NewGame
from rules.table.seats import Join
from rules.table.switches import RULE_SETS
from tests.support.selfplay import PLAYERS

FIRST_SEED = 60_000  # well clear of those that the club rules and the admirals were tuned on


USUAL = "usual"  # the preset that has no name


class Entrant(NamedTuple):
    mind: str
    fleet: str | None = None  # a preset's name, or a list; with none, the mind picks its own


class Terms(NamedTuple):
    club: bool
    points: int = WARSHIP.max_points
    scenario: str = "sea"

    @property
    def rules(self) -> str:
        return RULE_SETS["club" if self.club else "written"]


class Duel(NamedTuple):
    state: State  # as it ended
    side: Side  # of the first entrant

    def share(self, side: Side | None = None) -> float:
        """Return the share of the win. A draw counts as half."""
        winner = self.state.result.winner if self.state.result else None
        return 0.5 if winner is None else float(winner == (side or self.side))


def _at_level(level: Level, state: State, player: Player) -> Order:
    return next_order(replace(state, level=level), player)


def _motionless(state: State, player: Player) -> Order:
    """Shoot as well as the hard admiral, but never move."""
    ships = {key: replace(s, spent=replace(s.spent, moved=True)) for key, s in state.ships.items()}
    return _at_level("hard", replace(state, ships=ships) if state.turn else state, player)


def _boarder(state: State, player: Player) -> Order:
    """Sail straight for the nearest enemy, and board it."""
    if not state.turn:
        return _at_level("normal", state, player)
    for choices in fleet_choices(Viewpoint(state, player)):
        if choices.boardable:
            return Board(choices.piece.id, choices.boardable[0].id)
        if ship := choices.mover:
            return Sail(ship.id, write_short_course(_chase(state, ship)))
    return EndTurn()


def _chase(state: State, ship: Ship) -> Course:
    enemies = sorted(state.afloat(enemy_of(ship.side)), key=partial(distance, ship))
    for enemy in enemies:
        if beside := move_alongside(state, ship, enemy):
            return beside.course
    ends = dict(candidate_courses(state, ship, Armament.ready(state, ship), []))
    at = pose_of(enemies[0]).centre if enemies else pose_of(ship).centre
    for course in sorted(ends, key=lambda c: math.dist(offset(ends[c], ship.hull.length / 2), at)):
        if (
            isinstance(passage := plot_course(state, ship, course), PlottedMove)
            and not passage.leaves
        ):
            return course
    return ()


MINDS: dict[str, Callable[[State, Player], Order]] = {
    **{level: partial(_at_level, level) for level in get_args(Level)},
    "motionless": _motionless,
    "boarder": _boarder,
}


def duel(first: Entrant, second: Entrant, terms: Terms, seed: int) -> Duel:
    """Play one game. The entrants change sides from seed to seed, and the season varies."""
    state, causes = State(), itertools.count()

    def give(side: Side, order: Order) -> State:
        dice = Dice(sealed(f"duel {seed}", str(next(causes))))
        return apply(state, order, dice, PLAYERS[side])[0]

    scenario, own = SCENARIOS[terms.scenario], SIDES[seed % 2]
    entrants = {own: first, enemy_of(own): second}
    state = give(own, NewGame(scenario, terms.points, rules="club" if terms.club else "written"))
    state = give(own, RollWeather(("spring", "summer", "autumn", "winter")[seed // 2 % 4]))
    for side in SIDES:
        state = give(side, Join(side))
    for side in sorted(SIDES, key=lambda side: not entrants[side].fleet):
        fleet = entrants[side].fleet
        if fleet == USUAL:
            state = give(side, PresetFleet())
        elif fleet in PRESETS.fleets:
            state = give(side, Refit(fleet, None))  # or the usual one, if rain silences it
        elif fleet:
            state = give(side, ImportFleet(fleet.format(side)))
    while not state.result:
        side = next(each for each in SIDES if has_orders(state, PLAYERS[each]))
        state = give(side, MINDS[entrants[side].mind](state, PLAYERS[side]))
    return Duel(state, own)


def series(
    first: Entrant, second: Entrant, terms: Terms, games: int, start: int = FIRST_SEED
) -> list[Duel]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(duel, first, second, terms), range(start, start + games)))
