"""The rules behind a result."""

from collections.abc import Iterable, Iterator

from bot.markup import bold, small
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from bot.topics import topics
from rules import Event


class Explain(Query):
    keys: tuple[str, ...]

    async def answer(self, sitting: Sitting) -> Reply:
        return Reply(list(explanation(self.keys)), private=True)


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
