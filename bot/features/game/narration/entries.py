"""Puts a whole entry's events into words: in full, in brief, or on one line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.features.combat.close_combat import (
    boarding_lines,
    boarding_outcome,
    hides_attacks,
    split_assault,
)
from bot.features.fire.narration import fire_count_lines
from bot.features.game.narration.game import score_line
from bot.features.land.narration import combine_land_events
from bot.features.sea.narration import count_hulls
from bot.features.weather.narration import without_repeated_weather
from bot.stored_records import Entry
from bot.ui.markup import BOLD, SMALL, bold
from bot.ui.narration import (
    MOST_FACES,
    MOST_NAMES,
    SummaryItem,
    summarise,
    tell,
    without_repeated_hints,
)
from rules.combat.lightning import LightningRolled
from rules.combat.missile_fire import UnitShot
from rules.combat.panic import PanicTested
from rules.combat.wounds import PassengerThrown, RiderSlain
from rules.core.orders import Event
from rules.core.words import join_words, number
from rules.fire.spreading import BurnTested, IgnitionTested, NoNeighbours
from rules.land.movement import UnitMoved
from rules.land.pursuit import Overran, Pursued, RestraintDecided
from rules.land.pursuit_moves import FreshEnemyHint, PursuitBlocked
from rules.land.slain_riders import MonsterTested
from rules.sea.boarding import BoardingFought, Grappled
from rules.sea.damage import ShipLost
from rules.sea.fleets.deployment import Deployed
from rules.sea.fleets.importing import FleetAdded
from rules.sea.gunnery.broadside import ShipConditionReported, Volley
from rules.sea.movement import Sailed
from rules.sea.ship_fires import ShipBurned
from rules.table.ending import GameEnded
from rules.table.seats import Left, Readied
from rules.table.turns import RolledOff, TurnBegan
from rules.units.profiles import CharacteristicRolled
from rules.weather.rolling import ChangeTested, FlurriesRolled, WeatherStands


def is_uneventful(event: Event) -> bool:
    """Return whether an event left everything as it was."""
    match event:
        case BurnTested():
            return event.test.passed
        case IgnitionTested() | ShipBurned() | ChangeTested():
            return not event.test.passed
        case FlurriesRolled():
            return not event.becomes
        case LightningRolled():
            return not event.blows
    return isinstance(event, WeatherStands)


@summarise.register
def _summarise_without_small_print(event: Left | Sailed | UnitMoved) -> Iterator[str]:
    yield from (line for line in tell(event) if not line.startswith(SMALL))


@summarise.register
def _summarise_rolled_off(event: RolledOff) -> Iterator[str]:
    yield f"{event.first} goes first"


@summarise.register
def _summarise_game_ended(event: GameEnded) -> Iterator[str]:
    yield next(tell(event))
    if event.prizes:
        yield f"Score: {score_line(event.prizes)}"


def headline_first(events: Sequence[Event]) -> list[Event]:
    """Sort events so that a new turn comes first, unless the game ends in it.

    Random characteristics, slain riders and thrown passengers go last, after their causes.
    """
    over = any(isinstance(event, GameEnded) for event in events)
    last = CharacteristicRolled | RiderSlain | PassengerThrown | MonsterTested
    outcomes = sorted(events, key=lambda event: isinstance(event, last))
    return sorted(outcomes, key=lambda event: over or not isinstance(event, TurnBegan))


def event_lines(events: Sequence[Event], fights_in_brief: bool = False) -> list[str]:
    """Return the full wording of one entry's events."""
    assault, ordered = split_assault(headline_first(without_repeated_weather(events)))
    lines: list[str] = []
    for event in combine_land_events(ordered):
        if not isinstance(event, BoardingFought):
            lines += tell(event)
        elif fights_in_brief:
            lines.append(boarding_outcome(event, assault))
        else:
            lines += boarding_lines(event, assault)
    return list(without_repeated_hints([*lines[:1], *fire_count_lines(events), *lines[1:]]))


def hides_dice(entry: Entry) -> bool:
    """Return whether an entry's full wording may give counts in place of some dice's faces."""
    boardings = (event for event in entry.events if isinstance(event, BoardingFought))
    return len(entry.dice) > MOST_FACES or any(map(hides_attacks, boardings))


def attributed_summary(name: str, events: Sequence[Event]) -> str:
    """Return a one-line summary that starts with the name of the player who gave the order."""
    text = one_line_summary(events)
    return text if text.startswith((f"{name} ", f"{name}'s ")) else f"{name}: {text}"


