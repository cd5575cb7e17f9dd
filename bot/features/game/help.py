"""Getting started, and help on a command or a rule."""

from collections.abc import Iterable

from bot.features.context import Context, looking
from bot.features.game.explanations import topics
from bot.features.game.explanations_why import explanation
from bot.features.game.help_guides import LAND, PRIVACY, WELCOME, trait_lines
from bot.features.game.new_game_battle_menu import QUICK_BATTLE, QUICK_LAND_BATTLE
from bot.ui.commands_catalogue import catalogue, usage
from bot.ui.markup import bold
from bot.ui.queries.general import Explain, Help
from bot.ui.reply import Reply
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import exact_matches, find, fold, near_misses, part_matches
from rules.record import replace

SHORTEST_WORD = 4
MOST_GUESSES = 3
# Each page by its names.
GUIDES = {
    ("Land", "land battle"): LAND,
    ("Traits", "special rules"): tuple(trait_lines()),
    ("Privacy", "my data"): PRIVACY,
}
GUIDE_NAMES = {names[0]: names for names in GUIDES}


def command_groups() -> list[str]:
    return list(dict.fromkeys(name.split()[0] for name in catalogue()))


def command_topics() -> list[str]:
    return [f"/{name}" for name in dict.fromkeys((*command_groups(), *catalogue()))]


@looking
def _help(query: Help, context: Context) -> Reply:
    if not query.topic:
        groups = ", ".join(command_groups())
        more = f"`/help` with a topic explains any rule, or the commands of: {groups}."
        playing = (context.state.turn or context.state.seats) and not context.state.result
        battle = replace(QUICK_BATTLE, primary=not playing)
        lines = [*WELCOME, more, "`/help privacy` says what is stored."]
        return Reply(lines, [QUICK_LAND_BATTLE, battle], private=True)
    # A word that is both a command and a rule gets both.
    keys = exact_matches(query.topic, help_topics(), _names)
    keys = keys or _closest(query.topic)
    return Reply([line for key in keys for line in _about(key)], private=True)


def _about(key: str) -> Iterable[str]:
    if key in GUIDE_NAMES:
        return GUIDES[GUIDE_NAMES[key]]
    return _about_command(key[1:]) if key[0] == "/" else explanation([key])


def help_topics() -> list[str]:
    return [*command_topics(), *topics(), *GUIDE_NAMES]


def _closest(typed: str) -> list[str]:
    """Guess help topics by part of a name, or else by the most words in common."""
    keys = help_topics()
    if part_matches(typed, keys, _names) or near_misses(typed, keys, _names):
        return [find(typed, keys, _names, "help topic")]
    words = [word for word in fold(typed).split() if len(word) >= SHORTEST_WORD]
    shared = {
        key: sum(
            f" {word}" in f" {fold(' '.join((topic.chapter, *_names(key))))}" for word in words
        )
        for key, topic in topics().items()
    }
    most = max(shared.values())
    if not most:
        advice = "Try one word, like fire, boarding or lightning."
        raise Refusal(f"There is no help topic called {quoted(typed)}. {advice}")
    return [key for key, amount in shared.items() if amount == most][:MOST_GUESSES]


def _names(key: str) -> tuple[str, ...]:
    if key in GUIDE_NAMES:
        return GUIDE_NAMES[key]
    if topic := topics().get(key):
        return (topic.title, *topic.spellings)
    # A last word that is a command of its own, like the fire of `/battery fire`, means that one.
    last = key.rpartition(" ")[2]
    return (key, key[1:]) if last in command_groups() else (key, key[1:], last)


def help_titles() -> list[str]:
    return [_names(key)[0] for key in help_topics()]


def _about_command(name: str) -> list[str]:
    if command := catalogue().get(name):
        options = [f"• {bold(o.display_name)}: {o.description}" for o in command.parameters]
        return [f"`{usage(command)}`", command.description, *options]
    group = (each for full, each in catalogue().items() if full.startswith(f"{name} "))
    return [f"`/{each.qualified_name}` {each.description}" for each in group]


@looking
def _explain(query: Explain, context: Context) -> Reply:
    return Reply(list(explanation(query.keys)), private=True)
