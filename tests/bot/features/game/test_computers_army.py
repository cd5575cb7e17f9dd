"""Choosing the computer's level and army on land."""

import pytest

from rules.armies.presets import ARMIES
from rules.core.players import COMPUTER
from rules.land.army import army_points, units_of

OPEN = "/game new land points:1000 opponent:computer\n/game join"
FRIENDS_LIST = '/army import text:"20 Orcs (140 points); 10 Goblins (bow, 30 points)" side:Blue'


async def blue_army(table):
    return units_of(await table.state(), "Blue")


async def test_the_computer_commands_a_list_that_its_opponent_gives_it(table):
    await table.play(OPEN)
    assert "in place of the 9 units" in await table(FRIENDS_LIST)
    army = await blue_army(table)
    assert [(unit.name, unit.owner) for unit in army] == [
        ("Orcs", COMPUTER.id),
        ("Goblins", COMPUTER.id),
    ]
    said = await table.play("/army preset\ndice 1 1 6\n/game ready")
    assert "The general has played" in said and "Orcs" in said


async def test_its_opponent_does_not_see_where_that_army_stands(table):
    await table.play(f"{OPEN}\n{FRIENDS_LIST}")
    view = await table.dispatcher.state_of(table.session.channel, table.session.speaker)
    assert all(unit.pose for unit in await blue_army(table))
    assert not any(unit.pose for unit in units_of(view, "Blue"))


async def test_its_opponent_corrects_that_armys_guessed_profiles(table):
    await table.play(f"{OPEN}\n{FRIENDS_LIST}")
    assert '"Goblins"' in (await table.attempt("press Profiles")).reply.form.text


async def test_it_takes_a_saved_army_from_the_checklists_menu(table):
    await table.play(f"""{OPEN}
        /army import text:"20 Orcs (140 points)"
        /army save Greenskins
        /game status
        press Give it a saved list
        press Greenskins""")
    assert [unit.models for unit in await blue_army(table)] == [20]


@pytest.mark.parametrize(
    ("opening", "cause"),
    [
        ("/game new land opponent:computer sealed-lists:true\n/game join", "sealed lists"),
        ("/game new sea opponent:computer\n/game join", "only on land"),
        (f"{OPEN}\n/army preset\n/game ready", "fixed"),
        ("/game new land map:true\n/game join\nas ben\n/game join\nas ana", "You play Red"),
    ],
)
async def test_no_other_enemy_can_be_given_an_army(table, opening, cause):
    await table.play(opening)
    await table.refuses(FRIENDS_LIST, cause)


async def test_the_level_is_chosen_on_land_too(table):
    assert "level is easy" in await table("/game new land level:easy")
    await table.play("/game join\n/game status\npress Normal")
    state = await table.state()
    assert state.level == "normal" and state.seat_of(COMPUTER).ready


@pytest.mark.parametrize("sealed", ["true", "false"])
async def test_it_deploys_again_for_new_terrain(table, sealed):
    await table.play(f"""/game new land points:500 opponent:computer sealed-lists:{sealed}
        /game join
        /terrain add hill at:10,43
        /army preset""")
    if sealed == "true":
        await table("/game ready")  # which locks the list, so that the computer can deploy
    (crew,) = (unit for unit in await blue_army(table) if unit.name == "Flame Cannon Crew")
    assert crew.position == "high-ground"


@pytest.mark.parametrize("army", ARMIES)
async def test_a_preset_is_repeated_to_fill_a_larger_game_under_one_general(table, army):
    await table.play(
        f'/game new land points:3000 map:true\n/terrain random\n/army preset Blue "{army}"'
    )
    units = await blue_army(table)
    assert 2850 <= army_points(units) <= 3000
    assert sum("general" in unit.traits for unit in units) == 1
    assert all(unit.pose or unit.joined for unit in units)


async def test_the_checklist_tells_none_of_the_hard_generals_set_up_as_play(server):
    for line in ("/game new land points:1000 level:hard", "/game join", "/army preset"):
        await server.slash(line)
    checklist = server.channel.history()[0]
    assert "A private order" not in checklist.content
    await server.slash("/game ready")
    closed = server.channel.history()[0].content
    assert "A land battle" in closed and "has played" not in closed
