"""The rules behind a result."""

from collections.abc import Iterable, Iterator

from bot.features.game.explanations import topics
from bot.ui.markup import bold, small
from bot.ui.queries.general import Explain
from bot.ui.reply import Button
from rules.core.orders import Event


def why(*keys: str) -> Button:
    return Button("Why?", Explain(keys))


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
