"""Sends a character out of his unit near the end, to deny the enemy a table quarter."""

from collections.abc import Iterator

from rules.ai.land.boxes import Boxes
from rules.ai.land.hard.appraisal import Appraisal
from rules.ai.land.hard.ground import Ground
from rules.ai.land.hard.moving import best_move
from rules.ai.land.hard.position_values import Places
from rules.core.characters import host_of
from rules.land.movement import MoveUnit
from rules.land.steps import write_steps
from rules.land.unit_choices import UnitChoices

MOST_TURNS_ALONE = 1  # of his side's, after this one
WARY = 2  # times the harm that he can expect, since quarters are overvalued too
MISSED = 0.03  # of his unit's worth, for each turn of the enemy's that it faces without him


def detaching_orders(appraisal: Appraisal, army: list[UnitChoices]) -> Iterator[MoveUnit]:
    """Yield a move for each character who should leave his unit now, and not in a later turn."""
    state, stakes = appraisal.state, appraisal.stakes
    if stakes.own_turns > MOST_TURNS_ALONE or (stakes.is_winning and stakes.enemy_turns):
        return
    for choices in army:
        host = host_of(state, choices.unit)
        if host.id == choices.unit.id or choices.unit.id not in appraisal.duties:
            continue
        if not (character := choices.mover) or not (move := best_move(appraisal, character)).steps:
            continue
        ground, escort = Ground(state, character), UnitChoices(state, host).mover
        alone = Places(appraisal, ground, Boxes.of([move.end]))
        carried = best_move(appraisal, escort).end if escort else host
        staying = Places(appraisal, ground, Boxes.of([carried])).quarter()
        danger = alone.danger()
        cost = stakes.enemy_turns * (WARY * danger + MISSED * stakes.whole(host))
        if alone.quarter() * alone.survival(danger) - cost > staying:
            yield MoveUnit(character.id, write_steps(move.steps))
