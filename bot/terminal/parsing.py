"""Parses a typed slash command, using the same declarations that Discord is given."""

import re
from pathlib import Path

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Parameter

from bot.ui.commands import Command, catalogue, check_file_size, usage
from bot.ui.markup import sanitise
from rules.core.limits import LIMITS
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.words import join_words, quoted
from rules.parsing.names import find, fold_name, near_misses, new_name
from rules.parsing.numbers import NUMBER, distance_pattern, read_inches, read_whole

# Only double quotes group words, and only where a value starts: 12" and Sigmar's are plain.
WORD = re.compile(r'(?:(?P<name>[a-zA-Z-]+):)?(?:["“](?P<quoted>[^"“”]*)["”]|(?P<bare>\S+))')
NUMBER_PATTERNS = {
    OptionType.integer: re.compile(rf"{NUMBER}(?!\S)"),
    OptionType.number: re.compile(rf"{distance_pattern()}(?!\S)"),
}
BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def find_command(line: str) -> tuple[Command, str]:
    """Return the command that a line starts with, and the rest of the line."""
    for length in (2, 1):
        words = line.removeprefix("/").split(maxsplit=length)
        if command := catalogue().get(" ".join(words[:length]).lower()):
            return command, "".join(words[length:])
    typed = " ".join(line.removeprefix("/").lower().split()[:2])
    group = [name for name in catalogue() if name.split()[0] == typed.partition(" ")[0]]
    suggestions = near_misses(typed, list(catalogue()), lambda name: (name,)) or group or ["help"]
    choices = join_words((f"`/{name}`" for name in suggestions), "or")
    raise Refusal(f"There is no command {quoted('/' + sanitise(typed))}. Try {choices}.")


def match_values_to_options(command: Command, text: str) -> list[tuple[Parameter, str]]:
    """Pair each value with its option. Bare values fill the unnamed options in order."""
    options = {option.display_name: option for option in command.parameters}
    words = list(WORD.finditer(text))
    named = [word["name"].lower() for word in words if word["name"]]
    unnamed = (option for name, option in options.items() if name not in named)
    pairs = []
    for word in words:
        name, value = (word["name"] or "").lower(), word["bare"] or word["quoted"]
        if (word["bare"] or "").startswith(('"', "“")):
            raise Refusal("A double quote is opened and never closed.")
        option = options.get(name) if name else next(unnamed, None)
        if option is None or named.count(name) > 1:
            raise Refusal(
                f"I have no place for {quoted(sanitise(word[0]))}. The command is "
                f"`{usage(command)}`, and double quotes keep words together."
            )
        if word["bare"] and option.type in NUMBER_PATTERNS:
            _refuse_split_number(option, value, text[word.start("bare") :])
        pairs.append((option, value))
    return pairs


def _refuse_split_number(option: Parameter, value: str, rest_of_line: str) -> None:
    """Refuse a number like `length:7 1/2`, whose 1/2 would otherwise fill the next option."""
    number = NUMBER_PATTERNS[option.type].match(fold_name(rest_of_line))
    if number and len(number[0]) > len(fold_name(value)):
        raise Refusal(
            f"Is all of {quoted(number[0])} the {option.display_name}? Write it as one word, or "
            "put double quotes round it."
        )


def read_options(command: Command, text: str) -> dict[str, object]:
    """Return a command's typed options by name, converted to the types that Discord would send."""
    values = {
        option.name: _convert_value(option, value)
        for option, value in match_values_to_options(command, text)
    }
    missing = [
        option.display_name
        for option in command.parameters
        if option.required and option.name not in values
    ]
    if missing:
        raise Refusal(f"That needs {join_words(missing)}. The command is `{usage(command)}`.")
    return values


def _convert_value(option: Parameter, typed: str) -> object:
    if option.choices:
        choice = find(
            sanitise(typed), option.choices, lambda choice: (choice.name,), option.display_name
        )
        return choice.value
    if option.type is OptionType.attachment:
        return _read_file(typed)
    if option.type is OptionType.user:
        name = new_name(sanitise(typed).strip().removeprefix("@"))
        return Player(fold_name(name), name)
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
                return BOOLEANS[typed.lower()]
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
