"""Parses and writes positions and headings, like `30,20 NE`."""

import re

from rules.board.geometry import round_measurement
from rules.board.shapes import HEIGHT, WIDTH
from rules.core.limits import check_number
from rules.core.pieces import Pose
from rules.core.refusal import Refusal
from rules.core.words import number, quoted
from rules.parsing.names import fold_name, letters_and_digits
from rules.parsing.numbers import (
    COMMALESS,
    DEGREES,
    FEET,
    NUMBER,
    check_not_metric,
    distance_pattern,
    read_inches,
    read_number,
)

_COMPASS_POINTS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW"
LONGEST_POSITION = 120  # characters
COMPASS = {name: place * 360 / 16 for place, name in enumerate(_COMPASS_POINTS.split())}


def _position_pattern(number: str, between: str) -> re.Pattern[str]:
    """Return a pattern whose three groups are inches east, inches north and any heading."""
    inches = f"-?{distance_pattern(number)}"
    return re.compile(
        rf"\(? ?(?:x ?[=:]? ?)?({inches}){between}(?:y ?[=:]? ?)?({inches}) ?\)?"
        rf"(?:,? (?:heading:? ?|facing )?(?!\d+,\d)([^;]+))?"
    )


# A comma separates the two numbers wherever it can, so "30,5 20" is 30 east, 5 north and heading
# 20. Only if that fails is it read as a decimal comma.
POSITIONS = (
    _position_pattern(COMMALESS, " ?[,;/x ] ?"),
    _position_pattern(NUMBER, "(?: ?[;/x ] ?|, )"),
)
# A typed slash also separates them, so "10/20 45" has no fraction in it.
SLASHED = _position_pattern(r"\d{1,12}(?:\.\d{1,12})?", "/")
# The 6 of "2ft 6 45" could be inches east or inches north, so such a position is refused.
AMBIGUOUS_INCHES = re.compile(rf"{FEET} \d+ \d+(?![\d/])")
HEADING = re.compile(rf"(-?{NUMBER}) ?{DEGREES}?")


def parse_pose(at: str, heading: str | None, otherwise: float) -> Pose:
    """Return a typed position and heading. The heading may follow the position: `30,20 NE`.

    `otherwise` is the heading to use if none was typed.
    """
    check_not_metric(at)
    if not (found := _match_position(at)):
        raise Refusal(
            f"I cannot read {quoted(at)} as a position. Give inches east and north of the "
            "south-west corner, like `30,20`."
        )
    x, y = read_inches(found[1]), read_inches(found[2])
    check_number("Inches east", x, 0, WIDTH)
    check_number("Inches north", y, 0, HEIGHT)
    if heading and found[3] and parse_heading(heading) != parse_heading(found[3]):
        raise Refusal(f"That gives two headings, {quoted(found[3])} and {quoted(heading)}.")
    heading = heading or found[3]
    return Pose(
        round_measurement(x), round_measurement(y), parse_heading(heading) if heading else otherwise
    )


def _match_position(typed: str) -> re.Match[str] | None:
    text = fold_name(typed)
    # No position is this long, and the patterns would be slow to find that out.
    if len(text) > LONGEST_POSITION or AMBIGUOUS_INCHES.search(text):
        return None
    patterns = (SLASHED, *POSITIONS) if "/" in typed else POSITIONS
    if not (found := next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)):
        return None
    both = text[found.start(1) : found.end(2)]
    # "30 1/2" and "twenty five" match as two numbers, but each is more likely to be one.
    is_one_number = re.fullmatch(COMMALESS, both) and (" " in both or "/" not in typed)
    return None if is_one_number else found


def parse_heading(typed: str) -> float:
    """Return the degrees of a heading that was typed as a number or a compass point."""
    if found := HEADING.fullmatch(fold_name(typed)):
        degrees = read_number(found[1])
        check_number("A heading in degrees", degrees, 0, 360)
        return round_measurement(degrees) % 360
    # This shortens "north-east" to "NE".
    point = re.sub(
        "(?<=n)orth|(?<=s)outh|(?<=e)ast|(?<=w)est", "", letters_and_digits(typed)
    ).upper()
    if point not in COMPASS:
        raise Refusal(
            f"I cannot read {quoted(typed)} as a heading. Give a compass point, like `NE`, or "
            "degrees clockwise from north."
        )
    return COMPASS[point]


def write_heading(heading: float) -> str:
    """Write a heading as a compass point if it is exactly one, and otherwise in degrees."""
    degrees = round(heading, 1) % 360
    return next((name for name, bearing in COMPASS.items() if bearing == degrees), f"{degrees:g}°")


def write_position(pose: Pose) -> str:
    return f"{number(pose.x)}, {number(pose.y)}"


def write_pose(pose: Pose) -> str:
    return f"{write_position(pose)}, heading {write_heading(pose.heading)}"
