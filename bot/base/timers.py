"""Measures how much of their time each player of a game with a clock has used.

Times are whole seconds. They are kept outside the game's state, so an undo gives none back.
"""

from typing import Literal

from bot.base.clock import DAY, HOUR
from rules.core.players import Player
from rules.core.state import State
from rules.data.turn_clock import TURN_CLOCK
from rules.record import Record, replace
from rules.table.set_up import changed_terms
from rules.table.turn_clock import players_on_the_clock


class Timer(Record):
    """One player's time, as it stood at `Timers.since`."""

    player: str  # their id
    mode: Literal["stopped", "running", "asking"] = "stopped"
    used: int = 0  # in this turn
    waited: int = 0  # for answers to their requests, in this turn
    away: int = 0  # how long their absence has still to last
    away_used: int = 0  # for how long absences have stopped their clock, in this game
    agreed: bool = True  # false from when `_yet_to_agree` names this player, until they are ready

    @property
    def away_left(self) -> int:
        """Return for how much longer absences may stop this player's clock."""
        return TURN_CLOCK.away_days * DAY - self.away_used

    def pauses(self, limit: int) -> tuple[int, int]:
        """Return how long the clock will stand still for a request, and then for an absence.

        Requests stop it for at most as long as a turn may take, so none can stall the game.
        """
        for_request = limit - self.waited if self.mode == "asking" else 0
        return for_request, min(max(0, self.away - for_request), self.away_left)

    def after(self, seconds: int, limit: int) -> "Timer":
        """Return the timer as it stands this much later."""
        timer = replace(self, away=max(0, self.away - seconds))
        if self.mode == "stopped":
            return timer
        for_request, for_absence = self.pauses(limit)
        waited = min(seconds, for_request)
        absent = min(seconds - waited, for_absence)
        return replace(
            timer,
            used=self.used + seconds - waited - absent,
            waited=self.waited + waited,
            away_used=self.away_used + absent,
        )


class Timers(Record):
    """The timers of everyone who has had a seat since a game got its clock."""

    since: int
    downtime: int  # the bot's total downtime that `since` already allows for
    limit: int = 0  # the time for a turn
    turn: int = 0
    old_requests: tuple[int, ...] = ()  # those made before this turn, which stop no clock
    players: tuple[Timer, ...] = ()

    def of(self, player: str) -> Timer | None:
        return next((timer for timer in self.players if timer.player == player), None)

    def deadline(self, player: str) -> int | None:
        """Return when a player's time runs out if nothing happens, or None if it does not."""
        timer = self.of(player)
        if not timer or timer.mode == "stopped":
            return None
        return self.since + sum(timer.pauses(self.limit)) + self.limit - timer.used

    def reminder_time(self, player: str) -> int | None:
        """Return when a player is to be warned of their deadline, if they have one."""
        deadline = self.deadline(player)
        return deadline and deadline - min(TURN_CLOCK.reminder_hours * HOUR, self.limit // 2)

    @property
    def first_deadline(self) -> int | None:
        deadlines = (self.deadline(timer.player) for timer in self.players)
        return min(filter(None, deadlines), default=None)

    def out_of_time(self, now: float) -> tuple[str, ...]:
        """Return the ids of the players whose time has run out."""
        ids = (timer.player for timer in self.players)
        return tuple(player for player in ids if (self.deadline(player) or now + 1) <= now)

    def with_downtime(self, total: int) -> "Timers":
        """Return the timers with any of the bot's downtime given back that has not been yet."""
        lost = max(0, total - self.downtime)
        return replace(self, since=self.since + lost, downtime=self.downtime + lost)

    def at(self, now: float) -> "Timers":
        """Return the timers as they stand at a later time."""
        seconds = max(0, int(now) - self.since)
        players = tuple(timer.after(seconds, self.limit) for timer in self.players)
        return replace(self, since=self.since + seconds, players=players)

    def with_absence(self, player: str, back_at: float, now: float) -> "Timers":
        """Return the timers with a player away from now until this time, or back if it is past."""
        timers, away = self.at(now), max(0, int(back_at) - int(now))
        players = (replace(t, away=away) if t.player == player else t for t in timers.players)
        return replace(timers, players=tuple(players))


def next_timers(
    timers: Timers | None, before: State, after: State, actor: Player, now: float, downtime: int
) -> Timers | None:
    """Return a game's timers once a player's order has changed its state."""
    if after.result or not (timers or after.options.clock_days):
        return None
    timers = (timers or Timers(int(now), downtime)).with_downtime(downtime).at(now)
    if before.turn != after.turn:
        timers = replace(timers, old_requests=tuple(request.id for request in after.requests))
    newcomers = (Timer(player.id) for player in after.people() if not timers.of(player.id))
    fresh, unagreed = _given_full_time(before, after, actor), _yet_to_agree(before, after, actor)
    awaited = _ids(players_on_the_clock(after)) if after.options.clock_days else set()
    asking = {one.motion.by.id for one in after.requests if one.id not in timers.old_requests}
    ready = {seat.player.id for seat in after.seats if seat.ready or after.turn}

    def updated(timer: Timer) -> Timer:
        player = timer.player
        agreed = player in ready or (timer.agreed and player not in unagreed)
        timer = replace(timer, used=0, waited=0) if player in fresh else timer
        if after.decision or not (agreed and player in awaited):
            return replace(timer, mode="stopped", agreed=agreed)
        return replace(timer, mode="asking" if player in asking else "running", agreed=agreed)

    players = tuple(map(updated, (*timers.players, *newcomers)))
    return replace(timers, limit=after.options.clock_days * DAY, turn=after.turn, players=players)


def _given_full_time(before: State, after: State, actor: Player) -> set[str]:
    """Return the ids of the players whose time starts again after an order.

    Everyone's does in a new turn, once sealed lists are shown, and if the clock is changed.
    Otherwise only someone else's order can give a player more time, by giving them more to do
    or, in set-up, new terms to read. In set-up an ally's order never does, since two allies could
    otherwise take back each other's Ready for ever.
    """
    old, new = ((state.turn, state.lists_shown, state.options.clock) for state in (before, after))
    if old != new:
        return _ids(after.players())
    called = _ids(players_on_the_clock(after)) - _ids(players_on_the_clock(before))
    own = after.seat_of(actor)
    if not after.turn and changed_terms(before, after):
        called |= {seat.player.id for seat in after.seats}
    if own and not after.turn:
        called -= _ids(after.players(own.side))
    if own and own.ready and not (before.seat_of(actor) or own).ready:
        # Pressing Ready takes back only the Ready of someone who has made their own fleet illegal.
        called -= {seat.player.id for seat in before.seats if seat.ready}
    return called - {actor.id} | {seat.player.id for seat in after.seats if seat.late}


def _yet_to_agree(before: State, after: State, actor: Player) -> set[str]:
    """Return the ids of the players who must press Ready before their clock runs again.

    They are the others, if an order has changed the clock or made declarations trusted. Without
    this the bot would press Ready for a late player, and so agree to those terms for them.
    """
    old, new = before.options, after.options
    is_changed = old.clock != new.clock or old.declarations != new.declarations == "trusted"
    return _ids(before.players()) - {actor.id} if is_changed else set()


def _ids(players: list[Player]) -> set[str]:
    return {player.id for player in players}
