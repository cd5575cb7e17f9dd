"""Ship moves that the dice decide (running, fleeing and drifting), rallying and grounding."""

import math
from typing import Literal

from rules.board.shapes import pose_of
from rules.board.sliding import Slide, nearest_edge, slide
from rules.combat.rallying import try_to_rally
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner, check_owner_and_turn
from rules.core.pieces import Pose, Ship
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches
from rules.data.sea import BEARINGS, Direction
from rules.parsing.names import Ref
from rules.record import replace
from rules.sea.convoy import leave_table, reaches_safety
from rules.sea.damage import ShipCondition, put_out_of_play, resolve_damage, wound_hull
from rules.sea.movement import NearestEnemy, allowance, check_may_move, nearest_enemy_after_move
from rules.sea.ships import find_afloat, ship_leadership
from rules.sea.wind import wind_bonus

BEST_ROLL = 12  # of 2D6


class RolledMoveMade(Event):
    """A ship ran, fled or drifted a rolled distance."""

    ship: str
    tag: str
    how: Literal["runs", "flees", "drifts"]
    faces: tuple[int, int]
    speed: float
    distance: float
    toward: Direction | None  # None is the nearest edge of the players' own map
    end: Pose | None = None
    obstacle: str | None = None
    stopped_after: float | None = None  # inches
    nearest_enemy: NearestEnemy | None = None

    @property
    def topics(self) -> tuple[str, ...]:
        return ("drifting",) if self.how == "drifts" else ("fleeing",)


class Grounded(Event):
    """A drifting ship ran aground and took wounds."""

    rules = ("drifting",)

    ship: str
    wounds: int
    standing: ShipCondition


class RunForEdge(Order):
    """Run for the nearest edge at the ship's speed plus 2D6, giving up its attacks this turn."""

    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    distance: float | None = None

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship)
        check_number("The distance in inches", self.distance, 1, LIMITS.inches)
        check_owner_and_turn(play, ship)
        check_may_move(ship)
        if self.distance is None and play.state.mapped and play.state.seats:
            self._ask_if_it_could_leave(play.state, ship)
        play.spend(ship, silenced="ran")
        _move_toward_edge(play, ship, "runs", self.distance)

    def _ask_if_it_could_leave(self, state: State, ship: Ship) -> None:
        """Ask where to stop a run that could leave the table, since undoing it needs consent."""
        edge, farthest, run = _longest_run(state, ship)
        if run.left_table and not reaches_safety(state, ship, run.end):
            short = safe_run(state, ship)
            raise Refusal(
                f"{ship.label} is {inches(run.distance)} from the {edge} edge, and may run up to "
                f"{inches(farthest)}. Off the table it has fled, and scores for the enemy. Choose, "
                "or give a `distance`.",
                ({"Stop short of the edge": short} if short else {})
                | {"Run all the way": RunForEdge(ship.id, farthest)},
            )


class ReportMoveEnd(Order):
    """Report that a rolled move hit the shore or left the table, on the players' own map."""

    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    where: Literal["shore", "edge"]

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship)
        check_owner(play, ship)
        rolled_move = ship.this_turn.carried
        if not rolled_move or (self.where == "shore" and rolled_move != "drift"):
            raise Refusal(f"{ship.label}'s move is already settled.", remedy=Remedy.CORRECT_SHIP)
        if self.where == "shore":
            run_aground(play, ship)
        else:
            put_out_of_play(play, ship, "fled")


def safe_run(state: State, ship: Ship) -> RunForEdge | None:
    """Return a run that cannot leave the bot's map, or None if the ship is too near the edge."""
    if not state.mapped:
        return RunForEdge(ship.id)
    _, _, run = _longest_run(state, ship)
    if not run.left_table:
        return RunForEdge(ship.id)
    # Stop a beam short, because a ship with its bow on the edge cannot wheel.
    room = math.floor(run.distance - ship.extent.width)
    return RunForEdge(ship.id, room) if room > 0 else None


