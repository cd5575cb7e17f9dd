"""A button's id holds its whole request, so it needs no memory and outlives a restart."""

import hashlib
import itertools

import msgspec
from msgspec import Struct

from bot.records import Game, to_json
from bot.ui.queries import club as club_queries
from bot.ui.queries import general as queries
from bot.ui.queries import panel as panel_queries
from bot.ui.queries.general import ImportArmy, Long, OldButton, Query
from bot.ui.queries.panel import GiveDetails, PreviewMove, PreviewUnitMove
from bot.ui.reply import Button
from rules.armies.guessed_profiles import SetProfiles
from rules.board.terrain.adding import AddBattlefield
from rules.core.orders import Order
from rules.core.refusal import Refusal
from rules.kinds import ORDERS
from rules.land.deployment import DeployUnit
from rules.record import Record
from rules.sea.fleets.importing import ImportFleet

# An id spells a request by its name and the order of its fields. Raise this in any release that
# changes either, so that older buttons are not misread.
BUTTON_VERSION = "3"
LONGEST_ID = 100
QUERIES = [
    kind
    for module in (queries, club_queries, panel_queries)
    for kind in vars(module).values()
    if kind in Query.__subclasses__()
]
KINDS: dict[object, type[Record]] = {k.__struct_config__.tag: k for k in (*ORDERS, *QUERIES)}
TypedList = AddBattlefield | GiveDetails | ImportArmy | ImportFleet | SetProfiles


class Press(Struct, frozen=True):
    request: Order | Query
    stamp: str = ""
    page: int = 0
    typed: str | None = None  # into the form of a request that has yet to be fetched

    def filled(self, text: str) -> "Press":
        """This press with what was typed into its form."""
        if isinstance(self.request, OldButton):
            return self
        if isinstance(self.request, Long):
            return Press(self.request, typed=text)
        if isinstance(self.request, PreviewMove | PreviewUnitMove):
            return Press(self.request.__replace__(orders=text), self.stamp)
        if isinstance(self.request, DeployUnit):
            return Press(self.request.__replace__(at=text), self.stamp)
        assert isinstance(self.request, TypedList)
        return Press(self.request.__replace__(text=text), self.stamp)

    def check(self, game: Game) -> None:
        if not self.stamp or self.stamp in _stamps(game).values():
            return
        if not self.stamp.startswith(_stamps(game)["game"]):
            raise Refusal("That button belongs to an earlier game.")
        raise Refusal("The game has moved on since that button.")


def _stamps(game: Game) -> dict[str, str]:
    # A game that is not stored yet has no lasting seed to be known by.
    name = game.seal[:8] if game.version else "new"
    return {
        "always": "",
        "game": name,
        "turn": f"{name}t{game.state.turn}",
        "version": f"{name}v{game.version}",
    }


def button_id(button: Button, game: Game, copy: int = 0) -> str:
    """Spell a button's request. If that does not fit an id, it is stored under its `key_of`.

    Discord wants a message's ids all different, so each further `copy` pads the page with a 0.
    """
    request = button.request
    values = list(msgspec.structs.astuple(request))
    defaults = reversed(request.__struct_defaults__)
    for _ in itertools.takewhile(lambda default: values[-1] == default, defaults):
        values.pop()
    stamp = "" if button.scope == "always" else _stamps(game)[button.scope]
    page = f"{'0' * copy}{button.page or ''}"
    return (
        f"{BUTTON_VERSION}|{stamp}|{page}|{request.__struct_config__.tag}|{to_json(values)[1:-1]}"
    )


def fits(full_id: str) -> bool:
    return len(full_id.encode("utf-16-le")) // 2 <= LONGEST_ID


def key_of(full_id: str) -> str:
    return hashlib.sha256(full_id.encode()).hexdigest()[:24]


def read_press(custom_id: str) -> Press:
    """Return the press that an id spells, or `OldButton` if this version cannot read it."""
    version, _, rest = custom_id.partition("|")
    if version != BUTTON_VERSION:
        return Press(OldButton())
    try:
        stamp, page, name, values = rest.split("|", 3)
        kind = KINDS[name]
        names = (field.encode_name for field in msgspec.structs.fields(kind))
        fields = dict(zip(names, msgspec.json.decode(f"[{values}]"), strict=False))
        request = msgspec.convert(fields, kind)
        assert isinstance(request, Order | Query)
        return Press(request, stamp, int(page or 0))
    except (KeyError, ValueError, msgspec.MsgspecError):
        return Press(OldButton())


def only_looks(custom_id: str) -> bool:
    """Whether a button looks back on the game, and so is never spent."""
    request = read_press(custom_id).request
    return isinstance(request, Query) and request.looks_back
