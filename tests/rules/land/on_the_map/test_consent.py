"""What a seated player may do on the map alone, and what waits for the other side."""

import pytest


@pytest.fixture(autouse=True)
async def armies(table):
    """ana (Red) against ben (Blue), in Red's first turn."""
    await table.play("""/game new land map:true
        press Join Red
        /terrain add woods Elm at:50,24
        /unit add Guard 5 base:25 at:20,10
        /unit add Pikes 5 base:25 at:20,11
        /unit add Far 5 base:25 at:60,10
        /unit add Captain with:Guard
        /unit add Mage at:60,11.5 traits:character
        as ben
        /game join Blue
        /unit add Horde 5 at:20,38
        /game ready
        as ana
        dice 6 1
        /game ready""")


async def test_only_a_loss_or_a_step_into_the_ranks_needs_no_consent(table):
    await table.play("""/unit add Spare 5
        as ben
        press Allow
        as ana
        /unit add Spy traits:character
        as ben
        press Allow
        as ana""")
    before = (await table.state()).units
    for line in (
        "/fire ignite Elm force:true",
        "/unit deploy Guard 20,30",
        "/unit deploy Spare 20,30",
        "/unit set Far width:1",
        "/unit set Far base:20",
        "/unit set Far position:flying-high",
        "/unit set Captain with:none",
        "/unit set Captain with:Pikes",
        "/unit set Captain with:Spare",
        "/unit set Mage with:Spare",
        "/unit set Spy with:Guard",
        "/unit add Ghosts 20",
    ):
        assert "Allow" in (await table(line)).buttons, line
        assert (await table.state()).units == before
        await table("press Refuse", by="ben")
    for line in ("/unit set Mage with:Far", "/unit set Guard models:0"):
        assert "Allow" not in (await table(line)).buttons, line


async def test_what_no_consent_would_mend_is_refused(table, move):
    await table.refuses("/unit set Captain with:Far", "must be within 1″")
    await table.refuses("/unit set Guard side:Blue", "You play Red")
    await table.refuses("/unit deploy Horde 60,40", "Blue's to command")
    await table.refuses("/terrain add hill at:20,10", "fixed")
    await table.refuses("/terrain remove Elm", "fixed")
    await move("Horde", "1", "Blue's to command")
    await table.play("as ben")
    await move("Horde", "1", "Red's turn")


async def test_nobody_slips_out_of_a_fight_by_saying_that_they_flee(table):
    await table("/unit charge Pikes Horde special:haste")
    await table("press Allow", by="ben")
    assert "Allow" in (await table("/unit set Horde fleeing:true", "", by="ben")).buttons
    assert "Allow" in (await table("/unit set Pikes fleeing:true", "")).buttons


async def test_a_unit_that_is_allowed_to_flee_in_the_enemys_turn_really_moves(table):
    await table("/unit set Horde fleeing:true", "", by="ben")
    await table("press Allow", "2 3")
    horde = await table.unit("Horde")
    assert horde.fleeing
    assert horde.pose.y == pytest.approx(38 + 5, abs=0.1)


async def test_ones_own_losses_wait_only_if_they_could_start_a_panic(table):
    assert "Allow" not in (await table("/unit hit Far 1 1", "1")).buttons
    assert "Allow" in (await table("/unit hit Far 2 1", "")).buttons


async def test_a_unit_listed_late_cannot_act_or_be_attacked_until_it_has_a_place(table):
    await table("/unit add Ghosts 5 weapon:bow")
    await table("press Allow", by="ben")
    for attack in ("charge", "shoot", "fight"):
        await table.refuses(f"/unit {attack} Ghosts Horde", "Ghosts has no place")
    await table.attempt("/turn next")
    await table("press End turn anyway")
    for line in ("/unit charge Horde Ghosts", "/unit fight Horde Ghosts", "/unit hit Ghosts 1 3"):
        await table.refuses(line, "Ghosts has no place", by="ben")


async def test_ending_the_turn_warns_of_a_request_that_would_lapse(table):
    await table("/unit hit Horde 1 3")
    await table("/unit charge Pikes Horde special:haste")
    warning = await table.attempt("/turn next")
    assert "request to charge Horde with Pikes" in warning and "S3" not in warning
    assert "has lapsed" in await table("press End turn anyway")
    assert [each.motion.action for each in (await table.state()).requests] == [
        "put 1 S3 hit on Horde"
    ]


async def test_a_slain_character_can_be_taken_out_of_his_unit(table):
    await table("/unit set Captain models:0")
    assert "Captain leaves the Guard" in await table("/unit set Captain with:none")
