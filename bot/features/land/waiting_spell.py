"""Words the question about a spell that waits for an answer."""

from collections.abc import Iterator

from bot.ui.markup import bold
from rules.core.magic import Cast
from rules.core.state import State
from rules.core.words import count, join_words
from rules.magic.aiming import Aim
from rules.magic.dispelling import dispelling_side
from rules.magic.kinds import kind_of
from rules.magic.odds import magic_resistance
from rules.magic.threats import phase_of_cast, scroll_readers
from rules.magic.wizards import scrolls_left


def cast_text(state: State, cast: Cast) -> str:
    """Return the words for a spell that waits, like "Fire Ball by Mage at Orcs"."""
    aim = Aim.of(state, cast)
    at = f" at {aim.target.label}" if aim.target and aim.target.id != aim.wizard.id else ""
    return f"{aim.name} by {aim.wizard.name}{at}"


def cast_question(state: State, cast: Cast) -> Iterator[str]:
    """Yield the question about a spell that waits, with what each side has left."""
    aim, side, phase = Aim.of(state, cast), dispelling_side(state, cast), phase_of_cast(state, cast)
    effect = kind_of(aim.spell).forecast(state, aim).words
    yield f"{bold(cast_text(state, cast))}: {effect}. A dispel needs {cast.total}. Dispel it?"
    has = [count(phase.dispel, "dispel die", "dispel dice")]
    if (resistance := magic_resistance(state, aim)).amount:
        has.append(f"{resistance.amount} more from {resistance.rule}")
    if scrolls := sum(map(scrolls_left, scroll_readers(state, side))):
        has.append(count(scrolls, "scroll"))
    power = count(phase.power, "power die", "power dice")
    yield f"• {side} has {join_words(has)}. {phase.side} still has {power}."
