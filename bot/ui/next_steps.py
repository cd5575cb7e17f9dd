"""The buttons that take a game on from where it stands.

The last in each list is the primary (blue) one. They are worked out from the legal orders, and
never from the last event, so that a returning player gets the same buttons.
"""

from collections.abc import Iterator, Sequence

from bot.stored_records import Game
from bot.ui.markup import bold
from bot.ui.narration import percent
from bot.ui.queries.general import (
    Answer,
    End,
    Export,
    ListShots,
    NextBattle,
    OpenGame,
    Rematch,
    Replay,
    Report,
    ShowMap,
    ShowWeather,
    Status,
    TakeSeat,
)
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from bot.ui.set_up_buttons import set_up_buttons
from rules.ai.sea.advice import has_useful_order
from rules.board.unit_positions import placed_units
from rules.combat.fire_hits import FireHits
from rules.combat.lightning import RollLightning, is_lightning_due
from rules.combat.rallying import Rally
from rules.core.characters import units_on_land
from rules.core.permissions import Actor
from rules.core.pieces import enemy_of
from rules.core.players import Player
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, count, join_words
from rules.land.close_combat import UnitFight
from rules.land.reactions import React
from rules.land.unit_choices import army_can_act, fights_to_roll
from rules.magic.dispelling import chance_with_dice
from rules.magic.planning import MagicChoices
from rules.record import replace
from rules.table.campaigns import was_fought
from rules.table.consent import may_answer
from rules.table.dispel_orders import Dispel
from rules.table.ending import is_free_sea_fight_over
from rules.table.legal_orders import (
    ShipChoices,
    answers_to_decision,
    is_awaited,
    must_decide,
    rolls_due,
)
from rules.table.phases import side_open_phases
from rules.table.set_up import is_setting_up
from rules.table.turns import EndTurn

MOST_MOVE_BUTTONS = 5
MOST_OWED_BUTTONS = 10
LIGHTNING_BUTTONS = 3
PLAY_MY_TURN = Button("Play my turn", Panel(), "game")
ON_TO_FIGHTS = Button("On to the fights", Panel(phase="fights"), "turn")
CATCH_UP = Button("Catch up", Status())


def next_steps(game: Game, player: Player, in_full: bool = False) -> list[Button]:
    """Return the next-step buttons for a message that anyone may see.

    `in_full` is for the message that opens a turn.
    """
    state = game.state
    if state.result:
        return _game_over_buttons(game)
    if is_setting_up(state):
        return set_up_buttons(state, player)
    if not (
        in_full or state.turn or state.weather or state.sections or state.units or state.platforms
    ):
        return []
    if state.decision:
        return [*decision_buttons(state), replace(CATCH_UP, primary=True, starts_row=True)]
    if not (state.is_open or state.players_to_move()):
        return [Button(f"Join {state.active}", TakeSeat(state.active), "game", primary=True)]
    done = {seat.player.id for seat in state.seats if seat.done}
    fleet = [
        ShipChoices(state, ship) for ship in state.in_play(state.active) if ship.owner not in done
    ]
    # On the players' own map the bot cannot see which units have yet to move.
    own_map = in_full and state.turn and not state.has_land_map
    has_units = own_map and any(unit.side == state.active for unit in units_on_land(state))
    steps = turn_steps(state, fleet, PLAY_MY_TURN if has_units else None)
    return [*(_turn_start_buttons(state, fleet) if in_full else ()), *steps]


def own_next_step(game: Game, actor: Actor) -> Button | None:
    """Return the primary button for a reply that only this player sees."""
    state = game.state
    if any(may_answer(actor, request) for request in state.requests):
        return Button("See the request", Status(), primary=True)
    if must_decide(actor):
        return Button(
            f"See the {'spell' if state.waiting_cast else 'charge'}", Status(), primary=True
        )
    if is_setting_up(state):
        return set_up_buttons(actor.state, actor.player, private=True)[-1]
    if state.result or is_awaited(actor):
        return next(reversed(next_steps(game, actor.player)), None)
    return replace(CATCH_UP, primary=True)


def turn_steps(
    state: State, fleet: Sequence[ShipChoices], work: Button | None = None, troops: bool = True
) -> list[Button]:
    """Return buttons for the rolls that are due, for any orders left, and to end the turn.

    `work` is the button that leads to the orders left. By default there is one if the fleet, or
    with `troops` the army, still has something to do.
    """
    if work is None and any(map(has_useful_order, fleet)):
        work = PLAY_MY_TURN if state.turn else Button("Pick a shot", ListShots())
    if work is None and troops and state.turn:
        phases = side_open_phases(state)
        magic = MagicChoices(state, state.active, "magic" in phases)
        if army_can_act(state, phases) or (magic.spells and magic.plan):
            work = PLAY_MY_TURN
    label = "Done (end turn)" if len(state.players(state.active)) > 1 else "End turn"
    # With work left on the map, End turn is red: nothing else warns of a move not made.
    early = bool(work and state.turn and state.mapped and (state.platforms or placed_units(state)))
    end, rolls = Button(label, EndTurn(), "turn", danger=early), list(_due_roll_buttons(state))
    finish = [Button("Finish the battle", End(), "turn")] if is_free_sea_fight_over(state) else []
    primary = [*rolls, *finish, work or end][0]
    buttons = [*rolls, *_own_map_report_buttons(state), end, *([work] if work else []), *finish]
    # On a row of its own, the primary button keeps its place from one press to the next.
    last = replace(primary, primary=True, starts_row=bool(work))
    return [*(button for button in buttons if button is not primary), last]


