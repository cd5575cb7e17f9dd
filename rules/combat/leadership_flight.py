"""Running away, and being run down."""

from rules.board.forced_moves import bearing_from, edge_bearing, flight_end, move_to
from rules.board.shapes import TABLE, solid
from rules.board.unit_positions import nearest_enemy
from rules.combat.contact import disengage
from rules.combat.wounds import remove_models
from rules.core.characters import characters_with
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.data.core import CORE


class UnitFled(Event):
    rules = ("flight",)

    unit: str
    faces: tuple[int, ...]
    gone: bool = False  # off the table


class RunDown(Event):
    rules = ("flight",)

    unit: str
    by: str


def put_to_flight(play: Play, unit: Unit) -> None:
    disengage(play, unit)
    play.change(unit, fleeing=True)
    play.mark(unit, tried_rally=True)  # no unit rallies in the turn that it breaks


def running_dice(play: Play, unit: Unit) -> tuple[int, ...]:
    """The dice of a flight or a pursuit."""
    rules = CORE.flight
    swift = unit.flies or unit.profile.move > rules.swift_over
    return tuple(play.dice.roll() for _ in range(rules.swift_dice if swift else rules.dice))


def flee(play: Play, unit: Unit, threat: Unit | None = None) -> int | None:
    """Roll how far a formed unit flees. For any other, that is left to the players."""
    return run(play, unit, threat) if unit.width else None


def run(play: Play, unit: Unit, threat: Unit | None) -> int:
    """On the map it runs from the `threat`, or else for the nearest edge."""
    faces, unit, gone = running_dice(play, unit), play.fresh(unit), False
    if unit.pose:
        away = threat and threat.pose
        bearing = bearing_from(threat, unit) if threat and away else edge_bearing(play.state, unit)
        moved = move_to(play, unit, flight_end(play.state, unit, bearing, sum(faces)), "flight")
        gone = not TABLE.covers(solid(moved))
    for each in (*characters_with(play.state, unit), unit) if gone else ():
        play.change(each, fled=bool(each.models))
        remove_models(play, each, each.models)
    play.tell(UnitFled(unit.name, faces, gone), unit)
    return sum(faces)


def flee_in_panic(play: Play, unit: Unit) -> None:
    unit = play.fresh(unit)
    flee(play, unit, nearest_enemy(play.state, unit) if unit.pose else None)


def run_down(play: Play, unit: Unit, by: Unit) -> None:
    for each in (*characters_with(play.state, unit), unit):
        remove_models(play, each, play.fresh(each).models)
    play.tell(RunDown(unit.name, by.name), unit, by)
