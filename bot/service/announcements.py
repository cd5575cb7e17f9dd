"""Writes a game's bulletin: its set-up checklist, or the announcement and results of a turn.

It is written afresh from the entries each time, so an edit can safely be repeated.
"""

from functools import partial

from bot.base.workers import WORKERS, Owner
from bot.features.game.announcement import bulletin_reply
from bot.service.dispatcher import Dispatcher
from bot.stored_records import Game
from bot.ui.reply import Bulletin, Reply

MOST_ENTRIES = 60


async def write_bulletin(
    dispatcher: Dispatcher, game: Game, bulletin: Bulletin, closed_in: Game | None = None
) -> Reply | None:
    """Return the bulletin as of this version of the game, or None if it has outgrown a message.

    For a bulletin that is closed, `closed_in` is the game as it stands now, which may have undone
    some of its orders.
    """
    if game.version - bulletin.first > MOST_ENTRIES:
        return None
    games = dispatcher.store.games
    entries = await games.entries(game, bulletin.first, game.version)
    standing = set(await games.standing(closed_in or game, bulletin.first - 1))
    undone = {entry.version for entry in entries if entry.is_order} - standing
    entries = [entry for entry in entries if entry.version not in undone]
    head = [(game, entry) for entry in entries if entry.version <= bulletin.head]
    added = entries[len(head) :]
    if bulletin.after_game and (before := await games.numbered(game.channel, game.number - 1)):
        head.insert(0, (before, (await games.entries(before, before.version, before.version))[0]))
    write = partial(bulletin_reply, head, added, game, bulletin.turn, bool(closed_in), len(undone))
    reply = await WORKERS.run(Owner(game.channel), write)
    return await dispatcher.finish(reply, game) if reply else None
