"""A reply and its parts, before Discord or the terminal shows it, and the caller who asked."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import force_setattr

from bot.base.spool import Content
from bot.stored_records import is_on_discord
from bot.ui.queries.general import Query, Scope
from rules.core.dice import NamedFaces, NamedRoll
from rules.core.pieces import Platform, Point
from rules.core.players import Player
from rules.core.state import State
from rules.core.units import Unit
from rules.record import Record
from rules.table.secrets import view_for

LONGEST_FORM_TEXT = 4000  # characters
Pressed = Literal["public", "private"]


class Scene(Struct, frozen=True):
    """A map to draw, with an optional piece in focus or move to preview.

    It holds a view: the player's own if it is given one, and otherwise an onlooker's.
    """

    state: State
    focus: Platform | Unit | None = None  # whose arcs and ranges are shown
    # For a move's preview, where it starts and the way that it goes:
    start: Platform | Unit | None = None
    path: tuple[Point, ...] = ()  # of a ship's centre, or of the middle of a unit's front
    selected: Platform | Unit | None = None  # marked on the whole table, without arcs and ranges

    def __post_init__(self) -> None:
        force_setattr(self, "state", view_for(self.state, None))


class Animation(Struct, frozen=True):
    """A battle to animate. Its states are fetched one at a time, as it is drawn."""

    state: State  # the final state, as an onlooker sees it
    versions: tuple[int, ...]  # the entries whose states it passes through
    state_at: Callable[[int], Awaitable[State | None]]  # none, once the game is erased


Picture = Scene | Animation


class Button(Struct, frozen=True):
    """A request that a player can make with a tap: a button, or one choice in a menu."""

    label: str
    request: Record  # an order or a query
    scope: Scope = "always"
    primary: bool = False  # blue: the sensible next step
    danger: bool = False  # red: irreversible and unusual
    disabled: bool = False
    menu: str = ""  # the title of the menu that it is a choice in
    about: str = ""  # shown under it there
    starts_row: bool = False
    page: int = 0
    id: str = ""  # filled in last, by `lay_out`


class Form(Struct, frozen=True):
    """A pop-up box to type into. The text is put into its button's request."""

    button: Button
    example: str
    prompt: str = "One a line"
    text: str = ""  # what the box holds when it opens


class Bulletin(Struct, frozen=True):
    """The entries that a bulletin covers.

    A bulletin is the public message that the bot keeps editing: a game's checklist, or the record
    of a turn.
    """

    game: int  # the game's id
    turn: int
    first: int  # the version of its first entry
    head: int  # the version of the last entry that it had when it was first posted
    after_game: bool = False  # it begins with the end of the game before


class Reply(Struct, frozen=True):
    """The bot's answer to one request: text, buttons, files, and where they should go."""

    lines: Sequence[str]
    buttons: Sequence[Button] = ()
    private: bool = False
    ok: bool = True
    files: Mapping[str, Content] = field(default_factory=dict)
    # Drawn by whoever shows the reply, so that its text need not wait for them.
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    ping: Sequence[Player] = ()
    dice: Sequence[int] = ()
    rolls: Sequence[NamedRoll] = ()  # the same dice, by what they were for
    form: Form | None = None  # shown in place of the lines
    shows: Sequence[tuple[int, int]] = ()  # the saved entries that it tells of: game and version
    skipped: Sequence[str] = ()  # why some orders of a plan could not be given
    long_ids: dict[str, str] = field(default_factory=dict)  # to be stored, by their keys
    # A bulletin is the one public message that is kept current.
    opens: Bulletin | None = None  # this reply becomes the bulletin
    recorded: bool = False  # this result is added to the bulletin, and needs no message of its own
    panel: "Reply | None" = None  # what the private message that was pressed becomes
    again: Query | None = None  # the query that gives the other pages of a long reply
    settles: bool = False  # the message that was pressed has had its answer, and loses its buttons
    answers_question: bool = False  # a charge or a spell that waited no longer does
    changes_league: bool = False  # a league now has threads to open, or a table to bring up to date
    moves_deadlines_in: Sequence[str] = ()  # the channels whose bulletins show an old deadline
    table_of: int | None = None  # the league whose table this message is

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def refusal_reply(message: str, buttons: Sequence[Button] = ()) -> Reply:
    """Return a private reply that says why a request was refused."""
    return Reply([message], buttons, private=True, ok=False)


def form_reply(form: Form, instead: str) -> Reply:
    """Return a reply that opens a form. Where no form can be shown, `instead` says what to do."""
    return Reply([instead], private=True, ok=False, form=form)


def list_reply(lines: Sequence[str], file: str) -> Reply:
    """Return a private reply with a list to copy, and the same list as a file."""
    return Reply(lines, private=True, files={file: "\n".join([*lines, ""]).encode()})


class Caller(Struct, frozen=True):
    """The player who made a request, with their channel and permissions."""

    player: Player
    channel: str
    server: str | None = None
    cause: str | None = None  # the interaction's id, if there is one
    faces: Sequence[int] = ()  # real dice, entered by hand
    named_faces: NamedFaces | None = None
    manager: bool = False  # may manage the channel
    pressed: Pressed | None = None  # the kind of message pressed, or None for a command
    server_manager: bool = False
    # Returns those of some channels that the caller can see. In the terminal that is every one.
    sees: Callable[[Sequence[str]], Awaitable[list[str]]] | None = None

    @property
    def club(self) -> str:
        """Return whose saved rules apply: a server's, a direct message's or the terminal's."""
        if self.server:
            return f"server {self.server}"
        return f"channel {self.channel}" if is_on_discord(self.channel) else "terminal"
