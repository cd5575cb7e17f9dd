"""The shapes in which catalogues nest, type and spread a unit's selections."""

import random

import pytest

from rules import Refusal
from rules.armies.formats.detection import read_exported_list
from tests.rules.armies.lists import (
    HORSE,
    HUMAN,
    as_xml,
    models,
    pick,
    profile,
    read,
    roster,
    row,
    unit,
)

HERO = "4 6 3 4 4 3 5 4 9"
VETERAN = "4 4 3 4 3 1 3 1 7"
SERGEANT = "4 3 3 3 3 1 3 2 7"
HOUND = "8 4 0 4 4 2 4 3 4"
GUN = row("Gun", "- - - - 7 3 - - -")
WAIN = row("Wain", "- - - 5 5 4 - - -")
OX = row("Ox", "6 2 0 4 - - 1 1 -")
DRIVER = row("Driver", "- 3 3 3 - - 3 1 7")


def units(*entries, **more):
    return read(as_xml(roster(*entries, **more)))


def sizes(*entries):
    return [(each.name, each.spec.models, each.spec.points) for each in units(*entries)]


def baron(*under, **more):
    return unit("Baron", *under, rows=[row("Baron", HERO)], points=100, heading="Lord", **more)


def levy(*under, rows=(), **more):
    troops = models(20, "Levyman", points=100)
    return unit("Levy", troops, *under, rows=[row("Levyman", HUMAN), *rows], **more)


def traits(found):
    return set((found.spec.traits or "").split(", "))


def said(found):
    return "; ".join(found.guesses)


@pytest.mark.parametrize(
    "guard",
    [
        unit("Guard", models(11, "Guardsman", points=150), rows=[row("Guardsman", VETERAN)]),
        pick("Guard", models(11, "Guardsman", points=150, rows=[row("Guardsman", VETERAN)])),
        models(11, "Guard", points=150, rows=[row("Guardsman", VETERAN)]),
        pick("Guard", number=11, points=150, rows=[row("Guardsman", VETERAN)]),
    ],
)
def test_a_bodyguard_is_a_unit_of_its_own(guard):
    lord, guards = units(baron({**guard, "rules": [{"name": "Stubborn"}]}, rules=["Frenzy"]))
    assert (lord.spec.models, lord.spec.points, lord.spec.profile) == (1, 100, HERO)
    assert (guards.spec.models, guards.spec.points, guards.spec.profile) == (11, 150, VETERAN)
    assert (traits(lord), traits(guards)) == ({"character", "frenzy"}, {"stubborn"})
    assert "under “Baron”" in said(guards)


def test_a_bodyguard_with_no_profile_does_not_take_its_lords():
    lord, guards = units(baron(models(11, "Baron's Guard", points=150)))
    assert (lord.spec.models, guards.spec.models, guards.spec.profile) == (1, 11, None)


@pytest.mark.parametrize(
    ("kind", "name", "group"),
    [
        ("unit", "Bowmen", ""),
        ("upgrade", "Bowmen", "Detachments"),
        ("upgrade", "Bow Detachment", ""),
    ],
)
def test_a_detachment_keeps_its_models_arms_and_rules(kind, name, group):
    bowmen = pick(
        name,
        *(models(9, "Bowman", points=72), "Bow"),
        kind=kind,
        group=group,
        rows=[row("Bowman", VETERAN)],
        rules=["Skirmishers"],
    )
    parent, detachment = (each.spec for each in units(levy(bowmen, "Halberds")))
    assert (parent.models, parent.points, parent.weapon, parent.traits) == (20, 100, None, None)
    assert (detachment.models, detachment.profile, detachment.points) == (9, VETERAN, 72)
    assert (detachment.weapon, detachment.melee, detachment.traits) == ("bow", None, "skirmisher")


def test_two_detachments_alike_are_two_units():
    pair = unit("Bowmen", models(10, "Bowman", points=80), number=2, rows=[row("Bowman", HUMAN)])
    assert sizes(levy(pair))[1:] == [("Bowmen", 5, 40)] * 2


