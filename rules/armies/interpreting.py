"""From what a list says of its units to what the bot keeps, whatever the list's format."""

import re
from collections.abc import Iterable, Sequence

from rules.armies.equipment import (
    HAND_WEAPONS,
    armour_of,
    is_only_a_save,
    machine_of,
    melee_of,
    missile_of,
    ward_of,
    weapon_called,
)
from rules.armies.infer_traits import is_character, size_of, traits_named, traits_of
from rules.armies.listing import Entry, ListedUnit, Listing
from rules.armies.profile_rows import Cast, cast_of, one_of_the_crew, write_rows
from rules.core.limits import LIMITS, check_room
from rules.core.refusal import Refusal
from rules.data.core import CORE
from rules.parsing.names import plain
from rules.record import replace
from rules.units.custom_weapons import names_machine
from rules.units.traits_and_weapons import parse_base, write_base
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import LONGEST_NAME, WORDS, any_mentions, is_one_of, key

# Far more options or rules than any unit has. It keeps a made-up file from taking long.
MOST_NAMES = 60


def interpret(entries: Sequence[Entry], skipped: Iterable[str] = ()) -> Listing:
    if not entries:
        raise Refusal("That list has no units in it. Add some, and export it again.")
    check_room("units", len(entries), LIMITS.units)
    units = tuple(unit for entry in entries for unit in _units(_tidied(entry)))
    check_room("units", len(units), LIMITS.units)
    return Listing(units, tuple(filter(None, map(_short, skipped))))


def _short(name: str) -> str:
    words = " ".join(plain(name[:LONGEST_NAME]).split())
    text = "".join(filter(str.isprintable, words)).strip("*: ")
    return text if len(text) <= LIMITS.note_length else text[: LIMITS.note_length - 1] + "…"


def _tidied(entry: Entry) -> Entry:
    def names(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, map(_short, list(dict.fromkeys(listed))[:MOST_NAMES])))

    return replace(
        entry,
        name=" ".join(plain(entry.name[: LIMITS.line_length]).split()) or "Unit",
        kind=_short(entry.kind),
        categories=names(entry.categories),
        options=names(entry.options),
        rules=names(entry.rules),
        extras=names(entry.extras),
    )


def _units(entry: Entry) -> list[ListedUnit]:
    """One unit, or one for each machine in the entry."""
    guesses = list(entry.guesses)
    character = is_character(entry)
    cast = cast_of(entry, character)
    models = _within("models", entry.models, 1, LIMITS.models, guesses)
    points = entry.points and _within("points", entry.points, 0, LIMITS.army_points, guesses)
    machines = 1
    if not character and _is_war_machine(entry, cast):
        machines, weapon = models, machine_of(entry, cast.machine)
        models, cast = _crew(entry, cast, machines, guesses)
        spec = _spec(entry, cast, False, weapon, guesses)
    else:
        spec = _spec(entry, cast, character, missile_of(entry, guesses), guesses)
    if machines > 1:
        guesses.append(f"one of {machines} machines in its entry, which share its crew and points")
    # The odd points go to the first machines, so that the total stands.
    shares = (None if points is None else (int(points) + n) // machines for n in range(machines))
    said = tuple(dict.fromkeys(guesses))
    specs = [replace(spec, models=models, points=share) for share in shares]
    return [ListedUnit(entry.name, each, said) for each in reversed(specs)]


def _within(what: str, listed: float, low: int, high: int, guesses: list[str]) -> int:
    taken = round(max(low, min(listed, high)))
    if taken != listed:
        guesses.append(f"{taken} {what}, where the list has {listed:g}")
    return taken


def _is_war_machine(entry: Entry, cast: Cast) -> bool:
    if cast.machine or (names_machine(entry.book_name) and not cast.chariot):
        return True
    armed = any(map(names_machine, entry.options))
    return armed and not cast.chariot and any_mentions(entry.categories, WORDS.machine_kinds)


def _crew(entry: Entry, cast: Cast, machines: int, guesses: list[str]) -> tuple[int, Cast]:
    each = entry.crew // machines
    heads, own = one_of_the_crew(cast.own) if cast.own else (0, None)
    if not heads and each < 2:
        each = CORE.gunnery.crew
        guesses.append(f"a crew of {each}")
    return min(heads or each, LIMITS.models), Cast(own, machine=cast.machine)


def _spec(
    entry: Entry, cast: Cast, character: bool, weapon: str | None, guesses: list[str]
) -> UnitSpec:
    traits = traits_of(entry, cast, character, guesses)
    monster = "rides-large-monster" in traits
    mounted = monster or "cavalry" in traits
    melee = melee_of(entry, mounted or "chariot" in traits, guesses)
    return UnitSpec(
        profile=write_rows(cast, monster or "chariot" in traits, guesses),
        traits=", ".join(trait for trait in CORE.traits if trait in traits) or None,
        armour=armour_of(entry, cast, mounted + (mounted and "barding" in traits), guesses),
        ward=ward_of(entry, cast, guesses),
        weapon=weapon and weapon_called(weapon, guesses),
        melee=melee and HAND_WEAPONS[key(melee)],
        size=size_of(entry, cast, traits),
        base=_base(cast),
        notes=_notes(entry, (weapon or "", melee or ""), guesses) or None,
    )


def _base(cast: Cast) -> str | None:
    for row in filter(None, (cast.chariot, cast.mount, cast.own)):
        if stated := re.match(r"\d{2,3}(?: ?[x×] ?\d{2,3})?", row.base.strip()):
            try:
                base = parse_base(stated[0])
            except Refusal:
                return None  # larger than any that the bot lays out, so the usual one serves
            return base and write_base(base)
    return None


def _notes(entry: Entry, weapons: tuple[str, str], guesses: list[str]) -> tuple[str, ...]:
    """The names of whatever the bot does not apply."""
    used = {key(each) for each in (*weapons, entry.book_name)}
    names = (*entry.rules, *entry.options, _short(entry.mount), *entry.extras)
    notes = {
        name.casefold(): name
        for name in names
        if key(name) and key(name) not in used
        if not (is_one_of(name, WORDS.ordinary) or is_only_a_save(name) or traits_named(name))
    }
    if (over := len(notes) - LIMITS.notes) > 0:
        guesses.append(f"{over} of its rules left out of its notes")
    return tuple(notes.values())[: LIMITS.notes]
