"""Takes away the special rules that a unit loses by fleeing, by moving or by not praying."""

from rules.core.characters import host_of
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.special_rules import EffectKind
from rules.units.effects import own_effects

CAUSES: frozenset[EffectKind] = frozenset({"lost when fleeing", "lost when moved", "needs prayer"})


class RulesForfeited(Event):
    """A unit has lost these rules by fleeing or by moving."""

    unit: str
    special_rules: tuple[str, ...]


def forfeit_rules(play: Play) -> None:
    """Take from every unit the rules that it may no longer keep."""
    state = play.state
    for unit in list(state.units.values()):
        if not unit.models or CAUSES.isdisjoint(unit.rules.kinds):
            continue
        if state.turn and unit.side in state.not_praying:
            unit = play.change(
                unit, lost_rules=unit.lost_rules + own_effects(unit).rules("needs prayer")
            )
        if lost := own_effects(unit).rules(*_causes_met(state, unit)):
            play.change(unit, lost_rules=unit.lost_rules + lost)
            play.tell(RulesForfeited(unit.name, lost), unit)


def _causes_met(state: State, unit: Unit) -> tuple[EffectKind, ...]:
    host = host_of(state, unit)
    if host.fleeing:
        return ("lost when fleeing", "lost when moved")
    has_moved = host.this_turn.has_moved or host.this_turn.charged or host.last_pursuit
    return ("lost when moved",) if state.turn and has_moved else ()
