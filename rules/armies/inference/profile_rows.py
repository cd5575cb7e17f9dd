"""Tells a unit's own profile from its champion's, mount's or machine's, and makes it usable."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.armies.listing import Entry, ProfileRow
from rules.core.words import quoted
from rules.data.core import CORE
from rules.data.roster_words import NAMES, ROSTER_WORDS
from rules.parsing.names import fold_name
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.profiles import HEADINGS
from rules.units.vocabulary import VOCABULARY, WORDS, any_mentions, ends_with, match_key, mentions

M, WS, BS, S, T, W, _, A, LD = range(len(HEADINGS))
USUAL = CORE.profile.split()
AMOUNT = re.compile(r"[1-9]?d(?:[2-9]|[1-9]\d)(?:[+-]\d)?|\d{1,9}")
BONUS = re.compile(r"\(?\+(\d)\)?")
# Far more than any unit has. Rows are compared in pairs.
MOST_ROWS = 12


class RowRoles(NamedTuple):
    """An entry's profile rows, sorted by what each one describes."""

    own: ProfileRow | None = None
    mount: ProfileRow | None = None
    chariot: ProfileRow | None = None
    machine: ProfileRow | None = None
    crew: tuple[ProfileRow, ...] = ()  # a chariot's, without any character who rides in it


def _tidy_cell(cell: str) -> str:
    """Return a printed cell without spaces or marks, and with German dice like W6 as D6."""
    return re.sub(r"""[\s"'*]""", "", fold_name(cell[:20])).replace("w6", "d6").replace("w3", "d3")


def _amount(cell: str) -> str | None:
    """Return the number or dice that a cell opens with, such as the 4 of "4(5)"."""
    found = AMOUNT.match(_tidy_cell(cell).lstrip("("))
    return found[0] if found else None


def cell_value(row: ProfileRow, column: int) -> int:
    """Return a characteristic as a number. Dice give their average, and a blank gives 0."""
    amount = _amount(row.cells[column]) or "0"
    return int(amount) if amount.isdecimal() else max(0, int(read_amount(amount).mean))


def dice_in(row: ProfileRow, column: int) -> str | None:
    """Return a characteristic's dice, like "2d6", or None if it is not random."""
    amount = _amount(row.cells[column])
    return amount if amount and not amount.isdecimal() else None


def _mount_bonus(row: ProfileRow, column: int) -> int:
    """Return what a mount adds to its rider's characteristic, which is printed like (+1)."""
    found = BONUS.fullmatch(_tidy_cell(row.cells[column]))
    return int(found[1]) if found else 0


def is_machine_or_chariot(row: ProfileRow) -> bool:
    """Return whether the row has Toughness and Wounds, but no Weapon Skill or Ballistic Skill."""
    return bool(
        cell_value(row, T)
        and cell_value(row, W)
        and not cell_value(row, WS)
        and not cell_value(row, BS)
    )


def is_machine(row: ProfileRow) -> bool:
    return is_machine_or_chariot(row) and not cell_value(row, S)


def is_chariot(row: ProfileRow) -> bool:
    return is_machine_or_chariot(row) and bool(cell_value(row, S))


def distinct_rows(rows: Iterable[ProfileRow]) -> tuple[ProfileRow, ...]:
    """Return these rows in order, without repeats or any beyond `MOST_ROWS`."""
    return tuple(dict.fromkeys(rows))[:MOST_ROWS]


def _own_row(rows: Sequence[ProfileRow], name: str, character: bool) -> ProfileRow | None:
    """Return the row of the ordinary models of a unit with this name, or of a character himself."""
    troops = [
        row for row in rows if cell_value(row, WS) and cell_value(row, T) and not row.is_mount
    ]
    troops = [row for row in troops if not row.is_champion] or troops
    if not character:
        troops = [row for row in troops if not mentions(row.name, WORDS.attendants)] or troops
    riders = [row for row in troops if not any(is_mount_of(row, other) for other in troops)]
    riders = riders or troops
    # A character's name settles which row is his, even if he walks faster than his mount.
    candidates = troops if character else riders
    named = [row for row in candidates if match_key(row.name) == match_key(name)]
    plain = [
        row
        for row in riders
        if character or not any(is_champion_of(row, other) for other in riders)
    ]
    return next(iter([row for row in rows if row.is_own] + named + plain), None)


