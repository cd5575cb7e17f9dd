"""What things are worth to the admiral, in victory points."""

from rules.combat import to_wound
from rules.dice import chance
from rules.naval.aiming import Shot, Target
from rules.naval.boarding import boarding_party, squads_of
from rules.naval.odds import odds_of
from rules.naval.ships import aboard, ship_points
from rules.pieces import Ship, Unit
from rules.state import State
from rules.troops.melee import to_hit_in_melee
from rules.warship import WARSHIP

# Shares of a ship's points, beyond what it scores there and then.
WEAR = 0.9  # for all of its hull's wounds
WEAR_ALOFT = 0.15  # for all of its masts'
MAY_FLEE = 0.15
BURNING = 0.15
# The odds, as strength against strength, at which to board and to give it up.
BOARD_AT, CUT_LOOSE_AT = 1.4, 0.25


def per_wound(state: State, target: Target) -> float:
    """For terrain, the worth of a hit."""
    if not isinstance(target, Ship):
        return target.worth / 2
    return (
        ship_points(state, target)
        * WEAR
        / target.hull.wounds
        * (2 - target.wounds / target.hull.wounds)
    )


def shot_value(state: State, shot: Shot) -> float:
    odds, target = odds_of(state, shot), shot.target
    if not isinstance(target, Ship):
        return float(odds.alight) * target.worth
    half = WARSHIP.damaged_share
    scored = half if target.crippled or target.dismasted or target.aground else 0
    if shot.aim == "mast":
        wear = WEAR_ALOFT * odds.wounds / (WARSHIP.mast_wounds * len(target.masts))
        share = odds.dismast * (half - scored) + wear
    else:
        wear = WEAR * odds.wounds / target.hull.wounds
        crippling = max(0.0, float(odds.cripple - odds.sink)) * (half - scored + MAY_FLEE)
        share = odds.sink * (1 - scored) + crippling + wear
    return float(share + odds.alight * BURNING) * ship_points(state, target)


def boarding_odds(state: State, ship: Ship, target: Ship) -> float:
    """Of the fight aboard the target, with whatever this ship has sent or would send."""
    present = aboard(state, target)
    party = [] if ship.boarding else boarding_party(state, squads_of(state, ship), target)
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
