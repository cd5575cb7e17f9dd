"""What a unit ashore can still do, wherever it may stand."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

from rules.board.shapes import within
from rules.board.unit_positions import on_field
from rules.combat.contact import due_fights
from rules.combat.missile_fire import Aiming, why_not_loose
from rules.core.characters import ashore, host_of
from rules.core.orders import Order
from rules.core.pieces import Section, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.field import FIELD
from rules.land.charges import (
    Approach,
    UnitCharge,
    longest_charge,
    measure_charge,
    why_not_charge,
    why_not_charge_at,
)
from rules.land.close_combat import UnitFight
from rules.land.measuring import measure_shot, measurer_for
from rules.land.movement import (
    HALF,
    MoveUnit,
    Route,
    Step,
    movement_of,
    plot_route,
    ready_to_move,
    write_steps,
)
from rules.land.shooting import (
    UnitShoot,
    usual_range,
    why_not_shoot,
    why_not_shoot_at,
)
from rules.land.targets import why_out_of_reach, why_unplaced

# Moves are endless, so the list has these: each opening, and then each share of its Movement.
OPENINGS = (Step(), Step(wheel=-30), Step(wheel=30), Step(turn=HALF))
STRIDES = (0, 0.5, 1, FIELD.march_moves)


class UnitChoices:
    """Each part is worked out only if it is asked for.

    Off the map a target is listed if some distance would do, since only the players know it.
    """

    def __init__(self, state: State, unit: Unit) -> None:
        self.state, self.unit = state, unit
        self.weapon = state.weapons.get(unit.weapon or "")  # None too if the bot must ask about it

    @cached_property
    def mover(self) -> Unit | None:
        """The unit where it stands, if it may still move on the map."""
        found = ready_to_move(self.state, self.unit)
        return None if isinstance(found, Refusal) else found

    @property
    def awaits_move(self) -> bool:
        """Whether it stands by itself on the map, and has been told neither to move nor to hold."""
        return bool(self.unit.pose and not self.unit.this_turn.pace and self.mover)

    @cached_property
    def shots(self) -> list[Aiming]:
        """Those that the map has measured. An unknown weapon has none until it is asked about."""
        state, unit, weapon = self.state, self.unit, self.weapon
        placed = on_field(state, unit)
        if not (weapon and placed):
            return []
        marks = within(weapon.range, placed, self._marks)
        found = (measure_shot(state, unit, mark, weapon) for mark in marks)
        return [each for each in found if isinstance(each, Aiming) and self.may_loose(each)]

    @cached_property
    def shot_targets(self) -> list[Unit | Section]:
        state, unit = self.state, self.unit
        if not (weapon := self.weapon):
            return self._marks
        stated = (target for target in self._marks if self._players_measure(target))
        usual = usual_range(state, weapon)
        found = [each for each in stated if self.may_loose(Aiming(unit, each, usual))]
        return [*(each.target for each in self.shots), *found]

    @cached_property
    def _marks(self) -> list[Unit | Section]:
        state, unit = self.state, self.unit
        if not unit.weapon or host_of(state, unit).fleeing or why_not_shoot(state, unit):
            return []
        found: list[Unit | Section] = [e for e in self._enemies if not why_not_shoot_at(state, e)]
        if self.weapon and self.weapon.flaming and state.kind != "sea":
            found += (each for each in state.sections.values() if each.burns)
        return found

    def may_loose(self, aiming: Aiming) -> bool:
        name = self.unit.weapon or ""
        return bool(self.weapon and not why_not_loose(self.state, aiming, name, self.weapon))

    @cached_property
    def charges(self) -> list[Approach]:
        """Those that the map has measured."""
        state, unit = self.state, self.unit
        near = within(longest_charge(unit), unit, self._enemies)
        found = (measure_charge(state, unit, enemy) for enemy in self._quarries(near))
        return [each for each in found if isinstance(each, Approach)]

    @cached_property
    def charge_targets(self) -> list[Unit]:
        stated = (enemy for enemy in self._enemies if self._players_measure(enemy))
        return [*(each.target for each in self.charges), *self._quarries(stated)]

    def _quarries(self, among: Iterable[Unit]) -> list[Unit]:
        state, unit = self.state, self.unit
        if unit.fleeing or host_of(state, unit) is not unit or why_not_charge(state, unit):
            return []
        return [e for e in among if not why_not_charge_at(state, Approach(unit, e, None))]

    @property
    def can_attack(self) -> bool:
        return bool(self.charge_targets or self.shot_targets)

    @cached_property
    def _enemies(self) -> list[Unit]:
        """Less the characters who are with a unit."""
        others = (each for each in ashore(self.state) if each.side != self.unit.side)
        return [each for each in others if host_of(self.state, each) is each]

    def _players_measure(self, target: Unit | Section) -> bool:
        return not measurer_for(self.state, self.unit, target).uses_map

    def orders(self) -> Iterator[Order]:
        yield from (UnitCharge(self.unit.id, each.id) for each in self.charge_targets)
        for route in plain_routes(self.state, self.mover) if self.mover else ():
            yield MoveUnit(self.unit.id, write_steps(route.steps))
        if self.weapon:
            yield from (UnitShoot(self.unit.id, each.id) for each in self.shot_targets)


def plain_routes(state: State, unit: Unit) -> Iterator[Route]:
    pace = movement_of(unit)
    for opening, share in product(OPENINGS, STRIDES):
        steps = tuple(each for each in (opening, Step(pace * share)) if each != Step())
        if steps and isinstance(route := plot_route(state, unit, steps), Route):
            yield route


def army_choices(state: State, side: Side) -> list[UnitChoices]:
    return [UnitChoices(state, unit) for unit in ashore(state) if unit.side == side]


def fights_to_roll(state: State) -> list[tuple[Unit, Unit, UnitFight]]:
    """The active side's fights that have not had this turn's round."""
    return [
        (unit, enemy, UnitFight(unit.id, enemy.id))
        for unit, enemy in due_fights(state, state.active)
        if not (unit.fleeing or why_unplaced(state, unit) or why_out_of_reach(state, enemy))
    ]


def army_has_work(state: State) -> bool:
    army = army_choices(state, state.active)
    idle = any(each.awaits_move for each in army)
    return idle or any(each.can_attack for each in army) or bool(fights_to_roll(state))
