"""Seats, turns and the referee."""

import asyncio

import discord
import pytest

from bot.ui.buttons import Press, read_press
from bot.ui.reply import Caller
from rules import EndTurn, Player
from rules.table.seats import Joined

PLAYERS = {"ana": "Red", "ben": "Blue", "cal": "Red", "dee": "Blue"}
# Each player has one sloop, named after them. Red wins the roll-off after a tie.
FOUR_PLAYERS = "\n".join(
    [
        "/game new sea map:false",
        *(
            f"as {name}\n/game join {side}\n/ship add sloop {name}ship cannon"
            for name, side in PLAYERS.items()
        ),
        *(f"as {name}\n/game ready" for name in ("ana", "ben", "cal")),
        "as dee\ndice roll-off:3,3,5,4\n/game ready\nas ana",
    ]
)


@pytest.fixture
async def four(table):
    """Start the four-player game, and return the reply that announces Red's first turn."""
    return await table.play(FOUR_PLAYERS)


def pinged(said):
    return [player.name for player in said.reply.ping]


async def test_a_four_player_game(table, four):
    assert "Red 3, Blue 3, then Red 5, Blue 4" in four
    assert pinged(four) == ["ana", "cal"]
    await table.refuses("/ship fire-broadside calship benship", "cal's to command")
    await table.refuses("/ship fire-broadside benship anaship", "Red's turn", by="ben")
    await table.refuses("/ship run anaship", "players and referee", by="eve")
    await table("/ship show anaship", by="eve")
    await table("/ship set calship burning:true", by="cal")

    await table("/ship fire-broadside calship benship", by="cal")
    assert "waits for ana" in await table("press Done", "", by="cal")
    await table.refuses("/turn next", "done for this turn", by="cal")
    await table("/ship fire-broadside anaship deeship")
    turn = await table("press Done", "1")  # the fire aboard is rolled once for the side
    assert "Blue's turn" in turn
    assert pinged(turn) == ["ben", "dee"]


async def test_an_unfired_shot_is_warned_of_once(table, four):
    warning = await table.attempt("/turn next")
    assert warning.reply.private
    assert "R1 anaship can still fire" in warning
    assert "ana is done" in await table("/turn next")
    assert "can still fire" not in await table("/game log")


def test_fleets_and_options_lock_at_the_start(game):
    game.play(FOUR_PLAYERS)
    game.refuses("/ship add sloop Late", "fixed")
    game.refuses("/ship remove anaship", "fixed")
    game.refuses("/game option gun-arc 90", "fixed")


async def test_a_leavers_ships_pass_to_an_ally_and_then_a_substitute(table, four):
    assert "R1 anaship passes to cal" in await table("/game leave")
    assert "whoever next joins Red" in await table("/game leave", by="cal")
    assert "takes command of R1 anaship and R2 calship" in await table("/game join Red", by="eve")
    await table("/ship fire-broadside anaship benship", by="eve")


async def test_a_substitute_takes_the_ships_that_an_ally_was_minding(table, four):
    await table.attempt("/turn next", by="cal")
    await table("/turn next", by="cal")
    assert pinged(await table("/game leave")) == ["ben", "cal", "dee"]
    await table("/game join Red", by="eve")
    assert "takes command of R1 anaship." in await table("press Allow", by="cal")
    await table.refuses("/ship fire-broadside anaship benship", "eve's to command", by="cal")


async def test_a_turn_does_not_wait_for_an_ally_with_no_ship_left(table, four):
    await table("/ship set deeship wounds:0", by="dee")
    for player in ("ana", "ana", "cal"):  # a player's first try only warns of an unfired shot
        await table.attempt("/turn next", by=player)
    assert pinged(await table("/turn next", by="cal")) == ["ben"]


async def test_an_ally_is_told_how_to_drop_out_without_conceding(table, four):
    assert "/game leave" in await table("/game end")


async def test_the_turn_passes_if_the_last_one_awaited_leaves(duel):
    await duel("/game join Red", by="cal")
    await duel.refuses("press Allow", "for ana", by="ben")
    await duel.play("press Allow\n/turn next")
    assert "Blue's turn" in await duel("/game leave", by="cal")


def test_an_open_table_keeps_its_state_when_seats_are_taken(game):
    game.play("/ship add sloop Wren\n/ship add sloop Tern\n/turn next")
    assert game("/game join Blue").event(Joined).ships == ("B1 Tern",)
    assert game.state.turn == 1
    game.refuses("/ship fire-broadside Wren Tern", "Red's to command")


