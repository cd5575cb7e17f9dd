"""Every reply gives the same, whole price."""

import pytest


@pytest.mark.parametrize(
    ("fleet", "points"),
    [
        ("; ".join(f"frigate {name}: 2 great cannon" for name in "ABCD"), 900),
        ("dreadnought A: 6 cannon, squad 4 Tars, squad 4 Marines", 723),
    ],
)
async def test_a_list_that_costs_too_much_is_told_its_whole_cost(table, fleet, points):
    await table("/game new sea points:600")
    await table.refuses(f'/fleet import "{fleet}"', f"{points} points", f"off {points - 600}")


@pytest.mark.parametrize(("rules", "points"), [("written", 24), ("club", 36)])
async def test_marines_cost_the_same_in_every_reply(table, rules, points):
    await table.play(f"/game new sea rules:{rules}\n/ship add frigate Wasp")
    assert f"points {points}" in await table("/unit add Marines models:4 aboard:Wasp")
    assert f"points {points}" in await table("/unit list")
    for command in ("/fleet show", "/ship show Wasp"):
        assert f"{points} points" in await table(command)
    assert f"{points // 2} points instead of {points}" in await table("/unit set Marines models:2")


async def test_a_stated_price_is_not_taken_for_the_clubs(table):
    await table("/game new sea rules:club")
    await table('/fleet import "sloop Wren: no guns, squad 4 Tars (30 points)"')
    await table.refuses("/unit set Tars points:10", "cost 36 points")
    assert "for the rules as written" in await table("/fleet export")
