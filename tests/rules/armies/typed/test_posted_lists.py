"""Invented lists, in the shapes that people post on forums."""

import pytest

from rules import Refusal, State
from rules.armies.importing import read_army
from rules.units.traits_and_weapons import parse_traits


def read(text):
    return read_army(text, State()).units


def sizes(text):
    return [(unit.name, unit.spec.models or 1, unit.spec.points) for unit in read(text)]


SHAPES = {
    "ends at its price": "Reeve - Level 2\nHeavy Armour\nMoon Rag, Eel Pot 150 pts\n\nCore\n\n"
    "20 Levy - Spears\nThe Wet Rag 120 pts",
    "price on its own line": "Reeve\nheavy armour\n150 Points\n20 Levy with spears\n(120 pts)",
    "begins with its price": "150 pts\nReeve\nheavy armour\n\n120 pts\n20 Levy\nspears",
    "price first on the line": "150 pts - Reeve, heavy armour\n120: 20 Levy, spears",
    "price in its first line": "Reeve - 150\n- Heavy armour\n- Eel Pot\n20 Levy - 120\n- Spears",
    "bare prices": "Reeve, heavy armour 150\n20 Levy: spears; musician. 120",
    "bracketed prices": "Reeve, heavy armour (150)\n20 x Levy (120)\n  spears",
    "bracketed count": "Reeve, heavy armour @ 150\nLevy (20) 120\nSpears",
    "remarks after prices": "Reeve, heavy armour - 150 leads them\n20 Levy, spears = 120 (painted)",
    "sums": "Reeve, heavy armour 146+4 = 150\n20 Levy\nSpears\n= 120pts",
    "options' costs": "1 Reeve (90) with Eel Pot (56) and\nheavy armour (4)\n150 Points\n"
    "20 Levy (100) with spears (20) 120 pts",
    "costs that add up": "Reeve 146 pts\n- Heavy armour 4 pts\n20 Levy 100 pts\n- Spears 20 pts\n"
    "Total: 270",
    "totals for each": "Reeve\nHeavy armour\nTotal: 150\n\n20 Levy\nSpears\nTotal: 120",
    "BBCode": "[b]Heroes[/b]\n[list][*][color=red]Reeve[/color], HA - 150[/list]\n"
    "[spoiler=Core]20 Levy w/ spears - 120[/spoiler]",
    "sections": "Heroes: 150\nReeve, heavy armour, 150 pts\nCore - 120pts (44%)\n"
    "20 Levy, spears, 120 pts\nSubtotal 120\nGrand total = 270",
    "headings on the line": "Heroes: Reeve, heavy armour, 150 pts\nCore: 20 Levy, spears, 120 pts",
    "talk": "Hi all, this is my first go; be kind\n\nReeve, heavy armour, 150 pts\n"
    "20 Levy, spears, 120 pts\n\nWhat do you think?",
    "double spaced": "Reeve\n\nHeavy armour\n\n150 pts\n\n20 Levy\n\nSpears\n\n120 pts",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_army(shape):
    listing = read_army(SHAPES[shape], State())
    assert sizes(SHAPES[shape]) == [("Reeve", 1, 150), ("Levy", 20, 120)]
    reeve, levy = (unit.spec for unit in listing.units)
    assert (reeve.armour, reeve.melee, levy.armour, levy.melee) == (5, None, None, "spear")
    assert listing.mismatches == ()


def test_lines_that_could_be_units_stay_units():
    text = "Reeve\nGeneral, 90 pts\nSpears, 60 pts\nScouts, bow\n3 Silver Helms\nBob"
    names = ["Reeve", "General", "Spears", "Scouts", "Silver Helms", "Bob"]
    assert [unit.name for unit in read(text)] == names


@pytest.mark.parametrize(
    "words", [", FC", " FC", " full command", " (mus, std, champ)", ", Mus/Std/Champ"]
)
def test_command_may_be_shortened(words):
    (levy,) = read(f"20 Levy{words}")
    assert (levy.name, levy.spec.traits, levy.spec.notes) == (
        "Levy",
        "standard, musician, champion",
        None,
    )


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("2 Cannons, 200 pts", [("Cannon", 3, 100)] * 2),
        ("2x Cannon, 100 pts each", [("Cannon", 3, 100)] * 2),
        ("2 Cannon, 200 pts", [("Cannon", 3, 100)] * 2),
        ("4 Cannon, 100 pts", [("Cannon", 4, 100)]),
        ("Cannon, 4 crew", [("Cannon", 4, None)]),
        ("2x 10 Levy, 100 pts", [("Levy", 10, 50)] * 2),
        ("10 Levy x2, 50 pts each", [("Levy", 10, 50)] * 2),
        ("2 units of 10 Levy - 50\nTotal 100", [("Levy", 10, 50)] * 2),
        ("2 Giants, 400 pts", [("Giants", 1, 200)] * 2),
        ("Mage, Dispel Scroll x2, 110 pts", [("Mage", 1, 110)]),
        ("20 Rats, ratling gun, 160 pts", [("Rats", 20, 160), ("ratling gun", 2, None)]),
    ],
)
def test_counts_of_machines_units_and_items(text, units):
    assert sizes(text) == units


