"""Writes and reads button ids.

An id holds its whole request, so a button needs no memory and survives a restart. It also names the
game, turn or version that it belongs to, so that a stale press can be refused.
"""

import hashlib
from functools import cache
from typing import Any

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec.structs import FieldInfo

from bot.stored_records import Game, to_json
from bot.ui.markup import discord_length
from bot.ui.queries import club as club_queries
from bot.ui.queries import general as queries
from bot.ui.queries import land as land_queries
from bot.ui.queries import panel as panel_queries
from bot.ui.queries import review as review_queries
from bot.ui.queries.general import ImportArmy, Long, OldButton, Query
from bot.ui.reply import Button
from rules.all_orders_and_events import ORDERS
from rules.armies.guessed_profiles import SetProfiles
from rules.board.terrain.adding import AddBattlefield
from rules.core.orders import Order
from rules.core.refusal import Refusal
from rules.record import Record
from rules.sea.fleets.importing import ImportFleet

# An id spells a request by its name and the order of its fields. Raise this in any release that
# changes either, so that older buttons are not misread.
BUTTON_VERSION = "3"
LONGEST_ID = 100
QUERIES = [
    kind
    for module in (queries, club_queries, panel_queries, land_queries, review_queries)
    for kind in vars(module).values()
    if kind in Query.__subclasses__()
]
KINDS: dict[object, type[Record]] = {k.__struct_config__.tag: k for k in (*ORDERS, *QUERIES)}
# Requests whose text a player types into a form.
TypedList = AddBattlefield | ImportArmy | ImportFleet | SetProfiles


class StalePress(Refusal):
    """The refusal of a button that was made earlier in this game."""

    def __init__(self, same_turn: bool) -> None:
        super().__init__("The game has moved on since that button.")
        self.same_turn = same_turn


class Press(Struct, frozen=True):
    """A press of a button, as read from its id."""

    request: Order | Query
    stamp: str = ""  # the game, turn or version that the button was made for
    page: int = 0
    typed: str | None = None  # form text, held until a `Long` request has been fetched

    def filled(self, text: str) -> "Press":
        """Return this press with the text that was typed into its form put into the request."""
        if isinstance(self.request, OldButton):
            return self
        if isinstance(self.request, Long):
            return Press(self.request, typed=text)
        changes: dict[str, Any] = {self.request.form_field: text}
        return Press(self.request.__replace__(**changes), self.stamp)

    def check(self, game: Game) -> None:
        """Refuse the press if its button was made for an earlier game, turn or version."""
        stamps = _stamps(game)
        if self.stamp in stamps.values():
            return
        if not self.stamp.startswith(stamps["game"]):
            raise Refusal("That button belongs to an earlier game.")
        raise StalePress(same_turn=self.stamp.startswith(f"{stamps['turn']}v"))


def _stamps(game: Game) -> dict[str, str]:
    """Return the stamp that a button made now would carry, for each scope."""
    # A game that is not stored yet has no lasting seed to be known by.
    name = game.seal[:8] if game.version else "new"
    return {
        "always": "",
        "game": name,
        "turn": f"{name}t{game.state.turn}",
        "version": f"{name}t{game.state.turn}v{game.version}",
    }


@cache
def _fields_of(kind: type[Record]) -> tuple[FieldInfo, ...]:
    return msgspec.structs.fields(kind)


def button_id(button: Button, game: Game, copy: int = 0) -> str:
    """Return the id that encodes a button's request, which may be too long for Discord.

    A message's ids must all differ, so each further `copy` pads the page number with a 0.
    """
    request = button.request
    values = list(msgspec.structs.astuple(request))
    # Trailing fields that have their default values are left out, to keep the id short.
    for field in reversed(_fields_of(type(request))):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if values[-1] != default:
            break
        values.pop()
    stamp = "" if button.scope == "always" else _stamps(game)[button.scope]
    page = f"{'0' * copy}{button.page or ''}"
    return (
        f"{BUTTON_VERSION}|{stamp}|{page}|{request.__struct_config__.tag}|{to_json(values)[1:-1]}"
    )


def fits_in_id(full_id: str) -> bool:
    """Return whether an id is within Discord's limit."""
    return discord_length(full_id) <= LONGEST_ID


def long_id_key(full_id: str) -> str:
    """Return the short key under which an id that is too long for Discord is stored."""
    return hashlib.sha256(full_id.encode()).hexdigest()[:24]


def read_press(custom_id: str) -> Press:
    """Return the press that an id spells, or `OldButton` if this version cannot read it."""
    version, _, rest = custom_id.partition("|")
    if version != BUTTON_VERSION:
        return Press(OldButton())
    try:
        stamp, page, name, values = rest.split("|", 3)
        kind = KINDS[name]
        names = (field.encode_name for field in _fields_of(kind))
        fields = dict(zip(names, msgspec.json.decode(f"[{values}]"), strict=False))
        request = msgspec.convert(fields, kind)
        assert isinstance(request, Order | Query)
        return Press(request, stamp, int(page or 0))
    except (KeyError, ValueError, msgspec.MsgspecError):
        return Press(OldButton())


def is_look_back_button(custom_id: str) -> bool:
    """Return whether a button only reviews the game, and so stays on an old message."""
    request = read_press(custom_id).request
    return isinstance(request, Query) and request.looks_back
