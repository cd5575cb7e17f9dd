"""Finding a unit, or standing one in from bare numbers."""

from rules.board.unit_positions import tags
from rules.core.characters import host_of
from rules.core.limits import check_number
from rules.core.permissions import Actor, check_owner, side_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.parsing.names import Ref, exact_matches, find_by_ref, squash
from rules.record import replace
from rules.units.profiles import USUAL
from rules.units.traits_and_weapons import parse_traits


def find_unit(state: State, ref: Ref) -> Unit:
    """Beside Blue Archers, the other side's Archers answer to Red Archers too."""
    units = list(state.units.values())
    if isinstance(ref, str) and not exact_matches(ref, units, lambda unit: (unit.name,)):
        sided = exact_matches(ref, units, lambda unit: (f"{unit.side} {unit.name}",))
        sided = sided or with_tag(state, ref)
        ref = sided[0].id if len(sided) == 1 else ref
    return find_by_ref(ref, state.units, lambda unit: (unit.name,), "unit", Remedy.ADD_UNIT)


def with_tag(state: State, typed: str) -> list[Unit]:
    """The unit that the land map calls this, like R3, if there is one."""
    known = tags(state) if state.has_land_map else {}
    return [state.units[unit] for unit, tag in known.items() if squash(tag) == squash(typed)]


def find_living(state: State, ref: Ref) -> Unit:
    unit = find_unit(state, ref)
    if not unit.models:
        raise Refusal(f"There are no models left in {unit.name}.", remedy=Remedy.CORRECT_UNIT)
    return unit


def find_own(actor: Actor, ref: Ref) -> Unit:
    unit = find_living(actor.state, ref)
    check_owner(actor, unit)
    return unit


def troops(
    actor: Actor,
    unit: Unit | None,
    traits: str | None = None,
    *,
    toughness: int | None = None,
    move: int | None = None,
    wounds: int | None = None,
    leadership: int | None = None,
) -> Unit:
    """The listed unit, or ordinary troops if there is none, with what was stated on top."""
    stated = {"Toughness": toughness, "Move": move, "Wounds": wounds, "Leadership": leadership}
    for what, value in stated.items():
        check_number(what, value, 1, CORE.highest_characteristic)
    unit = unit or Unit(0, "", side_of(actor), 1, USUAL, kind="unlisted")
    profile = replace(
        unit.profile,
        toughness=toughness or unit.profile.toughness,
        move=move or unit.profile.move,
        wounds=wounds or unit.profile.wounds,
        leadership=leadership or unit.profile.leadership,
        random=tuple(each for each in unit.profile.random if not stated.get(each[0].title())),
    )
    return replace(unit, profile=profile, traits=unit.traits + parse_traits(traits))


def save(what: str, stated: int | None, otherwise: int | None = None) -> int | None:
    """A saving throw as it was typed, where 0 is none."""
    check_number(f"The {what} save (0 for none)", stated, 0, 6)
    if stated == 1 and what == "ward":
        raise Refusal("A ward save is at best 2+, since a 1 always fails.")
    return otherwise if stated is None else stated or None


def check_steady(state: State, unit: Unit) -> None:
    if (host := host_of(state, unit)).fleeing:
        raise Refusal(f"{host.name} cannot do that while fleeing.", remedy=Remedy.RALLY)
