"""The topics that Why?, `/help` and the rules page can explain."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from bot.features.weather.conditions import effects_in_full
from bot.ui.markup import bold, small
from rules.core.orders import Event
from rules.core.rulebook import RULEBOOK, about_switch
from rules.core.words import join_words
from rules.data.weather import WEATHER
from rules.table.switches import SWITCHES, allowed_switch_values


@dataclass(frozen=True)
class Topic:
    """The explanation of one rule, weather condition or switch."""

    chapter: str
    title: str
    passages: dict[str, str]  # keyed by source: the author, core Warhammer or us
    spellings: tuple[str, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    """Return every topic by its key: a rule's key, a condition's name, or "option <switch>"."""
    found = {}
    for chapter in RULEBOOK.chapters.values():
        for key, rule in chapter.rules.items():
            sources = _source_labels(chapter.author)
            passages = {sources[source]: text for source, text in rule.passages().items()}
            found[key] = Topic(chapter.title, rule.title, passages, (key, *rule.spellings))
    sources = _source_labels(RULEBOOK.chapters["weather"].author)
    for name, condition in WEATHER.conditions.items():
        passages = {
            sources["ours" if condition.ours else "author"]: " ".join(effects_in_full(name))
        }
        found[name] = Topic("Weather conditions", name, passages, condition.spellings)
    for name in SWITCHES:
        first, *others = allowed_switch_values(name)
        values = join_words((f"{first} (at first)", *others), "or")
        passages = {"Our switch": f"{about_switch(name)} It is {values}."}
        found[f"option {name}"] = Topic("Switches", f"Option {name}", passages, (name,))
    return found


def _source_labels(author: str) -> dict[str, str]:
    return {
        "author": f"The author's rule ({author})",
        "core": "Core Warhammer",
        "ours": "Our ruling",
    }


def topic_keys(events: Iterable[Event]) -> list[str]:
    """Return the keys of the topics that explain these events, with the order of turns last."""
    keys = (key for event in events for key in event.topics)
    return sorted(dict.fromkeys(keys), key=lambda key: key == "turns")


def explanation_lines(keys: Iterable[str]) -> Iterator[str]:
    """Yield the title and passages of each of these topics."""
    for key in keys:
        topic = topics()[key]
        yield bold(topic.title)
        for source, text in topic.passages.items():
            yield f"{small(source)}\n{text}"
