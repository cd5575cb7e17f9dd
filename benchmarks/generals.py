"""Measures each level of general against the one below it, in games played by real commands."""

import random
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.real_games import ByOrders, RealGame, Tactics, play_real_games
from benchmarks.sea_games import SEASONS
from rules.ai.land.unit_orders import next_land_order, phase_orders, phases_to_play
from rules.armies.presets import ARMIES
from rules.core.orders import Order
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import Level, Player
from rules.core.state import State
from rules.data.random_terrain import BATTLEFIELDS
from rules.land.army import army_points, units_of
from rules.table.turns import EndTurn

FIRST_SEED = 60_000  # well clear of those that the general was tuned on
ALL_SIZES, SMALL_SIZES = range(500, 1001, 100), range(500, 701, 100)  # in points
LADDER_GAMES, STANDING_GAMES, SMALL_GAMES, RAIDS = 200, 100, 48, 24


def _normal_order(state: State, player: Player) -> Order:
    return next_land_order(state, state.active) or EndTurn(warned=True)


def _standing_order(state: State, player: Player) -> Order:
    """Return the normal general's next order, leaving out every move."""
    phases = (phase for phase in phases_to_play(state) if phase != "moves")
    orders = (order for phase in phases for order in phase_orders(state, state.active, phase))
    return next(orders, EndTurn(warned=True))


NORMAL: Tactics = ByOrders(_normal_order).__call__
STANDING: Tactics = ByOrders(_standing_order).__call__


def _game(
    seed: int, level: Level, person: Tactics, scenario: str, side: Side, sizes: Sequence[int]
) -> RealGame:
    """Return a game of six rounds with one preset on both sides. `side` is the person's."""
    chance = random.Random(seed)
    army = list(ARMIES)[seed // len(SIDES) % len(ARMIES)]
    points = chance.choice(sizes)
    set_up = f"""/game new {scenario} points:{points} rounds:6 level:{level} side:{side}
        /game join
        /terrain random
        /weather roll {chance.choice(SEASONS)}
        /army preset army:"{army}"
        /army save Mirror
        /army load Mirror side:{enemy_of(side)}"""
    return RealGame(set_up, person, seed)


def _outcomes(
    games: int,
    level: Level,
    person: Tactics,
    scenario: str = "land",
    side: Side | None = None,
    sizes: Sequence[int] = ALL_SIZES,
) -> Counter[str]:
    """Count the games that the person has won, drawn and lost. With no `side`, they alternate."""
    played = play_real_games(
        _game(seed, level, person, scenario, side or SIDES[seed % len(SIDES)], sizes)
        for seed in range(FIRST_SEED, FIRST_SEED + games)
    )
    assert all(len({army_points(units_of(one.state, s)) for s in SIDES}) == 1 for one in played)
    return Counter(game.outcome for game in played)


def _wins(what: str, outcomes: Counter[str], win: str, at_least: int | None = None) -> Figure:
    detail = f"{outcomes[win]} of {outcomes.total()}, and {outcomes['drawn']} drawn"
    return Figure(what, 100 * outcomes[win] / outcomes.total(), "%", None, at_least, detail)


async def generals(folder: Path) -> AsyncIterator[Figure]:
    yield _wins("`hard` beats `normal`", _outcomes(LADDER_GAMES, "hard", NORMAL), "lost", 70)
    yield _wins("`normal` beats `easy`", _outcomes(LADDER_GAMES, "easy", NORMAL), "won", 70)


async def standing(folder: Path) -> AsyncIterator[Figure]:
    """Play an army that never moves, in the one-button battle's size and then in small games."""
    for what, games, sizes, at_most in (
        ("An army that never moves wins or draws", STANDING_GAMES, [BATTLEFIELDS.points], 15),
        ("…with 500 to 700 points", SMALL_GAMES, SMALL_SIZES, None),
    ):
        ends = _outcomes(games, "hard", STANDING, sizes=sizes)
        detail = f"{ends['won']} won and {ends['drawn']} drawn of {games}"
        yield Figure(what, 100 * (ends["won"] + ends["drawn"]) / games, "%", at_most, None, detail)


async def raids(folder: Path) -> AsyncIterator[Figure]:
    roles: dict[str, Side] = {"raider": "Blue", "defender": "Red"}  # with the person's side
    for role, side in roles.items():
        outcomes = _outcomes(RAIDS, "hard", NORMAL, "raid", side)
        yield _wins(f"In the raid, `hard` as the {role} beats `normal`", outcomes, "lost")
