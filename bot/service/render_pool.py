"""Drawing off the event loop."""

import asyncio
import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from bot.present.chart.drawing import draw
from bot.protocol.scene import Scene

log = logging.getLogger(__name__)

# Each further worker would hold its own canvases, at tens of megabytes.
_WORKER = ThreadPoolExecutor(1, "render_pool")


async def picture_files(scenes: Mapping[str, Scene]) -> dict[str, bytes]:
    """Draw each scene. If drawing fails there are none, since the text must still arrive."""
    loop = asyncio.get_running_loop()
    try:
        return {name: await loop.run_in_executor(_WORKER, draw, s) for name, s in scenes.items()}
    except Exception:
        log.exception("Could not draw a map")
        return {}
