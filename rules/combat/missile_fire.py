"""Shooting with small arms, from the number of shots to the casualties."""

from typing import NamedTuple

import msgspec

from rules.combat.attack_numbers import (
    SHOOTING,
    Attack,
    amount_chances,
    attack_numbers,
    chance_to_hit,
    hit_numbers,
    range_modifier,
    rules_preventing_wounds,
)
from rules.combat.hit_odds import Attacks, mean_wounds_by_id, victims_in
from rules.combat.panic import resolve_losses
from rules.combat.shooting_weather import (
    check_shooting_weather,
)
from rules.combat.shots_at_characters import (
    characters_sharing_hits,
    inflict_shots,
    unit_shot_at,
    why_cannot_pick_out,
)
from rules.combat.spells_on_shots import spell_effects, why_spell_stops_shot
from rules.combat.wounds import (
    Blows,
    Harm,
    Hits,
    MountHarm,
    SharedHits,
    roll_hits,
    wounds_left_in,
)
from rules.core.characters import host_of
from rules.core.dice import ScoreRolls, Test
from rules.core.orders import Event, Play
from rules.core.pieces import Section, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.data.core import CORE, Characteristic, Cover, Machine, Missile
from rules.data.special_rules import Condition
from rules.fire.flaming_attacks import terrain_hit_by_flames, why_not_burn
from rules.fire.spreading import light_terrain
from rules.parsing.numbers import read_amount
from rules.record import Record, replace
from rules.units.effects import own_effects, use_up, with_living_characters
from rules.units.profiles import with_rolled
from rules.weather.shooting import permission_to_shoot


class ExtraRange(Record):
    """The inches that a unit rolled to add to a shot or a charge, and its reach with them."""

    rolled: int
    reach: float
    special_rules: tuple[str, ...]


class UnitShot(Event):
    """A unit has shot with small arms, or the weather has stopped it."""

    unit: str
    target: str
    weapon: str
    range: float
    range_assumed: bool
    weather: Test | None
    hit: tuple[ScoreRolls, ...] = ()  # none if stopped or out of range; two if a 6 was not enough
    blows: Blows | None = None
    fallen: int = 0
    left: int = 0
    mount: MountHarm | None = None
    modifiers: dict[str, int] = msgspec.field(default_factory=dict)
    champion_hit: tuple[ScoreRolls, ...] = ()  # if he shot with a better Ballistic Skill
    shared: SharedHits | None = None
    characters: tuple[Harm, ...] = ()  # the harm to those who shared the hits
    special_rules: tuple[str, ...] = ()
    extra_range: ExtraRange | None = None

    @property
    def fell_short(self) -> bool:
        return bool(self.extra_range and self.extra_range.reach < self.range)

    @property
    def hits(self) -> int:
        return sum(rolls[-1].passed for rolls in (self.hit, self.champion_hit) if rolls)

    @property
    def topics(self) -> tuple[str, ...]:
        ridden = (self.mount.topic,) if self.mount else ()
        shared = ("shooting-at-characters",) if self.shared else ()
        return (
            "small-arms",
            "who-shoots",
            "weather-shooting",
            "wounding",
            "saves",
            *ridden,
            *shared,
        )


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
    marched: bool = False  # its move was a march

    def modifiers(self) -> dict[str, int]:
        """Return the modifiers to hit that come from the target and its cover, by name."""
        rules, target = CORE.shooting, self.target
        found = {f"{self.cover} cover": rules.cover[self.cover]} if self.cover else {}
        if self.at_charger:
            found["at a charger"] = rules.at_charger
        if isinstance(target, Section) or target.is_large_target:
            found["large target"] = rules.large_target
        elif target.serves_ship:
            found["skirmishers"] = rules.skirmishers
        if isinstance(target, Unit) and target.skirmishes and not target.serves_ship:
            if target.models > 1:
                found["skirmishers"] = rules.skirmishers
            elif not target.joined:
                found["lone model"] = rules.lone_model
        return found


class Volley(NamedTuple):
    """The shots that a unit takes with small arms."""

    modifiers: dict[str, int]  # to hit, by name
    troops: Attacks
    champion: Attacks | None  # if he shoots with a better Ballistic Skill

    @property
    def groups(self) -> tuple[Attacks, ...]:
        return (self.troops, self.champion) if self.champion else (self.troops,)


def shooting_models(unit: Unit, target: Unit | Section) -> int:
    """Return how many of a unit's models shoot at this target if no number is stated."""
    at_large_target = isinstance(target, Unit) and target.is_large_target
    if unit.skirmishes or at_large_target or not unit.is_formed:
        return unit.models
    return unit.files * (CORE.shooting.high_ground_ranks if unit.position == "high-ground" else 1)


def count_shots(aiming: Aiming, weapon: Missile) -> int:
    """Return how many shots a volley has, if each model fires all that it can."""
    return _count_shooters(aiming) * weapon.shots * _times_fired(aiming, weapon)


def _count_shooters(aiming: Aiming) -> int:
    return min(aiming.unit.models, aiming.models or shooting_models(aiming.unit, aiming.target))


