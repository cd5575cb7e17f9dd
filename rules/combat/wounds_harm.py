"""Hits from outside a fight, through to casualties: the same for a spell, an arrow and a ball."""

from typing import NamedTuple

from rules.combat.wounds import Blows, strike, take_wounds
from rules.combat.wounds_monsters import monster_under, on_foot, rider_of
from rules.core.orders import Play
from rules.core.pieces import Side
from rules.core.units import Unit
from rules.data.core import CORE
from rules.parsing.numbers_amounts import Amount
from rules.record import Record, replace


class Hits(NamedTuple):
    number: int
    strength: int
    armour: bool = True  # whether it may save
    piercing: int = 0
    flaming: bool = False
    wounds: Amount = Amount(0, 0, 1)  # for each that is not saved
    dealt_by: Side | None = None  # whose luck they count in, if they strike its enemy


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
    unit = play.fresh(unit) if unit.listed else unit
    rider = rider_of(play.state, unit)
    if not (rider and hits.number):
        return _hurt(play, unit, hits)
    faces = tuple(play.dice.roll() for _ in range(hits.number))
    high = sum(face >= CORE.rider_hit for face in faces)
    mount = _hurt_monster(play, unit, hits._replace(number=hits.number - high), faces)
    return replace(_hurt(play, play.fresh(rider), hits._replace(number=high)), mount=mount)


def _hurt(play: Play, unit: Unit, hits: Hits) -> Harm:
    blows, each, wounds = _roll(play, unit, hits)
    fallen = take_wounds(play, unit, wounds)
    return Harm(unit.name, blows, each, fallen, unit.models - fallen)


def _roll(play: Play, unit: Unit, hits: Hits) -> tuple[Blows, tuple[int, ...], int]:
    armour = unit.best_armour if hits.armour else None
    blows = strike(play, unit, hits.number, hits.strength, armour, hits.piercing, hits.flaming)
    rolled = hits.wounds.dice and unit.profile.wounds > 1
    each = tuple(hits.wounds.roll(play.dice) for _ in range(blows.unsaved if rolled else 0))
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
