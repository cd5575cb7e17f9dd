"""The buttons that take a game on from where it stands."""

from collections.abc import Iterator, Sequence

from bot.protocol.history import Game
from bot.protocol.queries import (
    Answer,
    ListShots,
    OpenGame,
    PreviewMove,
    ShowMap,
    ShowWeather,
    TakeSeat,
)
from bot.protocol.reply import Button
from bot.store.scenarios import OFFERED
from rules import EndTurn, State
from rules.base.record import replace
from rules.game.legal import Choices
from rules.game.seats import Ready
from rules.model.pieces import SIDES, enemy_of
from rules.model.players import COMPUTER
from rules.naval.fleet.presets import PRESETS, PresetFleet

MOST_MOVE_BUTTONS = 10


def set_up_buttons(state: State) -> Iterator[Button]:
    for side in SIDES:
        if COMPUTER not in state.players(side) and not (state.turn and state.players(side)):
            yield Button(f"Join {side}", TakeSeat(side), "game")
    if not state.turn and state.players() != [COMPUTER]:
        if not state.weather:
            yield Button("Weather", ShowWeather(), "game")
        if state.is_sea_game:
            yield Button("Preset fleet", PresetFleet(), "game")
        yield Button("Ready", Ready(), "game", primary=True)


def turn_buttons(state: State, fleet: Sequence[Choices]) -> Iterator[Button]:
    movers = [each.mover for each in fleet if each.mover and state.mapped]
    for ship in movers[:MOST_MOVE_BUTTONS]:
        yield Button(f"Move {ship.label}", PreviewMove(ship.id), "turn")
    for choices in fleet:
        yield from landfall_buttons(choices)
    if fleet and state.in_play(enemy_of(state.active)):
        yield Button("Shots", ListShots())
    if state.has_chart:
        yield Button("Map", ShowMap())
    label = "Done (end turn)" if len(state.players(state.active)) > 1 else "End turn"
    yield Button(label, EndTurn(), "turn", primary=True)


def landfall_buttons(choices: Choices) -> Iterator[Button]:
    for order in choices.landfalls:
        what = "hit the shore" if order.where == "shore" else "left the table"
        yield Button(f"{choices.piece.tag} {what}", order, "turn")


def answer_buttons(request: int) -> Iterator[Button]:
    yield Button("Refuse", Answer(False, request), "game")
    yield Button("Allow", Answer(True, request), "game", primary=True)


QUICK_BATTLE = Button(
    "Battle the computer",
    OpenGame("sea", PRESETS.ready_made, opponent="computer", at_once=True),
    primary=True,
)


def rematch(game: Game) -> Iterator[Button]:
    state = game.state
    for name, scenario in OFFERED.items():
        if state.scenario and scenario.title == state.scenario.title:
            again = OpenGame(name, state.points, state.mapped, state.rounds)
            again = replace(again, opponent="computer" if COMPUTER in state.players() else None)
            yield Button("Rematch", again, "game", primary=True)
