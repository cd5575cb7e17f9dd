"""Decides whether a roll's score is for each die or for the total, and checks the roll."""

from typing import Literal

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.parsing.dice.notation import MOST_STEPS, Notation, Reroll, Step, Term, faces_of
from rules.record import replace

ScoreMode = Literal["each", "total"]

LARGEST_NUMBER = 999_999


def attach_scores(roll: Notation, steps: list[Step], asked: ScoreMode | None) -> Notation:
    """Return the roll with its scores added, or refuse a roll that cannot be made.

    `asked` is how the player said that the scores apply, if they said.
    """
    for term in roll.terms:
        if term.die:
            check_number("The number of dice", term.amount, 1, LIMITS.dice)
        check_number("A number in a roll", max(term.amount, term.times), 0, LARGEST_NUMBER)
        if term.die == "scatter" and term.times != 1:
            raise Refusal("A scatter die gives a direction, which cannot be multiplied.")
    check_number("The number of scores in a roll", len(steps), 0, MOST_STEPS)
    if len(steps) > 1 or any(step.save for step in steps):
        if asked == "total":
            raise Refusal("A total takes one score, and no save. A chain is for each die.")
        roll = _score_each_die(roll, steps)
    elif steps:
        is_for_each_die = asked == "each" if asked else _means_each(roll.terms, steps[0])
        roll = _score_each_die(roll, steps) if is_for_each_die else _score_total(roll, steps[0])
    for term in roll.terms:
        if isinstance(term.reroll, str):
            raise Refusal(f"To re-roll {term.reroll}, give the score first: `4+ reroll fails`.")
        _check_reroll_faces(term.reroll, term)
    if (most := _most_dice(roll)) > LIMITS.dice:
        raise Refusal(
            f"The number of dice must be from 1 to {LIMITS.dice}, counting repeats, re-rolls and "
            f"later steps, and that could take {most}."
        )
    return roll


def _uniform_dice(terms: tuple[Term, ...]) -> tuple[Term, int, int] | None:
    """Return the dice, their sides and their modifier, if each die can be scored by itself."""
    dice, *other_dice = (term for term in terms if term.die)
    is_multiplied = any(term.times != 1 for term in terms)
    if other_dice or dice.keep or is_multiplied or not isinstance(dice.die, int):
        return None
    numbers = (term for term in terms if not term.die)
    return dice, dice.die, sum(-term.amount if term.negative else term.amount for term in numbers)


def _means_each(terms: tuple[Term, ...], step: Step) -> bool:
    """Guess whether a single score is for each die (`4d6 4+`) or for the total (`2d6 7+`)."""
    if not (uniform := _uniform_dice(terms)):
        return False
    dice, sides, modifier = uniform
    lowest_total = dice.amount * faces_of(sides)[0] + modifier
    if step.at_most:
        return dice.amount > 1 and lowest_total > step.score
    if len(terms) == 1 and step.score <= sides:
        return True
    if dice.amount == 1:
        return replace(step, modifier=modifier).after_a_six(sides) is not None
    return lowest_total >= step.score


def _score_total(roll: Notation, step: Step) -> Notation:
    check_number("A score", step.score, 0, LARGEST_NUMBER)
    if all(term.die in ("scatter", None) for term in roll.terms):
        raise Refusal("A scatter die gives a direction, so it takes no score.")
    if isinstance(step.reroll, tuple) and step.reroll:
        if sum(bool(term.die) for term in roll.terms) > 1:
            raise Refusal("Put the re-roll straight after the dice that it is for.")
        _check_one_reroll(roll, step)
        terms = tuple(
            replace(term, reroll=step.reroll) if term.die else term for term in roll.terms
        )
        return replace(roll, terms=terms, test=replace(step, reroll=()))
    _check_one_reroll(roll, step)
    return replace(roll, test=step)


def _score_each_die(roll: Notation, steps: list[Step]) -> Notation:
    if not (uniform := _uniform_dice(roll.terms)):
        raise Refusal(
            "A score for each die needs one kind of numbered dice, with none dropped or "
            "multiplied. For a sum, give one score and add `total`."
        )
    dice, sides, modifier = uniform
    _check_one_reroll(roll, steps[0])
    steps = [
        replace(steps[0], modifier=modifier, reroll=steps[0].reroll or dice.reroll),
        *steps[1:],
    ]
    for index, step in enumerate(steps):
        _check_reroll_faces(step.reroll, dice)
        has_second_die = index == 0 and step.after_a_six(sides)
        if not (has_second_die or any(map(step.met_by, faces_of(sides)))):
            modified = f" at {step.modifier:+}" if step.modifier else ""
            score = f"{step.score} or less" if step.at_most else f"{step.score}+"
            advice = "Leave that step out." if index else "For a sum, add `total`."
            raise Refusal(f"No D{sides}{modified} can make {score}, so none is rolled. {advice}")
    return replace(roll, terms=(replace(dice, reroll=()),), steps=tuple(steps))


def _check_one_reroll(roll: Notation, step: Step) -> None:
    if step.reroll and any(term.reroll for term in roll.terms):
        raise Refusal("A die is re-rolled once only, and that asks for two re-rolls.")


def _check_reroll_faces(reroll: Reroll, term: Term) -> None:
    if isinstance(reroll, str):
        return
    for face in reroll:
        if not isinstance(term.die, int):
            raise Refusal(f"I cannot re-roll the {term.die} die by its face. Roll it again.")
        if face not in faces_of(term.die):
            raise Refusal(f"A D{term.die} cannot show {face}, so that cannot be re-rolled.")


def _most_dice(roll: Notation) -> int:
    """Return the most dice that the roll could take, with every re-roll, step and repeat."""
    dice = sum(term.amount * (2 if term.reroll else 1) for term in roll.terms if term.die)
    if roll.steps and isinstance(sides := roll.terms[0].die, int):
        dice *= sum(
            (1 + bool(step.reroll)) * (1 + bool(step.after_a_six(sides))) for step in roll.steps
        )
    return dice * roll.repeats * (2 if roll.test and roll.test.reroll else 1)
