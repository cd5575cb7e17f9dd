"""The spells that give a unit effects for a time. Expected values are from the lores' tables."""

import pytest

from rules.combat.missile_fire import Aiming
from rules.data.magic import SPELLS
from rules.land.move_rates import movement_of
from rules.land.rule_attacks import UseRule
from rules.land.shot_odds import odds_of_shot
from rules.magic.casting import CastSpell
from rules.magic.enchantments import SpellResisted
from rules.magic.kinds import kind_of
from rules.table.rematch import OpenOnTerms, rematch_terms

MAN = 'profile:"4 3 3 3 3 1 3 1 7"'
HERO = 'profile:"4 3 3 3 3 3 3 1 7"'
STEEDS = 'profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 3 3 1 2 1 5"'
MISSES = "hit:1 break:1,1"


def start(game, spell, *units, mage="", traits="", mapped=False):
    """List a wizard who knows this spell, and these units, and start Red's turn."""
    game(f"/game new land map:{mapped}")
    game("/weather set Clear")
    game(f'/unit add Mage models:1 {HERO} traits:"character, wizard 4{traits}" {mage}')
    game(f'/magic spells Mage {SPELLS[spell].lore} "{spell}"')
    for unit in units:
        game(f"/unit add {unit}")
    game("/turn next")


def cast(game, spell, target=""):
    return game(f'/magic cast Mage "{spell}" {target} dice:2', "cast:6,6")


def charge(game, unit, target):
    game(f"/unit charge {unit} {target} distance:3", "fear:1,1 terror:1,1")


def spells_on(game, name):
    return [one.spell for one in game.unit(name).enchantments]


def scores(result, purpose, by):
    return [roll.needs for roll in result.rolls(purpose, by)]


def worth(game, spell, target=None):
    aim = CastSpell("Mage", spell, target).aim(game.state)
    return kind_of(aim.spell).forecast(game.state, aim).points


@pytest.mark.parametrize(
    ("spell", "casting", "reach"),
    [
        ("Flaming Sword of Rhuin", 6, None),
        ("Commandment of Brass", 6, 24),
        ("Transmutation of Lead", 8, 24),
        ("Bane of Forged Steel", 11, 12),
        ("Pelt of Midnight", 7, 24),
        ("Shades of Death", 8, 6),
        ("The Bear's Anger", 6, None),
        ("The Beast Cowers", 7, None),
        ("Portent of Far", 6, 12),
        ("Pha's Illumination", 5, None),
        ("Dazzling Brightness", 6, 18),
        ("Guardian Light", 8, 12),
        ("Blinding Light", 9, 24),
        ("Mistress of the Marsh", 6, 12),
        ("The Howler Wind", 7, 12),
        ("The Rain Lord", 10, 30),
        ("Doom and Darkness", 12, 24),
    ],
)
def test_casting_values_and_ranges(spell, casting, reach):
    assert (SPELLS[spell].casting, SPELLS[spell].range) == (casting, reach)


@pytest.mark.parametrize(
    ("spell", "attacks", "hit", "wound"),
    [
        ("Flaming Sword of Rhuin", 2, 2, 4),
        ("The Bear's Anger", 4, 4, 5),
        ("Pha's Illumination", 3, 4, 5),
    ],
)
@pytest.mark.parametrize("arms", [{"mage": "melee:halberd"}, {"traits": ", sword of might"}])
def test_a_wizard_fights_with_his_spell_and_no_other_weapon(game, spell, attacks, hit, wound, arms):
    start(game, spell, 'Troll models:1 side:Blue profile:"4 3 3 3 6 9 1 1 7"', **arms)
    charge(game, "Mage", "Troll")
    assert worth(game, spell) > 0
    cast(game, spell)
    result = game("/unit fight Mage Troll", "hit:6 wound:1")
    assert result.dice("hit", "Mage") == attacks
    assert (scores(result, "hit", "Mage"), scores(result, "wound", "Mage")) == ([hit], [wound])
    assert scores(result, "wound", "Troll") == [5 if spell == "The Bear's Anger" else 4]


def test_a_magic_weapon_is_an_ordinary_one_against_phas_illumination(game):
    start(game, "Pha's Illumination", f'Lord models:1 side:Blue {HERO} traits:"sword of might"')
    charge(game, "Mage", "Lord")
    cast(game, "Pha's Illumination")
    assert scores(game("/unit fight Mage Lord", "hit:6 wound:1"), "wound", "Lord") == [4]


