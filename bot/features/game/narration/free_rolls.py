"""Dice rolled for their own sake."""

from collections.abc import Iterable, Iterator

from bot.ui.markup import bold
from bot.ui.narration import signed, tell
from rules.core.words import capital, count, series
from rules.parsing.dice.notation import Reroll, Step, Term
from rules.table.free_rolls import Attempt, DiceRolled, StepThrown, Thrown

# So few dice could have been meant as a sum.
MOST_TOTALLED = 6


@tell.register
def _rolled(event: DiceRolled) -> Iterator[str]:
    rolls = (event, *event.repeats)
    times = f"{len(rolls)} times " if event.repeats else ""
    # The label's are the only brackets.
    label = f" ({event.label})" if event.label else ""
    outcome = "; ".join(map(_outcome, rolls))
    yield f"{event.by} rolled {times}{_request(event)}{label}: {bold(outcome)}"
    for place, roll in enumerate(rolls, 1):
        lines = list(_dice(roll))
        if not event.repeats:
            yield from lines
        elif lines:
            yield f"Roll {place} · {' · '.join(lines)}"


def _request(event: DiceRolled) -> str:
    terms = " ".join(_term(each.term, place > 0) for place, each in enumerate(event.thrown))
    if event.steps:
        first, *later = (each.step for each in event.steps)
        return ", then ".join([f"{terms} for {_step(first, ' each')}", *map(_step, later)])
    if event.test:
        return f"{terms} for {_step(event.test, ' in all')}"
    how = "in all" if event.successes is None else "each"
    return terms if event.target is None else f"{terms} for {event.target}+ {how}"


def _term(term: Term, added: bool) -> str:
    sign = "− " if term.negative else "+ " if added else ""
    keep = term.keep
    kept = f" keeping the {'highest' if keep.highest else 'lowest'} {keep.amount}" if keep else ""
    times = f" × {term.times}" if term.times != 1 else ""
    return f"{sign}{_name(term)}{_rerolling(term.reroll)}{kept}{times}"


def _name(term: Term) -> str:
    if term.die is None:
        return str(term.amount)
    amount = term.amount if term.amount > 1 else ""
    return f"{amount}D{term.die}" if isinstance(term.die, int) else f"{amount} {term.die}".strip()


def _score(step: Step) -> str:
    score = f"{step.score} or less" if step.at_most else f"{step.score}+"
    return f"save {score}" if step.save else score


def _step(step: Step, how: str = "") -> str:
    modifier = f" at {signed(step.modifier)}" if step.modifier else ""
    return f"{_score(step)}{how}{modifier}{_rerolling(step.reroll)}"


def _rerolling(reroll: Reroll) -> str:
    which = reroll if isinstance(reroll, str) else series(f"{face}s" for face in reroll)
    return f" re-rolling {which} once" if which else ""


def _dice(event: DiceRolled) -> Iterator[str]:
    first = event.thrown[0]
    few = event.successes is not None and 1 < first.term.amount <= MOST_TOTALLED
    if event.steps:
        modified = event.total + event.steps[0].step.modifier
        total = f", total {modified}" if few and len(event.steps) == 1 else ""
        for each in event.steps:
            yield _step_dice(each, first.term, total)
    elif event.thrown != (first,) or first.term != Term(1, first.term.die) or _scored(event):
        for thrown in event.discarded:
            if thrown.term.die:
                yield f"{_name(thrown.term)} before the re-roll: {_faces(thrown)}"
        total = f", total {event.total}" if few else ""
        for thrown in event.thrown:
            if thrown.term.die:
                yield f"{_name(thrown.term)}: {_faces(thrown)}{total}"


def _scored(event: DiceRolled) -> bool:
    return event.test is not None or event.target is not None


def _step_dice(thrown: StepThrown, term: Term, total: str) -> str:
    step, sides = thrown.step, term.die if isinstance(term.die, int) else 0

    def shown(attempt: Attempt) -> str:
        after = f", then: {_spaced(attempt.after_sixes)}"
        return _spaced(attempt.faces) + (after if attempt.after_sixes else "")

    name = capital(_score(step))
    if needs := step.after_a_six(sides):
        name += f", so 6 then {needs}+"
    elif step.one_fails(sides):
        name += ", but a 1 fails"
    if not thrown.first.faces:
        return f"{name}: no dice left"
    again = f", re-rolled: {shown(thrown.again)}" if thrown.again.faces else ""
    return f"{name}: {shown(thrown.first)}{total}{again} → {_left(thrown)}"


def _left(thrown: StepThrown) -> str:
    if thrown.step.save:
        return f"{thrown.left} unsaved"
    return count(thrown.left, "success", "successes")


def _spaced(faces: Iterable[int | None]) -> str:
    return " ".join(str(face or "misfire") for face in faces)


def _faces(thrown: Thrown) -> str:
    if thrown.term.die == "scatter":
        return ", ".join(f"{hour} o'clock" if hour else "on target" for hour in thrown.values)
    again = f", re-rolled: {_spaced(thrown.rerolls)}" if thrown.rerolls else ""
    kept = f", kept: {_spaced(thrown.kept)}" if thrown.term.keep else ""
    return f"{_spaced(thrown.values)}{again}{kept}"


def _outcome(event: DiceRolled) -> str:
    if event.steps:
        return _left(event.steps[-1])
    if event.successes is not None:
        return count(event.successes, "success", "successes")
    scatters = [each for each in event.thrown if each.term.die == "scatter"]
    others = [each for each in event.thrown if each.term.die != "scatter"]
    parts = [_faces(each) if each.term.amount == 1 else "scattered" for each in scatters]
    if any(None in each.values for each in others):
        parts.insert(0, "misfire")
    elif _scored(event):
        parts.insert(0, f"{event.total}, {'passed' if event.passed else 'failed'}")
    elif others:
        parts.insert(0, str(event.total))
    return ", ".join(parts)
