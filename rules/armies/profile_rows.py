"""Telling a unit's own profile from its champion's, its mount's and its machine's."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.armies.listing import Entry, Row
from rules.core.words import quoted
from rules.data.core import CORE
from rules.parsing.names import fold
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.profiles import HEADINGS
from rules.units.vocabulary import ARMIES, WORDS, key, mentions

M, WS, BS, S, T, W, _, A, LD = range(len(HEADINGS))
USUAL = CORE.profile.split()
AMOUNT = re.compile(r"[1-9]?d(?:[2-9]|[1-9]\d)(?:[+-]\d)?|\d{1,9}")
BONUS = re.compile(r"\(?\+(\d)\)?")
# Far more than any unit has. Rows are compared in pairs.
MOST_ROWS = 12


class Cast(NamedTuple):
    """The part that each of an entry's rows plays."""

    own: Row | None = None
    mount: Row | None = None
    chariot: Row | None = None
    machine: Row | None = None


def _tidy(cell: str) -> str:
    return re.sub(r"""[\s"'*]""", "", fold(cell[:20])).replace("w6", "d6").replace("w3", "d3")


def _amount(cell: str) -> str | None:
    """The number or dice that a cell opens with, as in 4(5)."""
    found = AMOUNT.match(_tidy(cell).lstrip("("))
    return found[0] if found else None


def value(row: Row, column: int) -> int:
    amount = _amount(row.cells[column]) or "0"
    return int(amount) if amount.isdecimal() else max(0, int(read_amount(amount).mean))


def bonus(row: Row, column: int) -> int:
    """What a mount adds to its rider, printed like (+1)."""
    found = BONUS.fullmatch(_tidy(row.cells[column]))
    return int(found[1]) if found else 0


def _is_hull(row: Row) -> bool:
    return bool(value(row, T) and value(row, W) and not value(row, WS) and not value(row, BS))


def is_machine(row: Row) -> bool:
    return _is_hull(row) and not value(row, S)


def cast_of(entry: Entry, character: bool) -> Cast:
    rows = list(dict.fromkeys(entry.rows))[:MOST_ROWS]
    fighters = [row for row in rows if value(row, WS)]
    troops = [row for row in fighters if value(row, T) and not row.is_mount]
    if not character:
        troops = [row for row in troops if not mentions(row.name, WORDS.attendants)] or troops
    riders = [row for row in troops if not any(_carries(row, each) for each in troops)] or troops
    named = [row for row in riders if key(row.name) == key(entry.book_name)]
    plain = [row for row in riders if character or not any(_leads(row, each) for each in riders)]
    own = next(iter(named + plain), None)
    if not character and (machine := next(filter(is_machine, rows), None)):
        return Cast(own or next(iter(fighters), None), machine=machine)
    hull = next((row for row in rows if _is_hull(row) and value(row, S)), None)
    # A chariot's crew have no Movement or no Toughness. Troops who have both merely hide something.
    crew = [row for row in fighters if not value(row, T) or mentions(row.name, WORDS.crew)]
    if hull and crew:
        pace = max(rows, key=lambda row: value(row, M))
        chariot = _with(hull, {M: pace.cells[M]})
        if character and own:
            return Cast(own, mount=chariot, chariot=chariot)
        return Cast(min(crew, key=lambda row: value(row, M)), chariot=chariot)
    own = own or next((row for row in rows if not row.is_mount), None)
    others = (row for row in rows if own and row is not own and _carries(row, own, character))
    return Cast(own, mount=min(others, key=lambda row: not row.is_mount, default=None))


def _carries(mount: Row, rider: Row, character: bool = False) -> bool:
    if mount.is_mount or bonus(mount, W):
        return True
    faster = value(mount, M) >= value(rider, M) + ARMIES.sizes.mount_faster
    return bool(value(mount, WS)) and (faster or (character and not value(mount, BS)))


def _leads(champion: Row, troops: Row) -> bool:
    gains = [value(champion, column) - value(troops, column) for column in range(len(HEADINGS))]
    return min(gains) >= 0 < max(gains) and not gains[M] and not gains[T]


def _with(row: Row, cells: Mapping[int, object]) -> Row:
    return replace(row, cells=tuple(str(cells.get(at, cell)) for at, cell in enumerate(row.cells)))


def mount_wounds(mount: Row) -> int:
    return bonus(mount, W) or value(mount, W)


def one_of_the_crew(crew: Row) -> tuple[int, Row]:
    """The Old World prints a whole crew as one model, with a Wound and an Attack for each."""
    if (heads := value(crew, W)) > 1 and heads == value(crew, A):
        return heads, _with(crew, {W: 1, A: 1})
    return 0, crew


def write_rows(cast: Cast, monster: bool, guesses: list[str]) -> str | None:
    """The profile, and then any mount's, as a player would type them."""
    own, mount, chariot, _ = cast
    if not own:
        return None
    if chariot and not mount:
        shared = {at: chariot.cells[at] for at in (M, T, W, LD) if value(chariot, at)}
        guesses.append("the chariot's Movement, Toughness and Wounds, with one crewman's skills")
        own = _with(own, shared)
    if not mount:
        return _write(own, guesses)
    toughness, wounds = value(own, T) + bonus(mount, T), bonus(mount, W)
    if bonus(mount, T) or wounds:
        if monster:
            guesses.append(f"a mount of Toughness {toughness} and {wounds or 1} Wounds of its own")
        else:
            guesses.append("its mount's extra Toughness and Wounds go to the rider")
            own = _with(own, {T: toughness, W: value(own, W) + wounds})
    wounds = value(mount, W) or (wounds if monster else 0) or 1
    mount = _with(mount, {T: value(mount, T) or toughness, W: wounds})
    return f"{_write(own, guesses)} / {_write(mount, guesses)}"


def _write(row: Row, guesses: list[str]) -> str:
    cells = [_usable(row, column) for column in range(len(HEADINGS))]
    for heading, printed, cell in zip(HEADINGS, row.cells, cells, strict=True):
        if cell != (_tidy(printed).strip("-") or "0"):
            guesses.append(f"{heading} {cell.upper()}, where the list has {_shown(printed)}")
    return " ".join(cells).upper()


def _shown(printed: str) -> str:
    return quoted(printed[:20]) if _tidy(printed).strip("-") else "none"


def _usable(row: Row, column: int) -> str:
    amount, mean = _amount(row.cells[column]), value(row, column)
    highest = CORE.highest_move if column == M else CORE.highest_characteristic
    if not mean:
        blank = amount or not _tidy(row.cells[column]).strip("-")
        return "0" if blank and column not in (T, W) else USUAL[column]
    if mean > highest or column == W or not amount or amount.isdecimal():
        return str(min(mean, highest))
    return amount
