"""Measuring between two pieces, which is done either by the bot's map or by the players' word.

`measurer_for` chooses between the two. The map only supplies what players otherwise state, so the
same rules for shooting, charging and fighting serve both kinds of game.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from shapely import LineString

from rules.board.geometry import bearing_to, rectangle, round_measurement, step
from rules.board.shapes import distance, footprint, pose_of
from rules.board.sight import sight_for_shot
from rules.board.unit_positions import Block, as_placed_on_map, placed_units, terrain_of
from rules.combat.contact import face_in_contact
from rules.combat.missile_fire import Aiming
from rules.core.characters import host_of
from rules.core.orders import Order
from rules.core.pieces import Pose, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.core.words import inches
from rules.data.core import Cover, Machine, Missile
from rules.land.move_rates import overlapped_terrain
from rules.land.shot_hits import LineOfFire
from rules.land.targets import ship_distance
from rules.sea.gunnery.range_and_arc import sight_blocker_between
from rules.units.effects import own_effects

Target = Unit | Section
T = TypeVar("T", bound=Target)
Weapon = Missile | Machine


class StatedShot(NamedTuple):
    """The options that a player gave with an order to shoot."""

    range: float | None
    moved: bool
    cover: Cover | None
    models: int | None
    usual_range: float  # assumed if no range is stated or measured


class ChargePath(NamedTuple):
    """How far a charger must go, and where it meets its target."""

    distance: float | None  # edge to edge, with what the ground costs; None if nobody has said
    face: Face  # of the target
    front: Pose | None = None  # on the map, the charger's front edge once it is in contact


MeasurePath = Callable[[], ChargePath | Refusal]


class Measurer(Protocol):
    """The source of an attack's distances and angles."""

    uses_map: bool

    def aim(
        self, state: State, unit: Unit, target: Target, weapon: Weapon, stated: StatedShot
    ) -> Aiming | Refusal:
        """Return a shot's range, cover and shooters."""

    def line_of_fire(self, state: State, aiming: Aiming) -> LineOfFire:
        """Return the line that a war machine fires along, with the units that it could hit."""

    def charge_path(
        self, distance: float | None, face: Face | None, measure: MeasurePath
    ) -> ChargePath | Refusal:
        """Return a charge's path, from the stated `distance` and `face` or else from `measure`.

        The caller supplies `measure`, so that the rules of a charge all stay in `charges.py`.
        """

    def why_cannot_fight(
        self, unit: Unit, target: Unit, states_details: bool, may_charge: bool, charge: Order
    ) -> Refusal | None:
        """Return why two units cannot be taken to be in contact for a fight, or None.

        `states_details` says that the player gave a face or a number of models, and `may_charge`
        that the order will charge first. A refusal may offer `charge` as a button.
        """


def measurer_for(state: State, unit: Unit, target: Target) -> Measurer:
    """Return the bot's map if both pieces are on it, and otherwise the players' word."""
    return BotsMap() if _are_both_placed(state, unit, target) else PlayersWord()


def targets_off_the_map(state: State, unit: Unit, targets: Sequence[T]) -> Sequence[T]:
    """Return the targets whose distance from this unit the players must state."""
    if not as_placed_on_map(state, unit):
        return targets
    return [one for one in targets if not (one.pose or _are_both_placed(state, unit, one))]


class BotsMap:
    """Measures from the pieces' places, and refuses any figure that a player states instead."""

    uses_map = True

    def aim(
        self, state: State, unit: Unit, target: Target, weapon: Weapon, stated: StatedShot
    ) -> Aiming | Refusal:
        if stated.range is not None or stated.cover or stated.models:
            return Refusal(
                "The map gives the range, the cover and who can shoot. Leave those options out."
            )
        return measure_shot(state, unit, target, weapon, stated.moved)

    def line_of_fire(self, state: State, aiming: Aiming) -> LineOfFire:
        """Return the line from the edge of the machine's base through the target's centre."""
        gun, target = pose_of(aiming.unit).centre, pose_of(aiming.target).centre
        to_edge = LineString([gun, target]).intersection(footprint(aiming.unit)).length
        bearing = bearing_to(gun, target)
        exposed = (unit for unit in placed_units(state) if unit.position != "flying-high")
        blocks = [Block(unit, pose_of(unit)) for unit in exposed]
        origin = step(gun, bearing, to_edge)
        return LineOfFire(origin, bearing, footprint(aiming.target), blocks, mapped=True)

    def charge_path(
        self, distance: float | None, face: Face | None, measure: MeasurePath
    ) -> ChargePath | Refusal:
        if distance is not None or face:
            return Refusal("The map gives the distance and the face. Leave those options out.")
        return measure()

    def why_cannot_fight(
        self, unit: Unit, target: Unit, states_details: bool, may_charge: bool, charge: Order
    ) -> Refusal | None:
        if states_details:
            return Refusal("The map gives the face and who can strike. Leave those options out.")
        if face_in_contact(unit, target) or may_charge:
            return None
        return Refusal(
            f"{unit.name} is {inches(distance(unit, target))} from {target.name}, and in no "
            "fight with it. A charge makes contact.",
            {f"Charge {target.name}": charge},
        )