@pytest.mark.parametrize(
    "team",
    [
        pick("Eel Squirter", points=60, group="Weapons Teams"),
        pick("Weapon Teams", pick("Eel Squirter", points=60)),
    ],
)
def test_a_weapon_team_does_not_arm_its_regiment(team):
    parent, crew = units(levy(team))
    assert (parent.spec.points, parent.spec.weapon, parent.spec.notes) == (100, None, None)
    assert (crew.spec.models, crew.spec.profile, crew.spec.weapon) == (2, HUMAN, "eel squirter")
    assert "a crew of 2 with the profile of “Levyman”" in said(crew)


def test_models_may_be_typed_as_upgrades():
    brutes = unit("Brutes", pick("Brute", number=3, points=174), rows=[row("Brute", VETERAN)])
    (found,) = units(brutes)
    assert (found.spec.models, found.spec.notes, found.guesses) == (3, None, ())


def test_an_upgrade_bought_many_times_is_the_troops_if_nothing_else_is():
    band = unit("Militia", pick("Fighters", number=12, points=60), rows=[row("Lout", HUMAN)])
    assert sizes(band) == [("Militia", 12, 60)]


def test_a_regiment_whose_models_are_not_counted_says_so():
    (found,) = units(unit("Militia", rows=[row("Lout", HUMAN)]))
    assert found.guesses == ("1 model, since the list counts none",)


@pytest.mark.parametrize(
    ("name", "model", "gear"), [("Pirates", "Crewman", "Cutlass"), ("Slings", "Slinger", "Sling")]
)
def test_a_name_alone_adds_no_model_and_takes_none_away(name, model, gear):
    assert sizes(unit(name, models(10, model), gear, rows=[row("Lout", HUMAN)]))[0][1] == 10


def test_one_large_model_does_not_better_its_regiment():
    (found,) = units(levy(pick("Brute", rows=[row("Brute", "4 3 0 5 4 3 1 3 7")])))
    assert (found.spec.models, found.spec.profile) == (21, HUMAN)


def test_a_pair_of_heroes_are_two_units():
    pair = (models(1, name, points=90, rows=[row(name, HERO)]) for name in ("Tom", "Tim"))
    assert sizes(unit("Twins", *pair)) == [("Twins", 1, 90), ("Tim", 1, 90)]


def test_a_flying_mount_may_walk_slower_than_its_rider():
    hawk = "2 4 0 3 3 1 5 1 5"
    rows = [row("Warhawk", hawk), row("Rider", HUMAN)]
    spec = units(unit("Warhawks", models(3, "Warhawk", points=120), rows=rows))[0].spec
    assert (spec.models, spec.profile) == (3, f"{HUMAN} / {hawk}")


def test_a_characters_bearers_do_not_replace_his_profile():
    (found,) = units(baron(pick("Porters", rows=[row("Porters", "4 5 3 4 - - 3 2 -")])))
    assert (found.spec.profile, found.spec.notes) == (HERO, ("Porters",))


def test_a_mixed_regiment_says_whose_profile_it_has():
    runts = (pick("Runts", number=8, points=32), pick("Runt Shields", points=8))
    (found,) = units(levy(*runts, rows=[row("Runt", "4 2 3 3 3 1 3 1 6")]))
    assert (found.spec.models, found.spec.profile, found.spec.armour) == (28, HUMAN, None)
    assert found.guesses == ("the profile and arms of its 20 “Levyman”, for its 8 “Runts” too",)


def test_packs_are_counted_by_what_is_in_each():
    rats = unit(
        "Big Rats",
        *(models(3, "Big Rat Pack"), "6 Big Rats each pack"),
        pick("Packmaster each pack", "Light Armour"),
        rows=[row("Packmaster", "6 3 3 3 3 1 4 1 5"), row("Big Rat", "6 3 0 3 3 1 4 1 3")],
    )
    (found,) = units(rats)
    assert (found.spec.models, found.spec.profile) == (21, "6 3 0 3 3 1 4 1 5")
    assert (found.spec.armour, found.spec.notes) == (None, None)
    assert "Leadership 5, from “Packmaster”" in found.guesses


