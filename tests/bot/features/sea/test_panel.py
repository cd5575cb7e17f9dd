"""A turn by buttons: the panel, the record, the checklist, and the one blue button."""

import hashlib
import random
import re

import pytest

from bot.ui.fitting import rows_of
from bot.ui.markup import to_plain
from rules import FireBroadside, Player
from rules.core.orders import read_order
from rules.core.permissions import Viewpoint
from rules.core.pieces import Pose
from rules.core.players import COMPUTER
from rules.sea.boarding import Board
from rules.table.legal_orders import fleet_choices
from rules.table.set_up import next_set_up_step
from tests.support.buttons import newest_message, primary_button_of, primary_label
from tests.support.server import answer

DUEL = """/game new sea
/weather wind north north
/ship add frigate Hammer "2 cannon port, 2 cannon starboard" Red
/ship add sloop Wren cannon Blue
/ship add sloop Tern cannon Blue
/ship deploy Hammer 36,20 N
/ship deploy Wren 24,22 N
/ship deploy Tern 48,22 N
/turn next"""


async def test_a_three_ship_turn_takes_few_taps_and_messages_and_no_scrolling(server):
    await server.click(await server.slash("/help"), "Battle the computer")
    state = await server.dispatcher.state_of(str(server.channel.id))
    assert len(state.in_play("Red")) == 3
    record, before, taps = (
        newest_message(server),
        len(server.channel.history(viewer=server.ana)),
        [],
    )
    while not taps or taps[-1] != "End turn":
        taps.append(primary_label(newest_message(server)))
        await server.ana.click(newest_message(server), label=taps[-1])
    assert len(taps) <= 8
    assert len(server.channel.history(viewer=server.ana)) - before <= 3
    told = "".join(
        message.content
        for message in server.channel.history(viewer=server.ben)
        if message.id >= record.id
    )
    assert all(ship.label in told for ship in state.in_play("Red"))
    old = next(message for message in server.channel.history() if message.id == record.id)
    assert {b.label for row in old.components for b in row.children} <= {"Why?", "Every roll"}


@pytest.mark.parametrize("start", ["/game new sea 400 rounds:3", "/game new harbour 500 rounds:3"])
async def test_every_reply_to_an_awaited_player_has_one_blue_button_and_it_works(table, start):
    """The blue button plays both sides, and between presses each player looks and blunders."""
    chance = random.Random(start)
    asides = [
        "/game status",
        "/help",
        "/help fire",
        "/fleet show",
        "/game log",
        "/ship odds",
        "/roll d6",
        "/weather roll x",
        "/ship move R9",
        "/game end",
        "/ship show R1",
        "/fire status",
        "/weather show",
        "/game ready",
        "/game option",
        "/unit list",
    ]
    said, player = await table(start), "ana"
    while not (state := await table.state()).result:
        waiting = [player.name for player in state.players_to_move()] or [
            name for name in ("ana", "ben") if next_set_up_step(state, Player(name, name))
        ]
        if player not in waiting:
            player, said = waiting[0], await table("/game status", by=waiting[0])
        if chance.random() < 0.3:
            said = await table.attempt(chance.choice(asides), by=player)
            continue
        blue = primary_button_of(said)
        if blue.label == "End turn":
            assert not any(
                choices.can_fire
                for choices in fleet_choices(Viewpoint(state, Player(player, player)))
            )
        said = await table.attempt(f"press {blue.label}", by=player)
        assert said.reply.ok, (blue, said)
    assert primary_button_of(said).label == "Report"


async def test_the_player_steers_a_step_at_a_time(table):
    await table.play(f"{DUEL}\n/ship move Hammer 0")
    assert "Plan: ahead 2″." in await table("press More")
    assert "Plan: ahead 2″, port 30°." in await table("press Port")
    assert "Plan: ahead 4″, port 30°." in await table("press More")
    assert "Plan: ahead 4″." in await table("press Starboard")
    assert "Plan: ahead 2″." in await table("press Less")
    await table("press Confirm", "")
    assert (await table.ship("Hammer")).pose == Pose(36, 22, 0)


