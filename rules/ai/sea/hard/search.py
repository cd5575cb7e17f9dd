"""Chooses a ship's orders at the hard level.

Hundreds of moves are scored roughly in arrays, and the best few are then put to the real rules. A
bad estimate can therefore cost a good move, but never gives an illegal one. A volley's odds are
exact, so the computer rolls dice of its own only to judge boardings and to pick its fleet.
"""

import math
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

import numpy as np

from rules.ai.sea.convoy import steer_merchantman
from rules.ai.sea.hard.appraisal import LEAST_BOARDING_VALUE, Appraisal
from rules.ai.sea.hard.boarding_values import Boarding
from rules.ai.sea.hard.candidate_moves import Numbers, Poses, candidate_moves, has_sea_room
from rules.ai.sea.hard.position_values import danger, next_turn_values, shot_values_from
from rules.ai.sea.pathfinding import firepower, move_alongside, state_after_move
from rules.ai.sea.target_values import best_deck_shot
from rules.board.courses import write_short_course
from rules.board.shapes import distance
from rules.combat.war_machines import AIMS
from rules.core.orders import Order
from rules.core.pieces import Ship, enemy_of
from rules.core.refusal import raise_if_refused
from rules.sea.boarding import Board, CutLoose, why_not_board
from rules.sea.gunnery.aiming import Target, scoring_terrain_for
from rules.sea.movement import PlottedMove, Sail, allowance, plot_course, plotted_warps
from rules.sea.ships import is_grappled
from rules.table.legal_orders import ShipChoices, broadside_order

MOST_TARGETS = 4
TARGETS_AIMED_AT = 3  # a last wheel is tried toward this many of those targets
FEW_MOVES = 10  # a ship with fewer moves than this also considers warping
MOVES_CHECKED, MOST_TRIED = 6, 40  # the most moves scored exactly, and the most tested for legality
CAUTION = 1.0  # the weight of harm risked, where harm done weighs 1
CAUTION_PER_TURN = 0.21  # a side that is not ahead has at most this caution per turn left
JOINED_BONUS = 1.5  # multiplies the value of closing, once friendly ships are in the fight
GRAPPLED_EXPOSURE = 0.5  # the share of danger left when grappled, since no gun may then fire
# The points that an inch of a merchantman's voyage is worth, with a turn to spare and without.
INCH_AT_LEISURE, INCH_IN_HASTE = 1, 8
NO_ROOM_PENALTY = 0.5  # the share of a turn's attacks lost by ending with no room to wheel


def hard_orders(appraisal: Appraisal, choices: ShipChoices) -> Iterator[Order]:
    """Yield a ship's orders, most urgent first. Only the first is computed."""
    ship = choices.piece
    if ship.is_merchantman:
        yield from [_merchantmans_move(appraisal, choices.mover)] if choices.mover else []
        return
    if choices.boarded and isinstance(ship, Ship) and not ship.spent.has_boarded:
        least_to_stay = min(0, appraisal.lead) - LEAST_BOARDING_VALUE
        if appraisal.boarding(ship, choices.boarded).value < least_to_stay:
            yield CutLoose(ship.id)
    if choices.mover:
        yield Sail(ship.id, write_short_course(_best_move(appraisal, choices.mover).course))
    if choices.shots:
        yield broadside_order(max(choices.shots, key=appraisal.shot_value))
    if deck_shot := best_deck_shot(choices):
        yield deck_shot.order
    if isinstance(ship, Ship):
        enemies = appraisal.state.afloat(enemy_of(ship.side))
        in_reach = (enemy for enemy in enemies if not why_not_board(appraisal.state, ship, enemy))
        boardings = [(appraisal.boarding(ship, enemy), enemy.id) for enemy in in_reach]
        best, target = max(
            boardings, key=lambda each: each[0].value, default=(Boarding(-math.inf), 0)
        )
        if best.value > appraisal.least_boarding:
            squads = ", ".join(unit.name for unit in best.party)
            yield Board(ship.id, target, squads)


