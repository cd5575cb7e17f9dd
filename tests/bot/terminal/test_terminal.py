"""Typed lines, and the prompt's completion."""

import pytest
from prompt_toolkit.document import Document

from bot.terminal.prompt import Completions


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/wether roll summer", "/weather roll"),
        ("/weather roll", "That needs season"),
        ("/weather roll summer maybe", "true or false"),
        ("/weather roll summer true more", "no place for"),
        ('/ship add sloop "Wren', "never closed"),
        ("/ship add sloop Wren leadership:high", "a whole number"),
        ("/ship add sloop Wren side:green", "Red or Blue"),
        ("press Nothing", "no button"),
        ("dice six", "dice 3 1 2"),
        ("hello", "/help"),
    ],
)
async def test_a_line_that_cannot_be_read_says_what_would_work(table, line, advice):
    await table.refuses(line, advice)


async def test_a_face_that_the_die_lacks_is_refused(table):
    await table.play("dice 7")
    await table.refuses("/fire ignite hedge", "cannot show 7")


async def test_a_private_button_is_only_its_owners_to_press(table):
    await table.play("/roll d6\n/game status")
    await table.refuses("press End turn", "no button", by="ben")
    assert "Round 1" in await table("press End turn")


async def test_channels_are_separate_games(table):
    await table.play("/weather set Blizzard\nin elsewhere")
    assert "No weather" in await table("/weather show")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/weather r", "/weather roll "),
        ("/weather roll su", "summer"),
        ("/weather roll summer liz", "lizardmen:"),
        ("/ship show wr", '"R1 Wren"'),
        ("/ship add sloop Tern side:b", "side:Blue"),
    ],
)
async def test_the_prompt_completes(table, typed, offered):
    await table("/ship add sloop Wren")
    completer = Completions(table.session, await table.state(), await table.session.saved_names())
    assert offered in [each.text for each in completer.get_completions(Document(typed), None)]
