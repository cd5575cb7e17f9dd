"""Reads a whole game's entries a page at a time, so that a long game holds up no other."""

from collections.abc import Awaitable, Callable, Sequence

from bot.store.games import Games
from bot.stored_records import Entry, Game
from rules.core.players import Player

ENTRIES_A_PAGE = 50


async def for_each_page(
    games: Games,
    game: Game,
    work: Callable[[Sequence[Entry]], None],
    in_worker: Callable[..., Awaitable[None]],
    viewer: Player | None = None,
) -> None:
    """Give `work` the game's entries, oldest first, a page at a time and in a thread."""
    for first in range(1, game.version + 1, ENTRIES_A_PAGE):
        last = min(first + ENTRIES_A_PAGE - 1, game.version)
        await in_worker(work, await games.entries(game, first, last, viewer))
