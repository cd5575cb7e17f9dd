"""Handles `/help` and Why?: the welcome, the guides, and help on a command or a rule."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.context import Context, answer_from_state
from bot.features.game.explanations import explanation_lines, own_topics, topics
from bot.features.game.new_game import QUICK_BATTLE, QUICK_LAND_BATTLE
from bot.features.own_rules.guide import EFFECTS_GUIDE
from bot.store.retention import KEPT_DAYS, UPGRADE_COPY_DAYS
from bot.ui.commands import catalogue, usage
from bot.ui.fitting import BUTTONS_PER_ROW, CHOICES_PER_MENU
from bot.ui.markup import bold, small
from bot.ui.queries.general import Explain, Help
from bot.ui.reply import Button, Reply, refusal_reply
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import join_words, quoted
from rules.data.special_rules import CORE_TRAITS, HAND_WEAPONS
from rules.parsing.names import exact_matches, fold_name, near_misses, part_matches
from rules.record import replace

# The heading of each group of traits, by the group's first trait in special_rules.toml.
TRAIT_GROUPS = {
    "undead": "Creatures",
    "character": "Troops",
    "unbreakable": "Psychology",
    "general": "Command",
    "magic resistance 1": "Magic",
    "shield": "Attacks and saves",
}
WELCOME = (
    bold("Weathergage referees weather, fire and battles for Warhammer Fantasy."),
    "Each channel is its own game, and needs no set-up:",
    "• `/weather roll summer` rolls the battle's weather.",
    "• `/fire ignite hedge` tests whether something catches.",
    "• `/ship add` two ships, then `/ship fire-broadside`.",
    "• `/turn next` starts the next turn and rolls all that happens by itself.",
    "• `/game status` says where things stand.",
    "`/game new` starts a whole battle, at sea or on land. `/help land` is a guide for armies.",
)
PRIVACY = (
    bold("Privacy"),
    "I cannot read messages. I see only my own commands, buttons and forms.",
    "I store each order with its dice, what was typed into it, and the Discord id and display name "
    "of whoever gave it; reminder settings; open challenges; leagues' players and results; "
    "and the ids of the channels and servers that use me. It all stays on my host's machine.",
    "Saved fleets, armies and rules stay until they are forgotten, or their owner is erased.",
    "Anyone who can use me in a channel can read and export its games.",
    "• `/game delete` erases this channel's games now. `/league end` erases a finished league.",
    f"• Games are erased {KEPT_DAYS} days after I find that their channel is deleted, or I am "
    "removed from the server.",
    "• To have your id and names erased from every game, send your user id to my host.",
    f"When I am upgraded I make a copy of all this, and delete it after {UPGRADE_COPY_DAYS} days. "
    "Until then, that copy still holds what is erased.",
    "Messages that I have posted stay in Discord, and my host's backups keep what they held.",
)
LAND = (
    bold("A land battle"),
    "I keep the armies, dice, weather and fire. On my map I also measure and move, and on your "
    "own you say how far things are.",
    "1. `/game new` and pick Land or Raid. Take seats, and roll the weather.",
    "2. `/army import` reads your list, or `/army preset` lends one. `/terrain random` lays "
    "the ground. Press Ready.",
    f"3. Each turn, press {bold('Play my turn')}. On my map, take the plan or change it. On "
    "yours, pick a unit to charge, shoot or cast a spell, and say when it enters terrain.",
    "4. A charged unit follows its standing order, so nobody waits. Change yours at any time.",
    "5. `/game status` has both armies and the score.",
    "I apply generals, standards, fear and other psychology, and roll their tests. Challenges go "
    "by standing order: `/unit orders`.",
    "`/rule list` shows which army rules I apply, and `/rule define` teaches me more. `/unit hit` "
    "and `/unit test` roll for the rest. `/magic show` has the wizards, and `/unit set` corrects "
    "anything.",
    small("`/help traits` lists the special rules that I apply."),
)
SHORTEST_WORD = 4
MOST_GUESSES = 3
MOST_CHOICES = 3 * CHOICES_PER_MENU


def trait_lines() -> Iterator[str]:
    """Yield the guide to the traits that the bot applies."""
    yield bold("Traits")
    groups: list[list[str]] = []
    for trait in CORE_TRAITS:
        if trait in TRAIT_GROUPS:
            groups.append([])
        groups[-1].append(trait)
    for group in groups:
        yield f"• {bold(TRAIT_GROUPS[group[0]])}: {', '.join(group)}."
    yield f"• {bold('Weapons')}, given as `melee`: {', '.join(HAND_WEAPONS)}."
    yield "`/help fear` explains one. `full command` is a standard, a musician and a champion."
    yield small("`/unit set` gives a unit its `traits`. `/rule list` has your armies' other rules.")


# Each guide's lines, keyed by the names that find it.
GUIDES = {
    ("Land", "land battle"): LAND,
    ("Traits", "special rules"): tuple(trait_lines()),
    ("Effects", "typed effects"): EFFECTS_GUIDE,
    ("Privacy", "my data"): PRIVACY,
}


GUIDE_NAMES = {names[0]: names for names in GUIDES}


def command_groups() -> list[str]:
    """Return the first word of every command, once each."""
    return list(dict.fromkeys(name.split()[0] for name in catalogue()))


def command_topics() -> list[str]:
    """Return a help key, like "/ship" or "/ship add", for every group and command."""
    return [f"/{name}" for name in dict.fromkeys((*command_groups(), *catalogue()))]


@answer_from_state
def _show_help(query: Help, context: Context) -> Reply:
    if not query.topic:
        groups = ", ".join(command_groups())
        more = f"`/help` with a topic explains any rule, or the commands of: {groups}."
        playing = (context.state.turn or context.state.seats) and not context.state.result
        battle = replace(QUICK_BATTLE, primary=not playing)
        lines = [*WELCOME, more, "`/help privacy` says what is stored."]
        return Reply(lines, [QUICK_LAND_BATTLE, battle], private=True)
    own = own_topics(context.state)
    if keys := exact_matches(query.topic, list(own), lambda key: (own[key].title,)):
        return Reply(list(explanation_lines(keys, context.state)), private=True)
    # A word that is both a command and a rule gets both.
    keys = exact_matches(query.topic, help_topics(), _topic_names)
    if not keys:
        keys = part_matches(query.topic, help_topics(), _topic_names)
        if len(keys) > 1:
            titles = [_topic_names(key)[0] for key in keys]
            return _ask_which(f"{quoted(query.topic)} is in {len(keys)} help topics.", titles)
    if not keys and (close := near_misses(query.topic, help_topics(), _topic_names)):
        return _ask_which(f"There is no help topic called {quoted(query.topic)}.", close)
    # A special rule is the answer to its own name. A rulebook entry that shares it gets a button.
    is_special = any(key.startswith("rule ") for key in keys)
    keys = keys or _guess_topics(query.topic)
    related = [
        key for key in keys if is_special and key in topics() and not key.startswith("rule ")
    ]
    lines = [line for key in keys if key not in related for line in _topic_lines(key)]
    buttons = [Button(topics()[key].title, Explain((key,))) for key in related]
    return Reply(lines, buttons, private=True)


def _ask_which(opening: str, titles: Sequence[str]) -> Reply:
    """Ask which topic is meant, with a button for each, or a menu if there are many."""
    if len(titles) > MOST_CHOICES:
        return refusal_reply(f"{opening} Type a whole word, like fire, boarding or lightning.")
    if len(titles) > BUTTONS_PER_ROW:
        choices = [Button(title, Help(title), menu="Pick a topic…") for title in titles]
        return refusal_reply(f"{opening} Pick the one that you mean.", choices)
    question = f"Did you mean {join_words(titles, 'or')}?"
    return refusal_reply(f"{opening} {question}", [Button(title, Help(title)) for title in titles])


def _topic_lines(key: str) -> Iterable[str]:
    if key in GUIDE_NAMES:
        return GUIDES[GUIDE_NAMES[key]]
    return _command_lines(key[1:]) if key[0] == "/" else explanation_lines([key], State())


def help_topics() -> list[str]:
    """Return the key of every help topic: commands, rules and guides."""
    return [*command_topics(), *topics(), *GUIDE_NAMES]


def _guess_topics(typed: str) -> list[str]:
    """Guess help topics by the most words in common."""
    words = [word for word in fold_name(typed).split() if len(word) >= SHORTEST_WORD]
    shared = {
        key: sum(
            f" {word}" in f" {fold_name(' '.join((topic.chapter, *_topic_names(key))))}"
            for word in words
        )
        for key, topic in topics().items()
    }
    most = max(shared.values())
    if not most:
        advice = "Try one word, like fire, boarding or lightning."
        raise Refusal(f"There is no help topic called {quoted(typed)}. {advice}")
    return [key for key, amount in shared.items() if amount == most][:MOST_GUESSES]


def _topic_names(key: str) -> tuple[str, ...]:
    """Return the names that find a help topic, with its title first."""
    if key in GUIDE_NAMES:
        return GUIDE_NAMES[key]
    if topic := topics().get(key):
        return (topic.title, *topic.spellings)
    # A last word that is a command of its own, like the fire of `/battery fire`, means that one.
    last = key.rpartition(" ")[2]
    return (key, key[1:]) if last in command_groups() else (key, key[1:], last)


def help_titles() -> list[str]:
    """Return the title of every help topic, for completion."""
    return list(dict.fromkeys(_topic_names(key)[0] for key in help_topics()))


def _command_lines(name: str) -> list[str]:
    if command := catalogue().get(name):
        options = [f"• {bold(o.display_name)}: {o.description}" for o in command.parameters]
        return [f"`{usage(command)}`", command.description, *options]
    group = (subcommand for full, subcommand in catalogue().items() if full.startswith(f"{name} "))
    return [f"`/{subcommand.qualified_name}` {subcommand.description}" for subcommand in group]


@answer_from_state
def _explain_topics(query: Explain, context: Context) -> Reply:
    return Reply(list(explanation_lines(query.keys, context.state)), private=True)
