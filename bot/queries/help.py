"""Getting started, and help on a command."""

from bot.catalogue import catalogue, usage
from bot.markup import bold
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules.names import find

WELCOME = (
    bold("Weathergage referees weather, fire and sea battles for Warhammer Fantasy."),
    "Each channel is its own game, and needs no set-up:",
    "• `/weather roll summer` rolls the battle's weather.",
    "• `/fire ignite hedge` tests whether something catches.",
    "• `/ship add` two ships, then `/ship fire-broadside`.",
    "• `/turn next` starts the next turn and rolls all that happens by itself.",
    "• `/game status` says where things stand.",
)


def command_groups() -> list[str]:
    return list(dict.fromkeys(name.split()[0] for name in catalogue()))


def command_topics() -> list[str]:
    return [f"/{name}" for name in dict.fromkeys((*command_groups(), *catalogue()))]


class Help(Query):
    topic: str | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        if not self.topic:
            groups = ", ".join(command_groups())
            return Reply(
                [*WELCOME, f"`/help` with a topic explains a command: {groups}."], private=True
            )
        topic = find(self.topic, command_topics(), lambda name: (name,), "help topic")
        return Reply(_about_command(topic[1:]), private=True, again=Help(topic))


def _about_command(name: str) -> list[str]:
    if command := catalogue().get(name):
        options = [f"• {bold(o.display_name)}: {o.description}" for o in command.parameters]
        return [f"`{usage(command)}`", command.description, *options]
    group = (each for full, each in catalogue().items() if full.startswith(f"{name} "))
    return [f"`/{each.qualified_name}` {each.description}" for each in group]
