"""Players, their seats, and their requests for each other's consent."""

from typing import Literal, get_args

from rules.core.magic import DispelOrders
from rules.core.pieces import Side
from rules.record import Record

Phase = Literal["charges", "moves", "magic", "shots", "fights"]
PHASES: tuple[Phase, ...] = get_args(Phase)
# What a player may choose to be asked about in the enemy's turn.
DecisionKind = Literal["charges", "spells"]
Level = Literal["easy", "normal", "hard"]
# The kinds of enemy fleet, and the situations, that the computer chooses its own fleet for.
FleetMatchup = Literal[
    "unknown",
    "line",
    "great-ship",
    "swarm",
    "boarders",
    "harbour",
    "batteries",
    "defence",
    "rain",
    "fog",
    "few-hands-in-fog",
]


class Player(Record):
    id: str
    name: str

    def __eq__(self, other: object) -> bool:
        """Compare ids and names, except that the computer is one player under either name."""
        if not isinstance(other, Player):
            return NotImplemented
        return self.id == other.id and (self.name == other.name or self.id == COMPUTER.id)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.id)


COMPUTER = Player("computer", "Admiral")


def computer_player(on_land: bool) -> Player:
    """Return the computer player, which is called General on land and Admiral at sea."""
    return Player(COMPUTER.id, "General") if on_land else COMPUTER


class Seat(Record):
    """A player's place on one side of a game."""

    player: Player
    side: Side
    ready: bool = False
    asks_about: tuple[DecisionKind, ...] = ()  # standing orders decide everything else
    dispelling: DispelOrders = DispelOrders()
    missed: int = 0  # how many turns in a row the player's time has run out
    # These are reset each turn.
    late: bool = False  # the player's time has run out, so the bot plays or sets up for them
    done: bool = False  # the player has finished this turn
    warned: bool = False  # the player was warned of an unused shot or an unfought combat
    phase: Phase = "charges"  # the latest in which the player has given an order


class Change(Record):
    """One value that a correction changes, in words."""

    what: str
    old: str
    new: str


class Motion(Record):
    """Something that a player may do only with others' consent."""

    what: Literal["undo", "end", "referee", "join", "correct"]
    by: Player
    terms: tuple[str, ...] = ()  # what agreeing would mean, in words
    to: int = 0  # the entry that an undo goes back to
    side: Side | None = None  # the side that the player asks to join
    # The JSON of the order to carry out, or of the request for a game to replace this one.
    then: str | None = None
    leader: Side | None = None  # the side that would win if the game ended now
    # These three describe what a correction would do.
    subject: str = ""
    changes: tuple[Change, ...] = ()
    action: str = ""  # in words that follow "asks to"


class Request(Record):
    """A motion that waits for an answer."""

    id: int
    motion: Motion
    sides: tuple[Side, ...]  # the sides that have yet to allow it
