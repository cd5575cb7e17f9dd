"""Islands and reefs at sea."""

import pytest
import shapely

from rules import Dice, State, apply, sealed
from rules.board.shapes import footprint, land_shapes
from rules.core.dice import trial_dice
from rules.core.scenario import SCENARIOS
from rules.sea.gunnery.broadside import FireBroadside
from rules.table.new_game import NewGame
from rules.table.random_terrain import RandomTerrain


@pytest.fixture
def sea(game):
    game.play("""
        /game new sea
        /ship add sloop Auk guns:"1 cannon bow" side:Red
        /ship add frigate Bee guns:"no guns" side:Blue
        /ship deploy Auk at:24,24 heading:E
        /ship deploy Bee at:50,24 heading:W
    """)
    return game


def test_an_island_stops_ships_and_shots_until_it_is_removed(sea):
    sea("/terrain add island at:36,24")
    sea.refuses("/ship move Auk orders:8", "run into Island")
    sea.refuses(FireBroadside("Auk", "Bee"), "Island is in the way")
    sea("/terrain remove Island")
    assert sea(FireBroadside("Auk", "Bee")).all_rolls


def test_a_reef_stops_ships_but_not_shots(sea):
    sea('/terrain add kind:"reef Teeth at 34,24 N"')
    sea.refuses("/ship move Auk orders:8", "run into Teeth")
    assert sea(FireBroadside("Auk", "Bee")).all_rolls


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("island", "Say where"),
        ("island at:24,24", "on top of R1 Auk"),
        ("reef at:29,24 heading:N", "R1 Auk no room to turn"),
        ("reef length:46 at:36,24 heading:N", "shut a sloop out"),
        ("reef length:39 at:36,24 heading:N", "shut a dreadnought out"),
    ],
)
def test_no_island_or_reef_covers_or_traps_a_ship(sea, options, cause):
    sea.refuses(f"/terrain add {options}", cause)


def test_a_reef_cannot_be_moved_to_close_a_ring(sea):
    sea("/terrain add reef West length:14 at:7,14 heading:E")
    sea("/terrain add reef East length:13 at:36,24 heading:N")
    sea.refuses("/terrain set East at:14,6.5", "shut a sloop out")


def test_each_random_sea_is_new_fair_and_open():
    state, seen = apply(State(), NewGame(SCENARIOS["fog"]), trial_dice())[0], set()
    for seed in range(12):
        state, _ = apply(state, RandomTerrain(), Dice(sealed("sea", str(seed))))
        reefs = [footprint(reef) for reef in state.sections.values()]
        whole = shapely.union_all([*reefs, *land_shapes(state)])
        assert whole.hausdorff_distance(shapely.affinity.rotate(whole, 180, (36, 24))) < 0.01
        assert len(reefs) in (2, 4)
        for reef in reefs:
            others = [shape for shape in (*reefs, *land_shapes(state)) if shape is not reef]
            assert min(map(reef.distance, others)) > 5
        seen.add(whole.wkb)
    assert len(seen) == 12
