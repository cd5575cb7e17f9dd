"""The image's entry point, run outside Docker with stubs for the programs that it calls."""

import json
import os
import subprocess
from pathlib import Path

DOCKERFILE = Path(__file__).parents[1] / "Dockerfile"


def test_only_a_start_soon_after_the_last_one_waits(tmp_path):
    text = DOCKERFILE.read_text().replace("\\\n", "")
    entry_point = json.loads(text.partition("\nENTRYPOINT ")[2].splitlines()[0])
    for name in ("sleep", "weathergage"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@"')
        (tmp_path / name).chmod(0o755)

    def start(*arguments):
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        return subprocess.check_output([*entry_point, *arguments], cwd=tmp_path, env=env, text=True)

    assert start("run") == "weathergage run\n"
    assert start("run").endswith("sleep 120\nweathergage run\n")
    assert start("backup", "copy.db") == "weathergage backup copy.db\n"
    os.utime(tmp_path / ".started", (0, 0))
    assert start("run") == "weathergage run\n"
