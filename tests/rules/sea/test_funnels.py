"""A ship without sails has funnels, in every word that is said of it."""


async def test_nothing_said_of_a_steamer_names_a_mast(table):
    await table.play("""/game new sea map:false
        /ship add frigate Hammer "4 great cannon port" side:Red
        /ship add man'o'war Anvil "no guns" side:Blue traits:no-sails
        /turn next""")
    said = []

    async def expect(line, words, dice=None):
        reply = await table.attempt(line, dice)
        said.extend((reply.text, *reply.buttons, *(each.about for each in reply.reply.buttons)))
        assert words in reply

    fire = "/ship fire-broadside Hammer Anvil aim:funnel guns:1"
    await expect("/ship show Anvil", "funnels 3/3, 3/3")
    await expect("/ship fire-broadside", "disable ")
    await expect("/ship odds Hammer Anvil", "Funnel: ")
    await expect("press Why?", "Funnels")
    await expect(fire, "A funnel falls on B1 Anvil", "6 6 6")
    await expect("press Why?", "A funnel has 3 wounds")
    await expect("/ship set Anvil mast-wounds:2", "funnels")
    await expect("/ship set Anvil masts:3", "funnels")
    await expect(fire, "B1 Anvil is disabled", "6 6 6")
    await expect(fire, "no funnel standing")
    await expect("/ship move Anvil", "no funnel left")
    await expect("/game status", "funnels 0/3, 0/3")
    await expect("/game log", "Anvil's funnel")
    await table("/game end")
    await expect("press Confirm", "Anvil, disabled")
    assert not [each for each in said if "mast" in each.lower()]
