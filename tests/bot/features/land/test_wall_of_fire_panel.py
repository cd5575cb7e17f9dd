"""The panel warns of a wall of fire, and its plans keep out of one."""

WALLED_IN = """
    /game new land map:true
    /weather set Clear
    /unit add Mage traits:"character, wizard 4" at:"20,{y}" heading:N
    /magic spells Mage fire "Wall of Fire"
    /unit add Orcs models:20 width:5 at:"20,25" heading:S side:Blue
    /turn next
    dice cast:6,6 wound:1
    /magic cast Mage "Wall of Fire" Orcs dice:2
    dice dispel:1
    /turn next"""


async def test_a_move_through_a_wall_is_warned_of_and_not_suggested(table):
    await table.play(WALLED_IN.format(y=5))
    assert "Plan: hold" in await table("/unit move Orcs")
    assert "20 hits from crossing Wall of Fire" in await table("/unit move Orcs 4")
    assert "Wall of Fire" not in await table('/unit move Orcs "turn about, 2"')


async def test_a_charge_through_a_wall_is_warned_of_and_takes_those_hits(table):
    await table.play(WALLED_IN.format(y=17))
    assert "20 hits from crossing Wall of Fire" in await table("press Play my turn")
    assert "of 20 hits" in await table("/unit charge Orcs Mage")