@pytest.mark.parametrize(
    ("line", "armour"),
    [
        ("20 Levy, light armour, shields", 5),
        ("20 Levy, 4 3 3 3 3 1 3 1 7, light armour and shields", 5),
        ("20 Levy, light armour, shields, armour 3+", 3),
        ("Captain on barded warhorse, heavy armour, shield", 2),
        ("5 Levy, 8 3 3 3 3 1 3 1 7, cavalry", None),
        ('20 "Levy" (heavy-armour, shield)', None),
    ],
)
def test_equipment_gives_a_save_unless_one_is_stated_or_the_line_was_exported(line, armour):
    assert read(line)[0].spec.armour == armour


@pytest.mark.parametrize("line", ["Reeve lvl2", "Reeve, level 2", "Level 2 Reeve", "Reeve (Lv. 2)"])
def test_a_level_makes_a_wizard(line):
    (reeve,) = read(line)
    assert (reeve.name, reeve.spec.notes) == ("Reeve", None)
    assert {"character", "wizard 2"} <= {*parse_traits(reeve.spec.traits)}


@pytest.mark.parametrize("line", ["Captain in a chariot", "Captain, rides Boar Chariot"])
def test_a_character_in_a_chariot_is_its_passenger(line):
    chariot, captain = read(line)
    assert (chariot.spec.traits, captain.spec.joined) == ("chariot", chariot.name)
    assert "chariot" not in captain.spec.traits


def test_a_total_that_differs_is_reported():
    listing = read_army("Core: 130\n20 Levy - 120\n5 Scouts\nTotal: 200 pts", State())
    assert len(listing.mismatches) == 2
    assert all(words in listing.mismatches[1] for words in ("200", "add up to 120", "1 unit"))


def test_a_title_may_name_the_army_and_the_edition():
    listing = read_army("Vampire Counts army, 8th edition\n20 Levy", State())
    assert (listing.edition, listing.units[0].spec.traits) == ("8th edition", "undead")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Archers 20\nSpearmen 30", "Is 20 the number of models"),
        ("20 Levy\nspears\n\nLvl 2, Dispel Scroll", "Line 4.*has no unit's name"),
        ("20 Levy, 100 pts, 120 pts", "second price"),
        ("2x 10 Levy, 6 pts each", "price of the whole unit"),
        ("Name ## Mv WS BS St To Wo In At Ld Sv Cost\nBoss 1 4 4 3 4 4 2 3 3 7 50", "Army Builder"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("line", "points", "traits"),
    [
        ("20 Levy w/ spears, LA, FC (245)", 245, {"standard", "musician", "champion"}),
        ("20 Levy, FC (20), HA (20) 140", 140, {"standard", "heavy-armour"}),
        ("20 Levy II (120)", 120, set()),
        ("20 Levy M(4) CC(3) CT(3) F(3) E(3) PV(1) I(3) A(1) Cd(7) (80)", 80, set()),
    ],
)
def test_only_a_characteristics_label_keeps_its_bracketed_number(line, points, traits):
    (unit,) = read(line)
    assert (unit.spec.points, unit.spec.notes) == (points, None)
    assert traits <= {*parse_traits(unit.spec.traits)}


@pytest.mark.parametrize(
    ("line", "guesses"),
    [("5 Knights, barding", ["cavalry, from its name"]), ("5 Levy, cavalry, barding", [])],
)
def test_cavalry_are_guessed_at_most_once(line, guesses):
    assert [guess for guess in read(line)[0].guesses if "cavalry" in guess] == guesses


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("5 Knights", 8),
        ("5 Knights, barding", 7),
        ("Captain on barded warhorse", 7),
        ("Captain, 4 5 5 4 4 2 5 3 8, on barded warhorse", 7),
        ("Mage on barded elven steed", 8),
        ("5 Grail Knights, barding", 8),
        ("Reeve on barded Bretonnian warhorse", 8),
        ("5 Knights, 4 4 3 3 3 1 3 1 8 / 8 3 0 3 3 1 3 1 5, barding", 8),
    ],
)
def test_barding_takes_an_inch_off_a_guessed_mount(text, move):
    assert read(text)[0].spec.profile.partition(" / ")[2].startswith(f"{move} ")


def test_a_note_keeps_a_joined_emoji_whole():
    assert read("Reeve, Eel Pot 👨\u200d🔬")[0].spec.notes == ("Eel Pot 👨\u200d🔬",)


@pytest.mark.parametrize(
    ("run_on", "with_commas"),
    [
        ("20 Zombies mus", "20 Zombies, musician"),
        ("20 Zombies Mus/Std 120 pts", "20 Zombies, musician, standard, 120 pts"),
        ("20 Levy musician and champion, spears", "20 Levy, musician, champion, spears"),
        ("20 Town Levy LA sh fc", "20 Town Levy, light armour, shield, full command"),
    ],
)
def test_options_run_on_after_a_regiments_name_are_not_part_of_it(run_on, with_commas):
    assert read(run_on) == read(with_commas)


@pytest.mark.parametrize("name", ["3 Chaos Champion", "10 Town Greatswords", "1 Goblin Musician"])
def test_a_name_may_end_like_an_option(name):
    assert read(name)[0].name == name.partition(" ")[2]


@pytest.mark.parametrize("escape", ["\x1b", "␛", "^[", ""])
def test_a_terminals_colour_codes_are_ignored(escape):
    text = "~[1;31m20 Levy~[0m, spears, ~[32m120 pts~[0m\n10 ~[38;5;208mArchers~[0m"
    assert read(text.replace("~", escape)) == read("20 Levy, spears, 120 pts\n10 Archers")