def _merchantmans_move(appraisal: Appraisal, ship: Ship) -> Sail:
    """Make for the edge, but give up ground to keep out of danger while there is time to spare.

    Waiting gains nothing if every raider lies at anchor, since none will leave the way.
    """
    raiders = appraisal.state.afloat(enemy_of(ship.side))
    may_wait = appraisal.spare_turns(ship) >= 1 and not all(map(appraisal.lies_at_anchor, raiders))
    per_inch = INCH_AT_LEISURE if may_wait else INCH_IN_HASTE
    return steer_merchantman(
        appraisal.state, ship, lambda ends: danger(appraisal, ship, Poses.of(ship, ends)) / per_inch
    )


def _best_move(appraisal: Appraisal, ship: Ship) -> PlottedMove:
    """Return the best of the candidate moves, the warps and the moves alongside an enemy."""
    state, targets = appraisal.state, _best_targets(appraisal, ship)
    ungrappled = [target for target in targets if not is_grappled(target)]
    caution = (
        CAUTION
        if appraisal.can_wait
        else min(CAUTION, CAUTION_PER_TURN * (appraisal.own_turns + 1))
    )
    cramped = NO_ROOM_PENALTY * appraisal.damage_table(ship).threat if appraisal.own_turns else 0

    def position_values(poses: Poses, exposed: float = 1) -> Numbers:
        risk = exposed * caution * danger(appraisal, ship, poses)
        later = next_turn_values(appraisal, ship, poses, targets) * (
            JOINED_BONUS if appraisal.battle_is_joined else 1
        )
        return later - risk - cramped * ~has_sea_room(state, poses)

    def fire_value(move: PlottedMove) -> float:
        after_move, moved = state_after_move(state, ship, move)
        return firepower(after_move, moved, ungrappled, appraisal.shot_value, AIMS)

    facings = dict.fromkeys(gun.facing for gun in appraisal.ready_guns(ship))
    moves = candidate_moves(state, ship, facings, ungrappled[:TARGETS_AIMED_AT])
    places = position_values(moves.ends)
    estimates = places + shot_values_from(appraisal, ship, moves.ends, ungrappled) * ~moves.hurried
    # Check the best estimates by the real rules, until the rest are unlikely to do better.
    found: list[tuple[float, PlottedMove]] = []
    for index in np.argsort(-estimates.round(6), kind="stable")[:MOST_TRIED]:
        if len(found) == MOVES_CHECKED or any(value >= estimates[index] for value, _ in found[1:]):
            break
        move = plot_course(state, ship, moves.course(index))
        if isinstance(move, PlottedMove) and not move.leaves:
            found.append((places[index] + fire_value(move), move))
    if not has_sea_room(state, Poses.of(ship))[0] or len(moves.legs) < FEW_MOVES:
        warps = plotted_warps(state, ship)
        ends = position_values(Poses.of(ship, [warp.end for warp in warps])) if warps else ()
        found += ((place + fire_value(warp), warp) for place, warp in zip(ends, warps, strict=True))
    for enemy in (target for target in targets if isinstance(target, Ship)):
        prize = appraisal.boarding(ship, enemy).value
        if prize > appraisal.least_boarding and (beside := move_alongside(state, ship, enemy)):
            place = position_values(Poses.of(ship, [beside.end]), GRAPPLED_EXPOSURE)[0]
            found.append((place + fire_value(beside) + max(prize, LEAST_BOARDING_VALUE), beside))
    return (
        max(found, key=itemgetter(0))[1]
        if found
        else raise_if_refused(plot_course(state, ship, ()))
    )


def _best_targets(appraisal: Appraisal, ship: Ship) -> list[Target]:
    """Return the targets that offer the ship most, for the turns that it needs to reach them."""
    state, speed = appraisal.state, max(1, allowance(ship))
    ashore = scoring_terrain_for(state, ship)
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=partial(distance, ship))

    def value_per_turn(target: Target) -> float:
        gunnery = appraisal.gunnery(ship, target).values()
        reach = max((table.reach for table in gunnery), default=0)
        boarding = appraisal.boarding(ship, target).value if isinstance(target, Ship) else 0
        turns = max(1, (distance(ship, target) - reach) / speed)
        return max(0, boarding, *(table.best for table in gunnery)) / turns

    targets: list[Target] = [*enemies[: 2 * MOST_TARGETS], *ashore]
    return sorted(targets, key=value_per_turn, reverse=True)[:MOST_TARGETS]
