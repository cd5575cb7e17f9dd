"""The status, the checklist's buttons, and the blue button of a fresh turn."""

import pytest

START = """/game new land
    /game join Red
    /unit add Archers
    /unit add Scouts
    as ben
    /game join Blue
    /unit add Orcs
    /game ready
    as ana
    dice 6 1
    /game ready"""


async def test_each_of_several_requests_can_be_told_apart_answered_and_withdrawn(table):
    await table.play(START)
    for name in ("cy", "dee", "eve"):
        await table("/game join Red", by=name)
    await table("/game end")
    await table("press Ask them")
    status = await table("/game status")
    assert "Request 2: dee asks to join Red" in status
    assert len(set(status.buttons)) == len(status.buttons) and status.buttons[-1] == "Allow 1"
    assert "dee" in await table("press Refuse 2")
    await table("press Allow 3")
    await table("press Withdraw request 4")
    state = await table.state()
    assert [request.motion.by.name for request in state.requests] == ["cy"]
    assert [player.name for player in state.players("Red")] == ["ana", "eve"]


async def test_status_names_the_phase_to_both_players(table):
    await table.play(START)
    for player in ("ana", "ben"):
        status = await table("/game status", by=player)
        assert "Phase: charges, then moves, shots and fights." in status


async def test_a_fresh_turn_on_the_players_own_map_does_not_lead_with_end_turn(table):
    said = await table.play(START.replace("/unit add Orcs", "# Blue has nothing to attack"))
    assert [button.label for button in said.reply.buttons if button.primary] == ["Play my turn"]


@pytest.mark.parametrize(
    ("kind", "force", "saved"),
    [("sea", "fleet", "Saved fleet"), ("land 500", "army", "Saved army")],
)
async def test_the_checklist_shows_a_few_steps_and_all_options_has_the_rest(
    table, kind, force, saved
):
    for line in (f"/game new {kind}", "press Join Red", f"press Preset {force}"):
        said = await table(line)
        assert len(said.buttons) <= 7 and not any(button.menu for button in said.reply.buttons)
    assert {saved, "Rules", "Ready"} <= set((await table("press All options")).buttons)


async def test_the_checklist_says_when_nothing_will_wait_for_allow(table):
    assert "wait for Allow" not in await table("/game new land")
    await table("/game option declarations trusted")
    assert "nothing that a player declares or corrects will wait" in await table("/game status")
