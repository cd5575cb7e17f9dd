"""The score of a land battle, and its winner."""

import pytest

from rules.core.pieces import Pose
from rules.core.units import Profile
from rules.land.table_quarters import held_quarters
from rules.land.victory import points_lost
from rules.record import replace
from rules.table.ending import list_prizes

HERO = '1 profile:"4 5 5 4 4 4 5 3 8" points:101'
RIDER = f"{HERO} traits:rides-large-monster"
CANNON = "3 weapon:cannon points:101"
ARMIES = """
/game new land map:true rounds:2
/unit add Guard 10 points:500 at:"20,10" heading:N
/unit add Horde 10 side:Blue points:500 at:"50,40" heading:S
"""


def change(game, name, **changes):
    unit = replace(game.unit(name), **changes)
    game.state = replace(game.state, units=game.state.units | {unit.id: unit})
    return unit


def scores(game, name, **changes):
    """Change a unit, and return the points of each thing that it then scores for the enemy."""
    unit = change(game, name, **changes)
    return [loss.points for loss in points_lost(game.state, unit)]


@pytest.mark.parametrize(
    ("horde", "changes", "expected"),
    [
        ("5 points:101", {"models": 3, "starting_models": 5}, []),
        ("5 points:101", {"models": 2, "starting_models": 5}, [51]),
        (HERO, {"wounded": 2}, []),
        (HERO, {"wounded": 3}, [51]),
        (f"{HERO} traits:chariot", {"wounded": 3}, [51]),
        (HERO, {"starting_models": 2, "wounded": 3}, []),
        (CANNON, {"models": 1, "starting_models": 3}, []),
        (CANNON, {"machine_wounded": 2}, []),
        (CANNON, {"models": 0}, [101]),
        (CANNON, {"fleeing": True}, [101]),
        (CANNON, {"machine_lost": "destroyed"}, [101]),
        (CANNON, {"machine_lost": "spiked", "fleeing": True}, [101]),
        (RIDER, {"mount_points": 70, "wounded": 2, "mount_wounded": 3}, []),
        (RIDER, {"mount_points": 70, "wounded": 3, "mount_wounded": 4}, [16, 35]),
        (RIDER, {"wounded": 3, "mount_wounded": 4}, [26, 25]),
        (RIDER, {"fleeing": True, "mount_wounded": 4}, [101]),
        (HERO, {"mount_points": 70, "slain_part": "monster", "wounded": 3}, [16, 70]),
        (HERO, {"mount_points": 70, "slain_part": "rider"}, [31]),
        (HERO, {"mount_points": 70, "slain_part": "rider", "models": 0}, [101]),
        (f"{HERO} traits:general", {"wounded": 3}, [51]),
        (f"{HERO} traits:general", {"fleeing": True}, [101, 100]),
        (f"{HERO} traits:general", {"models": 0}, [101, 100]),
        (f"{HERO} traits:general", {"models": 0, "fled": True}, [101, 100]),
        ("1 traits:general", {"models": 0}, [100]),
    ],
)
def test_what_a_unit_scores(game, list_units, horde, changes, expected):
    list_units("points:500", horde)
    if horde == RIDER:
        change(game, "Horde", mount=Profile.of("6 6 0 6 6 6 3 5 8"))
    assert scores(game, "Horde", **changes) == expected


def test_a_general_scores_while_his_unit_flees(game, list_units):
    list_units("", "10", f"/unit add Lord {HERO} side:Blue traits:general with:Horde")
    game("/unit set Horde fleeing:true")
    assert scores(game, "Lord") == [101, 100]


def test_a_general_slain_on_his_monster_scores_while_it_lives(game, list_units):
    list_units("points:500", f"{RIDER},general")
    change(game, "Horde", mount=Profile.of("6 6 0 6 6 6 3 5 8"), mount_points=70)
    game("/unit hit Horde 4 10", "who:6 wound:6 monster:1,1")
    assert scores(game, "Horde") == [31, 100]


