"""The fog scenario, and how fog limits a ship's sight."""

import pytest

from rules.sea.gunnery.broadside import Volley


@pytest.mark.parametrize("gun", ["great cannon", "stone thrower"])
def test_fog_hides_a_ship_from_every_gun_until_it_is_near(game, gun):
    game.play(f"""
        /game new fog
        /ship add sloop Auk guns:"1 {gun} bow" side:Red
        /ship add sloop Bee guns:"no guns" side:Blue
        /ship deploy Auk at:20,24 heading:E
        /ship deploy Bee at:41.1,24 heading:W
    """)
    game.refuses("/ship fire-broadside Auk Bee", "Fog limits sight to 15″")
    game("/ship deploy Bee at:41,24")
    result = game("/ship fire-broadside Auk Bee")
    assert result.event(Volley).range == 15
    assert result.rolls("artillery")


async def test_fog_is_a_house_ruling_and_is_not_rolled_again(table):
    await table("/game new fog")
    await table.refuses("/weather roll summer", "already Fog")
    assert "not even lobbed shots" in await table("/weather show")
    assert "Our ruling" in await table("press Why?")


def test_changing_weather_can_lift_fog(game):
    game.play("/game new fog\n/game option changing-weather on\n/turn next\n/turn next")
    game("/turn next", "weather:6,3,3")
    assert game.state.weather.condition == "Clear"
