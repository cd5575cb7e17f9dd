"""Orders, events, and the working copy of a game that an order changes."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, Protocol, TypeVar, cast, get_args

import msgspec

from rules.core.dice import Check, Dice, Test
from rules.core.permissions import Actor
from rules.core.pieces import Battery, Platform, Point, Section, Ship, Side, Trace, TraceKind
from rules.core.players import Change, Player, Seat
from rules.core.refusal import Refusal
from rules.core.state import Hint, Luck, State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.record import Changeable, Fields, Record, replace

Piece = Platform | Unit | Section
P = TypeVar("P", bound=Piece)
Phase = Literal["charges", "moves", "shots", "fights"]
PHASES: tuple[Phase, ...] = get_args(Phase)
SHELVES = {Ship: "ships", Battery: "batteries", Unit: "units", Section: "sections"}


class Event(Record, tag=True, kw_only=True):
    """Something that happened. Its names are only for telling it, even once its pieces are gone."""

    about: tuple[int, ...] = ()  # the ids of the pieces that it names, in order

    rules: ClassVar[tuple[str, ...]] = ()  # the rulebook entries that explain it

    aside: ClassVar[bool] = False  # no part of the battle: undo and the report pass over it
    overtakes_requests: ClassVar[bool] = True  # a waiting undo would take back more after it
    is_warning: ClassVar[bool] = False  # it is shown only to the player who tried to end a turn
    pictured: ClassVar[Literal["never", "on any map", "on a land map"]] = "never"

    @property
    def topics(self) -> tuple[str, ...]:
        """The rulebook entries that explain this event, after the weather's if it had a part."""
        condition: str | None = getattr(self, "condition", None)
        return (condition, *self.rules) if condition else self.rules


class Action(Record):
    """Something that a player asks for: an order, or a query that the bot answers itself."""

    # Whether it is sure to be quick at a small table. Anything else is done in a worker thread.
    is_quick: ClassVar[bool] = False
    # Where its result goes when it is pressed for in a panel or a checklist.
    shown_in: ClassVar[Literal["own message", "turn record", "checklist"]] = "own message"


class Order(Action, tag=True):
    """What a player asks for, naming pieces by id or as they were typed."""

    phase: ClassVar[Phase | None] = None  # of a land turn
    for_players: ClassVar[bool] = True  # once anyone is seated
    sets_up: ClassVar[bool] = False  # after a game is over, it may be the first of the next
    # Between rivals, a declaration waits for the other side's Allow. Set this to False only if the
    # rules check everything that the order says.
    is_declaration: ClassVar[bool] = True
    # A correction is tried on a copy instead, and waits unless what it changed is harmless.
    is_correction: ClassVar[bool] = False

    @property
    def may_be_out_of_turn(self) -> bool:
        """Return whether this correction may be asked for in the enemy's turn."""
        return False

    def declares(self, actor: Actor) -> bool:
        """Return whether this order, with its options, says something that cannot be checked."""
        return self.is_declaration

    def describe(self, state: State) -> str:
        """Return what this order would do, worded to follow "ana asks to"."""
        options = msgspec.structs.asdict(self).items()
        given = (f"{name} {value}" for name, value in options if value is not None)
        return with_details(f"give the order {type(self).__name__}", *given)

    def carry_out(self, play: "Play") -> None:
        """Change the game, or raise a `Refusal`. Every refusal comes before the first die."""
        raise NotImplementedError


def read_order(text: str) -> Order:
    """Return the order that was stored as this JSON."""
    fields = msgspec.json.decode(text)
    kinds = {kind.__struct_config__.tag: kind for kind in Order.__subclasses__()}
    return msgspec.json.decode(text, type=kinds[fields["type"]])


class Corrected(Event):
    rules = ("corrections",)

    by: str
    subject: str
    changes: tuple[Change, ...]


class Removed(Event):
    rules = ("corrections",)

    by: str
    subject: str


class PassedOver(Event):
    """The lines of a list that were taken for headings or comments."""

    lines: tuple[str, ...]


class HasTurn(Protocol[Fields]):
    @property
    def this_turn(self) -> Changeable[Fields, object]: ...


class HasSpent(Protocol[Fields]):
    @property
    def spent(self) -> Changeable[Fields, object]: ...


