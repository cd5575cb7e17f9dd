"""The wording of animosity, of praying and of forfeited rules."""

FIELD = """/game new land map:true
    /weather set Clear
    /unit add Orcs 10 width:5 traits:animosity at:20,10
    /unit add Goblins 10 width:5 traits:animosity at:20,16
    /unit add Wolves 10 width:5 traits:animosity at:50,10"""


async def test_a_brawl_is_told_with_its_losses_and_explained(table):
    await table.play(FIELD)
    said = await table("/turn next", "1 1 6 1 1 1 1 6 6 1 1 1 1 6 4")
    assert "Wolves pass an animosity test (4)" in said
    assert "Orcs turn on Goblins (animosity 1; result 1), and cannot move, charge or shoot" in said
    assert "Orcs slay 1 of Goblins" in said and "Goblins slay 1 of Orcs" in said
    assert "Animosity tests" in await table("press Why?")
    assert "squabbling this turn" in await table("/unit show Goblins")


async def test_a_player_is_told_how_to_decline_the_prayer_and_when_the_blessing_goes(table):
    said = await table("""/unit add Knights 6 width:3 traits:"knight's vow" """)
    assert "gives up the first turn" in said and "/army pray choice:false" in said
    assert "so Blue goes first" in await table("/turn next")
    assert "Knights lose the blessing of the lady." in await table("/unit set Knights fleeing:true")
