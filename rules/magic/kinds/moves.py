"""Spells that move a friendly unit, or let it charge."""

import math

import shapely

from rules.board.forced_moves import place_lone_character
from rules.board.free_space import blockers_for, toward_enemy, why_no_room
from rules.board.geometry import bearing_to, step
from rules.board.shapes import (
    TABLE,
    distance,
    distance_from_point,
    footprint,
    pieces_within,
    pose_of,
    sorted_by_distance,
)
from rules.board.sight import nearest_point, sight_target
from rules.board.unit_positions import as_placed_on_map, placed_units
from rules.combat.contact import disengage, engaged_with
from rules.combat.fight_odds import fight_odds
from rules.combat.out_of_command import why_uncontrolled
from rules.core.characters import host_of, is_with_unit
from rules.core.dice import total_chance, trial_dice
from rules.core.orders import Event, Play
from rules.core.pieces import Point
from rules.core.players import COMPUTER
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.land.charge_forecast import fight_after_charge
from rules.land.charges import Approach, measure_charge, resolve_charge, why_not_charge
from rules.land.movement import why_held_back
from rules.land.straight_moves import advance_on_bearing
from rules.land.targets import units_in_sight, why_squabbling, why_stupid
from rules.land.wound_values import points_left
from rules.magic.aiming import Aim, measure_aim
from rules.magic.spell_kind import Forecast, SpellKind
from rules.record import replace
from rules.units.joining import why_must_stay

# Where the bot cannot see the table, a move is guessed to be worth this share of a fighting unit.
UNSEEN_MOVE_WORTH = 0.1
BREAKS_IF_BEATEN = 0.5  # a guess at the chance that a charger who loses the round is lost


class MovedBySpell(Event):
    """A spell has moved a unit on the bot's map, or lets its player move it on their own."""

    spell: str
    unit: str
    reach: int
    faces: tuple[int, ...] = ()  # that gave the reach
    moved: float | None = None  # on the bot's map, unless it charges
    charges: str | None = None
    must_near_enemy: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}", "spells-that-move")


