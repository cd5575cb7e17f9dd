"""Reads a scenario from TOML, and reports all of its faults at once."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args, get_origin

import msgspec
from msgspec.structs import fields

from bot.base.problem import Problem
from bot.base.text_files import decode, read_text
from bot.ui.markup import sanitise
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS, Scenario
from rules.core.words import join_words, quoted
from rules.data.weather import BUILT_IN
from rules.parsing.lists import MOST_FAULTS
from rules.parsing.names import near_misses
from rules.record import replace
from rules.table.scenario_checks import (
    layout_faults,
    opening_faults,
    size_faults,
    unused_setting_faults,
    zone_faults,
)
from rules.table.switches import SWITCHES, allowed_switch_values, find_switch
from rules.weather.own_weather import WEATHER_FIELDS, read_own_weather
from rules.weather.tables import find_condition

# The fields that a file gives just as a scenario holds them. Its weather has a reader of its own.
FIELDS = {field.encode_name: field for field in fields(Scenario) if field.name != "own_weather"}
DEEPEST = 8  # lists and tables within each other
LONGEST_FAULT = 300
# What msgspec says, in a player's words.
PLAIN_WORDS = {
    "^Object contains unknown": "it can have no",
    "^Object missing required": "it lacks the",
    r"^Invalid enum value (.*?)( - at|$)": r"\1 is not one of the choices\2",
    r" \| null": "",
    r"`str`": "text in quotes",
    r"`int`": "a whole number",
    r"`float`": "a number",
    r"`bool`": "true or false",
    r"`array`": "a [list]",
    r"`object`": "a {table}",
    r" - at `\$\.(\w+)`": r", in `\1`",
    r" - at `.*": "",
    r"^Expected": "expected",
    ">=": "at least",
    "<=": "at most",
}
OFFERED = dict(SCENARIOS)


def read_hosts_scenario(text: str) -> Scenario:
    """Read one of the host's scenarios, which have no limits on their size."""
    scenario, faults = _convert(_parse(text))
    _refuse_if_any([*faults, *layout_faults(scenario)])
    _refuse_if_any(opening_faults(scenario))
    return scenario


def read_attached_scenario(data: bytes) -> Scenario:
    """Read a scenario that a player attached, and check it against every limit."""
    if len(data) > LIMITS.scenario_bytes:
        raise Refusal(f"A scenario file is at most {LIMITS.scenario_bytes // 1024} KB.")
    text = decode(data)
    _refuse_if_any(  # a dotted key costs the square of its length to parse
        f"Line {number} is over {LIMITS.line_length:,} characters. Break it after a comma."
        for number, line in enumerate(text.splitlines(), 1)
        if len(line) > LIMITS.line_length
    )
    table = _parse(text)
    out_of_range = {
        key: fault for key, value in table.items() if (fault := _out_of_range_fault(key, value))
    }
    scenario, faults = _convert(table, set(out_of_range))
    faults += out_of_range.values()
    if too_many := list(size_faults(scenario)):
        _refuse_if_any([*faults, *too_many])
    # A field that could not be read would be taken for one that was left out.
    _refuse_if_any(
        [*faults, *layout_faults(scenario), *(() if faults else unused_setting_faults(scenario))]
    )
    _refuse_if_any(opening_faults(scenario))
    _refuse_if_any(zone_faults(scenario))
    return scenario


def _parse(text: str) -> dict[str, Any]:
    text = re.sub(r"[^\S\n]", " ", sanitise(text))
    try:
        table: dict[str, Any] = _sanitise_values(tomllib.loads(text), DEEPEST)
    except RecursionError:
        raise Refusal(f"That file has over {DEEPEST} brackets within each other.") from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        hint = _syntax_hint(line, str(error))
        where = f" That line is {quoted(line)}." if line.strip() else ""
        why = sanitise(str(error))[:LONGEST_FAULT]
        raise Refusal(f"That file is not TOML: {why}.{where} {hint}") from error
    return table


def _syntax_hint(line: str, error: str) -> str:
    """Return advice for a line that is not TOML."""
    if re.search("[“”„‘’]", line):
        return 'Use straight quotes, like ", and not curly ones.'
    if line.lstrip().startswith("'''"):  # backticks, once they are sanitised
        return "Leave out the lines of backticks that mark it as code in a message."
    if re.match("Cannot overwrite|Cannot declare|Duplicate", error):
        return (
            "It doubles a name or a roll that came before. In a weather table, one row can have "
            'several ranges, like `Clear = "11-16, 41-66"`.'
        )
    unquoted = re.sub('"[^"]*"', '""', line)
    if re.search(r"\w [\w ]*\w *=|^ *\[.*\w \w|\d ?([-‐-―−]|to) ?\d", unquoted):
        return 'Put a range, or a name with spaces, in quotes, like `"Heavy Snow" = "11-16"`.'
    return 'A scenario is plain text with lines like `title = "The straits"`.'


