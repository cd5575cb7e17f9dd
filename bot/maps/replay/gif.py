"""Collects a replay's frames and saves them as a GIF, within the limits on memory and file size."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.base.spool import Spool
from rules.core.limits import LIMITS

# Pillow holds every frame in memory while it saves a GIF, at about 0.3 MB each.
MOST_FRAMES = 250
KEEP_PREVIOUS_FRAME = 1  # the GIF disposal method that lets a frame store only what has changed


class Frame(NamedTuple):
    """A drawn frame. It waits in a temporary file, so that a long game does not fill memory."""

    png: Spool
    milliseconds: int
    at_rest: bool

    def load(self) -> Image.Image:
        with Image.open(self.png.path) as image:
            return image.copy()


class Gif:
    """An animation that is built a frame at a time."""

    def __init__(self) -> None:
        self._frames: list[Frame] = []

    def add(self, image: Image.Image, milliseconds: int, at_rest: bool) -> None:
        """Add a frame. If frames must be dropped, those that are not `at_rest` go first."""
        png = Spool()
        image.save(png.path, "PNG", compress_level=1)
        self._frames.append(Frame(png, milliseconds, at_rest))

    def save(self) -> Spool:
        """Return the finished file, with fewer frames if all of them would be over a limit."""
        count = min(len(self._frames), MOST_FRAMES)
        while True:
            file = _write(_choose_frames(self._frames, count))
            if len(file) <= LIMITS.replay_bytes or count == 1:
                return file
            # Aim below the limit, since the frames that remain differ more from each other.
            count = max(1, int(0.8 * count * LIMITS.replay_bytes / len(file)))


def _choose_frames(frames: Sequence[Frame], count: int) -> list[Frame]:
    """Return `count` of the frames: those at rest, and then as many in motion as will fit."""
    resting = [index for index, frame in enumerate(frames) if frame.at_rest]
    moving = [index for index, frame in enumerate(frames) if not frame.at_rest]
    kept = _pick_evenly(resting, count)
    kept += _pick_evenly(moving, count - len(kept))
    return [frames[index] for index in sorted(kept)]


def _pick_evenly(indices: Sequence[int], most: int) -> list[int]:
    """Return up to `most` of these, evenly spaced and ending with the last."""
    count = min(most, len(indices))
    return [indices[number * len(indices) // count - 1] for number in range(1, count + 1)]


def _write(frames: Sequence[Frame]) -> Spool:
    file = Spool()
    frames[0].load().save(
        file.path,
        "GIF",
        save_all=True,
        append_images=(frame.load() for frame in frames[1:]),  # a list would double the memory
        duration=[frame.milliseconds for frame in frames],
        disposal=KEEP_PREVIOUS_FRAME,
        optimize=True,  # which makes unchanged pixels transparent, so that they compress well
        loop=0,
    )
    return file
