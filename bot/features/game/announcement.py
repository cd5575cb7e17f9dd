"""Writes the bulletin: the public checklist or turn record that is edited as play goes on.

It is written afresh from its entries each time, so an edit can safely be repeated.
"""

from collections.abc import Sequence

from bot.features.game.checklist import checklist_lines
from bot.features.game.narration.entries import event_lines, troops_in_brief
from bot.features.game.results import footer_lines, review_buttons
from bot.features.game.settled_requests import without_requests
from bot.features.game.story import story_lines
from bot.features.game.turn_clock import deadline_lines
from bot.features.land.decisions import question_lines
from bot.features.land.rules_left import result_rules_left_lines
from bot.stored_records import Entry, Game, Step
from bot.ui.fitting import fits_a_page
from bot.ui.markup import SMALL, bold, small
from bot.ui.narration import turn_title, without_repeated_hints
from bot.ui.next_steps import next_steps
from bot.ui.reply import Reply, Scene
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.words import count
from rules.weather.rolling import WeatherRolled


def bulletin_reply(
    head: Sequence[Step], added: Sequence[Entry], game: Game, turn: int, closed: bool, undone: int
) -> Reply | None:
    """Return the bulletin as it should now read, or None if it no longer fits one message.

    `head` is what it was first posted with, and `added` is what has happened since. Once it is
    `closed`, it keeps only the buttons that review the game. `undone` is how many orders were left
    out because they have been undone.
    """
    state, added = game.state, [entry for entry in added if entry.is_public]
    entries = [*(entry for entry_game, entry in head if entry_game.id == game.id), *added]
    head = [(then, entry) for then, entry in head if entry.is_public]
    added = without_requests(added)  # each has a message of its own, which is kept current
    setting_up = not turn and bool(state.seats or state.scenario)
    title = bold(turn_title(state) if turn or setting_up else "Before round 1")
    title += ", continued" if (turn or setting_up) and not undone else ""
    top = list(story_lines(head, brief=True)) if head else [title]
    if setting_up:
        rolled = (
            line
            for entry in added
            if isinstance(entry.events[0], WeatherRolled)
            for line in event_lines(entry.events)
        )
        bodies = [list(checklist_lines(state, (line for line in rolled if line.startswith(SMALL))))]
    else:
        added = [entry for entry in added if is_told_in_bulletin(state, entry)]
        # Off the bot's map, a shot's small print has the range, which the other side must check.
        full = [
            line
            for entry in added
            for line in (
                _lines_without_small_print(entry) if state.mapped else event_lines(entry.events)
            )
        ]
        brief, footer = (
            list(troops_in_brief(added)),
            footer_lines(state) if head and not undone else [],
        )
        # A turn on the land map is dozens of orders. The Every roll button shows their dice.
        bodies = [[*footer, *(brief if state.has_land_map else full)], brief]
        note = [small(f"{count(undone, 'order')} here {'was' if undone == 1 else 'were'} undone.")]
        left = result_rules_left_lines(state, (e for entry in added for e in entry.events))
        bodies = [[*lines, *left, *(note if undone else ())] for lines in bodies]
        bodies = [[*lines, *(() if closed else question_lines(game))] for lines in bodies]
    bodies = [[*lines, *(() if closed else deadline_lines(game))] for lines in bodies]
    body = next((lines for lines in bodies if fits_a_page([*top, *lines])), None)
    if body is None:
        return None
    has_dice = any(entry.dice for entry in entries)
    buttons = [*review_buttons(game, entries, summarised=has_dice)] if entries else []
    buttons += [] if closed else next_steps(game, entries[-1].player, in_full=True)
    # After an undo, the map is on the undo's own message.
    pictured = turn and state.can_be_drawn and not (closed and undone)
    return Reply(
        list(without_repeated_hints([*top, *body])),
        buttons,
        pictures={"map.png": Scene(state)} if pictured else {},
        ping=[] if setting_up or not head else _to_ping(state),
    )


def is_told_in_bulletin(state: State, entry: Entry) -> bool:
    """Return whether a turn's bulletin tells this result.

    On the bot's map it tells all of them, to explain its picture. On the players' own map it leaves
    out those that have a message of their own.
    """
    return state.mapped or entry.from_panel


def _lines_without_small_print(entry: Entry) -> list[str]:
    """Return an entry's lines without small print, except where only that shows the roll."""
    lines = event_lines(entry.events)
    return [
        line
        for line in lines
        if isinstance(entry.events[0], WeatherRolled) or not line.startswith(SMALL)
    ]


def _to_ping(state: State) -> list[Player]:
    return [player for player in state.players_to_move() if player != COMPUTER]
