"""Telling a fleet list from an army's, so that each is sent to its own reader."""

import re
from contextlib import suppress

from rules.core.limits import LIMITS
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.parsing.lists import lines_in
from rules.sea.fleets.typed_fleets import BATTERIES, EXAMPLE, parse_line
from rules.sea.fleets.typed_fleets_list_layout import gather
from rules.sea.fleets.typed_fleets_listed_names import HULL

NO_SHIP = f"That list has no ship in it. Write a ship a line, like {EXAMPLE}."
FEW_LINES = 3  # whose faults are worth telling, even if none names a hull


def is_fleet_list(text: str, state: State) -> bool:
    """Whether most of it is ships, and nothing else in it is a number of models."""
    try:
        lines = lines_in(text)
    except Refusal:  # too large for a fleet
        return False
    if len(lines) > LIMITS.list_lines or not HULL.search(text):
        return False
    entries, skipped = gather(lines, state.machines)
    read = 0
    for line in entries:
        with suppress(Refusal):
            parse_line(line.text, state.machines)
            read += 1
    counted = any(re.search(r"^\d{1,3}x? (?!p)|\bx\d", line) for line in skipped)
    return 2 * read > len(entries) and not counted and len(skipped) <= read + FEW_LINES


def pointing_to_armies(refusal: Refusal, text: str) -> Refusal:
    """A fleet list's refusal, which says where an army goes if the list may be one."""
    is_roster = text.lstrip().startswith(("<", "{"))
    if not is_roster and (HULL.search(text) or any(map(BATTERIES.match, text.splitlines()))):
        return refusal
    brief = is_roster or len(text.splitlines()) > FEW_LINES
    return Refusal(NO_SHIP if brief else str(refusal), remedy=Remedy.IMPORT_ARMY)
