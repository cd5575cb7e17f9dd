"""`weathergage erase`: the host's way to erase a user or a channel, even while the bot runs."""

import asyncio
from pathlib import Path

from bot.base.problem import Problem
from bot.service.dispatcher import Dispatcher
from bot.store.backup import upgrade_copies
from bot.store.erasing_users import erase_user
from bot.store.faults import explaining_faults
from bot.store.store import Store, open_store
from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules.core.words import count
from rules.table.seats import Leave


async def erase(database: Path, user: str | None, channel: str) -> str:
    """Erase the user, or else the channel, and say what was done."""
    with explaining_faults(database):
        _check_exists(database)
        async with open_store(database) as store:
            done = await (
                _erase_user(store, database, user) if user else _erase_channel(store, channel)
            )
            if not await store.purger.purge():
                raise Problem(
                    f"{done} Old text is still in the database's files, because another program "
                    "is using them: run this again when it has finished."
                )
        return f"{done} {_note_about_copies(database)}"


async def _erase_user(store: Store, database: Path, user: str) -> str:
    found = await asyncio.to_thread(erase_user, database, user)
    for channel, stand_in in found:
        game = await store.games.latest(channel)
        if (
            game
            and not game.state.result
            and stand_in in (*game.state.players(), game.state.referee)
        ):
            # Or the others would wait for ever on a player who cannot answer.
            await Dispatcher(store).handle(Caller(stand_in, channel, game.server), Press(Leave()))
    return f"Erased user {user} from {count(len(found), 'game')}."


async def _erase_channel(store: Store, channel: str) -> str:
    newest = await store.games.latest(channel)
    await store.games.erase(channel)
    return f"Erased channel {channel}, which had {count(newest.number if newest else 0, 'game')}."


def _check_exists(database: Path) -> None:
    if not database.is_file():
        raise Problem(f"There is no database at {database}: check DATABASE_PATH.")


def _note_about_copies(database: Path) -> str:
    also = "".join(
        f" So does {copy.path}, made before an upgrade, which will be deleted after "
        f"{copy.expiry_date}."
        for copy in upgrade_copies(database)
    )
    return f"Each backup keeps what it held until you delete it.{also}"
