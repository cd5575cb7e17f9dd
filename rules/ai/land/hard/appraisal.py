"""Values the fights and shots that one state of the battle offers, to either side."""

from functools import cache, cached_property
from typing import NamedTuple, get_args

import numpy as np

from rules.ai.land.boxes import Boxes, Floats, Indexes, bearings, faces_met, gaps
from rules.ai.land.hard.ground import Ground
from rules.ai.land.hard.matchups import ByRange, shots, spell_wounds, troops_of
from rules.ai.land.hard.rough_fights import Attacker, Fighter, rough_fight
from rules.ai.land.hard.stakes import Stakes
from rules.ai.land.quarters import QUARTERS, Duty, assign_quarters, progress_per_turn
from rules.board.lining_up import has_flanks
from rules.board.shapes import HEIGHT, WIDTH
from rules.board.unit_positions import placed_units
from rules.combat.contact import engaged_with, face_in_contact
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.core import Machine
from rules.land.charges import longest_charge
from rules.land.move_rates import movement_of
from rules.land.table_quarters import quarters_score
from rules.magic.odds import casting_odds
from rules.magic.wizards import level_of, spells_of
from rules.units.effects import with_living_characters
from rules.units.shooting_weapons import weapon_of

FACES: tuple[Face, ...] = get_args(Face)
PAST_DISPEL = 0.55  # the share of the spells cast that are not dispelled
CAUGHT_FLEEING = 0.5  # the chance that a charge runs down a unit that is already fleeing
STILL_FIGHTING = 0.7  # the chance that a fight lasts until help can come
TEMPLATE_LANDS = 0.45  # the share of a war machine's shots that do nearly all of its harm
HELP_COMES = 0.7  # the chance that a friend who is placed to join a charge still can, next turn


class Fire(NamedTuple):
    """What a unit's shots or spells are worth against one target, in points."""

    by_range: ByRange
    is_spell: bool = False
    needs_sight: bool = True

    def within_a_move(self, shooter: Unit, gaps: Floats) -> Floats:
        """Return its worth from where the shooter stands, or from a move nearer if that is more."""
        nearer = self.by_range.at(gaps - movement_of(shooter), moved=True)
        return np.maximum(self.by_range.at(gaps), nearer)


