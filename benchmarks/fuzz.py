"""Gives every parser mangled samples and long repeats, to check that none crashes or lags.

To add a parser, give it a row in `READERS`.
"""

import gc
import random
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import fuzz_samples as samples
from benchmarks.figures import Figure
from benchmarks.tables import after
from bot.base.text_files import decode
from bot.features.game.scenario_files import read_attached_scenario
from bot.terminal.parsing import find_command, read_options
from bot.ui.markup import sanitise
from rules import Dice, Ignite, Order, Refusal, State, apply, sealed
from rules.armies.formats.zip_xml_json import unzip_roster
from rules.armies.guessed_profiles import SetProfiles
from rules.armies.importing import MusterArmy, read_army
from rules.board.courses import parse_course
from rules.board.positions import LONGEST_POSITION, parse_heading, parse_pose
from rules.board.terrain.adding import AddBattlefield
from rules.board.terrain.typed_terrain import parse_piece
from rules.core.limits import LIMITS
from rules.data.core import CORE
from rules.land.steps import parse_steps
from rules.land.typed_attacks import (
    FIRE_EXAMPLE,
    HITS_EXAMPLE,
    SHOT_EXAMPLE,
    read_fire_hits,
    read_hits,
    read_shot,
)
from rules.parsing.dice.expressions import read_roll
from rules.parsing.dice.notation import LONGEST_ROLL
from rules.parsing.effects import read_effects
from rules.parsing.names import new_name
from rules.parsing.numbers import read_amount, read_inches, read_number, read_whole
from rules.sea.fleets.importing import ImportFleet, is_fleet_list
from rules.sea.typed_guns import parse_guns
from rules.units.profiles import parse_profile
from rules.units.traits_and_weapons import find_weapon, parse_base, parse_traits

MUTANTS = 1000  # for each reader
EMPTY = State()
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
    most_bytes: int = LIMITS.import_bytes  # of a list
    fullest: tuple[str, ...] = ()  # files at their limits, which repeating a line cannot make


def _given(order: Callable[[str], Order], state: State = EMPTY) -> Callable[[str], object]:
    return lambda text: apply(state, order(text), Dice(sealed("fuzz", "order")))


def _army(text: str) -> MusterArmy:
    is_fleet_list(text, EMPTY)  # the bot asks this of every army first
    return MusterArmy(read_army(text, EMPTY), "Red")


def _zipped_army(text: str) -> MusterArmy:
    return _army(decode(unzip_roster(text.encode("latin-1", "replace"))))


