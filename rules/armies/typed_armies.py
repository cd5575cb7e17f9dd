"""An army as plain lines, a unit a line: reading one, and writing one that reads back unchanged."""

import re
from collections.abc import Iterator, Sequence

from rules.armies.listing_listing import ListedUnit, Listing
from rules.armies.typed_armies_unit_lines import COUNT, read_unit_line
from rules.armies.unit_names import listed_name
from rules.core.limits import LIMITS, check_number, check_room
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.land.army import usual_width
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import find, fold
from rules.parsing.numbers import PRICE
from rules.record import replace
from rules.units.profiles import USUAL
from rules.units.typed_details import write_details

HEADING = re.compile(
    r"\W*(?:(?:lords?|heroes|characters|core|special|rare|allies|mercenaries|units|and)\W*)*"
    r"|[^\d,]*:|(?:[^,(]* )?(?:army|list|total)\b(?! standard).*",
    re.I,
)
# A title may give the game's size, which its units fall a little short of.
SHORTFALL = 0.9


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
            replace(unit.spec, joined=None).applied_to(Unit(0, "", "Red", 1, USUAL), state)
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
