"""Locks a player's sealed list, and keeps the forces as they were locked until the battle."""

from rules.armies.presets import PresetArmy
from rules.core.magic import Wizardry
from rules.core.orders import Event, Play
from rules.core.permissions import is_referee
from rules.core.pieces import SIDES, Side, UnitTurn
from rules.core.players import COMPUTER, Player, Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.secrets import Definitions, Place, StandingOrders
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.land.army import army_of, lacks_army, units_of
from rules.record import replace
from rules.sea.fleets.limits import fleet_fault, ships_bought_by
from rules.sea.fleets.presets import PresetFleet
from rules.table.showing_lists import WEAPON_FIELDS, show_lists
from rules.units.own_rules import rule_key, with_own_rules


class ListLocked(Event):
    """A player locked their sealed list."""

    secrecy = "public"
    rules = ("secrets",)

    player: str
    waiting: tuple[Player, ...]
    vacant: tuple[Side, ...] = ()


class GuessesLocked(Event):
    """A list was locked with this many profiles still guessed."""

    secrecy = "lists"

    guessed: int


class LocksOpened(Event):
    """These players must lock their lists again."""

    secrecy = "public"
    rules = ("secrets",)

    players: tuple[Player, ...]
    is_illegal: bool = False  # if not, the rules have changed


def list_fault(state: State, seat: Seat) -> str | None:
    """Return why a player's list cannot be locked, or None. The state must show that list."""
    has_force = units_of(state, seat.side) or ships_bought_by(state, seat.side)
    if lacks_army(state, seat) or (state.kind != "sea" and not has_force):
        return "You have no army to lock. Paste one, or take a preset."
    return fleet_fault(state, seat)


def lock_list(play: Play, seat: Seat) -> None:
    """Lock a legal list. If it is the last, show them all."""
    # An undo can leave every list locked and none shown, and locking again then shows them.
    is_last = all(other.ready for other in play.state.seats) and all(map(play.state.players, SIDES))
    if seat.ready and not is_last:
        raise Refusal("Your list is locked already.", remedy=Remedy.SEE_STATUS)
    if fault := list_fault(play.state, seat):
        if play.state.kind == "sea":
            raise Refusal(fault, {"Preset fleet": PresetFleet()}, Remedy.GET_FLEET)
        raise Refusal(fault, {"Preset army": PresetArmy()})
    play.put_seat(replace(seat, ready=True))
    state = play.state
    waiting = tuple(other.player for other in state.seats if not other.ready)
    vacant = tuple(side for side in SIDES if not state.players(side))
    play.tell(ListLocked(seat.player.name, waiting, vacant))
    if not (waiting or vacant):
        show_locked_lists(play)
    elif guessed := [unit for unit in army_of(state, seat.side, seat.player.id) if unit.guessed]:
        play.tell(GuessesLocked(len(guessed)), *guessed)


def show_locked_lists(play: Play) -> None:
    """Show the lists, unless one has become illegal, as when it gained a departed ally's ships."""
    shown = Play(play.state, play.dice, play.player)
    show_lists(shown)
    if illegal := [seat for seat in play.state.seats if list_fault(shown.state, seat)]:
        _unlock(play, illegal, is_illegal=True)
    else:
        play.state = shown.state
        play.events += shown.events


def unlock_for_new_rules(play: Play) -> None:
    """Unlock every list after a switch has changed. Unlocking only illegal ones would tell."""
    _unlock(play, [seat for seat in play.state.seats if seat.ready], is_illegal=False)


def _unlock(play: Play, seats: list[Seat], is_illegal: bool) -> None:
    for seat in seats:
        play.put_seat(replace(seat, ready=False))
    if people := tuple(seat.player for seat in seats if seat.player != COMPUTER):
        play.tell(LocksOpened(people, is_illegal))


def check_sealed_lists(play: Play, before: State, public: State) -> None:
    """Refuse an order that has changed what sealed lists do not let its player change.

    `before` is the state that the order saw, and `public` is that state with its secrets closed.
    """
    after, seat = play.state, before.seat_of(play.player)
    if before.forces_are_fixed and after.forces_are_fixed and not is_referee(play):
        _check_forces_kept(before, after)
    elif seat and before.lists_are_sealed and after.lists_are_sealed:
        if changed := _redefined(public, after, Definitions.__struct_fields__):
            raise Refusal(
                f"Both sides' lists may rely on {join_words(changed)}, which cannot change while "
                "they are sealed. Define your own under another name."
            )
        if before.seats == after.seats and _forces(before) != _forces(after):
            _check_locked_lists(after, seat.side)


def _check_locked_lists(state: State, side: Side) -> None:
    if any(seat.ready and seat.side == side and list_fault(state, seat) for seat in state.seats):
        raise Refusal(
            "A locked list must stay legal, and that would not leave a legal one. Add before you "
            "remove, or replace the whole list.",
            remedy=Remedy.SEE_STATUS,
        )


def _check_forces_kept(before: State, after: State) -> None:
    if _forces(before) != _forces(after) or _redefined(before, after, WEAPON_FIELDS):
        raise Refusal(
            "The lists have been shown, so the forces are fixed.", remedy=Remedy.UNSEAL_LISTS
        )
    if before.options != after.options and any(
        fleet_fault(after, seat) and not fleet_fault(before, seat) for seat in after.seats
    ):
        raise Refusal(
            "That would make a fleet illegal, and the fleets are fixed.", remedy=Remedy.UNSEAL_LISTS
        )


def _redefined(before: State, after: State, fields: tuple[str, ...]) -> list[str]:
    """Return the names in these fields of the state whose definitions have changed or gone."""
    return [
        name
        for field in fields
        for name, old in getattr(before, field).items()
        if getattr(after, field).get(name) != old
    ]


def _forces(state: State) -> tuple[object, ...]:
    """Return every piece as its list gave it, without its place, orders, owner or defined rules."""
    ships = [
        replace(ship, pose=None, owner=None, awaits_substitute=False)
        for ship in state.platforms.values()
    ]
    return ships, [_as_listed(unit) for unit in state.units.values()]


def _as_listed(unit: Unit) -> Unit:
    unit = with_own_rules(Place().applied_to(StandingOrders().applied_to(unit)), {})
    return replace(
        unit,
        traits=tuple(sorted(unit.traits)),
        notes=tuple(sorted(map(rule_key, unit.notes))),
        owner=None,
        guessed=False,
        wizardry=Wizardry(),
        lost_rules=(),
        out_of_range=(),
        this_turn=UnitTurn(),
    )
