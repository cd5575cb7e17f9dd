"""A stand-in for Discord's API and gateway on loopback, which drives the real bot process."""

import asyncio
import itertools
import json
import math
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from bot.gateway.registration import PERMISSIONS
from bot.store.old_formats import Json
from bot.terminal.parsing import find_command, read_options
from tests.support.wire_records import (
    APP,
    BOT,
    EPHEMERAL,
    Exchange,
    Message,
    edited,
    snowflake,
    user_json,
)
from tests.support.wire_server import SERVER, Server

OTHER_SERVER = "200000000000000002"
TOKEN = "loopback.secret.token"
UPDATES = (6, 7)  # the kinds of response that act on the message that was pressed
NONCE_SECONDS = 120  # Discord says "a few minutes"
# Run before the bot, in its process. It can then reach nothing but this stand-in.
PRELUDE = """
import sys
def loopback_only(event, args):
    if event == "socket.getaddrinfo" and args[0] != "127.0.0.1":
        raise RuntimeError(f"{args[0]} is not loopback")
    if event == "socket.connect" and isinstance(args[1], tuple) and args[1][0] != "127.0.0.1":
        raise RuntimeError(f"{args[1]} is not loopback")
sys.addaudithook(loopback_only)
import discord, yarl
address = f"127.0.0.1:{sys.argv.pop()}"
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
"""
RUN = "from bot.cli import main; sys.argv[1:] = ['run']; sys.exit(main())"


