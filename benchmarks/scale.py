"""Measures whether anything costs more as the database, a game or a table grows."""

import itertools
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, ratio, side_by_side
from benchmarks.tables import run_lines
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store
from bot.stored_records import Game
from bot.terminal.session import Session
from rules import State
from rules.core.limits import LIMITS
from rules.core.pieces import SIDES
from tests.support.wire import Discord

TWO_SHIPS = ("/weather set Drizzle", "/ship add frigate Hammer", "/ship add frigate Gull")
LEAGUE = (
    "/league new Cup",
    *(x for p in "abcdef" for x in (f"as {p}", "/league join")),
    "as ana",
    "/league start",
)


async def _fill_with_games(database: Path, games: int) -> None:
    """Fill the database with copies of one three-order game, as the bot would write them."""
    async with open_store(database) as store:
        await run_lines(Session(Dispatcher(store)), TWO_SHIPS)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.row_factory = sqlite3.Row
        rows = [dict(row) for row in connection.execute("SELECT * FROM recording")]
        places = ", ".join(f":{column}" for column in rows[0])
        for number in range(games - 1):
            game = Game(
                f"terminal:room{number}", 1, str(number % 5000), f"seed {number}", 0, State()
            )
            own = {
                "game": game.id,
                "channel": game.channel,
                "seed": game.seed,
                "server": game.server,
            }
            copies = (row | own | {"cause": f"{number}-{row['version']}"} for row in rows)
            connection.executemany(f"INSERT INTO recording VALUES ({places})", copies)


def _copy_league(database: Path, copies: int) -> None:
    """Copy the league, so that its tables also grow by a fixture for each game."""
    with closing(sqlite3.connect(database)) as connection, connection:
        (first,) = connection.execute("SELECT id FROM leagues").fetchone()
        for statement in (
            "INSERT INTO leagues (id, channel, name, organiser, organiser_name, terms) "
            "SELECT :copy, 'club' || :copy, name, organiser, organiser_name, terms "
            "FROM leagues WHERE id = :first",
            "INSERT INTO entrants SELECT :copy, number, player, name, dropped "
            "FROM entrants WHERE league = :first",
            "INSERT INTO fixtures (league, number, round, red, blue, outcome, how, channel, game) "
            "SELECT :copy, number, round, red, blue, 'Red', 'played', "
            ":copy || '-' || number, :copy * 15 + number FROM fixtures WHERE league = :first",
            "UPDATE leagues SET tended = revision WHERE id = :copy",
        ):
            connection.executemany(statement, ({"copy": n, "first": first} for n in range(copies)))


