import pytest

from rules import Refusal
from rules.armies.formats.detection import read_exported_list
from tests.rules.armies.lists import (
    HORSE,
    HUMAN,
    as_json,
    as_xml,
    models,
    pick,
    profile,
    read,
    roster,
    row,
    unit,
)

WARDEN = row("Warden", "4 3 3 3 3 1 3 2 7")


def only(entry, **more):
    (found,) = read(as_xml(roster(entry, **more)))
    return found


@pytest.mark.parametrize("written", [as_xml, as_json])
def test_a_regiment_has_its_own_profile_and_not_its_champions(written):
    guard = unit(
        "Fen Guard",
        pick("Warden", "Great Weapon", points=10, rows=[WARDEN]),
        models(18, "Fen Guardsman", points=108, rows=[row("Guardsman", HUMAN, Base="25x25")]),
        *("Light Armour", "Hand Weapons and Shields", "Halberds", "Long Bow", "Standard Bearer"),
        rules=["Stubborn", "Web Footed"],
        customName="The Damp",
    )
    text = written(roster(pick("Allow anything?"), guard))
    (found,) = read(text)
    spec = found.spec
    assert (found.name, spec.models, spec.points, spec.profile) == ("The Damp", 18, 118, HUMAN)
    assert (spec.armour, spec.melee, spec.weapon, spec.base) == (5, "halberd", "longbow", "25")
    assert (spec.traits, spec.width) == ("stubborn, standard, champion, shield", None)
    assert spec.notes[0] == "Web Footed"
    assert read_exported_list(text).skipped == ("Allow anything?",)


def test_an_unmarked_mount_and_a_champion_may_come_first():
    rows = [row("Pony", HORSE), WARDEN, row("Rider", HUMAN)]
    gear = ("Heavy Armour", "Shield", "Barding", "Lance (if mounted)")
    spec = only(unit("Gentry", models(5, "Squire"), *gear, rows=rows)).spec
    assert (spec.profile, spec.armour, spec.size) == (f"{HUMAN} / 7{HORSE[1:]}", 2, 2)
    assert (spec.traits, spec.melee) == ("heavy-armour, barding, cavalry, shield", "lance")


def test_a_mad_thing_hidden_in_a_unit_is_not_its_mount_and_lends_it_no_rules():
    whirler = row("Whirler", "2D6 Special  5 3 1 3 D6 10")
    hidden = pick("Whirler", rows=[whirler], rules=["Unbreakable"])
    spec = only(unit("Mob", hidden, models(20, "Lout"), rows=[row("Lout", HUMAN)])).spec
    assert (spec.profile, spec.traits) == (HUMAN, None)


@pytest.mark.parametrize(
    ("cells", "written", "traits", "size"),
    [
        ("6 5 - 6 (+2) (+5) 3 4 -", f"{HUMAN} / 6 5 0 6 5 5 3 4 0", "rides-large-monster, ", 6),
        ("7 3 - 4 - (+1) 3 2 -", "4 3 3 3 3 2 3 1 7 / 7 3 0 4 3 1 3 2 0", "", 2),
    ],
)
def test_a_mount_that_adds_wounds(cells, written, traits, size):
    beast = pick(
        "Beast", "Heavy Armour", kind="mount", rows=[row("Beast", cells)], rules=["Fly (9)"]
    )
    found = only(
        unit("Baron", models(1, "Baron", beast, rows=[row("Baron", HUMAN)]), heading="Lords")
    )
    assert (found.spec.profile, found.spec.size, found.spec.armour) == (written, size, 6)
    assert found.spec.traits == f"{traits}character, {'' if traits else 'cavalry, '}flyer"
    assert "Wounds" in found.guesses[0]


def test_two_machines_in_an_entry_are_two_crews():
    pair = models(
        2,
        "Eel Flinger",
        models(8, "Loader", rows=[row("Loader", HUMAN)]),
        models(2, "Flinger", rows=[row("Flinger", "- - - - 7 3 - - -")]),
        points=75,
    )
    found = read(as_xml(roster(unit("Eel Flingers", pair))))
    assert [(each.spec.models, each.spec.points) for each in found] == [(4, 38), (4, 37)]
    assert {(each.spec.profile, each.spec.weapon) for each in found} == {(HUMAN, "flinger")}


def test_a_crew_printed_as_one_model_is_counted_by_its_wounds():
    gun = models(1, "Great Cannon", rows=[row("Great Cannon", "- - - - 6 3 - - -")])
    crew = pick("Gun Crew", kind="crew", rows=[row("Gun Crew", "4 3 3 3 3 4 3 4 7")])
    spec = only(unit("Great Cannon", gun, crew)).spec
    assert (spec.models, spec.profile, spec.weapon) == (4, HUMAN, "great cannon")


