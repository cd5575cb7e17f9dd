"""Settings, from the environment or a `.env` file in the working folder."""

import io
import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.base.problem import Problem
from bot.base.text_files import read_text
from rules.parsing.names import plain_text

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    guild_id: int | None
    log_level: str
    scenarios: Path | None


def load_settings() -> Settings:
    values = _read_env_file(Path(".env")) | {k: v.strip() for k, v in os.environ.items() if v}

    def setting(name: str) -> str:
        value = values.get(name, "")
        if re.search(r"[\x00-\x1f]", value):
            raise Problem(
                f"{name} has a control character in it. Between double quotes, a backslash makes "
                r"one, as in \t or \n: use single quotes, or none."
            )
        return value.strip().strip("“”")  # an editor may have curled its quotes

    guild, level = setting("DISCORD_GUILD_ID"), setting("LOG_LEVEL").upper() or "INFO"
    if guild and not (guild.isascii() and guild.isdigit() and len(guild) <= 20):
        raise Problem("DISCORD_GUILD_ID must be a server's number, such as 123456789012345678.")
    if level not in logging.getLevelNamesMapping():
        raise Problem("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    token = plain_text(setting("DISCORD_TOKEN")).strip("\"' ").removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise Problem("DISCORD_TOKEN has characters that no token has: copy it again.")
    database = setting("DATABASE_PATH") or user_data_path("weathergage") / "games.db"
    scenarios = setting("SCENARIOS_PATH")
    return Settings(
        token or None,
        Path(database).expanduser(),
        int(guild) if guild else None,
        level,
        Path(scenarios).expanduser() if scenarios else None,
    )


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        found = path.is_file()
    except OSError as error:  # as under sudo -u, where the environment has the settings
        log.warning("Cannot look for %s in the working folder: %s.", path, error.strerror)
        return {}
    values = dotenv_values(stream=io.StringIO(read_text(path))) if found else {}
    return {key.upper(): value for key, value in values.items() if value}
