"""A listed unit's weapons."""

from collections.abc import Sequence

from rules.armies.listing import Entry, Row
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.data.core import CORE
from rules.parsing.names import fold, near_misses
from rules.units.traits_and_weapons import find_weapon, hand_weapon_names, weapon_names
from rules.units.vocabulary import ARMIES, WORDS, bare, by_key, ends_with, key, mentions

MISSILES = by_key({n: (*weapon_names(n), *ARMIES.weapons.get(n, ())) for n in CORE.missiles})
MACHINES = by_key({name: ARMIES.weapons.get(name, ()) for name in CORE.machines})
HAND_WEAPONS = by_key(
    {name: (*hand_weapon_names(name), *ARMIES.weapons.get(name, ())) for name in CORE.melee.weapons}
)


def names_machine(name: str) -> bool:
    return key(name) in MACHINES or ends_with(name, WORDS.machines)


def is_crew(unit: Unit) -> bool:
    """Whether it looks like a war machine and its crew, though the bot may not know the machine."""
    few = unit.full_strength <= 2 * CORE.gunnery.crew
    return (
        few and not {"character", "chariot"} & {*unit.traits} and names_machine(unit.weapon or "")
    )


def machine_of(entry: Entry, row: Row | None) -> str:
    """The list's name for a war machine: one that the bot knows, or else the most exact."""
    names = [*filter(names_machine, entry.options), *([row.name] if row else []), entry.book_name]
    return next((name for name in names if key(name) in MACHINES), names[0])


def missile_of(entry: Entry, guesses: list[str]) -> str | None:
    carried = [
        *(each for each in entry.options if key(each) in MISSILES),
        *(each for each in entry.options if ends_with(each, WORDS.missiles)),
        *filter(names_machine, entry.options),
    ]
    return _first(carried, "shoots", guesses)


def melee_of(entry: Entry, mounted: bool, guesses: list[str]) -> str | None:
    carried = [each for each in entry.options if key(each) in HAND_WEAPONS]
    usable = [each for each in carried if mounted or HAND_WEAPONS[key(each)] != "lance"]
    return _first(usable, "fights", guesses)


def _first(carried: Sequence[str], use: str, guesses: list[str]) -> str | None:
    if len(set(map(key, carried))) > 1:
        guesses.append(f"{use} with {quoted(bare(carried[0]))}, of its several weapons")
    return next(iter(carried), None)


def weapon_called(listed: str, guesses: list[str]) -> str | None:
    """The bot's name for a weapon. One that it does not know keeps its own."""
    if known := MISSILES.get(key(listed)) or MACHINES.get(key(listed)):
        return known
    name = fold(bare(listed))[: LIMITS.name_length].strip("* ")
    weapons = [*CORE.missiles, *CORE.machines]
    try:
        found: str | None = find_weapon(State(), name)
    except Refusal:
        # So like a known weapon that it would be taken for a slip of the finger.
        within = (each for each in weapons if mentions(name, (each,)))
        likely = max(within, key=len, default=None)
        found = likely or next(iter(near_misses(name, weapons, weapon_names)), None)
    if found != name:
        guesses.append(f"{found or 'no weapon'} for {quoted(listed)}")
    return found
