"""The wording of `/roll`, whose dice are not tied to any rule."""

from collections.abc import Iterable, Iterator

from bot.ui.markup import bold
from bot.ui.narration import faces_text, signed, tell
from rules.core.words import capitalise, count, join_words
from rules.parsing.dice.notation import Reroll, Step, Term
from rules.table.free_rolls import Attempt, DiceRolled, StepRoll, TermRoll

# Up to this many dice also show their total, in case the player meant a sum.
MOST_TOTALLED = 6


@tell.register
def _tell_dice_rolled(event: DiceRolled) -> Iterator[str]:
    rolls = (event, *event.repeats)
    times = f"{len(rolls)} times " if event.repeats else ""
    # Nothing else on this line uses brackets, so the label stands out.
    label = f" ({event.label})" if event.label else ""
    outcome = "; ".join(map(_outcome_text, rolls))
    yield f"{event.by} rolled {times}{_expression_text(event)}{label}: {bold(outcome)}"
    for place, roll in enumerate(rolls, 1):
        lines = list(_dice_lines(roll))
        if not event.repeats:
            yield from lines
        elif lines:
            yield f"Roll {place} · {' · '.join(lines)}"


def _expression_text(event: DiceRolled) -> str:
    """Write the dice expression that was asked for, in words."""
    terms = " ".join(_term_text(group.term, place > 0) for place, group in enumerate(event.thrown))
    if event.steps:
        first, *later = (thrown_step.step for thrown_step in event.steps)
        return ", then ".join(
            [f"{terms} for {_step_text(first, ' each')}", *map(_step_text, later)]
        )
    if event.test:
        return f"{terms} for {_step_text(event.test, ' in all')}"
    how = "in all" if event.successes is None else "each"
    return terms if event.target is None else f"{terms} for {event.target}+ {how}"


def _term_text(term: Term, added: bool) -> str:
    sign = "− " if term.negative else "+ " if added else ""
    keep = term.keep
    kept = f" keeping the {'highest' if keep.highest else 'lowest'} {keep.amount}" if keep else ""
    times = f" × {term.times}" if term.times != 1 else ""
    return f"{sign}{_dice_name(term)}{_reroll_text(term.reroll)}{kept}{times}"


def _dice_name(term: Term) -> str:
    if term.die is None:
        return str(term.amount)
    amount = term.amount if term.amount > 1 else ""
    return f"{amount}D{term.die}" if isinstance(term.die, int) else f"{amount} {term.die}".strip()


def _needed_score_text(step: Step) -> str:
    score = f"{step.score} or less" if step.at_most else f"{step.score}+"
    return f"save {score}" if step.save else score


def _step_text(step: Step, how: str = "") -> str:
    modifier = f" at {signed(step.modifier)}" if step.modifier else ""
    return f"{_needed_score_text(step)}{how}{modifier}{_reroll_text(step.reroll)}"


def _reroll_text(reroll: Reroll) -> str:
    which = reroll if isinstance(reroll, str) else join_words(f"{face}s" for face in reroll)
    return f" re-rolling {which} once" if which else ""


def _dice_lines(event: DiceRolled) -> Iterator[str]:
    """Yield the faces that were rolled, unless it was one plain die that the outcome shows."""
    first = event.thrown[0]
    few = event.successes is not None and 1 < first.term.amount <= MOST_TOTALLED
    if event.steps:
        modified = event.total + event.steps[0].step.modifier
        total = f", total {modified}" if few and len(event.steps) == 1 else ""
        for thrown_step in event.steps:
            yield _step_line(thrown_step, first.term, total)
    elif event.thrown != (first,) or first.term != Term(1, first.term.die) or _has_target(event):
        for thrown in event.discarded:
            if thrown.term.die:
                yield f"{_dice_name(thrown.term)} before the re-roll: {_faces_text(thrown)}"
        total = f", total {event.total}" if few else ""
        for thrown in event.thrown:
            if thrown.term.die:
                yield f"{_dice_name(thrown.term)}: {_faces_text(thrown)}{total}"


def _has_target(event: DiceRolled) -> bool:
    return event.test is not None or event.target is not None


def _step_line(thrown: StepRoll, term: Term, total: str) -> str:
    step, sides = thrown.step, term.die if isinstance(term.die, int) else 0

    def shown(attempt: Attempt) -> str:
        after = f", then: {faces_text(attempt.after_sixes)}"
        return faces_text(attempt.faces) + (after if attempt.after_sixes else "")

    name = capitalise(_needed_score_text(step))
    if needs := step.after_a_six(sides):
        name += f", so 6 then {needs}+"
    elif step.one_fails(sides):
        name += ", but a 1 fails"
    if not thrown.first.faces:
        return f"{name}: no dice left"
    again = f", re-rolled: {shown(thrown.again)}" if thrown.again.faces else ""
    return f"{name}: {shown(thrown.first)}{total}{again} → {_successes_text(thrown)}"


def _successes_text(thrown: StepRoll) -> str:
    if thrown.step.save:
        return f"{thrown.left} unsaved"
    return count(thrown.left, "success", "successes")


def _join_faces(faces: Iterable[int | None]) -> str:
    return " ".join(str(face or "misfire") for face in faces)


def _faces_text(thrown: TermRoll) -> str:
    if thrown.term.die == "scatter":
        return ", ".join(f"{hour} o'clock" if hour else "on target" for hour in thrown.values)
    again = f", re-rolled: {_join_faces(thrown.rerolls)}" if thrown.rerolls else ""
    kept = f", kept: {_join_faces(thrown.kept)}" if thrown.term.keep else ""
    return f"{_join_faces(thrown.values)}{again}{kept}"


def _outcome_text(event: DiceRolled) -> str:
    if event.steps:
        return _successes_text(event.steps[-1])
    if event.successes is not None:
        return count(event.successes, "success", "successes")
    scatters = [group for group in event.thrown if group.term.die == "scatter"]
    others = [group for group in event.thrown if group.term.die != "scatter"]
    parts = [_faces_text(group) if group.term.amount == 1 else "scattered" for group in scatters]
    if any(None in group.values for group in others):
        parts.insert(0, "misfire")
    elif _has_target(event):
        parts.insert(0, f"{event.total}, {'passed' if event.passed else 'failed'}")
    elif others:
        parts.insert(0, str(event.total))
    return ", ".join(parts)
