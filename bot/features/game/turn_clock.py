"""Words a game's clock: its length, its deadlines, and a player's running out of time."""

from collections.abc import Iterator, Sequence

from bot.base.clock import DAY, HOUR
from bot.base.timers import Timer
from bot.stored_records import Game
from bot.ui.fitting import fits_a_page
from bot.ui.markup import bold, local_time, small
from bot.ui.narration import tell
from rules.core.options import Options
from rules.core.players import Seat
from rules.core.state import State
from rules.core.words import count, join_words
from rules.data.turn_clock import TURN_CLOCK
from rules.table.turn_clock import TimeRanOut, is_last_chance


@tell.register
def _tell_time_ran_out(event: TimeRanOut) -> Iterator[str]:
    ran_out = bold(f"{event.player.name}'s time ran out")
    if event.gives_up:
        cause = f" {event.missed} times in a row"
        is_stuck = event.in_set_up and event.missed < TURN_CLOCK.misses_to_concede
        yield f"{ran_out}{', and I could not set up for them' if is_stuck else cause}."
    elif event.in_set_up:
        yield f"{ran_out}, so I set up for them."
    else:
        what = "end their turn, with nothing moved" if event.on_own_map else "play their turn"
        yield f"{ran_out}, so I {what}."
        most = TURN_CLOCK.misses_to_concede
        yield small(f"They have missed {event.missed} in a row. Missing {most} concedes the game.")


def clock_term(options: Options) -> list[str]:
    """Return what a challenge or a league says about its clock, if it has one."""
    return [f"a clock of {clock_length(options)}"] if options.clock_days else []


def clock_length(options: Options) -> str:
    return f"{count(options.clock_days, 'day')} a turn"


def away_time_left(timer: Timer, after: int = 0) -> str:
    """Write how long absences may still stop a player's clock, once this much more is used."""
    days, hours = divmod(round(max(0, timer.away_left - after) / HOUR), DAY // HOUR)
    parts = (count(days, "day") if days or not hours else "", count(hours, "hour") if hours else "")
    return join_words(filter(None, parts))


def deadline_lines(game: Game) -> Iterator[str]:
    """Yield when each player's time runs out, and what follows. Players may share a line."""
    state, timers = game.state, game.timers
    if not timers or timers.turn != state.turn:  # an earlier version has the newest timers
        return
    names: dict[str, list[str]] = {}
    for seat in state.seats:
        if (timer := timers.of(seat.player.id)) and (deadline := timers.deadline(timer.player)):
            asking = ", if their request is not answered" if timer.mode == "asking" else ""
            text = f"{local_time(deadline)}{asking}. Then {_consequence(state, seat)}."
            names.setdefault(text, []).append(seat.player.name)
    for text, players in names.items():
        yield f"Time runs out for {join_words(players)} {text}"


def with_deadlines(lines: Sequence[str], game: Game) -> list[str]:
    """Add the deadlines after a reply's lines, or after its first if it takes several pages."""
    deadlines = list(deadline_lines(game))
    place = len(lines) if not deadlines or fits_a_page([*lines, *deadlines]) else 1
    return [*lines[:place], *deadlines, *lines[place:]]


def _consequence(state: State, seat: Seat) -> str:
    if is_last_chance(seat):
        return bold("they lose their seat" if state.players(seat.side)[1:] else "they concede")
    if not state.turn:
        return "I set up for them"
    return "I play the turn" if state.mapped else "I end the turn"