def _times_fired(aiming: Aiming, weapon: Missile) -> int:
    return 2 if weapon.twice_within is not None and aiming.range <= weapon.twice_within else 1


def plan_volley(state: State, aiming: Aiming, weapon: Missile) -> Volley:
    """Return a unit's shots: multiple shots or one each, whichever hits more on average."""
    if weapon.shots == 1:
        return _volley(aiming, weapon, 1)
    target = aiming.target if isinstance(aiming.target, Unit) else None

    def merit(volley: Volley) -> tuple[float, int]:
        numbers = [(shots, hit_numbers(state, attack, target)) for shots, attack in volley.groups]
        hits = sum(shots * chance_to_hit(scores) for shots, scores in numbers)
        # Of two equal ways, the one that needs no more than a 6 lets poison work.
        return round(hits, 6), -sum(len(scores.hit) for _, scores in numbers)

    return max(_volley(aiming, weapon, weapon.shots), _volley(aiming, weapon, 1), key=merit)


def _volley(aiming: Aiming, weapon: Missile, shots_each: int) -> Volley:
    unit, found = aiming.unit, {"multiple shots": weapon.to_hit if shots_each > 1 else 0}
    if not (weapon.handy or weapon.kind == "thrown"):
        found["long range"] = range_modifier(aiming.range, weapon.range)
        if aiming.marched:
            found["marched"] = CORE.shooting.marched
        elif aiming.moved:
            found["moved"] = CORE.shooting.moved
    modifiers = {what: amount for what, amount in found.items() if amount} | aiming.modifiers()
    holds: dict[Condition, bool] = {
        "moved": aiming.moved,
        "short range": not range_modifier(aiming.range, weapon.range),
    }
    attack = Attack(
        weapon.strength,
        weapon.adds_strength,
        unit,
        SHOOTING.including(*filter(holds.get, holds)),
        sum(modifiers.values()),
        piercing=weapon.piercing,
        flaming=weapon.flaming,
        by=unit.name,
    )
    models, each = _count_shooters(aiming), shots_each * _times_fired(aiming, weapon)
    skill = unit.champion.ballistic_skill if unit.champion and "champion" in unit.rules else 0
    if skill <= unit.profile.ballistic_skill:
        return Volley(modifiers, Attacks(models * each, attack), None)
    champion = replace(unit, profile=replace(unit.profile, ballistic_skill=skill))
    his_shots = Attacks(each, attack._replace(attacker=champion))
    return Volley(modifiers, Attacks((models - 1) * each, attack), his_shots)


def machine_attack(crew: Unit, machine: Machine) -> Attack:
    """Return the attack that a war machine's hit makes. Its crew's rules do not apply to it."""
    return Attack(
        machine.strength,
        armour=machine.allows_armour,
        piercing=machine.piercing,
        flaming=machine.flaming,
        magical=machine.magical,
        wounds=read_amount(machine.wounds),
        by=crew.name,
    )


def characteristics_to_roll(weapon: Missile | Machine) -> tuple[Characteristic, ...]:
    """Return the shooter's characteristics that this weapon uses, which are rolled if random."""
    if isinstance(weapon, Machine):
        return ("ballistic_skill",) if weapon.method == "bolt" else ()
    return ("ballistic_skill", "strength") if weapon.adds_strength else ("ballistic_skill",)


def why_shot_impossible(
    state: State, aiming: Aiming, name: str, weapon: Missile | Machine
) -> Refusal | None:
    """Return why the weapon, the weather, the target or impossible odds forbid a shot, or None."""
    unit, target = aiming.unit, aiming.target
    if refusal := why_spell_stops_shot(unit, target, name, weapon):
        return refusal
    if aiming.moved and (isinstance(weapon, Machine) or weapon.move_or_fire):
        how = "moved or turned" if unit.pose and isinstance(weapon, Missile) else "moved"
        return Refusal(f"{unit.name} has {how}, and a {name} may move or fire, but not both.")
    permission = permission_to_shoot(state, weapon, aiming.range)
    if permission.barred:
        over = aiming.range - (permission.reach or aiming.range)
        by = f" That is {inches(over)} too far." if over > 0 else ""
        return Refusal(
            f"{unit.name} cannot shoot at {inches(aiming.range)}: {permission.barred}.{by}"
        )
    if isinstance(target, Section):
        return why_not_burn(state, target, weapon.flaming)
    if not aiming.at_charger and (refusal := why_cannot_pick_out(state, unit, target, weapon)):
        return refusal
    return _why_harmless(state, aiming, unit_shot_at(state, target, weapon), weapon)


