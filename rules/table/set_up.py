"""Works out what set-up still needs and from whom, and takes back Ready when the terms change."""

from typing import Literal

from rules.core.magic import Wizardry
from rules.core.orders import Event, Play
from rules.core.permissions import Viewpoint
from rules.core.pieces import SIDES, SectionTurn, UnitTurn
from rules.core.players import COMPUTER, Player, Seat
from rules.core.state import State
from rules.land.army import lacks_army
from rules.magic.choosing_spells import own_wizards, without_spells
from rules.record import replace
from rules.sea.fleets.limits import fleet_fault
from rules.table.locking_lists import list_fault
from rules.table.reinforcements import may_reinforce
from rules.weather.tables import weather_name

SetUpStep = Literal[
    "terrain", "seat", "weather", "fleet", "army", "reinforcements", "spells", "ready"
]
Term = Literal[
    "fleets", "units", "guns", "rules", "terrain", "switches", "weather", "wind", "level"
]


class ReadyWithdrawn(Event):
    """The game's terms changed, so these players must press Ready again."""

    rules = ("seats",)

    players: tuple[Player, ...]
    changed: tuple[Term, ...] = ()
    were_locked: bool = False  # the lists are sealed, so it is those that must be locked again


def is_setting_up(state: State) -> bool:
    """Return whether the game is in set-up. A table that nobody opened or joined has none."""
    return bool((state.scenario or state.seats) and not (state.turn or state.result))


def seats_without_fleets(state: State) -> list[Seat]:
    """Return the seats that do not yet have a legal fleet."""
    return [seat for seat in state.seats if fleet_fault(state, seat)]


def only_ready_is_left(state: State) -> bool:
    """Return whether both sides are seated and have their forces, so that only Ready is left."""
    return all(map(state.players, SIDES)) and not any(
        fleet_fault(state, seat) or lacks_army(state, seat) or may_reinforce(state, seat)
        for seat in state.seats
    )


def next_set_up_step(state: State, player: Player) -> SetUpStep | None:
    """Return the next step of set-up for this player, or None if they have nothing to do yet.

    The weather comes before a fleet, which may be picked to suit it. Ready waits for every fleet or
    army, because adding one would take it back.
    """
    seat = state.seat_of(player)
    if state.has_land_map and not state.sections and (state.is_open or (seat and not seat.ready)):
        return "terrain"
    if not seat:
        return None if all(map(state.players, SIDES)) else "seat"
    if not (state.weather or seat.ready):
        return "weather"
    if state.lists_are_sealed:
        return _next_sealed_step(state, seat)
    if fleet_fault(state, seat):
        return "fleet"
    if lacks_army(state, seat):
        return "army"
    if may_reinforce(state, seat):
        return "reinforcements"
    needs_forces = state.kind == "sea" or state.platforms or state.points
    if seat.ready or (needs_forces and not only_ready_is_left(state)):
        return None
    return "spells" if without_spells(own_wizards(Viewpoint(state, player))) else "ready"


def _next_sealed_step(state: State, seat: Seat) -> SetUpStep | None:
    """Return a player's next step while lists are sealed. Locking waits for nobody.

    Every player who has not locked has a step, so whom the game waits for gives nothing away.
    """
    if seat.ready:
        return None
    if list_fault(state, seat):
        return "fleet" if state.kind == "sea" or fleet_fault(state, seat) else "army"
    return "reinforcements" if may_reinforce(state, seat) else "ready"


def withdraw_ready(play: Play, before: State) -> None:
    """Take back the other players' Ready if this order changed what they had agreed to.

    The computer stays ready, because it accepts any terms. Its own set-up takes back nobody's
    Ready, because the player asked for that by choosing to play it.
    """
    others = (
        seat for seat in play.state.seats if seat.player.id not in (play.player.id, COMPUTER.id)
    )
    ready = [seat for seat in others if seat.ready]
    if not ready or play.state.turn or play.state.result or play.player == COMPUTER:
        return
    if changed := changed_terms(before, play.state):
        for seat in ready:
            play.put_seat(replace(seat, ready=False))
        players = tuple(seat.player for seat in ready)
        play.tell(ReadyWithdrawn(players, changed, before.lists_are_sealed))


def changed_terms(before: State, after: State) -> tuple[Term, ...]:
    """Return which of the terms that Ready agrees to differ between two states."""
    old, new = _agreed_terms(before), _agreed_terms(after)
    return tuple(term for term in new if new[term] != old[term])


def _agreed_terms(state: State) -> dict[Term, object]:
    """Return what a player agrees to by pressing Ready.

    Deployment and spells are left out. Otherwise each side's getting ready would take back the
    other's Ready, and set-up would never end.
    """
    ships = [
        replace(ship, pose=None, owner=None, awaits_substitute=False)
        for ship in state.platforms.values()
    ]
    units = [replace(unit, this_turn=UnitTurn(), owner=None) for unit in state.units.values()]
    sections = [replace(section, this_turn=SectionTurn()) for section in state.sections.values()]
    return {
        "fleets": (ships, [unit for unit in units if unit.serves_ship]),
        "units": [
            replace(
                unit,
                front=None,
                position="ground",
                inside=None,
                beside=(),
                reaction=None,
                pursues=True,
                guessed=False,
                wizardry=Wizardry(),
                width=None if state.has_land_map else unit.width,
                joined=None if state.has_land_map else unit.joined,
            )
            for unit in units
            if not unit.serves_ship
        ],
        "guns": (state.own_machines, state.own_missiles, state.land_machines),
        "rules": state.own_rules,
        "terrain": (sections, state.scenario and state.scenario.land),
        "switches": state.options,
        "weather": weather_name(state),
        "wind": (state.wind, state.current),
        "level": state.level,
    }


def waits_on(state: State) -> list[Player]:
    """Return whoever must answer a request, take their turn or get ready.

    A player who has made a request is waiting for its answer, and so holds nothing up.
    """
    asking = {request.motion.by.id for request in state.requests}
    unready = (player for player in holding_up_set_up(state) if player.id not in asking)
    return list(dict.fromkeys((*state.players_who_must_act(), *unready)))


def holding_up_set_up(state: State) -> list[Player]:
    """Return the players who are not ready, except any who must first see the other's force.

    While a side is empty, the game waits for a newcomer and not for anyone seated.
    """
    if not (is_setting_up(state) and all(map(state.players, SIDES))):
        return []
    unready = [seat.player for seat in state.seats if not seat.ready and seat.player != COMPUTER]
    return [player for player in unready if next_set_up_step(state, player)] or unready