def test_a_pack_of_one_beast_and_its_keeper_has_the_beasts_profile():
    keeper = pick("Packmaster each pack", rows=[row("Packmaster", "6 3 3 3 3 1 4 1 5")])
    beast = pick("Rat Brute", rows=[row("Rat Brute", "6 3 0 5 4 3 3 3 5")])
    (found,) = units(unit("Rat Brutes", models(3, "Brute Pack"), keeper, beast))
    assert (found.spec.models, found.spec.profile) == (6, "6 3 0 5 4 3 3 3 5")


@pytest.mark.parametrize("listed", [(), [models(1, "Marsh Worm")]])
def test_a_monsters_handlers_are_not_more_monsters(listed):
    worm = "6 4 0 5 5 6 2 5 6"
    rows = [row("Goader", "4 3 3 3 3 1 3 1 8"), row("Marsh Worm", worm)]
    (found,) = units(unit("Marsh Worm", *listed, models(2, "Goader", "Shield"), rows=rows))
    assert (found.spec.models, found.spec.profile, found.spec.armour) == (1, worm, None)
    assert found.guesses == ("2 “Goader” not among its models or its attacks",)


@pytest.mark.parametrize(
    ("crew", "number"),
    [
        (["4 Crew"], 4),
        ([pick("Crew", number=2)], 2),
        (["Crew x4"], 4),
        (["3 Crew", "Extra Crewman"], 4),
        ([models(3, "Crew"), pick("Extra Crewman", number=2)], 5),
        (["Extra Crewman"], 4),
        (["Crew"], 3),
    ],
)
def test_a_crew_may_be_an_upgrade(crew, number):
    (found,) = units(unit("Cannon", *crew, rows=[GUN, row("Crew", HUMAN)]))
    assert (found.spec.models, found.spec.weapon, found.spec.notes) == (number, "cannon", None)


def test_an_overseer_is_one_of_the_crew_and_lends_it_his_leadership():
    overseer = pick("Overseer", "Heavy Armour", rows=[row("Overseer", "4 4 3 3 4 1 3 1 9")])
    (found,) = units(unit("Cannon", models(3, "Crew"), overseer, rows=[GUN, row("Crew", HUMAN)]))
    spec = found.spec
    assert (spec.models, spec.profile, spec.armour) == (4, "4 3 3 3 3 1 3 1 9", None)


def test_sibling_machines_keep_their_own_crews_and_prices():
    def gun(crew, points):
        return models(1, "Cannon", models(crew, "Crew"), points=points)

    battery = unit("Cannons", gun(3, 90), gun(4, 95), rows=[GUN, row("Crew", HUMAN)])
    assert sizes(battery) == [("Cannons", 3, 90), ("Cannons", 4, 95)]


def test_a_crew_named_beside_two_machines_is_each_ones():
    guns = models(2, "Cannon", points=180)
    battery = unit("Cannons", guns, "4 Crew", rows=[GUN, row("Crew", HUMAN)])
    assert sizes(battery) == [("Cannons", 4, 90)] * 2


def test_sibling_chariots_keep_their_own_equipment():
    def wain(*gear):
        return unit("Wain", models(3, "Crew"), *gear, points=60)

    first, second = units(unit("Wains", wain("Spears"), wain(), rows=[WAIN, OX, DRIVER]))
    assert [(each.spec.crew_count, each.spec.melee) for each in (first, second)] == [
        (3, "spear"),
        (3, None),
    ]


