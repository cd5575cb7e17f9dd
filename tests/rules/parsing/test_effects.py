"""A rule's effects are read as players type them, or refused with the part that failed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.data.effect_words import PHRASES
from rules.data.special_rules import TRAITS, Effect, RuleAttack
from rules.parsing.effects import read_effects

CHARGING = Effect("strength", 1, when=("charging",))


@pytest.mark.parametrize(
    "typed",
    [
        "+1 S when charging",
        "+1S on the charge.",
        "S+1 when charging",
        "They get + 1 Strength when they charge",
        "When charging +1 S",
        "when charging, +1 S",
        "+1 S, when charging",
        "+1 S (when charging)",
        "＋１ Ｓ\u00a0WHEN  CHARGING",
    ],
)
def test_one_effect_may_be_typed_in_many_ways(typed):
    rule = read_effects(typed)
    assert (rule.effects, rule.about) == ((CHARGING,), "+1 Strength when charging")


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        ("5+ ward save", [Effect("ward", 5)]),
        ("ward 4+ against shooting", [Effect("ward", 4, when=("shooting",))]),
        ("Re-roll misses in the first round", [Effect("reroll hits", when=("first round",))]),
        ("−1 to be hit", [Effect("to be hit", -1)]),
        ("+1 A and +1 I", [Effect("attacks", 1), Effect("initiative", 1)]),
        ("immune to fear and panic", [Effect("immune", tests=("panic", "fear"))]),
        ("+1 to hit against undead", [Effect("to hit", 1, against=("undead",))]),
        ('+1 A within 12" of the general', [Effect("attacks", 1, near="general", within=12)]),
        ("D3+1 impact hits", [Effect("impact hits", dice="D3+1", when=("charging",))]),
        (
            "unit: +1 combat result, ward 6+, mount: +2 S",
            [
                Effect("combat result", 1, applies_to="unit"),
                Effect("ward", 6, applies_to="unit"),
                Effect("strength", 2, applies_to="mount"),
            ],
        ),
        (
            "friends within 6: reroll panic tests",
            [Effect("reroll test", tests=("panic",), applies_to="friends", within=6)],
        ),
        (
            "armour piercing when charging",
            [Effect("piercing", 1, when=("charging", "fighting"))],
        ),
    ],
)
def test_effects_are_read_with_their_conditions_and_bearers(typed, effects):
    assert list(read_effects(typed).effects) == effects


def test_a_rule_may_give_built_in_rules():
    assert read_effects("causes fear; Armor Piercing\nfly").grants == (
        "fear",
        "armour piercing",
        "flyer",
    )


@pytest.mark.parametrize(
    ("typed", "attack"),
    [
        ("attack: D6 S4 flaming, range 12", RuleAttack(4, flaming=True, range=12, hits="D6")),
        ('attack: 18", 2d6 strength 3 hits', RuleAttack(3, range=18, hits="2D6")),
        ("attack: S5, range 6, -2 armour save", RuleAttack(5, piercing=2, range=6)),
        ("attack: S3 magical breath, no armour save", RuleAttack(3, armour=False, magical=True)),
    ],
)
def test_an_attack_is_read_in_any_order(typed, attack):
    assert read_effects(typed).attack == attack


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("+1 S, +1 luck on Tuesdays", "“+1 luck on tuesdays” as an effect"),
        ("ward 5+ and second sight", "“second sight”"),
        ("no effect, +1 S", "“no effect”"),
        ("ward 1+", "from 2 to 6"),
        ("+99 S", "from 1 to 10"),
        ("+1 S, +1 Strength", "twice"),
        ("ward 5+ when charging", "Try `in a fight`"),
        ("+1 M when charging", "takes no condition"),
        ("+1 M, once a battle", "takes no condition"),
        ("+1 BS when charging", "could never apply"),
        ("+1 S when shooting", "its weapon's Strength"),
        ("mount: +1 combat result", "cannot follow `mount:`"),
        ("unit: +1 fighting rank", "cannot follow `unit:`"),
        ("+1 S and +1 A when charging", "cannot tell which"),
        ("+1 S, when charging, +1 A", "cannot tell which"),
        ("+1 to hit against accountants", "“accountants” is no trait"),
        ("general", "one of the unit's `traits`"),
        ("unit: terror", "as it is"),
        ("mount: ward 5+", "cannot follow `mount:`"),
        ("attack: D6 S4", "either a range or the template"),
        ("attack: D6 S4 template", "Leave out the number of hits"),
        ("attack: D20 S4, range 12", "D3s or D6s"),
        ("attack: 11D6 S4, range 12", "from 1 to 60"),
        ("attack: D6 S4, range 12, ward 5+", "“ward 5+” as part of an attack"),
        ("ward 5+, attack: D6 S4, range 12, once a battle", "cannot tell what is once"),
        ("+1 S, once a turn, once a battle", "cannot read"),
        (",", "cannot read"),
        ("+1 S, " * 100, "from 1 to 400"),
    ],
)
def test_what_cannot_be_applied_is_refused_with_its_cause(typed, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        read_effects(typed)


def filled(phrase):
    return phrase.format(signed="+1", number="2", score="5+", amount="D3", tests="panic")


def test_every_phrase_gives_its_effect():
    for entry in PHRASES.effects:
        for phrase in entry.phrases:
            rule = read_effects(filled(phrase))
            kinds = [one.does for name in rule.grants for one in TRAITS[name].effects]
            assert entry.does in [*kinds, *(one.does for one in rule.effects)], phrase


EFFECTS = [filled(phrase) for entry in PHRASES.effects for phrase in entry.phrases]
CONDITIONS = [phrase for entry in PHRASES.conditions for phrase in entry.phrases]
CONDITIONS += ["against undead", "within 6 of general"]
PARTS = st.tuples(
    st.sampled_from([*[""] * 6, "unit:", "mount:", "model:", "friends within 6:"]),
    st.sampled_from(EFFECTS) | st.sampled_from(list(TRAITS)),
    st.lists(st.sampled_from(CONDITIONS), max_size=2).map(" ".join) | st.just(""),
).map(" ".join)
ENDINGS = [
    "",
    "once a turn",
    "one use only",
    "attack: 2D6 S4 flaming, range 9",
    "attack: S3 breath",
]
RULES = st.tuples(st.lists(PARTS, min_size=1, max_size=3).map(", ".join), st.sampled_from(ENDINGS))


@given(RULES.map(", ".join) | st.text(max_size=30))
def test_any_text_is_refused_or_reads_back_from_the_bots_wording(typed):
    try:
        rule = read_effects(typed)
    except Refusal:
        return
    assert read_effects(rule.about) == rule
    assert read_effects(typed.upper().replace(" ", "  ")) == rule or not typed.isascii()
    assert rule.text == rule.about


@pytest.mark.parametrize("unit", ["", '"', "''", "in", " in", " inches"])
def test_every_range_takes_the_same_units(unit):
    assert read_effects(f"attack: D6 S4, range 12{unit}").attack.range == 12
    assert read_effects(f"spell 6+: friend gets +1 S this turn, range 12{unit}").spell.range == 12
    assert read_effects(f"friends within 12{unit}: +1 Ld").effects[0].within == 12
