"""Prints how many units of a folder's army lists have no rule left to the players.

Usage: uv run python -m scripts.rule_coverage FOLDER [PATTERN] [--units]
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.base.text_files import decode
from rules.armies.formats.zip_xml_json import unzip_roster
from rules.armies.importing import read_army
from rules.armies.listing import ListedUnit
from rules.core.refusal import Refusal
from rules.core.state import State

COMMONEST = 60


def listed_units(paths: Iterable[Path]) -> Iterator[ListedUnit]:
    """Yield the units of each list, and print the reason for any list that is refused."""
    for path in paths:
        try:
            yield from read_army(decode(unzip_roster(path.read_bytes())), State()).units
        except Refusal as refusal:
            print(f"{path.name} was refused: {refusal}")


def summary(units: list[ListedUnit]) -> Iterator[str]:
    """Yield lines that give the share of these units with no rule left, and the commonest left."""
    notes = [unit.spec.notes or () for unit in units]
    count = sum(not left for left in notes)
    yield f"{count} of {len(units)} units ({count / len(units):.1%}) have no rule left."
    commonest = Counter(note for left in notes for note in left).most_common(COMMONEST)
    yield "Left most often: " + "; ".join(f"{note} ({count})" for note, count in commonest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pattern", nargs="?", default="*.ros*", help="the files to read")
    parser.add_argument("--units", action="store_true", help="list what each unit has left")
    arguments = parser.parse_args()
    units = list(listed_units(sorted(arguments.folder.glob(arguments.pattern))))
    if not units:
        parser.error(f"{arguments.folder} has no army list named like {arguments.pattern}")
    for unit in units:
        if arguments.units and unit.spec.notes:
            print(f"{unit.name}: {'; '.join(unit.spec.notes)}")
    print(*summary(units), sep="\n")


if __name__ == "__main__":
    main()
