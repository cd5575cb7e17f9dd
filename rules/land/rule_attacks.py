"""Attacks that special rules give, such as breath weapons: the order, its aim and its odds."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import bearing_to, gap
from rules.board.sight import nearest_point
from rules.board.unit_positions import Block, flame_template
from rules.combat.attack_numbers import amount_chances
from rules.combat.kills import crediting_kills
from rules.combat.missile_fire import Aiming, why_shot_impossible
from rules.combat.shots_at_characters import unit_shot_at
from rules.combat.war_machines import Hail, Jet
from rules.combat.wounds import Harm
from rules.core.characters import host_of, separate_units
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner_and_turn
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import CORE, Machine, Missile
from rules.data.special_rules import TRAITS, RuleAttack
from rules.land.machine_odds import PARTIAL, WoundsById, mean_wounds
from rules.land.measuring import StatedShot, measurer_for
from rules.land.shooting import line_of_shot, usual_range, why_not_shoot, why_not_shoot_at
from rules.land.shot_hits import (
    Impact,
    LineOfFire,
    impact_of,
    shot_area,
    units_struck,
    with_characters,
)
from rules.land.targets import (
    MOST_TARGET_BUTTONS,
    check_enemies,
    find_shot_target,
    find_steady_unit,
)
from rules.land.war_machines import NearMiss, resolve_landing, roll_shot_hits
from rules.parsing.names import Ref, exact_matches, find
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.effects import use_up
from rules.weather.shooting import permission_to_shoot

BREATH = Jet(1, 0, CORE.gunnery.jet_flame)  # the flame template, laid from the mouth


class RuleUsed(Event):
    """A unit has made the attack that one of its special rules gives it."""

    unit: str
    target: str
    rule: str
    range: float
    range_assumed: bool
    near_misses: tuple[NearMiss, ...]
    harms: tuple[Harm, ...]
    at_terrain: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        applies = {
            "breath": self.rule in TRAITS,
            f"rule {self.rule}": self.rule not in TRAITS,
            "look-out-sir": any(miss.is_look_out for miss in self.near_misses),
            "wounding": self.harms,
            **{harm.mount.topic: True for harm in self.harms if harm.mount},
        }
        return tuple(topic for topic, applied in applies.items() if applied)


class AimedRule(NamedTuple):
    """A rule's attack that has been aimed, and found to be legal."""

    rule: str
    attack: RuleAttack
    aiming: Aiming
    line: LineOfFire

    @property
    def order(self) -> "UseRule":
        """Return the order that makes this attack, with its range left to the map."""
        return UseRule(self.aiming.unit.id, self.rule, self.aiming.target.id)

    @property
    def impact(self) -> Impact:
        """Return the attack that its hits make."""
        hit = impact_of(self.aiming.unit, _as_machine(self.attack)).full
        hit = hit._replace(armour=self.attack.armour, magical=self.attack.magical)
        return Impact(hit, hit)


class UseRule(Order):
    """Make the attack that one of a unit's rules gives it. On the map, `range` is not stated."""

    phase = "shots"
    shown_in = "turn record"
    is_declaration = False

    unit: Ref
    rule: str
    target: Ref | None = None
    range: float | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        unit = find_steady_unit(state, self.unit)
        check_owner_and_turn(play, unit)
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        self._check_not_used_up(unit)
        if not (attacks := attacks_of(unit)):
            raise Refusal(
                f"{unit.name} has no rule that gives an attack, like `fiery breath S4`.",
                remedy=Remedy.CORRECT_UNIT,
            )
        rule = find(self.rule, attacks, lambda name: (name,), f"attack of {unit.name}")
        raise_if_refused(_why_not_use(state, unit, attacks[rule]))
        target = self._find_target(state, unit, rule)
        if isinstance(target, Unit):
            check_enemies(state, unit, target)
        with crediting_kills(play, unit):
            _make_attack(play, raise_if_refused(_aim(state, unit, rule, target, self.range)))

    def _check_not_used_up(self, unit: Unit) -> None:
        used = [name for name in unit.rule_names if name not in unit.rules]
        if name := next(iter(exact_matches(self.rule, used, lambda name: (name,))), None):
            raise Refusal(f"{unit.name} has used {name}, and cannot use it again now.")

    def _find_target(self, state: State, unit: Unit, rule: str) -> Unit | Section:
        """Return the target that was named, or else the only enemy that the attack can reach."""
        if self.target is not None:
            return find_shot_target(state, self.target)
        aims = [_aim(state, unit, rule, enemy, self.range) for enemy in _enemies_of(state, unit)]
        targets = [aim.aiming.target for aim in aims if isinstance(aim, AimedRule)]
        if len(targets) == 1:
            return targets[0]
        if not targets:
            raise Refusal(f"{unit.name} can reach no enemy with that. Give a `target` to see why.")
        buttons = {
            f"At {target.label}": replace(self, target=target.id)
            for target in targets[:MOST_TARGET_BUTTONS]
        }
        raise Refusal(f"{unit.name} could reach several enemies. Give a `target`.", buttons)


def attacks_of(unit: Unit) -> dict[str, RuleAttack]:
    """Return the attacks that a unit's rules give it, by the rule's name."""
    return {rule: attack for rule in unit.rules if (attack := unit.rules[rule].attack)}


def measured_attacks(state: State, unit: Unit) -> Iterator[AimedRule]:
    """Yield each attack that a unit's rules let it make now on an enemy on the bot's map."""
    for rule, attack in attacks_of(unit).items():
        if host_of(state, unit).fleeing or _why_not_use(state, unit, attack):
            continue
        for enemy in _enemies_of(state, unit):
            if measurer_for(state, unit, enemy).uses_map:
                aim = _aim(state, unit, rule, enemy, None)
                if isinstance(aim, AimedRule):
                    yield aim


