"""Chooses charges by their true odds, alone or combined, against what else the units could do."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from rules.ai.land.boxes import Boxes
from rules.ai.land.hard.appraisal import FACES, Appraisal
from rules.ai.land.hard.fight_values import fight_worth
from rules.ai.land.hard.ground import Ground
from rules.ai.land.hard.moving import best_move
from rules.ai.land.hard.position_values import Places
from rules.ai.land.hard.rough_fights import Attacker, rough_fight
from rules.combat.chances import mean
from rules.core.units import Unit
from rules.land.charge_forecast import state_after_charge
from rules.land.charge_odds import charge_chances
from rules.land.charges import Approach, UnitCharge, measure_charge
from rules.land.unit_choices import UnitChoices
from rules.magic.kinds.wall import walls_in_charge
from rules.record import replace

MOST_TOGETHER = 3  # units in one combined charge
MOST_WEIGHED = 4  # plans whose true odds are worked out for one order
HOPELESS = -25  # points: a plan that looks worse than this is not worked out
COUNTERCHARGED = 0.75  # the weight of the enemy's charges on a unit that has itself charged
PUT_OFF = 0.5  # of the worth of later charges, which would only be put off again in their turn
IRREPLACEABLE = 0.85  # the chance that a beaten unit's quarter is lost, with no friend to step in
DRIVEN_OFF = 0.3  # the share of a fleeing unit's chance to rally that it loses by fleeing again

Plan = tuple[Approach, ...]  # charges on one target, in the order that they are made


def best_charge(appraisal: Appraisal, army: list[UnitChoices]) -> UnitCharge | None:
    """Return the first charge of the best plan, or None if no charge is worth making."""
    planner = _Planner(appraisal, army)
    plans = sorted(planner.plans(), key=planner.rough_gain, reverse=True)
    hopeful = [plan for plan in plans[:MOST_WEIGHED] if planner.rough_gain(plan) > HOPELESS]
    gain, best = max(
        ((planner.true_gain(plan), plan) for plan in hopeful),
        key=lambda pair: pair[0],
        default=(0, ()),
    )
    if gain <= 0:
        best = next((plan for plan in plans if planner.is_compulsory(plan)), ())
    return UnitCharge(best[0].unit.id, best[0].target.id) if best else None


class _Planner:
    """Weighs the plans for one side's charges, in one state."""

    def __init__(self, appraisal: Appraisal, army: list[UnitChoices]) -> None:
        self.appraisal, self.state, self.stakes = appraisal, appraisal.state, appraisal.stakes
        self._choices = {choices.unit.id: choices for choices in army}
        self.rough_gain = cache(self._rough_gain)
        self._change_of_place = cache(self._place_gain)
        self._quarter_after = cache(lambda charge: float(self._arrival(charge).quarter()[0]))
        self._otherwise = cache(self._worth_without_charging)

    def plans(self) -> Iterator[Plan]:
        """Yield each charge, and each set of charges on one target.

        The charge on the front is made first, so that one on a flank then causes a panic test.
        """
        charges = [
            charge
            for choices in self._choices.values()
            for charge in choices.charges
            if choices.must_charge or not walls_in_charge(self.state, charge)
        ]
        charges.sort(key=lambda charge: (FACES.index(charge.face), -charge.unit.points))
        for target in self.appraisal.enemies:
            on_it = [charge for charge in charges if charge.target.id == target.id]
            for number in range(1, 2 if target.fleeing else MOST_TOGETHER + 1):
                yield from combinations(on_it, number)

    def is_compulsory(self, plan: Plan) -> bool:
        return all(self._choices[charge.unit.id].must_charge for charge in plan)

    def _rough_gain(self, plan: Plan) -> float:
        appraisal, target = self.appraisal, plan[0].target
        if target.fleeing:
            return self.true_gain(plan)
        fighter, rounds = appraisal.fighter(target), self.stakes.turns_left + 1
        fighting = appraisal.attackers_of(target)
        chargers = (Attacker(appraisal.fighter(one.unit), one.face) for one in plan)
        gain = appraisal.net(*rough_fight((*fighting, *chargers), fighter, rounds))
        if fighting:
            gain -= appraisal.net(*rough_fight(fighting, fighter, rounds))
        return gain + sum(map(self._change_of_place, plan)) - self._quarters_risked(plan)

    def true_gain(self, plan: Plan) -> float:
        """Return what a plan gains by the real odds, with each charge measured after the last."""
        state, target = self.state, plan[0].target
        whole = self.stakes.whole(target)
        if target.fleeing:
            caught = charge_chances(state, plan[0]).catches
            gain = whole * self.stakes.rallies(target) * (caught + (1 - caught) * DRIVEN_OFF)
            return gain + self._change_of_place(plan[0])
        before = fight_worth(self.appraisal, state, target) if target.contacts else 0
        gain, all_arrive = 0.0, 1.0
        for planned in plan:
            charge = measure_charge(state, planned.unit, state.units[target.id])
            if not isinstance(charge, Approach):
                return HOPELESS
            chances = charge_chances(state, charge)
            shot = mean(chances.wounds_on_the_way)
            wounds = min(
                round(shot), charge.unit.models * charge.unit.wounds_each - charge.unit.wounded - 1
            )
            state = state_after_charge(state, charge, chances.afraid > 0.5, wounds)
            after = fight_worth(self.appraisal, state, target)
            losses = self.stakes.signed(charge.unit, self.stakes.mean_wounds(charge.unit, shot))
            gain += all_arrive * (chances.contact * (after - before) + chances.catches * whole)
            gain += all_arrive * (losses + self._change_of_place(planned))
            before, all_arrive = after, all_arrive * chances.contact
        return gain - self._quarters_risked(plan)

    def _arrival(self, charge: Approach) -> Places:
        arrived = replace(charge.unit, front=charge.front)
        return Places(self.appraisal, Ground(self.state, charge.unit), Boxes.of([arrived]))

    def _quarters_risked(self, plan: Plan) -> float:
        """Return the worth of the table quarters that the chargers would lose by being beaten."""
        appraisal, target = self.appraisal, plan[0].target
        chargers = (Attacker(appraisal.fighter(one.unit), one.face) for one in plan)
        attackers = (*appraisal.attackers_of(target), *chargers)
        losses = rough_fight(attackers, appraisal.fighter(target), self.stakes.turns_left + 1)
        risk = min(1, losses.attackers / max(1, sum(one.fighter.rout for one in attackers)))
        return IRREPLACEABLE * risk * sum(map(self._quarter_after, plan))

    def _place_gain(self, charge: Approach) -> float:
        """Return how much better a unit stands after a charge, its fight aside, than it could."""
        unit = charge.unit
        arrived, places = replace(unit, front=charge.front), self._arrival(charge)
        worth = places.quarter() + places.leadership()
        if self.stakes.enemy_turns:
            places.measure_threats(replace(self.state, units=self.state.units | {unit.id: arrived}))
            worth = worth - COUNTERCHARGED * places.threats(ignoring=charge.target.id)
        return float(worth[0]) - self._otherwise(unit)

    def _worth_without_charging(self, unit: Unit) -> float:
        mover = self._choices[unit.id].mover
        if mover:
            move = best_move(self.appraisal, mover)
            there = Places(self.appraisal, Ground(self.state, unit), Boxes.of([move.end]))
            return move.worth - PUT_OFF * float(there.prospects()[0])
        places = Places(self.appraisal, Ground(self.state, unit), Boxes.of([unit]))
        return float((places.quarter() - places.danger())[0])
