"""An army as plain lines, a unit a line: reading one, and writing one that reads back unchanged."""

import re
from collections.abc import Collection, Iterator, Sequence

from rules.armies.listing import ListedUnit, Listing
from rules.armies.unit_names import listed_name
from rules.core.limits import LIMITS, check_number, check_room
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.data.core import CORE
from rules.land.army import usual_width
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import exact_matches, find, fold
from rules.parsing.numbers import APART, COMMALESS, NUMBER, PRICE, read_whole
from rules.record import replace
from rules.units.profiles import ROW, USUAL
from rules.units.traits_and_weapons import is_trait, weapon_names
from rules.units.typed_details import Detail, read_detail, spec_of, split_details, write_details

EXAMPLE = "`20 Spearmen (4 3 3 3 3 1 3 1 7, spear, armour 5+, 120 points)`"
_PRICE = rf"{APART}(?=\d){NUMBER} ?(?:pts?|points?)\b\.?"
_PROFILE = r"(?:\bm\W{0,2})?(?:\d+\W+(?:[a-z]{1,2}\W{0,2})?){4}"
# Half Orcs and One Eye are names, and 120 points is a price.
COUNT = re.compile(
    rf"(?!half|quarter|(?-i:One) |{_PRICE})(\d+(?= half\b)|{COMMALESS})(?: ?[x×] |[x×]| )", re.I
)
NAME = re.compile(
    rf'"(?P<quoted>[^"]+)"|(?P<bare>.*?)'
    rf"(?=[(\[:|=@]|,(?!\d{{3}})| - | with | [x×] ?\d| ?{_PRICE}| {_PROFILE}|$)",
    re.I,
)
# The first group stays: quotes, and the brackets of `Fly (9)`. The second is a detail of its own.
PARTING = re.compile(
    rf'((?<!\d)"[^"]*"|(?<=[^\W\d]) ?\([-+\dd]{{1,5}}\))|({_PRICE}|(?<![\w.])(?<!\d )[x×] ?\d+\b)'
    rf"|[()\[\]]| - (?={_PRICE})|(?<=[^\W\d]|\+) - |(?<=[^\W\d] )(?=with )",
    re.I,
)
_CELL = r"(?:(?:[wb]s|ld|[mstwia]) ?)?\d\d?"
PROFILE_WITH_COMMAS = re.compile(rf"\b(?:{_CELL}, ){{{ROW - 1}}}{_CELL}\b", re.I)
PRICE_EACH = re.compile(rf"{_PRICE} ?(?:each|ea\b|per\b|a model|/)", re.I)
FEWEST_CELLS = 4  # of what was meant for a profile
MOST_JOINED = 5  # details with "and" between them; more is a sentence
UNSAID = ("hand weapon", "hand weapons")
HEADING = re.compile(
    r"\W*(?:(?:lords?|heroes|characters|core|special|rare|allies|mercenaries|units|and)\W*)*"
    r"|[^\d,]*:|(?:[^,(]* )?(?:army|list|total)\b(?! standard).*",
    re.I,
)
# A title may give the game's size, which its units fall a little short of.
SHORTFALL = 0.9


def read_unit_line(line: str, state: State) -> ListedUnit:
    counted = COUNT.match(line)
    name = NAME.match(line, counted.end() if counted else 0)
    assert name  # the bare name may be empty
    rest, bare = line[name.end() :], (name["bare"] or "").strip(" .-")
    if not (name["quoted"] or re.search(r"[^\W\d]", bare)):
        raise Refusal(f"A unit needs a name, like {EXAMPLE}.")
    if each := PRICE_EACH.search(re.sub(r'"[^"]*"', "", rest)):
        raise Refusal(f"I cannot place {quoted(each[0])}. Give the price of the whole unit.")
    models = [(counted[0], ("models", read_whole(counted[1])))] if counted else []
    spec = spec_of([*models, *_details(rest, state.weapons)])
    if spec.models is None and (number := re.search(r" (\d+)$", bare)):
        raise Refusal(
            f"Is {number[1]} the number of models? Put that first, or the name in double quotes."
        )
    return _served(ListedUnit(name["quoted"] or bare, spec), bare, state)


def _served(unit: ListedUnit, bare: str, state: State) -> ListedUnit:
    """A line that is named after a war machine means its crew."""
    machines = exact_matches(bare, list(state.machines), weapon_names)
    if not machines or unit.spec.weapon:
        return unit
    crew = CORE.gunnery.crew if unit.spec.models in (None, 1) else unit.spec.models
    spec = replace(unit.spec, weapon=machines[0], models=crew)
    return ListedUnit(unit.name, spec, (f"one {machines[0]} with a crew of {crew}",))


