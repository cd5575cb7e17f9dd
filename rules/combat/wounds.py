"""Rolling to hit, to wound and to save, and removing casualties, for every kind of attack.

A rider and his large monster share the hits between them, as do a war machine and its crew, and
a pack and its handlers.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.combat.attack_numbers import (
    IMPOSSIBLE,
    Attack,
    AttackNumbers,
    HitNumbers,
    attack_numbers,
)
from rules.combat.contact import leave_fight
from rules.combat.crews import CRASH, as_passenger, machine_served_by, passengers_of
from rules.combat.spare_rerolls import with_spare_rerolls
from rules.core.characters import characters_with
from rules.core.dice import Roller, ScoreRolls, Test
from rules.core.orders import Event, Play
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Damage
from rules.data.special_rules import TRAITS
from rules.record import Record, replace
from rules.units.effects import own_effects, use_up
from rules.units.handlers import handlers_of, score_to_hit_handlers, with_handlers_wounded
from rules.units.profiles import USUAL_PROFILE, with_rolled


class Hits(NamedTuple):
    """Some identical hits that have yet to be rolled to wound."""

    number: int
    attack: Attack
    poisoned: int = 0  # how many of them wound with no roll
    dealt_by: Side | None = None  # the side whose luck they count in, if they hit an enemy
    # The part of a war machine or a pack that they fall on. By default that is rolled.
    falls_on: Literal["machine", "crew", "beasts"] | None = None

    def share(self, chosen: Sequence[bool]) -> "Hits":
        """Return the hits that are chosen, given a choice for each. The poisoned ones are first."""
        return self._replace(number=sum(chosen), poisoned=sum(chosen[: self.poisoned]))


class Blows(Record):
    """The rolls to wound and to save for some hits on a unit."""

    hits: int
    strength: int
    wound: ScoreRolls
    armour: ScoreRolls
    ward: ScoreRolls
    doubled: bool = False  # flaming hits on a flammable unit
    poisoned: int = 0
    killing_blows: int = 0  # that were not saved
    regenerated: ScoreRolls | None = None
    special_rules: tuple[str, ...] = ()
    destroys: bool = False  # any unsaved wound destroys the model, which is a chariot
    armour_rules: tuple[str, ...] = ()  # those of the special rules that helped the armour save
    ward_rules: tuple[str, ...] = ()  # and those that gave the ward save

    @property
    def unsaved(self) -> int:
        """Return how many hits wounded and were not saved, killing blows included."""
        return self.poisoned + self.wound.passed - self.armour.passed - self.ward.passed

    @property
    def wounds(self) -> int:
        """Return the wounds that these hits cause, if each is an ordinary one."""
        return self.unsaved * (2 if self.doubled else 1)

    def __add__(self, other: "Blows") -> "Blows":
        pairs = ((self.wound, other.wound), (self.armour, other.armour), (self.ward, other.ward))
        wound, armour, ward = (
            ScoreRolls(one.faces + two.faces, one.needs, one.again + two.again)
            for one, two in pairs
        )
        return replace(
            self,
            hits=self.hits + other.hits,
            wound=wound,
            armour=armour,
            ward=ward,
            poisoned=self.poisoned + other.poisoned,
            killing_blows=self.killing_blows + other.killing_blows,
            special_rules=tuple(dict.fromkeys(self.special_rules + other.special_rules)),
            armour_rules=self.armour_rules or other.armour_rules,
            ward_rules=self.ward_rules or other.ward_rules,
        )


class Wounding(NamedTuple):
    """The rolls for some hits, and the wounds that they cause before any regeneration."""

    blows: Blows
    each: tuple[int, ...]  # the wounds from each unsaved hit, if they were rolled
    wounds: int
    lethal: int  # how many of those wounds are from killing blows


class MountHarm(Record):
    """The share of some hits that fell on a ridden monster, a war machine or a pack's handlers."""

    faces: tuple[int, ...]  # one die for each hit, if it was rolled whom they fell on
    blows: Blows
    each: tuple[int, ...]
    left: int  # its wounds, or the number of handlers
    is_machine: bool = False
    handlers_on: int = 0  # if it is the handlers' share, the score on which a hit fell on them
    handlers_slain: int = 0

    @property
    def topic(self) -> str:
        """Return the name of the rule that shared out the hits."""
        if self.handlers_on:
            return "packs"
        return "machines-as-targets" if self.is_machine else "ridden-monsters"


