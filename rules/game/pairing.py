"""Opening a game whose players have agreed to it beforehand."""

from rules.game.identity import known_as
from rules.game.opening import NewGame
from rules.game.seats import take_seat
from rules.model.play import Event, Order, Play
from rules.model.players import Player


class Paired(Event):
    rules = ("seats",)

    players: tuple[Player, ...]


class OpenPaired(Order):
    terms: NewGame
    red: Player
    blue: Player

    def carry_out(self, play: Play) -> None:
        self.terms.carry_out(play)
        take_seat(play, self.red, "Red")
        take_seat(play, known_as(play.state, self.blue), "Blue")
        play.tell(Paired(play.state.people()))
