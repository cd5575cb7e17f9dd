"""Lists the orders that can be given now, without trying any of them.

Buttons, the computer and self-play all work from this list, so they agree on what is legal. The
checks that it uses return a refusal and do not raise it, which keeps the computer's search cheap.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from rules.board.courses import Course, Leg, course_of
from rules.board.shapes import distance, pose_of
from rules.combat.fire_hits import FireHits
from rules.combat.missile_fire import Aiming, why_shot_impossible
from rules.combat.rallying import Rally, due_to_rally, is_too_weak_to_rally
from rules.core.characters import is_with_unit, units_on_land
from rules.core.permissions import Actor, is_referee, own_platforms, side_of
from rules.core.pieces import Platform, Ship, Side, enemy_of
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Missile
from rules.fire.units_in_fire import fire_with_hits_due
from rules.land.close_combat import UnitFight
from rules.land.reactions import React
from rules.land.shooting import UnitShoot, usual_range, why_not_shoot, why_not_shoot_at
from rules.land.targets import why_busy_aboard
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.magic.planning import MagicChoices
from rules.sea.boarding import boardable_ships
from rules.sea.fleeing_and_drifting import ReportMoveEnd
from rules.sea.gunnery.aiming import MAX_LISTED_TARGETS, Shot, has_shot, legal_shots, with_each_aim
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.gunnery.range_and_arc import sight_blocker_between
from rules.sea.movement import PlottedMove, allowance, may_move, plot_course
from rules.sea.ships import units_aboard
from rules.sea.wind import wind_bonus
from rules.table.dispel_orders import Dispel, answers_to_cast
from rules.table.phases import allies_before_fights, open_phases, phase_of
from rules.units.shooting_weapons import with_weapon_effects
from rules.weather.shooting import longest_range

# A ship has endless possible courses, so only a sample is listed: each of these wheels, in degrees,
# followed by each of these fractions of the move that is left.
SAMPLE_WHEELS = (0, -45, 45, -90, 90)
SAMPLE_FRACTIONS = (0, 0.5, 1)


class DeckShot(NamedTuple):
    """A small-arms shot by a squad aboard one ship at a squad aboard another."""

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


class ShipChoices:
    """The orders that one ship or battery can still be given, each worked out when first needed."""

    def __init__(self, state: State, piece: Platform) -> None:
        self.state, self.piece = state, piece
        # The ship itself if it may still move, and the ship that it is boarding.
        self.mover = piece if isinstance(piece, Ship) and may_move(piece) else None
        self.boarded = state.ships.get(piece.boarding or 0) if isinstance(piece, Ship) else None

    @cached_property
    def shots(self) -> list[Shot]:
        """Return the broadsides that it can fire, with one for each possible aim."""
        hulls = legal_shots(self.state, self.piece)
        return [shot for hull in hulls for shot in with_each_aim(self.state, hull)]

    @cached_property
    def can_fire(self) -> bool:
        """Return whether it can fire a broadside."""
        return has_shot(self.state, self.piece)

    @cached_property
    def deck_shots(self) -> list[DeckShot]:
        """Return the small-arms shots that its squads can take."""
        return list(deck_shots(self.state, self.piece))

    @cached_property
    def can_shoot(self) -> bool:
        """Return whether any of its squads can shoot small arms."""
        return any(deck_shots(self.state, self.piece))

    @cached_property
    def boardable(self) -> list[Ship]:
        """Return the enemy ships that it can board."""
        return boardable_ships(self.state, self.piece) if isinstance(self.piece, Ship) else []

    @property
    def landfalls(self) -> list[ReportMoveEnd]:
        """Return the orders that say a rolled move reached the shore or the table's edge.

        They are for games on the players' own map, where the bot cannot see this itself.
        """
        carried = self.piece.this_turn.carried if isinstance(self.piece, Ship) else None
        shore = [ReportMoveEnd(self.piece.id, "shore")] if carried == "drift" else []
        return [*shore, ReportMoveEnd(self.piece.id, "edge")] if carried else []


class TurnStep(NamedTuple):
    """What one player can do in the turn as it stands."""

    phase: Phase  # that the player has reached
    rolls: list[tuple[Unit, FireHits | Rally]]  # that are due
    fleet: list[ShipChoices]
    army: list[UnitChoices]  # limited to the phases that are still open
    fights: list[tuple[Unit, Unit, UnitFight]]  # that may be rolled now
    magic: MagicChoices


def turn_step(actor: Actor) -> TurnStep:
    """Return what this player may do now. It is all empty for one whose turn it is not."""
    state, awaited, playing = actor.state, is_awaited(actor), may_play(actor)
    magic = MagicChoices(state, state.active, playing and "magic" in open_phases(actor))
    if state.decision:
        phases = [
            phase for phase in open_phases(actor) if phase == "charges" and not state.waiting_cast
        ]
        army = army_choices(state, state.active, phases) if playing else []
        return TurnStep(phase_of(actor), [], [], army, [], magic)
    return TurnStep(
        phase_of(actor),
        rolls_due(state) if awaited else [],
        fleet_choices(actor),
        army_choices(state, state.active, open_phases(actor)) if playing else [],
        fights_to_roll(state) if playing and not allies_before_fights(actor) else [],
        magic,
    )


def must_decide(actor: Actor) -> bool:
    """Return whether the game waits for a decision that this player can make."""
    decision, seat = actor.state.decision, actor.state.seat_of(actor.player)
    return bool(decision and seat and seat.side == decision.side)


def answers_to_decision(state: State) -> Sequence[React | Dispel]:
    """Return an order for each possible answer to the question that waits, if one does."""
    if not (decision := state.decision):
        return []
    if decision.cast:
        return answers_to_cast(state, decision.cast)
    return [React(decision.questions[0].id, reaction) for reaction in decision.answers]


def fleet_choices(actor: Actor, side: Side | None = None) -> list[ShipChoices]:
    """Return the choices of each ship and battery that this player may give an order to now.

    They belong to the active side. At an open table, `side` may ask for the other side's.
    """
    state = actor.state
    side = side if side and state.is_open else state.active
    pieces = own_platforms(actor) if may_play(actor) else []
    return [ShipChoices(state, piece) for piece in pieces if piece.side == side]


def own_units(actor: Actor) -> list[Unit]:
    """Return the land units that this player commands.

    A player with no seat gets the active side's units, if they may play at all.
    """
    state = actor.state
    playing = state.turn and not state.result and state.seat_of(actor.player)
    units = units_on_land(state) if playing or may_play(actor) else []
    return [unit for unit in units if unit.side == side_of(actor)]


def may_play(actor: Actor) -> bool:
    """Return whether this player may give the active side's orders, as the referee also may."""
    return is_awaited(actor) or bool(
        is_referee(actor) and actor.state.turn and not actor.state.result
    )


