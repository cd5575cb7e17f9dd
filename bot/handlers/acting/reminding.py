"""How and when a player is reminded."""

from dataclasses import replace

from bot.base import clock
from bot.handlers.context import Context, answer
from bot.protocol.markup import when
from bot.protocol.queries import Away, Remind
from bot.protocol.reply import Button, Reply
from bot.store.reminders import MOST_REMINDERS, ReminderSettings
from rules import Refusal
from rules.base.limits import check_number
from rules.base.words import count

LONGEST_DAYS = 90
OFFERED_HOURS = (12, 24, 48, 0)


@answer.register
async def _remind(query: Remind, context: Context) -> Reply:
    check_number("The hours between reminders", query.hours, 0, LONGEST_DAYS * 24)
    settings = await _settings(context)
    if query.hours is not None:
        settings = await _keep(context, replace(settings, hours=query.hours))
    line = (
        f"When a turn waits on you here, I remind you after {count(settings.hours, 'hour')}, "
        f"at most {MOST_REMINDERS} times."
        if settings.hours
        else "I will not remind you in this channel. A new turn still pings you."
    )
    others = (hours for hours in OFFERED_HOURS if hours != settings.hours)
    buttons = [Button(f"{each} hours" if each else "Never", Remind(each)) for each in others]
    return Reply([line], buttons, private=True)


@answer.register
async def _away(query: Away, context: Context) -> Reply:
    check_number("The days away", query.days, 0, LONGEST_DAYS)
    until = clock.now() + query.days * clock.DAY
    await _keep(context, replace(await _settings(context), away_until=until))
    name = context.player.name
    if not query.days:
        return Reply([f"{name} is back."])
    line = (
        f"{name} is away for {count(query.days, 'day')}, and will be reminded again {when(until)}."
    )
    return Reply([line], [Button("I am back", Away(0))])


async def _settings(context: Context) -> ReminderSettings:
    if not context.state.seat_of(context.player):
        raise Refusal("Only seated players are reminded. `/game join` takes a seat.")
    return await context.store.reminders.settings(context.game.channel, context.player.id)


async def _keep(context: Context, settings: ReminderSettings) -> ReminderSettings:
    await context.store.reminders.keep(settings)
    await context.store.reminders.look_again(context.game.id, context.game.waiting_since)
    return settings
