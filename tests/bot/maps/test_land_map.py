"""The map of a land battle, and the same in words."""

import itertools

import pytest
import shapely

from benchmarks.battle import pitched_battle
from benchmarks.tables import crowded_sea
from bot.maps import colours
from bot.maps.alt_text import alt_text
from bot.maps.canvas import OVERSAMPLE
from bot.maps.drawing import draw, paint
from bot.maps.land.key import lay_out_icon_key
from bot.maps.land.overlays import Reach, area_in_reach
from bot.maps.viewport import WHOLE_TABLE
from bot.maps.weather import WEATHER_STYLES
from bot.ui.reply import Scene
from rules.board.shapes import footprint
from rules.core.pieces import Pose
from rules.core.state import Weather
from rules.data.weather import WEATHER
from rules.record import replace

# Ten models, five wide on 25 mm bases, are 5″ by 2″.
FIELD = """
/game new land map:true
/unit add Archers models:10 base:25 weapon:longbow at:"20,10" heading:N
/unit add Captain traits:character with:Archers
/unit add Reserve models:5
/unit add Far models:10 base:25 at:"60,10" heading:W side:Blue
/unit add Near models:10 base:25 at:"20,21" heading:S side:Blue
"""


@pytest.fixture(scope="module")
def battle():
    return pitched_battle()


def named(state, name):
    return next(unit for unit in state.units.values() if unit.name == name)


def test_thirty_units_have_tags_that_cover_no_unit_and_no_other_label(battle):
    canvas, labels = paint(Scene(battle))
    units = [unit for unit in battle.units.values() if unit.pose]
    assert {label.piece for label in labels} >= set(units)
    boxes = [shapely.box(*label.box) for label in labels]
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
    for unit in units:
        block = shapely.Polygon(canvas.view.pixels(footprint(unit).exterior.coords))
        assert not any(map(block.intersects, boxes))


def test_the_picture_is_small_and_always_the_same(battle):
    picture = draw(Scene(battle))
    assert len(picture) < 300_000
    assert draw(Scene(battle)) == picture


def test_every_weather_but_clear_has_a_look():
    assert {*WEATHER_STYLES, "Clear"} == set(WEATHER.conditions)


@pytest.mark.parametrize("at_sea", [False, True])
def test_the_weather_shows_on_the_table(battle, at_sea):
    state = crowded_sea(2) if at_sea else battle
    days = ("Clear", "Blizzard", "Rain Storm", "Severe Lightning", "Sand Storm", "Extremely Humid")
    images = (paint(Scene(replace(state, weather=Weather(day)))).canvas.image for day in days)
    assert len({image.crop((200, 300, 500, 600)).tobytes() for image in images}) == len(days)


def test_a_preview_is_a_close_up_of_the_whole_move(battle):
    start = named(battle, "Swordsmen")
    moved = replace(start, front=Pose(26.5, 21, 10))
    then = replace(battle, units=battle.units | {moved.id: moved})
    view = paint(Scene(then, moved, start, (moved.front.centre,))).canvas.view
    assert view.inch > WHOLE_TABLE.inch
    assert all(view.shape.covers(footprint(each)) for each in (start, moved))


def test_any_unit_can_be_the_focus(battle):
    for name in "Captain", "Stone Thrower", "Harpies":
        canvas, labels = paint(Scene(battle, named(battle, name)))
        assert WHOLE_TABLE.shape.covers(canvas.view.shape)
        assert any(label.piece is None for label in labels)  # a range is numbered


async def test_the_arc_spreads_from_the_front_corners(table):
    await table.play(FIELD)
    zone = area_in_reach(named(await table.state(), "Archers"), Reach("charge", 8, False))
    inside, outside = [(20, 18.9), (25.4, 14)], [(20, 19.1), (25.6, 14), (20, 8)]
    assert all(zone.contains(shapely.Point(each)) for each in inside)
    assert not any(zone.contains(shapely.Point(each)) for each in outside)


async def test_the_map_lists_the_units(table):
    await table.play(FIELD)
    text = await table("/map")
    assert "R1 Archers: 10 models, at 20, 10, heading N." in text
    assert "R2 Captain: 1 model, with Archers." in text
    assert "Not on the map: Reserve." in text
    alt = alt_text(Scene(await table.state()))
    assert "B1 Far: 10 models, in the south-east, facing west." in alt


