"""A fleet as a list that a person would write, a ship a line."""

import re
from collections.abc import Iterator, Sequence
from typing import cast, get_args

from rules.base.names import fold, near_misses
from rules.base.refusal import Refusal
from rules.base.words import number, series
from rules.model.core import CORE, Damage, Machine, Method
from rules.model.pieces import Battery, Platform, Ship
from rules.model.state import State
from rules.model.warship import WARSHIP
from rules.naval.fleet.batteries import USUAL_NAME, AddBatteries
from rules.naval.fleet.machines import DefineGun
from rules.naval.fleet.shipyard import NO_SAILS, AddShip
from rules.naval.fleet.squad_lists import Squad, take_squads, write_squad
from rules.naval.ships.armament import gun_name, write_guns

EXAMPLE = "`frigate Hammer: 2 cannon port, 1 bolt thrower bow, Ld 9`"

_HULL_WORDS = [word for name, hull in WARSHIP.hulls.items() for word in (name, *hull.spellings)]
_HULL_PATTERNS = (r"\W{0,2}".join(re.findall("[a-z]+", word)) for word in _HULL_WORDS)
HULL = re.compile(rf"\b(?:{'|'.join(_HULL_PATTERNS)})\b", re.I)
QUOTED = re.compile(r'"([^"]+)"')
PRICE = re.compile(r"[(\[=@]? ?\d+(?:\.\d+)? ?(?:pts?|points)\b\.? ?[)\]]?", re.I)
LEADERSHIP = re.compile(r"\b(?:captain )?(?:ld|leadership)[ :.]*(\d{1,4})\b", re.I)
GUNS = re.compile(rf"\b\d+ ?x? ?(?:flaming )?(?:{'|'.join(CORE.machines)})", re.I)
NAME_ENDS = re.compile(rf"[:,(|]| - | with |(?={GUNS.pattern})|$", re.I)
HEADING = re.compile(r"\b(?:fleet|squadron|flotilla|armada|navy|list|total)\b", re.I)
BATTERIES = re.compile(
    r'(?:shore )?batter(?:y|ies) ?(?:"(?P<quoted>[^"]+)"|(?P<name>[^:"]+))?: ?(?P<gun>.+)', re.I
)
DEFINITION = re.compile(
    r'gun "?(?P<name>[^":]+)"?: *(?P<method>\w+), range '
    r"(?:(?P<least>\d{1,4}(?:\.\d\d?)?)-)?(?P<range>\d{1,4}(?:\.\d\d?)?)"
    r'"?, s(?P<strength>\d{1,4}), (?P<wounds>1|d3|d6) wounds?, '
    r"(?P<points>\d{1,6}) points(?P<gunpowder>, gunpowder)?(?P<flaming>, flaming)?"
)


def write_fleet(state: State, ships: Sequence[Platform]) -> Iterator[str]:
    carried = {gun.machine for ship in ships for gun in ship.guns}
    for name, machine in state.own_machines.items():
        if name in carried:
            yield f'gun "{name}": {write_machine(machine)}'
    for ship in ships:
        if isinstance(ship, Battery) and ship.pair == ship.id:
            name = re.sub(r" \d+$", "", ship.name)
            named = "" if name == USUAL_NAME else f' "{name}"'
            yield f"{ship.kind}{named}: {gun_name(ship.guns[0])}"
        if not isinstance(ship, Ship):
            continue
        parts = [write_guns(ship.guns)]
        parts += [f"Ld {ship.leadership}"] if ship.leadership != WARSHIP.captain else []
        parts += [] if ship.sails else ["no sails"]
        squads = (u for u in state.units.values() if u.home == ship.id and not u.gun_crew)
        parts += (write_squad(unit) for unit in squads if unit.models)
        yield f'{ship.kind} "{ship.name}": {", ".join(parts)}'


def write_machine(machine: Machine) -> str:
    least = f"{number(machine.min_range)}-" if machine.min_range else ""
    return (
        f"{machine.method}, range {least}{number(machine.range)}, S{machine.strength}, "
        f"{machine.wounds} wound{'' if machine.wounds == '1' else 's'}, {machine.points} points"
        f"{', gunpowder' if machine.gunpowder else ''}{', flaming' if machine.flaming else ''}"
    )


def is_heading(line: str, before_ships: bool) -> bool:
    """A title or a total. Anything that may be a misspelt ship is neither."""
    if GUNS.search(line) or _is_definition(line) or BATTERIES.fullmatch(line):
        return False
    if (
        HEADING.search(QUOTED.sub("", line))
        and not QUOTED.search(line)
        and not (HULL.match(line) and ":" in line)
    ):
        return before_ships or not HULL.search(line)
    words = re.findall(r"[\w']+", line)
    misspelt = any(near_misses(word, _HULL_WORDS, lambda each: (each,)) for word in words[:20])
    return not misspelt and not HULL.search(line) and (before_ships or bool(PRICE.fullmatch(line)))


def parse_line(line: str) -> tuple[AddShip | AddBatteries | DefineGun, list[Squad]]:
    """What the line adds, and any squads aboard it."""
    if _is_definition(line):
        return _parse_definition(line), []
    if battery := BATTERIES.fullmatch(line):
        return AddBatteries(PRICE.sub("", battery["gun"]), battery["quoted"] or battery["name"]), []
    rest, squads = take_squads(line)
    return _parse_ship(rest), squads


def _is_definition(line: str) -> bool:
    return fold(line).startswith("gun ") and ", range " in fold(line)


def _parse_ship(line: str) -> AddShip:
    quoted = QUOTED.search(line)
    text = PRICE.sub(" ", QUOTED.sub(":", line, count=1))
    if not (hull := HULL.search(text)):
        raise Refusal(f"A line needs a type of ship ({series(WARSHIP.hulls, 'or')}): {EXAMPLE}.")
    before, after = text[: hull.start()], text[hull.end() :].lstrip(" :,-)|")
    name = quoted[1] if quoted else re.sub(r"(?:^|,)\s*(?:an?|1 ?x?)\s*$", "", before, flags=re.I)
    if not quoted and not (name := name.strip(" :,-(|")):
        ends = next(NAME_ENDS.finditer(after))
        name, after = after[: ends.start()].strip(), after[ends.start() :]
    if not name:
        raise Refusal(f"A ship needs a name: {EXAMPLE}.")
    if not quoted and re.search(r"^\d+ ?x?$|\bx ?\d+$", name, re.I):
        raise Refusal("Give each ship a line and a name of its own.")
    leadership = LEADERSHIP.search(after)
    guns = NO_SAILS.sub("", fold(LEADERSHIP.sub("", after)))
    guns = re.sub(r"^[\s:,|(-]*(?:(?:armed )?with |guns:)?|[\s,.()]+$", "", guns)
    return AddShip(
        hull[0],
        name,
        guns or None,
        leadership=int(leadership[1]) if leadership else None,
        traits="no-sails" if NO_SAILS.search(fold(after)) else None,
    )


def _parse_definition(line: str) -> DefineGun:
    found = DEFINITION.fullmatch(fold(line))
    if not found or found["method"] not in get_args(Method):
        example = write_machine(CORE.machines[WARSHIP.usual_gun])
        raise Refusal(f'Write a machine of your own like `gun "long nine": {example}`.')
    machine = Machine(
        cast(Method, found["method"]),
        float(found["range"]),
        int(found["strength"]),
        cast(Damage, found["wounds"].upper()),
        int(found["points"]),
        float(found["least"] or 0),
        bool(found["gunpowder"]),
        bool(found["flaming"]),
    )
    return DefineGun(found["name"], machine)
