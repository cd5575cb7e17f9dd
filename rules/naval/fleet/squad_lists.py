"""Squads in a fleet list, as in `squad 4 Marines (handgun, armour 5+)`."""

import re
from typing import NamedTuple

from rules.base.names import exact_matches, fold
from rules.model.core import CORE
from rules.model.pieces import Unit
from rules.model.warship import WARSHIP
from rules.troops.reading import USUAL, weapon_names, write_profile
from rules.troops.unit_spec import UnitSpec

# A quoted name comes first, so that a ship called after a squad is passed over.
SQUAD = re.compile(
    r'"[^"]*"|,? ?\bsquad(?: of)?:? (?P<models>\d{1,4}) ?x? (?:"(?P<quoted>[^"]+)"'
    r'|(?P<name>[^,("]+)) ?'
    r"(?:\((?P<details>[^()]*)\))?",
    re.I,
)
NUMBERS = {
    "magic_armour": r"magic armou?r (\d)\+?",
    "armour": r"armou?r (\d)\+?",
    "ward": r"ward (\d)\+?",
    "size": r"unit strength (\d{1,2})",
    "points": r"(\d{1,4}) ?(?:pts?|points)",
}


class Squad(NamedTuple):
    name: str
    spec: UnitSpec


def take_squads(line: str) -> tuple[str, list[Squad]]:
    """Split a line of a fleet list into what is not about squads, and its squads."""
    found = [match for match in SQUAD.finditer(line) if match["models"]]
    rest = SQUAD.sub(lambda match: "" if match["models"] else match[0], line)
    return rest, [_parse(match) for match in found]


def _parse(match: re.Match[str]) -> Squad:
    numbers: dict[str, int] = {}
    profile, weapon, traits = None, None, []
    for detail in filter(None, map(fold, (match["details"] or "").split(","))):
        figures = {k: int(m[1]) for k, v in NUMBERS.items() if (m := re.fullmatch(v, detail))}
        if figures:
            numbers |= figures
        elif re.search(r"\d", detail):
            profile = detail
        elif exact_matches(detail, list(CORE.missiles), weapon_names):
            weapon = detail
        else:
            traits.append(detail)
    spec = UnitSpec(
        int(match["models"]),
        profile,
        ", ".join(traits),
        weapon=weapon,
        armour=numbers.get("armour"),
        magic_armour=numbers.get("magic_armour"),
        ward=numbers.get("ward"),
        size=numbers.get("size"),
        points=numbers.get("points"),
    )
    return Squad(match["quoted"] or match["name"], spec)


def write_squad(unit: Unit) -> str:
    details = [
        unit.profile != USUAL and write_profile(unit.profile),
        unit.weapon,
        *unit.traits,
        unit.armour and f"armour {unit.armour}+",
        unit.magic_armour and f"magic armour {unit.magic_armour}+",
        unit.ward and f"ward {unit.ward}+",
        unit.size > 1 and f"unit strength {unit.size}",
        unit.points != unit.models * WARSHIP.model_points and f"{unit.points} points",
    ]
    listed = ", ".join(str(detail) for detail in details if detail)
    return f'squad {unit.models} "{unit.name}"' + (f" ({listed})" if listed else "")
