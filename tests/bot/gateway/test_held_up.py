"""The real process, when drawing, other players or Discord's rate limits hold something up."""

import re
import time

import pytest

from rules.core.limits import LIMITS
from tests.bot.gateway.test_blue_button import press_blue, public, settled
from tests.support.wire import RUN, Discord, until

SHORT_WAITS = """
from bot.gateway import background, editing, leagues, posting
background.Background.deliver.change_interval(seconds=0.1)
leagues.LeagueKeeper.keep.change_interval(seconds=0.1)
editing.SEND_SECONDS = posting.SEND_SECONDS = 1
"""
# Drawing waits while there is a file `hold`. Each picture is only its number.
HELD_DRAWING = """
import itertools, os, time
from bot.service import render_pool
drawn = itertools.count(1)
def draw(scene):
    while os.path.exists("hold"):
        time.sleep(0.01)
    return b"%d" % next(drawn)
render_pool.draw = draw
"""


@pytest.fixture
async def discord(database):
    async with Discord(database) as discord:
        await discord.add_channel("table")
        yield discord
    assert "Traceback" not in discord.log.read_text()


@pytest.fixture
def hold(database):
    path = database.with_name("hold")
    path.touch()
    return path


def button(message, label):
    return next(each for each in message.buttons if each["label"] == label)


async def test_no_text_waits_for_a_picture(discord, hold):
    await discord.start(SHORT_WAITS + HELD_DRAWING + RUN)
    opening = await discord.slash("/game new sea", "sea")
    challenge = await discord.slash("/game challenge")
    accept = await discord.press(
        challenge.message, button(challenge.message, "Accept"), "table", "ben"
    )
    await until(accept.answered.is_set)
    await discord.slash("/roll d6")
    (thread,) = discord.server.threads
    (checklist,) = discord.history(thread)
    for player in ("ana", "ben"):
        before = checklist.content
        await discord.slash("/fleet preset", thread, player)
        await until(lambda: checklist.content != before)  # noqa: B023
    discord.fail = lambda method, path: 404 * path.endswith("callback")
    await discord.send("/game new sea", "late")
    await until(lambda: public(discord, "late"))
    pictured = [opening.message, checklist, *discord.seen_by("ana", "late")]
    assert not any(each.files for each in pictured)
    hold.unlink()
    await until(lambda: all(each.files for each in pictured))


async def test_a_late_result_that_opens_no_turn_gets_its_map_too(discord):
    await discord.start(SHORT_WAITS + HELD_DRAWING + RUN)
    await discord.slash("/game new sea")
    discord.fail = lambda method, path: 404 * path.endswith("callback")
    await discord.send("/fleet preset")
    await until(lambda: discord.posts)
    late = discord.seen_by("ana", "table")[-1]
    await until(lambda: late.files)
    assert "posted late" in late.content and len(discord.posts) == 1


async def test_players_take_turns_at_drawing(discord, hold):
    await discord.start(HELD_DRAWING + RUN)
    await discord.slash("/game new sea")
    many = [await discord.slash("/map") for _ in range(10)]
    one = await discord.slash("/map", by="ben")
    await discord.slash("/roll d6", by="ben")  # by its answer, his map is in the queue
    hold.unlink()
    await until(lambda: one.files and all(each.files for each in many))
    assert one.files["map.png"] == b"2"


async def test_a_player_over_their_share_of_the_processor_is_refused_and_others_are_not(discord):
    # By this timer, every job in a worker takes two shares.
    costly = f"""
import itertools
from bot.base import workers
workers.WORKERS._timer = itertools.count(0, {2 * LIMITS.processor_seconds}).__next__
"""
    await discord.start(costly + RUN)
    together = [await discord.send("/game new sea", f"room{number}") for number in range(4)]
    await until(lambda: all(each.answered.is_set() for each in together))
    refused = [each for each in together if each.private]
    assert len(refused) == 3
    assert all(re.search(r"processor's time.*Try again in \d+ s", each.text) for each in refused)
    assert not (await discord.slash("/roll d6")).private
    rooms = [each.payload["channel"]["name"] for each in refused]
    assert "Nothing has been played" in (await discord.slash("/game log", rooms[0], "cat")).text
    assert not (await discord.slash("/game new sea", rooms[0], "ben")).private


async def open_panel(discord):
    """Returns a turn's announcement, once ana has its panel with two ships to fire."""
    await discord.start(SHORT_WAITS + RUN)
    ships = (f"/ship add frigate {name} side:Red" for name in ("Hammer", "Tongs"))
    for line in ("/weather set Clear", *ships, "/ship add dreadnought A side:Blue", "/turn next"):
        await settled(discord, "table", await discord.send(line))
    record = discord.seen_by("ana", "table")[-1]
    await press_blue(discord, "table", "ana")
    return record, discord.seen_by("ana", "table")[-1]


async def press_on(discord, panel):
    (blue,) = (each for each in panel.buttons if each["style"] == 1)
    exchange = await discord.press(panel, blue, "table")
    await until(exchange.answered.is_set)
    return exchange


def live(discord, record):
    """The messages that can end a turn, from this announcement on."""
    messages = discord.seen_by("nobody", "table")
    return [m for m in messages[messages.index(record) :] if "End turn" in str(m.components)]


def times_shown(discord, ship):
    """The first message that names a ship is the one that added it."""
    return sum(ship in text for text in public(discord, "table")) - 1


@pytest.mark.parametrize("turn_ends", [False, True])
async def test_a_long_rate_limit_on_an_announcement_shows_each_result_once(discord, turn_ends):
    record, panel = await open_panel(discord)
    discord.edits_limited_until[record.id] = time.monotonic() + 3
    await press_on(discord, panel)
    last = await press_on(discord, panel)
    if turn_ends:
        last = await press_on(discord, panel)
    await settled(discord, "table", last)
    await until(
        lambda: "Tongs" in record.content and (record in live(discord, record)) != turn_ends
    )
    assert [times_shown(discord, ship) for ship in ("Hammer", "Tongs")] == [1, 1]
    assert live(discord, record) == discord.seen_by("nobody", "table")[-1:]
    assert "rate limited" in discord.log.read_text() and not discord.posts


async def test_an_edit_that_fails_after_its_rate_limit_moves_the_buttons_to_a_new_message(discord):
    record, panel = await open_panel(discord)
    statuses = iter([429] * 5)  # as often as discord.py tries
    discord.fail = lambda method, path: path.endswith(f"/{record.id}") and next(statuses, None)
    await settled(discord, "table", await press_on(discord, panel))
    await until(lambda: record not in live(discord, record))
    assert times_shown(discord, "Hammer") == 1
    assert live(discord, record) == discord.seen_by("nobody", "table")[-1:]
