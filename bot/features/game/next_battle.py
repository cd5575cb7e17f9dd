"""Handles `/game next`, which opens the next battle of a campaign."""

from bot.features.context import Context, answer
from bot.features.game.new_game import find_scenario_name
from bot.store.scenarios import OFFERED
from bot.stored_records import Game, Step
from bot.ui.queries.general import NextBattle
from bot.ui.reply import Reply
from rules.core.permissions import Viewpoint, check_player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import Weather
from rules.table.campaigns import OpenNextBattle, battles_so_far, games_to_follow, was_fought
from rules.table.ending import EndGame
from rules.table.secrets import open_secrets


@answer.register
async def _open_next_battle(query: NextBattle, context: Context) -> Reply:
    chosen = await context.load_game(query.game)
    _check_may_follow(context, chosen, query)
    state, last = chosen.state, await _last_battle(context, chosen)
    scenario = OFFERED[find_scenario_name(query.scenario)] if query.scenario else state.scenario
    assert scenario
    ends = {last.number: last.state}
    for number in games_to_follow(battles_so_far(last.state, last.number), scenario):
        if number and number not in ends:
            ends[number] = (await _load_battle(context, number)).state
    seats, weather = open_secrets(state).seats, await _rolled_since(context, last, chosen)
    order = OpenNextBattle(scenario, ends, seats, state.referee, query.points, weather)
    return await context.commit(*await context.in_worker(_opening_steps, context, order))


def _check_may_follow(context: Context, chosen: Game, query: NextBattle) -> None:
    """Refuse unless the channel's game is over, or is a campaign's set-up that may be replaced."""
    state = context.state
    if not state.result:
        if not (state.campaign and not state.turn and chosen is context.game):
            raise Refusal("The next battle follows a game that is over.", remedy=Remedy.SEE_STATUS)
        if not (query.scenario or query.points):
            raise Refusal(
                "The next battle is open already. Give a `scenario` to fight another in its place.",
                remedy=Remedy.SEE_STATUS,
            )
        if state.has_rivals and context.game.basis > 1:
            raise Refusal(
                "Set-up has begun, so this battle stands. If both sides agree to `/game end` "
                "before it starts, it does not count."
            )
    if not (chosen.state.campaign or was_fought(chosen.state)):
        raise Refusal(
            "A campaign goes on from a battle that was opened with `/game new` and then played."
        )
    check_player(Viewpoint(chosen.state, context.player))


async def _last_battle(context: Context, game: Game) -> Game:
    """Return this game if it was fought, or else the battle of its campaign that came before it."""
    if was_fought(game.state):
        return game
    return await _load_battle(context, battles_so_far(game.state)[-1].game)


async def _rolled_since(context: Context, last: Game, chosen: Game) -> Weather | None:
    """Return any weather rolled for a set-up after the last battle, which is not rolled again."""
    for number in range(chosen.number, last.number, -1):
        state = (await context.load_game(number)).state
        if state.campaign and not was_fought(state) and state.weather and state.weather.table:
            return state.weather
    return None


async def _load_battle(context: Context, number: int) -> Game:
    game = await context.load_game(number)
    if game.damaged or not was_fought(game.state):
        raise Refusal(f"Game {number} is damaged, so this campaign cannot go on from it.")
    return game


def _opening_steps(context: Context, order: OpenNextBattle) -> list[Step]:
    """Return the step that opens the battle, after one that ends any set-up that it replaces."""
    opening = context.resolve(context.next_game(), order)
    if context.state.result:
        return [opening]
    return [context.resolve(context.game, EndGame(), f"{opening[1].cause}-end"), opening]
