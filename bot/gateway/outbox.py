"""Makes sure that every saved result reaches its channel, even after an error or a crash.

After a crash, a result is edited into its turn's bulletin or looked for in the channel before it is
posted, because an edit can safely be repeated and a post cannot.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord
from discord.ext import commands

from bot.features.game.announcement import is_told_in_bulletin
from bot.features.game.results import result_reply
from bot.gateway.announcements import Bulletins
from bot.gateway.answering import PLACEHOLDER
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, message_text
from bot.gateway.posting import Posted, Poster
from bot.service.announcements import write_bulletin
from bot.service.dispatcher import Dispatcher
from bot.stored_records import Entry, EntryKey, Step
from bot.ui.markup import small
from bot.ui.reply import Reply
from rules.core.decisions import DEADLINE
from rules.core.players import COMPUTER, Player
from rules.record import replace
from rules.table.turn_clock import THE_CLOCK

log = logging.getLogger(__name__)
MESSAGES_TO_READ = 50
# A result is marked shown at once, but under load only this often.
BATCH_SECONDS = 0.25
CHANNELS_AT_ONCE = 20


class History(NamedTuple):
    """The bot's newest public messages in a channel."""

    causes: set[str]  # the interactions that they answered
    texts: dict[str, int]  # each with the newest message that has it
    last: int | None  # the channel's last message, whoever sent it


def request_of(entry: Entry) -> str:
    """Return the id of the interaction that caused an entry. Its later entries add a suffix."""
    return entry.cause.partition("-")[0]


async def read_history(client: discord.Client, channel: str) -> History:
    """Read the bot's newest messages in a channel.

    If the history cannot be read, report none, since a repeated result is better than a lost one.
    """
    place = client.get_partial_messageable(int(channel))

    async def read() -> list[discord.Message]:
        return [message async for message in place.history(limit=MESSAGES_TO_READ)]

    try:
        # Shielded, since discord.py must not be cancelled during a global rate limit.
        messages = await asyncio.wait_for(asyncio.shield(read()), SEND_SECONDS)
    except UNREACHABLE as error:
        log.info("Could not read the history of channel %s: %r", channel, error)
        messages = []
    own = [each for each in messages if each.author == client.user and _says_something(each)]
    causes = {str(each.interaction_metadata.id) for each in own if each.interaction_metadata}
    texts = {each.content: each.id for each in reversed(own)}
    return History(causes, texts, messages[0].id if messages else None)


async def is_in_bulletin(
    dispatcher: Dispatcher, run: Sequence[Step], history: History, commands: Mapping[str, int]
) -> bool:
    """Return whether the bulletin in the channel already includes this result."""
    (_, first), (game, _), store = run[0], run[-1], dispatcher.store
    posted = await store.bulletins.find(game.id)
    if not posted or posted[1].first >= first.version:
        return False

    async def text_at(version: int) -> str | None:
        then = await store.games.at(game.channel, game.number, version)
        if not then or then.state.turn != posted[1].turn:
            return None
        page = await write_bulletin(dispatcher, then, posted[1])
        return message_text(page, commands) if page else None

    version = game.version
    before, text = await text_at(first.version - 1), await text_at(version)
    if before == text or before in history.texts:  # it reads the same without this result
        return False
    while text and text not in history.texts:
        version += 1
        text = await text_at(version)
    return bool(text)


def _says_something(message: discord.Message) -> bool:
    return not message.flags.loading and message.content not in ("", PLACEHOLDER)