async def test_a_wheel_at_full_speed_shortens_the_run_to_fit(table):
    # With the wind a frigate has 14″, and a wheel of 30° costs it 1.57″.
    await table.play(f"{DUEL}\n/ship move Hammer 14")
    assert "Plan: ahead 12″, port 30°." in await table("press Port")


async def test_the_plan_fires_both_broadsides_at_one_tap(table):
    await table.play(f"{DUEL}\n/ship move Hammer 0")
    said = await table("press Hold and fire")
    assert all(facing in said for facing in ("2 port guns", "2 starboard guns"))
    assert primary_button_of(said).label == "End turn"


async def test_a_course_is_typed_in_a_box_and_a_bad_one_can_be_edited(server):
    for line in DUEL.splitlines():
        turn = await server.slash(line)
    panel = await server.click(turn, "Move R1 Hammer")
    box = await server.ana.click(panel, label="Type a course")
    refused = answer(await server.ana.submit_modal(box, {"text": "99"}))
    assert (refused.id, "can go 14″" in refused.content) == (panel.id, True)
    box = await server.ana.click(refused, label="Edit")
    assert box.modal["components"][0]["component"]["value"] == "99"
    assert "3″, port 20°" in answer(await server.ana.submit_modal(box, {"text": "3, p20"})).content


async def test_a_menu_picks_another_target_in_place(server):
    for line in DUEL.splitlines():
        turn = await server.slash(line)
    panel = await server.click(turn, "Play my turn")
    (menu,) = panel.components[0]["components"]
    (tern,) = (option["value"] for option in menu["options"] if option["label"] == "Engage B2 Tern")
    engaged = answer(await server.ana.select(panel, [tern], custom_id=menu["custom_id"]))
    assert (engaged.id, "B2 Tern" in engaged.content) == (panel.id, True)
    assert all(attachment.description for attachment in engaged.attachments)


async def test_a_crippled_gunless_sloop_may_hold_steer_or_run(table):
    await table.play("""/game new sea
        /ship add sloop Wren none
        /ship add frigate Hammer
        /ship deploy Wren 30,24 E
        /ship set Wren wounds:2
        /turn next""")
    assert {"Hold", "Run", "Port", "Type a course"} <= set(
        (await table("/ship move Wren 2")).buttons
    )
    assert "run for the" in await table("press Run")
    assert "runs" in await table("press Confirm", "1 1")


async def test_every_battery_fires_at_one_tap(table):
    await table.play("""/game new harbour
        /ship add dreadnought Raider none Red
        /battery add "great cannon"
        /ship deploy Raider 40,24 N
        /turn next
        /turn next""")
    page = await table("press Play my turn")
    assert primary_button_of(page).label == "Fire every battery"
    said = await table("press Fire every battery")
    assert all(name in said for name in ("B1 Battery 1", "B2 Battery 2"))
    assert "Then:" not in page.text and "The menu has B1's shots" in page


async def test_a_list_of_shots_warns_of_the_move_and_leaves_no_ready_gun_out(table):
    said = await table.play(f"{DUEL}\n/ship fire-broadside")
    assert "gives up this turn's move for R1" in said
    assert primary_button_of(said).label == "Play my turn"
    await table.play("in own map\n/ship add frigate Hammer\n/ship add sloop Wren")
    said = await table("/ship fire-broadside")
    assert all(guns in said for guns in ("2 port guns", "2 starboard guns"))


async def test_odds_can_be_seen_in_the_enemys_turn(table):
    await table.play("""/game new sea map:false
        /game join Red
        /ship add sloop Wren cannon
        as ben
        /game join Blue
        /ship add sloop Tern cannon
        /game ready
        as ana
        dice 6 1
        /game ready
        dice 1 1
        /ship fire-broadside Wren Tern
        /turn next
        /game status""")
    for line in ("press Odds", "/ship odds Wren Tern"):
        said = await table(line)
        assert all(words in said for words in ("R1 Wren at B1 Tern", "next turn"))
        assert not any(isinstance(button.request, FireBroadside) for button in said.reply.buttons)


