"""The wording of choosing spells, casting them and miscasting them."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import faces_text, possessive, roll_text, summarise, tell
from rules.core.words import count, inches, join_words
from rules.data.miscasts import MISCASTS
from rules.magic.casting import CastingRolled
from rules.magic.choosing_spells import SpellsChosen, SpellSwapped
from rules.magic.in_play import SpellEnded
from rules.magic.miscasts import FreeSpellCast, Miscast, RecoveryTested, WizardThrown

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
}


@tell.register
def _tell_spell_choice(event: SpellsChosen) -> Iterator[str]:
    roll = f" ({faces_text(event.faces)})" if event.faces else ""
    yield f"{event.wizard} knows {join_words(event.spells)}, from the lore of {event.lore}{roll}."
    if event.is_kept:
        yield small("Spells are rolled once, so this side's earlier roll stands.")


@tell.register
def _tell_spell_swapped(event: SpellSwapped) -> Iterator[str]:
    yield f"{event.wizard} swaps {event.old} for {event.new}."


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


def _miscast_results(event: Miscast) -> Iterator[str]:
    """Yield each thing that a miscast does to its wizard, to follow his name."""
    row = event.row
    if row.strikes == "if thrown into something":
        yield "is thrown"
    elif row.strikes == "all touching":
        yield f"takes a S{row.strength} hit, as does everyone touching him"
    elif row.strength:
        yield f"takes a S{row.strength} hit{'' if row.armour else ' with no armour save'}"
    if row.dazes:
        yield f"cannot cast until he rolls a {MISCASTS.recovers_on} as his turn starts"
    if row.free_spell:
        yield "gives the enemy a free spell"
    if row.silent_phases:
        yield f"casts no more in this phase{' or his next' if row.silent_phases > 1 else ''}"
    if row.levels_lost:
        yield f"loses {count(row.levels_lost, 'level')}"
    if row.forgets:
        yield f"forgets {event.spell}"


@tell.register
def _tell_miscast(event: Miscast) -> Iterator[str]:
    outcome = bold(f"{event.wizard} {join_words(_miscast_results(event))}")
    ending = " The magic phase ends." if event.row.ends_phase else ""
    yield f"{outcome} (miscast {faces_text(event.faces)}: {sum(event.faces)}).{ending}"


@tell.register
def _tell_thrown(event: WizardThrown) -> Iterator[str]:
    way = f"{event.wizard} flies up to {inches(event.inches)} toward {event.clock} o'clock"
    if event.is_measured:
        yield f"{way}, and strikes {event.struck or 'nothing'}."
        return
    yield f"{way}, where 12 is straight ahead. Move him on your map."
    yield small(f"If he strikes something, declare S{event.strength} on both with `/unit hit`.")


@tell.register
def _tell_recovery(event: RecoveryTested) -> Iterator[str]:
    result = "can cast again" if event.test.passed else "is still dazed, and cannot cast"
    yield f"{event.wizard} {result} {roll_text(event.test)}."


@tell.register
def _tell_free_spell(event: FreeSpellCast) -> Iterator[str]:
    if not event.wizard:
        yield f"{event.side} has no spell of {event.most} or less that is worth casting."
        return
    at = f" at {event.target}" if event.target else ""
    yield f"{bold(f'{event.wizard} casts {event.spell}{at}')}, with no dice."
