"""Islands and reefs must leave every ship a way out."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.shapes import TABLE, distance, land, placed_terrain, solid
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches
from rules.data.battlefields import BATTLEFIELDS
from rules.data.warship import WARSHIP, Hull


def is_hazard(section: Section) -> bool:
    """Stored games hold pieces of these names that burn, and are ordinary terrain."""
    return section.kind in BATTLEFIELDS.sea.hazards and not section.burns


def check_fairways(state: State, hazard: Section) -> None:
    """Refuse a newly placed island or reef that hems in a ship, or could one added later."""
    for ship in state.afloat():
        if ship.pose and distance(ship, hazard) < ship.hull.beam:
            raise Refusal(
                f"{hazard.piece} would leave {ship.label} no room to turn. Keep it "
                f"{inches(ship.hull.beam)} away.",
                remedy=Remedy.SEE_MAP,
            )
    others = [*land(state), *(solid(s) for s in placed_terrain(state) if s.id != hazard.id)]
    for kind, hull in WARSHIP.hulls.items():
        if _pools([*others, solid(hazard)], hull) > _pools(others, hull):
            raise Refusal(
                f"{hazard.piece} would shut a {kind} out of part of the sea. Leave a channel "
                f"over {inches(hull.beam)} wide.",
                remedy=Remedy.SEE_MAP,
            )


def _pools(shapes: Sequence[BaseGeometry], hull: Hull) -> int:
    """How many separate stretches of water have room for this hull."""
    margin = hull.beam / 2
    water = TABLE.buffer(-margin).difference(shapely.union_all(shapes).buffer(margin))
    spans = 2 * shapely.minimum_bounding_radius(shapely.get_parts(water))
    return int((spans >= hull.length - hull.beam).sum())
