"""Draws ships and shore batteries from above.

The sides differ in shape as well as colour: Red has a square stern and a plain deck, and Blue has a
round stern and a striped deck.
"""

from itertools import product

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.colours import Colour
from bot.maps.viewport import PIXELS_PER_INCH, pixel, pixels
from rules.board.geometry import offset
from rules.board.shapes import pose_of
from rules.core.pieces import Platform, Point, Pose, Ship, Side
from rules.core.state import State
from rules.sea.gunnery.range_and_arc import FACING_BEARINGS, gun_position

# The starboard half of a hull, in half-lengths forward and half-beams out.
BOW = ((1, 0), (0.9, 0.3), (0.76, 0.6), (0.58, 0.84), (0.36, 0.97), (0.1, 1))
STERNS = {
    "Red": ((-0.5, 1), (-1, 0.76)),
    "Blue": ((-0.5, 1), (-0.72, 0.92), (-0.88, 0.7), (-0.97, 0.38), (-1, 0)),
}
# For each number of masts, where they stand, in half-lengths forward of the middle.
MAST_PLACES = {0: (), 1: (0.05,), 2: (0.32, -0.28), 3: (0.45, 0, -0.45)}
SAIL_OUTLINE = ((0, -1.3), (0.45, -0.85), (0.7, -0.3), (0.7, 0.3), (0.45, 0.85), (0, 1.3))


def hull_outline(side: Side, pose: Pose, length: float, beam: float) -> list[Point]:
    """Return the outline of a hull, in inches on the table."""
    half = (*BOW, *STERNS[side])
    whole = (*half, *((forward, -out) for forward, out in reversed(half)))
    # Work out the two axes once, since a crowded map has thousands of these points.
    axes = Pose(0, 0, pose.heading)
    (bow_x, bow_y), (out_x, out_y) = offset(axes, length / 2), offset(axes, 0, beam / 2)
    return [
        (pose.x + forward * bow_x + out * out_x, pose.y + forward * bow_y + out * out_y)
        for forward, out in whole
    ]


def ships_on_map(state: State) -> list[Platform]:
    """Return the ships and batteries to draw, wrecks first so that they lie underneath."""
    ships = (ship for ship in state.platforms.values() if ship.pose and not ship.has_left)
    return sorted(ships, key=lambda ship: not ship.fate)


def draw_ship(canvas: Canvas, ship: Platform) -> None:
    """Draw a ship, a wreck or a shore battery."""
    pose, length, beam = pose_of(ship), ship.hull.length, ship.hull.beam
    colour = colours.WRECK if ship.fate else colours.OF_SIDE[ship.side]
    if not isinstance(ship, Ship):
        _draw_battery(canvas, ship, colour)
    elif ship.fate == "sunk":
        _draw_sunken_ship(canvas, ship)
    else:
        outline = pixels(hull_outline(ship.side, pose, length, beam))
        canvas.polygon([(x + 3, y + 4) for x, y in outline], (20, 50, 60, 60))
        _draw_guns(canvas, ship)
        draw_hull(canvas, ship.side, pose, length, beam, colour)
        if ship.ironclad:
            _draw_iron_plating(canvas, ship)
        if ship.is_merchantman:
            _draw_cargo(canvas, ship)
        for place, wounds in zip(MAST_PLACES[len(ship.masts)], ship.masts, strict=True):
            _draw_mast(canvas, ship, Pose(*offset(pose, place * length / 2), pose.heading), wounds)


def draw_hull(
    canvas: Canvas, side: Side, pose: Pose, length: float, beam: float, colour: Colour
) -> None:
    """Draw a bare hull and its deck."""
    canvas.polygon(pixels(hull_outline(side, pose, length, beam)), colour, colours.INK, 1.5)
    deck_length, deck_beam = length - 1.5, beam - 1
    deck = _deck_pose(pose)
    canvas.polygon(pixels(hull_outline(side, deck, deck_length, deck_beam)), colours.DECK)
    if side == "Blue":
        for stripe in range(int(deck_length * 0.85)):
            forward = 0.6 + stripe - deck_length / 2
            reach = deck_beam / 2 * (1 if forward < deck_length * 0.28 else 0.8)
            canvas.line(pixels(offset(deck, forward, way * reach) for way in (1, -1)), colour, 5)


def _deck_pose(hull: Pose) -> Pose:
    """Return the middle of a deck, which is a little aft of the middle of its hull."""
    return Pose(*offset(hull, -0.2), hull.heading)


