"""Which models strike in a fight, at whom, and in what order."""

import pytest

from rules.land.close_combat import Fought

CHARGE = "/unit fight Guard Horde charging:true"
FIGHT = "/unit fight Guard Horde"
MISS = "hit:1 break:1,1"
HERO = 'profile:"4 3 3 3 3 2 3 2 7"'


@pytest.fixture
def units(game):
    def units(guard, horde, *more):
        steady = (f"/unit add Guard {guard}", f"/unit add Horde side:Blue {horde}")
        game.play("\n".join((*steady, *more)))

    return units


def order_of(result):
    return [roll.by for roll in result.rolls("hit") if not roll.reroll]


@pytest.mark.parametrize(
    ("guard", "horde", "face", "dice"),
    [
        ("5 width:5", "10 width:10", "flank", (3, 1)),
        ("5 width:5", "20 width:5", "flank", (5, 4)),
        ("5 width:5", "20 width:5", "rear", (5, 5)),
        ("10 width:10", "5 width:5", "front", (7, 5)),
        ("10 width:10", "1 width:1", "front", (3, 1)),
        # Five 25 mm bases span six and a quarter of 20 mm, and so touch eight.
        ("5 width:5 traits:cavalry", "10 width:10", "front", (5, 8)),
        ("5 width:5", "20 width:5 melee:spear", "front", (5, 10)),
        ("5 width:5", "20 width:5 melee:spear", "flank", (5, 4)),
        ("5 width:5", "20 width:5 traits:champion", "front", (5, 6)),
        ("5 width:5", "20 width:5 traits:champion", "flank", (5, 4)),
    ],
)
def test_only_models_in_contact_strike(game, units, guard, horde, face, dice):
    units(guard, horde)
    result = game(f"{CHARGE} face:{face}", MISS)
    assert (result.dice("hit", "Guard"), result.dice("hit", "Horde")) == dice


def test_a_corner_model_strikes_only_once(game, units):
    units("5 width:5", "20 width:5", "/unit add Wing 5 width:5", "/unit charge Guard Horde")
    game("/unit charge Wing Horde face:flank")
    strikes = game(FIGHT, MISS).event(Fought).fight.attacks
    back = [(one.target, len(one.hit.faces)) for one in strikes if one.unit == "Horde"]
    assert back == [("Guard", 5), ("Wing", 3)]


def test_two_units_share_one_front(game, units):
    units("5 width:5", "4 width:4", "/unit add Wing 5 width:5", "/unit charge Guard Horde")
    game("/unit charge Wing Horde")
    result = game(FIGHT, MISS)
    assert [result.dice("hit", name) for name in ("Guard", "Wing", "Horde")] == [4, 4, 4]


def test_on_the_map_the_bases_that_touch_strike(game):
    game.play("""/game new land map:true
        /weather set Clear
        /unit add Guard 5 width:5 at:"20,24" heading:E
        /unit add Horde 20 width:10 side:Blue at:"30,24" heading:S
        /turn next
        /unit charge Guard Horde""")
    result = game(FIGHT, MISS)
    assert (result.dice("hit", "Guard"), result.dice("hit", "Horde")) == (4, 2)


@pytest.mark.parametrize(
    ("width", "face", "dice"), [(5, "front", (4, 2)), (5, "flank", (2, 0)), (11, "front", (6, 2))]
)
def test_a_character_takes_a_place_in_the_front_rank(game, units, width, face, dice):
    units("5 width:5", f"10 width:{width}", f"/unit add Chief {HERO} side:Blue with:Horde")
    result = game(f"{CHARGE} face:{face}", MISS)
    assert (result.dice("hit", "Horde"), result.dice("hit", "Chief")) == dice


@pytest.mark.parametrize("how", ["by name", "by standing order"])
def test_at_most_three_models_strike_a_character(game, units, how):
    units("5 width:5", "10 width:5", f"/unit add Chief {HERO} side:Blue with:Horde")
    if how == "by standing order":
        game("/unit orders Guard strike:characters")
    order = CHARGE.replace("Horde", "Chief") if how == "by name" else CHARGE
    result = game(order, "Guard/hit:6 hit:1 wound:6 break:1,1")
    # The third wound on the Chief is lost.
    assert (game.unit("Chief").models, game.unit("Horde").models) == (0, 8)
    assert result.event(Fought).fight.scores[0]["wounds"] == 4


def test_surplus_wounds_on_the_troops_never_reach_a_character(game, units):
    units("5 width:5 traits:champion", "2 width:5", f"/unit add Chief {HERO} side:Blue with:Horde")
    game(CHARGE, "Guard/hit:6 hit:1 wound:6 break:1,1")
    assert (game.unit("Horde").models, game.unit("Chief").wounded) == (0, 0)


