"""The one way to change a game."""

from rules.dice import Dice
from rules.play import Event, Order, Play
from rules.state import Player, State

ANYONE = Player("", "Someone")


def apply(
    state: State, order: Order, dice: Dice, player: Player = ANYONE
) -> tuple[State, list[Event]]:
    """Return the game after `player` gives `order`, and what happened, or raise a `Refusal`."""
    play = Play(state, dice, player)
    order.carry_out(play)
    return play.state, play.events
