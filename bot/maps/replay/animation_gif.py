"""Writing a GIF a frame at a time. Pillow's own `save` would hold every frame until the last."""

import numpy as np
from PIL import GifImagePlugin, Image

from bot.base.spool import Spool

CLEAR = 255  # the index of a pixel that stays as it was, so a palette has one colour fewer
LEAVE_IN_PLACE = 1
TRAILER = b";"


class Gif:
    def __init__(self) -> None:
        self.file = Spool()
        self._last: Image.Image | None = None

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        """Store what differs from the last frame. Each has a palette, which leaves out `CLEAR`."""
        last, self._last = self._last, frame
        palette = frame.getpalette() or []
        patch, corner = frame.copy(), (0, 0)
        if last and last.getpalette() == palette:
            patch, corner = _difference(last, frame)
        patch.putpalette(palette + [0] * (3 * (CLEAR + 1) - len(palette)))
        if last is None:
            header, _ = GifImagePlugin.getheader(patch, info={"loop": 0})
            self.file.append(b"".join(header))
        parts = GifImagePlugin.getdata(
            patch,
            corner,
            duration=milliseconds,
            transparency=CLEAR,
            disposal=LEAVE_IN_PLACE,
            include_color_table=True,
        )
        self.file.append(b"".join(parts))
        parts.clear()  # the list belongs to a class, which only the garbage collector would free

    def finish(self) -> Spool:
        self.file.append(TRAILER)
        return self.file


def _difference(last: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    pixels = np.array(frame)
    changed = pixels != np.asarray(last)
    box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    pixels[~changed] = CLEAR
    return Image.fromarray(pixels).crop(box), box[:2]
