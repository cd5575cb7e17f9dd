"""Rolls and applies a miscast, and lets a wizard whom one has dazed recover."""

from rules.core.characters import units_on_land
from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES
from rules.data.miscasts import MISCASTS, MiscastRow
from rules.magic.aiming import Aim
from rules.magic.free_spells import cast_free_spell
from rules.magic.miscast_hits import inflict_miscast
from rules.magic.wizards import magic_phase
from rules.record import replace


class Miscast(Event):
    """A wizard has rolled on the miscast table."""

    rules = ("miscasts",)

    wizard: str
    spell: str
    faces: tuple[int, ...]
    row: MiscastRow


class RecoveryTested(Event):
    """A wizard whom a miscast has dazed has rolled to recover."""

    rules = ("miscasts",)

    wizard: str
    test: Test


def roll_miscast(play: Play, aim: Aim) -> None:
    """Roll on the miscast table for this spell's wizard, and apply the result."""
    wizard = play.current(aim.wizard)
    faces = play.dice.to("miscast", wizard.name).two()
    row, known = MISCASTS.row_for(sum(faces)), wizard.wizardry
    play.tell(Miscast(wizard.name, aim.name, faces, row), wizard)
    known = replace(known, levels_lost=known.levels_lost + row.levels_lost, is_dazed=row.dazes)
    if row.silent_phases:
        last_turn = play.state.turn + (row.silent_phases - 1) * len(SIDES)
        known = replace(known, silent_through=last_turn)
    if row.forgets:
        known = replace(known, forgotten=(*known.forgotten, aim.name))
    wizard = play.change(wizard, wizardry=known)
    if row.ends_phase:
        phase = replace(magic_phase(play.state, wizard.side), power=0, is_over=True)
        play.state = replace(play.state, magic=phase)
    if row.strength:
        inflict_miscast(play, wizard, row)
    if row.free_spell:
        cast_free_spell(play, aim)


def roll_to_recover(play: Play) -> None:
    """As a turn starts, roll for each of the active side's dazed wizards to cast again."""
    for wizard in units_on_land(play.state):
        if wizard.wizardry.is_dazed and wizard.side == play.state.active:
            test = play.dice.to("recover", wizard.name).test(MISCASTS.recovers_on)
            play.change(wizard, wizardry=replace(wizard.wizardry, is_dazed=not test.passed))
            play.tell(RecoveryTested(wizard.name, test), wizard)
