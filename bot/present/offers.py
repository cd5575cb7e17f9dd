"""The choices that an event leaves to a player, as buttons."""

from collections.abc import Iterator
from functools import singledispatch

from bot.present.next_steps import (
    answer_buttons,
    landfall_buttons,
    rematch,
    set_up_buttons,
    turn_buttons,
)
from bot.present.shots import best_shots, shot_buttons
from bot.protocol.history import Game
from bot.protocol.queries import Export, ListShots, Report, ShowMap
from bot.protocol.reply import Button
from rules import EndTurn, Event
from rules.base.words import count
from rules.fire.caught import UnitCaught
from rules.game.ending import GameEnded
from rules.game.legal import Choices
from rules.game.opening import GameOpened
from rules.game.requests import ConsentAsked
from rules.game.seats import Joined, Left, Ready
from rules.game.terms import ReadyWithdrawn
from rules.game.turn import ShotsUnfired, TurnBegan
from rules.game.undoing import Undone
from rules.naval.boarding import Board, boardable
from rules.naval.fleet.mustering import FleetMustered
from rules.naval.fleet.presets import BattleLaid
from rules.naval.movement.flight import Carried
from rules.naval.movement.sailing import Sailed
from rules.troops.fire_hits import FireHits
from rules.troops.lightning import LightningDue, RollLightning
from rules.troops.rallying import Rally, RallyDue

LIGHTNING_BUTTONS = 3


@singledispatch
def offer(event: Event, game: Game) -> Iterator[Button]:
    """The buttons that an event leads to. `game` is as it stands after the whole order."""
    yield from ()


@offer.register
def _under_way(event: TurnBegan | Undone, game: Game) -> Iterator[Button]:
    if game.state.turn and not game.state.result:
        fleet = [Choices(game.state, each) for each in game.state.in_play(game.state.active)]
        yield from turn_buttons(game.state, fleet)


@offer.register
def _setting_up(event: GameOpened | Joined | Left, game: Game) -> Iterator[Button]:
    yield from set_up_buttons(game.state)


@offer.register
def _to_ready(event: FleetMustered | ReadyWithdrawn, game: Game) -> Iterator[Button]:
    if game.state.seats and not game.state.turn:
        yield Button("Ready", Ready(), "game", primary=True)


@offer.register
def _ended(event: GameEnded, game: Game) -> Iterator[Button]:
    yield Button("Report", Report(game.number))
    yield Button("Export", Export(game.number))
    yield from rematch(game)


@offer.register
def _asked(event: ConsentAsked, game: Game) -> Iterator[Button]:
    yield from answer_buttons(event.request)


@offer.register
def _unfired(event: ShotsUnfired, game: Game) -> Iterator[Button]:
    yield Button("Shots", ListShots())
    yield Button("End turn anyway", EndTurn(), "turn", primary=True)


@offer.register
def _rally(event: RallyDue, game: Game) -> Iterator[Button]:
    for unit in event.about:
        yield Button(f"Rally {event.unit}", Rally(unit=unit), "turn")


@offer.register
def _lightning(event: LightningDue, game: Game) -> Iterator[Button]:
    for units in range(1, LIGHTNING_BUTTONS + 1):
        order = RollLightning(units, whole_turn=True)
        yield Button(f"Lightning: {count(units, 'unit')}", order, "turn")


@offer.register
def _fire_hits(event: UnitCaught, game: Game) -> Iterator[Button]:
    for unit in event.about[:1]:
        yield Button(f"Fire hits on {event.unit}", FireHits(unit=unit), "turn")


@offer.register
def _landfall(event: Carried, game: Game) -> Iterator[Button]:
    for ship in event.about:
        yield from landfall_buttons(Choices(game.state, game.state.ships[ship]))


@offer.register
def _battle(event: BattleLaid, game: Game) -> Iterator[Button]:
    yield Button("Pick a shot", ListShots(), primary=True)


@offer.register
def _sailed(event: Sailed, game: Game) -> Iterator[Button]:
    if game.state.result or not event.about:  # format 1 stored no ids
        return
    ship = game.state.ships[event.about[0]]
    for order in best_shots(game.state, ship):
        yield from shot_buttons(game.state, order)
    for target in boardable(game.state, ship):
        yield Button(f"Board {target.label}", Board(ship.id, target.id), "turn")
    yield Button("Map", ShowMap())
