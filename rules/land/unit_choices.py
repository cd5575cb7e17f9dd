"""Lists what each land unit can still do this turn, for the panel and the computer player.

Off the map, a target is listed with no distance, and the player is asked for one only after
choosing it. What is left to do therefore does not depend on who measures.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import product

from rules.board.shapes import distance, pieces_within
from rules.board.unit_positions import as_placed_on_map
from rules.combat.contact import due_fights
from rules.combat.missile_fire import Aiming, why_shot_impossible
from rules.core.characters import (
    characters_with,
    host_of,
    is_with_unit,
    separate_units,
    units_on_land,
)
from rules.core.orders import Order
from rules.core.pieces import Section, Side
from rules.core.players import PHASES, Phase
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Unit
from rules.data.core import Machine
from rules.data.land import FIELD
from rules.land.charges import (
    Approach,
    UnitCharge,
    longest_charge,
    measure_charge,
    why_not_charge,
    why_not_charge_at,
)
from rules.land.close_combat import UnitFight
from rules.land.formation_changes import HALF_TURN
from rules.land.measuring import measure_shot, targets_off_the_map
from rules.land.move_rates import allowance_of, movement_of
from rules.land.movement import MoveUnit, ready_to_move
from rules.land.routes import Route, plot_route
from rules.land.rule_attacks import AimedRule, measured_attacks
from rules.land.shooting import UnitShoot, usual_range, why_not_shoot, why_not_shoot_at
from rules.land.steps import Step, write_steps
from rules.land.targets import why_out_of_reach, why_unplaced
from rules.units.effects import effects_on
from rules.units.joining import why_must_stay, why_wrong_kind_to_join
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import longest_range

# There are endless moves, so only a sample is listed: each turn, then each share of Movement.
SAMPLE_TURNS = (Step(), Step(wheel=-30), Step(wheel=30), Step(turn=HALF_TURN))
SAMPLE_SHARES = (0, 0.5, 1, FIELD.march_moves)


class UnitChoices:
    """One unit's legal moves, charges and shots, each worked out only when it is asked for.

    Off the map a target is listed if some distance would do, since only the players know it.
    """

    def __init__(self, state: State, unit: Unit, phases: Collection[Phase] = PHASES) -> None:
        self.state, self.unit, self._phases = state, unit, phases
        self.weapon = weapon_of(state, unit)  # None too if the bot must ask about it

    @cached_property
    def mover(self) -> Unit | None:
        """Return the unit where its move would start, or None if it cannot move on the map."""
        found = ready_to_move(self.state, self.unit)
        if isinstance(found, Refusal) or "moves" not in self._phases or self.must_charge:
            return None
        return found

    @property
    def awaits_move(self) -> bool:
        """Return whether the unit has its own place on the map, and has yet to move or hold."""
        return bool(self.unit.pose and not self.unit.this_turn.pace and self.mover)

    @cached_property
    def shots(self) -> list[Aiming]:
        """Return the shots that the map has measured. An unknown weapon has none."""
        state, unit, weapon = self.state, self.unit, self.weapon
        placed = as_placed_on_map(state, unit)
        if not (weapon and placed):
            return []
        in_range = pieces_within(longest_range(weapon), placed, self._shot_candidates)
        found = (measure_shot(state, unit, target, weapon) for target in in_range)
        return [
            aiming for aiming in found if isinstance(aiming, Aiming) and self.can_make_shot(aiming)
        ]

    @cached_property
    def shot_targets(self) -> list[Unit | Section]:
        """Return everything that the unit may shoot at, with the measured targets first."""
        state, unit = self.state, self.unit
        if not (weapon := self.weapon):
            return self._shot_candidates
        stated = targets_off_the_map(state, unit, self._shot_candidates)
        usual = usual_range(state, weapon)
        found = [target for target in stated if self.can_make_shot(Aiming(unit, target, usual))]
        return [*(aiming.target for aiming in self.shots), *found]

    @cached_property
    def _shot_candidates(self) -> list[Unit | Section]:
        """Return what the unit could shoot at, before range and sight are considered."""
        state, unit = self.state, self.unit
        if "shots" not in self._phases or (unit.weapon and self.must_charge):
            return []
        if not unit.weapon or host_of(state, unit).fleeing or why_not_shoot(state, unit):
            return []
        found: list[Unit | Section] = [*_enemies_to_shoot_at(state, unit.side)]
        if self.weapon and self.weapon.flaming and state.kind != "sea":
            found += (section for section in state.sections.values() if section.can_burn)
        return found

    @cached_property
    def breaths(self) -> list[AimedRule]:
        """Return the breaths, and other attacks from its rules, that it may make on the map."""
        aims = list(measured_attacks(self.state, self.unit)) if "shots" in self._phases else []
        return [] if aims and self.must_charge else aims

    @property
    def guesses_range(self) -> bool:
        """Return whether its shot is a guessed one, and so is fired before all others."""
        return isinstance(self.weapon, Machine) and self.weapon.is_guessed

    def can_make_shot(self, aiming: Aiming) -> bool:
        """Return whether the unit's weapon can make this shot."""
        name = self.unit.weapon or ""
        return bool(self.weapon and not why_shot_impossible(self.state, aiming, name, self.weapon))

    @cached_property
    def charges(self) -> list[Approach]:
        """Return the charges that the map has measured."""
        state, unit = self.state, self.unit
        near = pieces_within(longest_charge(unit), unit, _enemies_of(state, unit.side))
        found = (measure_charge(state, unit, enemy) for enemy in self._chargeable(near))
        return [approach for approach in found if isinstance(approach, Approach)]

    @cached_property
    def compulsory_charge(self) -> Approach | None:
        """Return the charge that the bot will make for the unit, if its player declares none."""
        state, unit = self.state, self.unit
        if not (unit.pose and unit.side == state.active and _are_charges_open(state)):
            return None
        if not (rules := effects_on(state, unit).rules("must charge")):
            return None
        nearest = min(self.charges, key=lambda charge: charge.distance or 0, default=None)
        return nearest._replace(compelled_by=rules) if nearest else None

    @property
    def must_charge(self) -> bool:
        """Return whether the unit, or the one that this character is with, has to charge."""
        host = host_of(self.state, self.unit)
        choices = self if host is self.unit else UnitChoices(self.state, host, self._phases)
        return bool(choices.compulsory_charge)

    @cached_property
    def charge_targets(self) -> list[Unit]:
        """Return every enemy that the unit may charge, with the measured ones first."""
        state, unit = self.state, self.unit
        stated = targets_off_the_map(state, unit, _enemies_of(state, unit.side))
        return [*(approach.target for approach in self.charges), *self._chargeable(stated)]

    def _chargeable(self, enemies: Iterable[Unit]) -> list[Unit]:
        approaches = (Approach(self.unit, enemy, None) for enemy in enemies if self._may_charge)
        return [one.target for one in approaches if not why_not_charge_at(self.state, one)]

    @cached_property
    def _may_charge(self) -> bool:
        state, unit = self.state, self.unit
        if "charges" not in self._phases or unit.fleeing or is_with_unit(state, unit):
            return False
        return not why_not_charge(state, unit)

    @property
    def can_attack(self) -> bool:
        return bool(self.charge_targets or self.shot_targets or self.breaths)

    def orders(self) -> Iterator[Order]:
        """Yield an order for each charge, each sample move and each shot."""
        yield from (UnitCharge(self.unit.id, target.id) for target in self.charge_targets)
        for route in sample_routes(self.state, self.mover) if self.mover else ():
            yield MoveUnit(self.unit.id, write_steps(route.steps))
        if self.weapon:
            yield from (UnitShoot(self.unit.id, target.id) for target in self.shot_targets)
        yield from (aim.order for aim in self.breaths)


