"""A word is found by its strictest match."""

import pytest

from rules.parsing.names import exact_word

SPELLINGS = {"long bow": ("long bow", "yew"), "longbow": ("longbow", "yew"), "axe": ("axe", "?")}


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("LONGBOW", "longbow"),
        ("long-bow", "long bow"),
        ("yew", "long bow"),
        ("The Axe", "axe"),
        ("bow", None),
        ("!", None),
    ],
)
def test_a_word_is_found_whole_and_as_typed_sooner_than_loosely(typed, word):
    assert exact_word(typed, SPELLINGS, SPELLINGS.__getitem__) == word
