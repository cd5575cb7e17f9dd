"""Names the rules that are left to the players, on each page and result where they could matter."""

from collections.abc import Iterable, Iterator

from bot.ui.markup import small
from rules.combat.fear import FearTested
from rules.combat.leadership import LeadershipTested
from rules.combat.missile_fire import UnitShot
from rules.combat.panic import PanicTested
from rules.combat.rallying import RallyTested
from rules.core.characters import characters_with
from rules.core.orders import Event
from rules.core.pieces import Section
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.data.rules_left import RULES_LEFT, Occasion
from rules.land.charges import UnitCharged
from rules.land.close_combat import Fought
from rules.land.declared_hits import HitsDeclared
from rules.land.psychology import StupidityTested
from rules.land.rule_attacks import RuleUsed
from rules.land.war_machines import MachineFired
from rules.units.vocabulary import mentions

ROOM = 130  # characters
# A piece, and what it takes part in. With no occasion, all of its rules are named.
Part = tuple[Unit | Section, Occasion | None]


def could_matter(rule: str, occasion: Occasion) -> bool:
    """Return whether a rule could matter on this occasion, as far as its name shows."""
    kinds = [kind for kind in RULES_LEFT.kinds if mentions(rule, kind.words)]
    return not kinds or any(occasion in kind.matters for kind in kinds)


def rules_left_lines(state: State, parts: Iterable[Part]) -> list[str]:
    """Return one small line with the rules that could matter here, or no line if there are none."""
    owners: dict[str, dict[str, None]] = {}
    for piece, occasion in parts:
        if isinstance(piece, Unit):
            for unit in (piece, *(c for c in characters_with(state, piece) if c.models)):
                for rule in unit.notes:
                    if not occasion or could_matter(rule, occasion):
                        owners.setdefault(rule, {})[unit.name] = None
    rules = [(rule, join_words(names, most=2)) for rule, names in owners.items()]
    wordings = (_wording(rules, shown) for shown in range(min(len(rules), ROOM), 0, -1))
    fitting = next((line for line in wordings if len(line) <= ROOM), None)
    return [small(fitting or _wording(rules, 1))] if rules else []


def _wording(rules: list[tuple[str, str]], shown: int) -> str:
    """Write the first of these rules, each with whose it is, and count the rest."""
    by_owner: dict[str, list[str]] = {}
    for rule, owner in rules[:shown]:
        by_owner.setdefault(owner, []).append(rule)
    groups = [f"{', '.join(names)} ({owner})" for owner, names in by_owner.items()]
    more = [f"and {len(rules) - shown} more"] if rules[shown:] else []
    return f"Left to you: {'; '.join([*groups, *more])}."


def attack_parts(unit: Unit, target: Unit | Section, phase: Phase) -> list[Part]:
    """Return what a charge or a shot is to the unit that makes it, and to its target."""
    if phase == "charges":
        return [(unit, "charge"), (target, "charge")]
    return [(unit, "shot"), (target, "shot at")]


def result_rules_left_lines(state: State, events: Iterable[Event]) -> list[str]:
    """Return the line of unapplied rules for these charges, fights, shots and tests."""
    return rules_left_lines(state, (part for event in events for part in _parts(state, event)))


def _parts(state: State, event: Event) -> Iterator[Part]:
    for place, piece in enumerate(event.about):
        if (unit := state.units.get(piece)) and (occasion := _occasion(event, not place)):
            yield unit, occasion


def _occasion(event: Event, is_first: bool) -> Occasion | None:
    """Return what an event is to a unit that it names. The first named shoots or takes the test."""
    match event:
        case UnitCharged():
            return "charge"
        case Fought():
            return "fight"
        case UnitShot() | MachineFired() | RuleUsed():
            return "shot" if is_first else "shot at"
        case HitsDeclared():
            return "shot at"
        case LeadershipTested() | PanicTested() | FearTested() | RallyTested() | StupidityTested():
            return "test" if is_first else None
    return None
