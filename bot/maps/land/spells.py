"""Draws and describes the magic on a land map: recent spells, comets, walls and enchantments."""

import math
from collections.abc import Iterator, Sequence

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.icons import draw_flame, draw_sparkle
from rules.board.geometry import bearing_to, step
from rules.board.shapes import footprint
from rules.board.unit_positions import as_placed_on_map, land_unit_tags
from rules.core.characters import units_on_land
from rules.core.pieces import SIDES, Point, Trace
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, join_words, number

RIM = 0.45  # inches of purple round an enchanted unit
SPARKLE_GAP = 1.2  # inches before its end that a spell is marked, so as not to hide a lone model
FLAME_SPACING = 1.3  # inches along a wall
COMET_RADIUS, COMET_TEXT = 20, 26  # pixels


def spell_traces(state: State) -> list[Trace]:
    return [trace for trace in state.traces if trace.kind == "spell"]


def draw_spell_line(canvas: Canvas, points: Sequence[Point]) -> None:
    """Draw the line of a spell between these pixels."""
    canvas.line(points, (*colours.WHITE, 150), 8)
    canvas.line(points, colours.MAGIC, 4)


def sparkle_point(trace: Trace) -> Point:
    """Return where a spell is marked: just short of its target, or beside its own wizard."""
    start, end = trace.points[0], trace.points[-1]
    return step(end, bearing_to(end, start), SPARKLE_GAP)


def draw_enchantment(canvas: Canvas, unit: Unit, characters: Sequence[Unit]) -> None:
    """Draw a purple rim under a unit, if a spell is on it or on one of its characters."""
    if any(member.enchantments for member in (unit, *characters)):
        rim = RIM * (2 if unit.models == 1 else 1)  # a badge can hide a lone model's base
        canvas.shape(footprint(unit).buffer(rim, 3), colours.MAGIC, colours.WHITE, 1.5)


def draw_enchantment_icon(canvas: Canvas, at: Point) -> None:
    x, y = at
    canvas.box((x - 15, y - 12, x + 15, y + 12), colours.MAGIC, radius=5)
    canvas.box((x - 9, y - 6, x + 9, y + 6), colours.WHITE)


def draw_spells_in_play(canvas: Canvas, state: State) -> None:
    """Draw each wall of fire, and each comet's marker."""
    for spell in state.spells_in_play:
        if spell.line:
            start, end = spell.line
            flames = max(1, round(math.dist(start, end) / FLAME_SPACING))
            gap, bearing = math.dist(start, end) / flames, bearing_to(start, end)
            canvas.line(canvas.view.pixels(spell.line), colours.MAGIC, 8)
            for place in range(flames):
                at = step(start, bearing, (place + 0.5) * gap)
                draw_flame(canvas, canvas.view.pixel(at), 0.6)
        elif spell.markers and spell.point:
            at = canvas.view.pixel(spell.point)
            draw_comet(canvas, at, COMET_RADIUS, colours.OF_SIDE[spell.side])
            canvas.text(at, str(spell.markers), COMET_TEXT, colours.WHITE)


def draw_comet(
    canvas: Canvas, at: Point, radius: float, tail: colours.Colour = colours.FADED
) -> None:
    """Draw a purple disc with a tail."""
    (x, y), side = at, radius * 0.7
    points = [(x - side, y - side), (x + radius * 1.6, y - radius * 1.6), (x + side, y + side)]
    canvas.polygon(points, tail, colours.WHITE, 1)
    canvas.disc(at, radius, colours.MAGIC, colours.WHITE)


def draw_wall_icon(canvas: Canvas, at: Point) -> None:
    x, y = at
    canvas.line([(x - 16, y + 6), (x + 16, y + 6)], colours.MAGIC, 8)
    draw_flame(canvas, (x, y + 4), 0.6)


def draw_recent_spells(canvas: Canvas, state: State) -> None:
    """Mark the end of each recent spell. Its line goes under the units."""
    for trace in spell_traces(state):
        draw_sparkle(canvas, canvas.view.pixel(sparkle_point(trace)))


def spell_sentences(state: State) -> Iterator[str]:
    """Yield sentences that say what the map shows of magic."""
    for spell in state.spells_in_play:
        if spell.line:
            start, end = map(_point_text, spell.line)
            yield f"{spell.side}'s {spell.spell} burns from {start} to {end}."
        elif spell.markers and spell.point:
            markers = count(spell.markers, "marker")
            yield f"{spell.side}'s {spell.spell} has {markers} at {_point_text(spell.point)}."
    enchanted = [one for one in units_on_land(state) if one.enchantments]
    if placed := [one for one in enchanted if as_placed_on_map(state, one)]:
        tags = land_unit_tags(state)
        yield f"Enchanted: {', '.join(tags[one.id] for one in placed)}."
    cast = {side: sum(one.side == side for one in spell_traces(state)) for side in SIDES}
    if any(cast.values()):
        counts = (f"{count(cast[side], 'spell')} by {side}" for side in SIDES if cast[side])
        yield f"Lately cast, in purple: {join_words(counts)}."


def _point_text(point: Point) -> str:
    return ",".join(number(round(inches, 1)) for inches in point)
