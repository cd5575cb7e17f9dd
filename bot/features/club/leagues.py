"""Handles the `/league` commands: new, join, leave, start, table, end and award."""

from collections.abc import Sequence
from typing import Literal

from bot.base import clock
from bot.features.club.league_table import (
    TABLE_BUTTON,
    entry_buttons,
    pairing_text,
    results_reply,
    round_lines,
    table_reply,
)
from bot.features.context import Context, answer
from bot.features.game.new_game import resolve_terms
from bot.stored_records import Game, League, is_on_discord
from bot.ui.markup import bold
from bot.ui.queries.club import (
    AwardGame,
    EndLeague,
    JoinLeague,
    LeaveLeague,
    NewLeague,
    ProposeAward,
    ShowLeague,
    StartLeague,
)
from bot.ui.queries.general import Query
from bot.ui.reply import Button, Reply
from rules.core.dice import seal_of
from rules.core.limits import LIMITS
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.words import count
from rules.data.random_terrain import BATTLEFIELDS
from rules.parsing.names import first_free_name, fold_name, new_name
from rules.record import replace
from rules.table.leagues import LEAGUE, Fixture, Outcome, pair_round_robin
from rules.table.seats import find_player
from rules.table.set_up import waits_on

FEWEST_PLAYERS = 2


async def find_league(context: Context, button_league: int | None = None) -> League:
    """Return this channel's league.

    Refuse if there is none, or if a button was made for a different one.
    """
    league = await context.store.leagues.find(context.caller.channel)
    if not league:
        raise Refusal("This channel has no league. `/league new` opens one.")
    if button_league not in (None, league.id):
        raise Refusal("That button belongs to an earlier league. `/league table` shows this one.")
    return league


def check_not_over(league: League) -> None:
    if league.is_over:
        raise Refusal(f"{league.name} is over. `/league new` opens another.")


def check_organiser(context: Context, league: League, what: str) -> None:
    """Refuse anyone but the league's organiser or a manager of the channel."""
    if not (context.manager or context.player.id == league.organiser.id):
        raise Refusal(
            f"Only {league.organiser.name}, who organises {league.name}, or someone who may "
            f"manage the channel can {what}."
        )


def announce(*lines: str, buttons: Sequence[Button] = (), ping: Sequence[Player] = ()) -> Reply:
    """Return a public reply that also has the league's threads and table brought up to date."""
    buttons = buttons or [replace(TABLE_BUTTON, primary=True)]
    return Reply(lines, buttons, ping=ping, changes_league=True)


def ask_to_confirm(line: str, label: str, request: Query) -> Reply:
    """Return a private warning, with a red button that goes ahead with the request."""
    buttons = [Button(label, request, danger=True), replace(TABLE_BUTTON, primary=True)]
    return Reply([line], buttons, private=True)


@answer.register
async def _open_league(query: NewLeague, context: Context) -> Reply:
    caller, name = context.caller, new_name(query.name)
    terms = await resolve_terms(
        context, query.scenario, query.points, query.rules, query.sealed_lists, query.clock
    )
    if not terms.scenario.rounds:  # the next round waits for every game, so each must end
        terms = replace(terms, rounds=BATTLEFIELDS.rounds)
    await context.threads.check(caller.channel)
    if old := await context.store.leagues.find(caller.channel):
        if old.channel != caller.channel:
            raise Refusal(f"This thread belongs to {old.name}. Open a league in a channel.")
        if not old.is_over:
            raise Refusal(
                f"A channel has one league at a time, and this one has {old.name}. Use another "
                "channel, or `/league end`."
            )
        if old.fixtures:
            check_organiser(
                context, old, "replace its table. Another channel can have a league too"
            )
        if old.fixtures and query.confirmed != old.id:
            line = f"That erases the table of {old.name}. Its games are kept."
            return ask_to_confirm(line, "Confirm and replace", query.__replace__(confirmed=old.id))
    context.rate_limit("orders")
    key = int(seal_of(context.new_seed())[:12], 16)
    league = League(key, caller.channel, caller.server, name, caller.player, terms)
    await context.store.leagues.create(league)
    return announce(
        f"{caller.player.name} opens a league, {bold(name)}. `/league join` enters it.",
        buttons=entry_buttons(league),
    )


