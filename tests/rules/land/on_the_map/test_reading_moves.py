import pytest

from rules import Refusal
from rules.land.steps import parse_steps, write_steps


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4, left 30, 2", "4″, left 30°, 2″"),
        ("March 4” then wheel right 45° and advance 1½", "4″, right 45°, 1.5″"),
        ("2,5", "2.5″"),
        ("turn left 30", "left 30°"),
        ("turn left by 30", "left 30°"),
        ("turn right ten", "right 10°"),
        ("Turn left, 3", "turn left, 3″"),
        ("right face; march 3.", "turn right, 3″"),
        ("about-turn then 2", "turn about, 2″"),
        ("turn around", "turn about"),
        ("reform to 4 wide, right 90", "width 4, right 90°"),
        ("10 wide", "width 10"),
        ("Hold position.", "hold"),
        ("4 then halt", "4″"),
        ("0", "hold"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, meant):
    steps = parse_steps(typed)
    assert write_steps(steps) == meant
    assert parse_steps(write_steps(steps)) == steps


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Say how far"),
        ("march", "Say how far"),
        (",", "Say how far"),
        ("about four", "cannot read"),
        ("wheel around left 30", "cannot read"),
        ("stay 3", "cannot read"),
        ("back 2", "cannot read"),
        ("-2", "cannot read"),
        ("2.5 wide", "cannot read"),
        ("width 2.5", "cannot read"),
        ("form 2 ranks", "cannot read"),
        ("left", "cannot read"),
        ("width 0", "A width"),
        ("10cm", "inches"),
        ("turn left, " * 15, "number of steps"),
    ],
)
def test_what_could_be_misread_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_steps(typed)
