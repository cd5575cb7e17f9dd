"""Properties of measuring and moving that must hold wherever the ships are on the map."""

import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import AddShip, Dice, FireBroadside, Refusal, State, apply, sealed
from rules.ai.sea.pathfinding import move_to_engage
from rules.board.courses import Leg, parse_course, write_short_course
from rules.board.geometry import bearing_to, step
from rules.board.shapes import TABLE, inner_footprint, obstacles
from rules.core.dice import trial_dice
from rules.core.pieces import Pose
from rules.core.scenario import SCENARIOS
from rules.data.core import CORE
from rules.record import replace
from rules.sea.gunnery.range_and_arc import NoShot, measure_from_gun
from rules.sea.movement import Sail

CENTRE = (36, 24)
GUNS = "1 cannon port, 1 stone thrower port, 1 cannon starboard, 1 bolt thrower bow"
POSES = st.builds(
    Pose, st.integers(22, 50), st.integers(10, 38), st.integers(0, 23).map(lambda n: n * 15)
)
LEGS = st.builds(Leg, st.integers(1, 6)) | st.builds(Leg, st.just(0), st.integers(-90, 90))


def state_with(poses, guns=GUNS, scenario=None):
    state = State(scenario.kind if scenario else "free", mapped=True, scenario=scenario)
    for number, kind in enumerate(("frigate", "frigate", "sloop")[: len(poses)]):
        order = AddShip(kind, f"Ship {number}", guns if kind == "frigate" else None)
        state, _ = apply(state, order, trial_dice())
    ships = {s.id: replace(s, pose=p) for s, p in zip(state.ships.values(), poses, strict=True)}
    state = replace(state, ships=ships)
    assume(is_clear(state))
    return state


def is_clear(state):
    return not any(
        inner_footprint(ship).intersects(other.shape)
        for ship in state.in_play()
        for other in obstacles(state, ship)
    )


def rotated(pose, by):
    bearing, reach = bearing_to(CENTRE, pose.centre), math.dist(CENTRE, pose.centre)
    return Pose(*step(CENTRE, bearing + by, reach), (pose.heading + by) % 360)


def measurements(state):
    ship, target, _ = state.ships.values()
    found = (measure_from_gun(state, ship, index, target) for index in range(len(ship.guns)))
    return [each.reason if isinstance(each, NoShot) else (each.near, each.far) for each in found]


@given(st.tuples(POSES, POSES, POSES), st.floats(0, 360))
def test_turning_the_whole_table_changes_nothing(poses, by):
    assert measurements(state_with([rotated(pose, by) for pose in poses])) == measurements(
        state_with(poses)
    )


@pytest.mark.parametrize("heading", range(0, 360, 7))
def test_an_exact_three_inches_is_three_at_every_heading(heading):
    state = two_ships_abeam(heading, 3)
    assert FireBroadside("R1", "B1", "port").plan(state).range == 3


def two_ships_abeam(heading, gap, gun="cannon"):
    state = State(mapped=True)
    for name, centre in (("Hammer", CENTRE), ("Gull", step(CENTRE, heading - 90, gap + 3))):
        state, _ = apply(state, AddShip("frigate", name, f"2 {gun} port"), trial_dice())
        ship = list(state.ships.values())[-1]
        state.ships[ship.id] = replace(ship, pose=Pose(*centre, heading))
    return state


@given(st.integers(0, 359), st.integers(0, 2400), st.sampled_from([*CORE.machines]), st.integers())
def test_a_mapped_shot_is_the_stated_shot(heading, hundredths, gun, seed):
    gap, mapped = hundredths / 100, two_ships_abeam(heading, hundredths / 100, gun)
    stated = replace(
        mapped, mapped=False, ships={k: replace(s, pose=None) for k, s in mapped.ships.items()}
    )

    def result(state, distance):
        try:
            return apply(
                state, FireBroadside("R1", "B1", range=distance), Dice(sealed("", str(seed)))
            )[1]
        except Refusal as refusal:
            return str(refusal)

    assert result(mapped, None) == result(stated, gap)


@given(st.tuples(POSES, POSES, POSES), st.lists(LEGS, max_size=4))
def test_no_legal_move_ends_in_an_overlap_or_goes_too_far(poses, legs):
    state = state_with(poses, scenario=SCENARIOS["sea"])
    try:
        state, _ = apply(state, Sail("R1", write_short_course(legs)), trial_dice())
    except Refusal:
        assume(False)
    assert is_clear(state)
    assert sum(leg.ahead + math.radians(abs(leg.wheel)) * 3 for leg in legs) <= 14.005
    assert all(TABLE.covers(inner_footprint(ship)) for ship in state.in_play())


@settings(max_examples=25)
@given(st.tuples(POSES, POSES, POSES))
def test_engage_gives_a_move_that_can_be_confirmed(poses):
    state = state_with(poses, scenario=SCENARIOS["sea"])
    ship, target, _ = state.ships.values()
    passage = move_to_engage(state, ship, target)
    state, _ = apply(state, Sail("R1", write_short_course(passage.course)), trial_dice())
    assert state.ships[ship.id].pose == passage.end
    assert not state.ships[ship.id].fate


@given(st.text() | st.text('0123456789 ,.psf°"-'))
def test_any_text_is_a_course_or_a_refusal(text):
    try:
        course = parse_course(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert parse_course(write_short_course(course)) == course
