"""A war machine apart from its crew, and a chariot's passengers, as the targets of attacks."""

from rules.combat.attack_numbers import IMPOSSIBLE, Attack
from rules.core.characters import characters_with, host_of
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.data.core import CORE
from rules.record import replace

MACHINE_PROFILE = Profile(0, 0, 0, 0, CORE.gunnery.toughness, CORE.gunnery.wounds, 0, 0, 0)
CRASH = Attack(CORE.passenger.crash_strength)


def machine_served_by(crew: Unit) -> Unit | None:
    """Return a crew's war machine as a model by itself, with none of their saves or rules."""
    if not crew.has_machine:
        return None
    wounded = crew.machine_wounded
    return Unit(crew.id, crew.name, crew.side, 1, MACHINE_PROFILE, wounded=wounded, kind="unlisted")


def passengers_of(state: State, unit: Unit) -> list[Unit]:
    """Return the living characters who ride in this unit, if it is a single chariot."""
    if not (unit.is_chariot and unit.models <= 1):
        return []
    return [character for character in characters_with(state, unit) if character.models]


def as_passenger(state: State, unit: Unit) -> Unit:
    """Return a character with the armour save that he has in his chariot, or else as he is."""
    chariot = host_of(state, unit)
    if chariot.id == unit.id or not passengers_of(state, chariot):
        return unit
    own = max(1, (unit.best_armour or IMPOSSIBLE) - CORE.passenger.save_bonus)
    return replace(unit, armour=min(own, chariot.best_armour or IMPOSSIBLE))
