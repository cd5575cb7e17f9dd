"""The two registries that put events into words, and phrases that several features share.

Each feature registers an event's full wording with `tell`, and may register a shorter one, without
dice, for the status and the log.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import singledispatch
from typing import NamedTuple

from bot.ui.queries.general import Explain
from bot.ui.reply import Button
from rules.combat.contact import engaged_with
from rules.combat.out_of_command import MONSTER_BEHAVIOUR
from rules.core.characters import host_of
from rules.core.dice import ScoreRolls, Test, TotalTest
from rules.core.orders import Event
from rules.core.pieces import Side, enemy_of
from rules.core.state import Result, State
from rules.core.units import Unit
from rules.core.words import capitalise, count, half_inches, join_words, sounds_plural
from rules.data.special_rules import TRAITS
from rules.data.victory import WinSize
from rules.record import replace
from rules.table.turns import OrdersUngiven

MOST_FACES = 12  # in one roll, before they are only counted and left to Every roll
MOST_NAMES = 8  # in a list, before the rest are only counted
WIN_SIZES = {"minor": "a minor win", "solid": "a solid win", "massacre": "a massacre"}
HEIGHTS = {"ground": "", "high-ground": "on high ground", "flying-high": "flying high"}


class Combined:
    """Several events that are told together, such as a flight and the pursuit that caught it."""


class Advice(str):
    """A line of advice, which a message shows only once however many events give it."""

    __slots__ = ()


def without_repeated_hints(lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines, leaving out any hint that has been given already."""
    given: set[str] = set()
    for line in lines:
        if line not in given:
            yield line
        if isinstance(line, Advice):
            given.add(line)


@singledispatch
def tell(event: Event | Combined) -> Iterator[str]:
    """Yield the lines that describe an event in full, with its outcome first."""
    raise NotImplementedError(type(event).__name__)


def verb(event: Event, name: str, action: str) -> str:
    """Make an action such as "flee 6″" or "be caught" agree with the piece that has this name."""
    first, space, rest = action.partition(" ")
    if event.is_plural(name):
        first = "are" if first == "be" else first
    elif first in ("be", "have"):
        first = "is" if first == "be" else "has"
    elif re.search("[^aeiou]y$", first):
        first = f"{first[:-1]}ies"
    else:
        first += "es" if first.endswith(("s", "ch", "sh", "o")) else "s"
    return first + space + rest


def does(event: Event, name: str | None, *actions: str, last: str = "and") -> str:
    """Write a sentence like "Slingers flee and are caught", with no full stop.

    Each action starts with a verb in its plain form. With no name, the subject is "The unit".
    """
    name = name or "The unit"
    return f"{name} {join_words((verb(event, name, action) for action in actions), last)}"


def range_text(distance: float) -> str:
    """Write a distance rounded up to half an inch, so that it never seems within a limit."""
    return half_inches(math.ceil(round(distance * 2, 2)) / 2)


def round_distances(text: str) -> str:
    """Rewrite each distance in a course or a move to the nearest half inch."""
    return re.sub(r"(\d+\.\d+)″", lambda found: half_inches(float(found[1])), text)


def faces_text(faces: Sequence[int]) -> str:
    """Write a roll's faces, or only how many there were if they are too many to read."""
    return " ".join(map(str, faces)) if len(faces) <= MOST_FACES else f"{len(faces)} dice"


def signed(amount: int) -> str:
    """Write a number with a plus or a true minus sign."""
    return f"{amount:+}".replace("-", "−")


def percent(chance: float | Fraction) -> str:
    """Write a chance as a percentage, never rounded to a certainty that it is not."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "under 1%" if chance < 0.01 else "over 99%"
    return f"{float(chance):.0%}"


def roll_text(test: Test | ScoreRolls | TotalTest) -> str:
    """Write a roll's dice and the score that it needed, in brackets."""
    if isinstance(test, ScoreRolls):
        faces = faces_text(test.faces)
        faces += f", then {faces_text(test.again)}" if test.again else ""
        return f"({faces}, needs {test.needs}+)" if faces else "(no roll could pass)"
    if isinstance(test, TotalTest):
        throws = filter(None, (test.failed_first, test.faces))
        faces = ", then ".join("+".join(map(str, throw)) for throw in throws)
        faces += "".join(f", dropping a {face}" for face in test.dropped)
        needs = f"needs {signed(test.limit).lstrip('+')} or less"
        dice = f"{faces}, {needs}" if faces else f"{needs}, so no roll could pass"
        return f"({'; '.join(filter(None, (dice, _leadership_text(test))))})"
    return f"({test.rolled}, needs {test.needs}+)" if test.rolled else "(no roll could pass)"


def _leadership_text(test: TotalTest) -> str:
    """Write whose Leadership a test used, if not the unit's own, and the rules that changed it."""
    leader = test.leader and f"on {possessive(test.leader)} Leadership of {test.leadership}"
    lending = leader and [
        rule
        for rule in test.special_rules
        if rule in TRAITS and TRAITS[rule].has_effect("lends leadership")
    ]
    rules = (rule for rule in test.special_rules if rule not in (lending or ()))
    return ", ".join(filter(None, (leader, *rules)))


def possessive(name: str) -> str:
    """Write a name as the owner of something, like "Warboss's" or "Orcs'"."""
    if name.endswith(("'s", "’s", "'", "’")):
        return name
    return f"{name}'" if name.endswith("s") and sounds_plural(name) else f"{name}'s"


def at_range(what: str, distance: float, assumed: bool) -> str:
    """Write a weapon and its range, with a note if the range was assumed."""
    note = ", assumed since no range was given" if assumed else ""
    return f"{capitalise(what)} at {range_text(distance)}{note}"


