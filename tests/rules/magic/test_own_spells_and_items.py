"""Power stones, bound spells, an army's own spells, and the magic that a list gives."""

import pytest

from rules.armies.importing import read_army
from rules.armies.inference.magic import proposed_spell
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.magic.casting import CastingRolled
from rules.magic.kinds.declared import SpellLeftToCaster
from rules.magic.wizards import dispel_dice, magic_phase, power_dice
from rules.parsing.effects import read_effects


def start(game, effects, traits="wizard 1"):
    game.play(f"""/rule define Hex "{effects}"
        /unit add Mage traits:"character, {traits}, Hex"
        /unit add Guard models:10
        /unit add Orcs models:10 side:Blue
        /turn next""")


def test_a_stone_adds_two_dice_once_and_is_never_irresistible(game):
    start(game, "spell 7+: 2D6 S4, range 24", "wizard 1, power stone")
    game.refuses("/magic cast Mage Hex Orcs dice:5", "from 3 to 4")
    cast = game("/magic cast Mage Hex Orcs dice:4", "cast:6,6,2,2").event(CastingRolled)
    assert (cast.outcome, cast.used_stone) == ("cast", True)
    assert magic_phase(game.state, "Red").power == 3 - 2
    game.play("/turn next\n/turn next")
    game.refuses("/magic cast Mage Hex Orcs dice:3", "from 1 to 2")


def test_a_bound_spell_takes_no_dice_and_is_dispelled_on_its_power_level(game):
    start(game, "bound spell 4: D6 S4, range 24", "fear")
    game.refuses("/magic cast Mage Hex Orcs dice:2", "bound spell")
    result = game("/magic cast Mage Hex Orcs", "dispel:1,2")
    assert not result.rolls("cast") and result.roll("dispel").needs == 4
    assert result.rolls("hits")
    game.refuses("/magic cast Mage Hex Orcs", "already")


def test_an_own_spell_gives_its_effects_and_replaces_a_rolled_one(game):
    start(game, "spell 6+: friend gets +1 S this turn, range 12")
    assert not game.unit("Mage").wizardry.spells
    game("/magic cast Mage Hex Guard dice:2", "cast:6,6")
    assert game.unit("Guard").has_effect("strength")
    game("/turn next")
    assert not game.unit("Guard").has_effect("strength")


@pytest.mark.parametrize("target", ["", "Guard", "Orcs"])
def test_a_declared_spell_is_cast_and_left_to_its_caster(game, target):
    start(game, "spell 8+: declared")
    assert game(f"/magic cast Mage Hex {target} dice:2", "cast:6,6").event(SpellLeftToCaster)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ('Spell 7+ 2d6 s4 hits, 24"', "spell 7+: 2D6 S4, range 24"),
        ("ward 5+, bound spell 4: declared", "ward 5+, bound spell 4: declared"),
        (
            "spell 9: enemy gets -1 T, stupidity remains in play, range 18",
            "spell 9+: enemy gets -1 Toughness, stupidity while in play, range 18",
        ),
        ("+1 power die, magic resistance (2)", "+1 power dice, magic resistance 2"),
    ],
)
def test_a_definition_reads_back_as_it_is_written(typed, written):
    assert read_effects(typed).about == written
    assert read_effects(typed) == read_effects(written)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("spell: declared", "casting value"),
        ("spell 7+: D6 S4", "needs a range"),
        ("spell 7+: friend gets +1 S", "how long"),
        ("spell 7+: turns them to frogs", "as a spell"),
        ("spell 7+: declared, spell 8+: declared", "one spell"),
    ],
)
def test_an_unclear_spell_is_refused(typed, advice):
    with pytest.raises(Refusal, match=advice):
        read_effects(typed)


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ('Cast on 7+. A magic missile, range 18", of 2D6 S3 hits.', "spell 7+: 2D6 S3, range 18"),
        ('Cast on 7+. A magic missile, range 18", D6 S3 hits, no save.', "spell 7+: declared"),
        ("Bound spell (power level 3). Eels appear.", "bound spell 3: declared"),
        ("Eels appear.", ""),
    ],
)
def test_a_printed_spell_is_proposed(text, proposed):
    assert proposed_spell(text) == proposed


def test_dwarfs_have_four_dispel_dice_and_one_for_a_runesmith(game):
    game.play("""/unit add Hold models:10 traits:"dwarf dispelling"
        /unit add Smith traits:"dwarf dispelling, runesmith"
        /unit add Reavers models:10 side:Blue traits:"mark of khorne" """)
    assert (dispel_dice(game.state, "Red"), dispel_dice(game.state, "Blue")) == (5, 3)
    assert power_dice(game.state, "Red") == 2


def test_a_typed_wizard_has_his_level_items_and_lore():
    typed = "Mage, lvl 2, Dispel Scroll, Dispel Scroll, Power Stone, Lore of the Heavens, 200 pts"
    (mage,) = read_army(typed, State()).units
    assert {"wizard 2", "dispel scroll x2", "power stone"} <= {*mage.spec.traits.split(", ")}
    assert not mage.spec.notes and "heavens" in mage.spec.lore.lower()
