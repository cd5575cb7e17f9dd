"""A picture in words."""

from benchmarks.tables import crowded_sea
from bot.maps.alt_text import alt_text
from bot.ui.reply import Scene
from rules.record import replace

HARBOUR = """/game new harbour
    /ship add frigate Hammer side:Red
    /ship add sloop Wren side:Blue
    /ship add sloop Lark side:Blue
    /weather wind north east
    /ship set Hammer wounds:8 burning:true at:10,40 heading:SE
    /ship set Lark state:sunk
    /fire ignite Granary force:true"""


async def test_it_tells_the_turn_the_weather_the_ships_and_the_fires(table):
    await table.play(HARBOUR)
    text = alt_text(Scene(await table.state()))
    assert text.startswith("Sea chart. Set-up. Weather: Clear, wind to the north, current to the e")
    assert "On fire: Granary." in text
    hammer = "R1 Hammer: Red frigate, 8/15 wounds, burning, in the north-west, heading south-east."
    assert hammer in text
    assert "B2 Lark: sunk." in text
    assert "Tavern: east." in text


async def test_a_preview_says_whose_move_it_is(table):
    await table.play("/game new sea\n/ship add frigate Hammer\n/ship add sloop Wren\n/turn next")
    (scene,) = (await table("/ship move Hammer 3")).reply.pictures.values()
    assert "Red's turn. A preview of Red's move with R1 Hammer, from the west." in alt_text(scene)


async def test_a_battlefield_is_not_called_a_sea(table):
    await table("/terrain add house Inn at:36,24")
    text = alt_text(Scene(await table.state()))
    assert text == "Map of the battlefield. Set-up. Weather: Clear. Inn: centre."


def test_twenty_ships_all_fit_without_their_names():
    state = crowded_sea(20)
    text = alt_text(Scene(state))
    assert len(text) <= 1024
    assert all(f" {s.tag}: {s.wounds}/{s.hull.wounds}, " in text for s in state.in_play())


def test_a_hundred_ships_are_cut_short_at_a_sentence():
    state = crowded_sea(20)
    fleet = dict(enumerate([*state.ships.values()] * 5))
    text = alt_text(Scene(replace(state, ships=fleet)))
    assert 950 < len(text) <= 1024
    assert text.endswith(". …")
