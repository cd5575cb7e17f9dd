"""Rolling to hit, to wound and to save, and removing casualties, for every kind of attack.

A rider and his large monster share the hits between them, and either may outlive the other.
"""

from fractions import Fraction
from typing import NamedTuple

from rules.combat.contact import leave_fight
from rules.core.characters import characters_with
from rules.core.dice import Roller, ScoreRolls, Test, d6_chance
from rules.core.options import Options
from rules.core.orders import Event, Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Damage
from rules.parsing.numbers import Amount
from rules.record import Record, replace
from rules.units.profiles import USUAL_PROFILE, roll_characteristic

# The traits that a rider and his monster have only while they are one model.
RIDDEN_TRAITS = ("rides-large-monster", "large-monster", "cavalry")
IMPOSSIBLE = 7  # a score that no D6 can reach


class Hits(NamedTuple):
    """Some identical hits that have yet to be rolled to wound."""

    number: int
    strength: int
    armour: bool = True  # whether the target gets its armour save
    piercing: int = 0
    flaming: bool = False
    wounds: Amount = Amount(0, 0, 1)  # caused by each unsaved hit
    dealt_by: Side | None = None  # the side whose luck they count in, if they hit an enemy
    by: str | None = None  # the name of the unit that made them


class Blows(Record):
    """The rolls to wound and to save for some hits on a unit."""

    hits: int
    strength: int
    wound: ScoreRolls
    armour: ScoreRolls
    ward: ScoreRolls
    doubled: bool = False  # flaming hits on a flammable unit

    @property
    def unsaved(self) -> int:
        return self.wound.passed - self.armour.passed - self.ward.passed

    @property
    def multiple(self) -> int:
        """Return how many wounds each unsaved hit counts as."""
        return CORE.flammable_wounds if self.doubled else 1

    @property
    def wounds(self) -> int:
        return self.unsaved * self.multiple

    @property
    def odds(self) -> Fraction:
        """Return the chance that one hit wounds and is not saved."""
        unsaved = (1 - d6_chance(self.armour.needs)) * (1 - d6_chance(self.ward.needs))
        return d6_chance(self.wound.needs) * unsaved

    def __add__(self, other: "Blows") -> "Blows":
        pairs = ((self.wound, other.wound), (self.armour, other.armour), (self.ward, other.ward))
        wound, armour, ward = (ScoreRolls(one.faces + two.faces, one.needs) for one, two in pairs)
        return Blows(self.hits + other.hits, self.strength, wound, armour, ward, self.doubled)


class MountHarm(Record):
    """The share of some hits that fell on a ridden monster."""

    faces: tuple[int, ...]  # one die for each hit, to choose between rider and monster
    blows: Blows
    each: tuple[int, ...]
    left: int  # the monster's wounds


class Harm(Record):
    """The wounds and casualties that some hits caused to one unit."""

    unit: str
    blows: Blows
    each: tuple[int, ...]  # the wounds from each unsaved hit, if they were rolled
    fallen: int
    left: int
    mount: MountHarm | None = None


class RiderSlain(Event):
    """A rider has been slain, and his monster goes on alone."""

    rules = ("ridden-monsters",)

    unit: str


class ModelWounded(Event):
    """A model with several Wounds has lost some of them, and still stands."""

    unit: str
    wounds: str


def to_hit(ballistic_skill: int, modifier: int) -> tuple[int, ...]:
    """Return the scores that a shot must roll in turn: one, or a 6 and then another.

    A 1 always misses.
    """
    needs = max(2, CORE.shooting.base - ballistic_skill - modifier)
    if needs <= 6:
        return (needs,)
    follow_up = CORE.shooting.after_a_six[needs - 7 : needs - 6]
    return (6, *follow_up) if follow_up else (IMPOSSIBLE,)


def range_modifier(distance: float, longest: float) -> int:
    """Return the penalty to hit at over half of a weapon's `longest` range, or else 0."""
    return CORE.shooting.long_range if distance > longest / 2 else 0


def roll_to_hit(scores: tuple[int, ...], dice: Roller) -> Test:
    """Roll each score in turn until one fails, and return the last roll."""
    for needs in scores:
        test = dice.test(needs)
        if not test.passed:
            break
    return test


def to_wound(strength: int, toughness: int, options: Options) -> int:
    """Return the score that this Strength needs to wound this Toughness."""
    step = max(0, toughness - strength - CORE.to_wound_from)
    if step < len(CORE.to_wound):
        return CORE.to_wound[step]
    return 6 if options.sixes_always_wound == "on" else IMPOSSIBLE


def to_save(armour: int | None, strength: int, piercing: int = 0) -> int:
    """Return the score needed for an armour save. A 1 always fails."""
    worsened = max(0, strength - CORE.armour_ignores_strength) + piercing
    return max(2, armour + worsened) if armour else IMPOSSIBLE


def chance_unsaved(strength: int, target: Unit, options: Options, armour: bool = True) -> Fraction:
    """Return the chance that one hit wounds, and gets past the ward and any `armour` save."""
    wounds = d6_chance(to_wound(strength, target.profile.toughness, options))
    saves = d6_chance(to_save(target.best_armour if armour else None, strength))
    return wounds * (1 - saves) * (1 - d6_chance(target.ward or IMPOSSIBLE))


def roll_damage(damage: Damage, dice: Roller) -> int:
    if damage == "1":
        return 1
    return dice.d3() if damage == "D3" else dice.one()


