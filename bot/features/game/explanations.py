"""The topics that Why?, `/help` and the rules page can explain."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import msgspec

from bot.features.weather.conditions import effects_in_full
from bot.ui.markup import bold, small
from rules.core.options import Options
from rules.core.orders import Event
from rules.core.rulebook import CHAPTERS, about_switch
from rules.core.state import State
from rules.core.words import capitalise, inches, join_words
from rules.data.magic import SPELLS
from rules.data.special_rules import ARMY_BOOKS, CORE_TRAITS, HAND_WEAPONS
from rules.data.weather import WEATHER, Condition
from rules.record import Record
from rules.table.switches import SWITCHES, allowed_switch_values, switch_value

CHARGE_WEATHER_NAMES = {"humid": "humidity", "heat": "heat"}
OWN_TABLES_TOPIC = "own weather tables"
OWN_WEATHER = "This table's own weather"


@dataclass(frozen=True)
class Topic:
    """The explanation of one rule, weather condition or switch."""

    chapter: str
    title: str
    passages: dict[str, str]  # keyed by source: the author, core Warhammer or us
    spellings: tuple[str, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    """Return every topic by its key.

    That is a rulebook key, a weather condition, "rule <special rule>" or "option <switch>".
    """
    found = {}
    for chapter in CHAPTERS.values():
        for key, rule in chapter.rules.items():
            sources = _source_labels(chapter.author)
            passages = {sources[source]: text for source, text in rule.passages().items()}
            found[key] = Topic(chapter.title, rule.title, passages, (key, *rule.spellings))
    sources = _source_labels(CHAPTERS["weather"].author)
    for name, condition in WEATHER.conditions.items():
        passages = {
            sources["ours" if condition.ours else "author"]: " ".join(effects_in_full(name, None))
        }
        found[name] = Topic("Weather conditions", name, passages, condition.spellings)
    for name, special in (CORE_TRAITS | HAND_WEAPONS).items():
        title, spellings = capitalise(name), (name, *special.spellings)
        passages = {sources["core"]: special.text}
        if weather := join_words(list(_weather_effects(name))):
            passages[sources["author"]] = f"A unit with this trait {weather}."
        found[f"rule {name}"] = Topic("Special rules", title, passages, spellings)
    for book in ARMY_BOOKS.values():
        for name, special in (book.rules | book.items).items():
            passages = {f"Army book: {book.title}": special.text}
            spellings = (name, *special.spellings)
            found[f"rule {name}"] = Topic(book.title, capitalise(name), passages, spellings)
    for name, spell in SPELLS.items():
        reach = f", range {inches(spell.range)}" if spell.range else ""
        passages = {sources["core"]: f"Cast on {spell.casting}+{reach}. {spell.text}"}
        found[f"spell {name}"] = Topic(f"Lore of {spell.lore}", name, passages, spell.spellings)
    for name in SWITCHES:
        values = join_words(allowed_switch_values(name), "or")
        default = switch_value(Options(), name)
        passages = {"Our switch": f"{about_switch(name)} It is {values}. The default is {default}."}
        found[f"option {name}"] = Topic("Switches", f"Option {name}", passages, (name,))
    return found


def _weather_effects(trait: str) -> Iterator[str]:
    """Yield what the weather rules say of a trait."""
    for kind, test in WEATHER.charges.items():
        if trait in (test.only or ()):
            yield f"tests to charge in {CHARGE_WEATHER_NAMES[kind]}"
    spares = {CHARGE_WEATHER_NAMES[kind]: test.spares for kind, test in WEATHER.charges.items()}
    spares["cold"] = WEATHER.cold.spares
    if spared := [weather for weather, traits in spares.items() if trait in traits]:
        yield f"ignores {join_words(spared)}"


def _source_labels(author: str) -> dict[str, str]:
    return {
        "author": f"The author's rule ({author})",
        "core": "Core Warhammer",
        "ours": "Our ruling",
    }


def topic_keys(events: Iterable[Event]) -> list[str]:
    """Return the keys of the topics that explain these events, with the order of turns last."""
    events = list(events)
    keys = [f"rule {name}" for name in _special_rules_in(events)]
    keys += (key for event in events for key in event.topics)
    spells = {f"rule {name}": f"spell {name}" for name in SPELLS}
    keys = [spells.get(key, key) for key in keys]
    return sorted(dict.fromkeys(keys), key=lambda key: key == "turns")


def _special_rules_in(value: object) -> Iterator[str]:
    """Yield the names in every `special_rules` field of these events and of the records in them."""
    if isinstance(value, Record):
        yield from getattr(value, "special_rules", ())
        value = msgspec.structs.astuple(value)
    if isinstance(value, list | tuple):
        for part in value:
            yield from _special_rules_in(part)


def own_topics(state: State) -> dict[str, Topic]:
    """Return a topic for each of a game's own rules and conditions, keyed as the built-in are."""
    return _own_weather_topics(state) | {
        f"rule {name}": Topic("", capitalise(name), {"This game's own rule": f"{rule.about}."})
        for name, rule in state.own_rules.items()
    }


def _own_weather_topics(state: State) -> dict[str, Topic]:
    own = state.own_weather
    found = {
        name: Topic("", name, {OWN_WEATHER: " ".join(effects_in_full(name, condition))})
        for name, condition in own.conditions.items()
    }
    kinds = {"Tables": list(own.tables), "Seasons and regions": list(own.seasons)}
    if named := [f"{kind}: {join_words(names)}." for kind, names in kinds.items() if names]:
        text = f"{' '.join(named)} `/weather chart` shows them."
        found[OWN_TABLES_TOPIC] = Topic("", "Own weather tables", {OWN_WEATHER: text})
    return found


def _topics_changed_by(weather: Condition) -> set[str]:
    """Return the keys of the rulebook's topics that a condition has an effect on."""
    catching = weather.catch_modifier or weather.wets_terrain or weather.rain
    shooting = weather.sight or weather.short_range or weather.missiles or weather.gunpowder
    effects = {
        "weather-shooting": shooting,
        "weather-at-sea": weather.gunpowder,
        "charging": weather.charge,
        "rallying": weather.cold,
        "lightning": weather.lightning,
        "flying-high": weather.no_flying,
        "catching-fire": catching,
        "spreading": catching,
        "burning-out": weather.burn_modifier,
    }
    return {key for key, effect in effects.items() if effect}


def _with_own_weather(keys: Iterable[str], state: State) -> list[str]:
    """Return the keys, and before each the topic of any own weather that changes its rule."""
    changed_by = {"weather-roll": OWN_TABLES_TOPIC}
    if (weather := state.weather) and weather.own:
        changed_by |= dict.fromkeys(_topics_changed_by(weather.own), weather.condition)
    return list(dict.fromkeys(each for key in keys for each in (changed_by.get(key, key), key)))


def explanation_lines(keys: Iterable[str], state: State) -> Iterator[str]:
    """Yield the title and passages of each of these topics, except a rule that has been removed."""
    known = ChainMap(own_topics(state), topics())
    for topic in (known[key] for key in _with_own_weather(keys, state) if key in known):
        yield bold(topic.title)
        for source, text in topic.passages.items():
            yield f"{small(source)}\n{text}"
