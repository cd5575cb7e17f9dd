"""Catching fire and burning out."""

import pytest


@pytest.mark.parametrize(
    ("kind", "needs"),
    [
        ("jungle", 5),
        ("house", 4),
        ("woods", 4),
        ("fence", 4),
        ("hedge", 3),
        ("reeds", 3),
        ("barn", 4),
    ],
)
def test_each_kind_catches_on_its_score(game, kind, needs):
    assert game(f"/fire ignite {kind}", f"ignite:{needs - 1}").roll("ignite").needs == needs
    assert game.terrain(kind.title()).fire == "unburnt"
    assert not game("/turn next").all_rolls
    game(f"/fire ignite {kind}", f"ignite:{needs}")
    assert game.terrain(kind.title()).fire == "burning"


def test_a_fire_burns_on_with_a_four(game):
    assert not game("/fire ignite hedge force:true").all_rolls
    assert game("/turn next", "burn:4").roll("burn", by="Hedge").needs == 4
    assert game.terrain("Hedge").fire == "burning"
    game("/turn next", "burn:3")
    assert game.terrain("Hedge").fire == "burnt"
    assert not game("/turn next").all_rolls


def test_one_test_a_turn_and_none_while_burning(game):
    game("/fire ignite hedge", "ignite:1")
    game.refuses("/fire ignite HEDGE", "one test this turn")
    game("/fire ignite hedge force:true")
    game.refuses("/fire ignite hedge", "already burning")


async def test_an_unknown_kind_asks_how_it_burns(table):
    said = await table.refuses("/fire ignite wagon", "wet (5+)")
    assert said.buttons == ["Wet", "Normal", "Tinder"]
    assert "Wagon catches fire" in await table("press Tinder", "3")


@pytest.mark.parametrize(
    ("typed", "meant"), [("hedeg", "Hedge"), ("Oakwood forest", "Oakwood"), ("West Woods", "West")]
)
def test_a_near_miss_creates_nothing(game, typed, meant):
    game('/terrain add "hedge; woods Oakwood 12in; woods West"')
    game.refuses(f'/fire ignite "{typed}"', f"Did you mean {meant}?")


@pytest.mark.parametrize("typed", ["the Oakwood", "The woods"])
def test_a_leading_the_creates_no_second_piece(game, typed):
    game("/terrain add woods Oakwood")
    game(f'/fire ignite "{typed}"', "ignite:4")
    assert game.terrain("Oakwood").fire == "burning"
    assert len(game.state.sections) == 1


async def test_putting_a_fire_out_is_a_public_correction(table):
    await table("/fire ignite hedge force:true")
    assert "Hedge is now put out (set by ana)" in await table("/fire extinguish hedge", "")
    await table.refuses("/fire extinguish hedge", "not burning")