def _draw_iron_plating(canvas: Canvas, ship: Ship) -> None:
    """Draw an ironclad's riveted plates over its deck."""
    deck, length, beam = _deck_pose(pose_of(ship)), ship.hull.length - 1.5, ship.hull.beam - 0.8
    canvas.polygon(
        pixels(hull_outline(ship.side, deck, length, beam)), colours.IRON, colours.INK, 1
    )
    for seam in range(-2, 3):
        ends = pixels(offset(deck, (seam - 0.5) * length / 7, way * beam * 0.33) for way in (1, -1))
        canvas.line(ends, colours.ASH, 1)
        for rivet in ends:
            canvas.disc(rivet, 2, colours.WHITE)


def _draw_cargo(canvas: Canvas, ship: Ship) -> None:
    deck, length, beam = _deck_pose(pose_of(ship)), ship.hull.length - 1.5, ship.hull.beam - 1
    canvas.polygon(pixels(hull_outline(ship.side, deck, length, beam)), colours.GOLD)
    for forward, out in product((-0.39, 0.08), (-0.24, 0.24)):
        canvas.disc(
            pixel(offset(deck, forward * length, out * beam)), 6, colours.TIMBER, colours.INK
        )


def _draw_guns(canvas: Canvas, ship: Ship) -> None:
    pose = pose_of(ship)
    for index, gun in enumerate(ship.guns):
        if not gun.destroyed:
            forward, right = gun_position(ship, index)
            # Drawn in from the rectangle's corners, where the hull has curved away.
            at = offset(
                pose, forward * (0.75 if gun.facing in ("port", "starboard") else 1), right * 0.9
            )
            barrel = Pose(*at, pose.heading + FACING_BEARINGS[gun.facing])
            canvas.line(pixels([offset(barrel, -0.9), offset(barrel, 0.55)]), colours.INK, 5)


def _draw_mast(canvas: Canvas, ship: Ship, at: Pose, wounds: int) -> None:
    """Draw a fallen mast, a mast with its sail, or a funnel if the ship has no sails."""
    half, foot = ship.hull.beam / 2, pixel(at.centre)
    if not wounds:
        canvas.line(pixels([at.centre, offset(at, -1.3, half * 1.7)]), colours.ASH, 4)
        canvas.disc(foot, 8, colours.ASH)
        for way in (1, -1):
            canvas.line(
                [(foot[0] - 4, foot[1] - 4 * way), (foot[0] + 4, foot[1] + 4 * way)], colours.WHITE
            )
    elif ship.sails:
        sail = pixels(
            offset(at, belly * (0.7 + half * 0.5), out * half) for belly, out in SAIL_OUTLINE
        )
        canvas.polygon(sail, colours.WHITE, colours.FADED, 1)
        canvas.line([sail[0], sail[-1]], colours.INK, 2.5)
        canvas.disc(foot, 4, colours.INK)
    else:
        canvas.disc(foot, half * PIXELS_PER_INCH * 0.55, colours.STONE, colours.INK)
        canvas.disc(foot, half * PIXELS_PER_INCH * 0.3, colours.INK)


def _draw_sunken_ship(canvas: Canvas, ship: Ship) -> None:
    pose, length, beam = pose_of(ship), ship.hull.length, ship.hull.beam
    canvas.polygon(pixels(hull_outline(ship.side, pose, length, beam)), (*colours.WRECK, 70))
    canvas.line(pixels(offset(pose, way * length * 0.45) for way in (1, -1)), colours.WRECK, 3)
    for rib in range(-2, 3):
        reach, forward = beam * (0.45 - 0.04 * rib * rib), rib * length * 0.14
        bones = (offset(pose, forward + 0.3 * abs(way), way * reach) for way in (1, 0, -1))
        canvas.line(pixels(bones), colours.WRECK, 3)


def _draw_battery(canvas: Canvas, ship: Platform, colour: Colour) -> None:
    pose, half = pose_of(ship), ship.hull.length / 2
    corners = (Pose(pose.x, pose.y, 45 * point) for point in range(8))
    star = pixels(
        offset(corner, half * (1.7 if corner.heading % 90 else 0.95)) for corner in corners
    )
    canvas.polygon(star, colours.ASH if ship.fate else colours.STONE, colours.INK, 1.5)
    canvas.disc(pixel(pose.centre), half * PIXELS_PER_INCH * 0.6, colour, colours.INK)
