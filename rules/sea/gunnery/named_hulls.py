"""Lets a broadside at an open table name kinds of hull, and adds any such ship that is missing."""

from collections.abc import Sequence

from rules.board.terrain.sections import section_names
from rules.core.orders import Play
from rules.core.pieces import Platform, Ship, Side, enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import capitalise, join_words, quoted
from rules.data.sea import WARSHIP
from rules.parsing.names import Ref, exact_matches, first_free_name, fold_name, part_matches
from rules.sea.fleets.adding import AddShip
from rules.sea.fleets.limits import check_points
from rules.sea.gunnery.aiming import find_broadside_target
from rules.sea.ships import find_ship, hull_names, ship_names


def named_hull(ref: Ref) -> str | None:
    """Return the kind of hull that is exactly what was typed, or None."""
    kinds = exact_matches(ref, list(WARSHIP.hulls), hull_names) if isinstance(ref, str) else []
    return kinds[0] if kinds else None


def find_or_add_ships(play: Play, ship_ref: Ref, target_ref: Ref) -> tuple[int, Ref, list[Ship]]:
    """Return the firing ship's id, its target, and the ships that were added to be them.

    Ships are added only at an open table with no map, since on a map they would start out of range
    or arc. Nothing is rolled or reported.
    """
    state = play.state
    if not state.is_open or state.mapped:
        return find_ship(state, ship_ref).id, target_ref, []
    added: list[Ship] = []
    ship_kind, target_kind = named_hull(ship_ref), named_hull(target_ref)
    if target_kind and part_matches(str(target_ref), [*state.sections.values()], section_names):
        target_kind = None

    if ship_kind:
        # Between two of one kind, the side whose turn it is fires.
        twins = [own for own in state.in_play(state.active) if own.kind == ship_kind == target_kind]
        ship = _ship_meant(state, twins or state.in_play(), str(ship_ref), ship_kind)
    else:
        ship = find_ship(state, ship_ref)
    side = ship.side if ship else None
    target = (
        _ship_meant(state, state.in_play(), str(target_ref), target_kind, ship)
        if target_kind
        else find_broadside_target(state, target_ref, side)
    )
    if not ship:
        side = enemy_of(target.side) if isinstance(target, Platform) else state.active
        added.append(ship := _add_hull(play, str(ship_kind), side))
    if not target:
        added.append(target := _add_hull(play, str(target_kind), enemy_of(ship.side)))
    return ship.id, target.id, added


def _ship_meant(
    state: State, among: Sequence[Platform], typed: str, kind: str, firing: Platform | None = None
) -> Platform | None:
    """Return the one of these ships that has this name, or else this hull, or None.

    With `firing`, a target is wanted, so a friend is returned only if that is its whole name.
    """
    ships = [ship for ship in among if ship is not firing]
    enemies = [ship for ship in ships if not firing or ship.side != firing.side]
    found = (
        exact_matches(typed, ships, ship_names)
        or part_matches(typed, enemies, ship_names)
        or [ship for ship in enemies if ship.kind == kind]
    )
    if not firing:
        found = [ship for ship in found if ship.side == state.active] or found
    if len(found) > 1:
        choices = join_words((ship.label for ship in found), "or")
        raise Refusal(f"{quoted(typed)} could be {choices}. Say which.")
    return found[0] if found else None


def _add_hull(play: Play, kind: str, side: Side) -> Ship:
    """Add a ship that is named for its hull and has the usual guns."""
    taken = {fold_name(ship.name) for ship in play.state.platforms.values()}
    ship = AddShip(kind, first_free_name([capitalise(kind)], taken)).build(play, side, None)
    check_points(play.state, ship)
    return ship
