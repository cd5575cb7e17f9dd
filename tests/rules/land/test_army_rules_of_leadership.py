"""What the armies' rules and magic items do to tests and to joining. Leadership is usually 7."""

import pytest

from rules.land.charge_forecast import forecast_charge
from rules.land.charges import UnitCharge

CHARGE = "/unit fight Guard Horde charging:true"
LOSE = "hit:1 fear:1"
GENERAL = '/unit add Lord side:Blue traits:general profile:"4 3 3 3 3 1 3 1 8"'


def joining(traits):
    return f'/unit add Hero side:Blue traits:"{traits}" with:Horde'


@pytest.mark.parametrize(
    ("models", "more", "needs"), [(5, (), 7), (10, (), 8), (20, (), 10), (10, (GENERAL,), 9)]
)
def test_skaven_add_their_ranks(game, list_units, models, more, needs):
    list_units("5", f'{models} width:5 traits:"strength in numbers"', *more)
    assert game("/unit test Horde").roll("test").needs == needs


def test_skaven_have_no_ranks_when_taken_in_the_flank(game, list_units):
    list_units("5 width:5", '20 width:5 traits:"strength in numbers"')
    game("/unit charge Guard Horde face:flank")
    assert game("/unit test Horde").roll("test").needs == 7


def test_the_odds_count_the_ranks_that_are_left(game, list_units):
    """Nobody wounds the Guard, who outnumber and have 3 ranks. Each rat slain may cost a rank."""
    list_units('20 width:5 profile:"4 3 3 3 9 1 3 1 7"', '9 width:5 traits:"strength in numbers"')
    approach = UnitCharge("Guard", "Horde", None, 3).approach(game.state)
    totals = [one + two for one in range(1, 7) for two in range(1, 7)]
    slain = [1 * 243, 5 * 81, 10 * 27, 10 * 9, 5 * 3, 1]  # of 1024, for 5 attacks at 1 in 4
    limits = [7 + (fallen == 0) - (3 + fallen) for fallen in range(6)]
    fails = (sum(total > limit for total in totals) / 36 for limit in limits)
    expected = sum(ways / 1024 * fail for ways, fail in zip(slain, fails, strict=True))
    assert forecast_charge(game.state, approach).breaks == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(("hero", "needs"), [("slann", 7), ("character", 3)])
def test_temple_guard_are_stubborn_with_a_slann(game, list_units, hero, needs):
    list_units("20 width:5", '5 width:5 traits:"sacred duty"', joining(hero))
    assert game(CHARGE, f"{LOSE} break:1").roll("break").needs == needs


def test_a_rod_of_command_passes_one_break_test_even_against_fear(game, list_units):
    list_units("20 width:5 traits:fear", "5 width:5", joining("rod of command"), "/turn next")
    game(CHARGE, f"{LOSE} break:6")
    assert not game.unit("Horde").fleeing
    game("/turn next")
    assert game("/unit fight Horde Guard", LOSE).rolls("flee", "Horde")


def test_laurels_are_used_up_by_their_second_roll(game, list_units):
    list_units("20 width:5", "5 width:5", joining("fistful of laurels"), "/turn next")
    assert len(game(CHARGE, f"{LOSE} break:6,6,1,1").rolls("break")) == 2
    game("/turn next")
    assert len(game("/unit fight Horde Guard", f"{LOSE} break:6").rolls("break")) == 1


def test_the_crazed_pass_every_test(game, list_units):
    list_units("5", "5 traits:crazed")
    assert game("/unit test Horde modifier:-5", "test:6").roll("test").needs == 12


@pytest.mark.parametrize(
    ("horde", "friend", "rolls"),
    [
        ("mark of chaos undivided", "character", 2),
        ("mark of slaanesh", "character", 0),
        ("spawning of tlazcotl", "character", 0),
        ("clan moulder", "beastmaster", 2),
        ("clan moulder", "master controller", 2),
        ("skaven", "beastmaster", 1),
    ],
)
def test_a_failed_fear_test(game, list_units, horde, friend, rolls):
    near = f'/unit add Friend side:Blue traits:"{friend}"'
    list_units("5 traits:fear", f'20 traits:"{horde}"', near)
    assert len(game("/unit charge Guard Horde", "fear:6").rolls("fear")) == rolls


def test_beasts_use_a_master_controllers_leadership(game, list_units):
    master = GENERAL.replace("general", '"master controller"')
    list_units("5", '5 traits:"clan moulder"', master)
    assert game("/unit test Horde").roll("test").needs == 8


@pytest.mark.parametrize(
    "banner", ["totem of prophecy", "sacred standard of the horned rat", "master rune of fear"]
)
def test_a_banner_makes_its_bearers_unit_cause_fear(game, list_units, banner):
    list_units("5", "5", joining(f"battle standard, {banner}"), "/unit add Bats 5 traits:fear")
    assert game("/unit charge Guard Horde", "fear:1").rolls("fear", "Guard")
    assert not game("/unit charge Bats Horde").rolls("fear")


@pytest.mark.parametrize(("reaction", "rolls"), [("flee", 2), ("hold", 1)])
def test_rat_riders_rally_again_only_after_choosing_to_flee(game, list_units, reaction, rolls):
    list_units("20 traits:fear", f'10 traits:"catch us if you can" reaction:{reaction}')
    game("/turn next")
    game("/unit charge Guard Horde distance:8", "fear:6 flee:6")
    game("/turn next")
    assert len(game("/weather rally unit:Horde", "rally:6").rolls("rally")) == rolls


@pytest.mark.parametrize(("face", "acts"), [(1, False), (2, True)])
def test_gnoblars_bicker_on_a_one(game, list_units, face, acts):
    list_units("10 weapon:bow traits:bicker", "5")
    game("/turn next", f"bicker:{face}")
    if acts:
        assert game("/unit shoot Guard Horde range:5", "hit:1").rolls("hit")
    else:
        game.refuses("/unit shoot Guard Horde range:5", "bickering")
        game.refuses("/unit charge Guard Horde", "bickering")


@pytest.mark.parametrize(
    ("horde", "hero", "joins"),
    [("slayer", "loner", True), ("dwarf", "loner", False), ("crazed", "unbreakable", False)],
)
def test_who_may_join(game, list_units, horde, hero, joins):
    list_units("5", f"5 traits:{horde}")
    if joins:
        game(joining(hero))
        assert game.unit("Hero").joined
    else:
        game.refuses(joining(hero), "cannot join")


def test_lightning_only_makes_dragon_ogres_frenzied(game, list_units):
    list_units('3 position:high-ground traits:"storm rage"', "5", '/weather set "Severe Lightning"')
    assert not game("/turn next", "lightning:1").rolls("wound")
    assert (game.unit("Guard").models, "frenzy" in game.unit("Guard").rules) == (3, True)