def _longest_run(state: State, ship: Ship) -> tuple[Direction, float, Slide]:
    """Return the nearest edge, the farthest that the ship could run, and where that would end."""
    edge = nearest_edge(state, ship)
    farthest = running_speed(state, ship, edge) + BEST_ROLL
    return edge, farthest, slide(state, ship, BEARINGS[edge], farthest, steered=True)


def rally_ships(play: Play) -> None:
    """Roll a rally test for each fleeing ship of the active side."""
    for ship in play.state.afloat(play.state.active):
        fleeing = ship.morale == "fleeing"
        if fleeing and try_to_rally(play, ship, ship_leadership(play.state, ship)):
            play.change(ship, morale="steady")
            play.spend(ship, silenced="rallied")


def flee_and_drift(play: Play) -> None:
    """Make the compulsory moves of the active side's dismasted and fleeing ships."""
    for ship in play.state.afloat(play.state.active):
        if ship.morale == "broken":  # this counts as its first flight, even if it cannot move
            ship = play.change(ship, morale="fleeing")
        if ship.aground or ship.grapples:
            continue
        if ship.dismasted:
            _drift(play, ship)
        elif ship.morale == "fleeing":
            _move_toward_edge(play, ship, "flees")


def _move_toward_edge(
    play: Play, ship: Ship, how: Literal["runs", "flees"], at_most: float | None = None
) -> None:
    state = play.state
    edge = nearest_edge(state, ship) if state.mapped else None
    faces = play.dice.to("flee", ship.name).two()
    speed = running_speed(state, ship, edge)
    distance = min(speed + sum(faces), LIMITS.inches if at_most is None else at_most)
    play.spend(ship, moved=True)
    _apply_rolled_move(
        play, ship, RolledMoveMade(ship.label, ship.tag, how, faces, speed, distance, edge)
    )


def running_speed(state: State, ship: Ship, edge: Direction | None) -> float:
    """Return the inches that a ship runs or flees before its dice, with the wind to this edge."""
    return allowance(ship, wind_bonus(state, ship, BEARINGS[edge]) if edge else 0)


def _drift(play: Play, ship: Ship) -> None:
    faces = play.dice.to("drift", ship.name).two()
    move = RolledMoveMade(ship.label, ship.tag, "drifts", faces, 0, sum(faces), play.state.current)
    _apply_rolled_move(play, ship, move)


def _apply_rolled_move(play: Play, ship: Ship, move: RolledMoveMade) -> None:
    """Move a ship as rolled. Without the bot's map, only report the distance to the players."""
    adrift = move.how == "drifts"
    if not (play.state.mapped and move.toward):
        play.mark_this_turn(ship, carried="drift" if adrift else "run")
        play.tell(move, ship)
        return
    end, distance, obstacle, left_table = slide(
        play.state, ship, BEARINGS[move.toward], move.distance, steered=not adrift
    )
    play.trace("track", ship.side, (pose_of(ship).centre, end.centre))
    if not left_table:
        move = replace(move, end=end, nearest_enemy=nearest_enemy_after_move(play.state, ship, end))
    ship = play.change(ship, pose=end)
    if obstacle:
        move = replace(move, obstacle=obstacle.name, stopped_after=distance)
    play.tell(move, ship)
    if left_table:
        leave_table(play, ship)
    elif adrift and obstacle and obstacle.kind != "ship":
        run_aground(play, ship)


def run_aground(play: Play, ship: Ship) -> None:
    """Run a ship aground, which costs it D6 wounds."""
    wounds = play.dice.to("wounds", ship.name).one()
    play.change(ship, aground=True)
    play.mark_this_turn(ship, carried=None)
    play.tell(Grounded(ship.label, wounds, ShipCondition.of(wound_hull(play, ship, wounds))), ship)
    resolve_damage(play, ship)
