"""Choosing the rules, the computer's level and a side."""

import pytest

from rules.core.options import Options
from rules.core.players import COMPUTER
from rules.data.club_rules import CLUB
from rules.sea.fleets.limits import fleet_fault
from rules.table.switches import switch_value

CHEAP_BATTERIES = """/game new harbour points:100
    /game option battery-price pair-half"""


def is_club(state):
    return all(switch_value(state.options, name) == value for name, value in CLUB.switches.items())


@pytest.mark.parametrize("rules", ["", "rules:written", 'rules:"As written"'])
async def test_a_typed_game_is_as_written_and_recommends_the_club_rules(table, rules):
    said = await table(f"/game new sea {rules}")
    assert (await table.state()).options == Options()
    assert "Rules: as written" in said and "We recommend" in said
    await table("press Use club rules")
    assert is_club(await table.state())
    status = await table("/game status")
    assert "Rules: club rules (ours)" in status and "We recommend" not in status


async def test_the_club_rules_go_on_top_of_a_scenarios_switches_and_come_off_again(table):
    await table.play("/game new harbour rules:club\n/game option gun-arc 90")
    listed = await table.whole(await table("/game option"))
    club, others = listed.split("The club rules are ours")[1].split("Other switches")
    assert all(f"{name}: " in club and f"{name}: " not in others for name in CLUB.switches)
    assert "club rules (ours), with gun-arc 90" in listed
    await table("press Play as written")
    assert (await table.state()).options == Options(fire_crosses_to_ships="on", gun_arc="90")


async def test_the_one_button_game_has_the_club_rules(table):
    await table.play("/game new sea\n/help\npress Battle the computer")
    assert is_club(await table.state())
    assert "Rules: club rules (ours). The computer's level is normal" in await table("/game status")


async def test_the_player_picks_a_side_and_the_computers_level(table):
    await table("/game new harbour points:100 level:easy side:Blue")
    state = await table.state()
    assert (state.level, state.players("Red")) == ("easy", [COMPUTER])
    await table.play(
        "press All options\npress Normal\npress Join Blue\n/fleet preset\n/game status"
    )
    assert not (await table("press Easy")).reply.ping
    await table.play("dice 1 6\n/game ready")
    state = await table.state()
    assert (state.level, state.turn, state.active) == ("easy", 1, "Blue")
    await table.refuses("press Hard", "fixed once")
    await table.refuses("press Use club rules", "fixed once")


async def test_only_the_players_choose_the_terms_once_there_are_any(table):
    await table.play("/game new sea points:100 opponent:computer\n/game join")
    await table("press All options", by="eve")
    for label in ("Use club rules", "Easy"):
        await table.refuses(f"press {label}", "Only this game's players", by="eve")


async def test_the_menu_offers_the_other_side(table):
    await table.play("/game new points:100\npress with me as Blue\npress Harbour")
    assert (await table.state()).players("Red") == [COMPUTER]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sea rules:house", "written or club"),
        ("land rules:club", "at sea"),
        ("sea side:Blue", "opponent:computer"),
    ],
)
async def test_terms_that_do_not_go_together_are_refused(table, options, cause):
    await table.refuses(f"/game new {options}", cause)


async def test_a_switch_that_makes_a_fleet_illegal_calls_its_owner_and_holds_the_game(table):
    await table.play(f"""{CHEAP_BATTERIES}
        /game join Blue
        /battery add "great cannon"
        /battery add "great cannon"
        /game ready
        as ben
        /game join Red
        /fleet preset
        /game option battery-price""")
    said = await table("press Set to each-half")
    assert "ana's fleet now costs 200 points, and was 100" in said and "not legal" in said
    assert [player.name for player in said.reply.ping] == ["ana"]
    await table("/game ready")
    await table.refuses("/game ready", "200 points", by="ana")
    assert not (await table.state()).turn


async def test_an_open_table_is_told_too(table):
    await table.play(CHEAP_BATTERIES + '\n/battery add "great cannon"' * 2)
    await table("/game option battery-price")
    said = await table("press Set to each-half")
    assert "Blue's fleet is not legal" in said and not said.reply.recorded


async def test_the_computer_buys_again_when_its_prices_change(table):
    await table.play("/game new harbour opponent:computer\n/game join")
    for line in ("/game option battery-price pair-half", "/game option battery-price each-half"):
        old = (await table.state()).platforms
        await table(line)
        state = await table.state()
        seat = state.seat_of(COMPUTER)
        assert seat.ready and not fleet_fault(state, seat)
        assert state.platforms.keys().isdisjoint(old)


@pytest.mark.parametrize("seat", ["", "/game join Red"])
async def test_the_club_rules_name_a_ship_that_they_forbid(table, seat):
    guns = f"{CLUB.chase_guns + 1} bolt thrower bow"
    await table.play(f'/game new sea\n{seat}\n/ship add dreadnought Ram "{guns}"')
    said = await table("press Use club rules")
    assert "not legal" in said and "R1 Ram has 4" in said


async def test_a_fleet_that_becomes_cheaper_is_told_what_is_left_and_offered_another(table):
    await table.play("""/game new sea points:200 opponent:computer
        /game join Red
        /ship add frigate Auk "1 great cannon"
        """)
    said = await table("press Use club rules")
    assert f"{200 - 25 - 38} points are unspent" in said
    assert {"Paste a fleet", "Preset fleet"} <= set(said.buttons)
