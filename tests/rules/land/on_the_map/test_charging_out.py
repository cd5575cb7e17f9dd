"""A character who charges out of his unit. The Guard charge 8″, and the Hero 12″."""

import pytest

from rules import Refusal
from rules.land.movement import MoveUnit

GUARD = "Guard 10 width:5 at:20,10"
HERO = 'Hero profile:"6 5 3 4 4 2 5 3 8" traits:character with:Guard'
HORDE = "Horde 10 width:5 at:20,22 side:Blue"  # 10″ from the Guard
CHARGE = "/unit charge Hero Horde"


def test_he_charges_alone_with_his_own_movement(game, deploy, pose):
    deploy(GUARD, HERO, HORDE)
    with pytest.raises(Refusal, match="Guard can charge 8″"):
        game("/unit charge Guard Horde")
    game(CHARGE)
    hero, guard = game.unit("Hero"), game.unit("Guard")
    assert (hero.joined, [contact.enemy for contact in hero.contacts]) == (
        None,
        [game.unit("Horde").id],
    )
    assert (pose("Hero"), pose("Guard"), guard.contacts) == ((20, 20.5, 0), (20, 10, 0), ())


def test_his_unit_may_then_move_but_not_charge(game, deploy, pose):
    deploy(GUARD, HERO, HORDE.replace("22", "18"))
    game(CHARGE)
    with pytest.raises(Refusal, match="a character charged out of it"):
        game("/unit charge Guard Horde")
    game(MoveUnit("Guard", "2"))
    assert pose("Guard") == (20, 12, 0)


def test_he_cannot_leave_a_unit_that_has_charged(game, deploy):
    deploy(GUARD, HERO, HORDE.replace("22", "18"), "Wolves 5 at:28,18 side:Blue")
    game("/unit charge Guard Horde")
    with pytest.raises(Refusal, match="Guard already charged"):
        game("/unit charge Hero Wolves")


def test_he_sees_only_what_his_unit_sees(game, deploy):
    deploy(GUARD, HERO, HORDE.replace("20,22", "30,10"))
    with pytest.raises(Refusal, match="outside the front arc"):
        game(CHARGE)


def test_a_failed_charge_takes_him_his_movement_out_of_the_unit(game, deploy, pose):
    deploy(GUARD, HERO, HORDE, "/unit set Horde reaction:flee")
    game(CHARGE, "flee:6")
    assert (game.unit("Hero").joined, pose("Hero")) == (None, (20, 16.5, 0))


def test_he_stays_in_the_unit_if_fear_stops_him(game, deploy):
    deploy(GUARD, HERO, f"{HORDE} traits:fear")
    game(CHARGE, "fear:6")
    assert (game.unit("Hero").joined, game.unit("Hero").front) == (game.unit("Guard").id, None)


def test_a_chariot_charges_with_the_character_who_rides_it(game, deploy):
    deploy('Guard profile:"6 3 3 5 5 4 3 1 7" traits:chariot at:20,10', HERO, HORDE)
    game(CHARGE)
    assert game.unit("Guard").contacts and game.unit("Hero").joined


def test_off_the_map_he_leaves_his_unit_too(game):
    game.play("/unit add Guard 10 width:5\n/unit add Horde 10 width:5 side:Blue")
    game.play(f"/unit add {HERO}\n/turn next\n{CHARGE} distance:10")
    assert game.unit("Hero").contacts and not game.unit("Hero").joined
    assert not game.unit("Guard").contacts


@pytest.mark.parametrize(("horde", "stays"), [("traits:fear", True), ("reaction:flee", False)])
def test_off_the_map_only_a_charge_that_never_starts_leaves_him_in_his_unit(game, horde, stays):
    game.play(f"/unit add Guard 10 width:5\n/unit add Horde 10 side:Blue\n/unit set Horde {horde}")
    game.play(f"/unit add {HERO}\n/turn next")
    game(f"{CHARGE} distance:10", "fear:6 flee:6")
    assert bool(game.unit("Hero").joined) == stays


async def test_his_charge_can_wait_for_the_enemys_answer(table):
    units = "\n".join(f"/unit add {unit} base:25" for unit in (GUARD, HERO, HORDE))
    await table.play(f"""/game new land map:true
        /weather set Clear
        {units}
        /turn next
        /game join Red
        as ben
        /game join Blue
        /turn orders charges:ask
        as ana
        {CHARGE}""")
    assert (await table.unit("Hero")).joined
    await table("press Hold", by="ben")
    assert (await table.unit("Hero")).contacts and not (await table.unit("Guard")).contacts
