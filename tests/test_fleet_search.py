"""The fleets that the benchmark's search tries."""

from random import Random

from benchmarks.fleet_designs import KNOWN, fleet_list, random_entrant, varied
from benchmarks.sea_games import Battle, never_moving
from rules.sea.fleets.limits import fleet_points
from tests.support.game import Game


def test_the_known_harbour_exploit_is_among_them():
    lists = [fleet_list(entrant, Battle("harbour", 400, "Red")) for entrant in KNOWN]
    assert any(fleet.count("2 screaming skull catapult") == 7 for fleet in lists)


async def test_a_fleet_has_no_more_ships_than_its_harbour_holds(table):
    battle = Battle("harbour", 600, "Blue")
    await table.play(battle.game(fleet_list(KNOWN[0], battle), never_moving, seed=1).set_up)
    assert 0 < len((await table.state()).afloat("Blue")) < 600 // 55


def test_every_fleet_is_legal():
    chance = Random(1)
    for _ in range(8):
        fleet = fleet_list(varied(random_entrant(chance), chance), Battle("harbour", 200, "Blue"))
        game = Game()
        game.play(f'/game new harbour points:200 rules:club\n/fleet import "{fleet}" side:Blue')
        assert 100 <= fleet_points(game.state, "Blue", None) <= 200, fleet
