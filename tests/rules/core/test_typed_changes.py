"""A change of state is checked by mypy, as `make lint` runs it."""

import re
import subprocess
import sys
from pathlib import Path

SNIPPET = """
from rules.record import replace
from rules.core.pieces import Ship
from rules.core.orders import Play
from rules.core.units import Unit

def change(play: Play, ship: Ship, unit: Unit) -> None:
    play.change(ship, morale="broken")
    play.change(ship, morale="brokn")  # wrong
    play.change(ship, moral="broken")  # wrong
    play.change(unit, models="3")  # wrong
    play.mark_this_turn(unit, has_shot=True)
    play.mark_this_turn(unit, has_shoot=True)  # wrong
    play.spend(ship, silenced="run")  # wrong
    play.state = replace(play.state, wind="up")  # wrong
"""


def test_a_misspelt_field_or_a_wrong_value_fails_the_type_check(tmp_path):
    (tmp_path / "change.py").write_text(SNIPPET)
    done = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "change.py"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    wrong = {n for n, line in enumerate(SNIPPET.splitlines(), 1) if line.endswith("# wrong")}
    assert {int(n) for n in re.findall(r"change.py:(\d+): error", done.stdout)} == wrong
