"""An order's result as a reply."""

from collections.abc import Iterator, Sequence

from bot.chart.scene import Scene
from bot.markup import small
from bot.narration.entry import lines_of
from bot.offers import offer
from bot.proceedings import LeaveAsked, Undone
from bot.queries.why import ExplainEntry, keys_of
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting, Step
from bot.store.records import Entry, Game
from rules import Player
from rules.game.ending import GameEnded
from rules.game.opening import GameOpened
from rules.naval.deployment import Deployed
from rules.naval.mustering import FleetMustered
from rules.state import COMPUTER
from rules.turn import ShotsUnfired, TurnBegan

PICTURED = (TurnBegan, GameOpened, GameEnded, FleetMustered, Deployed, Undone)
MOST_OFFERS = 15  # which leaves room for the buttons that every result has


class ShowEntry(Query):
    """An earlier result told again, for its later pages."""

    game: int
    version: int

    async def answer(self, sitting: Sitting) -> Reply:
        return Reply(list(_lines(*await sitting.look_back(self.game, self.version))), private=True)


def present(steps: Sequence[Step]) -> Reply:
    """Several steps are a game's end and the opening of the next."""
    game, entry = steps[-1]
    events, state = entry.events, game.state
    offers = [button for event in events for button in offer(event, game)]
    buttons = [button for button in offers if not button.primary][:MOST_OFFERS]
    if keys_of(events):
        buttons.append(Button("Why?", ExplainEntry(game.number, entry.version)))
    pictured = state.has_chart and any(isinstance(event, PICTURED) for event in events)
    warning = any(isinstance(event, ShotsUnfired) for event in events)
    return Reply(
        [line for step in steps for line in _lines(*step)],
        buttons + [button for button in offers if button.primary],
        private=warning,
        ok=not warning,
        pictures={"map.png": Scene(state)} if pictured else {},
        ping=[player for player in dict.fromkeys(_called(game, entry)) if player != COMPUTER],
        dice=[face for _, face in entry.dice],
        again=ShowEntry(game.number, entry.version) if len(steps) == 1 else None,
    )


def _lines(game: Game, entry: Entry) -> Iterator[str]:
    yield from lines_of(entry.events)
    if entry.version == 1:
        yield small(f"Dice seal: {game.seal}")
    if any(isinstance(event, GameEnded) for event in entry.events):
        yield small(f"Dice seed: {game.seed}")


def _called(game: Game, entry: Entry) -> Iterator[Player]:
    """Those whom the game now waits on because of this entry."""
    for event in entry.events:
        if isinstance(event, TurnBegan):
            yield from game.state.awaited()
        elif isinstance(event, LeaveAsked):
            yield from (judge for group in event.judges for judge in group)
        elif isinstance(event, Undone):
            yield from (each for each in game.state.awaited() if each.id != entry.player.id)
