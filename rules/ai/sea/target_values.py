"""What things are worth to the admiral, in victory points."""

from fractions import Fraction

from rules.combat.melee import to_hit_in_melee
from rules.combat.wounds import to_wound
from rules.core.dice import chance
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.data.warship import WARSHIP
from rules.sea.boarding import squads_of
from rules.sea.gunnery.aiming import Shot
from rules.sea.gunnery.aiming_marks import Target
from rules.sea.gunnery.odds import odds_of
from rules.sea.prices import ship_points
from rules.sea.ships import aboard
from rules.table.ending import leader, lesser_harm, prize_for

# Shares of a ship's points, beyond what it scores there and then.
WEAR = 1.1  # for all of its hull's wounds
WEAR_ALOFT = 0.25  # for all of its masts'
MAY_FLEE = 0.15
MAY_DRIFT_OFF = 0.05
BURNING = 0.15
ROUNDS_AHEAD = 2
# The odds, as strength against strength, at which to board, and to give it up.
BOARD_AT, BOARD_IN_NEED_AT, CUT_LOOSE_AT = 1.4, 0.9, 0.25
PATIENT_ROUNDS = 2


def per_wound(state: State, target: Target) -> float:
    """What one wound on a ship is worth, or one hit on terrain."""
    if not isinstance(target, Platform):
        return prize_for(state, target) / 2
    return (
        ship_points(state, target)
        * WEAR
        / target.hull.wounds
        * (2 - target.wounds / target.hull.wounds)
    )


def shot_value(state: State, shot: Shot) -> float:
    odds, target = odds_of(state, shot), shot.target
    if not isinstance(target, Platform):
        return float(odds.alight) * prize_for(state, target)
    half = WARSHIP.damaged_share
    scored = half if lesser_harm(target) else 0
    if shot.aim == "mast" and isinstance(target, Ship):
        now = odds.dismast * (half - scored)
        later = odds.dismast * MAY_DRIFT_OFF + WEAR_ALOFT * odds.wounds / sum(target.masts)
    else:
        crippling = max(odds.cripple - odds.sink, Fraction(0))
        now = odds.sink * (1 - scored) + crippling * (half - scored)
        later = crippling * MAY_FLEE + WEAR * odds.wounds / target.hull.wounds
    share = now + (later + odds.alight * BURNING) * _time_to_tell(state)
    return float(share) * ship_points(state, target)


def _time_to_tell(state: State) -> float:
    """The share of its worth that harm keeps if it does not score at once, as the end nears."""
    rounds_left = state.rounds - state.round if state.rounds else ROUNDS_AHEAD
    return min(1, (rounds_left + 0.3) / ROUNDS_AHEAD)


def boarding_pays(state: State, ship: Ship, target: Ship) -> bool:
    """A side that is not ahead, once the first rounds are over, will take an even fight."""
    in_need = state.round > PATIENT_ROUNDS and leader(state) != ship.side
    least = BOARD_IN_NEED_AT if in_need else BOARD_AT
    return boarding_odds(state, ship, target) >= least


def boarding_odds(state: State, ship: Ship, target: Ship) -> float:
    """Of the fight aboard the target, with whatever this ship has sent or would send."""
    present = aboard(state, target)
    party = [] if ship.boarding else squads_of(state, ship)
    ours = party + [unit for unit in present if unit.side == ship.side]
    theirs = [unit for unit in present if unit.side != ship.side]
    if not (party or ship.boarding) or not ours:
        return 0
    return (
        _might(state, ours, theirs[0]) / max(_might(state, theirs, ours[0]), 0.01) if theirs else 10
    )


def _might(state: State, units: list[Unit], foe: Unit) -> float:
    """Wounds dealt a round, times wounds that can be taken."""
    dealt = sum(
        unit.models
        * unit.profile.attacks
        * chance(to_hit_in_melee(unit.profile.weapon_skill, foe.profile.weapon_skill))
        * chance(to_wound(unit.profile.strength, foe.profile.toughness, state.options))
        for unit in units
    )
    return float(dealt) * sum(unit.models * unit.profile.wounds for unit in units)
