"""A round of close combat."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from rules.base.record import Record
from rules.model.companies import host_of
from rules.model.core import CORE
from rules.model.dice import Check, Rolls, chance
from rules.model.pieces import Side, Unit
from rules.model.play import Play
from rules.troops.profiles import characteristic, leadership_of
from rules.troops.units import put_to_flight
from rules.troops.wounds import Blows, strike, take_wounds


class Attack(Record):
    unit: str
    side: Side
    target: str
    hit: Rolls
    blows: Blows
    wounds: int  # that there was someone left to take
    fallen: int


class Nerve(Record):
    """A loser's break test."""

    unit: str
    test: Check
    surrenders: bool  # if it fails; on land it flees


class Fight(Record):
    sides: tuple[tuple[str, ...], tuple[str, ...]]
    attacks: tuple[Attack, ...]
    fallen: tuple[int, int]  # by side
    margin: int  # by which the first side won
    nerves: tuple[Nerve, ...]


def to_hit_in_melee(skill: int, enemy: int) -> int:
    if skill > enemy:
        return CORE.melee.better
    return CORE.melee.outclassed if enemy > 2 * skill else CORE.melee.even


def resolve(
    play: Play,
    first: Sequence[Unit],
    second: Sequence[Unit],
    chargers: Collection[int],
    front: Mapping[int, int | None],
    bonus: int = 0,
) -> Fight:
    """`front` limits how many of a unit's models fight. `bonus` is the first side's."""

    initiative = {unit.id: characteristic(play, unit, "initiative") for unit in (*first, *second)}

    def quickness(unit: Unit) -> tuple[bool, int]:
        return unit.id not in chargers, -initiative[unit.id]

    attacks: list[Attack] = []
    for _, together in groupby(sorted((*first, *second), key=quickness), quickness):
        # Listed before any of them strikes, so that equals strike as one.
        for unit in [play.fresh(unit) for unit in together]:
            foes = map(play.fresh, second if unit.side == first[0].side else first)
            foe = next((foe for foe in foes if foe.models), None)
            if foe and unit.models and not unit.this_turn.has_fought:
                attacks.append(_attack(play, unit, foe, front.get(unit.id)))
    for unit in (*first, *second):
        play.mark(unit, has_fought=True)
    ours = [attack for attack in attacks if attack.side == first[0].side]
    theirs = [attack for attack in attacks if attack.side != first[0].side]
    margin = bonus + sum(a.wounds for a in ours) - sum(a.wounds for a in theirs)
    winners, losers = (first, second) if margin > 0 else (second, first)
    beaten = margin and any(play.fresh(unit).models for unit in winners)
    survivors = [unit for unit in map(play.fresh, losers) if beaten and unit.models]
    testing = [unit for unit in survivors if unit.home or host_of(play.state, unit).id == unit.id]
    return Fight(
        (tuple(unit.name for unit in first), tuple(unit.name for unit in second)),
        tuple(attacks),
        (sum(attack.fallen for attack in theirs), sum(attack.fallen for attack in ours)),
        margin,
        tuple(_test_nerve(play, unit, abs(margin)) for unit in testing),
    )


def _attack(play: Play, unit: Unit, foe: Unit, front: int | None) -> Attack:
    attacks = characteristic(play, unit, "attacks", min(unit.models, front or unit.models))
    needs = to_hit_in_melee(*(characteristic(play, each, "weapon_skill") for each in (unit, foe)))
    hit = play.dice.handful(attacks, needs)
    blows = strike(play, foe, hit.passed, characteristic(play, unit, "strength"), foe.best_armour)
    play.tally_wounds(unit.side, blows.wounds, float(attacks * chance(needs) * blows.odds))
    wounds = min(blows.wounds, foe.models * foe.profile.wounds - foe.wounded)
    return Attack(
        unit.name, unit.side, foe.name, hit, blows, wounds, take_wounds(play, foe, wounds)
    )


def _test_nerve(play: Play, unit: Unit, margin: int) -> Nerve:
    test = play.dice.leadership_test(leadership_of(play, unit) - margin)
    play.tally_test(unit.side, test)
    if not test.passed and unit.home:
        play.change(unit, models=0)
    elif not test.passed:
        put_to_flight(play, unit)
    return Nerve(unit.name, test, surrenders=bool(unit.home))
