"""On Discord, a deployment reaches only its own player."""

import pytest

ARMY = '/army import text:"10 Spears (60); 1 Captain (50): general, with Spears"'
GAMES = {
    "land": ("/game new land map:true", ARMY, "/unit deploy Spears at:17,7"),
    "sea": ("/game new sea", "/fleet preset", "/ship deploy R1 at:7,7"),
}
both = pytest.mark.parametrize("kind", GAMES)


def public(server):
    """Return the text and pictures' descriptions of each message that everyone sees."""
    seen = (each for each in server.channel.history() if not each.flags.ephemeral)
    return [(each.content, [file.description for file in each.attachments]) for each in seen]


async def set_up(server, kind):
    checklist = await server.slash(GAMES[kind][0])
    await server.slash("/game join Red")
    await server.slash("/game join Blue", by=server.ben)
    await server.slash(GAMES[kind][1])
    return checklist


@both
async def test_a_typed_deployment_is_answered_only_in_private(server, kind):
    await set_up(server, kind)
    before = public(server)
    reply = await server.slash(GAMES[kind][2])
    assert reply.ephemeral and "7, 7" in reply.content
    assert public(server) == before


async def test_an_order_with_both_parts_answers_in_private_and_then_posts(server):
    await server.slash(GAMES["land"][0])
    await server.slash("/game join Red")
    text = "10 Spears (60); 1 Captain (50): general, with Spears"
    result = await server.ana.slash(server.channel, "army import", text=text)
    (posted,) = result.followups
    assert result.response.ephemeral and "Captain with Spears" in result.response.content
    assert not posted.ephemeral and "Captain" in posted.content
    assert "with Spears" not in str(public(server))


@both
async def test_the_deployment_page_rewrites_itself_and_posts_nothing(server, kind):
    page = await server.click(await set_up(server, kind), "Deployment")
    before, count = public(server), len(server.channel.history())
    turned = await server.click(page, "↻ Turn")
    assert turned.id == page.id and turned.ephemeral
    assert f"heading {'15°' if kind == 'land' else 'SE'}" in turned.content
    assert (public(server), len(server.channel.history())) == (before, count)


@both
async def test_a_position_is_typed_into_a_form(server, kind):
    page = await server.click(await set_up(server, kind), "Deployment")
    form = await server.ana.click(page, label="Position…")
    result = await server.ana.submit_modal(form, {"text": "7,7 N"})
    assert result.response.id == page.id and "at 7, 7, heading N" in result.response.content


@both
async def test_the_checklist_and_its_map_show_no_place_until_the_battle_begins(server, kind):
    await set_up(server, kind)
    await server.slash("/terrain random", by=server.ben)
    text, (picture,) = public(server)[0]
    assert "Places are hidden" in text and "Red's deployment is hidden" in picture
    pictures = [each for _, described in public(server) for each in described]
    assert not any("R1" in each for each in pictures)
    await server.slash("/army preset" if kind == "land" else "/fleet preset", by=server.ben)
    await server.slash("/game ready")
    await server.slash("/game ready", by=server.ben)
    _, (picture,) = public(server)[-1]
    assert "R1" in picture and "B1" in picture and "hidden" not in picture
