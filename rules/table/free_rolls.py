"""Carries out `/roll`, which rolls whatever dice a player types and records every face."""

from rules.core.dice import Roller
from rules.core.limits import check_number
from rules.core.orders import Event, Order, Play
from rules.parsing.dice.expressions import read_roll
from rules.parsing.dice.notation import LONGEST_LABEL, Die, Notation, Step, Term
from rules.record import Record, replace


class TermRoll(Record):
    """The dice that were rolled for one term of an expression, such as the 2D6 in 2D6+1."""

    term: Term
    values: tuple[int | None, ...]  # None is a misfire, or a scatter die on target
    rerolls: tuple[int, ...] = ()  # one for each value that the term re-rolls, in order

    @property
    def kept(self) -> list[int]:
        """Return the values that count, after re-rolls and any "keep highest" or "keep lowest"."""
        values = [value for value in self.values if value and value not in tuple(self.term.reroll)]
        values += self.rerolls
        if keep := self.term.keep:
            return sorted(values, reverse=keep.highest)[: keep.amount]
        return values


class Attempt(Record):
    """One batch of dice that was judged against a step's score."""

    faces: tuple[int, ...]
    after_sixes: tuple[int, ...] = ()  # a second die for each six, if the score is 7 or more


class StepRoll(Record):
    """The first dice and the re-rolls of one step, such as the 4+ in "10d6 3+ 4+"."""

    step: Step
    first: Attempt
    again: Attempt
    left: int  # the dice that go on: those that passed, or that failed a save


class DiceRolled(Event):
    """A player rolled dice with `/roll`."""

    overtakes_requests = False
    rules = ("dice",)

    by: str
    label: str | None
    thrown: tuple[TermRoll, ...]
    target: int | None
    test: Step | None = None  # the score that the total must make
    steps: tuple[StepRoll, ...] = ()  # empty if `target` alone describes the roll
    discarded: tuple[TermRoll, ...] = ()  # a total that was re-rolled
    repeats: tuple["DiceRolled", ...] = ()  # the later rolls of a line like "3x 2d6"

    @property
    def total(self) -> int:
        return sum(
            sum(thrown.kept) * thrown.term.times * (-1 if thrown.term.negative else 1)
            for thrown in self.thrown
            if thrown.term.die != "scatter"
        )

    @property
    def successes(self) -> int | None:
        """Return how many dice are left after the last step, or None if only a total counts."""
        if self.steps:
            return self.steps[-1].left
        first, *others = self.thrown
        sides = first.term.die
        if self.test or others or not isinstance(sides, int):
            return None
        if self.target is None or self.target > sides:
            return None
        return sum((value or 0) >= self.target for value in first.values)

    @property
    def passed(self) -> bool:
        """Return whether the total made its score. A misfire never does."""
        misfired = any(
            None in thrown.values for thrown in self.thrown if thrown.term.die == "artillery"
        )
        return not misfired and (self.test or Step(self.target or 0)).met_by(self.total)


class Roll(Order):
    """Roll a typed dice expression in public."""

    is_quick = True
    is_declaration = False
    is_allowed_while_waiting = True
    sets_up = True

    dice: str
    label: str | None = None

    def carry_out(self, play: Play) -> None:
        roll = read_roll(self.dice)
        label = ", ".join(filter(None, (roll.label, " ".join((self.label or "").split()))))
        check_number("A label's length", len(label), 0, LONGEST_LABEL)
        first, *others = (_roll_once(roll, play) for _ in range(roll.repeats))
        play.tell(replace(first, label=label or None, repeats=tuple(others)))


def _roll_once(roll: Notation, play: Play) -> DiceRolled:
    """Roll an expression once, and either test its total or take its dice through each step."""

    def roll_terms(dice: Roller) -> tuple[TermRoll, ...]:
        return tuple(_roll_term(term, dice) for term in roll.terms)

    dice = play.dice.to("roll")
    score = roll.steps[0] if roll.steps else roll.test
    target = score.score if score and not score.at_most else None
    event = DiceRolled(play.player.name, None, roll_terms(dice), target, roll.test)
    if roll.test and roll.test.reroll == ("successes" if event.passed else "fails"):
        return replace(event, thrown=roll_terms(dice.again()), discarded=event.thrown)
    sides = roll.terms[0].die
    target_says_it_all = event.successes is not None and roll.steps == (Step(target or 0),)
    if target_says_it_all or not roll.steps or not isinstance(sides, int):
        return event
    steps: list[StepRoll] = []
    for step in roll.steps:
        faces = _roll_faces(steps[-1].left, sides, dice) if steps else tuple(event.thrown[0].kept)
        steps.append(_roll_step(step, faces, sides, dice))
    return replace(event, steps=tuple(steps))


def _roll_term(term: Term, dice: Roller) -> TermRoll:
    if term.die is None:
        return TermRoll(term, (term.amount,))
    values = _roll_values(term.amount, term.die, dice)
    to_reroll = sum(value in tuple(term.reroll) for value in values)
    return TermRoll(term, values, _roll_faces(to_reroll, term.die, dice.again()))


def _roll_step(step: Step, faces: tuple[int, ...], sides: int, dice: Roller) -> StepRoll:
    """Judge these dice against a step's score, and roll whatever follows from them.

    Dice are drawn in this order: the second dice for any sixes, the re-rolls, and the second dice
    for any sixes among those.
    """
    kept = tuple(face for face in faces if face not in tuple(step.reroll))
    after_sixes, passed = _count_passes(step, kept, sides, dice)
    if step.reroll == "successes":
        to_reroll, passed = passed, 0
    elif step.reroll == "fails":
        to_reroll = len(faces) - passed
    else:
        to_reroll = len(faces) - len(kept)
    rerolled = _roll_faces(to_reroll, sides, dice.again())
    after_rerolled_sixes, passed_on_reroll = _count_passes(step, rerolled, sides, dice)
    passed += passed_on_reroll
    left = len(faces) - passed if step.save else passed
    first, again = Attempt(faces, after_sixes), Attempt(rerolled, after_rerolled_sixes)
    return StepRoll(step, first, again, left)


def _count_passes(
    step: Step, faces: tuple[int, ...], sides: int, dice: Roller
) -> tuple[tuple[int, ...], int]:
    """Return the second dice that sixes roll for a score of 7 or more, and how many dice pass."""
    if needs := step.after_a_six(sides):
        after_sixes = _roll_faces(faces.count(6), 6, dice)
        return after_sixes, sum(face >= needs for face in after_sixes)
    may_pass = [face for face in faces if not (face == 1 and step.one_fails(sides))]
    return (), sum(step.met_by(face) for face in may_pass)


def _roll_faces(amount: int, die: Die, dice: Roller) -> tuple[int, ...]:
    """Roll this many of one kind of die, with 0 for a result that has no number."""
    return tuple(value or 0 for value in _roll_values(amount, die, dice))


def _roll_values(amount: int, die: Die, dice: Roller) -> tuple[int | None, ...]:
    """Roll this many of one kind of die. None is a misfire, or a scatter die on target."""
    special = {3: dice.d3, 66: dice.d66, "artillery": dice.artillery, "scatter": dice.scatter}
    if die in special:
        return tuple(special[die]() for _ in range(amount))
    return dice.faces(amount, int(die))
