"""Measures known ways of beating or stalling the hard admiral, in real games."""

from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.fleet_designs import Design, Entrant, fleet_list
from benchmarks.real_games import ByOrders, RealGame, blue_button, play_real_games
from benchmarks.sea_games import Battle, firing_at_hulls, import_line, never_moving, outcomes
from rules.core.pieces import enemy_of
from rules.sea.fleets.exporting import write_fleet
from rules.sea.fleets.limits import ships_bought_by
from rules.table.ending import EndGame
from tests.support.table import Table

FIRST_SEED = 800_000  # well clear of those that the admiral was tuned on
ROCK = "dreadnought Rock: 5 great cannon bow, Ld 10, squad 4 M"
MARINES = Entrant(Design("dreadnought", squads=9))
CATAPULTS = Entrant(Design("sloop", 2, "screaming skull catapult"))
GAMES_AT_ANCHOR = 20  # at each size


async def exploits(folder: Path) -> AsyncIterator[Figure]:
    written, raid = Battle(rules="written"), Battle("harbour", 400, "Red")
    marines, catapults = fleet_list(MARINES, written), fleet_list(CATAPULTS, raid)
    for what, battle, fleet, tactics, count, most in (
        ("A dreadnought that never moves, as written", written, ROCK, firing_at_hulls, 100, 40),
        ("Two dreadnoughts of marines, as written", written, marines, blue_button, 30, 50),
        ("Seven sloops of catapults in the club's harbour", raid, catapults, blue_button, 20, 55),
    ):
        seeds = range(FIRST_SEED, FIRST_SEED + count)
        games = play_real_games(battle.game(fleet, tactics, seed) for seed in seeds)
        yield outcomes(f"{what}: wins", games, at_most=most)


async def anchored(folder: Path) -> AsyncIterator[Figure]:
    """Give the person the admiral's own fleet, and never move it.

    The lists are sealed, so that the admiral keeps the fleet that it picked. Each game is first
    played with another list and conceded, to learn which fleet that is.
    """
    battles = [Battle(points=points) for points in (200, 400, 600)] * GAMES_AT_ANCHOR
    openings = {
        seed: battle.opening(seed, "sealed-lists:true")
        for seed, battle in enumerate(battles, FIRST_SEED)
    }
    conceded = play_real_games(
        RealGame(f"{opening}\n/fleet preset\n/game ready", _concede, seed)
        for seed, opening in openings.items()
    )
    fleets = (
        "; ".join(write_fleet(game.state, ships_bought_by(game.state, enemy_of(game.side))))
        for game in conceded
    )
    games = play_real_games(
        RealGame(f"{opening}\n{import_line(fleet)}\n/game ready", never_moving, seed)
        for (seed, opening), fleet in zip(openings.items(), fleets, strict=True)
    )
    yield outcomes("A fleet at anchor loses to the same fleet", games, "lost", at_least=50)


async def _concede(table: Table) -> None:
    await ByOrders(lambda state, player: EndGame("conceded"))(table)
