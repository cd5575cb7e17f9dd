"""Undo, which is never a re-roll."""

import asyncio
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store
from rules.record import replace
from tests.support.league import open_games, start_league
from tests.support.table import Table


async def test_ones_own_diceless_order_goes_at_once_and_again(duel):
    await duel.play("/terrain add hedge\n/terrain add house")
    assert "#7 ana: Added House" in await duel("/game undo")
    assert "#6 ana: Added Hedge" in await duel("/game undo")
    assert not (await duel.state()).sections


async def test_a_roll_needs_an_opponents_consent_and_its_dice_stay_in_the_log(duel):
    await duel("/fire ignite hedge", "2")
    request = await duel("/game undo", "")
    assert "#6 ana: Hedge does not catch. Added Hedge (hedge, tinder). (1 die)" in request
    assert [player.name for player in request.reply.ping] == ["ben"]
    for meddler in ("ana", "cal"):
        await duel.refuses("press Allow", "for ben", by=meddler)
    assert "as ben allowed" in await duel("press Allow", by="ben")
    assert "#6 (undone) Hedge does not catch" in await duel("/game status", by="cal")
    log = await duel("/game log")
    assert "#6 (undone) ana: Hedge does not catch" in log
    assert "Dice: 2 (1 entered by hand)" in log
    await duel("/fire ignite hedge", "6")


async def test_passing_the_turn_or_anothers_order_needs_consent(duel):
    await duel("/turn next", "")
    assert "asks to go back" in await duel("/game undo")
    assert "does not allow" in await duel("press Refuse", by="ben")
    await duel.refuses("press Allow", "no longer waiting", by="ben")
    await duel("/terrain add hedge", by="ben")
    assert "asks to go back" in await duel("/game undo")
    await duel.refuses("/game undo", "players and referee", by="cal")


async def test_an_ally_cannot_allow_it_and_a_request_lapses(duel):
    await duel.play("as cal\n/game join Red\nas ana\npress Allow\n/roll d6\n/game undo")
    await duel.refuses("press Allow", "for ben", by="cal")
    await duel("/terrain add hedge", by="cal")
    await duel.refuses("press Allow", "no longer waiting", by="ben")


async def test_going_back_to_a_number_lists_all_that_is_lost(duel):
    await duel("/terrain add house Mill")
    before = await duel.state()
    await duel.play("/roll d6\n/turn next")
    request = await duel("/game undo to:6")
    assert ("#6 ana" in request, "#7 ana" in request, "#8 ana" in request) == (False, True, True)
    await duel("press Allow", by="ben")
    assert replace(await duel.state(), last_id=before.last_id) == before
    await duel("/terrain add hedge")
    await duel.refuses("/game undo to:7", "itself been undone")
    await duel.refuses("/game undo to:99", "below 11")
    await duel.refuses("/game undo to:0", "opening")


async def test_an_open_table_needs_no_consent_and_says_so_in_public(table):
    await table.refuses("/game undo", "no order")
    await table("/weather roll summer")
    undone = await table("/game undo", by="ben")
    assert "ben went back to an empty table" in undone
    assert not undone.reply.private
    await table("/weather roll winter")


LINES = """/weather roll summer; /weather set Flurries; /fire ignite hedge; /turn next; /turn next;
    /terrain add woods near:hedge; /ship add frigate Hammer; /ship add sloop Wren; /fleet preset;
    /ship fire-broadside R1 B1 range:3; /ship run R1; /ship set B1 masts:0 burning:true; /roll 2d6;
    /ship remove R1; /unit add Archers 5 inside:hedge; /fire hits unit:Archers; /ship board R1 B1;
    /game option fire-downgrade 1; /game join Red"""


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([line.strip() for line in LINES.split(";")]), min_size=8, max_size=20)
)
def test_undoing_any_order_restores_the_earlier_state_exactly(lines):
    async def play(database):
        async with open_store(database) as store:
            table, states = Table(Dispatcher(store, lambda: "seed")), []
            for line in lines:
                before = await table.state()
                states += [before] if (await table.attempt(line)).reply.ok else []
            for state in reversed(states):
                await table("/game undo")
                # Ids are not reused, and nobody unsees a side's secrets.
                now = await table.state()
                assert replace(now, last_id=state.last_id, past_sides=state.past_sides) == state

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(Path(folder, "games.db")))


async def test_the_end_of_a_league_is_never_undone(table):
    await start_league(table, "ana ben")
    ((_, _, room),) = await open_games(table)
    await table.play(f"in {room}\n/fleet preset\nin table\n/league end\npress Confirm\nin {room}")
    await table.refuses("/game undo to:2", "league cannot be undone")
    undone = await table("/game undo")
    assert "Red's fleet" in undone and "league" not in undone
    state = await table.state()
    assert not (state.ships or state.league)
    log = await table("/game log")
    assert "#2 (undone)" in log and "#3 The league has been ended" in log
    assert b"no longer counts" in bytes((await table("/game report")).reply.files["report.md"])
    await table.refuses("/game undo", "cannot be undone")
