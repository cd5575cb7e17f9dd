"""The wording of the events that move scouts before the battle."""

from collections.abc import Iterator

from bot.ui.narration import MOST_NAMES, does, tell
from rules.board.positions import write_pose
from rules.core.pieces import enemy_of
from rules.core.words import join_words
from rules.table.moving_scouts import ScoutsMadeRoom, ScoutsParted, ScoutsRecalled


@tell.register
def _tell_scouts_recalled(event: ScoutsRecalled) -> Iterator[str]:
    outcome = (
        f"{does(event, event.unit, 'return')} to the deployment zone, at {write_pose(event.pose)}"
        if event.pose
        else f"{does(event, event.unit, 'leave')} the map, as the deployment zone is full"
    )
    yield f"No longer able to scout there, {outcome}."


@tell.register
def _tell_scouts_parted(event: ScoutsParted) -> Iterator[str]:
    rolls = ", then ".join(f"Red {red}, Blue {blue}" for red, blue in event.faces)
    yield (
        f"The two sides' scouts were too close. {event.winner} wins the roll-off ({rolls}), so "
        f"{enemy_of(event.winner)} moves {join_words(event.moved, most=MOST_NAMES)} away."
    )


@tell.register
def _tell_scouts_made_room(event: ScoutsMadeRoom) -> Iterator[str]:
    names = join_words(event.moved, most=MOST_NAMES)
    yield f"{names} had no room to scout there, and moved to the nearest legal place."
