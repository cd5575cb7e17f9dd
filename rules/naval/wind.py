"""Wind and current."""

from rules.play import Event, Play
from rules.warship import WARSHIP, Direction


class FlowRolled(Event):
    rules = ("wind",)

    what: str
    rolled: int
    toward: Direction


def roll_wind(play: Play) -> None:
    """Roll whichever of the two the game does not have yet."""
    for what, flow in (("wind", play.state.wind), ("current", play.state.current)):
        if flow is None:
            face = play.dice.roll()
            toward = WARSHIP.flow[face - 1]
            play.update(**{what: toward})
            play.tell(FlowRolled(what, face, toward))
