"""How the generals deploy and choose spells. The computer is Red, and Blue has an army too."""

import pytest

from rules.ai.computer import next_order
from rules.board.shapes import distance
from rules.core.players import Player
from rules.land.drawing_up import DrawUpArmy
from rules.record import replace
from rules.table.seats import Ready

ANA = Player("ana", "ana")
HILL = '/terrain add hill Hill length:11 at:"52,8 E"'
ARCHERS = "10 Archers (bow, 70 points)"
SPEARMEN = "20 Spearmen (spear, 140 points)"


@pytest.fixture
def set_up(game):
    """Give Red's orders for this army up to Ready, after these commands, and return them."""

    def set_up(army, *lines, level="hard", enemy="20 Orcs (140 points)", scenario="land"):
        game.play("\n".join((f"/game new {scenario} map:true", *lines)))
        game.play(f"""as ben\n/game join Blue\n/army import text:"{enemy}"
            as ana\n/game join Red\n/army import text:"{army}" """)
        game.state, orders = replace(game.state, level=level), []
        while not isinstance(order := next_order(game.stored, ANA), Ready):
            assert order not in orders
            orders.append(order)
            game(order)
        return orders

    return set_up


def test_hard_puts_shooters_on_a_hill_with_all_in_the_front_rank(game, set_up):
    set_up(f"{SPEARMEN}; {ARCHERS}", HILL)
    assert (game.unit("Archers").position, game.unit("Archers").files) == ("high-ground", 10)


def test_hard_ranks_up_archers_whom_rain_has_stopped(game, set_up):
    set_up(f"{SPEARMEN}; {ARCHERS}", HILL, '/weather set "Heavy Downpour"')
    assert (game.unit("Archers").position, game.unit("Archers").files) == ("ground", 5)


def test_hard_gives_shooters_a_field_of_fire(game, set_up):
    set_up(ARCHERS, '/terrain add woods Wood length:12 at:"36,16 E"')
    assert abs(game.unit("Archers").pose.x - 36) > 6


def test_hard_deploys_nothing_beside_what_may_burn(game, set_up):
    set_up(f"{SPEARMEN}; {ARCHERS}", '/terrain add reeds Hay length:6 at:"36,7 E"')
    assert all(distance(game.unit(one), game.terrain("Hay")) > 1 for one in ("Spearmen", "Archers"))


def test_hard_puts_a_character_in_a_unit_that_keeps_his_pace(game, set_up):
    set_up(f"{SPEARMEN}; 5 Riders (cavalry, 200 points); 1 Captain (general, 60 points)")
    assert game.unit("Captain").joined == game.unit("Spearmen").id


def test_hard_picks_a_lore_that_burns_for_a_raid(game, set_up):
    set_up(f"{SPEARMEN}; 1 Mage (wizard 1, 60 points)", scenario="raid")
    assert game.unit("Mage").wizardry.lore in ("fire", "light")


def test_hard_keeps_the_lore_that_its_list_names(game, set_up):
    set_up(f"{SPEARMEN}; 1 Mage (wizard 1, lore of life, 60 points)")
    assert game.unit("Mage").wizardry.lore == "life"


def test_hard_deploys_the_same_wherever_the_enemy_hides(game, set_up):
    (planned,) = set_up(f"{SPEARMEN}; {ARCHERS}")
    game("/unit deploy Spearmen 5,5")
    game("/unit deploy Orcs 60,40", by="ben")
    assert next_order(game.stored, ANA) == planned


def test_easy_draws_up_a_thin_line_with_characters_on_their_own(game, set_up):
    set_up(f"{SPEARMEN}; 1 Captain (general, 60 points, with Spearmen)", level="easy")
    assert game.unit("Captain").pose and not game.unit("Captain").joined
    assert game.unit("Spearmen").ranks == 1


def test_an_army_is_not_drawn_up_outside_its_zone_or_by_its_enemy(game, set_up):
    ((station,),) = (order.stations for order in set_up(SPEARMEN))
    game.refuses(DrawUpArmy((replace(station, centre=replace(station.centre, y=20)),)), "zone")
    game.refuses(DrawUpArmy((station,)), "Spearmen", by="ben")