@pytest.mark.parametrize(("face", "dice"), [("front", 2), ("flank", 0)])
def test_those_yet_to_strike_turn_on_a_character_who_outlives_his_troops(game, units, face, dice):
    """The Duke slays both troopers. He is one of the three models that touch the Chief."""
    duke = '/unit add Duke profile:"4 3 3 3 3 2 9 2 7" with:Guard'
    units("5 width:6", "2 width:5", f"/unit add Chief {HERO} side:Blue with:Horde", duke)
    result = game(f"{CHARGE} face:{face}", "Duke/hit:6 Guard/hit:6,1 hit:1 wound:6 break:1,1")
    assert (result.dice("hit", "Guard"), game.unit("Chief").wounded) == (dice, bool(dice))


def test_a_champion_falls_last(game, units):
    units("5 width:5", "6 width:5 traits:champion")
    result = game(CHARGE, "Guard/hit:6 hit:1 wound:6 break:1,1 flee:6 pursue:1")
    assert result.dice("hit", "Horde") == 2


DRAGON = 'profile:"4 3 3 3 3 2 3 1 9, mount 6 3 0 5 5 4 2 3 7" traits:rides-large-monster width:1'


@pytest.mark.parametrize(("strike", "wounds"), [("troops", (1, 0)), ("monsters", (0, 1))])
def test_blows_fall_on_a_rider_unless_they_are_aimed_at_his_monster(game, units, strike, wounds):
    units("1 width:1", DRAGON, *["/unit orders Guard strike:monsters"] * (strike == "monsters"))
    result = game(CHARGE, "Guard/hit:6 hit:1 wound:6 break:1,1")
    assert (game.unit("Horde").wounded, game.unit("Horde").mount_wounded) == wounds
    assert result.roll("wound", "Guard").needs == (4 if strike == "troops" else 6)


def test_a_monster_strikes_although_its_rider_has_just_been_slain(game, units):
    units("5 width:5", DRAGON)
    result = game(CHARGE, "Guard/hit:6 hit:1 wound:6 break:1,1 monster:1,1")
    assert result.dice("hit", "Horde") == 3
    assert game.unit("Horde").profile.wounds == 4


@pytest.mark.parametrize(
    ("guard", "horde", "order", "first"),
    [
        ("", 'traits:"strikes first"', CHARGE, "Horde"),
        ("", 'traits:"strikes first" melee:"great weapon"', CHARGE, "Horde"),
        ('traits:"strikes last"', "", CHARGE, "Horde"),
        ('melee:"great weapon"', 'profile:"4 3 3 3 3 1 1 1 7"', FIGHT, "Horde"),
        (
            'melee:"great weapon"',
            'melee:"great weapon" profile:"4 3 3 3 3 1 2 1 7"',
            FIGHT,
            "Guard",
        ),
        (
            'traits:"strikes first"',
            'traits:"strikes first" profile:"4 3 3 3 3 1 4 1 7"',
            CHARGE,
            "Horde",
        ),
    ],
)
def test_the_order_of_striking(game, units, guard, horde, order, first):
    units(f"5 width:5 {guard}", f"5 width:5 {horde}")
    result = game(order, MISS)
    assert (order_of(result)[0], result.rolls("roll-off")) == (first, [])


def test_chargers_strike_in_the_order_that_they_charged(game, units):
    units('5 width:5 profile:"4 3 3 3 3 1 9 1 7"', "20 width:5", "/unit add Wing 5 width:5")
    game.play("/unit charge Wing Horde face:rear\n/unit charge Guard Horde")
    assert order_of(game(FIGHT, MISS))[:2] == ["Wing", "Guard"]


@pytest.mark.parametrize(("face", "left"), [(4, (5, 0)), (3, (0, 5))])
def test_equals_roll_off_and_nothing_is_simultaneous(game, units, face, left):
    units("5 width:5", "5 width:5")
    game(FIGHT, f"roll-off:{face} hit:6 wound:6")
    assert (game.unit("Guard").models, game.unit("Horde").models) == left


def test_the_last_rounds_winner_goes_first_among_equals(game, units):
    units("5 width:5", "6 width:5", "/turn next")
    game(CHARGE, MISS)
    result = game.play(f"/turn next\ndice {MISS}\n/unit fight Horde Guard")
    assert (order_of(result), result.rolls("roll-off")) == (["Horde", "Guard"], [])


async def test_a_ridden_monsters_wounds_are_shown(table):
    await table.play(f"""/unit add Guard 1 width:1
        /unit add Horde side:Blue {DRAGON}
        /unit orders Guard strike:monsters""")
    said = await table.play(f"dice Guard/hit:6 wound:6 {MISS}\n{CHARGE}")
    assert "The monster of Horde has 3/4 wounds left" in said
    assert "monster at 3/4 wounds" in await table("/unit show Horde")
