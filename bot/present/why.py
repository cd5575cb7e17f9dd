"""The rules behind a result."""

from collections.abc import Iterable, Iterator

from bot.present.topics import topics
from bot.protocol.markup import bold, small
from bot.protocol.queries import Explain
from bot.protocol.reply import Button
from rules import Event


def why(*keys: str) -> Button:
    return Button("Why?", Explain(keys))


def keys_of(events: Iterable[Event]) -> list[str]:
    """The most particular first: the order of turns, say, only after what happened in this one."""
    keys = (key for event in events for key in event.topics)
    return sorted(dict.fromkeys(keys), key=lambda key: key == "turns")


def explanation(keys: Iterable[str]) -> Iterator[str]:
    for key in keys:
        topic = topics()[key]
        yield bold(topic.title)
        for source, text in topic.passages.items():
            yield f"{small(source)}\n{text}"