NUMBERS = ("1,075.5", "7 1/2", "two hundred and forty-five", "1' 6\"", "half a foot")
EFFECTS = (
    "+1 S when charging, reroll misses in the first round against undead and armour piercing",
    'unit: +1 combat result, friends within 6": immune to panic within 12 of the general',
    "attack: 2D6+1 S4 flaming, range 12, no armour save, once a battle",
)
PIECES = ('woods "Oak" 12½" tinder near hedge, Mill', "house Mill (1ft) at 30,20 NE", "hedge 12")
SHIPS = (
    "#1 frigate Hammer: 2 cannon port, bolt thrower bow (1,075 pts)",
    "My fleet\nsloop Wren Ld nine\n- 2 cannon\n- squad 4 marines (crossbows, 4 3 3 3 3 1 3 1 7)",
    'gun "carronade": ball, range 12, S9, D6 wounds, 60 points\nsloop Tern: 2 carronade',
)
MOVES = ('2", left 30, 4', "turn about then march 6", "reform to 4 wide, hold")
GUESSED = after(EMPTY, _army("10 Archers; 5 Knights"))
PROFILES = ('"Archers": 4 3 4 3 3 1 3 1 7 ?', "Knights 4 4 3 3 3 1 3 1 8 / 8 3 0 3 3 1 3 1 5")
COMMANDS = ('/terrain add hedge "Long Row" length:"7 1/2"', "/fire ignite hedge wet force:yes")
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
    "effects": Reader(read_effects, EFFECTS, LIMITS.effects_length),
    "roll": Reader(read_roll, ("10d6 4+ 3+ reroll 1s ! bows", "3x 4d6kh3-1 t4"), LONGEST_ROLL),
    "name": Reader(lambda text: new_name(sanitise(text)), ("Sigmar's **Hammer**",), LONGEST_OPTION),
    "weapon": Reader(
        partial(find_weapon, EMPTY), ("repeater crossbows", "blowpipe"), LONGEST_OPTION
    ),
    "base": Reader(parse_base, ("25x50", "40 mm by 40 mm"), LONGEST_OPTION),
    "regiment's move": Reader(parse_steps, MOVES),
    "stated shot": Reader(partial(read_shot, 1, 2), (SHOT_EXAMPLE,), LONGEST_OPTION),
    "stated hits": Reader(partial(read_hits, 1), (HITS_EXAMPLE,), LONGEST_OPTION),
    "stated fire": Reader(partial(read_fire_hits, 1), (FIRE_EXAMPLE,), LONGEST_OPTION),
    "terminal line": Reader(lambda text: read_options(*find_command(text)), COMMANDS),
    "terrain list": Reader(
        _given(AddBattlefield), (*PIECES, "Terrain:; hedge; Mill"), is_list=True
    ),
    "fleet list": Reader(_given(partial(ImportFleet, side="Red")), SHIPS, is_list=True),
    "typed army": Reader(_given(_army), samples.TYPED_ARMIES, is_list=True),
    "army text": Reader(_given(_army), samples.ARMY_TEXTS, is_list=True),
    "army file": Reader(
        _given(_army),
        (samples.xml_roster(), samples.json_roster(), samples.builder_file()),
        is_list=True,
        fullest=tuple(
            write(units, choices)
            for write in (samples.xml_roster, samples.builder_file)
            for units, choices in ((LIMITS.units, 90), (1, 27_000))  # each is nearly 2 MB
        ),
    ),
    "zipped roster": Reader(
        _given(_zipped_army), (samples.zipped(samples.xml_roster()),), is_list=True
    ),
    "roster's words": Reader(
        _given(lambda text: _army(samples.json_roster(text))),
        ("Great Cannon", "A 5+ ward save against flaming attacks", "2D6 (+1)"),
        is_list=True,
    ),
    "profile list": Reader(_given(SetProfiles, GUESSED), PROFILES, is_list=True),
    "scenario": Reader(
        lambda text: read_attached_scenario(text.encode()),
        samples.SCENARIOS,
        is_list=True,
        most_bytes=LIMITS.scenario_bytes,
        fullest=(samples.fullest_scenario(),),
    ),
}


def _mutant(sample: str, chance: random.Random) -> str:
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(sample))
        end = start + chance.randint(0, 4)
        new = chance.choice(("", sample[start:end] * 3, *chance.sample(AWKWARD, 4)))
        sample = sample[:start] + new + sample[end:]
    return sample


def _repeats(sample: str, longest: int) -> Iterator[str]:
    """Repeat one fragment: alone, after the sample's first word, and after all of it."""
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
            for lines in (LIMITS.ships, LIMITS.sections, LIMITS.list_lines, reader.most_bytes):
                yield "\n".join([line] * min(lines, reader.most_bytes // (len(line) + 1)))
    yield from reader.fullest


def _time(name: str, text: str) -> float:
    """Measure processor time, since the slowest of thousands by the clock is only unlucky."""
    gc.disable()  # a sweep of the whole process is no fault of the text that it falls on
    start = time.process_time()
    try:
        with suppress(Refusal):
            READERS[name].read(text)
    except Exception as error:
        error.add_note(f"The {name} reader was given {text!r}")
        raise
    else:
        return time.process_time() - start
    finally:
        gc.enable()


async def fuzz(folder: Path) -> AsyncIterator[Figure]:
    # The first reading also loads the commands and compiles patterns, whatever the text.
    for name, reader in READERS.items():
        for sample in reader.samples:
            _time(name, sample)
    lists = [name for name, reader in READERS.items() if reader.is_list]
    lines = [name for name in READERS if name not in (*lists, "effects")]
    rows = (("line", lines, 100), ("rule's effects", ["effects"], 100), ("list", lists, 1000))
    for what, names, target in rows:
        times = [
            (_time(name, text), name, text)
            for name in names
            for text in _inputs(READERS[name], random.Random(name))
        ]
        slowest, name, text = max(times)
        detail = f"of {len(times):,}; {name}, {len(text):,} characters from {text[:40]!r}"
        yield Figure(f"Reading a {what}, slowest", slowest * 1000, " ms", target, detail=detail)