def _json(data: object, status: int = 200) -> web.Response:
    """discord.py wants no charset in the content type, and retries a 429 only with `Via`."""
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Discord:
    """Runs the bot in a process of its own, and plays the part of Discord and its users.

    Set `fail` to a function of a request's method and path that returns a status to refuse it with.
    """

    def __init__(self, database: Path) -> None:
        self.database, self.log = database, database.with_suffix(".log")
        self.fail: Callable[[str, str], int | None] = lambda method, path: None
        self.posts: list[tuple[str, str]] = []  # channel and text, of messages that answer nothing
        self.messages: dict[str, Message] = {}  # oldest first
        self.server = Server(self.messages)
        self.requests: list[str] = []
        self.commands: dict[str | None, list[Json]] = {}  # by server, or None for everywhere
        self.bytes_a_second = math.inf  # of the bot's uploads
        self.answer_seconds = 3.0  # after which an interaction is unknown
        self.limited_until = 0.0  # a global rate limit, by `time.monotonic`
        self.edits_limited_until: dict[str, float] = {}  # likewise, for each of these messages
        self.process: asyncio.subprocess.Process | None = None
        self._socket: web.WebSocketResponse | None = None
        self._exchanges: dict[str, Exchange] = {}
        self._nonces: dict[str, tuple[float, Message]] = {}  # each with when it was posted
        self._serial = itertools.count(1)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway{slash:/?}", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self._address = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)
        await self._runner.cleanup()

    async def launch(self, program: str = RUN, **settings: str) -> asyncio.subprocess.Process:
        self._socket = None
        env = os.environ | {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(self.database)} | settings
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", PRELUDE + program, str(self.port)),
                env=env,
                cwd=self.database.parent,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self.process

    async def start(self, program: str = RUN, **settings: str) -> None:
        process = await self.launch(program, **settings)
        await until(lambda: self._socket is not None or process.returncode is not None)
        if process.returncode is not None:
            raise RuntimeError(self.log.read_text())

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
            await self.process.wait()
        return self.process.returncode if self.process else None

    async def drop_gateway(self) -> None:
        socket, self._socket = self._socket, None
        if socket is not None:
            await socket.close(code=4000)

    async def reconnected(self) -> None:
        await until(lambda: self._socket is not None)

    async def slash(
        self, line: str, room: str = "table", by: str = "ana", **fields: Any
    ) -> Exchange:
        """Send a command, and wait for its answer."""
        exchange = await self.send(line, room, by, **fields)
        await asyncio.wait_for(exchange.answered.wait(), 60)
        return exchange

    async def send(
        self, line: str, room: str = "table", by: str = "ana", **fields: Any
    ) -> Exchange:
        """Send a command without waiting for its answer. `fields` replace the interaction's own."""
        interaction = str((int(time.time() * 1000) - 1420070400000) << 22 | next(self._serial))
        member = {"user": user_json(by), "roles": [], "flags": 0, "permissions": "0"}
        payload = {
            "id": interaction,
            "token": interaction,
            "type": 2,
            "version": 1,
            "application_id": APP,
            "guild_id": SERVER,
            "channel": self.server.place(room),
            "member": member,
            "app_permissions": str(PERMISSIONS.value),
            "attachment_size_limit": 10 << 20,
            "data": _command_data(line),
        }
        exchange = self._exchanges[interaction] = Exchange(payload | fields)
        await self.deliver(exchange)
        return exchange

    async def press(self, message: Message, button: Json, room: str, by: str = "ana") -> Exchange:
        """Press a button without waiting for the answer."""
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self.send("/help", room, by, type=3, data=data, message=message.as_json())

    def seen_by(self, player: str, room: str) -> list[Message]:
        channel = self.server.place(room)["id"]
        here = (each for each in self.messages.values() if each.channel == channel)
        return [each for each in here if each.viewer in (None, snowflake(player))]

    def history(self, channel: str) -> Iterator[Message]:
        """Return a channel's public messages, newest first."""
        return (
            m for m in reversed(self.messages.values()) if m.channel == channel and not m.viewer
        )

    async def add_channel(self, room: str) -> None:
        await self._dispatch(self._socket, "CHANNEL_CREATE", self.server.add_channel(room))

    async def delete_thread(self, thread: str) -> None:
        about = self.server.threads.pop(thread)
        self.server.deleted.add(thread)
        await self._dispatch(self._socket, "THREAD_DELETE", about)

    async def deliver(self, exchange: Exchange) -> None:
        await self._dispatch(self._socket, "INTERACTION_CREATE", exchange.payload)

    async def _dispatch(self, socket: web.WebSocketResponse | None, event: str, data: Json) -> None:
        if socket is not None and not socket.closed:
            with suppress(ConnectionError):
                await socket.send_json({"op": 0, "t": event, "s": next(self._serial), "d": data})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match json.loads(frame.data)["op"]:
                case 1:
                    await socket.send_json({"op": 11})
                case 2:
                    await self._identify(socket)
                    self._socket = socket
                case 6:
                    await self._dispatch(socket, "RESUMED", {})
                    self._socket = socket
        return socket

    async def _identify(self, socket: web.WebSocketResponse) -> None:
        ready = {
            "user": BOT,
            "guilds": [{"id": each, "unavailable": True} for each in (SERVER, OTHER_SERVER)],
            "shard": [0, 1],
            "session_id": "session",
            "application": {"id": APP, "flags": 0},
            "resume_gateway_url": self._address,
        }
        await self._dispatch(socket, "READY", ready)
        for each in (self.server.as_json(), {"id": OTHER_SERVER, "unavailable": False}):
            await self._dispatch(socket, "GUILD_CREATE", each)

    async def _rest(self, request: web.Request) -> web.Response:
        method, path = request.method, request.match_info["path"]
        try:
            body, files = await _body(request)
        except ConnectionError:  # the bot was killed as it sent this
            return _json({}, 400)
        if files:
            await asyncio.sleep(sum(map(len, files.values())) / self.bytes_a_second)
        self.requests.append(f"{method} {path}")
        if status := self.fail(method, path):
            return _json({"code": 0, "message": "refused", "retry_after": 0.1}, status)
        if path.startswith("channels") and (wait := self.limited_until - time.monotonic()) > 0:
            return _json({"message": "Rate limited", "retry_after": wait, "global": True}, 429)
        match path.split("/"):
            case ["interactions", _, token, "callback"]:
                return self._callback(self._exchanges[token], body, files)
            case ["webhooks", _, token, *which]:
                return _json(self._webhook(method, self._exchanges[token], which[-1:], body, files))
            case ["channels", channel, *rest]:
                return await self._in_channel(request, channel, rest, body, files)
            case ["guilds", _, "threads", "active"]:
                return _json({"threads": self.server.active_threads(), "members": []})
            case ["applications", _, *scope, "commands"]:
                server = scope[-1] if scope else None
                if method == "PUT":
                    self.commands[server] = [_as_registered(each, server) for each in body]
                return _json(self.commands.get(server, []))
        return _json(self._facts(path))

    async def _in_channel(
        self,
        request: web.Request,
        channel: str,
        rest: list[str],
        body: Json,
        files: dict[str, bytes],
    ) -> web.Response:
        match request.method, *rest:
            case _ if channel in self.server.deleted:
                pass
            case "POST", "messages":
                return _json(self._post(channel, body, files))
            case "GET", "messages":
                newest = itertools.islice(self.history(channel), int(request.query["limit"]))
                return _json([each.as_json() for each in newest])
            case "PATCH", "messages", number if number in self.messages:
                return self._edit(self.messages[number], body, files)
            case ("PATCH",) if channel in self.server.threads:
                self.server.set_archived(channel, body["archived"])
                return _json(self.server.threads[channel])
            case _, "messages", _:
                return _json({"code": 10008, "message": "Unknown Message"}, 404)
            case "POST", "threads" if channel in self.server.channels:
                thread = self.server.add_thread(channel, body)
                await self._dispatch(
                    self._socket, "THREAD_CREATE", thread | {"newly_created": True}
                )
                return _json(thread, 201)
            case ("GET",) if place := (self.server.channels | self.server.threads).get(channel):
                return _json(place)
        return _json({"code": 10003, "message": "Unknown Channel"}, 404)

    def _edit(self, message: Message, body: Json, files: dict[str, bytes]) -> web.Response:
        if self.server.is_archived(message.channel):
            return _json({"code": 50083, "message": "Thread is archived"}, 400)
        if (wait := self.edits_limited_until.get(message.id, 0) - time.monotonic()) > 0:
            return _json({"code": 30046, "message": "Too many edits", "retry_after": wait}, 429)
        return _json(edited(message, body, files))

    def _post(self, channel: str, body: Json, files: dict[str, bytes]) -> Json:
        self.server.set_archived(channel, False)
        at, first = self._nonces.get(body["nonce"], (0, None))
        if first and body.get("enforce_nonce") and time.monotonic() < at + NONCE_SECONDS:
            return first.as_json()
        message = self._new_message(channel)
        self._nonces[body["nonce"]] = (time.monotonic(), message)
        self.posts.append((channel, body["content"]))
        return edited(message, body, files)

    def _facts(self, path: str) -> Json:
        start = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
        flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        application = {"id": APP, "name": "", "description": "", "icon": None, "owner": BOT}
        facts: dict[str, Json] = {
            "users/@me": BOT,
            "oauth2/applications/@me": application | flags,
            "gateway/bot": {"url": self._address, "shards": 1, "session_start_limit": start},
        }
        return facts.get(path, {})

    def _callback(self, exchange: Exchange, body: Json, files: dict[str, bytes]) -> web.Response:
        if exchange.acknowledged:
            return _json({"code": 40060, "message": "Already acknowledged"}, 400)
        if time.perf_counter() - exchange.sent_at > self.answer_seconds:
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        exchange.acknowledged = True
        data, payload = body.get("data") or {}, exchange.payload
        if body["type"] in UPDATES:
            exchange.original = self.messages[payload["message"]["id"]]
        else:
            exchange.original = self._reply_to(exchange, data)
        message = self._answer(exchange, exchange.original, data, files)
        about = {"id": payload["id"], "type": payload["type"], "response_message_id": message["id"]}
        return _json({"interaction": about, "resource": {"type": body["type"], "message": message}})

    def _webhook(
        self, method: str, exchange: Exchange, which: list[str], body: Json, files: dict[str, bytes]
    ) -> Json:
        """Send a follow-up, or edit or delete one of an interaction's messages."""
        if not which:
            return self._answer(exchange, self._reply_to(exchange, body), body, files)
        message = self.messages.get(which[0]) or exchange.original
        assert message
        if method == "DELETE":
            return self.messages.pop(message.id).as_json()
        return self._answer(exchange, message, body, files)

    def _answer(
        self, exchange: Exchange, message: Message, body: Json, files: dict[str, bytes]
    ) -> Json:
        exchange.files |= files
        if files:
            exchange.uploaded.set()
        if body.get("content") not in (None, "…"):
            exchange.text, exchange.private = (
                body["content"],
                bool(body.get("flags", 0) & EPHEMERAL),
            )
            exchange.message = message
            exchange.seconds = time.perf_counter() - exchange.sent_at
            exchange.answered.set()
        return edited(message, body, files)

    def _reply_to(self, exchange: Exchange, body: Json) -> Message:
        payload, private = exchange.payload, body.get("flags", 0) & EPHEMERAL
        viewer = payload["member"]["user"]["id"] if private else None
        message = self._new_message(payload["channel"]["id"], viewer)
        message.answers = payload
        return message

    def _new_message(self, channel: str, viewer: str | None = None) -> Message:
        message = Message(str(next(self._serial)), channel, viewer)
        self.messages[message.id] = message
        return message


