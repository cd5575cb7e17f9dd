"""What the map says of a shot or a charge, in the terms that players otherwise state."""

from shapely import LineString

from rules.board.geometry import bearing_to, step
from rules.board.shapes import distance, footprint, pose_of
from rules.board.sight import sighting
from rules.board.unit_positions import on_field, placed_units
from rules.board.unit_positions_blocks import Block
from rules.combat.missile_fire import Aiming
from rules.core.characters import host_of
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Machine, Missile
from rules.land.charges import Approach, why_not_charge_at
from rules.land.charges_closing import close_on
from rules.land.war_machines import Line


def both_placed(state: State, unit: Unit, target: Unit | Section) -> bool:
    placed = target.pose if isinstance(target, Section) else on_field(state, target)
    return bool(placed and on_field(state, unit))


def has_moved(state: State, unit: Unit) -> bool:
    return unit.this_turn.has_moved or host_of(state, unit).this_turn.has_moved


def measure_shot(
    state: State, unit: Unit, target: Unit | Section, weapon: Missile | Machine
) -> Aiming | Refusal:
    """Both are on the map. A character is seen, and covered, as his unit is."""
    shooter = on_field(state, unit)
    mark = host_of(state, target) if isinstance(target, Unit) else target
    assert shooter
    lobbed = isinstance(weapon, Machine) and weapon.method == "lob"
    seen = sighting(state, shooter, mark, lobbed=lobbed)
    if isinstance(seen, Refusal):
        return seen
    return Aiming(shooter, target, seen.range, False, has_moved(state, unit), seen.cover)


def line_of_fire(state: State, unit: Unit, target: Unit | Section) -> Line:
    """From the edge of the machine's base, through the middle of its target."""
    centre, mark = pose_of(unit).centre, pose_of(target).centre
    own = LineString([centre, mark]).intersection(footprint(unit))
    bearing = bearing_to(centre, mark)
    exposed = (each for each in placed_units(state) if each.position != "flying-high")
    blocks = [Block(each, pose_of(each)) for each in exposed]
    return Line(step(centre, bearing, own.length), bearing, footprint(target), blocks, mapped=True)


def measure_charge(
    state: State, unit: Unit, target: Unit, special: str | None = None
) -> Approach | Refusal:
    """Both are on the map. With a `special` rule it need not see its target."""
    seen = None if special else sighting(state, unit, target, over_units=unit.flies)
    if isinstance(seen, Refusal):
        return Refusal(f"{seen} If a rule allows the charge, give that as `special`.")
    # Looking for room is slow, so a charge that is too long anyway is refused first.
    if refusal := why_not_charge_at(
        state, Approach(unit, target, distance(unit, target), special=special)
    ):
        return refusal
    closing = close_on(state, unit, target)
    if isinstance(closing, Refusal):
        return closing
    approach = Approach(unit, target, closing.distance, closing.face, special, closing.front)
    return why_not_charge_at(state, approach) or approach
