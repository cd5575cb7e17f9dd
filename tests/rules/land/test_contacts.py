"""Only living, steady enemies are ever locked in a fight."""

import pytest


@pytest.fixture(autouse=True)
async def locked(table, field):
    await field("5 width:5", "5 width:5", "/unit add Chief side:Blue with:Horde width:1")
    await table("/unit charge Guard Horde", "")


async def contacts(table):
    units = (await table.state()).units
    return {(unit.name, units[c.enemy].name) for unit in units.values() for c in unit.contacts}


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("/unit remove Guard", ""),
        ("/unit set Guard models:0", ""),
        ("/unit set Horde fleeing:true", ""),
        ("/weather rally unit:Guard", "6 6"),
        ("/unit hit Horde 2 3", "4 4  6 6  1 1"),
    ],
)
async def test_a_unit_that_is_gone_or_fleeing_is_in_no_fight(table, line, dice):
    await table(line, dice)
    assert not await contacts(table)


async def test_a_character_holds_the_line_as_steadily_as_his_unit_did(table, left):
    await table("/unit set Chief fleeing:true")
    await table("/unit hit Horde 5 3", "4 4 4 4 4")
    assert await contacts(table) == {("Guard", "Chief"), ("Chief", "Guard")}
    assert await left("Chief") == "1"
    await table("/unit set Horde models:1")
    assert not await contacts(table)


async def test_a_fleeing_unit_is_not_drawn_into_a_fight_beside_another(table):
    await table("/unit add Rabble 5 side:Blue width:5")
    await table("/unit set Rabble fleeing:true")
    await table.refuses('/unit fight Guard "Horde, Rabble" charging:true', "Rabble is fleeing")


@pytest.mark.parametrize("unit", ["Chief", "Horde"])
async def test_a_character_and_his_unit_are_on_one_side(table, unit):
    await table.refuses(f"/unit set {unit} side:Red", "Chief is with Horde")
