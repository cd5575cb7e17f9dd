"""Weapons, command, challenges and special rules in a fight, with the sixth edition's numbers."""

import pytest

from rules.land.close_combat import Fought
from rules.record import replace

CHARGE = "/unit fight Guard Horde charging:true"
NEXT_ROUND = "/unit fight Horde Guard"
MISS = "hit:1 break:1,1 fear:1,1 terror:1,1"
ONLY_GUARD_HITS = f"Guard/hit:4 {MISS}"
STEADY = "20 width:5 traits:unbreakable"


@pytest.fixture
def units(game):
    def units(guard, horde, *more):
        lines = (f"/unit add Guard {guard}", f"/unit add Horde side:Blue {horde}", *more)
        game.play("\n".join((*lines, "/turn next")))

    return units


def fight_of(result):
    return result.event(Fought).fight


def two_rounds(game, dice):
    first = game(CHARGE, dice)
    game("/turn next")
    return first, game(NEXT_ROUND, dice)


@pytest.mark.parametrize(
    ("weapon", "first", "later"),  # each strike's attacks, Strength, and the enemy's save from 4+
    [
        ("flail", [(5, 5, 6)], [(5, 3, 4)]),
        ("morning star", [(5, 4, 5)], [(5, 3, 4)]),
        ("halberd", [(5, 4, 5)], [(5, 4, 5)]),
        ("hand weapon and pistol", [(5, 3, 4), (5, 4, 6)], [(10, 3, 4)]),
        ("two pistols", [(10, 4, 6)], [(10, 3, 4)]),
    ],
)
def test_weapons_in_the_first_round_and_after(game, units, weapon, first, later):
    units(f'5 width:5 melee:"{weapon}" traits:unbreakable', f"{STEADY} armour:4")
    rounds = two_rounds(game, f"{ONLY_GUARD_HITS} wound:6 armour:6")
    found = [
        [
            (len(strike.hit.faces), strike.blows.strength, strike.blows.armour.needs)
            for strike in fight_of(result).attacks
            if strike.unit == "Guard"
        ]
        for result in rounds
    ]
    assert found == [first, later]


@pytest.mark.parametrize(
    ("horde", "save"),
    [
        ("traits:shield", 3),
        ("traits:shield melee:spear", 4),
        ("traits:shield melee:halberd", 5),
        ('traits:"shield, cavalry"', 4),
        ('traits:"shield, magical attacks"', 4),
        ("melee:halberd", 4),
    ],
)
def test_a_shield_depends_on_the_weapon(game, units, horde, save):
    units("5 width:5", f"20 width:5 armour:4 {horde}")
    assert game(CHARGE, f"{ONLY_GUARD_HITS} wound:6 armour:6").roll("armour").needs == save


def test_poison_wounds_on_a_six_to_hit(game, units):
    units("5 width:5 traits:poison", f"{STEADY} armour:6")
    result = game(CHARGE, "Guard/hit:6,6,4,1,1 hit:1 wound:1 armour:1")
    assert (result.dice("wound"), result.dice("armour"), game.unit("Horde").models) == (1, 2, 18)


@pytest.mark.parametrize(
    ("horde", "dice", "left"),
    [
        ("armour:1", "armour:6", 0),
        ("traits:cavalry unit-strength:2 armour:1", "armour:6", 0),
        ("traits:regeneration", "regenerate:6", 0),
        ("ward:4", "ward:4", 3),
        ("unit-strength:3", "", 2),
    ],
)
def test_a_killing_blow_slays_a_man_sized_model(game, units, horde, dice, left):
    units('1 width:1 traits:"killing blow"', f'1 width:1 profile:"4 3 3 3 3 3 3 1 10" {horde}')
    result = game(CHARGE, f"{ONLY_GUARD_HITS} wound:6 {dice}")
    horde = game.unit("Horde")
    assert horde.models * 3 - horde.wounded == left
    assert fight_of(result).scores[0]["wounds"] == 3 - left


@pytest.mark.parametrize(("guard", "left", "wounds"), [("", 3, 2), ('"flaming attacks"', 0, 5)])
def test_the_slain_regenerate_after_the_blows_and_before_the_result(
    game, units, guard, left, wounds
):
    units(f"5 width:5 traits:{guard or 'none'}", "5 width:5 traits:regeneration")
    result = game(CHARGE, f"{ONLY_GUARD_HITS} wound:6 regenerate:4,4,4,3,3")
    assert (game.unit("Horde").models, fight_of(result).scores[0]["wounds"]) == (left, wounds)
    assert not result.rolls("hit", "Horde")
    assert bool(game.unit("Guard").contacts) == bool(left)


