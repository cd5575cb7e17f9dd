"""The orders that can be given now, listed without trying any."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from rules.board.courses import Course, Leg, course_of, shorthand
from rules.board.shapes import distance, pose_of
from rules.combat.fire_hits import FireHits
from rules.combat.leadership import Rally, due_to_rally, is_past_rallying
from rules.combat.missile_fire import Aiming, why_not_loose
from rules.core.characters import ashore, host_of
from rules.core.orders import Order
from rules.core.permissions import Actor, commanded, is_referee, side_of
from rules.core.pieces import Platform, Ship, Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Missile
from rules.fire.units_in_fire import caught_by
from rules.land.shooting import UnitShoot, usual_range, why_not_shoot, why_not_shoot_at
from rules.land.targets import why_busy_aboard
from rules.land.unit_choices import army_choices, fights_to_roll
from rules.sea.boarding import Board, CutLoose, boardable
from rules.sea.fleeing_and_drifting import Landfall, safe_run
from rules.sea.gunnery.aiming import MOST_MARKS, Shot, has_shot, legal_shots, with_each_aim
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.gunnery.range_and_arc import screen_between
from rules.sea.movement import Passage, Sail, allowance, may_move, plain_warps, plot
from rules.sea.ships import aboard
from rules.sea.wind import wind_bonus
from rules.table.turns import EndTurn

# Courses are endless, so the list has these: each wheel, and then each share of what is left.
WHEELS = (0, -45, 45, -90, 90)
STRIDES = (0, 0.5, 1)


class DeckShot(NamedTuple):
    unit: Unit
    target: Unit
    weapon: Missile
    range: float

    @property
    def aiming(self) -> Aiming:
        return Aiming(self.unit, self.target, self.range)

    @property
    def order(self) -> UnitShoot:
        return UnitShoot(self.unit.id, self.target.id)


def deck_shots(state: State, ship: Platform) -> Iterator[DeckShot]:
    """Off the map, they are at the range that is assumed."""
    armed = list(_armed(state, ship))
    reach = max((weapon.range for _, weapon in armed), default=0)
    for enemy, gap in _in_sight(state, ship, reach) if armed else ():
        targets = [each for each in aboard(state, enemy) if _is_exposed(state, each, ship)]
        for (unit, weapon), target in product(armed, targets):
            shot = DeckShot(
                unit, target, weapon, usual_range(state, weapon) if gap is None else gap
            )
            if not why_not_loose(state, shot.aiming, unit.weapon or "", weapon):
                yield shot


def _armed(state: State, ship: Platform) -> Iterator[tuple[Unit, Missile]]:
    for unit in aboard(state, ship):
        if unit.weapon and unit.side == ship.side and not unit.fleeing:
            weapon = (CORE.missiles if state.seats else state.weapons).get(unit.weapon)
            hindered = why_not_shoot(state, unit) or why_busy_aboard(state, unit)
            if isinstance(weapon, Missile) and not hindered:
                yield unit, weapon


def _in_sight(
    state: State, ship: Platform, reach: float
) -> Iterator[tuple[Platform, float | None]]:
    """The nearest enemies, and the gap to each if the map has one."""
    enemies = state.in_play(enemy_of(ship.side))
    if not state.mapped:
        yield from ((enemy, None) for enemy in enemies[:MOST_MARKS])
        return
    gaps = sorted(((enemy, distance(ship, enemy)) for enemy in enemies), key=itemgetter(1))
    for enemy, gap in gaps[:MOST_MARKS]:
        if gap <= reach and not screen_between(state, ship, enemy):
            yield enemy, gap


def _is_exposed(state: State, unit: Unit, to: Platform) -> bool:
    return unit.side != to.side and not (
        why_busy_aboard(state, unit) or why_not_shoot_at(state, unit)
    )


class Choices:
    """What one ship or battery can still do. Each part is worked out only if it is asked for."""

    def __init__(self, state: State, piece: Platform) -> None:
        self.state, self.piece = state, piece
        self.mover = piece if isinstance(piece, Ship) and may_move(piece) else None
        self.boarded = state.ships.get(piece.boarding or 0) if isinstance(piece, Ship) else None

    @cached_property
    def shots(self) -> list[Shot]:
        hulls = legal_shots(self.state, self.piece)
        return [shot for hull in hulls for shot in with_each_aim(self.state, hull)]

    @cached_property
    def can_fire(self) -> bool:
        return has_shot(self.state, self.piece)

    @cached_property
    def deck_shots(self) -> list[DeckShot]:
        return list(deck_shots(self.state, self.piece))

    @cached_property
    def can_shoot(self) -> bool:
        return any(deck_shots(self.state, self.piece))

    @cached_property
    def boardable(self) -> list[Ship]:
        return boardable(self.state, self.piece) if isinstance(self.piece, Ship) else []

    @property
    def landfalls(self) -> list[Landfall]:
        """Where the players may say that a rolled move ended, on their own map."""
        carried = self.piece.this_turn.carried if isinstance(self.piece, Ship) else None
        shore = [Landfall(self.piece.id, "shore")] if carried == "drift" else []
        return [*shore, Landfall(self.piece.id, "edge")] if carried else []

    def orders(self) -> Iterator[Order]:
        if ship := self.mover:
            for course in plain_courses(self.state, ship) if self.state.mapped else ():
                yield Sail(ship.id, shorthand(course))
            for course in plain_warps(self.state, ship) if self.state.mapped else ():
                yield Sail(ship.id, shorthand(course))
            if run := safe_run(self.state, ship):
                yield run
        yield from map(order_for, self.shots)
        yield from (shot.order for shot in self.deck_shots)
        yield from (Board(self.piece.id, target.id) for target in self.boardable)
        if self.boarded:
            yield CutLoose(self.piece.id)
        yield from self.landfalls


def choices_of(actor: Actor, side: Side | None = None) -> list[Choices]:
    """One for each ship and battery that this player may give an order to now.

    They are the active side's, though at an open table another may be asked for.
    """
    state = actor.state
    side = side if side and state.is_open else state.active
    pieces = commanded(actor) if may_play(actor) else []
    return [Choices(state, piece) for piece in pieces if piece.side == side]


def own_units(actor: Actor) -> list[Unit]:
    """The units ashore that this player commands. One with no seat may have the active side's."""
    state = actor.state
    playing = state.turn and not state.result and state.seat_of(actor.player)
    units = ashore(state) if playing or may_play(actor) else []
    return [unit for unit in units if unit.side == side_of(actor)]


