"""Draws a sea map's tracks, shots, grapples, arcs of fire, convoy exit and planned course."""

import math
from itertools import product

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.icons import draw_burst
from bot.maps.sea.ships import hull_outline
from bot.maps.viewport import pixel, pixels
from bot.ui.reply import Scene
from rules.board.geometry import bearing_to, offset, rectangle, sector, step
from rules.board.shapes import HEIGHT, TABLE, WIDTH, footprint, pose_of
from rules.core.pieces import Platform, Point, Pose, Ship
from rules.core.state import State
from rules.data.sea import BEARINGS
from rules.sea.gunnery.range_and_arc import (
    FACING_BEARINGS,
    gun_position,
    half_arc,
    leeward_area,
    mounted_machine,
)
from rules.sea.ships import is_crewed
from rules.weather.shooting import permission_to_shoot

EXIT_DEPTH = 2  # inches; the depth of the band along a convoy's edge
RING_SPACING = 12  # inches between the range rings


def draw_traces(canvas: Canvas, state: State) -> None:
    """Draw the recent tracks of ships and the lines of their shots."""
    for trace in state.traces:
        colour, points = colours.OF_SIDE[trace.side], pixels(trace.points)
        if len(set(points)) < 2:
            continue
        if trace.kind == "track":
            canvas.dashes(points, colour, 3, 8)
            canvas.disc(points[0], 5, colours.WHITE, colour)
        else:
            canvas.line(points, (*colour, 170 if trace.kind == "hit" else 80), 2)


def draw_convoy_exit(canvas: Canvas, state: State) -> Point | None:
    """Draw arrows along the edge that a convoy must reach, and return a point for their label."""
    if not (convoy := state.convoy):
        return None
    bearing, colour = BEARINGS[convoy.edge], colours.OF_SIDE[convoy.side]
    depth, breadth = (WIDTH, HEIGHT) if bearing % 180 else (HEIGHT, WIDTH)
    edge = Pose(*step((WIDTH / 2, HEIGHT / 2), bearing, depth / 2), bearing)
    band = rectangle(Pose(*offset(edge, -EXIT_DEPTH / 2), bearing), EXIT_DEPTH, breadth)
    canvas.shape(band, (*colours.GOLD, 130))
    for along in range(3 - int(breadth / 2), int(breadth / 2), 6):
        chevron = ((-1.6, -0.9), (-0.5, 0), (-1.6, 0.9))
        canvas.line(pixels(offset(edge, out, along + aside) for out, aside in chevron), colour, 4)
    return offset(edge, -EXIT_DEPTH, 3 - breadth / 2)


def draw_grapples(canvas: Canvas, state: State) -> None:
    """Draw ropes from each boarding ship to the ship that it has grappled."""
    for ship in state.afloat():
        if ship.boarding and ship.pose:
            other = pose_of(state.ships[ship.boarding])
            for way in (-1, 0, 1):
                canvas.line(
                    pixels([offset(ship.pose, way * 1.5), offset(other, way)]), colours.INK, 3
                )


def draw_hits_and_misses(canvas: Canvas, state: State) -> None:
    """Draw a burst on the target of each hit, and a splash short of the target for each miss."""
    for trace in state.traces:
        start, end = trace.points[0], trace.points[-1]
        back = bearing_to(end, start)
        if trace.kind == "hit":
            draw_burst(canvas, pixel(step(end, back, 1.2)))
        elif trace.kind == "miss":
            splash = pixel(step(end, back, min(4.5, math.dist(start, end) / 2)))
            canvas.disc(splash, 9, None, colours.WHITE)
            canvas.disc(splash, 4, colours.WHITE)


def draw_arcs(canvas: Canvas, state: State, ship: Platform) -> list[tuple[float, Point]]:
    """Draw a ship's arcs of fire, and return each range ring's inches and a point for its label."""
    pose, half, colour = pose_of(ship), half_arc(state), colours.OF_SIDE[ship.side]
    wedges_by_facing: dict[str, list[shapely.Geometry]] = {}
    # Each gun has two arcs, since its range may differ when it fires to leeward.
    for (index, gun), to_leeward_only in product(enumerate(ship.guns), (False, True)):
        machine = mounted_machine(state, ship, gun, to_leeward_only)
        reach = permission_to_shoot(state, machine, None, isinstance(ship, Ship)).reach
        if reach and is_crewed(state, ship, gun):
            outward = pose.heading + FACING_BEARINGS[gun.facing]
            wedge = sector(
                offset(pose, *gun_position(ship, index)), reach, outward - half, 2 * half
            )
            covered = wedge if isinstance(ship, Ship) else footprint(ship).buffer(reach)
            area = covered.intersection(leeward_area(state, pose)) if to_leeward_only else covered
            wedges_by_facing.setdefault(gun.facing, []).append(area)
    ring_labels = []
    for wedges in wedges_by_facing.values():
        field = shapely.union_all(wedges).intersection(TABLE)
        canvas.shape(field, colours.ARC, colour, 1.5)
        for reach in range(RING_SPACING, int(TABLE.length / 2), RING_SPACING):
            ring = shapely.line_merge(footprint(ship).buffer(reach).boundary.intersection(field))
            for part in (part for part in shapely.get_parts(ring) if part.length > 3):
                canvas.dashes(pixels((x, y) for x, y in part.coords), colour, 1.5, 5)
                middle = part.interpolate(0.5, normalized=True)
                ring_labels.append((float(reach), (middle.x, middle.y)))
    return ring_labels


def draw_course(canvas: Canvas, scene: Scene) -> None:
    """Draw the course of a previewed move, from an outline of where the ship started."""
    if not isinstance(ship := scene.start, Platform) or not scene.path:
        return
    pose = pose_of(ship)
    old_outline = pixels(hull_outline(ship.side, pose, ship.hull.length, ship.hull.beam))
    canvas.polygon(old_outline, (*colours.WHITE, 130), colours.OF_SIDE[ship.side])
    canvas.line(pixels((pose.centre, *scene.path)), colours.OF_SIDE[ship.side], 4)
    canvas.disc(pixel(pose.centre), 6, colours.WHITE, colours.OF_SIDE[ship.side])
