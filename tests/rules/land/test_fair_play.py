"""What a seated player cannot win by."""

import pytest

ARMIES = """/game new raid
    /game join Red
    /unit add Swords models:5 width:5 points:50 weapon:bow
    as ben
    /game join Blue
    /unit add Militia models:5 width:5 points:50
    /game ready
    as ana
    dice 6 1
    /game ready"""


@pytest.fixture
async def raid(table):
    await table.play(ARMIES)
    return table


async def test_an_army_lost_to_declared_hits_has_a_turn_to_question_them(raid):
    await raid("/game option declarations trusted")
    await raid("press Allow", by="ben")
    assert "5 slain" in await raid("/unit hit Militia 5 10", "6 6 6 6 6")
    assert "Blue's turn" in await raid("/turn next")
    assert "Red wins" in await raid("/turn next", by="ben")


async def test_what_scores_is_set_alight_only_in_ones_own_turn(raid):
    await raid("/turn next")
    await raid.refuses("/fire ignite Barn", "Blue's turn")


async def test_among_troops_on_the_map_fires_are_lit_only_in_ones_own_turn(table):
    await table.play("""/game new land map:true
        /terrain add woods at:30,20
        /game join Red
        /unit add Swords at:30,5""")
    await table.refuses("/fire ignite woods", "has not started")


async def test_archers_cannot_fire_a_cannon(raid):
    await raid.refuses("/unit shoot Swords Militia weapon:cannon", "has no cannon")


async def test_a_fight_that_is_due_is_rolled_as_the_turn_ends(raid):
    await raid("/unit charge Swords Militia distance:3")
    await raid.attempt("/turn next")
    assert "Swords and Militia draw 0 to 0" in await raid("/turn next", "1 " * 10)


async def test_flames_do_nothing_to_the_immune(table):
    await table.play("""/unit add Newts models:10 traits:fire-immune side:Blue
        /unit add Burner weapon:"flame cannon" """)
    await table.refuses("/unit hit Newts 3 4 flaming:true", "immune")
    assert "no model hit" in await table("/unit shoot Burner Newts range:12", "2")


async def test_no_ship_is_launched_among_troops_on_the_map(table):
    await table.play("/game new land map:true\n/unit add Swords at:30,5")
    await table.refuses("/ship add sloop Wren", "no sea")


@pytest.mark.parametrize(
    ("dice", "correction"),
    [
        ("fear:1,1", "/unit set Boss with:Gobs"),
        ("fear:1,1", "/unit set Hero with:Orcs"),
        ("fear:6,6", "/unit set Boss with:none"),
        ("fear:1,1", "/unit set Orcs position:high-ground"),
        ("fear:1,1", "/unit set Orcs models:0"),
    ],
)
def test_a_correction_that_could_change_a_fight_needs_consent(game, dice, correction):
    game.play("""/game new land
        /game join Red
        /army import text:"20 Orcs; 20 Gobs; Boss (general, with Orcs); Hero (character)"
        as ben
        /game join Blue
        /army import text:"20 Men (fear, standard); 20 Others"
        /game ready
        as ana
        dice roll-off:6,1
        /game ready""")
    game("/unit charge Orcs Men distance:4", dice, by="ana")
    before = game.state.units
    game(correction)
    assert (game.state.units, len(game.state.requests)) == (before, 1)
