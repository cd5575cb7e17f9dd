"""The base classes of orders and events, and the working copy of a game that an order changes."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, ClassVar, Literal, Protocol, TypeVar, cast

import msgspec

from rules.core.dice import Dice, Test, TotalTest
from rules.core.permissions import Actor
from rules.core.pieces import Battery, Platform, Point, Section, Ship, Side, Trace, TraceKind
from rules.core.players import Change, Phase, Player, Seat
from rules.core.refusal import Refusal
from rules.core.state import Hint, Luck, State
from rules.core.state_cache import forget_results
from rules.core.units import Unit
from rules.core.words import sounds_plural, with_details
from rules.record import Changeable, Fields, Record, replace

Piece = Platform | Unit | Section
P = TypeVar("P", bound=Piece)
# The field of `State` that holds each type of piece.
STATE_FIELDS = {Ship: "ships", Battery: "batteries", Unit: "units", Section: "sections"}


class Event(Record, tag=True, kw_only=True):
    """Something that happened while an order was carried out. The bot turns it into words.

    An event holds its pieces' names, so that it can still be shown after they are removed. Code
    that needs the pieces themselves uses the ids in `about`.
    """

    about: tuple[int, ...] = ()  # the ids of the pieces that it names, in order
    # These two hold only the names that mislead, so that a verb can agree with its subject.
    lone: tuple[str, ...] = ()  # single things whose names sound plural, like "Marcus"
    several: tuple[str, ...] = ()  # units of several models whose names do not, like "Militia"

    audience: tuple[str, ...] = ()  # the ids of the only players who may see it, if it is secret

    rules: ClassVar[tuple[str, ...]] = ()  # the rulebook entries that explain it

    # This says which secret it could give away about the pieces that it names. One that could give
    # away "places" is secret while they are hidden or sealed, and "lists" only while sealed.
    secrecy: ClassVar[Literal["standing orders", "places", "lists", "public"]] = "places"

    # An aside is not part of the battle, so undo and the battle report skip it.
    aside: ClassVar[bool] = False
    # After such an event, a waiting request to undo would take back more than was asked for.
    overtakes_requests: ClassVar[bool] = True
    # A warning is shown only to the player who tried to end a turn.
    is_warning: ClassVar[bool] = False
    # This says when the reply comes with a picture of the map.
    pictured: ClassVar[Literal["never", "on any map", "on a land map"]] = "never"

    def split(self, secret_details: Set[str]) -> tuple["Event | None", "Event | None"]:
        """Return the event without these details of a piece, and an event that has them."""
        return self, None

    def is_plural(self, name: str) -> bool:
        """Return whether the piece with this name takes a plural verb."""
        return name in self.several or (sounds_plural(name) and name not in self.lone)

    @property
    def topics(self) -> tuple[str, ...]:
        """Return the rulebook entries that explain this event, with any weather's entry first."""
        condition: str | None = getattr(self, "condition", None)
        return (condition, *self.rules) if condition else self.rules


class Action(Record):
    """Something that a player asks for: an order, or a query that the bot answers itself."""

    # True if it is sure to be quick in a small game. Anything else runs in a worker thread.
    is_quick: ClassVar[bool] = False
    # This says where the result is shown when a button on a panel or a checklist asks for it.
    shown_in: ClassVar[Literal["own message", "turn record", "checklist"]] = "own message"
    form_field: ClassVar[str] = "text"  # the field that takes what is typed into its form


