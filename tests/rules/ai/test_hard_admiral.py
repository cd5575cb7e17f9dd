"""The hard admiral against a fleet at anchor, in a boarding, and on both sides of a convoy."""

import pytest

from rules import apply
from rules.ai.computer import next_order
from rules.ai.sea.hard.appraisal import Appraisal
from rules.board.shapes import distance
from rules.core.dice import trial_dice
from rules.core.players import Player, Seat
from rules.record import replace
from rules.sea.boarding import Board
from rules.sea.ships import own_units_aboard
from rules.table.turns import EndTurn
from tests.rules.ai.test_levels import ANA, MARINES, play_moves, set_up

BEN = Player("ben", "Ben")
ROCK = "dreadnought Rock: 5 great cannon bow, Ld 10, squad 4 M"


def commanding(game, side):
    """Return the game's state with Ana commanding this side as the hard admiral."""
    state = game.state
    ships = {
        k: replace(s, owner=ANA.id if s.side == side else None) for k, s in state.ships.items()
    }
    return replace(state, level="hard", seats=(Seat(ANA, side),), ships=ships)


def test_it_closes_from_afar_with_a_crew_that_it_cannot_beat_at_once(game):
    placing = "/ship deploy Auk 9,24 E\n/ship deploy Rock 63,24 W"
    state = set_up(game, f"dreadnought Auk: no guns{MARINES * 9}", ROCK, placing, "written")
    state, _ = play_moves(state)
    assert distance(*state.ships.values()) < 25  # they began 40″ apart


def test_it_leaves_a_guard_when_the_enemy_could_board_it_back(game):
    placing = "/ship deploy Auk 30,24 N\n/ship deploy Rock 35.5,24 N"
    state = set_up(game, f"dreadnought Auk: no guns{MARINES * 9}", ROCK, placing, "written")
    state, order = play_moves(state)
    assert isinstance(order, Board)
    state = apply(state, order, trial_dice(), ANA)[0]
    assert len(own_units_aboard(state, game.ship("Auk"))) == 1


@pytest.mark.parametrize(
    ("blues_move", "closes"), [("", True), ("/ship move Bee 1", True), ("/ship move Bee 4", False)]
)
def test_it_sails_into_the_reach_of_a_ship_that_lies_at_anchor(game, blues_move, closes):
    design = "frigate {}: 3 great cannon bow"
    placing = "/ship deploy Auk 14,24 E\n/ship deploy Bee 58,24 W"
    set_up(game, design.format("Auk"), design.format("Bee"), placing)
    game.play(f"/turn next\n{blues_move}\n/turn next")
    state, _ = play_moves(commanding(game, "Red"))
    assert (distance(*state.ships.values()) < 12 + 18) == closes


def test_a_raider_does_not_wait_outside_the_range_of_batteries(game):
    game.play("""/game new harbour points:200 rules:club
        /ship add frigate Auk "3 cannon bow" side:Red
        /fleet preset Blue forts
        /ship deploy Auk 25,24 E
        /weather wind north
        /turn next""")
    state, _ = play_moves(commanding(game, "Red"))
    (raider,) = state.ships.values()
    assert min(distance(raider, battery) for battery in state.batteries.values()) < 30


async def test_a_raider_brings_sturdier_ships_against_batteries(table):
    async def raiders():
        return {ship.kind for ship in (await table.state()).afloat("Red")}

    await table.play("/game new harbour level:hard rules:club side:Blue\n/game join")
    assert "man'o'war" not in await raiders()
    assert "in place of the fleet that it had" in await table("/fleet preset fleet:forts")
    assert "man'o'war" in await raiders()


@pytest.mark.parametrize(("fleet", "brings_guns"), [("bow-chasers", False), ("frigates", True)])
async def test_in_fog_it_brings_boarders_against_a_fleet_with_few_hands(table, fleet, brings_guns):
    await table.play(
        f"/game new fog level:hard rules:club\n/game join\n/fleet preset fleet:{fleet}"
    )
    assert any(ship.guns for ship in (await table.state()).afloat("Blue")) == brings_guns