async def until(holds: Callable[[], object], seconds: float = 60) -> None:
    """Wait until a condition holds. The time limit only keeps a fault from hanging the run."""
    async with asyncio.timeout(seconds):
        while not holds():  # noqa: ASYNC110 (what it waits on happens in another process)
            await asyncio.sleep(0.01)


async def _body(request: web.Request) -> tuple[Any, dict[str, bytes]]:
    """Return a request's JSON and its files."""
    if not request.content_type.startswith("multipart/"):
        return await request.json() if request.can_read_body else {}, {}
    form = await request.post()
    files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
    return json.loads(str(form["payload_json"])), files


def _as_registered(command: Json, server: str | None) -> Json:
    ids = {"id": APP, "application_id": APP}
    local = {"guild_id": server, "contexts": None, "integration_types": [0]}
    return command | ids | (local if server else {})


@cache
def _command_data(line: str) -> Json:
    command, rest = find_command(line)
    values = read_options(command, rest)
    options = [
        {"name": each.display_name, "type": each.type.value, "value": values[each.name]}
        for each in command.parameters
        if each.name in values
    ]
    data = {"name": command.name, "type": 1, "options": options}
    outer = {"name": command.parent.name, "type": 1, "options": [data]} if command.parent else data
    return outer | {"id": APP}
