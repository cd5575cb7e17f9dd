"""The hard admiral's judgement, and the fleets that the computer brings."""

import pytest

from rules import apply
from rules.ai.computer import next_order
from rules.ai.sea.fleet_choice import choose_fleet
from rules.board.shapes import distance
from rules.core.dice import trial_dice
from rules.core.players import Player, Seat
from rules.record import replace
from rules.sea.boarding import Board
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.movement import Sail
from tests.support import selfplay

ANA = Player("ana", "Ana")
MARINES = ", squad 4 Marines"


def set_up(game, red, blue, placing, rules="club"):
    """Return the state in Red's first turn, with a wind that favours neither."""
    game.play(f"""/game new sea rules:{rules}
        /fleet import side:Red text:"{red}"
        /fleet import side:Blue text:"{blue}"
        /weather wind north
        {placing}
        /turn next""")
    state = game.state
    ships = {
        k: replace(s, owner=ANA.id if s.side == "Red" else None) for k, s in state.ships.items()
    }
    return replace(state, level="hard", seats=(Seat(ANA, "Red"),), ships=ships)


def play_moves(state):
    """Play Red's moves, and return the state and the first order that is not a move."""
    orders = [next_order(state, ANA)]
    while isinstance(orders[-1], Sail):
        state = apply(state, orders[-1], trial_dice(), ANA)[0]
        orders.append(next_order(state, ANA))
    return state, orders[-1]


def test_it_shoots_at_a_boarders_masts_from_out_of_its_reach(game):
    placing = "/ship deploy Auk 30,24 N\n/ship deploy Bee 44,24 W"
    state = set_up(
        game, "frigate Auk: 2 great cannon starboard", f"sloop Bee: no guns{MARINES * 3}", placing
    )
    state, shot = play_moves(state)
    assert isinstance(shot, FireBroadside)
    assert shot.aim == "mast"
    assert distance(*state.ships.values()) > 10 + 1  # a sloop's move, and a grapnel's throw


def test_it_leaves_the_enemy_no_first_shot(game):
    design = "frigate {}: 3 great cannon bow"
    placing = "/ship deploy Auk 10,24 E\n/ship deploy Bee 56,24 W"
    state, _ = play_moves(set_up(game, design.format("Auk"), design.format("Bee"), placing))
    assert distance(*state.ships.values()) > 12 + 18


def test_it_finishes_the_ship_that_is_already_hurt(game):
    placing = """/ship deploy Auk 30,24 E
        /ship deploy Bee 46,21 W
        /ship deploy Cod 46,27 W
        /ship set Cod wounds:13"""
    blue = "battleship Bee: 2 cannon port; battleship Cod: 2 cannon port"
    _, shot = play_moves(set_up(game, "frigate Auk: 3 great cannon bow", blue, placing))
    assert shot.target == game.ship("Cod").id


@pytest.mark.parametrize(("squads", "boards"), [(1, True), (4, False)])
def test_it_does_not_empty_its_decks_beside_an_equal(game, squads, boards):
    placing = "/ship deploy Auk 30,24 N\n/ship deploy Bee 34,24 N"
    red, blue = f"frigate Auk: no guns{MARINES * 4}", f"frigate Bee: no guns{MARINES * squads}"
    _, order = play_moves(set_up(game, red, blue, placing))
    assert isinstance(order, Board) == boards


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(("seed", "scenario"), [(1, "sea"), (2, "harbour"), (3, "convoy")])
def test_every_level_keeps_every_invariant(level, seed, scenario):
    def mind(state, player, chance):
        return next_order(replace(state, level=level), player)

    assert "Sail" in selfplay.play(seed, scenario, mind, selfplay.idle_player, switches=True).kinds


async def blue_fleet(table):
    return (await table.state()).afloat("Blue")


async def test_the_computer_refits_when_rain_is_rolled(table):
    await table.play("/game new sea opponent:computer\n/game join Red")
    assert any("cannon" in gun.machine for ship in await blue_fleet(table) for gun in ship.guns)
    await table("/weather roll temperate", "1 4")  # a Rain Storm
    guns = [gun.machine for ship in await blue_fleet(table) for gun in ship.guns]
    assert guns
    assert not any("cannon" in gun for gun in guns)
    await table("/fleet preset")
    assert "Round 1" in await table("/game ready")


async def test_the_hard_admiral_answers_a_fleet_before_its_owner_is_ready(table):
    await table.play("/game new sea level:hard\n/game join Red\n/fleet preset fleet:boarders")
    assert not any(ship.guns for ship in await blue_fleet(table))
    for ship in (await table.state()).afloat("Red"):
        await table(f"/ship remove {ship.tag}")
    sloops = ";".join(f"sloop {name}: 1 cannon" for name in ("Auk", "Bee", "Cod", "Dab", "Eel"))
    await table(f'/fleet import text:"{sloops}"')
    assert all(ship.guns for ship in await blue_fleet(table))


async def test_the_hard_admiral_varies_its_fleet(table):
    await table("/game new sea rules:club opponent:computer")
    state = replace(await table.state(), level="hard")
    winds = ("north", "east", "south", "west")
    assert len({choose_fleet(replace(state, wind=wind), "Blue").fleet for wind in winds}) > 1
