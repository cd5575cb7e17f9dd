"""The wounds that a land report credits to each side."""

import pytest


async def luck(table):
    return (await table("/game report")).text


@pytest.fixture
async def field(table):
    await table.play("""/game new land
        /unit add Crew 3 weapon:"bolt thrower" side:Red
        /unit add Bows 1 weapon:bow side:Red
        /unit add Ogre 1 "6 3 3 4 4 3 2 3 10" side:Blue""")
    return table


async def test_a_war_machines_wounds_are_counted(field):
    await field("/unit shoot Crew Ogre range:10", "6 6 4")
    # Its one hit wounds five times in six, for an average of 2.
    assert "Red's luck: dealt 2 wounds against 1.7 expected" in await luck(field)


async def test_declared_hits_count_on_the_enemy_and_not_on_ones_own(field):
    await field.play("dice 6 1\n/unit hit Ogre 2 4\ndice 6\n/unit hit Bows 1 4")
    said = await luck(field)
    assert "Red's luck: dealt 1 wound against 1.0 expected" in said and "Blue's luck" not in said


async def test_shots_at_a_ridden_monster_are_counted(field):
    await field('/unit add Dragon 1 "6 5 0 5 5 4 4 4 7" traits:large-monster side:Blue')
    await field("/unit add Lord 1 traits:rides-large-monster with:Dragon side:Blue")
    await field.play("dice 6 1 6\n/unit shoot Bows Dragon range:5")
    assert "Red's luck: dealt 1 wound against 0.2 expected" in await luck(field)
