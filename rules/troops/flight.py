"""Running away, and being run down."""

from rules.model.companies import characters_with
from rules.model.core import CORE
from rules.model.play import Event, Play
from rules.model.units import Unit
from rules.troops.contact import disengage
from rules.troops.wounds import remove_models


class UnitFled(Event):
    rules = ("flight",)

    unit: str
    faces: tuple[int, ...]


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


def flee(play: Play, unit: Unit) -> int | None:
    """Roll how far a formed unit flees. For any other, that is left to the players."""
    return run(play, unit) if unit.width else None


def run(play: Play, unit: Unit) -> int:
    faces = running_dice(play, unit)
    play.tell(UnitFled(unit.name, faces), unit)
    return sum(faces)


def run_down(play: Play, unit: Unit, by: Unit) -> None:
    for each in (*characters_with(play.state, unit), unit):
        remove_models(play, each, play.fresh(each).models)
    play.tell(RunDown(unit.name, by.name), unit, by)
