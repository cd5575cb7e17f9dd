"""A turn on the land map, by buttons."""

import pytest

from bot.ui.markup import to_plain
from tests.bot.features.land.test_own_map_panel import choose
from tests.support.buttons import newest_message, primary_label
from tests.support.server import answer

# Ten models, five wide on 25 mm bases, are about 5" by 2". Movement 4 charges 8".
FIELD = """/game new land map:true rounds:3
/weather set Clear
/terrain add hill Knoll at:60,20
/unit add Spears 10 width:5 base:25 at:20,10
/unit add Swords 10 width:5 base:25 at:32,10
/unit add Bows 5 width:5 base:25 weapon:longbow at:44,10
/unit add Slings 5 width:5 base:25 weapon:longbow at:52,10
/unit add Orcs 10 width:5 base:25 at:20,19 side:Blue
/unit add Goblins 10 width:5 base:25 at:32,19 side:Blue
/unit add Wolves 10 width:5 base:25 at:48,30 side:Blue"""


@pytest.fixture
async def field(table):
    await table.play(f"{FIELD}\n/turn next")
    return table


def shown(said):
    return said.reply.panel or said.reply


def text_of(said):
    return to_plain(shown(said).text)


def primary_button(said):
    (button,) = (button for button in shown(said).buttons if button.primary)
    return button.label


async def north_of(table, name):
    return (await table.unit(name)).pose.y


async def test_a_move_is_previewed_in_private_and_made_by_confirm(field):
    said = await field("/unit move R3 orders:4")
    assert (said.reply.private, primary_button(said)) == (True, "Confirm")
    assert "It can then shoot B3 Wolves" in said
    assert "No enemy could charge it" in said
    assert said.reply.pictures["map.png"].focus.pose.y == pytest.approx(14, abs=0.01)
    assert await north_of(field, "Bows") == pytest.approx(10, abs=0.01)
    await field("press Confirm", "")
    assert await north_of(field, "Bows") == pytest.approx(14, abs=0.01)
    await field.refuses("/unit move Bows", "already moved")


async def test_a_preview_tells_of_a_march_and_of_next_turns_charges(field):
    said = await field("/unit move Bows orders:8")
    assert "at a march" in said
    assert "Next turn it could shoot" in said
    said = await field("/unit move Spears orders:2")
    assert "Next turn it could charge B1 Orcs (5″, into the front)" in said
    assert "It could be charged by B1 Orcs" in said


@pytest.mark.parametrize("to", ["Knoll", "b3", '"52,16"', '"52,13" heading:N'])
async def test_a_move_is_plotted_toward_a_piece_or_a_point(field, to):
    await field.play(f"/unit move Slings to:{to}\npress Confirm")
    assert await north_of(field, "Slings") > 12


async def test_a_move_that_makes_no_sense_is_refused(field):
    await field.refuses("/unit move Bows orders:2 to:Knoll", "not both")
    await field.refuses("/unit move Bows to:Bows", "itself")
    await field.refuses("/unit move Bows to:Nowhere", "Nowhere")
    await field.refuses('/unit move Bows to:"90,10"', "east")
    await field.refuses("/unit move Bows special:Haste", "as orders")
    assert primary_button(await field.refuses("/unit move Bows orders:sideways")) == "Edit"


async def test_a_refused_move_offers_the_nearest_that_works(field):
    said = await field.refuses("/unit move Bows orders:9", "1″ too far")
    assert ("Edit" in said.buttons, primary_button(said)) == (True, "Try 8″")
    await field.play("press Try\npress Confirm")
    assert await north_of(field, "Bows") == pytest.approx(18, abs=0.01)


async def test_buttons_steer_a_move(field):
    await field("/unit move Bows orders:2")
    for label, plan in (
        ("More", "3″."),
        ("March", "8″, at a march."),
        ("Walk", "4″."),
        ("Left", "left 15°, 2½″."),  # its outer corner goes 1.31"
        ("Hold", "hold."),
        ("Turn about", "turn about."),
    ):
        assert f"Plan: {plan}" in await field(f"press {label}")


async def test_what_is_skipped_is_not_offered_again_and_is_listed_at_the_end(field):
    await field.play("press Play my turn\npress Charge with R1\npress Skip")
    said = await field("press Charge B2")
    assert (await field.unit("Swords")).contacts
    assert primary_button(said) == "Move everyone as planned"
    assert primary_button(await field("press No more moves")) == "Fire everything"
    said = await field.play("press Shoot with R3\npress Shoot at B3\npress Skip\npress Skip")
    assert primary_button(said) == "End turn"
    assert "Slings" in text_of(said)


