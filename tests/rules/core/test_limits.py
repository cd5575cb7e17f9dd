"""Every limit, and every place where a number is typed."""

import pytest

from bot.ui.buttons import Press
from bot.ui.commands import catalogue
from bot.ui.reply import Caller
from rules import Player
from rules.core.limits import LIMITS
from rules.record import replace
from rules.table.free_rolls import Roll

# What each command needs beside the number, on the table below.
REQUIRED = {
    "game new": "sea",
    "ship add": "sloop Tern",
    "ship fire-broadside": "Wren Gull",
    "ship odds": "Wren Gull",
    "ship run": "Wren",
    "ship set": "Wren",
    "battery fire": "Wren Gull",
    "magic cast": "Archers Hex",
    "league new": "Cup",
    "terrain add": "hedge",
    "unit add": "Spears",
    "unit set": "Archers",
    "unit shoot": "Archers Orcs",
    "unit charge": "Archers Orcs",
    "unit hit": "Orcs hits:1",
    "unit test": "Archers",
    "unit weapon": "blowpipe bow",
    "unit fight": "Archers Orcs",
    "unit use": "Archers breath Orcs",
    "weather shoot": "bow",
    "weather lightning": "count:1",
    "fire hits": "inside:1",
    "fleet define-gun": "lobber lob range:9 strength:5 wounds:1 points:9",
}
ABSURD = {"integer": ("-99", "9" * 15, "9" * 400), "number": ("-99", "nan", "inf", "-inf", "1e300")}


async def test_no_number_may_be_negative_huge_or_not_a_number(table):
    await table.play("""/weather set "Severe Lightning"
        /ship add sloop Wren
        /ship add sloop Gull
        /unit add Archers weapon:bow
        /unit add Orcs side:Blue
        /turn next
        /game referee""")
    for name, command in catalogue().items():
        for option in command.parameters:
            for number in ABSURD.get(option.type.name, ()):
                named = f"{option.display_name}:"
                others = (each for each in REQUIRED.get(name, "").split() if named not in each)
                refusal = await table.refuses(f"/{name} {' '.join(others)} {named}{number}")
                assert any(why in refusal for why in ("must be from", "number")), (name, named)


@pytest.mark.parametrize("number", ["-1", "nan", "inf", "1e9", "9" * 400])
@pytest.mark.parametrize(
    "line",
    [
        "/roll {}d6",
        '/ship add sloop Tern "{} cannon"',
        '/ship move Wren "{}"',
        '/ship deploy Wren "{},20"',
        "/ship deploy Wren 30,20 {}",
        '/unit add Orcs 1 "4 3 3 3 {} 1 3 1 7"',
        '/terrain add "hedge length:{}; house"',
        '/fleet import "sloop Tern: 1 cannon, Ld {}"',
        '/fleet import "sloop Tern: squad {} Marines"',
    ],
)
async def test_nor_may_one_inside_text(table, line, number):
    await table.play("/game new sea\n/ship add sloop Wren")
    await table.refuses(line.format(number))


async def test_a_table_holds_only_so_much(table, tmp_path):
    await table.refuses(f"/ship add sloop {'x' * 41}", f"at most {LIMITS.name_length}")
    await table('/fleet import "' + ";".join(f"sloop S{n}" for n in range(LIMITS.ships)) + '"')
    await table.refuses("/ship add sloop More", f"at most {LIMITS.ships} ships")
    await table('/terrain add "' + ";".join(f"hedge H{n} length:180" for n in range(10)) + '"')
    await table.refuses("/fire ignite house", f"at most {LIMITS.sections} sections")
    await table.play("\n".join(f"/unit add U{number}" for number in range(LIMITS.units)))
    await table.refuses("/unit add More", f"at most {LIMITS.units} units")
    await table.play("/turn next\n/game status\n/fleet show\n/unit list")
    (tmp_path / "big.txt").write_bytes(b"x" * (LIMITS.import_bytes + 1))
    await table.refuses(f"/fleet import file:{tmp_path}/big.txt", "over 65,536 bytes")


async def test_one_users_pictures_are_rationed_but_never_a_result(server, monkeypatch):
    monkeypatch.setattr("bot.service.render_pool.draw", lambda scene: b"png")
    await server.slash("/game new sea")
    for _ in range(LIMITS.pictures - 1):
        assert (await server.slash("/map")).attachments
    assert "Try again in" in (await server.slash("/map")).content
    turn = await server.slash("/turn next")
    assert ("Red's turn" in turn.content, turn.attachments) == (True, [])
    assert (await server.slash("/map", by=server.ben)).attachments
    await server.env.advance_time(61)
    assert (await server.slash("/map")).attachments


async def test_one_users_computer_turns_are_rationed(server, monkeypatch):
    monkeypatch.setattr("bot.service.render_pool.draw", lambda scene: b"png")
    for number in range(LIMITS.computer_turns + 1):
        channel = server.guild.create_text_channel(f"table-{number}")
        opened = await server.slash("/game new sea 100 opponent:computer", channel=channel)
        assert ("computer turns in a minute" in opened.content) == (number == LIMITS.computer_turns)
    assert not (await server.dispatcher.state_of(str(channel.id))).scenario


async def test_a_full_game_can_only_be_ended_and_a_full_channel_only_erased(table, monkeypatch):
    monkeypatch.setattr("bot.features.context.LIMITS", replace(LIMITS, entries=3, games=2))
    await table.play("/roll d6\n/roll d6\n/roll d6")
    await table.refuses("/roll d6", "at most 3 entries", "/game new")
    await table.play("/game new land\n/game end\npress Confirm")
    await table.refuses("/game new land", "at most 2 games", "/game delete")
    await table.play("/game delete\npress Confirm\n/game new land")


async def test_one_users_orders_are_limited_across_channels(dispatcher):
    async def roll(player, channel):
        return await dispatcher.handle(
            Caller(Player(player, player), str(channel)), Press(Roll("d6"))
        )

    assert all([(await roll("1", number % 3)).ok for number in range(LIMITS.orders)])
    assert f"over {LIMITS.orders} orders in a minute" in (await roll("1", 9)).text
    assert (await roll("2", 9)).ok
