"""Water, land and terrain."""

import math
from functools import lru_cache

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from bot.present.chart import colours
from bot.present.chart.canvas import INCH, OVERSAMPLE, Canvas, pixel, pixels
from rules import State
from rules.board.geometry import corners, offset, step
from rules.board.table import HEIGHT, TABLE, WIDTH, land, pose_of
from rules.model.pieces import SIDES, Point, Section
from rules.naval.fleet.deployment import zone

SQUARE = 6  # inches between the grid's lines
SMOOTHING = 0.9
SOUNDINGS = (2.7, 1.6, 0.7)


def is_sea(state: State) -> bool:
    return state.is_sea_game or any(s.pose for s in state.platforms.values())


def ground(state: State, footer: int) -> Canvas:
    """A sheet with the water, the land and, during set-up, the zones. It is longer than
    usual by `footer` pixels."""
    sea = is_sea(state)
    sheet = _backdrop(sea, land(state))
    if footer:  # what is added has the palette's first colour, the paper's
        sheet = sheet.crop((0, 0, sheet.width, sheet.height + footer * OVERSAMPLE))
    canvas = Canvas(sheet.convert("RGB"))
    for side in SIDES if state.mapped and sea and not state.turn else ():
        outline = pixels((x, y) for x, y in zone(state, side).exterior.coords)
        canvas.dashes(outline, colours.OF_SIDE[side], 2.5, 12)
    return canvas


@lru_cache(maxsize=3)
def _backdrop(sea: bool, shores: tuple[BaseGeometry, ...]) -> Image.Image:
    canvas = Canvas()
    corner, opposite = pixel((0, HEIGHT)), pixel((WIDTH, 0))
    canvas.box((*corner, *opposite), colours.SEA if sea else colours.GRASS)
    for bearing in range(0, 360, 15) if sea else ():  # rhumb lines; the margins hide their ends
        centre = (WIDTH / 2, HEIGHT / 2)
        canvas.line(pixels([centre, step(centre, bearing, WIDTH)]), colours.RHUMB, 1)
    shallows, shore, inland = _contours(shores)
    for band, colour in zip(shallows, colours.SHALLOWS, strict=True):
        canvas.shape(band, colour)
    grid = colours.GRID if sea else colours.FIELD_GRID
    for x in range(SQUARE, int(WIDTH), SQUARE):
        canvas.line(pixels([(x, 0), (x, HEIGHT)]), grid, 1)
    for y in range(SQUARE, int(HEIGHT), SQUARE):
        canvas.line(pixels([(0, y), (WIDTH, y)]), grid, 1)
    if sea:
        _waves(canvas)
    canvas.shape(shore, colours.SAND, colours.SHORE, 2.5)
    for band, colour in zip(inland, (colours.GRASS, colours.HILLS), strict=True):
        canvas.shape(band, colour)
    return canvas.image


def _contours(
    shapes: tuple[BaseGeometry, ...],
) -> tuple[list[BaseGeometry], BaseGeometry, list[BaseGeometry]]:
    outline = shapely.union_all(shapes)
    # A coast goes on beyond the table, so it has no beach along the edge.
    beyond = outline.union(outline.buffer(3).difference(TABLE.buffer(-0.05)))
    shore = beyond.buffer(-SMOOTHING).buffer(SMOOTHING).intersection(outline)
    shallows = [shore.buffer(depth).intersection(TABLE) for depth in SOUNDINGS]
    inland = [beyond.buffer(-depth - 0.5).buffer(0.5).intersection(shore) for depth in (0.6, 2)]
    return shallows, shore, inland


def _waves(canvas: Canvas) -> None:
    for column in range(int(WIDTH // SQUARE)):
        for row in range(column * 2 % 3, int(HEIGHT // SQUARE), 3):
            x, y = pixel(((column + 0.5) * SQUARE, (row + 0.5) * SQUARE))
            crests = [
                (x + dx, y - 4 + 5 * abs(math.sin(dx * math.pi / 12))) for dx in range(-12, 13, 2)
            ]
            canvas.line(crests, colours.GRID, 1.5)


def draw_section(canvas: Canvas, section: Section) -> None:
    pose, (length, width) = pose_of(section), section.extent
    outline, burnt = pixels(corners(pose, length, width)), section.fire == "burnt"
    if section.kind in ("woods", "jungle", "hedge"):
        canvas.polygon(outline, (*(colours.ASH if burnt else colours.LEAVES), 90))
        radius = min(0.95, width * 0.62)
        for point in _scatter(section, radius * 1.5):
            if burnt:
                canvas.disc(point, radius * INCH * 0.45, colours.ASH)
            else:
                canvas.disc(point, radius * INCH, colours.LEAVES, colours.DEEP_LEAVES)
        return
    fills = {"house": colours.ROOF, "reeds": colours.REEDS}
    fill = colours.ASH if burnt else fills.get(section.kind, colours.TIMBER)
    canvas.polygon(outline, fill, colours.INK, 1.5)
    if section.kind == "house":
        ridge = [offset(pose, way * max(0, length - width * 0.8) / 2) for way in (1, -1)]
        for place, corner in enumerate(outline):
            canvas.line([corner, pixel(ridge[place // 2])], colours.INK, 1)
        canvas.line(pixels(ridge), colours.INK, 1)
    elif section.kind == "reeds":
        for x, y in _scatter(section, 1):
            canvas.line([(x - 3, y - 4), (x, y + 4), (x + 3, y - 4)], colours.SHORE, 1)
    else:
        for plank in range(1, round(length * 2)):
            ends = (offset(pose, plank / 2 - length / 2, way * width / 2) for way in (1, -1))
            canvas.line(pixels(ends), colours.SHORE, 1)


def _scatter(section: Section, spacing: float) -> list[Point]:
    """Points over a section, in rows that are a little out of step."""
    length, width = section.extent
    along, across = (max(1, round(side / spacing)) for side in (length, width))
    return pixels(
        offset(
            pose_of(section),
            (a + 0.5 + (0.2 if b % 2 else -0.2) * (across > 1)) * length / along - length / 2,
            (b + 0.5) * width / across - width / 2,
        )
        for a in range(along)
        for b in range(across)
    )


def draw_flames(canvas: Canvas, base: Point) -> None:
    x, y = pixel(base)
    for dx, dy, radius in ((8, -30, 10), (18, -42, 13)):
        canvas.disc((x + dx, y + dy), radius, colours.SMOKE)
    tongues = [
        (0, 10),
        (-9, 7),
        (-13, -2),
        (-11, -15),
        (-6, -8),
        (1, -29),
        (6, -11),
        (11, -18),
        (14, -3),
        (10, 7),
    ]
    canvas.polygon([(x + dx, y + dy) for dx, dy in tongues], colours.FLAME, colours.ASH, 1)
    canvas.polygon([(x + dx * 0.5, y + 4 + dy * 0.5) for dx, dy in tongues], colours.FLAME_HEART)
