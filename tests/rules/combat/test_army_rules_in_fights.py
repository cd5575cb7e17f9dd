"""What the armies' rules and magic items do to a fight. Profiles are a man's unless they say."""

import pytest

from rules.combat.fight_odds import fight_odds
from rules.combat.flight import UnitFled
from rules.land.charge_forecast import fight_after_charge, forecast_charge
from rules.land.charges import UnitCharge
from rules.land.close_combat import Fought
from rules.land.pursuit import Overran, Pursued

CHARGE = "/unit fight Guard Horde charging:true"
PASS = "break:1 fear:1 terror:1"
OGRE = 'profile:"6 3 2 4 4 3 2 3 7" unit-strength:3'
HORSE = 'profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 3 3 1 1 1 5"'
STEADY = "30 width:5 armour:3 traits:unbreakable"


@pytest.fixture
def units(game):
    def units(guard, horde, *more):
        lines = (f"/unit add Guard {guard}", f"/unit add Horde side:Blue {horde}", *more)
        game.play("\n".join((*lines, "/turn next")))

    return units


def strikes_by(result, name="Guard"):
    return [strike for strike in result.event(Fought).fight.attacks if strike.unit == name]


def figures(result):
    """Return each of the Guard's strikes as attacks, score to hit, Strength and a 3+ save."""
    return [
        (len(one.hit.faces), one.hit.needs, one.blows.strength, one.blows.armour.needs)
        for one in strikes_by(result)
    ]


PLAIN = [(5, 4, 3, 3)]


@pytest.mark.parametrize(
    ("traits", "more", "charging", "later"),
    [
        ("ogre club", "", [(5, 4, 3, 4)], [(5, 4, 3, 4)]),
        ("ogre club", "melee:halberd", [(5, 4, 4, 4)], [(5, 4, 4, 4)]),
        ("ogre club, ironfist", "", PLAIN, PLAIN),
        ("ogre club, cathayan longsword", "", [(5, 3, 3, 4)], [(5, 3, 3, 4)]),
        ("spawning of sotek", "", [(10, 4, 3, 3)], PLAIN),
        ("burning blade of chotec", "", [(5, 4, 3, 5)], [(5, 4, 3, 5)]),
        ("weeping blade", "melee:halberd", [(5, 4, 4, 4)], [(5, 4, 4, 4)]),
        ("mark of khorne", "", [(10, 4, 3, 3)], PLAIN),  # frenzy is lost with the first round
        ("tuskgor charge", HORSE, [*PLAIN, (5, 4, 5, 5)], PLAIN * 2),
        ("fusillade", f'melee:"two pistols" {HORSE}', [(10, 4, 4, 5), *PLAIN], PLAIN * 2),
        ("rune of fury", "", [(10, 4, 3, 3)], [(10, 4, 3, 3)]),
        ("rune of fury x2", "", [(15, 4, 3, 3)], [(15, 4, 3, 3)]),
        ("rune of fury x3", "", [(20, 4, 3, 3)], [(20, 4, 3, 3)]),
        ("rune of cleaving", "", [(5, 4, 4, 4)], [(5, 4, 4, 4)]),
        ("slavering charge", "", [(5, 4, 4, 4)], PLAIN),
        ("strength of steel", "", [(5, 4, 4, 4)], PLAIN),
        ("red fury", "", [(10, 4, 3, 3)], [(10, 4, 3, 3)]),
    ],
)
def test_attacks_on_the_charge_and_after(game, units, traits, more, charging, later):
    units(f'5 width:5 traits:"{traits}" {more}', STEADY)
    assert figures(game(CHARGE, f"hit:1 {PASS}")) == charging
    game("/turn next")
    assert figures(game("/unit fight Horde Guard", f"hit:1 {PASS}")) == later


@pytest.mark.parametrize(
    ("rule", "enemy", "rerolls"),
    [
        ("hate high elves", "high elf", True),
        ("hate high elves", "elf", False),
        ("ancestral grudge", "orc", True),
        ("ancestral grudge", "goblin", True),
        ("ancestral grudge", "skaven", False),
        ("righteous fury", "chaos", True),
        ("righteous fury", "orc", False),
    ],
)
def test_hatred_of_one_people(game, units, rule, enemy, rerolls):
    units(f'20 width:5 pursue:false traits:"{rule}"', f'5 width:5 traits:"{enemy}"')
    result = game(CHARGE, "hit:1 break:6 restrain:1")
    assert bool(strikes_by(result)[0].hit.again) == rerolls
    assert bool(result.events(Pursued)) == rerolls


def test_a_priests_fury_reaches_his_troops(game, units):
    units("5 width:6", "5 traits:skaven", '/unit add Priest traits:"righteous fury" with:Guard')
    assert len(strikes_by(game(CHARGE, f"hit:1 {PASS}"))[0].hit.again) == 5


