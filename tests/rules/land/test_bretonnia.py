"""The rules and items of Bretonnia. A unit with no profile is 4 3 3 3 3 1 3 1 7."""

import pytest

from rules.land.close_combat import Fought
from rules.land.movement import MoveUnit
from rules.land.victory import points_lost

BLOCK = "10 width:5 base:25"  # about 5″ wide and 2″ deep
CHARGE = "/unit fight Guard Horde charging:true distance:5"
VOW = """traits:"knight's vow" """
RIDERS = 'profile:"4 3 3 3 3 1 3 1 8, mount 8 3 0 3 3 1 3 1 5"'
KNIGHTS = f"{RIDERS} {VOW}"
PEASANTS = f"""{BLOCK} traits:"peasant's duty" """
MAP = "/game new land map:true\n/weather set Clear"


def ward_against(game, name, strength=3):
    rolls = game(f"/unit hit {name} 1 {strength}", "wound:6 ward:6 panic:1").rolls("ward")
    return rolls[0].needs if rolls else None


def is_blessed(game, name):
    return "blessing of the lady" in game.unit(name).rules


@pytest.mark.parametrize("vow", ["knight's vow", "questing vow", "grail vow"])
@pytest.mark.parametrize(("strength", "needs"), [(4, 6), (5, 5)])
def test_the_blessing_is_better_against_strength_five(game, list_units, vow, strength, needs):
    list_units(f'{BLOCK} traits:"{vow}"')
    assert ward_against(game, "Guard", strength) == needs


def test_the_blessing_covers_a_monstrous_mount(game, list_units):
    profile = 'profile:"4 3 3 3 3 2 3 1 8, mount 8 4 0 5 5 4 4 4 8"'
    list_units(BLOCK, f"""1 width:1 {profile} traits:"knight's vow, rides monster" """)
    game("/unit orders Guard strike:monsters")
    assert game(CHARGE, "Guard/hit:6 Horde/hit:1 wound:6 ward:6").roll("ward").needs == 6


def test_fleeing_loses_the_blessing_for_good(game, list_units):
    list_units(BLOCK, f"{BLOCK} {VOW} reaction:flee", f"/unit add Lord side:Blue with:Horde {VOW}")
    game("/unit charge Guard Horde distance:7", "flee:6")
    game("/unit set Horde fleeing:false")
    assert ward_against(game, "Horde") is None and not is_blessed(game, "Lord")


@pytest.mark.parametrize(
    ("answer", "keeps"), [("", True), ("/unit orders Horde challenge:refuse", False)]
)
def test_refusing_a_challenge_loses_the_blessing_before_any_blow(game, list_units, answer, keeps):
    list_units(f"{BLOCK} traits:champion", f"""{BLOCK} traits:"knight's vow, champion" """)
    game.play(f"/unit orders Guard challenge:issue\n{answer}")
    result = game(CHARGE, "Guard/hit:6,1,1,1,1 Horde/hit:1 wound:6 ward:6 break:1")
    assert bool(result.rolls("ward")) == is_blessed(game, "Horde") == keeps


@pytest.fixture
def start(game):
    def start(red, blue, choice=""):
        game.play(f"""/game new land
            /game join Red
            /weather set Clear
            /unit add Guard {red}
            as ben
            /game join Blue
            /unit add Horde {blue}
            /game ready
            as ana
            {choice}""")
        return game("/game ready", "roll-off:6,1")

    return start


@pytest.mark.parametrize(
    ("blue", "choice", "first", "blessed"),
    [
        ("", "", "Blue", True),
        ("", "/army pray false", "Red", False),
        ("", "/army pray false\n/army pray true", "Blue", True),
        (VOW, "", "Red", True),
    ],
)
def test_praying_costs_the_roll_for_the_first_turn(game, start, blue, choice, first, blessed):
    start(f"10 {VOW}", f"10 {blue}", choice)
    assert (game.state.first, is_blessed(game, "Guard")) == (first, blessed)
    game.refuses("/army pray true", "too late")


