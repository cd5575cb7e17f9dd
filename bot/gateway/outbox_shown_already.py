"""Looking in a channel for a result that was shown just before a crash, and not marked shown."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from bot.gateway.answering import PLACEHOLDER
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, message_text
from bot.records import Entry, Step
from bot.service.announcements import write_bulletin
from bot.service.dispatcher import Dispatcher

log = logging.getLogger(__name__)

NEWEST = 50  # messages


class Showing(NamedTuple):
    """The bot's newest public messages in a channel."""

    causes: set[str]  # the interactions that they answered
    texts: dict[str, int]  # each with the newest message that has it
    last: int | None  # the channel's last message, whoever sent it


def request_of(entry: Entry) -> str:
    """On Discord, an interaction's id is its first entry's cause, and its others add a suffix."""
    return entry.cause.partition("-")[0]


async def showing_in(client: discord.Client, channel: str) -> Showing:
    """Nothing, if the history cannot be read: better a result twice than never."""
    place = client.get_partial_messageable(int(channel))

    async def read() -> list[discord.Message]:
        return [message async for message in place.history(limit=NEWEST)]

    try:
        # Shielded, since discord.py must not be cancelled during a global rate limit.
        messages = await asyncio.wait_for(asyncio.shield(read()), SEND_SECONDS)
    except UNREACHABLE as error:
        log.info("Could not read the history of channel %s: %r", channel, error)
        messages = []
    own = [each for each in messages if each.author == client.user and _says_something(each)]
    causes = {str(each.interaction_metadata.id) for each in own if each.interaction_metadata}
    texts = {each.content: each.id for each in reversed(own)}
    return Showing(causes, texts, messages[0].id if messages else None)


async def is_in_bulletin(
    dispatcher: Dispatcher, run: Sequence[Step], showing: Showing, commands: Mapping[str, int]
) -> bool:
    """Whether the bulletin reads as it would with this result, and perhaps some later ones."""
    (_, first), (game, _), store = run[0], run[-1], dispatcher.store
    pinned = await store.bulletins.find(game.id)
    if not pinned or pinned[1].first >= first.version:
        return False

    async def text_at(version: int) -> str | None:
        then = await store.games.at(game.channel, game.number, version)
        if not then or then.state.turn != pinned[1].turn:
            return None
        page = await write_bulletin(dispatcher, then, pinned[1])
        return message_text(page, commands) if page else None

    version = game.version
    before, text = await text_at(first.version - 1), await text_at(version)
    if before == text or before in showing.texts:  # it reads the same without this result
        return False
    while text and text not in showing.texts:
        version += 1
        text = await text_at(version)
    return bool(text)


def _says_something(message: discord.Message) -> bool:
    return not message.flags.loading and message.content not in ("", PLACEHOLDER)
