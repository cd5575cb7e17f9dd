"""How `/roll` reads a dice expression, rolls it and words the result."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.narration import tell
from rules import Dice, Refusal, State, apply, sealed
from rules.parsing.dice.expressions import read_roll
from rules.table.free_rolls import Roll


@pytest.mark.parametrize(
    ("typed", "dice", "outcome"),
    [
        ("2d6", "3 4", "7"),
        ("2 D 6 + 1", "3 4", "8"),
        ("d6-d3+2", "6 5", "5"),
        ("D66", "2 5", "25"),
        ("3d3", "1 4 5", "6"),
        ("d20", "17", "17"),
        ("4d6 4+", "1 4 6 3", "2 successes"),
        ("2d6 7+", "3 4", "7, passed"),
        ("Artillery", "4", "8"),
        ("artillery die", "6", "misfire"),
        ("scatter", "5", "on target"),
        ("artillery + scatter", "1 2 9", "2, 9 o'clock"),
        ("artillery scatter", "1 5", "2, on target"),
        ("3x d6", "1 2 3", "6"),
        ("3 × 2d6", "1 2 3 4 5 6", "3; 7; 11"),
        ("2d6*10+1", "3 4", "71"),
        ("２Ｗ６ − 1", "3 4", "6"),
        ("d%", "73", "73"),
        ("3d6kl2", "2 6 2", "4"),
        ("3d6 k2+1", "2 6 3", "10"),
        ("2d6kh", "2 6", "6"),
        ("3d6 drop lowest 9+", "2 6 3", "9, passed"),
        ("3d6 ld 7 drop highest", "2 6 5", "7, passed"),
        ("2d6r1+3", "1 4 1", "8"),
        ("2d6+3 reroll 1s", "1 4 2", "9"),
        ("2d6 ≤ 8", "4 5", "9, failed"),
        ("2d6 Ld8 re-roll fails", "4 5 4 4", "8, passed"),
        ("2d6 5+ total", "3 4", "7, passed"),
        ("3d6 9+", "3 4 1", "8, failed"),
        ("2d6 7+ each", "6 5 4", "1 success"),
        ("d6 9+", "6 5", "0 successes"),
        ("2d6 8+ each reroll fails", "6 1 4 6 2 5", "1 success"),
        ("6d6-1 4+", "1 4 5 5 6 2", "3 successes"),
        ("2d6 +1 to hit 4+", "3 2", "1 success"),
        ("3d6+2 3+", "1 2 3", "2 successes"),
        ("3d6 t4 ! 20 bows", "3 4 5", "2 successes"),
        ("3wh4+", "3 4 5", "2 successes"),
        ("3d6>=5", "3 4 5", "1 success"),
        ("3d6 4+ reroll 1’s and 2s", "1 2 3 4 1", "1 success"),
        ("3d6 4+ reroll successes", "4 5 1 6 2", "1 success"),
        ("4d6 4+ 3+ save 5+", "4 5 1 6 3 2 6 5 1", "1 unsaved"),
        ("2d6 3+ r1 4+ reroll fails", "1 3 5 2 4 6", "2 successes"),
        ("2d6 3+ to hit, 4+ to wound, 5+ save, 6+ ward", "3 3 4 4 5 1 2", "1 unsaved"),
        ("2d6 save 1+", "1 2", "1 unsaved"),
        ("2d6 4+ 4+ save 4+", "1 1", "0 unsaved"),
    ],
)
async def test_a_roll(table, typed, dice, outcome):
    assert (await table(f'/roll "{typed}"', dice)).text.splitlines()[0].endswith(f": {outcome}")


@pytest.mark.parametrize("typed", ["2d6+", "2d6 3", "7", "d1", "0d6", "1001d6", "600d6+600d6", "d"])
async def test_a_bad_roll_is_refused(table, typed):
    await table.refuses(f'/roll "{typed}"')


@pytest.mark.parametrize("amount", [500, 1000])
async def test_a_big_roll_shows_every_die(table, amount):
    said = await table(f"/roll {amount}d6")
    lines = (await table.whole(said)).splitlines()[1:]
    faces = " ".join(line for line in lines if not line.startswith(("Page", "The dice are sealed")))
    assert faces == f"{amount}D6: {said.dice}"


@given(st.text() | st.text("0123456789d+- x") | st.from_regex(r"\d*d\d+ \d+\+", fullmatch=True))
def test_any_text_rolls_or_is_refused_without_a_die(text):
    dice = Dice(sealed("seed", "cause"))
    try:
        apply(State(), Roll(text), dice)
    except Refusal:
        assert not dice.drawn
    else:
        assert dice.drawn


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3d6 4+ rerol 1s", "rerol 1s"),
        ("3d6 4+ rerol", "rerol"),
        ("3d6 explode", "explode"),
        ("3d6 4+ poison", "poison"),
        ("3d6 keep hıghest", "keep"),
        ("3d6!", "exploding"),
        ("3d6 4+ 3", "“3”"),
        ("3d6 4+ 3+ t4", "t4"),
        ("3d6 4+ 3+ 5+ svae", "svae"),
        ("3d6 4+ 3+ reroll 1s to hit", "straight after"),
        ("3d6>4", "4+ or 5+"),
        ("4d6d1", "dl1"),
        ("4d6r2", "reroll 2s"),
        ("2d6²", "²"),
        ("2d6+1,5", "1,5"),
        ("2d6/2", "/2"),
        ("2d6kh3", "keep"),
        ("2d6 reroll fails", "score"),
        ("2d6 r1 4+ r1", "once only"),
        ("10d6 10+", "total"),
        ("400d6 4+ 4+ 4+", "1200"),
        ("20x 51d6", "1020"),
    ],
)
async def test_a_refusal_names_its_cause(table, typed, cause):
    await table.refuses(f'/roll "{typed}"', cause)


async def test_the_reply_says_how_it_read_the_roll_and_shows_every_die(table):
    said = await table('/roll "3d6 4+ r1 save 5+ Bows" left', "1 4 2 5 6 3")
    assert said.text.splitlines()[:3] == [
        "ana rolled 3D6 for 4+ each re-rolling 1s once, then save 5+ (Bows, left): 1 unsaved",
        "4+: 1 4 2, re-rolled: 5 → 2 successes",
        "Save 5+: 6 3 → 1 unsaved",
    ]
    assert "2D6: 3 4, total 7" in await table('/roll "2d6 5+"', "3 4")


@pytest.mark.parametrize("typed", ["20x 50d1000", "1000d1000kh999", "20x 8d6 1+ 1+ 1+ 1+ 1+ 1+"])
async def test_a_roll_at_the_limit_fits_a_message(server, typed):
    content = (await server.slash(f'/roll "{typed}"')).content
    assert "rolled" in content
    assert len(content) <= 2000


PARTS = (
    "2d6|d3|10d6|3x|+|-|+1|*2|4+|7+|<=8|ld 7|t4|r1|reroll fails|kh2|dl|save|ward|to hit|each|total"
    "|artillery|scatter|,|!|bows|5|wh|d"
)
PHRASES = st.builds(
    str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PARTS.split("|")), max_size=4)
)


@settings(derandomize=True, max_examples=400)
@given(PHRASES | st.text())
def test_whatever_is_read_can_be_thrown_and_told(tail):
    dice = Dice(sealed("seed", "cause"))
    try:
        _, events = apply(State(), Roll(f"4d6 {tail}"), dice)
    except Refusal:
        assert not dice.drawn
    else:
        assert all(list(tell(event)) for event in events)


def read_or_none(text):
    try:
        return read_roll(text)
    except Refusal:
        return None


@settings(derandomize=True, max_examples=400)
@given(PHRASES)
def test_every_number_of_an_accepted_roll_counts(tail):
    text = f"4d6 {tail}"
    if roll := read_or_none(text):
        for found in re.finditer("[0-9]+", text):
            changed = f"{text[: found.start()]}{int(found[0]) + 1}{text[found.end() :]}"
            assert read_or_none(changed) != roll, changed


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("3d6 4+ to hit", "to hit"),
        ("2d6 High Elves", "High Elves"),
        ("2d6 (panic)", "panic"),
        ("2d6 - Ld test", "Ld test"),
        ("2d6#turn 3, reroll", "turn 3, reroll"),
    ],
)
def test_words_after_the_dice_are_the_label(typed, label):
    assert read_roll(typed).label == label
