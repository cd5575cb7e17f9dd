"""An undead army that has lost its general. A test is 2D6, and the Horde's Leadership is 3."""

import pytest

from rules.armies.inference.entries import interpret_entry
from rules.armies.listing import Entry

BONES = '10 "4 2 2 3 3 1 2 1 3" traits:undead'
COUNT = '/unit add Count side:Blue traits:"undead, character, general, sustains undead"'
SHOOT = "/unit shoot Guard Count range:4", "hit:6 wound:6"


def test_units_test_as_the_phase_ends_and_again_as_each_of_their_turns_starts(game, list_units):
    list_units("5 weapon:bow", BONES, COUNT, "/turn next")
    assert not game(*SHOOT).rolls("test")
    game("/turn next", "test:3,4,1,3")  # 7 fails by four, and then 4 by one
    assert game.unit("Horde").models == 5
    assert not game("/turn next").rolls("test")
    game("/turn next", "test:1,2")
    assert game.unit("Horde").models == 5


def test_characters_and_the_living_do_not_test_and_a_character_lends_leadership(game, list_units):
    alone = '/unit add Shade side:Blue traits:"undead, character"'
    wight = f'{alone.replace("Shade", "Wight")} profile:"4 4 0 4 4 2 3 2 9" with:Horde'
    ghouls = "/unit add Ghouls 5 side:Blue traits:living-undead"
    list_units("5 weapon:bow", BONES, COUNT, wight, alone, ghouls, "/turn next")
    game(*SHOOT)
    assert [roll.needs for roll in game("/turn next", "test:5").rolls("test")] == [9, 9]
    assert (game.unit("Horde").models, game.unit("Wight").wounded) == (8, 0)


@pytest.mark.parametrize("without", ["general, ", ", sustains undead"])
def test_no_other_death_makes_them_test(game, list_units, without):
    list_units("5 weapon:bow", BONES, COUNT.replace(without, ""), "/turn next")
    game(*SHOOT)
    assert not game.unit("Count").models
    assert not game("/turn next").rolls("test")


async def test_the_result_names_the_general_and_each_loss(table, field):
    await field("5 weapon:bow", BONES, COUNT, "/turn next")
    await table.play(f"dice {SHOOT[1]}\n{SHOOT[0]}")
    said = await table("/turn next", "3 4 6 6")
    assert "Without Count, the undead test against crumbling." in said
    assert "Horde lose 4 models" in said and "Horde are destroyed" in said


@pytest.mark.parametrize(
    ("name", "army", "sustains"),
    [
        ("Necromancer", "Vampire Counts", True),
        ("Vampire Lord", "Vampire Counts", True),
        ("Vampire Bats", "Vampire Counts", False),
        ("Necromancer", "Dogs of War", False),
    ],
)
def test_an_import_gives_the_rule_to_that_armys_wizards(name, army, sustains):
    (unit,) = interpret_entry(Entry(name, army=army))
    assert ("sustains undead" in (unit.spec.traits or "")) == sustains
