"""Reads and appends a game's entries."""

import logging
import zlib
from collections.abc import Sequence
from typing import Any

import aiosqlite
import msgspec

from bot.base.timers import Timers
from bot.store.batch_writer import BatchWriter, Row
from bot.store.encoding import pack_state, read_events, unpack_state
from bot.store.outbox import Notice
from bot.store.purger import Purger
from bot.store.seats import players_of
from bot.store.uptime import Uptime
from bot.stored_records import Entry, Game, is_on_discord, to_json
from rules.ai.computer import has_orders
from rules.core.dice import NamedRoll
from rules.core.players import COMPUTER, Player
from rules.core.state import Result, State
from rules.record import replace
from rules.table.turn_clock import late_players

log = logging.getLogger(__name__)

MOST_RECENT = 50
CHANNELS_AT_ONCE = 20  # when erasing
STATE = (
    "SELECT state FROM states WHERE game = g.id AND version <= e.version "
    "ORDER BY version DESC LIMIT 1"
)
GAME = (
    f"g.channel, g.number, g.server, g.seed, e.version, ifnull(({STATE}), x''), e.basis, "
    "g.waiting_since, g.edition, g.deadline, g.timers"
)
ENTRY = (
    "e.version, e.basis, e.cause, e.at, e.player, e.given, e.dice, e.by_hand, e.events, e.rolls, "
    "e.from_panel"
)