async def test_the_plan_for_the_army_names_those_who_could_then_be_charged(table):
    # The Wolves charge 18″, and the gap to the Spears is 14″. The Swords stay over 30″ off.
    await table.play("""/game new land map:true rounds:3
        /weather set Clear
        /unit add Spears 10 width:5 base:25 at:10,10
        /unit add Swords 10 width:5 base:25 at:60,10
        /unit add Wolves 5 "9 3 3 3 3 1 3 1 7" width:5 base:25 at:10,25.5 side:Blue
        /turn next""")
    said = await table("press Play my turn")
    assert primary_button(said) == "Move everyone as planned"
    assert "Could then be charged: R1." in text_of(said)


async def test_a_shot_can_be_aimed_at_another_target(field):
    said = await field.play("press Play my turn\npress Go to the shots\npress Shoot with R3")
    (other, *_) = (button for button in said.reply.buttons if button.label.startswith("Aim at"))
    assert "wound" in other.about
    said = await field.play(f"press {other.label}\npress Shoot at B")
    assert f"Bows shoot at {other.label.split()[-1]}" in said


async def test_only_a_unit_off_the_map_is_asked_how_things_stand(field):
    await field.play("/unit add Scouts 5\npress Play my turn\npress All units")
    assert "Where it stands" not in (await field("press R1 Spears")).buttons
    said = await field.play("press All units\npress R5 Scouts")
    assert "Where it stands" in said.buttons
    assert "How far is it" in await field.play("press Charge…\npress Charge B1")


async def test_a_seated_player_is_told_once_what_is_left_undone(table):
    seats = "/game join Red\nas ben\n/game join Blue\n/game ready\nas ana\ndice 6 1\n/game ready"
    await table.play(f"{FIELD}\n{seats}")
    said = await table.attempt("/turn next")
    assert said.reply.private
    for line in ("charge: Spears and Swords", "Not moved: Spears and Swords", "shoot: Bows and"):
        assert line in said
    assert "Blue's turn" in await table("/turn next")


async def test_the_blue_button_plays_a_battle_against_the_computer_to_its_end(table):
    said = await table.play("""/game new land map:true rounds:3 points:300 opponent:computer
        /game join Red
        /weather set Clear
        /unit add Spears 10 width:5 points:100 at:30,10
        /unit add Riders 5 width:5 profile:"8 4 3 4 3 1 3 1 8" points:100 at:40,10
        /unit add Bows 5 weapon:longbow points:50 at:50,10
        /game ready""")
    pressed, told = [], []
    while not (await table.state()).result:
        pressed.append(primary_button(said))
        said = await table(f"press {pressed[-1]}")
        told += [said] if "The general has played" in said else []
        assert len(pressed) <= 3 * 8
    assert {"Play my turn", "End turn"} <= {*pressed}
    assert any("Every roll" in message.buttons for message in told)
    assert not any("To hit" in message for message in told)
    assert not any("More" in message.buttons for message in told)


async def test_a_move_is_typed_into_a_box_and_confirmed_on_discord(server):
    for line in (*FIELD.splitlines(), "/turn next"):
        await server.slash(line)
    special = "🐎" * 20  # too long for the box's id
    preview = await server.slash(f"/unit move Bows orders:1 special:{special}")
    box = await server.ana.click(preview, label="Type")
    answer(await server.ana.submit_modal(box, {"text": "9"}))
    assert "Plan:** 9″" in newest_message(server).content
    await server.click(newest_message(server), "Confirm")
    await choose(server, "Go to the turn's end")
    assert primary_label(newest_message(server)) == "End turn"


async def test_a_planned_charge_is_never_made_at_another_target(table):
    await table.play("""/game new land map:true
        /weather set Clear
        /unit add Knights 5 profile:"8 5 3 5 4 1 5 2 9" width:5 base:25 at:30,10
        /unit add Lancers 5 profile:"8 5 3 5 4 1 5 2 9" width:5 base:25 at:37,10
        /unit add Scouts 1 profile:"4 1 1 1 1 6 1 1 2" at:33,18 side:Blue
        /unit add Orcs 5 width:5 base:25 at:44,20 side:Blue armour:1
        /unit set Scouts reaction:flee
        /turn next""")
    plan = text_of(await table("press Play my turn"))
    assert "Knights at B1 Scouts" in plan and "Lancers at B1 Scouts" in plan
    said = await table("press Charge as planned", "6 6")
    assert not (await table.unit("Lancers")).this_turn.charged
    assert primary_button(said) == "Charge B2 Orcs"


async def armies(table, red):
    await table.play(f"""/game new land map:true
        /weather set Clear
        /army import "{red}" side:Red
        /army import "20 Spearmen" side:Blue
        /turn next""")


