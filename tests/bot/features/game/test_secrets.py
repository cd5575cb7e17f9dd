"""What each person is shown of a side's secrets, as seats change and until the game ends."""

import json

import pytest

from bot.features.game.export import verify
from bot.store.erasing_users import erase_user
from rules.ai.computer import next_order
from rules.core.players import Player

SET_UP = """/game new land map:true
    as ref
    /game referee
    as ben
    /game join Blue
    /unit add Orcs 10 width:5 points:80
    /unit deploy Orcs 36,40
    as ana
    /game join Red
    /unit add Bows 10 width:5 points:80 weapon:bow
    /unit deploy Bows 17,9
    /unit set Bows reaction:flee pursue:false"""
START = """/game ready
    as ben
    dice 1 6
    /game ready
    as ref
    /unit deploy Bows 36,34
    as ben"""
ALLY_JOINS = "as cal\n/game join Red\nas ana\npress Allow"


@pytest.fixture
async def hidden(table):
    """ana (Red) has deployed Bows at 17, 9, and ordered them to flee."""
    await table.play(SET_UP)
    return table


@pytest.fixture
async def started(hidden):
    """The same game in ben's turn, with his Orcs within a charge of the Bows."""
    await hidden.play(START)
    return hidden


async def file_of(table, command, by):
    (file,) = (await table(command, by=by)).reply.files.values()
    return bytes(file).decode()


async def stored(table):
    return (await table.dispatcher.store.games.latest(table.session.channel)).state


@pytest.mark.parametrize("who", ["ben", "ref", "sam"])
async def test_others_are_told_that_orders_are_secret_and_not_the_defaults(started, who):
    card = await started("/unit show Bows", by=who)
    assert "standing orders are Red's secret" in card and "flee" not in card
    orders = await started("press Fight orders", by=who)
    assert orders.text.splitlines()[1:] == ["Its standing orders are Red's secret."]
    assert not [label for label in orders.buttons if "Strike" in label]


async def test_a_player_sees_their_own_orders_only_in_private(started):
    await started.play("as ana\n/unit orders Bows strike:characters")
    card = await started("/unit show Bows")
    assert not card.reply.private and "flee" not in card
    for line, words in (
        ("press Fight orders", "If charged: flee.\nPursues: no.\nStrikes: characters."),
        ("/turn orders", "flee"),
        ("/army export", "flee"),
        ("/game status", "strike characters"),
    ):
        said = await started(line)
        assert said.reply.private and words in said


async def test_the_panel_says_what_its_odds_suppose(started):
    said = await started.play("/game status\npress Play my turn")
    assert "Their orders are secret, so the odds suppose that they shoot if they can." in said
    assert "fleeing" not in said


async def test_the_computer_gives_the_same_order_whatever_the_enemys_standing_orders(started):
    ben, orders = Player("ben", "ben"), set()
    for reaction in ("flee", "hold", "shoot"):
        await started.attempt(f"/unit set Bows reaction:{reaction}", by="ana")
        orders.add(next_order(await stored(started), ben))
    assert len(orders) == 1


async def test_a_map_holds_its_readers_view(hidden):
    for who, placed in (("ana", ["Bows"]), ("ben", ["Orcs"]), ("ref", []), ("sam", [])):
        (scene,) = (await hidden("/map", by=who)).reply.pictures.values()
        assert [unit.name for unit in scene.state.units.values() if unit.pose] == placed
        assert not scene.state.secrets


async def test_a_shot_at_a_hidden_ship_is_refused(table):
    await table.play("""/game new sea
        /game join Red
        /ship add sloop Wren
        as ben
        /game join Blue
        /ship add sloop Crow""")
    for line in ("/ship fire-broadside", "/ship odds Crow Wren"):
        await table.refuses(line, "Red's deployment is secret")


async def test_the_report_and_export_have_the_secrets_only_once_the_game_is_over(started):
    for who in ("ben", "ref", "sam"):
        for command in ("/game report", "/game export"):
            text = await file_of(started, command, who)
            assert "flee" not in text and "17, 9" not in text and "17,9" not in text
    assert "flee" not in await file_of(started, "/game report", "ana")  # it is posted in public
    assert '"reaction": "flee"' in await file_of(started, "/game export", "ana")
    await started.play("/game end\npress Concede")
    report = await file_of(started, "/game report", "sam")
    assert "flee" in report and "17, 9" in report
    export = await file_of(started, "/game export", "sam")
    assert '"reaction": "flee"' in export and '"at": "17,9"' in export
    assert verify(export).startswith("Verified")


