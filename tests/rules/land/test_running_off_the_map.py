"""What a charge, a flight or a pursuit records when the players keep the map."""

import pytest

BLOCK = "12 width:4"


def terrain_of(unit):
    return unit.position, unit.inside, unit.beside


@pytest.mark.parametrize("place", ["inside:Oak", "beside:Oak", "position:high-ground"])
@pytest.mark.parametrize("horde", [BLOCK, "12"])
def test_a_fleeing_unit_and_its_character_leave_their_terrain(game, horde, place):
    game.play(
        f"/terrain add woods Oak\n/unit add Horde {horde} side:Blue {place}\n"
        f"/unit add Boss 1 traits:character side:Blue {place}\n/unit set Boss with:Horde"
    )
    game("/unit hit Horde 4 6", "wound:6 panic:6 flee:4")
    assert {terrain_of(game.unit(name)) for name in ("Horde", "Boss")} == {("ground", None, ())}


def test_a_pursuer_leaves_its_terrain(game, list_units):
    list_units(f"{BLOCK} position:high-ground", "5 width:5")
    game("/unit fight Guard Horde", "hit:1 break:6 flee:6 pursue:1")
    assert game.unit("Guard").position == "ground"


def test_skirmishers_have_no_flank_until_they_are_in_a_fight(game, list_units):
    list_units(BLOCK, f"{BLOCK} traits:skirmisher", "/unit add Wing 3 width:3")
    game.play("/unit charge Guard Horde face:flank\n/unit charge Wing Horde face:flank")
    assert [game.unit(name).contacts[0].face for name in ("Guard", "Wing")] == ["front", "flank"]


async def test_the_player_is_told_how_far_to_move_a_failed_charge(table):
    await table.play(f"/unit add Guard {BLOCK}\n/unit add Horde {BLOCK} side:Blue reaction:flee")
    assert "Move Guard 4″ toward Horde" in await table("/unit charge Guard Horde", "6 6")
