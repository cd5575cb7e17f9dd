"""Opens a rematch, and chooses who sits where in it."""

from bot.features.context import Context, answer
from bot.stored_records import Step
from bot.ui.queries.general import Rematch
from bot.ui.reply import Reply
from rules.core.players import COMPUTER
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.weather import WEATHER
from rules.record import replace
from rules.table.rematch import OpenOnTerms, rematch_terms
from rules.table.seats import Ready, players_and_referee
from rules.table.secrets import open_secrets
from rules.table.set_up import only_ready_is_left
from rules.weather.rolling import RollWeather


@answer.register
async def _open_rematch(query: Rematch, context: Context) -> Reply:
    if not (context.state.result and context.state.scenario):
        raise Refusal("A rematch follows a game that is over.", remedy=Remedy.SEE_STATUS)
    set_up = await _last_set_up(context)
    return await context.commit(*await context.in_worker(_rematch_steps, context, set_up))


async def _last_set_up(context: Context) -> State:
    """Return the state just before the game's first turn.

    A binary search finds it, since the turn never goes down over the orders that have not been
    undone.
    """
    game = context.game
    standing = (await context.store.games.standing(game, 0))[::-1]
    found, _ = await context.load_step(game.number, standing.pop(0))
    while standing:
        middle = len(standing) // 2
        then, _ = await context.load_step(game.number, standing[middle])
        if then.state.turn:
            standing = standing[:middle]
        else:
            found, standing = then, standing[middle + 1 :]
    return found.state


def _rematch_steps(context: Context, set_up: State) -> list[Step]:
    """Return the steps that open a rematch.

    It starts from the old game's whole set-up state, so nothing has to be listed to be kept. An
    onlooker gets the same terms, but cannot seat the old players.
    """
    end, terms = context.state, rematch_terms(set_up, context.state)
    seats = end.seats
    if context.player.id not in (player.id for player in players_and_referee(end)):
        seats = tuple(seat for seat in seats if seat.player == COMPUTER)
        terms = replace(terms, referee=None, past_referees=())
    steps = [context.resolve(context.next_game(), OpenOnTerms(terms, seats))]
    state = open_secrets(steps[0][0].state)  # both forces were seen in the last game
    if COMPUTER in state.players() and state.seat_of(context.player) and only_ready_is_left(state):
        if (old := set_up.weather) and old.season and not state.weather:
            cold = old.table == WEATHER.climate.too_cold_for_lizardmen
            context.add_step(steps, RollWeather(old.season, cold_anyway=cold))
        context.add_step(steps, Ready())
        if steps[-1][0].state.forces_are_fixed:  # that only locked the list
            context.add_step(steps, Ready())
    return steps