def assign_row_roles(entry: Entry, character: bool) -> RowRoles:
    """Work out which of an entry's rows is its own, and which its mount, chariot or machine."""
    rows = distinct_rows(entry.rows)
    fighters = [row for row in rows if cell_value(row, WS)]
    own = _own_row(rows, entry.book_name, character)
    if not character and (machine := next(filter(is_machine, rows), None)):
        if fighters and not own and not cell_value(fighters[0], M):
            # A pilot cannot leave his machine, so the two are one model.
            return RowRoles(_with_body(fighters[0], machine))
        return RowRoles(own or next(iter(fighters), None), machine=machine)
    body = next(filter(is_chariot, rows), None)
    # A chariot's crew have no Movement or no Toughness. Troops with both are not crew.
    crew = [row for row in fighters if not cell_value(row, T) or mentions(row.name, WORDS.crew)]
    if body and (body.is_mount or ends_with(body.name, WORDS.chariots)):
        crew = crew or fighters
    if body and crew:
        return _chariot_roles(rows, body, crew, own if character else None)
    own = own or next((row for row in rows if not row.is_mount), None)
    others = (row for row in rows if own and row is not own and is_mount_of(row, own, character))
    return RowRoles(own, mount=min(others, key=lambda row: not row.is_mount, default=None))


def _chariot_roles(
    rows: Sequence[ProfileRow],
    body: ProfileRow,
    others: list[ProfileRow],
    passenger: ProfileRow | None,
) -> RowRoles:
    """Sort a chariot's rows. Its steeds are the fastest that fight, and `own` is the best crewman.

    If a character rides in it, `own` is his.
    """
    fastest = max((row for row in rows if row != passenger), key=lambda row: cell_value(row, M))
    fighters = [row for row in rows if cell_value(row, WS) and row != passenger]
    steeds = fastest if fastest in fighters and len(fighters) + bool(passenger) > 1 else None
    crew = tuple(row for row in fighters if row != steeds)
    best = max(crew, key=lambda row: (cell_value(row, LD), cell_value(row, S)), default=None)
    chariot = with_cells(body, {M: fastest.cells[M]})
    return RowRoles(passenger or best or others[0], steeds, chariot, crew=crew)


def _with_body(crewman: ProfileRow, body: ProfileRow) -> ProfileRow:
    """Return a crewman's row with what his chariot or flying machine has in place of his own."""
    shared = {column: body.cells[column] for column in (M, T, W, LD) if cell_value(body, column)}
    return replace(with_cells(crewman, shared), armour=body.armour or crewman.armour)


def with_blanks_filled(roles: RowRoles, entry: Entry, guesses: list[str]) -> RowRoles:
    """Give a unit any Movement or Leadership that none of its rows has, and note the guess."""
    if not roles.own:
        return roles
    known = (
        cells for name, cells in ROSTER_WORDS.blanks.items() if mentions(entry.book_name, (name,))
    )
    usual = dict(zip(HEADINGS, USUAL, strict=True)) | next(known, {})
    filled = {}
    # Only a chariot needs Movement. A flying machine or a statue may really have none.
    for column in (M, LD) if roles.chariot else (LD,):
        if not any(cell_value(row, column) for row in (roles.own, roles.chariot) if row):
            filled[column] = usual[HEADINGS[column]]
            printed = _quote_cell(roles.own.cells[column])
            guesses.append(f"{HEADINGS[column]} {filled[column]}, where the list has {printed}")
    return roles._replace(own=with_cells(roles.own, filled)) if filled else roles


def unused_rows(entry: Entry, roles: RowRoles) -> list[ProfileRow]:
    """Return the rows that were given no role. An unbought champion's is not worth a mention."""
    if not roles.own or roles.own not in entry.rows:
        return []
    champions = champion_rows(entry, roles.own)
    used = (roles.own, roles.mount, roles.chariot, roles.machine, *roles.crew, *champions)
    names = {match_key(row.name) for row in used if row}
    return [row for row in distinct_rows(entry.rows) if match_key(row.name) not in names]


def is_mount_of(mount: ProfileRow, rider: ProfileRow, character: bool = False) -> bool:
    """Return whether one row is likely to be that of the other's mount."""
    if mount.is_mount or _mount_bonus(mount, W):
        return True
    flies, rider_flies = (ends_with(row.name, NAMES.flying_mounts) for row in (mount, rider))
    if flies != rider_flies:
        return flies
    faster = cell_value(mount, M) >= cell_value(rider, M) + VOCABULARY.sizes.mount_faster
    return bool(cell_value(mount, WS)) and (faster or (character and not cell_value(mount, BS)))


