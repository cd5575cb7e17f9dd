"""How replies read: what a player can use, said once, in good English."""

import re

import pytest

from bot.features.game.narration.entries import brief_event_lines, one_line_summary
from bot.store.encoding import read_events
from bot.ui.narration import tell
from rules.core.players import Motion, Player
from rules.table.consent import ConsentAsked
from tests.released.test_released import migrated_events, rows


@pytest.mark.parametrize(
    ("topic", "wanted", "unwanted"),
    [("fire", "/fire ignite", "/battery fire"), ("roll", "/roll", "/weather roll")],
)
async def test_help_on_a_command_leaves_out_others_that_end_in_its_name(
    table, topic, wanted, unwanted
):
    text = await table.whole(await table(f"/help {topic}"))
    assert wanted in text
    assert unwanted not in text
    assert unwanted in await table(f'/help "{unwanted[1:]}"')


async def test_a_land_game_lists_no_naval_switches_but_knows_them(table):
    assert "gun-arc" in await table.whole(await table("/game option"))
    await table("/game new land")
    said = await table("/game option")
    assert "fire-downgrade" in said
    assert not any(word in said for word in ("ship-", "gun-", "battery"))
    assert "exploding-guns-ignite" in said
    assert "gun-arc: 45" in await table("/game option gun-arc")
    assert "from 45 to 90" in await table("/game option gun-arc 90")


async def test_that_a_fire_has_no_neighbours_is_said_once_unless_asked(table):
    hint = "Nothing is on record near"
    assert hint in await table("/fire ignite hedge", "6")
    assert hint not in await table("/turn next", "6")
    assert hint not in await table("/fire ignite woods", "6")
    assert hint in await table("/fire status")
    assert hint in await table.play("in another\ndice 6\n/fire ignite hedge")


async def test_how_to_deploy_is_said_once_and_without_coordinates(table):
    await table("/game new sea")
    first = await table("/ship add sloop Wren")
    assert "/ship deploy" in first
    assert "At " not in first
    assert "/ship deploy" not in await table("/ship add sloop Gull")


async def test_the_ending_names_all_the_winners(table):
    await table.play("""/game new land
        as ana
        /game join Red
        as cal
        /game join Red
        as ben
        /game join Blue
        /game ready
        as cal
        /game ready
        as ana
        /game ready
        as ben""")
    await table("/game end")
    assert "Red wins. Victory to ana and cal" in await table("press Confirm")


@pytest.mark.parametrize(
    ("at", "heading", "told"),
    [
        # A sloop is 2″ by 6″, and Wren's bow ends at 25, 24.
        ("48,24", "W", "closes to 20″ off B1 Tempest's bow"),
        ("48,24", "E", "closes to 20″ off B1 Tempest's stern"),
        ("46,24", "N", "closes to 20″ off B1 Tempest's port side"),
        ("46,24", "S", "closes to 20″ off B1 Tempest's starboard side"),
        ("48.02,24", "W", "closes to 20½″ off"),
        ("9,24", "E", "draws away to 7″ off B1 Tempest's bow"),
        ("21,30", "E", "stays 4″ off B1 Tempest's starboard side"),
    ],
)
async def test_a_move_is_told_by_the_nearest_enemy(table, at, heading, told):
    await table.play(f"""/game new sea
        /ship add sloop Wren side:Red
        /ship add sloop Tempest side:Blue
        /ship add sloop Far side:Blue
        /ship deploy Far 65,44 W
        /ship deploy Wren 20,24 E
        /ship deploy Tempest {at} {heading}
        /turn next
        /ship move Wren 2""")
    said = await table("press Confirm")
    assert f"R1 Wren {told}" in said
    assert "Now at" not in said


async def test_a_run_is_told_by_the_nearest_enemy(table):
    await table.play("""/game new sea
        /ship add sloop Wren side:Red
        /ship add sloop Tempest side:Blue
        /ship deploy Wren 20,24 W
        /ship deploy Tempest 41,24 W
        /turn next""")
    assert "draws away to 20″ off B1 Tempest's bow" in await table("/ship run Wren distance:5")


