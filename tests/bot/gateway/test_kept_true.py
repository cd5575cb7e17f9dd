"""Public messages are edited when they stop being true."""

import pytest

from bot.gateway.announcement_maps import PAUSE_SECONDS
from bot.gateway.request_messages import RequestEditor
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal


def now(server, message):
    return next(each for each in server.channel.history() if each.id == message.id)


def labels(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [each.get("label") for row in rows for each in row["components"]]


async def open_turn(server):
    for line in (
        "/game new sea",
        "/weather set Clear",
        "/ship add frigate Hammer side:Red",
        "/ship add frigate Tongs side:Red",
        "/ship add dreadnought Anvil side:Blue",
        "/ship deploy Hammer at:30,20 heading:N",
        "/ship deploy Anvil at:40,20 heading:N",
    ):
        await server.slash(line)
    return await server.slash("/turn next")


async def fire_from_panel(server, record):
    panel = await server.click(record, "Play my turn")
    await server.ana.click(panel, label=labels(panel)[-1])


async def test_a_map_that_is_out_of_date_goes_with_the_edit_and_a_new_one_follows(server):
    record = await open_turn(server)
    (old,) = now(server, record).attachments
    before = len(server.env.http_requests)
    await fire_from_panel(server, record)
    edits = [each.json or {} for each in server.env.http_requests[before:]]
    (text,) = (each for each in edits if each.get("content") == now(server, record).content)
    assert "R1 Hammer" in text["content"] and text["attachments"] == []
    await server.env.advance_time(PAUSE_SECONDS + 1)
    (new,) = now(server, record).attachments
    assert new.id != old.id


async def test_over_the_limit_on_pictures_the_announcement_has_no_map(server):
    record = await open_turn(server)
    with pytest.raises(Refusal, match="pictures in a minute"):
        for _ in range(LIMITS.pictures + 1):
            server.dispatcher.rate_limits.take(str(server.ana.id), "pictures")
    await fire_from_panel(server, record)
    assert not now(server, record).attachments and "Map" in labels(now(server, record))


@pytest.mark.parametrize("turns_later", [0, 1, 2])
async def test_an_undone_shot_leaves_its_announcement(server, turns_later):
    record = await open_turn(server)
    before = (await server.dispatcher.store.games.latest(str(server.channel.id))).version
    await server.slash("/ship fire-broadside Hammer Anvil")
    later = [await server.slash("/turn next") for _ in range(turns_later)]
    assert ("Hammer" in now(server, record).content) == bool(turns_later)
    await server.slash(f"/game undo to:{before}")
    await server.env.advance_time(PAUSE_SECONDS + 1)
    for message in (record, *later):
        assert "Hammer" not in now(server, message).content
        assert "undone" in now(server, message).content and not now(server, message).attachments


async def ask_to_undo(server):
    up, other, _ = await server.play_duel()
    await server.slash("/turn next", by=up)
    request = await server.slash("/game undo", by=up)
    assert "waits" in request.content and "Allow" in labels(request)
    return up, other, request


def assert_settled(server, request, outcome):
    assert outcome in now(server, request).content
    for message in server.channel.history():
        if not message.flags.ephemeral:
            assert "It waits" not in message.content and "Allow" not in labels(message)


@pytest.mark.parametrize("from_status", [False, True])
@pytest.mark.parametrize(("label", "outcome"), [("Allow", "was allowed"), ("Refuse", "refused it")])
async def test_an_answered_request_says_so(server, from_status, label, outcome):
    _, other, request = await ask_to_undo(server)
    place = await server.slash("/game status", by=other) if from_status else request
    await other.click(place, label=label)
    assert_settled(server, request, outcome)


async def test_a_request_that_is_withdrawn_after_a_restart_says_so(server):
    up, _, request = await ask_to_undo(server)
    await server.restart()
    await up.click(await server.slash("/game status", by=up), label="Withdraw request")
    assert_settled(server, request, "was withdrawn")


async def test_a_request_that_lapses_says_so(server):
    _, other, request = await ask_to_undo(server)
    await server.slash("/turn next", by=other)
    assert_settled(server, request, "has lapsed")


async def test_only_the_newer_of_two_like_requests_can_be_allowed(server):
    up, _, request = await ask_to_undo(server)
    newer = await server.slash("/game undo", by=up)
    assert "replaced" in now(server, request).content
    assert ["Allow" in labels(now(server, each)) for each in (request, newer)] == [False, True]


async def test_an_edit_that_a_crash_prevented_is_made_later(server, monkeypatch):
    async def crashed(*_):
        pass

    _, other, request = await ask_to_undo(server)
    with monkeypatch.context() as patch:
        patch.setattr(RequestEditor, "edit_settled", crashed)
        await other.click(await server.slash("/game status", by=other), label="Refuse")
    assert "Allow" in labels(now(server, request))
    await server.restart()
    await server.env.advance_time(10)
    assert_settled(server, request, "refused it")


async def test_on_the_players_own_map_a_typed_result_is_told_once(server):
    for line in (
        "/game new sea map:false",
        "/weather set Clear",
        "/ship add frigate Hammer side:Red",
        "/ship add dreadnought Anvil side:Blue",
        "/turn next",
    ):
        await server.slash(line)
    await server.slash("/roll 2d6")
    await server.slash("/turn next")
    assert sum("2d6" in each.content.lower() for each in server.channel.history()) == 1
