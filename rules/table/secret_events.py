"""Gives each of an order's events its audience, so that a secret is told only to its own side."""

from collections.abc import Iterator, Sequence

from rules.core.orders import Event
from rules.core.pieces import SIDES, Side
from rules.core.players import Player
from rules.core.secrets import NO_SECRETS, Secrets
from rules.core.state import State
from rules.record import replace
from rules.table.secrets import open_secrets
from rules.units.descriptions import PLACE_DETAILS, STANDING_ORDER_DETAILS


class StandingOrdersKept(Event):
    """An order that is public in itself, like an import, also gave some standing orders."""

    rules = ("secrets",)


class KeptSecret(Event):
    """Stands in for an entry's events, for a reader who may see none of them."""

    rules = ("secrets",)


def with_audiences(
    events: Sequence[Event], before: State, after: State, actor: Player, rolled: bool
) -> list[Event]:
    """Return an order's events, each split into what is public and what is one side's secret.

    `before` and `after` are the closed states.
    """
    seat = after.seat_of(actor)
    own = seat.side if seat else None
    old, new = (_secrets_of(state, own) for state in (before, after))
    was_sealed = own and before.hides_list(own) and after.hides_list(own)
    # An order that changes nothing, like defining a gun twice, can still give a list away.
    is_about_list = old.force != new.force or (before == after and not rolled)
    list_changed = own if was_sealed and is_about_list and _same_table(before, after) else None
    sides = _sides_by_id(before) | _sides_by_id(after)
    told: list[Event] = []
    for event in events:
        about = {sides[key] for key in event.about if key in sides} | {list_changed}
        about |= {own if event.secrecy == "standing orders" else None}
        secret_to = [side for side in SIDES if side in about and after.has_secrets(side)]
        told += _parts(event, after, secret_to, actor)
    if own and _gives_orders(old, new) and not any(event.audience for event in told):
        told.append(StandingOrdersKept(audience=_audience(after, [own], actor)))
    return told


def _same_table(before: State, after: State) -> bool:
    """Return whether the ground, weather and rules, which everyone is told of, are unchanged."""
    fields = ("sections", "scenario", "weather", "options")
    return all(getattr(before, field) == getattr(after, field) for field in fields)


def _secrets_of(state: State, side: Side | None) -> Secrets:
    return state.secrets.get(side, NO_SECRETS) if side else NO_SECRETS


def _sides_by_id(state: State) -> dict[int, Side]:
    whole = state if state.turn else open_secrets(state)
    return {piece.id: side for side in SIDES for piece in whole.pieces_of(side)}


def _gives_orders(old: Secrets, new: Secrets) -> bool:
    was_sealed = old.units.keys()  # a sealed unit's orders are not new when its list is shown
    return any(old.orders.get(key) != new.orders[key] for key in new.orders.keys() - was_sealed)


def _parts(event: Event, state: State, sides: list[Side], actor: Player) -> Iterator[Event]:
    """Yield an event that is about these sides' pieces, as its public part and its secret part."""
    if event.secrecy == "public" or not sides:
        yield event
        return
    hides_places = any(map(state.hides_places, sides))
    is_all_secret = (
        any(map(state.hides_list, sides))
        or event.secrecy == "standing orders"
        or (event.secrecy == "places" and hides_places)
    )
    hidden = STANDING_ORDER_DETAILS | PLACE_DETAILS if hides_places else STANDING_ORDER_DETAILS
    public, secret = (None, event) if is_all_secret else event.split(hidden)
    if public:
        yield public
    if secret:
        # What is about both sides' hidden pieces came from neither, so only its giver is told.
        yield replace(secret, audience=_audience(state, sides if len(sides) == 1 else [], actor))


def _audience(state: State, sides: list[Side], actor: Player) -> tuple[str, ...]:
    players = (player for side in sides for player in state.players(side))
    return tuple(dict.fromkeys(player.id for player in (actor, *players)))


def events_seen_by(events: Sequence[Event], viewer: Player | None) -> list[Event]:
    """Return the events that this player may see, or with None those that anyone may."""
    seen = [one for one in events if not one.audience or (viewer and viewer.id in one.audience)]
    return seen or [KeptSecret()]
