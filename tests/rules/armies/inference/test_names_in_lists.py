"""The names in a list become weapons, saves and traits, and only the rest become notes."""

import pytest

from rules import State
from rules.armies.importing import read_army
from rules.armies.inference.entries import interpret_entries
from rules.armies.inference.named_rules import TRAITS_BY_KEY, traits_spelt
from rules.armies.listing import Entry, ProfileRow
from rules.core.refusal import Refusal
from rules.data.special_rules import ARMY_BOOKS, CORE_TRAITS, HAND_WEAPONS, TRAITS
from rules.parsing.names import letters_and_digits
from rules.units.traits_and_weapons import parse_traits
from rules.units.vocabulary import WORDS
from tests.rules.armies.lists import HORSE, HUMAN, as_json, models, pick, profile, roster, row, unit

BOOK_RULES = [pair for book in ARMY_BOOKS.values() for pair in (book.rules | book.items).items()]


def listed(*options, name="Guard", models=10, mount=None, **more):
    rows = [ProfileRow(name, tuple(HUMAN.split()))]
    rows += [ProfileRow(mount, tuple(HORSE.split()), is_mount=True)] if mount else []
    entry = Entry(name, models=models, options=options, rows=tuple(rows), **more)
    return interpret_entries([entry]).units[0].spec


def hero(*options, **more):
    return listed(*options, name="Baron", models=1, categories=("Lords",), **more)


def traits(spec):
    return set(parse_traits(spec.traits)) - {"character"}


@pytest.mark.parametrize(
    "name",
    ["TALISMAN OF PROTECTION", "Talisman of Protection(Talisman)", "The Talisman Of Protection"],
)
def test_an_item_is_known_by_any_spelling_and_its_ward_is_not_counted_twice(name):
    spec = hero(name, texts=((name, "A 6+ ward save."),))
    assert (traits(spec), spec.ward, spec.notes) == ({"talisman of protection"}, None, None)


def test_brackets_may_limit_an_army_rule():
    spec = listed(rules=("Immune to Panic (from goblins)", "Immune to Poison (Special Rule)"))
    assert (traits(spec), spec.notes) == ({"immune to poison"}, ("Immune to Panic (from goblins)",))


def test_a_rule_with_a_generic_name_is_only_its_own_armys():
    for book in ARMY_BOOKS.values():
        for name, rule in (book.rules | book.items).items():
            assert traits_spelt(name) == {name}
            assert (name in traits_spelt(name, "Marsh Barons")) != rule.own_army_only
            assert not rule.own_army_only or traits_spelt(name, book.names[0]) == {name}


@pytest.mark.parametrize("where", ["options", "extras"])
def test_a_banner_is_the_regiments_and_any_other_item_is_its_champions(where):
    items = ("Sword of Might", "Enchanted Shield", "War Banner")
    spec = listed(*items) if where == "options" else listed(extras=items)
    assert (traits(spec), spec.armour) == ({"war banner"}, None)
    assert spec.notes == ("champion's sword of might", "champion's enchanted shield")


def test_a_second_copy_of_an_item_is_left_to_the_players():
    spec = hero("Talisman of Protection x2")
    assert "talisman of protection" in traits(spec)
    assert spec.notes == ("1 more talisman of protection",)


@pytest.mark.parametrize(
    ("army", "name", "people"),
    [
        ("High Elves", "Spearmen", {"high elf"}),
        ("Dark Elves", "Corsairs", {"elf"}),
        ("Dark Elves", "Harpies", set()),
        ("Dogs of War", "Dwarf Pirates", {"dwarf"}),
        ("Chaos Dwarfs", "Hobgoblins", set()),
        ("Orcs and Goblins", "Arrer Boyz", {"orc"}),
        ("Orcs and Goblins", "Night Goblins", {"goblin"}),
        ("Orcs and Goblins", "Trolls", set()),
        ("Skaven", "Clanrats", {"skaven"}),
    ],
)
def test_a_units_people_comes_from_its_army_or_its_name(army, name, people):
    peoples = {"elf", "high elf", "dwarf", "orc", "goblin", "skaven"}
    assert traits(listed(name=name, army=army)) & peoples == people


@pytest.mark.parametrize(
    ("option", "rules", "melee", "missile"),
    [
        ("Spear Infantry", ("Fight in Ranks",), "spear", None),
        ("Spear (Mounted)", (), "spear", None),
        ("Halberd Weapon", ("Requires Two Hands",), "halberd", None),
        ("Two Handed Maul", ("Requires Two Hands", "Strikes Last"), "great weapon", None),
        ("Eel Masher (Great Weapon)", (), "great weapon", None),
        ("Pikes", ("Pikes",), "pike", None),
        ("Throwing Star/ Knife", ("Thrown Weapons",), None, "throwing star"),
        ("Sharp Stuff", ("Multiple Shots",), None, "sharp stuff"),
        ("Empire handgun", ("Move-or-Fire", "Armour Piercing"), None, "handgun"),
        ("Light Armour, Shield and spear", (), "spear", None),
        ("Cudgel (Hand Weapon)", (), None, None),
        ("Marshbows", (), None, "marshbows"),
    ],
)
def test_a_weapon_goes_by_its_known_name_and_leaves_no_note(option, rules, melee, missile):
    spec = listed(option, rules=rules)
    assert (spec.melee, spec.weapon, spec.notes) == (melee, missile, None)


