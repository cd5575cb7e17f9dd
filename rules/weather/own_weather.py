"""Reads the weather conditions, tables and seasons that a scenario file adds."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from rules.core.limits import LIMITS, check_game_limit
from rules.core.refusal import Refusal
from rules.core.words import capitalise, join_words, quoted
from rules.data.weather import BUILT_IN, WEATHER, Condition, Season, WeatherCharts
from rules.parsing.names import exact_matches, fold_name, near_misses, new_name, part_matches
from rules.record import replace
from rules.weather.tables import D6, D66
from rules.weather.typed_rolls import (
    Die,
    doubled_rolls_fault,
    gives_highest_rolls,
    missing_rolls_fault,
    read_rolls,
    rows_of,
    up_to_highest,
)

# The most entries that each of a file's weather fields may have.
WEATHER_FIELDS = {
    "conditions": LIMITS.own_conditions,
    "tables": LIMITS.own_tables,
    "seasons": LIMITS.own_seasons,
}
EXAMPLES = {
    "conditions": '`"Ash Fall" = { sight = 12 }` under `[conditions]`',
    "tables": '`"11-16" = "Drizzle"` under `[tables.Coast]`',
    "seasons": '`coast = { tables = ["Normal"] }` under `[seasons]`',
}
FLAGS = ("no_flying", "short_range", "cold", "lightning", "rain", "hides_from_lobs", "wets_terrain")
Spellings = Mapping[str, tuple[str, ...]]
ReadField = Callable[[Any], Any]


def read_own_weather(
    file: Mapping[str, Any], other_fields: Collection[str]
) -> tuple[WeatherCharts, list[str]]:
    """Return as much of a parsed file's weather as could be read, and a sentence for each fault.

    `other_fields` are the scenario's, which TOML takes for weather if they follow its heading.
    """
    reader = _Reader(other_fields)
    return reader.read(file), reader.faults


def check_weather_limits(own: WeatherCharts) -> None:
    """Refuse weather that is more than one game may hold."""
    for field, most in WEATHER_FIELDS.items():
        check_game_limit(f"weather {field} of its own", len(getattr(own, field)), most)


class _Reader:
    """Reads one file's weather, and goes on after a fault so that all can be reported at once."""

    def __init__(self, other_fields: Collection[str]) -> None:
        self.faults: list[str] = []
        self._other_fields = other_fields
        self._where = ""  # the field or entry being read, as a fault names it
        self._conditions = {name: each.spellings for name, each in BUILT_IN.conditions.items()}
        self._tables: dict[str, tuple[str, ...]] = dict.fromkeys(BUILT_IN.tables, ())

    def read(self, file: Mapping[str, Any]) -> WeatherCharts:
        conditions, tables, seasons = (self._entries(field, file) for field in WEATHER_FIELDS)
        if conditions.get(WEATHER.climate.clear) == {}:  # as in the built-in file
            del conditions[WEATHER.climate.clear]
        # One entry may name another that comes later in the file.
        self._conditions |= {name: self._conditions.get(name, ()) for name in conditions}
        self._tables |= dict.fromkeys(tables, ())
        unread = dict.fromkeys(conditions, Condition())  # so that naming one is no second fault
        own = WeatherCharts(unread | self._each("conditions", conditions, self._condition))
        self._conditions |= {name: each.spellings for name, each in own.conditions.items()}
        own = replace(
            own,
            tables=self._each("tables", tables, self._table),
            seasons=self._each("seasons", seasons, self._season),
        )
        if not self.faults:
            own = self._with_season_for_each_table(own)
            with self._at("`seasons`, with one for each table that no season names"):
                check_weather_limits(own)
        return own

    @contextmanager
    def _at(self, where: str) -> Iterator[None]:
        """Record a refusal from the block as a fault in this part of the file."""
        outer, self._where = self._where, f"{self._where}, {where}" if self._where else where
        try:
            yield
        except Refusal as refusal:
            self._fault(str(refusal))
        finally:
            self._where = outer

    def _fault(self, sentence: str | None) -> None:
        if sentence and (fault := f"{self._where}: {sentence}") not in self.faults:
            self.faults.append(fault)

    def _entries(self, field: str, file: Mapping[str, Any]) -> dict[str, Any]:
        """Return what the file has under a field, by the name that a game will know each by."""
        entries: dict[str, Any] = {}
        with self._at(f"`{field}`"):
            given, most = file.get(field, {}), WEATHER_FIELDS[field]
            if not isinstance(given, dict):
                raise Refusal(f"write each like {EXAMPLES[field]}.")
            if len(given) > most:
                raise Refusal(f"there are {len(given)}, and there may be {most}.")
            for typed, value in given.items():
                with self._at(quoted(typed)):
                    if not isinstance(value, dict):
                        self._check_not_misplaced(typed)
                    name = _entry_name(field, typed)
                    if exact_matches(name, list(entries), lambda key: (key,)):
                        raise Refusal("that name is used twice.")
                    entries[name] = value
        return entries

    def _each(
        self, field: str, entries: Mapping[str, Any], read: Callable[[str, Any], Any]
    ) -> dict[str, Any]:
        found = {}
        for name, value in entries.items():
            with self._at(f"`{field}`, {quoted(name)}"):
                found[name] = read(name, value)
        return found

    def _check_not_misplaced(self, key: str) -> None:
        if key in self._other_fields:
            raise Refusal(f"move `{key}` up, above the file's first [heading].")

    def _fields(self, given: Mapping[str, Any], readers: Mapping[str, ReadField]) -> dict[str, Any]:
        """Return the value of each field that can be read, by its name in the record."""
        values = {}
        for typed, value in given.items():
            field = re.sub("[- ]", "_", fold_name(typed))
            with self._at(f"`{field}`" if field in readers else quoted(typed)):
                if field in values:
                    raise Refusal("that field is given twice.")
                if field not in readers:
                    self._check_not_misplaced(typed)
                    close = near_misses(field, list(readers), lambda name: (name,))
                    choices = join_words((f"`{name}`" for name in close or readers), "or")
                    raise Refusal(f"there is no such field. Use {choices}.")
                values[field] = readers[field](value)
        return values

    def _condition(self, name: str, given: Any) -> Condition:
        if name == WEATHER.climate.clear:
            raise Refusal("it is the weather that has no effect. Give yours another name.")
        if not isinstance(given, dict):
            raise Refusal(f"write it like {EXAMPLES['conditions']}.")
        readers: dict[str, ReadField] = {
            "sight": _sight,
            "missiles": _needs,
            "gunpowder": _needs,
            "charge": _charge_test,
            **dict.fromkeys(FLAGS, _flag),
            "catch_modifier": _fire_modifier,
            "burn_modifier": _fire_modifier,
            "becomes": self._becomes,
            "looks_like": partial(
                _known, among=dict.fromkeys(BUILT_IN.conditions, ()), what="built-in condition"
            ),
            "spellings": _spellings,
        }
        faults = len(self.faults)
        usual = Condition(spellings=self._conditions[name])
        condition = replace(usual, **self._fields(given, readers))
        if condition.hides_from_lobs and not condition.sight and len(self.faults) == faults:
            self._fault("`hides_from_lobs` needs a limit on `sight`.")
        return condition

    def _becomes(self, given: Any) -> dict[int, str]:
        if not isinstance(given, dict):
            raise Refusal('write it like `{ 1 = "Clear", 6 = "Heavy Snow" }`.')
        return self._results(given, D6, self._find_condition, needs_every_roll=False)

    def _table(self, name: str, given: Any) -> dict[int, str]:
        """Return a table's rows, each as its highest roll and its condition."""
        if not isinstance(given, dict):
            raise Refusal(f"write its rows like {EXAMPLES['tables']}.")
        results = self._results(given, D66, self._find_condition, needs_every_roll=True)
        return {
            roll: result
            for roll, following in zip(D66, [*D66[1:], 0], strict=True)
            if (result := results.get(roll)) and result != results.get(following)
        }

    def _season(self, name: str, given: Any) -> Season:
        readers: dict[str, ReadField] = {
            "tables": partial(self._by_d6, find=partial(_known, among=self._tables, what="table")),
            "unless_clear": partial(self._by_d6, find=self._find_condition),
            "spellings": _spellings,
        }
        faults = len(self.faults)
        values = self._fields(given if isinstance(given, dict) else {"tables": given}, readers)
        if "tables" not in values and len(self.faults) == faults:
            raise Refusal(f"it needs `tables`, like {EXAMPLES['seasons']}.")
        tables = values.pop("tables", ())
        tables = tables[:1] if len(set(tables)) == 1 else tables  # then no die is needed
        return replace(_season_called(name, tables), **values)

    def _by_d6(self, given: Any, find: Callable[[Any], str]) -> tuple[str, ...]:
        """Return the result for each face of a D6, from one name, six names or a table of rolls."""
        if isinstance(given, dict):
            return tuple(self._results(given, D6, find, needs_every_roll=True).values())
        names = given if isinstance(given, list) else [given]
        if len(names) not in (1, len(D6)):
            raise Refusal(f"give one name, or one for each face of a D6, and not {len(names)}.")
        return tuple(map(find, names)) * (len(D6) // len(names))

    def _results(
        self, given: Mapping[str, Any], die: Die, find: Callable[[Any], str], needs_every_roll: bool
    ) -> dict[int, str]:
        """Return each roll's result, lowest first, and record those that are missing or doubled."""
        rows: dict[str, Any] = {}
        for key, value in given.items():
            with self._at(quoted(key)):
                self._check_not_misplaced(key)
                rows[key] = value
        results: dict[int, list[str]] = {}
        rows_read = 0
        for rolls, typed in rows_of(rows):
            result = typed
            with self._at(f"row {quoted(typed)}"):
                result = find(typed)
            with self._at(f"row {quoted(typed)}"):
                for roll in read_rolls(rolls, die):
                    results.setdefault(roll, []).append(result)
                rows_read += 1
        if needs_every_roll and gives_highest_rolls(rows):
            results = up_to_highest(results, die)
        if needs_every_roll and rows_read == len(rows):  # an unread row may hold the missing rolls
            self._fault(missing_rolls_fault(results, die))
        self._fault(doubled_rolls_fault(results, die))
        return {roll: results[roll][0] for roll in sorted(results)}

    def _find_condition(self, typed: Any) -> str:
        return _known(typed, self._conditions, "condition")

    def _with_season_for_each_table(self, own: WeatherCharts) -> WeatherCharts:
        """Add a season of the same name for each table that no season leads to."""
        led_to = {table for season in (BUILT_IN | own).seasons.values() for table in season.tables}
        seasons = dict(own.seasons)
        for table in (table for table in own.tables if table not in led_to):
            name = _entry_name("seasons", table)
            with self._at(f"`tables`, {quoted(table)}"):
                if exact_matches(name, list(seasons), lambda key: (key,)):
                    raise Refusal("no season leads to it. Name it in a season's `tables`.")
                seasons[name] = _season_called(name, (table,))
        return replace(own, seasons=seasons)


def _season_called(name: str, tables: tuple[str, ...]) -> Season:
    """Return a season, which keeps the spellings of any built-in one that it replaces."""
    built_in = BUILT_IN.seasons.get(name)
    return Season(tables, spellings=built_in.spellings if built_in else ())


def _entry_name(field: str, typed: str) -> str:
    """Return a tidied name, spelt as the built-in one is if it replaces one."""
    name = _name(typed)
    if field == "seasons":
        seasons = BUILT_IN.seasons
        same = exact_matches(name, list(seasons), lambda key: (key, *seasons[key].spellings))
        return same[0] if same else name
    same = exact_matches(name, list(getattr(BUILT_IN, field)), lambda key: (key,))
    # A capital also keeps a condition's name apart from the keys of the rulebook's topics.
    return same[0] if same else capitalise(name)


def _name(typed: str) -> str:
    name = new_name(typed, longest=LIMITS.weather_name_length)
    if not any(map(str.isalpha, name)):
        raise Refusal("A name needs at least one letter.")
    return name


def _known(typed: Any, among: Spellings, what: str) -> str:
    """Return the name that was written in full. Part of a name is refused, as it may be a slip."""
    text, names = str(typed), list(among)

    def spellings(name: str) -> tuple[str, ...]:
        return (name, *among[name])

    found = exact_matches(text, names, lambda name: (name,)) or exact_matches(
        text, names, spellings
    )
    if len(found) == 1:
        return found[0]
    close = found or near_misses(text, names, spellings) or part_matches(text, names, spellings)
    if close:
        advice = f"Did you mean {join_words(close, 'or', most=4)}?"
    elif what == "condition":
        advice = "Add it under `[conditions]`."
    else:
        advice = f"Choose from {join_words(names, 'or')}."
    raise Refusal(f"there is no {what} called {quoted(text)}. {advice}")


def _number(value: Any, unit: str = "") -> float | None:
    """Return the number that a value is, even in quotes and with its unit, or else None."""
    digits = r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,2})?"
    found = re.fullmatch(f"({digits}) ?(?:{unit})?", fold_name(str(value)))
    return float(found[1]) if found else None