def test_the_bears_anger_reaches_only_a_character_on_foot_in_the_wizards_unit(game):
    hero = f"models:1 {HERO} traits:character"
    start(game, "The Bear's Anger", f"Men models:10 {MAN}", f"Hero {hero}", f"Stray {hero}")
    game("/unit set Mage with:Men")
    game("/unit set Hero with:Men")
    for target in ("Men", "Stray"):
        game.refuses(f'/magic cast Mage "The Bear\'s Anger" {target}', "on foot in his unit")
    cast(game, "The Bear's Anger", "Hero")
    assert [bool(spells_on(game, name)) for name in ("Hero", "Men", "Mage")] == [True, False, False]


def test_a_spell_on_a_rider_is_not_on_his_monster(game):
    enemy = 'Troll models:1 side:Blue profile:"4 3 3 3 6 9 1 1 7"'
    start(game, "Flaming Sword of Rhuin", enemy, traits=", rides-large-monster")
    game('/unit set Mage profile:"4 3 3 3 3 3 3 1 7, mount 6 3 0 3 3 4 2 2 7"')
    charge(game, "Mage", "Troll")
    cast(game, "Flaming Sword of Rhuin")
    assert scores(game("/unit fight Mage Troll", MISSES), "hit", "Mage") == [2, 4]


def fight_under(game, spell, target, orcs="", profile=MAN):
    start(game, spell, f"Men models:5 {MAN}", f"Orcs models:5 side:Blue {profile} {orcs}")
    game.refuses(f'/magic cast Mage "{spell}" {target}', "in a fight")
    charge(game, "Men", "Orcs")
    assert worth(game, spell, target) > 0
    cast(game, spell, target)


def test_transmutation_of_lead_worsens_hits_and_saves_for_one_turn(game):
    fight_under(game, "Transmutation of Lead", "Orcs", "armour:4")
    result = game("/unit fight Men Orcs", "hit:6 wound:6 armour:6 save:6 break:1,1")
    assert scores(result, "hit", "Orcs") == [5]
    assert [roll.needs for roll in result.all_rolls if roll.purpose in ("armour", "save")] == [5]
    game("/turn next")
    assert not spells_on(game, "Orcs")


def test_dazzling_brightness_gives_weapon_skill_one(game):
    fight_under(game, "Dazzling Brightness", "Orcs")
    result = game("/unit fight Men Orcs", MISSES)
    assert (scores(result, "hit", "Men"), scores(result, "hit", "Orcs")) == ([3], [5])


def test_portent_of_far_rerolls_ones(game):
    fight_under(game, "Portent of Far", "Men")
    result = game("/unit fight Men Orcs", "hit:1,2,2,2,2,6,2 wound:1,2 break:1,1")
    assert (result.dice("hit", "Men"), result.dice("wound", "Men")) == (6, 2)


def test_cowering_steeds_need_sixes_and_their_riders_do_not(game):
    fight_under(game, "The Beast Cowers", "Orcs", "traits:cavalry", STEEDS)
    assert scores(game("/unit fight Men Orcs", MISSES), "hit", "Orcs") == [4, 6]


def test_cowering_beasts_that_needed_sixes_do_not_strike(game):
    start(
        game,
        "The Beast Cowers",
        f"Men models:5 {MAN} traits:fear",
        'Beast models:1 side:Blue traits:large-monster unit-strength:6 profile:"6 3 0 5 5 6 3 4 7"',
    )
    game("/unit charge Men Beast distance:3", "fear:6,6")
    cast(game, "The Beast Cowers", "Beast")
    assert game("/unit fight Men Beast", MISSES).dice("hit", "Beast") == 0


def test_the_commandment_of_brass_holds_a_machine_or_chariot_through_its_next_turn(game):
    spell = "Commandment of Brass"
    units = ("Gun models:3 side:Blue weapon:cannon", "Car models:1 side:Blue traits:chariot")
    start(game, spell, *units, "Orcs side:Blue")
    game.refuses(f'/magic cast Mage "{spell}" Orcs', "war machine or chariot")
    cast(game, spell, "Gun")
    game("/turn next")
    game.refuses("/unit shoot Gun Mage range:20", spell)
    game("/turn next")
    assert not spells_on(game, "Gun")
    cast(game, spell, "Car")
    game("/turn next")
    game.refuses("/unit charge Car Mage distance:3", spell)
    game("/unit set Car fleeing:true")
    assert not spells_on(game, "Car") and not game.unit("Car").lost_rules


def test_the_bane_of_forged_steel_ruins_all_but_magic_weapons_for_the_battle(game):
    spell = "Bane of Forged Steel"
    orcs = f"Orcs models:5 side:Blue {MAN} weapon:bow melee:halberd"
    boss = f'Boss models:1 side:Blue {HERO} traits:"character, sword of might" with:Orcs'
    start(game, spell, orcs, boss, "Gun models:3 side:Blue weapon:cannon")
    game.refuses(f'/magic cast Mage "{spell}" Gun', "war machine")
    cast(game, spell, "Orcs")
    game.play("/turn next\n/turn next\n/turn next")
    game.refuses("/unit shoot Orcs Mage range:5", spell)
    charge(game, "Orcs", "Mage")
    result = game("/unit fight Orcs Mage", "hit:6 wound:1 break:1,1")
    assert (scores(result, "wound", "Orcs"), scores(result, "wound", "Boss")) == ([4], [3])


