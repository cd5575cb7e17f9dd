"""A charge that waits for an answer, on Discord: its deadline, its reminder, and kills."""

import signal

import pytest

from bot.base import clock
from rules.table.secrets import open_secrets
from tests.bot.gateway.test_kept_true import labels
from tests.support.wire import RUN, Discord, until

ORDERS = (
    ("ana", "/game new land"),
    ("ana", "/unit add Orcs 10 width:5"),
    ("ana", "/unit add Spears 10 width:5 side:Blue"),
    ("ana", "/turn next"),
    ("ana", "/game join Red"),
    ("ben", "/game join Blue"),
    ("ben", "/turn orders charges:ask"),
    ("ana", "/unit charge Orcs Spears distance:6"),
)
QUICK_OUTBOX = "import bot.gateway.background as a\n"
QUICK_OUTBOX += "a.Background.deliver.change_interval(seconds=0.1)\n"


@pytest.fixture
async def wait(server, monkeypatch):
    """Declare a charge at ben. Return a function that lets hours pass and gives what is posted."""
    real, skipped = clock.now, [0]
    monkeypatch.setattr(clock, "now", lambda: real() + skipped[0])
    for name, line in ORDERS:
        await server.slash(line, by=getattr(server, name))

    async def wait(hours, is_down=False):
        skipped[0] += hours * clock.HOUR
        if is_down:
            await server.restart()
        before = len(server.env.http_requests)
        await server.env.advance_time(70)
        posts = (each for each in server.env.http_requests[before:] if each.method == "POST")
        return [each.json["content"] for each in posts]

    return wait


async def test_one_command_can_ask_for_both_kinds_of_decision(server):
    await server.slash("/game new land")
    await server.slash("/game join Red")
    await server.slash("/turn orders charges:ask spells:ask")
    game = await server.dispatcher.store.games.latest(str(server.channel.id))
    (seat,) = open_secrets(game.state).seats
    assert set(seat.asks_about) == {"charges", "spells"}


async def test_the_deadline_is_posted_once_and_pings_both_players(server, wait):
    assert not await wait(11.9)
    (post,) = await wait(0.1)
    assert "did not answer in time" in post and "Spears hold" in post and "late" not in post
    assert server.ana.mention in post and server.ben.mention in post
    assert not await wait(1)


async def test_after_an_outage_the_player_has_a_quarter_of_an_hour(server, wait):
    assert not await wait(13, is_down=True)
    assert not await wait(0.15)
    assert "did not answer in time" in (await wait(0.1))[0]


async def test_the_reminder_goes_to_the_defender_with_the_question(server, wait):
    await server.slash("/turn remind hours:2", by=server.ben)
    await server.slash("/turn remind hours:2")
    (reminder,) = await wait(2)
    assert server.ben.mention in reminder and server.ana.mention not in reminder
    assert "Hold or flee?" in reminder


async def test_kills_before_and_after_an_answer_lose_nothing_and_decide_nothing_twice(database):
    async with Discord(database) as discord:
        await discord.start()
        for name, line in ORDERS:
            question = (await discord.slash(line, by=name)).message
        await until(lambda: question.buttons)
        hold, flee = (each for each in question.buttons if each["label"] in ("Hold", "Flee"))
        await discord.stop(signal.SIGKILL)

        await discord.start()
        discord.fail = lambda method, path: 503  # the answer is saved, but cannot be shown
        await discord.press(question, hold, "table", by="ben")
        await until(lambda: discord.requests[-1].endswith("callback"))
        await discord.stop(signal.SIGKILL)

        discord.fail = lambda method, path: None
        await discord.start(QUICK_OUTBOX + RUN)
        await until(lambda: "Spears hold" in str(discord.posts))
        again = await discord.press(question, flee, "table", by="ben")
        await until(lambda: again.text)
        assert "no longer waits" in again.text
        assert (await discord.slash("/game log")).text.count("Orcs charge Spears") == 1
        assert str(discord.posts).count("Spears hold") == 1
    assert "Traceback" not in discord.log.read_text()


def assert_nothing_waits(server):
    for message in server.channel.history():
        if not message.flags.ephemeral:
            assert "The game waits" not in message.content and "Hold" not in labels(message)


def message_with(server, text):
    (message,) = (each for each in server.channel.history() if text in each.content)
    return message


@pytest.mark.parametrize("from_status", [False, True])
async def test_an_answered_question_says_so(server, wait, from_status):
    place = message_with(server, "Hold or flee?")
    if from_status:
        await server.restart()
        place = await server.slash("/game status", by=server.ben)
    await server.ben.click(place, label="Hold")
    assert "ben answered." in message_with(server, "Orcs declare a charge").content
    assert_nothing_waits(server)


async def test_a_question_that_times_out_says_so(server, wait):
    await wait(12)
    assert "Time ran out" in message_with(server, "Orcs declare a charge").content
    assert_nothing_waits(server)


async def test_a_turns_announcement_loses_a_question_that_has_been_answered(server, wait):
    question = message_with(server, "Hold or flee?")
    await server.env.bot._bulletins.refresh(server.env.bot, str(server.channel.id))
    assert sum("Hold or flee?" in each.content for each in server.channel.history()) == 2
    await server.ben.click(question, label="Hold")
    assert_nothing_waits(server)


async def test_an_answered_spell_says_so(server, monkeypatch):
    for name, line in (
        ("ana", "/game new land"),
        ("ana", '/unit add Mage traits:"character, wizard 1"'),
        ("ana", '/magic spells Mage fire "Fire Ball"'),
        ("ana", "/unit add Orcs 20 side:Blue"),
        *ORDERS[3:6],
        ("ben", "/turn orders spells:ask"),
    ):
        await server.slash(line, by=getattr(server, name))
    monkeypatch.setattr("bot.features.context.sealed", lambda *_: lambda sides, index: 4)
    await server.slash('/magic cast Mage "Fire Ball" Orcs dice:2')
    assert "The game waits" in message_with(server, "may try to dispel").content
    await server.ben.click(
        await server.slash("/game status", by=server.ben), label="Let it through"
    )
    question = message_with(server, "may try to dispel")
    assert "ben answered." in question.content and "Let it through" not in labels(question)
    assert_nothing_waits(server)
