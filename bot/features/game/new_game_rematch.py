"""Playing the last game again."""

from bot.features.context import Context, answer
from bot.records import Step
from bot.ui.queries.general import Rematch
from bot.ui.reply import Reply
from rules.core.players import COMPUTER
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.weather import WEATHER
from rules.record import replace
from rules.table.rematch import OpenOnTerms, same_terms
from rules.table.seats import Ready
from rules.table.seats_identity import present
from rules.table.set_up import is_complete
from rules.weather.rolling import RollWeather


@answer.register
async def _rematch(query: Rematch, context: Context) -> Reply:
    if not (context.state.result and context.state.scenario):
        raise Refusal("A rematch follows a game that is over.", remedy=Remedy.SEE_STATUS)
    set_up = await _last_set_up(context)
    return await context.commit(*await context.in_worker(_steps, context, set_up))


async def _last_set_up(context: Context) -> State:
    """The game just before its first turn. Over the orders that stand, turns only go up."""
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


def _steps(context: Context, set_up: State) -> list[Step]:
    """An onlooker gets the same terms, and cannot sign others up for them."""
    end, terms = context.state, same_terms(set_up, context.state)
    seats = end.seats
    if context.player.id not in (each.id for each in present(end)):
        seats = tuple(seat for seat in seats if seat.player == COMPUTER)
        terms = replace(terms, referee=None, chaired=())
    steps = [context.resolve(context.next_game(), OpenOnTerms(terms, seats))]
    state = steps[0][0].state
    if COMPUTER in state.players() and state.seat_of(context.player) and is_complete(state):
        if (old := set_up.weather) and old.season and not state.weather:
            cold = old.table == WEATHER.climate.too_cold_for_lizardmen
            context.follow(steps, RollWeather(old.season, cold_anyway=cold))
        context.follow(steps, Ready())
    return steps
