"""What one seated player must not be able to do to the other."""

import pytest


@pytest.fixture
async def seated(table):
    await table.play("""/game new sea map:false
        as ben
        /game join Blue
        /ship add sloop Tern cannon
        as ana
        /game join Red
        /ship add sloop Wren cannon""")


@pytest.fixture
async def started(table, seated):
    await table("/game ready", by="ben")
    await table("/game ready", "6 1")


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
    assert ([each.name for each in said.reply.ping], said.buttons[-1]) == (["ben"], "Ready")
    assert "Waiting for ben" in await table("/game ready", "")


async def test_deploying_leaves_the_others_ready(table):
    await table.play("""/game new sea
        /game join Red
        /fleet preset
        as ben
        /game join Blue
        /fleet preset
        /game ready
        as ana
        /ship deploy R1 8,44 E
        /roll d6""")
    assert "Red's turn" in await table.attempt("/game ready", "6 1")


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
async def test_nothing_is_had_for_free_once_the_game_has_started(table, started, line, cause):
    await table("/unit add Snipers 200 weapon:crossbow")
    await table.refuses(line, cause)


async def test_an_opponent_may_roll_only_the_fire_hits_on_record(duel):
    await duel("/terrain add woods")
    await duel("/unit add Orcs 2 inside:woods", by="ben")
    await duel("/unit add Boss with:Orcs", by="ben")
    await duel.refuses("/fire hits unit:Orcs", "Blue's to command")
    await duel("/fire ignite woods", "6")
    await duel.refuses("/fire hits unit:Orcs toughness:1", "Blue's to command")
    await duel("/fire hits unit:Orcs", "1 1 1 1")
    await duel("/fire hits unit:Boss", "1 1")


async def test_erasing_a_game_in_progress_is_announced_as_conceding_it(duel):
    await duel("/game delete")
    said = await duel("press Confirm")
    assert "concedes" in said
    assert not said.reply.private


@pytest.fixture
async def harbour(table):
    await table.play("""/game new harbour
        /weather wind north north
        /game join Red
        /ship add sloop Wren cannon
        /ship deploy Wren 12,24 E
        as ben
        /game join Blue
        /ship add sloop Tern cannon
        /game ready
        as ana
        dice 6 1
        /game ready""")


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
async def test_the_harbour_is_not_won_or_rebuilt_by_correction(table, harbour, line):
    for player in ("ana", "ben"):
        await table.refuses(line, "referee", by=player)


async def test_a_run_that_could_lose_the_ship_asks_where_to_stop(table, harbour):
    said = await table.refuses("/ship run Wren", "9″ from the west edge")
    assert said.buttons == ["Stop short of the edge", "Run all the way"]
    assert "runs 8″" in await table("press Stop short", "6 6")
    await table("/game undo")
    await table("press Allow", by="ben")
    await table.refuses("/ship run Wren")
    assert "has fled" in await table("press all the way", "1 1")


async def test_set_up_offers_the_weather(table):
    await table.play("/game new land\npress Weather")
    assert "Weather:" in await table("press Summer")
    assert "Weather" not in (await table("/game join Red")).buttons


async def test_the_weather_is_no_gamble_for_the_middle_of_a_battle(duel):
    await duel.play("/turn next\nas ben\n/turn next")
    await duel.refuses("/weather roll summer", "round 1", "/weather set")
