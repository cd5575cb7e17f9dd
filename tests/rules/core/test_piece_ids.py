"""A button, a list of shots and a rule all mean the piece that they were made for."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import AddShip, Refusal, State, apply
from rules.board.terrain.adding import AddTerrain
from rules.core.dice import trial_dice
from rules.land.listing_units import AddUnit, RemoveUnit
from rules.sea.fleets.corrections import RemoveShip, SetShip
from rules.table.terrain_corrections import RemoveTerrain
from rules.units.unit_spec import UnitSpec

RAID = """/game new harbour
/ship add frigate Raider guns:"2 flaming cannon bow" side:Red
/ship add sloop Tern side:Blue
/ship add sloop Tavern side:Blue
/ship deploy Raider at:"48,18" heading:E
/ship deploy Tern at:"40,40" heading:W"""


@pytest.mark.parametrize(
    ("cause", "button"),
    [
        ("/unit set Orcs fleeing:true\n/turn next", "Rally"),
        ("/unit set Orcs inside:Hedge\n/fire ignite hedge force:true", "Fire hits"),
    ],
)
async def test_a_button_for_a_removed_unit_touches_no_other(table, cause, button):
    await table.play(f'/terrain add hedge\n/unit add Orcs 5\n/unit add "Black Orcs" 5\n{cause}')
    await table.play("/unit remove Orcs\n/unit add Orcs 5")
    await table.refuses(f"press {button}", "no longer on the table")


async def test_a_button_follows_its_unit_through_a_change_of_name(table):
    await table.play("/unit add Orcs 5\n/unit set Orcs fleeing:true\n/turn next")
    await table.play("/unit set Orcs name:Boyz\n/unit add Orcs 5")
    assert "Boyz rally" in await table("press Rally Orcs", "1 1")


async def test_undoing_a_piece_does_not_pass_its_buttons_to_the_next(table):
    await table.play("/terrain add hedge\n/fire ignite hedge force:true")
    await table.play("/unit add Orcs 5 inside:Hedge\n/game undo\n/unit add Goblins 5 inside:Hedge")
    await table.refuses("press Fire hits on Orcs", "no longer on the table")


@pytest.mark.parametrize("fate", ["", "/ship set B2 state:sunk"])
async def test_a_ship_does_not_hide_the_terrain_that_has_its_name(table, fate):
    await table.play(f"{RAID}\n{fate}")
    assert "R1 Raider at Tavern" in await table('/ship odds Raider "house Tavern"')
    await table("/ship fire-broadside Raider")
    assert "Raider hits Tavern" in await table.attempt("press R1 at Tavern", "5 5 5 5")


async def test_a_shared_name_means_the_ship_only_while_it_is_a_target(table):
    await table.play(RAID)
    await table.refuses("/ship odds Raider Tavern", "B2 Tavern")
    await table("/ship set B2 state:sunk")
    assert "R1 Raider at Tavern" in await table("/ship odds Raider Tavern")


async def test_a_refit_frees_the_character_who_was_with_a_crew(table):
    await table.play('/ship add frigate Raider\n/unit add Boss with:"R1 crew 1"')
    await table('/ship set Raider guns:"1 cannon bow"')
    assert "with" not in await table("/unit list")


async def test_a_crew_never_takes_a_name_that_a_unit_has(table):
    await table.play('/unit add "R1 crew 1" 7\n/ship add sloop Wren')
    assert "6 models instead of 7" in await table('/unit set "R1 crew 1" models:6')


NAMES = st.sampled_from(["A", "B", "R1 crew 1", "R1 crew 2"])
PLACES = st.sampled_from(["Hedge", "Mill"])
ORDERS = st.one_of(
    st.builds(AddShip, st.just("sloop"), NAMES),
    st.builds(SetShip, NAMES, guns=st.just("1 cannon")),
    st.builds(RemoveShip, NAMES),
    st.builds(
        AddUnit, NAMES, st.builds(UnitSpec, joined=st.none() | NAMES, beside=st.none() | PLACES)
    ),
    st.builds(RemoveUnit, NAMES),
    st.builds(AddTerrain, PLACES, near=st.none() | PLACES),
    st.builds(RemoveTerrain, PLACES),
)


@settings(max_examples=60)
@given(st.lists(ORDERS, min_size=10, max_size=30))
def test_no_piece_refers_to_one_that_is_gone_or_shares_a_name(orders):
    state = State()
    for order in orders:
        with suppress(Refusal):
            state, _ = apply(state, order, trial_dice())
        units = state.units.values()
        assert len({unit.name for unit in units}) == len(units)
        assert {unit.joined for unit in units} <= {None, *state.units}
        assert {unit.home for unit in units} <= {None, *state.ships}
        assert {each for unit in units for each in unit.beside} <= set(state.sections)
        assert {each for s in state.sections.values() for each in s.near} <= set(state.sections)
