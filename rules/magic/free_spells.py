"""Chooses and casts the free spell that a miscast gives to the enemy."""

from collections.abc import Iterator

from rules.core.magic import Cast
from rules.core.orders import Event, Play
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.magic.aiming import Aim
from rules.magic.dispelling import answer_cast
from rules.magic.in_play import end_spells_of
from rules.magic.kinds import kind_of
from rules.magic.wizards import casters_of, level_of, spells_of, why_cannot_cast


class FreeSpellCast(Event):
    """A side has cast a spell because its enemy miscast, or has found none to cast."""

    rules = ("miscasts",)

    side: Side
    most: int  # the highest casting value that it could choose
    wizard: str | None = None
    spell: str | None = None
    target: str | None = None


def cast_free_spell(play: Play, miscast: Aim) -> None:
    """Cast the enemy's best spell of no higher value than the one that was miscast."""
    state, side, most = play.state, enemy_of(miscast.wizard.side), miscast.spell.casting
    worths = (
        (kind_of(aim.spell).forecast(state, aim).points, aim)
        for aim in _free_aims(state, side, most)
    )
    worth, aim = max(worths, key=lambda pair: pair[0], default=(0, None))
    if not aim or worth <= 0:
        play.tell(FreeSpellCast(side, most))
        return
    wizard, target = aim.wizard, aim.target
    label = target.label if target and target.id != wizard.id else None
    event = FreeSpellCast(side, most, wizard.name, aim.name, label)
    play.tell(event, wizard, *filter(None, [target]))
    end_spells_of(play, wizard)
    key = target.id if target else None
    answer_cast(play, Cast(play.new_id(), wizard.id, aim.name, aim.spell.casting, key, aim.point))


def _free_aims(state: State, side: Side, most: int) -> Iterator[Aim]:
    """Yield each aim at which a side's wizards could cast a spell of up to this value."""
    for wizard in casters_of(state, side):
        if not level_of(wizard) or why_cannot_cast(state, wizard):
            continue
        for name, spell in spells_of(wizard).items():
            kind = kind_of(spell)
            if spell.casting <= most and not (spell.is_bound or kind.needs_own_turn):
                aims = (
                    kind.check(state, aim) for aim in kind.aims(state, Aim(wizard, name, spell))
                )
                yield from (aim for aim in aims if isinstance(aim, Aim))
