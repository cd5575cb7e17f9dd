"""Moves that the dice decide: running, fleeing and drifting."""

from typing import Literal

from rules.limits import LIMITS, check_number
from rules.naval.damage import Standing, lose, take_stock, wound_hull
from rules.naval.ships import find_in_play, leadership
from rules.naval.speed import allowance, check_may_move
from rules.pieces import Ship
from rules.play import Event, Order, Play
from rules.refusal import Refusal
from rules.warship import Direction
from rules.weather.rallying import try_to_rally


class Carried(Event):
    ship: str
    tag: str
    how: Literal["runs", "flees", "drifts"]
    faces: tuple[int, int]
    speed: float
    distance: float
    toward: Direction | None  # None is the nearest edge of the players' own map

    @property
    def topics(self) -> tuple[str, ...]:
        return ("drifting",) if self.how == "drifts" else ("fleeing",)


class Grounded(Event):
    rules = ("drifting",)

    ship: str
    wounds: int
    standing: Standing


class Run(Order):
    ship: str
    distance: float | None = None

    def carry_out(self, play: Play) -> None:
        ship = find_in_play(play.state, self.ship)
        check_number("The distance in inches", self.distance, 0, LIMITS.inches)
        check_may_move(ship)
        _make_for_edge(play, play.change(ship, silenced="ran"), "runs", self.distance)


class Landfall(Order):
    """Players who keep their own map say where a move that the bot rolled has ended."""

    ship: str
    where: Literal["shore", "edge"]

    def carry_out(self, play: Play) -> None:
        ship = find_in_play(play.state, self.ship)
        if not ship.carried or (self.where == "shore" and ship.carried != "drift"):
            raise Refusal(f"{ship.label}'s move is already settled. `/ship set` corrects a ship.")
        if self.where == "shore":
            ground(play, ship)
        else:
            lose(play, ship, "fled")


def rally_ships(play: Play) -> None:
    for ship in play.state.in_play(play.state.active):
        fleeing = ship.morale == "fleeing"
        if fleeing and try_to_rally(play, ship.label, leadership(play.state, ship), ()):
            play.change(ship, morale="steady", silenced="rallied")


def flee_and_drift(play: Play) -> None:
    for ship in play.state.in_play(play.state.active):
        if ship.morale == "broken":  # even one that cannot move has now had its first flight
            ship = play.change(ship, morale="fleeing")
        if ship.aground:
            continue
        if ship.dismasted:
            _drift(play, ship)
        elif ship.morale == "fleeing":
            _make_for_edge(play, ship, "flees")


def _make_for_edge(
    play: Play, ship: Ship, how: Literal["runs", "flees"], at_most: float | None = None
) -> None:
    faces, speed = play.dice.two(), allowance(ship)
    distance = min(speed + sum(faces), LIMITS.inches if at_most is None else at_most)
    play.change(ship, moved=True, carried="run")
    play.tell(Carried(ship.label, ship.tag, how, faces, speed, distance, None))


def _drift(play: Play, ship: Ship) -> None:
    faces = play.dice.two()
    play.change(ship, carried="drift")
    play.tell(Carried(ship.label, ship.tag, "drifts", faces, 0, sum(faces), play.state.current))


def ground(play: Play, ship: Ship) -> None:
    wounds = play.dice.roll()
    play.change(ship, aground=True, carried=None)
    play.tell(Grounded(ship.label, wounds, Standing.of(wound_hull(play, ship, wounds))))
    take_stock(play, ship)