def test_the_bane_of_forged_steel_spares_a_breath(game):
    start(game, "Bane of Forged Steel", 'Drake models:1 side:Blue traits:"breath weapon S3"')
    cast(game, "Bane of Forged Steel", "Drake")
    game("/turn next")
    assert game(UseRule("Drake", "breath weapon S3", "Mage", 4), "partial:6 wound:1").rolls("wound")


SHOOTERS = (
    f"Bows models:5 side:Blue {MAN} weapon:bow",
    f'Bolt models:3 side:Blue {MAN} weapon:"bolt thrower"',
    f'Stone models:3 side:Blue {MAN} weapon:"stone thrower"',
    f"Men models:20 {MAN}",
)


def test_the_pelt_of_midnight_makes_shots_need_sixes_and_stones_scatter(game):
    start(game, "Pelt of Midnight", *SHOOTERS)
    assert worth(game, "Pelt of Midnight", "Men") > 0
    cast(game, "Pelt of Midnight", "Men")
    game("/turn next", "dispel:1,1")
    result = game("/unit shoot Stone Men range:20", "artillery:5 dispel:1,1")
    assert result.rolls("direction") and not result.rolls("scatter")
    for unit in ("Bows", "Bolt"):
        assert game(f"/unit shoot {unit} Men range:5", "hit:1").roll("hit").needs == 6


@pytest.mark.parametrize(
    ("spell", "needs"), [("The Rain Lord", 5), ("Blinding Light", 6)], ids=["-1", "BS 1"]
)
@pytest.mark.parametrize("unit", ["Bows", "Bolt"])
def test_spells_worsen_shots_that_roll_to_hit(game, spell, needs, unit):
    start(game, spell, *SHOOTERS)
    cast(game, spell, unit)
    game("/turn next")
    assert game(f"/unit shoot {unit} Men range:5", "hit:1").roll("hit").needs == needs


def test_the_rain_lord_makes_other_machines_roll_to_fire(game):
    def wounds():
        aiming = Aiming(game.unit("Stone"), game.unit("Men"), 20)
        return odds_of_shot(game.state, aiming, game.state.weapons[aiming.unit.weapon]).wounds

    start(game, "The Rain Lord", *SHOOTERS)
    before = wounds()
    cast(game, "The Rain Lord", "Stone")
    assert wounds() == pytest.approx(before / 2) and not game.state.spells_in_play
    game("/turn next")
    result = game("/unit shoot Stone Men range:20", "fire:3")
    assert result.roll("fire").needs == 4 and not result.rolls("artillery")


def test_the_same_spell_does_not_stack_and_is_worth_nothing_twice(game):
    start(game, "The Rain Lord", *SHOOTERS, "Orcs side:Blue")
    assert worth(game, "The Rain Lord", "Bows") > 0 == worth(game, "The Rain Lord", "Orcs")
    cast(game, "The Rain Lord", "Bows")
    game.play("/turn next\n/turn next")
    assert worth(game, "The Rain Lord", "Bows") == 0
    cast(game, "The Rain Lord", "Bows")
    game("/turn next")
    assert game("/unit shoot Bows Men range:5", "hit:1").roll("hit").needs == 5


def test_shades_of_death_makes_a_unit_feared(game):
    start(game, "Shades of Death", f"Men models:5 {MAN}", f"Orcs models:5 side:Blue {MAN}")
    cast(game, "Shades of Death", "Men")
    game("/turn next", "dispel:1,1")
    assert game("/unit charge Orcs Men distance:3", "fear:1,1").roll("fear", "Orcs")


@pytest.mark.parametrize("spell", ["Blinding Light", "Mistress of the Marsh"])
def test_half_speed_lasts_until_the_targets_next_turn_ends(game, spell):
    start(game, spell, f"Orcs models:5 side:Blue {MAN}")
    cast(game, spell, "Orcs")
    game("/turn next")
    game.refuses("/unit charge Orcs Mage distance:5", "can charge 4″", spell)
    game("/turn next")
    assert movement_of(game.unit("Orcs")) == 4


