"""`/roll`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Dice, Refusal, State, apply, sealed
from rules.game.rolling import Roll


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
