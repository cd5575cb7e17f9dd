"""Describes a ship, the wind, a convoy and how far a ship may go, each in a line or two."""

import math
from collections import Counter
from collections.abc import Iterator

from bot.features.sea.narration import masts_text, ship_state_text
from bot.ui.markup import bold
from rules.core.pieces import Platform, Pose, Ship, enemy_of
from rules.core.state import State
from rules.core.words import capitalise, inches
from rules.data.sea import WARSHIP
from rules.sea.convoy import destination_edge, inches_to_edge, merchantmen
from rules.sea.damage import ShipCondition
from rules.sea.movement import allowance
from rules.sea.wind import describe_flow


def ship_line(ship: Platform) -> str:
    """Write a ship's name, kind and damage on one line."""
    line = f"{ship.label}, {ship.rating}: {ship_state_text(ShipCondition.of(ship))}"
    if not isinstance(ship, Ship) or ship.fate:
        return line
    rigged = all(wounds == WARSHIP.mast_wounds for wounds in ship.masts)
    return (
        line + (", grappled" if ship.grapples else "") + ("" if rigged else f"; {masts_text(ship)}")
    )


def wind_lines(state: State) -> Iterator[str]:
    """Yield a line for the wind and current, if either has been rolled."""
    flows = {"wind": state.wind, "current": state.current}
    if known := [f"{what} {describe_flow(flow)}" for what, flow in flows.items() if flow]:
        yield f"{capitalise(', '.join(known))}."


def reach_line(ship: Ship) -> str:
    """Write how far a ship may go with, across and against the wind."""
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
    """Return what a player needs to know to move a ship on their own map."""
    wheel = inches(math.radians(45) * ship.hull.beam)
    return [
        bold(ship.label),
        reach_line(ship),
        f"A wheel of 45° costs it {wheel}.",
        *wind_lines(state),
    ]


def convoy_lines(state: State) -> Iterator[str]:
    """Yield how the convoy stands and how it scores, if the game has one."""
    if not (convoy := state.convoy):
        return
    ships = merchantmen(state)
    tally = Counter("lost" if s.fate not in (None, "safe") else s.fate or "at sea" for s in ships)
    yield f"{bold('Convoy:')} {', '.join(f'{amount} {how}' for how, amount in tally.items())}."
    if "at sea" in tally and not state.result:
        by = f" by the end of round {state.rounds}" if state.rounds else ""
        yield (
            f"{convoy.side} scores {WARSHIP.merchantman.points} for each merchantman off the "
            f"{convoy.edge} edge{by}, and {enemy_of(convoy.side)} as much for each sunk or taken."
        )


def voyage_line(state: State, ship: Ship, end: Pose) -> Iterator[str]:
    """Yield how far a merchantman's move would leave it from the edge that it is bound for."""
    if edge := destination_edge(state, ship):
        left = inches(math.ceil(inches_to_edge(ship, end, edge)))
        yield f"It will be {left} from the {edge} edge. Sail it off there to score."