def plays_on_field(actor: Actor) -> bool:
    """Whether this player has a turn to play with troops on the map."""
    state = actor.state
    units = own_units(actor) if state.turn and may_play(actor) else []
    return any(unit.pose and unit.side == state.active for unit in units)


def may_play(actor: Actor) -> bool:
    """The referee may act for the side whose turn it is, though nobody waits for that."""
    return is_awaited(actor) or bool(
        is_referee(actor) and actor.state.turn and not actor.state.result
    )


def is_awaited(actor: Actor) -> bool:
    """Whether the turn is this player's to play. At an open table, it is anyone's."""
    state = actor.state
    awaited = actor.player.id in (player.id for player in state.awaited())
    return awaited or (state.is_open and not state.result)


def owed(state: State) -> list[tuple[Unit, FireHits | Rally]]:
    """The rolls that listed units are due, which wait for a player who can see the table."""
    caught = (unit for unit in state.units.values() if caught_by(state, unit))
    fleeing = (unit for unit in due_to_rally(state) if state.turn and host_of(state, unit) is unit)
    return [
        *((unit, FireHits(unit=unit.id)) for unit in caught),
        *((unit, Rally(unit=unit.id)) for unit in fleeing if not is_past_rallying(unit)),
    ]


def legal_orders(actor: Actor) -> Iterator[Order]:
    if is_awaited(actor):
        yield from (order for _, order in owed(actor.state))
    for choices in choices_of(actor):
        yield from choices.orders()
    if may_play(actor):
        for each in army_choices(actor.state, actor.state.active):
            yield from each.orders()
        yield from (order for *_, order in fights_to_roll(actor.state))
    if is_awaited(actor):
        yield EndTurn()


def order_for(shot: Shot) -> FireBroadside:
    return FireBroadside(shot.ship.id, shot.target.id, shot.facing, shot.aim)


def plain_courses(state: State, ship: Ship, strides: Sequence[float] = STRIDES) -> Iterator[Course]:
    for wheel, stride in product(WHEELS, strides):
        turn = Leg(wheel=wheel)
        wind = wind_bonus(state, ship, pose_of(ship).heading + wheel)
        ahead = math.floor(
            max(0, allowance(ship, wind, firing=True) - turn.cost(ship.extent)) * stride
        )
        course = course_of(turn, Leg(ahead))
        if isinstance(passage := plot(state, ship, course), Passage) and not passage.leaves:
            yield course
