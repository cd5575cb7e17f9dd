"""What a game is fought over. A game keeps its own copy, so editing the file cannot change it."""

from rules.data import FOLDER, load
from rules.pieces import Point
from rules.record import Record


class Scenario(Record):
    title: str
    objective: str
    sea: bool = False
    rounds: int | None = None
    land: tuple[tuple[Point, ...], ...] = ()  # each island or coast, as its corners
    spellings: tuple[str, ...] = ()


SCENARIOS = {
    path.stem: load(f"scenarios/{path.stem}", Scenario)
    for path in sorted(FOLDER.glob("scenarios/*.toml"))
}
