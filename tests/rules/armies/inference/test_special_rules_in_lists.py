"""Special rules and command models, as they are typed, imported and exported."""

from typing import get_args

import pytest

from cogs import options
from rules import Refusal, State
from rules.armies.importing import read_army
from rules.armies.inference.command import GENERAL_GUESS
from rules.armies.presets import ARMIES, preset_army
from rules.data.special_rules import TRAITS
from rules.units.traits_and_weapons import find_hand_weapon, parse_traits
from tests.rules.armies.lists import HORSE, HUMAN, as_xml, models, pick, read, roster, row, unit

BETTER = "4 3 3 3 3 1 3 2 7"
LORD = "4 6 3 4 4 3 6 4 9"


def regiment(*under, rows=(), **more):
    troops = models(10, "Guard", rows=[row("Guard", HUMAN)])
    return read(as_xml(roster(unit("Guards", troops, *under, rows=rows, **more))))[0].spec


def hero(*under, name="Baron", profile=LORD, **more):
    return unit(name, *under, rows=[row(name, profile)], heading="Lords", **more)


@pytest.mark.parametrize(
    ("typed", "traits"),
    [
        ("multiple wounds (D3), Killing Blow", ("killing blow", "multiple wounds D3")),
        ("causes fear always strikes first", ("fear", "strikes first")),
        ("Full Command", ("standard", "musician", "champion")),
        (", ".join(TRAITS), tuple(TRAITS)),
    ],
)
def test_traits_are_read_as_people_type_them(typed, traits):
    assert parse_traits(typed) == traits


def test_completion_finds_every_trait_within_discords_limit():
    completion = get_args(options.Traits)[1]
    assert len(completion.suggest(State(), "")) == 25
    for trait in (*TRAITS, "full command"):
        found = completion.suggest(State(), f"undead, {trait}")
        assert f"undead, {trait}" in [value for _, value in found]


@pytest.mark.parametrize("typed", ["hatred (undead)", "immune to fear", "regeneration (5+)"])
def test_a_limited_rule_is_not_read_as_the_whole_rule(typed):
    with pytest.raises(Refusal):
        parse_traits(typed)


@pytest.mark.parametrize("typed", ["pistol", "Hand weapon & pistol"])
def test_a_lone_pistol_comes_with_a_hand_weapon(typed):
    assert find_hand_weapon(typed) == "hand weapon and pistol"


def test_a_typed_line_takes_rules_and_keeps_limited_ones_as_notes():
    line = "9 Rogues (hand weapon and pistol, full command, multiple wounds (D3), Hatred (Undead))"
    spec = read_army(line, State()).units[0].spec
    assert parse_traits(spec.traits) == ("standard", "musician", "champion", "multiple wounds D3")
    assert (spec.melee, spec.notes) == ("hand weapon and pistol", ("Hatred (Undead)",))


async def test_a_typed_squad_takes_rules(table):
    await table(
        '/fleet import "frigate Gull: no guns, '
        'squad 4 Rogues (multiple wounds (D3), two pistols, multiple wounds 2, causes fear)"'
    )
    (squad,) = (await table.state()).units.values()
    assert squad.traits == ("fear", "multiple wounds 2", "multiple wounds D3")
    assert squad.melee == "two pistols"


@pytest.mark.parametrize(
    ("rule", "trait"),
    [
        ("Poisoned Attacks", "poison"),
        ("Hatred (all enemies)", "hatred"),
        ("Regeneration (4+)", "regeneration"),
        ("Multiple Wounds (D3)", "multiple wounds D3"),
        ("Strike First", "strikes first"),
        ("Immune to Fear", None),
        ("Fear Halflings", None),
        ("Hatred (Halflings)", None),
        ("Immune to Poison", "immune to poison"),
        ("Regeneration (6+)", None),
        ("Poisoned Attacks (javelins only)", None),
    ],
)
def test_a_rosters_rule_is_applied_or_else_noted(rule, trait):
    spec = regiment(rules=[rule])
    assert (spec.traits, spec.notes) == (trait, None if trait else (rule,))


