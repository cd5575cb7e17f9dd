"""The numbered history."""

from collections.abc import Collection, Iterator

from bot.markup import bold, small
from bot.narration.entry import attributed, lines_of
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from bot.store.records import Entry
from rules.base.limits import check_number

PAGE = 8  # entries
MOST_DICE_SHOWN = 30


class Log(Query):
    entry: int | None = None
    game: int | None = None
    until: int | None = None  # the last entry of the page

    async def answer(self, sitting: Sitting) -> Reply:
        game = await sitting.numbered(self.game)
        check_number("The entry", self.entry, 1, game.version)
        last = min(self.entry or self.until or game.version, game.version)
        first = self.entry or max(1, last - PAGE + 1)
        entries = [e for e in await sitting.store.games.entries(game, first, last) if e.is_public]
        standing = set(await sitting.store.games.standing(game, first - 1))
        lines = [bold(f"Game {game.number}: #{first} to #{last} of {game.version}")]
        for entry in entries:
            lines += _entry_lines(entry, standing, in_full=bool(self.entry))
        lines.append(small("`/game log` with an `entry` gives it in full."))
        turns = {"Older": first > 1 and first - 1, "Newer": last < game.version and last + PAGE}
        buttons = [Button(k, Log(None, game.number, until)) for k, until in turns.items() if until]
        return Reply(lines, buttons, private=True, again=Log(self.entry, game.number, last))


def undone_mark(entry: Entry, standing: Collection[int]) -> str:
    return " (undone)" * (entry.is_order and entry.version not in standing)


def _entry_lines(entry: Entry, standing: Collection[int], in_full: bool) -> Iterator[str]:
    head = bold(f"#{entry.version}") + undone_mark(entry, standing)
    if in_full:
        yield from (f"{head} {entry.player.name}", *lines_of(entry.events))
    else:
        yield f"{head} {attributed(entry.player.name, entry.events)}"
    if entry.dice:
        shown = entry.dice if in_full else entry.dice[:MOST_DICE_SHOWN]
        faces = " ".join(str(face) for _, face in shown) + " …" * (len(shown) < len(entry.dice))
        yield small(f"Dice: {faces}{f' ({entry.by_hand} entered by hand)' * bool(entry.by_hand)}")
