"""The computer's player, and the rules under self-play."""

import pytest

from bot.service import computer_turn
from rules import Refusal
from rules.ai.computer import next_order
from rules.core.players import COMPUTER
from rules.land.shooting import UnitShoot
from rules.sea.boarding import Board
from rules.sea.fleeing_and_drifting import RunForEdge
from tests.support import selfplay
from tests.support.game import Game


@pytest.fixture
async def reds_turn(table):
    await table.play("""/game new sea points:300 opponent:computer
        /game join Red
        /fleet preset
        dice 6 1
        /game ready""")


async def end_turn(table):
    said = await table.attempt("/turn next")
    return said if said.reply.ok else await table("/turn next")


@pytest.mark.parametrize("start", ["/help", "/game new"])
async def test_one_button_starts_a_battle(table, start):
    await table(start)
    said = await table("press Battle the computer")
    assert "Round 1, Red's turn" in said
    assert "End turn" in said.buttons


async def test_its_turn_is_one_summary_with_the_map(server):
    for line in ("/game new harbour opponent:computer", "/game join Red", "/fleet preset"):
        await server.slash(line)
    await server.slash("/game ready")
    before = len(server.channel.history())
    while (summary := await server.slash("/turn next")).ephemeral:
        pass
    assert summary.content.startswith(f"**The admiral has played**  {server.ana.mention}")
    assert "Round 2" in summary.content
    assert summary.attachments
    assert len([m for m in server.channel.history()[before:] if not m.flags.ephemeral]) == 1
    assert (await server.click(summary, "Every roll")).ephemeral


async def test_it_allows_any_undo_back_to_before_ones_own_order(table, reds_turn):
    await table.attempt("/turn next")
    before = await table.state()
    await table("/turn next")
    assert "went back" in await table("/game undo")
    assert await table.state() == before


async def test_a_turn_that_was_cut_short_is_resumed(table, reds_turn, monkeypatch, errors):
    given = []

    async def dies_after_one(context):
        if given:
            raise OSError("the power went")
        given.append(await give_one(context))

    give_one = computer_turn._give_one
    with monkeypatch.context() as patch:
        patch.setattr(computer_turn, "_give_one", dies_after_one)
        await end_turn(table)
    errors.clear()
    assert (await table.state()).players_to_move() == [COMPUTER]
    (channel,) = await table.dispatcher.store.games.awaiting_computer(on_discord=False)
    assert "Round 2, Red's turn" in (await table.dispatcher.resume(channel)).text


async def test_a_fault_in_its_judgement_only_ends_its_turn(table, reds_turn, monkeypatch, errors):
    def confused(*_):
        raise Refusal("No.")

    monkeypatch.setattr(computer_turn, "next_order", confused)
    assert "Round 2, Red's turn" in await end_turn(table)
    assert "gave up its turn" in errors.pop().message


async def test_it_plays_only_blue_and_only_on_the_map(table):
    await table.refuses("/game new land map:false opponent:computer", "only on the bot's map")
    await table.refuses("/game new sea map:false opponent:computer", "only on the bot's map")
    await table("/game new opponent:computer")
    await table.refuses("/game join Blue", "computer plays Blue")


def advice(game, script):
    """Return the order that the computer would give for ana in Red's first turn."""
    game.play(f"/game new sea\n{script}\n/turn next\n/game join Red")
    state = game.state
    return next_order(state, state.players()[0])


def test_it_chooses_hull_or_mast_by_the_odds(game):
    script = """/ship add frigate Hammer "2 great cannon port"
        /ship add frigate Gull
        /ship deploy Hammer 30,20 E
        /ship deploy Gull 30,30 E
        /ship set Hammer state:aground"""
    assert (advice(game, f"{script}\n/ship set Gull mast-wounds:1")).aim == "mast"
    game = Game()
    assert (advice(game, f"{script}\n/ship set Gull wounds:2")).aim == "hull"


@pytest.mark.parametrize(("guns", "boards"), [("1 cannon", True), ("4 cannon", False)])
def test_it_boards_when_that_pays(game, guns, boards):
    order = advice(
        game,
        f"""/ship add sloop Shark none
        /unit add Marines 4 aboard:Shark
        /ship add frigate Prize "{guns}"
        /ship deploy Shark 30,20 E
        /ship deploy Prize 30,23 E
        /ship set Shark state:aground""",
    )
    assert isinstance(order, Board) == boards


def test_it_fires_small_arms_before_it_boards(game):
    order = advice(
        game,
        """/ship add sloop Shark none
        /unit add Marines 4 weapon:pistol aboard:Shark
        /ship add frigate Prize "1 cannon"
        /ship deploy Shark 30,20 E
        /ship deploy Prize 30,23 E
        /ship set Shark state:aground""",
    )
    assert order == UnitShoot(game.unit("Marines").id, game.unit("B1 crew 1").id)


def test_it_runs_a_ship_that_is_about_to_be_lost(game):
    order = advice(
        game,
        """/ship add sloop Wren
        /ship add dreadnought Grimnar
        /ship deploy Wren 20,24 E
        /ship deploy Grimnar 34,24 N
        /ship set Wren wounds:2""",
    )
    assert isinstance(order, RunForEdge)
    assert order.distance < 17  # its bow stays on the game


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", ["sea", "harbour"])
@pytest.mark.parametrize("red", [selfplay.admiral, selfplay.random_player])
def test_self_play_keeps_every_invariant(seed, scenario, red):
    outcome = selfplay.play(seed, scenario, red, selfplay.admiral, switches=True)
    assert {"Sail", "EndTurn"} <= outcome.kinds