class Outbox:
    """Tracks which results have been shown, and posts the others late."""

    def __init__(
        self,
        client: commands.AutoShardedBot,
        dispatcher: Dispatcher,
        poster: Poster,
        bulletins: Bulletins,
    ) -> None:
        self._client, self._dispatcher, self._store = client, dispatcher, dispatcher.store
        self._poster, self._bulletins = poster, bulletins
        self._claimed: set[EntryKey] = set()  # being shown, or shown and not yet marked shown
        self._shown: set[EntryKey] = set()
        self._marking: asyncio.Task[None] | None = None
        # The channels that still have results from before the start, which may have been shown.
        self._in_doubt: set[str] | None = None

    def claim(self, reply: Reply) -> None:
        """Reserve a result that is about to be shown, so that the sweep does not post it too."""
        self._claimed.update(reply.shows)

    def release(self, reply: Reply, shown: bool) -> None:
        """Mark a claimed result as shown, or else leave it for the sweep to post."""
        if not shown:
            self._claimed.difference_update(reply.shows)
        elif reply.shows:
            self._shown.update(reply.shows)
            if not self._marking or self._marking.done():
                self._marking = asyncio.create_task(self._keep_marking_shown())

    async def post(self, channel: str, reply: Reply, player: Player) -> Posted:
        """Post the text of a player's result now, and its map once that is drawn."""
        outcome = await self._poster.post(channel, reply, reply.shows)
        if outcome == "posted" and reply.pictures:
            posted = await self._store.bulletins.find(reply.opens.game) if reply.opens else None
            if posted and posted[1] == reply.opens:
                message: int | None = posted[0]
            else:  # only a bulletin's message is remembered
                text = message_text(reply, self._poster.command_ids)
                message = (await read_history(self._client, channel)).texts.get(text)
            if message:
                owner = self._dispatcher.rate_limits.owner(player.id)
                self._bulletins.editor.add_pictures(self._client, channel, message, reply, owner)
        return outcome

    async def mark_shown(self) -> bool:
        """Save which results were shown, and return whether that worked.

        If it did not, they stay claimed, and the next sweep tries again.
        """
        if keys := set(self._shown):
            try:
                await self._store.outbox.mark_shown(keys)
            except sqlite3.Error as error:
                log.warning("Could not record which results were shown: %s", error)
                return False
            self._shown -= keys
            self._claimed -= keys
        return True

    async def sweep(self) -> None:
        """Post every saved result that is neither shown nor claimed, and edit settled requests."""
        await self.mark_shown()
        waiting = await self._store.outbox.waiting()
        due = {channel for channel, _, key in waiting if key not in self._claimed}
        in_doubt = self._in_doubt = due if self._in_doubt is None else self._in_doubt & due
        channels = iter(due)

        async def work() -> None:
            for channel in channels:
                history = await read_history(self._client, channel) if channel in in_doubt else None
                await self._catch_up(channel, history)

        await asyncio.gather(*(work() for _ in range(CHANNELS_AT_ONCE if waiting else 0)))
        await self._bulletins.requests.edit_settled(self._client)

    async def _keep_marking_shown(self) -> None:
        while self._shown:
            if not await self.mark_shown():
                return
            await asyncio.sleep(BATCH_SECONDS)

    async def _catch_up(self, channel: str, history: History | None) -> None:
        # In the channel's queue, an order is either not yet saved or already claimed.
        async with self._dispatcher.queue(channel):
            claimed = set(self._claimed)
            waiting = await self._store.outbox.waiting(channel)
        for number, game in dict.fromkeys((number, key[0]) for _, number, key in waiting):
            versions = [key[1] for _, _, key in waiting if key[0] == game and key not in claimed]
            try:
                outcome = await self._post_late(channel, number, versions, history)
            except Exception:
                log.exception("Could not tell a result in channel %s", channel)
                outcome = "refused"
            if outcome == "refused":
                await self._store.outbox.hold(game)

    async def _post_late(
        self, channel: str, number: int, versions: Sequence[int], history: History | None
    ) -> Posted:
        games, steps = self._store.games, []
        for version in versions:
            if game := await games.at(channel, number, version):
                steps.append((game, (await games.entries(game, version, version))[0]))
        for run in _by_request(steps):
            reply, who = result_reply(run), run[0][1].player
            found = await self._without_posting(run, reply, history) if history else None
            if found == "later":
                return found
            is_timed = who in (DEADLINE, THE_CLOCK)
            old = await self._store.bulletins.find(run[-1][0].id) if is_timed else None
            if not found:
                late = [] if is_timed else [small(f"{who.name}'s order, posted late.")]
                lines = [*reply.lines, *late]
                reply = await self._dispatcher.finish(replace(reply, lines=lines), run[-1][0])
                if (outcome := await self.post(channel, reply, who)) != "posted":
                    return outcome
            self.claim(reply)
            self.release(reply, shown=True)
            if old and old[1].first < run[0][1].version:
                await self._bulletins.follow_answer_or_timeout(self._client, channel, reply, old)
        return "posted"

    async def _without_posting(
        self, run: list[Step], reply: Reply, history: History
    ) -> Posted | None:
        """Find a result in the channel, or edit it into the bulletin, or else return None."""
        if request_of(run[0][1]) in history.causes:
            return "posted"
        game = run[-1][0]
        if reply.ping or reply.opens or game.state.result:  # an edit would not do for these
            return None
        if game.state.turn and not is_told_in_bulletin(game.state, run[0][1]):
            return None
        edited = await self._bulletins.record_late(self._client, game, reply, history.last)
        if edited == "held up":
            return "later"
        shown = edited == "edited" or await is_in_bulletin(
            self._dispatcher, run, history, self._poster.command_ids
        )
        return "posted" if shown else None


def _by_request(steps: Sequence[Step]) -> list[list[Step]]:
    """Group entries into replies: a request's own entries, and the computer's orders after them."""
    runs: list[list[Step]] = []
    for game, entry in steps:
        follows = runs and request_of(entry) == request_of(runs[-1][0][1])
        if not (follows or (runs and entry.player == COMPUTER)):
            runs.append([])
        runs[-1].append((game, entry))
    return runs
