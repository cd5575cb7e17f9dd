"""Reads fleet lists as players type them, with one ship, battery or machine a line."""

import difflib
import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, cast, get_args

from rules.core.refusal import Refusal
from rules.core.words import join_words, number, quoted
from rules.data.core import CORE, Damage, Machine, Method
from rules.data.sea import WARSHIP
from rules.parsing.lists import Line
from rules.parsing.names import fold_name, near_misses
from rules.parsing.numbers import (
    COMMALESS,
    NOT_MID_WORD,
    NUMBER,
    PRICE,
    distance_pattern,
    read_inches,
    read_whole,
    search_figure,
)
from rules.record import replace
from rules.sea.fleets.adding import (
    IRONCLAD,
    NO_SAILS,
    AddBatteries,
    AddShip,
    DefineGun,
)
from rules.sea.typed_guns import FACING_WORDS
from rules.units.typed_details import read_details
from rules.units.typed_lists import (
    cannot_place,
)
from rules.units.unit_spec import UnitSpec

HULL_WORDS = [word for name, hull in WARSHIP.hulls.items() for word in (name, *hull.spellings)]
_HULL_PATTERNS = (r"\W{0,2}".join(re.findall("[a-z]+", word)) for word in HULL_WORDS)
HULL = re.compile(rf"\b(?:{'|'.join(_HULL_PATTERNS)})\b", re.I)
LEADERSHIP = re.compile(rf"\b(?:captain )?(?:ld|leadership)[ :.]*(-?{COMMALESS})", re.I)
# These phrases always describe a ship's equipment, wherever they are in the line.
FITTING = re.compile(
    rf"\b(?:no (?:guns|sails?)\b|unarmed\b|guns:|squad(?: of)?:? {NUMBER}|gun \d\d? crew)"
    r"|(?:^iron[- ]?clad|\b(?-i:iron[- ]?clad))(?= ?(?:$|[,:]))"  # Old Ironclad is a name
    rf"|{LEADERSHIP.pattern}",
    re.I,
)
_FACING = rf"(?:(?:{'|'.join(FACING_WORDS)}) )?"
# A number and a word, such as "2 cannon", which may start a ship's guns.
COUNTED_ITEM = re.compile(
    rf"{NOT_MID_WORD}(?:{NUMBER} ?[x×]?|[x×]\d+) ?{_FACING}(?:flaming )?(?P<what>[^\W\d]+)", re.I
)
# The remains of a price, a Leadership or a count that could not be read.
UNREAD_FIGURE = re.compile(
    r"\d+[.,']\d{3}|\d+[,/]\d+|\d'$|\d ?(?:pts?|points)\b|\b(?:pts|points) ?\d+"
    r"|\b(?i:ld) ?(?:=|[dD]\d).*|(?<= )(?:no|has|of|without|w/?)(?: guns)?$"
)
_MODELS = rf"(?:\d+|[a-z]+)(?= half\b)|{NUMBER}"  # 1 Half Orc is one model
# A quoted name comes first, so that a ship called after a squad is passed over.
SQUAD_OR_CREW = re.compile(
    rf'"[^"]*"|,? ?\b(?:squad(?: of)?:? (?P<models>{_MODELS}) ?x? |gun (?P<gun>\d\d?) crew\b ?)'
    r'(?:"(?P<quoted>[^"]+)"|(?P<name>(?:[^,("]|(?<=\d),(?=\d{3}\b))+))? ?'
    r'(?:\((?P<details>(?:"[^"]*"|\([dD]?\d\)|[^()"]|(?<=\d)")*+)\))?',
    re.I,
)
ORDINALS = ("first", "second")
EXAMPLE = "`frigate Hammer: 2 cannon port, 1 bolt thrower bow, Ld 9`"
QUOTED = re.compile(r'"([^"]+)"')
# Words before a hull that are not part of the ship's name, such as "a" or "Flagship:".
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
_FORCE = r"(?:fleet|squadron|flotilla|armada|navy|list|total)\b"
TOTAL_LINE = re.compile(r"totals?:", re.I)
HEADING = re.compile(rf"\b{_FORCE}", re.I)
# "Frigate Squadron" is a title, where "frigate Fleet Street" is a ship.
HULL_IN_TITLE = re.compile(rf"{HULL.pattern} {_FORCE}(?= of\b|\W*$)", re.I)


