"""What fire and weather do to listed units without being asked."""

import pytest


@pytest.fixture
async def burning(table, field):
    await table("/terrain add woods Elm")
    await field("2", "2 inside:Elm traits:undead", "/turn next")
    await table("/unit hit Elm 1 4 flaming:true", "4")


@pytest.mark.parametrize(
    ("stated", "dice", "outcome"),
    [
        (None, "3 1 1  1 2  3", "1"),  # D3 hits on each model, and only then the fire's own die
        (("near:1", "3"), "3", "1"),
        (("inside:0", ""), "3", "2"),
    ],
)
async def test_a_fires_hits_are_rolled_once(table, burning, left, stated, dice, outcome):
    if stated:
        await table(f"/fire hits unit:Horde {stated[0]}", stated[1])
    await table("/turn next", dice)
    assert await left("Horde") == outcome


async def test_only_the_immune_walk_up_to_a_fire(table, burning):
    await table.refuses("/unit set Guard inside:Elm", "Elm is burning")
    await table.refuses("/unit set Guard beside:Elm", "Elm is burning")
    await table("/unit set Guard inside:Elm traits:fire-immune")


async def test_those_who_cannot_march_clear_are_hit_again(table, burning, left):
    await table("/game option fire-escape march")
    assert "8″" in await table("/fire hits unit:Horde", "1 1  1 1")
    await table("/unit set Horde beside:Elm")
    await table("/turn next", "4")
    await table("/turn next", "3 2  1")
    assert await left("Horde") == "1"


async def test_a_wet_morning_makes_even_tinder_wet(table):
    await table.play("/terrain add hedge Thorn\n/game option wet-morning on")
    assert "(4, needs 5+)" in await table("/unit hit Thorn 1 4 flaming:true", "4")


async def test_listed_lizardmen_are_spared_the_frigid_table(table, field):
    await field("", "traits:lizardman")
    assert "Severe Lightning" in await table("/weather roll winter", "2 5 6  1 1")


async def test_weather_that_flurries_have_settled_stays(table):
    await table.play("/game option changing-weather on\n/weather set Flurries")
    assert "Heavy Snow" in await table("/turn next", "6")
    await table("/turn next", "")
    await table("/turn next", "")


def test_lightning_strikes_a_monster_or_its_rider(game, list_units):
    dragon = 'profile:"4 5 5 4 4 2 5 3 9, mount 6 5 0 5 6 4 4 4 7" traits:rides-large-monster'
    list_units(f"{dragon} position:flying-high", "", '/weather set "Severe Lightning"')
    game("/turn next", "lightning:1 hits:5 who:4,4,5 wound:4,4,2")
    guard = game.unit("Guard")
    assert (guard.mount_wounded, guard.wounded) == (2, 1)
