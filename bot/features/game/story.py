"""Writes the text of a run of orders, and summarises those that no person gave."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.features.armies.narration import army_in_brief
from bot.features.game.narration.entries import (
    brief_event_lines,
    event_lines,
    fleet_in_brief,
    moves_in_brief,
    one_line_summary,
    troops_in_brief,
)
from bot.features.land.rules_left import result_rules_left_lines
from bot.features.weather.narration import without_repeated_weather
from bot.stored_records import Entry, Step
from bot.ui.markup import bold, small
from bot.ui.narration import result_text, without_repeated_hints
from rules.ai.sea.fleet_choice import NoShipsBought
from rules.armies.importing import ArmyMustered
from rules.core.orders import Event
from rules.core.players import COMPUTER, computer_player
from rules.core.state import State
from rules.magic.choosing_spells import SpellsChosen, SpellSwapped
from rules.record import replace
from rules.sea.fleets.deployment import Deployed
from rules.sea.fleets.importing import FleetAdded
from rules.sea.movement import Sailed
from rules.table.ending import GameEnded
from rules.table.locking_lists import ListLocked
from rules.table.new_game import Paired
from rules.table.random_terrain import BattlefieldLaid
from rules.table.seats import Joined, Readied
from rules.table.set_up import ReadyWithdrawn
from rules.table.turn_clock import THE_CLOCK, TimeRanOut
from rules.table.turns import TurnBegan

SHORT_SEAL = 16
SET_UP_EVENTS = (
    ArmyMustered,
    FleetAdded,
    NoShipsBought,
    Deployed,
    Readied,
    ListLocked,
    SpellsChosen,
    SpellSwapped,
)


def story_lines(steps: Sequence[Step], brief: bool) -> Iterator[str]:
    """Yield the text for a run of steps, with the weather and each hint given only once.

    If `brief`, the computer's orders and a one-tap set-up are summarised.
    """
    events = [event for _, entry in steps for event in entry.events]
    kept = {id(event) for event in without_repeated_weather(events)}
    # That a player is ready, and who is awaited, is out of date once another order follows.
    kept -= {id(e) for _, entry in steps[:-1] for e in entry.events[:-1] if isinstance(e, Readied)}
    if any(isinstance(event, Paired) for event in events):  # the checklist shows who sits where
        kept -= {id(event) for event in events if isinstance(event, Joined)}
    trimmed = [
        (game, replace(entry, events=[e for e in entry.events if id(e) in kept]))
        for game, entry in steps
    ]
    runs = groupby(trimmed, lambda step: brief and step[1].player == THE_CLOCK)
    yield from without_repeated_hints(
        line
        for is_late, run in runs
        for line in (_late_orders_in_brief(list(run)) if is_late else _step_lines(list(run), brief))
    )
    if steps:
        yield from result_rules_left_lines(steps[-1][0].state, events)


def _step_lines(steps: Sequence[Step], brief: bool) -> Iterator[str]:
    computer_plays = computers_plays(steps) if brief else []
    opening = any(entry.version == 1 for _, entry in steps)
    # "The admiral has played" goes before this entry. It comes first, so that the ping shows it,
    # unless a new game has to be introduced.
    heading_entry = (computer_plays[0] if opening else steps[0][1]) if computer_plays else None
    at_once = brief and opening and bool(steps[-1][0].state.turn)  # set-up and all, at one tap
    summarised = [entry for _, entry in steps if brief and entry.player == COMPUTER]
    moves = [entry for entry in summarised if isinstance(entry.events[0], Sailed)]
    on_land = bool(computer_plays) and steps[-1][0].state.has_land_map
    land_orders = [
        entry for entry in computer_plays if on_land and not _begins_turn_or_ends_game(entry)
    ]
    for game, entry in steps:
        if entry is heading_entry:
            yield bold(_computers_heading(steps[-1][0].state))
        if land_orders and entry is heading_entry and not opening and entry.player != COMPUTER:
            yield f"• {one_line_summary(entry.events)}"  # the start of the General's turn
            continue
        if entry in land_orders:
            if entry is land_orders[0]:
                yield from troops_in_brief(land_orders)
            continue
        if moves and entry is moves[0]:
            yield from moves_in_brief(move.events[0] for move in moves)
        if _is_outdated_wait(entry, steps):
            continue
        if entry in summarised and _is_replaced_fleet(steps[-1][0].state, entry.events[0]):
            continue
        yield from _entry_lines(entry.events, at_once, entry in summarised, bool(computer_plays))
        if entry.version == 1:
            seal = game.seal[:SHORT_SEAL]
            yield small(f"The dice are sealed as {seal}, to be checked at the end.")


def _entry_lines(
    events: Sequence[Event], at_once: bool, is_summarised: bool, fights_in_brief: bool
) -> Iterator[str]:
    """Yield one entry's text. `at_once` says that it is part of a set-up that took one tap."""
    first, spells = events[0], [event for event in events if isinstance(event, SpellsChosen)]
    is_brief = at_once or (is_summarised and isinstance(first, ArmyMustered))
    if is_brief and (line := _set_up_line(first)):
        yield line
    elif at_once and spells:  # they go ahead of any turn that then began
        yield from event_lines(spells)
        yield from brief_event_lines([event for event in events if event not in spells])
    elif is_summarised:
        yield from brief_event_lines(events)
    else:
        yield from event_lines(events, fights_in_brief)