class SharedHits(Record):
    """The dice that shared out the hits on a small unit between its troops and its characters."""

    faces: tuple[int, ...]
    troops: int  # the highest face that falls on the troops
    characters: tuple[str, ...]  # each has one of the faces above that


class Harm(Record):
    """The wounds and casualties that some hits caused to one unit."""

    unit: str
    blows: Blows
    each: tuple[int, ...]  # the wounds from each unsaved hit, if they were rolled
    fallen: int
    left: int
    mount: MountHarm | None = None
    shared: SharedHits | None = None


class RiderSlain(Event):
    """A rider has been slain, and his monster goes on alone."""

    rules = ("ridden-monsters",)

    unit: str


class PassengerThrown(Event):
    """A character has taken a hit as his chariot was destroyed under him."""

    rules = ("passengers",)

    unit: str
    blows: Blows
    left: int  # his wounds


class ModelWounded(Event):
    """A model with several Wounds has lost some of them, and still stands."""

    unit: str
    wounds: str
    is_monster: bool = False  # it is the monster that this unit rides


def roll_to_hit(scores: tuple[int, ...], dice: Roller) -> Test:
    """Roll each score in turn until one fails, and return the last roll."""
    for needs in scores:
        test = dice.test(needs)
        if not test.passed:
            break
    return test


def roll_hits(
    play: Play, numbers: AttackNumbers | HitNumbers, attacks: int, by: str | None
) -> tuple[ScoreRolls, ...]:
    """Roll some attacks to hit. There are two rolls if a 6 is not enough."""
    first, *others = numbers.hit
    rolls = [play.dice.to("hit", by).handful(attacks, first, numbers.reroll_hits)]
    for needs in others:
        rolls.append(play.dice.to("hit", by).handful(rolls[-1].passed, needs))
    return tuple(rolls)


def roll_damage(damage: Damage, dice: Roller) -> int:
    if damage == "1":
        return 1
    return dice.d3() if damage == "D3" else dice.one()


def inflict_hits(play: Play, unit: Unit, hits: Hits) -> Harm:
    """Roll hits on a unit and remove its casualties. A monster or a machine shares the hits."""
    unit = play.current(unit) if unit.is_listed else unit
    if unit.has_machine and hits.number and hits.falls_on != "crew":
        return _inflict_on_machine_and_crew(play, unit, hits)
    if hits.number and not hits.falls_on and (handlers := handlers_of(unit)):
        return _inflict_on_pack(play, unit, handlers, hits)
    rider = rider_of(play.state, unit)
    if not (rider and hits.number):
        return inflict_on_model(play, unit, hits)
    faces = play.dice.to("who", hits.attack.by).faces(hits.number)
    on_rider = [face >= CORE.rider_hit for face in faces]
    mount = inflict_on_monster(play, unit, hits.share([not his for his in on_rider]), faces)
    return replace(inflict_on_model(play, play.current(rider), hits.share(on_rider)), mount=mount)


def inflict_on_model(play: Play, unit: Unit, hits: Hits) -> Harm:
    """Roll hits on a unit's own models, sharing none with a monster, a machine or handlers."""
    wounding = _roll_lasting_wounds(play, as_passenger(play.state, rider_alone(unit)), hits)
    fallen = take_wounds(play, unit, wounding.wounds)
    if wounding.blows.destroys and fallen == unit.models:
        crash_chariot(play, unit)
    return Harm(unit.name, wounding.blows, wounding.each, fallen, unit.models - fallen)


def crash_chariot(play: Play, chariot: Unit) -> None:
    """Roll the hit on each passenger of a chariot that one strong hit has just destroyed."""
    for passenger in passengers_of(play.state, play.current(chariot)):
        wounding = _roll_lasting_wounds(play, passenger, Hits(1, CRASH))
        take_wounds(play, passenger, wounding.wounds)
        left = wounds_to_destroy(play.current(passenger))
        play.tell(PassengerThrown(passenger.name, wounding.blows, left), passenger)


