"""A ridden monster. Whichever of it and its rider outlives the other goes on alone."""

from rules.core.characters import characters_with
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.units.profiles import USUAL

RIDDEN = ("rides-large-monster", "large-monster", "cavalry")


def monster_under(unit: Unit) -> Unit | None:
    """The monster as it would be alone, if it is listed with its rider as one model."""
    if not (unit.mount and unit.is_large and unit.models == 1):
        return None
    traits = (
        *(each for each in unit.traits if each not in (*RIDDEN, "character")),
        "large-monster",
    )
    bare = replace(unit, armour=None, magic_armour=None, ward=None, weapon=None, melee=None)
    return _alone(replace(bare, profile=unit.mount, wounded=unit.mount_wounded, traits=traits))


def on_foot(rider: Unit) -> Unit:
    traits = tuple(each for each in rider.traits if each not in (*RIDDEN, "flyer"))
    profile = replace(rider.profile, move=USUAL.move)
    position = "ground" if rider.position == "flying-high" else rider.position
    return _alone(
        replace(rider, profile=profile, traits=traits, size=1, base=None, position=position)
    )


def rider_of(state: State, unit: Unit) -> Unit | None:
    """Its rider, who may be listed with it as one model, or as a character with it."""
    if unit.models != 1 or not unit.is_large:
        return None
    if unit.mount:
        return unit
    riders = (each for each in characters_with(state, unit) if "rides-large-monster" in each.traits)
    return next((rider for rider in riders if rider.models), None)


def _alone(unit: Unit) -> Unit:
    return replace(unit, mount=None, mount_toughness=None, mount_wounded=0)
