"""Fetching uv for a Python that has no pip, here from a folder."""

import hashlib
import os
import platform
import zipfile
from pathlib import Path

import pytest

from scripts.fetch_uv import fetch


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(machine, damaged=False):
        wheel = tmp_path / f"uv-1-py3-none-musllinux.macosx_{machine}.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr("uv-1.data/scripts/uvx", "not this")
            archive.writestr("uv-1.data/scripts/uv", "the program")
        digest = hashlib.sha256(b"" if damaged else wheel.read_bytes()).hexdigest()
        entry = f'{{ url = "{wheel.as_uri()}", hash = "sha256:{digest}" }}'
        Path("uv.lock").write_text(f'[[package]]\nname = "uv"\nwheels = [{entry}]')

    return write


def test_it_unpacks_the_locked_program(lock):
    lock(platform.machine())
    fetch(Path("bin/uv"))
    assert Path("bin/uv").read_text() == "the program"
    assert os.access("bin/uv", os.X_OK)


@pytest.mark.parametrize(
    ("machine", "damaged", "cause"),
    [("abacus", False, "no ready-made uv"), (platform.machine(), True, "damaged")],
)
def test_it_installs_nothing_that_it_cannot_trust(lock, machine, damaged, cause):
    lock(machine, damaged)
    with pytest.raises(SystemExit, match=cause):
        fetch(Path("bin/uv"))
    assert not Path("bin/uv").exists()
