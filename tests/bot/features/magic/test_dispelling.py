"""The orders to dispel on `/turn orders`, and the replies about a spell that waits for ben."""

import pytest

from bot.base import clock

GAME = """/game new land
    /weather set Clear
    /unit add Mage traits:"character, wizard 2"
    /magic spells Mage fire "Fire Ball, Fiery Blast"
    /unit add Orcs 20 side:Blue
    /unit add Shaman side:Blue traits:"character, dispel scroll"
    /turn next
    /game join Red
    as ben
    /game join Blue
    as ana"""
BALL = '/magic cast Mage "Fire Ball" Orcs dice:2'


@pytest.fixture
async def asked(table):
    await table.play(GAME)
    await table("/turn orders spells:ask", by="ben")
    return table


async def test_the_page_has_the_orders_only_if_the_enemy_has_a_wizard(table):
    await table.play(GAME)
    assert "spell" not in await table("/turn orders")
    assert "the spells that matter most" in await table("/turn orders", by="ben")
    for label in ("Fiery Blast", "Save my scrolls", "Ask me about spells"):
        page = await table(f"press {label}", by="ben")
        assert page.reply.private and not page.reply.shows
    assert "stop Fiery Blast" in page and "only against a spell" in page and "I ask you" in page
    assert "stop Fiery Blast" not in await table("press Fiery Blast", by="ben")
    assert "stop Fire Ball" in await table('/turn orders stop:"fire ball"', by="ben")


async def test_the_defender_is_pinged_with_each_answer_and_its_chance(asked):
    said = await asked(BALL, dice="3 3")
    assert [player.name for player in said.reply.ping] == ["ben"]
    labels = [button.label for button in said.reply.buttons]
    # One die makes 6 once in 6, and two do 26 times in 36.
    assert {"1 die (17%)", "2 dice (72%)", "Read a scroll", "Let it through"} <= set(labels)
    assert "A dispel needs 6" in await asked("/game status", by="ben")
    await asked("/game status")
    assert "A spell to answer" in await asked("press Play my turn")
    said = await asked("press 2 dice", by="ben", dice="4 2")
    assert "Blue dispels Fire Ball" in said
    assert [player.name for player in said.reply.ping] == ["ana"]


async def test_the_standing_order_answers_once_the_time_is_up(asked, monkeypatch):
    await asked(BALL, dice="3 3")
    later = clock.now() + 13 * clock.HOUR
    monkeypatch.setattr(clock, "now", lambda: later)
    assert "did not answer in time" in await asked("/game status")
    assert not (await asked.state()).decision


@pytest.mark.parametrize("answer", ["Read a scroll", "Let it through"])
async def test_an_answer_is_no_slip_to_undo(asked, answer):
    await asked(BALL, dice="3 3")
    await asked(f"press {answer}", by="ben")
    assert "waits for ana to allow" in await asked("/game undo", by="ben")
