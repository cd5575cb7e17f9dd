"""Whole games, with every die given and the results worked out from the rules.

After a line, `#= words` must be in its reply, and `#refused words` in its refusal.
"""

import re
from pathlib import Path

import pytest

BATTLES = sorted(Path(__file__).with_name("battles").glob("*.play"))
STEP = re.compile(r"^(?:dice (.*)\n)?((?!#|dice ).+)\n((?:#(?:=|refused) .*\n)*)", re.M)


@pytest.mark.parametrize("script", BATTLES, ids=lambda path: path.stem)
async def test_a_recorded_battle(table, script):
    for dice, line, checks in STEP.findall(script.read_text(encoding="utf-8")):
        if line.startswith(("as ", "in ")):
            await table.play(line)
            continue
        said = await table.attempt(line, dice)
        assert said.reply.ok != ("#refused" in checks), f"{line}: {said}"
        assert said.dice == dice or line == "press Rematch", f"{line}: {said}"
        for check in checks.splitlines():
            assert check.partition(" ")[2] in said, f"{line}: {said}"
