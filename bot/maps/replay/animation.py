"""Draws the frames of a replay in order. It holds only two states, however long the game."""

from collections.abc import Iterator

from bot.base.spool import Spool
from bot.maps import colours
from bot.maps.canvas import Canvas, shorten_to_fit, text_width
from bot.maps.labels import draw_labels, draw_leader_lines
from bot.maps.land.overlays import draw_fights
from bot.maps.land.spells import draw_spells_in_play
from bot.maps.land.units import draw_unit
from bot.maps.replay import effects
from bot.maps.replay.background import CAPTION_HEIGHT, Background
from bot.maps.replay.frames import (
    FIRST_FRAME_MS,
    LAST_FRAME_MS,
    Moment,
    moments_between,
    still_moment,
)
from bot.maps.replay.gif import Gif
from bot.maps.replay.labels import MovingLabels
from bot.maps.sea.overlays import draw_grapples
from bot.maps.sea.ships import draw_ship
from bot.maps.viewport import LEFT, RIGHT, TOP
from bot.ui.reply import Animation
from rules.core.characters import characters_with
from rules.core.state import State
from rules.core.units import Unit
from rules.weather.tables import weather_name

# A move has the most frames in a game of up to six rounds, and fewer in a longer one.
MOST_MOVE_FRAMES, FEWEST_MOVE_FRAMES, TURNS_IN_SIX_ROUNDS = 7, 4, 12
TITLE_TEXT, WEATHER_TEXT, CAPTION_MARGIN, PROGRESS_BAR_HEIGHT = 52, 36, 20, 8


class ReplayRenderer:
    """Draws one replay. Pass each state to `draw_frames` in order, and then call `finish`."""

    def __init__(self, animation: Animation) -> None:
        self._animation = animation
        self._gif, self._background, self._labels = Gif(), Background(), MovingLabels()
        turns = max(animation.state.turn, TURNS_IN_SIX_ROUNDS)
        self._move_frames = max(MOST_MOVE_FRAMES * TURNS_IN_SIX_ROUNDS // turns, FEWEST_MOVE_FRAMES)
        self._state: State | None = None
        self._states_seen = self._frame_number = 0

    def draw_frames(self, state: State) -> Iterator[Moment]:
        """Draw the frames that lead to this state, yielding after each to let other work run."""
        before, self._state = self._state, state
        self._states_seen += 1
        self._labels.lay_out(state)
        if before:
            moments = list(moments_between(before, state, self._move_frames))
        else:
            moments = [still_moment(state, FIRST_FRAME_MS)]
        label_progress = 0.0  # labels slide to their new places while the pieces move
        for moment in moments:
            if moment.at_rest:
                label_progress = 1
            elif moment.trails:
                label_progress = max(label_progress, moment.progress)
            self._draw_frame(moment, label_progress)
            yield moment

    def finish(self) -> Spool:
        """Add a last frame that shows how the game stands, and return the GIF."""
        self._draw_frame(still_moment(self._animation.state, LAST_FRAME_MS), label_progress=1)
        return self._gif.save()

    def _draw_frame(self, moment: Moment, label_progress: float) -> None:
        self._frame_number += 1
        canvas = self._background.new_canvas(moment.state)
        labels = list(self._labels.labels_at(moment, label_progress))
        effects.draw_burning_terrain(canvas, moment, self._frame_number)
        effects.draw_trails(canvas, moment)
        draw_leader_lines(canvas, labels)
        _draw_pieces(canvas, moment)
        draw_spells_in_play(canvas, moment.state)
        effects.draw_burning_ships(canvas, moment, self._frame_number)
        draw_labels(canvas, labels)
        effects.draw_shots(canvas, moment)
        effects.draw_losses(canvas, moment)
        _draw_caption(canvas, moment, (self._states_seen - 1) / (len(self._animation.versions) - 1))
        self._gif.add(self._background.to_frame(canvas), moment.milliseconds, moment.at_rest)


def _draw_pieces(canvas: Canvas, moment: Moment) -> None:
    state = moment.state
    if moment.at_rest:
        draw_grapples(canvas, state)
    for piece in moment.pieces.values():
        if isinstance(piece, Unit):
            living = [each for each in characters_with(state, piece) if each.models]
            draw_unit(canvas, piece, living)
        else:
            draw_ship(canvas, piece)
    if moment.at_rest:
        draw_fights(canvas, state)


def _draw_caption(canvas: Canvas, moment: Moment, progress: float) -> None:
    """Draw the turn and the weather above the table, over a bar of the replay's progress."""
    colour = colours.OF_SIDE[moment.side] if moment.side else colours.INK
    y, bar_top = TOP - (CAPTION_HEIGHT + PROGRESS_BAR_HEIGHT) / 2, TOP - PROGRESS_BAR_HEIGHT
    canvas.box((LEFT, TOP - CAPTION_HEIGHT, RIGHT, TOP), colours.PAPER)
    canvas.text((LEFT + CAPTION_MARGIN, y), moment.title, TITLE_TEXT, colour, anchor="lm")
    room = RIGHT - LEFT - text_width(moment.title, TITLE_TEXT) - 4 * CAPTION_MARGIN
    weather = shorten_to_fit(weather_name(moment.state), WEATHER_TEXT, room, "MediumItalic")
    canvas.text(
        (RIGHT - CAPTION_MARGIN, y + 2), weather, WEATHER_TEXT, face="MediumItalic", anchor="rm"
    )
    canvas.box((LEFT, bar_top, RIGHT, TOP), colours.LOST)
    canvas.box((LEFT, bar_top, LEFT + (RIGHT - LEFT) * progress, TOP), colours.INK)