async def database(folder: Path) -> AsyncIterator[Figure]:
    few, many = folder / "few.db", folder / "many.db"
    await _fill_with_games(few, 100)
    await _fill_with_games(many, 100_000)

    def orders(session: Session, games: int) -> Callable[[], Awaitable[None]]:
        rooms = (f"room{number * 7919 % (games - 1)}" for number in itertools.count())
        return lambda: run_lines(session, ["/turn next"], next(rooms))

    async with open_store(few) as small, open_store(many) as large:
        sessions = (
            orders(Session(Dispatcher(small)), 100),
            orders(Session(Dispatcher(large)), 100_000),
        )
        yield ratio(
            "An order, with 100,000 games against 100", await side_by_side(1000, *sessions), 1.2
        )

    async with open_store(few) as small, open_store(many) as large:
        clubs = [Session(Dispatcher(store)) for store in (small, large)]
        for club, path, games in zip(clubs, (few, many), (100, 100_000), strict=True):
            await run_lines(club, LEAGUE, "club")
            _copy_league(path, games // 15)
        times = await side_by_side(500, *(partial(run_lines, c, ["/league table"]) for c in clubs))
        yield ratio("A league's table, likewise", times, 1.2)

    async def start_up(path: Path) -> None:
        async with Discord(path) as discord:
            await discord.start()
            await discord.slash("/turn next")

    times = await side_by_side(7, partial(start_up, few), partial(start_up, many))
    yield ratio("Start-up to a first answer, likewise", times, 1.2)

    yield await _my_games(few, many)

    async with open_store(folder / "long.db") as store:
        young, old = Session(Dispatcher(store)), Session(Dispatcher(store), room="old")
        await run_lines(old, [*TWO_SHIPS, *["/turn next"] * 4996])
        for room in range(100):
            await run_lines(young, [*TWO_SHIPS, *["/turn next"] * 44], f"young{room}")
        rooms = itertools.cycle(f"young{room}" for room in range(100))
        works = (
            (lambda: run_lines(young, ["/turn next"], next(rooms))),
            lambda: run_lines(old, ["/turn next"]),
        )
        yield ratio("A game's 5,000th order against its 50th", await side_by_side(500, *works), 1.2)


async def _my_games(few: Path, many: Path) -> Figure:
    """Time `/game mine` for a player with eight games, when every other game has players."""
    for path in (few, many):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(
                "UPDATE games SET players = json_array('a' || (id % 20000), 'b' || (id % 20001))"
            )
    async with open_store(few) as small, open_store(many) as large:
        sessions = [Session(Dispatcher(store)) for store in (small, large)]
        for session, room in itertools.product(sessions, range(8)):
            await run_lines(
                session, ["/game new sea", "/game join", "/fleet preset"], f"mine{room}"
            )
        times = await side_by_side(
            300, *(partial(run_lines, each, ["/game mine"]) for each in sessions)
        )
    return ratio("`/game mine`, with 100,000 games against 100", times, 1.2)


def _ships(amount: int) -> list[str]:
    ships = (f'/ship add sloop "Sloop {number}"' for number in range(amount - 2))
    duel = ("/ship add sloop Wren", "/ship deploy Wren 30,24 N", "/ship add sloop Tern")
    return ["/game new sea rounds:100", *duel, "/ship deploy Tern 40,24 N", *ships]


def _units(amount: int) -> list[str]:
    units = (f'/unit add "Unit {number}" 200 position:high-ground' for number in range(amount))
    return ['/weather set "Severe Lightning"', *units]


def _regiments(amount: int) -> list[str]:
    """Add regiments of one rank each, so that the most that a game may hold fit the zones."""
    armies = (
        f'/army import "{"; ".join(["5 Archers (bow)"] * (amount // 2))}" side:{side}'
        for side in SIDES
    )
    return ["/game new land rounds:100 map:true", *armies]


def _terrain(amount: int) -> list[str]:
    return [f'/terrain add hedge "Long {number}" length:60' for number in range(amount // 10)]


async def tables(folder: Path) -> AsyncIterator[Figure]:
    """Time a turn's commands at a usual table, and at one ten times as full."""
    sailing = ("/turn next", "/ship fire-broadside", "/game status", "/turn next", "/map")
    marching = ("/turn next", "/unit list", "/unit move R1", "/game status", "/turn next", "/map")
    cases = {
        "ships": (_ships, 6, sailing),
        "units": (_units, 20, ("/turn next", "/unit list", '/weather charge unit:"Unit 1"')),
        "regiments on the map": (_regiments, LIMITS.units // 10, marching),
        "sections of terrain": (_terrain, 20, ("/turn next", "/fire status", "/terrain list")),
    }
    async with open_store(folder / "tables.db") as store:
        for what, (lay, usual, turn) in cases.items():
            works = []
            for amount in (usual, 10 * usual):
                session = Session(Dispatcher(store))
                await run_lines(session, lay(amount), f"{amount} {what}")
                works.append(
                    partial(_burning_turn, session, turn, amount // 10 * (lay is _terrain))
                )
            times = await side_by_side(30, *works)
            yield ratio(f"A turn with {10 * usual} {what} against {usual}", times, 10)


async def _burning_turn(session: Session, turn: Sequence[str], pieces: int) -> None:
    """Prepare a turn in which half of the terrain is alight."""
    for piece in range(0, pieces, 2):
        await session.run(f'/terrain set "Long {piece}" fire:burning')
    await run_lines(session, turn)
