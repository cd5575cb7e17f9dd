"""Whoever an order affects is pinged, if somebody else pressed the button."""

import pytest


def pinged(said):
    return sorted(player.name for player in said.reply.ping)


@pytest.mark.parametrize(
    ("asker", "asking"),
    [
        ("ana", "/game end\npress Ask them to agree"),
        ("ana", "/game new sea\npress Ask them to agree"),
        ("cal", "/game join Blue"),
        ("ana", "/terrain add woods\n/unit hit woods 1 4 flaming:true"),
        ("ana", "/turn next\n/game undo"),
    ],
)
@pytest.mark.parametrize("answer", ["Allow", "Refuse"])
async def test_whoever_asked_hears_the_answer(duel, asker, asking, answer):
    assert pinged(await duel.play(f"as {asker}\n{asking}")) == ["ben"]
    assert pinged(await duel(f"press {answer}", by="ben")) == [asker]


async def test_an_allowed_undo_pings_its_asker_in_the_other_sides_turn(duel):
    await duel.play("/roll d6\n/unit add Spears 10\nas ben\n/game undo")
    assert pinged(await duel("press Allow", by="ana")) == ["ben"]


async def test_a_referee_is_pinged_once_both_sides_have_allowed_it(duel):
    await duel("/game referee", by="rex")
    assert pinged(await duel("press Allow", by="ana")) == ["ben"]
    assert pinged(await duel("press Allow", by="ben")) == ["rex"]


@pytest.mark.parametrize(
    "stopping", ["/game end\npress Confirm", "/game new sea\npress Confirm", "/game leave"]
)
async def test_the_opponent_hears_of_a_concession_or_a_departure(duel, stopping):
    assert pinged(await duel.play(stopping)) == ["ben"]


async def test_a_player_hears_that_the_referee_has_unseated_them(table):
    await table.play("/game join Red\nas ben\n/game join Blue\nas rex\n/game referee")
    assert pinged(await table("/game leave player:ben")) == ["ana", "ben"]


async def test_in_set_up_leaving_pings_and_taking_or_changing_a_seat_does_not(table):
    await table.play("/game new sea\n/game join Red")
    for line in ("/game join Red", "/game join Blue"):
        assert pinged(await table(line, by="ben")) == []
    assert pinged(await table("/game referee", by="rex")) == []
    assert pinged(await table("/game leave", by="ben")) == ["ana"]


async def test_the_players_hear_that_their_game_no_longer_counts(server):
    await server.slash("/league new Cup")
    for player in (server.ana, server.ben):
        await server.slash("/league join", by=player)
    await server.slash("/league start")
    await server.env.advance_time(5)
    (thread,) = server.channel.threads
    await server.click(await server.slash("/league end"), "Confirm and end")
    await server.env.advance_time(5)
    told = thread.history()[-1].content
    assert all(text in told for text in ("no longer", server.ana.mention, server.ben.mention))
