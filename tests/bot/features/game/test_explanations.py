"""Why?, `/help`, the switches and the generated pages."""

import ast
import re
from pathlib import Path

import pytest

import rules
from bot.features.game.explanations import topics
from bot.features.game.help import help_titles
from bot.ui.commands import catalogue
from bot.ui.remedies import ADVICE
from rules import State
from rules.all_orders_and_events import EVENTS
from rules.core.refusal import Remedy
from scripts.write_docs import pages


async def test_why_privately_says_whose_rule_it_is(table):
    await table("/fire hits near:1")
    said = await table("press Why?", "")
    assert said.reply.private
    assert "The author's rule (squigger)\nA model inside a fire takes D3 S5 hits" in said
    assert "Our ruling" in said
    assert "Core Warhammer" in said


async def test_why_gives_the_days_weather(table):
    await table.play("/weather set Drizzle\n/weather shoot bow")
    assert "Gunpowder war machines need a 4+" in await table("press Why?")


def test_every_event_names_rules_that_exist():
    assert {key for kind in EVENTS for key in kind.rules} <= set(topics())


async def test_help_finds_every_rule_and_command_by_name(table):
    for title in help_titles():
        assert title in await table(f'/help "{title}"')


@pytest.mark.parametrize(
    ("typed", "found"),
    [("lightning", "double 1"), ("lightning", "/weather lightning"), ("ward", "never modified")],
)
async def test_help_understands_a_word(table, typed, found):
    assert found in await table(f"/help {typed}")


async def test_a_switch_is_listed_and_set(table):
    assert "fire-downgrade: 0." in await table("/game option")
    await table("/game option downgrade")
    assert "from 0 to 2" in await table("press Set to 2")
    await table.refuses("/game option fire-downgrade 3", "0, 1 or 2")


async def test_a_new_game_starts_afresh(table):
    await table.play("""/weather set Blizzard
        /fire ignite hedge force:true
        /unit add Orcs
        /ship add sloop Wren
        /game option gun-arc 90
        /game join Red
        /game new land
        press Confirm""")
    state = await table.state()
    assert state.scenario.title == "A land battle"
    assert state == State(state.kind, scenario=state.scenario)


@pytest.mark.parametrize(("switch", "default"), [("decision-hours", "12"), ("gun-arc", "45")])
async def test_help_gives_a_switchs_default(table, switch, default):
    assert f"The default is {default}." in await table(f"/help {switch}")


def test_the_generated_pages_are_current():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("fire spread", "Spreading"),
        ("how do I board", "Boarding"),
        ("lightning strike", "Lightning"),
    ],
)
async def test_help_understands_a_phrase(table, typed, found):
    assert (await table(f'/help "{typed}"')).text.startswith(found)


async def test_help_that_finds_nothing_says_what_to_try(table):
    await table.refuses("/help zeppelins", "Try one word")


def strings_in(path):
    """Return a module's string literals, without its docstrings, which no player sees."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    return [str(node.value) for node in constants if node not in docstrings]


def test_every_remedy_names_a_command_that_exists_and_the_rules_name_none():
    for remedy in Remedy:
        named = re.findall(r"`/([a-z-]+(?: [a-z-]+)?)", ADVICE[remedy])
        assert named
        assert set(named) <= set(catalogue())
    sources = Path(rules.__file__).parent.rglob("*.py")
    assert not [path for path in sources if any("`/" in text for text in strings_in(path))]