class ListedCrew(NamedTuple):
    """A squad, or the crew of one of the guns, as a list describes it."""

    name: str | None
    spec: UnitSpec
    gun: int | None  # the gun's number, counting from 1, or None for a squad


class RefitBattery(NamedTuple):
    """A list's changes to one battery of the pair on the line above."""

    place: int
    name: str | None
    leadership: int | None


Entry = AddShip | AddBatteries | DefineGun | RefitBattery


def group_entries(lines: Sequence[Line], machines: Collection[str]) -> tuple[list[Line], list[str]]:
    """Return a line for each entry, joined with any bullets under it, and the skipped lines."""
    entries, skipped, seen_ship = list[Line](), list[str](), False
    machines = [
        *machines,
        *(found["name"] for line in lines if (found := _match_definition(line.text))),
    ]
    for line in lines:
        if not line.is_comment and seen_ship and _belongs_above(line.text, machines):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text}, {line.text}")
        elif line.is_comment or _is_heading(line.text, machines, before_ships=not seen_ship):
            skipped.append(line.text)
        else:
            entries.append(line)
            seen_ship |= not _is_definition(line.text)
    return entries, skipped


def _belongs_above(line: str, machines: Collection[str]) -> bool:
    """Return whether the line lists guns or fittings for the ship on the line above."""
    if _is_battery_or_definition(line) or PRICE.fullmatch(line) or TOTAL_LINE.match(line):
        return False
    named = re.sub(r"^(?:\w+: ?|flaming |an? )+", "", fold_name(line))
    return bool(FITTING.match(line)) or (
        not HULL.search(line)
        and (_guns_start(named, machines) == 0 or named.startswith(tuple(machines)))
    )


def _is_battery_or_definition(line: str) -> bool:
    return bool(_is_definition(line) or BATTERIES.fullmatch(line) or ONE_BATTERY.fullmatch(line))


def _is_heading(line: str, machines: Collection[str], before_ships: bool) -> bool:
    """Return whether the line is a title or a total. A possible ship, even misspelt, is not."""
    if TOTAL_LINE.match(line):
        return True
    unpriced = PRICE.sub("", line)
    if _is_battery_or_definition(line) or _guns_start(unpriced, machines) is not None:
        return False
    if HULL.search(line):
        return before_ships and bool(HULL_IN_TITLE.search(unpriced)) and not QUOTED.search(line)
    if HEADING.search(line) and not QUOTED.search(line):
        return True
    words = re.findall(r"[\w']+", line)
    misspelt = any(near_misses(word, HULL_WORDS, lambda hull: (hull,)) for word in words[:20])
    return not misspelt and (before_ships or bool(PRICE.fullmatch(line)))


def parse_fleet_line(line: str, machines: Collection[str]) -> tuple[Entry, list[ListedCrew]]:
    """Return what one entry adds to the fleet, and the squads and crews aboard it."""
    if _is_definition(line):
        return _parse_definition(line), []
    if battery := BATTERIES.fullmatch(line):
        return AddBatteries(PRICE.sub("", battery["gun"]), battery["quoted"] or battery["name"]), []
    rest, crews = _take_crews(line, machines)
    if battery := ONE_BATTERY.fullmatch(rest):
        fittings, leadership = _take_leadership(battery[3] or "")
        if fittings.strip(" ,"):
            raise Refusal(f"I cannot place {quoted(fittings)}: a pair shares the line above.")
        return RefitBattery(ORDINALS.index(battery[1].lower()), battery[2], leadership), crews
    return _parse_ship(rest, machines), crews