@pytest.mark.parametrize(
    ("boys", "veterans", "his", "melee"),
    [
        (["Spear"], ["Great Weapon"], " with spear", "great weapon"),
        (["Great Weapon"], [], " with great weapon", None),
        ([], ["Spear"], "", "spear"),
    ],
)
def test_two_kinds_of_crew_keep_their_own_profiles_and_weapons(boys, veterans, his, melee):
    rows = [WAIN, row("Boy Rider", "- 2 - 3 - - 3 1 -"), OX]
    rows.append(row("Veteran Rider", "- 4 - 4 - - 3 1 8"))
    crew = pick("Boy Driver", *boys), pick("Veteran Crew", *veterans)
    (found,) = units(unit("Wain", *crew, rows=rows))
    spec = found.spec
    assert (spec.crewman, spec.melee) == (f"6 2 0 3 5 4 3 1 0{his}", melee)
    assert (spec.crew_count, spec.notes) == (2, None)
    assert "best crewman" not in said(found)


def test_a_chariot_has_the_leadership_of_the_crewman_who_has_it():
    rows = [WAIN, row("Boy", "- 4 - 3 - - 3 1 -"), OX, row("Spearman", "- 4 - 4 - - 3 1 8")]
    (found,) = units(unit("Wain", "Boy Driver", "Spearman Crew", pick("Ox", number=4), rows=rows))
    spec = found.spec
    assert spec.profile.startswith("6 4 0 4 5 4 3 1 8 /")
    assert (spec.crew_count, spec.steed_count, spec.notes) == (2, 4, None)


@pytest.mark.parametrize(
    ("name", "written"),
    [("Tiny Pump Wagon", "2D6 2 0 2 5 4 3 3 4"), ("Hand Cart", "4 2 0 2 5 4 3 3 7")],
)
def test_a_chariot_with_no_movement_or_leadership_is_given_them(name, written):
    (found,) = units(unit(name, rows=[WAIN, row("Tiny crew", "- 2 - 2 - - 3 3 -")]))
    assert found.spec.profile == written
    assert [guess.split()[0] for guess in found.guesses] == ["M", "Ld"]


def test_a_flying_machine_and_its_pilot_are_one_model():
    rows = [row("Whirligig", "- - - - 5 3 - - -"), row("Pilot", "- 4 - 3 - - 2 1 9")]
    (found,) = units(unit("Whirligig", rows=rows, rules=["Fly"]))
    spec = found.spec
    assert (spec.models, spec.profile, spec.weapon) == (1, "0 4 0 3 5 3 2 1 9", None)


@pytest.mark.parametrize(("name", "number"), [("Fen Stalker", 2), ("Fen Hound", 1)])
def test_beasts_beside_a_character_are_not_his_mount(name, number):
    lord, beasts = units(baron(pick(name, number=number, points=40, rows=[row(name, HOUND)])))
    assert (lord.spec.profile, traits(lord)) == (HERO, {"character"})
    assert (beasts.spec.models, beasts.spec.profile, beasts.spec.points) == (number, HOUND, 40)


@pytest.mark.parametrize(("group", "doubted"), [("Mounts", False), ("", True)])
def test_a_mount_that_nothing_marks_is_a_guess(group, doubted):
    (found,) = units(baron(pick("Fen Stalker", group=group, rows=[row("Fen Stalker", HOUND)])))
    assert (found.spec.profile, found.spec.notes) == (f"{HERO} / {HOUND}", None)
    assert ("rides “Fen Stalker”" in said(found)) == doubted


def test_herded_beasts_are_not_mounts_though_there_is_one_for_each_herder():
    biters = models(20, "Biter", points=280, rows=[row("Biter", HOUND)])
    (found,) = units(levy(biters))
    assert (found.spec.models, "cavalry" in traits(found)) == (40, False)


@pytest.mark.parametrize(
    "horse",
    [
        pick("Warhorse", "Barding", rows=[row("Warhorse", HORSE)]),
        pick("Warhorse", rows=[row("Warhorse", HORSE), profile("Barding", "Armour", Save="+1")]),
        pick("Barded Warhorse", rows=[row("Warhorse", HORSE)]),
        models(20, "Warhorse", "Barding", rows=[row("Warhorse", HORSE)]),
    ],
)
def test_a_barded_mount_is_part_of_its_rider(horse):
    spec = units(levy(horse))[0].spec
    assert (spec.models, spec.profile, spec.notes) == (20, f"{HUMAN} / 7{HORSE[1:]}", None)
    assert spec.armour == 5


