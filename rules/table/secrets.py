"""Keeps each side's secrets apart from the rest of the state, and gives a player's view of it.

A stored state is public, except for its `secrets`. Opening a side's secrets puts them back into its
pieces, so that the rules and the screens can work with ordinary pieces. Closing takes them out.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from rules.core.characters import part_from_missing_hosts
from rules.core.magic import DispelOrders
from rules.core.pieces import SIDES, Battery, Ship, Side
from rules.core.players import Player
from rules.core.secrets import NO_SECRETS, Definitions, Part, Place, Secrets, StandingOrders
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace

P = TypeVar("P", Unit, Ship, Battery)
AnyPlatform = TypeVar("AnyPlatform", Ship, Battery)


def view_for(state: State, player: Player | None) -> State:
    """Return the game as this player may see it. With None, or no seat, that is as anyone may."""
    if not state.secrets:
        return state
    seat = state.seat_of(player) if player else None
    return replace(open_secrets(state, [seat.side] if seat else []), secrets={})


def open_secrets(state: State, sides: Iterable[Side] = SIDES) -> State:
    """Return the state with these sides' pieces whole, and their definitions among the game's."""
    for side in sides:
        if side in state.secrets:
            state = _with_definitions(open_pieces(state, side), side)
    return state


def open_pieces(state: State, side: Side) -> State:
    """Return the state with one side's pieces and seats whole. Its definitions stay secret."""
    if not (kept := state.secrets.get(side)):
        return state
    units = _merged(state.units, kept.units)
    for unit_id, part in (*kept.orders.items(), *kept.places.items()):
        if unit_id in units:
            units[unit_id] = part.applied_to(units[unit_id])
    return replace(
        state,
        units=units,
        review=state.review + kept.review,
        not_praying=state.not_praying if kept.prays else (*state.not_praying, side),
        ships=_with_poses(_merged(state.ships, kept.ships), kept),
        batteries=_with_poses(_merged(state.batteries, kept.batteries), kept),
        seats=tuple(
            replace(
                seat,
                asks_about=kept.asks.get(seat.player.id, seat.asks_about),
                dispelling=kept.dispelling.get(seat.player.id, seat.dispelling),
            )
            for seat in state.seats
        ),
        secrets=_with_side(state, side, Secrets(definitions=kept.definitions)),
    )


def _merged(shown: dict[int, P], sealed: dict[int, P]) -> dict[int, P]:
    return dict(sorted((shown | sealed).items())) if sealed else dict(shown)


def _with_poses(pieces: dict[int, AnyPlatform], kept: Secrets) -> dict[int, AnyPlatform]:
    hidden = pieces.keys() & kept.poses.keys()
    return pieces | {key: replace(pieces[key], pose=kept.poses[key]) for key in hidden}


def _with_side(state: State, side: Side, secrets: Secrets) -> dict[Side, Secrets]:
    """Return every side's secrets, with these in place of one side's."""
    every = state.secrets | {side: secrets}
    return {one: every[one] for one in SIDES if every.get(one, NO_SECRETS) != NO_SECRETS}


def _with_definitions(state: State, side: Side) -> State:
    """Add a side's definitions to the game's. One that the game already has stands."""
    if side not in state.secrets:
        return state
    kept = msgspec.structs.asdict(state.secrets[side].definitions)
    merged: dict[str, Any] = {field: kept[field] | getattr(state, field) for field in kept}
    return replace(state, secrets=_with_side(state, side, NO_SECRETS), **merged)


def seal_definitions(state: State, public: State, side: Side) -> State:
    """Return the state with every definition that `public` lacks among this side's secrets."""
    shown: dict[str, Any] = {}
    sealed: dict[str, Any] = {}
    for field in Definitions.__struct_fields__:
        known, every = getattr(public, field), getattr(state, field)
        shown[field] = {name: every[name] for name in every if name in known}
        sealed[field] = {name: every[name] for name in every if name not in known}
    kept = replace(state.secrets.get(side, NO_SECRETS), definitions=Definitions(**sealed))
    return replace(state, secrets=_with_side(state, side, kept), **shown)


def close_secrets(state: State) -> State:
    """Return the state with all that is secret now, and nothing else, in its `secrets`."""
    for side in SIDES:
        kept = state.secrets.get(side, NO_SECRETS)
        is_outdated = (kept.force != NO_SECRETS.force and not state.hides_list(side)) or (
            kept.has_set_up and not (state.hides_list(side) or state.hides_places(side))
        )
        if is_outdated or not state.has_secrets(side):
            state = open_secrets(state, [side])
        if state.hides_list(side):
            state = _close_list(open_pieces(state, side), side)
        if state.has_secrets(side):
            state = _close_details(state, side)
    return state