def test_a_standard_scores_while_its_captors_are_in_the_battle(game, list_units):
    list_units("points:500", "10 points:80 traits:standard")
    change(game, "Guard", captured_standards=(game.unit("Horde").id,))
    assert scores(game, "Horde") == [100]
    change(game, "Guard", models=0, fled=True)
    assert scores(game, "Horde") == []


def test_no_bonus_scores_if_no_unit_has_points(game):
    game.play(ARMIES.replace(" points:500", ""))
    game.play("/unit add Lord 1 traits:general\n/turn next\n/unit set Lord models:0")
    assert not list_prizes(game.state)


@pytest.mark.parametrize(
    ("changes", "held"),
    [
        ({"models": 5}, {"south-west": "Red", "north-east": "Blue"}),
        ({"models": 4}, {"south-west": "Red"}),
        ({"fleeing": True}, {"south-west": "Red"}),
        ({"front": Pose(30, 23.9, 180), "models": 1}, {}),
        ({"front": Pose(30, 20, 180), "fleeing": True}, {"south-west": "Red"}),
        ({"front": Pose(30, 24, 180)}, {"south-west": "Red", "north-west": "Blue"}),
        ({"front": Pose(36, 24, 180)}, {"south-west": "Red", "north-west": "Blue"}),
        ({"front": Pose(36, 24, 0)}, {"south-west": "Red", "south-east": "Blue"}),
    ],
)
def test_a_quarter_takes_unit_strength_5_and_no_standing_enemy(game, changes, held):
    game.play(f"{ARMIES}/turn next")
    change(game, "Horde", **changes)
    assert held_quarters(game.state) == held


async def test_quarters_are_marked_in_the_score_and_decide_only_at_the_end(table):
    await table.play(f'{ARMIES}/unit add Wing 5 at:"60,10" heading:N')
    assert not list_prizes(await table.state())
    assert "Score" not in await table("/turn next")
    counted = "Score: Red 200, Blue 100. That counts 100 for each table quarter held now: Red 2 and"
    assert counted in await table("/game status")
    assert counted in await table.play("/turn next\n/turn next")
    said = await table.play("/turn next\n/turn next")
    assert "Red wins (a minor win)" in said
    assert "Red 100: the south-east quarter, held." in said


@pytest.mark.parametrize(
    ("points", "loss", "result"),
    [
        (150, "models:0", "Red wins"),
        (149, "models:0", "draw"),
        (150, "fleeing:true", "Red wins"),
        (299, "models:4", "Red wins"),
        (298, "models:4", "draw"),
        (900, "models:5", "draw"),
        (299, "models:0", "Red wins (a minor win)"),
        (300, "models:0", "Red wins (a solid win)"),
        (599, "models:0", "Red wins (a solid win)"),
        (600, "models:0", "Red wins (a massacre)"),
    ],
)
async def test_wins_take_15_30_and_60_percent_of_the_larger_army(
    table, field, points, loss, result
):
    await table("/game new land rounds:1")
    await field("points:1000", f"10 points:{points}", "/unit add Rest side:Blue points:10")
    await table.play(f"/turn next\n/turn next\n/unit set Horde {loss}")
    for line in "/turn next", "/game status", "/game report":
        assert result in await table(line)


async def test_wiping_out_an_army_is_a_win_at_once_however_few_its_points(table, field):
    await table("/game new land points:10000")
    await field("points:9000", "2 points:10", "/turn next")
    assert "Red wins (a minor win)" in await table("/unit hit Horde 2 3", "4 4")


async def test_without_points_the_players_agree_the_result(table, field):
    await table("/game new land rounds:1")
    await field("", "", "/turn next\n/turn next")
    said = await table("/turn next")
    assert "agree" in said
    assert "draw" not in said


async def test_a_raider_scores_for_a_building_even_once_it_has_burnt_out(table, field):
    await table("/game new raid rounds:1")
    await field("points:500", "points:500", "/turn next")
    await table("/unit hit Barn 1 4 flaming:true", "4")
    await table("/turn next", "3")
    said = await table("/turn next", "")
    assert all(words in said for words in ("Red wins", "Barn", "100"))