def _set_up_line(event: Event) -> str | None:
    """Write a new fleet, army or battlefield on one line. Return None for any other event."""
    match event:
        case FleetAdded():
            return fleet_in_brief(event)
        case ArmyMustered():
            return army_in_brief(event)
        case BattlefieldLaid():
            return event_lines([event])[0]
    return None


def _is_outdated_wait(entry: Entry, steps: Sequence[Step]) -> bool:
    """Return whether an entry only says who is awaited, and another of these steps follows it."""
    return isinstance(entry.events[-1], Readied | ListLocked) and entry is not steps[-1][1]


def _is_replaced_fleet(state: State, event: Event) -> bool:
    """Return whether an event added a fleet that has since been given up for another."""
    ships = event.about if isinstance(event, FleetAdded) else ()
    return bool(ships) and state.platforms.keys().isdisjoint(ships)


def _computers_heading(state: State) -> str:
    """Return the heading of the computer's turn, with the result if that turn ended the game."""
    played = f"The {computer_player(state.has_land_map).name.lower()} has played"
    return f"{played}. Game over: {result_text(state.result)}" if state.result else played


def _begins_turn_or_ends_game(entry: Entry) -> bool:
    return any(isinstance(event, TurnBegan | GameEnded) for event in entry.events)


def computers_plays(steps: Sequence[Step]) -> list[Entry]:
    """Return the entries of the computer's orders, other than setting up."""
    own = (entry for _, entry in steps if entry.player == COMPUTER)
    return [entry for entry in own if not isinstance(entry.events[0], SET_UP_EVENTS)]


def _late_orders_in_brief(steps: Sequence[Step]) -> Iterator[str]:
    """Summarise a run of the orders that were given for players whose time had run out."""
    for is_play, run in groupby(steps, _is_play):
        entries = [entry for _, entry in run]
        if is_play:
            yield from _plays_in_brief(steps[-1][0].state, entries)
            continue
        for entry in entries:
            if line := _set_up_line(entry.events[0]):
                yield line
                yield from event_lines([e for e in entry.events if isinstance(e, ReadyWithdrawn)])
            elif not _is_outdated_wait(entry, steps):
                yield from event_lines(entry.events, fights_in_brief=True)


def _is_play(step: Step) -> bool:
    """Return whether a step is an order within a turn, such as a move or a shot."""
    game, entry = step
    is_headline = isinstance(entry.events[0], TimeRanOut) or _begins_turn_or_ends_game(entry)
    return bool(game.state.turn) and not is_headline


def _plays_in_brief(state: State, plays: Sequence[Entry]) -> Iterator[str]:
    if state.kind != "sea":
        yield from troops_in_brief(plays)
        return
    yield from moves_in_brief(entry.events[0] for entry in plays)
    for entry in plays:
        yield from brief_event_lines(entry.events)
