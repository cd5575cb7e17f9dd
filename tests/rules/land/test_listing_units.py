"""Listing units."""

import pytest

from rules.record import replace


@pytest.mark.parametrize(
    "printed",
    [
        "5 4 4 3 3 1 5 1 8",
        "M5 WS4 BS4 S3 T3 W1 I5 A1 Ld8",
        "M WS BS S T W I A Ld Archer 5 4 4 3 3 1 5 1 8",
        "5/4/4/3/3/1/5/1/8",
        "| 5 | 4 | 4 | 3 | 3 | 1 | 5 | 1 | 8 |",
        "5-4-4-3-3-1-5-1-8",
    ],
)
async def test_a_profile_is_pasted_as_printed(table, printed):
    assert "5 4 4 3 3 1 5 1 8" in await table(f'/unit add Archers 10 "{printed}"')


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('profile:"4 3 3"', "nine whole numbers"),
        ('profile:"4 3 3 3 33 1 3 1 7"', "T must be from 0 to 10"),
        ('profile:"4 3 3 3 -3 1 3 1 7"', "T must be from 0 to 10"),
        ("traits:undeed", "Did you mean undead"),
        ("models:0", "from 1 to"),
        ("ward:9", "from 0 to 6"),
        ("with:Nobody2", "no unit called"),
    ],
)
async def test_a_unit_that_cannot_be_is_refused(table, options, cause):
    await table.refuses(f"/unit add Archers {options}", cause)


async def test_a_unit_is_corrected_in_public_and_removed(table):
    await table.play("/unit add Archers 10 ward:5\n/unit add Hero with:Archers")
    said = await table("/unit set arch high-ground 8 ward:0", "")
    assert "Archers have 8 models instead of 10, lose ward 5+ and are now on high ground" in said
    await table("/unit remove Archers")
    assert (await table("/unit list")).text == "Hero, Red: 1 model; 4 3 3 3 3 1 3 1 7; character"


async def test_wounds_on_a_big_model_are_shown_and_can_be_corrected(table):
    await table('/unit add Treeman profile:"5 5 0 6 6 6 2 5 8" traits:flammable')
    assert "Treeman has 4/6 wounds left" in await table("/fire hits unit:Treeman near:1", "6")
    assert "wounded 4/6" in await table("/unit list")
    assert "has a model at 1/6 wounds" in await table("/unit set Treeman wounds:1")
    await table.refuses("/unit set Treeman wounds:7", "from 1 to 6")


async def test_a_listed_unit_is_asked_about_its_own_weapon(table):
    await table.play("/unit add Archers weapon:longbow\n/unit add Spears")
    assert "may shoot, up to 30″" in await table("/weather shoot unit:Archers")
    await table.refuses("/weather shoot unit:Spears", "Give a weapon")


def test_a_character_with_spears_joins_the_unit_of_that_name(game):
    game('/army import text:"Captain, with Spears; 10 Spears; 10 Guard with Spears"')
    captain, guard = game.unit("Captain"), game.unit("Guard")
    assert (captain.joined, captain.melee) == (game.unit("Spears").id, None)
    assert (guard.joined, guard.melee) == (None, "spear")


def test_a_standing_order_leaves_a_character_in_the_fight_that_his_unit_died_in(game):
    game.play("""/game new land map:true
        /unit add Guard 5 at:30,20 side:Red
        /unit add Captain 1 with:Guard side:Red
        /unit add Horde 20 at:30,26 side:Blue
        /turn next
        /unit charge Guard Horde""")
    guard, captain = game.unit("Guard"), game.unit("Captain")
    alone = replace(captain, front=guard.front, contacts=guard.contacts)
    dead = replace(guard, models=0, contacts=())
    game.state = replace(game.state, units=game.state.units | {guard.id: dead, captain.id: alone})
    game("/unit set Captain pursue:false")
    assert [contact.enemy for contact in game.unit("Captain").contacts] == [game.unit("Horde").id]
