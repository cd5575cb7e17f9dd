"""Hitting, wounding and saving: the same for a bow, a blade, a fire and a cannon."""

from fractions import Fraction
from typing import NamedTuple

from rules.combat.contact import leave_fight
from rules.core.characters import characters_with
from rules.core.dice import Roller, Rolls, Test, chance
from rules.core.options import Options
from rules.core.orders import Event, Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Damage
from rules.parsing.numbers import Amount
from rules.record import Record, replace
from rules.units.profiles import USUAL, characteristic

RIDDEN = ("rides-large-monster", "large-monster", "cavalry")
IMPOSSIBLE = 7


def monster_under(unit: Unit) -> Unit | None:
    """The monster as it would be alone, if it is listed with its rider as one model."""
    if not (unit.mount and unit.is_large and unit.models == 1):
        return None
    traits = (
        *(each for each in unit.traits if each not in (*RIDDEN, "character")),
        "large-monster",
    )
    bare = replace(unit, armour=None, magic_armour=None, ward=None, weapon=None, melee=None)
    return _alone(replace(bare, profile=unit.mount, wounded=unit.mount_wounded, traits=traits))


def on_foot(rider: Unit) -> Unit:
    traits = tuple(each for each in rider.traits if each not in (*RIDDEN, "flyer"))
    profile = replace(rider.profile, move=USUAL.move)
    position = "ground" if rider.position == "flying-high" else rider.position
    return _alone(
        replace(rider, profile=profile, traits=traits, size=1, base=None, position=position)
    )


def rider_of(state: State, unit: Unit) -> Unit | None:
    """Its rider, who may be listed with it as one model, or as a character with it."""
    if unit.models != 1 or not unit.is_large:
        return None
    if unit.mount:
        return unit
    riders = (each for each in characters_with(state, unit) if "rides-large-monster" in each.traits)
    return next((rider for rider in riders if rider.models), None)


def _alone(unit: Unit) -> Unit:
    return replace(unit, mount=None, mount_toughness=None, mount_wounded=0)


class Blows(Record):
    """What came of some hits on a unit."""

    hits: int
    strength: int
    wound: Rolls
    armour: Rolls
    ward: Rolls
    doubled: bool = False

    @property
    def unsaved(self) -> int:
        return self.wound.passed - self.armour.passed - self.ward.passed

    @property
    def multiple(self) -> int:
        return CORE.flammable_wounds if self.doubled else 1

    @property
    def wounds(self) -> int:
        return self.unsaved * self.multiple

    @property
    def odds(self) -> Fraction:
        """The chance of one hit getting through."""
        unsaved = (1 - chance(self.armour.needs)) * (1 - chance(self.ward.needs))
        return chance(self.wound.needs) * unsaved

    def __add__(self, other: "Blows") -> "Blows":
        pairs = ((self.wound, other.wound), (self.armour, other.armour), (self.ward, other.ward))
        wound, armour, ward = (Rolls(one.faces + two.faces, one.needs) for one, two in pairs)
        return Blows(self.hits + other.hits, self.strength, wound, armour, ward, self.doubled)


class RiderSlain(Event):
    rules = ("ridden-monsters",)

    unit: str


class ModelWounded(Event):
    unit: str
    wounds: str


