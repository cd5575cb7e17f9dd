"""The odds of a charge and of the fight that it would begin."""

from typing import NamedTuple

from rules.board.unit_positions import with_terrain_from_map
from rules.combat.contact import engage
from rules.combat.engagement import Engagement
from rules.combat.fight_odds import fight_odds
from rules.combat.wounds import take_wounds
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.players import COMPUTER
from rules.core.state import State
from rules.land.charge_odds import charge_chances
from rules.land.charges import Approach
from rules.land.close_combat import engagement_of

RARE = 0.002  # a way for the charge to arrive that is rarer than this is left out of the odds


class ChargeForecast(NamedTuple):
    """The chances of a charge, counted from the moment that it is declared."""

    arrives: float
    wins: float
    breaks: float  # its target, or slays all of it
    catches: float  # a target that flees
    tests: tuple[str, ...]  # that come before the fight


def forecast_charge(state: State, approach: Approach) -> ChargeForecast:
    """Return a charge's chances to arrive, to win the first round and to break its target."""
    chances = charge_chances(state, approach)
    ways = [
        (share * fright, wounds, afraid)
        for wounds, share in chances.wounds_on_the_way.items()
        for afraid, fright in ((False, 1 - chances.afraid), (True, chances.afraid))
        if chances.contact and share * fright > RARE
    ]
    wins = breaks = 0.0
    for share, wounds, afraid in ways:
        odds = fight_odds(fight_after_charge(state, approach, afraid, wounds))
        weight = chances.contact * share / sum(way[0] for way in ways)
        wins, breaks = wins + weight * odds.wins, breaks + weight * odds.breaks_enemy
    return ChargeForecast(chances.contact, wins, breaks, chances.catches, chances.tests)


def fight_after_charge(
    state: State, approach: Approach, afraid: bool = False, wounds: int = 0
) -> Engagement:
    """Return the fight as it would stand if this charge arrived.

    `afraid` says that the target failed a fear test, and `wounds` are from its stand and shoot.
    """
    trial = Play(state, trial_dice(), COMPUTER)
    unit, target = approach.unit, approach.target
    number = 1 + max(other.this_turn.charge_number for other in state.units.values())
    landed = "ground" if unit.position == "flying-high" else unit.position
    arrived = trial.change(unit, front=approach.front or unit.front, position=landed)
    if approach.front:
        trial.add(with_terrain_from_map(state, arrived))
    take_wounds(trial, trial.current(unit), wounds)
    trial.mark_this_turn(unit, charged="arrived", charge_number=number, has_fought=False)
    trial.mark_this_turn(target, afraid=afraid or target.this_turn.afraid)
    engage(trial, unit, target, approach.face)
    return engagement_of(trial.state, unit, target)