def is_champion_of(champion: ProfileRow, troops: ProfileRow) -> bool:
    """Return whether a row betters the troops' row, with the same Movement and Toughness."""
    gains = [
        cell_value(champion, column) - cell_value(troops, column) for column in range(len(HEADINGS))
    ]
    return min(gains) >= 0 and max(gains) > 0 and not gains[M] and not gains[T]


def champion_rows(entry: Entry, own: ProfileRow) -> list[ProfileRow]:
    """Return the rows that could be a champion's. A list may print one that was not bought."""
    rows = distinct_rows(entry.rows)
    marked = [row for row in rows if row.is_champion]
    return marked or [row for row in rows if not row.is_mount and is_champion_of(row, own)]


def with_cells(row: ProfileRow, cells: Mapping[int, object]) -> ProfileRow:
    return replace(
        row, cells=tuple(str(cells.get(column, cell)) for column, cell in enumerate(row.cells))
    )


def mount_wounds(mount: ProfileRow) -> int:
    return _mount_bonus(mount, W) or cell_value(mount, W)


def split_crew_row(crew: ProfileRow) -> tuple[int, ProfileRow]:
    """Return the size of a crew printed as one model, or else 0, and one crewman's row.

    The Old World prints a whole crew as one model, with a Wound and an Attack for each member.
    """
    if (crewmen := cell_value(crew, W)) > 1 and crewmen == cell_value(crew, A):
        return crewmen, with_cells(crew, {W: 1, A: 1})
    return 0, crew


def slowed_by_barding(entry: Entry, roles: RowRoles, guesses: list[str]) -> RowRoles:
    """Return a barded unit's rows with its mount slowed, unless the list has allowed for that."""
    mount = roles.mount
    if not mount or mentions(mount.name, NAMES.barding):
        return roles
    names = (entry.army, entry.mount, mount.name, *entry.rules, *entry.options, *entry.extras)
    move = barded_move(cell_value(mount, M), names)
    if move == cell_value(mount, M):
        return roles
    guesses.append(f"Movement {move}, since barding slows its mount")
    return roles._replace(mount=with_cells(mount, {M: move}))


def barded_move(move: int, names: Iterable[str]) -> int:
    """Return a mount's Movement in barding. The `names` of its army and rules may spare it."""
    barding = VOCABULARY.barding
    is_spared = move < barding.least_move or any_mentions(names, barding.spared)
    return move if is_spared else move - barding.slows


def write_rows(roles: RowRoles, monster: bool, guesses: list[str]) -> str | None:
    """Write the unit's profile, and then any mount's, as a player would type them."""
    own, mount, chariot, *_ = roles
    if not own:
        return None
    if chariot:
        own = _with_body(own, chariot)
    if not mount:
        return write_row(own, guesses)
    toughness, wounds = cell_value(own, T) + _mount_bonus(mount, T), _mount_bonus(mount, W)
    if _mount_bonus(mount, T) or wounds:
        if monster:
            guesses.append(f"a mount of Toughness {toughness} and {wounds or 1} Wounds of its own")
        else:
            guesses.append("its mount's extra Toughness and Wounds go to the rider")
            own = with_cells(own, {T: toughness, W: cell_value(own, W) + wounds})
    wounds = cell_value(mount, W) or (wounds if monster else 0) or 1
    mount = with_cells(mount, {T: cell_value(mount, T) or toughness, W: wounds})
    return f"{write_row(own, guesses)} / {write_row(mount, guesses)}"


def write_row(row: ProfileRow, guesses: list[str]) -> str:
    """Write one row, and note a guess for each cell that had to be changed."""
    cells = [_usable_cell(row, column) for column in range(len(HEADINGS))]
    for heading, printed, cell in zip(HEADINGS, row.cells, cells, strict=True):
        if cell != (_tidy_cell(printed).strip("-") or "0"):
            guesses.append(f"{heading} {cell.upper()}, where the list has {_quote_cell(printed)}")
    return " ".join(cells).upper()


def _quote_cell(printed: str) -> str:
    return quoted(printed[:20]) if _tidy_cell(printed).strip("-") else "none"


def _usable_cell(row: ProfileRow, column: int) -> str:
    """Return a cell as the bot accepts it: capped, or the usual value if it cannot be read."""
    amount, mean = _amount(row.cells[column]), cell_value(row, column)
    highest = CORE.highest_move if column == M else CORE.highest_characteristic
    if not mean:
        blank = amount or not _tidy_cell(row.cells[column]).strip("-")
        return "0" if blank and column not in (T, W) else USUAL[column]
    if mean > highest or column == W or not amount or amount.isdecimal():
        return str(min(mean, highest))
    return amount
