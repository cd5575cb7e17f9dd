"""The profiles that are guessed for a list that gives none, and the war machines that are known."""

import pytest

from rules.armies.importing import MusterArmy, read_army

HEADER = "Warhammer: The Old World, Marsh Barons\n"


@pytest.fixture(params=["typed", "built"])
def imported(request, game):
    def unit_of(line):
        text = f"{line}, 100 pts" if request.param == "typed" else f"{HEADER}{line} - 100"
        game(MusterArmy(read_army(text, game.state), "Red"))
        (unit,) = game.state.units.values()
        assert unit.guessed
        return unit

    return unit_of


@pytest.mark.parametrize("line", ["5 Fen Knights", "5 Levy, Lances", "5 Wolf Riders"])
def test_cavalry_have_a_mount_and_its_movement(imported, line):
    unit = imported(line)
    assert unit.profile.move == unit.mount.move >= 7
    assert (unit.size, unit.armour) == (2, 6)


def test_a_mage_on_a_dragon_has_a_characters_wounds_and_a_monster(imported):
    mage = imported("Mage, Marsh Dragon")
    assert (mage.profile.wounds, mage.mount.wounds, mage.mount.toughness) == (2, 6, 6)
    assert mage.is_large
    assert mage.flies
    assert mage.size == 7


@pytest.mark.parametrize(
    ("line", "wounds", "size"),
    [
        ("Captain", 2, 1),
        ("Fen Lord", 3, 1),
        ("Giant", 5, 5),
        ("3 River Trolls", 3, 3),
        ("3 Rat Swarms", 5, 3),
        ("Boar Chariot", 4, 4),
        ("Mortar", 1, 1),
        ("10 Giant Rats", 1, 1),
        ("10 Fen Knights on Foot", 1, 1),
    ],
)
def test_wounds_and_unit_strength_fit_the_kind(imported, line, wounds, size):
    unit = imported(line)
    assert (unit.profile.wounds, unit.size) == (wounds, size)
    assert bool(unit.mount) == unit.is_chariot == ("Chariot" in line)


@pytest.mark.parametrize(
    ("line", "weapon", "melee"),
    [
        ("10 Archers", "bow", None),
        ("10 Archers, Longbows", "longbow", None),
        ("9 Spearmen", None, "spear"),
    ],
)
def test_troops_named_after_a_weapon_have_it(imported, line, weapon, melee):
    unit = imported(line)
    assert (unit.weapon, unit.melee) == (weapon, melee)


@pytest.mark.parametrize(
    ("name", "machine"),
    [
        ("Goblin Rock Lobba", "stone thrower"),
        ("Grudge Thrower", "stone thrower"),
        ("Spear Chukka", "bolt thrower"),
        ("Doom Diver", "doom diver"),
        ("Reaper Bolt Thrower", "repeater bolt thrower"),
        ("Field Trebuchet", "trebuchet"),
        ("Screaming Skull Catapult", "screaming skull catapult"),
        ("Empire Great Cannon", "great cannon"),
        ("Helblaster Volley Gun", "helblaster"),
        ("Gnoblar Scraplauncher", "scraplauncher"),
        ("Warp-Lightning Cannon", "warp lightning cannon"),
        ("Bombard", "bombard"),
    ],
)
def test_common_machines_need_no_question(imported, game, name, machine):
    crew = imported(name)
    assert (crew.weapon, crew.models, crew.artillery) == (
        machine,
        2 if "Reaper" in name else 3,
        True,
    )
    assert machine in game.state.weapons


async def test_a_machine_shoots_at_once_and_says_what_is_left_out(table):
    said = await table('/army import "Doom Diver" side:Red')
    assert "shoots without its steering" in said
    await table("/unit add Levy 20 side:Blue")
    assert "Doom diver at 20" in await table('/unit shoot "Doom Diver" Levy range:20')


async def test_the_form_shows_the_mount_too(table):
    await table('/army import "5 Fen Knights"')
    form = (await table.attempt("press Profiles")).reply.form
    assert form.text == '"Fen Knights": 8 4 3 3 3 1 3 1 8 / 8 3 0 3 3 1 3 1 5 ?'
