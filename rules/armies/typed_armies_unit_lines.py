"""Reading one typed line of an army list: `20 Spearmen (spear, armour 5+, 120 points)`."""

import re
from collections.abc import Collection, Iterator

from rules.armies.listing_listing import ListedUnit
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import quoted
from rules.data.core import CORE
from rules.parsing.names import exact_matches, fold
from rules.parsing.numbers import APART, COMMALESS, NUMBER, read_whole
from rules.record import replace
from rules.units.profiles import ROW
from rules.units.traits_and_weapons import is_trait, weapon_names
from rules.units.typed_details import Detail, read_detail, spec_of, split_details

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