def _why_harmless(
    state: State, aiming: Aiming, target: Unit, weapon: Missile | Machine
) -> Refusal | None:
    """Return why no roll would let a shot wound anyone in its target, or None."""
    unit = aiming.unit
    if isinstance(weapon, Machine):
        attack = machine_attack(unit, weapon)
    else:
        attack = plan_volley(state, aiming._replace(target=target), weapon).groups[-1].attack
    victims = victims_in(state, target)
    if any(attack_numbers(state, attack, victim.unit).mean_wounds for victim in victims):
        return None
    if rules := rules_preventing_wounds(state, attack._replace(magical=True), target):
        return Refusal(f"The shots of {unit.name} cannot hurt {target.name} ({join_words(rules)}).")
    if rules := rules_preventing_wounds(state, attack, target):
        return Refusal(
            f"Only a magical attack can hurt {target.name} ({join_words(rules)}), and the shots "
            f"of {unit.name} are not magical."
        )
    return Refusal(f"No roll would let {unit.name} hit and wound {target.name} from there.")


def resolve_shooting(play: Play, aiming: Aiming, name: str, weapon: Missile) -> None:
    """Roll a volley of small arms, from the weather's test to casualties, panic and fires."""
    unit, target = aiming.unit, aiming.target
    permission = permission_to_shoot(play.state, weapon, aiming.range)
    allowed, weather = check_shooting_weather(play, permission, unit)
    shot = UnitShot(unit.name, target.label, name, aiming.range, aiming.assumed, weather)
    if not allowed:
        play.tell(shot, unit, target)
        return
    shot = replace(shot, extra_range=_roll_extra_range(play, aiming, weapon))
    if shot.fell_short:
        play.tell(shot, unit, target)
        return
    shooter = with_rolled(play, unit, *characteristics_to_roll(weapon))
    volley = plan_volley(play.state, aiming._replace(unit=shooter), weapon)
    shot = _roll_volley_to_hit(play, shot, volley, target if isinstance(target, Unit) else None)
    reached = terrain_hit_by_flames(play.state, target) if weapon.flaming and shot.hits else []
    end = (host_of(play.state, target) if isinstance(target, Unit) else target).pose
    if unit.pose and end:
        play.trace("hit" if shot.hits else "miss", unit.side, (unit.pose.centre, end.centre))
    if isinstance(target, Unit):
        characters = characters_sharing_hits(play.state, target)
        shot = _inflict_volley(play, shot, volley, unit.side, target)
        play.tell(shot, unit, target, *(characters if shot.characters else ()))
        resolve_losses(play, target, *characters, by=aiming.unit)
    else:
        play.tell(shot, unit, target)
    light_terrain(play, reached, unit.name, "shot")


def chance_in_range(weapon: Missile | Machine, distance: float) -> float:
    """Return the chance that a shot which may be tried reaches, given any roll for extra range."""
    if isinstance(weapon, Machine) or not weapon.extra_range or distance <= weapon.range:
        return 1
    rolls = amount_chances(read_amount(weapon.extra_range))
    return sum(chance for extra, chance in rolls.items() if weapon.range + extra >= distance)


def _roll_extra_range(play: Play, aiming: Aiming, weapon: Missile) -> ExtraRange | None:
    """Use up any rule that gives a volley extra range, and roll that range if it is needed."""
    if not weapon.extra_range:
        return None
    rules = own_effects(aiming.unit).rules("extra range")
    use_up(play, aiming.unit, rules)
    if aiming.range <= weapon.range:
        return None
    rolled = read_amount(weapon.extra_range).roll(play.dice.to("range", aiming.unit.name))
    return ExtraRange(rolled, weapon.range + rolled, rules)


def _roll_volley_to_hit(
    play: Play, shot: UnitShot, volley: Volley, target: Unit | None
) -> UnitShot:
    """Roll a volley to hit a unit or terrain, and return the event with those rolls."""
    troops, *champion = (
        roll_hits(play, hit_numbers(play.state, attack, target), shots, shot.unit)
        for shots, attack in volley.groups
    )
    shooter = volley.troops.attack.attacker
    spells = spell_effects(shooter).rules("to hit", "ballistic_skill")
    spells += spell_effects(target).rules("hit only on")
    shot = replace(shot, hit=troops, modifiers=volley.modifiers, special_rules=spells)
    if champion:
        return replace(shot, champion_hit=champion[0], special_rules=("champion", *spells))
    return shot


def _inflict_volley(
    play: Play, shot: UnitShot, volley: Volley, side: Side, target: Unit
) -> UnitShot:
    """Inflict a volley's hits, count them in the side's luck, and add the harm to the event."""
    due = sum(mean_wounds_by_id(play.state, target, volley.groups).values())
    members = with_living_characters(play.state, target)
    before = wounds_left_in(map(play.current, members))
    sixes = sum(rolls[0].sixes for rolls in (shot.hit, shot.champion_hit) if len(rolls) == 1)
    harm, *others = inflict_shots(play, target, Hits(shot.hits, volley.groups[-1].attack, sixes))
    play.tally_wounds(side, before - wounds_left_in(map(play.current, members)), due)
    if shooter := volley.groups[-1].attack.attacker:
        use_up(play, shooter, harm.blows.special_rules)
    return replace(
        shot,
        blows=harm.blows,
        fallen=harm.fallen,
        left=harm.left,
        mount=harm.mount,
        shared=harm.shared,
        characters=tuple(others),
    )
