"""The normal level's orders for a ship. Its move is also the one that is suggested to players."""

import math
from collections.abc import Iterator
from functools import partial

from rules.ai.sea.advice import best_shot, ship_worth_boarding
from rules.ai.sea.convoy import steer_merchantman
from rules.ai.sea.pathfinding import best_move, candidate_courses, firepower, move_alongside
from rules.ai.sea.target_values import (
    CUT_LOOSE_AT,
    Armament,
    best_deck_shot,
    boarding_odds,
    boarding_pays,
    shot_value,
    wound_value,
)
from rules.board.courses import write_short_course
from rules.board.shapes import distance, pose_of
from rules.board.sliding import nearest_edge, slide
from rules.combat.war_machines import AIMS
from rules.core.orders import Order
from rules.core.pieces import Platform, Pose, Ship, enemy_of
from rules.core.state import State
from rules.data.sea import BEARINGS
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.gunnery.aiming import Target, broadside_targets
from rules.sea.movement import Sail, allowance
from rules.sea.prices import ship_points
from rules.sea.ships import is_crewed, is_grappled
from rules.table.legal_orders import ShipChoices, broadside_order

MOST_TARGETS = 2
MOST_THREATS = 3
MOVES_CHECKED = 3  # legal moves that are scored exactly
CAUTION = 0.6  # the weight of a wound risked, where a wound dealt weighs 1
SAFE_DEGREES = 60  # a ship this far outside an enemy's arc is taken to be safe from it
BOARDING_RISK = 0.15  # the share of a ship's points lost by ending in reach of a stronger crew
# Penalties in victory points, for each degree off the arc and each inch from a target.
PER_DEGREE_OFF = 0.01
PER_INCH_TO_GUNS = 0.3
PER_INCH_TO_BOARD = 1.5
# A crippled ship runs if one more turn's fire would likely sink it, and there is this much room.
ROOM_TO_RUN = 6


def normal_orders(choices: ShipChoices) -> Iterator[Order]:
    """Yield a ship's orders at the normal level, most urgent first. Only the first is computed."""
    state, ship = choices.state, choices.piece
    if (
        isinstance(ship, Ship)
        and choices.boarded
        and _should_cut_loose(state, ship, choices.boarded)
    ):
        yield CutLoose(ship.id)
    if choices.mover:
        yield choose_ship_move(state, choices.mover)
    if shot := best_shot(choices):
        yield broadside_order(shot)
    if volley := best_deck_shot(choices):
        yield volley.order
    if target := ship_worth_boarding(choices):
        yield Board(ship.id, target.id)


def _should_cut_loose(state: State, ship: Ship, boarded: Ship) -> bool:
    return not ship.spent.has_boarded and boarding_odds(state, ship, boarded) < CUT_LOOSE_AT


def choose_ship_move(state: State, ship: Ship) -> Sail | RunForEdge:
    """Choose a ship's move: close to board if that pays, run if it is doomed, or else manoeuvre."""
    if ship.is_merchantman:
        return steer_merchantman(state, ship)
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=lambda enemy: distance(ship, enemy))
    boardable = [
        enemy for enemy in enemies if isinstance(enemy, Ship) and boarding_pays(state, ship, enemy)
    ]
    for target in boardable:
        if move := move_alongside(state, ship, target):
            return Sail(ship.id, write_short_course(move.course))
    threats = [
        Armament(state, enemy, (gun for gun in enemy.guns if is_crewed(state, enemy, gun)))
        for enemy in enemies[:MOST_THREATS]
        if not isinstance(enemy, Ship) or (not enemy.grapples and enemy.morale == "steady")
    ]
    return _run_if_doomed(state, ship, enemies, threats) or _manoeuvre(
        state, ship, boardable, threats
    )


def _run_if_doomed(
    state: State, ship: Ship, enemies: list[Platform], threats: list[Armament]
) -> RunForEdge | None:
    """Run a ship that is about to sink, but stop short of the edge, where the enemy would score."""
    if not ship.crippled or ship.wounds > sum(threat.at_best(ship) for threat in threats):
        return None
    bearing = BEARINGS[nearest_edge(state, ship)]
    room = slide(state, ship, bearing, allowance(ship) + 2 * ROOM_TO_RUN, steered=True)
    nearest = pose_of(enemies[0]).centre
    gained = math.dist(room.end.centre, nearest) - math.dist(pose_of(ship).centre, nearest)
    return RunForEdge(ship.id, math.floor(room.distance - 1)) if gained >= ROOM_TO_RUN else None


def _expected_wounds_from(threat: Armament, at_best: float, ship: Ship, pose: Pose) -> float:
    """Estimate one enemy's wounds on a ship at this pose. They fall the further it must turn."""
    wounds, off = threat.estimate(pose_of(threat.ship), ship, pose)
    return max(wounds, at_best * (1 - off / SAFE_DEGREES)) if off else wounds


def _manoeuvre(state: State, ship: Ship, boardable: list[Ship], threats: list[Armament]) -> Sail:
    """Choose the move with the best balance of damage dealt, damage risked and distance closed."""
    guns, own_wound_value = Armament.ready(state, ship), wound_value(state, ship)
    price = ship_points(state, ship)
    ungrappled = (target for target in broadside_targets(state, ship) if not is_grappled(target))
    values = {target: wound_value(state, target) for target in ungrappled}

    def target_value(target: Target) -> float:
        return values[target] * guns.at_best(target) - PER_INCH_TO_GUNS * distance(ship, target)

    targets = sorted(values, key=target_value, reverse=True)[:MOST_TARGETS]

    boarders = [
        (pose_of(enemy).centre, allowance(enemy) + (enemy.hull.length + ship.hull.beam) / 2)
        for enemy in state.afloat(enemy_of(ship.side))
        if enemy.can_steer and not enemy.grapples and boarding_pays(state, enemy, ship)
    ]

    dangers = [(threat, threat.at_best(ship)) for threat in threats if threat.facings]

    def position_value(pose: Pose) -> float:
        danger = sum(_expected_wounds_from(*each, ship, pose) for each in dangers)
        closing = PER_INCH_TO_BOARD if boardable else PER_INCH_TO_GUNS
        apart = sum(
            math.dist(pose.centre, pose_of(target).centre) for target in (boardable or targets)[:1]
        )
        exposed = sum(math.dist(pose.centre, at) < reach for at, reach in boarders)
        return (
            -CAUTION * own_wound_value * danger - closing * apart - BOARDING_RISK * price * exposed
        )

    def rough_value(pose: Pose) -> float:
        estimates = (
            (values[target], *guns.estimate(pose, target, pose_of(target))) for target in targets
        )
        shots = (value * wounds - PER_DEGREE_OFF * off for value, wounds, off in estimates)
        return max(shots, default=0) + position_value(pose)

    def exact_value(after_move: State, moved: Ship) -> float:
        shots = firepower(after_move, moved, targets, partial(shot_value, after_move), AIMS)
        return shots + position_value(pose_of(moved)) + rough_value(pose_of(moved)) / 100

    choices = candidate_courses(state, ship, guns, [pose_of(target) for target in targets])
    best = best_move(state, ship, choices, rough_value, exact_value, MOVES_CHECKED)
    return Sail(ship.id, write_short_course(best.course))