class Games:
    """Reads, appends to and erases games.

    An entry that changes the state stores it whole, and history is never replayed. So fixing a rule
    cannot break a running game, and undo only appends an earlier state.
    """

    def __init__(
        self,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        purger: Purger,
        uptime: Uptime,
    ) -> None:
        self._uptime = uptime
        self._writer, self._reader, self._purger = writer, reader, purger
        self._batches = BatchWriter(writer)
        # A player's orders come in a burst, so the newest few are kept. Only Discord's, since
        # several terminals may share a channel.
        self._recent: dict[str, Game] = {}
        self._data_version: object = None

    def cached(self, channel: str) -> Game | None:
        """Return the channel's newest game if it is cached in memory."""
        game = self._recent.get(channel)
        return game and self._with_downtime(game)

    def downtime_in(self, channel: str) -> int:
        """Return the bot's total downtime, as a channel's clocks count it. A terminal has none."""
        return self._uptime.downtime if is_on_discord(channel) else 0

    def _with_downtime(self, game: Game) -> Game:
        if not game.timers:
            return game
        return replace(game, timers=game.timers.with_downtime(self.downtime_in(game.channel)))

    async def latest(self, channel: str) -> Game | None:
        """Return the channel's newest game, as it stands now."""
        return self.cached(channel) or await self._game(
            "e.version = g.version WHERE g.channel = ? ORDER BY g.number DESC LIMIT 1", channel
        )

    async def at(self, channel: str, number: int, version: int) -> Game | None:
        """Return a game as it stood at the given version."""
        return await self._game(
            "e.version = ? WHERE g.channel = ? AND g.number = ?", version, channel, number
        )

    async def numbered(self, channel: str, number: int) -> Game | None:
        """Return the channel's game with this number, at its last version."""
        return await self._game(
            "e.version = g.version WHERE g.channel = ? AND g.number = ?", channel, number
        )

    async def last_played(self, game: Game) -> float:
        """Return the time of the entry that made this version of the game."""
        rows = await self._reader.execute_fetchall(
            "SELECT at FROM entries WHERE game = ? AND version = ?", (game.id, game.version)
        )
        return float(next((at for (at,) in rows), 0))

    async def standing(self, game: Game, after: int) -> list[int]:
        """Return the versions of the orders after this entry that are not undone, newest first."""
        rows = await self._reader.execute_fetchall(
            "SELECT version, basis FROM entries WHERE game = ? AND version >= ?", (game.id, after)
        )
        bases, found = {row[0]: row[1] for row in rows}, []
        version = game.basis
        while version > after:
            found.append(version)
            version = bases.get(version - 1, 0)
        return found

    async def drop_stale(self) -> None:
        """Forget the games in memory if another process has written, as the host's erasing does."""
        ((version,),) = await self._writer.execute_fetchall("PRAGMA data_version")
        if version != self._data_version:
            self._data_version = version
            self._recent.clear()

    async def awaiting_computer(self, on_discord: bool) -> list[str]:
        """Return the channels in which the computer has an order to give, or a late player's."""
        rows = await self._reader.execute_fetchall(
            "SELECT channel FROM games WHERE computer_to_play"
        )
        return [channel for (channel,) in rows if is_on_discord(channel) == on_discord]

    async def past_deadline(self, now: float) -> list[str]:
        """Return the channels on Discord in which a decision has run out of time."""
        rows = await self._reader.execute_fetchall(
            "SELECT channel FROM games WHERE deadline <= ?", (now,)
        )
        return [channel for (channel,) in rows if is_on_discord(channel)]

    async def out_of_time(self, now: float, on_discord: bool) -> list[str]:
        """Return the channels in which a player's clock has run out."""
        rows = await self._reader.execute_fetchall(
            "SELECT channel FROM games WHERE time_up <= ?",
            (now - (self._uptime.downtime if on_discord else 0),),
        )
        return [channel for (channel,) in rows if is_on_discord(channel) == on_discord]

    async def with_clocks(self, player: str) -> list[str]:
        """Return the channels of a player's unfinished games that have a clock."""
        rows = await self._reader.execute_fetchall(
            "SELECT s.channel FROM seats s JOIN games g ON g.id = s.game "
            "WHERE s.player = ? AND g.timers IS NOT NULL",
            (player,),
        )
        return [channel for (channel,) in rows]

    async def keep_timers(self, game: Game) -> None:
        """Save a change to a game's timers that no entry made."""
        await self._writer.execute_fetchall(
            "UPDATE games SET timers = :timers, time_up = :time_up, next_reminder = waiting_since "
            "WHERE id = :game AND edition = :edition",
            {"game": game.id, "edition": game.edition, **_timer_columns(game.timers)},
        )
        self._recent.pop(game.channel, None)

    async def postpone_deadlines(self, until: float) -> None:
        """Move every earlier deadline on Discord to this time."""
        moved = await self._writer.execute_fetchall(
            "UPDATE games SET deadline = ?1 WHERE deadline < ?1 AND channel NOT GLOB '*[^0-9]*' "
            "RETURNING channel",
            (until,),
        )
        for (channel,) in moved:
            self._recent.pop(channel, None)

    async def erase(
        self, channel: str, by: str | None = None, notice: Notice | None = None
    ) -> None:
        """Erase all that is stored of a channel, and with the same statement save the notice.

        Erasing `by` a player spares the channel's league, challenges and saved rules.
        """
        notice_values = (
            (notice.game, notice.text, notice.at, to_json(notice.ping)) if notice else [None] * 4
        )
        await self._writer.execute_fetchall(
            "INSERT INTO erasing (channel, player, game, text, at, ping) VALUES (?, ?, ?, ?, ?, ?)",
            (channel, by, *notice_values),
        )
        self._recent.pop(channel, None)
        await self._purger.purge()

    async def erase_of_servers_left_before(self, when: float) -> None:
        found = await self._erase_where(
            "server IN (SELECT id FROM servers WHERE left_at <= ?)", when
        )
        servers = await self._writer.execute_fetchall(
            "DELETE FROM servers WHERE left_at <= ? RETURNING 1", (when,)
        )
        if found or servers:
            await self._purger.purge()

    async def erase_of_channels_deleted_before(self, when: float) -> None:
        if await self._erase_where("deleted_at <= ?", when):
            await self._purger.purge()

    async def _erase_where(self, condition: str, when: float) -> bool:
        """Detach these channels' games, and return whether there were any such channels."""
        due, found = f"SELECT id FROM channels WHERE {condition} LIMIT {CHANNELS_AT_ONCE}", False
        while await self._writer.execute_fetchall(due, (when,)):
            # Asked again in the statement that erases, in case an order has just come.
            await self._writer.execute_fetchall(f"INSERT INTO erasing (channel) {due}", (when,))
            self._recent.clear()
            found = True
        return found

    async def entries(
        self, game: Game, first: int, last: int, viewer: Player | None = None
    ) -> list[Entry]:
        """Return a game's entries from version `first` to `last`, inclusive.

        Until the game is over, they have only the events that the viewer, or anyone, may see.
        """
        rows = await self._reader.execute_fetchall(
            f"SELECT {ENTRY} FROM entries e WHERE game = ? AND version BETWEEN ? AND ? "
            "ORDER BY version",
            (game.id, first, last),
        )
        entries = map(_entry, rows)
        return [entry if game.state.result else entry.seen_by(viewer) for entry in entries]

    async def append(self, *records: tuple[Game, Entry]) -> None:
        """Save entries, all or none. One whose version or cause is already stored is refused."""
        newest = records[-1][0]
        self._recent.pop(newest.channel, None)
        await self._batches.record([_row(game, entry) for game, entry in records])
        if is_on_discord(newest.channel):
            self._recent[newest.channel] = newest
            if len(self._recent) > MOST_RECENT:
                del self._recent[next(iter(self._recent))]

    async def _game(self, condition: str, *values: object) -> Game | None:
        rows = await self._reader.execute_fetchall(
            f"SELECT {GAME} FROM games g JOIN entries e ON e.game = g.id AND {condition}", values
        )
        for channel, number, server, seed, version, *rest in rows:
            known = (channel, number, server, seed, version)
            state, basis, since, edition, deadline, timers = rest
            try:
                game = Game(
                    *known, unpack_state(state), basis, since, edition=edition, deadline=deadline
                )
                timers = timers and msgspec.json.decode(timers, type=Timers)
                return self._with_downtime(replace(game, timers=timers))
            except (msgspec.MsgspecError, UnicodeError, zlib.error) as error:
                log.warning("Game %d in channel %s cannot be read: %s", number, channel, error)
                over = State(result=Result(None, "ended"))
                return Game(*known, over, damaged=True, edition=edition)
        return None


