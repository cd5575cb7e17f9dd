"""The wording of a game's opening, seats, switches, turns, score and end."""

from collections.abc import Iterable, Iterator

from bot.stored_records import Entry
from bot.ui.markup import bold, small
from bot.ui.narration import result_text, tell, ungiven_order_lines
from rules.core.orders import LinesSkipped, Removed
from rules.core.pieces import SIDES, Side
from rules.core.rulebook import about_switch
from rules.core.state import State
from rules.core.words import count, join_words, number, quoted
from rules.data.victory import VICTORY
from rules.land.table_quarters import held_quarters
from rules.land.victory import winning_lead
from rules.table.ending import GameEnded, Prize, list_prizes, total_points
from rules.table.leagues import LeagueSettled
from rules.table.new_game import GameOpened, LevelSet, Paired
from rules.table.rematch import TermsKept
from rules.table.seats import BecameReferee, Joined, Left, Readied
from rules.table.secret_events import KeptSecret, StandingOrdersKept
from rules.table.set_up import ReadyWithdrawn
from rules.table.switches import FleetRepriced, OptionSet, RulesChosen
from rules.table.turns import (
    FightsUnfought,
    OrdersUngiven,
    PlayerDone,
    RolledOff,
    ShotsUnfired,
    TurnBegan,
    TurnForced,
)


@tell.register
def _tell_game_opened(event: GameOpened) -> Iterator[str]:
    yield bold(event.title)
    force = "an army" if event.on_land else "a fleet"
    terms = [f"{event.points} points {force}"] if event.points else []
    terms += [count(event.rounds, "round")] if event.rounds else []
    yield event.objective + (f" {', '.join(terms)}." if terms else "")
    if event.targets:
        worths = (f"{name} {worth}" for name, worth in event.targets.items())
        yield f"Points for setting alight: {join_words(worths)}."


@tell.register
def _tell_terms_kept(event: TermsKept) -> Iterator[str]:
    seats, forces = ["seats"] if event.players else [], ["forces"] if event.forces else []
    weather = [f"weather ({event.weather})"] if event.weather else []
    kept = join_words((*seats, *forces, "ground", "rules", *weather))
    yield f"It is fought with the same {kept}."


@tell.register
def _tell_paired(event: Paired) -> Iterator[str]:
    yield f"This thread is for {join_words(player.name for player in event.players)}'s game."


@tell.register
def _tell_option_set(event: OptionSet) -> Iterator[str]:
    yield f"{event.by} changed {bold(event.name)} from {event.old} to {bold(event.new)}."
    yield small(about_switch(event.name))


@tell.register
def _tell_rules_chosen(event: RulesChosen) -> Iterator[str]:
    what = "our club rules" if event.name == "club" else "the rules as written"
    yield f"{event.by} chose {bold(what)}."
    yield small(f"{join_words(f'{name} {value}' for name, value in event.switches.items())}.")


@tell.register
def _tell_level_set(event: LevelSet) -> Iterator[str]:
    yield f"{event.by} set the computer's level to {bold(event.level)}."


@tell.register
def _tell_fleet_repriced(event: FleetRepriced) -> Iterator[str]:
    fleet = f"{event.player.name if event.player else event.side}'s fleet"
    if event.new != event.old:
        yield f"{fleet} now costs {number(event.new)} points, and was {number(event.old)}."
    if event.spare:
        yield f"{bold(f'{number(event.spare)} points are unspent.')} Add to it, or take another."
    if event.fault:
        yield f"{bold(f'{fleet} is not legal under these rules.')} {event.fault}"
    elif event.new == event.old:
        yield f"{fleet} is legal now."


@tell.register
def _tell_joined(event: Joined) -> Iterator[str]:
    ships = f", and takes command of {join_words(event.ships)}" if event.ships else ""
    yield f"{bold(f'{event.player} joins {event.side}')}{ships}."


@tell.register
def _tell_left(event: Left) -> Iterator[str]:
    seat = event.side or "the referee's chair"
    if event.by == event.player:
        yield bold(f"{event.player} leaves {seat}.")
    else:
        yield bold(f"{event.by} removes {event.player} from {seat}.")
    if event.ships:
        heir = event.heir or f"whoever next joins {event.side}"
        yield f"Command of {join_words(event.ships)} passes to {heir}."
    if event.may_lose:
        yield f"Until someone joins {seat}, the other side can win with `/game end`."
    if event.lost_secrets:
        yield small(
            f"{event.side}'s hidden {event.lost_secrets} is gone. `/game undo` restores it."
        )


@tell.register
def _tell_kept_secret(event: KeptSecret) -> Iterator[str]:
    yield "A private order."


@tell.register
def _tell_standing_orders_kept(event: StandingOrdersKept) -> Iterator[str]:
    yield "Its standing orders are set, and only your side sees them."


@tell.register
def _tell_readied(event: Readied) -> Iterator[str]:
    doubt = f", with {count(event.guessed, 'profile')} still guessed" if event.guessed else ""
    waiting = waiting_sentence(event.waiting, event.vacant)
    yield f"{event.player} is ready{doubt}. {waiting}".rstrip()


