"""Special rules, missile weapons and characters, in every attack outside a fight."""

import pytest

from bot.ui.narration import tell
from rules.combat.lightning import LightningRolled
from rules.combat.missile_fire import UnitShot
from rules.data.weather import WEATHER
from rules.land.listing_units import AddUnit
from rules.land.typed_attacks import read_hits
from rules.units.unit_spec import UnitSpec

SHOOT = "/unit shoot Bows Foe range:5"
TROLLS = '3 profile:"6 3 1 5 4 3 1 3 10" traits:regeneration'
LORD = '1 profile:"4 6 3 4 4 3 6 4 9 6 5 0 5 5 4 3 4 7" armour:4 ward:5'
HERO = '/unit add Hero side:Blue profile:"4 5 3 4 3 1 5 3 9"'


@pytest.fixture(params=["troops", "squads"])
def anywhere(request, game):
    """List Red's Bows and Blue's Foe, on land or aboard two ships."""

    def list_them(bows, foe):
        game.play(f"/unit add Bows {bows}\n/unit add Foe side:Blue {foe}")

    def embark(bows, foe):
        game.play(f"""/ship add frigate Wren
            /ship add frigate Gull side:Blue
            /unit add Bows {bows} aboard:Wren
            /unit add Foe side:Blue {foe} aboard:Gull""")
        assert game.unit("Foe").serves_ship

    return list_them if request.param == "troops" else embark


@pytest.fixture
def ashore(game):
    def ashore(bows, foe, *more):
        game.play("\n".join((f"/unit add Bows {bows}", f"/unit add Foe side:Blue {foe}", *more)))

    return ashore


def test_a_poisoned_six_wounds_with_no_roll_and_is_saved_as_usual(game, anywhere):
    anywhere("3 weapon:bow traits:poison", "4 armour:5")
    result = game(SHOOT, "hit:6,6,5 wound:1 armour:5,4")
    assert (result.dice("wound"), result.dice("armour"), game.unit("Foe").models) == (1, 2, 3)
    assert result.event(UnitShot).blows.special_rules == ("poison",)


def test_poison_does_not_work_when_more_than_a_six_is_needed(game, anywhere):
    anywhere("2 weapon:bow traits:poison", "4")
    result = game(f"{SHOOT} cover:hard moved:true", "hit:6 wound:1")
    assert (result.dice("wound"), game.unit("Foe").models) == (2, 4)
    assert not result.event(UnitShot).blows.special_rules


def test_each_wound_is_regenerated_on_a_four(game, anywhere):
    anywhere("3 weapon:bow", TROLLS)
    assert game(SHOOT, "hit:6 wound:6 regenerate:3,4,6").roll("regenerate").needs == 4
    assert game.unit("Foe").wounded == 1


@pytest.mark.parametrize(("face", "regenerated"), [(6, 0), (1, 1)])
def test_only_a_flaming_hit_that_wounds_stops_regeneration(game, anywhere, face, regenerated):
    anywhere("1", TROLLS)
    assert not game("/unit hit Foe 1 4 flaming:true", f"wound:{face}").rolls("regenerate")
    assert game("/unit hit Foe 1 4", "wound:6").dice("regenerate") == regenerated


def test_burnt_troops_regenerate_again_in_the_next_phase(game, ashore):
    ashore("1 weapon:bow", TROLLS)
    game("/unit hit Foe 1 4 flaming:true", "wound:6")
    assert game(SHOOT, "hit:6 wound:6").dice("regenerate") == 1


def test_only_magical_attacks_hurt_the_ethereal(game, anywhere):
    anywhere("2 weapon:bow traits:poison", "4 traits:ethereal")
    game.refuses(SHOOT, "magical", "ethereal")
    game.refuses("/unit hit Foe 1 10 flaming:true", "`magical:true`", "ethereal")
    game("/unit hit Foe 1 4 magical:true", "wound:3")
    assert game.unit("Foe").models == 3


@pytest.mark.parametrize("rule", ["magical attacks", "daemon", "ethereal"])
def test_magical_shots_hurt_the_ethereal_and_the_result_says_why(game, anywhere, rule):
    anywhere(f'1 weapon:bow traits:"{rule}"', "4 traits:ethereal")
    shot = game(SHOOT, "hit:6 wound:4").event(UnitShot)
    assert (shot.fallen, shot.blows.special_rules) == (1, (rule,))


