"""A seated player cannot gain on the other without consent, in set-up or in play."""

import pytest

from bot.terminal.parsing import find_command, read_options
from bot.ui.buttons import Press
from bot.ui.commands import request_from
from bot.ui.reply import Caller
from rules import Player
from rules.table.turns import TurnBegan

SEATED = """/game new sea map:false
    as ben
    /game join Blue
    /ship add sloop Tern cannon
    as ana
    /game join Red
    /ship add sloop Wren cannon"""
START = """as ben
    /game ready
    as ana
    dice roll-off:6,1
    /game ready"""
DUEL = f"""/game new land
    /game join Red
    as ben
    /game join Blue
    {START}"""
HARBOUR = f"""/game new harbour
    /weather wind north north
    /game join Red
    /ship add sloop Wren cannon
    /ship deploy Wren 12,24 E
    as ben
    /game join Blue
    /ship add sloop Tern cannon
    {START}"""


@pytest.fixture
async def seated(table):
    await table.play(SEATED)


@pytest.fixture
async def started(table, seated):
    await table.play(START)


async def test_a_player_cannot_step_out_to_referee_her_own_game(table, seated):
    await table.play("/weather roll summer\n/game leave")
    assert "asks to be this game's referee" in await table("/game referee")
    await table("press Allow", by="ben")
    await table("/game leave")
    await table.refuses("/game join Red", "cannot also play")


@pytest.mark.parametrize(
    ("change", "what"),
    [
        ("/weather set Drizzle", "weather"),
        ("/weather wind north north", "wind"),
        ("/game option gun-arc 90", "switches"),
        ("/ship add sloop Surprise", "fleets"),
        ('/ship set Wren guns:"2 great cannon"', "fleets"),
        ("/unit add Marines 4 aboard:Wren", "fleets"),
        ("/unit add Snipers", "units"),
        ("/fleet define-gun doom ball 99 10 D6 0", "guns"),
        ("/terrain add hedge", "terrain"),
    ],
)
async def test_changing_the_terms_takes_back_the_others_ready(table, seated, change, what):
    await table("/game ready", by="ben")
    said = await table(change)
    assert f"changes the {what}, so ben must press Ready again" in said
    assert [player.name for player in said.reply.ping] == ["ben"]
    assert "Ready" in said.buttons
    assert "Waiting for ben" in await table("/game ready", "")


def test_deploying_leaves_the_others_ready(game):
    game.play("""/game new sea
        /game join Red
        /fleet preset
        as ben
        /game join Blue
        /fleet preset
        /game ready
        as ana
        /ship deploy R1 8,44 E
        /roll d6""")
    assert game("/game ready", "roll-off:6,1").event(TurnBegan).side == "Red"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/unit shoot Snipers Tern", "only other crews"),
        ("/unit fight Snipers Tern", "only other crews"),
        ('/fire hits inside:3 unit:"B1 crew 1"', "ben's to command"),
        ('/unit set "R1 crew 1" profile:"9 9 9 9 9 9 9 9 9"', "fixed"),
        ("/ship set Wren leadership:10", "fixed"),
        ('/unit shoot "R1 crew 1" Tern weapon:handgun', "did not sail with"),
        ('/unit fight "R1 crew 1" Tern bonus:10', "no ranks"),
    ],
)
def test_nothing_is_had_for_free_once_the_game_has_started(game, line, cause):
    game.play(f"{SEATED}\n{START}")
    game("/unit add Snipers 200 weapon:crossbow")
    game.allow()
    game.refuses(line, cause)


def test_an_opponent_may_roll_only_the_fire_hits_on_record(game):
    game.play(f"{DUEL}\n/terrain add woods")
    game("/unit add Orcs 2 inside:woods", by="ben")
    game.allow()
    game("/unit add Boss with:Orcs", by="ben")
    game.allow()
    game.refuses("/fire hits unit:Orcs", "Blue's to command")
    game("/fire ignite woods")
    game.allow("ignite:6")
    game.refuses("/fire hits unit:Orcs toughness:1", "Blue's to command")
    for unit, dice in (("Orcs", 4), ("Boss", 2)):
        result = game(f"/fire hits unit:{unit}", "hits:1 wound:1")
        assert result.dice("hits") + result.dice("wound") == dice


async def test_erasing_a_game_in_progress_is_announced_as_conceding_it(duel):
    await duel("/game delete")
    said = await duel("press Confirm")
    assert "concedes" in said
    assert not said.reply.private


@pytest.mark.parametrize(
    "line",
    [
        "/fire ignite Tavern",
        "/fire ignite Tavern force:true",
        "/terrain set Tavern fire:burnt",
        "/terrain remove Tavern",
        "/terrain add house Screen at:25,24",
    ],
)
def test_the_harbour_is_not_won_or_rebuilt_by_correction(game, line):
    game.play(HARBOUR)
    for player in ("ana", "ben"):
        game.refuses(line, "referee", by=player)


async def test_a_run_that_could_lose_the_ship_asks_where_to_stop(table):
    await table.play(HARBOUR)
    said = await table.refuses("/ship run Wren", "9″ from the west edge")
    assert said.buttons[:2] == ["Stop short of the edge", "Run all the way"]
    assert "runs 7″" in await table("press Stop short", "6 6")  # which leaves it a beam to wheel in
    await table("/game undo")
    await table("press Allow", by="ben")
    await table.refuses("/ship run Wren")
    assert "has fled" in await table("press all the way", "1 1")


async def test_set_up_offers_the_weather(table):
    await table.play("/game new land\npress Weather")
    assert "Weather:" in await table("press Summer")
    assert "Weather" not in (await table("/game join Red")).buttons