class Order(Action, tag=True):
    """A request to change the game. It names pieces by id, or as the player typed them."""

    phase: ClassVar[Phase | None] = None  # the phase of a land turn that it belongs to
    for_players: ClassVar[bool] = True  # once anyone is seated, onlookers cannot give it
    sets_up: ClassVar[bool] = False  # after a game is over, it may start the next game
    # Between rivals, a declaration waits for the other side's Allow. Set this to False only if the
    # rules check everything that the order says. The default is True so that forgetting is safe.
    is_declaration: ClassVar[bool] = True
    # In set-up, Ready agrees to most declarations. One of these waits for Allow even then.
    waits_in_set_up: ClassVar[bool] = False
    # In set-up an order sees its own side's secrets, unless its public result could betray them.
    sees_own_secrets: ClassVar[bool] = True
    # A correction is tried on a copy instead, and waits unless what it changed is harmless.
    is_correction: ClassVar[bool] = False

    @property
    def may_be_out_of_turn(self) -> bool:
        """Return whether this correction may be asked for in the enemy's turn."""
        return False

    @property
    def is_allowed_while_waiting(self) -> bool:
        """Return whether this order may be given while the game waits for a decision."""
        return False

    def phase_in(self, state: State) -> Phase | None:
        """Return the phase of a land turn that this order belongs to, if any."""
        return self.phase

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
    """A player changed a piece or a setting by hand."""

    secrecy = "lists"
    rules = ("corrections",)

    by: str
    subject: str
    changes: tuple[Change, ...]

    def split(self, secret_details: Set[str]) -> tuple[Event | None, Event | None]:
        secret = tuple(change for change in self.changes if change.what in secret_details)
        if not secret:
            return self, None
        public = tuple(change for change in self.changes if change not in secret)
        return replace(self, changes=public) if public else None, replace(self, changes=secret)


class Removed(Event):
    """A player took a piece off the table by hand."""

    secrecy = "lists"
    rules = ("corrections",)

    by: str
    subject: str


class LinesSkipped(Event):
    """Some lines of a pasted list were skipped as headings or comments."""

    lines: tuple[str, ...]


class HasTurn(Protocol[Fields]):
    """A piece with a `this_turn` record, typed so that mypy checks changes to that record."""

    @property
    def this_turn(self) -> Changeable[Fields, object]: ...


class HasSpent(Protocol[Fields]):
    """A ship with a `spent` record, typed so that mypy checks changes to that record."""

    @property
    def spent(self) -> Changeable[Fields, object]: ...


def _name_and_number(piece: Piece) -> tuple[str, bool]:
    """Return a piece's name, and whether it is plural. A war machine's name decides for itself."""
    if not isinstance(piece, Unit):
        return piece.label, False
    several = max(piece.models, piece.full_strength) > 1
    return piece.name, sounds_plural(piece.name) if piece.artillery else several


