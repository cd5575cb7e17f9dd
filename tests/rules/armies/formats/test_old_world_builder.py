import json

from rules.armies.formats.detection import read_exported_list
from tests.rules.armies.lists import read


def choice(name, points=0, /, **more):
    return {"name_en": name, "points": points, **more}


def test_only_the_choices_taken_count():
    potions = {"selected": [choice("Potion*", 5, amount=2)]}
    wyvern = choice("Wyvern {marsh}", 100, active=True, options=[choice("Barding", 9, active=True)])
    baron = choice("Baron", 80, name="Old Eel", items=[potions], mounts=[choice("On foot"), wyvern])
    guard = choice(
        "Guard",
        6,
        strength=12,
        minimum=10,
        armor=None,
        equipment=[
            choice("Halberds", 1),
            choice("Great weapons (replace shields)", 2, active=True, perModel=True),
        ],
        options=[
            choice("Shields", active=True),
            choice("Hounds", 4, stackable=True, stackableCount=3),
        ],
        command=[
            choice("Standard bearer", 5, active=True, magic={"selected": [choice("Rag", 20)]})
        ],
        specialRules={"name_en": "Flammable, Armour Bane (1, hounds only)"},
        detachments=[
            choice("Slingers", 3, strength=5, equipment=[choice("Slings", 1, active=True)])
        ],
    )
    army = {"army": "tomb-kings-of-khemri", "points": 2000, "characters": [baron], "core": [guard]}
    found = read(json.dumps({**army, "allies": [choice("Levy", 3, minimum=10)]}))
    assert [
        (each.name, each.spec.models, each.spec.points, each.spec.traits) for each in found
    ] == [
        (
            "Old Eel",
            1,
            199,
            "undead, rides-large-monster, barding, character, flyer, terror, cannot march",
        ),
        ("Guard", 12, 133, "undead, flammable, standard, cannot march"),
        ("Slingers", 5, 20, "undead, cannot march"),
        ("Levy", 10, 30, None),
    ]
    spec = found[1].spec
    assert (spec.melee, spec.armour, spec.guessed) == ("great weapon", None, True)
    assert spec.notes == ("Armour Bane (1, hounds only)", "Hounds", "Rag")


def test_a_regiments_item_may_be_priced_for_each_model():
    gift = choice("Tough Hides", 20, perModel=True, perModelPoints=2)
    riders = choice("Raiders", 10, strength=7, items=[{"selected": [gift]}])
    chief = choice("Chief", 50, items=[{"selected": [gift]}])
    listing = read_exported_list(json.dumps({"characters": [chief], "core": [riders]}))
    assert [unit.spec.points for unit in listing.units] == [70, 84]
    assert listing.edition == "The Old World"
