"""The order for a unit to shoot with small arms or a war machine, and who may shoot at what."""

from rules.board.shapes import pose_of
from rules.board.unit_positions import Block, as_placed_on_map
from rules.combat.kills import crediting_kills
from rules.combat.missile_fire import Aiming, resolve_shooting, shooting_models, why_shot_impossible
from rules.combat.shots_at_characters import unit_shot_at
from rules.core.characters import host_of, is_with_unit
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Order, Play
from rules.core.permissions import (
    Actor,
    check_owner_and_turn,
    is_seated_in_started_game,
    may_do_anything,
)
from rules.core.pieces import Section
from rules.core.players import Phase
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, with_details
from rules.data.core import CORE, Cover, Machine, Missile, Sort
from rules.land.measuring import StatedShot, measurer_for
from rules.land.shot_hits import LineOfFire
from rules.land.targets import (
    check_enemies,
    find_shot_target,
    find_steady_unit,
    why_engaged,
    why_out_of_reach,
    why_squabbling,
    why_stupid,
    why_unplaced,
)
from rules.land.war_machines import fire_machine
from rules.parsing.names import Ref
from rules.record import replace
from rules.sea.gunnery.aiming import why_not_attack
from rules.units.custom_weapons import known_weapon, sorts_without_consent, weapon_to_ask_about
from rules.units.finding import find_living
from rules.units.shooting_weapons import with_weapon_effects
from rules.units.traits_and_weapons import find_weapon
from rules.weather.tables import current_weather


class UnitShoot(Order):
    """Shoot at a unit or terrain. On the map, `range`, `cover` and `models` are not stated."""

    phase = "shots"
    shown_in = "turn record"

    unit: Ref
    target: Ref
    range: float | None = None
    weapon: str | None = None
    moved: bool = False
    cover: Cover | None = None
    models: int | None = None
    sort: Sort | None = None  # of a weapon that the bot does not know

    def phase_in(self, state: State) -> Phase | None:
        return None if find_living(state, self.unit).serves_ship else self.phase

    def declares(self, actor: Actor) -> bool:
        """Return whether it claims a weapon or a number of shooters that is not on record."""
        state = actor.state
        unit = find_steady_unit(state, self.unit)
        name = self._weapon_name(actor, unit)
        needs_sort = self.sort and name not in state.weapons
        claims_sort = bool(needs_sort) and self.sort not in sorts_without_consent(
            state, unit.side, name
        )
        target = find_shot_target(state, self.target)
        too_many = min(self.models or 0, unit.models) > shooting_models(unit, target)
        return name != unit.weapon or too_many or claims_sort

    def describe(self, state: State) -> str:
        unit, target = find_steady_unit(state, self.unit), find_shot_target(state, self.target)
        return with_details(
            f"shoot at {target.label} with {unit.name}",
            find_weapon(state, self.weapon) if self.weapon else unit.weapon,
            self.sort and f"which counts as {self.sort}",
            self.models and f"{self.models} shoot",
            self.range is not None and f"at {inches(self.range)}",
            self.cover and f"{self.cover} cover",
            self.moved and "after moving",
        )

    def carry_out(self, play: Play) -> None:
        state = play.state
        unit, target = find_steady_unit(state, self.unit), find_shot_target(state, self.target)
        check_owner_and_turn(play, unit)
        check_number("The number of models that shoot", self.models, 1, LIMITS.models)
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        if isinstance(target, Unit):
            check_enemies(state, unit, target)
            raise_if_refused(why_not_shoot_at(state, target))
        elif unit.serves_ship or (
            target.worth and state.kind == "sea" and not may_do_anything(play)
        ):
            raise Refusal("At sea, only a ship's guns can set terrain alight.")
        raise_if_refused(why_not_shoot(state, unit))
        name = self._weapon_name(play, unit)
        weapon = known_weapon(play, name, self.sort, lambda sort: replace(self, sort=sort))
        if unit.serves_ship and (
            isinstance(weapon, Machine) or (state.seats and name not in CORE.missiles)
        ):
            raise Refusal(f"A squad cannot shoot a {name} from a deck.", remedy=Remedy.SEE_SHOTS)
        armed = replace(play.current(unit), weapon=name)
        weapon = with_weapon_effects(armed, weapon)
        target = unit_shot_at(state, target, weapon) if isinstance(target, Unit) else target
        measurer = measurer_for(state, unit, target)
        usual = usual_range(state, weapon)
        stated = StatedShot(self.range, self.moved, self.cover, self.models, usual)
        aiming = raise_if_refused(measurer.aim(state, armed, target, weapon, stated))
        raise_if_refused(why_shot_impossible(state, aiming, name, weapon))
        play.mark_this_turn(unit, has_shot=True)
        with crediting_kills(play, unit):
            if isinstance(weapon, Missile):
                resolve_shooting(play, aiming, name, weapon)
            else:
                fire_machine(play, aiming, name, weapon, line_of_shot(play.state, aiming))

    def _weapon_name(self, actor: Actor, unit: Unit) -> str:
        state = actor.state
        if not (typed := self.weapon or unit.weapon):
            raise Refusal(
                f"No missile weapon is on record for {unit.name}. Give one, like `weapon:bow`."
            )
        name = typed if typed == unit.weapon else find_weapon(state, typed)
        if state.seats and unit.serves_ship and name != unit.weapon:
            raise Refusal(f"{unit.name} did not sail with that weapon.", remedy=Remedy.SEE_UNITS)
        is_machine = isinstance(state.weapons.get(name), Machine)
        if name != unit.weapon and is_machine and is_seated_in_started_game(actor):
            raise Refusal(f"{unit.name} has no {name}.", remedy=Remedy.CORRECT_UNIT)
        return name


