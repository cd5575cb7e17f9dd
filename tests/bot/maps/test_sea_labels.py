"""What the chart writes, and where. Overlaps are judged by shapely, from the rules' footprints."""

import itertools

import pytest
import shapely
from shapely import affinity

from benchmarks.tables import after, crowded_sea
from bot.maps import colours
from bot.maps.canvas import Canvas, can_draw
from bot.maps.drawing import paint
from bot.maps.viewport import BOTTOM, LEFT, PIXELS_PER_INCH
from bot.ui.reply import Scene
from rules import AddShip, State
from rules.ai.computer import has_orders, next_order
from rules.board.shapes import TABLE, footprint
from rules.core.pieces import Pose
from rules.core.scenario import SCENARIOS
from rules.record import replace
from rules.table.new_game import NewGame
from rules.table.seats import Join
from rules.table.secrets import open_secrets
from tests.support.selfplay import PLAYERS, Match

TARGETS = {"North Jetty", "South Jetty", "Granary", "Chandlery", "Tavern"}


@pytest.fixture
def written(monkeypatch):
    """Paints a scene, and gives each piece of text with where its middle or its start is."""
    calls, write = [], Canvas.text

    def spy(canvas, at, text, *others, **named):
        calls.append((text, shapely.Point(at)))
        write(canvas, at, text, *others, **named)

    def run(state, focus=None):
        calls.clear()
        paint(Scene(state, focus))
        return list(calls)

    monkeypatch.setattr(Canvas, "text", spy)
    return run


def texts(calls):
    return {text for text, _ in calls}


def in_picture(shape):
    return affinity.affine_transform(shape, [PIXELS_PER_INCH, 0, 0, -PIXELS_PER_INCH, LEFT, BOTTOM])


def check_legible(labels):
    boxes = [shapely.box(*label.box) for label in labels]
    assert all(map(in_picture(TABLE).covers, boxes))
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


def sea(*ships):
    return after(State(), NewGame(SCENARIOS["sea"]), *(AddShip("frigate", name) for name in ships))


def test_wounds_are_numbers(written):
    state = sea("Hammer")
    (ship,) = state.ships.values()
    assert {"R1 Hammer", "8/15"} <= texts(
        written(replace(state, ships={ship.id: replace(ship, wounds=8)}))
    )


def test_every_ship_in_a_melee_has_its_tag_and_wounds(written):
    state = crowded_sea(20)
    labels, calls = paint(Scene(state)).labels, written(state)
    assert {label.piece for label in labels} == set(state.in_play())
    for label in labels:
        ship, box = label.piece, shapely.box(*label.box)
        words = " ".join(text for text, at in calls if box.contains(at)).split()
        assert words[:2] == [ship.tag, f"{ship.wounds}/{ship.hull.wounds}"]


def harbour_game():
    """The admiral against himself, with preset fleets: the state as each turn ends."""
    match, ends = Match(seed=1), {}
    match.give(PLAYERS["Red"], NewGame(SCENARIOS["harbour"]))
    for side, player in PLAYERS.items():
        match.give(player, Join(side))
    while not (state := match.game.state).result:
        ends[state.turn] = open_secrets(state)
        player = next(each for each in PLAYERS.values() if has_orders(state, each))
        match.give(player, next_order(state, player))
    return [*ends.values(), state]


def test_scoring_targets_are_named_all_through_a_harbour_game(written):
    states = harbour_game()
    assert len(states) > 2
    for state in states:
        assert texts(written(state, state.in_play()[-1])) >= TARGETS
        check_legible(paint(Scene(state)).labels)


def test_scoring_targets_are_named_with_the_harbour_full_of_ships(written):
    harbour, ships = after(State(), NewGame(SCENARIOS["harbour"])), crowded_sea(20).ships
    berths = (Pose(x, y, 90) for x in (66, 58, 50) for y in range(3, 48, 7))
    moored = {s.id + 100: replace(s, id=s.id + 100, pose=next(berths)) for s in ships.values()}
    state = replace(harbour, ships=moored)
    assert texts(written(state)) >= TARGETS
    check_legible(paint(Scene(state)).labels)


@pytest.mark.parametrize("fate", ["sunk", "captured"])
@pytest.mark.parametrize("under", [False, True])
@pytest.mark.parametrize("every", [2, 3, 7])
def test_a_wrecks_label_never_covers_a_live_ship(fate, under, every):
    state = crowded_sea(20)
    ships = list(state.ships.values())
    for place in range(1, len(ships), every):
        ships[place] = replace(ships[place], fate=fate, pose=ships[place - under].pose)
    state = replace(state, ships={ship.id: ship for ship in ships})
    labels = paint(Scene(state)).labels
    live = shapely.union_all([in_picture(footprint(ship)) for ship in state.in_play()])
    epitaphs = [shapely.box(*label.box) for label in labels if label.piece.fate]
    assert epitaphs
    assert not any(map(live.intersects, epitaphs))
    assert {label.piece for label in labels} >= set(state.in_play())
    check_legible(labels)


@pytest.mark.parametrize("name", ["Чайка", "Nguyễn", "Ægir’s", "Θέτις"])
def test_the_font_has_these(name):
    assert can_draw(name)


# The Coptic letter is in the midst of those that the font does have.
@pytest.mark.parametrize("name", ["大和", "Wren 🐉", "Ϣip", "ำ"])
def test_a_name_that_the_font_lacks_falls_back_to_the_tag(written, name):
    shown = texts(written(sea(name)))
    assert {text for text in shown if "R1" in text} == {"R1"}


async def test_terrain_that_the_font_cannot_name_falls_back_to_its_kind(table, written):
    await table("/terrain add house 酒場 at:20,20")
    await table("/terrain add 塔 category:tinder at:50,20")
    assert {"House", "Terrain"} <= texts(written(await table.state()))


async def seated(table, **sides):
    await table("/game new sea points:200")
    for name, side in sides.items():
        await table.play(f"as {name}\n/game join {side}")
    for name in sides:
        await table.play(f"as {name}\n/fleet preset")
    return replace(await table.state(), turn=1)


async def test_allies_ships_carry_their_owners_letters_and_a_key_names_them(table, written):
    state = await seated(table, ana="Red", alf="Red", 山田="Red", ben="Blue")
    chart, calls = paint(Scene(state)), written(state)
    letters = {player.name: set() for player in state.players()}
    names = {player.id: player.name for player in state.players()}
    for label in chart.labels:
        inside = {text for text, at in calls if shapely.box(*label.box).contains(at)}
        letters[names[label.piece.owner]] |= {text for text in inside if len(text) == 1}
    assert letters == {"ana": {"A"}, "alf": {"L"}, "山田": {"C"}, "ben": set()}
    third = ", ".join(s.tag for s in state.ships.values() if names[s.owner] == "山田")
    assert [text for text, at in calls if at.y > 1000] == ["A", "ana", "L", "alf", "C", third]
    image = chart.canvas.image
    assert image.getpixel((0, image.height - 1)) == colours.PAPER


async def test_a_duel_needs_no_key(table):
    duel = await seated(table, ana="Red", ben="Blue")
    assert paint(Scene(duel)).canvas.image.size == paint(Scene(sea())).canvas.image.size
