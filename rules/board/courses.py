"""A course: straight legs and wheels, as people write them."""

import math
import re
from collections.abc import Iterator

from shapely import Polygon

from rules.board.geometry import SKIN, offset, rectangle, sector, step
from rules.core.limits import LIMITS, check_number
from rules.core.pieces import Extent, Pose
from rules.core.refusal import Refusal
from rules.core.words import inches, number, quoted
from rules.parsing.names import fold
from rules.parsing.numbers import (
    COMMALESS,
    DEGREES,
    NUMBER,
    check_not_metric,
    distance_pattern,
    is_only_a_part,
    read_inches,
    read_number,
)
from rules.record import Record

TURNS = dict.fromkeys(("port", "left", "larboard", "p", "l"), -1) | dict.fromkeys(
    ("starboard", "right", "stbd", "s", "r"), 1
)
AHEAD = {"forward", "forwards", "fwd", "f", "ahead", "straight"}
ASTERN = "astern|backwards?|back|reverse"
WARP = re.compile(r"\bwarp(?![a-z])")
FILLER = re.compile(r"\b(?:wheel|turn|to|go|move|sail|by)\b|\.(?= |$)")
_WAY = rf"(?:{'|'.join((*TURNS, *AHEAD))})(?![a-z])"
_END = r"(?= ?(?:$|[,;/]|then\b|and\b))"
BREAK = re.compile(r"(?:[ ,;/]|then\b|and\b)*")
# Without its degree sign, the comma of "port 45,4" ends the wheel.
LEG = re.compile(
    rf"(?P<turn>{'|'.join(TURNS)}) ?(?P<wheel>{NUMBER}(?= ?{DEGREES})|{COMMALESS})"
    rf"(?: ?{DEGREES})?"
    rf"|(?P<angle>{NUMBER}) ?(?:{DEGREES} ?|(?={_WAY}{_END}))"
    rf"(?P<side>{'|'.join(TURNS)})(?![a-z])"
    rf"|(?:(?:{'|'.join(AHEAD)}|(?P<astern>{ASTERN})) ?)?(?P<ahead>{distance_pattern()})"
    rf"(?: ?(?:{'|'.join(AHEAD)}){_END}| ?(?P<backed>{ASTERN})(?![a-z]| ?\d))?"
)
# A comma that cannot be a decimal one: the second of "2.5,4", or that of "f6,45 port".
PARTING = re.compile(
    rf"(?:[./]\d{{1,12}},|(?:{'|'.join(AHEAD)}) ?\d{{1,12}},(?=\d+ ?(?:{DEGREES}|{_WAY}{_END})))"
)
WIDEST_WHEEL = 180


class Leg(Record):
    """Inches ahead, or degrees of wheel: to starboard if positive.

    A warp's legs are inches astern, or degrees of spin on the centre.
    """

    ahead: float = 0
    wheel: float = 0
    astern: float = 0
    spin: float = 0

    def cost(self, extent: Extent) -> float:
        return self.ahead + self.astern + math.radians(abs(self.wheel)) * extent.width

    def pivot(self, pose: Pose, extent: Extent) -> tuple[float, float]:
        """The inner front corner."""
        return offset(pose, extent.length / 2, math.copysign(extent.width / 2, self.wheel))

    def swept(self, pose: Pose, extent: Extent) -> Polygon:
        """What the front edge passes over, less its skin. A spin has only where it ends."""
        if self.spin:
            return rectangle(self.after(pose, extent), *(side - 2 * SKIN for side in extent))
        if self.astern:
            return Leg(self.astern).swept(Leg(spin=180).after(pose, extent), extent)
        if self.wheel:
            outer = pose.heading + (-90 if self.wheel > 0 else 90)
            return sector(self.pivot(pose, extent), extent.width, outer, self.wheel).buffer(-SKIN)
        near, half = extent.length / 2 - SKIN, extent.width / 2 - SKIN
        far = near + self.ahead
        outline = ((near, -half), (far, -half), (far, half), (near, half))
        return Polygon([offset(pose, *corner) for corner in outline])

    def after(self, pose: Pose, extent: Extent) -> Pose:
        if not self.wheel:
            centre = step(pose.centre, pose.heading, self.ahead - self.astern)
            return Pose(*centre, (pose.heading + self.spin) % 360)
        turned = Pose(*self.pivot(pose, extent), (pose.heading + self.wheel) % 360)
        centre = offset(turned, -extent.length / 2, -math.copysign(extent.width / 2, self.wheel))
        return Pose(*centre, turned.heading)