class Play:
    """One order being carried out. The state that it started from is never touched."""

    def __init__(self, state: State, dice: Dice, player: Player, manager: bool = False) -> None:
        self.state = replace(
            state,
            ships=dict(state.ships),
            batteries=dict(state.batteries),
            units=dict(state.units),
            sections=dict(state.sections),
        )
        self.dice = dice
        self.player = player
        self.manager = manager  # may manage the channel
        self.events: list[Event] = []

    def tell(self, event: Event, *about: Piece) -> None:
        """Record an event, and the listed pieces that it names."""
        ids = tuple(piece.id for piece in about if piece.id)
        self.events.append(replace(event, about=ids) if ids else event)

    def claim_hint(self, hint: Hint) -> bool:
        """Whether a hint has yet to be given in this game. From now on, it has been."""
        if hint in self.state.hinted:
            return False
        self.state = replace(self.state, hinted=(*self.state.hinted, hint))
        return True

    def put_seat(self, seat: Seat) -> None:
        seats = (seat if each.player.id == seat.player.id else each for each in self.state.seats)
        self.state = replace(self.state, seats=tuple(seats))

    def tally_test(self, side: Side, test: Test | Check) -> None:
        self._tally(side, Luck(tests=1, passed=test.passed, passes_due=float(test.odds)))

    def tally_wounds(self, side: Side, wounds: int, due: float) -> None:
        self._tally(side, Luck(wounds, due))

    def _tally(self, side: Side, more: Luck) -> None:
        luck = self.state.luck | {side: self.state.luck.get(side, Luck()) + more}
        self.state = replace(self.state, luck=luck)

    def trace(self, kind: TraceKind, side: Side, points: Iterable[Point]) -> None:
        line = tuple((round(x, 1), round(y, 1)) for x, y in points)
        self.state = replace(
            self.state, traces=(*self.state.traces, Trace(kind, side, self.state.turn, line))
        )

    def new_id(self) -> int:
        self.state = replace(self.state, last_id=self.state.last_id + 1)
        return self.state.last_id

    def add(self, piece: P) -> P:
        self._shelf(piece)[piece.id] = piece
        return piece

    def change(
        self, piece: Changeable[Fields, P], /, *args: Fields.args, **changes: Fields.kwargs
    ) -> P:
        """Change the piece as it now stands, which may be newer than the one given."""
        newest = cast(Changeable[Fields, P], self.fresh(cast(P, piece)))
        return self.add(newest.__replace__(*args, **changes))

    def mark(self, piece: HasTurn[Fields], /, *args: Fields.args, **marks: Fields.kwargs) -> None:
        """Note something about a piece that lasts until the turn ends."""
        newest: Any = self.fresh(cast(Piece, piece))
        self.change(newest, this_turn=newest.this_turn.__replace__(*args, **marks))

    def spend(self, ship: HasSpent[Fields], /, *args: Fields.args, **used: Fields.kwargs) -> None:
        """Note what a ship has used up until its side's next turn."""
        newest: Any = self.fresh(cast(Piece, ship))
        self.change(newest, spent=newest.spent.__replace__(*args, **used))

    def fresh(self, piece: P) -> P:
        return cast(P, self._shelf(piece)[piece.id])

    def remove(self, piece: Piece) -> None:
        """Take a piece off the table, and out of what every other piece says is with or near it."""
        gone = piece.id
        del self._shelf(piece)[gone]
        for unit in list(self.state.units.values()):
            if gone in (unit.joined, unit.inside, *unit.beside):
                self.change(
                    unit,
                    joined=None if unit.joined == gone else unit.joined,
                    inside=None if unit.inside == gone else unit.inside,
                    beside=tuple(each for each in unit.beside if each != gone),
                )
        for section in list(self.state.sections.values()):
            if gone in section.near:
                self.change(section, near=tuple(each for each in section.near if each != gone))

    def correct(
        self, subject: str, old: Mapping[str, str], new: Mapping[str, str], *about: Piece
    ) -> None:
        """Show everyone who changed what from what."""
        changes = tuple(
            Change(what, old[what], new[what]) for what in new if old[what] != new[what]
        )
        if not changes:
            raise Refusal(f"That changes nothing about {subject}. Give an option with a new value.")
        self.tell(Corrected(self.player.name, subject, changes), *about)

    def _shelf(self, piece: Piece) -> dict[int, Piece]:
        shelf: dict[int, Piece] = getattr(self.state, SHELVES[type(piece)])
        return shelf
