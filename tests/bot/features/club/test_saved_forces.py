"""A player's own fleets and armies, kept under a name."""

import pytest

from bot.service.erasing import erase
from rules.core.limits import LIMITS
from tests.bot.gateway.test_erasure import stored
from tests.support.server import answer

KINDS = pytest.mark.parametrize(("kind", "scenario"), [("fleet", "sea"), ("army", "land")])


@KINDS
async def test_a_saved_force_comes_back_as_it_was_in_another_channel(table, kind, scenario):
    start = f"/game new {scenario}\n/game join Red"
    listed = await table.play(f"{start}\n/{kind} preset\n/{kind} export")
    saved = await table(f'/{kind} save "Sigmar’s Own"')
    assert saved.reply.private and "Saved Sigmar's Own" in saved
    for room, loading in (
        ("typed", f"/{kind} load sigmar"),
        ("pressed", f"press All options\npress Saved {kind}\npress Load Sigmar"),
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


async def names(table, side):
    return [ship.name for ship in (await table.state()).platforms.values() if ship.side == side]


@KINDS
async def test_a_saved_force_replaces_the_one_that_a_rematch_kept(table, kind, scenario):
    await table.play(f"""/game new {scenario}
        /game join Red
        /{kind} preset
        /{kind} save Mine
        as ben
        /game join Blue
        /{kind} preset
        as ana
        /game ready
        as ben
        /game ready
        /game end
        press Confirm
        press Rematch
        as ana""")
    before = await table.state()
    assert "in place of" in await table(f"/{kind} load Mine")
    after = await table.state()
    assert (len(after.ships), len(after.units)) == (len(before.ships), len(before.units))
    kept = {unit.side for key, unit in after.units.items() if key in before.units}
    assert kept == {"Blue"}


async def test_names_that_others_have_are_told_apart_and_saved_as_they_were(table):
    long = "W" * LIMITS.name_length
    listed = f"sloop Hammer; sloop Blue Hammer; sloop {long}; sloop Tern"
    await table.play(f"/game new sea\nas ben\n/game join Blue\n/fleet import “{listed}”")
    await table.play("/fleet save Mine\n/ship remove Tern\n/ship remove B2\n/ship add sloop Gull")
    await table.play("as ana\n/game join Red\n/fleet import “sloop Gull; sloop Tern”")
    assert await names(table, "Red") == ["Red Gull", "Tern"]
    assert '"Gull"' in await table("/fleet export")

    said = await table("/fleet load Mine", by="ben")
    assert "Named so as to tell them apart: Blue Tern" in said
    assert await names(table, "Blue") == ["Hammer", "Blue Hammer", long, "Blue Tern"]
    await table.play("as cal\n/game join Blue\nas ben\npress Allow\nas cal")
    await table(f"/fleet import “sloop hammer; sloop {long}”")
    assert (await names(table, "Blue"))[4:] == ["hammer 2", f"{long[:-2]} 2"]
    await table.refuses("/fleet import “sloop Wren; sloop Wren”", "already on the table")


async def test_a_refused_fleet_leaves_the_old_one_and_replaces_it_once_edited(server):
    for line in ("/game new sea", "/fleet preset", "/fleet save Grand"):
        await server.slash(line)
    server.channel = server.guild.create_text_channel("small")
    for line in ("/game new sea points:250", "/game join Red", "/fleet preset"):
        await server.slash(line)
    refused = await server.slash("/fleet load Grand")
    for text in ("canoe Wren", "sloop Wren"):
        assert refused.ephemeral
        box = await server.ana.click(refused, label="Edit")
        refused = answer(await server.ana.submit_modal(box, {"text": text}))
    state = await server.dispatcher.state_of(str(server.channel.id))
    assert [ship.name for ship in state.ships.values()] == ["Wren"]


async def test_at_an_open_table_the_side_to_replace_must_be_named(table):
    await table.play("/ship add sloop Wren\n/fleet save One\n/fleet load One")
    assert await names(table, "Blue") == ["Blue Wren"]
    await table.refuses("/fleet load One", "which one this replaces")
    await table.play("/ship add sloop Tern side:Red\n/fleet load One side:Red")
    assert await names(table, "Red") == ["Wren"]
    await table.play("/fleet import “sloop Gull” side:Red\n/fleet save Two side:Red")
    await table.play(
        "/ship remove R1\n/ship remove Gull\n/ship add sloop Tern side:Red\n/turn next"
    )
    await table("/fleet load Two side:Red")
    assert await names(table, "Red") == ["Tern", "Wren", "Gull"]
