"""The choices that an event leaves to a player, as buttons."""

from collections.abc import Iterator
from functools import singledispatch

from bot.queries.maps import ShowMap
from bot.queries.moving import PreviewMove
from bot.queries.shots import ListShots, best_shots, shot_buttons
from bot.reply import Button
from rules import EndTurn, Event, State
from rules.fire.hits import FireHits, UnitCaught
from rules.naval.flight import Carried, Landfall
from rules.naval.mustering import BattleLaid
from rules.naval.sailing import Sailed
from rules.naval.ships import find_ship
from rules.naval.speed import may_move
from rules.pieces import enemy_of
from rules.turn import TurnBegan
from rules.weather.lightning import LightningDue, RollLightning
from rules.weather.rallying import Rally, RallyDue
from rules.words import count

LIGHTNING_BUTTONS = 3


@singledispatch
def offer(event: Event, state: State) -> Iterator[Button]:
    """`state` is the game once the whole order is over."""
    yield from ()


@offer.register
def _turn(event: TurnBegan, state: State) -> Iterator[Button]:
    if state.mapped:
        for ship in filter(may_move, state.in_play(event.side)):
            yield Button(f"Move {ship.label}", PreviewMove(ship.tag), "turn")
    if state.in_play(event.side) and state.in_play(enemy_of(event.side)):
        yield Button("Shots", ListShots())
    if state.has_chart:
        yield Button("Map", ShowMap())
    yield Button("End turn", EndTurn(), "turn", primary=True)


@offer.register
def _rally(event: RallyDue, state: State) -> Iterator[Button]:
    yield Button(f"Rally {event.unit}", Rally(unit=event.unit), "turn")


@offer.register
def _lightning(event: LightningDue, state: State) -> Iterator[Button]:
    for units in range(1, LIGHTNING_BUTTONS + 1):
        order = RollLightning(units, whole_turn=True)
        yield Button(f"Lightning: {count(units, 'unit')}", order, "turn")


@offer.register
def _fire_hits(event: UnitCaught, state: State) -> Iterator[Button]:
    yield Button(f"Fire hits on {event.unit}", FireHits(unit=event.unit), "turn")


@offer.register
def _landfall(event: Carried, state: State) -> Iterator[Button]:
    carried = find_ship(state, event.tag).carried
    if carried == "drift":
        yield Button(f"{event.tag} hit the shore", Landfall(event.tag, "shore"), "turn")
    if carried:
        yield Button(f"{event.tag} left the table", Landfall(event.tag, "edge"), "turn")


@offer.register
def _battle(event: BattleLaid, state: State) -> Iterator[Button]:
    yield Button("Pick a shot", ListShots(), primary=True)


@offer.register
def _sailed(event: Sailed, state: State) -> Iterator[Button]:
    for order in best_shots(state, find_ship(state, event.tag)):
        yield from shot_buttons(state, order)
    yield Button("Map", ShowMap())
