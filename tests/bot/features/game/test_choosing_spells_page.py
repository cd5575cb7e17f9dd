"""The step of set-up in which a player rolls for spells."""

SET_UP = """/game new land points:1000
    /weather set Clear
    /game join Red
    /army import text:"Mage, wizard 1, lore of fire, 100 points"
"""


async def test_the_checklist_leads_to_one_roll_with_a_swap_on_its_result(table):
    await table.play(f"""{SET_UP}
        as ben
        /game join Blue
        /army import text:"20 Orcs (140 points)"
        as ana""")
    assert "to roll for Mage" in await table("/game status")
    assert "lore of fire" in await table("press Spells")
    assert "Mage knows Fiery Blast" in await table("press Roll in Fire", "3")
    assert "Mage swaps Fiery Blast for Fire Ball" in await table("press Fiery Blast for Fire Ball")


async def test_no_swap_is_offered_once_it_would_wait_for_the_rival(table):
    await table.play(f"""{SET_UP}
        as ben
        /game join Blue
        /army import text:"20 Orcs (140 points)"
        /game ready
        as ana
        dice 3 6 1""")
    said = await table("/game ready")
    assert "Mage knows Fiery Blast" in said and "Fiery Blast for Fire Ball" not in str(said)


async def test_an_undo_before_a_rival_joins_gives_the_same_spells(table):
    await table.play(SET_UP)
    await table("/magic spells Mage fire", "3")
    await table("/game undo")
    said = await table("/magic spells Mage fire")
    assert "Fiery Blast" in said and "earlier roll stands" in said
