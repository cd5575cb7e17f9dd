"""The rules that an army's units have, though its list does not name them."""

import pytest

from tests.rules.armies.lists import HUMAN, as_json, models, read, roster, row, unit


def army_list(army, name, *options):
    regiment = unit(name, models(10, name, rows=[row(name, HUMAN)]), *options, points=100)
    return as_json(roster(regiment, army=army))


@pytest.mark.parametrize(
    ("army", "name", "has", "lacks"),
    [
        ("Vampire Counts", "Skeletons", {"undead"}, {"cannot march"}),
        ("Vampire Counts", "Bat Swarm", {"low flight"}, set()),
        ("Tomb Kings", "Skeletons", {"undead", "cannot march"}, set()),
        ("Skaven", "Clanrats", {"strength in numbers", "running away"}, {"expendable"}),
        ("Skaven", "Clanrat Slaves", {"expendable"}, set()),
        ("Skaven", "Rat Ogres", {"clan moulder"}, {"bull charge"}),
        ("Dwarfs (2001)", "Warriors", {"ancestral grudge", "relentless", "resolute"}, {"slayer"}),
        ("Dwarfs (2001)", "Troll Slayers", {"slayer", "unbreakable"}, set()),
        ("Chaos Dwarves", "Warriors", {"chaos", "resolute"}, {"ancestral grudge"}),
        ("Ogre Kingdoms", "Ironguts", {"bull charge"}, {"largely insignificant"}),
        ("Ogre Kingdoms", "Gnoblar Fighters", {"largely insignificant", "bicker"}, {"bull charge"}),
        ("Lizardmen", "Skink Cohort", {"aquatic"}, set()),
        ("Dark Elves", "Corsairs", {"hate high elves"}, set()),
        ("Dark Elves", "Harpies", set(), {"hate high elves"}),
        ("High Elves", "Spearmen", {"fight in three ranks"}, set()),
        ("The Empire", "Spearmen", set(), {"fight in three ranks"}),
    ],
)
def test_a_unit_has_its_armys_rules(army, name, has, lacks):
    (listed,) = read(army_list(army, name))
    traits = set((listed.spec.traits or "").split(", "))
    assert has <= traits and not lacks & traits


@pytest.mark.parametrize("rule", ["Rune of Stone", "Blessed Spawning of Quetzl"])
def test_a_rule_that_improves_the_everyday_save(rule):
    hero = models(1, "Thane", "Heavy Armour", rule, rows=[row("Thane", HUMAN)], points=50)
    (listed,) = read(as_json(roster(hero)))
    assert listed.spec.armour == 4
