"""Wind and current: rolling them, correcting them, and the wind's effect on speed."""

from rules.board.geometry import turn_between
from rules.core.orders import Corrected, Event, Order, Play
from rules.core.pieces import Ship
from rules.core.state import State
from rules.data.sea import BEARINGS, WARSHIP, Direction
from rules.record import replace

ARROWS: dict[Direction, str] = {"north": "↑", "east": "→", "south": "↓", "west": "←"}


class WindOrCurrentRolled(Event):
    """The direction of the wind or of the current was rolled."""

    secrecy = "public"
    rules = ("wind",)

    what: str  # "wind" or "current"
    rolled: int
    toward: Direction


def roll_wind(play: Play) -> None:
    """Roll the wind and the current, skipping either that the game already has."""
    wind = play.state.wind or _roll_direction(play, "wind")
    current = play.state.current or _roll_direction(play, "current")
    play.state = replace(play.state, wind=wind, current=current)


def _roll_direction(play: Play, what: str) -> Direction:
    face = play.dice.to(what).one()
    play.tell(WindOrCurrentRolled(what, face, WARSHIP.flow[face - 1]))
    return WARSHIP.flow[face - 1]


class SetWind(Order):
    """Set the direction of the wind, the current or both by hand."""

    is_correction = True

    wind: Direction | None = None
    current: Direction | None = None

    def describe(self, state: State) -> str:
        return "change the wind or current"

    def carry_out(self, play: Play) -> None:
        old = _describe_wind_and_current(play.state)
        play.state = replace(
            play.state,
            wind=self.wind or play.state.wind,
            current=self.current or play.state.current,
        )
        new = _describe_wind_and_current(play.state)
        if new == old:  # this is not refused, as the dice may have given just what was asked for
            play.tell(Corrected(play.player.name, "the sea", ()))
        else:
            play.record_correction("the sea", old, new)


def _describe_wind_and_current(state: State) -> dict[str, str]:
    flows = {"wind": state.wind, "current": state.current}
    return {what: describe_flow(flow) if flow else "none" for what, flow in flows.items()}


def describe_flow(direction: Direction) -> str:
    """Return a direction in words, like "toward the north ↑"."""
    return f"toward the {direction} {ARROWS[direction]}"


def wind_bonus(state: State, ship: Ship, heading: float) -> int:
    """Return the inches that the wind adds to a ship's speed on this heading, or takes off it."""
    if not ship.sails or not state.wind:
        return 0
    off_the_wind = round(abs(turn_between(BEARINGS[state.wind], heading)), 2)
    if off_the_wind <= WARSHIP.wind_arc:
        return WARSHIP.wind_speed
    return -WARSHIP.wind_speed if off_the_wind >= 180 - WARSHIP.wind_arc else 0
