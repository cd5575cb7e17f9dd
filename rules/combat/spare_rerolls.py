"""Spends the single re-rolls that a spell has given a side on its first failed dice."""

from rules.core.dice import Roller, ScoreRolls
from rules.core.orders import Event, Play
from rules.core.pieces import Side
from rules.record import replace


class RerollsSpent(Event):
    spell: str
    purpose: str  # of the roll, like "wound"
    faces: tuple[int, ...]
    left: int

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}",)


def with_spare_rerolls(play: Play, side: Side, rolls: ScoreRolls, dice: Roller) -> ScoreRolls:
    """Roll again as many of these failed dice as the side can. No die is rolled a third time."""
    holders = [unit for unit in play.state.units.values() if unit.this_turn.rerolls]
    for unit in (holder for holder in holders if holder.side == side):
        assert unit.this_turn.rerolls
        spell, spare = unit.this_turn.rerolls
        failed = sum(face < rolls.needs for face in rolls.faces) - len(rolls.again)
        if again := dice.again().faces(min(spare, failed), needs=rolls.needs):
            left = spare - len(again)
            play.mark_this_turn(unit, rerolls=(spell, left) if left else None)
            play.tell(RerollsSpent(spell, dice.purpose, again, left))
            rolls = replace(rolls, again=rolls.again + again)
    return rolls
