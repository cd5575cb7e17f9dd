"""The miscast table. Every expected number is from that table."""

import pytest

from rules.magic.casting import CastSpell
from rules.magic.miscasts import FreeSpellCast, WizardThrown
from rules.magic.spell_hits import SpellHit
from rules.magic.wizards import level_of, magic_phase, spells_of

MAGE = '/unit add Mage 1 "4 3 3 3 3 3 3 1 7" traits:"character, wizard 3" armour:2'
GRIFFON = '"4 3 3 3 3 3 3 1 7, mount 6 5 0 5 5 4 5 4 7"'
RIDER = f'/unit add Mage 1 {GRIFFON} traits:"character, wizard 3, rides-large-monster"'
GUARD = "/unit add Guard 20 width:5"
ORCS = "/unit add Orcs 20 width:5 side:Blue"
BALL, BLAST = (CastSpell("Mage", spell, "Orcs", 2) for spell in ("Fire Ball", "Fiery Blast"))


def begin(game, *lines, mapped=False):
    spells = '/magic spells Mage fire "Fire Ball, Fiery Blast, Conflagration of Doom"'
    start = (f"/game new land map:{mapped}", "/weather set Clear")
    game.play("\n".join((*start, *lines, spells, "/turn next")))


def miscast(game, total, dice="wound:1", order=BALL):
    return game(order, f"cast:1,1 miscast:{total // 2},{total - total // 2} {dice}")


def hits(outcome):
    harms = outcome.event(SpellHit).harms
    parts = [*((one.unit, one) for one in harms), *(("mount", one.mount) for one in harms)]
    return {name: (part.blows.hits, part.blows.strength) for name, part in parts if part}


def next_round(game, dice=""):
    game("/turn next")
    return game("/turn next", dice)


def test_a_2_hits_the_five_models_round_him(game):
    begin(game, GUARD, MAGE + " with:Guard", ORCS)
    assert hits(miscast(game, 2)) == {"Mage": (1, 10), "Guard": (5, 10)}


def test_a_unit_that_a_miscast_destroys_panics_no_neighbours(game):
    ogre = '/unit add Mage 1 "4 3 3 3 3 5 3 1 7" traits:"character, wizard 3" at:20,12'
    begin(game, ogre, f"{GUARD} at:25,12", f"{ORCS} at:20,25", mapped=True)
    game("/unit set Mage wounds:1")
    done = miscast(game, 8, "wound:6")
    assert not game.unit("Mage").models
    assert not done.rolls("panic", "Guard")


def test_a_2_hits_the_enemies_that_he_is_fighting(game):
    begin(game, MAGE, ORCS, "/unit add Far 5 side:Blue")
    game("/unit charge Mage Orcs")
    done = miscast(game, 2, order=CastSpell("Mage", "Conflagration of Doom", "Far", 2))
    assert hits(done) == {"Mage": (1, 10), "Orcs": (3, 10)}


@pytest.mark.parametrize("total", [2, 3])
def test_a_rider_stays_put_and_his_monster_is_hit_too(game, total):
    begin(game, RIDER, ORCS)
    done = miscast(game, total, "wound:6")
    assert hits(done) == {"Mage": (1, 10), "mount": (1, 10)}
    assert (game.unit("Mage").wounded, game.unit("Mage").mount_wounded) == (1, 1)
    assert not done.events(WizardThrown)


@pytest.mark.parametrize(("clock", "struck"), [(3, None), (6, "Guard")])
def test_a_3_throws_him(game, clock, struck):
    places = ((MAGE, "20,12", "N"), (GUARD, "20,8", "N"), (ORCS, "20,22", "S"))
    begin(game, *(f'{unit} at:"{at}" heading:{way}' for unit, at, way in places), mapped=True)
    done = miscast(game, 3, f"thrown:4 direction:{clock} wound:1")
    assert done.event(WizardThrown).struck == struck
    if struck:
        assert hits(done) == {"Mage": (1, 10), "Guard": (1, 10)}
    else:
        assert game.unit("Mage").pose.centre == pytest.approx((24, 12))
        assert not done.events(SpellHit)


def test_after_a_3_he_casts_nothing_until_he_rolls_a_6(game):
    begin(game, MAGE, ORCS)
    miscast(game, 3)
    game.refuses(BLAST, "dazed")
    next_round(game, "recover:5")
    game.refuses(BLAST, "dazed")
    next_round(game, "recover:6")
    assert game(BLAST).rolls("cast")


@pytest.mark.parametrize(("die", "is_struck"), [(1, True), (6, False)])
def test_a_4_gives_a_free_spell_of_no_higher_value_against_power_dice(game, die, is_struck):
    shaman = '/unit add Shaman traits:"character, wizard 2" side:Blue'
    spells = '/magic spells Shaman death "Dark Hand of Death, Wind of Death"'
    begin(game, MAGE + " points:900", ORCS, shaman, spells)
    done = miscast(game, 4, f"dispel:{die} wound:1")
    free, dispel = done.event(FreeSpellCast), done.roll("dispel", "Red")
    assert (free.spell, free.target, dispel.needs) == ("Dark Hand of Death", "Mage", 5)
    assert magic_phase(game.state, "Red").power == 5 - 2 - len(dispel.faces)
    assert bool(done.events(SpellHit)) == is_struck


def test_a_4_does_nothing_if_the_enemy_has_no_wizard(game):
    begin(game, MAGE, ORCS)
    assert miscast(game, 4).event(FreeSpellCast).spell is None
    assert game(BLAST).rolls("cast")


@pytest.mark.parametrize(("total", "phases"), [(5, 2), (6, 1), (7, 1)])
def test_5_to_7_stop_him_casting(game, total, phases):
    begin(game, MAGE, ORCS)
    miscast(game, total)
    for _ in range(phases):
        game.refuses(BLAST, "has miscast")
        next_round(game)
    assert game(BLAST).rolls("cast")


@pytest.mark.parametrize(
    ("total", "strength", "level"), [(8, 2, 3), (9, 2, 3), (10, 4, 2), (11, 4, 2)]
)
def test_8_to_11_hit_him_and_end_the_phase(game, total, strength, level):
    begin(game, MAGE, ORCS)
    done = miscast(game, total, "wound:6")
    assert hits(done) == {"Mage": (1, strength)}
    assert not done.rolls("armour")
    assert (game.unit("Mage").wounded, level_of(game.unit("Mage"))) == (1, level)
    game.refuses(BLAST, "ended this magic phase")


def test_a_12_makes_him_forget_the_spell(game):
    begin(game, MAGE, ORCS)
    miscast(game, 12)
    game.refuses(BLAST, "ended this magic phase")
    next_round(game)
    assert list(spells_of(game.unit("Mage"))) == ["Fiery Blast", "Conflagration of Doom"]