@answer.register
async def _join_league(query: JoinLeague, context: Context) -> Reply:
    league, player = await find_league(context, query.league), context.caller.player
    check_not_over(league)
    if league.fixtures:
        raise Refusal(f"{league.name} has started, and its games are paired. Join the next one.")
    if league.entrant(player):
        raise Refusal(f"You are in {league.name} already. `/league leave` takes you out.")
    if len(league.entrants) >= LIMITS.league_players:
        raise Refusal(
            f"A league has at most {LIMITS.league_players} players, and this one is full. "
            "`/league new` opens one in another channel."
        )
    context.rate_limit("orders")
    taken = {fold_name(entrant.player.name) for entrant in league.entrants}
    player = Player(player.id, first_free_name([player.name], taken))
    await context.store.leagues.enter(league, player)
    players = count(len(league.entrants) + 1, "player")
    line = f"{player.name} joins {bold(league.name)}, which has {players}."
    return announce(line, buttons=entry_buttons(league))


@answer.register
async def _leave_league(query: LeaveLeague, context: Context) -> Reply:
    league = await find_league(context, query.confirmed)
    check_not_over(league)
    entrant = league.entrant(context.player)
    if not entrant or entrant.dropped:
        raise Refusal(f"You are not in {league.name}. `/league table` shows who is.")
    left = sum(not fixture.outcome for fixture in league.fixtures if fixture.side_of(entrant))
    if league.fixtures and not left:
        raise Refusal(f"You have no games left in {league.name}, so nobody is waiting for you.")
    forfeits = f"forfeits {count(left, 'game')}"
    if left and not query.confirmed:
        line = f"That {forfeits}, and you cannot come back. Your results so far stand."
        return ask_to_confirm(line, "Confirm and drop out", LeaveLeague(league.id))
    context.rate_limit("orders")
    await context.store.leagues.withdraw(league, entrant)
    line = f"{entrant.player.name} leaves {bold(league.name)}"
    return announce(f"{line}, and {forfeits}." if left else f"{line}.")


@answer.register
async def _start_league(query: StartLeague, context: Context) -> Reply:
    league = await find_league(context, query.league)
    check_not_over(league)
    check_organiser(context, league, "start it")
    if league.fixtures:
        raise Refusal(f"{league.name} has started already. `/league table` has this round.")
    if len(league.entrants) < FEWEST_PLAYERS:
        raise Refusal(
            f"A league needs at least {FEWEST_PLAYERS} players. `/league join` enters it."
        )
    await context.threads.check(league.channel)
    context.rate_limit("orders")
    fixtures = pair_round_robin(league.entrants)
    await context.store.leagues.start(league, fixtures)
    size = f"{count(len(league.entrants), 'player')}, {count(fixtures[-1].round, 'round')}"
    return announce(
        f"{bold(f'{league.name} has started')}: {size}.",
        "Each game gets a thread, and a round opens when the one before is decided.",
    )


@answer.register
async def _show_league(query: ShowLeague, context: Context) -> Reply:
    league = await find_league(context)
    page = results_reply(league) if query.results else table_reply(league)
    return replace(page, private=True)


@answer.register
async def _end_league(query: EndLeague, context: Context) -> Reply:
    league, name = await find_league(context, query.confirmed), context.caller.player.name
    check_organiser(context, league, "end or erase it")
    if not query.confirmed and league.is_over:
        line = f"{league.name} is over. I can erase its table and players for good. Its games stay."
        return ask_to_confirm(line, "Confirm and erase", EndLeague(league.id, erase=True))
    if not query.confirmed:
        line = (
            f"That ends {league.name} with no winner. Its table stays as it is, and games in "
            "progress can be played out as friendlies."
        )
        return ask_to_confirm(line, "Confirm and end", EndLeague(league.id))
    context.rate_limit("orders")
    if query.erase:
        await context.store.leagues.erase(league)
        await context.store.purger.purge()
        return Reply([f"{name} erased the league {bold(league.name)}."])
    check_not_over(league)
    await context.store.leagues.end(league)
    return announce(f"{name} ends {bold(league.name)} early.")