@pytest.mark.parametrize(
    ("listed", "sort"),
    [
        ("3 Gits, weapon: spear chukka", "Other machine"),
        ("3 Gits, weapon: rock lobba", "Other machine"),
        ("3 Gits, weapon: rocket battery", "Gunpowder machine"),
        ("10 Gits, weapon: blunderbuss", "Ordinary"),
    ],
)
async def test_an_unknown_weapon_is_asked_about_before_its_unit_is_marched_off(table, listed, sort):
    await armies(table, listed)
    machine = "machine" in sort
    assert (await table.unit("Gits")).artillery == machine
    assert primary_button(await table("press Play my turn")) == sort
    said = await table(f"press {sort}", "")
    assert "What sort" not in text_of(said)
    assert (await table.unit("Gits")).artillery == machine
    assert "What sort" not in text_of(await table("press Play my turn"))


async def test_a_machine_that_is_not_named_stays_put_and_a_regiment_does_not_become_one(table):
    ratlings = "2 Team, weapon: ratling gun; 30 Rats, weapon: ratling gun"
    await armies(table, f"3 Gits, weapon: rock lobba; {ratlings}")
    await table("press Play my turn")
    assert "Stay: R1 Gits" in text_of(await table("press Not now"))
    await table.play("press Play my turn\npress Other machine")
    assert "What sort" not in text_of(await table("press Play my turn"))
    assert not (await table.unit("Rats")).artillery


async def test_charges_that_were_advised_against_are_not_shown_a_second_time(field):
    await field.play("""/unit add Boys 1 profile:"4 1 1 1 1 1 1 1 5" at:46,24
        /unit add Lads 1 profile:"4 1 1 1 1 1 1 1 5" at:50,24""")
    assert "had better not: R5 Boys and R6 Lads" in text_of(await field("press Play my turn"))
    assert "Moves: the plan" in text_of(await field("press Charge as planned"))


async def test_a_fight_is_named_for_each_sides_largest_unit(table):
    await table.play("""/unit add Hero 1
        /unit add Spears 20
        /unit add Orcs 5 side:Blue
        /unit charge Hero Orcs
        /unit charge Spears Orcs""")
    said = await table.attempt("/unit fight Hero Orcs bonus:1", "1 " * 40)
    assert "Spears win" in said


@pytest.mark.parametrize(
    ("listed", "change"),
    [
        ("10 Gits, weapon: blunderbuss", "/unit set Gits fleeing:true"),
        ("30 Gits, weapon: ratling gun", "/unit set Gits models:3"),
    ],
)
async def test_a_weapon_is_not_asked_about_when_no_answer_would_do(table, listed, change):
    await armies(table, f"{listed}; 20 Boys")
    await table(change)
    assert "What sort" not in text_of(await table("press Play my turn"))


async def test_a_weapon_that_the_enemy_has_too_takes_an_unlikely_sort_only_by_consent(table):
    await table.play("""/game new land map:true
        /game join Red
        /army import "3 Gits, weapon: rock lobba"
        as ben
        /game join Blue
        /army import "3 Gobs, weapon: rock lobba"
        /game ready
        as ana
        dice 6 1
        /game ready""")
    said = await table("press Play my turn")
    assert said.buttons[-3:] == ["Gunpowder machine", "Not now", "Other machine"]
    await table.attempt("press Gunpowder machine")
    assert "rock lobba" not in (await table.state()).weapons
    await table("press Other machine")
    assert (await table.state()).weapons["rock lobba"].method == "lob"


SEATS = "/game join Red\nas ben\n/game join Blue\n/game ready\nas ana\ndice 6 1\n/game ready"


async def test_a_page_warns_when_its_order_closes_a_phase_and_that_phase_is_then_gone(table):
    await table.play(f"{FIELD}\n{SEATS}\npress Play my turn")
    assert "This ends your charges," in text_of(await table("press No more charges"))
    assert "This ends your charges and moves," in text_of(await table("press No more moves"))
    said = await table("press Fire everything")
    assert not {"Go to the charges", "Go to the moves"} & {b.label for b in shown(said).buttons}
    await table.refuses("/unit move Spears orders:1", "too late for moves")


async def test_in_rain_the_shots_page_stays_and_says_why(field):
    await field.play('/weather set "Heavy Downpour"\npress Play my turn\npress No more charges')
    page = text_of(await field("press No more moves"))
    assert "Nobody can shoot" in page and "allows only crossbows" in page
    assert "allows only crossbows" in await field("/unit move Bows orders:1")


async def test_a_steering_button_that_can_do_nothing_says_why(field):
    await field("/unit move Spears orders:1")
    said = await field("press March")
    assert "March changes nothing: it cannot march with Orcs" in said
    assert "Plan: 1″" in said
    assert not any(button.disabled for button in said.reply.buttons)


