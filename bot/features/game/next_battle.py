"""Handles `/game next`, which opens the next battle of a campaign."""

from bot.features.context import Context, answer
from bot.features.game.new_game import find_scenario_name
from bot.features.game.scenario_files import OFFERED
from bot.stored_records import Game, Step
from bot.ui.queries.general import NextBattle
from bot.ui.reply import Reply
from rules.core.limits import LIMITS, check_number
from rules.core.permissions import Viewpoint, check_player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.table.campaigns import (
    OpenNextBattle,
    ReplaceSetUp,
    battles_so_far,
    games_to_follow,
    was_fought,
)
from rules.table.secrets import open_secrets

MOST_ENTRIES = 100  # a set-up with more is too far on to be replaced


@answer.register
async def _open_next_battle(query: NextBattle, context: Context) -> Reply:
    check_number("The points", query.points, WARSHIP.min_points, LIMITS.army_points)
    chosen = await context.load_game(query.game)
    if not context.state.result:
        await _check_may_replace(context, chosen, query)
    state, last = chosen.state, await _last_battle(context, chosen)
    check_player(Viewpoint(state, context.player))
    scenario = OFFERED[find_scenario_name(query.scenario)] if query.scenario else state.scenario
    assert scenario
    ends = {last.number: last.state}
    for number in games_to_follow(battles_so_far(last.state, last.number), scenario):
        if number and number not in ends:
            ends[number] = (await _load_battle(context, number)).state
    # What an earlier set-up of this same battle settled is not chosen or rolled again.
    earlier = await _earlier_set_ups(context, last)
    weather = next((one.weather for one in earlier if one.weather and one.weather.table), None)
    new_forces = (one for one in earlier if one.kind == scenario.kind and not one.has_survivors)
    points = query.points or next((one.points for one in new_forces), None)
    order = OpenNextBattle(
        scenario, ends, open_secrets(state).seats, state.referee, points, weather
    )
    return await context.commit(*await context.in_worker(_opening_steps, context, order))


async def _check_may_replace(context: Context, chosen: Game, query: NextBattle) -> None:
    """Refuse unless the game in progress is a campaign's set-up that this player may replace.

    Between rivals, whoever opened it may until anyone sets up. The others may until they do.
    """
    game, state = context.game, context.state
    if not state.campaign or state.turn or chosen is not game:
        raise Refusal("The next battle follows a game that is over.", remedy=Remedy.SEE_STATUS)
    if not (query.scenario or query.points):
        raise Refusal(
            "The next battle is open already. Give a `scenario` to fight another in its place.",
            remedy=Remedy.SEE_STATUS,
        )
    if state.has_rivals and game.basis > 1 and await _may_have_given_an_order(context):
        raise Refusal(
            "Set-up has begun, so this battle stands. If both sides agree to `/game end` "
            "before it starts, it does not count."
        )


async def _may_have_given_an_order(context: Context) -> bool:
    """Return whether this player has given an order in this game, or it is too long to check."""
    game = context.game
    if game.version > MOST_ENTRIES:
        return True
    entries = await context.store.games.entries(game, 1, game.version, None)
    return any(entry.is_order and entry.player.id == context.player.id for entry in entries)


async def _last_battle(context: Context, game: Game) -> Game:
    """Return this game if it was fought, or else the battle of its campaign that came before it."""
    if was_fought(game.state):
        return game
    if game.state.campaign:
        return await _load_battle(context, game.state.campaign.battles[-1].game)
    cause = "had no turn" if game.state.scenario else "was not opened with `/game new`"
    raise Refusal(f"That game {cause}, so no campaign can go on from it.")


async def _earlier_set_ups(context: Context, last: Game) -> list[State]:
    """Return the unfought games that followed a battle, newest first. Refuse if one was fought."""
    set_ups = []
    for number in range(context.game.number, last.number, -1):
        state = (await context.load_game(number)).state
        if state.campaign and last.number in (battle.game for battle in state.campaign.battles):
            if was_fought(state):
                raise Refusal(
                    f"That campaign has gone on since. Its latest battle is game {number}."
                )
            set_ups.append(state)
    return set_ups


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
    return [context.resolve(context.game, ReplaceSetUp(), f"{opening[1].cause}-end"), opening]
