"""A league, as the store gives it to the rest of the bot."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.pieces import Side
from rules.core.players import Player
from rules.table.leagues_league import Entrant, Fixture
from rules.table.new_game import NewGame


class League(Struct, frozen=True):
    id: int
    channel: str
    server: str | None
    name: str
    organiser: Player
    terms: NewGame
    entrants: Sequence[Entrant] = ()
    fixtures: Sequence[Fixture] = ()  # all of them, once it has started
    ended: bool = False  # before its last game
    message: int | None = None  # that holds its table
    revision: int = 0
    trouble: str | None = None  # why its round cannot be opened
    announced: bool = False  # who has won it

    @property
    def round(self) -> int | None:
        """The first with a game still to decide."""
        return min((each.round for each in self.fixtures if not each.outcome), default=None)

    @property
    def is_over(self) -> bool:
        return self.ended or bool(self.fixtures and not self.round)

    @property
    def in_play(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.round == self.round and not each.outcome]

    def entrant(self, player: Player) -> Entrant | None:
        return next((each for each in self.entrants if each.player.id == player.id), None)

    def players(self, fixture: Fixture) -> dict[Side, Player]:
        by_number = {each.number: each.player for each in self.entrants}
        return {"Red": by_number[fixture.red], "Blue": by_number[fixture.blue]}

    def cause(self, fixture: Fixture) -> str:
        """Of the entry that opens a fixture's game. The trigger `fixture_opened` reads it."""
        return f"league-{self.id}-{fixture.number}"
