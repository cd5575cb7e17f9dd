"""A land turn by buttons, on the players' own map."""

import pytest

from bot.ui.fitting import rows_of
from rules import Dice, Player, Refusal, apply, sealed
from rules.combat.fire_hits import FireHits
from rules.core.permissions import Viewpoint
from rules.land.charges import UnitCharge
from rules.land.close_combat import UnitFight
from rules.land.declared_hits import UnitHit
from rules.land.shooting import UnitShoot
from rules.land.typed_attacks import read_fire_hits, read_hits, read_shot
from tests.support.buttons import newest_message, primary_button_of
from tests.support.legal_orders import legal_orders
from tests.support.server import answer

LISTS = """/game new land
/terrain add woods Copse
/unit add Archers 10 weapon:bow width:5
/unit add Knights 5 width:5
/unit add Orcs 20 side:Blue width:5 traits:unbreakable inside:Copse"""


@pytest.fixture
async def battle(table):
    """ana (Red) against ben (Blue), in Red's first turn."""
    await table.play(f"""{LISTS}
        /game join Red
        as ben
        /game join Blue
        /game ready
        as ana
        dice 6 1
        /game ready""")
    return table


async def choose(server, label):
    message = newest_message(server)
    menus = (component for row in message.components for component in row.children)
    offered = ((menu, option) for menu in menus for option in getattr(menu, "options", ()))
    menu, option = next(choice for choice in offered if choice[1].label == label)
    return await server.ana.select(message, [option.value], custom_id=menu.custom_id)


async def open_panel(server, *lines):
    for line in (*LISTS.splitlines(), *lines, "/turn next"):
        record = await server.slash(line)
    await server.click(record, "Play my turn")
    return record


async def test_a_shot_is_picked_with_its_range_and_goes_on_the_record(battle):
    await battle.play(
        "press Play my turn\npress Go to the shots\npress Archers\npress Shoot at Orcs"
    )
    # BS 3 needs 4+, and 6+ at long range into soft cover.
    said = await battle("press Long, soft cover", "5 5 5 5 6 4")
    assert (said.reply.recorded, (await battle.unit("Orcs")).models) == (True, 19)
    assert primary_button_of(said).label == "End turn"


async def test_the_weather_takes_long_range_off_the_page(table):
    await table.play(f'{LISTS}\n/weather set "High Winds"\n/turn next\npress Play my turn')
    said = await table.play("press Go to the shots\npress Archers\npress Shoot at Orcs")
    assert "Short: up to 12″" in said.buttons
    assert not any("Long" in label for label in said.buttons)


async def test_blue_leads_from_a_charge_through_its_fight_to_the_end_of_the_turn(battle):
    await battle.play("press Play my turn\npress Knights\npress Charge Orcs\npress Into the flank")
    said, pressed = await battle("press Flank, 7″", ""), []
    assert (await battle.unit("Knights")).contacts[0].face == "flank"
    while (await battle.state()).turn == 1:
        pressed.append(primary_button_of(said).label)
        said = await battle(f"press {pressed[-1]}")
    assert pressed == [
        "No more charges",
        "I have moved",
        "Fight: Knights v Orcs",
        "End turn",
    ]


async def test_an_unfought_fight_warns_once_in_private(battle):
    await battle("/unit charge Knights Orcs")
    said = await battle.attempt("/turn next")
    assert (said.reply.private, "Knights against Orcs" in said) == (True, True)
    assert (
        primary_button_of(await battle("press On to the fights")).label == "Fight: Knights v Orcs"
    )
    assert "Blue's turn" in await battle("/turn next")


async def test_a_waiting_player_sets_standing_orders_and_answers_a_fire(battle):
    await battle("/unit hit Copse 1 4 flaming:true")
    await battle("press Allow", "6", by="ben")
    await battle.play("as ben\n/game status\npress My units\npress Orcs")
    said = await battle("press Do not pursue", "")
    assert not any(word in label for label in said.buttons for word in ("Charge ", "Flee"))
    await battle.play("press Fire hits…\npress None in reach")
    orcs = await battle.unit("Orcs")
    assert (orcs.pursues, orcs.models, orcs.inside) == (False, 20, None)


async def test_a_unit_stays_in_hand_while_it_is_placed_and_tested(battle):
    await battle.play("press Play my turn\npress All units\npress Archers\npress Where it stands")
    await battle.play("press Beside Copse\npress Where it stands")
    said = await battle("press High ground")
    assert "on high ground, beside Copse" in said.reply.panel.text
    assert (await battle("press Leadership test", "3 4")).reply.dice == [3, 4]


async def test_thirty_units_a_side_can_all_be_picked(table):
    for side in ("Red", "Blue"):
        await table(f'/army import "{"; ".join([f"5 {side} Bows (bow)"] * 30)}" side:{side}')
    await table.play("/turn next\npress Play my turn\npress Go to the shots\npress More choices")
    said = await table("press Red Bows 30")
    assert len(rows_of(said.reply.buttons)) == 2
    await table.play("press More choices\npress Shoot at Blue Bows 30")
    assert "Red Bows 30 shoot at Blue Bows 30" in await table("press Short:")


