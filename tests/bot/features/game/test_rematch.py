"""A rematch is the same game again."""

import pytest

from rules.core.players import COMPUTER

END = "/game end\npress Confirm\n"
SEA_DUEL = """/game new harbour points:400 rounds:3
    /game option gun-arc 90
    /game join Blue
    /fleet define-gun Carronade ball 12 9 D6 60
    /fleet import "sloop Gull: 1 carronade bow, squad 2 Marines; battery: cannon"
    as ben
    /game join Red
    /fleet import "frigate Tern: 1 cannon port"
    /game ready
    as ana
    dice 1 6
    /game ready"""


def forces(state):
    return state.platforms, state.units, state.sections


async def test_it_keeps_seats_switches_guns_and_the_fleets_as_first_bought(table):
    await table.play(SEA_DUEL)
    first = await table.state()
    await table.play("/ship set Gull wounds:3 burning:true\n/unit set Marines models:1")
    said = await table.play(END + "press Rematch")
    state = await table.state()
    assert forces(state) == forces(first)
    assert (state.seats, state.options) == (first.seats, first.options)
    assert (state.own_machines, state.points, state.rounds) == (first.own_machines, 400, 3)
    assert (state.turn, state.result) == (0, None)
    assert [player.name for player in said.reply.ping] == ["ben"]
    await table.play("/game ready\nas ben\n/game ready")
    assert (await table.state()).turn == 1


async def test_an_onlooker_gets_the_terms_and_signs_nobody_up(table):
    await table.play(f"{SEA_DUEL}\n{END}as eve\npress Rematch")
    assert not (await table.state()).seats
    assert "takes command of R1 Tern" in await table("press Join Red")


async def test_a_substitute_keeps_the_seat_and_the_fleet(table):
    await table.play(f"{SEA_DUEL}\nas ben\n/game leave\nas cy\n/game join Red")
    await table.attempt("press Allow", by="ana")
    await table.play(END + "press Rematch")
    assert (await table.ship("Tern")).owner == "cy"


async def test_it_takes_the_set_up_that_was_played_and_mends_what_was_hit_before_turn_1(table):
    await table.play("""/game new sea
        /ship add sloop Wren
        /ship add sloop Undone
        /turn next
        /game undo to:2
        /ship add frigate Hammer
        /ship set Wren state:sunk
        /ship set Hammer wounds:2 burning:true
        /turn next""")
    await table.play(END + "press Rematch")
    ships = (await table.state()).ships.values()
    assert [(s.name, s.wounds, s.states) for s in ships] == [("Wren", 10, ()), ("Hammer", 15, ())]
    assert all(ship.pose for ship in ships)


@pytest.mark.parametrize("rules", ["written", "club"])
async def test_against_the_computer_it_starts_at_once(table, rules):
    await table.play(f"""/game new sea points:200 level:easy side:Blue rules:{rules}
        /game join
        /weather roll summer
        /fleet preset
        dice 1 6
        /game ready""")
    first = await table.state()
    said = await table.play(END + "press Rematch")
    state = await table.state()
    assert state.turn and state.players_to_move() == state.players("Blue")
    assert (state.level, state.players("Red"), state.options) == ("easy", [COMPUTER], first.options)
    assert state.platforms.keys() == first.platforms.keys()
    assert state.weather.season == "summer"
    assert ("same seats, forces, ground, rules and weather" in said) == (rules == "written")


async def test_on_land_it_keeps_the_armies_and_the_field(table):
    await table.play("""/game new land points:200 opponent:computer
        /game join
        /terrain add "house Mill at 36,24"
        /army import "10 Spearmen (spear, 80 points)"
        dice 6 1
        /game ready""")
    first = await table.state()
    await table.play(f"/unit set Spearmen models:4\n{END}dice 6 1\npress Rematch")
    state = await table.state()
    assert state.turn and (await table.unit("Spearmen")).models == 10
    assert (state.units.keys(), state.sections) == (first.units.keys(), first.sections)


async def test_a_second_press_opens_nothing(table):
    await table.play(f"/game new sea\n{END}press Rematch")
    await table.refuses("press Rematch", "earlier game")
