"""The steps of a unit's move, and how players type them."""

import re

from rules.board.courses import BETWEEN_LEGS, TURN_SIGNS, is_warp, parse_course
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import inches, number, quoted
from rules.land.formation_changes import HALF_TURN, QUARTER_TURN
from rules.parsing.names import fold_name
from rules.parsing.numbers import NUMBER
from rules.record import Record

# The steps that a unit has and a ship has not: a turn on the spot, or a new width.
TURN_OR_WIDTH = re.compile(
    r"\b(?:(?P<about>(?:turn|face) (?:about|around)|about[ -](?:turn|face))"
    r"|(?:turn|face) (?P<way>left|right)|(?P<way_first>left|right)[ -](?:turn|face))\b"
    rf"(?! ?(?:by )?{NUMBER})"
    r"|\b(?:width|(?:re-?)?form)(?: to)? (?P<width>\d{1,3})(?: wide)?\b(?![.,]\d)"
    r"|\b(?<![\d][./-])(?P<wide>\d{1,3}) wide\b"
)

FILLER = re.compile(r"\b(?:march(?:ing)?|advance)\b")

HOLD = re.compile(r"(?:^|[,;]|\b(?:then|and)\b) ?(?:hold(?: position)?|halt|stay)[.!]?$")


class Step(Record):
    """One step: inches ahead, degrees of wheel, degrees of turn on the spot, or a new width."""

    ahead: float = 0
    wheel: float = 0
    turn: int = 0
    width: int = 0


Steps = tuple[Step, ...]


def parse_steps(typed: str) -> Steps:
    """Read a typed move, like `4, left 30, 2`. A unit that holds has no steps."""
    check_number("The length of a move", len(typed), 0, LIMITS.line_length)
    text = FILLER.sub(" ", fold_name(typed))
    if BETWEEN_LEGS.fullmatch(text.rstrip(". ")):
        raise Refusal("Say how far, like `4, left 30, 2`, or `hold`.")
    text, steps, start = HOLD.sub("", text), list[Step](), 0
    for drill in TURN_OR_WIDTH.finditer(text):
        steps += [*_parse_legs(text[start : drill.start()]), _parse_turn_or_width(drill)]
        start = drill.end()
    steps += _parse_legs(text[start:])
    check_number("The number of steps in a move", len(steps), 0, LIMITS.legs)
    return tuple(steps)


def _parse_legs(text: str) -> list[Step]:
    """Read the advances and wheels in a part of a move, using the grammar of a ship's course."""
    if BETWEEN_LEGS.fullmatch(text.rstrip(". ")):
        return []
    try:
        course = parse_course(text.strip(" ,;"), example="4, left 30, 2")
        if is_warp(course):
            raise Refusal(f"I cannot read {quoted(text)} as a unit's move: only ships go astern.")
        return [Step(leg.ahead, leg.wheel) for leg in course]
    except Refusal as refusal:
        more = (
            "A unit may also `turn left`, `turn about`, or take a new `width 4`. To reform, give "
            "a width and a wheel, like `width 4, right 120`."
        )
        raise Refusal(f"{refusal} {more}") from refusal


def _parse_turn_or_width(found: re.Match[str]) -> Step:
    if found["about"]:
        return Step(turn=HALF_TURN)
    if way := found["way"] or found["way_first"]:
        return Step(turn=TURN_SIGNS[way] * QUARTER_TURN)
    width = int(found["width"] or found["wide"])
    check_number("A width", width, 1, LIMITS.models)
    return Step(width=width)


def write_steps(steps: Steps) -> str:
    """Return a move in words that `parse_steps` reads back."""
    return ", ".join(map(_write_step, steps)) or "hold"


def _write_step(step: Step) -> str:
    way = "right" if (step.wheel or step.turn) > 0 else "left"
    if step.turn:
        return f"turn {'about' if step.turn == HALF_TURN else way}"
    if step.wheel:
        return f"{way} {number(abs(step.wheel))}°"
    return f"width {step.width}" if step.width else inches(step.ahead)
