"""A rule's text suggests its effects only if it plainly and wholly states them."""

import pytest

from rules.armies.inference.suggested_effects import read_stated_effects, suggested_effects
from rules.armies.listing import Entry
from rules.parsing.effects import read_effects


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("5+ ward save", "ward 5+"),
        ("+1 Strength", "+1 S"),
        ("Causes Fear.", "fear"),
        ("Re-roll failed rolls to hit in the first round", "reroll misses in the first round"),
        ("The bearer gains +1 Attack. He is subject to frenzy.", "+1 A, frenzy"),
        ("The unit gets +1 combat resolution.", "unit: +1 combat result"),
        ("+2 Str on the turn he charges", "+2 S when charging"),
    ],
)
def test_a_plain_text_is_read(text, effects):
    rule, meant = read_stated_effects(text), read_effects(effects)
    assert (set(rule.effects), set(rule.grants)) == (set(meant.effects), set(meant.grants))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "None.",
        "5+ ward save. It fails for good on a 1.",
        "+1 Strength while it rains",
        "Enemies in contact have -1 Attack.",
        "The bearer does not cause fear.",
        "+1 Strength, +1 Attack when charging",
        "On a 4+, the bearer has +1 Strength.",
    ],
)
def test_a_text_with_anything_unclear_suggests_nothing(text):
    assert read_stated_effects(text) is None


def test_nothing_is_suggested_where_the_rule_may_be_narrower_than_its_text():
    gore = (("Gore", "+1 Strength"),)
    assert suggested_effects([Entry("Band", texts=gore)]) == (("Gore", "+1 Strength"),)
    for entries in (
        [Entry("Band", texts=gore, mount="Hog")],
        [Entry("Band", texts=gore, extras=("Gore",))],
        [Entry("Band", texts=(("Hate Eels", "Re-roll misses"),))],
        [Entry("Band", texts=gore), Entry("Mob", texts=(("Gore", "+2 Strength"),))],
    ):
        assert suggested_effects(entries) == ()