def odds_of_attack(state: State, aim: AimedRule) -> WoundsById:
    """Return the wounds that an attack causes on average to each unit, friends included."""
    flights: dict[Jet | Hail, float] = {BREATH: 1}
    if aim.attack.range is not None:
        hits = amount_chances(read_amount(aim.attack.hits))
        flights = {Hail(number): chance for number, chance in hits.items()}
    machine, line, target = _as_machine(aim.attack), aim.line, aim.aiming.target
    chances = (
        (struck, chance)
        for flight, chance in flights.items()
        for struck in units_struck(
            flight, line, shot_area(flight, line, machine), target.id, aim.impact
        )
    )
    return mean_wounds(state, chances)


def _enemies_of(state: State, unit: Unit) -> list[Unit]:
    return [enemy for enemy in separate_units(state) if enemy.side != unit.side]


def _as_machine(attack: RuleAttack) -> Machine:
    """Return the figures of a war machine that would reach and hit as this attack does."""
    return Machine(
        "jet" if attack.range is None else "volley",
        BREATH.end if attack.range is None else attack.range,
        attack.strength,
        wounds="1",
        points=0,
        flaming=attack.flaming,
        piercing=attack.piercing,
    )


def _why_not_use(state: State, unit: Unit, attack: RuleAttack) -> Refusal | None:
    """Return why a unit cannot make this attack on anything now, or None."""
    if unit.serves_ship:
        return Refusal(f"{unit.name} cannot make that attack from a deck.")
    if refusal := why_not_shoot(state, unit):
        return refusal
    if "marched" in (unit.this_turn.pace, host_of(state, unit).this_turn.pace):
        return Refusal(f"{unit.name} has marched, and may make that attack next turn.")
    # It is no crossbow or thrown weapon, so weather that allows only those stops it.
    shot = Missile(_as_machine(attack).range, attack.strength)
    barred = permission_to_shoot(state, shot, None).barred
    return Refusal(f"{unit.name} cannot make that attack: {barred}.") if barred else None


def _aim(
    state: State, unit: Unit, rule: str, target: Unit | Section, distance: float | None
) -> AimedRule | Refusal:
    """Aim a rule's attack at a target, or return why it cannot be made."""
    attack = attacks_of(unit)[rule]
    machine, is_template = _as_machine(attack), attack.range is None
    if isinstance(target, Unit):
        if refusal := why_not_shoot_at(state, target):
            return refusal
        target = host_of(state, target) if is_template else unit_shot_at(state, target, machine)
    stated = StatedShot(distance, False, None, None, usual_range(state, machine))
    aiming = measurer_for(state, unit, target).aim(state, unit, target, machine, stated)
    if isinstance(aiming, Refusal):
        return aiming
    # Unlike a war machine, the unit may have moved.
    if refusal := why_shot_impossible(state, aiming._replace(moved=False), rule, machine):
        return refusal
    line = line_of_shot(state, aiming)
    laid = _lay_template(state, aiming, line) if is_template else line
    if not laid:
        return Refusal(
            f"At {inches(aiming.range)}, the {inches(BREATH.end)} template from {unit.name} would "
            f"cover no part of {target.label}."
        )
    return AimedRule(rule, attack, aiming, laid)


def _lay_template(state: State, aiming: Aiming, line: LineOfFire) -> LineOfFire | None:
    """Return the line on which the flame template does most good, or None if none reaches."""
    unit, target = aiming.unit, aiming.target
    others = [block for block in line.blocks if block.unit.id != host_of(state, unit).id]
    line = with_characters(state, line._replace(blocks=others), target.id)
    points = [line.target_shape.centroid.coords[0]]
    if line.mapped:
        points.append(nearest_point(shapely.Point(line.origin), line.target_shape))
        aimed_at = (block for block in others if block.unit.id == target.id)
        points += (pose.centre for block in aimed_at for *_, pose in block.bases())
    near = [block for block in others if gap(shapely.Point(line.origin), block.shape) < BREATH.end]
    merits: dict[float, float] = {}
    for x, y in points:
        bearing = bearing_to(line.origin, (x, y))
        template = flame_template(line.origin, bearing)
        hits = {block.unit: _mean_hits(block, template) for block in near}
        reaches = (
            hits.get(target) if isinstance(target, Unit) else not gap(template, line.target_shape)
        )
        if reaches:
            merits[bearing] = sum(
                -number if hit.side == unit.side else number for hit, number in hits.items()
            )
    return line._replace(bearing=max(merits, key=merits.__getitem__)) if merits else None


def _mean_hits(block: Block, template: BaseGeometry) -> float:
    return sum(1 if is_whole else PARTIAL for is_whole in block.places_under(template).values())


def _make_attack(play: Play, aim: AimedRule) -> None:
    """Roll an attack, from its hits to casualties, panic and fires."""
    aiming, machine = aim.aiming, _as_machine(aim.attack)
    unit, target = aiming.unit, aiming.target
    play.mark_this_turn(play.current(unit), has_shot=True)
    use_up(play, unit, [aim.rule])
    flight: Jet | Hail = BREATH
    if aim.attack.range is not None:
        flight = Hail(max(0, read_amount(aim.attack.hits).roll(play.dice.to("hits", unit.name))))
    landing = roll_shot_hits(play, aiming, machine, aim.impact, flight, aim.line)
    event = RuleUsed(
        unit.name,
        target.label,
        aim.rule,
        aiming.range,
        aiming.assumed,
        landing.near_misses,
        landing.harms,
        at_terrain=isinstance(target, Section),
    )
    play.tell(event, unit, target)
    resolve_landing(play, unit, machine, landing)
