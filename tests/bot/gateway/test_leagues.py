"""A league on Discord: its threads, and the one message of its table."""

from bot.service.erasing import erase
from tests.bot.gateway.test_erasure import rows, stored, wait  # noqa: F401 (a fixture)


def tables(server):
    return [each for each in server.channel.history() if "Organised by" in each.content]


async def start(server):
    await server.slash("/league new @everyone")
    await server.env.advance_time(5)
    for player in (server.ana, server.ben):
        await server.click(tables(server)[0], "Join league", by=player)
    await server.slash("/league start")


async def test_one_table_is_kept_current_across_a_restart(server):
    await start(server)
    await server.restart()
    await server.env.advance_time(5)
    (thread,), (table,) = server.channel.threads, tables(server)
    assert f"<#{thread.id}>" in table.content and "\\@everyone" in table.content
    await server.click(await server.slash("/league award ben"), "Confirm and award")
    for _ in range(3):
        await server.env.advance_time(5)
    (table,) = tables(server)
    assert "**ben** 3 points" in table.content
    assert ["Victory to ben" in each.content for each in thread.history()] == [False, True]
    assert sum("final table" in each.content for each in server.channel.history()) == 1


async def test_a_refused_thread_is_explained_and_tried_again_and_a_lost_table_replaced(server):
    server.env.inject_error("POST", "/channels/*/threads", status=403)
    await start(server)
    await server.env.advance_time(5)
    (table,) = tables(server)
    assert "Create Public Threads" in table.content and not server.channel.threads
    channel = server.env.bot.get_partial_messageable(server.channel.id)
    await channel.get_partial_message(table.id).delete()
    await server.env.advance_time(70)
    (thread,), (table,) = server.channel.threads, tables(server)
    assert f"<#{thread.id}>" in table.content and "held up" not in table.content


async def test_an_erased_organiser_leaves_no_trace_and_forfeits(server, database):
    server.ana = server.guild.add_member(server.env.create_user("Zebedee"))
    await start(server)
    await server.env.advance_time(5)
    await erase(database, str(server.ana.id), "")
    await server.env.advance_time(70)
    assert "ben wins" in tables(server)[0].content
    assert b"Zebedee" not in stored(database) and str(server.ana.id).encode() not in stored(
        database
    )


async def test_a_league_goes_with_its_server(server, wait, database):  # noqa: F811
    await server.slash("/league new Cup")
    await server.slash("/league join")
    server.env.bot._connection.parse_guild_delete({"id": server.guild.id})
    await server.env.settle()
    await wait(30)
    assert not rows(database, "SELECT 1 FROM leagues UNION SELECT 1 FROM entrants")
