"""Has the computer deploy its army again when the conditions that it deployed for have changed."""

from rules.board.unit_positions import take_off_map
from rules.core.orders import Play
from rules.core.players import COMPUTER
from rules.core.state import State
from rules.land.army import units_of
from rules.record import replace
from rules.table.secrets import close_secrets, open_pieces
from rules.weather.tables import weather_name


def reopen_computers_deployment(play: Play, before: State) -> None:
    """Lift the computer's army and take back its Ready, if a player has changed the conditions."""
    state, seat = play.state, play.state.seat_of(COMPUTER)
    if not (seat and state.has_land_map) or state.turn or state.result or play.player == COMPUTER:
        return
    old_army, new_army = ({unit.id for unit in units_of(at, seat.side)} for at in (before, state))
    is_new_army = old_army != new_army and not before.lists_are_sealed
    if not (before.seat_of(COMPUTER) and (is_new_army or _terms(before) != _terms(state))):
        return
    play.state = open_pieces(state, seat.side)
    for unit in units_of(play.state, seat.side):
        take_off_map(play, unit)
    if not state.lists_are_sealed:  # until they are shown, Ready only locks a list
        play.put_seat(replace(seat, ready=False))
    play.state = close_secrets(play.state)


def _terms(state: State) -> object:
    return state.sections, weather_name(state), state.level
