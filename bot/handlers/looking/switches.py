"""Looking at a game's switches."""

from bot.handlers.context import Context, answer
from bot.protocol.markup import bold
from bot.protocol.queries import ListOptions
from bot.protocol.reply import Button, Reply
from rules import State
from rules.game.switches import SWITCHES, SetOption, find_switch, setting, values_of
from rules.model.rulebook import RULEBOOK, about_switch


@answer.register
async def _list_options(query: ListOptions, context: Context) -> Reply:
    names = [find_switch(query.name)] if query.name else _of_use(context.state)
    now = {name: setting(context.state.options, name) for name in names}
    lines = [f"{bold(name)}: {value}. {about_switch(name)}" for name, value in now.items()]
    others = [value for value in values_of(names[0]) if query.name and value != now[names[0]]]
    buttons = [Button(f"Set to {v}", SetOption(names[0], v), "game") for v in others]
    return Reply(lines, buttons, private=True)


def _of_use(state: State) -> list[str]:
    on_land = state.scenario and not state.is_sea_game and not state.platforms
    return [name for name in SWITCHES if not (on_land and name in RULEBOOK.naval_switches)]
