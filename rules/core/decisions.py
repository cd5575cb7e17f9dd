"""The record of a decision that the game waits for in the enemy's turn."""

from rules.core.magic import Cast
from rules.core.pieces import Side
from rules.core.players import DecisionKind, Player
from rules.core.units import Face, Reaction
from rules.record import Record

# The giver of the order that settles a decision whose time has run out.
DEADLINE = Player("the deadline", "The deadline")


class DeclaredCharge(Record):
    """A charge that has been declared, and is not rolled until its target has reacted."""

    id: int  # an answer names it, so that no answer can be taken for another charge's
    unit: int
    target: int
    distance: float | None  # as it was stated or measured when the charge was declared
    face: Face
    on_map: bool = False
    special: str | None = None
    compelled_by: tuple[str, ...] = ()


class Decision(Record):
    """The charges or the spell that one side must answer before the other side's turn goes on."""

    kind: DecisionKind
    side: Side  # that answers
    questions: tuple[DeclaredCharge, ...] = ()  # these two are for charges
    answers: tuple[Reaction, ...] = ()  # those that the first question allows
    cast: Cast | None = None  # the spell that waits to be dispelled or let through
