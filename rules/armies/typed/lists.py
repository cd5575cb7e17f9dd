"""Reads army lists as players type or post them, and writes them with one unit a line."""

from collections.abc import Iterator, Sequence

from rules.armies.editions import edition_named_in
from rules.armies.listing import ListedUnit, Listing, check_unit_count
from rules.armies.typed.entries import TypedEntry, gather_entries
from rules.armies.typed.lines import name_in, read_line
from rules.armies.typed.prices import Priced, has_bare_prices, price_entry
from rules.armies.typed.totals import mismatches_with, without_title
from rules.armies.typed.units import typed_units, with_each_counted
from rules.armies.unit_names import listed_name
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.parsing.lists import Faults
from rules.parsing.names import find, fold_name
from rules.record import replace
from rules.units.profiles import USUAL_PROFILE
from rules.units.typed_lists import usual_unit, write_unit


def read_typed_list(text: str, state: State) -> Listing:
    """Read a typed army list, or refuse it with all of its faults at once."""
    faults = Faults()
    typed = gather_entries(text, faults)
    check_unit_count(len(typed.entries) - 1)  # one may be a title
    typed, prices = without_title(typed, _prices_of(typed.entries, faults))
    names = list({fold_name(name): name for name in (name_in(p.text) for p in prices)}.values())
    hosts, lines = set(map(fold_name, names)), {}
    for at, entry in enumerate(typed.entries):
        with faults.on(entry.line):
            lines[at] = read_line(prices[at].text, state.weapons, hosts)
            prices[at] = with_each_counted(prices[at], lines[at])
    prices, mismatches = mismatches_with(typed.totals, prices)
    units: list[ListedUnit] = []
    for at, line in lines.items():
        with faults.on(typed.entries[at].line):
            check_number("The number of models", line.spec.models, 1, LIMITS.models)
            hosted = line._replace(spec=replace(line.spec, joined=_host(line.spec.joined, names)))
            for unit in typed_units(hosted, prices[at], typed.entries[at], state):
                # Apply it to a blank unit now, so that a bad value is reported with its line.
                blank = Unit(0, "", "Red", 1, USUAL_PROFILE, kind="unlisted")
                replace(unit.spec, joined=None).applied_to(blank, state)
                units.append(unit)
        check_unit_count(len(units))
    faults.check()
    edition = edition_named_in(total.text for total in typed.totals)
    return Listing(tuple(units), tuple(typed.skipped), edition, mismatches)


def _prices_of(entries: Sequence[TypedEntry], faults: Faults) -> list[Priced]:
    """Return each entry's words and price. One whose price is at fault keeps only its name."""
    has_bare = has_bare_prices(entry.line.text for entry in entries)
    prices = []
    for entry in entries:
        prices.append(Priced(name_in(entry.line.text)))
        with faults.on(entry.line):
            prices[-1] = price_entry((entry.line.text, *entry.more), entry.closing, has_bare)
    return prices


def _host(typed: str | None, names: Sequence[str]) -> str | None:
    """Resolve the name of the unit that a character is "with" against the names in the list."""
    if not typed:
        return None
    try:
        return find(typed, names, lambda name: (name,), "unit in this list")
    except Refusal as refusal:
        raise Refusal(f"{refusal} If {quoted(typed)} is no unit, leave out “with”.") from refusal


def write_typed_list(state: State, army: Sequence[Unit]) -> Iterator[str]:
    """Yield a line for each unit, at full strength, that reads back unchanged.

    A guessed profile is marked, or left out if it is the usual one, so that it stays a guess.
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
        usual = replace(usual_unit(unit), width=unit.usual_width)
        yield write_unit(as_listed, listed, usual, profile=not unit.guessed)
