"""How fear, frenzy and stupidity read, in replies and on the panel."""

from tests.bot.features.land.test_map_panel import text_of

FIELD = """/game new land map:true
/weather set Clear
/unit add Reavers 10 width:5 at:20,10 traits:frenzy
/unit add Spears 10 width:5 at:40,10
/unit add Orcs 40 width:5 at:20,18 side:Blue
/unit add Ogres 3 width:3 at:60,30 side:Blue traits:"fear, stupidity"
/turn next"""


async def test_the_panel_names_a_compulsory_charge_before_it_is_made(table):
    await table.play(FIELD)
    assert "Plan: charge B1 Orcs" in text_of(await table("press Play my turn"))
    assert "First, Reavers must charge Orcs." in text_of(await table("press Skip"))
    said = await table("/turn next")
    assert "Reavers charge Orcs in the front" in said
    assert "The charge was compulsory: frenzy." in said
    assert "stupidity test" in said


async def test_a_failed_fear_test_says_what_follows(table):
    await table.play("/unit add Spears 10 width:5\n/unit add Ogres 3 side:Blue traits:fear")
    said = await table("/unit charge Spears Ogres", "6 6")
    assert "Spears fail to charge Ogres" in said
    assert "(6+6, needs 7 or less), and cannot move or shoot this turn." in said
