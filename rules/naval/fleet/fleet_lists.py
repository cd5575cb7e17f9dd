"""Reading a fleet as a person would list it: a ship a line, with any guns bulleted under it."""

import difflib
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, cast, get_args

from rules.base.lists import Line
from rules.base.names import fold, near_misses
from rules.base.numbers import (
    APART,
    COMMALESS,
    NUMBER,
    PRICE,
    distance_pattern,
    read_inches,
    read_whole,
    search_figure,
)
from rules.base.refusal import Refusal
from rules.base.words import quoted, series
from rules.model.core import CORE, Damage, Machine, Method
from rules.model.warship import WARSHIP
from rules.naval.fleet.batteries import AddBatteries
from rules.naval.fleet.fleet_writing import ORDINALS, write_machine
from rules.naval.fleet.machines import DefineGun
from rules.naval.fleet.shipyard import NO_SAILS, AddShip
from rules.naval.fleet.squad_lists import Hands, take_hands

EXAMPLE = "`frigate Hammer: 2 cannon port, 1 bolt thrower bow, Ld 9`"
_HULL_WORDS = [word for name, hull in WARSHIP.hulls.items() for word in (name, *hull.spellings)]
_HULL_PATTERNS = (r"\W{0,2}".join(re.findall("[a-z]+", word)) for word in _HULL_WORDS)
HULL = re.compile(rf"\b(?:{'|'.join(_HULL_PATTERNS)})\b", re.I)
QUOTED = re.compile(r'"([^"]+)"')
LEADERSHIP = re.compile(rf"\b(?:captain )?(?:ld|leadership)[ :.]*(-?{COMMALESS})", re.I)
_FORCE = r"(?:fleet|squadron|flotilla|armada|navy|list|total)\b"
HEADING = re.compile(rf"\b{_FORCE}", re.I)
# "Frigate Squadron" is a title, where "frigate Fleet Street" is a ship.
HULL_IN_TITLE = re.compile(rf"{HULL.pattern} {_FORCE}(?= of\b|\W*$)", re.I)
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
# These can only be about a ship, wherever they stand.
FITTING = re.compile(
    rf"\b(?:no (?:guns|sails?)\b|unarmed\b|guns:|squad(?: of)?:? {NUMBER}|gun \d\d? crew)"
    rf"|{LEADERSHIP.pattern}",
    re.I,
)
COUNTED = re.compile(rf"{APART}(?:{NUMBER} ?x?|x\d+) ?(?:flaming )?(?P<what>[^\W\d]+)", re.I)


class RefitBattery(NamedTuple):
    """What a list says of one battery of the pair above."""

    place: int
    name: str | None
    leadership: int | None


Entry = AddShip | AddBatteries | DefineGun | RefitBattery


def gather(lines: Sequence[Line], machines: Collection[str]) -> tuple[list[Line], list[str]]:
    """A line for each entry, with what is bulleted under it; and the headings and comments."""
    entries, skipped, afloat = list[Line](), list[str](), False
    machines = [*machines, *(found["name"] for line in lines if (found := _defined(line.text)))]
    for line in lines:
        if not line.is_comment and afloat and _belongs_above(line.text, machines):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text}, {line.text}")
        elif line.is_comment or _is_heading(line.text, machines, before_ships=not afloat):
            skipped.append(line.text)
        else:
            entries.append(line)
            afloat |= not _is_definition(line.text)
    return entries, skipped


def _belongs_above(line: str, machines: Collection[str]) -> bool:
    if _is_entry(line) or PRICE.fullmatch(line):
        return False
    named = re.sub(r"^(?:\w+: ?|flaming |an? )+", "", fold(line))
    return bool(FITTING.match(line)) or (
        not HULL.search(line)
        and (_guns_start(named, machines) == 0 or named.startswith(tuple(machines)))
    )


def _is_entry(line: str) -> bool:
    return bool(_is_definition(line) or BATTERIES.fullmatch(line) or ONE_BATTERY.fullmatch(line))


def _is_heading(line: str, machines: Collection[str], before_ships: bool) -> bool:
    """A title or a total. Anything that may be a ship, even misspelt, is neither."""
    unpriced = PRICE.sub("", line)
    if _is_entry(line) or _guns_start(unpriced, machines) is not None:
        return False
    if HULL.search(line):
        return before_ships and bool(HULL_IN_TITLE.search(unpriced)) and not QUOTED.search(line)
    if HEADING.search(line) and not QUOTED.search(line):
        return True
    words = re.findall(r"[\w']+", line)
    misspelt = any(near_misses(word, _HULL_WORDS, lambda each: (each,)) for word in words[:20])
    return not misspelt and (before_ships or bool(PRICE.fullmatch(line)))


