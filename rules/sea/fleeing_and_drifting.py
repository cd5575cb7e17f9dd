"""Moves that the dice decide: running, fleeing and drifting."""

import math
from typing import Literal

from rules.board.shapes import pose_of
from rules.board.sliding import Slide, nearest_edge, slide
from rules.combat.leadership import try_to_rally
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_command, check_owner
from rules.core.pieces import Pose, Ship
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches
from rules.data.warship import BEARINGS, Direction
from rules.parsing.names import Ref
from rules.record import replace
from rules.sea.convoy import gets_through, leave_table
from rules.sea.damage import Standing, lose, take_stock, wound_hull
from rules.sea.movement import Offing, allowance, check_may_move, offing
from rules.sea.ships import find_afloat, leadership
from rules.sea.wind import wind_bonus

BEST_ROLL = 12  # of 2D6


class Carried(Event):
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
    offing: Offing | None = None

    @property
    def topics(self) -> tuple[str, ...]:
        return ("drifting",) if self.how == "drifts" else ("fleeing",)


class Grounded(Event):
    rules = ("drifting",)

    ship: str
    wounds: int
    standing: Standing


class Run(Order):
    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    distance: float | None = None

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship)
        check_number("The distance in inches", self.distance, 1, LIMITS.inches)
        check_command(play, ship)
        check_may_move(ship)
        if self.distance is None and play.state.mapped and play.state.seats:
            self._ask_if_it_could_leave(play.state, ship)
        play.spend(ship, silenced="ran")
        _make_for_edge(play, ship, "runs", self.distance)

    def _ask_if_it_could_leave(self, state: State, ship: Ship) -> None:
        """Ask where to stop a run that could leave the table, since undoing it needs consent."""
        edge, farthest, run = _longest_run(state, ship)
        if run.left and not gets_through(state, ship, run.end):
            short = safe_run(state, ship)
            raise Refusal(
                f"{ship.label} is {inches(run.distance)} from the {edge} edge, and may run up to "
                f"{inches(farthest)}. Off the table it has fled, and scores for the enemy. Choose, "
                "or give a `distance`.",
                ({"Stop short of the edge": short} if short else {})
                | {"Run all the way": Run(ship.id, farthest)},
            )


class Landfall(Order):
    """Players who keep their own map say where a move that the bot rolled has ended."""

    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    where: Literal["shore", "edge"]

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship)
        check_owner(play, ship)
        if not ship.this_turn.carried or (
            self.where == "shore" and ship.this_turn.carried != "drift"
        ):
            raise Refusal(f"{ship.label}'s move is already settled.", remedy=Remedy.CORRECT_SHIP)
        if self.where == "shore":
            ground(play, ship)
        else:
            lose(play, ship, "fled")


def safe_run(state: State, ship: Ship) -> Run | None:
    """A run that cannot leave the bot's map, unless the ship is at its edge already."""
    if not state.mapped or not (run := _longest_run(state, ship)[2]).left:
        return Run(ship.id)
    room = math.floor(run.distance - ship.extent.width)  # with its bow on the edge, it cannot wheel
    return Run(ship.id, room) if room > 0 else None


def _longest_run(state: State, ship: Ship) -> tuple[Direction, float, Slide]:
    edge = nearest_edge(state, ship)
    farthest = _running_speed(state, ship, edge) + BEST_ROLL
    return edge, farthest, slide(state, ship, BEARINGS[edge], farthest, steered=True)


def rally_ships(play: Play) -> None:
    for ship in play.state.afloat(play.state.active):
        fleeing = ship.morale == "fleeing"
        if fleeing and try_to_rally(play, ship, leadership(play.state, ship), ()):
            play.change(ship, morale="steady")
            play.spend(ship, silenced="rallied")


def flee_and_drift(play: Play) -> None:
    for ship in play.state.afloat(play.state.active):
        if ship.morale == "broken":  # even one that cannot move has now had its first flight
            ship = play.change(ship, morale="fleeing")
        if ship.aground or ship.grapples:
            continue
        if ship.dismasted:
            _drift(play, ship)
        elif ship.morale == "fleeing":
            _make_for_edge(play, ship, "flees")


def _make_for_edge(
    play: Play, ship: Ship, how: Literal["runs", "flees"], at_most: float | None = None
) -> None:
    state = play.state
    edge = nearest_edge(state, ship) if state.mapped else None
    faces = play.dice.to("flee", ship.name).two()
    speed = _running_speed(state, ship, edge)
    distance = min(speed + sum(faces), LIMITS.inches if at_most is None else at_most)
    play.spend(ship, moved=True)
    _carry(play, ship, Carried(ship.label, ship.tag, how, faces, speed, distance, edge))


def _running_speed(state: State, ship: Ship, edge: Direction | None) -> float:
    return allowance(ship, wind_bonus(state, ship, BEARINGS[edge]) if edge else 0)


def _drift(play: Play, ship: Ship) -> None:
    faces = play.dice.to("drift", ship.name).two()
    move = Carried(ship.label, ship.tag, "drifts", faces, 0, sum(faces), play.state.current)
    _carry(play, ship, move)


def _carry(play: Play, ship: Ship, move: Carried) -> None:
    adrift = move.how == "drifts"
    if not (play.state.mapped and move.toward):
        play.mark(ship, carried="drift" if adrift else "run")
        play.tell(move, ship)
        return
    end, distance, struck, left = slide(
        play.state, ship, BEARINGS[move.toward], move.distance, steered=not adrift
    )
    play.trace("track", ship.side, (pose_of(ship).centre, end.centre))
    if not left:
        move = replace(move, end=end, offing=offing(play.state, ship, end))
    ship = play.change(ship, pose=end)
    if struck:
        move = replace(move, obstacle=struck.name, stopped_after=distance)
    play.tell(move, ship)
    if left:
        leave_table(play, ship)
    elif adrift and struck and struck.kind != "ship":
        ground(play, ship)


def ground(play: Play, ship: Ship) -> None:
    wounds = play.dice.to("wounds", ship.name).one()
    play.change(ship, aground=True)
    play.mark(ship, carried=None)
    play.tell(Grounded(ship.label, wounds, Standing.of(wound_hull(play, ship, wounds))), ship)
    take_stock(play, ship)