def _inflict_on_machine_and_crew(play: Play, crew: Unit, hits: Hits) -> Harm:
    faces = () if hits.falls_on else play.dice.to("who", hits.attack.by).faces(hits.number)
    on_crew = [face >= CORE.gunnery.crew_hit for face in faces] or [False] * hits.number
    machine = machine_served_by(crew)
    assert machine
    wounding = _roll_lasting_wounds(play, machine, hits.share([not theirs for theirs in on_crew]))
    left = wound_machine(play, crew, wounding.wounds)
    harm = inflict_on_model(play, play.current(crew), hits.share(on_crew))
    return replace(harm, mount=MountHarm(faces, wounding.blows, wounding.each, left, True))


def _inflict_on_pack(play: Play, pack: Unit, handlers: Unit, hits: Hits) -> Harm:
    score = score_to_hit_handlers(pack)
    faces = play.dice.to("who", hits.attack.by).faces(hits.number)
    wounding = _roll_lasting_wounds(play, handlers, hits.share([face >= score for face in faces]))
    pack = play.add(with_handlers_wounded(play.current(pack), wounding.wounds))
    left = pack.handlers_left
    share = MountHarm(
        faces, wounding.blows, wounding.each, left, False, score, handlers.models - left
    )
    harm = inflict_on_model(play, pack, hits.share([face < score for face in faces]))
    return replace(harm, mount=share)


def wound_machine(play: Play, crew: Unit, wounds: int) -> int:
    """Wound a crew's war machine, and return the wounds that it has left."""
    wounded = min(play.current(crew).machine_wounded + wounds, CORE.gunnery.wounds)
    left = CORE.gunnery.wounds - wounded
    play.change(crew, machine_wounded=wounded, machine_lost=None if left else "destroyed")
    return left


def inflict_on_monster(play: Play, unit: Unit, hits: Hits, faces: tuple[int, ...]) -> MountHarm:
    """Roll a ridden monster's share of some hits. If it dies, its rider goes on foot."""
    monster = monster_under(unit)
    victim = monster or unit
    wounding = _roll_lasting_wounds(play, victim, hits)
    if monster:
        wound_monster(play, unit, wounding.wounds)
    else:
        take_wounds(play, unit, wounding.wounds)
    left = max(0, wounds_to_destroy(victim) - wounding.wounds)
    return MountHarm(faces, wounding.blows, wounding.each, left)


def wound_monster(play: Play, rider: Unit, wounds: int) -> None:
    """Wound the monster that is listed as one model with this rider. If it dies, he is on foot."""
    rider = play.current(rider)
    if rider.mount and rider.mount_wounded + wounds < rider.mount.wounds:
        play.change(rider, mount_wounded=rider.mount_wounded + wounds)
    else:
        play.add(on_foot(rider))


def _roll_lasting_wounds(play: Play, unit: Unit, hits: Hits) -> Wounding:
    """Roll some hits from the roll to wound to regeneration, and count them in a side's luck."""
    target = with_rolled(play, unit, "toughness") if hits.number else unit
    numbers = attack_numbers(play.state, hits.attack, target)
    wounding = roll_wounds(play, numbers, unit, hits.number, hits.poisoned, hits.attack.by)
    if numbers.regeneration != IMPOSSIBLE:
        dice = play.dice.to("regenerate", unit.name)
        regained = dice.handful(wounding.wounds - wounding.lethal, numbers.regeneration)
        blows = replace(wounding.blows, regenerated=regained)
        wounding = wounding._replace(blows=blows, wounds=wounding.wounds - regained.passed)
    if hits.dealt_by and hits.dealt_by != unit.side:
        due = hits.number * numbers.mean_wounds
        play.tally_wounds(hits.dealt_by, wounding.wounds, due)
    return wounding


