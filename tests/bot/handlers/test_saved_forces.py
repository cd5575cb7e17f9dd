"""A player's own fleets and armies, kept under a name."""

import pytest

from bot.service.erasing import erase
from tests.bot.gateway.test_erasure import stored

KINDS = pytest.mark.parametrize(("kind", "scenario"), [("fleet", "sea"), ("army", "land")])


@KINDS
async def test_a_saved_force_comes_back_as_it_was_in_another_channel(table, kind, scenario):
    start = f"/game new {scenario}\n/game join Red"
    listed = await table.play(f"{start}\n/{kind} preset\n/{kind} export")
    saved = await table(f'/{kind} save "Sigmar’s Own"')
    assert saved.reply.private and "Saved Sigmar's Own" in saved
    for room, loading in (
        ("typed", f"/{kind} load sigmar"),
        ("pressed", f"press Saved {kind}\npress Load Sigmar"),
    ):
        await table.play(f"in {room}\n{start}\n{loading}")
        assert (await table(f"/{kind} export")).text == listed.text


async def test_a_fleet_brings_its_own_guns_and_none_of_its_damage(table):
    await table.play("""/fleet define-gun carronade ball 12 8 D3 40
        /ship add sloop Wren "1 carronade bow"
        /ship set Wren wounds:1
        /fleet save Scout
        in other
        /fleet load Scout side:Blue""")
    wren = await table.ship("Wren")
    assert (wren.side, wren.wounds, wren.guns[0].machine) == ("Blue", wren.hull.wounds, "carronade")


@KINDS
async def test_they_are_listed_replaced_and_forgotten_by_their_owner(table, kind, scenario):
    await table.refuses(f"/{kind} save One", "to save")
    await table.play(f"/game new {scenario}\n/{kind} preset\n/{kind} save One\n/{kind} save Ones")
    assert "Replaced ONE" in await table(f"/{kind} save ONE")
    await table.refuses(f"/{kind} load One", f"no saved {kind}", f"/{kind} save", by="ben")
    await table.refuses(f"/{kind} load Two", "ONE or Ones")
    assert (await table(f"/{kind} load")).text.count("•") == 2
    left = await table.play("press Forget ONE\npress Confirm and forget")
    assert "• Ones" in left and "• ONE" not in left
    del table.session.shown[-2:]
    await table.refuses("press Load ONE", "“ONE” now")


async def test_a_fleet_that_this_game_does_not_allow_can_be_edited(table):
    await table.play("/game new sea\n/fleet preset\n/fleet save Grand\nin small")
    await table.play("/game new sea points:250\n/game join Red")
    await table.refuses("/fleet load Grand", "250")
    assert "frigate" in (await table.attempt("press Edit")).reply.form.text


async def test_they_are_erased_with_their_owner(table, database):
    await table.play("/fleet preset\n/fleet save Armada\nas ben\n/fleet save Flotilla")
    await erase(database, "ana", "")
    assert (b"Armada" in stored(database), b"Flotilla" in stored(database)) == (False, True)


async def test_only_ones_own_are_completed(server):
    await server.slash("/fleet preset")
    await server.slash("/fleet save Armada")
    (offer,) = await server.ana.autocomplete(server.channel, "fleet load", "name", "arm")
    assert not await server.ben.autocomplete(server.channel, "fleet load", "name", "")
    assert not await server.ana.autocomplete(server.channel, "army load", "name", "")
    await server.slash("/game undo")
    assert "Red's fleet" in (await server.slash(f'/fleet load "{offer["name"]}"')).content
