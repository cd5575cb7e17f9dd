"""Helpers that typed fleet lists and typed army lists share: refusals, names and a unit's line."""

from collections.abc import Callable, Collection

from rules.core.limits import LIMITS
from rules.core.pieces import Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.parsing.names import fold_name
from rules.units.profiles import USUAL_PROFILE
from rules.units.typed_details import write_details


def cannot_place(typed: str, advice: str) -> Refusal:
    """Return the refusal for a part of a line that could not be understood."""
    return Refusal(f"I cannot place {quoted(typed)}. {advice}")


def with_side(name: str, side: Side) -> str:
    """Return the name for a piece when the enemy has one of the same name."""
    return f"{side} {name}"


def without_side(name: str, side: Side, enemy_has: Callable[[str], bool]) -> str:
    """Undo `with_side` for an export. A side that was part of the name all along is kept."""
    original = name.removeprefix(f"{side} ")
    return original if enemy_has(original) else name


def free_name(name: str, stem: str, taken: Collection[str], cut: Callable[[str, int], str]) -> str:
    """Return `name` if it is free, or else `stem` with the first free number from 2.

    `taken` holds folded names, and `cut` shortens the stem to leave room for the number.
    """
    number = 1
    while fold_name(name) in taken:
        number += 1
        suffix = f" {number}"
        name = cut(stem, LIMITS.name_length - len(suffix)) + suffix
    return name


def write_unit(state: State, unit: Unit, usual: Unit, profile: bool = False) -> str:
    """Write a unit as `20 "Spearmen" (details)`, with the details that differ from `usual`."""
    return f'{unit.models} "{unit.name}"{write_details(state, unit, usual, profile)}'


def usual_unit(unit: Unit) -> Unit:
    """Return a unit of the same side and size that has every default, to compare with."""
    return Unit(0, "", unit.side, unit.models, USUAL_PROFILE)
