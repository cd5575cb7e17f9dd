"""A scenario file that a player attaches."""

import re
from pathlib import Path

import pytest

from bot.ui.markup import to_markdown
from rules.data import FOLDER

PAGE = (Path(__file__).parents[4] / "docs/house-rules.md").read_text(encoding="utf-8")
STRAITS = re.search("```toml(.*?)```", PAGE, re.S)[1]
HEAD = 'title = "Bad"\nobjective = "None."\n'
SEA = HEAD + "sea = true\n"
ISLE = "[[30, 20], [34, 20], [32, 24]], "


@pytest.fixture
def new(tmp_path):
    def line(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return f'/game new file:"{tmp_path / "mine.toml"}"'

    return line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_the_scenario_in_the_docs_opens_however_it_was_saved(table, new, encoding):
    text = STRAITS.replace("The straits", "Le détroit").replace(" = ", "\xa0= ")
    said = await table(new(text.replace("\n", "\r\n"), encoding))
    assert "Le détroit" in said and "Lighthouse 50" in said
    await table("/battery add mortar")


async def test_it_takes_the_other_options_and_a_rematch_needs_no_file(table, new):
    await table(new(STRAITS) + " points:200 rules:club level:easy side:Blue")
    first = await table.state()
    await table.play("/game join\n/game end\npress Confirm\npress Rematch")
    state = await table.state()
    assert (state.scenario, state.sections) == (first.scenario, first.sections)
    assert (state.level, state.points, state.result) == ("easy", 200, None)


@pytest.mark.parametrize("presses", ["press Confirm", "press Ask\nas ben\npress Allow"])
async def test_it_outlasts_the_question_about_the_game_in_progress(duel, new, presses):
    await duel.play(f"{new(STRAITS)}\n{presses}")
    assert (await duel.state()).scenario.title == "The straits"


async def test_every_fault_is_named_at_once(table, new):
    text = """titel = "Bad"
        objective = 3
        defender = "Green"
        rounds = 0
        options = { gun-arc = 90, fog-of-peace = "on" }
        land = [[[0, 0], [9, 9], [0, 9], [9, 0]], [[70, 40], [80, 40], [70, 45]]]
        terrain = [{ kind = "house", name = "Hut", at = "90,9" }]"""
    await table.refuses(
        new(text),
        "title is missing",
        "no field “titel”. Use title",
        "objective: expected text in quotes, got a whole number",
        "Red and Blue",
        'gun-arc is "45" or "90"',
        "fog-of-peace",
        "land, item 1: it must enclose",
        "land, item 2: every corner must be on the table",
        "terrain, item 1, “Hut”",
        "rounds must be from 1 to 100",
    )


FAULTS = {
    "is missing": "",
    "at most 32 KB": "#\n" * 20_000,
    "over 2,000 characters": "a." * 1001 + "a = 1",
    "brackets within": "land = " + "[\n" * 5000,
    "not a text file": "\0\1\2",
    "straight quotes": "title = “Bad”",
    "line 3": HEAD + "sea = yes",
    "31 shores": SEA + f"land = [{ISLE * 31}]",
    "500 corners": SEA + "land = [" + f"[{'[1, 1], ' * 100}],\n" * 5 + "]",
    "61 pieces": SEA + '[[terrain]]\nkind = "hut"\nname = "A"\nat = "9,9"\n' * 61,
    "41 places": SEA + f"batteries = [{'[1, 1], ' * 41}]",
    "zones: every number must be from 0 to 1000": SEA + "zones = { Red = [0, 0, nan, 9] }",
    "rounds: every number": SEA + "rounds = " + "9" * 1000,
    "lacks the field at": SEA + 'terrain = [{ kind = "house", name = "Hut" }]',
    "Add sea = true": HEAD + f"land = [{ISLE}]",
    "weather: There is no": SEA + 'weather = "Frogs"',
    "convoy is for": HEAD + 'convoy = { side = "Red", edge = "east", ships = ["Hope"] }',
    "not on land": SEA + f'defender = "Red"\nland = [{ISLE}]\nbatteries = [[5, 5]]',
    "Red: its zone has no clear water": SEA + "land = [[[0, 0], [20, 0], [20, 48], [0, 48]]]",
    "Blue: its zone has no room": HEAD + "zones = { Blue = [0, 40, 2, 42] }",
}


@pytest.mark.parametrize("cause", FAULTS)
async def test_a_faulty_file_is_refused_with_its_cause(table, new, cause):
    await table.refuses(new(FAULTS[cause]), cause)


async def test_a_name_and_a_file_are_not_both_taken(table, new):
    await table.refuses(new(STRAITS) + " scenario:sea", "not both")


async def test_its_words_stay_text(table, new):
    text = 'title = "\\u0002@everyone \\u0060x"\nobjective = "a\\n# **b** <@1> \\u0004"'
    lines = to_markdown((await table(new(text))).reply.text).splitlines()
    assert lines[:2] == ["**\\@everyone 'x**", r"a # \*\*b\*\* \<\@1>"]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("scenarios/*.toml")), ids=lambda p: p.stem)
async def test_each_of_the_bots_own_can_be_attached_and_played_again(table, path):
    await table(f'/game new file:"{path}"')
    first = await table.state()
    await table.play("/game end\npress Confirm\npress Rematch")
    state = await table.state()
    assert (state.weather, state.ships, state.sections) == (
        first.weather,
        first.ships,
        first.sections,
    )


async def test_on_discord_it_outlasts_a_restart_before_the_game_in_progress_ends(server):
    up, _, _ = await server.play_duel()
    file = ("straits.toml", STRAITS.encode("utf-16"))
    asked = await server.slash("/game new points:200", by=up, file=file)
    await server.restart()
    said = await server.click(asked, "Confirm and concede", by=up)
    assert "The straits" in said.content and "200 points" in said.content
    assert not said.ephemeral and [attachment.filename for attachment in said.attachments] == [
        "map.png"
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'titel = "Bad"', "`title` is missing"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "text"),
        (b" " * (2**21 + 1), "over 2 MB"),
    ],
    ids=["faulty", "picture", "huge"],
)
async def test_on_discord_a_bad_file_is_refused_in_private(server, data, words):
    said = await server.slash("/game new", file=("mine.toml", data))
    assert said.ephemeral and words in said.content
    assert not await server.dispatcher.store.games.latest(str(server.channel.id))