async def test_set_up_is_one_checklist_that_is_kept_current(server):
    checklist = await server.slash("/game new sea")
    await server.click(checklist, "Join Red")
    await server.click(checklist, "Join Blue", by=server.ben)
    await server.click(checklist, "Preset fleet", by=server.ben)
    assert [message.id for message in server.channel.history()] == [checklist.id]
    await server.slash("/weather set Blizzard")
    await server.slash("/game option gun-arc 90")
    for words in ("Red ana, Blue ben", "Blizzard", "Red none; Blue 1", "gun-arc 90", "sealed as"):
        assert words in checklist.content


async def test_the_weather_is_never_skipped_silently(table):
    assert "No weather was rolled" in await table.play("/game new land\n/turn next")
    assert "Weather:" in await table.play("press Roll the weather\npress Winter")
    await table.play("in solo\n/help\npress Battle the computer")
    assert (await table.state()).weather


async def test_a_bare_game_new_offers_the_choices(table):
    await table.play("/game new\npress The computer\npress 300 points\npress Harbour")
    state = await table.state()
    assert (state.points, state.defender, state.players()) == (300, "Blue", [COMPUTER])


@pytest.mark.parametrize("line", ["/weather roll summer", "/fire ignite hedge"])
async def test_the_headline_commands_lead_on_to_end_turn(table, line):
    assert primary_button_of(await table(line)).label == "End turn"


async def test_a_roll_at_an_empty_table_leads_nowhere(table):
    assert (await table("/roll d6")).buttons == ["Why?"]


async def test_a_stale_button_carries_the_next_step(table):
    await table.play('/weather set "Severe Lightning"\n/turn next\n/weather set Clear\n/turn next')
    assert primary_button_of(await table.refuses("press Lightning", "moved on")).label == "End turn"


async def test_a_returning_player_is_offered_whatever_is_owed(table):
    await table.play("""/weather set "Severe Lightning"
        /terrain add hedge
        /unit add Orcs 5 side:Blue
        /turn next
        /unit set Orcs inside:Hedge
        /fire ignite hedge force:true""")
    said = await table("/game status", by="ben")
    assert all(words in said for words in ("Due: lightning", "Due: a fire's hits for Orcs"))
    assert "Lightning: 2 units" in said.buttons
    assert primary_button_of(said).label == "Fire hits on Orcs"


async def test_pages_turn_in_place_both_ways(server):
    for number in range(12):
        await server.slash(f'/terrain add hedge "A hedge with a long name {number}" length:30')
    second = await server.click(await server.slash("/terrain list"), "More")
    third = await server.click(second, "More")
    assert (third.id, "Page 3" in third.content) == (second.id, True)
    assert "Page 2" in (await server.click(third, "Back")).content


async def test_the_seal_is_short_and_why_has_all_of_it(table):
    said = await table("/roll d6")
    seal = hashlib.sha256(b"seed 0").hexdigest()
    assert (seal[:16] in said, seal[:17] in said) == (True, False)
    assert seal in await table("press Why?")


async def test_the_first_battle_is_introduced_before_the_admiral_plays(table):
    await table("/help")
    said = await table.attempt("press Battle", "1 1 3 3 3 1 6")
    assert 0 == said.text.index("A battle") < said.text.index("The admiral has played")


async def test_commands_are_clickable_and_times_are_in_the_readers_zone(server):
    assert re.search(r"</game status:\d+>", (await server.slash("/help")).content)
    await server.slash("/game join")
    assert re.search(r"<t:\d+:R>", (await server.slash("/turn away")).content)


@pytest.mark.parametrize("line", ["/ship move Hammer 0", "/ship move Hammer 14"])
async def test_the_blue_button_keeps_its_place_and_end_turn_is_in_the_menu(table, line):
    buttons = (await table.play(f"{DUEL}\n{line}")).reply.buttons
    assert rows_of(buttons)[-1][-1].primary
    assert [bool(button.menu) for button in buttons if button.label.startswith("End")] == [True]


async def test_a_crowded_message_gives_up_its_grouping_before_its_menu(table):
    *buttons, blue = (await table.play(f"{DUEL}\n/ship move Hammer 0")).reply.buttons
    crowd = [*buttons, *[buttons[-1]] * 3, blue]
    assert [button for row in rows_of(crowd) for button in row] == crowd