async def test_the_weather_cannot_be_rolled_after_the_first_round(duel):
    await duel.play("/turn next\nas ben\n/turn next")
    await duel.refuses("/weather roll summer", "round 1", "/weather set")


async def as_manager(table, line):
    """Give a command as ana, with permission to manage the channel."""
    caller = Caller(Player("ana", "ana"), table.session.channel, manager=True)
    command, rest = find_command(line)
    reply = await table.dispatcher.handle(
        caller, Press(request_from(command, read_options(command, rest)))
    )
    assert reply.ok, reply.text


@pytest.mark.parametrize(
    ("loss", "gain", "back"),
    [
        ("wounds:4", "wounds:10", "10/10"),
        ("state:sunk", "wounds:10", "10/10"),
        ("state:fled", "state:afloat", "10/10\n"),
        ("masts:0", "masts:1", "mast 3/3"),
        ("burning:true", "burning:false", "10/10\n"),
        ("state:fleeing", "state:afloat", "10/10\n"),
    ],
)
async def test_a_loss_is_reported_at_any_time_and_given_back_only_by_consent(
    table, started, loss, gain, back
):
    await table(f"/ship set Tern {loss}", by="ben")
    await table.refuses(f"/ship set Tern {gain}", "Red's turn", by="ben")
    await table(f"/ship set Wren {loss}")
    asked = await table(f"/ship set Wren {gain}")
    assert [player.name for player in asked.reply.ping] == ["ben"]
    assert back not in await table("/ship show Wren")
    await table.refuses("press Allow", "for ben")
    assert "ben allowed it" in await table("press Allow", by="ben")
    assert back in await table("/ship show Wren")


async def test_the_weather_is_set_in_ones_own_turn_and_by_consent(duel):
    await duel.refuses('/weather set "Heavy Downpour"', "Red's turn", by="ben")
    assert "From Clear to Drizzle" in await duel("/weather set Drizzle")
    await duel("/turn next")
    assert "ana asks to change the weather: ben must answer" in await duel("/game status")
    await duel("press Allow", by="ben")
    assert (await duel.state()).weather.condition == "Drizzle"


async def test_a_referee_or_the_computers_opponent_needs_no_consent(table, started):
    await table.play("as rex\n/game referee\nas ana\npress Allow\nas ben\npress Allow")
    await table.play("as rex\n/ship set Tern wounds:4\n/ship set Tern wounds:9")
    assert (await table.ship("Tern")).wounds == 9
    await table.play("as ana\nin solo\n/help\npress Battle\n/weather set Blizzard")
    assert (await table.state()).weather.condition == "Blizzard"


async def test_a_correction_lapses_if_its_piece_changes_and_its_maker_is_told(table, started):
    await table.play("/ship set Wren wounds:4\n/ship set Wren wounds:10")
    await table("/ship set Tern wounds:9", by="ben")
    assert (await table.state()).requests
    await table.refuses("/fire ignite hedge force:true", "Red's turn", by="ben")
    await table.attempt("/turn next")
    await table("/turn next")
    shot = await table("/ship fire-broadside Tern Wren range:2", "6 1 1 1", by="ben")
    assert "request to change R1 Wren, so it has lapsed" in shot
    assert [player.name for player in shot.reply.ping] == ["ana"]
    await table.refuses("press Allow", "no longer waiting", by="ben")


async def test_a_unit_is_listed_during_play_only_by_consent(duel):
    assert "asks to add Orcs to the battle" in await duel("/unit add Orcs 10")
    assert not (await duel.state()).units


def test_nobody_rallies_in_the_enemys_turn(game):
    game.play(f"{DUEL}\n/unit add Orcs")
    game.allow()
    game.play("/unit set Orcs fleeing:true\n/turn next")
    game.refuses("/weather rally unit:Orcs", "Blue's turn")


async def test_a_strangers_request_or_a_roll_leaves_an_undo_waiting(duel):
    await duel.play("/fire ignite hedge\n/game undo\nas ben\n/roll d6\nas cal\n/game join Red")
    await duel.play("as ana\npress Allow\nas ben\n/game status")
    assert "ana went back" in await duel("press Allow")
    state = await duel.state()
    assert (state.sections, [player.name for player in state.players("Red")]) == (
        {},
        ["ana", "cal"],
    )


async def test_an_undo_does_not_reseat_someone_who_has_left(duel):
    await duel.play("/fire ignite hedge\nas ben\n/game leave\nas ana")
    await duel.refuses("/game undo", "who is seated")
    await duel("/game undo to:5")
    state = await duel.state()
    assert (state.sections, state.players("Blue")) == ({}, [])


@pytest.mark.parametrize("steps_out", [False, True])
async def test_a_player_unseated_by_the_opponent_must_still_consent(duel, steps_out):
    await duel("/fire ignite hedge")
    if steps_out:
        await duel("/game leave")
    await as_manager(duel, "/game leave ben")
    if steps_out:
        await duel.refuses("/game undo to:5", "Only this game's players")
        await duel("/game join Blue")
    assert "waits for ben" in await duel("/game undo to:5")
    assert (await duel.state()).sections
    await duel("/game end")
    assert "ana conceded" in await duel("press Confirm")


async def test_a_substitute_speaks_for_the_side_that_was_emptied(duel):
    await duel("/fire ignite hedge")
    await as_manager(duel, "/game leave ben")
    await duel("/game join Blue", by="cal")
    assert "waits for cal" in await duel("/game undo to:5")
