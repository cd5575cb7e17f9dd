"""Opening a game whose players have agreed to it beforehand."""

from rules.core.orders import Event, Order, Play
from rules.core.players import Player
from rules.core.state import LeagueGame
from rules.record import replace
from rules.table.new_game import NewGame
from rules.table.seats import take_seat
from rules.table.seats_identity import known_as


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