async def test_a_refused_course_leads_back_to_that_ships_plan(table):
    await table.play(f"{DUEL}\n/turn next")
    assert primary_button_of(await table.refuses("/ship move Tern 99", "can go")).label == "Edit"
    assert (await table("press Back to the plan")).text.startswith("B2 Tern")


async def test_asking_why_keeps_a_steered_plan(server):
    for line in DUEL.splitlines():
        await server.slash(line)
    panel = await server.slash('/ship move Hammer "3, p20"')
    rule = await server.click(panel, "Why?")
    assert ("Sailing" in rule.content, "3″, port 20°" in panel.content) == (True, True)


async def test_a_plan_to_engage_one_ship_does_not_fire_at_another(table):
    await table.play("""/game new sea
        /ship add frigate Hammer "2 cannon port" Red
        /ship add sloop Wren none Blue
        /ship add frigate Anvil "2 cannon port" Blue
        /ship deploy Wren 30,28 N
        /ship deploy Anvil 30,18 N
        /ship deploy Hammer 60,24 N
        /ship set Anvil wounds:3
        /turn next""")
    said = await table("/ship move Hammer engage:Wren")
    assert ("at B1 Wren" in said, "at B2 Anvil" in said) == (True, False)
    fired = (await table("press Sail and fire")).text.splitlines()[2]
    assert ("Wren" in fired, "Anvil" in fired) == (True, False)


async def test_with_two_requests_waiting_it_is_plain_which_is_answered(table):
    await table.play("""/game join Red
        as ben
        /game join Blue
        /game ready
        as ana
        dice 6 1
        /game ready
        /turn next
        as cat
        /game join Red
        as ben
        /game undo""")
    assert "Request 1: cat asks to join Red" in await table("/game status", by="ana")
    assert "does not allow cat" in await table("press Refuse 1", by="ana")


async def test_the_checklist_tells_a_player_who_is_ahead_to_wait(table):
    await table.play("/game new sea\n/game join Red\n/weather set Clear\n/fleet preset")
    said = await table("/game status")
    assert ("done your part" in said, "Waiting for ana" in said) == (True, False)
    assert [b.label for b in said.reply.buttons if "Join" in b.label and not b.menu] == [
        "Join Blue"
    ]
    await table.play("as ben\n/game join Blue\n/fleet preset")
    assert [button.name for button in (await table("/game ready", by="ben")).reply.ping] == ["ana"]


async def test_the_checklist_has_the_weathers_roll_under_the_weather(server):
    checklist = await server.slash("/game new sea")
    await server.slash("/weather roll summer")
    assert re.search("Weather:.*\n.*Summer: rolled", checklist.content)


async def test_the_report_leads_on_to_a_rematch(table):
    await table.play("/game new sea rounds:1\n/ship add sloop Wren\n/ship add sloop Tern")
    await table.play("/turn next\n/turn next\n/turn next")
    assert primary_button_of(await table("press Report")).label == "Rematch"


async def test_the_other_players_buttons_do_nothing_and_lead_in_no_circle(table):
    await table.play("""/game new sea 300
        /game join Red
        /fleet preset
        as ben
        /game join Blue
        /fleet preset
        /game ready
        as ana
        dice 6 1
        /game ready""")
    before = await table.state()
    said = await table("press Play my turn", by="ben")
    assert ("Waiting for ana" in said, "Catch up" in said.buttons) == (True, False)
    assert not (await table.attempt("press End turn", by="ben")).reply.ok
    assert await table.state() == before


async def test_a_record_off_the_map_shows_the_range_that_was_assumed(server):
    await server.click(await server.slash("/ship fire-broadside"), "Ready-made battle")
    await server.click(newest_message(server), "Pick a shot")
    await server.click(newest_message(server), primary_label(newest_message(server)))
    record = newest_message(server, server.ben).content
    assert ("12″, assumed" in record, "Set-up" in record) == (True, False)


async def test_a_ship_that_has_run_to_the_edge_can_still_come_about(table):
    await table.play(f"{DUEL}\n/ship move Hammer 0\npress Run")
    await table("press Confirm", "6 6")
    await table.play("/turn next\n/turn next")
    assert "leaves the table" not in await table('/ship move Hammer "port 90"')