def test_each_chariot_is_a_unit_with_its_crew_and_steeds():
    rows = [
        row("Ox", "6 2 0 4 - - 1 1 -"),
        row("Wain", "- - - 5 5 4 - D6 -", Sv="4+", US="4*"),
        row("Driver", "- 3 3 3 - - 3 1 7"),
    ]
    wains = unit("War Wains", pick("War Wain", models(6, "Crew"), number=2, points=141), rows=rows)
    spec, second = (found.spec for found in read(as_xml(roster(wains))))
    assert (spec.models, spec.traits, spec.armour, spec.size) == (1, "chariot", 4, 4)
    assert spec.profile == "6 3 3 3 5 4 3 1 7 / 6 2 0 4 5 1 1 1 0"
    assert (spec.impact, spec.crew_count, spec.steed_count) == ("S5", 3, 2)
    assert (spec.points, second.points) == (71, 70)


def test_a_character_in_a_chariot_is_its_passenger():
    rows = [row("Ox", "6 2 0 4 - - 1 1 -"), row("Wain", "- - - 5 5 4 - - -")]
    wain = pick("Wain", kind="mount", rows=rows, points=80)
    baron = models(1, "Baron", wain, rows=[row("Baron", HUMAN)], points=100)
    chariot, passenger = read(as_xml(roster(unit("Baron", baron, heading="Lords"))))
    assert (chariot.spec.traits, chariot.spec.points, chariot.spec.impact) == ("chariot", 80, "S5")
    assert chariot.spec.profile.split()[4:6] == ["5", "4"]
    spec = passenger.spec
    assert (spec.profile, spec.joined, spec.points, spec.size) == (HUMAN, chariot.name, 100, None)


@pytest.mark.parametrize(
    ("army", "rules", "traits"),
    [
        ("Vampire Counts", [], "undead"),
        ("Tomb Kings", ["Flammable"], "undead, flammable, cannot march"),
        ("Vampire Counts", ["Alive!"], "living-undead"),
        ("Lizardmen", [], "lizardman, cold-blooded"),
        ("Marsh Barons", ["Hatred (Undead)", "Lance Drill", "Daemonology"], None),
    ],
)
def test_traits_from_the_army(army, rules, traits):
    assert (
        only(unit("Host", rows=[row("Host", HUMAN)], rules=rules), army=army).spec.traits == traits
    )


@pytest.mark.parametrize(
    ("text", "ward"),
    [
        ("Its wearer has a 5+ Ward save against any wounds.", 5),
        ("A ward save of 4+.", 4),
        ("Its wearer has a 2+ Ward save against fire.", None),
        ("If he stands still, he has a 4+ ward save.", None),
    ],
)
def test_a_ward_is_taken_only_if_it_always_holds(text, ward):
    charm = pick("Eel Charm", rows=[profile("Eel Charm", "Talismans", Description=text)])
    found = only(unit("Baron", charm, rows=[row("Baron", HUMAN)]))
    assert (found.spec.ward, found.spec.notes) == (ward, None if ward else ("Eel Charm",))
    assert "Eel Charm" in found.guesses[-1]


@pytest.mark.parametrize(
    ("cells", "written", "said"),
    [
        ("2D6 3 - 4 4 3 2 D6+1 10", "2D6 3 0 4 4 3 2 D6+1 10", 0),
        ('4" 3 3 3* 3 1 3 1 7', HUMAN, 0),
        ("4 Special 3 3(5) 3 1 3 * 7", "4 3 3 3 3 1 3 0 7", 2),
        ("30 3 3 12 - D6 3 9D66 7", "20 3 3 10 3 3 3 10 7", 5),
    ],
)
def test_odd_values_are_made_usable(cells, written, said):
    found = only(unit("Oddity", models(5, "Oddity"), rows=[row("Oddity", cells)]))
    assert (found.spec.profile, len(found.guesses)) == (written, said)


def test_too_many_models_points_and_rules_are_cut_down():
    rules = [f"Rule {number} " + "long " * 30 for number in range(25)]
    found = only(unit("Horde", models(500, "Rat", points=20000), rules=rules))
    assert (found.spec.models, found.spec.points, found.spec.profile) == (200, 10000, None)
    assert [len(note) for note in found.spec.notes] == [60] * 20
    assert len(found.guesses) == 3


def test_a_roster_for_another_game_is_refused():
    with pytest.raises(Refusal, match="is for “Star Marines”"):
        only(unit("Squad", rows=[profile("Marine", "Unit", M="6")]), game="Star Marines")