@cached_per_state
def _enemies_of(state: State, side: Side) -> list[Unit]:
    """Return a side's living enemies on land, without the characters who are with a unit."""
    return [enemy for enemy in separate_units(state) if enemy.side != side]


@cached_per_state
def _enemies_to_shoot_at(state: State, side: Side) -> list[Unit]:
    return [enemy for enemy in _enemies_of(state, side) if not why_not_shoot_at(state, enemy)]


def _are_charges_open(state: State) -> bool:
    """Return whether any player of the active side has yet to leave this turn's charges."""
    seats = (seat for seat in state.seats if seat.side == state.active and not seat.done)
    phases = [state.open_table_phase] if state.is_open else [seat.phase for seat in seats]
    return bool(state.turn) and "charges" in phases


def sample_routes(state: State, unit: Unit) -> Iterator[Route]:
    """Yield a sample of a unit's legal moves."""
    pace = min(movement_of(unit), allowance_of(state, unit))
    for opening, share in product(SAMPLE_TURNS, SAMPLE_SHARES):
        steps = tuple(step for step in (opening, Step(pace * share)) if step != Step())
        if steps and isinstance(route := plot_route(state, unit, steps), Route):
            yield route


def army_choices(state: State, side: Side, phases: Collection[Phase] = PHASES) -> list[UnitChoices]:
    """Return the choices of each of a side's living land units."""
    return [UnitChoices(state, unit, phases) for unit in units_on_land(state) if unit.side == side]


def units_to_join(state: State, character: Unit) -> list[Unit]:
    """Return the units that a character could join now. On the map, they must be beside him."""
    if "character" not in character.traits or characters_with(state, character):
        return []
    if why_must_stay(state, character):
        return []
    placed = as_placed_on_map(state, character)
    return [
        unit
        for unit in units_on_land(state)
        if unit.side == character.side
        and unit.id not in (character.id, character.joined)
        and not (unit.joined or unit.fleeing or "character" in unit.traits)
        and not why_wrong_kind_to_join(character, unit)
        and not (placed and unit.pose and distance(placed, unit) > FIELD.keep_clear)
    ]


def fights_to_roll(state: State) -> list[tuple[Unit, Unit, UnitFight]]:
    """Return a unit, its enemy and the order for each of the active side's unrolled fights."""
    return [
        (unit, enemy, UnitFight(unit.id, enemy.id))
        for unit, enemy in due_fights(state, state.active)
        if not (unit.fleeing or why_unplaced(state, unit) or why_out_of_reach(state, enemy))
    ]


def army_can_act(state: State, phases: Collection[Phase]) -> bool:
    """Return whether the active side has any move, attack or fight left this turn."""
    army = army_choices(state, state.active, phases)
    idle = any(choices.awaits_move for choices in army)
    return idle or any(choices.can_attack for choices in army) or bool(fights_to_roll(state))
