"""The `weathergage` program, run as a host or a script would run it."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.base.problem import Problem
from bot.base.settings import load_settings
from bot.features.game import scenario_files

README = Path(__file__).parents[2] / "README.md"
SETTINGS = ("DISCORD_TOKEN", "DATABASE_PATH", "DISCORD_GUILD_ID", "LOG_LEVEL")


@pytest.fixture
def program(tmp_path):
    def run(*arguments, typed="", **settings):
        env = {k: v for k, v in os.environ.items() if k not in SETTINGS} | settings
        env.setdefault("DATABASE_PATH", str(tmp_path / "games.db"))
        done = subprocess.run(
            [Path(sys.executable).with_name("weathergage"), *arguments],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=env | {"TMPDIR": str(tmp_path)},
            timeout=120,
        )
        assert "Traceback" not in done.stderr
        return done

    return run


def test_with_no_token_or_terminal_it_plays_the_readmes_example(program, database):
    done = program()
    example = re.search(r"```text\n(.*?)```", README.read_text(encoding="utf-8"), re.S)[1]
    assert "DISCORD_TOKEN" in done.stdout
    assert all(exchange in done.stdout for exchange in example.split("\n\n"))
    assert "Oakwood catches fire from Ember's spell" in done.stdout
    assert "Thorn catches fire from Oakwood" in done.stdout
    assert "The game is over" in done.stdout
    assert "map.png" in done.stdout.partition("The game is over")[2]
    assert not database.exists()


def test_json_is_a_line_a_command_and_a_game_outlives_the_process(program):
    script = "# rain\ndice 3 1 3\n/weather roll summer\nnonsense\n/turn next\n"
    rolled, nonsense, turn = map(
        json.loads, program("play", "--json", typed=script).stdout.splitlines()
    )
    assert set(rolled) == {"ok", "private", "text", "buttons", "files", "dice", "rolls", "primary"}
    assert (rolled["ok"], rolled["dice"]) == (True, [3, 1, 3])
    assert (nonsense["ok"], nonsense["private"]) == (False, True)
    assert "End turn" in turn["buttons"]
    assert "Rain Storm" in program("play", typed="/weather show").stdout


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["run"], {}, "There is no DISCORD_TOKEN"),
        (["play"], {"DATABASE_PATH": "/dev/null/games.db"}, "Cannot use the database"),
        (["play", "missing.play"], {}, "Cannot read missing.play"),
    ],
)
def test_a_hosts_mistake_gets_one_sentence(program, arguments, settings, cause):
    done = program(*arguments, **settings)
    assert done.returncode == 1
    assert done.stderr.startswith(cause)
    assert done.stderr.count("\n") == 1


def test_a_database_from_a_newer_release_is_refused_untouched(program, database):
    with closing(sqlite3.connect(database)) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 999")
    before = database.read_bytes()
    assert "newer" in program("play").stderr
    assert database.read_bytes() == before


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_env_file_is_read_however_it_was_saved(env_file, encoding):
    env_file.write_bytes("DISCORD_TOKEN = “a.b”\r\nLOG_LEVEL=debug\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.log_level) == ("a.b", "DEBUG")
    assert "a.b" not in repr(settings)


@pytest.mark.parametrize("line", ["DISCORD_GUILD_ID=club", "LOG_LEVEL=loud", "DISCORD_TOKEN=a b"])
def test_a_bad_setting_is_named(env_file, line):
    env_file.write_text(line)
    with pytest.raises(Problem, match=line.partition("=")[0]):
        load_settings()


@pytest.mark.parametrize("name", ["DATABASE_PATH", "SCENARIOS_PATH"])
def test_a_windows_path_that_double_quotes_garble_is_refused(env_file, name):
    env_file.write_text(rf'{name}="D:\temp\new\bot.db"')
    with pytest.raises(Problem, match=f"{name}.*single quotes"):
        load_settings()
    env_file.write_text(rf"{name}='D:\temp\new\bot.db'")
    assert Path(r"D:\temp\new\bot.db") in vars(load_settings()).values()


def test_in_an_unreadable_folder_the_environment_is_used(env_file, monkeypatch, caplog):
    def forbidden(path):
        raise PermissionError(13, "Permission denied")  # which chmod cannot bring about for root

    monkeypatch.setenv("DISCORD_TOKEN", "a.b")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "is_file", forbidden)
        assert load_settings().token == "a.b"
    assert "working folder: Permission denied" in caplog.text


def test_a_scenario_is_found_whatever_the_case_of_its_name(tmp_path, monkeypatch):
    monkeypatch.setattr(scenario_files, "OFFERED", {})
    (tmp_path / "Straits.TOML").write_text('title = "The straits"\nobjective = "Win."')
    scenario_files.add_scenarios(tmp_path)
    assert scenario_files.OFFERED["straits"].title == "The straits"
