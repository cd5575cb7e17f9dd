"""A replay, frame by frame. It holds two states and the last frame, however long the game."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from PIL import GifImagePlugin, Image

from bot.base.spool import Spool
from bot.maps import colours
from bot.maps.canvas import Canvas, shortened, text_width
from bot.maps.land.overlays import draw_fights
from bot.maps.land.units import draw_unit
from bot.maps.replay import effects
from bot.maps.replay.background import CLEAR, HEAD, SIZE, Stage
from bot.maps.replay.frames import FIRST, LAST, Moment, moments, still
from bot.maps.replay.labels import Tags
from bot.maps.sea.overlays import draw_grapples
from bot.maps.sea.ships import draw_ship
from bot.maps.viewport import LEFT, RIGHT, TOP
from bot.ui.reply import Film
from rules.core.limits import LIMITS
from rules.core.state import State
from rules.core.units import Unit
from rules.weather.tables import weather_name

LEAVE_IN_PLACE = 1
TRAILER = b";"
# A move has the most frames in a game of up to six rounds, and fewer in a longer one.
MOST_FRAMES, FEWEST_FRAMES, SIX_ROUNDS = 7, 4, 12
LARGEST_FRAME = SIZE[0] * SIZE[1] * 3 // 2 + 4096  # at 12 bits a pixel, which is LZW's worst
TITLE, WEATHER, MARGIN, PROGRESS = 52, 36, 20, 8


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


class Camera:
    def __init__(self, film: Film) -> None:
        self._film, self._gif, self._stage, self._tags = film, Gif(), Stage(), Tags()
        self._frames = MOST_FRAMES * SIX_ROUNDS // max(film.state.turn, SIX_ROUNDS)
        self._state: State | None = None
        self._cuts = self._beat = 0

    def follow(self, state: State) -> Iterator[Moment]:
        """Film the way to the next cut's state, pausing after each frame."""
        before, self._state = self._state, state
        self._cuts += 1
        self._tags.arrange_for(state)
        frames, glided = max(self._frames, FEWEST_FRAMES), 0.0
        for moment in moments(before, state, frames) if before else [still(state, FIRST)]:
            glided = 1 if moment.at_rest else max(glided, moment.share if moment.wakes else 0)
            if self._has_room(moment):
                self._shoot(moment, glided)
            yield moment

    def finish(self) -> Spool:
        self._shoot(still(self._film.state, LAST), 1)
        return self._gif.finish()

    def _has_room(self, moment: Moment) -> bool:
        """A film that is outgrowing its limit loses frames, those in motion first."""
        room = LIMITS.replay_bytes - 2 * LARGEST_FRAME  # for this frame and the last
        due = (self._cuts + moment.at_rest + 1) / (len(self._film.cuts) + 2)
        return len(self._gif.file) <= room * due

    def _shoot(self, moment: Moment, glided: float) -> None:
        canvas, self._beat = self._stage.canvas(moment.state), self._beat + 1
        effects.draw_burning_terrain(canvas, moment, self._beat)
        effects.draw_wakes(canvas, moment)
        tags = list(self._tags.placed(moment, glided))
        for tag in tags:
            tag.draw_leash(canvas)
        _draw_pieces(canvas, moment)
        effects.draw_burning_ships(canvas, moment, self._beat)
        for tag in tags:
            tag.draw(canvas)
        effects.draw_shots(canvas, moment)
        effects.draw_losses(canvas, moment)
        _draw_caption(canvas, moment, (self._cuts - 1) / (len(self._film.cuts) - 1))
        self._gif.add(self._stage.frame(canvas), moment.milliseconds)


def _draw_pieces(canvas: Canvas, moment: Moment) -> None:
    state = moment.state
    characters = Counter(unit.joined for unit in state.units.values() if unit.models)
    if moment.at_rest:
        draw_grapples(canvas, state)
    for piece in moment.pieces.values():
        if isinstance(piece, Unit):
            draw_unit(canvas, piece, characters[piece.id])
        else:
            draw_ship(canvas, piece)
    if moment.at_rest:
        draw_fights(canvas, state)


def _draw_caption(canvas: Canvas, moment: Moment, progress: float) -> None:
    colour = colours.OF_SIDE[moment.side] if moment.side else colours.INK
    level, rule = TOP - (HEAD + PROGRESS) / 2, TOP - PROGRESS
    canvas.box((LEFT, TOP - HEAD, RIGHT, TOP), colours.PAPER)
    canvas.text((LEFT + MARGIN, level), moment.title, TITLE, colour, anchor="lm")
    room = RIGHT - LEFT - text_width(moment.title, TITLE) - 4 * MARGIN
    weather = shortened(weather_name(moment.state), WEATHER, room, "MediumItalic")
    canvas.text((RIGHT - MARGIN, level + 2), weather, WEATHER, face="MediumItalic", anchor="rm")
    canvas.box((LEFT, rule, RIGHT, TOP), colours.LOST)
    canvas.box((LEFT, rule, LEFT + (RIGHT - LEFT) * progress, TOP), colours.INK)
