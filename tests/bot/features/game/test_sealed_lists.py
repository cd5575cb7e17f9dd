"""Sealed lists through real commands: what is said, to whom, and which games keep them."""

import pytest

SEATED = "/game join Red\nas ben\n/game join Blue\n/weather set clear\nas ana"


def pinged(said):
    return {player.id for player in said.reply.ping}


async def test_two_players_seal_lock_show_and_start_a_land_battle(table):
    await table.play(
        f"/game new land points:1000 map:true\npress All options\npress Seal the lists\n{SEATED}"
    )
    await table("/terrain random")
    army = await table("/army preset")
    assert army.reply.private and army.buttons[-1] == "Lock my list" and army.reply.pictures
    assert "• Red" in await table("/game status")
    assert "• Red" not in await table("/game status", by="ben")
    locked = await table("press Lock my list")
    assert "ana's list is locked. Waiting for ben." in locked and pinged(locked) == {"ben"}
    await table("/army preset", by="ben")
    shown = await table("/game ready", by="ben")
    assert not shown.reply.private and pinged(shown) == {"ana", "ben"}
    assert all(unit.name in shown for unit in (await table.state()).units.values())
    assert "Preset army" not in (await table("/game status")).buttons
    assert "waits for ana" in await table("/game undo", by="ben")
    await table.play("press Refuse\npress Ready\nas ben\n/game ready")
    assert (await table.state()).turn == 1


async def test_a_player_with_no_list_yet_is_still_answered_in_private(table):
    await table.play(f"/game new sea sealed-lists:true\n{SEATED}")
    assert (await table.attempt("/fleet show")).reply.private


@pytest.mark.parametrize("command", ["/army show", "/army export", "/fleet show", "/fleet export"])
async def test_asking_for_the_enemys_list_says_that_it_is_sealed(table, command):
    await table.play(f"/game new land sealed-lists:true\n{SEATED}")
    await table.refuses(f"{command} side:Blue", "Blue's list is sealed")


async def test_the_log_says_that_a_sealed_entry_is_private(table):
    await table.play(f"/game new sea sealed-lists:true\n{SEATED}\n/fleet preset\n/game ready")
    assert "That entry is private" in await table("/game log entry:5", by="ben")
    assert "#6 ana's list is locked" in await table("/game log", by="ben")


async def test_a_challenges_checklist_mentions_its_sealed_lists_once(table):
    assert "6 rounds" in await table("/game challenge ben land sealed-lists:true")
    await table.play("as ben\npress Accept\nin ana v ben")
    checklist = await table("/game status")
    assert "Sealed lists" in checklist and "sealed-lists on" not in checklist


async def test_a_friend_cannot_become_referee_to_open_the_lists(table):
    await table.play(f"/game new sea sealed-lists:true\n{SEATED}")
    await table("/game referee", by="cleo")
    assert not (await table.state()).referee


async def test_a_challenge_and_its_rematch_are_sealed(table):
    assert "sealed lists" in await table("/game challenge ben points:300 sealed-lists:true")
    await table.play("as ben\npress Accept\nin ana v ben\n/fleet preset\n/game ready")
    await table.play("as ana\n/fleet preset\n/game ready\n/game ready\nas ben\n/game ready")
    rematch = await table.play("/game end\npress concede\npress Rematch")
    state = await table.state()
    assert state.lists_are_sealed and {ship.side for ship in state.ships.values()} == {
        "Red",
        "Blue",
    }
    assert "locked by nobody yet" in rematch and "points)" not in rematch


async def test_a_leagues_games_are_sealed_and_stay_so(table):
    await table("/league new Cup sealed-lists:true")
    assert "sealed lists" in await table("/league table")
    await table.play("/league join\nas ben\n/league join\nas ana\n/league start")
    await table.play("in round 1: ana v ben")
    assert (await table.state()).lists_are_sealed
    await table.refuses("/game option sealed-lists off", "league")


@pytest.mark.parametrize(("option", "is_sealed"), [("", True), ("sealed-lists:false", False)])
async def test_saved_rules_keep_the_switch(table, option, is_sealed):
    await table.play("/game new sea sealed-lists:true\n/game save-rules Blind\nin other")
    await table(f"/game new sea rules:Blind {option}")
    assert (await table.state()).lists_are_sealed == is_sealed


async def test_the_hard_admiral_picks_unseen_and_does_not_refit(table):
    fleets = []
    for preset in ("swarm", "great-ship"):
        await table.play(f"in {preset}\n/game new sea points:500 level:hard sealed-lists:true")
        before = [ship.kind for ship in (await table.state()).in_play("Blue")]
        await table.play(f"/game join\n/fleet preset fleet:{preset}\n/game ready")
        state = await table.state()
        fleets.append(([ship.kind for ship in state.in_play("Blue")], before))
        assert [seat.ready for seat in state.seats] == [True, False]
    assert all(after == before for after, before in fleets)


async def test_a_sealed_game_against_the_general_has_a_one_tap_rematch(table):
    await table("/game new land points:500 opponent:computer sealed-lists:true")
    await table.play("/game join\n/army preset\n/game ready\n/game ready")
    assert (await table.state()).turn
    await table.play("/game end\npress concede\npress Rematch")
    state = await table.state()
    assert state.turn and not state.result
