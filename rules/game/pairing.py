"""Opening a game whose players have agreed to it beforehand."""

from rules.base.record import replace
from rules.game.identity import known_as
from rules.game.opening import NewGame
from rules.game.seats import take_seat
from rules.model.play import Event, Order, Play
from rules.model.players import Player
from rules.model.state import LeagueGame


class Paired(Event):
    rules = ("seats",)

    players: tuple[Player, ...]


class OpenPaired(Order):
    terms: NewGame
    red: Player
    blue: Player
    league: bool = False

    def carry_out(self, play: Play) -> None:
        self.terms.carry_out(play)
        take_seat(play, self.red, "Red")
        take_seat(play, known_as(play.state, self.blue), "Blue")
        play.state = replace(play.state, reserved_for=(self.red.id, self.blue.id))
        if self.league:
            play.state = replace(play.state, league=LeagueGame(tuple(play.state.sections)))
        play.tell(Paired(play.state.people()))
