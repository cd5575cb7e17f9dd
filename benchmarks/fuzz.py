"""Every reader of typed text, given mangled samples and long repeats: none may crash or be slow."""

import random
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure
from rules import Dice, Ignite, Order, Refusal, State, apply, sealed
from rules.base.limits import LIMITS
from rules.base.numbers import read_inches, read_number, read_whole
from rules.board.course import parse_course
from rules.board.places import LONGEST_POSITION, parse_heading, parse_pose
from rules.board.terrain.laying import AddBattlefield
from rules.board.terrain.reading import parse_piece
from rules.game.rolling import read_roll
from rules.game.rolling.notation import LONGEST_ROLL
from rules.model.amounts import read_amount
from rules.model.core import CORE
from rules.naval.fleet.mustering import ImportFleet
from rules.naval.ships.armament import parse_guns
from rules.troops.profiles import parse_profile
from rules.troops.reading import parse_traits

MUTANTS = 1000  # for each reader
LONGEST_OPTION = 6000  # Discord's limit, for a reader that states none
AWKWARD = (
    *"019 ,.;:/-+#()[]\"'x½²″°٣İßſ\n\0\u200d🔥",
    *("1 ", "1,", "1/0", "a ", "one ", " and ", "half ", " hundred", "ft", "d6", "9" * 30),
)


class Reader(NamedTuple):
    read: Callable[[str], object]
    samples: tuple[str, ...]
    longest: int = LIMITS.line_length
    is_list: bool = False


def _given(order: Callable[[str], Order]) -> Callable[[str], object]:
    return lambda text: apply(State(), order(text), Dice(sealed("fuzz", "order")))


NUMBERS = ("1,075.5", "7 1/2", "two hundred and forty-five", "1' 6\"", "half a foot")
PIECES = ('woods "Oak" 12½" tinder near hedge, Mill', "house Mill (1ft) at 30,20 NE", "hedge 12")
SHIPS = (
    "#1 frigate Hammer: 2 cannon port, bolt thrower bow (1,075 pts)",
    "My fleet\nsloop Wren Ld nine\n- 2 cannon\n- crew: 5 marines, crossbows, 4 3 3 3 3 1 3 1 7",
)
READERS = {
    "number": Reader(read_number, NUMBERS, LONGEST_OPTION),
    "whole number": Reader(read_whole, NUMBERS, LONGEST_OPTION),
    "distance": Reader(read_inches, NUMBERS, LONGEST_OPTION),
    "amount": Reader(read_amount, ("2D6+1", "w3", "a dozen"), LONGEST_OPTION),
    "course": Reader(parse_course, ('6", port 45, 2½', "half a foot then 22,5° starboard")),
    "position": Reader(
        lambda text: parse_pose(text, None, 0), ("x=30½, y=2ft NE", "30,5 20,5"), LONGEST_POSITION
    ),
    "heading": Reader(parse_heading, ("north-east", "22.5°"), LONGEST_OPTION),
    "terrain line": Reader(parse_piece, PIECES),
    "targets": Reader(_given(Ignite), ("Barn, hedge and fence", "Rose and Crown Inn")),
    "guns": Reader(
        lambda text: parse_guns(text, CORE.machines), ("2 cannon each side, one mortar bow",)
    ),
    "profile": Reader(parse_profile, ("4 3 - 3 3 1 3 D6+1 7", "M3D6 WS3 BS1 S5 T5 W4 I3 A2 Ld6")),
    "traits": Reader(parse_traits, ("undead, fear and flammable",), LONGEST_OPTION),
    "roll": Reader(read_roll, ("10d6 4+ 3+ reroll 1s ! bows", "3x 4d6kh3-1 t4"), LONGEST_ROLL),
    "terrain list": Reader(
        _given(AddBattlefield), (*PIECES, "Terrain:; hedge; Mill"), is_list=True
    ),
    "fleet list": Reader(_given(partial(ImportFleet, side="Red")), SHIPS, is_list=True),
}


def _mutant(sample: str, chance: random.Random) -> str:
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(sample))
        end = start + chance.randint(0, 4)
        new = chance.choice(("", sample[start:end] * 3, *chance.sample(AWKWARD, 4)))
        sample = sample[:start] + new + sample[end:]
    return sample


def _repeats(sample: str, longest: int) -> Iterator[str]:
    """One scrap over and over: alone, after the sample's first word, and after all of it."""
    for scrap in (*AWKWARD, *re.findall(r"\S+\s?", sample), f"{sample} "):
        for start in ("", f"{sample.split()[0]} ", f"{sample} "):
            yield (start + scrap * longest)[: longest - 1] + "?"


def _inputs(reader: Reader, chance: random.Random) -> Iterator[str]:
    for _ in range(MUTANTS):
        yield _mutant(chance.choice(reader.samples), chance)
    repeats = [text for sample in reader.samples for text in _repeats(sample, reader.longest)]
    yield from repeats
    if reader.is_list:
        for line in (*reader.samples, *chance.sample(repeats, 30)):
            for lines in (LIMITS.ships, LIMITS.sections, LIMITS.list_lines, LIMITS.import_bytes):
                yield "\n".join([line] * min(lines, LIMITS.import_bytes // (len(line) + 1)))


def _time(name: str, text: str) -> float:
    """Processor time, since the slowest of thousands by the clock is only the unluckiest."""
    start = time.process_time()
    try:
        with suppress(Refusal):
            READERS[name].read(text)
    except Exception as error:
        error.add_note(f"The {name} reader was given {text!r}")
        raise
    return time.process_time() - start


async def fuzz(folder: Path) -> AsyncIterator[Figure]:
    for what, is_list, target in (("line", False, 100), ("list", True, 1000)):
        times = [
            (_time(name, text), name, text)
            for name, reader in READERS.items()
            if reader.is_list == is_list
            for text in _inputs(reader, random.Random(name))
        ]
        slowest, name, text = max(times)
        detail = f"of {len(times):,}; {name}, {len(text):,} characters from {text[:40]!r}"
        yield Figure(f"Reading a {what}, slowest", slowest * 1000, " ms", target, detail=detail)
