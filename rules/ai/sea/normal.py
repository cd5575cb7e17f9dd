"""Where the admiral takes a ship."""

import math
from functools import partial

from rules.ai.sea.convoy import make_for_safety
from rules.ai.sea.pathfinding import best_passage, courses, firepower, lay_alongside
from rules.ai.sea.target_values import Armament, boarding_pays, per_wound, shot_value
from rules.board.courses import shorthand
from rules.board.shapes import distance, pose_of
from rules.board.sliding import nearest_edge, slide
from rules.combat.war_machines import AIMS
from rules.core.pieces import Platform, Pose, Ship, enemy_of
from rules.core.state import State
from rules.data.warship import BEARINGS
from rules.sea.fleeing_and_drifting import Run
from rules.sea.gunnery.aiming import Target, marks_for
from rules.sea.movement import Sail, allowance
from rules.sea.prices import ship_points
from rules.sea.ships import is_grappled, is_served

MOST_MARKS = 2
MOST_THREATS = 3
CHECKED = 3
CAUTION = 0.6  # what a wound risked counts for, beside one dealt
SAFE_DEGREES = 60  # off an enemy's arc
BOARDED = 0.15  # of a ship's points, for ending where a stronger crew could reach it
# In victory points:
PER_DEGREE_OFF = 0.01
PER_INCH_TO_GUNS = 0.3
PER_INCH_TO_BOARD = 1.5
# A crippled ship runs if one more turn's fire would likely sink it, and there is this much room.
ROOM_TO_RUN = 6


def steer(state: State, ship: Ship) -> Sail | Run:
    if ship.is_merchantman:
        return make_for_safety(state, ship)
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=lambda each: distance(ship, each))
    prey = [each for each in enemies if isinstance(each, Ship) and boarding_pays(state, ship, each)]
    for target in prey:
        if passage := lay_alongside(state, ship, target):
            return Sail(ship.id, shorthand(passage.course))
    threats = [
        Armament(state, enemy, (gun for gun in enemy.guns if is_served(state, enemy, gun)))
        for enemy in enemies[:MOST_THREATS]
        if not isinstance(enemy, Ship) or (not enemy.grapples and enemy.morale == "steady")
    ]
    return _flight(state, ship, enemies, threats) or _manoeuvre(state, ship, prey, threats)


def _flight(
    state: State, ship: Ship, enemies: list[Platform], threats: list[Armament]
) -> Run | None:
    """Run a ship that is about to sink, stopping short of the edge, where it would score."""
    if not ship.crippled or ship.wounds > sum(threat.at_best(ship) for threat in threats):
        return None
    bearing = BEARINGS[nearest_edge(state, ship)]
    room = slide(state, ship, bearing, allowance(ship) + 2 * ROOM_TO_RUN, steered=True)
    nearest = pose_of(enemies[0]).centre
    gained = math.dist(room.end.centre, nearest) - math.dist(pose_of(ship).centre, nearest)
    return Run(ship.id, math.floor(room.distance - 1)) if gained >= ROOM_TO_RUN else None


def _danger(threat: Armament, ship: Ship, pose: Pose) -> float:
    """Wounds to expect here: the less an enemy must turn to fire, the more."""
    wounds, off = threat.estimate(pose_of(threat.ship), ship, pose)
    return max(wounds, threat.at_best(ship) * (1 - off / SAFE_DEGREES)) if off else wounds


def _manoeuvre(state: State, ship: Ship, prey: list[Ship], threats: list[Armament]) -> Sail:
    guns, cost = Armament.ready(state, ship), per_wound(state, ship)
    price = ship_points(state, ship)
    open_marks = (mark for mark in marks_for(state, ship) if not is_grappled(mark))
    values = {mark: per_wound(state, mark) for mark in open_marks}

    def promise(mark: Target) -> float:
        return values[mark] * guns.at_best(mark) - PER_INCH_TO_GUNS * distance(ship, mark)

    marks = sorted(values, key=promise, reverse=True)[:MOST_MARKS]

    boarders = [
        (pose_of(enemy).centre, allowance(enemy) + (enemy.hull.length + ship.hull.beam) / 2)
        for enemy in state.afloat(enemy_of(ship.side))
        if enemy.can_steer and not enemy.grapples and boarding_pays(state, enemy, ship)
    ]

    def position(pose: Pose) -> float:
        danger = sum(_danger(threat, ship, pose) for threat in threats)
        closing = PER_INCH_TO_BOARD if prey else PER_INCH_TO_GUNS
        apart = sum(math.dist(pose.centre, pose_of(each).centre) for each in (prey or marks)[:1])
        exposed = sum(math.dist(pose.centre, at) < reach for at, reach in boarders)
        return -CAUTION * cost * danger - closing * apart - BOARDED * price * exposed

    def roughly(pose: Pose) -> float:
        estimates = ((values[mark], *guns.estimate(pose, mark, pose_of(mark))) for mark in marks)
        shots = (value * wounds - PER_DEGREE_OFF * off for value, wounds, off in estimates)
        return max(shots, default=0) + position(pose)

    def exactly(after: State, moved: Ship) -> float:
        shots = firepower(after, moved, marks, partial(shot_value, after), AIMS)
        return shots + position(pose_of(moved)) + roughly(pose_of(moved)) / 100

    choices = courses(state, ship, guns, [pose_of(mark) for mark in marks])
    return Sail(
        ship.id, shorthand(best_passage(state, ship, choices, roughly, exactly, CHECKED).course)
    )
