"""What a seated player may do on land alone, and what waits for the other side."""

import pytest

CHARGE = "/unit charge Guard Horde"
DAMAGED_GUN = "/unit set Guard weapon:cannon wounds:1\nas ben\npress Allow\nas ana"
BURN = "/fire ignite Elm\nas ben\ndice 4\npress Allow\nas ana"


@pytest.fixture(autouse=True)
async def armies(table):
    """ana (Red) against ben (Blue), in Red's first turn."""
    await table.play("""/game new land
        press Join Red
        /terrain add woods Elm
        /unit add Guard 10 width:5 points:100 inside:Elm
        /unit add Captain with:Guard width:1 points:50
        /unit add Hawks 2 width:2 traits:flyer points:50 weapon:bow
        as ben
        /game join Blue
        /unit add Horde 2 width:2 points:100 beside:Elm
        /game ready
        as ana
        dice 6 1
        /game ready""")


@pytest.mark.parametrize(
    ("first", "line", "asks"),
    [
        ("", "/unit set Guard reaction:flee pursue:false", False),
        ("", "/unit set Guard width:10", True),
        ("", "/unit fight Guard Horde face:rear", True),
        ("dice 1 1\n/unit shoot Hawks Horde", "/unit set Hawks position:flying-high", True),
        ("", "/unit set Hawks position:flying-high", False),
        ("", "/unit set Captain with:none", False),
        ("", "/unit add Spirits 3", True),
        ("", "/unit set Guard melee:halberd", True),
        ("", "/unit remove Hawks", True),
        (DAMAGED_GUN, "/unit set Guard wounds:3", True),
        (DAMAGED_GUN, "/unit set Guard weapon:cannon", True),
        ("", "/unit weapon zapper bow strength:10", True),
        ("", "/unit set Guard width:0", True),
        ("", "/unit set Guard position:flying-high", True),
        ("", "/unit add Ballast points:9000", True),
        (CHARGE, "/unit set Guard models:9", False),
        (CHARGE, "/unit set Guard width:10", True),
        (CHARGE, "/unit set Captain with:none", True),
        ("/unit charge Hawks Horde", "/unit set Hawks position:flying-high", True),
        ("/unit set Guard fleeing:true", "/unit set Captain with:none", True),
        (BURN, "/unit set Guard inside:none", True),
        (BURN, "/fire extinguish Elm", True),
    ],
)
async def test_a_gain_waits_for_the_other_side(table, first, line, asks):
    await table.play(first)
    before = await table.state()
    said = await table(line, "")
    waits = (await table.state()).units == before.units
    assert ("Allow" in said.buttons, waits) == (asks, asks)


async def test_a_flyer_cannot_shoot_from_on_high_and_lands_when_it_charges(table):
    await table("/unit set Hawks position:flying-high")
    await table.refuses("/unit shoot Hawks Horde", "flying high")
    await table("/unit charge Hawks Horde")
    assert (await table.unit("Hawks")).position == "ground"


async def test_an_empty_seat_allows_nothing(table):
    await table("/game leave", by="ben")
    for line in ("/unit hit Horde 100 10", "/game option declarations trusted"):
        await table.refuses(line, "nobody plays Blue")


async def test_out_of_turn_a_player_only_suffers_and_gives_standing_orders(table, left):
    await table.play("as ben")
    for line in ("/unit charge Horde Guard", "/unit fight Horde Guard"):
        await table.refuses(line, "Red's turn")
    await table.refuses("/unit set Horde width:1", "Red's turn")
    await table.refuses("/unit set Guard reaction:flee", "Red's to command")
    await table("/unit hit Horde 1 3", "4  3 4")
    await table("/unit set Horde reaction:flee")
    await table.play("as ana")
    await table(CHARGE, "3 3")
    assert await left("Horde") == "1 flees"


async def test_the_attacker_rolls_a_fires_hits_and_nobody_restates_the_figures(table, left):
    await table.play(BURN)
    for figure in ("toughness:10", "ward:2", "wounds:10", "magic-armour:1"):
        await table.refuses(f"/fire hits unit:Guard {figure}", "on record")
    await table("/fire hits unit:Horde", "3 2  3 4")
    assert await left("Horde") == "1"
