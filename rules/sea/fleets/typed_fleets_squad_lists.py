"""Those aboard, in a fleet list: `squad 4 Marines (handgun)` or `gun 1 crew (2 models)`."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.core.pieces import Platform
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.data.core import CORE
from rules.data.warship import WARSHIP
from rules.parsing.numbers import NUMBER, read_whole
from rules.record import replace
from rules.sea.fleets.typed_fleets_listed_names import check_name, take_prices
from rules.sea.ships import berthed
from rules.units.profiles import USUAL
from rules.units.typed_details import read_details, write_details
from rules.units.unit_spec import UnitSpec

_MODELS = rf"(?:\d+|[a-z]+)(?= half\b)|{NUMBER}"  # 1 Half Orc is one model
# A quoted name comes first, so that a ship called after a squad is passed over.
HANDS = re.compile(
    rf'"[^"]*"|,? ?\b(?:squad(?: of)?:? (?P<models>{_MODELS}) ?x? |gun (?P<gun>\d\d?) crew\b ?)'
    r'(?:"(?P<quoted>[^"]+)"|(?P<name>(?:[^,("]|(?<=\d),(?=\d{3}\b))+))? ?'
    r'(?:\((?P<details>(?:"[^"]*"|[^()"]|(?<=\d)")*+)\))?',
    re.I,
)
USUAL_CREW_NAME = re.compile(r"[RB]\d+ crew \d+(?: \d+)?")


class Hands(NamedTuple):
    """A squad, or the crew of one of the guns."""

    name: str | None
    spec: UnitSpec
    gun: int | None  # from 1


def take_hands(line: str, machines: Collection[str]) -> tuple[str, list[Hands]]:
    """Split a line of a fleet list into what is not about those aboard, and them."""
    found = [match for match in HANDS.finditer(line) if not match[0].startswith('"')]
    rest = HANDS.sub(lambda match: match[0] if match[0].startswith('"') else "", line)
    return rest, [_parse(match, machines) for match in found]


def _parse(match: re.Match[str], machines: Collection[str]) -> Hands:
    spec, name = read_details(match["details"] or ""), match["quoted"] or match["name"]
    if match["name"]:
        name, prices = take_prices(name)
        check_name(name.strip(), machines)
        stated = {*map(read_whole, prices), spec.points} - {None}
        if len(stated) > 1:
            raise Refusal(f"That gives {name.strip()} two prices. Keep one.")
        spec = replace(spec, points=next(iter(stated), None))
    if match["gun"]:
        return Hands(name, spec, int(match["gun"]))
    models = read_whole(match["models"])
    if not name or spec.models not in (None, models):
        raise Refusal("A squad has one number of models and then a name, like `squad 4 Marines`.")
    return Hands(name, replace(spec, models=models), None)


def write_hands(state: State, ship: Platform) -> Iterator[str]:
    for number, gun in enumerate(ship.guns, 1):
        crew = state.units[gun.crew]
        # In play, a crew that is short of men has lost them.
        models = crew.models if state.turn else CORE.gunnery.crew
        usual = Unit(0, "", ship.side, models, Profile.of(CORE.gunnery.crew_profile))
        name = "" if USUAL_CREW_NAME.fullmatch(crew.name) else f' "{crew.name}"'
        if particulars := name + write_details(state, crew, usual):
            yield f"gun {number} crew{particulars}"
    for unit in berthed(state, ship):
        if unit.models and not unit.gun_crew:
            price = unit.models * WARSHIP.model_points
            usual = Unit(0, "", ship.side, unit.models, USUAL, points=price)
            yield f'squad {unit.models} "{unit.name}"{write_details(state, unit, usual)}'