async def test_the_one_button_battle_keeps_its_guns_in_heavy_rain(table):
    await table("/help")
    assert "Rain Storm" in await table.attempt("press Battle", "1 1 2 1 3")
    assert "great cannon" in await table("/ship show R1")


BOARDERS = """/game new sea
/weather wind north north
/ship add sloop Shark none Red
/ship add sloop Prize none Blue
/unit add Cutlasses 3 aboard:Shark
/unit add Pikes 3 aboard:Prize
/ship deploy Shark 30,14 N
/ship deploy Prize 30,26 E
/turn next
/ship move Shark"""


def orders_of(button):
    return [read_order(order) for order in button.request.orders]


def panel_text(said):
    return to_plain((said.reply.panel or said.reply).text)


async def test_a_chosen_target_survives_steering_and_the_move(table):
    await table.play(f"{DUEL}\n/ship move Hammer\npress Engage B2")
    tern = await table.ship("Tern")
    for label in ("Hold", "More", "Less", "Confirm move"):
        said = await table.attempt(f"press {label}")
        shots = [o for o in orders_of(primary_button_of(said)) if isinstance(o, FireBroadside)]
        assert shots[0].target == tern.id, label


async def test_a_typed_course_keeps_the_chosen_target(server):
    for line in DUEL.splitlines():
        await server.slash(line)
    panel = await server.slash("/ship move Hammer engage:Tern")
    box = await server.ana.click(panel, label="Type a course")
    page = answer(await server.ana.submit_modal(box, {"text": "1"})).content
    assert page.index("ahead 1″") < page.index("B2 Tern") < page.index("B1 Wren")


@pytest.mark.parametrize("presses", ["", "\npress Confirm move"])
async def test_after_close_to_board_the_blue_button_boards_with_even_crews(table, presses):
    said = await table.play(f"{BOARDERS}\npress Close to board{presses}")
    assert isinstance(orders_of(primary_button_of(said))[-1], Board)
    await table.attempt(f"press {primary_button_of(said).label}")
    assert (await table.ship("Shark")).spent.has_boarded


async def test_a_wish_to_board_from_too_far_says_so_and_is_kept(table):
    said = await table.play(f"{BOARDERS}\npress Close to board\npress Less")
    assert "grapnels reach" in said
    assert primary_button_of(await table("press More")).label == "Sail and board"


async def test_a_shot_at_a_sunk_ship_is_left_out_and_no_other_is_fired(table):
    await table.play(f"""{DUEL}
        /unit add Marines 2 aboard:Hammer weapon:handgun
        /ship set Wren wounds:1
        /ship move Hammer engage:Wren
        press Hold""")
    await table.session.run("dice hit:6 wound:6 wounds:6")
    said = await table("press Hold and fire")
    assert (await table.ship("Wren")).fate == "sunk"
    summary, left_out, blank, *_ = panel_text(said).splitlines()
    assert ("B1 Wren is sunk" in summary, blank) == (True, "")
    assert left_out.startswith("1 order left out: ")
    assert not (await table.unit("Marines")).this_turn.has_shot
    assert primary_button_of(said).label == "Fire guns and small arms"


async def test_guns_that_cannot_reach_the_target_are_listed_at_their_own(table):
    said = await table.play("""/game new sea
        /ship add frigate Hammer "2 cannon port, 1 great cannon port" Red
        /ship add sloop Wren none Blue
        /ship add sloop Tern none Blue
        /ship deploy Wren 6,28 N
        /ship deploy Tern 48,17 N
        /ship deploy Hammer 62,22 N
        /turn next
        /ship move Hammer engage:Wren
        press Hold""")
    listed = re.findall(r"(\d) port guns? at (B\d)", said.text)
    fired = await table.attempt("press Hold and fire")
    assert listed == [("1", "B1"), ("2", "B2")]
    assert len(fired.reply.shows) == 3
    assert primary_button_of(fired).label == "End turn"


async def test_rain_is_given_as_the_reason_once(table):
    await table.play(f'{DUEL}\n/weather set "Rain Storm"')
    assert (await table("/ship move Hammer 0")).text.count("soaks the gunpowder") == 1


