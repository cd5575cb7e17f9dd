"""Which units a character may join, and when he may not leave one."""

from rules.core.characters import characters_with, host_of
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.units.effects import Situation, own_effects
from rules.units.traits_and_weapons import (
    in_trait_order,
)


def joined_to(unit: Unit, host: Unit, state: State) -> Unit:
    """Return a unit as a character who is with `host`, or refuse if he cannot join it."""
    has_characters = characters_with(state, unit)
    if host.id == unit.id or host.joined or has_characters or host.side != unit.side:
        raise Refusal(
            f"{unit.name} cannot be with {host.name}. A character joins another unit of its own "
            "side, which is not itself with one."
        )
    if unit.joined != host.id:
        raise_if_refused(why_must_stay(state, unit) or why_wrong_kind_to_join(unit, host))
    return replace(unit, joined=host.id, traits=in_trait_order({*unit.traits, "character"}))


def rules_guarding(guard: Unit, character: Unit) -> tuple[str, ...]:
    """Return the rules by which this character must be with this unit."""
    return own_effects(guard, Situation(enemy=character)).rules("guards")


def why_must_stay(state: State, character: Unit) -> Refusal | None:
    """Return why a character cannot leave the unit that guards him, or None if he may."""
    host = host_of(state, character)
    if host.id == character.id or not (rules := rules_guarding(host, character)):
        return None
    return Refusal(
        f"{character.name} cannot leave {host.name}, because of its {rules[0]}. Move {host.name}, "
        "and he goes with it."
    )


def why_wrong_kind_to_join(character: Unit, host: Unit) -> Refusal | None:
    """Return why a unit of this kind, like skirmishers, will not take a character, or None."""
    is_on_foot = character.is_man_sized and not (character.is_mounted or character.is_large)
    is_regiment = host.full_strength > 1
    if is_regiment and (host.has_effect("skirmishes") or host.flies) and not is_on_foot:
        return Refusal(
            f"{character.name} cannot join {host.name}. Only a man-sized character on foot may "
            "join skirmishers."
        )
    if rules := own_effects(host, Situation(enemy=character)).rules("refuses characters"):
        return Refusal(f"{character.name} cannot join {host.name}, because of its {rules[0]}.")
    welcome = own_effects(character, Situation(enemy=host))
    if character.has_effect("joins only") and not welcome.has("joins only"):
        return Refusal(f"{character.name} cannot join {host.name}. He joins only his own kind.")
    if is_regiment and _is_unbreakable(host) and not _is_unbreakable(character):
        return Refusal(
            f"{character.name} cannot join {host.name}. Only an unbreakable character may join an "
            "unbreakable unit."
        )
    return None


def _is_unbreakable(unit: Unit) -> bool:
    return own_effects(unit, Situation(test="break")).has("immune")
