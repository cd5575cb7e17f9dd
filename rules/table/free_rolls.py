"""The order that throws a typed roll, and the record of its dice."""

from rules.core.dice import Roller
from rules.core.limits import check_number
from rules.core.orders import Event, Order, Play
from rules.parsing.dice.expressions import read_roll
from rules.parsing.dice.notation import LONGEST_LABEL, Die, Notation, Step, Term
from rules.record import Record, replace


class Thrown(Record):
    term: Term
    values: tuple[int | None, ...]  # None is a misfire, or a scatter die on target
    rerolls: tuple[int, ...] = ()  # one for each value that the term re-rolls, in order

    @property
    def kept(self) -> list[int]:
        values = [v for v in self.values if v and v not in tuple(self.term.reroll)]
        values += self.rerolls
        if keep := self.term.keep:
            return sorted(values, reverse=keep.highest)[: keep.amount]
        return values


class Attempt(Record):
    faces: tuple[int, ...]
    after_sixes: tuple[int, ...] = ()


class StepThrown(Record):
    step: Step
    first: Attempt
    again: Attempt
    left: int  # the dice that go on: those that passed, or that failed a save


class DiceRolled(Event):
    overtakes_requests = False
    rules = ("dice",)

    by: str
    label: str | None
    thrown: tuple[Thrown, ...]
    target: int | None
    test: Step | None = None  # of the total
    steps: tuple[StepThrown, ...] = ()  # only where `target` cannot say it all
    discarded: tuple[Thrown, ...] = ()  # a total that was re-rolled
    repeats: tuple["DiceRolled", ...] = ()  # after this one

    @property
    def total(self) -> int:
        return sum(
            sum(each.kept) * each.term.times * (-1 if each.term.negative else 1)
            for each in self.thrown
            if each.term.die != "scatter"
        )

    @property
    def successes(self) -> int | None:
        """The dice left after the last step. None unless each die was judged by itself."""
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
        """Whether the total made its score, which a misfire never does."""
        misfired = any(None in t.values for t in self.thrown if t.term.die == "artillery")
        return not misfired and (self.test or Step(self.target or 0)).met_by(self.total)


class Roll(Order):
    is_quick = True
    is_declaration = False
    sets_up = True

    dice: str
    label: str | None = None

    def carry_out(self, play: Play) -> None:
        roll = read_roll(self.dice)
        label = ", ".join(filter(None, (roll.label, " ".join((self.label or "").split()))))
        check_number("A label's length", len(label), 0, LONGEST_LABEL)
        first, *others = (_throw(roll, play) for _ in range(roll.repeats))
        play.tell(replace(first, label=label or None, repeats=tuple(others)))


def _throw(roll: Notation, play: Play) -> DiceRolled:
    def throw_terms(dice: Roller) -> tuple[Thrown, ...]:
        return tuple(_throw_term(term, dice) for term in roll.terms)

    dice = play.dice.to("roll")
    score = roll.steps[0] if roll.steps else roll.test
    target = score.score if score and not score.at_most else None
    event = DiceRolled(play.player.name, None, throw_terms(dice), target, roll.test)
    if roll.test and roll.test.reroll == ("successes" if event.passed else "fails"):
        return replace(event, thrown=throw_terms(dice.again()), discarded=event.thrown)
    sides = roll.terms[0].die
    plain = event.successes is not None and roll.steps == (Step(target or 0),)
    if plain or not roll.steps or not isinstance(sides, int):
        return event
    steps: list[StepThrown] = []
    for step in roll.steps:
        faces = _faces(steps[-1].left, sides, dice) if steps else tuple(event.thrown[0].kept)
        steps.append(_throw_step(step, faces, sides, dice))
    return replace(event, steps=tuple(steps))


def _throw_term(term: Term, dice: Roller) -> Thrown:
    if term.die is None:
        return Thrown(term, (term.amount,))
    values = _values(term.amount, term.die, dice)
    return Thrown(
        term, values, _faces(sum(v in tuple(term.reroll) for v in values), term.die, dice.again())
    )


def _throw_step(step: Step, faces: tuple[int, ...], sides: int, dice: Roller) -> StepThrown:
    """The sixes' second dice come first, and then the re-rolls and theirs."""

    def settle(standing: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        if needs := step.after_a_six(sides):
            after = _faces(standing.count(6), 6, dice)
            return after, sum(face >= needs for face in after)
        return (), sum(step.met_by(f) and not (f == 1 and step.one_fails(sides)) for f in standing)

    standing = tuple(face for face in faces if face not in tuple(step.reroll))
    after, passed = settle(standing)
    if step.reroll == "successes":
        amount, passed = passed, 0
    else:
        amount = len(faces) - (passed if step.reroll == "fails" else len(standing))
    again = _faces(amount, sides, dice.again())
    after_again, passed_again = settle(again)
    passed += passed_again
    left = len(faces) - passed if step.save else passed
    return StepThrown(step, Attempt(faces, after), Attempt(again, after_again), left)


def _faces(amount: int, die: Die, dice: Roller) -> tuple[int, ...]:
    return tuple(value or 0 for value in _values(amount, die, dice))


def _values(amount: int, die: Die, dice: Roller) -> tuple[int | None, ...]:
    """Roll this many of one kind of die. None is a misfire, or a scatter die on target."""
    special = {3: dice.d3, 66: dice.d66, "artillery": dice.artillery, "scatter": dice.scatter}
    if die in special:
        return tuple(special[die]() for _ in range(amount))
    return dice.faces(amount, int(die))
