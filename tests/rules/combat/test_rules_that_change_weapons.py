"""Rules that change a missile weapon or a war machine, in the dice, the odds and the wording."""

import pytest

from bot.ui.narration import tell
from rules import Refusal
from rules.combat.missile_fire import Aiming, UnitShot
from rules.combat.war_machines import Misfire
from rules.land.shot_odds import odds_of_shot
from rules.land.unit_choices import UnitChoices
from rules.land.war_machines import MachineFired

VOLLEY = '5 weapon:handgun traits:"first volley"'
FORGED = '3 weapon:cannon traits:"rune of forging"'
SKEWERING = '3 weapon:"bolt thrower" traits:"master rune of skewering"'
NEXT_ROUND = "/turn next\n/turn next"


@pytest.fixture
def guns(game):
    def guns(ours, foe="20 width:5"):
        game.play(f"/unit add Guns {ours}\n/unit add Foe side:Blue {foe}\n/turn next")

    return guns


def shoot(inches):
    return f"/unit shoot Guns Foe range:{inches}"


def likely_wounds(game, inches):
    unit = game.unit("Guns")
    weapon = UnitChoices(game.state, unit).weapon
    return odds_of_shot(game.state, Aiming(unit, game.unit("Foe"), inches), weapon).wounds


@pytest.mark.parametrize(("face", "shots", "said"), [(3, 5, "making 27″"), (2, 0, "fall short")])
def test_a_first_volley_reaches_a_d6_further_once(game, guns, face, shots, said):
    guns(VOLLEY)
    result = game(shoot(27), f"range:{face} hit:1")
    assert result.dice("hit") == shots
    assert said in " ".join(tell(result.event(UnitShot)))
    game.play(NEXT_ROUND)
    with pytest.raises(Refusal, match="its range is 24″"):
        game(shoot(25))


@pytest.mark.parametrize(("inches", "needs"), [(12, 4), (13, 5)])
def test_a_near_first_volley_has_the_usual_short_range_and_is_used_up(game, guns, inches, needs):
    guns(VOLLEY)
    result = game(shoot(inches), "hit:1")
    assert (result.roll("hit").needs, result.dice("range")) == (needs, 0)
    assert "first volley" not in game.unit("Guns").rules


def test_standing_and_shooting_uses_up_the_first_volley(game, guns):
    guns(VOLLEY)
    game.play("/turn next")
    assert game("/unit charge Foe Guns distance:7", "hit:1").dice("hit") == 5
    assert "first volley" not in game.unit("Guns").rules


def test_a_first_volley_is_for_handguns_and_at_most_six_inches_more(game, guns):
    guns(VOLLEY)
    with pytest.raises(Refusal, match="at most 30″"):
        game(shoot(30.5))
    with pytest.raises(Refusal, match="its range is 24″"):
        game(f"{shoot(25)} weapon:bow")


def test_the_odds_of_a_first_volley_count_its_roll_for_range(game, guns):
    guns(VOLLEY)
    assert likely_wounds(game, 26.5) == pytest.approx(4 / 6 * 5 * 2 / 6 * 4 / 6)


@pytest.mark.parametrize(("shot", "needs"), [("12", 3), ("13", 5), ("12 weapon:bow", 4)])
def test_a_dwarf_handgun_has_one_more_to_hit_at_short_range(game, guns, shot, needs):
    guns('5 weapon:handgun traits:"dwarf handgun"')
    assert likely_wounds(game, 12) == pytest.approx(5 * 4 / 6 * 4 / 6)
    assert game(shoot(shot), "hit:1").roll("hit").needs == needs


@pytest.mark.parametrize(("faces", "rolled", "misfires"), [("6,1,6,5", 4, False), ("6", 2, True)])
def test_a_rune_of_forging_rolls_each_misfire_once_more(game, guns, faces, rolled, misfires):
    guns(FORGED)
    result = game(shoot(30), f"artillery:{faces} misfire:6 wound:1")
    fired = result.event(MachineFired)
    assert (result.dice("artillery"), isinstance(fired.flight, Misfire)) == (rolled, misfires)
    assert "with rune of forging" in " ".join(tell(fired))


def test_a_rune_of_forging_is_not_named_without_a_misfire(game, guns):
    guns(FORGED)
    assert not game(shoot(30), "artillery:4 wound:1").event(MachineFired).special_rules


@pytest.mark.parametrize(("rune", "regenerates"), [("burning", False), ("forging", True)])
def test_a_rune_of_burning_stops_regeneration(game, guns, rune, regenerates):
    guns(f'3 weapon:"bolt thrower" traits:"rune of {rune}"', "20 traits:regeneration")
    assert bool(game(shoot(20), "hit:6 wound:6").dice("regenerate")) == regenerates


def test_a_master_rune_of_skewering_hits_on_a_two_once(game, guns):
    guns(SKEWERING, "5 width:5")
    assert likely_wounds(game, 40) == pytest.approx(5 / 6 * 5 / 6)
    assert game(f"{shoot(40)} cover:hard", "hit:1").roll("hit").needs == 2
    game.play(NEXT_ROUND)
    assert game(shoot(40), "hit:1").roll("hit").needs == 5


def test_a_master_rune_of_skewering_is_kept_when_a_two_hits_anyway(game, guns):
    guns(f'{SKEWERING} profile:"3 4 5 3 4 1 2 1 9"')
    assert game(shoot(20), "hit:1").roll("hit").needs == 2
    assert "master rune of skewering" in game.unit("Guns").rules
