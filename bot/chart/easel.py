"""Drawing off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.chart.drawing import draw
from bot.chart.scene import Scene

log = logging.getLogger(__name__)

# Each further worker would hold its own canvases, at tens of megabytes.
_WORKER = ThreadPoolExecutor(1, "easel")


async def picture_files(scene: Scene | None, name: str = "map.png") -> dict[str, bytes]:
    """Nothing if there is no scene, or if drawing fails: the text must still arrive."""
    if scene is None:
        return {}
    try:
        return {name: await asyncio.get_running_loop().run_in_executor(_WORKER, draw, scene)}
    except Exception:
        log.exception("Could not draw a map")
        return {}
