"""The wording of casting a spell, and of a spell that ends."""

from collections.abc import Iterator

from bot.ui.markup import bold
from bot.ui.narration import faces_text, possessive, summarise, tell
from rules.magic.casting import CastingRolled
from rules.magic.in_play import SpellEnded

OUTCOMES = {
    "cast": "casts {}",
    "irresistible": "casts {} with irresistible force",
    "failed": "fails to cast {}",
    "miscast": "miscasts {}",
}
ENDINGS = {
    "dispelled": "is dispelled",
    "recast": "ends, as he works other magic",
    "wizard lost": "ends, as he is gone",
    "spent": "is over",
}


def _outcome_text(event: CastingRolled) -> str:
    spell = f"{event.spell} at {event.target}" if event.target else event.spell
    return f"{event.wizard} {OUTCOMES[event.outcome].format(spell)}"


@summarise.register
def _summarise_casting_rolled(event: CastingRolled) -> Iterator[str]:
    yield _outcome_text(event)


@tell.register
def _tell_casting_rolled(event: CastingRolled) -> Iterator[str]:
    roll = f"({faces_text(event.faces)}: {sum(event.faces)}, needs {event.needs})"
    if not event.faces:
        roll = f"(a bound spell of power level {event.needs})"
    roll += ", with a power stone" * event.used_stone
    yield f"{bold(_outcome_text(event))} {roll}."


@tell.register
def _tell_spell_ended(event: SpellEnded) -> Iterator[str]:
    yield f"{possessive(event.wizard)} {event.spell} {ENDINGS[event.why]}."
