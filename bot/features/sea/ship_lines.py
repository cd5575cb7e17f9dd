"""A ship, the wind and how far a ship may go, each in a line or two."""

import math
from collections.abc import Iterator

from bot.features.sea.narration import masts, standing
from bot.ui.markup import bold
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.core.words import capital, inches
from rules.data.warship import WARSHIP
from rules.sea.damage import Standing
from rules.sea.movement_speed import allowance
from rules.sea.wind import toward


def ship_line(ship: Platform) -> str:
    line = f"{ship.label}, {ship.rating}: {standing(Standing.of(ship))}"
    if not isinstance(ship, Ship) or ship.fate:
        return line
    rigged = all(wounds == WARSHIP.mast_wounds for wounds in ship.masts)
    return line + (", grappled" if ship.grapples else "") + ("" if rigged else f"; {masts(ship)}")


def wind_lines(state: State) -> Iterator[str]:
    flows = {"wind": state.wind, "current": state.current}
    if known := [f"{what} {toward(flow)}" for what, flow in flows.items() if flow]:
        yield f"{capital(', '.join(known))}."


def reach_line(ship: Ship) -> str:
    gust = WARSHIP.wind_speed
    winds = (
        {" with the wind": gust, " across it": 0, " against it": -gust} if ship.sails else {"": 0}
    )

    def reach(firing: bool) -> str:
        return ", ".join(inches(allowance(ship, wind, firing)) + how for how, wind in winds.items())

    if ship.crippled:
        return f"It is crippled. If it fires: {reach(True)}. If it does not: {reach(False)}."
    return f"It may go {reach(False)}."


def allowance_lines(state: State, ship: Ship) -> list[str]:
    wheel = inches(math.radians(45) * ship.hull.beam)
    return [
        bold(ship.label),
        reach_line(ship),
        f"A wheel of 45° costs it {wheel}.",
        *wind_lines(state),
    ]