def _sanitise_values(value: Any, depth: int) -> Any:
    """Sanitise every string, since TOML's escapes can spell what a player could not type."""
    if depth < 0:
        raise RecursionError
    if isinstance(value, dict):
        table = {}
        for key, each in value.items():
            if (name := _sanitise_values(key, depth)) in table:
                raise Refusal(f"{quoted(name)} is doubled, with only its spacing changed.")
            table[name] = _sanitise_values(each, depth - 1)
        return table
    if isinstance(value, list):
        return [_sanitise_values(each, depth - 1) for each in value]
    return " ".join(sanitise(value).split()) if isinstance(value, str) else value


def _out_of_range_fault(key: str, value: Any) -> str | None:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return next(filter(None, (_out_of_range_fault(key, each) for each in parts)), None)
    if key in FIELDS and isinstance(value, int | float) and not 0 <= value <= LIMITS.points:
        return f"`{key}`: every number must be from 0 to {LIMITS.points}."
    return None


def _convert(table: dict[str, Any], skipped: Iterable[str] = ()) -> tuple[Scenario, list[str]]:
    """Return a scenario made of the valid fields, and the faults of the other fields."""
    required = [name for name, field in FIELDS.items() if field.required]
    faults = [
        f'`{name}` is missing, like `{name} = "…"`.' for name in required if name not in table
    ]
    valid: dict[str, Any] = dict.fromkeys(required, "?")
    for key, value in table.items():
        if key in skipped or key in WEATHER_FIELDS:
            continue
        if found := list(_field_faults(key, value)):
            faults += found
        else:
            valid[key] = value
    own_weather, weather_faults = read_own_weather(table, FIELDS)
    scenario = replace(msgspec.convert(valid, Scenario), own_weather=own_weather)
    return _with_weather_named_in_full(scenario), faults + weather_faults


def _with_weather_named_in_full(scenario: Scenario) -> Scenario:
    """Spell out the fixed weather, so that it cannot be taken for one that saved rules add."""
    with suppress(Refusal):  # `layout_faults` reports it
        if scenario.weather:
            name = find_condition(BUILT_IN | scenario.own_weather, scenario.weather)
            return replace(scenario, weather=name)
    return scenario


def _field_faults(key: str, value: Any) -> Iterator[str]:
    if key not in FIELDS:
        known = [*FIELDS, *WEATHER_FIELDS]
        close = near_misses(key, known, lambda name: (name,))
        choices = join_words((f"`{name}`" for name in close or known), "or")
        yield f"There is no field {quoted(key)}. Use {choices}."
        return
    kind = FIELDS[key].type
    if key == "options" and isinstance(value, dict):
        yield from filter(None, (_switch_fault(*each) for each in value.items()))
    elif key == "weather" and isinstance(value, dict):
        yield (
            '`weather` names one condition, like `weather = "Fog"`. Put your own under '
            "`[conditions]`, `[tables.Name]` and `[seasons]`."
        )
    elif get_origin(kind) is tuple and ... in get_args(kind) and isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _mismatch(f"`{key}`, item {number}", item, get_args(kind)[0])
    else:
        yield from _mismatch(f"`{key}`", value, kind)


def _switch_fault(name: str, value: Any) -> str | None:
    try:
        if name not in SWITCHES:
            return f"`options`: write {quoted(name)} as `{find_switch(name)}`."
    except Refusal as refusal:
        return f"`options`: {refusal}"
    choices = join_words((f'"{each}"' for each in allowed_switch_values(name)), "or")
    return (
        None
        if value in allowed_switch_values(name)
        else f"`options`: {name} is {choices}, in quotes."
    )


def _mismatch(where: str, value: Any, kind: Any) -> Iterator[str]:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        why = str(error)[:LONGEST_FAULT]
        for pattern, words in PLAIN_WORDS.items():
            why = re.sub(pattern, words, why)
        sides = " The sides are Red and Blue." if where in ("`defender`", "`zones`") else ""
        yield f"{where}: {why if why.count('`') % 2 == 0 else sanitise(why)}.{sides}"


def _refuse_if_any(found: Iterable[str]) -> None:
    if faults := list(found):
        more = len(faults) - MOST_FAULTS
        listed = [*faults[:MOST_FAULTS], *([f"There are {more} more."] if more > 0 else [])]
        raise Refusal("\n".join(listed))


def add_scenarios(folder: Path) -> None:
    """Offer the scenarios in a folder. Each is tried now, so its faults reach the host first."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml")
    except OSError as error:
        raise Problem(
            f"SCENARIOS_PATH names {folder}, which is not a folder that I can read: "
            f"{error.strerror}."
        ) from error
    for path in paths:
        try:
            if not re.fullmatch("[a-zA-Z0-9 -]{1,30}", path.stem):
                raise Refusal("name the file with up to 30 letters, digits, spaces and hyphens.")
            OFFERED[path.stem.lower()] = read_hosts_scenario(read_text(path))
        except Refusal as error:
            raise Problem(f"The scenario {path} cannot be used: {error}") from error
