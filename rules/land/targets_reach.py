"""Whether one unit can get at another."""

from rules.board.shapes import distance
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Unit
from rules.land.targets import find_unit_or_terrain, find_units
from rules.parsing.names import Ref, exact_matches
from rules.sea.ships import aboard, fighters_first
from rules.sea.ships_finding import find_ship, ship_names, why_out_of_play
from rules.units.finding import check_steady, find_living


def find_fighting(state: State, ref: Ref) -> Unit:
    unit = find_living(state, ref)
    check_steady(state, unit)
    return unit


def find_target(state: State, ref: Ref) -> Unit:
    """Find an enemy unit. A ship's name stands for the first squad aboard it."""
    if not _means_a_ship(state, ref):
        return find_living(state, ref)
    ship = find_ship(state, ref)
    if not (crew := fighters_first(aboard(state, ship))):
        raise Refusal(f"There is nobody left aboard {ship.label}. Choose another target.")
    return crew[0]


def find_aim(state: State, ref: Ref) -> Unit | Section:
    return (
        find_target(state, ref) if _means_a_ship(state, ref) else find_unit_or_terrain(state, ref)
    )


def find_targets(state: State, ref: Ref) -> list[Unit]:
    return [find_target(state, ref)] if _means_a_ship(state, ref) else find_units(state, ref)


def _means_a_ship(state: State, ref: Ref) -> bool:
    if isinstance(ref, int):
        return ref in state.platforms
    is_unit = exact_matches(ref, list(state.units.values()), lambda unit: (unit.name,))
    return not is_unit and bool(exact_matches(ref, list(state.platforms.values()), ship_names))


def check_foes(state: State, unit: Unit, target: Unit) -> None:
    if unit.side == target.side:
        raise Refusal(f"{target.name} is {unit.side} too.", remedy=Remedy.CORRECT_UNIT)
    if state.seats and bool(unit.home) != bool(target.home):
        raise Refusal("In a seated game, ships' crews fight only other crews, who are paid for.")
    for each in (unit, target):
        insist(why_busy_aboard(state, each))


def why_busy_aboard(state: State, unit: Unit) -> Refusal | None:
    """Why a squad can neither attack nor be attacked from another deck."""
    if not (ship := state.platforms.get(unit.aboard or 0)):
        return None
    if not ship.fate and any(other.side != unit.side for other in aboard(state, ship)):
        return Refusal(
            f"{unit.name} is in the fight aboard {ship.label}, which goes on by itself as each "
            "turn starts."
        )
    return why_out_of_play(ship)


def apart(state: State, unit: Unit, target: Unit) -> float | None:
    """The distance between two squads' ships, if both are on the map."""
    if not (state.mapped and unit.aboard and target.aboard):
        return None
    return distance(state.platforms[unit.aboard], state.platforms[target.aboard])