def test_fire_and_lightning_do_not_hurt_the_ethereal(game, ashore):
    ashore("5 traits:ethereal position:high-ground", "5")
    game("/fire hits unit:Bows inside:3 near:2", "hits:6 wound:6")
    game('/weather set "Severe Lightning"')
    result = game("/turn next", f"lightning:{WEATHER.lightning.double} hits:6 wound:6")
    assert (result.event(LightningRolled).fallen, game.unit("Bows").models) == (0, 5)


@pytest.mark.parametrize(("options", "left"), [("", 4), ("magical:true", 3)])
def test_a_daemonic_aura_is_void_against_magic(game, anywhere, options, left):
    anywhere("1", '4 traits:"daemonic aura"')
    game(f"/unit hit Foe 1 10 no-armour:true {options}", "wound:6 ward:5")
    assert game.unit("Foe").models == left


@pytest.mark.parametrize(
    ("traits", "options", "wounds"),
    [
        ("flammable", "flaming:true", 4),
        ("flammable", "", 2),
        ("stubborn", "wounds:D6", 5),  # a 6 counts as one model's 3 Wounds
        ("flammable", "flaming:true wounds:2", 6),
    ],
)
def test_multiple_and_doubled_wounds_are_capped_and_then_summed(
    game, anywhere, traits, options, wounds
):
    anywhere("1", f'4 profile:"4 3 3 3 3 3 3 1 10" traits:{traits}')
    game(f"/unit hit Foe 2 4 {options}", "wound:6 wounds:6,2")
    assert divmod(wounds, 3) == (4 - game.unit("Foe").models, game.unit("Foe").wounded)


def test_a_rider_and_his_monster_have_their_own_saves_and_rules(game, ashore):
    ashore("2 weapon:bow", f'{LORD} traits:"large-monster, regeneration"')
    result = game(SHOOT, "hit:6 who:4,5 wound:6 armour:3 ward:4 regenerate:1")
    assert [roll.needs for roll in result.rolls("wound")] == [6, 5]
    assert (result.roll("armour").needs, result.roll("ward").needs) == (4, 5)
    foe = game.unit("Foe")
    assert (result.dice("regenerate"), foe.wounded, foe.mount_wounded) == (1, 1, 1)


def test_a_rider_who_is_listed_apart_cannot_be_shot_without_his_monster(game, ashore):
    ashore(
        "1 weapon:bow",
        '1 profile:"6 5 0 5 5 4 3 4 7" traits:large-monster',
        f'{HERO} traits:"character, rides-large-monster" with:Foe',
    )
    game("/unit shoot Bows Hero range:5", "hit:6 who:4 wound:6")
    assert (game.unit("Foe").wounded, game.unit("Hero").models) == (1, 1)


def test_a_pistol_has_no_penalty_for_range_or_moving(game, ashore):
    ashore("2 weapon:pistol", "10")
    assert game("/unit shoot Bows Foe range:8 moved:true").roll("hit").needs == 4


@pytest.mark.parametrize(
    ("options", "shots", "needs"),
    [("", 4, 5), ("cover:soft", 4, 6), ("cover:hard", 2, 6)],
)
def test_multiple_shots_are_fired_unless_one_each_hits_as_often_on_one_die(
    game, ashore, options, shots, needs
):
    ashore('2 weapon:"repeater crossbow"', "10")
    roll = game(f"{SHOOT} {options}", "hit:1").roll("hit")
    assert (len(roll.faces), roll.needs) == (shots, needs)


def test_one_shot_is_fired_when_multiple_shots_could_not_hit(game, ashore):
    ashore('2 weapon:"repeater crossbow" profile:"4 3 1 3 3 1 3 1 7"', "10")
    result = game(f"{SHOOT} cover:hard moved:true", "hit:6")
    assert [(len(roll.faces), roll.needs) for roll in result.rolls("hit")] == [(2, 6), (2, 6)]


@pytest.mark.parametrize(("skill", "rolls"), [(4, [(4, 4), (1, 3)]), (3, [(5, 4)])])
def test_a_champion_shoots_with_a_better_ballistic_skill(game, skill, rolls):
    game(AddUnit("Bows", UnitSpec(5, weapon="bow", champion=f"4 3 {skill} 3 3 1 3 1 7")))
    game("/unit add Foe 20 side:Blue")
    result = game(SHOOT, "hit:4 wound:1")
    assert [(len(roll.faces), roll.needs) for roll in result.rolls("hit", "Bows")] == rolls
    assert result.dice("wound") == 5
    said = "".join(tell(result.event(UnitShot)))
    assert ("The champion: 1 of 1 shot hits" in said) == (skill == 4)


