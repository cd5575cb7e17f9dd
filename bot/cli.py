"""The `weathergage` command. Each branch imports only what it needs, to start quickly."""

import argparse
import asyncio
import io
import logging
import re
import sys
from importlib.metadata import version
from pathlib import Path

from bot.base.problem import Problem
from bot.base.settings import Settings, load_settings
from bot.base.text_files import read_text

NO_TOKEN = (
    "There is no DISCORD_TOKEN: create an application at "
    "https://discord.com/developers/applications, copy the token from its Bot page, and put "
    "DISCORD_TOKEN=... in a file called .env."
)


def main() -> int:
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        settings = load_settings()
        logging.basicConfig(
            level=settings.log_level, format="%(asctime)s %(levelname)s %(message)s"
        )
        # Below this, the libraries log whole requests and statements, with tokens and seeds.
        for library in ("discord", "aiosqlite"):
            logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
        _dispatch(arguments, settings)
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="weathergage",
        description="A referee for weather, fire and Warship in Warhammer Fantasy by post. "
        "With no command: run if there is a token, or else play.",
    )
    parser.add_argument("--version", action="version", version=version("weathergage"))
    parser.set_defaults(db=None, json=False, script=None)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="run the Discord bot")
    play = commands.add_parser("play", help="play at a prompt, or from a script")
    play.add_argument("script", type=Path, nargs="?", help="a file of commands")
    play.add_argument("--db", type=Path, metavar="FILE", help="instead of DATABASE_PATH")
    play.add_argument("--json", action="store_true", help="print one JSON line a reply")
    commands.add_parser("demo", help="watch a short game")
    verify = commands.add_parser("verify", help="check a finished game's dice")
    verify.add_argument("export", type=Path, help="the file from /game export")
    backup = commands.add_parser("backup", help="copy the database, safely while the bot runs")
    backup.add_argument("file", type=Path, help="where to put the copy")
    erase = commands.add_parser("erase", help="erase a user or a channel, even while the bot runs")
    whose = erase.add_mutually_exclusive_group(required=True)
    whose.add_argument("--user", type=_discord_id, metavar="ID", help="their id and names")
    whose.add_argument("--channel", type=_discord_id, metavar="ID", help="all its games")
    return parser


def _discord_id(typed: str) -> str:
    if not re.fullmatch("[0-9]{17,20}", typed):
        raise argparse.ArgumentTypeError(
            "that is not a Discord id, like 123456789012345678: turn on Developer Mode in "
            "Discord, then right-click and copy the id"
        )
    return typed


def _dispatch(arguments: argparse.Namespace, settings: Settings) -> None:
    command = arguments.command
    if settings.scenarios:
        from bot.features.game.scenario_files import add_scenarios

        add_scenarios(settings.scenarios)
    if not command and not settings.token:
        print(f"{NO_TOKEN}\nMeanwhile, here is the same bot in the terminal.\n")
        command = "play" if sys.stdin.isatty() else "demo"
    match command:
        case "play":
            from bot.terminal.play_and_demo import play

            asyncio.run(play(arguments.db or settings.database, arguments.script, arguments.json))
        case "demo":
            from bot.terminal.play_and_demo import demo

            asyncio.run(demo())
        case "verify":
            from bot.features.game.export import verify

            print(verify(read_text(arguments.export)))
        case "backup":
            from bot.store.backup import back_up

            back_up(settings.database, arguments.file)
            print(f"Copied {settings.database} to {arguments.file}.")
        case "erase":
            from bot.service.erasing import erase

            print(asyncio.run(erase(settings.database, arguments.user, arguments.channel)))
        case _:
            from bot.gateway.running import run
            from bot.store.run_lock import run_lock

            if not settings.token:
                raise Problem(NO_TOKEN)
            with run_lock(settings.database):
                asyncio.run(run(settings, settings.token))
