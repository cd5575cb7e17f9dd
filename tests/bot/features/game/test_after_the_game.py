"""Ending, reporting, checking and erasing a game."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.base.problem import Problem
from bot.features.game.export import verify
from rules.core.dice import seal_of


async def test_ending_needs_a_confirmation_and_is_a_concession(duel):
    await duel.refuses("/game end", "Only its players", by="cal")
    assert (await duel("/game end")).reply.private
    assert not (await duel.state()).result
    ending = await duel("press Confirm")
    assert "Blue wins" in ending
    assert [player.name for player in ending.reply.ping] == ["ben"]
    await duel.refuses("press End turn", "over")
    await duel.refuses("/turn next", "over")
    await duel.refuses("/game undo", "over")


async def test_the_other_side_may_agree_to_stop(duel):
    await duel.play("/game end\npress Ask")
    assert "a draw" in await duel("press Allow", by="ben")


async def test_replacing_a_game_concedes_it_and_keeps_its_record(duel):
    await duel.refuses("/game new sea", "Only its players", by="cal")
    await duel("/game new sea")
    said = await duel("press Confirm")
    assert "Blue wins" in said
    assert "open sea" in said
    await duel.refuses("press End turn", "earlier game")
    assert "ana conceded" in await duel("/game log entry:6 game:1")


async def test_a_game_is_replaced_by_agreement(duel):
    await duel.play("/game new sea points:300\npress Ask\nas ben\npress Allow")
    assert (await duel.state()).points == 300


async def test_after_a_game_a_rematch_or_any_set_up_order_opens_the_next(duel):
    await duel.play("/game end\npress Confirm\npress Rematch")
    assert (await duel.state()).scenario.title == "A land battle"
    await duel.play("/game end\npress Confirm\n/weather roll summer")
    assert "Game 3" in await duel("/game log")
    await duel.play("/ship add sloop Wren\n/game end\npress Confirm\n/ship fire-broadside")
    assert "Red's fleet" in await duel("press Ready-made")


async def export_of(table):
    (data,) = (await table("/game export")).reply.files.values()
    return json.loads(bytes(data))


@pytest.fixture
async def finished(table):
    await table.play(
        "/roll 3d6\n/fire ignite hedge\n/game undo\ndice 6\n/roll 2d6\n/game end\npress Confirm"
    )
    return await export_of(table)


async def test_the_seal_comes_first_and_the_seed_only_at_the_end(table):
    await table("/roll d6")
    seal = re.search(r"seal is (\w+)", (await table("press Why?")).text)[1]
    seed = (await table.dispatcher.store.games.latest(table.session.channel)).seed
    for line in ("/game export", "/game report", "/game log", "/game status"):
        reply = (await table(line)).reply
        assert seed not in repr([reply, *map(bytes, reply.files.values())])
    with pytest.raises(Problem, match="not over"):
        verify(json.dumps(await export_of(table)))
    assert seed not in await table.play("/game end\npress Confirm")
    assert f"Dice seed: {seed}" in await table.whole(await table("press Why?"))
    assert seal_of(seed) == seal


def test_an_honest_export_verifies(finished):
    assert [entry["undone"] for entry in finished["entries"]] == [False, True, False, False, False]
    assert "Verified 5 dice in 5 entries. 1 more die was entered by hand." in verify(
        json.dumps(finished)
    )


def change_a_die(export):
    die = export["entries"][1]["dice"][0]
    die[1] = die[1] % 6 + 1


@pytest.mark.parametrize(
    ("tamper", "verdict"),
    [
        (change_a_die, "Entry 2 was altered: its die 1"),
        (lambda export: export["entries"][3].update(text="ana rolled 12"), "Entry 4 was altered"),
        (lambda export: export["entries"][0].update(by_hand=3), "Entry 1 was altered"),
        (lambda export: export["entries"][0].update(dice="x"), "Entry 1 was altered"),
        (lambda export: export["entries"].pop(1), "Entry 2 was altered"),
        (lambda export: export["entries"].pop(), "Entry 5 onward was removed"),
        (lambda export: export["result"].update(winner="Red"), "result was altered"),
        (lambda export: export.update(seed="another"), "does not match the seal"),
        (lambda export: export.update(version=2), "upgrade"),
        (lambda export: export.clear(), "not a file from /game export"),
    ],
)
def test_a_tampered_export_fails(finished, tamper, verdict):
    tamper(finished)
    with pytest.raises(Problem, match=verdict):
        verify(json.dumps(finished))


async def test_the_report_goes_round_by_round_with_luck_and_maps(table):
    await table.play("""/game new sea
        /ship add frigate Hammer "2 cannon port"
        /ship add frigate Gull
        /ship deploy Hammer 30,20 E
        /ship deploy Gull 30,25 E
        /turn next
        /roll d6 mistake
        /game undo
        dice 6 6 6 6
        /ship fire-broadside Hammer Gull
        /turn next
        /turn next""")
    said = await table("/game report")
    report = bytes(said.reply.files["report.md"]).decode()
    assert re.findall("^## (.*)", report, re.M) == ["Set-up", "Round 1", "Round 2", "Luck"]
    # Each gun wounds five times in six, for an average of 2.
    assert "Red's luck: dealt 6 wounds against 3.3 expected" in report
    assert "mistake" not in report
    assert list(said.reply.pictures) == re.findall(r"\((round-\d\.png)\)", report)


async def test_status_says_what_was_missed_and_what_is_left_to_do(table):
    await table.play("""/ship add sloop Wren
        /ship add sloop Tern
        /game join Red
        /game ready
        as ben
        /game join Blue
        dice 1 6
        /game ready
        dice 2 6
        /ship fire-broadside Tern Wren range:3""")
    await table.attempt("/turn next")
    await table("/turn next")
    status = await table("/game status", by="ana")
    assert status.reply.private
    assert "It is your turn" in status
    assert "Tern hits R1 Wren for 3 wounds" in status
    assert "ana is ready" not in status
    assert "Can still fire: R1" in status
    assert {"Shots", "End turn"} <= set(status.buttons)
    assert "End turn" not in (await table("/game status")).buttons


async def test_the_log_pages(table):
    await table.play("\n".join(f"/roll d6 throw{n}" for n in range(1, 21)))
    assert "#13 to #20 of 20" in await table("/game log")
    assert "(throw5)" in await table("press Older")
    await table.refuses("/game log 21", "from 1 to 20")


async def test_delete_erases_every_game_for_those_entitled(duel, database):
    await duel.play("/turn remind 5\n/game end\npress Confirm")
    await duel("/weather set Blizzard", by="cal")
    await duel.refuses("/game delete", "Only its players", by="cal")
    await duel("/game delete")
    assert "erased this channel's 2 games" in await duel("press Confirm")
    with closing(sqlite3.connect(database)) as rows:
        for name in ("games", "entries", "reminders"):
            assert not rows.execute(f"SELECT * FROM {name}").fetchall()


async def test_a_concession_is_named_wherever_the_result_is(duel):
    assert "Red conceded, so Blue wins" in await duel.play("/game end\npress Confirm")
    for line in ("/game status", "/game log", "/game report"):
        assert "Red conceded, so Blue wins" in await duel(line, by="ben")