@pytest.mark.parametrize(
    ("guard", "left"), [("poison", 20), ('"magical attacks"', 15), ("daemon", 15), ("ethereal", 15)]
)
def test_only_magic_hurts_the_ethereal(game, units, guard, left):
    units(f"5 width:5 traits:{guard}", '20 width:5 traits:"ethereal, unbreakable"')
    game(CHARGE, f"Guard/hit:6 {MISS} wound:6")
    assert game.unit("Horde").models == left


def test_multiple_wounds_are_capped_for_each_model_and_then_summed(game, units):
    units('3 width:3 traits:"multiple wounds D6"', f'{STEADY} profile:"4 3 3 3 3 3 3 1 7"')
    game(CHARGE, f"{ONLY_GUARD_HITS} wound:6 wounds:6,2,2")
    assert (game.unit("Horde").models, game.unit("Horde").wounded) == (18, 1)


def test_hatred_is_not_renewed_by_a_later_charger(game, units):
    units("5 width:5", '5 width:5 traits:"hatred, unbreakable"', "/unit add Wing 5 width:5")
    first = game(CHARGE, MISS)
    game.play("/turn next\n/turn next\n/unit charge Wing Horde face:flank")
    later = game("/unit fight Guard Horde", MISS)
    assert [sum(roll.reroll for roll in one.rolls("hit")) for one in (first, later)] == [1, 0]


def test_frenzy_is_for_riders_and_is_lost_with_a_round(game, units):
    horse = 'profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 3 3 1 1 1 5"'
    units(f"5 width:5 {horse} traits:frenzy", STEADY)
    rounds = two_rounds(game, MISS)
    assert [[len(r.faces) for r in one.rolls("hit", "Guard")] for one in rounds] == [
        [10, 5],
        [5, 5],
    ]


@pytest.mark.parametrize(("models", "face", "dice"), [(4, 1, 2), (5, 3, 2), (5, 4, 3)])
def test_half_of_a_stupid_unit_strikes(game, units, models, face, dice):
    units("5 width:5", f"{models} width:5 traits:stupidity")
    stupid = replace(game.unit("Horde"), is_stupid=True)
    game.state = replace(game.state, units=game.state.units | {stupid.id: stupid})
    assert game(CHARGE, f"{MISS} stupidity:{face}").dice("hit", "Horde") == dice


@pytest.mark.parametrize(
    ("guard", "horde", "margin"),
    [
        ("musician", "none", 1),
        ("none", "musician", -1),
        ("musician", "musician", 0),
        ("standard", "musician", 1),
        ("standard", "standard", 0),
    ],
)
def test_a_musician_wins_only_a_draw(game, units, guard, horde, margin):
    units(f"5 width:5 traits:{guard}", f"5 width:5 traits:{horde}")
    assert fight_of(game(CHARGE, MISS)).margin == margin


def test_standards_count_once_a_side(game, units):
    units("5 width:5 traits:standard", "6 width:6", "/unit add Herald traits:bsb with:Guard")
    assert fight_of(game(CHARGE, MISS)).scores[0] == {"wounds": 0, "standard": 1}


@pytest.mark.parametrize(
    ("guard", "dice", "ours", "ranks"),
    [
        ("5 width:5", MISS, {"flank": 1}, 0),
        ("4 width:4", MISS, {}, 3),
        ("5 width:5 traits:skirmisher", MISS, {"flank": 1}, 3),
        # It was strong enough when the ranks were counted, but not when the round ended.
        ("5 width:5", f"Horde/hit:6,1,1,1 wound:6 {MISS}", {}, 0),
    ],
)
def test_a_flank_attack_needs_unit_strength_five(game, units, guard, dice, ours, ranks):
    units(guard, STEADY)
    scores = fight_of(game(f"{CHARGE} face:flank", dice)).scores
    assert (scores[0], scores[1].get("ranks", 0)) == ({"wounds": 0} | ours, ranks)


def test_a_side_that_is_wiped_out_has_lost(game, units):
    units("5 width:5", "2 width:2 traits:standard position:high-ground")
    result = game(f"{CHARGE} bonus:-9", f"{ONLY_GUARD_HITS} wound:6")
    assert fight_of(result).margin > 0
    assert not result.rolls("break")


