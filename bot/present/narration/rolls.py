"""Dice rolled for their own sake."""

from collections.abc import Iterator

from bot.present.narration.telling import tell
from bot.protocol.markup import bold
from rules.base.words import count
from rules.game.rolling import DiceRolled, Term, Thrown


@tell.register
def _rolled(event: DiceRolled) -> Iterator[str]:
    terms = " ".join(_term(each.term, place > 0) for place, each in enumerate(event.thrown))
    how = "in all" if event.successes is None else "each"
    target = "" if event.target is None else f" for {event.target}+ {how}"
    label = f" ({event.label})" if event.label else ""
    yield f"{event.by} rolled {terms}{target}{label}: {bold(_outcome(event))}"
    thrown = [each for each in event.thrown if each.term.die]
    if len(event.thrown) > 1 or thrown[0].term.amount > 1 or event.target is not None:
        for each in thrown:
            yield f"{_term(each.term).lstrip('− ')}: {_faces(each)}"


def _term(term: Term, signed: bool = False) -> str:
    sign = "− " if term.negative else "+ " if signed else ""
    if term.die is None:
        return f"{sign}{term.amount}"
    amount = term.amount if term.amount > 1 else ""
    die = f"D{term.die}" if isinstance(term.die, int) else f"{amount and ' '}{term.die}"
    return f"{sign}{amount}{die}"


def _faces(thrown: Thrown) -> str:
    if thrown.term.die == "scatter":
        return ", ".join(f"{hour} o'clock" if hour else "on target" for hour in thrown.values)
    return " ".join(str(value or "misfire") for value in thrown.values)


def _outcome(event: DiceRolled) -> str:
    if event.successes is not None:
        return count(event.successes, "success", "successes")
    scatters = [each for each in event.thrown if each.term.die == "scatter"]
    others = [each for each in event.thrown if each.term.die != "scatter"]
    parts = [_faces(each) if each.term.amount == 1 else "scattered" for each in scatters]
    if any(None in each.values for each in others):
        parts.insert(0, "misfire")
    elif event.target is not None:
        parts.insert(0, f"{event.total}, {'passed' if event.total >= event.target else 'failed'}")
    elif others:
        parts.insert(0, str(event.total))
    return ", ".join(parts)