@pytest.mark.parametrize(
    ("name", "printed", "move"),
    [("Elven Steed", 9, 8), ("Warhorse", 7, 7), ("Barded Steed", 8, 8), ("Purebred Horse", 8, 8)],
)
def test_barding_takes_an_inch_off_a_mount_once(name, printed, move):
    horse = pick(name, "Barding", rows=[row(name, f"{printed}{HORSE[1:]}")])
    assert units(levy(horse))[0].spec.profile == f"{HUMAN} / {move}{HORSE[1:]}"


def test_a_character_in_a_chariot_whose_steeds_have_whole_profiles():
    rows = [row("Chariot", "- - - 5 5 4 - - -"), row("Horse", HORSE)]
    chariot, lord = units(baron(pick("Chariot", "Scythes", group="Mounts", rows=rows, points=80)))
    assert (lord.spec.profile, lord.spec.points, lord.spec.joined) == (HERO, 100, chariot.name)
    assert (traits(chariot), chariot.spec.points) == ({"chariot", "scythes"}, 80)
    assert chariot.spec.profile.split()[0:6:4] == ["8", "5"]


@pytest.mark.parametrize(
    ("champion", "rows", "number"),
    [
        (pick("Reeve", rows=[row("Head Man", SERGEANT)]), [], 20),
        (pick("Reeve"), [row("Reeve", SERGEANT)], 20),
        (pick("Reeve", group="Command group"), [row("Head Man", SERGEANT)], 20),
        (models(1, "Reeve", rows=[row("Reeve", SERGEANT)]), [], 21),
    ],
)
def test_a_champion_goes_by_any_title(champion, rows, number):
    (found,) = units(levy(champion, rows=rows))
    spec = found.spec
    assert (spec.models, spec.profile, spec.champion) == (number, HUMAN, SERGEANT)
    assert (spec.traits, spec.notes, found.guesses) == ("champion", None, ())


def test_a_champion_who_was_not_bought_is_not_there():
    (found,) = units(levy(rows=[row("Reeve", SERGEANT)]))
    assert (found.spec.traits, found.spec.champion, found.guesses) == (None, None, ())


@pytest.mark.parametrize(("name", "cells"), [("Old Hands", VETERAN), ("Chosen", SERGEANT)])
def test_an_upgrade_may_better_the_whole_regiment(name, cells):
    (found,) = units(levy(pick(name, points=40, rows=[row(name, cells)])))
    assert (found.spec.profile, found.spec.traits) == (cells, None)
    assert found.guesses == (f"the profile that “{name}” gives",)


def test_models_hidden_in_a_regiment_are_shown_and_not_counted():
    fanatics = pick("Fanatics", number=3, rows=[row("Fanatic", "2D6 Special  5 3 1 3 D6 10")])
    (found,) = units(levy(fanatics))
    assert (found.spec.models, found.spec.profile) == (20, HUMAN)
    assert found.guesses == ("3 “Fanatics” (2D6 Special - 5 3 1 3 D6 10) not among its models",)


def test_a_profile_that_has_no_place_is_named():
    (found,) = units(levy(rows=[row("Mascot", "3 1 0 1 1 1 1 1 2")]))
    assert found.guesses == ("no use for the profile of “Mascot”",)


@pytest.mark.parametrize("group", ["Mounts", "Command group"])
def test_a_group_alone_makes_no_mount_or_champion(group):
    spec = units(levy(pick("Lucky Bells", points=5, group=group)))[0].spec
    assert (spec.traits, spec.notes) == (None, ("Lucky Bells",))


