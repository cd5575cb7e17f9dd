"""Terrain on the map, where neighbours are measured."""

from rules.board.geometry import offset, settled
from rules.board.positions import parse_pose, write_position
from rules.board.shapes import TABLE, distance, solid, within_reach
from rules.board.terrain.sections import check_not_fixed, link, sections_of, unlink
from rules.board.terrain.sections_fairways import check_fairways, is_hazard
from rules.core.orders import Play
from rules.core.pieces import Pose, Section
from rules.core.refusal import Refusal, Remedy
from rules.core.words import inches
from rules.data.field import FIELD
from rules.data.warship import BEARINGS


def place(play: Play, piece: str, at: str, heading: str | None) -> None:
    """Lay a piece's sections end to end, with its middle at this point."""
    sections = sections_of(play.state, piece)
    lay = sections[0].pose.heading if sections[0].pose else BEARINGS["east"]
    middle = parse_pose(at, heading, lay)
    along = -sum(section.length for section in sections) / 2
    for section in sections:
        pose = settled(Pose(*offset(middle, along + section.length / 2), middle.heading))
        along += section.length
        shape = solid(play.change(section, pose=pose))
        check_not_fixed(play, play.fresh(section))
        if not TABLE.covers(shape):
            raise Refusal(f"At {write_position(middle)}, {piece} would hang over the table's edge.")
        for ship in play.state.in_play():
            if ship.pose and shape.intersects(solid(ship)):
                raise Refusal(f"{piece} would lie on top of {ship.label}. Choose a clear place.")
        for unit in play.state.units.values() if section.kind in FIELD.ground.impassable else ():
            if unit.pose and shape.intersects(solid(unit)):
                raise Refusal(f"{piece} would lie on top of {unit.name}. Choose a clear place.")
        if is_hazard(section) and play.state.mapped and not play.state.is_land_game:
            check_fairways(play.state, play.fresh(section))
    relink(play, piece)


def relink(play: Play, piece: str) -> None:
    for section in sections_of(play.state, piece):
        for other in (play.state.sections[each] for each in play.fresh(section).near):
            if other.pose:
                unlink(play, section, other)
        for other in within_reach(play.state, section):
            link(play, section, other)


def place_if_told(play: Play, piece: str, at: str | None, heading: str | None) -> None:
    if at:
        place(play, piece, at, heading)
    elif heading:
        raise Refusal("A `heading` needs a position too, like `at:30,20`.")


def check_distinct(first: Section, second: Section) -> None:
    check_burns(first, second)
    if first.id == second.id:
        raise Refusal(f"{first.label} cannot be its own neighbour. Name something else.")


def check_burns(*sections: Section) -> None:
    for section in sections:
        if not section.burns:
            raise Refusal(
                f"{section.label} never burns. If this one should, give it a `category`.",
                remedy=Remedy.SEE_TERRAIN,
            )


def check_unmeasured(first: Section, second: Section, near: bool) -> None:
    if first.pose and second.pose and (second.id in first.near) != near:
        raise Refusal(
            f"On the map, {first.label} is {inches(distance(first, second))} from {second.label}.",
            remedy=Remedy.MOVE_TERRAIN,
        )
