"""What holds on any field. Each is made from its seed, near the middle of the table."""

import math
import random

import pytest

from rules import Dice, Refusal, State, apply, sealed
from rules.board.free_space import blockers_for, why_no_room
from rules.board.geometry import bearing_to, step
from rules.board.shapes import distance, inner_footprint
from rules.board.sight import sight_target
from rules.board.unit_positions import standing_at, with_terrain_from_map
from rules.core.pieces import Pose, Section
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.fire import FIRE
from rules.land.charges import measure_charge
from rules.land.routes import plot_route
from rules.land.shooting import UnitShoot
from rules.land.steps import parse_steps
from rules.record import replace
from rules.units.profiles import USUAL_PROFILE

MIDDLE = (36, 24)
KINDS = ("woods", "hedge", "house", "hill", "wall", "ruins", "rocks", "water")


@pytest.fixture
async def empty(table, field) -> State:
    await field()
    return await table.state()


def somewhere(chance):
    return Pose(
        *step(MIDDLE, chance.uniform(0, 360), chance.uniform(0, 11)), chance.uniform(0, 360)
    )


def scattered(state, chance):
    sections = {}
    for key, kind in enumerate(chance.sample(KINDS, 3), 1):
        section = Section(key, kind, 0, kind, FIRE.kinds[kind].category, 4, pose=somewhere(chance))
        sections[key] = (
            replace(section, fire="burning") if key == 1 and section.can_burn else section
        )
    state = replace(state, sections=sections, units={})
    while len(state.units) < 4:
        key, traits = len(state.units) + 10, chance.choice([(), (), ("skirmisher",), ("flyer",)])
        unit = Unit(
            key, f"U{key}", ("Red", "Blue")[key % 2], chance.randint(1, 15), USUAL_PROFILE, traits
        )
        unit = standing_at(unit, somewhere(chance))
        if not why_no_room(unit, unit.pose, blockers_for(state, unit)):
            state = replace(state, units=state.units | {key: with_terrain_from_map(state, unit)})
    return state


def turned(state, angle):
    def turn(pose):
        centre = step(
            MIDDLE, bearing_to(MIDDLE, pose.centre) + angle, math.dist(MIDDLE, pose.centre)
        )
        return Pose(*centre, (pose.heading + angle) % 360)

    sections = {key: replace(each, pose=turn(each.pose)) for key, each in state.sections.items()}
    units = {key: replace(each, front=turn(each.front)) for key, each in state.units.items()}
    return replace(state, sections=sections, units=units)


def any_steps(chance):
    words = ("1", "2.5", "4", "left 20", "right 45", "turn left", "turn about", "width 3")
    return parse_steps(", ".join(chance.choices(words, k=chance.randint(1, 3))))


def verdicts(state, steps):
    def unless_refused(found, *figures):
        return None if isinstance(found, Refusal) else [getattr(found, each) for each in figures]

    for unit in state.units.values():
        yield unless_refused(plot_route(state, unit, steps), "cost", "marched")
        for enemy in (each for each in state.units.values() if each.side != unit.side):
            yield unless_refused(sight_target(state, unit, enemy), "range", "cover")
            yield unless_refused(measure_charge(state, unit, enemy), "distance", "face")


async def test_turning_the_whole_table_changes_no_verdict(empty):
    allowed = 0
    for seed in range(20):
        chance = random.Random(seed)
        state, steps = scattered(empty, chance), any_steps(chance)
        found = list(verdicts(state, steps))
        assert found == list(verdicts(turned(state, chance.uniform(0, 360)), steps)), seed
        allowed += sum(map(bool, found))
    assert allowed > 80


async def test_no_legal_move_ends_in_an_overlap_or_within_an_inch_of_a_fire(empty):
    legal = 0
    for seed in range(40):
        chance = random.Random(seed)
        state = scattered(empty, chance)
        for unit in [*state.units.values()] * 3:
            if isinstance(route := plot_route(state, unit, any_steps(chance)), Refusal):
                continue
            legal, end = legal + 1, route.end
            for other in (each for each in state.units.values() if each.id != unit.id):
                assert not inner_footprint(end).intersects(inner_footprint(other)), seed
                assert other.side == unit.side or distance(end, other) >= 1, seed
            for each in state.sections.values():
                assert each.fire != "burning" or distance(end, each) > 1, seed
                assert each.kind not in ("house", "rocks") or not inner_footprint(end).intersects(
                    inner_footprint(each)
                )
    assert legal > 150


@pytest.mark.parametrize("weapon", ["bow", "sling", "handgun", *CORE.machines])
async def test_a_measured_shot_is_the_stated_one(empty, weapon):
    def shoot(units, seed, **stated):
        dice = Dice(sealed(str(seed), weapon))
        state, _ = apply(replace(empty, units=units), UnitShoot(1, 2, **stated), dice)
        return dice.drawn, [(each.models, each.jammed_through) for each in state.units.values()]

    machine, harmed = weapon in CORE.machines, 0
    for seed in range(12):
        chance = random.Random(seed)
        gun = Unit(1, "Gun", "Red", 5, USUAL_PROFILE, weapon=weapon, width=5, artillery=machine)
        horde = Unit(2, "Horde", "Blue", chance.randint(6, 25), USUAL_PROFILE, ("undead",), width=5)
        apart, way = chance.randint(13, 18), chance.uniform(0, 360)
        centres = (-apart / 2 - gun.extent.length / 2, apart / 2 + horde.extent.length / 2)
        placed = {
            unit.id: standing_at(unit, Pose(*step(MIDDLE, way, along), (way + turn) % 360))
            for unit, along, turn in zip((gun, horde), centres, (0, 180), strict=True)
        }
        measured = shoot(placed, seed)
        assert measured == shoot({1: gun, 2: horde}, seed, range=apart), seed
        harmed += measured[1][1][0] < horde.models
    assert harmed
