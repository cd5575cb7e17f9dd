"""Meets a spell that has been cast with a dispel, and lets it take effect if that fails."""

from rules.core.magic import Cast
from rules.core.orders import Event, Play
from rules.core.pieces import Side, enemy_of
from rules.data.magic import MAGIC
from rules.magic.aiming import Aim
from rules.magic.kinds import kind_of
from rules.magic.wizards import magic_phase, spend_dice


class DispelRolled(Event):
    """A side has tried to dispel a spell."""

    rules = ("dispelling",)

    side: Side
    spell: str
    faces: tuple[int, ...]
    needs: int
    dispelled: bool


def answer_cast(play: Play, cast: Cast) -> None:
    """Let the enemy try to dispel a spell, and apply the spell unless that succeeds."""
    aim = Aim.of(play.state, cast)
    side, dice = enemy_of(aim.wizard.side), magic_phase(play.state, aim.wizard.side).dispel
    if dice * 6 >= cast.total:
        spend_dice(play, aim.wizard.side, dispel=dice)
        faces = play.dice.to("dispel", side).faces(dice, needs=cast.total)
        dispelled = sum(faces) >= cast.total and faces.count(1) < MAGIC.matching_dice
        play.tell(DispelRolled(side, aim.name, faces, cast.total, dispelled))
        if dispelled:
            return
    kind_of(aim.spell).take_effect(play, aim)
