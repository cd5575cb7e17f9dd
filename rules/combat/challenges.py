"""Challenges in a fight, which are issued and answered by standing order."""

from typing import NamedTuple

from rules.combat.attack_numbers import FIGHTING, Attack, attack_numbers
from rules.combat.engagement import Engagement
from rules.core.units import ChallengeOrder, Unit
from rules.data.core import CORE
from rules.record import replace
from rules.units.effects import own_effects


class Challenge(NamedTuple):
    """A challenge in one round. A unit that is not a character stands for its champion."""

    challenger: Unit
    opponent: Unit  # the one who fights him, or who is sent to the rear for refusing
    is_refused: bool = False
    goes_on: bool = False  # from the last round


def is_character(unit: Unit) -> bool:
    return unit.models == 1 and "character" in unit.traits


def has_champion(unit: Unit) -> bool:
    return "champion" in unit.rules and not is_character(unit)


def champion_of(unit: Unit) -> Unit:
    """Return a unit's champion as a unit of one model."""
    attacks = unit.profile.attacks + CORE.melee.champion_attacks
    profile = unit.champion or replace(unit.profile, attacks=attacks)
    return replace(unit, models=1, profile=profile, wounded=unit.champion_wounded)


def possible_duellists(fight: Engagement, side: int) -> list[Unit]:
    """Return a side's characters, and its units with champions, that could fight a challenge."""
    return [
        unit
        for unit in fight.sides[side]
        if (is_character(unit) or has_champion(unit))
        and fight.is_in_contact(unit)
        and not unit.this_turn.has_fought
    ]


def find_challenge(fight: Engagement) -> Challenge | None:
    """Return the challenge of this round, if there is one. The active side may issue it first."""
    able = [possible_duellists(fight, side) for side in (0, 1)]
    if not all(able):
        return None
    for one in able[0]:
        for other in able[1]:
            if _were_duelling(fight, one, other):
                return Challenge(one, other, goes_on=True)
    named = [unit for unit in able[0] if unit.id == fight.challenger]
    first = 0 if named or able[0][0].side == fight.state.active else 1
    for side in (first, 1 - first):
        ours, theirs = able[side], able[1 - side]
        if willing := named or [unit for unit in ours if _order_of(fight, unit) == "issue"]:
            return _answer(fight, best_fighter(fight, willing, theirs[0]), theirs)
    return None


def _were_duelling(fight: Engagement, one: Unit, other: Unit) -> bool:
    last = one.last_round
    return bool(last and last.duel_with == other.id and not fight.is_first_round(one))


def _answer(fight: Engagement, challenger: Unit, able: list[Unit]) -> Challenge:
    """Have the best willing fighter accept. If all refuse, the best character goes to the rear."""
    willing = [
        unit for unit in able if _order_of(fight, unit) != "refuse" or fight.host(unit).models == 1
    ]
    if willing:
        return Challenge(challenger, best_fighter(fight, willing, challenger))
    characters = [unit for unit in able if is_character(unit)]
    return Challenge(challenger, best_fighter(fight, characters or able, challenger), True)


def _order_of(fight: Engagement, unit: Unit) -> ChallengeOrder:
    """Return a character's own order about challenges, or his unit's if he has the usual one."""
    return fight.host(unit).challenges if unit.challenges == "accept" else unit.challenges


def best_fighter(fight: Engagement, units: list[Unit], enemy: Unit) -> Unit:
    """Return the character or champion who would do an enemy most harm before he fell."""

    def worth(unit: Unit) -> float:
        one = unit if is_character(unit) else champion_of(unit)
        attacks = own_effects(one, FIGHTING).characteristic(one, "attacks")
        dealt = attack_numbers(fight.state, Attack(0, True, one, FIGHTING), enemy).mean_wounds
        taken = attack_numbers(fight.state, Attack(0, True, enemy, FIGHTING), one).mean_wounds
        return attacks * dealt * (one.wounds_each - one.wounded) / max(taken, 0.01)

    return max(units, key=worth)
