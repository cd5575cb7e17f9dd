"""Finding a listed unit by name or tag, and making a stand-in from stated numbers."""

from rules.board.unit_positions import land_unit_tags
from rules.core.characters import host_of
from rules.core.limits import check_number
from rules.core.permissions import Actor, check_owner, side_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.parsing.names import Ref, exact_matches, find_by_ref, letters_and_digits
from rules.record import replace
from rules.units.profiles import USUAL_PROFILE
from rules.units.traits_and_weapons import parse_traits


def find_unit(state: State, ref: Ref) -> Unit:
    """Find a unit by its id, its name, its side and name (like Red Archers), or its map tag."""
    units = list(state.units.values())
    if isinstance(ref, str) and not exact_matches(ref, units, lambda unit: (unit.name,)):
        matches = exact_matches(ref, units, lambda unit: (f"{unit.side} {unit.name}",))
        matches = matches or units_with_tag(state, ref)
        ref = matches[0].id if len(matches) == 1 else ref
    return find_by_ref(ref, state.units, lambda unit: (unit.name,), "unit", Remedy.ADD_UNIT)


def units_with_tag(state: State, typed: str) -> list[Unit]:
    """Return the unit that has this tag on the land map, like R3, in a list of one or none."""
    known = land_unit_tags(state) if state.has_land_map else {}
    return [
        state.units[unit]
        for unit, tag in known.items()
        if letters_and_digits(tag) == letters_and_digits(typed)
    ]


def find_living(state: State, ref: Ref) -> Unit:
    """Find a unit, and refuse if it has no models left."""
    unit = find_unit(state, ref)
    if not unit.models:
        raise Refusal(f"There are no models left in {unit.name}.", remedy=Remedy.CORRECT_UNIT)
    return unit


def find_own(actor: Actor, ref: Ref) -> Unit:
    """Find a living unit, and refuse if it is not this player's."""
    unit = find_living(actor.state, ref)
    check_owner(actor, unit)
    return unit


def with_stated_figures(
    actor: Actor,
    unit: Unit | None,
    traits: str | None = None,
    *,
    toughness: int | None = None,
    move: int | None = None,
    wounds: int | None = None,
    leadership: int | None = None,
) -> Unit:
    """Return a listed unit, or else ordinary unlisted troops, with the stated figures applied."""
    stated = {"Toughness": toughness, "Move": move, "Wounds": wounds, "Leadership": leadership}
    for what, value in stated.items():
        check_number(what, value, 1, CORE.highest_characteristic)
    unit = unit or Unit(0, "", side_of(actor), 1, USUAL_PROFILE, kind="unlisted")
    profile = replace(
        unit.profile,
        toughness=toughness or unit.profile.toughness,
        move=move or unit.profile.move,
        wounds=wounds or unit.profile.wounds,
        leadership=leadership or unit.profile.leadership,
        random=tuple(
            (name, dice) for name, dice in unit.profile.random if not stated.get(name.title())
        ),
    )
    return replace(unit, profile=profile, traits=unit.traits + parse_traits(traits))


def stated_save(what: str, stated: int | None, otherwise: int | None = None) -> int | None:
    """Check a stated saving throw and return it: None for 0, and `otherwise` if none is stated."""
    check_number(f"The {what} save (0 for none)", stated, 0, 6)
    if stated == 1 and what == "ward":
        raise Refusal("A ward save is at best 2+, since a 1 always fails.")
    return otherwise if stated is None else stated or None


def check_not_fleeing(state: State, unit: Unit) -> None:
    """Refuse if a unit is fleeing, or is a character with a unit that is."""
    if (host := host_of(state, unit)).fleeing:
        raise Refusal(f"{host.name} cannot do that while fleeing.", remedy=Remedy.RALLY)