def roll_wounds(
    play: Play, numbers: AttackNumbers, target: Unit, hits: int, poisoned: int, by: str | None
) -> Wounding:
    """Roll to wound, the armour saves, the ward saves, and then how many wounds each hit causes.

    `poisoned` is how many of the hits were sixes, which wound by themselves if they have poison.
    """
    dice, poisoned = play.dice, poisoned if numbers.poison else 0
    wound = dice.to("wound", by).handful(hits - poisoned, numbers.wound, numbers.reroll_wounds)
    if any(unit.name == by and unit.side != target.side for unit in play.state.units.values()):
        wound = with_spare_rerolls(play, enemy_of(target.side), wound, dice.to("wound", by))
    killing = wound.sixes if numbers.killing_blow else 0
    ordinary = poisoned + wound.passed - killing
    armour = dice.to("armour", target.name).handful(ordinary, numbers.armour, numbers.reroll_armour)
    armour = with_spare_rerolls(play, target.side, armour, dice.to("armour", target.name))
    ward = dice.to("ward", target.name).handful(killing + ordinary - armour.passed, numbers.ward)
    killing -= ScoreRolls(ward.faces[:killing], ward.needs).passed  # their ward saves come first
    blows = Blows(hits, numbers.strength, wound, armour, ward, numbers.multiple > 1, poisoned)
    blows = replace(blows, killing_blows=killing, destroys=numbers.destroys)
    blows = _with_rules_used(blows, numbers, has_wounded=bool(ordinary))
    unsaved, amount = blows.unsaved - killing, numbers.wounds
    is_rolled = amount.dice and numbers.most_wounds > 1
    rolled = tuple(amount.roll(dice.to("wounds", by)) for _ in range(unsaved if is_rolled else 0))
    sizes = rolled or [1 if amount.dice else amount.bonus] * unsaved
    wounds = sum(min(size * numbers.multiple, numbers.most_wounds) for size in sizes)
    use_up(play, target, blows.special_rules if hits else ())
    is_burnt = numbers.flaming and blows.unsaved and target.is_listed
    if is_burnt and own_effects(target).has("regeneration"):
        play.mark_this_turn(target, burnt=True)
    lethal = killing * numbers.killing_blow
    return Wounding(blows, rolled, wounds + lethal, lethal)


def _with_rules_used(blows: Blows, numbers: AttackNumbers, has_wounded: bool) -> Blows:
    """Return the blows with their special rules, leaving out those of a save that never came up."""
    saves = numbers.save_rules
    armour = saves.armour if blows.armour.faces else ()
    ward = saves.ward if blows.ward.faces else ()
    idle = {*saves.armour, *saves.ward, *(() if has_wounded else saves.unused)} - {*armour, *ward}
    used = tuple(rule for rule in numbers.special_rules if rule not in idle)
    return replace(blows, special_rules=used, armour_rules=armour, ward_rules=ward)


def take_wounds(play: Play, unit: Unit, wounds: int) -> int:
    """Remove whole models, keep the odd wounds for next time, and return how many fell."""
    fallen, odd = divmod(unit.wounded + wounds, unit.wounds_each)
    fallen = min(fallen, unit.models)
    if unit.is_listed and fallen and (monster := monster_under(play.current(unit))):
        play.add(monster)
        play.tell(RiderSlain(unit.name), unit)
    elif unit.is_listed:
        play.change(unit, wounded=odd)
        remove_models(play, unit, fallen)
    return fallen


def wounds_to_destroy(unit: Unit) -> int:
    """Return the wounds that all of a unit's models have left, without any ridden monster's."""
    return unit.models * unit.wounds_each - unit.wounded


def wounds_left_in(units: Iterable[Unit]) -> int:
    """Return the wounds that these units have left in all, with monsters, machines and handlers."""
    parts = (
        part
        for unit in units
        for part in (unit, monster_under(unit), machine_served_by(unit), handlers_of(unit))
    )
    return sum(wounds_to_destroy(part) for part in parts if part)


