"""The odds of a charge and of the fight that it would begin."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from rules.board.unit_positions import with_terrain_from_map
from rules.combat.contact import engage
from rules.combat.engagement import Engagement
from rules.combat.fight_odds import FightOdds, fight_odds
from rules.combat.wounds import take_wounds
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.players import COMPUTER
from rules.core.state import State
from rules.land.charge_odds import ChargeChances, charge_chances
from rules.land.charges import Approach
from rules.land.close_combat import engagement_of
from rules.units.effects import with_living_characters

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
    return forecast_from_distances(state, approach, [approach.distance])[0]


def forecast_from_distances(
    state: State, approach: Approach, distances: Iterable[float | None]
) -> list[ChargeForecast]:
    """Return a charge's forecast from each of these distances, working out each fight once."""
    odds = cache(lambda charge, *how: fight_odds(fight_after_charge(state, charge, *how)))
    members = with_living_characters(state, approach.unit)
    varies = any(effect.from_distance for one in members for _, effect in one.rules.effects)
    charges = (approach._replace(distance=distance) for distance in distances)
    return [
        _forecast(charge_chances(state, charge), partial(odds, charge if varies else approach))
        for charge in charges
    ]


def _forecast(chances: ChargeChances, odds_of: Callable[[bool, int], FightOdds]) -> ChargeForecast:
    ways = [
        (share * fright, odds_of(afraid, wounds))
        for wounds, share in chances.wounds_on_the_way.items()
        for afraid, fright in ((False, 1 - chances.afraid), (True, chances.afraid))
        if chances.contact and share * fright > RARE
    ]
    scale = chances.contact / sum(share for share, _ in ways) if ways else 0
    wins = scale * sum(share * odds.wins for share, odds in ways)
    breaks = scale * sum(share * odds.breaks_enemy for share, odds in ways)
    return ChargeForecast(chances.contact, wins, breaks, chances.catches, chances.tests)


def fight_after_charge(
    state: State, approach: Approach, afraid: bool = False, wounds: int = 0
) -> Engagement:
    """Return the fight as it would stand if this charge arrived."""
    after = state_after_charge(state, approach, afraid, wounds)
    return engagement_of(after, approach.unit, approach.target)


def state_after_charge(
    state: State, approach: Approach, afraid: bool = False, wounds: int = 0
) -> State:
    """Return the game as it would stand if this charge arrived.

    `afraid` says that the target failed a fear test, and `wounds` are from its stand and shoot.
    """
    trial = Play(state, trial_dice(), COMPUTER)
    unit, target = approach.unit, approach.target
    number = 1 + max(other.this_turn.charge_number for other in state.units.values())
    landed = "ground" if unit.position == "flying-high" else unit.position
    arrived = trial.change(unit, front=approach.front or unit.front, position=landed)
    arrived = trial.change(arrived, charge_distance=approach.distance)
    if approach.front:
        trial.add(with_terrain_from_map(state, arrived))
    take_wounds(trial, trial.current(unit), wounds)
    trial.mark_this_turn(unit, charged="arrived", charge_number=number, has_fought=False)
    trial.mark_this_turn(target, afraid=afraid or target.this_turn.afraid)
    engage(trial, unit, target, approach.face)
    return trial.state