def test_a_holder_is_not_a_rule_but_what_it_holds_is():
    (found,) = units(baron(pick("Magic Selection", "Eel Charm"), pick("Eel Lore", "Slime")))
    assert found.spec.notes == ("Eel Charm", "Eel Lore", "Slime")


def test_a_weapons_rules_are_not_its_bearers():
    hook = pick("Eel Hook", rows=[profile("Eel Hook", "Weapon", Range="-")], rules=["Frenzy"])
    (found,) = units(levy(hook))
    assert (found.spec.traits, "Frenzy" in found.spec.notes) == (None, True)


def test_a_weapon_is_what_its_profile_says():
    oar = pick("Big Oar", rows=[profile("Great Weapon", "Weapon", Range="-")])
    spec = units(levy(oar))[0].spec
    assert (spec.melee, spec.notes) == ("great weapon", None)


def test_a_magic_item_taken_twice_is_counted():
    charms = pick("Eel Charm", number=2, points=50, group="Magic Items")
    assert units(baron(charms))[0].spec.notes == ("Eel Charm x2",)


def test_a_unit_with_hundreds_of_selections_is_refused():
    with pytest.raises(Refusal, match="over 300 in one unit"):
        units(levy(*["Hat"] * 300))


def test_a_unit_gets_only_the_rule_that_it_paid_for():
    rules = ["Pit Traps", "Skirmishers"]
    option = pick("Drop pit traps, Take Skirmish", points=12)
    loose, close = units(levy(option, rules=rules), levy(rules=rules))
    assert (loose.spec.traits, loose.spec.notes) == ("skirmisher", None)
    assert (close.spec.traits, close.spec.notes) == (None, ("Pit Traps",))
    assert close.guesses == ("no “Skirmishers”, which only another unit paid for",)


def test_a_banner_named_after_a_rule_takes_it_from_nobody():
    banner = pick("Flag of Fear", points=25, group="Magic Banners")
    assert "fear" in traits(units(levy(banner, rules=["Fear"]), levy(rules=["Fear"]))[1])


def test_hidden_rules_and_profiles_were_not_bought():
    entry = levy(rows=[{**row("Old Hands", VETERAN), "hidden": "true"}])
    entry["rules"] = [{"name": "Frenzy", "hidden": "true"}, {"name": "Fear", "hidden": "false"}]
    (found,) = units(entry)
    assert (found.spec.traits, found.guesses) == ("fear", ())


def test_rules_stated_once_for_the_army_reach_all_but_its_mercenaries():
    army_rules = pick("Marsh Army Rules", rules=["Stubborn"])
    own, hired = units(army_rules, levy(), levy(heading="Mercenaries"))
    assert (own.spec.traits, hired.spec.traits) == ("stubborn", None)


def test_a_catalogues_limit_is_not_part_of_a_name():
    assert sizes({**levy(), "name": "0-1 Levy"}) == [("Levy", 20, 100)]


@pytest.mark.parametrize(
    ("total", "mismatches"),
    [(100, ()), (125, ("The list says 125 points, but its units add up to 100.",))],
)
def test_the_units_are_checked_against_the_rosters_total(total, mismatches):
    listed = {**roster(levy()), "costs": [{"name": "pts", "value": total}]}
    assert read_exported_list(as_xml(listed)).mismatches == mismatches


@pytest.mark.parametrize(
    ("game", "edition"),
    [
        ("Warhammer Fantasy Battles (6th definitive edition)", ""),
        ("Warhammer Fantasy Battles", ""),
        ("Warhammer Fantasy 8th Edition", "8th edition"),
        ("Warhammer The Old World", "The Old World"),
        ("The 9th Age: Fantasy Battles", "The Ninth Age"),
    ],
)
def test_another_edition_is_named(game, edition):
    assert read_exported_list(as_xml(roster(levy(), game=game))).edition == edition


