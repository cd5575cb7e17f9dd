"""Starts a league in the terminal, for tests."""

import re


async def start_league(table, players, terms=""):
    """Start a league that ana organises, in the room called table."""
    await table(f"/league new Cup {terms}", by="ana")
    for player in players.split():
        await table("/league join", by=player)
    return await table("/league start", by="ana")


async def open_games(table):
    """Return Red, Blue and the room of each game that the table shows as being played."""
    said = await table.play("in table\n/league table")
    return re.findall(r"• (\w+) v (\w+): (round .*)", said.text)


async def concede(table, room, player):
    return await table.play(f"in {room}\nas {player}\n/game end\npress Confirm and concede\nas ana")
