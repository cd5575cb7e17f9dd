"""Dice notation, and the order that rolls it."""

import re
from typing import Literal

from rules.base.limits import LIMITS, check_number
from rules.base.names import fold
from rules.base.record import Record
from rules.base.refusal import Refusal
from rules.base.words import quoted
from rules.model.dice import Dice
from rules.model.play import Event, Order, Play

TERM = re.compile(
    r"(?P<sign>[+-]?) ?(?:(?P<amount>[0-9]{1,12})? ?(?:x ?)?"
    r"(?:d ?(?P<sides>[0-9]{1,12})|(?P<named>artillery|scatter)(?: di[c]?e)?)"
    r"|(?P<constant>[0-9]{1,6})) ?(?![0-9])"
)
TARGET = re.compile(r"(?<=[0-9]),? (?:(?:on|needing|vs) )?([0-9]{1,6}) ?\+$")
LONGEST_LABEL = 100
MOST_TERMS = 20


class Term(Record):
    amount: int
    die: int | Literal["artillery", "scatter"] | None  # None for a plain number
    negative: bool = False


class Thrown(Record):
    term: Term
    values: tuple[int | None, ...]  # None is a misfire, or a scatter die on target


class DiceRolled(Event):
    rules = ("dice",)

    by: str
    label: str | None
    thrown: tuple[Thrown, ...]
    target: int | None

    @property
    def total(self) -> int:
        return sum(
            sum(filter(None, each.values)) * (-1 if each.term.negative else 1)
            for each in self.thrown
            if each.term.die != "scatter"
        )

    @property
    def successes(self) -> int | None:
        """None unless the target is one that each die could reach by itself."""
        first, *others = self.thrown
        sides = first.term.die
        if self.target is None or others or not isinstance(sides, int) or self.target > sides:
            return None
        return sum((value or 0) >= self.target for value in first.values)


class Roll(Order):
    sets_up = True

    dice: str
    label: str | None = None

    def carry_out(self, play: Play) -> None:
        terms, target = parse_dice(self.dice)
        label = " ".join((self.label or "").split())
        check_number("A label's length", len(label), 0, LONGEST_LABEL)
        thrown = tuple(Thrown(term, _throw(term, play.dice)) for term in terms)
        play.tell(DiceRolled(play.player.name, label or None, thrown, target))


def parse_dice(typed: str) -> tuple[list[Term], int | None]:
    unreadable = Refusal(
        f"I cannot read {quoted(typed)} as dice. Try `2d6`, `d3+1`, `10d6 4+`, `d66`, `artillery` "
        "or `scatter`."
    )
    text = fold(typed)
    if target := TARGET.search(text):
        text = text[: target.start()]
    terms: list[Term] = []
    while text:
        match = TERM.match(text)
        if not match or (terms and not match["sign"] and not match["named"]):
            raise unreadable
        terms.append(_term(match))
        check_number("The number of parts in a roll", len(terms), 1, MOST_TERMS)
        text = text[match.end() :]
    if not any(term.die and not term.negative for term in terms):
        raise unreadable
    check_number("The number of dice", sum(t.amount for t in terms if t.die), 1, LIMITS.dice)
    return terms, int(target[1]) if target else None


def _term(match: re.Match[str]) -> Term:
    negative = match["sign"] == "-"
    if match["constant"]:
        return Term(int(match["constant"]), None, negative)
    amount = int(match["amount"] or 1)
    check_number("The number of dice", amount, 1, LIMITS.dice)
    if match["named"]:
        return Term(amount, "scatter" if match["named"] == "scatter" else "artillery", negative)
    check_number("A die's number of sides", int(match["sides"]), 2, LIMITS.die_sides)
    return Term(amount, int(match["sides"]), negative)


def _throw(term: Term, dice: Dice) -> tuple[int | None, ...]:
    if term.die is None:
        return (term.amount,)
    special = {3: dice.d3, 66: dice.d66, "artillery": dice.artillery, "scatter": dice.scatter}
    die = term.die
    return tuple(
        special[die]() if die in special else dice.roll(int(die)) for _ in range(term.amount)
    )