def test_knights_listed_later_are_not_blessed_for_nothing(game, start):
    start("10", "10")
    game(f"/unit add Late 5 {VOW}")
    game.allow()
    assert not is_blessed(game, "Late")


def test_only_knights_may_choose_whether_to_pray(game, list_units):
    list_units()
    game.refuses("/army pray false", "nothing to pray for")


@pytest.mark.parametrize(
    ("guard", "order", "fighters", "ranks"),
    [
        ("9 width:3", CHARGE, 7, 2),
        ("8 width:3", CHARGE, 7, 1),
        ("7 width:3", CHARGE, 6, 1),
        ("9 width:3", "/unit fight Guard Horde", 3, 2),
        ("8 width:4", CHARGE, 4, 1),
        ("7 width:4", CHARGE, 4, 0),
    ],
)
def test_a_lance_has_ranks_of_three_and_its_sides_fight_on_a_charge(
    game, list_units, guard, order, fighters, ranks
):
    list_units(f"{guard} {KNIGHTS}", BLOCK)
    result = game(order, "hit:1 break:1")
    assert result.dice("hit", "Guard") == 2 * fighters  # each has a steed
    fight = result.event(Fought).fight
    assert fight.scores[0].get("ranks", 0) == ranks
    assert any("lance formation" in one.special_rules for one in fight.attacks) == (fighters > 4)


def test_a_character_takes_a_place_in_the_lance(game, list_units):
    list_units(f"8 width:3 {KNIGHTS}", BLOCK, f"/unit add Lord with:Guard {KNIGHTS}")
    result = game(CHARGE, "hit:1 break:1")
    assert (result.dice("hit", "Guard"), result.dice("hit", "Lord")) == (12, 2)


@pytest.mark.parametrize(
    ("details", "width"),
    [("cavalry", 3), ("cavalry, 5 wide", 5), ("cavalry, flyer", 5), ("shield", 5)],
)
def test_mounted_knights_are_imported_three_wide(game, details, width):
    game(f"""/army import "9 Guard (knight's vow, {details})" """)
    assert game.unit("Guard").width == width


def test_knights_are_deployed_three_wide(game):
    game.play(f"{MAP}\n/unit add Guard 9 {KNIGHTS} at:20,10")
    assert game.unit("Guard").width == 3


@pytest.mark.parametrize(("lost", "tests"), [("peasant's duty", False), ("knight's vow", True)])
def test_knights_ignore_the_loss_of_peasants(game, lost, tests):
    game.play(f"""{MAP}
        /unit add Guard {BLOCK} {VOW} at:20,10
        /unit add Lost 2 width:2 traits:"{lost}" at:26,10""")
    assert bool(game("/unit hit Lost 2 5", "wound:6 ward:1 panic:1").rolls("panic")) == tests


@pytest.mark.parametrize(
    ("vow", "dice"), [("knight's vow", 2), ("questing vow", 4), ("grail vow", 0)]
)
def test_the_higher_vows_resist_fear(game, list_units, vow, dice):
    list_units(f'{BLOCK} traits:"{vow}"', f"{BLOCK} traits:fear")
    assert game("/unit charge Guard Horde distance:5", "fear:6").dice("fear") == dice


def test_grail_knights_wound_the_ethereal(game, list_units):
    list_units(f'{BLOCK} traits:"grail vow"', f"{BLOCK} traits:ethereal")
    assert game(CHARGE, "hit:6").roll("wound", "Guard").needs == 4


@pytest.mark.parametrize(("unit", "character"), [("questing", "knight's"), ("grail", "questing")])
def test_a_lesser_vow_cannot_join_a_higher(game, list_units, unit, character):
    list_units(f'{BLOCK} traits:"{unit} vow"')
    game.refuses(f'/unit add Lord with:Guard traits:"{character} vow"', f"{unit} vow")
    game('/unit add Duke with:Guard traits:"grail vow"')