Course = tuple[Leg, ...]


def course_of(*legs: Leg) -> Course:
    """These legs, less any that goes nowhere."""
    return tuple(leg for leg in legs if leg.ahead or leg.wheel or leg.astern or leg.spin)


def is_warp(course: Course) -> bool:
    return any(leg.astern or leg.spin for leg in course)


def parse_course(typed: str) -> Course:
    check_number("The length of a course", len(typed), 0, LIMITS.line_length)
    check_not_metric(typed)
    legs: list[Leg] = []
    text, warps = WARP.subn(" ", PARTING.sub(r"\g<0> ", FILLER.sub(" ", fold(typed))))
    for leg in _legs(" ".join(text.split()), typed):
        if leg.ahead and legs and legs[-1].ahead:  # one straight leg, as far as the wind cares
            legs[-1] = Leg(round(legs[-1].ahead + leg.ahead, 2))
        elif leg != Leg():
            legs.append(leg)
    check_number("A course in inches", sum(leg.ahead for leg in legs), 0, LIMITS.inches)
    check_number("The number of legs in a course", len(legs), 0, LIMITS.legs)
    return _as_warp(legs) if warps or is_warp(tuple(legs)) else tuple(legs)


def _as_warp(legs: list[Leg]) -> Course:
    if any(leg.ahead for leg in legs):
        raise Refusal(
            "A warp is a ship's whole move. It goes astern or turns, like `astern 2, port 90`."
        )
    return tuple(Leg(astern=leg.astern, spin=leg.wheel) for leg in legs)


def _legs(text: str, typed: str) -> Iterator[Leg]:
    rest = BREAK.sub("", text, count=1)
    while True:
        found = LEG.match(rest)
        # What is left of 1.5.2 or 6,4,2 would otherwise be taken for another leg.
        runs_on = found and re.match(
            r"\d[.,/]\d" if found["ahead"] else r"\d\.\d", rest[found.end() - 1 :]
        )
        if not found or runs_on:
            part = f"{quoted(rest)} in " if rest and rest != text else ""
            raise Refusal(
                f"I cannot read {part}{quoted(typed)} as a course. It goes ahead or wheels, like "
                "`6, port 45, 4`."
            )
        yield _leg(found)
        if not (rest := BREAK.sub("", rest[found.end() :], count=1)):
            return


def _leg(found: re.Match[str]) -> Leg:
    amount = found["ahead"] or found["wheel"] or found["angle"]
    if is_only_a_part(amount) and not (found["ahead"] and "/" in amount):
        raise Refusal(
            f"{quoted(found[0])} does not say how far. Give inches or degrees, like `6, port 45`."
        )
    if found["ahead"]:
        run = round(read_inches(amount), 2)
        return Leg(astern=run) if found["astern"] or found["backed"] else Leg(run)
    if "," in (found["angle"] or ""):
        raise Refusal(
            f"{quoted(found[0])} could be one wheel, or a run and then a wheel. Put a space after "
            "the comma, or use a point."
        )
    degrees = round(read_number(amount), 2)
    check_number("A wheel in degrees", degrees, 0, WIDEST_WHEEL)
    return Leg(wheel=TURNS[found["turn"] or found["side"]] * degrees)


def shorthand(course: Course) -> str:
    """Write a course briefly enough for a button's id."""
    return "warp " * is_warp(course) + (" ".join(map(_short_leg, course)) or "0")


def _short_leg(leg: Leg) -> str:
    if turn := leg.wheel or leg.spin:
        return f"{'s' if turn > 0 else 'p'}{number(abs(turn))}"
    return f"back{number(leg.astern)}" if leg.astern else number(leg.ahead)


def write_course(course: Course) -> str:
    return "warp " * is_warp(course) + (", ".join(map(_write_leg, course)) or "hold position")


def _write_leg(leg: Leg) -> str:
    if turn := leg.wheel or leg.spin:
        return f"{'starboard' if turn > 0 else 'port'} {number(abs(turn))}°"
    return f"astern {inches(leg.astern)}" if leg.astern else inches(leg.ahead)
