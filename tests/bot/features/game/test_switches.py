"""The pages of switches offer only the changes that would be allowed."""

from tests.bot.features.club.test_leagues import open_games, start_league


async def test_a_league_game_offers_no_switch(table):
    await start_league(table, "ana ben")
    ((_, _, room),) = await open_games(table)
    await table.play(f"in {room}")
    for command in ("/game option", "/game option covered-gun-decks"):
        said = await table(command)
        assert "league game" in await table.whole(said)
        assert not {"Set to on", "Use club rules", "Play as written"} & set(said.buttons)


async def test_a_started_game_offers_only_declarations(duel):
    said = await duel("/game option changing-weather")
    assert "are fixed" in said and "Set to on" not in said.buttons
    assert "Set to trusted" in (await duel("/game option declarations")).buttons