async def test_a_target_out_of_range_and_arc_is_said_to_be_out_of_range(table):
    said = await table.play("""/game new sea rules:club
        /weather wind north north
        /ship add sloop Wren "1 cannon bow" Red
        /ship add sloop Tern none Blue
        /ship deploy Wren 10,20 N
        /ship deploy Tern 50,20 N
        /turn next
        /ship move Wren 0""")
    assert re.search(r"at B1 Tern: it is 3\d½?″ away, and the range is 18″", said.text)


async def test_the_admirals_turn_gives_each_round_of_a_boarding_in_one_line(table):
    await table.play("""/game new sea points:200 opponent:computer level:easy
        /game join
        /ship add frigate Hammer none
        /unit add Marines 4 aboard:Hammer points:100
        /game ready""")
    enemy = (await table.state()).afloat("Blue")[0]
    beside = enemy.pose.y + (enemy.hull.beam + (await table.ship("Hammer")).hull.beam + 1) / 2
    await table.play(f"""/ship set Hammer at:{enemy.pose.x},{beside} heading:W
        dice hit:1
        /ship board Hammer {enemy.tag}""")
    said = await table.play("dice hit:1\n/turn next")
    assert "the fight goes on" in said and "Every roll" in said.buttons
    assert "Marines miss" not in said


async def test_the_opening_drops_a_fleet_that_the_computer_has_given_up(server):
    await server.slash("/game new harbour level:hard rules:club side:Blue")
    opening = newest_message(server)
    assert "Red's fleet" in opening.content
    await server.slash("/game join")
    await server.slash("/fleet preset fleet:forts")
    history = server.channel.history(viewer=server.ana)
    assert [one.id for one in history if "Red's fleet" in one.content] == [history[-1].id]


async def test_a_jammed_gun_is_given_as_the_reason_that_fewer_fire(table):
    await table.play(f"""{DUEL}
        dice artillery:6 misfire:2
        /ship fire-broadside Hammer Wren port guns:1
        /turn next
        /turn next""")
    assert "A misfire has jammed 1 port gun" in await table("/ship move Hammer 0")


async def test_a_missing_shot_has_its_reason(table):
    said = await table.play(f'{DUEL}\n/ship move Hammer "port 90"')
    assert "No shot for R1" in said
    assert "No shot for R1" in panel_text(await table("press Confirm"))


async def test_a_run_shows_its_track(table):
    said = await table.play(f"{DUEL}\n/ship move Hammer 0\npress Run")
    (scene,) = said.reply.pictures.values()
    assert scene.path[-1][1] < scene.start.pose.y


async def test_a_double_tap_does_nothing_twice_and_shows_the_panel(table):
    await table.play(f"{DUEL}\n/ship move Hammer 0\npress Confirm move")
    state = await table.state()
    said = await table.refuses("press Hold and fire", "did nothing")
    assert await table.state() == state
    assert primary_button_of(said).label == "Fire these guns"


async def test_end_turn_is_not_blue_until_an_order_has_been_given(table):
    said = await table.play(f"{DUEL}\n/ship move Hammer 0\npress End the turn")
    assert "Not moved: R1 Hammer" in said
    assert primary_button_of(said).label == "Back to R1 Hammer"
    said = await table.play("/ship move Hammer 0\npress Confirm move\npress End the turn")
    assert "Can still fire: R1 Hammer" in said
    assert [button.label for button in rows_of(said.reply.buttons)[-1]] == ["End turn"]


async def test_a_steering_button_that_can_do_nothing_keeps_its_place_and_says_why(table):
    await table.play(f"{DUEL}\n/ship move Hammer 14")
    said = await table("press More")
    assert "Plan: ahead 14″.\nMore changes nothing: it has no move left" in said
    assert [b.label for b in rows_of(said.reply.buttons)[1]] == [
        "Port",
        "Starboard",
        "Less",
        "More",
    ]
    assert "changes nothing" not in await table("press Less")


async def test_the_list_of_shots_names_the_weather_test_that_its_odds_count(table):
    await table.play(DUEL)
    assert "first needs" not in await table("/ship fire-broadside")
    await table("/weather set Drizzle")
    assert "In this weather a gun first needs" in await table("/ship fire-broadside")
