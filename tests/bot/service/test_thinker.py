"""The hard admiral's process."""

import pytest

from bot.service import computer_turn, thinker
from bot.service.thinker import THINKER
from rules.core.players import COMPUTER

HARD = "/game new sea points:100 level:hard"


@pytest.fixture(autouse=True)
def stopped():
    THINKER.stop()
    yield
    THINKER.stop()


async def test_only_a_hard_game_starts_it_and_a_dead_one_is_replaced(table, monkeypatch, capfd):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    await table("/game new sea points:100 level:normal")
    assert THINKER.process is None
    monkeypatch.delattr(computer_turn, "next_order")  # so nothing can be thought in this process
    await table.play(f"in hard\n{HARD}\n/game join\n/fleet preset")
    first = THINKER.process
    first.kill()
    await table.play("dice 1 6\n/game ready")
    assert (await table.state()).turn == 2
    second = THINKER.process
    assert second is not first and first.returncode is not None
    THINKER.stop()
    assert second.returncode == 0
    imports = capfd.readouterr().err.splitlines()
    packages = {line.split("|")[-1].strip().split(".")[0] for line in imports}
    assert "rules" in packages and packages.isdisjoint({"bot", "cogs", "discord", "PIL"})


@pytest.mark.parametrize("program", ["raise SystemExit(1)", "import time; time.sleep(60)"])
async def test_the_normal_admiral_stands_in_for_one_that_fails_or_hangs(
    table, monkeypatch, tmp_path, errors, program
):
    (tmp_path / "faulty.py").write_text(program)
    monkeypatch.setattr(thinker, "PROGRAM", tmp_path / "faulty.py")
    monkeypatch.setattr(thinker, "LONGEST_THOUGHT", 0.05)
    await table(HARD)
    assert (await table.state()).seat_of(COMPUTER).ready
    assert errors and THINKER.process is None
    errors.clear()