def strike(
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
    toughness = characteristic(play, target, "toughness") if hits else target.profile.toughness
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
    if unit.is_listed and fallen and (monster := monster_under(play.fresh(unit))):
        play.add(monster)
        play.tell(RiderSlain(unit.name), unit)
    elif unit.is_listed:
        play.change(unit, wounded=odd)
        remove_models(play, unit, fallen)
    return fallen


def remove_models(play: Play, unit: Unit, fallen: int) -> None:
    unit = play.fresh(unit)
    if fallen:
        play.change(unit, models=unit.models - fallen, mustered=unit.full_strength)
    if fallen == unit.models:
        play.change(unit, wounded=0)
        leave_fight(play, unit)


def lose_squad(play: Play, squad: Unit) -> None:
    """Take all of its models, and remember how many it had, since its ship's price counts them."""
    play.change(squad, models=0, mustered=squad.full_strength)


def note_wounded(play: Play, *before: Unit) -> None:
    """Tell of the wounds that slew nobody, which a count of models would hide."""
    for old in before:
        unit = play.fresh(old) if old.is_listed else old
        if unit.models and unit.wounded and unit.wounded != old.wounded:
            play.tell(ModelWounded(unit.name, unit.wounds_left), unit)


def to_wound(strength: int, toughness: int, options: Options) -> int:
    step = max(0, toughness - strength - CORE.to_wound_from)
    if step < len(CORE.to_wound):
        return CORE.to_wound[step]
    return 6 if options.sixes_always_wound == "on" else IMPOSSIBLE


def to_save(armour: int | None, strength: int, piercing: int = 0) -> int:
    """The score for an armour save. A 1 always fails."""
    worsened = max(0, strength - CORE.armour_ignores_strength) + piercing
    return max(2, armour + worsened) if armour else IMPOSSIBLE


def chance_unsaved(strength: int, target: Unit, options: Options, armour: bool = True) -> Fraction:
    """The chance that one hit wounds, and gets past the ward and any `armour` save."""
    wounds = chance(to_wound(strength, target.profile.toughness, options))
    saves = chance(to_save(target.best_armour if armour else None, strength))
    return wounds * (1 - saves) * (1 - chance(target.ward or IMPOSSIBLE))


def roll_damage(damage: Damage, dice: Roller) -> int:
    return 1 if damage == "1" else dice.d3() if damage == "D3" else dice.one()


def to_hit(ballistic_skill: int, modifier: int) -> tuple[int, ...]:
    """The scores to roll in turn: one, or a 6 and then another. A 1 always misses."""
    needs = max(2, CORE.shooting.base - ballistic_skill - modifier)
    if needs <= 6:
        return (needs,)
    follow_up = CORE.shooting.after_a_six[needs - 7 : needs - 6]
    return (6, *follow_up) if follow_up else (IMPOSSIBLE,)


def roll_to_hit(scores: tuple[int, ...], dice: Roller) -> Test:
    """Roll each score in turn until one fails, and return the last roll."""
    for needs in scores:
        test = dice.test(needs)
        if not test.passed:
            break
    return test


def range_modifier(distance: float, longest: float) -> int:
    return CORE.shooting.long_range if distance > longest / 2 else 0


class Hits(NamedTuple):
    number: int
    strength: int
    armour: bool = True  # whether it may save
    piercing: int = 0
    flaming: bool = False
    wounds: Amount = Amount(0, 0, 1)  # for each that is not saved
    dealt_by: Side | None = None  # whose luck they count in, if they strike its enemy
    by: str | None = None  # the name of the unit that made them


class MountHarm(Record):
    """The share of some hits that fell on a ridden monster."""

    faces: tuple[int, ...]  # one a hit, to see which it struck
    blows: Blows
    each: tuple[int, ...]
    left: int  # the monster's wounds


class Harm(Record):
    unit: str
    blows: Blows
    each: tuple[int, ...]  # the wounds that each did, if that was rolled
    fallen: int
    left: int
    mount: MountHarm | None = None


def inflict(play: Play, unit: Unit, hits: Hits) -> Harm:
    unit = play.fresh(unit) if unit.is_listed else unit
    rider = rider_of(play.state, unit)
    if not (rider and hits.number):
        return _hurt(play, unit, hits)
    faces = play.dice.to("who", hits.by).faces(hits.number)
    high = sum(face >= CORE.rider_hit for face in faces)
    mount = _hurt_monster(play, unit, hits._replace(number=hits.number - high), faces)
    return replace(_hurt(play, play.fresh(rider), hits._replace(number=high)), mount=mount)


def _hurt(play: Play, unit: Unit, hits: Hits) -> Harm:
    blows, each, wounds = _roll(play, unit, hits)
    fallen = take_wounds(play, unit, wounds)
    return Harm(unit.name, blows, each, fallen, unit.models - fallen)


def _roll(play: Play, unit: Unit, hits: Hits) -> tuple[Blows, tuple[int, ...], int]:
    armour = unit.best_armour if hits.armour else None
    blows = strike(
        play, unit, hits.number, hits.strength, armour, hits.piercing, hits.flaming, hits.by
    )
    rolled = hits.wounds.dice and unit.profile.wounds > 1
    dice = play.dice.to("wounds", hits.by)
    each = tuple(hits.wounds.roll(dice) for _ in range(blows.unsaved if rolled else 0))
    sizes = each or [1 if hits.wounds.dice else hits.wounds.bonus] * blows.unsaved
    # One model's wounds never pass to another.
    wounds = sum(min(size * blows.multiple, unit.profile.wounds) for size in sizes)
    if hits.dealt_by and hits.dealt_by != unit.side:
        usual = _mean_wounds(hits.wounds, blows.multiple, unit.profile.wounds)
        play.tally_wounds(hits.dealt_by, wounds, hits.number * float(blows.odds) * usual)
    return blows, each, wounds


def _mean_wounds(amount: Amount, multiple: int, most: int) -> float:
    """Return what one unsaved hit does on average. Several dice are taken at their mean."""
    if amount.dice and most == 1:  # then they are not rolled
        return 1
    faces = range(1, amount.sides + 1)
    sizes = [face + amount.bonus for face in faces] if amount.dice == 1 else [amount.mean]
    return sum(min(max(0, size) * multiple, most) for size in sizes) / len(sizes)


def _hurt_monster(play: Play, unit: Unit, hits: Hits, faces: tuple[int, ...]) -> MountHarm:
    monster = monster_under(unit)
    full = (monster or unit).profile.wounds - (monster or unit).wounded
    blows, each, wounds = _roll(play, monster or unit, hits)
    if not monster:
        take_wounds(play, unit, wounds)
    elif wounds < full:
        play.change(unit, mount_wounded=monster.wounded + wounds)
    else:
        play.add(on_foot(unit))
    return MountHarm(faces, blows, each, max(0, full - wounds))