@pytest.mark.parametrize("name", ["Dryads", "Dragon"])
async def test_a_unit_is_told_in_words_that_suit_one_or_many(table, name):
    await table(f"/unit add {name} 2 side:Blue")
    await table("/unit add Archers 2 weapon:bow side:Red")
    assert f"at {name} and miss" in await table(f"/unit shoot Archers {name} 10", "1 1")
    said = await table(f"/unit fight {name} Archers charging:true", "6 1 6 1 6 6")
    assert f"{name} win by 1" in said
    assert "Archers break" in said
    await table("/turn next")
    assert "Archers rally" in await table("/weather rally unit:Archers", "1 1")


ALONGSIDE = """/game new sea
    /ship add frigate Raider "1 cannon port"
    /ship add sloop Prize "1 cannon starboard"
    /ship add sloop Escort side:Blue
    /unit add Marines 4 aboard:Raider
    /ship deploy Raider 30,20 E
    /ship deploy Prize 30,23.5 E
    /turn next"""


async def last_events(table):
    games = table.dispatcher.store.games
    game = await games.latest(table.session.channel)
    (entry,) = await games.entries(game, game.version, game.version)
    return entry.events


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("6 " * 8, "the boarders win: 4 boarders and 0 defenders left."),
        ("1 " * 7, "the fight goes on: 4 boarders and 3 defenders left."),
        ("1 1 1 1  4 1 1 4  3 4", "the boarders are beaten: 0 boarders and 3 defenders left."),
    ],
)
async def test_a_boarding_starts_with_its_outcome_and_is_one_line_in_brief(table, dice, outcome):
    await table.play(ALONGSIDE)
    lines = (await table("/ship board Raider Prize", dice)).text.splitlines()
    assert lines[0] == f"R1 Raider boards B1 Prize, and {outcome}"
    assert len(lines) <= 6
    (line,) = brief_event_lines(await last_events(table))
    assert line.startswith(f"• {lines[0]}")


async def test_a_boarding_that_goes_on_is_one_line_of_the_computers_turn(table):
    await table.play(f"{ALONGSIDE}\ndice {'1 ' * 7}\n/ship board Raider Prize")
    await table.play("dice hit:1 break:1,1\n/turn next")
    _, fight = brief_event_lines(await last_events(table))
    assert "Aboard B1 Prize, the fight goes on" in fight


@pytest.mark.parametrize("looking", ["/game status", "/game log"])
async def test_coming_back_tells_all_that_changed_and_all_that_is_owed(table, looking):
    await table.play("""/ship add sloop Wren
        /ship set Wren burning:true
        /unit add Orcs 5 side:Red
        /unit set Orcs fleeing:true
        dice 6
        /fire ignite hedge
        dice 6
        /fire ignite woods""")
    await table("/turn next", "1 6 6")
    text = await table.whole(await table(looking))
    line = next(line for line in text.splitlines() if "Red's turn. " in line and "#" in line)
    for told in ("Hedge goes out", "wounds R1 Wren (9/10)", "Orcs may try to rally"):
        assert told in line
    assert "Woods" not in line
    assert "needs" not in line


async def test_the_log_tells_of_lightning_that_is_due(table):
    await table.play('/weather set "Severe Lightning"\n/turn next')
    assert "Red's turn. Red rolls for lightning" in await table("/game log")


async def test_a_pasted_list_is_a_count_and_names(table):
    await table('/terrain add "hedge Ash; woods Oak; house Mill"')
    assert "Added 3 pieces of terrain: Ash, Oak and Mill." in await table("/game log")
    await table(f'/terrain add "{"; ".join(f"house H{n}" for n in range(12))}"')
    assert re.search(
        "Added 12 pieces of terrain: H0, .* and 4 more", (await table("/game log")).text
    )


def test_an_event_of_every_kind_has_a_summary_without_dice():
    for (_, row), migrated in zip(rows("events"), migrated_events(), strict=True):
        text = one_line_summary(read_events(migrated))
        assert re.fullmatch(r".+\.", text), row
        if row["stored"]["type"] != "DiceRolled":
            assert not re.search(r"needs \d|rolled \d|D66", text), text


