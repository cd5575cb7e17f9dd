"""The wording of spells that last, in results, in Why? and on a unit's card."""

FIELD = """/game new land
    /weather set Clear
    /unit add Mage 1 traits:"character, wizard 4"
    /unit add Men 5
    /unit add Orcs 5 side:Blue weapon:bow
    /unit add Stone 3 side:Blue weapon:"stone thrower" """


async def cast(table, lore, spell, target):
    await table.play(f'{FIELD}\n/magic spells Mage {lore} "{spell}"\n/turn next')
    return await table(f'/magic cast Mage "{spell}" {target} dice:2', "6 6")


async def test_a_spell_is_shown_with_its_end_and_named_and_explained_in_results(table):
    assert "Blinding Light is on Orcs." in await cast(table, "light", "Blinding Light", "Orcs")
    assert "Blinding Light until Blue's next turn ends" in await table("/unit show Orcs")
    assert "Blinding" not in await table("/army export side:Blue")
    await table("/turn next")
    assert "Blinding Light until this turn ends" in await table.whole(await table("/game status"))
    assert "with Blinding Light" in await table("/unit shoot Orcs Men range:5", "1 1 1 1 1")
    assert "Cast on 9+" in await table.whole(await table("press Why?"))


async def test_a_machine_that_a_spell_stops_says_so(table):
    await cast(table, "life", "The Rain Lord", "Stone")
    await table("/turn next")
    said = await table("/unit shoot Stone Men range:20", "3")
    assert "stopped by The Rain Lord" in said and "(3, needs 4+)" in said


async def test_a_test_to_end_a_spell_is_told(table):
    await cast(table, "death", "Doom and Darkness", "Orcs")
    assert "Doom and Darkness on Orcs ends" in await table("/turn next", "1 1")


async def test_a_fight_names_the_spell_that_changed_it(table):
    await table.play(f"{FIELD}\n/magic spells Mage light Dazzling\n/turn next")
    await table("/unit set Orcs reaction:hold")
    await table("/unit charge Men Orcs distance:3")
    await table("/magic cast Mage Dazzling dice:2", "6 6")
    assert "Dazzling Brightness" in await table.whole(await table("/unit fight Men Orcs"))