@pytest.mark.parametrize("weapon", ["bow", "bolt thrower", "stone thrower", "organ gun"])
def test_a_character_cannot_be_picked_out_of_five_models(game, ashore, weapon):
    ashore(f'3 weapon:"{weapon}"', "5", f"{HERO} traits:character with:Foe")
    game.refuses("/unit shoot Bows Hero range:12", "Shoot at Foe")
    assert not game("/unit shoot Bows Foe range:12", "hit:6 artillery:1").rolls("who")


@pytest.mark.parametrize("target", ["Foe", "Hero"])
@pytest.mark.parametrize("weapon", ["bow", "organ gun"])
def test_the_hits_on_a_smaller_unit_are_shared_with_its_characters(game, ashore, weapon, target):
    ashore(f'2 weapon:"{weapon}"', "4 traits:itp", f"{HERO} traits:character with:Foe")
    game(f"/unit shoot Bows {target} range:5", "hit:6 artillery:1 who:4,5 wound:6")
    assert (game.unit("Foe").models, game.unit("Hero").models) == (3, 0)


@pytest.mark.parametrize("models", [4, 10])
def test_a_bigger_character_may_be_picked_out(game, ashore, models):
    ashore("1 weapon:bow", models, f'{HERO} traits:"character, cavalry" with:Foe')
    game("/unit shoot Bows Hero range:5", "hit:6 wound:6")
    assert (game.unit("Foe").models, game.unit("Hero").models) == (models, 0)


@pytest.mark.parametrize("is_mapped", [False, True])
def test_a_cannon_picks_out_a_character_in_the_place_of_a_trooper(game, ashore, is_mapped):
    ours, theirs = ('at:"36,5" heading:N', 'at:"36,25" heading:S') if is_mapped else ("", "")
    game.play(f"/game new land map:{is_mapped}\n/weather set Clear")
    ashore(f"3 weapon:cannon {ours}", f"20 width:5 {theirs}", f"{HERO} traits:character with:Foe")
    dice = "artillery:4,5 look-out:1 wound:6 wounds:6"
    game(f"/unit shoot Bows Hero {'' if is_mapped else 'range:20'}", dice)
    assert (game.unit("Foe").models, game.unit("Hero").models) == (17, 0)


@pytest.mark.parametrize(
    ("weapon", "foe", "traits", "is_sheltered"),
    [
        ("bow", '5 at:"41,20"', "character", True),
        ("bow", '5 at:"41,25"', "character", False),  # he is the closest
        ("bow", '5 at:"44,17"', "character", False),  # they are over 5″ from him
        ("bow", '4 at:"41,20"', "character", False),
        ("bow", '5 at:"41,20"', "character, cavalry", False),
        ("cannon", '5 at:"41,20"', "character", False),
    ],
)
def test_a_character_near_five_friends_is_shot_only_as_the_closest_target(
    game, ashore, weapon, foe, traits, is_sheltered
):
    game.play("/game new land map:true\n/weather set Clear")
    hero = f'{HERO} traits:"{traits}" at:"36,23"'
    ashore(f'3 weapon:{weapon} at:"36,5" heading:N', f"{foe} heading:S", hero)
    if is_sheltered:
        game.refuses("/unit shoot Bows Hero", "closest", "Shoot at Foe")
    else:
        assert game("/unit shoot Bows Hero").all_rolls


async def test_a_volley_says_who_was_hit(table):
    await table.play(f"""/unit add Bows 3 weapon:bow
        /unit add Foe 2 side:Blue traits:itp
        {HERO} traits:character with:Foe""")
    said = await table(SHOOT, "6 6 6  1 3 3  6  6 6")
    assert "1 and Hero slain" in said and "Hero on 3" in said


def test_magical_hits_are_read_from_a_form_and_named_in_a_request(game, ashore):
    ashore("1", "5")
    order = read_hits(game.unit("Foe").id, "Magic Missile 2D6 S4 magical")
    assert (order.label, order.magical) == ("Magic Missile", True)
    assert "magical" in order.describe(game.state)
    assert not read_hits(2, "2D6 S4 not magical").magical
