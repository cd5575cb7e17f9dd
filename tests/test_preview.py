"""The server that `make preview` shows. The page itself is simcord's."""

from scripts.preview import open_club


async def test_two_players_share_a_game_that_a_database_keeps(database):
    async with open_club(database) as club:
        ana, ben = club.players
        await ana.slash(club.channel, "unit add", name="Spearmen")
        shown = await ben.slash(club.channel, "unit list")
    assert "Spearmen" in shown.response.content
    assert database.exists()