def due_roll_lines(state: State) -> Iterator[str]:
    """Yield a line for each roll or fight that is still due this turn."""
    for unit, order in rolls_due(state):
        roll = "a rally test" if isinstance(order, Rally) else "a fire's hits"
        yield f"• {bold('Due:')} {roll} for {unit.name}."
    if fights := [f"{unit.name} against {enemy.name}" for unit, enemy, _ in fights_to_roll(state)]:
        yield f"• {bold('To fight:')} {join_words(fights, most=5)}."
    if is_lightning_due(state):
        yield f"• {bold('Due:')} lightning, for any {state.active} unit that is high up."


def answer_buttons(request: int) -> list[Button]:
    """Return Refuse and Allow buttons for a request for consent."""
    return [
        Button("Refuse", Answer(False, request), "game"),
        Button("Allow", Answer(True, request), "game", primary=True),
    ]


def decision_buttons(state: State) -> list[Button]:
    """Return the answers to the question that waits. None is blue, as that could tell a secret."""
    answers = enumerate(answers_to_decision(state))
    return [Button(_answer_label(state, one), one, "game", starts_row=not n) for n, one in answers]


def _answer_label(state: State, answer: React | Dispel) -> str:
    if isinstance(answer, React):
        return capitalise(answer.reaction)
    if answer.dice and state.waiting_cast:
        chance = chance_with_dice(state, state.waiting_cast, answer.dice)
        return f"{count(answer.dice, 'die', 'dice')} ({percent(chance)})"
    return "Read a scroll" if answer.scroll else "Let it through"


def roll_button(unit: Unit, order: FireHits | Rally) -> Button:
    """Return a button that rolls a unit's rally test or fire hits."""
    verb = "Rally" if isinstance(order, Rally) else "Fire hits on"
    return Button(f"{verb} {unit.name}", order, "turn")


def fight_button(unit: Unit, enemy: Unit, order: UnitFight) -> Button:
    return Button(f"Fight: {unit.name} v {enemy.name}", order, "turn")


def _due_roll_buttons(state: State) -> Iterator[Button]:
    return (roll_button(*due) for due in rolls_due(state)[:MOST_OWED_BUTTONS])


def _own_map_report_buttons(state: State) -> Iterator[Button]:
    """Yield buttons that report what only the players' own map shows. None is ever primary."""
    for units in range(1, LIGHTNING_BUTTONS + 1) if is_lightning_due(state) else ():
        order = RollLightning(units, whole_turn=True)
        yield Button(f"Lightning: {count(units, 'unit')}", order, "turn")
    carried = [ship for ship in state.afloat() if ship.this_turn.carried]
    for ship in carried:
        for landfall in ShipChoices(state, ship).landfalls:
            what = "hit the shore" if landfall.where == "shore" else "left the table"
            menu = "Where a ship ended up…" if len(carried) > 2 else ""
            yield Button(f"{ship.tag} {what}", landfall, "turn", danger=True, menu=menu)


def _turn_start_buttons(state: State, fleet: Sequence[ShipChoices]) -> Iterator[Button]:
    """Yield the extra buttons for a turn's first message: ships to move, shots and the map."""
    movers = [choices.mover for choices in fleet if choices.mover and state.mapped]
    menu = "Start with a ship…" if len(movers) > MOST_MOVE_BUTTONS else ""
    for ship in movers:
        first = ship is movers[0]
        yield Button(f"Move {ship.label}", Panel(ship.id), "turn", menu=menu, starts_row=first)
    if fleet and state.in_play(enemy_of(state.active)):
        yield Button("Shots", ListShots(), starts_row=bool(movers))
    if state.can_be_drawn:
        yield Button("Map", ShowMap(in_words=False))
    if is_weather_missed(state):
        yield Button("Roll the weather", ShowWeather(), "game")


def is_weather_missed(state: State) -> bool:
    """Return whether a game that had a set-up began without weather, and may still roll it."""
    return bool((state.scenario or state.seats) and state.round == 1 and not state.weather)


def _game_over_buttons(game: Game) -> list[Button]:
    """Return the buttons of a finished game. In a campaign the blue one opens the next battle."""
    state, onward = game.state, Button("Next battle", NextBattle(), "game")
    replay = [Button("Replay", Replay(game.number))] if state.can_be_drawn and state.turn else []
    records = [
        Button("Export", Export(game.number)),
        *replay,
        Button("Report", Report(game.number)),
    ]
    if state.campaign:
        *others, last = (*records, another_game_button(state), onward)
    else:
        *others, last = (another_game_button(state), *[onward] * was_fought(state), *records)
    return [*others, replace(last, primary=True)]


def another_game_button(state: State) -> Button:
    """Return Rematch for a game that had a scenario, or else New game."""
    if state.scenario:
        return Button("Rematch", Rematch(), "game")
    return Button("New game", OpenGame())
