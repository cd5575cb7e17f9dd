"""A character who charges out of his unit by himself."""

from rules.board.free_space import blockers_for, why_no_room
from rules.board.unit_positions import as_placed_on_map, take_off_map
from rules.combat.wounds import carried_by
from rules.core.characters import host_of
from rules.core.orders import Play
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace


def charger_for(state: State, unit: Unit) -> Unit:
    """Return who charges when this unit is told to, and where from.

    A character charges alone from his unit's front, unless he rides it or a spell is moving it.
    """
    host = host_of(state, unit)
    if host is unit:
        return unit
    if host.this_turn.magic_move or any(one.id == unit.id for one in carried_by(state, host)):
        return host
    placed = as_placed_on_map(state, unit)
    return replace(placed, width=placed.width or 1) if placed else unit


def leave_unit(play: Play, character: Unit) -> Unit:
    """Take a character out of his unit as his charge begins, and return him as he now is."""
    start = charger_for(play.state, character)
    play.mark_this_turn(host_of(play.state, character), character_charged=True)
    return play.change(character, joined=None, front=start.front, width=start.width)


def rejoin_unless_clear(play: Play, character: Unit, host: Unit, has_moved: bool) -> None:
    """Put a character back in his unit if his failed charge has not taken him clear of it."""
    character = play.current(character)
    if not character.models or character.fleeing or character.this_turn.charged == "arrived":
        return
    if not character.pose:
        play.change(character, joined=None if has_moved else host.id)
    elif why_no_room(character, character.pose, blockers_for(play.state, character)):
        take_off_map(play, play.change(character, joined=host.id))
