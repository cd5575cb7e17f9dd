"""The bounds that Discord's client puts on options, against what the rules accept."""

import pytest
from discord import AppCommandOptionType as OptionType

from bot.ui.commands import catalogue
from rules.core.limits import LIMITS

NUMERIC = {
    (name, option.display_name): option
    for name, command in catalogue().items()
    for option in command.parameters
    if option.type in (OptionType.integer, OptionType.number)
}
# A game that is full can still be ended, so its last entry has no fixed number.
NO_UPPER_BOUND = {("game log", "entry")}

SET_UP = """/game new harbour map:false
    /ship add sloop Wren side:Red
    /ship add sloop Prize side:Blue
    /battery add cannon Fort
    /unit add Archers models:5 weapon:bow side:Red
    /unit add Spears models:5 side:Blue
    /weather set lightning"""
# What each command needs before it will look at its numbers.
NEEDS = {
    "battery fire": {"battery": '"Fort 1"'},
    "fleet define-gun": {
        "name": "Bombard",
        "method": "ball",
        "range": 24,
        "strength": 7,
        "wounds": "D3",
        "points": 50,
    },
    "game new": {"scenario": "sea"},
    "league new": {"name": "Cup"},
    "magic cast": {"wizard": "Archers", "spell": "Zap"},
    "ship add": {"type": "sloop", "name": "Lark"},
    "ship run": {"ship": "Wren"},
    "ship set": {"ship": "Wren"},
    "terrain add": {"kind": "hedge"},
    "unit add": {"name": "Knights"},
    "unit charge": {"unit": "Archers", "target": "Spears"},
    "unit hit": {"target": "Spears", "hits": 1},
    "unit test": {"unit": "Archers"},
    "unit weapon": {"name": "blowpipe", "like": "bow"},
    "unit fight": {"unit": "Archers", "target": "Spears"},
    "unit set": {"unit": "Archers"},
    "unit shoot": {"unit": "Archers", "target": "Spears"},
    "unit use": {"unit": "Archers", "rule": "breath"},
    "weather lightning": {"count": 1},
    "weather shoot": {"weapon": "bow"},
    "fire hits": {"inside": 1},
}
RANGE_WORDS = ("must be from", "are numbered 1 to", "Go back to a number below")


def test_every_numeric_option_has_both_bounds():
    assert not [key for key, option in NUMERIC.items() if option.min_value is None]
    assert {key for key, option in NUMERIC.items() if option.max_value is None} == NO_UPPER_BOUND


@pytest.mark.parametrize("command", sorted({command for command, _ in NUMERIC}))
async def test_the_rules_refuse_a_number_just_beyond_a_bound(table, command):
    await table.play(SET_UP)
    for (owner, name), option in NUMERIC.items():
        step = 1 if option.type is OptionType.integer else 0.05
        edges = ((option.min_value, -step), (option.max_value, step))
        for value in (edge + way for edge, way in edges if owner == command and edge is not None):
            options = NEEDS.get(command, {}) | {name: value}
            line = f"/{command} " + " ".join(f"{key}:{each}" for key, each in options.items())
            said = await table.refuses(line)
            assert any(words in said for words in RANGE_WORDS), f"{line}: {said}"


def test_every_new_name_and_label_has_a_length():
    unbounded = [
        name
        for name, command in catalogue().items()
        for option in command.parameters
        if option.name in ("name", "label") and not option.autocomplete and not option.max_value
    ]
    assert not unbounded


async def test_the_longest_name_fits_however_a_client_counts_it(table):
    typed = f"“{'🐉' * LIMITS.name_length}”"
    await table(f"/unit add {typed}")
    longest = catalogue()["unit add"].get_parameter("name").max_value
    assert len(typed.encode("utf-16-le")) // 2 <= longest