@pytest.mark.parametrize(
    ("options", "rules", "notes"),
    [
        (("Halberds", "Spear Infantry"), (), ("other weapon: spear",)),
        (("Bows",), ("Move-or-Fire",), ("Move-or-Fire",)),
        (("Orc Crossbow",), (), ("Orc Crossbow",)),
        (("Hook and Line",), (), ("Hook and Line",)),
        (("Shield and Eel Net",), (), ("Eel Net",)),
        ((), ("Guard",), ("Guard",)),
        (("Blessed Eel (Talisman)",), ("BLESSSED EEL",), ("Blessed Eel (Talisman)",)),
        (("Eel Token x2",), ("Eel Token",), ("Eel Token x2",)),
        (("Eel Rider",), ("Eel Riders",), ("Eel Riders",)),
        ((), ("Magical Resistance(2)",), None),
    ],
)
def test_what_is_not_applied_is_noted_once(options, rules, notes):
    assert listed(*options, rules=rules).notes == notes


@pytest.mark.parametrize(
    "level", ["Level 2", "Magic Level 2", "Level 2 Shaman", "Wizard level 2", "Level 2 magic"]
)
def test_a_wizard_has_his_highest_level_and_keeps_the_count_of_his_scrolls(level):
    spec = hero(
        "Wizard",
        "Level 1",
        level,
        "2x Dispel Scroll (one use only)",
        rules=("Dispel Scroll(Arcane Item)",),
    )
    assert (traits(spec), spec.notes) == ({"wizard 2", "dispel scroll x2"}, None)


def test_the_part_of_a_built_in_rule_that_is_not_applied_is_noted():
    spec = listed("Raiders", army="Chaos")
    assert "raiders" in traits(spec)
    assert spec.notes == (TRAITS["raiders"].leaves,)


def test_a_rosters_casting_dice_give_a_level_and_its_spells_are_proposed():
    cells = {"Casting Value": "7+", "Effect": "Eels appear."}
    seer = unit(
        "Seer",
        pick("Eel Lore", rows=[profile("Eel Rain", "Spell", **cells)]),
        rows=[row("Seer", HUMAN)],
        costs=[{"name": " Casting Dice", "value": 2}],
    )
    listing = read_army(as_json(roster(seer)), State())
    spec = listing.units[0].spec
    assert "wizard 2" in traits(spec) and "Eel Rain" in spec.notes
    assert listing.suggested == (("Eel Rain", "spell 7+: declared"),)


def test_a_builders_lore_is_the_wizards():
    spec = hero("Level 1", "Lore of Death")
    assert (spec.lore, spec.notes) == ("lore of death", None)


def test_a_crewmans_rule_for_charging_is_no_note():
    spec = listed(name="Cannon", models=1, is_machine=True, extras=("Choppa", "Eel Whip"))
    assert spec.notes == ("Eel Whip",)


def test_a_mount_that_is_ridden_is_no_note():
    spec = hero(mount="Marsh Pony", extras=("Marsh Pony with Barding",))
    assert (traits(spec), spec.armour, spec.notes) == ({"cavalry", "barding"}, 5, None)


def test_a_magic_weapon_replaces_the_ordinary_one():
    spec = hero("Great Weapon", "Sword of Battle")
    assert (traits(spec), spec.melee, spec.notes) == (
        {"sword of battle", "magical attacks"},
        None,
        None,
    )


@pytest.mark.parametrize(
    ("options", "mount", "armour"),
    [
        (("Enchanted Shield",), None, 5),
        (("Enchanted Shield", "Shield", "Heavy Armour"), None, 3),
        (("Enchanted Shield", "Heavy Armour"), "Horse", 2),
        (("Light Armour", "Shield"), "Boar", 3),
        (("Light Armour", "Shield", "Thick-skinned"), "Boar", 3),
        (("Heavy Armour", "Shield"), "Cold One", 2),
        (("5+",), None, 5),
        (("Full Plate Chaos Armour",), None, 4),
    ],
)
def test_the_everyday_save_counts_each_thing_once(options, mount, armour):
    spec = hero(*options, mount=mount, army="Orcs and Goblins")
    assert (spec.armour, spec.notes) == (armour, None)


