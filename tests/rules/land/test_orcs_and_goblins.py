"""The rules and items of Orcs & Goblins. A unit with no profile is 4 3 3 3 3 1 3 1 7."""

import pytest

from rules.armies.inference.entries import interpret_entries
from rules.armies.listing import Entry, ProfileRow
from rules.units.traits_and_weapons import parse_traits
from tests.rules.armies.lists import HUMAN

BLOCK = "10 width:5 base:25"  # about 5″ wide and 2″ deep
CHARGE = "/unit fight Guard Horde charging:true distance:5"
RIDERS = 'profile:"4 3 3 3 3 1 3 1 7, mount 7 3 0 3 4 1 3 1 3"'


@pytest.mark.parametrize(
    ("guard", "order", "needs"),
    [
        ("traits:choppa", CHARGE, 3),
        ("traits:choppa", "/unit fight Guard Horde", 4),
        ('traits:choppa melee:"two hand weapons"', CHARGE, 4),
        ('traits:"choppa, cavalry"', CHARGE, 4),
        ('traits:"choppa, magical attacks"', CHARGE, 4),
        ("""traits:"fumpa's club of fumpin'" """, "/unit fight Guard Horde", 2),
        ("""traits:"porko's pigstikka" """, CHARGE, 3),
        ("""traits:"porko's pigstikka" """, "/unit fight Guard Horde", 4),
        ("traits:gitsnik", "/unit fight Guard Horde", 2),
    ],
)
def test_strength(game, list_units, guard, order, needs):
    list_units(f"{BLOCK} {guard}", BLOCK)
    assert game(order, "Guard/hit:6 Horde/hit:1").roll("wound", "Guard").needs == needs


@pytest.mark.parametrize(
    ("horde", "roll", "needs"),
    [
        ("armour:5 traits:shield", "armour", 4),
        ('armour:5 traits:"shield, choppa"', "armour", 5),
        ("armour:5 traits:choppa", "armour", 5),
        ('traits:"ironskin shield"', "ward", 4),
        ("""traits:"drog's dead 'ard armour" """, "armour", 2),
        ('traits:"blood-forged armour"', "ward", 5),
    ],
)
def test_saves_in_a_fight(game, list_units, horde, roll, needs):
    list_units(BLOCK, f"{BLOCK} {horde}")
    assert game(CHARGE, "Guard/hit:6 Horde/hit:1 wound:6 armour:1").roll(roll).needs == needs


def test_only_the_boars_gain_by_a_tusker_charge(game, list_units):
    list_units(f'5 width:5 {RIDERS} traits:"tusker charge"', "30 width:5")
    assert [roll.needs for roll in game(CHARGE, "hit:6").rolls("wound", "Guard")] == [4, 2]


@pytest.mark.parametrize(("models", "attacks"), [(5, 2), (10, 3), (25, 4)])
def test_the_pigstikka_adds_an_attack_a_rank_up_to_three(game, list_units, models, attacks):
    list_units("""1 width:1 traits:"porko's pigstikka" """, f"{models} width:5")
    assert game(CHARGE, "hit:1").dice("hit", "Guard") == attacks


def test_gitsnik_strikes_before_chargers(game, list_units):
    list_units(BLOCK, "1 width:1 traits:gitsnik")
    assert game(CHARGE, "hit:1").rolls("hit")[0].by == "Horde"


def test_the_banner_of_butchery_helps_riders_for_one_round(game, list_units):
    banner = """traits:"standard, nogg's banner of butchery" """
    list_units(f"5 width:5 {RIDERS} {banner}", "5 width:5 base:25 traits:standard", "/turn next")
    assert game(CHARGE, "hit:1").dice("hit", "Guard") == 15
    game("/turn next")
    assert game("/unit fight Horde Guard", "hit:1").dice("hit", "Guard") == 10


def test_a_characters_night_banner_hides_his_unit(game, list_units):
    bearer = '/unit add Boss side:Blue with:Horde traits:"night banner"'
    list_units("5 weapon:bow", BLOCK, bearer)
    assert game("/unit shoot Guard Horde range:5").roll("hit").needs == 5


def test_the_blasted_banner_makes_its_unit_stubborn(game, list_units):
    list_units(BLOCK, f'{BLOCK} traits:"blasted banner"')
    assert game(CHARGE, "Guard/hit:6 Horde/hit:1 wound:6").roll("break").needs == 7


def test_the_backbone_brew_gives_leadership_ten_once(game, list_units):
    brewer = """/unit add Boss side:Blue with:Horde traits:"guzzla's backbone brew" """
    list_units(BLOCK, "20 width:5", brewer, "/turn next")
    assert game("/unit hit Horde 5 3", "wound:6 panic:1").roll("panic").needs == 10
    game("/turn next")
    assert game("/unit hit Horde 5 3", "wound:6 panic:1").roll("panic").needs == 7


@pytest.mark.parametrize(
    ("goblins", "enemy", "tests"),
    [(19, "elf", 1), (20, "elf", 0), (5, "high elf", 1), (5, "dwarf", 0)],
)
def test_goblins_fear_elves_unless_they_are_two_to_one(game, list_units, goblins, enemy, tests):
    list_units(f'{goblins} width:5 traits:"fear elves"', f'{BLOCK} traits:"{enemy}"')
    assert len(game("/unit charge Guard Horde distance:5").rolls("fear")) == tests


@pytest.mark.parametrize(("enemy", "dice"), [("dwarf", 10), ("elf", 5)])
def test_night_goblins_hate_only_dwarfs(game, list_units, enemy, dice):
    list_units(f'{BLOCK} traits:"hate dwarfs"', f"{BLOCK} traits:{enemy}")
    assert game(CHARGE, "hit:1").dice("hit", "Guard") == dice


@pytest.mark.parametrize(
    ("rule", "lost", "tests"),
    [
        ("ignore goblin panic", "traits:goblin", False),
        ("ignore goblin panic", "traits:orc", True),
        ("ignore greenskin panic", "traits:orc", False),
        ("ignore greenskin panic", "traits:goblin", False),
        ("ignore greenskin panic", "", True),
        ("ignore little 'un panic", "traits:cavalry unit-strength:2", False),
        ("ignore little 'un panic", "unit-strength:3", True),
    ],
)
def test_whose_loss_causes_panic(game, rule, lost, tests):
    game.play(f"""/game new land map:true
        /unit add Guard {BLOCK} traits:"{rule}" at:20,10
        /unit add Lost 2 width:2 {lost} at:26,10""")
    assert bool(game("/unit hit Lost 2 5", "wound:6 panic:1").rolls("panic")) == tests


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Night Goblins", {"goblin", "animosity", "fear elves", "hate dwarfs"}),
        ("Orc Boar Boyz", {"orc", "animosity", "ignore goblin panic", "tusker charge"}),
        ("Black Orcs", {"orc", "quell animosity", "ignore greenskin panic"}),
        ("Snotlings", {"goblin"}),
        ("Trolls", set()),
    ],
)
def test_an_import_gives_the_rules_that_a_list_leaves_unsaid(name, rules):
    rows = (ProfileRow(name, tuple(HUMAN.split())),)
    entry = Entry(name, models=10, rows=rows, army="Orcs and Goblins")
    traits = set(parse_traits(interpret_entries([entry]).units[0].spec.traits or ""))
    assert traits - {"cavalry", "swarm", "thick-skinned"} == rules
