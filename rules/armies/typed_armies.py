"""Reads and writes army lists as players type them, with one unit a line."""

import re
from collections.abc import Collection, Iterator, Sequence

from rules.armies.listing import ListedUnit, Listing
from rules.armies.unit_names import listed_name
from rules.core.limits import LIMITS, check_game_limit, check_number
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS
from rules.land.army import usual_width
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import exact_matches, exact_word, find, fold_name
from rules.parsing.numbers import COMMALESS, NOT_MID_WORD, NUMBER, PRICE, read_whole
from rules.record import replace
from rules.units.profiles import PROFILE_LENGTH, USUAL_PROFILE
from rules.units.traits_and_weapons import hand_weapon_names, is_trait, parse_traits, weapon_names
from rules.units.typed_details import (
    Detail,
    read_detail,
    spec_from_details,
    split_details,
)
from rules.units.typed_lists import cannot_place, usual_unit, write_unit

EXAMPLE = "`20 Spearmen (4 3 3 3 3 1 3 1 7, spear, armour 5+, 120 points)`"
_PRICE = rf"{NOT_MID_WORD}(?=\d){NUMBER} ?(?:pts?|points?)\b\.?"
_PROFILE = r"(?:\bm\W{0,2})?(?:\d+\W+(?:[a-z]{1,2}\W{0,2})?){4}"
# The number of models that opens a line. "Half Orcs" and "One Eye" are names, not counts.
COUNT = re.compile(
    rf"(?!half|quarter|(?-i:One) |{_PRICE})(\d+(?= half\b)|{COMMALESS})(?: ?[x×] |[x×]| )", re.I
)
NAME = re.compile(
    rf'"(?P<quoted>[^"]+)"|(?P<bare>.*?)'
    rf"(?=[(\[:|=@]|,(?!\d{{3}})| - | with | [x×] ?\d| ?{_PRICE}| {_PROFILE}|$)",
    re.I,
)
# Finds what separates details, apart from commas. Group 1 is kept whole: a quotation, or the
# brackets of `Fly (9)` or `Hatred (Elves)`. Group 2, a price or a count, becomes its own detail.
_LIMITED_RULE = r"\b(?:hatred|hates?|fear|terror|blow|first|attacks) ?\([^()\d,]{1,40}\)"
SEPARATOR = re.compile(
    rf'((?<!\d)"[^"]*"|{_LIMITED_RULE}|(?<=[^\W\d]) ?\([-+\dd]{{1,5}}\))'
    rf"|({_PRICE}|(?<![\w.])(?<!\d )[x×] ?\d+\b)"
    rf"|[()\[\]]| - (?={_PRICE})|(?<=[^\W\d]|\+) - |(?<=[^\W\d] )(?=with )",
    re.I,
)
_CELL = r"(?:(?:[wb]s|ld|[mstwia]) ?)?\d\d?"
PROFILE_WITH_COMMAS = re.compile(rf"\b(?:{_CELL}, ){{{PROFILE_LENGTH - 1}}}{_CELL}\b", re.I)
PRICE_EACH = re.compile(rf"{_PRICE} ?(?:each|ea\b|per\b|a model|/)", re.I)
FEWEST_PROFILE_NUMBERS = 4  # a detail with this many numbers was meant as a profile
MOST_JOINED = 5  # the most details that "and" may join; any more is taken for a sentence
DEFAULT_WEAPONS = ("hand weapon", "hand weapons")
HEADING = re.compile(
    r"\W*(?:(?:lords?|heroes|characters|core|special|rare|allies|mercenaries|units|and)\W*)*"
    r"|[^\d,]*:|(?:[^,(]* )?(?:army|list|total)\b(?! standard).*",
    re.I,
)
# A title may give the game's size, and the units must then add up to this share of it.
LEAST_SHARE_OF_TITLE = 0.9


def _count_and_name(line: str) -> tuple[re.Match[str] | None, re.Match[str]]:
    counted = COUNT.match(line)
    name = NAME.match(line, counted.end() if counted else 0)
    assert name  # the bare name may be empty
    return counted, name