def waiting_sentence(players: Iterable[str], vacant: Iterable[Side]) -> str:
    """Write "Waiting for ..." with these players and empty sides, or nothing if there are none."""
    who = join_words((*players, *(f"a {side} player" for side in vacant)))
    return f"Waiting for {who}." if who else ""


@tell.register
def _tell_ready_withdrawn(event: ReadyWithdrawn) -> Iterator[str]:
    names = join_words(player.name for player in event.players)
    what = join_words(event.changed) or "terms"
    again = "lock" if event.were_locked else "press Ready"
    yield f"That changes the {what}, so {bold(f'{names} must {again} again')}."


@tell.register
def _tell_became_referee(event: BecameReferee) -> Iterator[str]:
    old = f", in place of {event.replacing}" if event.replacing else ""
    yield f"{bold(f'{event.player} is the referee')}{old}."


def score_line(won: tuple[Prize, ...]) -> str:
    """Write each side's points from these prizes."""
    return ", ".join(f"{side} {number(points)}" for side, points in total_points(won).items())


def running_score(state: State) -> str:
    """Write the score so far, how much of it is for table quarters, and the lead that wins."""
    lead, holders = winning_lead(state), list(held_quarters(state).values())
    held = join_words(f"{side} {holders.count(side)}" for side in SIDES if side in holders)
    when = "at the end" if state.result else "now"
    quarters = f" That counts {VICTORY.quarter} for each table quarter held {when}: {held}."
    needed = f" A win takes a lead of {number(lead)}." if lead else ""
    return f"Score: {score_line(list_prizes(state))}.{quarters if held else ''}{needed}"


def is_score_worth_showing(state: State) -> bool:
    """Return whether anything has scored. Table quarters alone count only in the last round."""
    quarters = 0 if state.round == state.rounds else len(held_quarters(state))
    return len(list_prizes(state)) > quarters


def is_league_ruling(entry: Entry) -> bool:
    """Return whether an entry records a league's decision, which no undo takes back."""
    return any(isinstance(event, LeagueSettled) for event in entry.events)


@tell.register
def _tell_league_settled(event: LeagueSettled) -> Iterator[str]:
    yield {
        "awarded": "The league has awarded this game.",
        "forfeit": "A player has left the league, and forfeits this game.",
        "abandoned": "The league has been ended, so this game no longer counts. You can play on.",
    }[event.how]


@tell.register
def _tell_game_ended(event: GameEnded) -> Iterator[str]:
    names = join_words(player.name for player in event.winners)
    victors = f". Victory to {names}" if names else ""
    decided = "the players agree the result" if event.unscored else result_text(event.result)
    yield bold(f"The game is over: {decided}{victors}")
    decider = ", so the score decides" if event.winning_lead is None else ""
    yield {
        "rounds": "The last round has been played.",
        "wiped out": f"A side has nothing left to fight with{decider}.",
        "conceded": f"{event.by} conceded, so the score does not decide it."
        if event.prizes
        else f"{event.by} conceded.",
        "agreed": "Both sides agreed to end it.",
        "ended": f"{event.by} ended it.",
    }[event.result.how]
    if event.unscored:
        yield "No unit had points, so there is no score."
    if event.prizes:
        lead = (
            f". A win takes a lead of {number(event.winning_lead)}." if event.winning_lead else ""
        )
        yield bold(f"Score: {score_line(event.prizes)}") + lead
    for prize in sorted(event.prizes, key=lambda prize: prize.side != "Red"):
        yield f"• {prize.side} {number(prize.points)}: {prize.name}, {prize.why}."


@tell.register
def _tell_turn_began(event: TurnBegan) -> Iterator[str]:
    yield bold(f"Round {event.round}, {event.side}'s turn")


@tell.register
def _tell_removed(event: Removed) -> Iterator[str]:
    yield f"{event.by} took {bold(event.subject)} off the table."


@tell.register
def _tell_lines_skipped(event: LinesSkipped) -> Iterator[str]:
    yield small(f"Passed over, as headings: {join_words(map(quoted, event.lines), most=5)}.")


@tell.register
def _tell_rolled_off(event: RolledOff) -> Iterator[str]:
    rolls = ", then ".join(f"Red {red}, Blue {blue}" for red, blue in event.faces)
    yield f"{event.first} wins the roll for the first turn ({rolls})."


@tell.register
def _tell_turn_forced(event: TurnForced) -> Iterator[str]:
    yield f"{bold(f'{event.by} moved the game on')} without waiting."


@tell.register
def _tell_player_done(event: PlayerDone) -> Iterator[str]:
    yield f"{event.player} is done. The turn waits for {join_words(event.waiting)}."


@tell.register
def _tell_shots_unfired(event: ShotsUnfired) -> Iterator[str]:
    yield f"Your turn is not over: {join_words(event.ships)} can still fire. End it again to pass."


@tell.register
def _tell_orders_ungiven(event: OrdersUngiven) -> Iterator[str]:
    yield "Your turn is not over. End it again to leave this undone:"
    yield from ungiven_order_lines(event)


@tell.register
def _tell_fights_unfought(event: FightsUnfought) -> Iterator[str]:
    fights = join_words((f"{unit} against {enemy}" for unit, enemy in event.fights), most=5)
    yield f"Your turn is not over: still to fight, {fights}. End it again, and I roll the dice."