@pytest.mark.parametrize("name", ["Baron", "Lord of the Fens"])
def test_a_character_keeps_his_profile_on_a_mount_slower_than_he_is(name):
    raft = "1 3 0 4 3 1 4 1 7"
    (found,) = units({**baron(pick("Raft", rows=[row("Raft", raft)])), "name": name})
    assert found.spec.profile == f"{HERO} / {raft}"


def test_a_character_is_not_the_mount_of_his_chariots_crew():
    rows = [WAIN, row("Ringer", "- 3 3 3 3 1 4 1 5")]
    wain, lord = units(baron(pick("Great Bell", rows=rows, points=200)))
    assert (lord.spec.profile, lord.spec.joined, wain.spec.points) == (HERO, wain.name, 200)


def test_a_characters_chariot_with_no_crew_keeps_its_toughness_and_wounds():
    chariot, _ = units(baron(pick("Chariot", rows=[row("Chariot", "- - - 4 5 3 - - -")])))
    move, _, _, _, toughness, wounds, _, attacks, _ = chariot.spec.profile.split()
    assert (move, toughness, wounds, attacks) == ("8", "5", "3", "0")
    assert "no attacks from a crew" in said(chariot)


def test_a_characters_escort_does_not_arm_him():
    guards = pick("Shrine Guard x2", "Great Weapon", "Light Armour")
    lord, escort = (each.spec for each in units(baron(pick("Shrine", guards, points=90))))
    assert (lord.melee, lord.armour, lord.points) == (None, None, 190)
    assert (escort.models, escort.melee, escort.armour) == (2, "great weapon", 6)


def test_a_machine_listed_as_a_mount_is_not_ridden():
    forge = pick("Forge", rows=[GUN, row("Smith", HUMAN)], group="Mounts", points=175)
    lord, smiths = units(baron(forge))
    assert (lord.spec.profile, smiths.spec.profile, smiths.spec.points) == (HERO, HUMAN, 175)


def test_only_one_chariot_of_an_entry_has_its_command():
    flag = pick("Standard Bearer", pick("Eel Flag", points=25, group="Magic Banners"))
    champion = pick("Champion", rows=[row("Crew Champion", "- 3 3 3 - - 3 2 8")])
    entry = unit("Wains", models(3, "Wain"), flag, "Musician", champion, rows=[WAIN, OX, DRIVER])
    first, *rest = units(entry)
    assert {"standard", "musician"} <= traits(first)
    assert "“Champion” fights as the rest of the crew" in said(first)
    assert [(traits(each), each.spec.notes) for each in rest] == [({"chariot"}, None)] * 2
    assert sum(each.spec.points for each in (first, *rest)) == 25


def test_a_shrine_with_many_wounds_does_not_make_its_regiment_its_handlers():
    shrine = models(1, "Shrine", rows=[row("Shrine", "4 2 2 3 3 6 3 4 7")])
    assert sizes(unit("Shrine", shrine, models(6, "Monk", rows=[row("Monk", HUMAN)])))[0][1] == 7


def test_an_elven_bolt_thrower_repeats_and_has_two_crew():
    rows = [row("Bolt Thrower", "- - - - 7 3 - - -"), row("Crew", HUMAN)]
    spec = units(unit("Repeater Bolt Thrower", rows=rows))[0].spec
    assert (spec.models, spec.weapon) == (2, "repeater bolt thrower")


def test_a_crew_is_matched_to_its_profile_by_an_irregular_plural():
    (found,) = units(unit("Cannon", "4 Fen Elves", rows=[GUN, row("Fen Elf", HUMAN)]))
    assert (found.spec.models, found.spec.notes) == (4, None)


def test_one_profile_for_a_machine_and_its_crew_is_one_model():
    (found,) = units(unit("Cannon", rows=[row("Cannon", "5 3 3 3 6 4 3 3 7")]))
    assert found.spec.models == 1


def test_a_champions_own_horse_is_not_another_rider():
    def horses(number):
        return models(number, "Horse", rows=[row("Horse", HORSE)])

    spec = units(levy(models(1, "Reeve", horses(1), rows=[row("Reeve", SERGEANT)]), horses(20)))[
        0
    ].spec
    assert (spec.models, spec.profile) == (21, f"{HUMAN} / {HORSE}")


