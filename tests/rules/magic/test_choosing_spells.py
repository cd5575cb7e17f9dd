"""Choosing spells. By the sheet, fire's spell 1 is Fire Ball, and its spell 3 is Fiery Blast."""

import pytest

from rules.armies.importing import MusterArmy, read_army
from rules.armies.own_definitions import write_army
from rules.data.magic import SPELLS
from rules.magic.choosing_spells import RollSpells, SpellsChosen, SwapSpell

IMPORT = '/army import text:"Mage, wizard 1, 100 points"'
RIVALS = f"""/game new land points:1000
    /weather set Clear
    as ben
    /game join Blue
    /army import text:"20 Orcs (140 points)"
    as ana
    /game join Red
    {IMPORT}"""


def spells(game, name="Mage"):
    return game.unit(name).wizardry.spells


@pytest.fixture
def rolled(game):
    game.play(RIVALS)
    game("/magic spells Mage fire", "spells:3")
    return game


def test_a_wizard_rolls_a_die_a_level_with_no_repeats(game):
    game('/unit add Mage traits:"wizard 2"')
    assert game("/magic spells Mage fire", "spells:3,3,1").dice("spells") == 3
    assert spells(game) == ("Fiery Blast", "Fire Ball")
    game.refuses(SwapSpell("Mage", "Fiery Blast"), "no spell to swap")
    assert game("/magic spells Mage death").dice("spells") >= 2


def test_one_spell_may_be_swapped_for_the_first(rolled):
    rolled(SwapSpell("Mage", "Fiery Blast"))
    assert spells(rolled) == ("Fire Ball",)


@pytest.mark.parametrize("again", ["fire", "death", 'fire "Fire Ball"'])
def test_between_rivals_another_choice_waits_for_allow(rolled, again):
    assert not rolled(f"/magic spells Mage {again}").all_rolls
    assert spells(rolled) == ("Fiery Blast",)
    assert rolled.allow("spells:1").event(SpellsChosen).spells == spells(rolled)
    assert SPELLS[spells(rolled)[0]].number == 1


@pytest.mark.parametrize(
    "trick",
    [
        IMPORT,
        '/army import text:"Mage, wizard 1, lore of death, 100 points"',
        '/army import text:"Mage, wizard 1, lore of fire: Fire Ball, 100 points"',
        '/unit remove Mage\n/unit add Mage traits:"wizard 1"',
        '/unit set Mage traits:character\n/unit set Mage traits:"wizard 1"',
        f"/game leave\n/game join Red\n{IMPORT}",
        f"/game leave\nas ben\n/game leave\nas ana\n/unit remove Mage\n/game join Blue\n{IMPORT}",
    ],
)
def test_no_change_of_list_or_seat_gives_new_dice(rolled, trick):
    rolled.play(trick)
    assert not rolled("/game ready").rolls("spells")
    assert spells(rolled) == ("Fiery Blast",)


def test_a_spare_wizard_gives_no_choice_of_rolls(rolled):
    rolled('/unit add Spare traits:"wizard 1"')
    rolled(RollSpells(), "spells:1")
    rolled.play("/unit remove Mage\n/game ready")
    assert spells(rolled, "Spare") == ("Fiery Blast",)


def test_ready_rolls_what_is_missing_and_takes_back_nobodys_ready(game):
    game.play(f"{RIVALS}\nas ben\n/game ready\nas ana")
    game("/game ready", "spells:3")
    assert (game.state.turn, spells(game)) == (1, ("Fiery Blast",))


def test_sealed_lists_are_shown_before_spells_are_rolled(game):
    game.play(RIVALS.replace("/weather set Clear", "/game option sealed-lists on"))
    game.refuses("/magic spells Mage fire", "lists are shown")
    assert not game("/game ready").rolls("spells")
    game("/game ready", by="ben")
    game(RollSpells(), "spells:3")
    assert spells(game) == ("Fiery Blast",)


def exported(game):
    return "\n".join(write_army(game.state, [game.unit("Mage")]))


def test_an_export_has_the_lore_but_no_rolled_spell(rolled):
    assert "lore of fire," in exported(rolled) and "Fiery" not in exported(rolled)


@pytest.mark.parametrize("lore", sorted({spell.lore for spell in SPELLS.values()}))
def test_named_spells_are_exported_and_read_back(game, lore):
    names = tuple(name for name in SPELLS if SPELLS[name].lore == lore)
    game('/unit add Mage traits:"wizard 4"')
    game(f'/magic spells Mage {lore} "{", ".join(names)}"')
    game(MusterArmy(read_army(exported(game), game.state), "Red"))
    assert spells(game) == names
