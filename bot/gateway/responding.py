"""Answers an interaction within Discord's three seconds, in the right place."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from bot.gateway.announcements import Bulletins
from bot.gateway.answering import DEFER_AFTER_SECONDS, Answering
from bot.gateway.messages import UNREACHABLE, has_menu, lasting_buttons, modal_of
from bot.gateway.outbox import Outbox
from bot.gateway.permission_notices import with_notices
from bot.gateway.posting import Poster
from bot.ui.buttons import is_look_back_button
from bot.ui.markup import small
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

DONE = Reply([small("Done. The result is below.")], private=True)


async def respond(
    interaction: discord.Interaction[Any],
    work: Coroutine[None, None, Reply],
    outbox: Outbox,
    poster: Poster,
    bulletins: Bulletins,
) -> None:
    """Run `work` and show its reply, deferring only if it is slow.

    The first response fixes whether a reply is private, and that is known only from the result.
    `work` claims its reply from the outbox, which gets it back if it cannot be shown here.
    """
    owner = interaction.client.dispatcher.rate_limits.owner(str(interaction.user.id))
    answering = Answering(interaction, poster.command_ids, owner)
    channel = str(interaction.channel_id)
    deferring: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER_SECONDS, lambda: deferring.append(asyncio.create_task(answering.defer()))
    )
    try:
        reply, shown = await work, False
    finally:
        timer.cancel()
    try:
        try:
            for deferral in deferring:
                await deferral
            refused = channel in poster.refused
            reply = with_notices(reply, interaction, refused)
            message = await _show(answering, reply, bulletins)
            shown = True
        finally:
            outbox.release(reply, shown)
        if message and reply.shows:
            await bulletins.follow(answering, reply, message)
        if reply.shows:
            await bulletins.requests.follow(interaction.client, reply, message)
        for game_channel in reply.moves_deadlines_in:
            await bulletins.refresh(interaction.client, game_channel)
        if refused and message and not reply.private:  # until then, the others do not know
            await poster.forget_refusal(channel)
    except UNREACHABLE as error:
        log.warning("Could not answer in channel %s: %r", channel, error)
    finally:
        await answering.finish()


async def _show(answering: Answering, reply: Reply, bulletins: Bulletins) -> int | None:
    """Show a reply in the right place. Return its message's id, if it got a message of its own."""
    interaction, pressed = answering.interaction, answering.interaction.message
    if reply.form and not interaction.response.is_done():
        await interaction.response.send_modal(modal_of(reply.form))
        return None
    private = bool(pressed and pressed.flags.ephemeral)
    if private and reply.private and not _is_lookup_from_menu(interaction):
        await answering.rewrite(reply)
        return None
    # From any other public message, an edit further up the channel would go unseen.
    recorded = reply.recorded and bool(
        pressed and (private or await bulletins.is_bulletin(pressed.id, reply))
    )
    if private and reply.shows:
        await answering.rewrite(
            with_notices(reply.panel, interaction, False) if reply.panel else DONE
        )
    elif pressed and (reply.shows or reply.settles) and not recorded:
        await answering.change({"view": lasting_buttons(pressed)})
    elif reply.panel and not pressed:
        # Anyone can look up the options of a command whose first answer is public.
        await answering.send(reply.panel)
    if recorded:
        await bulletins.record(answering, reply)
        return None
    return await answering.send(reply)


def _is_lookup_from_menu(interaction: discord.Interaction[Any]) -> bool:
    """Return whether a look-up was pressed on a message with a menu.

    Such a message holds a half-made choice, which a rule's text must not replace.
    """
    data: Any = interaction.data
    message = interaction.message
    return bool(message and has_menu(message) and is_look_back_button(data["custom_id"]))