@pytest.mark.parametrize("line", ["/map unit:Archers", "/map Archers"])
async def test_one_units_map_gives_the_others_nearest_first(table, line):
    await table.play(FIELD)
    text = str(await table(line))
    assert "Charge 8″, short range 15″ and long range 30″, to its front." in text
    assert text.index("B2 Near: 9″, bearing N; in sight.") < text.index(
        "B1 Far: 36.5″, bearing E; outside its arc."
    )


@pytest.mark.parametrize(
    ("weather", "said"),
    [
        ("Heavy Snow", "short range 15″, long range 24″ and sight 24″"),
        ("High Winds", "Charge 8″ and short range 15″,"),
        ("Heavy Downpour", "It cannot shoot"),
    ],
)
async def test_ranges_are_what_the_weather_allows(table, weather, said):
    await table.play(FIELD)
    await table(f'/weather set "{weather}"')
    assert said in await table("/map unit:Archers")


async def test_a_unit_that_is_on_no_map_is_refused(table):
    await table.refuses("/map", "/game new land map:true")
    await table.play(FIELD)
    await table.refuses("/map unit:Reserve", "not on the map")
    await table.refuses("/map Archers unit:Near", "one piece")


def test_the_alt_text_of_a_big_battle_has_every_tag(battle):
    text = alt_text(Scene(battle))
    assert len(text) <= 1024
    assert all(f"{side}{number}: " in text for side in "RB" for number in range(1, 16))


COMMAND = """
/game new land map:true
/unit add Guard 20 points:200 traits:"full command" at:"20,10" heading:N
/unit add Lord traits:general,character with:Guard
/unit add Gun 3 weapon:cannon at:"50,40" heading:S side:Blue
/unit add Giant traits:large-monster at:"60,30" heading:S side:Blue
/turn next
"""


def changed(state, name, **changes):
    unit = replace(named(state, name), **changes)
    return replace(state, units=state.units | {unit.id: unit})


def pixels_near(state, name):
    """Return the part of the map that is around the middle of a unit's front."""
    x, y = WHOLE_TABLE.pixel(named(state, name).front.centre)
    box = [OVERSAMPLE * round(edge) for edge in (x - 30, y - 45, x + 30, y + 45)]
    return paint(Scene(state)).canvas.image.crop(box).tobytes()


async def test_the_text_has_the_command_models_and_the_quarters(table):
    await table.play(COMMAND)
    text = await table("/map")
    assert "Standard: R1. Musician: R1. Champion: R1. General: R2." in text
    assert "Table quarters held: the south-west by Red." in text
    state = changed(await table.state(), "Guard", lost_rules=("standard",))
    alt = alt_text(Scene(changed(state, "Gun", models=0, machine_lost="spiked")))
    assert "standard lost, musician, champion, in the south-west" in alt
    assert "Gun: spiked, in the north-east." in alt


async def test_the_key_explains_just_the_marks_that_are_drawn(table):
    await table.play(COMMAND)
    state = changed(await table.state(), "Guard", lost_rules=("standard",))
    state = changed(state, "Giant", captured_standards=(named(state, "Guard").id,))
    state = changed(state, "Gun", machine_lost="destroyed")
    icons = lay_out_icon_key(state, list(state.units.values()), whole_table=True)
    assert [icon.words for icon in icons] == [
        *("general", "musician", "champion"),
        *("captured standard", "machine lost", "quarter held"),
    ]


async def test_standards_and_lost_machines_change_the_picture(table):
    await table.play(COMMAND)
    state = await table.state()
    for name, changes in (
        ("Guard", {"lost_rules": ("standard",)}),
        ("Giant", {"captured_standards": (named(state, "Guard").id,)}),
        ("Gun", {"machine_lost": "spiked"}),
    ):
        assert pixels_near(changed(state, name, **changes), name) != pixels_near(state, name)


async def test_a_lone_monster_has_its_front_marked(table):
    await table.play(COMMAND)
    state = await table.state()
    x, y = named(state, "Giant").front.centre
    point = [OVERSAMPLE * at for at in WHOLE_TABLE.pixel((x, y - 0.4))]
    assert paint(Scene(state)).canvas.image.getpixel(point) == colours.INK
