"""A course: straight legs and wheels, as people write them."""

import math
import re
from collections.abc import Iterator

from rules.base.limits import LIMITS, check_number
from rules.base.names import fold
from rules.base.record import Record
from rules.base.refusal import Refusal
from rules.base.words import inches, number, quoted
from rules.board.geometry import offset, step
from rules.model.pieces import Extent, Pose

TURNS = dict.fromkeys(("port", "left", "larboard", "p", "l"), -1) | dict.fromkeys(
    ("starboard", "right", "stbd", "s", "r"), 1
)
AHEAD = {"forward", "forwards", "fwd", "f", "ahead", "straight"}
INCHES = {'"', "''", "in", "inch", "inches"}
DEGREES = {"°", "o", "deg", "degree", "degrees"}
FILLER = {"then", "and", "wheel", "turn", "to", "go", "move", "sail", "by", "."}
TOKEN = re.compile(r"""\d{0,9}\.?\d{1,9}|[a-z]+|''|\S""")
WIDEST_WHEEL = 180


class Leg(Record):
    """Inches ahead, or degrees of wheel: to starboard if positive."""

    ahead: float = 0
    wheel: float = 0

    def cost(self, extent: Extent) -> float:
        return self.ahead + math.radians(abs(self.wheel)) * extent.width

    def pivot(self, pose: Pose, extent: Extent) -> tuple[float, float]:
        """The inner front corner."""
        return offset(pose, extent.length / 2, math.copysign(extent.width / 2, self.wheel))

    def after(self, pose: Pose, extent: Extent) -> Pose:
        if not self.wheel:
            return Pose(*step(pose.centre, pose.heading, self.ahead), pose.heading)
        turned = Pose(*self.pivot(pose, extent), (pose.heading + self.wheel) % 360)
        centre = offset(turned, -extent.length / 2, -math.copysign(extent.width / 2, self.wheel))
        return Pose(*centre, turned.heading)


Course = tuple[Leg, ...]


def parse_course(typed: str) -> Course:
    legs: list[Leg] = []
    text = fold(re.sub(r" ?(?:½|\b1/2\b)", ".5", typed))
    if re.search(r"\d/\d|(?:^|[,;] ?)\d+,\d", text):
        raise Refusal(f"In {quoted(typed)}, write part of an inch with a point, like `2.5`.")
    for part in re.split(r"[,;/]|\bthen\b", text):
        for leg in _legs([word for word in TOKEN.findall(part) if word not in FILLER], typed):
            if leg.ahead and legs and legs[-1].ahead:  # one straight leg, as far as the wind cares
                legs[-1] = Leg(round(legs[-1].ahead + leg.ahead, 2))
            elif leg.ahead or leg.wheel:
                legs.append(leg)
    if not re.search(r"\d", text):
        raise _unreadable(typed)
    check_number("A course in inches", sum(leg.ahead for leg in legs), 0, LIMITS.inches)
    check_number("The number of legs in a course", len(legs), 0, LIMITS.legs)
    return tuple(legs)


def _legs(words: list[str], typed: str) -> Iterator[Leg]:
    while words:
        way = words.pop(0) if words[0] in TURNS or words[0] in AHEAD else None
        if not words or not re.fullmatch(r"\d*\.?\d+", words[0]):
            raise _unreadable(typed)
        amount = round(float(words.pop(0)), 2)
        unit = words.pop(0) if words and words[0] in INCHES | DEGREES else None
        # In "45 port" the way comes last, which it can only if no number of its own follows.
        trails = words and (unit in DEGREES or len(words) == 1)
        if not way and trails and (words[0] in TURNS or words[0] in AHEAD):
            way = words.pop(0)
        if unit in (INCHES if way in TURNS else DEGREES):
            raise _unreadable(typed)
        if way in TURNS:
            check_number("A wheel in degrees", amount, 0, WIDEST_WHEEL)
            yield Leg(wheel=TURNS[way] * amount)
        else:
            yield Leg(amount)


def _unreadable(typed: str) -> Refusal:
    return Refusal(
        f"I cannot read {quoted(typed)} as a course. A ship goes ahead or wheels, like "
        "`6, port 45, 4`."
    )


def shorthand(course: Course) -> str:
    """Write a course briefly enough for a button's id."""
    legs = (
        f"{'s' if leg.wheel > 0 else 'p'}{number(abs(leg.wheel))}"
        if leg.wheel
        else number(leg.ahead)
        for leg in course
    )
    return " ".join(legs) or "0"


def write_course(course: Course) -> str:
    legs = (
        f"{'starboard' if leg.wheel > 0 else 'port'} {number(abs(leg.wheel))}°"
        if leg.wheel
        else inches(leg.ahead)
        for leg in course
    )
    return ", ".join(legs) or "hold position"