def _timer_columns(timers: Timers | None) -> Row:
    if not timers:
        return {"timers": None, "time_up": None}
    first = timers.first_deadline
    return {"timers": to_json(timers), "time_up": first and first - timers.downtime}


def _row(game: Game, entry: Entry) -> Row:
    plays_for_someone = bool(late_players(game.state)) and not game.state.decision
    return {
        "game": game.id,
        "channel": game.channel,
        "number": game.number,
        "server": game.server,
        "seed": game.seed,
        "edition": game.edition,
        "state": pack_state(game.state),
        "waiting_since": game.waiting_since,
        "deadline": game.deadline,
        **_timer_columns(game.timers),
        "computer_to_play": plays_for_someone or has_orders(game.state, COMPUTER),
        "players": players_of(game.state),
        "to_show": entry.is_public and is_on_discord(game.channel),
        "version": entry.version,
        "basis": entry.basis,
        "cause": entry.cause,
        "at": entry.at,
        "player": to_json(entry.player),
        "given": entry.given,
        "dice": to_json(entry.dice),
        "by_hand": entry.by_hand,
        "events": to_json(entry.events),
        "rolls": to_json(entry.rolls),
        "from_panel": entry.from_panel,
    }


def _entry(row: Sequence[Any]) -> Entry:
    version, basis, cause, at, player, given, dice, by_hand, events, rolls, from_panel = row
    player = msgspec.json.decode(player, type=Player)
    dice = msgspec.json.decode(dice, type=list[tuple[int, int]])
    rolls = msgspec.json.decode(rolls, type=list[NamedRoll])
    events = read_events(events)
    return Entry(
        version, basis, cause, at, player, given, dice, by_hand, events, rolls, bool(from_panel)
    )
