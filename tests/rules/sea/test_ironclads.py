"""Ironclads: their figures, their price and how fleet lists name them."""

import pytest

from rules.data.sea import WARSHIP
from rules.sea.fleets.typed_fleets import parse_fleet_line


async def test_an_ironclad_is_tougher_slower_and_dearer(table):
    said = await table('/ship add frigate Anvil guns:"1 cannon port" traits:Ironclad')
    assert "an ironclad frigate, 155 points" in said
    card = await table("/ship show Anvil")
    assert "T10, speed 10″" in card
    assert "no sails" in card


def test_a_ball_that_would_wound_timber_bounces_off_iron(game):
    game.play("""/ship add sloop Gull guns:"2 cannon port" side:Red
        /ship add frigate Oak side:Blue
        /ship add frigate Anvil side:Blue traits:ironclad""")
    for name, needs, wounds_left in (("Oak", 2, 14), ("Anvil", 4, 15)):
        result = game(f"/ship fire-broadside Gull {name} range:2 guns:1", "wound:3 wounds:1")
        assert result.roll("wound").needs == needs
        assert game.ship(name).wounds == wounds_left


async def test_the_iron_counts_against_the_fleets_points(table):
    await table("/game new sea points:150")
    await table.refuses('/ship add frigate Anvil guns:"1 cannon" traits:ironclad', "155 points")
    await table.refuses("/ship add frigate Anvil traits:tin", "no-sails", "ironclad")
    await table('/ship add frigate Anvil traits:"ironclad, no sails"')
    assert not (await table.ship("Anvil")).guns


@pytest.mark.parametrize(
    "line",
    [
        "ironclad frigate Anvil: 1 cannon port",
        "An Iron-clad Frigate Anvil: 1 cannon port",
        "Anvil (ironclad frigate): 1 cannon port",
        "frigate Anvil (Ironclad): 1 cannon port",
        "frigate Anvil ironclad, 1 cannon port",
        "frigate Anvil: ironclad, no sails, 1 cannon port",
        "frigate Anvil: 1 cannon port; Ironclad",
    ],
)
async def test_an_ironclad_is_read_from_a_list_and_written_back(table, line):
    await table(f'/fleet import text:"{line}"')
    written = (await table("/fleet export")).text
    assert written == 'ironclad frigate "Anvil": 1 cannon port'
    assert parse_fleet_line(written, ["cannon"])[0].traits == "ironclad"


@pytest.mark.parametrize("name", ["Ironclad", "Old Ironclad", '"ironclad"'])
def test_a_ship_that_is_only_called_ironclad_is_not_one(name):
    ship, _ = parse_fleet_line(f"frigate {name}: 1 cannon", ["cannon"])
    assert (ship.name, ship.traits) == (name.strip('"'), None)


def test_every_hull_can_be_an_ironclad():
    assert list(WARSHIP.ironclads) == list(WARSHIP.hulls)


@pytest.mark.parametrize(
    ("fleet", "flagship"), [("Imperial", "Sigmar's Hammer"), ("Dwarf", "Grimnar's Vengeance")]
)
async def test_the_tales_fleets_are_picked_from_the_checklist(table, fleet, flagship):
    await table("/game new sea")
    await table("press All options")
    assert flagship in await table(f"press {fleet}")
    ships = (await table.state()).ships.values()
    assert {ship.sails for ship in ships} == {fleet == "Imperial"}
    assert any(ship.ironclad for ship in ships) == (fleet == "Dwarf")
