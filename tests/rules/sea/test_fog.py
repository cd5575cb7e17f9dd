import pytest


@pytest.mark.parametrize("gun", ["great cannon", "stone thrower"])
async def test_fog_hides_a_ship_from_every_gun_until_it_is_near(table, gun):
    await table.play(f"""
        /game new fog
        /ship add sloop Auk guns:"1 {gun} bow" side:Red
        /ship add sloop Bee guns:"no guns" side:Blue
        /ship deploy Auk at:20,24 heading:E
        /ship deploy Bee at:41.1,24 heading:W
    """)
    await table.refuses("/ship fire-broadside Auk Bee", "Fog limits sight to 15″")
    await table("/ship deploy Bee at:41,24")
    assert (await table("/ship fire-broadside Auk Bee")).dice


async def test_fog_is_ours_and_is_not_rolled_again(table):
    await table("/game new fog")
    await table.refuses("/weather roll summer", "already Fog")
    assert "not even lobbed shots" in await table("/weather show")
    assert "Our ruling" in await table("press Why?")


async def test_changing_weather_can_lift_fog(table):
    await table.play("/game new fog\n/game option changing-weather on\n/turn next\n/turn next")
    await table("/turn next", "6 3 3")
    assert (await table.state()).weather.condition == "Clear"
