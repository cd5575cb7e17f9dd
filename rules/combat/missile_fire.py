"""Shooting with small arms, and the weather's test that any shooter may have to pass."""

from typing import NamedTuple

import msgspec

from rules.combat.attack_numbers import SHOOTING, Attack, attack_numbers, range_modifier
from rules.combat.leadership import resolve_losses
from rules.combat.wounds import (
    Blows,
    Hits,
    MountHarm,
    inflict_hits,
    monster_under,
    rider_of,
    roll_hits,
)
from rules.core.characters import host_of
from rules.core.dice import ScoreRolls, Test
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, side_of
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import CORE, Cover, Machine, Missile, Sort
from rules.fire.flaming_attacks import terrain_hit_by_flames, why_not_burn
from rules.fire.spreading import light_terrain
from rules.parsing.names import Ref
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.custom_weapons import known_weapon
from rules.units.finding import find_living, find_own, with_stated_figures
from rules.units.profiles import with_rolled
from rules.units.traits_and_weapons import find_weapon
from rules.weather.shooting import Permission, permission_to_shoot
from rules.weather.tables import weather_name


class ShotJudged(Event):
    """The weather has allowed or stopped a weapon's shooting."""

    rules = ("weather-shooting",)

    unit: str | None
    weapon: str
    condition: str
    permission: Permission
    allowed: bool
    test: Test | None = None


class MayShoot(Order):
    """Test whether the weather lets a weapon shoot, without making the shot."""

    weapon: str | None = None
    range: float | None = None
    unit: Ref | None = None
    sort: Sort | None = None  # of a weapon that the bot does not know

    def declares(self, actor: Actor) -> bool:
        """Return whether this order settles an unknown weapon that some unit carries."""
        if not self.sort:
            return False
        name, units = self._weapon_name(actor.state), actor.state.units.values()
        return name not in actor.state.weapons and any(unit.weapon == name for unit in units)

    def describe(self, state: State) -> str:
        return f"count the {self._weapon_name(state)} as {self.sort}, and test whether it may shoot"

    def _weapon_name(self, state: State) -> str:
        unit = find_living(state, self.unit) if self.unit else None
        if not (typed := self.weapon or (unit and unit.weapon)):
            raise Refusal("Give a `weapon`, like bow, or a `unit` that has one on record.")
        return find_weapon(state, typed)

    def carry_out(self, play: Play) -> None:
        state = play.state
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        unit = find_own(play, self.unit) if self.unit else None
        name = self._weapon_name(state)
        weapon = known_weapon(play, name, self.sort, lambda sort: replace(self, sort=sort))
        distance = None if self.range is None else round(self.range, 2)
        permission = permission_to_shoot(state, weapon, distance)
        allowed, test = check_shooting_weather(play, permission, unit)
        who = unit.name if unit else None
        play.tell(
            ShotJudged(who, name, weather_name(state), permission, allowed, test),
            *([unit] if unit else []),
        )


def check_shooting_weather(
    play: Play, permission: Permission, unit: Unit | None
) -> tuple[bool, Test | None]:
    """Return whether the weather lets a unit shoot, and the test if one was rolled.

    A listed unit rolls only once a turn.
    """
    if permission.barred or not permission.needs:
        return not permission.barred, None
    host = host_of(play.state, unit) if unit else None
    if host and host.this_turn.may_shoot is not None:
        return host.this_turn.may_shoot, None
    test = play.dice.to("weather", unit.name if unit else None).test(permission.needs)
    play.tally_test(unit.side if unit else side_of(play), test)
    if host:
        play.mark_this_turn(host, may_shoot=test.passed)
    return test.passed, test


class UnitShot(Event):
    """A unit has shot with small arms, or the weather has stopped it."""

    unit: str
    target: str
    weapon: str
    range: float
    range_assumed: bool
    weather: Test | None
    hit: tuple[ScoreRolls, ...] = ()  # none if the weather stopped it; two if a 6 was not enough
    blows: Blows | None = None
    fallen: int = 0
    left: int = 0
    mount: MountHarm | None = None
    modifiers: dict[str, int] = msgspec.field(default_factory=dict)

    @property
    def topics(self) -> tuple[str, ...]:
        ridden = ("ridden-monsters",) if self.mount else ()
        return ("small-arms", "weather-shooting", "wounding", "saves", *ridden)


class Aiming(NamedTuple):
    """The circumstances of a unit's shot, whether stated by a player or measured on the map."""

    unit: Unit
    target: Unit | Section
    range: float
    assumed: bool = False  # the range was neither stated nor measured
    moved: bool = False
    cover: Cover | None = None
    models: int | None = None  # how many shoot, if that was stated
    at_charger: bool = False

    def modifiers(self) -> dict[str, int]:
        """Return the modifiers to hit that come from the target and its cover, by name."""
        rules, target = CORE.shooting, self.target
        found = {f"{self.cover} cover": rules.cover[self.cover]} if self.cover else {}
        if self.at_charger:
            found["at a charger"] = rules.at_charger
        if isinstance(target, Section) or target.is_large:
            found["large target"] = rules.large_target
        elif target.serves_ship or "skirmisher" in target.traits:
            found["skirmishers"] = rules.skirmishers
        elif _is_lone_infantry(target):
            found["lone model"] = rules.lone_model
        return found


