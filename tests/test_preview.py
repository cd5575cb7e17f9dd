"""The server that `make preview` shows. The page itself is simcord's."""

import asyncio

from scripts.preview import open_club
from tests.support.wire import until


async def test_two_players_share_a_game_that_a_database_keeps(database):
    async with open_club(database) as club:
        ana, ben = club.players
        await ana.slash(club.channel, "unit add", name="Spearmen")
        shown = await ben.slash(club.channel, "unit list")
    assert "Spearmen" in shown.response.content
    assert database.exists()


async def test_the_page_can_follow_a_challenge_to_its_thread_and_come_back():
    async with open_club() as club:
        ana, ben = club.players
        assert club.after(club.channel).name == "table"
        await ana.slash(club.channel, "game challenge")
        await ben.click(club.channel.last_message, label="Accept")
        thread = club.after(club.channel)
        assert (thread.name, club.after(thread).name) == ("ana v ben", "table")


async def test_time_passes_after_a_press_so_a_league_opens_its_threads():
    async with open_club() as club:
        ana, ben = club.players
        await ana.slash(club.channel, "league new", name="Winter")
        for player in (ana, ben):
            await player.slash(club.channel, "league join")
        clock = asyncio.create_task(club.keep_time())
        await asyncio.sleep(0)
        await ana.slash(club.channel, "league start")
        await until(lambda: club.channel.threads)
        clock.cancel()
        await asyncio.wait([clock])
        assert len(club.channel.threads) == 1
