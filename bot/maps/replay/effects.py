"""What passes in a replay: wakes, shots, flames and losses."""

import math

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas, text_width
from bot.maps.ground_themes import TEMPERATE
from bot.maps.icons import draw_burst, draw_flame
from bot.maps.labels import middle, over
from bot.maps.land.ground import GLOW
from bot.maps.replay.frames import Moment, between
from bot.maps.terrain import Plot
from bot.maps.viewport import pixel, pixels
from rules.board.geometry import offset
from rules.board.shapes import footprint, placed_terrain, pose_of
from rules.core.pieces import Point, Section, Ship, Trace
from rules.data.fire import FIRE

LANDS = 0.7  # the share of a volley's time for which its shot is in the air
LOSS = 34  # the size of the number


def draw_wakes(canvas: Canvas, moment: Moment) -> None:
    for side, path in moment.wakes:
        canvas.line(pixels(path), (*colours.WHITE, 130), 8)
        canvas.dashes(pixels(path), colours.OF_SIDE[side], 3.5, 9)


def draw_shots(canvas: Canvas, moment: Moment) -> None:
    for shot in moment.shots:
        if shot.kind in ("hit", "miss"):
            _shot(canvas, shot, moment.share)
        elif moment.share > LANDS:
            fill = (255, 170, 40, 150) if shot.kind == "flame" else (*colours.ASH, 90)
            canvas.polygon(pixels(shot.points), fill, colours.WHITE, 3)


def _shot(canvas: Canvas, shot: Trace, share: float) -> None:
    start, end = pixel(shot.points[0]), pixel(shot.points[-1])
    colour, length = colours.OF_SIDE[shot.side], max(1, math.dist(start, end))
    if shot.kind == "miss":  # it is traced to its target, and must not seem to strike it
        end = between(end, start, min(0.3, 45 / length))
    muzzle = between(start, end, min(0.3, 28 / length))
    canvas.disc(muzzle, 10 + 14 * share, (*colours.WHITE, round(240 - 160 * share)))
    ball = between(start, end, min(1, share / LANDS))
    canvas.line([muzzle, ball], (*colour, 110), 3)
    if share <= LANDS:
        canvas.line([between(ball, muzzle, 0.35), ball], colour, 6)
        canvas.disc(ball, 8, colours.INK, colours.WHITE)
    elif shot.kind == "hit":
        canvas.disc(end, 30 * share, (*colours.FLAME, 170))
        draw_burst(canvas, end)
    else:
        canvas.disc(end, 18 * share, None, colours.WHITE)
        canvas.disc(end, 7, colours.WHITE)


def draw_burning_terrain(canvas: Canvas, moment: Moment, beat: int) -> None:
    """A new fire grows, as sparks come to it from the nearest old one that can reach it."""
    fires = [each for each in placed_terrain(moment.state) if each.fire == "burning"]
    sized = [*((each, 1.0) for each in fires), *((each, moment.share) for each in moment.catching)]
    for fire, size in sized:
        canvas.shape(
            footprint(fire).buffer(size * FIRE.reach, 3), (*GLOW[:3], round(GLOW[3] * size))
        )
    for fire, size in sized:
        for at in Plot(canvas, fire, TEMPERATE).scatter(2.4):
            _flicker(canvas, at, size, beat + round(at[0]))
    if fires and moment.catching:
        nearest = shapely.STRtree([footprint(each) for each in fires]).query_nearest(
            [footprint(each) for each in moment.catching], FIRE.reach, all_matches=False
        )
        for new, old in nearest.T.tolist():
            _sparks(canvas, fires[old], moment.catching[new], moment.share)


def _sparks(canvas: Canvas, fire: Section, lit: Section, share: float) -> None:
    start, end = (pixel(pose_of(each).centre) for each in (fire, lit))
    for lag in (1, 0.8, 0.6):
        x, y = between(start, end, share * lag)
        at = x, y - 40 * math.sin(share * lag * math.pi)
        canvas.disc(at, 7 * lag, colours.FLAME_HEART, colours.FLAME)


def draw_burning_ships(canvas: Canvas, moment: Moment, beat: int) -> None:
    for ship in moment.pieces.values():
        if isinstance(ship, Ship) and ship.burning and not ship.fate:
            at = pixel(offset(pose_of(ship), -ship.hull.length / 4))
            _flicker(canvas, at, 1.2, beat + ship.id)


def _flicker(canvas: Canvas, at: Point, size: float, beat: int) -> None:
    draw_flame(canvas, at, size * (1 + 0.14 * math.sin(beat * 2.1)))


def draw_losses(canvas: Canvas, moment: Moment) -> None:
    for place, lost in moment.losses.values():
        at, text = pixel(place), f"−{lost}"
        box = next(over((*at, *at), (text_width(text, LOSS) + 14, LOSS + 4)))
        canvas.box(box, colours.FLAME_HEART, colours.INK, 12)
        canvas.text(middle(box), text, LOSS)