async def test_setting_up_a_seated_sea_game(table):
    await table.play("/game new sea points:200\n/game join Red")
    await table.refuses("/game ready", "from 100 to 200")
    await table.play("press Preset fleet")
    await table.refuses("/ship add sloop Spy side:Blue", "You play Red")
    await table.refuses("/ship deploy R1 14,24 E", "Red's zone")
    await table.refuses("/ship move R1 3", "not started")
    await table.refuses("/turn next", "/game ready")
    assert "Waiting for a Blue player" in await table("/game ready")
    await table.play("as ben\n/game join\n/fleet preset\n/game option gun-arc 90")
    assert "Waiting for ana" in await table("/game ready", "")


async def test_a_referee_needs_both_sides_and_can_unstick_the_game(duel):
    await duel.refuses("/turn next force:true", "Only the referee", by="ben")
    await duel("/game referee", by="rex")
    await duel("press Allow")
    assert "rex is the referee" in await duel("press Allow", by="ben")
    assert "rex moved the game on" in await duel("/turn next", by="rex")
    assert "rex removes ben from Blue" in await duel("/game leave ben", by="rex")


async def test_a_channels_manager_can_unstick_a_game(server):
    role = server.guild.create_role("mods", permissions=discord.Permissions(manage_channels=True))
    mod = server.guild.add_member(server.env.create_user("mod"), roles=[role])
    await server.play_duel()
    forced = await server.slash("/turn next", by=mod)
    assert "mod moved the game on" in forced.content
    assert not forced.ephemeral


async def test_a_new_turn_pings_only_the_side_that_is_up(server):
    up, other, turn = await server.play_duel()
    assert (up.mention in turn.content, other.mention in turn.content) == (True, False)
    *_, sent = (each for each in server.env.http_requests if each.method == "POST")
    assert sent.json["data"]["allowed_mentions"]["users"] == [up.id]


async def test_two_presses_of_end_turn_at_once_pass_one_turn(table):
    press = read_press((await table("/turn next")).reply.buttons[-1].id)
    callers = [Caller(Player(name, name), table.session.channel, cause=name) for name in "ab"]
    replies = await asyncio.gather(*(table.dispatcher.handle(each, press) for each in callers))
    assert sorted((reply.ok, reply.private) for reply in replies) == [(False, True), (True, False)]
    assert (await table.state()).turn == 2


@pytest.mark.parametrize(
    "name", ["@everyone", "[a](b)", "**b** _c_", "<@1> ||x||", "# https://a.b"]
)
async def test_a_players_text_stays_text_everywhere(server, name):
    player = server.guild.add_member(server.env.create_user("eve"), nick=name)
    lines = [
        f'/ship add sloop "{name}"',
        f'/unit add "{name}"',
        f'/terrain add hedge "{name}"',
        f'/roll d6 "{name}"',
        f'/weather roll "{name}"',
        *("/game join Red", "/game status", "/fleet show", "/game log", "/game undo to:1"),
    ]
    texts = [(await server.slash(line, by=player)).content for line in lines]
    report = await server.slash("/game report")
    texts.append((await report.attachments[0].read()).decode())
    for text in texts:
        assert name not in text.replace("\\" + name[0], "")
        assert name in text.replace("\\", "")


async def test_two_players_of_one_name_are_told_apart(server):
    sams = [server.guild.add_member(server.env.create_user(f"sam{n}"), nick="Sam") for n in (1, 2)]
    await server.slash("/game referee")
    await server.slash("/game join Red", by=sams[0])
    assert "Sam 2 joins Blue" in (await server.slash("/game join Blue", by=sams[1])).content
    assert "removes Sam 2 from Blue" in (await server.slash('/game leave "Sam 2"')).content
    assert "removes Sam from Red" in (await server.slash(f"/game leave <@{sams[0].id}>")).content


async def test_a_new_nickname_keeps_its_seat_and_is_used_from_then_on(duel):
    caller = Caller(Player("ana", "Anastasia"), duel.session.channel)
    assert (await duel.dispatcher.handle(caller, Press(EndTurn()))).ok
    assert "Red: Anastasia. Blue: ben." in await duel("/game status", by="ben")


RIVALS_ON_LAND = """/game new land clock:2
    /game join Red
    /unit add Orcs 10 points:100
    as ben
    /game join Blue
    /unit add Spears 10 points:100
    /game ready
    as ana
    /game ready"""


async def test_leaving_a_game_with_a_clock_does_not_keep_a_lead(table):
    await table.play(f"{RIVALS_ON_LAND}\nas ben\n/unit set Spears models:2\nas ana")
    assert "the other side can win with /game end" in await table("/game leave")
    assert "and Red concedes" in await table.play("as ben\n/game end")
    assert "Red conceded, so Blue wins" in await table("press Confirm")


async def test_a_rival_who_leaves_a_campaign_cannot_take_the_other_side(table):
    await table.play(f"""{RIVALS_ON_LAND}
        /game end
        press Confirm
        /game next
        as ben
        /game leave
        as ana
        /game leave""")
    await table.refuses("/game join Blue", "You play Red for the whole campaign")
    assert "ben joins Blue" in await table("/game join", by="ben")
