"""Bases, zones and characters (L12)."""

import pytest


async def test_a_footprint_follows_from_the_usual_bases(table):
    await table("/game new land map:true")
    kinds = {
        "12": (2.4, 4),
        "5 traits:cavalry": (2, 5),
        "3 unit-strength:3": (1.6, 4.8),
        "1 traits:large-monster": (2, 2),
        "1 traits:chariot": (4, 2),
        "3 weapon:cannon": (2, 2),
    }
    for number, (kind, extent) in enumerate(kinds.items(), 1):
        await table(f"/unit add U{number} {kind} at:{number * 10},6")
        assert (await table.unit(f"U{number}")).extent == pytest.approx(extent)


async def test_losses_come_off_the_rear(table, field, place):
    await field("Guard 20 at:20,10")
    await table("/unit set Guard models:10")
    assert await place("Guard") == (20, 11, 0)


async def test_a_place_must_be_clear(table, field):
    await field("Guard 5 at:20,10", "Horde 5 at:40,10 side:Blue", "/terrain add rocks at:60,10")
    await table.refuses("/unit add New 5 base:25 at:24,10", "overlap Guard")
    await table.refuses("/unit deploy Guard 40,8.5", "0.5″ from Horde")
    await table.refuses("/unit deploy Guard 60,10", "overlap Rocks")
    await table.refuses("/unit deploy Guard 2,10", "table's edge")
    await table.refuses("/unit set Guard position:high-ground", "measures")


async def test_rivals_deploy_in_their_own_zones(table, place):
    await table.play("/game new land map:true\npress Join Red\nas ben\n/game join Blue")
    await table.refuses("/unit add Horde 20 base:25 at:20,36.5", "1.5″ out of Blue")
    await table("/unit add Horde 20 base:25 at:20,38")
    assert await place("Horde") == (20, 38, 180)


async def test_lightning_finds_a_unit_whose_centre_is_on_a_hill(table, field):
    await field("/terrain add hill at:20,10", "Top 5 at:25,10", "Foot 5 at:14.9,10")
    await table.play('/turn next\n/weather set "Severe Lightning"')
    said = await table("/turn next", "3 4")
    assert "Top" in said and "Foot" not in said


async def test_a_character_leaves_from_the_front_and_joins_within_an_inch(
    table, field, move, place
):
    await field("Guard 20 at:20,10", "Pikes 5 at:20,16.5", "Far 5 at:40,10", "Captain with:Guard")
    await move("Captain", "0.5", "overlap Guard")
    await move("Captain", "3")
    assert await place("Captain") == (20, 14.5, 0)
    await table("/unit set Captain with:Pikes")
    assert await place("Captain") is None
    await move("Pikes", "1", "Captain has moved")


async def test_a_character_outlives_his_unit_where_it_stood(table, field, place):
    await field("Guard 2 at:20,10", "Captain with:Guard", "Horde 5 at:50,40 side:Blue")
    await table("/unit hit Guard 2 5", "6 6 1 1")
    assert await place("Captain") == (20, 10, 0)


async def test_a_unit_off_the_map_is_played_by_statement(table, field, move):
    await field("Guard 5 at:20,10 weapon:bow", "Spare 5", "Horde 5 side:Blue")
    await move("Spare", "2", "not on the map")
    assert "5+" in await table("/unit shoot Guard Horde range:13", "1 1 1 1 1")
    await table.refuses("/unit charge Spare Horde distance:9", "1″ short")
    await table("/unit charge Spare Horde distance:8 face:rear", "")
    assert (await table.unit("Spare")).contacts[0].face == "rear"
