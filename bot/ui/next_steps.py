"""The buttons that take a game on from where it stands. The last of them is the blue one."""

from collections.abc import Iterator, Sequence

from bot.records import Game
from bot.ui.markup import bold
from bot.ui.next_steps_set_up_steps import set_up_buttons
from bot.ui.queries.general import (
    Answer,
    End,
    Export,
    ListShots,
    OpenGame,
    Rematch,
    Replay,
    Report,
    ShowMap,
    ShowWeather,
    Status,
    TakeSeat,
)
from bot.ui.queries.panel import Panel, UnitPanel
from bot.ui.reply import Button
from rules.ai.sea.advice import has_work
from rules.board.unit_positions import placed_units
from rules.combat.fire_hits_fire_hits import FireHits
from rules.combat.leadership_rallying import Rally
from rules.combat.lightning import RollLightning, is_lightning_due
from rules.core.permissions import Actor
from rules.core.pieces import enemy_of
from rules.core.players import Player
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, series
from rules.land.close_combat_fighting import UnitFight
from rules.land.unit_choices import army_has_work, fights_to_roll
from rules.record import replace
from rules.table.consent import may_answer
from rules.table.ending import is_played_out
from rules.table.legal_orders import Choices, is_awaited, owed
from rules.table.set_up import is_setting_up
from rules.table.turns import EndTurn

MOST_MOVE_BUTTONS = 5
MOST_OWED_BUTTONS = 10
LIGHTNING_BUTTONS = 3

PLAY = Button("Play my turn", Panel(), "game")
FIGHTS = Button("On to the fights", UnitPanel(page="fights"), "turn")
CATCH_UP = Button("Catch up", Status())


def next_steps(game: Game, player: Player, in_full: bool = False) -> list[Button]:
    """For a message that anyone may see. `in_full` is for the one that opens a set-up or a turn."""
    state = game.state
    if state.result:
        return _after_the_end(game)
    if is_setting_up(state):
        return set_up_buttons(state, player, in_full)
    if not (
        in_full or state.turn or state.weather or state.sections or state.units or state.platforms
    ):
        return []
    if not (state.is_open or state.awaited()):
        return [Button(f"Join {state.active}", TakeSeat(state.active), "game", primary=True)]
    done = {seat.player.id for seat in state.seats if seat.done}
    fleet = [Choices(state, each) for each in state.in_play(state.active) if each.owner not in done]
    return [*(_ways_in(state, fleet) if in_full else ()), *turn_steps(state, fleet)]


def own_next_step(game: Game, actor: Actor) -> Button | None:
    """The blue button for a reply that only this player sees."""
    state = game.state
    if any(may_answer(actor, request) for request in state.requests):
        return Button("See the request", Status(), primary=True)
    if is_setting_up(state):
        return set_up_buttons(state, actor.player, private=True)[-1]
    if state.result or is_awaited(actor):
        return next(reversed(next_steps(game, actor.player)), None)
    return replace(CATCH_UP, primary=True)


def turn_steps(
    state: State, fleet: Sequence[Choices], work: Button | None = None, troops: bool = True
) -> list[Button]:
    """What is owed, the end of the turn, and `work` or the way to any that is left.

    That may be the fleet's, or with `troops` the army's.
    """
    if work is None and any(map(has_work, fleet)):
        work = PLAY if state.turn else Button("Pick a shot", ListShots())
    if work is None and troops and state.turn and army_has_work(state):
        work = PLAY
    label = "Done (end turn)" if len(state.players(state.active)) > 1 else "End turn"
    # With work left on the map, End turn is red: nothing else warns of a move not made.
    early = bool(work and state.turn and state.mapped and (state.platforms or placed_units(state)))
    end, rolls = Button(label, EndTurn(), "turn", danger=early), list(_owed_rolls(state))
    finish = [Button("Finish the battle", End(), "turn")] if is_played_out(state) else []
    blue = next(iter([*rolls, *finish, *([work] if work else []), end]))
    buttons = [*rolls, *_reports(state), end, *([work] if work else []), *finish]
    # Alone in its row, it stays under the thumb from one press to the next.
    last = replace(blue, primary=True, starts_row=bool(work))
    return [*(each for each in buttons if each is not blue), last]


def owed_lines(state: State) -> Iterator[str]:
    for unit, order in owed(state):
        roll = "a rally test" if isinstance(order, Rally) else "a fire's hits"
        yield f"• {bold('Due:')} {roll} for {unit.name}."
    if fights := [f"{unit.name} against {enemy.name}" for unit, enemy, _ in fights_to_roll(state)]:
        yield f"• {bold('To fight:')} {series(fights, most=5)}."
    if is_lightning_due(state):
        yield f"• {bold('Due:')} lightning, for any {state.active} unit that is high up."


def answer_buttons(request: int) -> list[Button]:
    return [
        Button("Refuse", Answer(False, request), "game"),
        Button("Allow", Answer(True, request), "game", primary=True),
    ]


def roll_button(unit: Unit, order: FireHits | Rally) -> Button:
    verb = "Rally" if isinstance(order, Rally) else "Fire hits on"
    return Button(f"{verb} {unit.name}", order, "turn")


def fight_button(unit: Unit, enemy: Unit, order: UnitFight) -> Button:
    return Button(f"Fight: {unit.name} v {enemy.name}", order, "turn")


def _owed_rolls(state: State) -> Iterator[Button]:
    return (roll_button(*each) for each in owed(state)[:MOST_OWED_BUTTONS])


def _reports(state: State) -> Iterator[Button]:
    """What only the players can know from their own map, and so is never the blue button."""
    for units in range(1, LIGHTNING_BUTTONS + 1) if is_lightning_due(state) else ():
        order = RollLightning(units, whole_turn=True)
        yield Button(f"Lightning: {count(units, 'unit')}", order, "turn")
    carried = [ship for ship in state.afloat() if ship.this_turn.carried]
    for ship in carried:
        for landfall in Choices(state, ship).landfalls:
            what = "hit the shore" if landfall.where == "shore" else "left the table"
            menu = "Where a ship ended up…" if len(carried) > 2 else ""
            yield Button(f"{ship.tag} {what}", landfall, "turn", danger=True, menu=menu)


def _ways_in(state: State, fleet: Sequence[Choices]) -> Iterator[Button]:
    movers = [each.mover for each in fleet if each.mover and state.mapped]
    menu = "Start with a ship…" if len(movers) > MOST_MOVE_BUTTONS else ""
    for ship in movers:
        first = ship is movers[0]
        yield Button(f"Move {ship.label}", Panel(ship.id), "turn", menu=menu, starts_row=first)
    if fleet and state.in_play(enemy_of(state.active)):
        yield Button("Shots", ListShots(), starts_row=bool(movers))
    if state.has_chart:
        yield Button("Map", ShowMap())
    if is_weather_missed(state):
        yield Button("Roll the weather", ShowWeather(), "game")


def is_weather_missed(state: State) -> bool:
    """Whether a game that had a set-up has begun without weather, and may still roll it."""
    return bool((state.scenario or state.seats) and state.round == 1 and not state.weather)


def _after_the_end(game: Game) -> list[Button]:
    report = Button("Report", Report(game.number), primary=True)
    fought = game.state.has_chart and game.state.turn
    replay = [Button("Replay", Replay(game.number))] if fought else []
    return [another_game(game.state), Button("Export", Export(game.number)), *replay, report]


def another_game(state: State) -> Button:
    if state.scenario:
        return Button("Rematch", Rematch(), "game")
    return Button("New game", OpenGame())
