"""The scenarios on offer: those that come with the bot, and the host's own."""

import re
from pathlib import Path

from bot.base.problem import Problem
from bot.base.text_files import read_text
from bot.store.scenarios import read_hosts_scenario
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS

OFFERED = dict(SCENARIOS)


def add_scenarios(folder: Path) -> None:
    """Each is tried out now, so that its faults reach the host and not a player."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml")
    except OSError as error:
        raise Problem(
            f"SCENARIOS_PATH names {folder}, which is not a folder that I can read: "
            f"{error.strerror}."
        ) from error
    for path in paths:
        try:
            if not re.fullmatch("[a-zA-Z0-9 -]{1,30}", path.stem):
                raise Refusal("name the file with up to 30 letters, digits, spaces and hyphens.")
            OFFERED[path.stem.lower()] = read_hosts_scenario(read_text(path))
        except Refusal as error:
            raise Problem(f"The scenario {path} cannot be used: {error}") from error