def test_heart_piercing_rolls_misses_again(game, units):
    units('1 traits:"heart piercing"', STEADY)
    assert strikes_by(game(CHARGE, f"hit:1 {PASS}"))[0].hit.again == (1,)


@pytest.mark.parametrize(
    ("guard", "distance", "impacts"),  # each group's hits and Strength
    [
        ("3 width:3", 6, [(3, 4)]),
        ("3 width:3", 5.5, []),
        ("2 width:2", 8, []),
        ("8 width:4", 8, [(4, 5)]),
        ("12 width:4", 8, [(4, 6)]),
        ("5 width:3", 8, [(2, 5), (1, 4)]),
    ],
)
def test_a_bull_charge(game, units, guard, distance, impacts):
    units(f'{guard} {OGRE} traits:"bull charge"', "30 width:10 traits:unbreakable")
    strikes = strikes_by(game(f"{CHARGE} distance:{distance}", f"hit:1 wound:1 {PASS}"))
    assert [(one.blows.hits, one.blows.strength) for one in strikes if one.is_impact] == impacts


def test_an_ogre_character_counts_and_makes_his_own_impact_hit(game, units):
    bruiser = (
        '/unit add Boss profile:"6 5 3 5 5 4 3 4 8" unit-strength:3 traits:"bull charge" with:Guard'
    )
    ogres = f'2 width:3 {OGRE} traits:"bull charge, standard, bull standard"'
    units(ogres, "30 width:10 traits:unbreakable", bruiser)
    fight = game(f"{CHARGE} distance:8", f"hit:1 wound:1 {PASS}").event(Fought).fight
    blows = [one.blows for one in fight.attacks if one.is_impact]
    assert sorted((one.hits, one.strength, len(one.wound.again)) for one in blows) == [
        (1, 5, 1),
        (2, 4, 2),
    ]


def test_the_odds_of_a_bull_charge_depend_on_its_length(game, units):
    units(f'3 width:3 {OGRE} traits:"bull charge"', "20 width:5")
    approaches = (UnitCharge("Guard", "Horde", None, n).approach(game.state) for n in (5, 7))
    short, long = (forecast_charge(game.state, approach).wins for approach in approaches)
    assert long > short


@pytest.mark.parametrize(
    ("traits", "attacks"),
    [("predatory fighters", [10, 5]), ("fight in three ranks", [30]), ("shield", [20])],
)
def test_spears_behind_the_front_rank(game, units, traits, attacks):
    units(f'20 width:5 melee:spear profile:"4 3 0 4 4 1 1 2 8" traits:"{traits}"', STEADY)
    result = game("/unit fight Guard Horde", f"hit:1 {PASS}")
    assert [len(one.hit.faces) for one in strikes_by(result)] == attacks


@pytest.mark.parametrize(("toughness", "strength", "needs"), [(2, 3, 3), (5, 5, 4), (7, 6, 5)])
def test_a_slayers_strength_rises_to_toughness(game, units, toughness, strength, needs):
    units("5 traits:slayer", f'5 profile:"4 3 3 3 {toughness} 1 3 1 7"')
    blows = strikes_by(game(CHARGE, f"Guard/hit:6 hit:1 wound:1 {PASS}"))[0].blows
    assert (blows.strength, blows.wound.needs) == (strength, needs)


@pytest.mark.parametrize(
    ("guard", "horde", "dice", "wounds"),
    [
        ("wight blades", "armour:2", "armour:6", 3),
        ("wight blades", "traits:ethereal", "", 3),
        ("wight blades, sword of might", "armour:2", "armour:6", 0),
        ("daemonic attacks", "traits:ethereal", "", 1),
        ("weeping blade", "", "wounds:3", 2),
        ("master rune of smiting", "", "wounds:3", 3),
        ("burning blade of chotec", "traits:flammable", "", 2),
        ("burning blade of chotec", 'traits:"rune of the furnace"', "", 0),
        ("shield", 'traits:"rune of the furnace"', "", 1),
    ],
)
def test_the_wounds_from_one_six(game, units, guard, horde, dice, wounds):
    units(f'1 traits:"{guard}"', f'2 profile:"4 3 3 3 3 3 3 1 7" {horde}')
    assert strikes_by(game(CHARGE, f"Guard/hit:6 hit:1 wound:6 {dice} {PASS}"))[0].wounds == wounds


@pytest.mark.parametrize(
    ("traits", "in_a_fight", "against_shots", "ward"),  # from a 5+ save, against Strength 4
    [
        ("ironfist", 4, 6, 7),
        ("sea dragon cloak", 5, 4, 7),
        ("lion cloak", 6, 4, 7),
        ("master rune of gromril, shield, sea dragon cloak", 2, 2, 7),
        ("holy relic", 6, 6, 4),
        ("shield of the old ones", 6, 6, 4),
        ("ring of the night", 6, 6, 5),
    ],
)
def test_saves(game, units, traits, in_a_fight, against_shots, ward):
    units("5 melee:halberd", f'20 armour:5 traits:"{traits}"', "/unit add Bows 5 weapon:crossbow")
    shot = game("/unit shoot Bows Horde range:5", "hit:6,1,1,1,1 wound:6 armour:6")
    blows = strikes_by(game(CHARGE, f"Guard/hit:6 hit:1 wound:6 armour:1 {PASS}"))[0].blows
    found = (blows.armour.needs, shot.roll("armour").needs, blows.ward.needs)
    assert found == (in_a_fight, against_shots, ward)


