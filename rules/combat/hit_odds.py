"""The odds of what some shots or hits will do to a unit, its characters and a ridden monster.

It follows `inflict_shots` and `inflict_hits`, which roll them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.combat.attack_numbers import (
    Attack,
    AttackNumbers,
    amount_chances,
    attack_numbers,
    hit_numbers,
    lasting_wound_chances,
)
from rules.combat.chances import Chances, added, mean, repeated
from rules.combat.crews import CRASH, as_passenger, machine_served_by, passengers_of
from rules.combat.shots_at_characters import characters_sharing_hits, faces_for_troops
from rules.combat.wounds import monster_under, rider_alone, rider_of, wounds_to_destroy
from rules.core.dice import d6_chance
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Characteristic
from rules.parsing.numbers import read_amount
from rules.units.handlers import handlers_of, score_to_hit_handlers
from rules.units.profiles import with_characteristic


class Attacks(NamedTuple):
    """Some identical attacks."""

    number: int
    attack: Attack


class Victim(NamedTuple):
    """Troops, a character, a rider, a monster or a machine on whom the hits on a unit may fall."""

    unit: Unit  # with its own profile, saves and rules
    share: float  # the chance that any one hit falls on it


def victims_in(state: State, unit: Unit, is_shared: bool = True) -> Iterator[Victim]:
    """Yield everyone on whom hits on this unit may fall. Only shared ones reach its characters."""
    characters = characters_sharing_hits(state, unit) if is_shared else []
    troops = faces_for_troops(state, unit)
    for member in (unit, *characters):
        share = (troops if member is unit else 1) / (troops + len(characters))
        if machine := machine_served_by(member):
            on_crew = float(d6_chance(CORE.gunnery.crew_hit))
            yield Victim(member, share * on_crew)
            yield Victim(machine, share * (1 - on_crew))
        elif handlers := handlers_of(member):
            on_handlers = float(d6_chance(score_to_hit_handlers(member)))
            yield Victim(member, share * (1 - on_handlers))
            yield Victim(handlers, share * on_handlers)
        elif rider := rider_of(state, member):
            on_rider = float(d6_chance(CORE.rider_hit))
            yield Victim(monster_under(member) or member, share * (1 - on_rider))
            yield Victim(rider_alone(rider), share * on_rider)
        else:
            yield Victim(as_passenger(state, member), share)


def with_every_roll(unit: Unit, *names: Characteristic) -> list[tuple[Unit, float]]:
    """Return each unit that `with_rolled` could return, with its chance."""
    found = [(unit, 1.0)]
    for name, dice in unit.profile.random:
        if name in names:
            found = [
                (with_characteristic(one, name, value), chance * share)
                for one, chance in found
                for value, share in amount_chances(read_amount(dice)).items()
            ]
    return found


def wounds_taken(state: State, target: Unit, victim: Victim, groups: Sequence[Attacks]) -> Chances:
    """Return the chances of the wounds that one victim takes from attacks on the `target` unit.

    Wounds beyond those that the victim has left are not counted.
    """
    found: Chances = defaultdict(float)
    for unit, chance in with_every_roll(victim.unit, "toughness"):
        tries = tuple((number, _numbers(state, attack, target, unit)) for number, attack in groups)
        for wounds, share in _total_wounds(tries, victim.share, wounds_to_destroy(unit)).items():
            found[wounds] += chance * share
    return found


def _numbers(state: State, attack: Attack, target: Unit, victim: Unit) -> AttackNumbers:
    """Return the numbers of an attack that rolls to hit the target, and to wound the victim."""
    numbers = attack_numbers(state, attack, victim)
    if victim is target:
        return numbers
    hit, reroll_hits = hit_numbers(state, attack, target)
    poison = numbers.poison and len(hit) == 1
    return numbers._replace(hit=hit, reroll_hits=reroll_hits, poison=poison)


@lru_cache(maxsize=4096)
def _total_wounds(tries: tuple[tuple[int, AttackNumbers], ...], share: float, most: int) -> Chances:
    total: Chances = {0: 1}
    for number, numbers in tries:
        one = {wounds: chance * share for wounds, chance in lasting_wound_chances(numbers).items()}
        one[0] = one.get(0, 0) + 1 - share
        total = added(total, repeated(one, number, most), most)
    return total


def mean_wounds_by_id(state: State, target: Unit, groups: Sequence[Attacks]) -> dict[int, float]:
    """Return the wounds that shots cause on average to a unit and each of its characters, by id."""
    found: dict[int, float] = defaultdict(float)
    for victim in victims_in(state, target):
        wounds = wounds_taken(state, target, victim, groups)
        found[victim.unit.id] += mean(wounds)
        for passenger_id, amount in crash_wounds(state, victim.unit, groups[-1].attack, wounds):
            found[passenger_id] += amount
    return found


def crash_wounds(
    state: State, chariot: Unit, attack: Attack, wounds: Chances
) -> Iterator[tuple[int, float]]:
    """Yield each passenger's id and mean wounds from a crash, given the chariot's `wounds`."""
    for passenger in passengers_of(state, chariot):
        if attack_numbers(state, attack, chariot).destroys:
            crashes = wounds.get(wounds_to_destroy(chariot), 0)
            yield passenger.id, crashes * attack_numbers(state, CRASH, passenger).mean_wounds
