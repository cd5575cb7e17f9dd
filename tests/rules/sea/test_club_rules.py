"""The club's prices, ranges and limits. Expected values are worked from docs/battles.md."""

import pytest

from rules.record import replace
from rules.sea.fleets.limits import fleet_points
from rules.sea.fleets.presets import PRESETS
from rules.sea.gunnery.broadside import Volley
from rules.sea.prices import ship_points
from rules.table.ending import list_prizes, total_points
from tests.support.game import Game


@pytest.fixture
def club(game):
    game("/game new sea rules:club")


def price(game, name="Auk"):
    return ship_points(game.state, game.ship(name))


@pytest.mark.parametrize(
    ("design", "points"),
    [
        ("dreadnought Auk: 10 cannon", 75 + 10 * (24 + 28)),  # the tale's ten guns
        ("frigate Auk: 1 flaming great cannon", 25 + 38 + 5),
        ("ironclad frigate Auk: 1 cannon", 55 + 24 + 10),
        ("sloop Auk: no guns, squad 4 Marines", 15 + 4 * 9),
        ("sloop Auk: no guns, squad 4 Marines (1 points)", 15 + 4 * 9),
        ("sloop Auk: no guns, squad 4 Goblins (4 2 3 3 3 1 2 1 6)", 15 + 4 * 9),
        # WS, T and a save of 6 are three pips: 9 × 1.25³ is 17.6.
        ("sloop Auk: no guns, squad 4 Dwarfs (3 4 3 3 4 1 2 1 7, armour 6+)", 15 + 4 * 18),
        ("sloop Auk: no guns, squad 1 Brute (4 3 3 3 3 1 3 2 7)", 15 + 14),  # an Attack is two
        ("sloop Auk: 1 cannon, gun 1 crew (4 3 4 3 3 1 3 1 7)", 15 + 30),
        ("sloop Auk: no guns, Ld 10", 15 + 20),
        ("sloop Auk: no guns, squad 1 Priest (4 3 3 3 3 1 3 1 10)", 15 + 9 + 20),
    ],
)
def test_prices(game, club, design, points):
    game(f'/fleet import side:Red text:"{design}"')
    assert price(game) == points


def test_a_game_keeps_the_prices_that_its_fleets_were_bought_at(game, club):
    game('/ship add sloop Auk "1 cannon, 1 great cannon"')
    begun_earlier = replace(game.state, kept_gun_points={"cannon": 16})
    assert ship_points(begun_earlier, game.ship("Auk")) == 15 + 16 + 38


def test_a_captain_must_be_paid_for(game):
    game("/game new sea points:100 rules:club")
    game.refuses('/ship add frigate Auk "3 cannon" leadership:9', "107")


def test_a_captain_who_is_promoted_must_be_paid_for(game):
    game("/game new sea points:100 rules:club")
    game('/ship add frigate Auk "3 cannon"')
    game.refuses("/ship set Auk leadership:9", "107")


def test_losses_do_not_lower_what_a_ship_scores(game, club):
    design = "sloop Auk: 1 cannon bow, squad 4 Marines, gun 1 crew (4 models)"
    game.play(f"""/fleet import side:Red text:"{design}"
        /ship add sloop Bee none side:Blue
        /ship deploy Bee 30,24 W
        /turn next
        /unit set Marines models:1""")
    game("/ship fire-broadside Auk Bee", "artillery:6 misfire:1")
    assert game.ship("Auk").guns[0].destroyed
    assert price(game) == 15 + 24 + 5 * 9


def test_a_squad_that_surrenders_unhurt_still_counts_in_its_ships_price(game, club):
    game.play("""/ship add frigate Auk none
        /ship add sloop Bee "1 cannon"
        /unit add Marines 4 aboard:Auk
        /unit add Cooks 1 aboard:Auk
        /ship deploy Auk 30,20 E
        /ship deploy Bee 30,23.5 E""")
    # The boarders all miss and a Marine falls. The Marines hold, and the Cooks break.
    game("/ship board Auk Bee", "Marines/hit:1 Cooks/hit:1 hit:4,1,1 wound:4 break:1 Cooks/break:6")
    assert (game.unit("Marines").models, game.unit("Cooks").models) == (3, 0)
    assert price(game) == 25 + 5 * 9


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ("battleship Auk: 4 cannon bow", "at most 3 bow guns"),
        ("battleship Auk: 4 cannon stern", "at most 3 stern guns"),
        ("battleship Auk: no guns" + ", squad 4 Marines" * 4 + ", squad 1 Cook", "at most 16"),
    ],
)
def test_limits(game, club, design, cause):
    game.refuses(f'/fleet import side:Red text:"{design}"', cause)
    game("/game option close-action off")
    game(f'/fleet import side:Red text:"{design}"')


