"""Random terrain, and armies that are drawn up on it."""

import math
from itertools import combinations

import pytest
import shapely

from rules import Dice, State, apply, sealed
from rules.armies.presets import ARMIES, PresetArmy
from rules.board.shapes import distance, footprint, inner_footprint
from rules.core.scenario import SCENARIOS
from rules.sea.fleets.presets import PresetFleet
from rules.table.new_game import NewGame
from rules.table.random_terrain import RandomTerrain

THEMES = ("farmland", "forest", "village", "jungle", "desert", "snow")
ZONES = {"Red": shapely.box(0, 0, 72, 12), "Blue": shapely.box(0, 36, 72, 48)}


def state_after(seed, scenario, *orders):
    state = State()
    for order in (NewGame(SCENARIOS[scenario], map=True), *orders):
        state, _ = apply(state, order, Dice(sealed(str(seed), "")))
    return state


def check_deployed(state):
    """Return the units, having checked that each is clear, in its zone and facing the enemy."""
    units = [unit for unit in state.units.values() if not unit.joined]
    solids = [inner_footprint(s) for s in state.sections.values() if s.kind in ("house", "rocks")]
    for unit in units:
        assert ZONES[unit.side].covers(inner_footprint(unit)), unit.name
        assert unit.pose.heading == {"Red": 0, "Blue": 180}[unit.side]
    assert not any(
        a.intersects(b) for a, b in combinations([*map(inner_footprint, units), *solids], 2)
    )
    return units


def burning_together(state, section):
    """Return the ids of the sections that a fire could reach from this one."""
    found, frontier = set(), {section.id}
    while frontier:
        found |= frontier
        frontier = {
            near for section_id in frontier for near in state.sections[section_id].near
        } - found
    return found


@pytest.mark.parametrize("seed", range(12))
def test_a_battlefield_is_fair_burns_and_can_be_crossed(seed):
    armies = [PresetArmy(army=list(ARMIES)[(seed + n) % 4]) for n in range(2)]
    state = state_after(seed, "land", RandomTerrain(THEMES[seed % 6]), *armies)
    sections = list(state.sections.values())
    for section in sections:
        twins = (
            other
            for other in sections
            if (other.kind, other.length) == (section.kind, section.length)
        )
        opposite = 72 - section.pose.x, 48 - section.pose.y
        assert min(math.dist(opposite, other.pose.centre) for other in twins) < 3
        if section.kind in ("house", "rocks"):
            assert not any(zone.intersects(inner_footprint(section)) for zone in ZONES.values())
    hills = [other for other in sections if other.kind == "hill"]
    assert sorted(hill.pose.y < 12 for hill in hills) == [False, True]
    assert sum(len(burning_together(state, other)) >= 3 for other in sections) >= 6
    # Five inches of frontage can get from zone to zone without touching anything but a hill.
    rough = [footprint(other).buffer(2.5) for other in sections if other not in hills]
    clear = shapely.box(2.5, 0, 69.5, 48).difference(shapely.union_all(rough))
    assert any(all(map(part.intersects, ZONES.values())) for part in shapely.get_parts(clear))
    assert all(distance(a, b) >= 1 for a, b in combinations(check_deployed(state), 2))


@pytest.mark.parametrize("seed", range(4))
def test_islands_are_fair_and_leave_the_fleets_and_the_centre_clear(seed):
    state = state_after(seed, "sea", PresetFleet(), PresetFleet(), RandomTerrain())
    land = shapely.union_all([shapely.Polygon(shore) for shore in state.scenario.land])
    assert state.scenario.land != SCENARIOS["sea"].land
    assert land.symmetric_difference(shapely.affinity.rotate(land, 180, (36, 24))).area < 0.01
    assert land.distance(shapely.Point(36, 24)) >= 16
    assert shapely.box(12, 0, 60, 48).covers(land)
    assert not any(land.intersects(footprint(ship)) for ship in state.ships.values())


async def test_it_takes_two_dice_and_replaces_all_but_the_village(table):
    await table.play("/game new raid\n/terrain add woods Mirk at:10,20")
    said = await table("/terrain random Snow", "17 940")
    pieces = {section.piece for section in (await table.state()).sections.values()}
    assert {"Barn", "West Hedge", "Mill", "Inn", "East Hedge", "Granary", "Wolf Hill"} <= pieces
    assert "Mirk" not in pieces
    assert "Copy the picture" in said
    assert said.reply.pictures


async def test_the_theme_suits_the_season(table):
    await table.play("/game new land map:true\n/weather roll desert\npress Random terrain")
    assert (await table.state()).theme == "desert"


async def test_a_unit_that_it_would_cover_steps_aside(table):
    await table("/game new land map:true")
    await table("/terrain random village", "1 1")
    house = next(s for s in (await table.state()).sections.values() if s.kind == "house")
    await table(f'/terrain remove "{house.piece}"')
    await table(f"/unit add Pikes 20 at:{house.pose.x:.1f},{house.pose.y:.1f}")
    assert "Moved clear of it: Pikes" in await table("/terrain random village", "1 1")
    assert not inner_footprint(await table.unit("Pikes")).intersects(inner_footprint(house))


@pytest.mark.parametrize("scenario", ["land map:true", "sea"])
def test_it_takes_back_ready(game, scenario):
    game.play(f"/game new {scenario}\n/game join")
    if scenario == "sea":
        game("/fleet preset")
    game.play("/game ready\nas ben\n/game join\n/terrain random")
    assert not any(seat.ready for seat in game.state.seats)


@pytest.mark.parametrize(
    ("scenario", "theme", "cause"),
    [
        ("harbour", "", "its own coast"),
        ("sea map:false", "", "no map"),
        ("sea", "desert", "on land"),
        ("raid map:false", "", "no place for Barn"),
        ("land", "moon", "farmland"),
    ],
)
def test_it_is_refused_with_the_cause(game, scenario, theme, cause):
    game(f"/game new {scenario}")
    game.refuses(f"/terrain random {theme}", cause)


async def test_it_is_fixed_once_rivals_have_begun(duel):
    await duel.refuses("/terrain random", "fixed")


def test_each_kind_of_unit_has_its_place_in_the_line(game):
    game.play("""/game new land map:true
        /terrain add hill at:20,8
        /army import "20 Pikes; 20 Swords; 5 Riders (cavalry); 3 Harpies (flyer); \
10 Scouts (skirmisher); 3 Gun (cannon); 1 Seer (character); 100 Mob" """)
    units = {unit.name: unit for unit in check_deployed(game.state)}
    aside = {name: abs(unit.pose.x - 36) for name, unit in units.items()}
    assert max(aside["Pikes"], aside["Swords"]) < min(aside["Riders"], aside["Harpies"])
    assert (units["Riders"].pose.x < 36) != (units["Harpies"].pose.x < 36)
    assert units["Seer"].front.y < units["Pikes"].front.y < units["Scouts"].front.y
    assert units["Gun"].position == "high-ground"


async def test_a_huge_army_closes_up_or_is_refused(table):
    def army(units):
        return "; ".join(f"20 Company {n}, 200 pts" for n in range(units))

    await table.play(f'/game new land 10000 map:true\n/army import "{army(50)}"')
    assert len(check_deployed(await table.state())) == 50
    await table.play("in other\n/game new land map:true")
    await table.refuses(f'/army import "{army(70)}"', "does not fit", "896 square inches")
