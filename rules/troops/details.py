"""What a list says of a unit in brackets, as in `(6 3 2 4 4 3 2 3 7, pistol, armour 5+)`."""

import re
from typing import Any

from rules.base.names import exact_matches, fold
from rules.base.numbers import NUMBER, read_whole
from rules.base.refusal import Refusal
from rules.base.words import count, quoted
from rules.model.core import CORE
from rules.model.pieces import Unit
from rules.model.state import State
from rules.troops.profiles import write_profile
from rules.troops.reading import weapon_names
from rules.troops.unit_spec import UnitSpec

# A comma between digits belongs to a number or a profile, unless a short price follows.
DETAIL = re.compile(r'(?:"[^"]*"|(?<=\d),(?=\d)(?!\d\d? ?p)|[^,])+')
JOINED = re.compile(r'with "?([^"]+)"?', re.I)


def _save(name: str) -> str:
    return rf"{name}(?: save)?:? ({NUMBER})\+?|({NUMBER})\+ {name}(?: save)?"


FIGURES = {
    "models": rf"({NUMBER}) models?",
    "magic_armour": _save("magic armou?r"),
    "armour": _save("armou?r"),
    "ward": _save("ward"),
    "size": rf"unit strength:? ({NUMBER})",
    "points": rf"({NUMBER}) ?(?:pts?|points?)\.?",
}


def read_details(text: str) -> UnitSpec:
    found: dict[str, Any] = {}
    traits = []
    for detail in filter(None, map(str.strip, DETAIL.findall(text))):
        what, value = _read(detail)
        if what == "traits":
            traits.append(detail)
        elif found.setdefault(what, value) != value:
            raise Refusal(f"I cannot place {quoted(detail)}: that is given twice. Keep one.")
    return UnitSpec(**found, traits=", ".join(traits))


def _read(detail: str) -> tuple[str, object]:
    """The field of a `UnitSpec` that this detail gives, and its value."""
    if host := JOINED.fullmatch(detail):
        return "joined", host[1]
    for what, pattern in FIGURES.items():
        if figure := re.fullmatch(pattern, fold(detail)):
            return what, read_whole(next(filter(None, figure.groups())))
    if re.search(r"\d", detail):
        return "profile", detail
    is_weapon = exact_matches(detail, list(CORE.missiles), weapon_names)
    return "weapon" if is_weapon else "traits", detail


def write_details(state: State, unit: Unit, usual: Unit) -> str:
    """Whatever sets it apart from a `usual` one, in brackets and after a space."""
    details = [
        unit.models != usual.models and count(unit.models, "model"),
        unit.profile != usual.profile and write_profile(unit.profile),
        unit.weapon,
        *unit.traits,
        unit.armour and f"armour {unit.armour}+",
        unit.magic_armour and f"magic armour {unit.magic_armour}+",
        unit.ward and f"ward {unit.ward}+",
        unit.size != usual.size and f"unit strength {unit.size}",
        unit.points != usual.points and f"{unit.points} points",
        unit.joined and f'with "{state.units[unit.joined].name}"',
    ]
    listed = ", ".join(str(detail) for detail in details if detail)
    return f" ({listed})" if listed else ""