class PlayersWord:
    """Takes the figures that players state, having measured on a table or map of their own."""

    uses_map = False

    def aim(
        self, state: State, unit: Unit, target: Target, weapon: Weapon, stated: StatedShot
    ) -> Aiming | Refusal:
        # Squads have no place of their own, but their ships may have, and then those are measured.
        if isinstance(target, Unit) and (gap := ship_distance(state, unit, target)) is not None:
            if stated.range is not None:
                return Refusal("In this game the map measures the range. Leave out `range`.")
            ships = (state.platforms[squad.aboard or 0] for squad in (unit, target))
            if screen := sight_blocker_between(state, *ships):
                return Refusal(f"{unit.name} cannot see {target.name}: {screen} is in the way.")
            shot_range, assumed = gap, False
        elif stated.range is None:
            shot_range, assumed = stated.usual_range, True
        else:
            shot_range, assumed = round_measurement(stated.range), False
        cover = stated.cover or _cover_from_rules(state, target)
        aiming = Aiming(unit, target, shot_range, assumed, stated.moved, cover, stated.models)
        return _with_recorded_move(state, aiming)

    def line_of_fire(self, state: State, aiming: Aiming) -> LineOfFire:
        """Return a line with only the target on it: a unit faces the gun, terrain lies across."""
        target = aiming.target
        if isinstance(target, Section):
            pose = Pose(0, aiming.range + target.extent.width / 2, 90)
            return LineOfFire((0, 0), 0, rectangle(pose, *target.extent), [])
        block = Block(target, Pose(0, aiming.range + target.extent.length / 2, 180))
        return LineOfFire((0, 0), 0, block.shape, [block])

    def charge_path(
        self, distance: float | None, face: Face | None, measure: MeasurePath
    ) -> ChargePath | Refusal:
        return ChargePath(
            None if distance is None else round_measurement(distance), face or "front"
        )

    def why_cannot_fight(
        self, unit: Unit, target: Unit, states_details: bool, may_charge: bool, charge: Order
    ) -> Refusal | None:
        return None


def measure_shot(
    state: State, unit: Unit, target: Target, weapon: Weapon, moved: bool = False
) -> Aiming | Refusal:
    """Measure a shot on the map.

    A character with a unit is seen and covered as that unit is, unless he is a large target.
    """
    shooter = as_placed_on_map(state, unit)
    assert shooter
    visible = target
    if isinstance(target, Unit):
        stands_out = as_placed_on_map(state, target) if target.is_large_target else None
        visible = stands_out or host_of(state, target)
    seen = sight_for_shot(state, shooter, visible, weapon)
    if isinstance(seen, Refusal):
        return seen
    cover = seen.cover or _cover_from_rules(state, visible)
    return _with_recorded_move(state, Aiming(shooter, target, seen.range, False, moved, cover))


def _cover_from_rules(state: State, target: Target) -> Cover | None:
    """Return soft cover for a unit whose rules give it that in the terrain where it stands."""
    if not (isinstance(target, Unit) and (kinds := own_effects(target).terrain("soft cover"))):
        return None
    if target.pose:
        return "soft" if overlapped_terrain(target, terrain_of(state, kinds)) else None
    return "soft" if target.inside and state.sections[target.inside].kind in kinds else None


def _with_recorded_move(state: State, aiming: Aiming) -> Aiming:
    """Return the shot with any move or march that the shooter, or his unit, has made this turn."""
    turns = (aiming.unit.this_turn, host_of(state, aiming.unit).this_turn)
    is_shaken = aiming.unit.has_effect("counts as moved")
    return aiming._replace(
        moved=aiming.moved or is_shaken or any(turn.has_moved for turn in turns),
        marched=any(turn.pace == "marched" for turn in turns),
    )


def _are_both_placed(state: State, unit: Unit, target: Unit | Section) -> bool:
    """Return whether a unit and its target are both on the bot's map."""
    placed = target.pose if isinstance(target, Section) else as_placed_on_map(state, target)
    return bool(placed and as_placed_on_map(state, unit))
