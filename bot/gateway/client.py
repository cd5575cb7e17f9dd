"""The Discord client: it turns interactions into requests for the dispatcher."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.errors import error_reply
from bot.gateway.announcements import Bulletins
from bot.gateway.background import Background
from bot.gateway.deleted_channels import unknown_channel_trace
from bot.gateway.leagues import LeagueKeeper
from bot.gateway.members import opponent_of, player_of, seen_by
from bot.gateway.messages import UNREACHABLE
from bot.gateway.outbox import Outbox
from bot.gateway.posting import Poster
from bot.gateway.registration import CONTEXTS, INSTALLS, invite_link, register, withdraw_from
from bot.gateway.responding import respond
from bot.gateway.threads import DiscordThreads
from bot.service.dispatcher import Dispatcher
from bot.ui.buttons import Press, read_press
from bot.ui.commands import check_file_size, make_cogs, request_from
from bot.ui.markup import sanitise
from bot.ui.queries.club import SavedKind
from bot.ui.reply import Caller, Pressed, Reply
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 5

Interaction = discord.Interaction["Weathergage"]


class Tree(app_commands.CommandTree["Weathergage"]):
    """The command tree, which answers discord.py's own errors like any other refusal."""

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        async def fail() -> Press:
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise Refusal("That command has changed. Restart Discord and type it again.")
            raise error

        if interaction.response.is_done():
            log.error("A command failed after it was answered", exc_info=error)
        else:
            await self.client.serve(interaction, fail)


class Weathergage(commands.AutoShardedBot):
    """The bot's connection to Discord."""

    def __init__(self, dispatcher: Dispatcher, guild_id: int | None = None) -> None:
        super().__init__(
            commands.when_mentioned,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            help_command=None,
            max_messages=None,
            tree_cls=Tree,
            allowed_installs=INSTALLS,
            allowed_contexts=CONTEXTS,
            http_trace=unknown_channel_trace(partial(self.dispatch, "unknown_channel")),
        )
        self.dispatcher = dispatcher
        self._poster = Poster(self, dispatcher.store)
        self._bulletins = Bulletins(dispatcher, self._poster)
        self.outbox = Outbox(self, dispatcher, self._poster, self._bulletins)
        dispatcher.threads.discord = DiscordThreads(
            self, self.outbox, self._poster, dispatcher.store.threads
        )
        self._background = Background(self, dispatcher, self.outbox, self._poster)
        self._guild_id = guild_id
        self._withdrawing: asyncio.Task[None] | None = None
        self._serving: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        for cog in (*make_cogs(), self._poster):
            await self.add_cog(cog)
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))
        self._poster.command_ids = await register(self.tree, self._guild_id)
        # These write messages at once, and a message's text holds the commands' ids.
        await self.add_cog(self._background)
        await self.add_cog(LeagueKeeper(self, self.dispatcher, self._poster))

    async def on_ready(self) -> None:
        if not self._withdrawing:  # it is ready again after each new session
            others = [guild for guild in self.guilds if guild.id != self._guild_id]
            self._withdrawing = asyncio.create_task(withdraw_from(self.tree, others))

    async def serve_command(self, interaction: Interaction, options: dict[str, Any]) -> None:
        """Answer a slash command."""

        async def read() -> Press:
            assert isinstance(interaction.command, app_commands.Command)
            values = {
                name: await _resolve_option(value, interaction) for name, value in options.items()
            }
            return Press(request_from(interaction.command, values))

        await self.serve(interaction, read)

    async def saved_names(self, interaction: Interaction, shelf: SavedKind) -> dict[str, str]:
        return await self.dispatcher.store.saved.names(caller_of(interaction), shelf)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a form. The command tree handles slash commands."""
        self._background.note_use(interaction)
        data: Any = interaction.data

        async def read() -> Press:
            press = read_press(data["values"][0] if data.get("values") else data["custom_id"])
            if interaction.type is discord.InteractionType.modal_submit:
                return press.filled(sanitise(data["components"][0]["component"]["value"]))
            return press

        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self.serve(interaction, read)

    async def serve(self, interaction: Interaction, read: Callable[[], Awaitable[Press]]) -> None:
        """Pass the request that `read` returns to the dispatcher, and show the reply."""

        async def work() -> Reply:
            try:
                press = await read()
            except Exception as error:
                return error_reply(error)
            reply = await self.dispatcher.handle(caller_of(interaction), press)
            self.outbox.claim(reply)  # before anything else can run
            return reply

        task = asyncio.current_task()
        assert task
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)
        await respond(interaction, work(), self.outbox, self._poster, self._bulletins)

    async def close(self) -> None:
        """Finish the answers under way, so that a clean stop repeats none of them."""
        if self._serving:
            await asyncio.wait(self._serving, timeout=SHUTDOWN_SECONDS)
        if self._withdrawing:
            self._withdrawing.cancel()
        await super().close()
        await self.outbox.mark_shown()


async def _resolve_option(value: object, interaction: Interaction) -> object:
    """Turn a user into a player and an attachment into its bytes. Leave other values alone."""
    if isinstance(value, discord.Member | discord.User):
        return opponent_of(value, interaction)
    if not isinstance(value, discord.Attachment):
        return value
    check_file_size(value.size)
    try:
        return await value.read()
    except UNREACHABLE as error:
        raise Refusal("Discord would not give me that file. Attach it again.") from error


def caller_of(interaction: Interaction) -> Caller:
    """Describe who sent an interaction, from where, and with which permissions."""
    server = str(interaction.guild_id) if interaction.guild_id else None
    player = player_of(interaction.user)
    permissions = interaction.permissions
    thread = isinstance(interaction.channel, discord.Thread)
    manager = permissions.manage_channels or (thread and permissions.manage_threads)
    pressed: Pressed | None = None
    if message := interaction.message:
        pressed = "private" if message.flags.ephemeral else "public"
    return Caller(
        player,
        str(interaction.channel_id),
        server,
        cause=str(interaction.id),
        manager=manager,
        pressed=pressed,
        server_manager=permissions.manage_guild,
        sees=partial(seen_by, interaction),
    )