def is_awaited(actor: Actor) -> bool:
    """Return whether the turn waits for this player. At an open table, it waits for anyone."""
    state = actor.state
    awaited = actor.player.id in (player.id for player in state.players_to_move())
    return awaited or (state.is_open and not state.result)


def rolls_due(state: State) -> list[tuple[Unit, FireHits | Rally]]:
    """Return the fire hits and rally tests that units are due, each with the order that rolls it.

    They are left for a player to roll, because the player can see the table.
    """
    caught = (unit for unit in units_on_land(state) if fire_with_hits_due(state, unit))
    fleeing = (unit for unit in due_to_rally(state) if state.turn and not is_with_unit(state, unit))
    return [
        *((unit, FireHits(unit=unit.id)) for unit in caught),
        *((unit, Rally(unit=unit.id)) for unit in fleeing if not is_too_weak_to_rally(unit)),
    ]


def broadside_order(shot: Shot) -> FireBroadside:
    """Return the order that fires this shot."""
    return FireBroadside(shot.ship.id, shot.target.id, shot.facing, shot.aim)


def sample_courses(
    state: State, ship: Ship, strides: Sequence[float] = SAMPLE_FRACTIONS
) -> Iterator[Course]:
    """Yield a sample of a ship's legal courses, each a wheel and then a straight run.

    All of them stay on the table, and are short enough for the ship to fire afterwards.
    """
    for wheel, fraction in product(SAMPLE_WHEELS, strides):
        turn = Leg(wheel=wheel)
        wind = wind_bonus(state, ship, pose_of(ship).heading + wheel)
        move_left = max(0, allowance(ship, wind, firing=True) - turn.cost(ship.extent))
        course = course_of(turn, Leg(math.floor(move_left * fraction)))
        passage = plot_course(state, ship, course)
        if isinstance(passage, PlottedMove) and not passage.leaves:
            yield course


def deck_shots(state: State, ship: Platform) -> Iterator[DeckShot]:
    """Yield the small-arms shots that a ship's squads can take at squads aboard enemy ships.

    Without the bot's map, each shot is at the range that is assumed when none is stated.
    """
    shooters = list(_squads_that_can_shoot(state, ship))
    if not shooters:
        return
    reach = max(longest_range(weapon) for _, weapon in shooters)
    for enemy, gap in _enemies_in_sight(state, ship, reach):
        targets = [
            unit for unit in units_aboard(state, enemy) if _can_be_shot_from(state, unit, ship)
        ]
        for (unit, weapon), target in product(shooters, targets):
            shot_range = usual_range(state, weapon) if gap is None else gap
            shot = DeckShot(unit, target, weapon, shot_range)
            if not why_shot_impossible(state, shot.aiming, unit.weapon or "", weapon):
                yield shot


def _squads_that_can_shoot(state: State, ship: Platform) -> Iterator[tuple[Unit, Missile]]:
    """Yield each of a ship's own squads that is free to shoot, with its weapon."""
    for unit in units_aboard(state, ship):
        if unit.weapon and unit.side == ship.side and not unit.fleeing:
            weapon = (CORE.missiles if state.seats else state.weapons).get(unit.weapon)
            weapon = weapon and with_weapon_effects(unit, weapon)
            hindered = why_not_shoot(state, unit) or why_busy_aboard(state, unit)
            if isinstance(weapon, Missile) and not hindered:
                yield unit, weapon


def _enemies_in_sight(
    state: State, ship: Platform, reach: float
) -> Iterator[tuple[Platform, float | None]]:
    """Yield the nearest enemies in reach and in sight, each with its distance if there is a map."""
    enemies = state.in_play(enemy_of(ship.side))
    if not state.mapped:
        yield from ((enemy, None) for enemy in enemies[:MAX_LISTED_TARGETS])
        return
    gaps = sorted(((enemy, distance(ship, enemy)) for enemy in enemies), key=itemgetter(1))
    for enemy, gap in gaps[:MAX_LISTED_TARGETS]:
        if gap <= reach and not sight_blocker_between(state, ship, enemy):
            yield enemy, gap


def _can_be_shot_from(state: State, unit: Unit, ship: Platform) -> bool:
    return unit.side != ship.side and not (
        why_busy_aboard(state, unit) or why_not_shoot_at(state, unit)
    )
