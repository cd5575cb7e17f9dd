"""Replies say which dice, scrolls and stones are left."""

BATTLE = """
    /game new land
    /unit add Mage traits:"character, wizard 2, dispel scroll, power stone"
    /magic spells Mage fire "Fire Ball, Fiery Blast"
    /unit add Orcs models:20 side:Blue
    /turn next"""


async def test_the_overview_lists_only_the_items_that_are_unused(table):
    await table.play(BATTLE)
    assert "Unused: 1 dispel scroll and 1 power stone." in await table("/magic show")
    await table.play('dice cast:2 wound:1\n/magic cast Mage "Fire Ball" Orcs dice:4')
    assert "Unused: 1 dispel scroll." in await table("/magic show")


async def test_a_side_with_no_dice_is_not_said_to_have_chosen(table):
    await table.play(BATTLE)
    await table.play('dice cast:4 dispel:2 wound:1\n/magic cast Mage "Fiery Blast" Orcs dice:2')
    said = await table.play('dice cast:4 wound:1\n/magic cast Mage "Fire Ball" Orcs dice:2')
    assert "Blue has no dice left to dispel Fire Ball" in said


async def test_a_dispel_that_reaches_its_total_says_why_it_failed(table):
    await table.play(BATTLE.replace("side:Blue", 'side:Blue traits:"magic resistance 3"'))
    said = await table.play(
        'dice cast:4 dispel:1,1,6 wound:1\n/magic cast Mage "Fiery Blast" Orcs dice:2'
    )
    assert "but a double 1 fails" in said
