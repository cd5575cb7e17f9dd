import re

import pytest

from rules import Refusal
from rules.armies.formats.detection import read_exported_list
from tests.rules.armies.lists import HUMAN, read

STYLES = {
    "regular": """===
Fen Host [1280 pts]
Warhammer: The Old World, Marsh Barons, Open War
===

++ Characters [100 pts] ++

Baron [100 pts]
- Heavy armour
- General

++ Core Units [1180 pts] ++

20 Reeve's Archers [1100 pts]
- Longbows
- Standard bearer [Rag, Tag]

Mortar [80 pts]

---
Created with "Old World Builder"
""",
    "markdown": """## Fen Host [1280 pts]
Warhammer: The Old World, Marsh Barons

### Characters [100 pts]
- Baron [100 pts]
 -# (Heavy armour, General)
### Core Units [1180 pts]
- 20 Reeve's Archers [1100 pts]
 -# (Longbows, Standard bearer [Rag, Tag])
- Mortar [80 pts]
""",
    "compact, copied from a chat": """Characters [100 pts]
• Baron [100 pts]
(Heavy armour, General)
Core Units [1180 pts]
• 20 Reeve's Archers [1100 pts]
(Longbows, Standard bearer [Rag, Tag])
• Mortar [80 pts]
""",
    "simple": """Fen Host [1280 pts]
Warhammer: The Old World, Marsh Barons

Baron, Heavy armour, General - 100
20 Reeve's Archers, Longbows, Standard bearer [Rag, Tag] - 1100
Mortar - 80
""",
    "full": """Marsh Barons - Fen Host - [1280 pts]

# ++ Main Force ++ [1280 pts]
## Characters [100 pts]
Baron [100 pts]: Heavy Armour [4 pts], General

## Core [1180 pts]
Reeve's Archers [1100 pts]:
• 1x Archer [8 pts]: Longbow, Great Weapon [4 pts], Standard Bearer [5 pts]
• 19x Archer [8 pts]: Longbow
Mortar [80 pts]:
• 1x Mortar [80 pts]
""",
    "tournament": """Fenland - A Player
100 - Baron, Heavy Armour, General
1100 - 20 Reeve's Archers, Longbow, Standard Bearer
80 - Mortar
""",
    "BattleScribe": """++ Standard (Marsh Barons) [1,280pts] ++

+ Heroes +

Baron [100pts]: 2x Eel Charm, Heavy Armour, General

+ Core +

Reeve's Archers [1,100pts]: 20x Archer, Longbow (4+), 2x Netter
. Standard Bearer: 2x Rune of Reeds

Field Artillery [80pts]
. Mortar: 3x Crew

++ Total: [1,280pts] ++
""",
}
HABITS = [
    str,
    lambda text: text.replace("\n", " \r\n"),
    lambda text: text.replace(" ", "\xa0"),
    lambda text: text.replace("'", "’").replace(" - ", " – "),
    lambda text: re.sub("(?m)^", "> ", text),
]


@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_same_army_however_it_was_pasted(style):
    for habit in HABITS:
        found = read(habit(STYLES[style]))
        assert [each.name for each in found][:2] == ["Baron", "Reeve's Archers"]
        specs = [each.spec for each in found]
        assert [(s.models, s.points, s.traits, s.armour, s.weapon, s.melee) for s in specs] == [
            (1, 100, "heavy-armour, character, general", 5, None, None),
            (20, 1100, "standard", None, "longbow", None),
            (3, 80, None, None, "mortar", None),
        ]
        assert all(each.guessed for each in specs)


def test_translated_profiles_are_read_by_their_place():
    riders, herd = read(
        """### Kerneinheiten [150 Pkt.]
- 5 Moorreiter [100 Pkt.]
 -# (Leichte Rüstung, Schilde)
 - __Sonderregeln:__ *Plänkler, Nasse Füße*
 - [Rider]\xa0B(-)\xa0KG(3)\xa0BF(3)\xa0S(3)\xa0W(4)\xa0LP(1)\xa0I(3)\xa0A(1)\xa0MW(7)
 - [Reeve] B(-) KG(3) BF(3) S(3) W(4) LP(1) I(3) A(2) MW(7)
 - [Toad] B(2D6) KG(2) BF(-) S(4) W(-) LP((+1)) I(1) A(1) MW(-)
- 10 Herde [50 Pkt.]
 - B( ) KG( ) BF( ) S( ) W( ) LP( ) I( ) A( ) MW( )"""
    )
    assert riders.spec.profile == "0 3 3 3 4 2 3 1 7 / 2D6 2 0 4 4 1 1 1 0"
    assert (riders.spec.traits, riders.spec.armour) == ("cavalry, skirmisher", 4)
    assert (riders.spec.notes, herd.spec.profile) == (("Nasse Füße",), HUMAN)