@pytest.mark.parametrize(("x", "needs"), [(29, 8), (32, 7)])
def test_peasants_use_the_leadership_of_knights_within_six_inches(game, x, needs):
    game.play(f"{MAP}\n/unit add Guard {PEASANTS} at:20,10\n/unit add Sirs 3 {KNIGHTS} at:{x},10")
    assert game("/unit hit Guard 3 5", "wound:6 panic:1").roll("panic").needs == needs


@pytest.mark.parametrize(("trait", "scores"), [("peasant's duty", False), ("shield", True)])
def test_a_peasants_standard_scores_nothing(game, list_units, trait, scores):
    list_units(BLOCK, f'5 width:5 points:50 traits:"standard, {trait}"')
    game(CHARGE, "hit:6 wound:6 armour:1")
    assert game.unit("Guard").captured_standards
    losses = [loss.why for loss in points_lost(game.state, game.unit("Horde"))]
    assert ("standard captured" in losses) == scores


@pytest.mark.parametrize(
    ("traits", "face", "first", "needs"),
    [("", "front", "Horde", 4), ("", "flank", "Guard", 2), (", skirmisher", "front", "Guard", 2)],
)
def test_stakes_take_away_a_charge_to_the_front(game, list_units, traits, face, first, needs):
    quick = 'profile:"4 3 3 3 3 1 4 1 7"'
    list_units(
        f"{BLOCK} traits:cavalry melee:lance",
        f'30 width:5 {quick} traits:"defensive stakes{traits}"',
    )
    result = game(f"{CHARGE} face:{face}", "Guard/hit:6,1,1,1,1 Horde/hit:1")
    assert (result.rolls("hit")[0].by, result.roll("wound").needs) == (first, needs)


def test_stakes_stop_impact_hits(game, list_units):
    list_units("1 width:1 traits:chariot", f'{BLOCK} traits:"defensive stakes"')
    assert not game(CHARGE).rolls("hits")


@pytest.mark.parametrize(("steps", "kept"), [("hold", True), ("turn left", False), ("1", False)])
def test_stakes_are_lost_by_any_move(game, steps, kept):
    game.play(f'{MAP}\n/unit add Guard {BLOCK} traits:"defensive stakes" at:20,10\n/turn next')
    game(MoveUnit("Guard", steps))
    assert ("defensive stakes" in game.unit("Guard").rules) == kept


@pytest.mark.parametrize(("more", "bonus"), [("", 1), ("/unit hit Duke 1 5", 0)])
def test_the_virtue_of_duty_needs_a_living_general(game, list_units, more, bonus):
    list_units(BLOCK, BLOCK, '/unit add Sir with:Guard traits:"virtue of duty"')
    game.play(f'/unit add Duke traits:"character, general"\ndice wound:6\n{more}')
    scores = game(CHARGE, "hit:1").event(Fought).fight.scores
    assert scores[0].get("virtue of duty", 0) == bonus


@pytest.mark.parametrize(("sword", "needs"), [("sword", 2), ("one-handed sword", 4)])
def test_the_sword_of_the_quest_allows_no_armour_save(game, list_units, sword, needs):
    list_units(f'1 width:1 traits:"{sword} of the quest"', f"{BLOCK} armour:2")
    result = game(CHARGE, "Guard/hit:6 Horde/hit:1 wound:6")
    assert (result.roll("wound").needs, result.dice("armour")) == (needs, 0)


@pytest.mark.parametrize(
    ("traits", "strength", "needs"),
    [
        ("knight's vow, dragon's claw", 3, 5),
        ("dragon's claw", 3, None),
        ("knight's vow, banner of defence", 5, 4),
        ("knight's vow, banner of defence", 4, 6),
        ("banner of defence", 5, None),
    ],
)
def test_items_that_improve_the_blessing(game, list_units, traits, strength, needs):
    list_units(f'{BLOCK} traits:"{traits}"')
    assert ward_against(game, "Guard", strength) == needs


def test_the_valorous_standard_adds_a_die(game, list_units):
    list_units(f'{BLOCK} traits:"valorous standard"')
    assert game("/unit hit Guard 3 5", "wound:6").dice("panic") == 3
