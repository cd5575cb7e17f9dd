"""What each released format left behind must keep working. Its files are never edited."""

import shutil
from pathlib import Path

import pytest

import rules
from bot.catalogue import catalogue
from bot.export import verify
from bot.referee import Referee
from bot.store.store import open_store
from tests.table import Table

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
async def format_1(database):
    shutil.copy(RELEASED / "format-1/games.sqlite", database)
    async with open_store(database) as store:
        yield Table(Referee(store))


@pytest.mark.parametrize("room", ["finished harbour", "finished sea", "land", "sea", "computer"])
async def test_a_stored_game_opens_with_its_whole_history(format_1, room):
    await format_1.play(f"in {room}\n/game status\n/game report\n/game export")
    games = format_1.referee.store.games
    newest = await games.latest(format_1.session.channel)
    for version in range(1, newest.version + 1):
        assert not (await games.at(newest.channel, newest.number, version)).damaged


async def test_stored_games_are_as_they_were_and_play_on(format_1):
    assert "Score: Red 175, Blue 0" in await format_1.play("in finished harbour\n/game status")
    (export,) = (await format_1("/game export")).reply.files.values()
    assert "Verified" in verify(export.decode())
    assert "Red: ana. Blue: ben. Referee: rex." in await format_1.play("in land\n/game status")
    await format_1.play("as rex\n/turn next\n/game undo to:5")
    assert "carronade" in await format_1.play("in sea\n/turn next\n/ship show Gull")
    await format_1.play("as ana\nin computer")
    await format_1.attempt("/turn next")
    await format_1.attempt("/turn next")
    assert (await format_1.state()).round > 1


@pytest.mark.parametrize("export", sorted(RELEASED.glob("*/export.json")))
def test_a_released_export_verifies(export):
    assert "Verified" in verify(export.read_text(encoding="utf-8"))


@pytest.mark.parametrize("surface", sorted(RELEASED.glob("*/surface.txt")))
def test_released_commands_keep_their_options_in_order(surface):
    *commands, names = (line.split(":") for line in surface.read_text().splitlines())
    assert set(names[1].split()) <= set(rules.__all__)
    for name, options in commands:
        now = [option.display_name for option in catalogue()[name[1:]].parameters]
        assert now[: len(options.split())] == options.split()