def _read_unit_line(line: str, state: State, names: Collection[str]) -> ListedUnit:
    """Read one line: an optional number of models, a name, and then details in any order.

    `names` are the list's units, folded. A single model "with Spears" joins a unit of that name.
    """
    counted, name = _count_and_name(line)
    rest, unquoted = line[name.end() :], (name["bare"] or "").strip(" .-")
    if not (name["quoted"] or re.search(r"[^\W\d]", unquoted)):
        raise Refusal(f"A unit needs a name, like {EXAMPLE}.")
    if price_each := PRICE_EACH.search(re.sub(r'"[^"]*"', "", rest)):
        raise cannot_place(price_each[0], "Give the price of the whole unit.")
    models = [(counted[0], ("models", read_whole(counted[1])))] if counted else []
    hosts = () if counted and read_whole(counted[1]) > 1 else names
    spec = spec_from_details([*models, *_read_details(rest, state.weapons, hosts)])
    if spec.models is None and (number := re.search(r" (\d+)$", unquoted)):
        raise Refusal(
            f"Is {number[1]} the number of models? Put that first, or the name in double quotes."
        )
    return _as_machine_crew(ListedUnit(name["quoted"] or unquoted, spec), unquoted, state)


def _as_machine_crew(unit: ListedUnit, unquoted: str, state: State) -> ListedUnit:
    """Turn a unit named after a war machine into its crew. Return any other unit unchanged."""
    machines = exact_matches(unquoted, list(state.machines), weapon_names)
    if not machines or unit.spec.weapon:
        return unit
    crew = CORE.gunnery.crew if unit.spec.models in (None, 1) else unit.spec.models
    spec = replace(unit.spec, weapon=machines[0], models=crew)
    return ListedUnit(unit.name, spec, (f"one {machines[0]} with a crew of {crew}",))


def _read_details(
    text: str, weapons: Collection[str], hosts: Collection[str]
) -> Iterator[tuple[str, Detail]]:
    """Yield each detail as it was typed and as it was read. Anything unknown becomes a note."""
    text = PROFILE_WITH_COMMAS.sub(lambda found: found[0].replace(",", ""), text)
    parted = SEPARATOR.sub(lambda found: found[1] or f", {found[2] or ''}, ", text)
    arms: dict[str, object] = {}
    for whole in split_details(parted):
        first, _, host = whole.strip(" .").partition(" ")
        if fold_name(first) == "with" and fold_name(host) in hosts:
            yield whole, ("joined", host)
            continue
        for typed in _split_on_and(
            re.sub(r"^[ :|=@.]*(?:- (?!\d+ \d))?|[ .|=@]+$", "", whole), weapons
        ):
            field, value = _read_known_detail(typed, weapons) or ("notes", typed)
            # A unit has one weapon of each sort, so any other is a note.
            if field in ("weapon", "melee") and arms.setdefault(field, value) != value:
                field, value = "notes", typed
            yield typed, (field, value)


def _split_on_and(typed: str, weapons: Collection[str]) -> list[str]:
    """Split "spears and shields" into two details, but keep "Sword of Ice and Fire" as one."""
    parts = re.split(r" (?:and|&|\+) ", re.sub(r"^with ", "", typed, flags=re.I), flags=re.I)
    may_split = '"' not in typed and parts != [typed] and len(parts) <= MOST_JOINED
    is_several = (
        may_split
        and not exact_word(typed, HAND_WEAPONS, hand_weapon_names)
        and any(_is_known_detail(part, weapons) for part in parts)
    )
    return [
        part
        for part in (parts if is_several else [typed])
        if re.search(r"\w", part) and fold_name(part) not in DEFAULT_WEAPONS
    ]


def _is_known_detail(typed: str, weapons: Collection[str]) -> bool:
    return (
        bool(read_detail(typed, weapons)) or is_trait(typed) or fold_name(typed) in DEFAULT_WEAPONS
    )


def _read_known_detail(typed: str, weapons: Collection[str]) -> Detail | None:
    if detail := read_detail(typed, weapons):
        return detail
    if times := re.fullmatch(r"[x×] ?(\d+)", typed, re.I):
        return "models", read_whole(times[1])
    if re.fullmatch(rf"(?=\d){NUMBER}", typed):
        raise Refusal(f"Is {typed} its models or its price? Write `x{typed}` or `{typed} points`.")
    if len(re.findall(r"\d+", typed)) >= FEWEST_PROFILE_NUMBERS:
        return "profile", typed
    return ("traits", typed) if is_trait(typed) else None