class Move(SpellKind):
    """Moves a unit straight toward the aim's point, which is a charge if an enemy stands there."""

    name = "move"
    needs_own_turn = True
    takes_point = True
    must_near_enemy = False
    avoids_bad_charges = False  # by default, it makes no charge that is likely to lose points

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        measured = measure_aim(state, aim)
        if isinstance(measured, Refusal):
            return measured
        if refusal := self._why_wrong_kind(state, measured) or _why_stays(state, measured):
            return refusal
        if not as_placed_on_map(state, measured.unit):
            if aim.point:
                return Refusal(f"{measured.unit.name} is not on my map. Leave out `at`.")
            return measured
        point = self._destination(*self._trial(state, measured), measured)
        return point if isinstance(point, Refusal) else measured._replace(point=point)

    def take_effect(self, play: Play, aim: Aim) -> None:
        reach, faces = self._roll_reach(play, aim)
        unit = self._set_off(play, aim, reach)
        event = MovedBySpell(
            aim.name, unit.name, reach, faces, must_near_enemy=self.must_near_enemy
        )
        if not (unit.pose and aim.point):
            play.tell(event, unit)
        elif charge := self._charge(play.state, unit, _enemy_at(play.state, unit, aim.point)):
            play.tell(replace(event, charges=charge.target.name), unit, charge.target)
            resolve_charge(play, charge)
        else:
            start, enemy = unit.pose.centre, _enemy_at(play.state, unit, aim.point)
            bearing, most = bearing_to(start, aim.point), math.dist(start, aim.point)
            moved = advance_on_bearing(play, unit, bearing, reach, enemy, most)
            play.tell(replace(event, moved=moved), unit)
        if unit.pose:
            play.mark_this_turn(unit, magic_move=None)
            _place_if_crowded(play, play.current(unit))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        trial, unit = self._trial(state, aim)
        if not (unit.pose and aim.point):
            is_fighter = not (unit.weapon or "character" in unit.rules)
            worth = UNSEEN_MOVE_WORTH * points_left(unit) * is_fighter
            return Forecast(worth, f"moves or charges up to {inches(self._longest_reach(aim))}")
        if not (charge := self._charge(trial, unit, _enemy_at(trial, unit, aim.point))):
            return Forecast(0, f"moves up to {inches(self._longest_reach(aim))}")
        chance = self._chance_to_reach(aim, charge.distance or 0)
        words = f"{'charges' if chance == 1 else 'may charge'} {charge.target.name}"
        return Forecast(chance * _worth_of(trial, charge), words)

    def _why_wrong_kind(self, state: State, aim: Aim) -> Refusal | None:
        """Return why this spell does not move troops of its target's kind, or None."""
        return None

    def _longest_reach(self, aim: Aim) -> int:
        return aim.spell.figure("inches")

    def _roll_reach(self, play: Play, aim: Aim) -> tuple[int, tuple[int, ...]]:
        """Return the inches that the unit may go, with any dice that gave them."""
        return self._longest_reach(aim), ()

    def _chance_to_reach(self, aim: Aim, length: float) -> float:
        return 1

    def _set_off(self, play: Play, aim: Aim, reach: int) -> Unit:
        """Give the unit its move, and return it as it travels."""
        has_marched = play.current(aim.unit).this_turn.pace == "marched"
        play.mark_this_turn(aim.unit, magic_move=reach, pace="marched" if has_marched else "moved")
        return play.current(aim.unit)

    def _trial(self, state: State, aim: Aim) -> tuple[State, Unit]:
        """Return the game and the unit as they would be at the start of its longest move."""
        trial = Play(state, trial_dice(), COMPUTER)
        unit = self._set_off(trial, aim, self._longest_reach(aim))
        return trial.state, unit

    def _charge(self, state: State, unit: Unit, enemy: Unit | None) -> Approach | None:
        """Return the charge that the unit can make on this enemy, if there is one."""
        if not enemy or distance(unit, enemy) > (unit.this_turn.magic_move or 0):
            return None
        charge = why_not_charge(state, unit) or measure_charge(state, unit, enemy)
        return charge if isinstance(charge, Approach) and not charge.grounded else None

    def _destination(self, state: State, unit: Unit, aim: Aim) -> Point | Refusal:
        """Return the point that was given, or else the enemy to charge or to go toward."""
        if aim.point:
            return aim.point
        enemies = _enemies_by_distance(state, unit)
        near = pieces_within(unit.this_turn.magic_move or 0, unit, enemies)
        charges = [charge for enemy in near if (charge := self._charge(state, unit, enemy))]
        worth = {pose_of(one.target).centre: _worth_of(state, one) for one in charges}
        if worth and (max(worth.values()) > 0 or not self.avoids_bad_charges):
            return max(worth, key=worth.__getitem__)
        return self._destination_without_charge(unit, enemies, aim)

    def _destination_without_charge(
        self, unit: Unit, enemies: list[Unit], aim: Aim
    ) -> Point | Refusal:
        if not enemies:
            return Refusal(f"Say where {unit.name} goes with `at`, like `30,20`.")
        return pose_of(enemies[0]).centre


class Flight(Move):
    """Flies a character out of his unit or his fight."""

    name = "flight"
    avoids_bad_charges = True

    def _why_wrong_kind(self, state: State, aim: Aim) -> Refusal | None:
        unit, most = aim.unit, aim.spell.figure("unit strength")
        is_character = unit.joined or "character" in unit.rules or unit.id == aim.wizard.id
        if not is_character or unit.unit_strength > most or unit.is_mounted:
            return Refusal(f"{aim.name} carries only a character of Unit Strength {most}.")
        return why_must_stay(state, unit)

    def _set_off(self, play: Play, aim: Aim, reach: int) -> Unit:
        unit = play.current(aim.unit)
        if not is_with_unit(play.state, unit):
            disengage(play, unit)
        else:
            placed = as_placed_on_map(play.state, unit) or unit
            play.change(unit, joined=None, front=placed.front, width=placed.width or 1)
        unit = super()._set_off(play, aim, reach)
        return replace(unit, traits=(*unit.traits, "flyer"))

    def _destination_without_charge(
        self, unit: Unit, enemies: list[Unit], aim: Aim
    ) -> Point | Refusal:
        """Return a point toward his own table edge."""
        back = step(pose_of(unit).centre, toward_enemy(unit.side) + 180, self._longest_reach(aim))
        return nearest_point(shapely.Point(back), TABLE)


