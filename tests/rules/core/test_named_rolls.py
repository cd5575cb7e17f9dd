"""Every roll says what it is for, and a test or a player can name its faces."""

import json

from bot.features.game.export import verify

ARMIES = "/unit add Knights 3 armour:5\n/unit add Orcs 4 side:Blue ward:6"


def test_a_units_own_faces_win_over_everyones_and_a_list_starts_again(game):
    game.play(ARMIES)
    result = game("/unit fight Knights Orcs", "hit:1 knights/hit:6,4 wound:1 never-rolled:3")
    assert result.roll("hit", by="Knights").faces == (6, 4, 6)
    assert result.roll("hit", by="Orcs").faces == (1, 1, 1, 1)
    assert result.roll("wound", by="Knights").needs == 4


def test_a_save_is_by_the_defender_and_a_test_needs_its_highest_total(game):
    game.play(ARMIES)
    result = game(
        "/unit fight Knights Orcs charging:true", "hit:1 Knights/hit:6 wound:6,1,1 ward:1 break:3"
    )
    assert result.roll("ward").by == "Orcs"
    assert (result.roll("break", by="Orcs").faces, result.roll("break").needs) == ((3, 3), 6)


def test_a_re_roll_is_an_entry_of_its_own(game):
    first, again = game('/roll "2d6 4+ reroll fails"', "roll:1,5").rolls("roll")
    assert (first.faces, first.reroll, again.faces, again.reroll) == ((1, 5), False, (1,), True)


async def test_an_export_has_the_rolls_and_verifies_all_but_those_named(table):
    await table.play(f"{ARMIES}\ndice Knights/hit:6\n/unit fight Knights Orcs charging:true")
    await table.play("/game end\npress Confirm")
    (file,) = (await table("/game export")).reply.files.values()
    text = bytes(file).decode()
    named = {"for": "hit", "by": "Knights", "faces": [6, 6, 6], "needs": 4, "by_hand": True}
    assert json.loads(text)["entries"][2]["rolls"][0] == named
    assert "3 more dice were entered by hand" in verify(text)


async def test_faces_that_cannot_be_read_are_refused(table):
    said = await table.session.run("dice hit:six")
    assert not said.ok and "`dice hit:6`" in said.text