@pytest.mark.parametrize(
    ("guard", "horde", "needs"),  # None if it breaks with no test
    [
        ("6 width:6 traits:fear", "5 width:5", None),
        ("6 width:6 traits:fear", "5 width:5 traits:frenzy", None),
        ("6 width:6 traits:terror", "5 width:5 traits:fear", None),
        ('5 width:5 traits:"fear, standard"', "5 width:5", 6),
        ("6 width:6 traits:fear", "5 width:5 traits:fear", 6),
        ("6 width:6 traits:fear", "5 width:5 traits:immune-to-psychology", 6),
        ("6 width:6 traits:fear", "5 width:5 traits:stubborn", 7),
    ],
)
def test_defeat_by_a_larger_enemy_that_causes_fear(game, units, guard, horde, needs):
    units(guard, horde)
    result = game(CHARGE, f"{MISS} flee:6 pursue:1")
    assert [roll.needs for roll in result.rolls("break")] == [needs] * bool(needs)
    assert game.unit("Horde").fleeing == (not needs)


def test_a_character_who_causes_fear_counts_only_himself(game, units):
    units("6 width:6", "5 width:5", "/unit add Wight traits:fear with:Guard")
    assert game(CHARGE, MISS).roll("break").needs == 6


@pytest.mark.parametrize(
    ("horde", "leader", "needs"),
    [
        ("stubborn", 'profile:"4 3 3 3 3 1 3 1 9"', 7),
        ("stubborn", 'profile:"4 3 3 3 3 1 3 1 9" traits:stubborn', 9),
        ("none", 'profile:"4 3 3 3 3 1 3 1 9" traits:stubborn', 6),
    ],
)
def test_a_stubborn_character_does_not_make_his_unit_so(game, units, horde, leader, needs):
    units(
        "6 width:6", f"5 width:5 traits:{horde}", f"/unit add Chief {leader} side:Blue with:Horde"
    )
    assert game(f"{CHARGE} bonus:3", MISS).roll("break").needs == needs


@pytest.mark.parametrize(("herald", "left"), [("character", 2), ("bsb", 3)])
def test_the_undead_crumble_less_near_their_battle_standard(game, units, herald, left):
    units("5 width:5", "5 width:5 traits:undead", f"/unit add Herald side:Blue traits:{herald}")
    result = game(f"{CHARGE} bonus:3", MISS)
    assert (game.unit("Horde").models, result.rolls("break")) == (left, [])


@pytest.mark.parametrize(("dice", "left"), [("2,2", 5), ("3,3", 3), ("3,4", 2), ("4,4", 0)])
def test_beaten_daemons_are_unstable(game, units, dice, left):
    units("5 width:5", "5 width:5 traits:daemon")
    game(f"{CHARGE} bonus:3", f"hit:1 fear:1,1 break:{dice}")
    assert (game.unit("Horde").models, game.unit("Horde").fleeing) == (left, False)


def test_a_defended_obstacle_needs_sixes_until_the_attacker_wins(game, units):
    units("5 width:5", "5 width:5", "/terrain add hedge", "/unit set Horde inside:hedge")
    needs = []
    for order in (CHARGE, f"{NEXT_ROUND} bonus:-1", "/unit fight Guard Horde"):
        result = game(order, MISS)
        needs.append((result.roll("hit", "Guard").needs, result.roll("hit", "Horde").needs))
        game("/turn next")
    assert needs == [(6, 4), (6, 4), (4, 4)]


@pytest.mark.parametrize(
    ("hedge", "traits", "needs"), [(23.3, "none", 6), (23.3, "flyer", 4), (18.3, "none", 4)]
)
def test_on_the_map_the_obstacle_must_be_where_the_units_meet(game, hedge, traits, needs):
    game.play(f"""/game new land map:true
        /weather set Clear
        /terrain add hedge length:6 at:"30,{hedge}" heading:E
        /unit add Guard 5 width:5 profile:"6 3 3 3 3 1 3 1 7" at:"30,17" heading:N traits:{traits}
        /unit add Horde 5 width:5 side:Blue at:"30,24.4" heading:S
        /turn next""")
    assert game(CHARGE, MISS).roll("hit", "Guard").needs == needs


HERO = '/unit add Hero profile:"4 6 3 6 4 2 6 8 8" traits:unbreakable with:Guard'
BOSS = '/unit add Boss profile:"4 3 3 3 3 2 3 1 9" side:Blue traits:unbreakable with:Horde'
CHALLENGE = f"{CHARGE} challenge:Hero"


@pytest.mark.parametrize(("hits", "overkill"), [("6,6,6,1,1,1,1,1", 1), ("6", 5)])
def test_overkill_adds_at_most_five(game, units, hits, overkill):
    units("5 width:5", STEADY, HERO, BOSS)
    score = fight_of(game(CHALLENGE, f"Hero/hit:{hits} hit:1 wound:6")).scores[0]
    assert (score["wounds"], score["overkill"], game.unit("Horde").models) == (2, overkill, 20)