class Hunt(Move):
    """Sends beasts a rolled distance toward an enemy that they see."""

    name = "hunt"
    must_near_enemy = True

    def _longest_reach(self, aim: Aim) -> int:
        return aim.spell.figure("dice") * 6

    def _roll_reach(self, play: Play, aim: Aim) -> tuple[int, tuple[int, ...]]:
        faces = play.dice.to("move", aim.unit.name).faces(aim.spell.figure("dice"))
        return sum(faces), faces

    def _chance_to_reach(self, aim: Aim, length: float) -> float:
        return float(1 - total_chance(math.ceil(length) - 1, aim.spell.figure("dice")))

    def _destination(self, state: State, unit: Unit, aim: Aim) -> Point | Refusal:
        if aim.point:
            if not (enemy := _enemy_at(state, unit, aim.point)):
                return Refusal(f"{aim.name} goes toward an enemy. Give its name as `at`.")
            seen = sight_target(state, unit, enemy, over_units=unit.flies)
            return seen if isinstance(seen, Refusal) else aim.point
        enemies = _enemies_by_distance(state, unit)
        if enemy := next(units_in_sight(state, unit, enemies, over_units=unit.flies), None):
            return pose_of(enemy).centre
        return Refusal(f"{unit.name} sees no enemy to go toward.")


def _why_stays(state: State, aim: Aim) -> Refusal | None:
    """Return why a spell's target cannot be moved now, or None."""
    unit = aim.unit
    if host_of(state, unit).fleeing:
        return Refusal(f"{aim.name} cannot move {unit.name}, which is fleeing.")
    if unit.position == "flying-high":
        return Refusal(f"{aim.name} cannot move {unit.name}, which is flying high.")
    return (
        why_stupid(state, unit, "cannot be steered")
        or why_squabbling(state, unit, "cannot move")
        or why_uncontrolled(unit)
        or why_held_back(state, unit)
    )


def _enemies_on_ground(state: State, unit: Unit) -> list[Unit]:
    enemies = (one for one in placed_units(state) if one.side != unit.side)
    return [one for one in enemies if one.position != "flying-high"]


def _enemies_by_distance(state: State, unit: Unit) -> list[Unit]:
    return sorted_by_distance(unit, _enemies_on_ground(state, unit))


def _enemy_at(state: State, unit: Unit, point: Point) -> Unit | None:
    """Return the enemy that covers a point, or the nearer if two meet there."""
    near = (one for one in _enemies_on_ground(state, unit) if not distance_from_point(point, one))
    there = (one for one in near if footprint(one).covers(shapely.Point(point)))
    return min(there, key=lambda enemy: distance(unit, enemy), default=None)


def _worth_of(state: State, charge: Approach) -> float:
    """Return the points that a charge is likely to win by breaking a unit, less those it risks."""
    if charge.target.fleeing:
        return points_left(charge.target) / 2
    odds = fight_odds(fight_after_charge(state, charge))
    gain = odds.breaks_enemy * points_left(charge.target)
    return gain - odds.loses * BREAKS_IF_BEATEN * points_left(charge.unit)


def _place_if_crowded(play: Play, unit: Unit) -> None:
    """Give a character a place of his own, if he has left his unit and got no further."""
    is_alone = unit.models == 1 and not engaged_with(play.state, unit)
    if is_alone and unit.pose and why_no_room(unit, unit.pose, blockers_for(play.state, unit)):
        place_lone_character(play, unit, unit.pose)