def test_the_mistress_of_the_marsh_halves_a_flight_and_spares_flyers(game):
    spell = "Mistress of the Marsh"
    orcs = f'Orcs models:5 side:Blue {MAN} at:"20,18" heading:S'
    bats = 'Bats models:3 side:Blue traits:flyer at:"28,12" heading:S'
    start(game, spell, orcs, bats, mage='at:"20,8" heading:N', mapped=True)
    game.refuses(f'/magic cast Mage "{spell}" Bats', "flyer")
    cast(game, spell, "Orcs")
    game("/unit set Orcs fleeing:true")
    result = game("/turn next", "rally:6,6 flee:4,4")
    (fled,) = [event for event in result.all_events if hasattr(event, "gone")]
    assert fled.modifier.distance(*fled.faces) == 4


def test_the_mistress_of_the_marsh_reaches_out_from_water(game):
    spell = "Mistress of the Marsh"
    near, far = 'Near side:Blue at:"20,16" heading:S', 'Far side:Blue at:"50,36" heading:S'
    start(game, spell, near, far, mage='at:"20,8" heading:N', mapped=True)
    game('/terrain add water Pond at:"58,36"')
    game.refuses(f'/magic cast Mage "{spell}" Near', "12″")
    cast(game, spell, "Far")
    assert spells_on(game, "Far") == [spell]


@pytest.mark.parametrize(("dice", "left"), [("2,2", []), ("2,3", ["Doom and Darkness"])])
def test_doom_and_darkness_ends_early_on_a_test_at_minus_three(game, dice, left):
    spell = "Doom and Darkness"
    boss = f"Boss models:1 side:Blue {HERO} traits:character with:Orcs"
    start(game, spell, f"Orcs models:5 side:Blue {MAN}", boss, "Dead side:Blue traits:undead")
    game.refuses(f'/magic cast Mage "{spell}" Dead', "undead")
    cast(game, spell, "Orcs")
    assert game("/turn next", f"test:{dice}").event(SpellResisted).test.limit == 4
    assert spells_on(game, "Orcs") == spells_on(game, "Boss") == left
    game("/turn next")
    assert not spells_on(game, "Orcs")


AROUND = (
    f'Men models:5 {MAN} at:"28,8" heading:N',
    f'Far models:5 {MAN} at:"40,8" heading:N',
    f'Bows models:5 side:Blue {MAN} weapon:bow at:"24,18" heading:S',
    f'Bolt models:3 side:Blue {MAN} weapon:"bolt thrower" at:"28,30" heading:S',
)


def test_guardian_light_steadies_the_friends_in_range(game):
    start(game, "Guardian Light", *AROUND, mage='at:"20,8" heading:N', mapped=True)
    cast(game, "Guardian Light")
    immune = [u.name for u in game.state.units.values() if "immune-to-psychology" in u.rules]
    assert immune == ["Mage", "Men"]
    game.play("/turn next\n/unit set Men fleeing:true")
    game("/turn next", "rally:6,6 dispel:1,1")
    assert not game.unit("Men").fleeing


def test_the_howler_wind_stops_weak_shots_and_slows_enemies_while_they_are_in_it(game):
    start(game, "The Howler Wind", *AROUND, mage='at:"20,8" heading:N', mapped=True)
    cast(game, "The Howler Wind")
    game("/turn next", "dispel:1,1")
    assert [movement_of(game.unit(name)) for name in ("Bows", "Men")] == [2, 4]
    game.refuses("/unit shoot Bows Men", "The Howler Wind", "Strength 4")
    assert game("/unit shoot Bolt Men", "hit:1 dispel:1,1").rolls("hit")
    game('/unit deploy Bows at:"20,40"')
    assert movement_of(game.unit("Bows")) == 4


def test_off_the_map_an_area_spell_is_on_the_wizards_unit_and_one_named(game):
    start(game, "The Howler Wind", *SHOOTERS)
    cast(game, "The Howler Wind", "Bows")
    assert [unit.name for unit in game.state.units.values() if unit.enchantments] == [
        "Mage",
        "Bows",
    ]


def test_a_spell_in_play_leaves_a_character_who_leaves_its_unit(game):
    hero = f"Hero models:1 {HERO} traits:character with:Men"
    start(game, "Shades of Death", f"Men models:5 {MAN}", hero)
    cast(game, "Shades of Death", "Men")
    assert "fear" in game.unit("Hero").rules
    game("/unit set Hero with:none")
    assert "fear" not in game.unit("Hero").rules


def test_a_rematch_keeps_the_lore_and_nothing_that_was_cast(game):
    start(game, "Shades of Death", f"Men models:5 {MAN}")
    cast(game, "Shades of Death", "Men")
    game(OpenOnTerms(rematch_terms(game.state, game.state)))
    assert not (game.state.spells_in_play or game.state.magic or spells_on(game, "Men"))
    assert game.unit("Mage").wizardry.lore == "shadow"
