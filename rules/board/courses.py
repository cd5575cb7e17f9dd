"""A course is a move made of straight legs and wheels. This parses, measures and writes one."""

import math
import re
from collections.abc import Iterator

from shapely import Polygon

from rules.board.geometry import TOUCH_TOLERANCE, offset, rectangle, sector, step
from rules.core.limits import LIMITS, check_number
from rules.core.pieces import Extent, Pose
from rules.core.refusal import Refusal
from rules.core.words import inches, number, quoted
from rules.parsing.names import fold_name
from rules.parsing.numbers import (
    COMMALESS,
    DEGREES,
    NUMBER,
    check_not_metric,
    distance_pattern,
    is_bare_fraction,
    read_inches,
    read_number,
)
from rules.record import Record

# A turn to port is negative, and a turn to starboard is positive.
TURN_SIGNS = dict.fromkeys(("port", "left", "larboard", "p", "l"), -1) | dict.fromkeys(
    ("starboard", "right", "stbd", "s", "r"), 1
)
AHEAD = {"forward", "forwards", "fwd", "f", "ahead", "straight"}
ASTERN = "astern|backwards?|back|reverse"
WARP = re.compile(r"\bwarp(?![a-z])")
# Words and full stops that add nothing, as in "wheel to port by 45."
FILLER = re.compile(r"\b(?:wheel|turn|to|go|move|sail|by)\b|\.(?= |$)")
_DIRECTION = rf"(?:{'|'.join((*TURN_SIGNS, *AHEAD))})(?![a-z])"
_AT_LEG_END = r"(?= ?(?:$|[,;/]|then\b|and\b))"
BETWEEN_LEGS = re.compile(r"(?:[ ,;/]|then\b|and\b)*")
_SIDE = "|".join(TURN_SIGNS)
_AHEAD = "|".join(AHEAD)
# "port 45" or "port 22,5°". Without a degree sign, the comma of "port 45,4" ends the wheel.
_SIDE_THEN_ANGLE = (
    rf"(?P<turn>{_SIDE}) ?(?P<wheel>{NUMBER}(?= ?{DEGREES})|{COMMALESS})(?: ?{DEGREES})?"
)
# "45° port", or "45 port" if the leg ends there. In "6 port 45", the 6 is a distance.
_ANGLE_THEN_SIDE = (
    rf"(?P<angle>{NUMBER}) ?(?:{DEGREES} ?|(?={_DIRECTION}{_AT_LEG_END}))"
    rf"(?P<side>{_SIDE})(?![a-z])"
)
# "6", "forward 6", "6 ahead", "astern 2" or "2 back".
_STRAIGHT = (
    rf"(?:(?:{_AHEAD}|(?P<astern>{ASTERN})) ?)?(?P<distance>{distance_pattern()})"
    rf"(?: ?(?:{_AHEAD}){_AT_LEG_END}| ?(?P<astern_after>{ASTERN})(?![a-z]| ?\d))?"
)
# This is one regular expression because its parts rely on backtracking into each other.
LEG = re.compile(f"{_SIDE_THEN_ANGLE}|{_ANGLE_THEN_SIDE}|{_STRAIGHT}")
# A comma that cannot be a decimal comma, as in "2.5,4" or "f6,45 port".
SEPARATING_COMMA = re.compile(
    r"(?:[./]\d{1,12},"
    rf"|(?:{_AHEAD}) ?\d{{1,12}},(?=\d+ ?(?:{DEGREES}|{_DIRECTION}{_AT_LEG_END})))"
)
WIDEST_WHEEL = 180


class Leg(Record):
    """One part of a course: inches `ahead`, or degrees of `wheel` (positive is to starboard).

    A ship that is stuck may warp instead. A warp's legs are inches `astern`, or degrees of `spin`
    about the ship's centre.
    """

    ahead: float = 0
    wheel: float = 0
    astern: float = 0
    spin: float = 0

    def cost(self, extent: Extent) -> float:
        """Return the inches of movement used. A wheel costs the distance of its outer corner."""
        return self.ahead + self.astern + math.radians(abs(self.wheel)) * extent.width

    def pivot(self, pose: Pose, extent: Extent) -> tuple[float, float]:
        """Return the point that a wheel turns about, which is the inner front corner."""
        return offset(pose, extent.length / 2, math.copysign(extent.width / 2, self.wheel))

    def swept(self, pose: Pose, extent: Extent) -> Polygon:
        """Return the area that the leading edge passes over, shrunk so that it may touch things.

        For a spin, this is only the footprint where the piece ends.
        """
        if self.spin:
            return rectangle(
                self.after(pose, extent), *(side - 2 * TOUCH_TOLERANCE for side in extent)
            )
        if self.astern:
            return Leg(self.astern).swept(Leg(spin=180).after(pose, extent), extent)
        if self.wheel:
            outer = pose.heading + (-90 if self.wheel > 0 else 90)
            return sector(self.pivot(pose, extent), extent.width, outer, self.wheel).buffer(
                -TOUCH_TOLERANCE
            )
        near, half = extent.length / 2 - TOUCH_TOLERANCE, extent.width / 2 - TOUCH_TOLERANCE
        far = near + self.ahead
        outline = ((near, -half), (far, -half), (far, half), (near, half))
        return Polygon([offset(pose, *corner) for corner in outline])

    def after(self, pose: Pose, extent: Extent) -> Pose:
        """Return the pose of a piece after it has made this leg."""
        if not self.wheel:
            centre = step(pose.centre, pose.heading, self.ahead - self.astern)
            return Pose(*centre, (pose.heading + self.spin) % 360)
        turned = Pose(*self.pivot(pose, extent), (pose.heading + self.wheel) % 360)
        centre = offset(turned, -extent.length / 2, -math.copysign(extent.width / 2, self.wheel))
        return Pose(*centre, turned.heading)