class Appraisal:
    """One side's valuation of the battle. Its caches hold for one state only."""

    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side, self.stakes = state, side, Stakes(state, side)
        units = [unit for unit in placed_units(state) if unit.position != "flying-high"]
        self.friends = [unit for unit in units if unit.side == side]
        self.enemies = [unit for unit in units if unit.side != side]
        self.enemy_boxes = Boxes.of(self.enemies)
        self.troops = cache(lambda unit: troops_of(state, unit))
        self.fighter = cache(lambda unit: Fighter.of(self.stakes, unit))
        self.line_of_fire = cache(self._line_of_fire)
        self.fire, self.threat = cache(self._fire), cache(self._threat)

    @cached_property
    def duties(self) -> dict[int, Duty]:
        return assign_quarters(self.state, self.side, detaches=True, at_stake=self.stakes.rout)

    def friends_in_quarters(self, unit: Unit) -> Indexes:
        """Count a unit's friends in each quarter, up to two. Two are enough to be sure of it."""
        steady = Boxes.of(one for one in self.friends if not one.fleeing and one.id != unit.id)
        counts = (QUARTERS.distance_to(steady.front[:, None]) == 0).sum(axis=0)
        return np.asarray(np.minimum(counts + 2 * (not quarters_score(self.state)), 2))

    def net(self, ours: float, theirs: float) -> float:
        """Return what it is worth to this side that each side loses these points."""
        return theirs - self.stakes.caution * ours

    def attackers_of(self, target: Unit) -> tuple[Attacker, ...]:
        """Return the units that are fighting this one."""
        return tuple(
            Attacker(self.fighter(unit), face_in_contact(unit, target) or "front", charges=False)
            for unit in engaged_with(self.state, target)
        )

    def _threat(self, unit: Unit, *charges: tuple[Unit, Face]) -> float:
        """Return what it would cost this side if these enemies charged its unit, on these faces."""
        attackers = tuple(
            Attacker(self.fighter(enemy), face if has_flanks(unit) else "front")
            for enemy, face in charges
        )
        losses = rough_fight(attackers, self.fighter(unit), self.stakes.turns_left)
        return -self.net(losses.target, losses.attackers)

    def prospect(self, unit: Unit, enemy: Unit, face: Face) -> float:
        """Return what a unit would gain by a charge next turn, alone or with the help at hand."""
        if enemy.fleeing:
            return self.stakes.whole(enemy) * self.stakes.rallies(enemy) * CAUGHT_FLEEING
        attacker = Attacker(self.fighter(unit), face if has_flanks(enemy) else "front")
        if fighting := self.attackers_of(enemy):
            gain = self._worth((*fighting, attacker), enemy) - self._worth(fighting, enemy)
            return STILL_FIGHTING * gain
        alone = self._worth((attacker,), enemy)
        helper = next((one for key, one in self._helpers[enemy.id] if key != unit.id), None)
        if not helper:
            return alone
        added = self._worth((helper, attacker), enemy) - max(0, self._worth((helper,), enemy))
        return max(alone, HELP_COMES * added)

    def _worth(self, attackers: tuple[Attacker, ...], enemy: Unit) -> float:
        return self.net(*rough_fight(attackers, self.fighter(enemy), self.stakes.turns_left - 1))

    @cached_property
    def _helpers(self) -> dict[int, list[tuple[int, Attacker]]]:
        """The units that could charge each enemy next turn, with their ids, dearest first."""
        free = sorted(filter(may_charge, self.friends), key=lambda unit: -unit.points)
        boxes = Boxes.of(free).column
        reach = [
            longest_charge(unit) + (0 if unit.this_turn.pace else progress_per_turn(unit) / 2)
            for unit in free
        ]
        is_near = gaps(boxes, self.enemy_boxes) <= np.array(reach)[:, None]
        can = is_near & bearings(boxes, self.enemy_boxes).in_arc
        faces = faces_met(boxes, self.enemy_boxes)
        return {
            enemy.id: [
                (unit.id, Attacker(self.fighter(unit), FACES[faces[row, at] * has_flanks(enemy)]))
                for row, unit in enumerate(free)
                if can[row, at]
            ]
            for at, enemy in enumerate(self.enemies)
        }

    def _line_of_fire(self, shooter: Unit) -> tuple[Unit, float] | None:
        """Return a friend's likeliest target and the shot's worth, if its view can be blocked."""
        sees_over = shooter.position != "ground" and not shooter.has_machine
        if not shooter.weapon or shooter.contacts or shooter.fleeing or sees_over:
            return None
        ids = [enemy.id for enemy in self.enemies]
        lines = Ground(self.state, shooter).lines(Boxes.of([shooter]), self.enemy_boxes, ids)
        lanes = [
            (enemy, float(fire.within_a_move(shooter, lines.gap[0, at])))
            for at, enemy in enumerate(self.enemies)
            if lines.is_clear[0, at] and not enemy.contacts
            for fire in self.fire(shooter, enemy)
            if not fire.is_spell
        ]
        return max(lanes, key=lambda lane: lane[1], default=None)

    def _fire(self, unit: Unit, target: Unit) -> list[Fire]:
        """Return the worth against a target of a unit's weapon, and of its wizards' best spells."""
        state, found = self.state, []
        if (weapon := weapon_of(state, unit)) and not unit.machine_lost:
            table = shots(self.troops(unit)[:1], weapon, self.troops(target), state.weather)
            panics = isinstance(weapon, Machine) and bool(weapon.panics_on)
            lobs = isinstance(weapon, Machine) and weapon.shoots_unseen
            lands = TEMPLATE_LANDS if isinstance(weapon, Machine) and target.models > 1 else 1
            found.append(Fire(self._in_points(table, target, panics, lands), needs_sight=not lobs))
        for wizard in with_living_characters(state, unit):
            found += self._best_spell(wizard, target)
        return found

    def _best_spell(self, wizard: Unit, target: Unit) -> list[Fire]:
        found = []
        for name, spell in spells_of(wizard).items():
            casts = 1 if spell.is_bound else casting_odds(level_of(wizard) + 1, spell.casting).cast
            wounds = spell_wounds(self.troops(wizard), name, spell, self.troops(target))
            if wounds := wounds * casts * PAST_DISPEL:
                table = ByRange((spell.range or WIDTH + HEIGHT,), (wounds,), (wounds,))
                found.append(Fire(self._in_points(table, target), True, spell.must_see))
        return sorted(found, key=lambda fire: fire.by_range.standing)[-1:]

    def _in_points(
        self, wounds: ByRange, target: Unit, always_panics: bool = False, lands: float = 1
    ) -> ByRange:
        """Convert mean wounds to points. They all come from the share of shots that `lands`."""
        most = max(wounds.standing) / lands
        each = self.stakes.shot(target, most, always_panics) / most if most else 0
        return ByRange(wounds.ranges, *(tuple(each * one for one in row) for row in wounds[1:]))


def may_charge(unit: Unit) -> bool:
    """Return whether a unit is likely to be free to charge in its next turn."""
    return not (unit.fleeing or unit.contacts or unit.has_machine)
