"""Draws maps and replays in a worker thread, so that the event loop is not held up."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from weakref import WeakValueDictionary

from bot.base.spool import Content, Spool
from bot.base.workers import NO_PLAYER, WORKERS, Owner, Pool
from bot.maps.drawing import draw
from bot.maps.replay.animation import ReplayRenderer
from bot.ui.reply import Animation, Picture

log = logging.getLogger(__name__)

# Each further worker would hold its own canvases, at tens of megabytes.
_WORKER = Pool(1, "render_pool")
_REPLAY_LOCKS: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


async def picture_files(
    pictures: Mapping[str, Picture], owner: Owner = NO_PLAYER
) -> dict[str, Content]:
    """Draw each picture. If drawing fails there are none, since the text must still arrive."""
    try:
        drawn = {name: await _draw_picture(each, owner) for name, each in pictures.items()}
    except Exception:
        log.exception("Could not draw a map")
        return {}
    return {name: file for name, file in drawn.items() if file}


async def _draw_picture(picture: Picture, owner: Owner) -> Content | None:
    if not isinstance(picture, Animation):
        return await _WORKER.run(owner, partial(draw, picture))
    loop = asyncio.get_running_loop()
    # Replays are drawn one at a time, since each holds all its frames in memory.
    async with _REPLAY_LOCKS.setdefault(loop, asyncio.Lock()):
        return await _draw_replay(picture, owner)


async def _draw_replay(animation: Animation, owner: Owner) -> Spool | None:
    """Draw a replay. Each frame is a job of its own, so a map waits for one frame at most."""
    renderer = ReplayRenderer(animation)
    for version in animation.versions:
        if (state := await animation.state_at(version)) is None:
            return None
        frames = renderer.draw_frames(state)
        while await _WORKER.run(owner, partial(next, frames, None)):
            pass
    # Pillow saves all the frames in one call, which is too long to hold up the drawing thread.
    return await WORKERS.run(owner, renderer.finish)