Course = tuple[Leg, ...]


def course_of(*legs: Leg) -> Course:
    """Return a course of these legs, leaving out any that goes nowhere."""
    return tuple(leg for leg in legs if leg.ahead or leg.wheel or leg.astern or leg.spin)


def is_warp(course: Course) -> bool:
    """Return whether the course goes astern or spins on the spot."""
    return any(leg.astern or leg.spin for leg in course)


def parse_course(typed: str, example: str = "6, port 45, 4") -> Course:
    """Return the course that a player typed, or refuse and show the example."""
    check_number("The length of a course", len(typed), 0, LIMITS.line_length)
    check_not_metric(typed)
    legs: list[Leg] = []
    text = FILLER.sub(" ", fold_name(typed))
    text = SEPARATING_COMMA.sub(r"\g<0> ", text)
    text, says_warp = WARP.subn(" ", text)
    for leg in _read_legs(" ".join(text.split()), typed, example):
        if leg.ahead and legs and legs[-1].ahead:  # the wind counts these as one straight leg
            legs[-1] = Leg(round(legs[-1].ahead + leg.ahead, 2))
        elif leg != Leg():
            legs.append(leg)
    check_number("A course in inches", sum(leg.ahead for leg in legs), 0, LIMITS.inches)
    check_number("The number of legs in a course", len(legs), 0, LIMITS.legs)
    return _as_warp(legs) if says_warp or is_warp(tuple(legs)) else tuple(legs)


def _as_warp(legs: list[Leg]) -> Course:
    """Return the legs as a warp, in which each turn is a spin on the spot."""
    if any(leg.ahead for leg in legs):
        raise Refusal(
            "A warp is a ship's whole move. It goes astern or turns, like `astern 2, port 90`."
        )
    return tuple(Leg(astern=leg.astern, spin=leg.wheel) for leg in legs)


def _read_legs(text: str, typed: str, example: str) -> Iterator[Leg]:
    """Yield each leg of the tidied `text`. A refusal quotes what was `typed`."""
    rest = BETWEEN_LEGS.sub("", text, count=1)
    while True:
        found = LEG.match(rest)
        if not found or _ends_inside_number(found):
            part = f"{quoted(rest)} in " if rest and rest != text else ""
            raise Refusal(
                f"I cannot read {part}{quoted(typed)} as a course. It goes ahead or wheels, like "
                f"`{example}`."
            )
        yield _leg_from(found)
        if not (rest := BETWEEN_LEGS.sub("", rest[found.end() :], count=1)):
            return


def _ends_inside_number(found: re.Match[str]) -> bool:
    """Return whether a leg stops partway through "1.5.2" or "6,4,2", which are ambiguous."""
    continuation = r"\d[.,/]\d" if found["distance"] else r"\d\.\d"
    return bool(re.match(continuation, found.string[found.end() - 1 :]))


def _leg_from(found: re.Match[str]) -> Leg:
    amount = found["distance"] or found["wheel"] or found["angle"]
    if is_bare_fraction(amount) and not (found["distance"] and "/" in amount):
        raise Refusal(
            f"{quoted(found[0])} does not say how far. Give inches or degrees, like `6, port 45`."
        )
    if found["distance"]:
        distance = round(read_inches(amount), 2)
        return Leg(astern=distance) if found["astern"] or found["astern_after"] else Leg(distance)
    if "," in (found["angle"] or ""):
        raise Refusal(
            f"{quoted(found[0])} could be one wheel, or a run and then a wheel. Put a space after "
            "the comma, or use a point."
        )
    degrees = round(read_number(amount), 2)
    check_number("A wheel in degrees", degrees, 0, WIDEST_WHEEL)
    return Leg(wheel=TURN_SIGNS[found["turn"] or found["side"]] * degrees)


def write_short_course(course: Course) -> str:
    """Write a course briefly enough for a button's id."""
    legs = " ".join(map(_short_leg, course)) or "0"
    return f"warp {legs}" if is_warp(course) else legs


def _short_leg(leg: Leg) -> str:
    if turn := leg.wheel or leg.spin:
        return f"{'s' if turn > 0 else 'p'}{number(abs(turn))}"
    return f"back{number(leg.astern)}" if leg.astern else number(leg.ahead)


def write_course(course: Course) -> str:
    """Write a course for a player to read, like "6″, port 45°"."""
    legs = ", ".join(map(_write_leg, course)) or "hold position"
    return f"warp {legs}" if is_warp(course) else legs


def _write_leg(leg: Leg) -> str:
    if turn := leg.wheel or leg.spin:
        return f"{'starboard' if turn > 0 else 'port'} {number(abs(turn))}°"
    return f"astern {inches(leg.astern)}" if leg.astern else inches(leg.ahead)