def test_riders_may_have_a_beast_that_is_barely_faster():
    slug = "5 3 0 4 5 3 1 2 8"
    under = (models(3, "Slugrider"), pick("Great Slug", rows=[row("Great Slug", slug)]))
    spec = units(unit("Slugriders", *under, rows=[row("Lout", HUMAN)]))[0].spec
    assert (spec.models, spec.profile) == (3, f"{HUMAN} / {slug}")


def test_a_hero_outside_the_characters_headings_rides_his_monster():
    worm = "5 6 0 6 6 6 3 5 8"
    pair = (
        models(1, name, rows=[row(name, cells)]) for name, cells in (("Tom", HERO), ("Fang", worm))
    )
    (found,) = units(unit("Tom the Bold", *pair, heading="Rare"))
    assert found.spec.profile == f"{HERO} / {worm}"


def test_a_roster_with_no_groups_still_has_its_weapon_teams_and_counts_its_items():
    team = pick("Ratling Gun", points=60)
    parent, crew, lord = units(levy(team), baron(pick("Eel Charm", number=2, points=50)))
    assert (parent.spec.weapon, crew.spec.models, crew.spec.points) == (None, 2, 60)
    assert lord.spec.notes == ("Eel Charm x2",)


def test_an_option_for_only_some_models_is_shown():
    (found,) = units(levy(pick("Nets", number=2, points=4)))
    assert found.guesses == ("its 2 with “Nets” not told apart from the rest",)


def doubled(selection):
    return {
        **selection,
        "number": 2 * selection["number"],
        "costs": [{"name": "pts", "value": 2 * selection["costs"][0]["value"]}],
        "selections": [doubled(each) for each in selection["selections"]],
    }


@pytest.mark.parametrize(
    "entry",
    [
        levy(pick("Reeve", points=9, rows=[row("Reeve", SERGEANT)]), "Musician"),
        baron(pick("Warhorse", rows=[row("Warhorse", HORSE)]), "Shield"),
        {**baron("Shield"), "type": "model"},
    ],
)
def test_an_entry_taken_twice_is_read_as_two_of_it(entry):
    assert [each.spec for each in units(doubled(entry))] == [units(entry)[0].spec] * 2


def random_selection(rng, depth):
    names = "Levy,Baron,Crew,3 Crew,Rat Pack,Rat each pack,Boss,Ox,Wain,Magic Items,Bow,Cannon,"
    rows = [GUN, WAIN, OX, DRIVER, row("Baron", HERO), row("Rat", HOUND), row("Levy", HUMAN)]
    return pick(
        rng.choice(names.split(",")),
        *(random_selection(rng, depth - 1) for _ in range(rng.randint(0, depth))),
        kind=rng.choice(["unit", "model", "upgrade", "upgrade", "mount", "crew"]),
        number=rng.choice([1, 1, 1, 2, 3]),
        points=rng.choice([0, 7, 60]),
        rows=rng.sample(rows, rng.choice([0, 0, 1, 1, 3])),
        heading=rng.choice(["", "", "", "Lord"]),
        group=rng.choice(["", "", "", "Mounts", "Detachments", "Command", "Weapon Teams"]),
    )


def price(selection):
    return selection["costs"][0]["value"] + sum(map(price, selection["selections"]))


def test_any_tree_is_read_with_all_its_points():
    rng = random.Random(29)
    for _ in range(150):
        tree = {**random_selection(rng, 3), "type": "unit"}
        assert sum(each.spec.points for each in units(tree)) == price(tree), tree


def test_daemons_in_another_army_are_known_by_their_name():
    pack = unit("Flesh Hounds", models(5, "Hound", points=80), rows=[row("Hound", HUMAN)])
    hounds, men = units(pack, levy())
    assert ("daemon" in traits(hounds), "daemon" in traits(men)) == (True, False)
