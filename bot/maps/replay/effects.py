"""Draws a replay's passing effects: trails, shots, spells, flames and losses."""

import math

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas, text_width
from bot.maps.ground_themes import TEMPERATE
from bot.maps.icons import draw_burst, draw_flame, draw_sparkle
from bot.maps.labels import centred_on, middle
from bot.maps.land.ground import FIRE_GLOW
from bot.maps.land.spells import draw_spell_line
from bot.maps.replay.frames import Moment
from bot.maps.replay.moves import between
from bot.maps.terrain import TerrainPainter
from bot.maps.viewport import pixel, pixels
from rules.board.geometry import offset
from rules.board.shapes import footprint, placed_terrain, pose_of
from rules.core.pieces import Point, Section, Ship, Trace
from rules.data.fire import FIRE

FLIGHT_SHARE = 0.7  # the share of a volley's time for which its shot is in the air
LOSS_TEXT = 34


def draw_trails(canvas: Canvas, moment: Moment) -> None:
    """Draw a dashed line behind each moving piece."""
    for side, path in moment.trails:
        canvas.line(pixels(path), (*colours.WHITE, 130), 8)
        canvas.dashes(pixels(path), colours.OF_SIDE[side], 3.5, 9)


def draw_shots(canvas: Canvas, moment: Moment) -> None:
    for shot in moment.shots:
        if shot.kind in ("hit", "miss"):
            _draw_shot(canvas, shot, moment.progress)
        elif shot.kind == "spell":
            _draw_spell(canvas, shot, moment.progress)
        elif moment.progress > FLIGHT_SHARE:
            fill = (255, 170, 40, 150) if shot.kind == "flame" else (*colours.ASH, 90)
            canvas.polygon(pixels(shot.points), fill, colours.WHITE, 3)


def _draw_spell(canvas: Canvas, spell: Trace, progress: float) -> None:
    start, end = pixel(spell.points[0]), pixel(spell.points[-1])
    head = between(start, end, min(1, progress / FLIGHT_SHARE))
    draw_spell_line(canvas, [start, head])
    draw_sparkle(canvas, head, 18 if progress <= FLIGHT_SHARE else 40 * progress)


def _draw_shot(canvas: Canvas, shot: Trace, progress: float) -> None:
    start, end = pixel(shot.points[0]), pixel(shot.points[-1])
    colour, length = colours.OF_SIDE[shot.side], max(1, math.dist(start, end))
    if shot.kind == "miss":  # its trace ends on the target, so stop it short
        end = between(end, start, min(0.3, 45 / length))
    muzzle = between(start, end, min(0.3, 28 / length))
    canvas.disc(muzzle, 10 + 14 * progress, (*colours.WHITE, round(240 - 160 * progress)))
    ball = between(start, end, min(1, progress / FLIGHT_SHARE))
    canvas.line([muzzle, ball], (*colour, 110), 3)
    if progress <= FLIGHT_SHARE:
        canvas.line([between(ball, muzzle, 0.35), ball], colour, 6)
        canvas.disc(ball, 8, colours.INK, colours.WHITE)
    elif shot.kind == "hit":
        canvas.disc(end, 30 * progress, (*colours.FLAME, 170))
        draw_burst(canvas, end)
    else:
        canvas.disc(end, 18 * progress, None, colours.WHITE)
        canvas.disc(end, 7, colours.WHITE)


def draw_burning_terrain(canvas: Canvas, moment: Moment, frame_number: int) -> None:
    """Draw the fires. A new one grows while sparks fly to it from the nearest old one in reach."""
    fires = [section for section in placed_terrain(moment.state) if section.fire == "burning"]
    fires_and_sizes = [
        *((fire, 1.0) for fire in fires),
        *((fire, moment.progress) for fire in moment.new_fires),
    ]
    for fire, size in fires_and_sizes:
        canvas.shape(
            footprint(fire).buffer(size * FIRE.reach, 3),
            (*FIRE_GLOW[:3], round(FIRE_GLOW[3] * size)),
        )
    for fire, size in fires_and_sizes:
        for at in TerrainPainter(canvas, fire, TEMPERATE).scatter(2.4):
            _draw_flickering_flame(canvas, at, size, frame_number + round(at[0]))
    if fires and moment.new_fires:
        nearest = shapely.STRtree([footprint(fire) for fire in fires]).query_nearest(
            [footprint(fire) for fire in moment.new_fires], FIRE.reach, all_matches=False
        )
        for new, old in nearest.T.tolist():
            _draw_sparks(canvas, fires[old], moment.new_fires[new], moment.progress)


def _draw_sparks(canvas: Canvas, fire: Section, new_fire: Section, progress: float) -> None:
    start, end = (pixel(pose_of(section).centre) for section in (fire, new_fire))
    for lag in (1, 0.8, 0.6):
        x, y = between(start, end, progress * lag)
        at = x, y - 40 * math.sin(progress * lag * math.pi)
        canvas.disc(at, 7 * lag, colours.FLAME_HEART, colours.FLAME)


def draw_burning_ships(canvas: Canvas, moment: Moment, frame_number: int) -> None:
    for ship in moment.pieces.values():
        if isinstance(ship, Ship) and ship.burning and not ship.fate:
            at = pixel(offset(pose_of(ship), -ship.hull.length / 4))
            _draw_flickering_flame(canvas, at, 1.2, frame_number + ship.id)


def _draw_flickering_flame(canvas: Canvas, at: Point, size: float, frame_number: int) -> None:
    draw_flame(canvas, at, size * (1 + 0.14 * math.sin(frame_number * 2.1)))


def draw_losses(canvas: Canvas, moment: Moment) -> None:
    """Draw the number of wounds or models that each piece has just lost."""
    for place, lost in moment.losses.values():
        at, text = pixel(place), f"−{lost}"
        box = centred_on(at, (text_width(text, LOSS_TEXT) + 14, LOSS_TEXT + 4))
        canvas.box(box, colours.FLAME_HEART, colours.INK, 12)
        canvas.text(middle(box), text, LOSS_TEXT)
