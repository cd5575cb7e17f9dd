"""Writes and verifies a game's export.

The format is in docs/architecture.md, and fields may only be added to it.
"""

import hashlib
import json
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.base.problem import Problem
from bot.base.spool import Spool
from bot.features.context import Context, answer
from bot.features.game.entry_pages import for_each_page
from bot.features.game.narration.entries import event_lines
from bot.stored_records import Entry, Game
from bot.ui.markup import to_plain
from bot.ui.queries.general import Export
from bot.ui.reply import Reply
from rules.all_orders_and_events import ORDERS
from rules.core.dice import seal_of, sealed
from rules.core.players import Player
from rules.core.words import count
from rules.table.campaigns import OpenNextBattle
from rules.table.consent import AskConsent
from rules.table.declarations import CarryOutAllowed
from rules.table.rematch import OpenOnTerms
from rules.table.secret_events import KeptSecret

FORMAT, VERSION = "weathergage-export", 1
# The options of these orders may give a place or a standing order, beside what their text tells.
ORDERS_WITH_SECRETS = {
    kind.__name__
    for kind in ORDERS
    if kind.is_correction
    or kind.sets_up
    or kind in (AskConsent, CarryOutAllowed, OpenOnTerms, OpenNextBattle)
}


class _Roll(msgspec.Struct):
    faces: list[int]
    by_hand: bool = False


class _Entry(msgspec.Struct):
    """The fields of an entry that verifying needs. Its digest covers the others as well."""

    cause: str
    dice: list[tuple[int, int]]
    by_hand: int
    digest: str
    rolls: list[_Roll] = []

    @property
    def entered_by_hand(self) -> set[int]:
        """Return the places of the dice that did not come from the seed."""
        named = (roll.by_hand for roll in self.rolls for _ in roll.faces)
        first = range(min(self.by_hand, len(self.dice)))
        return {*first, *(place for place, by_hand in enumerate(named) if by_hand)}


class _Export(msgspec.Struct):
    format: str
    version: int
    seal: str
    seed: str | None
    entries: list[dict[str, Any]]
    digest: str
    result: Any = None


class ExportWriter:
    """Writes an export a few entries at a time, so that a long game is never all in memory."""

    def __init__(self, game: Game, standing: Collection[int], reader: Player | None = None) -> None:
        self._game, self._standing, self._reader = game, standing, reader
        self._digest, self._separator = game.seal, b"\n"
        seed = game.seed if game.state.result else None
        head = {"format": FORMAT, "version": VERSION, "seal": game.seal, "seed": seed}
        self._file = Spool()
        self._file.append(_indented_json(head).removesuffix(b"\n}") + b',\n "entries": [')

    def add(self, entries: Sequence[Entry]) -> None:
        text = bytearray()
        for entry in entries:
            row = _entry_row(entry, undone=entry.is_order and entry.version not in self._standing)
            kind = row["order"].get("type", "")  # some of format 1's orders have none
            if self._may_hide_a_secret(entry, kind):
                row["order"] = {"type": kind if entry.is_listed else "secret"}
            self._digest = _chain_digest(self._digest, row)
            text += (self._separator + _indented_json(row | {"digest": self._digest})).replace(
                b"\n", b"\n  "
            )
            self._separator = b",\n"
        self._file.append(bytes(text))

    def _may_hide_a_secret(self, entry: Entry, kind: str) -> bool:
        """Return whether an order's options could hold a secret that the reader may not see."""
        state = self._game.state
        is_own = self._reader and entry.player.id == self._reader.id
        if state.result or is_own or not (state.seats or state.past_players):
            return False
        return kind in ORDERS_WITH_SECRETS or isinstance(entry.events[0], KeptSecret)

    def finish(self) -> Spool:
        result = msgspec.to_builtins(self._game.state.result)
        tail = {"digest": _chain_digest(self._digest, result), "result": result}
        self._file.append(b"\n ]," + _indented_json(tail).removeprefix(b"{"))
        return self._file


def _entry_row(entry: Entry, undone: bool) -> dict[str, Any]:
    return {
        "number": entry.version,
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds"),
        "player": {"id": entry.player.id, "name": entry.player.name},
        "cause": entry.cause,
        "order": json.loads(entry.given),
        "dice": entry.dice,
        "by_hand": entry.by_hand,
        "rolls": [roll.as_json() for roll in entry.rolls],
        "undone": undone,
        "text": to_plain("\n".join(event_lines(entry.events))),
    }


def _indented_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def verify(text: str) -> str:
    """Check an export's dice and digests, and return a summary.

    Raise a `Problem` that names the first thing wrong.
    """
    export = _parse_export(text)
    if export.seed is not None and seal_of(export.seed) != export.seal:
        raise Problem("The seed does not match the seal, so one of them was altered.")
    digest, drawn, by_hand = export.seal, 0, 0
    for number, row in enumerate(export.entries, 1):
        digest = _chain_digest(
            digest, {key: value for key, value in row.items() if key != "digest"}
        )
        entry = _check_entry(number, row, digest, export.seed)
        entered = len(entry.entered_by_hand)
        drawn, by_hand = drawn + len(entry.dice) - entered, by_hand + entered
    if _chain_digest(digest, export.result) != export.digest:
        last = len(export.entries)
        raise Problem(f"Entry {last + 1} onward was removed, or else the result was altered.")
    if export.seed is None:
        raise Problem(
            "This game is not over, so its seed is secret and its dice cannot be checked."
        )
    more = count(by_hand, "more die was", "more dice were")
    hand_note = f" {more} entered by hand." if by_hand else ""
    entries = count(len(export.entries), "entry", "entries")
    return (
        f"Verified {count(drawn, 'die', 'dice')} in {entries}.{hand_note}\n"
        f"Compare this seal with the game's first message: {export.seal}"
    )


def _parse_export(text: str) -> _Export:
    try:
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Problem(f"That is not a file from /game export ({error}).") from error
    if export.format != FORMAT or export.version > VERSION:
        raise Problem("That export is of a format that this Weathergage does not know: upgrade.")
    return export


def _check_entry(number: int, row: dict[str, Any], digest: str, seed: str | None) -> _Entry:
    """Parse one entry, and raise a `Problem` unless its dice and digest are as they should be."""
    altered = f"Entry {number} was altered"
    try:
        entry = msgspec.convert(row, _Entry)
    except msgspec.MsgspecError as error:
        raise Problem(f"{altered}: {error}.") from error
    by_hand = entry.entered_by_hand
    for index, (sides, face) in enumerate(entry.dice):
        drawn = seed is not None and index not in by_hand and 0 < sides < 2**32
        if drawn and (due := sealed(seed or "", entry.cause)(sides, index)) != face:
            raise Problem(f"{altered}: its die {index + 1} shows {face}, but the seed gives {due}.")
    if entry.digest != digest:
        raise Problem(f"{altered}: it does not match its digest.")
    return entry


def _chain_digest(before: str, value: object) -> str:
    """Hash a value together with the digest before it, so that no entry can change unnoticed."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256((before + text).encode()).hexdigest()


@answer.register
async def _export_game(query: Export, context: Context) -> Reply:
    game, games = await context.load_game(query.game), context.store.games
    context.rate_limit("reports and exports")
    writer = ExportWriter(game, set(await games.standing(game, 0)), context.player)
    await for_each_page(games, game, writer.add, context.in_worker, context.player)
    line = (
        "Every order and die, with the seed. `weathergage verify` checks them."
        if game.state.result
        else "Every order and die so far. The seed that proves them comes when the game ends."
    )
    return Reply([line], private=True, files={f"game-{game.number}.json": writer.finish()})
