"""How and when a player is reminded."""

from dataclasses import replace

from bot.base import clock
from bot.handlers.context import Sitting, answer
from bot.protocol.queries import Away, Remind
from bot.protocol.reply import Button, Reply
from bot.store.reminders import MOST_REMINDERS, Habit
from rules import Refusal
from rules.base.limits import check_number
from rules.base.words import count

LONGEST_DAYS = 90
OFFERED_HOURS = (12, 24, 48, 0)


@answer.register
async def _remind(query: Remind, sitting: Sitting) -> Reply:
    check_number("The hours between reminders", query.hours, 0, LONGEST_DAYS * 24)
    habit = await _habit(sitting)
    if query.hours is not None:
        habit = await _keep(sitting, replace(habit, hours=query.hours))
    line = (
        f"When a turn waits on you here, I remind you after {count(habit.hours, 'hour')}, "
        f"at most {MOST_REMINDERS} times."
        if habit.hours
        else "I will not remind you in this channel. A new turn still pings you."
    )
    others = (hours for hours in OFFERED_HOURS if hours != habit.hours)
    buttons = [Button(f"{each} hours" if each else "Never", Remind(each)) for each in others]
    return Reply([line], buttons, private=True)


@answer.register
async def _away(query: Away, sitting: Sitting) -> Reply:
    check_number("The days away", query.days, 0, LONGEST_DAYS)
    until = clock.now() + query.days * clock.DAY
    await _keep(sitting, replace(await _habit(sitting), away_until=until))
    name = sitting.player.name
    if not query.days:
        return Reply([f"{name} is back."])
    line = f"{name} is away for {count(query.days, 'day')}, and will not be reminded until then."
    return Reply([line], [Button("I am back", Away(0))])


async def _habit(sitting: Sitting) -> Habit:
    if not sitting.state.seat_of(sitting.player):
        raise Refusal("Only seated players are reminded. `/game join` takes a seat.")
    return await sitting.store.reminders.habit(sitting.game.channel, sitting.player.id)


async def _keep(sitting: Sitting, habit: Habit) -> Habit:
    await sitting.store.reminders.keep(habit)
    await sitting.store.reminders.look_again(sitting.game.id, sitting.game.waiting_since)
    return habit
