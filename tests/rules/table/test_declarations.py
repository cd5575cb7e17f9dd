"""What the bot cannot check waits for Allow, and the request says what it asks for."""

import pytest

SET_UP = """/game new land points:1000
    /terrain add "house Mill; hedge Brake; woods Elm near Mill"
    /game join Red
    /unit add Spears 20 width:5 points:100
    /unit add Bows 10 width:5 points:80 weapon:bow beside:Brake
    as ben
    /game join Blue
    /unit add Orcs 20 width:5 points:140 inside:Mill
    /game ready
    as ana
    dice roll-off:6,1
    /game ready"""


@pytest.mark.parametrize(
    ("line", "request_"),
    [
        (
            "/unit hit Orcs 2d6 4 flaming:true no-armour:true wounds:d3 label:Fireball",
            "put 2D6 S4 hits on Orcs (Fireball, flaming, no armour save, D3 wounds each, "
            "may set Mill alight)",
        ),
        ("/unit hit Bows 1 1 flaming:true", "put 1 S1 hit on Bows (flaming, may set Brake alight)"),
        (
            "/unit charge Spears Orcs special:haste distance:24",
            "charge Orcs with Spears by a special rule (haste, 24″ away, in the front, "
            "usual reach 8″)",
        ),
        (
            "/unit fight Spears Orcs charging:true bonus:20",
            "fight Orcs with Spears (charging, +20 to the combat result)",
        ),
        (
            "/unit fight Spears Orcs charging:true models:6",
            "fight Orcs with Spears (charging, 6 of Spears strike)",
        ),
        (
            "/unit fight Spears Orcs charging:true target-models:4",
            "fight Orcs with Spears (charging, 4 of Orcs strike)",
        ),
        ("/unit shoot Bows Orcs models:6", "shoot at Orcs with Bows (bow, 6 shoot)"),
        ("/unit shoot Spears Orcs weapon:handgun", "shoot at Orcs with Spears (handgun)"),
        ("/unit remove Bows", "take Bows off the list"),
        ("/fire ignite Mill", "roll to set Mill alight"),
        ("/fire ignite Elm", "roll to set Elm alight"),
        ("/fire ignite Brake force:true", "set Brake alight with no test"),
        ("/fire hits unit:Spears near:20", "roll a fire's hits on Spears (20 near it)"),
        ("/terrain set Brake fire:burning", "change Brake\nIt would be burning"),
        ("/terrain remove Mill", "take Mill off the table"),
        ("/weather roll summer", "roll the weather for summer"),
        ("/weather rally unit:Bows leadership:10", "try to rally Bows (Leadership 10)"),
        ("/weather charge unit:Bows toughness:5", "test whether Bows may charge (Toughness 5)"),
        ("/game option declarations trusted", "set declarations to trusted"),
    ],
)
async def test_a_declaration_rolls_nothing_until_it_is_allowed(table, line, request_):
    await table.play(SET_UP)
    before = await table.state()
    said = await table(line, "")
    assert f"ana asks to {request_}" in said
    assert [player.name for player in said.reply.ping] == ["ben"]
    waiting = await table.state()
    assert (waiting.units, waiting.sections) == (before.units, before.sections)
    assert "ben allowed it" in await table.whole(await table("press Allow", by="ben"))


@pytest.mark.parametrize(
    "line",
    [
        "/fire ignite Brake",
        "/fire ignite fence",
        "/terrain add fence near:Mill",
        "/unit hit Spears 10 4",
        "/unit set Spears beside:Elm",
        "/unit shoot Bows Orcs range:10 cover:soft models:5",
        "/unit charge Spears Orcs distance:4 face:flank",
        "/unit fight Spears Orcs charging:true bonus:-1 models:4 target-models:6",
    ],
)
def test_what_is_harmless_or_can_be_checked_on_the_players_map_does_not_wait(game, line):
    game.play(SET_UP)
    game(line)
    assert not game.state.requests


async def test_a_fire_cannot_be_led_to_the_enemy_by_linking_terrain_afterwards(table):
    await table.play(f"{SET_UP}\ndice 6\n/fire ignite fence")
    assert "asks to let fire spread between Fence and Elm" in await table("/terrain link Fence Elm")


def test_hits_may_be_asked_for_in_the_enemys_turn_and_several_can_wait(game):
    game.play(f"{SET_UP}\nas ben\n/unit hit Spears 1 10\n/unit hit Spears 2 10")
    assert len(game.state.requests) == 2
    assert game.allow("wound:6").dice("wound") == 2
    assert game.unit("Spears").models == 18


def test_ready_draws_up_a_unit_that_has_no_place(game):
    game.play("/game new land map:true\n/game join Red\n/unit add Spears 20\n/game ready")
    assert 0 < game.unit("Spears").pose.y < 12


CHALLENGE = "/game challenge @ben scenario:land\nas ben\npress Accept\nin ana v ben\nas cal"


async def test_an_outsider_needs_both_players_allow_to_join_or_referee_a_challenge(table):
    await table.play(CHALLENGE)
    assert "cal asks to be this game's referee" in await table("/game referee")
    assert "cal asks to join Red" in await table("/game join Red")
    await table("press Allow", by="ana")
    assert len((await table.state()).seats) == 2
    await table("press Allow", by="ben")
    assert len((await table.state()).seats) == 3


async def test_an_outsider_who_has_joined_a_challenge_cannot_end_or_erase_it(table):
    await table.play(f"{CHALLENGE}\n/game join Red\nas ana\npress Allow\nas ben\npress Allow")
    for line in ("/game end", "/game new sea", "/game delete"):
        await table.refuses(line, "two players who arranged", by="cal")


def test_a_ship_is_refused_on_an_empty_land_map(game):
    game("/game new land map:true")
    game.refuses("/ship add sloop Boat", "no sea")
