"""`/turn orders`, and the replies and deadline of a charge that waits for ben's answer."""

import pytest

from bot.base import clock
from bot.service.dispatcher import Dispatcher
from bot.ui.markup import to_markdown
from tests.support.table import Table

OWN_MAP = """/game new land
    /unit add Orcs 10 width:5
    /unit add Boyz 10 width:5
    /unit add Bows 10 width:5 weapon:bow side:Blue
    /unit add Spears 10 width:5 traits:champion side:Blue"""
BOTS_MAP = """/game new land map:true
    /unit add Orcs 10 width:5 base:25 at:"20, 20"
    /unit add Boyz 10 width:5 base:25 at:"40, 20"
    /unit add Bows 5 width:5 base:25 at:"20, 28" side:Blue
    /unit add Spears 5 width:5 base:25 at:"40, 28" side:Blue"""
SEATS = """
    /turn next
    /game join Red
    as ben
    /game join Blue
    /turn orders charges:ask
    as ana"""
CHARGE = "/unit charge Orcs Bows distance:6"


@pytest.fixture
def wait(monkeypatch):
    """Stop the clock, and return a function that moves it on by some hours."""
    now = [1_800_000_000]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    def wait(hours):
        now[0] += hours * clock.HOUR

    return wait


@pytest.fixture
async def asked(table, wait):
    await table.play(OWN_MAP + SEATS)
    return table


def pinged(said):
    return [player.name for player in said.reply.ping]


async def test_one_private_page_shows_and_changes_every_standing_order(asked):
    page = await asked("/turn orders", by="ben")
    assert page.reply.private and "I ask you" in page and "Bows: shoot, pursue." in page
    assert "Orcs" not in page
    for label in ("Spears", "Flee if", "Do not pursue", "Issue", "Strike characters", "not ask"):
        page = await asked(f"press {label}", by="ben")
        assert page.reply.private and not page.reply.shows
    assert "decide at once" in page
    spears = await asked.unit("Spears")
    orders = (spears.reaction, spears.pursues, spears.challenges, spears.strikes)
    assert orders == ("flee", False, "issue", "characters")
    assert "flee, do not pursue, issue challenges" in await asked("press All units", by="ben")
    assert "ask" not in await asked("/game log")
    await asked.refuses("/turn orders", "Only a seated player", by="cat")


async def test_a_large_armys_page_fits_a_phone_and_reaches_every_unit(table):
    lines = (f"/unit add Company{number} 10" for number in range(30))
    await table.play("\n".join(("/game new land", "/game join Red", *lines)))
    page = await table("/turn orders")
    assert len(page.text) <= 500 and "more units" in page
    await table("press More units")
    assert "Company29:" in await table("press Company29")


async def test_several_charges_cost_one_ping_and_one_visit(asked):
    await asked("/unit set Bows reaction:flee", by="ben")
    first = await asked(CHARGE, dice="")
    assert pinged(first) == ["ben"] and "Hold, shoot or flee?" in first
    assert "waits for ben" in first and "<t:1800043200:R>" in to_markdown(first.reply.text)
    answers = [one for one in first.reply.buttons if one.label in ("Hold", "Shoot", "Flee")]
    assert [(one.primary, one.danger) for one in answers] == [(False, False)] * 3
    assert not pinged(await asked("/unit charge Boyz Spears distance:6"))
    said = await asked("press Hold", by="ben")
    assert "Bows hold" in said and "Boyz at Spears" in said and not pinged(said)
    assert "Shoot" not in said.buttons
    said = await asked("press Hold", by="ben")
    assert pinged(said) == ["ana"] and "Red's turn goes on" in said


async def test_the_blue_button_declares_every_charge_and_the_panel_then_waits(table):
    await table.play(BOTS_MAP + SEATS + "\n/game status\npress Play my turn")
    said = await table("press Charge as planned")
    assert pinged(said) == ["ben"] and said.reply.pictures and not said.reply.recorded
    assert "waiting for ben" in said.reply.panel.text and "2 charges" in said.reply.panel.text
    assert "End turn" not in said.buttons


async def test_it_survives_a_restart_and_shows_in_status_and_my_games(asked, dispatcher):
    await asked(CHARGE)
    table = Table(Dispatcher(dispatcher.store))
    assert "waits for ben" in await table("/game mine", by="ana")
    assert "answer a charge" in await table("/game mine", by="ben")
    assert "Hold" not in (await table("/game status", by="ana")).buttons
    assert "Orcs at Bows" in await table("/game status", by="ben")
    assert "Bows hold" in await table("press Hold", by="ben")


async def test_a_late_answer_finds_that_the_standing_order_has_decided(asked, wait):
    await asked(CHARGE)
    wait(11)
    await asked("/unit charge Boyz Spears distance:6")
    wait(11.9)
    assert "waits for ben" in await asked("/game status")
    wait(0.1)
    said = await asked.attempt("press Flee", by="ben")
    assert "did not answer in time" in said and "Bows stand and shoot" in said
    assert "no longer waits" in said and not (await asked.unit("Bows")).fleeing


async def test_an_answer_in_time_leaves_nothing_for_the_deadline(asked, wait):
    await asked(CHARGE)
    wait(11.9)
    await asked("press Hold", by="ben")
    wait(1)
    assert await asked.dispatcher.resume(asked.session.channel) is None


async def test_the_players_may_agree_on_another_time(asked, wait):
    await asked("/game option decision-hours 2")
    await asked("press Allow", by="ben")
    await asked(CHARGE)
    wait(2)
    assert "did not answer in time" in await asked("/game status")


async def test_undoing_ones_own_order_does_not_put_off_the_deadline(asked, wait):
    await asked(CHARGE)
    wait(11)
    await asked.play("as ben\n/unit set Spears pursue:false\n/game undo")
    wait(1)
    assert "did not answer in time" in await asked("/game status")


@pytest.mark.parametrize("choice", ["ask", "auto"])
async def test_a_charge_with_no_dice_is_still_no_slip(asked, choice):
    await asked(f"/turn orders charges:{choice}", by="ben")
    await asked("/unit charge Orcs Spears distance:6", dice="")
    assert "waits for ben to allow" in await asked("/game undo")
    await asked("press Allow", by="ben")
    assert not (await asked.state()).decision
    await asked(CHARGE)


async def test_an_undone_answer_is_asked_again_with_a_new_deadline(asked, wait):
    await asked.play(f"{CHARGE}\nas ben\npress Hold\n/game undo")
    wait(20)
    assert "Hold, shoot or flee?" in await asked("press Allow", by="ana")
    wait(11)
    assert "Bows flee" in await asked("press Flee")


async def test_an_undo_leaves_no_question_for_a_player_who_has_gone(asked):
    await asked.play(f"{CHARGE}\nas ben\n/game leave\nas ana\n/game undo")
    assert not (await asked.state()).decision
    assert "Orcs charge Bows" in await asked(CHARGE)
