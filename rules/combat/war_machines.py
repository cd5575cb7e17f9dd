"""How each kind of war machine finds its mark."""

import math
from typing import Literal, get_args

from rules.combat.wounds import range_modifier, roll_to_hit, to_hit
from rules.core.dice import CLOCK_HOURS, Dice, Roller, Test
from rules.data.core import CORE, Machine
from rules.data.warship import WARSHIP
from rules.record import Record

Aim = Literal["hull", "mast"]
AIMS: tuple[Aim, ...] = get_args(Aim)


class Lie(Record):
    """How a target lies from one gun, whether players stated it or the map measured it."""

    near: float
    far: float  # where the line of fire comes out again
    length: float
    beam: float
    angle: float = 90  # between the line of fire and the target's keel
    last_rank: float | None = None  # where it begins: a ball that lands short of it bounces

    def holds(self, distance: float, clock: int) -> bool:
        """Whether a point this far from the centre, in this direction, is on the target."""
        turn = math.radians(self.angle + clock * 360 / CLOCK_HOURS)
        along, across = abs(distance * math.cos(turn)), abs(distance * math.sin(turn))
        return round(along, 2) <= self.length / 2 and round(across, 2) <= self.beam / 2


class Laying(Record):
    """All that decides one gun's shot, apart from the dice."""

    machine: Machine
    lie: Lie
    aim: Aim
    at_ship: bool
    skill: int
    flaming: bool
    weather_needs: int | None
    wound_needs: int | None  # None for terrain, which has no wounds
    modifier: int = 0  # to hit, besides the range

    @property
    def by_skill(self) -> bool:
        return self.aim == "mast" or (self.machine.method == "bolt" and not self.point_blank)

    @property
    def point_blank(self) -> bool:
        close = self.at_ship and self.lie.near <= WARSHIP.point_blank
        return close and self.aim == "hull" and self.machine.method != "lob"

    @property
    def scores_to_hit(self) -> tuple[int, ...]:
        large = CORE.shooting.large_target if self.at_ship and self.aim == "hull" else 0
        return to_hit(
            self.skill, large + self.modifier + range_modifier(self.lie.near, self.machine.range)
        )

    @property
    def guess(self) -> float:
        """The range that the gunner guesses: short enough that no artillery die overshoots."""
        guess = max(0, round(self.lie.far - CORE.gunnery.guess_short, 2))
        return min(guess, CORE.gunnery.jet_guess) if self.machine.method == "jet" else guess

    def crosses(self, start: float, end: float) -> bool:
        """Whether a ball's bounce or a flame, between these ranges, touches the target."""
        return round(start, 2) <= self.lie.far and round(end, 2) >= self.lie.near


class Flight(Record, tag=True):
    hits: int


class PointBlank(Flight):
    pass


class Aimed(Flight):
    test: Test


class Ball(Flight):
    lands: float
    stops: float | None = None  # after its bounce, if it fell short


class Lob(Flight):
    scatter: int
    clock: int | None


class Hail(Flight):
    pass


class Jet(Flight):
    start: float
    end: float


class Misfire(Flight):
    rolled: int
    result: Literal["destroyed", "jammed", "fizzled"]


AnyFlight = PointBlank | Aimed | Ball | Lob | Hail | Jet | Misfire


def let_fly(laying: Laying, dice: Dice, by: str | None = None) -> AnyFlight:
    method = laying.machine.method
    if laying.by_skill:
        test = roll_to_hit(laying.scores_to_hit, dice.to("hit", by))
        return Aimed(int(test.passed), test)
    if laying.point_blank and method != "volley":
        return PointBlank(1)
    roller = dice.to("artillery", by)
    rolled = roller.artillery()
    while rolled is None and laying.point_blank:  # nothing misfires this close
        rolled = roller.artillery()
    if rolled is None:
        return _misfire(dice.to("misfire", by))
    if method == "volley":
        return Hail(rolled)
    if method == "lob":
        clock = dice.to("scatter", by).scatter()
        return Lob(int(clock is None or laying.lie.holds(rolled, clock)), rolled, clock)
    lands = laying.guess + rolled
    if method == "jet":
        end = lands + CORE.gunnery.jet_flame
        return Jet(int(laying.crosses(lands, end)), lands, end)
    if round(lands, 2) >= (laying.lie.last_rank or laying.lie.near):
        return Ball(int(laying.crosses(lands, lands)), lands)
    stops = lands + (roller.artillery() or 0)  # a misfire on the bounce only stops the ball
    return Ball(int(laying.crosses(lands, stops)), lands, stops)


def _misfire(dice: Roller) -> Misfire:
    face = dice.one()
    if face <= CORE.misfire.destroyed:
        return Misfire(0, face, "destroyed")
    return Misfire(0, face, "jammed" if face <= CORE.misfire.jammed else "fizzled")
