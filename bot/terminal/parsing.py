"""Reading a typed command against its declaration."""

import re
from pathlib import Path

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Parameter

from bot.ui.commands import Command, catalogue, check_file_size, usage
from bot.ui.markup import sanitise
from rules.core.limits import LIMITS
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.words import quoted, series
from rules.parsing.names import find, fold, near_misses, new_name
from rules.parsing.numbers import NUMBER, distance_pattern, read_inches, read_whole

# Only double quotes group words, and only where a value starts: 12" and Sigmar's are plain.
WORD = re.compile(r'(?:(?P<name>[a-zA-Z-]+):)?(?:["“](?P<quoted>[^"“”]*)["”]|(?P<bare>\S+))')
FIGURES = {
    OptionType.integer: re.compile(rf"{NUMBER}(?!\S)"),
    OptionType.number: re.compile(rf"{distance_pattern()}(?!\S)"),
}
TRUTH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def find_command(line: str) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line."""
    for length in (2, 1):
        words = line.removeprefix("/").split(maxsplit=length)
        if command := catalogue().get(" ".join(words[:length]).lower()):
            return command, "".join(words[length:])
    typed = " ".join(line.removeprefix("/").lower().split()[:2])
    group = [name for name in catalogue() if name.split()[0] == typed.partition(" ")[0]]
    close = near_misses(typed, list(catalogue()), lambda name: (name,)) or group or ["help"]
    choices = series((f"`/{name}`" for name in close), "or")
    raise Refusal(f"There is no command {quoted('/' + sanitise(typed))}. Try {choices}.")


def assign(command: Command, text: str) -> list[tuple[Parameter, str]]:
    """Pair each value with its option. Bare values fill the unnamed options in order."""
    options = {option.display_name: option for option in command.parameters}
    words = list(WORD.finditer(text))
    named = [word["name"].lower() for word in words if word["name"]]
    free = (option for name, option in options.items() if name not in named)
    pairs = []
    for word in words:
        name, value = (word["name"] or "").lower(), word["bare"] or word["quoted"]
        if (word["bare"] or "").startswith(('"', "“")):
            raise Refusal("A double quote is opened and never closed.")
        option = options.get(name) if name else next(free, None)
        if option is None or named.count(name) > 1:
            raise Refusal(
                f"I have no place for {quoted(sanitise(word[0]))}. The command is "
                f"`{usage(command)}`, and double quotes keep words together."
            )
        if word["bare"] and option.type in FIGURES:
            _check_one_word(option, value, text[word.start("bare") :])
        pairs.append((option, value))
    return pairs


def _check_one_word(option: Parameter, value: str, onwards: str) -> None:
    """Or the 1/2 of `length:7 1/2` would fill the next option, which may be a name."""
    figure = FIGURES[option.type].match(fold(onwards))
    if figure and len(figure[0]) > len(fold(value)):
        raise Refusal(
            f"Is all of {quoted(figure[0])} the {option.display_name}? Write it as one word, or "
            "put double quotes round it."
        )


def read_options(command: Command, text: str) -> dict[str, object]:
    values = {option.name: _convert(option, value) for option, value in assign(command, text)}
    missing = [o.display_name for o in command.parameters if o.required and o.name not in values]
    if missing:
        raise Refusal(f"That needs {series(missing)}. The command is `{usage(command)}`.")
    return values


def _convert(option: Parameter, typed: str) -> object:
    if option.choices:
        choice = find(
            sanitise(typed), option.choices, lambda each: (each.name,), option.display_name
        )
        return choice.value
    if option.type is OptionType.attachment:
        return _read_file(typed)
    if option.type is OptionType.user:
        name = new_name(sanitise(typed).strip().removeprefix("@"))
        return Player(fold(name), name)
    try:
        match option.type:
            case OptionType.integer:
                wanted = "a whole number"
                return read_whole(typed.removesuffix("+"))
            case OptionType.number:
                wanted = "a number of inches"
                return read_inches(typed)
            case OptionType.boolean:
                wanted = "true or false"
                return TRUTH[typed.lower()]
    except (KeyError, Refusal):
        raise Refusal(
            f"{option.display_name} takes {wanted}, not {quoted(sanitise(typed))}."
        ) from None
    return typed


def _read_file(typed: str) -> bytes:
    try:
        with Path(typed).expanduser().open("rb") as file:
            data = file.read(LIMITS.file_bytes + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", "that is no path")
        raise Refusal(f"I cannot read {quoted(sanitise(typed))}: {reason}.") from error
    check_file_size(len(data))
    return data
