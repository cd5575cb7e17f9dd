"""Finds the faults in a scenario. Each fault is a sentence that names the field to correct."""

from collections.abc import Iterator

import shapely

from rules.armies.presets import PresetArmy
from rules.board.shapes import HEIGHT, TABLE, WIDTH
from rules.core.dice import trial_dice
from rules.core.limits import LIMITS, check_number
from rules.core.options import Options
from rules.core.orders import Order, Play
from rules.core.pieces import SIDES
from rules.core.players import Player, Seat
from rules.core.refusal import Refusal
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.core.words import quoted
from rules.data.sea import WARSHIP
from rules.data.weather import BUILT_IN
from rules.record import replace
from rules.sea.fleets.presets import PresetFleet
from rules.table.new_game import NewGame, lay_feature
from rules.weather.tables import find_condition

ON_THE_TABLE = f"on the table, which is {WIDTH:g} by {HEIGHT:g}"


def size_faults(scenario: Scenario) -> Iterator[str]:
    """Yield a fault for each list that is longer than a player's scenario may have.

    Run this first. The other checks are not tried on a scenario that is too large.
    """
    sizes = (
        ("land", len(scenario.land), "shores", LIMITS.shores),
        ("land", sum(map(len, scenario.land)), "corners in all", LIMITS.corners),
        ("terrain", len(scenario.terrain), "pieces", LIMITS.scenario_pieces),
        ("batteries", len(scenario.batteries), "places", LIMITS.emplacements),
    )
    for field, size, what, most in sizes:
        if size > most:
            yield f"`{field}` has {size} {what}, and may have {most}."


def layout_faults(scenario: Scenario) -> Iterator[str]:
    """Yield the faults in a scenario's land, zones, terrain, rounds, weather and convoy."""
    for number, corners in enumerate(scenario.land, 1):
        shore = shapely.Polygon(corners)
        if not TABLE.covers(shapely.MultiPoint(corners)):
            yield f"`land`, item {number}: every corner must be {ON_THE_TABLE}."
        elif not (shore.is_valid and shore.area > 1):
            yield f"`land`, item {number}: it must enclose some land, and not cross itself."
    for side, bounds in scenario.zones.items():
        if not ((zone := shapely.box(*bounds)).area > 1 and TABLE.covers(zone)):
            yield f"`zones`, {side}: give its west, south, east and north, {ON_THE_TABLE}."
    play = _trial_play(
        State(scenario.kind, scenario=replace(scenario, land=()), mapped=scenario.sea)
    )
    for number, feature in enumerate(scenario.terrain, 1):
        trial = _trial_play(play.state)
        try:
            lay_feature(trial, feature)
            play = trial
        except Refusal as refusal:
            yield f"`terrain`, item {number}, {quoted(feature.name)}: {refusal}"
    try:
        check_number("The number of rounds", scenario.rounds, 1, LIMITS.rounds)
    except Refusal as refusal:
        yield f"`rounds`: {refusal}"
    try:
        if scenario.weather:
            find_condition(BUILT_IN | scenario.own_weather, scenario.weather)
    except Refusal as refusal:
        yield f"`weather`: {refusal}"
    if scenario.convoy and not scenario.sea:
        yield "`convoy` is for a battle at sea. Add `sea = true`."


def unused_setting_faults(scenario: Scenario) -> Iterator[str]:
    """Yield a fault for each setting that a game would silently ignore."""
    if not scenario.sea and (scenario.land or scenario.batteries):
        yield "`land` and `batteries` are for a battle at sea. Add `sea = true`."
    if scenario.batteries and not scenario.defender:
        yield '`batteries` needs a side to buy them, like `defender = "Blue"`.'
    shores = [shapely.Polygon(corners) for corners in scenario.land]
    for number, place in enumerate(scenario.batteries, 1):
        if not any(shapely.intersects_xy(shore, *place) for shore in shores):
            yield f"`batteries`, item {number}: that place is not on `land`."


def opening_faults(scenario: Scenario) -> Iterator[str]:
    """Yield the refusal, if any, that opening a game of this scenario would meet."""
    play = _trial_play(State())
    try:
        NewGame(scenario).carry_out(play)
    except Refusal as refusal:
        yield str(refusal)


def zone_faults(scenario: Scenario) -> Iterator[str]:
    """Yield a fault for each side whose zone has no room for a preset fleet or army.

    The computer could never be ready in such a zone.
    """
    play = _trial_play(State())
    as_written = replace(scenario, options=Options())  # prices must not affect this check
    NewGame(as_written, WARSHIP.min_points if scenario.sea else None, map=True).carry_out(play)
    order: Order = PresetFleet() if scenario.sea else PresetArmy()
    for side in SIDES:
        seat = Seat(Player(side, side), side)
        trial = Play(replace(play.state, seats=(seat,)), play.dice, seat.player)
        try:
            order.carry_out(trial)
            play = trial
        except Refusal:
            force = "clear water for a small fleet" if scenario.sea else "room for a preset army"
            yield f"`zones`, {side}: its zone has no {force}. Move or widen it."


def _trial_play(state: State) -> Play:
    """Return a working copy of a state to try orders on, with dice that are not a game's."""
    return Play(state, trial_dice(), Player("", ""))
