"""Brings a league's threads and games into line with what is stored.

Every step can be repeated, so a league is noted as up to date only once all of them are done.
"""

from bot.features.club.league_table import pairing_text, table_reply, thread_replaced_reply
from bot.service.dispatcher import Dispatcher
from bot.stored_records import Game, League, ThreadGame
from bot.ui.buttons import Press
from bot.ui.fitting import lay_out
from bot.ui.reply import Caller, Reply
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.record import replace
from rules.table.leagues import Fixture, SettleForLeague

THE_LEAGUE = Player("the league", "The league")


async def update_league(dispatcher: Dispatcher, channel: str) -> League | None:
    """Settle, move and open the league's games as needed, and return the updated league."""
    leagues = dispatcher.store.leagues
    if not (league := await leagues.find(channel)):
        return None
    trouble = None
    try:
        stranded = await leagues.stranded(league)
        for fixture in league.fixtures:
            if fixture not in stranded:
                await _end_unplayed_game(dispatcher, league, fixture)
        for fixture in stranded:
            await _replace_thread(dispatcher, league, fixture)
        for fixture in league.in_play:
            if not fixture.game:
                await dispatcher.threads.open(_thread_game(league, fixture))
    except Refusal as refusal:
        trouble = f"This round's threads are held up, and I will keep trying. {refusal}"
    await leagues.note_trouble(league, trouble)
    now = await leagues.find(channel)
    # What was decided or moved meanwhile may have more to settle or open.
    moved_on = now and _progress(now) != _progress(league)
    return await update_league(dispatcher, channel) if moved_on else now


def table_message(league: League) -> Reply:
    """Lay out a league's table. It belongs to no game, so its buttons never go stale."""
    no_game = Game(league.channel, 1, league.server, "", 0, State())
    return replace(lay_out(table_reply(league), no_game), table_of=league.id)


def _progress(league: League) -> tuple[int, list[tuple[str | None, str | None]]]:
    return league.id, [(each.outcome, each.channel) for each in league.fixtures]


def _thread_game(league: League, fixture: Fixture) -> ThreadGame:
    name = f"Round {fixture.round}: {pairing_text(league, fixture)}"
    where = (league.cause(fixture), league.channel, league.server, name)
    players = league.players(fixture)
    return ThreadGame(*where, league.terms, players["Red"], players["Blue"], league=True)


async def _replace_thread(dispatcher: Dispatcher, league: League, fixture: Fixture) -> None:
    """Move a game out of its deleted thread, and call its players to the new one."""
    assert fixture.game
    wanted = _thread_game(league, fixture)
    wanted = replace(wanted, key=f"{wanted.key} after {fixture.channel}")
    thread = await dispatcher.threads.move(wanted, fixture.game)
    if not fixture.outcome and (game := await dispatcher.store.games.latest(thread)):
        await dispatcher.threads.call(thread, lay_out(thread_replaced_reply(league, fixture), game))
    await dispatcher.store.leagues.note_thread(league, fixture, thread)


async def _end_unplayed_game(dispatcher: Dispatcher, league: League, fixture: Fixture) -> None:
    """End a game whose fixture was decided without being played out."""
    if not (fixture.channel and fixture.outcome and fixture.how) or fixture.how == "played":
        return
    state = await dispatcher.state_of(fixture.channel)
    if state.result or not state.league:
        return
    caller = Caller(THE_LEAGUE, fixture.channel, league.server)
    reply = await dispatcher.handle(caller, Press(SettleForLeague(fixture.outcome, fixture.how)))
    if not reply.ok:
        raise Refusal(reply.text)
    await dispatcher.threads.tell(fixture.channel, reply, THE_LEAGUE)
