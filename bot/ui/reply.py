"""What the bot says, before Discord or the terminal shows it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct, field

from bot.base.spool import Content
from bot.records import is_on_discord
from bot.ui.queries.general import Query, Scope
from rules.core.dice import NamedFaces, NamedRoll
from rules.core.pieces import Platform, Point
from rules.core.players import Player
from rules.core.state import State
from rules.core.units import Unit
from rules.record import Record

LONGEST_BOX = 4000  # characters
Pressed = Literal["public", "private"]


class Scene(Struct, frozen=True):
    state: State
    focus: Platform | Unit | None = None  # whose arcs and ranges are shown
    # For a move's preview, where it starts and the way that it goes:
    start: Platform | Unit | None = None
    path: tuple[Point, ...] = ()  # of a ship's centre, or of the middle of a unit's front


class Film(Struct, frozen=True):
    """A battle to animate. Its states are fetched one at a time, as it is drawn."""

    state: State  # as it ends
    cuts: tuple[int, ...]  # the entries whose states it passes through
    state_at: Callable[[int], Awaitable[State | None]]  # none, once the game is erased


Picture = Scene | Film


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
    id: str = ""  # given last, by `lay_out`


class Form(Struct, frozen=True):
    """A box to type into, where there can be one. It fills in its button's request."""

    button: Button
    example: str
    prompt: str = "One a line"
    text: str = ""  # already in it


class Bulletin(Struct, frozen=True):
    """Which entries a bulletin tells of. That is a game's checklist, or the record of a turn."""

    game: int  # its id
    turn: int
    first: int
    head: int  # the last of those that it was first posted with
    after_game: bool = False  # it begins with the end of the game before


class Reply(Struct, frozen=True):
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
    long_ids: dict[str, str] = field(default_factory=dict)  # to be stored, by their keys
    # A bulletin is the one public message that is kept current.
    opens: Bulletin | None = None  # this reply becomes the bulletin
    recorded: bool = False  # this result is added to the bulletin, and needs no message of its own
    panel: "Reply | None" = None  # what the private message that was pressed becomes
    again: Query | None = None  # what gives the other pages of a long reply
    settles: bool = False  # the message that was pressed has had its answer, and loses its buttons
    stirs_league: bool = False  # a league now has threads to open, or a table to bring up to date
    table_of: int | None = None  # the league whose table this message is

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def refusal(message: str, buttons: Sequence[Button] = ()) -> Reply:
    return Reply([message], buttons, private=True, ok=False)


def form_reply(form: Form, instead: str) -> Reply:
    """A box to type into. Where there can be none, `instead` says what to do."""
    return Reply([instead], private=True, ok=False, form=form)


def list_reply(lines: Sequence[str], file: str) -> Reply:
    """A list to copy, and the same as a file."""
    return Reply(lines, private=True, files={file: "\n".join([*lines, ""]).encode()})


class Caller(Struct, frozen=True):
    """Who is asking, and where."""

    player: Player
    channel: str
    server: str | None = None
    cause: str | None = None  # the interaction's id, if there is one
    faces: Sequence[int] = ()  # real dice, entered by hand
    named_faces: NamedFaces | None = None
    manager: bool = False  # may manage the channel
    pressed: Pressed | None = None  # the message, unless it is a command
    server_manager: bool = False
    # Which of some channels they can see. In the terminal that is every one.
    sees: Callable[[Sequence[str]], Awaitable[list[str]]] | None = None

    @property
    def club(self) -> str:
        """Whose house rules apply: a server's, a direct message's own, or the whole terminal's."""
        if self.server:
            return f"server {self.server}"
        return f"channel {self.channel}" if is_on_discord(self.channel) else "terminal"
