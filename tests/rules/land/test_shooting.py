"""Small arms and war machines on land."""

import pytest

SHOOT = "/unit shoot Guard Horde"


@pytest.mark.parametrize(
    ("guard", "horde", "options", "shots", "needs", "slain"),
    [
        ("9 width:3 weapon:bow", "20", "12", 3, 4, 1),
        ("9 width:2 weapon:bow position:high-ground", "20", "12", 4, 4, 1),
        ('2 weapon:"repeater crossbow"', "20", "12 moved:true", 4, 6, 1),
        ("2 weapon:javelin", "20", "8 moved:true", 2, 4, 1),
        ("2 weapon:sling", "20", "9", 4, 4, 1),
        ("2 weapon:sling", "20", "9.1", 2, 5, 1),
        ("2 weapon:bow", "1", "12", 2, 5, 0),
        ("2 weapon:bow", "1 traits:cavalry", "12", 2, 4, 0),
        ("2 weapon:bow", "1 traits:large-monster", "12", 2, 3, 0),
    ],
)
def test_a_volleys_shots_and_score_to_hit(
    game, list_units, guard, horde, options, shots, needs, slain
):
    list_units(guard, horde)
    before = game.unit("Horde").models
    result = game(f"{SHOOT} {options}", f"hit:6,1,1,1 wound:{4 if slain else 3}")
    assert (result.dice("hit"), result.roll("hit").needs) == (shots, needs)
    assert (result.roll("wound").needs, game.unit("Horde").models) == (4, before - slain)
    game.refuses(f"{SHOOT} {options}", "already")


@pytest.mark.parametrize(
    ("guard", "horde", "distance", "dice", "hits", "slain"),
    [
        # No shot hits by itself at 3″. Grapeshot cannot wound these, and the ball lands 10″ away.
        ("3 weapon:cannon", '20 profile:"4 3 3 3 8 1 3 1 7"', 3, "artillery:5", 0, 0),
        # The last rank of two is a rank: 12.4″, 6″ more, and a bounce of 4″.
        ("3 weapon:cannon", "12 width:5 traits:undead", 20, "artillery:3,2 wound:2", 3, 3),
        ("3 weapon:cannon", "20 ward:4", 20, "artillery:5 wound:2 ward:4", 1, 0),
        ('3 weapon:"organ gun"', "20 armour:3", 20, "artillery:1 wound:2 armour:6,5", 2, 1),
        (
            '3 weapon:"flame cannon"',
            "1 armour:4",
            21,
            "artillery:1 partial:4 wound:2 armour:6",
            1,
            0,
        ),
    ],
)
def test_a_war_machines_shot(game, list_units, guard, horde, distance, dice, hits, slain):
    list_units(guard, horde)
    before = game.unit("Horde").models
    result = game(f"{SHOOT} {distance}", dice)
    assert (result.dice("wound"), game.unit("Horde").models) == (hits, before - slain)
    game.refuses(f"{SHOOT} {distance}", "already")


@pytest.mark.parametrize(
    ("guard", "horde", "options", "cause"),
    [
        ("weapon:crossbow", "", "10 moved:true", "move"),
        ("weapon:handgun", "", "10 moved:true", "move"),
        ("weapon:cannon", "", "10 moved:true", "move"),
        ("weapon:cannon", "", "48.1", "48″"),
        ("weapon:mortar", "", "11.9", "12″"),
        ("weapon:bow", "position:flying-high", "10", "flying high"),
        ("weapon:cannon", "position:flying-high", "10", "flying high"),
    ],
)
def test_a_shot_that_cannot_be_taken(game, list_units, guard, horde, options, cause):
    list_units(guard, horde)
    game.refuses(f"{SHOOT} {options}", cause)


async def test_the_weather_binds_gunpowder_and_all_sight_but_a_lobs(table, field):
    await field("3 weapon:cannon", "20", '/unit add Onager 3 weapon:"stone thrower"')
    await table('/weather set "Rain Storm"')
    await table.refuses(f"{SHOOT} 20", "Rain Storm")
    await table.refuses('/unit shoot Onager Horde 25 "bolt thrower"', "24″")
    await table("/unit shoot Onager Horde 40", "5 1 3")
    await table("/weather set Drizzle")
    assert "misfire" not in await table(f"{SHOOT} 20", "3")
    await table.refuses(f"{SHOOT} 20", "already")


@pytest.mark.parametrize(("face", "turns_lost"), [(2, 1), (3, 1), (4, 0)])
def test_a_misfire_may_jam_the_machine(game, list_units, face, turns_lost):
    list_units("3 weapon:cannon", "20", "/turn next")
    game(f"{SHOOT} 20", f"artillery:6 misfire:{face}")
    for _ in range(turns_lost):
        game.play("/turn next\n/turn next")
        game.refuses(f"{SHOOT} 20", "misfired")
    game.play("/turn next\n/turn next")
    assert game(f"{SHOOT} 20", "artillery:1,6").rolls("artillery")


@pytest.mark.parametrize(
    ("switch", "machine", "dice"),
    [("off", "cannon", "6 1"), ("on", "cannon", "6 1 4"), ("on", "stone thrower", "6 1")],
)
async def test_an_exploding_gun_may_light_its_cover(table, field, left, switch, machine, dice):
    await table("/terrain add woods Elm")
    await table.attempt(f"/game option exploding-guns-ignite {switch}")
    await field(f'3 weapon:"{machine}" beside:Elm', "20")
    said = await table(f"{SHOOT} 20", dice)
    assert ("Elm catches" in said, await left()) == (dice == "6 1 4", "0, 20")


@pytest.mark.parametrize(
    ("weapon", "sort", "in_rain"),
    [
        ("blunderbuss", "Ordinary", False),
        ("arbalest", "Crossbow", True),
        ("harpoon", "Thrown", True),
        ("steam spitter", "Gunpowder machine", False),
        ("rock lobber", "Other machine", True),
    ],
)
async def test_an_unknown_weapon_is_asked_about_once(table, field, weapon, sort, in_rain):
    await field(f'3 weapon:"{weapon}"', "40 traits:undead", "/turn next")
    asked = await table.attempt(f"{SHOOT} 6")
    assert (asked.dice, "What sort" in asked) == ("", True)
    assert (await table(f"press {sort}", None)).dice
    await table.play('/turn next\n/turn next\n/weather set "Heavy Downpour"')
    assert (await table.attempt(f"{SHOOT} 6")).reply.ok == in_rain


async def test_a_tables_own_weapon_has_its_own_figures(table, field, left):
    await table("/terrain add woods Elm")
    await table('/unit weapon "fire bow" bow range:10 strength:5 flaming:true')
    await field('2 weapon:"fire bow"', "20 inside:Elm")
    await table.refuses(f"{SHOOT} 11", "10″")
    assert "Elm catches" in await table(f"{SHOOT} 5", "4 3  2  4")
    assert await left() == "2, 19"
