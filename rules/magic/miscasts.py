"""Rolls and applies a miscast."""

from rules.core.orders import Event, Play
from rules.magic.aiming import Aim
from rules.record import replace


class Miscast(Event):
    """A wizard has rolled on the miscast table."""

    rules = ("miscasts",)

    wizard: str
    faces: tuple[int, ...]


def roll_miscast(play: Play, aim: Aim) -> None:
    """Roll on the miscast table for this spell's wizard, and apply the result."""
    wizard = play.current(aim.wizard)
    faces = play.dice.to("miscast", wizard.name).two()
    play.change(wizard, wizardry=replace(wizard.wizardry, silent_through=play.state.turn))
    play.tell(Miscast(wizard.name, faces), wizard)
