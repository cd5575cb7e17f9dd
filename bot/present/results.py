"""What came of one order, or of a run of them, as one reply."""

from collections.abc import Iterator, Sequence

from bot.present.narration.admiral import in_brief, moves_in_brief
from bot.present.narration.entry import lines_of
from bot.present.offers import offer
from bot.present.why import keys_of
from bot.protocol.history import Entry, Game, Step
from bot.protocol.markup import bold, small
from bot.protocol.queries import Retell
from bot.protocol.reply import Button, Reply
from bot.protocol.scene import Scene
from rules import Event, Player
from rules.game.ending import GameEnded
from rules.game.lapsing import RequestLapsed
from rules.game.opening import GameOpened
from rules.game.requests import ConsentAsked, ConsentRefused
from rules.game.rivalry import CorrectionAllowed
from rules.game.seats import Left, Readied
from rules.game.terms import ReadyWithdrawn
from rules.game.turn import TurnBegan
from rules.game.undoing import Undone
from rules.model.players import COMPUTER
from rules.naval.fleet.deployment import Deployed
from rules.naval.fleet.mustering import FleetMustered
from rules.naval.movement.sailing import Sailed

PICTURED = (TurnBegan, GameOpened, GameEnded, FleetMustered, Deployed, Undone)
MOST_OFFERS = 15  # which leaves room for the buttons that every result has


def present(steps: Sequence[Step]) -> Reply:
    """A run of steps may begin with the end of the channel's last game."""
    game = steps[-1][0]
    entries = [entry for each, entry in steps if each.number == game.number]
    events = [event for entry in entries for event in entry.events]
    span = (game.number, entries[0].version, entries[-1].version)
    offers = [button for event in _still_open(entries) for button in offer(event, game)]
    buttons = [button for button in offers if not button.primary][:MOST_OFFERS]
    if any(_is_computers_play(entry) and entry.dice for entry in entries):
        buttons.append(Button("Every roll", Retell(*span, "in full")))
    if keys_of(events):
        buttons.append(Button("Why?", Retell(*span, "why")))
    pictured = game.state.has_chart and any(isinstance(event, PICTURED) for event in events)
    warning = not entries[-1].is_public
    called = dict.fromkeys(
        player
        for entry in entries
        for event in entry.events
        for player in _called(game, entry, event)
    )
    return Reply(
        list(story_lines(steps, brief=True)),
        buttons + [button for button in offers if button.primary],
        private=warning,
        ok=not warning,
        pictures={"map.png": Scene(game.state)} if pictured else {},
        ping=[player for player in called if player != COMPUTER],
        dice=[face for _, entry in steps for _, face in entry.dice],
        shows=[(each.id, entry.version) for each, entry in steps if entry.is_public],
        again=Retell(*span) if len(entries) == len(steps) else None,
    )


def _still_open(entries: Sequence[Entry]) -> list[Event]:
    """The events whose choices have not been overtaken by a later turn, undo or ending."""
    events: list[Event] = []
    for entry in entries:
        overtakes = any(isinstance(e, TurnBegan | Undone | GameEnded) for e in entry.events)
        events = [*(() if overtakes else events), *entry.events]
    return [e for e in events if isinstance(e, GameEnded)] or events


def story_lines(steps: Sequence[Step], brief: bool) -> Iterator[str]:
    if brief and any(_is_computers_play(entry) for _, entry in steps):
        yield bold("The admiral has played")
    summed_up = [entry for _, entry in steps if brief and entry.player == COMPUTER]
    moves = [entry for entry in summed_up if isinstance(entry.events[0], Sailed)]
    for game, entry in steps:
        if moves and entry is moves[0]:
            yield from moves_in_brief(move.events[0] for move in moves)
        if isinstance(entry.events[-1], Readied) and entry is not steps[-1][1]:
            continue  # what it says the game waits for has since come
        yield from in_brief(entry.events) if entry in summed_up else lines_of(entry.events)
        if entry.version == 1:
            yield small(f"Dice seal: {game.seal}")
        if any(isinstance(event, GameEnded) for event in entry.events):
            yield small(f"Dice seed: {game.seed}")


def _is_computers_play(entry: Entry) -> bool:
    setting_up = isinstance(entry.events[0], FleetMustered | Deployed | Readied)
    return entry.player == COMPUTER and not setting_up


def _called(game: Game, entry: Entry, event: Event) -> Sequence[Player]:
    """Those who should hear of an event: above all, whoever the game now waits on."""
    state, actor = game.state, entry.player
    match event:
        case TurnBegan():
            return state.awaited()
        case ConsentAsked() if entry.version == game.version:
            return [judge for group in event.judges for judge in group]
        case RequestLapsed() | ConsentRefused() if event.motion.by.id != actor.id:
            return [event.motion.by]
        case CorrectionAllowed():
            return [actor]
        case GameEnded():
            return [each for each in state.players() if each.id != actor.id]
        case ReadyWithdrawn():
            return event.players
        case Left() if event.ships:
            return [each for each in state.awaited() if each.name == event.heir]
        case Undone():
            return [each for each in state.awaited() if each.id != actor.id or event.allowed_by]
    return ()