@pytest.mark.parametrize(
    ("line", "traits", "weapon"),
    [
        (
            "Baron, General, Marsh Dragon",
            "rides-large-monster, character, flyer, terror, general",
            None,
        ),
        ("Baron, General, Banner of the Dragon", "character, general", None),
        ("Mage, Barded Steed", "barding, character, cavalry", None),
        ("5 Fen Riders, Brace of pistols", "cavalry", "pistol"),
        ("10 Fen Knights on Foot, Blunderbusses", None, "blunderbusses"),
        ("3 Dragon Ogres", None, None),
        ("Catapult", None, "stone thrower"),
        ("Swamp Gas Cannon", None, "swamp gas cannon"),
        ("10 Raiders, Repeater handbows", None, "repeater handbows"),
        ("10 Raiders, Elf longbow", None, "longbow"),
    ],
)
def test_without_profiles_names_tell_what_a_unit_is(line, traits, weapon):
    (found,) = read(f"Warhammer: The Old World, Marsh Barons\n{line} - 100")
    assert (found.spec.traits, found.spec.weapon) == (traits, weapon)


def test_the_army_gives_its_traits_to_all_but_allies():
    text = "Warhammer: The Old World, Lizardmen\n++ Core ++\nA [5 pts]\n++ Allies ++\nB [5 pts]"
    assert [each.spec.traits for each in read(text)] == ["lizardman, cold-blooded", None]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "20 Spearmen",
        "# My army [120 pts]\n20 Spearmen (spear, 120 points)",
        f"20 Spearmen ({HUMAN}, spear, armour 5+, 120 points)",
        f"# My army\n20 Spearmen ({HUMAN}) [120 pts]\n10 Archers (bow) [80 pts]",
        "20 Spearmen (spear, 120 points); 10 Archers (bow, 80 points)",
        "20 Spearmen (spear)\n10 Archers (bow) - 80\n5 Riders (cavalry)",
    ],
)
def test_typed_lines_are_left_alone(text):
    assert read_exported_list(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STYLES["regular"].partition("Mortar")[0], "has 1280 points, and its units come to 1200"),
        (STYLES["markdown"].replace("\n", " "), "lost its line breaks"),
        (STYLES["tournament"].replace("\n", " "), "lost its line breaks"),
        ("10 Levy [30 pts]\n[Serf] M(4) WS(2) BS(", "profile .* is cut short"),
        ('++ Core ++\n10 Levy\nCreated with "Old World Builder"', "Export it with its points"),
        ("10 Levy [30 pts]\n" * 301, "at most 300 units"),
        ("10 Levy [30 pts]\n" * 4000, "at most 65,536 characters"),
        ("10 Levy [30 pts]\n- " + "x" * 2001, "length of a line"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_exported_list(text)


def test_a_unit_gets_nothing_that_another_bought():
    guard, scouts, bowmen, squires = read(
        """Warhammer: The Old World, Marsh Barons
        20 Guard [260 pts]
        - Halberds
        - 6x Scouts [Longbows, Skirmishers]
        * 10 Bowmen [50 pts]
        * 8x Squires [60 pts]: Skirmishers"""
    )
    assert (guard.spec.traits, guard.spec.weapon, bowmen.spec.traits) == (None, None, None)
    assert (scouts.spec.models, scouts.spec.weapon) == (6, "longbow")
    assert (scouts.spec.traits, squires.spec.traits) == ("skirmisher", "skirmisher")


def test_a_champions_weapon_does_not_arm_his_unit():
    (herd,) = read("120 - 20 Herd, Shield, Champion, Great Weapon, Musician")
    assert herd.spec.melee is None


def test_a_weapon_team_does_not_arm_its_regiment():
    mob, team = read("20 Mob [160 pts]\n- Ratling gun")
    assert (mob.spec.weapon, team.spec.weapon, team.spec.models) == (None, "ratling gun", 2)


def test_units_that_come_to_more_than_the_title_are_reported():
    listing = read_exported_list(STYLES["regular"].replace("Mortar [80", "Mortar [95"))
    assert listing.mismatches == ("The list says 1280 points, but its units add up to 1295.",)


@pytest.mark.parametrize(
    ("text", "edition"),
    [
        (STYLES["regular"], "The Old World"),
        (STYLES["full"].replace("Main Force", "Open War"), "The Old World"),
        (STYLES["BattleScribe"].replace("Marsh Barons", "Dwarven Holds"), "The Ninth Age"),
        (STYLES["BattleScribe"].replace("Barons", "Barons 8th ed"), "8th edition"),
        (STYLES["BattleScribe"], ""),
    ],
    ids=range(5),
)
def test_another_edition_is_named(text, edition):
    assert read_exported_list(text).edition == edition