def _guns_start(text: str, machines: Collection[str]) -> int | None:
    """Where a ship's name must have ended. Loose Cannon is a name, but Wren cannon is not."""
    firsts = [*dict.fromkeys(name.split()[0] for name in machines), "guns"]
    counted = (
        found
        for found in COUNTED.finditer(text)
        if (re.search(r"\d", found[0]) or not found[0].istitle())
        and difflib.get_close_matches(fold(found["what"])[:20], firsts, cutoff=0.8)
    )
    bare = re.search(
        rf"(?<= )(?:an? )?(?:flaming )?(?:{'|'.join(map(re.escape, machines))})s?\b", text
    )
    starts = (
        next(counted, None),
        search_figure(FITTING, text),
        None if text.islower() and not (bare and text[bare.end() :].strip()) else bare,
    )
    return min((each.start() for each in starts if each), default=None)


def parse_line(line: str, machines: Collection[str]) -> tuple[Entry, list[Hands]]:
    """What the line adds, and those aboard it."""
    if _is_definition(line):
        return _parse_definition(line), []
    if battery := BATTERIES.fullmatch(line):
        return AddBatteries(PRICE.sub("", battery["gun"]), battery["quoted"] or battery["name"]), []
    rest, hands = take_hands(line)
    if battery := ONE_BATTERY.fullmatch(rest):
        fittings, leadership = _take_leadership(battery[3] or "")
        if fittings.strip(" ,"):
            raise Refusal(f"I cannot place {quoted(fittings)}: a pair shares the line above.")
        return RefitBattery(ORDINALS.index(battery[1].lower()), battery[2], leadership), hands
    return _parse_ship(rest, machines), hands


def _parse_ship(line: str, machines: Collection[str]) -> AddShip:
    in_quotes = QUOTED.search(line)
    text, leadership = _take_leadership(QUOTED.sub(":", line, count=1))
    while price := search_figure(PRICE, text):
        text = f"{text[: price.start()]} {text[price.end() :]}"
    # A hull in brackets is the type, whatever else the name holds.
    if not (hull := re.search(rf"(?<=\(){HULL.pattern}", text, re.I) or HULL.search(text)):
        raise Refusal(f"A line needs a type of ship ({series(WARSHIP.hulls, 'or')}): {EXAMPLE}.")
    before = re.sub(r"(?:^|[,:])\s*(?:an?|one|1 ?x?)\s*$", "", text[: hull.start()], flags=re.I)
    name, after = before.strip(" :,-(|"), text[hull.end() :].lstrip(" :,-)|")
    if in_quotes and name:
        raise Refusal(f"I cannot place {quoted(name)}. Write a ship a line, like {EXAMPLE}.")
    if in_quotes:
        name = in_quotes[1]
    else:
        name, after = (name, after) if name else _split_name(after, machines)
        _check_name(name)
    guns = re.sub(r"\bguns:", "", NO_SAILS.sub("", fold(after)))
    guns = re.sub(r"^[\s:,|(-]*(?:(?:armed )?with )?", "", guns).rstrip(" ,.()")
    sailless = "no-sails" if NO_SAILS.search(fold(after)) else None
    return AddShip(hull[0], name, guns or None, leadership=leadership, traits=sailless)


def _split_name(text: str, machines: Collection[str]) -> tuple[str, str]:
    mark = next(re.finditer(r"[:(|]|(?<!\d),|,(?!\d{3})| - | (?:armed )?with |$", text, re.I))
    guns = _guns_start(text[: mark.start()], machines)
    end = mark.start() if guns is None else guns
    return text[:end].strip(), text[end:]


def _check_name(name: str) -> None:
    if not name:
        raise Refusal(f"A ship needs a name: {EXAMPLE}.")
    if re.search(rf"^{NUMBER} ?x?$|\b[x×] ?\d+$", name, re.I) and not name.istitle():
        raise Refusal("Give each ship a line and a name of its own.")
    if figure := re.search(r"\d+[.,]\d{3}|\d+[,/]\d+", name):
        raise Refusal(
            f"I cannot place {quoted(figure[0])}. A price ends in `pts`, and a name with a figure "
            "in it goes in double quotes."
        )


def _take_leadership(text: str) -> tuple[str, int | None]:
    stated = {read_whole(each) for each in LEADERSHIP.findall(text)}
    if len(stated) > 1:
        raise Refusal("That gives the captain two Leaderships. Keep one.")
    return LEADERSHIP.sub(",", text), next(iter(stated), None)


def _is_definition(line: str) -> bool:
    return fold(line).startswith("gun ") and ", range " in fold(line)


def _defined(line: str) -> re.Match[str] | None:
    found = DEFINITION.fullmatch(fold(line))
    return found if found and found["method"] in get_args(Method) else None


def _parse_definition(line: str) -> DefineGun:
    if not (found := _defined(line)):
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