def test_a_rune_of_resistance_rolls_a_failed_save_again(game, units):
    units("1", '1 armour:4 traits:"rune of resistance"')
    game(CHARGE, f"Guard/hit:6 hit:1 wound:6 armour:3,4 {PASS}")
    assert game.unit("Horde").models == 1


@pytest.mark.parametrize(
    ("guard", "horde"), [("braindead", "shield"), ("shield", "master rune of swiftness")]
)
def test_a_charger_may_strike_second(game, units, guard, horde):
    units(f'5 traits:"{guard}"', f'5 traits:"{horde}"')
    assert game(CHARGE, f"hit:1 {PASS}").event(Fought).fight.attacks[0].unit == "Horde"


@pytest.mark.parametrize(
    ("models", "traits", "score"),  # against 15 models
    [
        (20, "standard, griffon standard", 6 + 1 + 1),
        (10, "standard, griffon standard", 2 + 1),
        (20, "standard, banner of the swarm", 3 + 1 + 2),
        (10, "standard, banner of the swarm", 1 + 1),
        (10, "standard, rune of battle", 1 + 1 + 1),
        (20, "raiders", 2 + 1),
        (20, "scavengers", 1),
    ],
)
def test_the_combat_result(game, units, models, traits, score):
    units(f'{models} width:5 traits:"{traits}"', "15 width:5")
    fight = game(CHARGE, f"hit:1 {PASS}").event(Fought).fight
    assert sum(fight.scores[0].values()) == score


@pytest.mark.parametrize(
    ("guard", "horde", "fled", "pursued"),  # every die is a 3
    [
        ("resolute", "shield", 6, 5),
        ("shield", "resolute", 5, 6),
        ("shield", "running away", 7, 6),
        ("bloodgreed", "shield", 6, 9),
        ("standard, griffon standard", "shield", 6, None),
        ("ravening hunger", "shield", 6, None),
    ],
)
def test_flight_and_pursuit(game, units, guard, horde, fled, pursued):
    units(f'20 width:5 traits:"{guard}"', f'5 width:5 traits:"{horde}"')
    result = game(CHARGE, "hit:1 break:6 flee:3 pursue:3")
    runs = (*result.events(UnitFled), *result.events(Pursued))
    assert [one.modifier.distance(*one.faces) for one in runs] == [*filter(None, (fled, pursued))]
    assert game.unit("Horde").models == (0 if pursued and pursued >= fled else 5)


@pytest.mark.parametrize("traits", ["bloodgreed", "ravenous", "standard, griffon standard"])
def test_some_never_overrun(game, units, traits):
    units(f'5 width:5 traits:"{traits}"', "5 width:5")
    assert not game(CHARGE, "Guard/hit:6 wound:6").events(Overran)
    assert not game.unit("Horde").models


async def test_a_flight_names_the_rule_that_changed_it(table):
    await table.play("""/unit add Guard 20 width:5
        /unit add Horde 5 width:5 side:Blue traits:resolute""")
    said = await table(CHARGE, f"{'1 ' * 10} 6 6 3 3 1 1")
    assert "Horde flee 5″ (3+3−1, with resolute)" in said


def test_flaming_shots_at_a_rune_of_the_furnace_are_refused(game, units):
    units('3 weapon:"flame cannon"', '1 traits:"rune of the furnace"')
    game.refuses("/unit shoot Guard Horde range:10", "cannot hurt Horde (rune of the furnace)")


def test_the_roughest_odds_keep_an_ending_of_a_long_round(game, units):
    units(f'11 width:4 {OGRE} traits:"bull charge"', "30 width:10")
    approach = UnitCharge("Guard", "Horde", None, 8).approach(game.state)
    assert fight_odds(fight_after_charge(game.state, approach), negligible=0.9).wins == 1


@pytest.mark.parametrize(
    ("horde", "named"),
    [
        ("armour:5", ("shield",)),
        ("armour:5 melee:halberd", ("no use of the target's shield",)),
        ("melee:halberd", ()),
    ],
)
def test_a_result_says_whether_a_shield_helped_or_was_put_away(game, units, horde, named):
    units("5", f"5 traits:shield {horde}")
    result = game(CHARGE, f"Guard/hit:6 hit:1 wound:6 armour:1 {PASS}")
    assert strikes_by(result)[0].blows.special_rules == named
