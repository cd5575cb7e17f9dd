"""A characteristic is read as the number that was meant, or the profile is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.units.profiles import HEADINGS, parse_profile, write_profile

WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ROWS = st.lists(st.integers(1, 10), min_size=9, max_size=9)
GAPS = st.sampled_from([" ", ", ", "\t", " | ", "/", "\u00a0", " • ", "\\"])
COLUMNS = st.permutations(range(9))


def read(text):
    return [write_profile(row).split() for row in parse_profile(text) if row]


@given(ROWS, GAPS, st.data())
def test_a_row_is_read_in_any_spelling(row, gap, data):
    cells = [data.draw(st.sampled_from([str(n), f"{n}.0", WORDS[n]])) for n in row]
    cells[0] += data.draw(st.sampled_from(["", "″", "in"])) if cells[0].isdigit() else ""
    assert read(gap.join(cells)) == [[str(n) for n in row]]


@given(st.lists(st.tuples(ROWS, COLUMNS), min_size=1, max_size=2), st.sampled_from(["", " "]))
def test_each_row_follows_its_own_labels(rows, gap):
    text = " ".join(f"{HEADINGS[i]}{gap}{row[i]}" for row, order in rows for i in order)
    assert read(f"Ogre's {text}") == [[str(n) for n in row] for row, _ in rows]


@given(ROWS, st.sampled_from([0, 1, 2, 3, 4, 6, 7, 8]), st.sampled_from(["D6", "2D6+1", "D6-1"]))
def test_dice_keep_their_place(row, place, dice):
    cells = [dice if i == place else str(n) for i, n in enumerate(row)]
    assert read(" ".join(cells)) == [cells]


@given(ROWS, st.integers(0, 8), st.sampled_from(["½", ".5", ",5", " 1/2", "ft", "cm", ",000"]))
def test_a_figure_that_is_no_characteristic_is_refused(row, place, tail):
    cells = [f"{HEADINGS[i]} {n}{tail if i == place else ''}" for i, n in enumerate(row)]
    with pytest.raises(Refusal):
        parse_profile(" ".join(cells))


@pytest.mark.parametrize("move", ["10cm", "250 mm", "12 ft"])
def test_a_movement_that_is_not_in_inches_is_named_whole(move):
    with pytest.raises(Refusal, match=f"“{move}”.*in inches"):
        parse_profile(f"{move} 3 3 3 3 1 3 1 7")


def test_one_label_may_be_spelt_another_way_but_not_be_another_thing():
    assert read("Move 4 WS3 BS2 T5 S6 W1 I7 A8 Ld9") == [list("432651789")]
    with pytest.raises(Refusal, match="no Ld"):
        parse_profile("M4 WS3 BS3 S3 T3 W1 I3 A1 Sv5")
