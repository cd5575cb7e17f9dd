"""Sets whether each unit flees from a charge, and whether it pursues an enemy that it beats."""

from collections.abc import Iterator

import numpy as np

from rules.ai.land.boxes import Boxes
from rules.ai.land.hard.appraisal import Appraisal, may_charge
from rules.ai.land.hard.ground import Ground
from rules.ai.land.hard.position_values import Places
from rules.ai.land.hard.stakes import RUN_DOWN
from rules.board.shapes import pieces_within
from rules.combat.chances import mean
from rules.combat.contact import engaged_with
from rules.combat.running import flight_chances
from rules.core.units import Unit
from rules.data.victory import VICTORY
from rules.land.charge_odds import charge_chances
from rules.land.charges import Approach, longest_charge, measure_charge
from rules.land.listing_units import SetUnit
from rules.record import replace
from rules.units.unit_spec import UnitSpec

DISORDER = 0.25  # of a unit's worth, for the turns that its flight costs and the panic it spreads


def pursuit_orders(appraisal: Appraisal) -> Iterator[SetUnit]:
    """Yield an order for each unit in a fight that has the wrong orders about pursuit."""
    for unit in appraisal.friends:
        if unit.contacts and (pursues := _should_pursue(appraisal, unit)) != unit.pursues:
            yield SetUnit(unit.id, UnitSpec(pursue=pursues))


def reaction_orders(appraisal: Appraisal) -> Iterator[SetUnit]:
    """Yield an order for each unit whose reaction is wrong for the charges that it is open to."""
    for unit in appraisal.friends if appraisal.stakes.enemy_turns else ():
        if (flees := _should_flee(appraisal, unit)) != (unit.reaction == "flee"):
            yield SetUnit(unit.id, UnitSpec(reaction="flee" if flees else "shoot"))


def _should_pursue(appraisal: Appraisal, unit: Unit) -> bool:
    """Return whether the chance of a catch is worth more than the ground that the unit holds."""
    state, stakes = appraisal.state, appraisal.stakes
    prize = sum(
        RUN_DOWN * stakes.whole(enemy) * stakes.rallies(enemy)
        + VICTORY.standard * enemy.has_effect("standard")
        for enemy in engaged_with(state, unit)
    )
    both = Boxes.of([unit, unit])
    run = np.array([0, mean(flight_chances(state, unit))])
    places = Places(
        appraisal, Ground(state, unit), both._replace(centre=both.centre + both.facing * run)
    )
    here, there = places.quarter() - places.threats() * bool(stakes.enemy_turns)
    return bool(prize >= here - there)


def _should_flee(appraisal: Appraisal, unit: Unit) -> bool:
    """Return whether flight loses less than the worst charge that the unit is open to."""
    state, stakes = appraisal.state, appraisal.stakes
    if unit.contacts or unit.fleeing or unit.has_machine or not stakes.own_turns:
        return False
    whole, runner = stakes.whole(unit), replace(unit, reaction="flee")
    least = whole * (1 - stakes.nerve(unit) + DISORDER)
    standing = fleeing = 0.0
    for enemy in filter(may_charge, appraisal.enemies):
        if not any(pieces_within(longest_charge(enemy), enemy, [unit])):
            continue
        if isinstance(charge := measure_charge(state, enemy, runner), Approach):
            standing = max(standing, appraisal.threat(unit, (enemy, charge.face)))
            odds = charge_chances(state, charge)
            fleeing = max(fleeing, least + (whole - least) * (odds.catches + odds.contact))
    return fleeing * stakes.caution < standing