@pytest.mark.parametrize(
    "fleet",
    [
        "frigate Auk: 3 cannon bow" + ", squad 4 Champions (4 4 3 4 4 1 4 2 7, armour 5+)" * 2,
        "dreadnought Auk: no guns, squad 4 Gunners (handgun), Ld 10",
    ],
)
async def test_in_fog_it_brings_guns_against_champions_or_a_crew_of_squads(table, fleet):
    await table.play(f"""/game new fog level:hard rules:club
        /game join
        /fleet import text:"{fleet}" """)
    assert any(ship.guns for ship in (await table.state()).afloat("Blue"))


def convoy(game, placing):
    """Start a convoy of one merchantman, with a frigate on each side and Red to move."""
    game.play(f"""/game new convoy points:200 rules:club
        /ship add frigate Auk "1 cannon bow" side:Red
        /ship add frigate Bee "3 great cannon bow" side:Blue
        /weather wind north
        {placing}
        /turn next""")


def test_it_counts_a_merchantman_that_will_get_through(game):
    convoy(game, "")
    assert Appraisal(commanding(game, "Red")).lead == 60
    game("/turn next")
    assert Appraisal(commanding(game, "Blue")).lead == -60


def test_it_counts_a_merchantman_that_will_be_too_late(game):
    convoy(game, "")
    last_round = replace(commanding(game, "Red"), rounds=1)
    assert Appraisal(last_round).lead == -30


def test_a_raider_values_the_points_that_it_denies_the_escort(game):
    convoy(game, "")
    game("/turn next")
    table = Appraisal(commanding(game, "Blue")).damage_table(game.ship("Fair Return"))
    assert table.sinking_value == 60 + 60


@pytest.mark.parametrize(("rounds", "hangs_back"), [(7, True), (4, False)])
def test_a_merchantman_keeps_out_of_range_while_it_has_time(game, rounds, hangs_back):
    convoy(game, '/ship deploy "Fair Return" 14,24 E\n/ship deploy Bee 58,24 W')
    state = replace(commanding(game, "Red"), rounds=rounds)
    state = apply(state, next_order(state, ANA), trial_dice(), ANA)[0]
    merchantman, raider = (state.ships[game.ship(name).id] for name in ("Fair Return", "Bee"))
    assert (distance(merchantman, raider) > 12 + 18) == hangs_back


def after_turns(game, turns):
    """Return the state after Red has played some turns as hard, and Blue has only ended its own."""
    state = commanding(game, "Red")
    ships = {key: replace(ship, owner=ship.owner or BEN.id) for key, ship in state.ships.items()}
    state = replace(state, ships=ships, seats=(*state.seats, Seat(BEN, "Blue")))
    while state.turn < 2 * turns and not state.result:
        player, order = (
            (ANA, next_order(state, ANA)) if state.active == "Red" else (BEN, EndTurn(warned=True))
        )
        state = apply(state, order, trial_dice(), player)[0]
    return state


def test_a_merchantman_does_not_wait_for_a_raider_that_lies_at_anchor(game):
    convoy(game, '/ship deploy "Fair Return" 14,24 E\n/ship deploy Bee 58,24 W')
    raider, merchantman = (game.ship(name).id for name in ("Bee", "Fair Return"))
    state = after_turns(game, 2)
    assert distance(state.ships[merchantman], state.ships[raider]) < 12 + 18


def test_it_sails_round_an_island_that_is_in_its_way(game):
    game.play("""/game new convoy points:200 rules:club
        /ship add man'o'war Auk "3 cannon bow" side:Red
        /ship add frigate Bee "1 cannon bow" side:Blue
        /weather wind north
        /ship deploy Auk 11,40 E
        /ship deploy Bee 62,40 W
        /turn next""")
    island = next(one for one in game.state.sections.values() if one.piece == "Gull Island")
    assert after_turns(game, 4).ships[game.ship("Auk").id].pose.x > island.pose.x
