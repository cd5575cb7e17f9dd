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
async def test_each_kind_catches_on_its_score(table, kind, needs):
    assert "does not catch" in await table(f"/fire ignite {kind}", str(needs - 1))
    await table("/turn next", "")
    assert "catches fire" in await table(f"/fire ignite {kind}", str(needs))


async def test_a_fire_burns_on_with_a_four(table):
    await table("/fire ignite hedge force:true", "")
    assert "Hedge burns on (4, needs 4+)" in await table("/turn next", "4")
    assert "Hedge goes out (3, needs 4+)" in await table("/turn next", "3")
    await table("/turn next", "")


async def test_one_test_a_turn_and_none_while_burning(table):
    await table("/fire ignite hedge", "1")
    await table.refuses("/fire ignite HEDGE", "one test this turn")
    await table("/fire ignite hedge force:true")
    await table.refuses("/fire ignite hedge", "already burning")


async def test_an_unknown_kind_asks_how_it_burns(table):
    said = await table.refuses("/fire ignite wagon", "wet (5+)")
    assert said.buttons == ["Wet", "Normal", "Tinder"]
    assert "Wagon catches fire" in await table("press Tinder", "3")


@pytest.mark.parametrize(
    ("typed", "meant"), [("hedeg", "Hedge"), ("Oakwood forest", "Oakwood"), ("West Woods", "West")]
)
async def test_a_near_miss_creates_nothing(table, typed, meant):
    await table('/terrain add "hedge; woods Oakwood 12in; woods West"')
    await table.refuses(f'/fire ignite "{typed}"', f"Did you mean {meant}?")


@pytest.mark.parametrize("typed", ["the Oakwood", "The woods"])
async def test_a_leading_the_creates_no_second_piece(table, typed):
    await table("/terrain add woods Oakwood")
    assert "Oakwood catches fire" in await table(f'/fire ignite "{typed}"', "4")
    assert len((await table.state()).sections) == 1


async def test_putting_a_fire_out_is_a_public_correction(table):
    await table("/fire ignite hedge force:true")
    assert "ana changed Hedge: fire from burning to put out" in await table(
        "/fire extinguish hedge", ""
    )
    await table.refuses("/fire extinguish hedge", "not burning")
