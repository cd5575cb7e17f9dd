"""Draws the README's replay of a harbour assault.

python -m scripts.draw_replay
"""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.replays import BATTLES, fight, replay
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store
from bot.terminal.session import Session

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "replay.gif"
SEED = "1"


async def draw_replay(folder: Path) -> bytes:
    async with open_store(folder / "games.db") as store:
        session = Session(Dispatcher(store, lambda: SEED))
        await fight(session, BATTLES["at sea"])
        return bytes(await replay(session))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PICTURE.write_bytes(asyncio.run(draw_replay(Path(folder))))