def winner_text(winner: Side | None) -> str:
    """Write who won, or "a draw"."""
    return f"{winner} wins" if winner else "a draw"


def result_text(result: Result) -> str:
    """Say who won and by how much, or that it was by concession, whatever the score."""
    verdict = winner_text(result.winner)
    if result.how == "conceded" and result.winner:
        return f"{enemy_of(result.winner)} conceded, so {verdict}"
    return verdict + win_size_text(result.size)


def win_size_text(size: WinSize | None) -> str:
    """Write the size of a win in brackets, to follow who won, or nothing if it has no size."""
    return f" ({WIN_SIZES[size]})" if size else ""


def units_with_rules_applied(applied: int, units: int) -> str:
    """Say how many of some units have no rule that is left to the players."""
    have = "has" if 1 in (applied, units) else "have"
    return f"{applied} of {count(units, 'unit')} {have} every rule applied."


def unit_condition(state: State, unit: Unit) -> str:
    """Describe a unit's strength, what it is doing and where it stands."""
    if not unit.models:
        return "fled the battle" if unit.fled else "destroyed"
    host, enemies = host_of(state, unit), engaged_with(state, unit)
    lost = unit.models < unit.full_strength
    parts = (
        f"{unit.models} of {unit.full_strength} models" if lost else count(unit.models, "model"),
        unit.handlers and count(unit.handlers_left, "handler"),
        unit.wounded and f"{'one ' if unit.models > 1 else ''}at {unit.wounds_left} wounds",
        host is not unit and f"with {host.name}",
        host.fleeing and "fleeing",
        enemies and host is unit and f"fighting {join_words(enemy.name for enemy in enemies)}",
        is_jammed(state, unit) and "jammed",
        *battle_marks(unit),
        *spell_marks(state, unit),
        unit_place(state, unit),
    )
    return ", ".join(str(part) for part in parts if part)


def battle_marks(unit: Unit) -> Iterator[str]:
    """Yield what the battle has done to a unit, such as stupidity or the loss of its standard."""
    if unit.machine_lost:
        yield f"machine {unit.machine_lost}"
    elif unit.machine_wounded:
        yield f"machine at {unit.machine_wounds_left} wounds"
    if unit.mount and unit.mount_wounded:
        yield f"monster at {unit.mount.wounds - unit.mount_wounded}/{unit.mount.wounds} wounds"
    if unit.is_stupid:
        yield "stupid this turn"
    if unit.this_turn.squabbling:
        yield "squabbling this turn"
    if unit.returns_at:
        yield "off the table in pursuit"
    if unit.riderless in MONSTER_BEHAVIOUR:
        yield f"has no rider and {MONSTER_BEHAVIOUR[unit.riderless]}"
    known = TRAITS | dict(unit.own_rules)
    used = [rule for rule in unit.lost_rules if rule in known and known[rule].once]
    if used:
        yield f"{join_words(used)} used"
    if lost := [rule for rule in unit.lost_rules if rule not in used]:
        yield f"{join_words(lost)} lost"
    if unit.captured_standards:
        yield count(len(unit.captured_standards), "captured standard")
    if unit.out_of_range:
        yield f"out of range of the {join_words(unit.out_of_range)}"


def spell_marks(state: State, unit: Unit) -> Iterator[str]:
    """Yield each spell that is on a unit, with when it ends."""
    for one in {one.spell: one for one in unit.enchantments}.values():
        if one.last_turn is None:
            yield f"{one.spell} {'while it is in play' if one.in_play else 'for the battle'}"
        elif one.last_turn <= state.turn:
            yield f"{one.spell} until this turn ends"
        else:
            side = replace(state, turn=one.last_turn).active
            yield f"{one.spell} until {side}'s next turn ends"


def is_jammed(state: State, unit: Unit) -> bool:
    is_waiting = unit.jammed_through is not None and state.turn <= unit.jammed_through
    return is_waiting and not unit.machine_lost


def unit_place(state: State, unit: Unit) -> str:
    """Describe a unit's height, and the terrain that it is inside or beside."""
    parts = (
        HEIGHTS[unit.position],
        unit.inside and f"inside {state.sections[unit.inside].label}",
        unit.beside and f"beside {join_words(state.sections[near].label for near in unit.beside)}",
    )
    return ", ".join(str(part) for part in parts if part)


def why_button(*keys: str) -> Button:
    """Return a Why? button that explains the help topics with these keys."""
    return Button("Why?", Explain(keys))


class SummaryItem(NamedTuple):
    """One part of a summary. Items with the same heading are merged into a counted list."""

    alone: str  # used when there is only one item
    heading: str  # used for several items, with {} where their number goes
    name: str


@singledispatch
def summarise(event: Event | Combined) -> Iterator[str | SummaryItem]:
    """Yield what an event changed, without dice, for the status and the log.

    The default is the event's first line, so register a handler if that shows dice or omits a
    change.
    """
    yield next(tell(event))


def turn_title(state: State) -> str:
    """Return the round and whose turn it is, or else the game's result."""
    return f"Game over: {result_text(state.result)}" if state.result else picture_title(state)


def picture_title(state: State) -> str:
    """Return a title that is short enough to stand beside the weather on a map."""
    if state.result:
        return f"Game over: {winner_text(state.result.winner)}"
    return f"Round {state.round}, {state.active}'s turn" if state.turn else "Set-up"


def ungiven_order_lines(left: OrdersUngiven) -> Iterator[str]:
    """Yield a line for each kind of order that some units have not been given this turn."""
    kinds = {
        "Can still charge": left.charge,
        "Not moved": left.move,
        "Can still cast": left.cast,
        "Can still shoot": left.shoot,
    }
    for kind, names in kinds.items():
        if names:
            yield f"• {kind}: {join_words(names, most=MOST_NAMES)}."
