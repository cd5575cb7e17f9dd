"""Reading one entry of a fleet list: a ship, a battery or a machine."""

import re
from collections.abc import Collection
from typing import NamedTuple, cast, get_args

from rules.core.refusal import Refusal
from rules.core.words import quoted, series
from rules.data.core import CORE, Damage, Machine, Method
from rules.data.warship import WARSHIP
from rules.parsing.names import fold
from rules.parsing.numbers import NUMBER, PRICE, distance_pattern, read_inches, read_whole
from rules.sea.fleets.adding import IRONCLAD, NO_SAILS, AddShip
from rules.sea.fleets.adding_batteries import AddBatteries
from rules.sea.fleets.adding_machines import DefineGun
from rules.sea.fleets.typed_fleets_fleet_writing import ORDINALS, write_machine
from rules.sea.fleets.typed_fleets_listed_names import (
    HULL,
    LEADERSHIP,
    check_ship_name,
    split_name,
    take_prices,
)
from rules.sea.fleets.typed_fleets_squad_lists import Hands, take_hands

EXAMPLE = "`frigate Hammer: 2 cannon port, 1 bolt thrower bow, Ld 9`"
QUOTED = re.compile(r'"([^"]+)"')
LEAD_IN = re.compile(r"(?:(?:^|[,:]) *(?:an?|one|1 ?x?)|\bthe|^(?:flag)?ship ?\d*:) *$", re.I)
IRON_HULL = re.compile(rf"{IRONCLAD.pattern} $", re.I)
IRON_FITTING = re.compile(rf"\({IRONCLAD.pattern}\)|{IRONCLAD.pattern}", re.I)
BATTERIES = re.compile(
    r'(?:shore )?batter(?:y|ies) ?(?:"(?P<quoted>[^"]+)"|(?P<name>[^:"]+))?: ?(?P<gun>.+)', re.I
)
ONE_BATTERY = re.compile(rf'({"|".join(ORDINALS)}) battery ?(?:"([^"]+)")?(?::(.*))?', re.I)
DEFINITION = re.compile(
    r'gun "?(?P<name>[^":]+)"?: *(?P<method>\w+), range '
    rf"(?:(?P<least>{distance_pattern()}) ?(?:-|to) ?)??(?P<range>{distance_pattern()})"
    rf", s ?(?P<strength>{NUMBER}), (?P<wounds>1|d3|d6) wounds?, "
    rf"(?P<points>{NUMBER}) ?(?:pts|points)(?P<gunpowder>, gunpowder)?(?P<flaming>, flaming)?"
)


class RefitBattery(NamedTuple):
    """What a list says of one battery of the pair above."""

    place: int
    name: str | None
    leadership: int | None


Entry = AddShip | AddBatteries | DefineGun | RefitBattery


def parse_line(line: str, machines: Collection[str]) -> tuple[Entry, list[Hands]]:
    """What the line adds, and those aboard it."""
    if is_definition(line):
        return _parse_definition(line), []
    if battery := BATTERIES.fullmatch(line):
        return AddBatteries(PRICE.sub("", battery["gun"]), battery["quoted"] or battery["name"]), []
    rest, hands = take_hands(line, machines)
    if battery := ONE_BATTERY.fullmatch(rest):
        fittings, leadership = _take_leadership(battery[3] or "")
        if fittings.strip(" ,"):
            raise Refusal(f"I cannot place {quoted(fittings)}: a pair shares the line above.")
        return RefitBattery(ORDINALS.index(battery[1].lower()), battery[2], leadership), hands
    return _parse_ship(rest, machines), hands


def _parse_ship(line: str, machines: Collection[str]) -> AddShip:
    in_quotes = QUOTED.search(line)
    text, leadership = _take_leadership(QUOTED.sub(":", line, count=1))
    text, _ = take_prices(text)
    # A hull in brackets is the type, whatever else the name holds.
    if not (hull := re.search(rf"(?<=\(){HULL.pattern}", text, re.I) or HULL.search(text)):
        raise Refusal(f"A line needs a type of ship ({series(WARSHIP.hulls, 'or')}): {EXAMPLE}.")
    before, plated = IRON_HULL.subn("", text[: hull.start()])
    before = LEAD_IN.sub("", before)
    name, after = before.strip(" :,-(|"), text[hull.end() :].lstrip(" :,-)|")
    if in_quotes and name:
        raise Refusal(f"I cannot place {quoted(name)}. Write a ship a line, like {EXAMPLE}.")
    if in_quotes:
        name = in_quotes[1]
    else:
        name, after = (name, after) if name else split_name(after, machines)
        if not name:
            raise Refusal(f"A ship needs a name: {EXAMPLE}.")
        check_ship_name(name, machines)
    after, fitted = IRON_FITTING.subn(",", after)
    guns = re.sub(r"\bguns:", "", NO_SAILS.sub("", fold(after)))
    guns = re.sub(r"^[\s:,|(-]*(?:(?:armed )?with )?", "", guns).rstrip(" ,.()]}")
    sailless = "no-sails" if NO_SAILS.search(fold(after)) else None
    traits = "ironclad" if plated or fitted else sailless
    return AddShip(hull[0], name, guns or None, leadership=leadership, traits=traits)


def _take_leadership(text: str) -> tuple[str, int | None]:
    stated = {read_whole(each) for each in LEADERSHIP.findall(text)}
    if len(stated) > 1:
        raise Refusal("That gives the captain two Leaderships. Keep one.")
    return LEADERSHIP.sub(",", text), next(iter(stated), None)


def is_definition(line: str) -> bool:
    return fold(line).startswith("gun ") and ", range " in fold(line)


def defined(line: str) -> re.Match[str] | None:
    found = DEFINITION.fullmatch(fold(line))
    return found if found and found["method"] in get_args(Method) else None


def _parse_definition(line: str) -> DefineGun:
    if not (found := defined(line)):
        example = write_machine(CORE.machines[WARSHIP.usual_gun])
        raise Refusal(f'Write a machine of your own like `gun "long nine": {example}`.')
    machine = Machine(
        cast(Method, found["method"]),
        read_inches(found["range"]),
        read_whole(found["strength"]),
        cast(Damage, found["wounds"].upper()),
        read_whole(found["points"]),
        read_inches(found["least"] or "0"),
        bool(found["gunpowder"]),
        bool(found["flaming"]),
    )
    return DefineGun(found["name"], machine)