async def test_an_unknown_weapon_is_asked_about_in_the_panel(server):
    record = await open_panel(server, "/unit set Knights weapon:blunderbuss")
    await choose(server, "Go to the shots")
    await choose(server, "Shoot with Knights")
    box = await choose(server, "Shoot at Orcs")
    asked = answer(await server.ana.submit_modal(box, {"text": '10", hard cover'}))
    assert "What sort of weapon" in asked.content
    await server.ana.click(asked, label="Ordinary")
    assert newest_message(server).id == asked.id
    assert newest_message(server, server.ben).id == record.id
    state = await server.dispatcher.state_of(str(server.channel.id))
    assert [unit.name for unit in state.units.values() if unit.this_turn.has_shot] == ["Knights"]


async def test_a_spell_is_typed_in_a_box_and_a_slip_can_be_edited(server):
    await open_panel(server)
    await choose(server, "All units")
    await server.click(newest_message(server), "Spell or breath")
    box = await choose(server, "Hit Orcs")
    refused = answer(await server.ana.submit_modal(box, {"text": "2D6 S4 flamming"}))
    assert "cannot place “flamming”" in refused.content
    assert "Back" in [button["label"] for row in refused.components for button in row["components"]]
    box = await server.ana.click(refused, label="Edit")
    await server.ana.submit_modal(box, {"text": "Fireball 2D6 S4 flaming"})
    assert all(
        word in newest_message(server, server.ben).content
        for word in ("Fireball strikes Orcs", "Copse")
    )


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("7,5 in.", UnitShoot(1, 2, 7.5)),
        ("Moved, 8 models, 14″ in soft cover", UnitShoot(1, 2, 14, None, True, "soft", 8)),
        ("range: 1ft, didn’t move, no cover", UnitShoot(1, 2, 12)),
        ("Fireball 2D6 S4", UnitHit(2, "2d6", 4, label="Fireball")),
        ("2D6 S4 flaming Fireball", UnitHit(2, "2d6", 4, True, label="Fireball")),
        ("Hand of Gork, D6 S5", UnitHit(2, "d6", 5, label="Hand of Gork")),
        ("2d6 s4", UnitHit(2, "2d6", 4)),
        ("D6+1 Strength 5 hits, no armor save", UnitHit(2, "d6+1", 5, no_armour=True)),
        (
            "Breath: D3 wounds, 6 hits at S3, flaming",
            UnitHit(2, "6", 3, True, False, "d3", "Breath"),
        ),
        ("2 near and 3 inside", FireHits(3, 2, unit=2)),
    ],
)
def test_what_is_stated_is_read(typed, order):
    assert read(type(order), typed) == order


def read(kind, typed):
    readers = {UnitHit: read_hits, FireHits: read_fire_hits}
    return read_shot(1, 2, typed) if kind is UnitShoot else readers[kind](2, typed)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(
            (UnitShoot, typed)
            for typed in ("30cm", "12 14", "-3", "12 cover", "long", "9 never moved")
        ),
        *((UnitHit, typed) for typed in ("2D6", "S4", "2.5 S4", "2D6 S4 -1", "3 S4 S5")),
        *((UnitHit, f"2D6 S4 {slip}") for slip in ("Flamming", "No Armr", "fire", "Noarmour")),
        *((UnitHit, typed) for typed in ("Flamng 2D6 S4", "Fireball falming 2D6 S4")),
        *((FireHits, typed) for typed in ("3", "3 inside 2")),
    ],
)
def test_what_is_unclear_is_refused(kind, typed):
    with pytest.raises(Refusal):
        read(kind, typed)


async def test_every_legal_order_on_land_is_accepted(table):
    await table.play("/game new raid\n/army preset\n/army preset\n/turn next")
    state, player, kinds = await table.state(), Player("ana", "ana"), set()
    for step in range(40):
        listed = list(legal_orders(Viewpoint(state, player)))
        kinds |= set(map(type, listed))
        after = [apply(state, choice, Dice(sealed("", str(step))), player)[0] for choice in listed]
        state = after[step * 7 % max(1, len(after) - 1)]
        if state.result:
            break
    assert kinds >= {UnitShoot, UnitCharge, UnitFight}


async def test_status_says_what_is_left_and_how_both_armies_stand(battle):
    await battle("/unit charge Knights Orcs")
    await battle("/unit set Archers models:7")
    said = await battle("/game status")
    assert "Can still charge: Archers." in said
    assert "To fight: Knights against Orcs." in said
    assert all(words in said for words in ("Archers: 7 of 10 models", "fighting Knights"))


async def test_each_distance_of_a_charge_shows_its_odds(table):
    await table.play("""/game new land
        /weather set Clear
        /unit add Guard 1 width:1
        /unit add Ghost 1 "4 3 3 3 3 2 3 0 7" fear side:Blue width:1
        /turn next""")
    said = await table.play("press Play my turn\npress Guard\npress Charge Ghost")
    choice = next(button for button in said.reply.buttons if button.label == "Front, 3″")
    # A fear test on 7, then 4+ to hit and to wound, then a break test on 6.
    assert choice.about == "58% to arrive, 15% to win, 9% to break them (after fear)"
