"""What players and onlookers are shown while deployments are hidden."""

import pytest

from bot.maps.alt_text import alt_text
from bot.maps.drawing import paint
from bot.maps.hidden_zones import HiddenCard
from rules.board.shapes import footprint, inner_footprint

ARMY = '/army import text:"10 Spears (60); 1 Captain (50): general, with Spears"'
GAMES = {
    "land": ("/game new land map:true", ARMY, '/army import text:"10 Orcs (60)"'),
    "sea": ("/game new sea", "/ship add frigate Auk", "/ship add frigate Wren"),
}
ZONES = {"land": "0, 0 to 72, 12", "sea": "0, 0 to 16, 48"}
PIECES = {"land": "unit:Spears", "sea": "ship:Auk"}
HIDDEN = "Red's deployment is hidden until the battle begins"
both = pytest.mark.parametrize("kind", GAMES)


async def seat(table, kind):
    await table(GAMES[kind][0])
    await table("/game join Red")
    await table("/game join Blue", by="ben")


async def set_up(table, kind):
    await seat(table, kind)
    await table(GAMES[kind][1])
    await table(GAMES[kind][2], by="ben")


def scene(said):
    return said.reply.pictures["map.png"]


def labelled_sides(said):
    designs = (label.design for label in paint(scene(said)).labels)
    return [design.side for design in designs if isinstance(design, HiddenCard)]


def placed_sides(said):
    state = scene(said).state
    return {each.side for each in (*state.units.values(), *state.ships.values()) if each.pose}


@both
async def test_the_map_says_whose_deployment_is_hidden_and_gives_its_zone(table, kind):
    await set_up(table, kind)
    rival, onlooker = await table("/map", by="ben"), await table("/map", by="cat")
    for text in (rival.text, alt_text(scene(rival))):
        assert f"{HIDDEN}. Its zone is {ZONES[kind]}." in text
        assert "Blue's deployment" not in text and "ot on the map" not in text
    assert (labelled_sides(rival), placed_sides(rival)) == (["Red"], {"Blue"})
    assert (labelled_sides(onlooker), placed_sides(onlooker)) == (["Red", "Blue"], set())


@both
async def test_a_hidden_piece_has_no_map_of_its_own_except_for_its_side(table, kind):
    await set_up(table, kind)
    await table.refuses(f"/map {PIECES[kind]}", HIDDEN, by="ben")
    assert placed_sides(await table(f"/map {PIECES[kind]}")) == {"Red"}


@both
async def test_status_calls_a_deployment_hidden_and_not_missing(table, kind):
    await set_up(table, kind)
    status = await table("/game status", by="ben")
    assert "Places are hidden until the battle begins" in status and "not on the map" not in status


@pytest.mark.parametrize(("kind", "order"), [("land", "/army preset"), ("sea", "/fleet preset")])
async def test_a_new_force_has_no_public_map_and_is_one_tap_from_its_own(table, kind, order):
    await seat(table, kind)
    taken = await table(order)
    assert not (taken.reply.private or taken.reply.pictures)
    page = await table("press Deployment")
    assert page.reply.private and placed_sides(page) == {"Red"}


async def test_an_import_tells_only_its_owner_whom_a_character_is_with(table):
    await seat(table, "land")
    said = await table(ARMY)
    assert "Captain" in said and "with Spears" not in said
    assert "Captain with Spears" in said.reply.panel.text and "Deployment" in said.buttons
    assert "with Spears" not in await table("/game log", by="ben")


@both
async def test_taking_a_seat_replaces_the_map_that_showed_its_pieces(table, kind):
    await table.play("\n".join(GAMES[kind][:2]))
    joined = await table("/game join Red")
    assert (labelled_sides(joined), placed_sides(joined)) == (["Red"], set())


@both
async def test_deploying_keeps_ready_and_the_first_announcement_shows_both_sides(table, kind):
    await set_up(table, kind)
    assert not (await table("/game ready", by="ben")).reply.pictures
    await table("press Deployment")
    assert (await table("press ↻ Turn")).reply.private
    first = await table("/game ready")
    assert (labelled_sides(first), placed_sides(first)) == ([], {"Red", "Blue"})


@both
async def test_a_referee_is_not_offered_hidden_pieces_and_cannot_deploy_them(table, kind):
    await table(GAMES[kind][0])
    await table("/game referee", by="cat")
    await table("/game join Red")
    await table(GAMES[kind][1])
    page = await table("press Deployment", by="cat")
    assert not {"Deploy the rest", "Position…"} & set(page.buttons)
    order = {"land": "/unit deploy Spears at:10,6", "sea": "/ship deploy Auk at:8,6"}[kind]
    await table.refuses(order, "hidden", by="cat")


@pytest.mark.parametrize(
    ("kind", "terrain"), [("land", "house"), ("land", "woods"), ("sea", "reef")]
)
async def test_terrain_moves_a_hidden_piece_and_says_the_same_if_it_misses(table, kind, terrain):
    piece, name, apart = ("unit", "Spears", "40,6") if kind == "land" else ("ship", "Auk", "8,30")
    find, replies = getattr(table, piece), []
    for at, is_covered in (("8,6", True), (apart, False)):
        await table.play(f"in {is_covered}")
        await set_up(table, kind)
        await table(f"/{piece} deploy {name} at:{at}")
        before = (await find(name)).pose
        said = await table(f"/terrain add {terrain} Lump at:8,6", by="ben")
        state, after = await table.state(), await find(name)
        lump = next(each for each in state.sections.values() if each.piece == "Lump")
        assert (after.pose != before) == is_covered
        assert not inner_footprint(after).intersects(footprint(lump))
        assert "ana and ben should look at Deployment again" in said
        replies.append((said.text, said.buttons, [each.name for each in said.reply.ping]))
    assert replies[0] == replies[1] and replies[0][-1] == ["ana"]
