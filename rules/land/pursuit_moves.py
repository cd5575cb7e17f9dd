"""Where a pursuit or an overrun takes a unit: onward, into a fresh enemy, or off the table."""

import math
from collections.abc import Collection

from rules.board.forced_moves import (
    Advance,
    landing_blockers,
    last_free_pose,
    move_to,
    passes_over,
    plan_advance,
)
from rules.board.free_space import blockers_for
from rules.board.geometry import round_measurement, round_pose
from rules.board.lining_up import has_flanks, line_up
from rules.board.shapes import distance, pose_of
from rules.board.unit_positions import placed_units, take_off_map
from rules.combat.collisions import roll_collision
from rules.combat.contact import engage
from rules.combat.flight import destroy_abandoned_machine, roll_flight
from rules.core.characters import host_of
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner
from rules.core.pieces import Pose
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.land.targets import check_enemies, find_steady_unit, why_engaged, why_out_of_reach
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.effects import with_living_characters
from rules.units.finding import find_living

NOTICEABLY_SHORT = 1  # inch; a pursuit that is stopped any nearer to its end is not remarked on


class FreshEnemyMet(Event):
    """A pursuit or an overrun has become a charge, which is fought in the next turn."""

    rules = ("fresh-enemies",)

    unit: str
    target: str
    face: Face


class FreshEnemyHint(Event):
    """Off the bot's map, players are told once how to record a pursuit into a fresh enemy."""

    rules = ("fresh-enemies",)


class PursuitBlocked(Event):
    """A friend or terrain has stopped a pursuit or an overrun well short of its roll."""

    rules = ("flight",)

    unit: str
    moved: float
    by: str


class PursuedOffTable(Event):
    rules = ("pursuing-off-the-table",)

    unit: str


def move_pursuer(
    play: Play, unit: Unit, bearing: float, length: float, chased: Unit | None = None
) -> None:
    """Move a unit on the map by its pursuit roll. It stops short of the unit that it has `chased`.

    Any other fleeing enemy in its way flees again, and a steady one is charged.
    """
    avoided = {chased.id} if chased else set()
    while True:
        unit = play.current(unit)
        advance = _plan_pursuit(play.state, unit, bearing, length, avoided)
        met = advance.stopped_by
        if not isinstance(met, Unit) or met.side == unit.side or met.id in avoided:
            break
        avoided.add(met.id)
        if met.fleeing:
            _drive_off(play, unit, met)
        elif met.position != "flying-high" and (
            place := line_up(play.state, unit, met, advance.end)
        ):
            if _arrives(play, unit, place[0]):
                _charge_fresh_enemy(play, unit, met, place[1], play.state.turn)
                play.change(unit, charge_distance=round_measurement(distance(unit, met)))
            return
    if not advance.reaches_edge:
        end = last_free_pose(unit, advance, landing_blockers(play.state, unit))
        moved = round_measurement(math.dist(pose_of(unit).centre, end.centre))
        if met and not (chased and met.id == chased.id) and length - moved >= NOTICEABLY_SHORT:
            play.tell(PursuitBlocked(unit.name, moved, met.label), unit)
        _arrives(play, unit, end)
    elif _arrives(play, unit, advance.end):
        _leave_table(play, play.current(unit))


def _arrives(play: Play, unit: Unit, pose: Pose) -> bool:
    """Move a pursuer to this pose, and return whether it survives the terrain on the way."""
    move_to(play, unit, pose, "track")
    roll_collision(play, unit)
    return bool(play.current(unit).models)


def _drive_off(play: Play, unit: Unit, fleeing: Unit) -> None:
    """Have a fleeing unit that a pursuer has met flee again, and lose any war machine."""
    roll_flight(play, fleeing, unit)
    destroy_abandoned_machine(play, fleeing, unit)


def _plan_pursuit(
    state: State, unit: Unit, bearing: float, length: float, avoided: Collection[int]
) -> Advance:
    """Plan a move that may pass close to enemies, and may touch any that is not `avoided`."""
    enemies = (other.id for other in placed_units(state) if other.side != unit.side)
    touching = [enemy for enemy in enemies if enemy not in avoided]
    in_way = [
        blocker for blocker in blockers_for(state, unit, touching) if not passes_over(unit, blocker)
    ]
    return plan_advance(unit, bearing, length, in_way)


def _charge_fresh_enemy(play: Play, unit: Unit, target: Unit, face: Face, turn: int) -> None:
    engage(play, unit, target, face)
    play.change(unit, pursued_in=turn, charge_distance=None)
    play.tell(FreshEnemyMet(unit.name, target.name, face), unit, target)


def _leave_table(play: Play, unit: Unit) -> None:
    """Take a pursuer and its characters off the map, and record where they will come back."""
    pose = pose_of(unit)
    back = round_pose(replace(pose, heading=pose.heading + 180))
    for member in with_living_characters(play.state, unit):
        take_off_map(play, play.change(member, returns_at=back))
    play.tell(PursuedOffTable(unit.name), unit)


class PursueInto(Order):
    """Record that a pursuit or an overrun met a fresh enemy on the players' own table."""

    unit: Ref
    target: Ref
    face: Face | None = None

    def describe(self, state: State) -> str:
        unit, target = self._units(state)
        return f"have {unit.name} pursue into the {self._face_of(target)} of {target.name}"

    def carry_out(self, play: Play) -> None:
        unit, target = self._units(play.state)
        check_owner(play, unit)
        turn = unit.last_pursuit
        assert turn is not None
        if target.fleeing:
            _drive_off(play, unit, target)
            play.change(unit, last_pursuit=None)
        else:
            _charge_fresh_enemy(play, unit, target, self._face_of(target), turn)

    def _face_of(self, target: Unit) -> Face:
        return self.face if self.face and has_flanks(target) else "front"

    def _units(self, state: State) -> tuple[Unit, Unit]:
        """Return the pursuer and the enemy that it met, or refuse if it cannot have met it."""
        unit = host_of(state, find_steady_unit(state, self.unit))
        target = host_of(state, find_living(state, self.target))
        check_enemies(state, unit, target)
        if unit.pose or unit.returns_at or target.pose or target.serves_ship:
            raise Refusal("On my map I move pursuers, and find the enemies that they run into.")
        # A fight that is rolled as a turn ends can be followed up only in the next turn.
        done = unit.this_turn
        has_acted = done.charged or done.has_shot or done.has_fought or target.this_turn.has_fought
        turns = (state.turn,) if has_acted else (state.turn, state.turn - 1)
        if unit.last_pursuit not in turns:
            raise Refusal(
                f"{unit.name} has not just pursued or overrun, so it must charge to make contact."
            )
        raise_if_refused(
            why_engaged(state, unit, "cannot pursue") or why_out_of_reach(state, target)
        )
        return unit, target