def remove_models(play: Play, unit: Unit, fallen: int) -> None:
    """Remove casualties from a unit, and take it out of its fight if none are left."""
    unit = play.current(unit)
    if fallen:
        play.change(unit, models=unit.models - fallen, starting_models=unit.full_strength)
    if fallen == unit.models:
        play.change(unit, wounded=0)
        leave_fight(play, unit)


def lose_squad(play: Play, squad: Unit) -> None:
    """Remove all of a squad's models, but record how many it had, for its ship's price."""
    play.change(squad, models=0, starting_models=squad.full_strength)


def report_wounded(play: Play, *before: Unit) -> None:
    """Report wounds that slew nobody, given the units as they were `before` the attack."""
    for old in before:
        unit = play.current(old) if old.is_listed else old
        if unit.models and unit.wounded and unit.wounded != old.wounded:
            play.tell(ModelWounded(unit.name, unit.wounds_left), unit)


def report_wounded_monsters(play: Play, *before: Unit) -> None:
    """Report the wounds that ridden monsters have left, if they have lost any since `before`."""
    for old in before:
        monster = monster_under(play.current(old))
        if monster and monster.wounded != old.mount_wounded:
            play.tell(ModelWounded(old.name, monster.wounds_left, is_monster=True), old)


def monster_under(unit: Unit) -> Unit | None:
    """Return a rider's monster as a unit by itself, if the two are listed as one model."""
    if not (unit.mount and unit.is_large and unit.models == 1):
        return None
    bare = _with_rules_kept_by(unit, "monster")
    built_in = (rule for rule in unit.rules if rule in TRAITS)
    blessings = (rule for rule in built_in if TRAITS[rule].has_effect("needs prayer"))
    traits = tuple(dict.fromkeys((*bare.traits, *blessings, "large-monster")))
    bare = replace(bare, armour=None, magic_armour=None, ward=None, weapon=None, melee=None)
    monster = replace(bare, profile=unit.mount, wounded=unit.mount_wounded, traits=traits)
    monster = replace(monster, carried_general=unit.has_effect("lends leadership"))
    return _without_mount(replace(monster, size=unit.mount.wounds, slain_part="rider"))


def on_foot(rider: Unit) -> Unit:
    """Return a rider as he is once his monster has been slain."""
    profile = replace(rider.profile, move=USUAL_PROFILE.move)
    position = "ground" if rider.position == "flying-high" else rider.position
    walker = _with_rules_kept_by(rider, "rider")
    walker = replace(walker, profile=profile, base=None, position=position)
    return _without_mount(replace(walker, size=1, slain_part="monster"))


def rider_alone(unit: Unit) -> Unit:
    """Return a unit as it is wounded, which for a rider is without his monster's rules."""
    return on_foot(unit) if monster_under(unit) else unit


def _with_rules_kept_by(unit: Unit, survivor: Literal["rider", "monster"]) -> Unit:
    keepers = (survivor, "both")
    kept = replace(
        unit,
        traits=tuple(trait for trait in unit.traits if TRAITS[trait].kept_by in keepers),
        own_rules=tuple((name, rule) for name, rule in unit.own_rules if rule.kept_by in keepers),
        enchantments=tuple(one for one in unit.enchantments if one.rule.kept_by in keepers),
    )
    if not unit.lost_rules:
        return kept
    remaining = replace(kept, lost_rules=()).rules  # with those that its other rules grant
    return replace(kept, lost_rules=tuple(rule for rule in unit.lost_rules if rule in remaining))


def carried_by(state: State, unit: Unit) -> list[Unit]:
    """Return the characters who ride this monster or chariot, and so go wherever it goes."""
    return [one for one in (*passengers_of(state, unit), rider_of(state, unit)) if one]


def rider_of(state: State, unit: Unit) -> Unit | None:
    """Return a monster's rider, who is listed either as one model with it or as its character."""
    if unit.models != 1 or not unit.is_large:
        return None
    if unit.mount:
        return unit
    riders = (
        character
        for character in characters_with(state, unit)
        if "rides-large-monster" in character.traits
    )
    return next((rider for rider in riders if rider.models), None)


def _without_mount(unit: Unit) -> Unit:
    return replace(unit, mount=None, mount_toughness=None, mount_wounded=0)
