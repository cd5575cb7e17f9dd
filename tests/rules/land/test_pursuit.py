"""Restraint, overrun, fresh enemies and captured standards, on the players' own map."""

import pytest

from rules.land.pursuit import Overran

FIGHT = "/unit fight Guard Horde charging:true"
ROUT = "Guard/hit:6,1,1,1,1 hit:1 wound:6 break:6"
SLAUGHTER = "Guard/hit:6 hit:1 wound:6"
BIG, SMALL = "20 width:5", "5 width:5"


@pytest.mark.parametrize(
    ("guard", "dice", "tests", "pursuits"),
    [
        ("", "", 0, 1),
        ("pursue:false", "restrain:3,4", 1, 0),
        ("pursue:false", "restrain:4,4", 1, 1),
        ("pursue:false traits:hatred", "", 0, 1),
        ("pursue:false traits:frenzy", "", 0, 1),
    ],
)
def test_holding_back_takes_a_test(game, list_units, guard, dice, tests, pursuits):
    list_units(f"{BIG} {guard}", SMALL)
    outcome = game(FIGHT, f"hit:1 break:6 {dice}")
    assert (len(outcome.rolls("restrain")), len(outcome.rolls("pursue"))) == (tests, pursuits)


def test_a_unit_behind_a_defended_obstacle_holds_back_with_no_test(game, list_units):
    game("/terrain add hedge name:Hedge")
    list_units(SMALL, f"{BIG} pursue:false inside:Hedge")
    outcome = game(FIGHT, "hit:1 break:6")
    assert outcome.rolls("flee", "Guard")
    assert not (outcome.rolls("restrain") or outcome.rolls("pursue"))


@pytest.mark.parametrize(
    ("guard", "overruns"),
    [
        ("", True),
        ("pursue:false", False),
        ("pursue:false traits:hatred", False),
        ("pursue:false traits:frenzy", True),
    ],
)
def test_an_overrun_follows_the_standing_order(game, list_units, guard, overruns):
    list_units(f"{SMALL} {guard}", SMALL)
    outcome = game(FIGHT, SLAUGHTER)
    assert bool(outcome.events(Overran)) == overruns
    assert not outcome.rolls("restrain")


def test_there_is_no_overrun_after_the_first_round(game, list_units):
    list_units(SMALL, SMALL, "/turn next")
    game(FIGHT, "hit:1 break:1")
    game("/turn next")
    assert not game("/unit fight Horde Guard", SLAUGHTER).rolls("pursue")
    assert not game.unit("Horde").models


def test_players_record_a_pursuit_into_a_fresh_enemy(game, list_units):
    list_units(BIG, SMALL, f"/unit add Fresh {SMALL} side:Blue", "/turn next")
    order = "/unit pursue Guard Fresh face:flank"
    game.refuses(order, "has not just pursued")
    game(FIGHT, ROUT)
    game(order)
    guard = game.unit("Guard")
    assert (guard.contacts[0].face, guard.pursued_in) == ("flank", game.state.turn)
    game.refuses(order, "in a fight")


@pytest.mark.parametrize(
    ("guard", "dice", "captured"),
    [
        ("", f"{ROUT} flee:6 pursue:1", True),
        ("", f"{ROUT} flee:1 pursue:6", True),
        ("pursue:false", f"{ROUT} restrain:1", False),
        ("pursue:false", SLAUGHTER, True),
    ],
)
def test_a_standard_is_captured_by_pursuit_or_a_wipe_out(game, list_units, guard, dice, captured):
    list_units(f"{BIG} {guard}", f"{SMALL} traits:standard")
    game(FIGHT, dice)
    horde = game.unit("Horde")
    expected = ((horde.id,), ("standard",)) if captured else ((), ())
    assert (game.unit("Guard").captured_standards, horde.lost_rules) == expected


@pytest.mark.parametrize(
    ("dice", "captured"),
    [("hit:1 break:6 flee:6 pursue:1", 0), ("hit:1 break:6 flee:1 pursue:6", 1), (SLAUGHTER, 1)],
)
def test_a_battle_standard_falls_only_with_its_bearer(game, list_units, dice, captured):
    list_units(BIG, 'width:1 traits:"character, battle standard"')
    game(FIGHT, dice)
    assert len(game.unit("Guard").captured_standards) == captured


@pytest.mark.parametrize("dice", ["Fresh/hit:6 hit:1 wound:6", "hit:1 break:6 flee:1 pursue:6"])
def test_a_captor_that_is_destroyed_gives_up_its_standards(game, list_units, dice):
    fresh = f"/unit add Fresh {BIG} side:Blue"
    list_units(SMALL, f"{SMALL} traits:standard", fresh, "/turn next")
    game(FIGHT, SLAUGHTER)
    game("/turn next")
    assert game.unit("Guard").captured_standards
    game("/unit fight Fresh Guard charging:true", dice)
    assert (game.unit("Guard").models, game.unit("Guard").captured_standards) == (0, ())


async def test_the_reply_tells_of_restraint_and_a_captured_standard(table, field):
    await field(f"{BIG} pursue:false", f"{SMALL} traits:standard", "/unit add Rest side:Blue")
    said = await table.attempt(FIGHT, "hit:1 break:6 restrain:6 flee:6 pursue:1")
    assert "Guard fail to hold back (6+6, needs 7 or less)" in said
    assert "Guard capture Horde's standard" in said
    assert "/unit pursue" in said


def test_between_rivals_a_fresh_enemy_waits_for_allow(game, list_units):
    game("/game new land")
    list_units(BIG, SMALL, f"/unit add Fresh {SMALL} side:Blue")
    game.play("/game join Red\nas ben\n/game join Blue\n/game ready\nas ana")
    game("/game ready", "roll-off:6,1")
    game(FIGHT, ROUT)
    game("/unit pursue Guard Fresh")
    assert not game.unit("Guard").contacts
    game.allow()
    assert game.unit("Guard").contacts