def _close_list(state: State, side: Side, left: Container[int] = ()) -> State:
    """Take a side's force off the table, but for merchantmen and the pieces with ids in `left`."""

    def is_listed(piece: Unit | Ship | Battery) -> bool:
        stays = piece.id in left or (isinstance(piece, Ship) and piece.is_merchantman)
        return piece.side == side and not stays

    def of_side(pieces: dict[int, P], is_own: bool) -> dict[int, P]:
        return {key: piece for key, piece in pieces.items() if is_listed(piece) == is_own}

    own_review, other_review = state.review.split(side, of_side(state.units, True))
    kept = replace(
        state.secrets.get(side, NO_SECRETS),
        review=own_review,
        prays=side not in state.not_praying,
        units=of_side(state.units, True),
        ships=of_side(state.ships, True),
        batteries=of_side(state.batteries, True),
    )
    return replace(
        state,
        review=other_review,
        not_praying=tuple(other for other in state.not_praying if other != side),
        units=of_side(state.units, False),
        ships=of_side(state.ships, False),
        batteries=of_side(state.batteries, False),
        secrets=_with_side(state, side, kept),
    )


def _close_details(state: State, side: Side) -> State:
    """Take the standing orders, and in set-up the places, out of a side's pieces on the table."""
    kept, units = state.secrets.get(side, NO_SECRETS), dict(state.units)
    own = [key for key, unit in units.items() if unit.side == side]
    asks = {seat.player.id: seat.asks_about for seat in state.seats if seat.side == side}
    kept = replace(
        kept,
        orders=_take_parts(StandingOrders, units, own, kept.orders),
        asks={key: kinds for key in asks if (kinds := asks[key] or kept.asks.get(key))},
    )
    seats = (replace(seat, asks_about=()) if seat.side == side else seat for seat in state.seats)
    state = replace(state, seats=tuple(seats)) if kept.asks else state
    state, kept = _take_dispel_orders(state, side, kept)
    if state.hides_places(side):
        on_land = [key for key in own if state.has_land_map and not units[key].serves_ship]
        kept = replace(kept, places=_take_parts(Place, units, on_land, kept.places))
        state, kept = _take_poses(state, side, kept)
    return replace(state, units=units, secrets=_with_side(state, side, kept))


def _take_dispel_orders(state: State, side: Side, kept: Secrets) -> tuple[State, Secrets]:
    """Blank a side's orders to dispel, and keep them with any that were taken before."""
    blank, own = DispelOrders(), [seat for seat in state.seats if seat.side == side]
    earlier = {
        key: kept.dispelling[key] for seat in own if (key := seat.player.id) in kept.dispelling
    }
    given = {seat.player.id: seat.dispelling for seat in own if seat.dispelling != blank}
    if given:
        seats = (replace(seat, dispelling=blank) if seat in own else seat for seat in state.seats)
        state = replace(state, seats=tuple(seats))
    return state, replace(kept, dispelling=earlier | given)


def _take_parts(
    kind: type[Part], units: dict[int, Unit], ids: Iterable[int], kept: Mapping[int, Part]
) -> dict[int, Part]:
    """Blank one part of these units, and return those parts with any that were taken before."""
    blank, taken = kind(), dict[int, Part]()
    for key in ids:
        if (part := kind.of(units[key])) != blank:
            taken[key], units[key] = part, blank.applied_to(units[key])
        elif key in kept:
            taken[key] = kept[key]
    return taken


def _take_poses(state: State, side: Side, kept: Secrets) -> tuple[State, Secrets]:
    def unplaced(pieces: dict[int, AnyPlatform]) -> dict[int, AnyPlatform]:
        return {
            k: replace(one, pose=None) if one.side == side else one for k, one in pieces.items()
        }

    own = (piece for piece in state.platforms.values() if piece.side == side)
    poses = {piece.id: pose for piece in own if (pose := piece.pose or kept.poses.get(piece.id))}
    state = replace(state, ships=unplaced(state.ships), batteries=unplaced(state.batteries))
    return state, replace(kept, poses=poses)


def without_secrets_of(state: State, side: Side) -> State:
    """Return the state with a seated side's secrets forgotten, including any sealed force.

    A campaign's survivors stay, since everyone saw them in their last battle.
    """
    survivors = {piece.id for piece in state.pieces_of(side) if piece.history.battles}
    survivors |= {unit.id for unit in state.units.values() if unit.home in survivors}
    unlisted = _close_list(state, side, survivors) if state.hides_list(side) else state
    closed = part_from_missing_hosts(_close_details(unlisted, side))
    return replace(closed, secrets=_with_side(closed, side, NO_SECRETS))