class Play:
    """The working copy of a game while one order is carried out, with its dice and its events.

    The state that it started from is never changed, so a refused order leaves nothing behind.
    Change pieces through the methods here, so that mypy checks each field and value.
    """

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
        self.manager = manager  # the player may manage the Discord channel
        self.events: list[Event] = []
        # Units that have just fled from a fight without losing it, and may yet be pursued. Each is
        # as it was before it fled, with the inches that it went.
        self.fled_from_fights: list[tuple[Unit, int]] = []
        # Hits the units that have moved through a spell's wall since it was last called. The
        # engine supplies it, since the rules of movement know nothing of spells.
        self.hit_wall_crossers: Callable[[Play], None] = lambda play: None

    def tell(self, event: Event, *about: Piece) -> None:
        """Record an event, with the ids of the pieces that it names."""
        ids = tuple(piece.id for piece in about if piece.id)
        if ids:
            plural = dict(_name_and_number(piece) for piece in about if piece.id)
            misleading = [name for name in plural if plural[name] != sounds_plural(name)]
            lone = tuple(name for name in misleading if not plural[name])
            several = tuple(name for name in misleading if plural[name])
            event = replace(event, about=ids, lone=lone, several=several)
        self.events.append(event)

    def tell_at(self, place: int, event: Event, *about: Piece) -> None:
        """Record an event at an earlier place, so that players read an outcome before its rolls."""
        self.tell(event, *about)
        self.events.insert(place, self.events.pop())

    def is_first_hint(self, hint: Hint) -> bool:
        """Return True the first time that this hint is asked for in a game, and False after."""
        if hint in self.state.hinted:
            return False
        self.state = replace(self.state, hinted=(*self.state.hinted, hint))
        return True

    def put_seat(self, seat: Seat) -> None:
        """Replace the seat of the same player with this one."""
        seats = (seat if old.player.id == seat.player.id else old for old in self.state.seats)
        self.state = replace(self.state, seats=tuple(seats))

    def tally_test(self, side: Side, test: Test | TotalTest) -> None:
        """Add a test and its odds to the side's luck, which the battle report shows."""
        self._tally(side, Luck(tests=1, passed=test.passed, passes_due=float(test.odds)))

    def tally_wounds(self, side: Side, wounds: int, due: float) -> None:
        """Add the wounds that a side dealt, and the average that was `due`, to its luck."""
        self._tally(side, Luck(wounds, due))

    def _tally(self, side: Side, more: Luck) -> None:
        luck = self.state.luck | {side: self.state.luck.get(side, Luck()) + more}
        self.state = replace(self.state, luck=luck)

    def trace(self, kind: TraceKind, side: Side, points: Iterable[Point]) -> None:
        """Record the line of a move or a shot, for the map to draw."""
        line = tuple((round(x, 1), round(y, 1)) for x, y in points)
        self.state = replace(
            self.state, traces=(*self.state.traces, Trace(kind, side, self.state.turn, line))
        )

    def new_id(self) -> int:
        """Return an id that no piece in this game has had."""
        self.state = replace(self.state, last_id=self.state.last_id + 1)
        return self.state.last_id

    def add(self, piece: P) -> P:
        """Put a piece in the game, in place of any that has the same id, and return it."""
        self._pieces_like(piece)[piece.id] = piece
        forget_results()
        return piece

    def change(
        self, piece: Changeable[Fields, P], /, *args: Fields.args, **changes: Fields.kwargs
    ) -> P:
        """Change fields of the piece's current version, which may be newer than the one given."""
        newest = cast(Changeable[Fields, P], self.current(cast(P, piece)))
        return self.add(newest.__replace__(*args, **changes))

    def mark_this_turn(
        self, piece: HasTurn[Fields], /, *args: Fields.args, **marks: Fields.kwargs
    ) -> None:
        """Change fields of the piece's `this_turn` record, which is reset when the turn ends."""
        newest: Any = self.current(cast(Piece, piece))
        self.change(newest, this_turn=newest.this_turn.__replace__(*args, **marks))

    def spend(self, ship: HasSpent[Fields], /, *args: Fields.args, **used: Fields.kwargs) -> None:
        """Change fields of the ship's `spent` record, which is reset in its side's next turn."""
        newest: Any = self.current(cast(Piece, ship))
        self.change(newest, spent=newest.spent.__replace__(*args, **used))

    def current(self, piece: P) -> P:
        """Return the piece's current version, with every change that this order has made."""
        return cast(P, self._pieces_like(piece)[piece.id])

    def remove(self, piece: Piece) -> None:
        """Take a piece off the table, and remove other pieces' references to it."""
        removed_id = piece.id
        del self._pieces_like(piece)[removed_id]
        forget_results()
        for unit in list(self.state.units.values()):
            if removed_id in (unit.joined, unit.inside, *unit.beside):
                self.change(
                    unit,
                    joined=None if unit.joined == removed_id else unit.joined,
                    inside=None if unit.inside == removed_id else unit.inside,
                    beside=tuple(other for other in unit.beside if other != removed_id),
                )
        for section in list(self.state.sections.values()):
            if removed_id in section.near:
                self.change(
                    section, near=tuple(other for other in section.near if other != removed_id)
                )

    def record_correction(
        self, subject: str, old: Mapping[str, str], new: Mapping[str, str], *about: Piece
    ) -> None:
        """Record an event that lists each value that differs. Refuse if none does."""
        changes = tuple(
            Change(what, old[what], new[what]) for what in new if old[what] != new[what]
        )
        if not changes:
            raise Refusal(f"That changes nothing about {subject}. Give an option with a new value.")
        self.tell(Corrected(self.player.name, subject, changes), *about)

    def _pieces_like(self, piece: Piece) -> dict[int, Piece]:
        """Return the state's dictionary of pieces of this type."""
        pieces: dict[int, Piece] = getattr(self.state, STATE_FIELDS[type(piece)])
        return pieces
