"""One order's result as a reply."""

from bot.chart.scene import Scene
from bot.narration.entry import lines_of
from bot.offers import offer
from bot.queries.why import ExplainEntry, keys_of
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from bot.store.records import Entry, Game
from rules.game.opening import GameOpened
from rules.naval.deployment import Deployed
from rules.naval.mustering import FleetMustered
from rules.turn import TurnBegan

PICTURED = (TurnBegan, GameOpened, FleetMustered, Deployed)
MOST_OFFERS = 15  # which leaves room for the buttons that every result has


class ShowEntry(Query):
    """An earlier result told again, for its later pages."""

    game: int
    version: int

    async def answer(self, sitting: Sitting) -> Reply:
        _, entry = await sitting.look_back(self.game, self.version)
        return Reply(lines_of(entry.events), private=True)


def present(game: Game, entry: Entry) -> Reply:
    pictured = game.state.has_chart and any(isinstance(e, PICTURED) for e in entry.events)
    offers = [button for event in entry.events for button in offer(event, game.state)]
    buttons = [button for button in offers if not button.primary][:MOST_OFFERS]
    if keys_of(entry.events):
        buttons.append(Button("Why?", ExplainEntry(game.number, entry.version)))
    return Reply(
        lines_of(entry.events),
        buttons + [button for button in offers if button.primary],
        dice=[face for _, face in entry.dice],
        picture=Scene(game.state) if pictured else None,
        again=ShowEntry(game.number, entry.version),
    )
