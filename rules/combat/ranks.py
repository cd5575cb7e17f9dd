"""A unit's bonus for its ranks, which counts in a fight's result and in some armies' Leadership."""

from collections.abc import Iterable

from rules.combat.engagement import own_face
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.units.effects import Effects, strength_with_characters, with_living_characters


def rank_bonus(state: State, unit: Unit, enemies: Iterable[Unit], effects: Effects) -> int:
    """Return a unit's bonus for ranks, which a strong enemy in its flank or rear cancels."""
    rules = CORE.melee
    for enemy in enemies:
        is_strong = strength_with_characters(state, enemy) >= rules.flanker_strength
        if is_strong and not enemy.skirmishes and own_face(unit, enemy) != "front":
            return 0
    models = unit.models + len(with_living_characters(state, unit)) - 1
    files = min(unit.width or unit.files, models)
    models += unit.handlers_left
    most = rules.most_ranks
    if unit.faces_all_ways:
        most = max(effects.amounts("skirmishing ranks"), default=0)
    least = unit.width if unit.width and unit.is_lance else rules.rank_models
    if files < least or effects.has("no rank bonus"):
        return 0
    full, odd = divmod(models, files)
    ranks = full - 1 + (odd >= least) + effects.total("rank bonus")
    return max(0, min(most, ranks))