def _parse_ship(line: str, machines: Collection[str]) -> AddShip:
    in_quotes = QUOTED.search(line)
    text, leadership = _take_leadership(QUOTED.sub(":", line, count=1))
    text, _ = _take_prices(text)
    # A hull in brackets is the type, whatever else the name holds.
    if not (hull := re.search(rf"(?<=\(){HULL.pattern}", text, re.I) or HULL.search(text)):
        raise Refusal(
            f"A line needs a type of ship ({join_words(WARSHIP.hulls, 'or')}): {EXAMPLE}."
        )
    before, plated = IRON_HULL.subn("", text[: hull.start()])
    before = LEAD_IN.sub("", before)
    name, after = before.strip(" :,-(|"), text[hull.end() :].lstrip(" :,-)|")
    if in_quotes and name:
        raise cannot_place(name, f"Write a ship a line, like {EXAMPLE}.")
    if in_quotes:
        name = in_quotes[1]
    else:
        name, after = (name, after) if name else _split_name(after, machines)
        if not name:
            raise Refusal(f"A ship needs a name: {EXAMPLE}.")
        _check_ship_name(name, machines)
    after, fitted = IRON_FITTING.subn(",", after)
    guns = re.sub(r"\bguns:", "", NO_SAILS.sub("", fold_name(after)))
    guns = re.sub(r"^[\s:,|(-]*(?:(?:armed )?with )?", "", guns).rstrip(" ,.()]}")
    sailless = "no-sails" if NO_SAILS.search(fold_name(after)) else None
    traits = "ironclad" if plated or fitted else sailless
    return AddShip(hull[0], name, guns or None, leadership=leadership, traits=traits)


def _split_name(text: str, machines: Collection[str]) -> tuple[str, str]:
    """Split the text after a hull into the ship's name and the rest."""
    separator = next(re.finditer(r"[:(|]|(?<!\d),|,(?!\d{3})| - | (?:armed )?with |$", text, re.I))
    guns = _guns_start(text[: separator.start()], machines)
    if guns is None or (
        separator[0] == ":" and not _is_clearly_equipment(text[guns : separator.start()])
    ):
        return text[: separator.start()].strip(), text[separator.start() :]
    return text[:guns].rstrip(" [{/=+-"), text[guns:]


def _guns_start(text: str, machines: Collection[str]) -> int | None:
    """Return the index at which a ship's guns or fittings begin, and so its name ends.

    Capitals decide doubtful cases: "Loose Cannon" is a name, but "Wren cannon" is a name and a gun.
    """
    first_words = [*dict.fromkeys(name.split()[0] for name in machines), "guns"]
    counted = (
        found
        for found in COUNTED_ITEM.finditer(text)
        if (re.search(r"\d", found[0]) or not found[0].istitle())
        and difflib.get_close_matches(fold_name(found["what"])[:20], first_words, cutoff=0.8)
    )
    uncounted = re.search(
        rf"(?<= )(?:an? )?(?:flaming )?(?:{'|'.join(map(re.escape, machines))})s?\b", text
    )
    starts = (
        next(counted, None),
        search_figure(FITTING, text),
        re.search(r"(?<= )No (?:Guns|Sails)$", text),
        None
        if text.islower() and not (uncounted and text[uncounted.end() :].strip())
        else uncounted,
    )
    return min((match.start() for match in starts if match), default=None)


def _is_clearly_equipment(text: str) -> bool:
    """Return whether the text has a number or a fitting. "Loose cannon" could still be a name."""
    return bool(re.search(r"\d", text) or FITTING.match(text))


def _check_ship_name(name: str, machines: Collection[str]) -> None:
    """Refuse an unquoted name that looks like a count of ships, or like two ships."""
    if re.search(rf"^{NUMBER} ?x?$|\b[x×] ?\d+$", name, re.I) and not name.istitle():
        raise Refusal("Give each ship a line and a name of its own.")
    if any(hull[0].islower() and name[hull.end() :] for hull in HULL.finditer(name)):
        raise Refusal("That may be two ships. Give each a line, or put the name in double quotes.")
    _check_name(name, machines)