def _sight(value: Any) -> float:
    sight = _number(value, "\"|''|in|inches")
    if sight is None or not 1 <= sight <= LIMITS.inches:
        raise Refusal(f"give a number of inches from 1 to {LIMITS.inches}.")
    return sight


def _needs(value: Any) -> int | str:
    if fold_name(str(value)) == "never":
        return "never"
    score = _number(value, r"\+")
    if score is None or score not in D6[1:]:
        raise Refusal('give the D6 score needed to shoot, from 2 to 6, or "never".')
    return int(score)


def _charge_test(value: Any) -> str:
    if (kind := fold_name(str(value))) not in WEATHER.charges:
        raise Refusal(f"""write {join_words((f'"{each}"' for each in WEATHER.charges), "or")}.""")
    return kind


def _flag(value: Any) -> bool:
    if (word := fold_name(str(value))) not in ("true", "false"):
        raise Refusal("write true or false.")
    return word == "true"


def _fire_modifier(value: Any) -> int:
    modifier, most = _number(value), WEATHER.fire.most_modifier
    if modifier is None or modifier not in range(-most, most + 1):
        raise Refusal(f"give what is added to the fire's die, from -{most} to +{most}.")
    return int(modifier)


def _spellings(value: Any) -> tuple[str, ...]:
    names = value if isinstance(value, list) else [value]
    if len(names) > LIMITS.weather_spellings or not all(isinstance(each, str) for each in names):
        raise Refusal(f"give up to {LIMITS.weather_spellings} other names, each in quotes.")
    return tuple(map(_name, names))