@pytest.mark.parametrize(
    ("wind", "inches", "fires"),
    [("west", 18, True), ("west", 19, False), ("east", 21, True), ("east", 22, False)],
)
def test_guns_reach_further_to_leeward(game, club, wind, inches, fires):
    game.play(f"""/ship add sloop Auk "1 great cannon bow" side:Red
        /ship add sloop Bee none side:Blue
        /ship deploy Auk 20,24 E
        /ship deploy Bee {26 + inches},24 W
        /weather wind {wind}""")
    if fires:
        assert game("/ship fire-broadside Auk Bee").event(Volley).range == inches
    else:
        refusal = game.refuses("/ship fire-broadside Auk Bee")
        assert ("not to leeward" in str(refusal)) == (inches == 19)


def test_on_their_own_map_players_say_who_has_the_gage(game):
    game.play("""/game new sea map:false rules:club
        /ship add sloop Auk "1 great cannon bow" side:Red
        /ship add sloop Bee none side:Blue""")
    game.refuses("/ship fire-broadside Auk Bee range:22", "21″")
    game("/ship fire-broadside Auk Bee range:21")


async def test_a_rich_harbour_is_bombarded_from_afar_and_scores_fivefold(table):
    await table.play("""/game new harbour rules:club
        /game option rich-harbour on
        /ship add sloop Auk "1 flaming great cannon bow" side:Red
        /ship add sloop Bee none side:Blue
        /ship deploy Bee 60,16 N
        /turn next""")
    await table("/ship fire-broadside Auk Chandlery", "5 6")
    assert "150" in await table("/game status")


def raid(game, points, at):
    """Start a club harbour game, with a raider whose bow points at the Chandlery from `at`."""
    game.play(f"""/game new harbour points:{points} rules:club
        /ship add sloop Auk "1 flaming great cannon bow" side:Red
        /ship add sloop Bee none side:Blue
        /ship deploy Auk {at},24 E
        /ship deploy Bee 60,14 N
        /weather wind north
        /turn next""")


def burn_the_chandlery(game):
    game("/ship fire-broadside Auk Chandlery", "5 5 6")


def test_a_raider_must_come_within_range_of_a_harbour(game):
    raid(game, 400, at=40)
    game.refuses("/ship fire-broadside Auk Chandlery", "18″")


@pytest.mark.parametrize(("inches", "fires"), [(30, True), (31, False)])
def test_a_battery_reaches_30_inches_in_a_raid(game, inches, fires):
    game.play("""/game new harbour rules:club map:false
        /ship add sloop Auk none side:Red
        /fleet import side:Blue text:"battery Fort: great cannon" """)
    order = f'/ship fire-broadside "Fort 1" Auk range:{inches}'
    if fires:
        assert game(order).event(Volley).range == inches
    else:
        game.refuses(order, "30″")


@pytest.mark.parametrize(("points", "score"), [(200, 30), (300, 45), (600, 90)])
def test_a_raids_targets_score_by_the_size_of_the_game(game, points, score):
    raid(game, points, at=52)
    burn_the_chandlery(game)
    assert total_points(list_prizes(game.state)) == {"Red": score, "Blue": 0}


def test_a_raider_with_no_ship_left_scores_no_target(game):
    raid(game, 600, at=52)
    burn_the_chandlery(game)
    game("/ship set Auk wounds:0")
    assert total_points(list_prizes(game.state)) == {"Red": 0, "Blue": 15 + 38 + 5}


@pytest.mark.parametrize("rules", ["written", "club"])
@pytest.mark.parametrize("points", [100, 101, 150])
@pytest.mark.parametrize("weather", ["Clear", "Rain Storm"])
def test_there_is_a_preset_for_the_smallest_games(game, rules, points, weather):
    game.play(f"""/game new harbour points:{points} rules:{rules}
        /weather set "{weather}"
        /fleet preset Red
        /fleet preset Blue""")
    state = game.state
    assert all(100 <= fleet_points(state, side, None) <= points for side in ("Red", "Blue"))


@pytest.mark.parametrize("rules", ["written", "club"])
def test_every_named_fleet_spends_most_of_its_points(rules):
    for name in PRESETS.fleets:
        game = Game()
        game.play(f"/game new harbour rules:{rules}\n/fleet preset Blue {name}")
        assert 500 <= fleet_points(game.state, "Blue", None) <= 600, name


def test_a_named_fleet_that_cannot_be_had_is_refused(game):
    game.play('/game new sea\n/weather set "Rain Storm"')
    game.refuses("/fleet preset Red line", "in this weather")
    game.refuses("/fleet preset Red forts", "harbour's defender")


async def test_rain_is_not_said_to_silence_covered_guns(table):
    await table("/game new sea rules:club")
    for line in ('/weather set "Rain Storm"', "/game status", "/turn next"):
        said = await table(line)
        assert "ships'" in said
        assert "cannot fire" not in said
        assert "no gunpowder" not in said
