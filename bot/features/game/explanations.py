"""Everything that Why?, `/help` and the rules page can explain."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from bot.features.weather.conditions import in_full
from bot.ui.markup import bold, small
from rules.core.orders import Event
from rules.core.rulebook import RULEBOOK, about_switch
from rules.core.words import series
from rules.data.weather import WEATHER
from rules.table.switches import SWITCHES, values_of


@dataclass(frozen=True)
class Topic:
    chapter: str
    title: str
    passages: dict[str, str]  # by whose rule it is
    spellings: tuple[str, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    """Rules by their keys, conditions by their names, and switches by theirs after "option"."""
    found = {}
    for chapter in RULEBOOK.chapters.values():
        for key, rule in chapter.rules.items():
            sources = _sources(chapter.author)
            passages = {sources[source]: text for source, text in rule.passages().items()}
            found[key] = Topic(chapter.title, rule.title, passages, (key, *rule.spellings))
    sources = _sources(RULEBOOK.chapters["weather"].author)
    for name, condition in WEATHER.conditions.items():
        passages = {sources["ours" if condition.ours else "author"]: " ".join(in_full(name))}
        found[name] = Topic("Weather conditions", name, passages, condition.spellings)
    for name in SWITCHES:
        first, *others = values_of(name)
        values = series((f"{first} (at first)", *others), "or")
        passages = {"Our switch": f"{about_switch(name)} It is {values}."}
        found[f"option {name}"] = Topic("Switches", f"Option {name}", passages, (name,))
    return found


def _sources(author: str) -> dict[str, str]:
    return {
        "author": f"The author's rule ({author})",
        "core": "Core Warhammer",
        "ours": "Our ruling",
    }


def keys_of(events: Iterable[Event]) -> list[str]:
    """The topics that explain these events, with the order of turns last."""
    keys = (key for event in events for key in event.topics)
    return sorted(dict.fromkeys(keys), key=lambda key: key == "turns")


def explanation(keys: Iterable[str]) -> Iterator[str]:
    for key in keys:
        topic = topics()[key]
        yield bold(topic.title)
        for source, text in topic.passages.items():
            yield f"{small(source)}\n{text}"
