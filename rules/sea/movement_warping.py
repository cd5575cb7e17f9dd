"""Hauling off a ship that has no way ahead."""

import math
from collections.abc import Iterator

from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of, write_course
from rules.board.geometry import measured
from rules.board.shapes import HEIGHT, WIDTH, pose_of
from rules.board.sliding import slide
from rules.core.pieces import Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import inches
from rules.data.warship import WARSHIP
from rules.record import replace
from rules.sea.movement_clearance import is_on_table, waters_of, why_blocked
from rules.sea.movement_speed import allowance

WHEELS = tuple(
    way * wheel
    for wheel in range(WARSHIP.warp_wheel, WIDEST_WHEEL + 1, WARSHIP.warp_wheel)
    for way in (1, -1)
)
# Warps are endless, so the list has these: each share of the way astern, and then each turn.
SHARES = (1, 0.5, 0.25, 0)
SPINS = (0, 45, -45, 90, -90, 135, -135, 180)


def way_ahead(state: State, ship: Ship) -> Course | None:
    """A course to where it has room to turn. Going further up a dead end is no way ahead."""
    wheels = [w for w in WHEELS if Leg(wheel=w).cost(ship.extent) <= allowance(ship)]
    for run in _runs(state, ship):
        there = replace(ship, pose=Leg(run).after(pose_of(ship), ship.extent))
        for wheel in wheels:
            turn = (Leg(wheel=wheel), Leg(WARSHIP.warp))
            waters = waters_of(there, turn)
            if is_on_table(*waters) and not why_blocked(state, there, *waters):
                return (Leg(run), *turn) if run else turn
    return None


def _runs(state: State, ship: Ship) -> Iterator[float]:
    yield 0  # in open water this is enough, and nothing more is measured
    clear = slide(state, ship, pose_of(ship).heading, WIDTH + HEIGHT, steered=True).distance
    yield from range(1, math.ceil(clear))


def why_not_warp(state: State, ship: Ship, course: Course) -> Refusal | None:
    if way := way_ahead(state, ship):
        return Refusal(
            f"Only a ship with no way ahead may warp, and {ship.label} has one: "
            f"{write_course(way)}."
        )
    if (astern := measured(sum(leg.astern for leg in course))) > WARSHIP.warp:
        return Refusal(f"A warp goes up to {inches(WARSHIP.warp)} astern, not {inches(astern)}.")
    return why_blocked(state, ship, *waters_of(ship, course), warping=True)


def plain_warps(state: State, ship: Ship) -> Iterator[Course]:
    """None, if it has a way ahead. Otherwise each turn, from as far astern as there is room for."""
    for spin in () if way_ahead(state, ship) else SPINS:
        for share in SHARES:
            course = warp_of(WARSHIP.warp * share, spin)
            waters = waters_of(ship, course)
            if course and is_on_table(*waters) and not why_blocked(state, ship, *waters, True):
                yield course
                break


def warp_of(astern: float, spin: float) -> Course:
    return course_of(Leg(astern=astern), Leg(spin=spin))