async def test_a_verb_agrees_with_the_number_of_models_and_not_with_the_name(table):
    await table.play("/unit add Marcus 1\n/unit add Militia 10")
    assert "Marcus passes a Leadership test" in await table("/unit test Marcus", "1 1")
    assert "Militia pass a Leadership test" in await table("/unit test Militia", "1 1")


async def test_a_rout_is_told_outcome_first_with_the_reasons_for_the_result(table):
    await table.play("""/unit add Halberdiers 10 width:5 side:Red
        /unit add Slingers 5 width:5 side:Blue""")
    dice = "Halberdiers/hit:6,6,1,1,1 hit:1 wound:6 break:6 flee:3 pursue:4"
    said = await table.play(f"dice {dice}\n/unit fight Halberdiers Slingers charging:true")
    assert "Halberdiers win 4 to 0 (2 wounds, 1 rank, outnumbering)" in said
    assert "Slingers flee 6″ and are run down" in said
    assert "Slingers flee 6″ and are run down by Halberdiers" in await table("/game log")


async def test_a_charge_that_fails_in_the_heat_says_so_once_and_in_the_log(table):
    await table.play("""/weather set Humid
        /unit add Spears 10 width:5 side:Red
        /unit add Orcs 10 width:5 side:Blue""")
    said = await table("/unit charge Spears Orcs distance:7", "6")
    outcome = "Spears make a failed charge at Orcs in the heat"
    assert said.text.splitlines()[0] == outcome
    assert said.text.count("failed charge") == 1
    assert outcome in await table("/game log")


async def test_a_long_roll_is_counted_and_its_faces_are_behind_every_roll(table):
    await table.play("/unit add Archers 20 weapon:bow side:Red\n/unit add Orcs 30 side:Blue")
    said = await table.play("dice hit:6,1 wound:1\n/unit shoot Archers Orcs 10")
    assert "10 of 20 shots hit (20 dice, needs 4+)" in said
    assert " ".join(["6 1"] * 10) in await table("press Every roll")


async def test_corrections_are_in_plain_words(table):
    await table.play("/unit add Looters 10\n/unit add Piere 1 traits:character")
    assert "Piere joins the Looters (set by ana)." in await table("/unit set Piere with:Looters")


@pytest.mark.parametrize(("kind", "name"), [("sea", "admiral"), ("land", "general")])
async def test_the_computers_turn_tells_the_weather_once(table, kind, name):
    force = "/fleet preset" if kind == "sea" else "/army preset"
    await table.play(f"/game new {kind} opponent:computer\n/game join Red\n/weather set Clear")
    await table.play(f"{force}\n/game ready")
    await table.attempt("/turn next")
    text = await table.whole(await table("/turn next"))
    assert f"The {name} has played" in text
    assert text.count("Weather: Clear") == 1


async def test_on_the_players_own_map_a_panels_result_is_public_only_once(server):
    for line in (
        "/game new land",
        "/unit add Spears 20 width:5 side:Red",
        "/unit add Orcs 20 width:5 side:Blue",
        "/turn next",
    ):
        turn = await server.slash(line)
    await server.slash("/unit charge Spears Orcs distance:4")
    page = await server.click(turn, "Play my turn")
    page = await server.click(page, "I have moved")
    await server.click(page, "Fight: Spears v Orcs")
    public = "\n".join(m.content for m in server.channel.history() if not m.flags.ephemeral)
    assert public.count("Left: Spears") == 1


def test_a_request_names_everyone_who_must_allow_it():
    ana, ben, cal = (Player(name, name) for name in ("ana", "ben", "cal"))
    motion = Motion(what="referee", by=Player("dee", "dee"))
    *_, one_each = tell(ConsentAsked(motion, ((ana,), (ben,))))
    *_, allies = tell(ConsentAsked(motion, ((ana, cal), (ben,))))
    assert one_each.endswith("It waits for both ana and ben to allow it.")
    assert allies.endswith("It waits for one from each side (ana or cal, and ben) to allow it.")
