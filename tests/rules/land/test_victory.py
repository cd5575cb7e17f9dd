"""The score of a land battle, and its winner."""

import pytest


@pytest.mark.parametrize(
    ("points", "loss", "result"),
    [
        (150, "models:0", "Red wins"),
        (149, "models:0", "draw"),
        (150, "fleeing:true", "Red wins"),
        (300, "models:5", "Red wins"),
        (298, "models:5", "draw"),
        (300, "models:6", "draw"),
    ],
)
async def test_a_win_takes_15_percent_of_the_larger_army(table, field, points, loss, result):
    await table("/game new land rounds:1")
    await field("points:1000", f"10 points:{points}", "/unit add Rest side:Blue points:10")
    await table.play(f"/turn next\n/turn next\n/unit set Horde {loss}")
    assert result in await table("/turn next")


async def test_a_massacre_is_a_win_at_once_however_few_its_points(table, field):
    await table("/game new land points:10000")
    await field("points:9000", "2 points:10", "/turn next")
    assert "Red wins" in await table("/unit hit Horde 2 3", "4 4")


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