@pytest.mark.parametrize(
    ("text", "armour", "is_noted"),
    [
        ("Gives a 2+ armour save that cannot be improved.", 2, False),
        ("The wearer has an armour save of 4+.", 3, False),
        ("It confers a 4+ armour save. He ignores wounds from eels.", 3, True),
        ("If he stands still he has a 2+ armour save.", 6, True),
        ("His mount has a 3+ armour save.", 6, True),
    ],
)
def test_a_save_that_an_item_states_outright_is_taken(text, armour, is_noted):
    spec = hero("Shield", "Eel Mail", texts=(("Eel Mail", text),))
    assert (spec.armour, spec.notes) == (armour, ("Eel Mail",) if is_noted else None)


def test_a_champions_item_gives_his_regiment_no_save():
    texts = (("Eel Mail", "Gives a 2+ armour save. Gives a 4+ ward save."),)
    spec = listed("Eel Mail", rules=("Eel Mail",), item_rules=("Eel Mail",), texts=texts)
    assert (spec.armour, spec.ward, spec.notes) == (None, None, ("Eel Mail",))


@pytest.mark.parametrize(
    ("rule", "text"), [("Unit Strength 6", ""), ("Unit Strength", "It has a Unit Strength of 6.")]
)
def test_a_rule_may_state_the_unit_strength(rule, text):
    spec = hero(rules=(rule,), texts=((rule, text),))
    assert (spec.size, spec.notes) == (6, None)


def test_names_and_spellings_are_distinct_across_the_data_files():
    rules = [*CORE_TRAITS.items(), *HAND_WEAPONS.items(), *BOOK_RULES]
    assert len({name for name, _ in rules}) == len(rules)
    owners = {}
    for name, rule in rules:
        for spelling in (name, *rule.spellings):
            assert owners.setdefault(letters_and_digits(spelling), name) == name, spelling
    shared = [found for found in TRAITS_BY_KEY.values() if len(found) > 1]
    assert [found for found in shared if not found <= CORE_TRAITS.keys()] == []


def test_every_name_and_spelling_can_be_typed():
    for name, rule in TRAITS.items():
        for spelling in (name, *rule.spellings):
            assert name in parse_traits(spelling), spelling


def test_the_army_books_refer_only_to_what_exists():
    for book in ARMY_BOOKS.values():
        assert all({*given.traits, *given.unless} <= TRAITS.keys() for given in book.gives)
    for name, rule in BOOK_RULES:
        assert rule.weapon in (None, "hand weapon", *HAND_WEAPONS), name
        assert not rule.weapon or "magical attacks" in rule.grants, name


@pytest.mark.parametrize(
    ("typed", "trait"),
    [("regen", "regeneration"), ("cold", "cold-blooded"), ("biting", "biting blade")],
)
def test_part_of_a_name_means_a_core_rule_first(typed, trait):
    assert parse_traits(typed) == (trait,)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("sword of mite", "Did you mean sword of might"),
        ("sword of", "Say which"),
        ("xyzzy", "like fear or skirmisher"),
        ("hatred goblin", "Put a comma"),
    ],
)
def test_an_unknown_trait_gets_a_short_refusal(typed, advice):
    with pytest.raises(Refusal, match=advice) as refusal:
        parse_traits(typed)
    assert len(str(refusal.value)) < 220


@pytest.mark.parametrize(
    ("best", "other", "mount"),
    [
        ("great weapon", "two hand weapons", None),
        ("halberd", "spear", None),
        ("lance", "great weapon", "Warhorse"),
        ("spear", "two hand weapons", "Warhorse"),
    ],
)
def test_a_unit_fights_with_its_best_weapon_whatever_their_order(best, other, mount):
    for options in ((best, other), (other, best)):
        spec = listed(*options, mount=mount)
        assert (spec.melee, spec.notes) == (best, (f"other weapon: {other}",))


def test_every_hand_weapon_is_ranked():
    assert sorted(WORDS.best_on_foot) == sorted(WORDS.best_mounted) == sorted(HAND_WEAPONS)


def test_two_monsters_in_one_model_entry_are_two_units():
    pair = models(2, "Marsh Beast", points=470, rows=[row("Marsh Beast", "6 3 0 5 6 5 2 4 5")])
    specs = [each.spec for each in read_army(as_json(roster(pair)), State()).units]
    assert [(s.models, s.points, s.traits, s.size) for s in specs] == [
        (1, 235, "large-monster", 5)
    ] * 2


def test_a_name_that_is_cut_short_does_not_end_in_a_joining_word():
    name = "Baron Aldous Fenwick, Warden of the Northernmost Marshes"
    listing = read_army(as_json(roster(unit(name, rows=[row(name, HUMAN)]))), State())
    assert listing.units[0].name == "Baron Aldous Fenwick, Warden"