async def test_a_character_is_told_that_he_leaves_and_can_join_again(field):
    await field("/unit add Hero 1 traits:character with:Bows")
    assert "Hero leaves Bows" in await field("/unit move Hero orders:1")
    await field("press Confirm")
    assert not (await field.unit("Hero")).joined
    await field("press Join R3 Bows")
    assert (await field.unit("Hero")).joined == (await field.unit("Bows")).id


async def test_a_large_armys_plan_of_moves_gives_only_tags(table):
    await table.play(f"""/game new land map:true
        /army import "{"10 Spearmen; " * 9}" side:Red
        /army import "10 Orcs" side:Blue
        /turn next""")
    page = text_of(await table("press Play my turn"))
    assert all(f"R{number}" in page for number in range(1, 10))
    assert "Spearmen" not in page


async def test_a_plan_leaves_out_a_charge_that_an_earlier_one_would_cut_off(table):
    await table.play("""/game new land map:true
        /weather set Clear
        /unit add Bows 5 width:5 at:30,28 heading:S side:Blue
        /unit add Guard 30 width:6 profile:"5 4 3 4 3 1 3 1 9" at:27,20 heading:N
        /unit add Wing 25 width:5 profile:"5 4 3 4 3 1 3 1 9" at:33,19 heading:N
        /turn next""")
    plan = text_of(await table("press Play my turn"))
    assert ("Guard at" in plan, "Wing at" in plan) == (True, False)
    assert "Left out" not in await table("press Charge as planned")


async def test_the_map_button_puts_the_picture_first_and_keeps_the_positions_behind_a_button(field):
    await field("/game status")
    said = await field("press Map")
    assert said.reply.pictures and len(said.reply.lines) == 1
    assert "R1 Spears: 10 models, at 20, 10" in await field("press Positions")


async def test_a_move_that_would_forfeit_a_rule_says_so_first(table):
    staked = '/unit add Yeomen 10 width:5 traits:"defensive stakes" at:8,4'
    await table.play(f"{FIELD}\n{staked}\n/turn next")
    assert "It loses its defensive stakes" in await table("/unit move Yeomen orders:2")
    assert "stakes" not in await table("press Hold")
    assert "Yeomen would lose its defensive stakes" in await table("press All the moves")


async def test_an_unreadable_move_is_told_how_to_reform_in_the_words_of_the_land(field):
    said = await field.attempt('/unit move Bows orders:"reform right 120"')
    assert "width 4, right 120" in said and "port" not in said
    assert "as a reform" in await field('/unit move Bows orders:"width 5, right 120"')


async def test_a_charge_at_a_fleeing_unit_does_not_suppose_that_it_holds(field):
    await field("/unit set Orcs fleeing:true")
    await field("/game status")
    await field("press Play my turn")
    said = await field.play("press Charge with R1 Spears")
    assert "They will flee again" in said and "hold" not in said


async def test_a_summary_names_the_target_of_declared_hits_once(field):
    await field("/unit hit Orcs hits:2 strength:10", "6 6")
    assert "strike Orcs: 2 slain, 8 left." in await field("/game log")


async def test_shooters_who_stand_still_bring_no_warning_about_unused_moves(table):
    await table.play(f"{FIELD}\n/game join Red\n/game ready\nas ben\n/game join Blue")
    await table.play("dice roll-off:6,1\n/game ready\nas ana\n/game status\npress Play my turn")
    assert "ends your charges and moves" in await table("press Go to the shots")
    for name in ("Spears", "Swords"):
        await table.play(f"/unit move {name} orders:hold\npress Confirm")
    said = await table("press Go to the shots")
    assert "Fire everything" in said.buttons and "This ends" not in said


async def test_the_lead_that_wins_is_a_whole_number_of_points(field):
    await field.play("/unit set Spears points:705\n/unit set Orcs points:100 models:0")
    assert "A win takes a lead of 106." in await field("/game status")  # 15% is 105.75


async def test_a_result_in_brief_tells_a_unit_that_ran_off_from_one_that_was_destroyed(table):
    lines = ["/game new land map:true", "/weather set Clear"]
    for name, east in (("Western", 20), ("Eastern", 40)):
        lines += [
            f'/unit add "{name} Riders" 10 width:5 base:25 at:{east},39',
            f'/unit add "{name} Lookouts" 2 width:2 base:25 at:{east},46.5 side:Blue reaction:flee',
        ]
    await table.play("\n".join([*lines, "/turn next", "press Play my turn"]))
    assert "Western Lookouts off the table" in text_of(await table("press Charge as planned"))