def _is_lone_infantry(unit: Unit) -> bool:
    return (
        unit.models == 1 and not unit.joined and unit.usual_base == CORE.formation.bases["infantry"]
    )


def modifiers_for(aiming: Aiming, weapon: Missile) -> dict[str, int]:
    """Return all of a shot's modifiers to hit, by name."""
    found = {"its weapon": weapon.to_hit}
    if weapon.kind != "thrown":
        found["long range"] = range_modifier(aiming.range, weapon.range)
        found["moved"] = CORE.shooting.moved if aiming.moved else 0
    return {what: amount for what, amount in found.items() if amount} | aiming.modifiers()


def shooting_models(unit: Unit) -> int:
    """Return how many of a unit's models shoot if no number is stated."""
    ranks = CORE.shooting.high_ground_ranks if unit.position == "high-ground" else 1
    return unit.files * ranks if unit.is_formed else unit.models


def count_shots(aiming: Aiming, weapon: Missile) -> int:
    """Return how many shots a volley has."""
    unit = aiming.unit
    models = aiming.models or shooting_models(unit)
    twice = weapon.twice_within is not None and aiming.range <= weapon.twice_within
    return min(unit.models, models) * weapon.shots * (2 if twice else 1)


def why_shot_impossible(
    state: State, aiming: Aiming, name: str, weapon: Missile | Machine
) -> Refusal | None:
    """Return why the weapon, the weather or impossible odds forbid a shot, or None."""
    unit, target = aiming.unit, aiming.target
    if aiming.moved and (isinstance(weapon, Machine) or weapon.move_or_fire):
        return Refusal(f"{unit.name} has moved, and a {name} may move or fire, but not both.")
    permission = permission_to_shoot(state, weapon, aiming.range)
    if permission.barred:
        over = aiming.range - (permission.reach or aiming.range)
        by = f" That is {inches(over)} too far." if over > 0 else ""
        return Refusal(
            f"{unit.name} cannot shoot at {inches(aiming.range)}: {permission.barred}.{by}"
        )
    if isinstance(target, Section):
        return why_not_burn(state, target, weapon.flaming)
    attack = shot_attack(aiming, weapon)
    parts = filter(None, (target, monster_under(target)))
    if not any(attack_numbers(state, attack, part).mean_wounds for part in parts):
        return Refusal(f"No roll would let {unit.name} hit and wound {target.name} from there.")
    return None


def shot_attack(aiming: Aiming, weapon: Missile | Machine) -> Attack:
    """Return the attack that one shot makes. Its crew's rules do not apply to a war machine."""
    unit = aiming.unit
    if isinstance(weapon, Machine):
        wounds, armour = read_amount(weapon.wounds), weapon.allows_armour
        return Attack(
            weapon.strength, armour=armour, flaming=weapon.flaming, wounds=wounds, by=unit.name
        )
    return Attack(
        weapon.strength,
        weapon.adds_strength,
        unit,
        SHOOTING,
        sum(modifiers_for(aiming, weapon).values()),
        piercing=weapon.piercing,
        flaming=weapon.flaming,
        by=unit.name,
    )


def resolve_shooting(play: Play, aiming: Aiming, name: str, weapon: Missile) -> None:
    """Roll a volley of small arms, from the weather's test to casualties, panic and fires."""
    unit, target = aiming.unit, aiming.target
    permission = permission_to_shoot(play.state, weapon, aiming.range)
    allowed, weather = check_shooting_weather(play, permission, unit)
    shot = UnitShot(unit.name, target.label, name, aiming.range, aiming.assumed, weather)
    if not allowed:
        play.tell(shot, unit, target)
        return
    shots = count_shots(aiming, weapon)
    shooter = with_rolled(play, unit, "ballistic_skill")
    shooter = with_rolled(play, shooter, "strength") if weapon.adds_strength else shooter
    attack = shot_attack(aiming._replace(unit=shooter), weapon)
    plain_target = with_stated_figures(play, None)  # terrain has no rules that change a shot
    numbers = attack_numbers(
        play.state, attack, target if isinstance(target, Unit) else plain_target
    )
    hit = roll_hits(play, numbers, shots, unit.name)
    passed = hit[-1].passed
    shot = replace(shot, hit=hit, modifiers=modifiers_for(aiming, weapon))
    reached = terrain_hit_by_flames(play.state, target) if weapon.flaming and passed else []
    end = (host_of(play.state, target) if isinstance(target, Unit) else target).pose
    if unit.pose and end:
        play.trace("hit" if passed else "miss", unit.side, (unit.pose.centre, end.centre))
    if isinstance(target, Unit):
        hits = Hits(passed, attack, hit[0].sixes if len(hit) == 1 else 0, unit.side)
        harm = inflict_hits(play, target, hits)
        if not rider_of(play.state, target):  # the luck of the roll to hit
            due = shots * numbers.mean_wounds - passed * numbers._replace(hit=()).mean_wounds
            play.tally_wounds(unit.side, 0, due)
        shot = replace(shot, blows=harm.blows, fallen=harm.fallen, left=harm.left, mount=harm.mount)
    play.tell(shot, unit, target)
    if isinstance(target, Unit):
        resolve_losses(play, target)
    light_terrain(play, reached, unit.name, "shot")
