"""A button's id holds its whole request, so it needs no memory and outlives a restart."""

import hashlib
import itertools

import msgspec
from msgspec import Struct

from bot.records import Game, to_json
from bot.ui.queries import club as club_queries
from bot.ui.queries import general as queries
from bot.ui.queries import panel as panel_queries
from bot.ui.queries.general import ImportArmy, Long, Query
from bot.ui.queries.panel import GiveDetails, PreviewMove, PreviewUnitMove
from bot.ui.reply import Button
from rules.armies.guessed_profiles import SetProfiles
from rules.board.terrain.adding import AddBattlefield
from rules.combat.fire_hits import FireHits
from rules.combat.leadership import Rally
from rules.core.orders import Order
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.kinds import ORDERS
from rules.land.deployment import DeployUnit
from rules.record import Record
from rules.sea.boarding import Board
from rules.sea.fleeing_and_drifting import Landfall, Run
from rules.sea.fleets.importing import ImportFleet
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.movement import Sail

LONGEST_ID = 100
QUERIES = [
    kind
    for module in (queries, club_queries, panel_queries)
    for kind in vars(module).values()
    if kind in Query.__subclasses__()
]
KINDS: dict[object, type[Record]] = {k.__struct_config__.tag: k for k in (*ORDERS, *QUERIES)}
NAMED_PIECES_IN_FORMAT_1 = Board | FireBroadside | FireHits | Landfall | Rally | Run | Sail
NO_PIECE = -1
TypedList = AddBattlefield | GiveDetails | ImportArmy | ImportFleet | SetProfiles


class Press(Struct, frozen=True):
    request: Order | Query
    stamp: str = ""
    page: int = 0
    typed: str | None = None  # into the form of a request that has yet to be fetched

    def filled(self, text: str) -> "Press":
        """This press with what was typed into its form."""
        if isinstance(self.request, Long):
            return Press(self.request, typed=text)
        if isinstance(self.request, PreviewMove | PreviewUnitMove):
            return Press(self.request.__replace__(orders=text), self.stamp)
        if isinstance(self.request, DeployUnit):
            return Press(self.request.__replace__(at=text), self.stamp)
        assert isinstance(self.request, TypedList)
        return Press(self.request.__replace__(text=text), self.stamp)

    def pinned(self, state: State) -> "Press":
        """Format 1's buttons hold a tag or a name for an id. Only that very piece will do."""
        if not (self.stamp and isinstance(self.request, NAMED_PIECES_IN_FORMAT_1)):
            return self
        marks = {s.label: s.id for s in state.sections.values()}
        marks |= {ship.tag: ship.id for ship in state.platforms.values()}
        units = {unit.name: unit.id for unit in state.units.values()}
        fields = msgspec.to_builtins(self.request)
        for name, ids in (("ship", marks), ("target", marks), ("unit", units)):
            if isinstance(fields.get(name), str):
                fields[name] = ids.get(fields[name], NO_PIECE)
        return Press(msgspec.convert(fields, type(self.request)), self.stamp)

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


def button_id(button: Button, game: Game) -> str:
    """Spell a button's request. If that does not fit an id, it is stored under its `key_of`."""
    request = button.request
    values = list(msgspec.structs.astuple(request))
    defaults = reversed(request.__struct_defaults__)
    for _ in itertools.takewhile(lambda default: values[-1] == default, defaults):
        values.pop()
    stamp = "" if button.scope == "always" else _stamps(game)[button.scope]
    page = button.page or ""
    return f"{stamp}|{page}|{request.__struct_config__.tag}|{to_json(values)[1:-1]}"


def fits(full_id: str) -> bool:
    return len(full_id.encode("utf-16-le")) // 2 <= LONGEST_ID


def key_of(full_id: str) -> str:
    return hashlib.sha256(full_id.encode()).hexdigest()[:24]


def read_press(custom_id: str) -> Press:
    try:
        stamp, page, name, values = custom_id.split("|", 3)
        kind = KINDS[name]
        names = (field.encode_name for field in msgspec.structs.fields(kind))
        fields = dict(zip(names, msgspec.json.decode(f"[{values}]"), strict=False))
        request = msgspec.convert(fields, kind)
        assert isinstance(request, Order | Query)
        return Press(request, stamp, int(page or 0))
    except (KeyError, ValueError, msgspec.MsgspecError) as error:
        raise Refusal("That button no longer works. `/game status` has fresh ones.") from error


def only_looks(custom_id: str) -> bool:
    """Whether a button looks back on the game, and so is never spent."""
    kind = custom_id.split("|")[2:3]
    return kind in (["Retell"], ["Explain"], ["Report"], ["Replay"], ["Export"])