@answer.register
async def _award_game(query: AwardGame, context: Context) -> Reply:
    league = await _find_league_to_award(context)
    here = [fixture for fixture in league.in_play if fixture.channel == context.caller.channel]
    if not query.player:
        outcomes: Sequence[Side | Literal["draw"]] = ["draw"] if query.draw else [*SIDES, "draw"]
        choices = [
            Button(
                _outcome_text(league, fixture, outcome),
                ProposeAward(league.id, fixture.number, outcome),
                menu="Award a game…",
                about=pairing_text(league, fixture),
            )
            for fixture in here or league.in_play
            for outcome in outcomes
        ]
        return Reply(list(round_lines(league, league.round or 0)), choices, private=True)
    named = find_player(query.player, [entrant.player for entrant in league.entrants])
    for fixture in league.in_play:
        for side, player in league.players(fixture).items():
            if player == named:
                award = ProposeAward(league.id, fixture.number, "draw" if query.draw else side)
                return await _propose_award(award, context)
    raise Refusal(f"{named.name} has no game to decide in round {league.round}. A result stands.")


@answer.register
async def _propose_award(query: ProposeAward, context: Context) -> Reply:
    league = await _find_league_to_award(context, query.league)
    decided = Refusal("That game has its result already. `/league table` shows it.")
    fixture = next((fixture for fixture in league.in_play if fixture.number == query.fixture), None)
    if not fixture:
        raise decided
    await _check_own_game(context, league, fixture, query.outcome)
    what = f"{pairing_text(league, fixture)}: {bold(_outcome_text(league, fixture, query.outcome))}"
    if not query.confirmed:
        line = f"That awards {what}. It is announced, ends their game, and cannot be taken back."
        return ask_to_confirm(line, "Confirm and award", query.__replace__(confirmed=True))
    context.rate_limit("orders")
    if not await context.store.leagues.award(league, fixture, query.outcome):
        raise decided
    judge = context.caller.player
    others = [player for player in league.players(fixture).values() if player.id != judge.id]
    return announce(f"{judge.name} awards {what}.", ping=others)


async def _find_league_to_award(context: Context, button_league: int | None = None) -> League:
    """Return the league in progress, if the caller may award its games."""
    league = await find_league(context, button_league)
    check_not_over(league)
    check_organiser(context, league, "award a game")
    if not league.fixtures:
        raise Refusal(f"{league.name} has no games yet. `/league start` pairs them.")
    return league


async def _check_own_game(
    context: Context, league: League, fixture: Fixture, outcome: Outcome
) -> None:
    """Refuse an award in the caller's own favour, unless their opponent has stalled."""
    entrant, games = league.entrant(context.player), context.store.games
    side = fixture.side_of(entrant) if entrant else None
    if not side or outcome == enemy_of(side) or (fixture.game and not fixture.channel):
        return
    if league.trouble and fixture in await context.store.leagues.stranded(league):
        return  # its thread is deleted and Discord refuses another, so it cannot be played
    game = await games.latest(fixture.channel) if fixture.channel else None
    if game and game.state.options.clock_days:
        raise Refusal(
            "You play in that game, and its clock will settle it if your opponent has gone. "
            "Someone else who may manage the channel can award it now."
        )
    if game and await _has_stalled(context, game, league.players(fixture)[enemy_of(side)]):
        return
    raise Refusal(
        f"You play in that game, so you can award yourself points only once it has waited "
        f"{count(LEAGUE.stalled_days, 'day')} on your opponent, and they have had time to answer a "
        "reminder. Someone else who may manage the channel can award it now."
    )


async def _has_stalled(context: Context, game: Game, opponent: Player) -> bool:
    """Return whether the game has waited too long on this opponent alone, despite a reminder."""
    if [player.id for player in waits_on(game.state)] != [opponent.id]:
        return False
    settings = await context.store.reminders.settings(game.channel, opponent.id)
    if is_on_discord(game.channel) and not settings.was_warned(game, clock.now()):
        return False
    # Asides such as a loose roll are no play, so they do not restart the wait.
    (last,) = await context.store.games.entries(game, game.basis, game.basis)
    since = game.waiting_since or last.at
    if not game.state.turn:  # in set-up, any order restarts it
        since = max(since, last.at)
    return clock.now() - since >= LEAGUE.stalled_days * clock.DAY


def _outcome_text(league: League, fixture: Fixture, outcome: Side | Literal["draw"]) -> str:
    return "a draw" if outcome == "draw" else f"{league.players(fixture)[outcome].name} wins"
