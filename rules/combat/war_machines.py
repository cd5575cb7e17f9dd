"""Where a war machine's shot goes, for each kind of machine, on land and at sea."""

import math
from collections import defaultdict
from typing import Literal, get_args

from rules.combat.attack_numbers import range_modifier, to_hit
from rules.combat.wounds import roll_to_hit
from rules.core.dice import CLOCK_HOURS, Dice, Roller, Test
from rules.data.core import CORE, Machine
from rules.data.sea import WARSHIP
from rules.record import Record

Aim = Literal["hull", "mast"]
AIMS: tuple[Aim, ...] = get_args(Aim)


class TargetGeometry(Record):
    """A target's range, size and angle from one gun, whether stated or measured."""

    near: float
    far: float  # where the line of fire comes out again
    length: float
    beam: float
    angle: float = 90  # between the line of fire and the target's keel
    last_rank: float | None = None  # range to the last rank; a ball that lands short bounces

    def holds(self, distance: float, clock: int) -> bool:
        """Return whether a shot that scatters this far, in this clock direction, still hits."""
        turn = math.radians(self.angle + clock * 360 / CLOCK_HOURS)
        along, across = abs(distance * math.cos(turn)), abs(distance * math.sin(turn))
        return round(along, 2) <= self.length / 2 and round(across, 2) <= self.beam / 2


class ShotParameters(Record):
    """Everything that decides one gun's shot, apart from the dice."""

    machine: Machine
    geometry: TargetGeometry
    aim: Aim
    at_ship: bool
    skill: int
    flaming: bool
    weather_needs: int | None
    wound_needs: int | None  # None for terrain, which has no wounds
    modifier: int = 0  # to hit, besides the range
    least_to_hit: int = 0  # the lowest score that a spell on its target lets it need
    always_scatters: bool = False

    @property
    def by_skill(self) -> bool:
        """Return whether the shot is rolled to hit with Ballistic Skill."""
        return self.aim == "mast" or (self.machine.method == "bolt" and not self.point_blank)

    @property
    def point_blank(self) -> bool:
        close = self.at_ship and self.geometry.near <= WARSHIP.point_blank
        return close and self.aim == "hull" and self.machine.method != "lob"

    @property
    def scores_to_hit(self) -> tuple[int, ...]:
        scores = (self.machine.hits_on or 0,) if self.uses_fixed_score else self._scores_by_skill
        return max(scores, (self.least_to_hit,))

    @property
    def uses_fixed_score(self) -> bool:
        """Return whether the machine has a fixed score to hit that is better than its crew's."""
        fixed = self.machine.hits_on
        return bool(self.by_skill and fixed and (fixed,) < self._scores_by_skill)

    @property
    def _scores_by_skill(self) -> tuple[int, ...]:
        large = CORE.shooting.large_target if self.at_ship and self.aim == "hull" else 0
        return to_hit(
            self.skill,
            large + self.modifier + range_modifier(self.geometry.near, self.machine.range),
        )

    @property
    def guess(self) -> float:
        """Return the gunner's guessed range, which is too short for any die to overshoot."""
        guess = max(0, round(self.geometry.far - CORE.gunnery.guess_short, 2))
        return min(guess, CORE.gunnery.jet_guess) if self.machine.method == "jet" else guess

    def crosses(self, start: float, end: float) -> bool:
        """Return whether a ball's bounce or a flame between these ranges touches the target."""
        return round(start, 2) <= self.geometry.far and round(end, 2) >= self.geometry.near


class Flight(Record, tag=True):
    """The result of a war machine's shot. Each way of shooting has a subclass."""

    hits: int


class PointBlank(Flight):
    """A shot at a ship that is too close to miss."""


class Aimed(Flight):
    """A shot that was rolled to hit, such as a bolt."""

    test: Test


class Ball(Flight):
    """A cannonball, with the ranges at which it landed and stopped."""

    lands: float
    stops: float | None = None  # after its bounce, if it fell short


class Lob(Flight):
    """A stone or shell, which scatters in a `clock` direction unless that is None."""

    scatter: int
    clock: int | None


class Hail(Flight):
    """A volley gun's shot, whose artillery die gives the number of hits."""


class Jet(Flight):
    """A jet of flame, with the ranges at which it starts and ends."""

    start: float
    end: float


class Misfire(Flight):
    rolled: int
    result: Literal["destroyed", "jammed", "fizzled"]


AnyFlight = PointBlank | Aimed | Ball | Lob | Hail | Jet | Misfire


def roll_machine_shot(shot: ShotParameters, dice: Dice, by: str | None = None) -> AnyFlight:
    """Roll one war machine's shot, and return where it went or how it misfired."""
    method = shot.machine.method
    if shot.by_skill:
        test = roll_to_hit(shot.scores_to_hit, dice.to("hit", by))
        return Aimed(int(test.passed), test)
    if shot.point_blank and method != "volley":
        return PointBlank(1)
    roller = dice.to("artillery", by)
    rolled = _roll_artillery(shot.machine, roller)
    while rolled is None and shot.point_blank:  # nothing misfires this close
        rolled = roller.artillery()
    if rolled is None:
        return _misfire(dice.to("misfire", by))
    if method == "volley":
        return Hail(rolled)
    if method == "lob":
        if shot.always_scatters:
            clock: int | None = dice.to("direction", by).one(CLOCK_HOURS)
        else:
            clock = dice.to("scatter", by).scatter()
        return Lob(int(clock is None or shot.geometry.holds(rolled, clock)), rolled, clock)
    lands = shot.guess + rolled
    if method == "jet":
        end = lands + CORE.gunnery.jet_flame
        return Jet(int(shot.crosses(lands, end)), lands, end)
    if round(lands, 2) >= (shot.geometry.last_rank or shot.geometry.near):
        return Ball(int(shot.crosses(lands, lands)), lands)
    stops = lands + (_roll_artillery(shot.machine, roller) or 0)  # a misfire only stops the ball
    return Ball(int(shot.crosses(lands, stops)), lands, stops)


def _roll_artillery(machine: Machine, roller: Roller) -> int | None:
    """Return the artillery die's number, or None for a misfire that stands after any re-roll."""
    rolled = roller.artillery()
    return roller.again().artillery() if rolled is None and machine.rerolls_misfires else rolled


class _NoMoreFacesError(Exception):
    """A shot that is being followed with chosen faces needs one more die."""

    def __init__(self, sides: int) -> None:
        self.sides = sides


def _ask_for_face(sides: int, index: int) -> int:
    raise _NoMoreFacesError(sides)


def every_flight(shot: ShotParameters) -> dict[AnyFlight, float]:
    """Return the chance of each result of a shot on land, by rolling it with every set of faces."""
    found: dict[AnyFlight, float] = defaultdict(float)
    untried: list[tuple[tuple[int, ...], float]] = [((), 1)]
    while untried:
        faces, chance = untried.pop()
        try:
            found[roll_machine_shot(shot, Dice(_ask_for_face, faces))] += chance
        except _NoMoreFacesError as die:
            untried += (((*faces, face + 1), chance / die.sides) for face in range(die.sides))
    return dict(found)


def _misfire(dice: Roller) -> Misfire:
    face = dice.one()
    if face <= CORE.misfire.destroyed:
        return Misfire(0, face, "destroyed")
    return Misfire(0, face, "jammed" if face <= CORE.misfire.jammed else "fizzled")