class SortWeapon(Order):
    """Say what sort of weapon a unit's unknown weapon is, without shooting it."""

    shown_in = "turn record"
    is_declaration = False

    unit: Ref
    sort: Sort

    def carry_out(self, play: Play) -> None:
        unit = find_steady_unit(play.state, self.unit)
        check_owner_and_turn(play, unit)
        if not (name := weapon_to_ask_about(play.state, unit)):
            raise Refusal(f"{unit.name} has no weapon to ask about.", remedy=Remedy.SEE_UNITS)
        if self.sort not in sorts_without_consent(play.state, unit.side, name):
            raise Refusal(f"The {name} cannot be made that here.", remedy=Remedy.DEFINE_WEAPON)
        known_weapon(play, name, self.sort, lambda sort: replace(self, sort=sort))


def line_of_shot(state: State, aiming: Aiming) -> LineOfFire:
    """Return a war machine's line of fire. One at a character also passes through his unit."""
    target, measurer = aiming.target, measurer_for(state, aiming.unit, aiming.target)
    if isinstance(target, Section) or not is_with_unit(state, target):
        return measurer.line_of_fire(state, aiming)
    host = host_of(state, target)
    placed = as_placed_on_map(state, target) or target
    line = measurer.line_of_fire(state, aiming._replace(target=placed))
    if line.mapped:
        return line._replace(blocks=(Block(target, pose_of(placed)), *line.blocks))
    behind = measurer.line_of_fire(state, aiming._replace(target=host)).blocks
    return line._replace(blocks=(*line.blocks, *behind))


def usual_range(state: State, weapon: Missile | Machine) -> float:
    """Return the range to assume if none is stated: the longest that is short and in sight."""
    shortest = weapon.min_range if isinstance(weapon, Machine) else 0
    return max(shortest, min(weapon.range / 2, current_weather(state).sight or weapon.range))


def why_not_shoot(state: State, unit: Unit) -> Refusal | None:
    """Return why a unit cannot shoot at anything now, or None."""
    host = host_of(state, unit)
    if unit.aboard and (refusal := why_not_attack(state.platforms[unit.aboard])):
        return refusal
    if unit.machine_lost:
        return Refusal(f"{unit.name} cannot fire: its machine has been {unit.machine_lost}.")
    if unit.this_turn.has_shot:
        return Refusal(f"{unit.name} already shot this turn.", remedy=Remedy.NEXT_TURN)
    if host.this_turn.tried_rally:
        return Refusal(f"{unit.name} only just rallied, and may shoot next turn.")
    if unit.jammed_through is not None and state.turn <= unit.jammed_through:
        return Refusal(
            f"{unit.name} cannot fire yet: a machine misses a turn if it has misfired, or has "
            "fired while short of crew."
        )
    if host.this_turn.pace == "reformed":
        return Refusal(f"{host.name} has reformed, and may shoot next turn.")
    has_marched = "marched" in (unit.this_turn.pace, host.this_turn.pace)
    if has_marched and not unit.has_effect("shoots after marching"):
        return Refusal(f"{unit.name} has marched, and may shoot next turn.")
    if host.position == "flying-high":
        return Refusal(f"{unit.name} cannot shoot while flying high.", remedy=Remedy.CORRECT_UNIT)
    if host.this_turn.charged:
        return Refusal(f"{unit.name} has charged, and may shoot next turn.")
    if refusal := why_squabbling(state, unit, "cannot shoot"):
        return refusal
    refusal = why_stupid(state, unit, "cannot shoot") or why_unplaced(state, unit)
    return refusal or why_engaged(state, unit, "cannot shoot")


def why_not_shoot_at(state: State, target: Unit) -> Refusal | None:
    """Return why nobody can shoot at this unit now, or None."""
    return why_out_of_reach(state, target) or why_engaged(state, target, "cannot be shot at")
