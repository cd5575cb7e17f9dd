"""The crash benchmark's club, which plays one league after another, each in a new channel."""

import asyncio
from typing import Any

from benchmarks.crash_players import Players
from benchmarks.crash_rows import rows
from tests.support.wire import until
from tests.support.wire_records import Exchange, snowflake

ORGANISER = "olga"
ENTRANTS = ("ana", "ben", "cat", "dan")
# How each of a league's six fixtures ends, and in which turn.
ENDINGS = (("concede", 2), ("award", 1), ("concede", 0), ("play", 0), ("concede", 3), ("award", 0))


class Club:
    def __init__(self, players: Players) -> None:
        self._players, self._discord = players, players.discord
        # A league's commands save no entry, so each comes with a query that finds what it saved.
        self.commands: list[tuple[Exchange, str]] = []
        self._leagues = 1

    async def play(self) -> None:
        while True:
            room = f"league{self._leagues}"
            await self._discord.add_channel(room)
            await self._play_league(room)
            self._leagues += 1

    async def _play_league(self, room: str) -> None:
        league = f"SELECT id FROM leagues WHERE channel = '{snowflake(room)}'"
        fixtures = f"SELECT number, round FROM fixtures WHERE league = ({league})"
        await self._unless_saved(league, "/league new Cup points:150", room, ORGANISER)
        for name in ENTRANTS:
            entered = f"SELECT 1 FROM entrants WHERE league = ({league}) AND name = '{name}'"
            await self._unless_saved(entered, "/league join", room, name)
        await self._unless_saved(fixtures, "/league start", room, ORGANISER)
        while left := self._rows(f"{fixtures} AND outcome IS NULL ORDER BY round"):
            this_round = (number for number, each in left if each == left[0][1])
            await asyncio.gather(*(self._play_fixture(room, league, n) for n in this_round))

    async def _play_fixture(self, room: str, league: str, number: int) -> None:
        fixture = f"SELECT channel FROM fixtures WHERE league = ({league}) AND number = {number}"
        await until(lambda: self._rows(f"{fixture} AND channel IS NOT NULL"))
        ((thread,),), (ending, turn) = self._rows(fixture), ENDINGS[number - 1]
        while (state := await self._players.state_once_shown(thread)) and not state.result:
            red = state.players("Red")[0].name
            if ending == "play" or state.turn < turn:
                await self._players.play_on(thread, state)
            elif ending == "concede":
                press = await self._players.confirm("/game end", "Confirm and concede", thread, red)
                self._players.orders.append(press)
                await press.answered.wait()
            else:
                line = f"/league award {red}"
                press = await self._players.confirm(line, "Confirm and award", room, ORGANISER)
                self.commands.append((press, f"{fixture} AND outcome = 'Red' AND how = 'awarded'"))
                await press.answered.wait()
                return

    async def _unless_saved(self, query: str, line: str, room: str, by: str) -> None:
        if not self._rows(query):
            exchange = await self._discord.send(line, room, by)
            self.commands.append((exchange, query))
            await exchange.answered.wait()

    def _rows(self, query: str) -> list[Any]:
        return rows(self._discord.database, query)