def _check_name(name: str, machines: Collection[str]) -> None:
    """Refuse an unquoted name that holds what looks like guns, a price or a Leadership."""
    start = _guns_start(name, machines)
    unread = name[start:] if start is not None and _is_clearly_equipment(name[start:]) else None
    if unread := unread or next(iter(UNREAD_FIGURE.findall(name)), None):
        raise cannot_place(
            unread,
            "The name comes first, commas part the rest, and a price ends in `pts`. If it is "
            "part of the name, put the name in double quotes.",
        )


def _take_prices(text: str) -> tuple[str, list[str]]:
    """Return the text without its prices and their leading dots, and the prices' figures."""
    prices = []

    def take(price: re.Match[str]) -> str:
        if not search_figure(PRICE, price[0]):
            return price[0]
        prices.append(price["points"])
        return " "

    return PRICE.sub(take, re.sub(r"(?:(?<!\.)\.{2,}|(?<=[^\W\d])-)(?=\d+ ?p)", " ", text)), prices


def _take_leadership(text: str) -> tuple[str, int | None]:
    """Return the text without the captain's Leadership, and that Leadership if it is given."""
    stated = map(read_whole, LEADERSHIP.findall(text))
    return LEADERSHIP.sub(",", text), _stated_once(stated, "the captain two Leaderships")


def _stated_once(values: Iterable[int | None], conflict: str) -> int | None:
    """Return the one value that a line states, if any. Refuse two that differ."""
    stated = set(values) - {None}
    if len(stated) > 1:
        raise Refusal(f"That gives {conflict}. Keep one.")
    return next(iter(stated), None)


def _take_crews(line: str, machines: Collection[str]) -> tuple[str, list[ListedCrew]]:
    """Return the line without its squads and gun crews, and those squads and crews."""
    found = [match for match in SQUAD_OR_CREW.finditer(line) if not match[0].startswith('"')]
    rest = SQUAD_OR_CREW.sub(lambda match: match[0] if match[0].startswith('"') else "", line)
    return rest, [_parse_crew(match, machines) for match in found]


def _parse_crew(match: re.Match[str], machines: Collection[str]) -> ListedCrew:
    spec, name = read_details(match["details"] or ""), match["quoted"] or match["name"]
    if match["name"]:
        name, prices = _take_prices(name)
        _check_name(name.strip(), machines)
        stated = [*map(read_whole, prices), spec.points]
        spec = replace(spec, points=_stated_once(stated, f"{name.strip()} two prices"))
    if match["gun"]:
        return ListedCrew(name, spec, int(match["gun"]))
    models = read_whole(match["models"])
    if not name or spec.models not in (None, models):
        raise Refusal("A squad has one number of models and then a name, like `squad 4 Marines`.")
    return ListedCrew(name, replace(spec, models=models), None)


def _is_definition(line: str) -> bool:
    """Return whether the line tries to define a machine, even if it does so wrongly."""
    return fold_name(line).startswith("gun ") and ", range " in fold_name(line)


def _match_definition(line: str) -> re.Match[str] | None:
    found = DEFINITION.fullmatch(fold_name(line))
    return found if found and found["method"] in get_args(Method) else None


def _parse_definition(line: str) -> DefineGun:
    if not (found := _match_definition(line)):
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


def write_machine(machine: Machine) -> str:
    """Write a machine's statistics in the form that defines it in a list."""
    least = f"{number(machine.min_range)}-" if machine.min_range else ""
    return (
        f"{machine.method}, range {least}{number(machine.range)}, S{machine.strength}, "
        f"{machine.wounds} wound{'' if machine.wounds == '1' else 's'}, {machine.points} points"
        f"{', gunpowder' if machine.gunpowder else ''}{', flaming' if machine.flaming else ''}"
    )
