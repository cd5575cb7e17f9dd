"""The scenarios on offer: those that come with the bot, and the host's own."""

import re
from pathlib import Path

import msgspec
import shapely

from bot.base.problem import Problem
from bot.base.text_files import read_text
from bot.protocol.markup import sanitise
from rules import Dice, Refusal, State, apply, sealed
from rules.board.table import TABLE
from rules.game.opening import NewGame
from rules.model.scenario import SCENARIOS, Scenario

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
            scenario = msgspec.toml.decode(sanitise(read_text(path)), type=Scenario)
            _check(path.stem, scenario)
        except (msgspec.MsgspecError, Refusal) as error:
            raise Problem(f"The scenario {path} cannot be used: {error}") from error
        OFFERED[path.stem.lower()] = scenario


def _check(name: str, scenario: Scenario) -> None:
    if not re.fullmatch("[a-zA-Z0-9 -]{1,30}", name):
        raise Refusal("name the file with up to 30 letters, digits, spaces and hyphens.")
    shapes = [
        *map(shapely.Polygon, scenario.land),
        *(shapely.box(*z) for z in scenario.zones.values()),
    ]
    if not all(shape.is_valid and shape.area > 1 and TABLE.covers(shape) for shape in shapes):
        raise Refusal("its land and zones must lie on the table, and no outline may cross itself.")
    apply(State(), NewGame(scenario), Dice(sealed("", "")))