def one_line_summary(events: Sequence[Event]) -> str:
    """Write everything that changed on one line. A turn's start omits what stayed the same."""
    assault, shown = split_assault(headline_first(events))
    if any(isinstance(event, TurnBegan) for event in shown):
        shown = [event for event in shown if not is_uneventful(event)]
    notes: list[str | SummaryItem] = []
    shown = [event for event in shown if not isinstance(event, NoNeighbours)] or shown
    for event in combine_land_events(shown):
        if isinstance(event, BoardingFought):
            notes.append(boarding_outcome(event, assault))
        else:
            notes += summarise(event)
    plain = (note.replace(BOLD, "").replace(SMALL, "").rstrip(".:") for note in _merge_items(notes))
    return f"{'. '.join(plain)}."


def _merge_items(notes: Sequence[str | SummaryItem]) -> Iterator[str]:
    """Merge items with the same heading into a count and names, placed where the first was."""
    lists: dict[str, list[SummaryItem]] = {}
    for note in notes:
        if isinstance(note, SummaryItem):
            lists.setdefault(note.heading, []).append(note)
    for note in notes:
        if isinstance(note, str):
            yield note
        elif items := lists.pop(note.heading, None):
            names = join_words((item.name for item in items), most=MOST_NAMES)
            yield f"{note.heading.format(len(items))}: {names}" if items[1:] else note.alone


def moves_in_brief(events: Iterable[Event]) -> list[str]:
    """Say in one line which ships moved. The map shows where to."""
    moved = [
        event.tag for event in events if isinstance(event, Sailed) and (event.cost or event.warped)
    ]
    return [f"• {join_words(dict.fromkeys(moved))} moved."] if moved else []


def troops_in_brief(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a line for each land order.

    Consecutive plain moves share one, since the map shows where they went.
    """
    for moving, run in groupby(entries, _is_plain_move):
        if moving:
            yield _plain_moves_line([entry.events[0] for entry in run])
        else:
            for entry in run:
                notable = [event for event in entry.events if _is_worth_summarising(event)]
                yield f"• {one_line_summary(notable or entry.events)}"


def _is_worth_summarising(event: Event) -> bool:
    """Return whether a turn's summary tells this event.

    It leaves out a passed panic test, and a pursuit or an overrun, which the map shows.
    """
    if isinstance(event, PanicTested):
        return not event.test.passed
    return not isinstance(
        event, Pursued | Overran | PursuitBlocked | RestraintDecided | FreshEnemyHint
    )


def _is_plain_move(entry: Entry) -> bool:
    first, *others = entry.events
    return isinstance(first, UnitMoved) and not (others or first.special)


def _plain_moves_line(events: Sequence[Event]) -> str:
    names_by_pace: dict[str, list[str]] = {"Marched": [], "Moved": [], "Held": []}
    for move in (event for event in events if isinstance(event, UnitMoved)):
        pace = "Held" if move.steps == "hold" else "Marched" if move.marched else "Moved"
        names_by_pace[pace].append(move.unit)
    sentences = (
        f"{pace}: {join_words(names, most=MOST_NAMES)}."
        for pace, names in names_by_pace.items()
        if names
    )
    return f"• {' '.join(sentences)}"


def fleet_in_brief(fleet: FleetAdded) -> str:
    """Write a new fleet's side, hulls and points on one line."""
    hulls = count_hulls(ship.kind for ship in fleet.ships)
    added, in_all = ("", "") if fleet.is_whole_fleet else (" added", " in all")
    return f"{bold(f'{fleet.side}:')} {hulls}{added} ({number(fleet.points)} points{in_all})."


def brief_event_lines(events: Sequence[Event]) -> list[str]:
    """Return a short wording of one of the computer's entries."""
    shown = [event for event in events if not isinstance(event, Deployed | Readied | Sailed)]
    if any(isinstance(event, TurnBegan | FleetAdded) for event in shown):
        return event_lines(shown, fights_in_brief=True)
    harmless = any(isinstance(e, Volley) and not any(gun.damage for gun in e.guns) for e in shown)
    if harmless or any(isinstance(event, ShipLost) for event in shown):
        shown = [event for event in shown if not isinstance(event, ShipConditionReported)]
    ending = [event for event in shown if isinstance(event, GameEnded)]
    assault, shown = split_assault(shown)
    parts = [_brief_outcome(event, assault) for event in shown if event not in ending]
    return [*([f"• {' '.join(parts)}"] if parts else []), *event_lines(ending)]


def _brief_outcome(event: Event, assault: Grappled | None) -> str:
    """Return an event's first line, with bold kept only for what an attack led to."""
    if isinstance(event, BoardingFought):
        return boarding_outcome(event, assault).replace(BOLD, "")
    line = next(tell(event))
    return f"{line.replace(BOLD, '')}." if isinstance(event, Volley | UnitShot) else line