def inflict_hits(play: Play, unit: Unit, hits: Hits) -> Harm:
    """Roll hits on a unit and remove its casualties. A rider and his monster share the hits."""
    unit = play.current(unit) if unit.is_listed else unit
    rider = rider_of(play.state, unit)
    if not (rider and hits.number):
        return _inflict_on_unit(play, unit, hits)
    faces = play.dice.to("who", hits.by).faces(hits.number)
    on_rider = sum(face >= CORE.rider_hit for face in faces)
    mount = _inflict_on_monster(play, unit, hits._replace(number=hits.number - on_rider), faces)
    return replace(
        _inflict_on_unit(play, play.current(rider), hits._replace(number=on_rider)), mount=mount
    )


def _inflict_on_unit(play: Play, unit: Unit, hits: Hits) -> Harm:
    blows, rolled_wounds, wounds = _roll_wounds(play, unit, hits)
    fallen = take_wounds(play, unit, wounds)
    return Harm(unit.name, blows, rolled_wounds, fallen, unit.models - fallen)


def _inflict_on_monster(play: Play, unit: Unit, hits: Hits, faces: tuple[int, ...]) -> MountHarm:
    """Roll a ridden monster's share of some hits. If it dies, its rider goes on foot."""
    monster = monster_under(unit)
    victim = monster or unit
    wounds_left = victim.profile.wounds - victim.wounded
    blows, rolled_wounds, wounds = _roll_wounds(play, victim, hits)
    if not monster:
        take_wounds(play, unit, wounds)
    elif wounds < wounds_left:
        play.change(unit, mount_wounded=monster.wounded + wounds)
    else:
        play.add(on_foot(unit))
    return MountHarm(faces, blows, rolled_wounds, max(0, wounds_left - wounds))


def _roll_wounds(play: Play, unit: Unit, hits: Hits) -> tuple[Blows, tuple[int, ...], int]:
    """Roll to wound and save. Return the rolls, each hit's rolled wounds, and the total wounds."""
    armour = unit.best_armour if hits.armour else None
    blows = roll_wounds_and_saves(
        play, unit, hits.number, hits.strength, armour, hits.piercing, hits.flaming, hits.by
    )
    rolled = hits.wounds.dice and unit.profile.wounds > 1
    dice = play.dice.to("wounds", hits.by)
    rolled_wounds = tuple(hits.wounds.roll(dice) for _ in range(blows.unsaved if rolled else 0))
    sizes = rolled_wounds or [1 if hits.wounds.dice else hits.wounds.bonus] * blows.unsaved
    # One model's wounds never pass to another.
    wounds = sum(min(size * blows.multiple, unit.profile.wounds) for size in sizes)
    if hits.dealt_by and hits.dealt_by != unit.side:
        usual = _mean_wounds(hits.wounds, blows.multiple, unit.profile.wounds)
        play.tally_wounds(hits.dealt_by, wounds, hits.number * float(blows.odds) * usual)
    return blows, rolled_wounds, wounds


def _mean_wounds(amount: Amount, multiple: int, most: int) -> float:
    """Return what one unsaved hit does on average. Several dice are taken at their mean."""
    if amount.dice and most == 1:  # then they are not rolled
        return 1
    faces = range(1, amount.sides + 1)
    sizes = [face + amount.bonus for face in faces] if amount.dice == 1 else [amount.mean]
    return sum(min(max(0, size) * multiple, most) for size in sizes) / len(sizes)


def roll_wounds_and_saves(
    play: Play,
    target: Unit,
    hits: int,
    strength: int,
    armour: int | None,
    piercing: int = 0,
    flaming: bool = False,
    by: str | None = None,
) -> Blows:
    """Roll to wound, then the `armour` save that this kind of hit allows, then the ward."""
    dice = play.dice
    toughness = roll_characteristic(play, target, "toughness") if hits else target.profile.toughness
    wound = dice.to("wound", by).handful(hits, to_wound(strength, toughness, play.state.options))
    saves = dice.to("armour", target.name).handful(
        wound.passed, to_save(armour, strength, piercing)
    )
    unsaved = wound.passed - saves.passed
    ward = dice.to("ward", target.name).handful(unsaved, target.ward or IMPOSSIBLE)
    return Blows(hits, strength, wound, saves, ward, flaming and "flammable" in target.traits)


def take_wounds(play: Play, unit: Unit, wounds: int) -> int:
    """Remove whole models, keep the odd wounds for next time, and return how many fell."""
    fallen, odd = divmod(unit.wounded + wounds, unit.profile.wounds)
    fallen = min(fallen, unit.models)
    if unit.is_listed and fallen and (monster := monster_under(play.current(unit))):
        play.add(monster)
        play.tell(RiderSlain(unit.name), unit)
    elif unit.is_listed:
        play.change(unit, wounded=odd)
        remove_models(play, unit, fallen)
    return fallen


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


def monster_under(unit: Unit) -> Unit | None:
    """Return a rider's monster as a unit by itself, if the two are listed as one model."""
    if not (unit.mount and unit.is_large and unit.models == 1):
        return None
    traits = (
        *(trait for trait in unit.traits if trait not in (*RIDDEN_TRAITS, "character")),
        "large-monster",
    )
    bare = replace(unit, armour=None, magic_armour=None, ward=None, weapon=None, melee=None)
    return _without_mount(
        replace(bare, profile=unit.mount, wounded=unit.mount_wounded, traits=traits)
    )


def on_foot(rider: Unit) -> Unit:
    """Return a rider as he is once his monster has been slain."""
    traits = tuple(trait for trait in rider.traits if trait not in (*RIDDEN_TRAITS, "flyer"))
    profile = replace(rider.profile, move=USUAL_PROFILE.move)
    position = "ground" if rider.position == "flying-high" else rider.position
    return _without_mount(
        replace(rider, profile=profile, traits=traits, size=1, base=None, position=position)
    )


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