def _details(text: str, weapons: Collection[str]) -> Iterator[tuple[str, Detail]]:
    text = PROFILE_WITH_COMMAS.sub(lambda found: found[0].replace(",", ""), text)
    parted = PARTING.sub(lambda found: found[1] or f", {found[2] or ''}, ", text)
    arms: dict[str, object] = {}
    for whole in split_details(parted):
        for typed in _parts(re.sub(r"^[ :|=@.]*(?:- (?!\d+ \d))?|[ .|=@]+$", "", whole), weapons):
            what, value = _known(typed, weapons) or ("notes", typed)
            # A unit has one weapon of each sort, so any other is a note.
            if what in ("weapon", "melee") and arms.setdefault(what, value) != value:
                what, value = "notes", typed
            yield typed, (what, value)


def _parts(typed: str, weapons: Collection[str]) -> list[str]:
    """Spears and shields are two things, where a Sword of Ice and Fire is one."""
    parts = re.split(r" (?:and|&|\+) ", re.sub(r"^with ", "", typed, flags=re.I), flags=re.I)
    may_part = '"' not in typed and parts != [typed] and len(parts) <= MOST_JOINED
    is_several = may_part and any(_is_arms(part, weapons) for part in parts)
    return [
        part
        for part in (parts if is_several else [typed])
        if re.search(r"\w", part) and fold(part) not in UNSAID
    ]


def _is_arms(typed: str, weapons: Collection[str]) -> bool:
    return bool(read_detail(typed, weapons)) or is_trait(typed) or fold(typed) in UNSAID


def _known(typed: str, weapons: Collection[str]) -> Detail | None:
    if detail := read_detail(typed, weapons):
        return detail
    if times := re.fullmatch(r"[x×] ?(\d+)", typed, re.I):
        return "models", read_whole(times[1])
    if re.fullmatch(rf"(?=\d){NUMBER}", typed):
        raise Refusal(f"Is {typed} its models or its price? Write `x{typed}` or `{typed} points`.")
    if len(re.findall(r"\d+", typed)) >= FEWEST_CELLS:
        return "profile", typed
    return ("traits", typed) if is_trait(typed) else None


def read_typed_list(text: str, state: State) -> Listing:
    lines = lines_in(text)
    check_room("lines in an army list", len(lines), LIMITS.list_lines)
    skipped, unit_lines = list[str](), list[Line]()
    for line in lines:
        if _is_heading(line):
            skipped.append(line.text)
        else:
            unit_lines.append(line)
    if len(unit_lines) > LIMITS.units + 1:  # one may be a title, and reading them all is slow
        check_room("units", len(unit_lines), LIMITS.units)
    faults, listed = Faults(), list[tuple[Line, ListedUnit]]()
    for line in unit_lines:
        with faults.on(line):
            listed.append((line, unit := read_unit_line(line.text, state)))
            check_number("The number of models", unit.spec.models, 1, LIMITS.models)
            replace(unit.spec, joined=None).applied_to(
                Unit(0, "", "Red", 1, USUAL, kind="unlisted"), state
            )
    if _has_title([unit for _, unit in listed]):
        skipped.insert(0, listed.pop(0)[0].text)
    names, units = list({fold(unit.name): unit.name for _, unit in listed}.values()), []
    for line, unit in listed:
        with faults.on(line):
            units.append(_with_host(unit, names))
    faults.check()
    return Listing(tuple(units), tuple(skipped))


def _is_heading(line: Line) -> bool:
    if line.is_comment:
        return True
    counted = COUNT.match(line.text) or re.search(r'"|\b[x×] ?\d', line.text)
    unpriced = PRICE.sub("", line.text).strip()
    # A lone Lord is a unit, under the heading Lords.
    return (
        not counted and fold(unpriced).strip(" ,-") != "lord" and bool(HEADING.fullmatch(unpriced))
    )


def _has_title(units: Sequence[ListedUnit]) -> bool:
    """Whether the first has only a name, and a price that is that of all the others."""
    if len(units) < 3 or not (price := units[0].spec.points):
        return False
    first, others = units[0].spec, sum(unit.spec.points or 0 for unit in units[1:])
    return not (first.models or first.profile) and SHORTFALL * price <= others <= price


def _with_host(unit: ListedUnit, names: Sequence[str]) -> ListedUnit:
    if not (typed := unit.spec.joined):
        return unit
    try:
        host = find(typed, names, lambda name: (name,), "unit in this list")
    except Refusal as refusal:
        raise Refusal(f"{refusal} If {quoted(typed)} is no unit, leave out “with”.") from refusal
    return replace(unit, spec=replace(unit.spec, joined=host))


def write_typed_list(state: State, army: Sequence[Unit]) -> Iterator[str]:
    """Each unit at its full strength. One with no profile is one whose profile is a guess."""
    units = {
        unit.id: replace(unit, name=listed_name(state, unit), models=unit.full_strength)
        for unit in army
        if unit.full_strength
    }
    as_listed = replace(state, units=units)
    for unit in units.values():
        usual = Unit(0, "", unit.side, unit.models, USUAL, width=usual_width(unit.models))
        alone = unit if unit.joined in units else replace(unit, joined=None)
        details = write_details(as_listed, alone, usual, profile=not unit.guessed)
        yield f'{unit.models} "{unit.name}"{details}'
