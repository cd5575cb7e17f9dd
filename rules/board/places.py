"""Positions and headings as players type and read them."""

import re

from rules.base.limits import check_number
from rules.base.names import fold, squash
from rules.base.refusal import Refusal
from rules.base.words import number, quoted
from rules.board.geometry import measured
from rules.board.table import HEIGHT, WIDTH
from rules.model.pieces import Pose

_POINTS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW"
COMPASS = {name: place * 360 / 16 for place, name in enumerate(_POINTS.split())}
NUMBER = r"-?\d{1,6}(?:\.\d+)?"
POSITION = re.compile(
    rf"""\(? ?(?:x ?[=:]? ?)?({NUMBER})"? ?[,;/x ] ?(?:y ?[=:]? ?)?({NUMBER})"? ?\)?"""
    r"(?:,? (?:heading:? ?|facing )?(.+))?"
)


def parse_pose(at: str, heading: str | None, otherwise: float) -> Pose:
    """Read a position and heading. The heading may follow the position, as in `30,20 NE`."""
    if not (found := POSITION.fullmatch(fold(at))):
        raise Refusal(
            f"I cannot read {quoted(at)} as a position. Give inches east and north of the "
            "south-west corner, like `30,20`."
        )
    x, y = float(found[1]), float(found[2])
    check_number("Inches east", x, 0, WIDTH)
    check_number("Inches north", y, 0, HEIGHT)
    heading = heading or found[3]
    return Pose(measured(x), measured(y), parse_heading(heading) if heading else otherwise)


def parse_heading(typed: str) -> float:
    if degrees := re.fullmatch(rf"({NUMBER}) ?(?:°|o|deg(?:rees)?)?", fold(typed)):
        check_number("A heading in degrees", float(degrees[1]), 0, 360)
        return measured(float(degrees[1])) % 360
    point = re.sub("(?<=n)orth|(?<=s)outh|(?<=e)ast|(?<=w)est", "", squash(typed)).upper()
    if point not in COMPASS:
        raise Refusal(
            f"I cannot read {quoted(typed)} as a heading. Give a compass point, like `NE`, or "
            "degrees clockwise from north."
        )
    return COMPASS[point]


def write_heading(heading: float) -> str:
    degrees = round(heading, 1) % 360
    return next((name for name, at in COMPASS.items() if at == degrees), f"{degrees:g}°")


def write_position(pose: Pose) -> str:
    return f"{number(pose.x)}, {number(pose.y)}"


def write_pose(pose: Pose) -> str:
    return f"{write_position(pose)}, heading {write_heading(pose.heading)}"
