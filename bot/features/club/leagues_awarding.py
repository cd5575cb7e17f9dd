"""Awarding a league's stalled game."""

from collections.abc import Sequence
from typing import Literal

from bot.base import clock
from bot.features.club.league_table import pairing, round_lines
from bot.features.club.leagues import (
    announce,
    ask_first,
    check_not_over,
    check_organiser,
    league_here,
)
from bot.features.context import Context, answer
from bot.records import Game, is_on_discord
from bot.records_league import League
from bot.ui.markup import bold
from bot.ui.queries.club import AwardGame, ProposeAward
from bot.ui.reply import Button, Reply
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.words import count
from rules.table.leagues_league import LEAGUE, Fixture, Outcome
from rules.table.seats_identity import find_player
from rules.table.set_up_waiting import waits_on


@answer.register
async def _award(query: AwardGame, context: Context) -> Reply:
    league = await _league_to_judge(context)
    here = [each for each in league.in_play if each.channel == context.caller.channel]
    if not query.player:
        outcomes: Sequence[Side | Literal["draw"]] = ["draw"] if query.draw else [*SIDES, "draw"]
        choices = [
            Button(
                _in_words(league, fixture, outcome),
                ProposeAward(league.id, fixture.number, outcome),
                menu="Award a game…",
                about=pairing(league, fixture),
            )
            for fixture in here or league.in_play
            for outcome in outcomes
        ]
        return Reply(list(round_lines(league, league.round or 0)), choices, private=True)
    named = find_player(query.player, [each.player for each in league.entrants])
    for fixture in league.in_play:
        for side, player in league.players(fixture).items():
            if player == named:
                award = ProposeAward(league.id, fixture.number, "draw" if query.draw else side)
                return await _propose(award, context)
    raise Refusal(f"{named.name} has no game to decide in round {league.round}. A result stands.")


@answer.register
async def _propose(query: ProposeAward, context: Context) -> Reply:
    league = await _league_to_judge(context, query.league)
    decided = Refusal("That game has its result already. `/league table` shows it.")
    fixture = next((each for each in league.in_play if each.number == query.fixture), None)
    if not fixture:
        raise decided
    await _check_own_game(context, league, fixture, query.outcome)
    what = f"{pairing(league, fixture)}: {bold(_in_words(league, fixture, query.outcome))}"
    if not query.confirmed:
        line = f"That awards {what}. It is announced, ends their game, and cannot be taken back."
        return ask_first(line, "Confirm and award", query.__replace__(confirmed=True))
    context.rate_limit("orders")
    if not await context.store.leagues.award(league, fixture, query.outcome):
        raise decided
    judge = context.caller.player
    others = [each for each in league.players(fixture).values() if each.id != judge.id]
    return announce(f"{judge.name} awards {what}.", ping=others)


async def _league_to_judge(context: Context, pressed: int | None = None) -> League:
    league = await league_here(context, pressed)
    check_not_over(league)
    check_organiser(context, league, "award a game")
    if not league.fixtures:
        raise Refusal(f"{league.name} has no games yet. `/league start` pairs them.")
    return league


async def _check_own_game(
    context: Context, league: League, fixture: Fixture, outcome: Outcome
) -> None:
    """A judge who plays may give their game away, but gains only from an opponent who stalls."""
    entrant, games = league.entrant(context.player), context.store.games
    side = fixture.side_of(entrant) if entrant else None
    if not side or outcome == enemy_of(side) or (fixture.game and not fixture.channel):
        return
    if league.trouble and fixture in await context.store.leagues.stranded(league):
        return  # its thread is deleted and Discord refuses another, so it cannot be played
    game = await games.latest(fixture.channel) if fixture.channel else None
    if game and await _has_stalled(context, game, league.players(fixture)[enemy_of(side)]):
        return
    raise Refusal(
        f"You play in that game, so you can award yourself points only once it has waited "
        f"{count(LEAGUE.stalled_days, 'day')} on your opponent, and they have had time to answer a "
        "reminder. Someone else who may manage the channel can award it now."
    )


async def _has_stalled(context: Context, game: Game, opponent: Player) -> bool:
    if [each.id for each in waits_on(game.state)] != [opponent.id]:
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


def _in_words(league: League, fixture: Fixture, outcome: Side | Literal["draw"]) -> str:
    return "a draw" if outcome == "draw" else f"{league.players(fixture)[outcome].name} wins"
