"""Any number, in any ordinary spelling, is read as that number wherever one is taken."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.terminal.parsing import find_command, read_options
from rules.board.courses import Leg, parse_course, write_short_course
from rules.board.positions import parse_heading, parse_pose
from rules.board.terrain.typed_terrain import parse_piece
from rules.core.pieces import Pose
from rules.core.refusal import Refusal
from rules.parsing.numbers import read_inches, read_number, read_whole

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
TENS = {2: "twenty", 3: "thirty", 4: "forty"}
PARTS = {
    0: ("", ".0"),
    0.25: (".25", ",25", "¼", " 1/4", " and a quarter"),
    0.5: (".5", ",5", "½", " ½", " 1/2", "-1/2", " and a half"),
    0.75: (".75", ",75", "¾", " 3/4", " and three quarters"),
}
MARKS = ('"', "″", "”", "''", "in", " in", " inches")


@st.composite
def numbers(draw, least=1, most=47):
    """A value, and one way to write it."""
    whole, part = draw(st.integers(least, most)), draw(st.sampled_from(list(PARTS)))
    ending = draw(st.sampled_from(PARTS[part]))
    if ending[:4] not in ("", " and") or draw(st.booleans()):
        return whole + part, f"{whole}{ending}"
    if whole < 20:
        return whole + part, SMALL.split()[whole] + ending
    ones = draw(st.sampled_from(" -")) + SMALL.split()[whole % 10] if whole % 10 else ""
    return whole + part, TENS[whole // 10] + ones + ending


@st.composite
def measures(draw):
    """A distance with its unit."""
    if draw(st.booleans()):
        value, text = draw(numbers())
        return value, text + (" inches" if text[-1].isalpha() else draw(st.sampled_from(MARKS)))
    feet, mark = draw(st.integers(1, 2)), draw(st.sampled_from(("'", "′", "ft", " ft", " feet")))
    inches, text = draw(st.just((0, "")) | numbers(most=11))
    return 12 * feet + inches, f"{feet}{mark}" + (text and f" {text} in")


distances = numbers() | measures()


def options(line):
    return read_options(*find_command(line))


@given(numbers())
def test_a_number_is_read(number):
    value, text = number
    assert read_number(text) == parse_heading(text) == parse_heading(f"{text} degrees") == value


@given(st.integers(1000, 999_999), st.sampled_from(",.\u202f"))
def test_thousands_are_read(value, mark):
    assert read_whole(f"{value:,}".replace(",", mark)) == value


@given(distances)
def test_a_distance_is_read(distance):
    assert read_inches(distance[1]) == distance[0]


@given(
    numbers(least=7) | measures(),
    st.sampled_from(
        ("{}", "{}, tinder", "tinder {}", "({})", "length:{}", "{} near Mill", "{} at 30,20")
    ),
)
def test_a_length_is_read_and_stays_out_of_the_name(distance, form):
    piece = parse_piece(f"hedge North {form.format(distance[1])}")
    assert (piece.name, piece.length) == ("North", distance[0])


@given(distances, numbers(), distances, st.sampled_from((", ", " then ", "; ")))
def test_a_course_is_read(first, wheel, last, between):
    course = parse_course(between.join((first[1], f"port {wheel[1]}°", last[1])))
    assert course == (Leg(first[0]), Leg(wheel=-wheel[0]), Leg(last[0]))


@given(distances, distances)
def test_a_position_is_read(east, north):
    assert parse_pose(f"{east[1]}; {north[1]} NE", None, 0) == Pose(east[0], north[0], 45)


@given(distances)
def test_the_terminal_never_spills_a_number_into_the_next_option(distance):
    value, text = distance
    wanted = options(f"/terrain add hedge length:{value}")
    assert wanted["length"] == value
    if not set(text) & set('"”'):
        assert options(f'/terrain add hedge length:"{text}"') == wanted
    with suppress(Refusal):
        assert options(f"/terrain add hedge length:{text}") == wanted


@pytest.mark.parametrize(
    ("line", "name", "length", "pose"),
    [
        ("hedge North a foot and a half", "North", 18, None),
        ('hedge North about 12"', "North", 12, None),
        ('hedge North at 30,20 12"', "North", 12, Pose(30, 20, 0)),
        ("hedge North at 30,20, 8 in", "North", 8, Pose(30, 20, 0)),
        ("hedge North at 30,5 20,5", "North", None, Pose(30.5, 20.5, 0)),
        ("hedge North at ½, 20", "North", None, Pose(0.5, 20, 0)),
        ("hedge at 30,20 facing NE", None, None, Pose(30, 20, 45)),
        ("hedge at 30,20 south-east", None, None, Pose(30, 20, 135)),
        ("hedge at 30,20 45°", None, None, Pose(30, 20, 45)),
        ("house the one in the corner", "the one in the corner", None, None),
        ("house Number Ten", "Number Ten", None, None),
        ("house old quarter", "old quarter", None, None),
    ],
)
def test_each_part_of_a_terrain_line_goes_to_its_place(line, name, length, pose):
    piece = parse_piece(line)
    assert (piece.name, piece.length) == (name, length)
    assert (piece.at and parse_pose(piece.at, None, 0)) == pose


@pytest.mark.parametrize(
    "ending", [' 6-8"', ' 6 to 8"', ' 2 x 6"', '12"', " 1 yard", " ten cm", " 12 x2", "=12"]
)
def test_a_figure_that_is_no_one_length_is_refused(ending):
    with pytest.raises(Refusal, match="cannot place"):
        parse_piece(f"hedge North{ending}")


def test_a_slash_parts_a_position_but_a_fraction_does_not():
    assert parse_pose("10/20 45", None, 0) == Pose(10, 20, 45)
    assert parse_pose("½ 20", None, 0) == Pose(0.5, 20, 0)


@pytest.mark.parametrize("typed", ["30½", "½", "twenty five", "30 1/2 NE", "2ft 6 45"])
def test_a_position_needs_two_clear_numbers(typed):
    with pytest.raises(Refusal, match="as a position"):
        parse_pose(typed, None, 0)


@pytest.mark.parametrize("typed", ["half port", "port 1/4", "half ahead"])
def test_a_course_needs_more_than_a_bare_part(typed):
    with pytest.raises(Refusal, match="how far"):
        parse_course(typed)


@pytest.mark.parametrize(
    ("typed", "course"), [("2.5,45 port", "2.5 p45"), ("f10,45° port", "10 p45"), ("4½,3", "7.5")]
)
def test_a_comma_that_cannot_be_decimal_parts_two_legs(typed, course):
    assert write_short_course(parse_course(typed)) == course


@pytest.mark.parametrize(("typed", "inches"), [("11 half'", 138), ("two'", 24), ('seven"', 7)])
def test_a_mark_for_feet_or_inches_may_follow_a_word(typed, inches):
    assert read_inches(typed) == inches
