"""Handles the commands that set how often a player is reminded, and when they are away."""

from bot.base import clock
from bot.features.context import Context, answer
from bot.features.game.turn_clock import away_time_left, deadline_lines
from bot.store.reminders import MOST_REMINDERS, ReminderSettings
from bot.ui.markup import relative_time, small
from bot.ui.queries.general import Away, MyGames, Remind
from bot.ui.reply import Button, Reply, refusal_reply
from rules.core.limits import check_number
from rules.core.refusal import Refusal
from rules.core.words import count
from rules.data.turn_clock import TURN_CLOCK
from rules.record import replace

LONGEST_DAYS = 90
OFFERED_HOURS = (12, 24, 48, 0)
NOT_SEATED = "Only seated players are reminded. `/game join` takes a seat."
EVERYWHERE = "For all my games"
LEAGUE_REMINDER = "A league game always sends one reminder, since stalling can lose it."
CLOCK_REMINDER = "One reminder always comes before your time runs out."


@answer.register
async def _set_reminder_hours(query: Remind, context: Context) -> Reply:
    check_number("The hours between reminders", query.hours, 0, LONGEST_DAYS * 24)
    settings = await _load_settings(context)
    if query.hours is not None:
        settings = await _save_settings(context, replace(settings, hours=query.hours))
    line = (
        f"When a turn or set-up waits on you here, I remind you after "
        f"{count(settings.hours, 'hour')}, at most {MOST_REMINDERS} times."
        if settings.hours
        else "I will not remind you in this channel. A new turn still pings you."
    )
    others = (hours for hours in OFFERED_HOURS if hours != settings.hours)
    buttons = [Button(f"{hours} hours" if hours else "Never", Remind(hours)) for hours in others]
    note = [small(CLOCK_REMINDER)] if context.state.options.clock_days else _league_note(context)
    return Reply([line, *note], buttons, private=True)


@answer.register
async def _set_away(query: Away, context: Context) -> Reply:
    check_number("The days away", query.days, 0, LONGEST_DAYS)
    now, name = clock.now(), context.player.name
    until = now + query.days * clock.DAY
    absent = await context.store.reminders.absent_until(context.player.id)
    if query.everywhere or (absent > now and not query.days):
        return await _set_away_everywhere(context, query.days, now)
    if not context.state.seat_of(context.player):
        return refusal_reply(NOT_SEATED, [Button(EVERYWHERE, Away(query.days, everywhere=True))])
    await _save_settings(context, replace(await _load_settings(context), away_until=until))
    await context.note_absence()
    if not query.days:
        return Reply(
            [f"{name} is back in this channel.", *_clock_lines(context)],
            [Button(EVERYWHERE, Away(0, everywhere=True))],
        )
    line = (
        f"{name} is away for {count(query.days, 'day')}, and will be reminded again in this "
        f"channel {relative_time(max(until, absent))}."
    )
    others = (
        f"They are also away from all their games, and back {relative_time(absent)}."
        if absent > now
        else "That covers this channel only. Their games elsewhere still send reminders."
    )
    buttons = [Button("I am back", Away(0)), Button(EVERYWHERE, Away(query.days, everywhere=True))]
    return Reply([line, *_clock_lines(context), small(others), *_league_note(context)], buttons)


async def _set_away_everywhere(context: Context, days: int, now: float) -> Reply:
    """Mark a player as away from all their games, or as back.

    The reply names no other game, since its readers may not be able to see that game's channel.
    """
    context.rate_limit("orders")
    until, name = now + days * clock.DAY, context.player.name
    await context.store.reminders.set_absence(context.player.id, until, now)
    await context.note_absence()
    private, mine = not context.state.seat_of(context.player), Button("My games", MyGames())
    if not days:
        return Reply(
            [f"{name} is back in all their games.", *_clock_lines(context)], [mine], private
        )
    lines = [
        f"{name} is away for {count(days, 'day')}, and will be reminded again "
        f"{relative_time(until)}.",
        *_clock_lines(context),
        small("That covers all their games on every server, and any that start meanwhile."),
        small(
            f"It stops a game's clock for up to {TURN_CLOCK.away_days} days a game, and "
            "`/game mine` shows how many are left."
        ),
        small(LEAGUE_REMINDER),
    ]
    return Reply(lines, [Button("I am back", Away(0, everywhere=True)), mine], private)


def _clock_lines(context: Context) -> list[str]:
    """Say what a player's absence does to this game's clock, and when time now runs out."""
    timers = context.game.timers
    if not (timers and timers.limit and (timer := timers.of(context.player.id))):
        return []
    if not timer.away_left:
        line = "They have used all of this game's time away, so no absence stops their clock."
    elif not timer.away:
        line = f"Absences can stop their clock for another {away_time_left(timer)} in this game."
    elif timer.away <= timer.away_left:
        left = away_time_left(timer, timer.away)
        line = f"Their clock stops, and at least {left} of this game's time away will be left."
    else:
        line = f"Their clock stops only for the {away_time_left(timer)} away that they have left."
    return [line, *deadline_lines(context.game)]


def _league_note(context: Context) -> list[str]:
    state = context.state
    return [small(LEAGUE_REMINDER)] if state.league and not state.options.clock_days else []


async def _load_settings(context: Context) -> ReminderSettings:
    if not context.state.seat_of(context.player):
        raise Refusal(NOT_SEATED)
    return await context.store.reminders.settings(context.game.channel, context.player.id)


async def _save_settings(context: Context, settings: ReminderSettings) -> ReminderSettings:
    await context.store.reminders.keep(settings)
    await context.store.reminders.look_again(context.game.id, context.game.waiting_since)
    return settings
