"""Looking at a game's switches."""

from bot.handlers.context import Context, answer
from bot.protocol.markup import bold
from bot.protocol.queries import ListOptions
from bot.protocol.reply import Button, Reply
from rules.game.switches import SWITCHES, SetOption, find_switch, setting, values_of
from rules.model.rulebook import about_switch


@answer.register
async def _list_options(query: ListOptions, context: Context) -> Reply:
    names = [find_switch(query.name)] if query.name else list(SWITCHES)
    now = {name: setting(context.state.options, name) for name in names}
    lines = [f"{bold(name)}: {value}. {about_switch(name)}" for name, value in now.items()]
    others = [value for value in values_of(names[0]) if query.name and value != now[names[0]]]
    buttons = [Button(f"Set to {v}", SetOption(names[0], v), "game") for v in others]
    return Reply(lines, buttons, private=True)
