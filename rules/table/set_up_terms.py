"""Ready means ready for this game: a change to its terms withdraws the others' Ready."""

from typing import Literal

from rules.core.orders import Event, Play
from rules.core.pieces_turn_records import SectionTurn, UnitTurn
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.data.weather import weather_name
from rules.record import replace

Term = Literal["fleets", "units", "guns", "terrain", "switches", "weather", "wind", "level"]


class ReadyWithdrawn(Event):
    rules = ("seats",)

    players: tuple[Player, ...]
    changed: tuple[Term, ...] = ()


def withdraw_ready(play: Play, before: State) -> None:
    """The computer is ready for anything, and its own set-up is part of what was asked for."""
    others = (s for s in play.state.seats if s.player.id not in (play.player.id, COMPUTER.id))
    ready = [seat for seat in others if seat.ready]
    if not ready or play.state.turn or play.player == COMPUTER:
        return
    old, new = _terms(before), _terms(play.state)
    if changed := tuple(term for term in new if new[term] != old[term]):
        for seat in ready:
            play.put_seat(replace(seat, ready=False))
        play.tell(ReadyWithdrawn(tuple(seat.player for seat in ready), changed))


def _terms(state: State) -> dict[Term, object]:
    """Deployment is no part of them, or set-up would never end."""
    ships = [replace(p, pose=None, owner=None, minded=False) for p in state.platforms.values()]
    units = [replace(unit, this_turn=UnitTurn(), owner=None) for unit in state.units.values()]
    sections = [replace(each, this_turn=SectionTurn()) for each in state.sections.values()]
    return {
        "fleets": (ships, [unit for unit in units if unit.home]),
        "units": [
            replace(
                unit,
                front=None,
                position="ground",
                inside=None,
                beside=(),
                reaction=None,
                pursues=True,
                width=None if state.has_field else unit.width,
                joined=None if state.has_field else unit.joined,
            )
            for unit in units
            if not unit.home
        ],
        "guns": (state.own_machines, state.own_missiles, state.land_machines),
        "terrain": (sections, state.scenario and state.scenario.land),
        "switches": state.options,
        "weather": weather_name(state),
        "wind": (state.wind, state.current),
        "level": state.level,
    }
