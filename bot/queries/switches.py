"""Looking at a game's switches."""

from bot.markup import bold
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from rules.game.switches import SWITCHES, SetOption, find_switch, setting, values_of
from rules.model.rulebook import about_switch


class ListOptions(Query):
    name: str | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        names = [find_switch(self.name)] if self.name else list(SWITCHES)
        now = {name: setting(sitting.state.options, name) for name in names}
        lines = [f"{bold(name)}: {value}. {about_switch(name)}" for name, value in now.items()]
        others = [value for value in values_of(names[0]) if self.name and value != now[names[0]]]
        buttons = [Button(f"Set to {v}", SetOption(names[0], v), "game") for v in others]
        return Reply(lines, buttons, private=True)
