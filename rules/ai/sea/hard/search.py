"""The hard admiral's orders for one ship."""

import math
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

import numpy as np

from rules.ai.sea.hard.appraisal import WORTH_BOARDING, Appraisal
from rules.ai.sea.hard.boarding_values import Boarding
from rules.ai.sea.hard.candidate_moves import Numbers, Poses, fan_of, has_sea_room
from rules.ai.sea.hard.position_values import danger, next_turn, shots_from
from rules.ai.sea.pathfinding import after, lay_alongside
from rules.ai.sea.target_values import best_deck_shot
from rules.board.courses import shorthand
from rules.board.shapes import distance
from rules.core.orders import Order
from rules.core.pieces import Facing, Ship, enemy_of
from rules.core.refusal import insist
from rules.sea.boarding import ALL_HANDS, Board, CutLoose, why_not_board
from rules.sea.gunnery.aiming import Target, prizes_for, shots_at, with_each_aim
from rules.sea.movement import Passage, Sail, allowance, plain_warps, plot
from rules.sea.ships import is_grappled
from rules.table.legal_orders import Choices, order_for

MOST_MARKS = 4
AIMED_AT = 3  # of those, that a last wheel is tried for
HEMMED_IN = 10  # with fewer moves than this, it sees whether it may warp
CHECKED, TRIED = 6, 40  # moves measured by the real rules, and courses put to them
CAUTION = 1.0  # what harm risked counts for, beside harm done
PATIENCE = 0.21  # the most that it counts for, for each turn left to a side that is not ahead
JOINED = 1.5  # times the worth of getting into the fight, once consorts are in it
SHELTER = 0.5  # of the danger: no gun fires at a ship that is grappled
CRAMPED = 0.5  # of a turn's fighting, for ending with no room to wheel


def orders_for(view: Appraisal, choices: Choices) -> Iterator[Order]:
    """Most pressing first. Only the first is ever worked out."""
    ship = choices.piece
    fighting = choices.boarded and isinstance(ship, Ship) and not ship.spent.has_boarded
    if fighting and view.boarding(ship, choices.boarded).value < min(0, view.lead) - WORTH_BOARDING:
        yield CutLoose(ship.id)
    if choices.mover:
        yield Sail(ship.id, shorthand(_best_passage(view, choices.mover).course))
    if choices.shots:
        yield order_for(max(choices.shots, key=view.shot))
    if volley := best_deck_shot(choices):
        yield volley.order
    if isinstance(ship, Ship):
        enemies = view.state.afloat(enemy_of(ship.side))
        in_reach = (each for each in enemies if not why_not_board(view.state, ship, each))
        boardings = [(view.boarding(ship, each), each.id) for each in in_reach]
        best, target = max(boardings, default=(Boarding(-math.inf), 0))
        if best.value > view.least_boarding:
            yield Board(ship.id, target, ALL_HANDS if best.all_hands else None)


def _best_passage(view: Appraisal, ship: Ship) -> Passage:
    state, marks = view.state, _marks(view, ship)
    open_marks = [mark for mark in marks if not is_grappled(mark)]
    caution = CAUTION if view.lead > 0 else min(CAUTION, PATIENCE * (view.own_turns + 1))
    cramped = CRAMPED * view.stake(ship).menace if view.own_turns else 0

    def position(poses: Poses, exposed: float = 1) -> Numbers:
        risk = exposed * caution * danger(view, ship, poses)
        later = next_turn(view, ship, poses, marks) * (JOINED if view.is_joined else 1)
        return later - risk - cramped * ~has_sea_room(state, poses)

    def fire(passage: Passage) -> float:
        then, moved = after(state, ship, passage)
        best: dict[Facing, float] = {}
        for hull in (shot for mark in open_marks for shot in shots_at(then, moved, mark)):
            values = map(view.shot, with_each_aim(then, hull))
            best[hull.facing] = max(best.get(hull.facing, 0), *values)
        return sum(best.values())

    facings = dict.fromkeys(gun.facing for gun in view.guns(ship))
    fan = fan_of(state, ship, facings, open_marks[:AIMED_AT])
    places = position(fan.ends)
    hopes = places + shots_from(view, ship, fan.ends, open_marks) * ~fan.hurried
    found: list[tuple[float, Passage]] = []
    for index in np.argsort(-hopes.round(6), kind="stable")[:TRIED]:
        if len(found) == CHECKED or any(value >= hopes[index] for value, _ in found[1:]):
            break
        passage = plot(state, ship, fan.course(index))
        if isinstance(passage, Passage) and not passage.leaves:
            found.append((places[index] + fire(passage), passage))
    if not has_sea_room(state, Poses.of(ship))[0] or len(fan.legs) < HEMMED_IN:
        warps = [insist(plot(state, ship, course)) for course in plain_warps(state, ship)]
        ends = position(Poses.of(ship, [warp.end for warp in warps])) if warps else ()
        found += ((place + fire(warp), warp) for place, warp in zip(ends, warps, strict=True))
    for prey in (mark for mark in marks if isinstance(mark, Ship)):
        prize = view.boarding(ship, prey).value
        if prize > view.least_boarding and (beside := lay_alongside(state, ship, prey)):
            place = position(Poses.of(ship, [beside.end]), SHELTER)[0]
            found.append((place + fire(beside) + max(prize, WORTH_BOARDING), beside))
    return max(found, key=itemgetter(0))[1] if found else insist(plot(state, ship, ()))


def _marks(view: Appraisal, ship: Ship) -> list[Target]:
    """What it has most to gain from, for how far off it is."""
    state, speed = view.state, max(1, allowance(ship))
    ashore = prizes_for(state, ship)
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=partial(distance, ship))

    def promise(mark: Target) -> float:
        gunnery = view.gunnery(ship, mark).values()
        reach = max((each.reach for each in gunnery), default=0)
        boarding = view.boarding(ship, mark).value if isinstance(mark, Ship) else 0
        turns = max(1, (distance(ship, mark) - reach) / speed)
        return max(0, boarding, *(each.best for each in gunnery)) / turns

    marks: list[Target] = [*enemies[: 2 * MOST_MARKS], *ashore]
    return sorted(marks, key=promise, reverse=True)[:MOST_MARKS]