def test_a_challenge_keeps_others_out_and_goes_on(game, units):
    units(
        "5 width:5 traits:unbreakable", STEADY, HERO, BOSS, "/unit orders Horde strike:characters"
    )
    rounds = [game(CHALLENGE, MISS), game.play(f"/turn next\ndice {MISS}\n{NEXT_ROUND}")]
    for result in rounds:
        targets = {strike.unit: strike.target for strike in fight_of(result).attacks}
        assert targets == {"Hero": "Boss", "Boss": "Hero", "Guard": "Horde", "Horde": "Guard"}


def test_a_champion_answers_and_dies_alone(game, units):
    units("5 width:5", '5 width:5 traits:"champion, unbreakable"', HERO)
    game(CHALLENGE, "Hero/hit:6 hit:1 wound:6")
    assert game.unit("Horde").models == 4
    later = game.play(f"/turn next\ndice {MISS}\n{NEXT_ROUND}")
    assert later.dice("hit", "Horde") == 4


def test_the_best_fighter_answers(game, units):
    lord = '/unit add Lord profile:"4 6 3 4 5 3 3 4 7" side:Blue with:Horde'
    units(
        "5 width:5",
        "5 width:5 traits:champion",
        HERO,
        BOSS,
        lord,
        "/unit orders Hero challenge:issue",
    )
    duel = fight_of(game(CHARGE, MISS)).duel
    assert (duel.challenger, duel.opponent) == ("Hero", "Lord")


def test_one_who_refuses_neither_fights_nor_leads(game, units):
    units("5 width:5", "5 width:5", HERO, BOSS, "/unit orders Boss challenge:refuse")
    result = game(f"{CHALLENGE} bonus:1", MISS)
    assert (result.dice("hit", "Boss"), result.roll("break").needs) == (0, 6)
    assert result.dice("hit", "Horde") == 5


def test_a_lone_character_cannot_refuse(game, units):
    units("5 width:5", "1 width:1 traits:character", HERO, "/unit orders Horde challenge:refuse")
    result = game(CHALLENGE, MISS)
    assert (fight_of(result).duel.outcome, result.dice("hit", "Guard")) == ("accepted", 0)


def test_only_a_character_or_a_champion_of_ones_own_can_challenge(game, units):
    units("5 width:5", "5 width:5", BOSS)
    game.refuses(f"{CHARGE} challenge:Guard", "Name a character")
    game.refuses(f"{CHARGE} challenge:Boss", "not on your side")


async def test_a_result_names_its_rules_and_why_explains_them(table):
    await table.play("""/unit add Guard 20 width:5 traits:hatred melee:flail
        /unit add Horde 5 width:5 side:Blue profile:"4 3 3 3 3 1 3 1 5"
        /unit add Warboss side:Blue traits:general profile:"4 3 3 3 3 1 3 1 9\"""")
    said = await table.play(f"dice hit:1 break:1,1\n{CHARGE}")
    assert "with hatred and flail" in said
    assert "on Warboss's Leadership of 9" in said
    why = await table("press Why?")
    assert "roll their misses again" in why
    assert "may use his Leadership" in why


def test_every_wound_in_a_challenge_may_be_regenerated(game, units):
    units("5 width:5", STEADY, HERO, BOSS.replace("unbreakable", "unbreakable,regeneration"))
    result = game(CHALLENGE, "Hero/hit:6 hit:1 wound:6 regenerate:4,4,4,1,1,1,1,1")
    assert (result.dice("regenerate"), fight_of(result).scores[0]["overkill"]) == (8, 3)


def test_a_living_character_tests_when_his_unit_has_crumbled_away(game, units):
    units("20 width:5", "3 width:3 traits:undead", BOSS.replace("unbreakable", "none"))
    assert game(CHARGE, MISS).roll("break", "Boss").needs == 9 - 4


def test_a_general_is_a_character(game, units):
    units("5 width:5", "1 width:1 traits:general", HERO)
    assert fight_of(game(CHALLENGE, MISS)).duel.opponent == "Horde"


def test_squads_test_for_fear_at_a_boarding(game):
    game.play("/ship add sloop Wren\n/ship add sloop Prize side:Blue")
    game.play("/unit add Ghouls 2 traits:terror aboard:Wren\n/unit add Crew 3 aboard:Prize")
    result = game("/ship board Wren Prize", "fear:6,6 hit:1")
    assert (result.roll("fear", "Crew").needs, result.roll("hit", "Crew").needs) == (7, 6)