async def test_a_secret_roll_leaves_no_dice_in_anothers_export_until_the_end(hidden):
    await hidden("/unit test Bows")

    async def rollers(who):
        entries = json.loads(await file_of(hidden, "/game export", who))["entries"]
        return [roll["by"] for entry in entries for roll in entry["rolls"]]

    assert (await rollers("ana"), await rollers("ben")) == (["Bows"], [])
    assert not (await stored(hidden)).luck
    await hidden.play(f"{START}\n/game end\npress Concede")
    assert "Bows" in await rollers("ben")


async def test_a_replay_holds_no_secret_in_mid_game(started):
    await started.play("/unit move Orcs orders:1\npress Confirm")
    (animation,) = (await started("/game replay")).reply.pictures.values()
    for state in (
        animation.state,
        *[await animation.state_at(version) for version in animation.versions],
    ):
        assert not state.secrets and not any(unit.reaction for unit in state.units.values())


async def test_the_enemy_needs_consent_to_join_a_side_that_has_secrets(hidden):
    for who in ("ben", "sam"):
        assert "asks to join Red" in await hidden("/game join Red", by=who)
        assert "17, 9" not in await hidden("/map", by=who)


@pytest.mark.parametrize("going", ["/game leave", "as ref\n/game leave ana"])
async def test_whoever_takes_an_emptied_side_learns_nothing_of_it(hidden, going):
    await hidden.play(f"{going}\nas ben\n/game join Red")
    for line in ("/map", "/turn orders", "/game log", "/game log entry:8", "/game status"):
        said = await hidden(line)
        assert "17, 9" not in said and "flee" not in said
    assert "flee" not in await file_of(hidden, "/game export", "ben")


async def test_an_undo_does_not_give_a_newcomer_the_secrets_of_the_player_before(hidden):
    version = (await hidden.dispatcher.store.games.latest(hidden.session.channel)).version
    await hidden.play(f"/game leave\nas ben\n/game join Red\n/game undo to:{version - 1}")
    assert (await hidden.state()).seat_of(Player("ben", "ben")).side == "Red"
    assert "17, 9" not in await hidden("/map") and "flee" not in await hidden("/turn orders")


@pytest.mark.parametrize("going", ["/game leave", "/game undo"])
async def test_an_ally_who_goes_needs_consent_to_take_the_secrets_to_the_enemy(hidden, going):
    await hidden.play(f"{ALLY_JOINS}\nas cal")
    assert "17, 9" in await hidden("/map")
    await hidden(going)
    assert "17, 9" not in await hidden("/map")
    await hidden.play("/game join Blue\nas ben\npress Allow")
    assert not (await hidden.state()).seat_of(Player("cal", "cal"))


async def test_the_order_that_reveals_a_secret_is_not_undone_without_consent(started):
    await started.play("as ana\n/unit set Bows reaction:hold\nas ben\n/unit charge Orcs Bows")
    assert "ben asks to go back" in await started("/game undo")


async def test_the_enemys_undo_does_not_take_back_a_choice_to_be_asked(started):
    await started.play("/unit move Orcs orders:1\npress Confirm\nas ana\n/turn orders charges:ask")
    assert "ben asks to go back" in await started("/game undo", by="ben")
    assert (await started.state()).is_asked_about("Red", "charges")


async def test_erasing_a_user_takes_their_id_out_of_the_secrets(table, database):
    gone = "31415926535897932"
    await table.play(f"""{SET_UP}
        as {gone}
        /game join Red
        as ana
        press Allow
        as {gone}
        /turn orders charges:ask
        /unit deploy Bows 20,9
        /game leave""")
    assert (gone, "Red") in (await table.state()).past_sides
    [(_, stand_in)] = erase_user(database, gone)
    games = table.dispatcher.store.games
    game = await games.latest(table.session.channel)
    for version in range(1, game.version + 1):
        assert gone not in repr((await games.at(game.channel, 1, version)).state)
    entries = await games.entries(game, 1, game.version, Player("ana", "ana"))
    assert gone not in repr(entries) and stand_in.id in entries[-2].events[0].audience
    assert "20, 9" in await table("/map", by="ana")


async def test_a_request_does_not_carry_a_standing_order_to_the_enemy(started):
    await started.play("as ref\n/turn next force:true\nas ana")
    for line, who in (
        ("/unit set Bows armour:3 reaction:hold", "ana"),
        ("/game status", "ben"),
        ("press Allow", "ben"),
        ("/game log", "ben"),
    ):
        said = await started(line, by=who)
        assert "hold" not in said and not (who == "ben" and said.reply.panel), said
    assert (await started.unit("Bows")).reaction == "hold"
    assert "hold" not in await file_of(started, "/game export", "ben")
