"""Deciding whether a score is for each die or for the total, and whether the roll can be made."""

from typing import Literal

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.parsing.dice.notation import MOST_STEPS, Notation, Reroll, Step, Term, faces_of
from rules.record import replace

Judged = Literal["each", "total"]

LARGEST_NUMBER = 999_999


def judge(roll: Notation, steps: list[Step], asked: Judged | None) -> Notation:
    """Give the roll its scores. Whatever could not be thrown is refused here."""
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
        roll = _for_each(roll, steps)
    elif steps:
        each = asked == "each" if asked else _means_each(roll.terms, steps[0])
        roll = _for_each(roll, steps) if each else _for_total(roll, steps[0])
    for term in roll.terms:
        if isinstance(term.reroll, str):
            raise Refusal(f"To re-roll {term.reroll}, give the score first: `4+ reroll fails`.")
        _check_faces(term.reroll, term)
    if (most := _most_dice(roll)) > LIMITS.dice:
        raise Refusal(
            f"The number of dice must be from 1 to {LIMITS.dice}, counting repeats, re-rolls and "
            f"later steps, and that could take {most}."
        )
    return roll


def _handful(terms: tuple[Term, ...]) -> tuple[Term, int, int] | None:
    """The dice, their sides and their modifier, if each die can be judged by itself."""
    dice, *others = (term for term in terms if term.die)
    if others or dice.keep or not isinstance(dice.die, int) or any(t.times != 1 for t in terms):
        return None
    return dice, dice.die, sum(-t.amount if t.negative else t.amount for t in terms if not t.die)


def _means_each(terms: tuple[Term, ...], step: Step) -> bool:
    if not (handful := _handful(terms)):
        return False
    dice, sides, modifier = handful
    lowest = dice.amount * faces_of(sides)[0] + modifier
    if step.at_most:
        return dice.amount > 1 and lowest > step.score
    if len(terms) == 1 and step.score <= sides:
        return True
    if dice.amount == 1:
        return replace(step, modifier=modifier).after_a_six(sides) is not None
    return lowest >= step.score


def _for_total(roll: Notation, step: Step) -> Notation:
    check_number("A score", step.score, 0, LARGEST_NUMBER)
    if all(term.die in ("scatter", None) for term in roll.terms):
        raise Refusal("A scatter die gives a direction, so it takes no score.")
    if isinstance(step.reroll, tuple) and step.reroll:
        if sum(bool(term.die) for term in roll.terms) > 1:
            raise Refusal("Put the re-roll straight after the dice that it is for.")
        _check_once(roll, step)
        terms = tuple(replace(t, reroll=step.reroll) if t.die else t for t in roll.terms)
        return replace(roll, terms=terms, test=replace(step, reroll=()))
    _check_once(roll, step)
    return replace(roll, test=step)


def _for_each(roll: Notation, steps: list[Step]) -> Notation:
    if not (handful := _handful(roll.terms)):
        raise Refusal(
            "A score for each die needs one kind of numbered dice, with none dropped or "
            "multiplied. For a sum, give one score and add `total`."
        )
    dice, sides, modifier = handful
    _check_once(roll, steps[0])
    steps = [
        replace(steps[0], modifier=modifier, reroll=steps[0].reroll or dice.reroll),
        *steps[1:],
    ]
    for place, step in enumerate(steps):
        _check_faces(step.reroll, dice)
        if not any(map(step.met_by, faces_of(sides))) and (place or not step.after_a_six(sides)):
            modified = f" at {step.modifier:+}" if step.modifier else ""
            score = f"{step.score} or less" if step.at_most else f"{step.score}+"
            cure = "Leave that step out." if place else "For a sum, add `total`."
            raise Refusal(f"No D{sides}{modified} can make {score}, so none is rolled. {cure}")
    return replace(roll, terms=(replace(dice, reroll=()),), steps=tuple(steps))


def _check_once(roll: Notation, step: Step) -> None:
    if step.reroll and any(term.reroll for term in roll.terms):
        raise Refusal("A die is re-rolled once only, and that asks for two re-rolls.")


def _check_faces(reroll: Reroll, term: Term) -> None:
    for face in () if isinstance(reroll, str) else reroll:
        if not isinstance(term.die, int):
            raise Refusal(f"I cannot re-roll the {term.die} die by its face. Roll it again.")
        if face not in faces_of(term.die):
            raise Refusal(f"A D{term.die} cannot show {face}, so that cannot be re-rolled.")


def _most_dice(roll: Notation) -> int:
    dice = sum(term.amount * (2 if term.reroll else 1) for term in roll.terms if term.die)
    if roll.steps and isinstance(sides := roll.terms[0].die, int):
        dice *= sum((1 + bool(s.reroll)) * (1 + bool(s.after_a_six(sides))) for s in roll.steps)
    return dice * roll.repeats * (2 if roll.test and roll.test.reroll else 1)