def test_a_weapons_or_a_magic_items_rule_is_not_the_units():
    spec = regiment(
        pick("Great Weapon", rules=["Strikes Last"]),
        pick("Javelin", rules=["Poisoned Attacks"]),
        pick("Dread Rag", rules=["Fear"], group="Magic Banners"),
        rules=["Armour Piercing"],
    )
    assert (spec.traits, spec.melee) == (None, "great weapon")
    assert set(spec.notes) == {"Armour Piercing", "Poisoned Attacks", "Fear", "Dread Rag"}


def test_a_champion_has_his_own_profile_if_he_was_bought():
    bought = regiment(pick("Eelmaster", rows=[row("Eelmaster", BETTER)]), "Bellower")
    assert (bought.traits, bought.champion, bought.notes) == ("musician, champion", BETTER, None)
    assert regiment(rows=[row("Eelmaster", BETTER)]).traits is None
    assert regiment(pick("Standard Bearer", number=0)).traits is None


@pytest.mark.parametrize(
    ("gear", "melee", "weapon"),
    [
        ("Pistol", "hand weapon and pistol", "pistol"),
        ("Brace of Pistols", "two pistols", "pistol"),
        ("Flails", "flail", None),
    ],
)
def test_a_roster_gives_the_close_combat_weapon(gear, melee, weapon):
    spec = regiment(gear)
    assert (spec.melee, spec.weapon) == (melee, weapon)


def test_a_character_uses_his_magic_weapon_and_shares_only_his_mounts_psychology():
    steed = pick("Beast", kind="mount", rows=[row("Beast", HORSE)], rules=["Fear", "Killing Blow"])
    sword = pick("Eel Biter", group="Magic Items::Magic Weapons")
    spec = read(as_xml(roster(hero(steed, sword, "Lance"))))[0].spec
    assert (spec.traits, spec.melee) == ("character, cavalry, fear, magical attacks", None)
    assert "Killing Blow" in spec.notes


def test_the_general_is_the_one_named_or_else_a_guess():
    mage = hero(name="Mage", profile=HUMAN)
    bearer = hero("Battle Standard Bearer", name="Bearer", profile="4 6 3 4 4 3 6 4 10")
    found = read_army(as_xml(roster(mage, bearer, hero())), State()).units
    assert ["general" in each.spec.traits for each in found] == [False, False, True]
    assert found[2].guesses == (GENERAL_GUESS,)
    found = read_army(as_xml(roster(hero("General", name="Mage", profile=HUMAN), hero())), State())
    assert ["general" in each.spec.traits for each in found.units] == [True, False]


async def test_a_list_with_too_much_command_is_imported_with_what_it_may_have(table):
    said = await table('/army import "Duke, hero, general, bsb; Earl, hero, general"')
    assert "not the battle standard, since the general cannot carry it" in said
    assert "not the general, since Red has one already, Duke" in said
    assert [each.traits for each in (await table.state()).units.values()] == [
        ("character", "general", "standard"),
        ("character",),
    ]


async def test_a_saved_army_keeps_its_champion_and_standing_orders(table):
    await table.play(f"""/army import "10 Guard (champion {BETTER}, strikes characters)"
        /unit orders Guard challenge:issue
        /army save Guards
        in other
        /army load Guards""")
    said = await table("/unit show Guard")
    assert f"{BETTER}, its champion" in said
    assert "Standing orders: challenges issue, strikes characters." in said


@pytest.mark.parametrize("name", ARMIES)
def test_each_preset_has_a_general_and_a_thousand_points(name):
    specs = [each.spec for each in preset_army(name).units]
    assert sum("general" in parse_traits(spec.traits) for spec in specs) == 1
    assert sum(spec.points for spec in specs) == 1000
    assert not any(spec.notes for spec in specs)