def read_typed_list(text: str, state: State) -> Listing:
    """Read a typed army list, or refuse it with all of its faults at once."""
    lines = lines_in(text)
    check_game_limit("lines in an army list", len(lines), LIMITS.list_lines)
    skipped, unit_lines = list[str](), list[Line]()
    for line in lines:
        if _is_heading(line):
            skipped.append(line.text)
        else:
            unit_lines.append(line)
    if len(unit_lines) > LIMITS.units + 1:  # one may be a title, and reading them all is slow
        check_game_limit("units", len(unit_lines), LIMITS.units)
    faults, listed = Faults(), list[tuple[Line, ListedUnit]]()
    typed_names = (_count_and_name(line.text)[1] for line in unit_lines)
    hosts = {fold_name((name["quoted"] or name["bare"]).strip(" .-")) for name in typed_names}
    for line in unit_lines:
        with faults.on(line):
            listed.append((line, unit := _read_unit_line(line.text, state, hosts)))
            check_number("The number of models", unit.spec.models, 1, LIMITS.models)
            # Apply it to a blank unit now, so that a bad value is reported with its line.
            blank = Unit(0, "", "Red", 1, USUAL_PROFILE, kind="unlisted")
            replace(unit.spec, joined=None).applied_to(blank, state)
    if _has_title([unit for _, unit in listed]):
        skipped.insert(0, listed.pop(0)[0].text)
    names = list({fold_name(unit.name): unit.name for _, unit in listed}.values())
    units: list[ListedUnit] = []
    for line, unit in listed:
        with faults.on(line):
            units += _each_chariot_apart(_with_host(unit, names))
    faults.check()
    return Listing(tuple(units), tuple(skipped))


def _each_chariot_apart(unit: ListedUnit) -> list[ListedUnit]:
    """Return a unit for each chariot on a line, or else the line's one unit."""
    models = unit.spec.models or 1
    if models == 1 or "chariot" not in parse_traits(unit.spec.traits):
        return [unit]
    check_game_limit("units", models, LIMITS.units)
    return unit.split(models, 1)


def _is_heading(line: Line) -> bool:
    """Return whether the line is a comment, a section heading or a total."""
    if line.is_comment:
        return True
    counted = COUNT.match(line.text) or re.search(r'"|\b[x×] ?\d', line.text)
    unpriced = PRICE.sub("", line.text).strip()
    # A lone Lord is a unit, under the heading Lords.
    return (
        not counted
        and fold_name(unpriced).strip(" ,-") != "lord"
        and bool(HEADING.fullmatch(unpriced))
    )


def _has_title(units: Sequence[ListedUnit]) -> bool:
    """Return whether the first "unit" is a title: a name whose price covers all the others."""
    if len(units) < 3 or not (price := units[0].spec.points):
        return False
    first, others = units[0].spec, sum(unit.spec.points or 0 for unit in units[1:])
    return not (first.models or first.profile) and LEAST_SHARE_OF_TITLE * price <= others <= price


def _with_host(unit: ListedUnit, names: Sequence[str]) -> ListedUnit:
    """Resolve the name of the unit that a character is "with" against the names in the list."""
    if not (typed := unit.spec.joined):
        return unit
    try:
        host = find(typed, names, lambda name: (name,), "unit in this list")
    except Refusal as refusal:
        raise Refusal(f"{refusal} If {quoted(typed)} is no unit, leave out “with”.") from refusal
    return replace(unit, spec=replace(unit.spec, joined=host))


def write_typed_list(state: State, army: Sequence[Unit]) -> Iterator[str]:
    """Yield a line for each unit, at full strength, that reads back unchanged.

    A guessed profile is left out, so that it is still a guess when the list is imported.
    """
    units = {
        unit.id: replace(unit, name=listed_name(state, unit), models=unit.full_strength)
        for unit in army
        if unit.full_strength
    }
    as_listed = replace(state, units=units)
    for unit in units.values():
        # A character's host is left out if it is not in the list.
        listed = unit if unit.joined in units else replace(unit, joined=None)
        usual = replace(usual_unit(unit), width=usual_width(unit.models))
        yield write_unit(as_listed, listed, usual, profile=not unit.guessed)
