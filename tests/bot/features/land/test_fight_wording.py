"""What the result of a fight, a shot, a flight or a spell says about it."""

import pytest

from bot.ui.narration import possessive
from rules.land.victory import winning_lead

ARMIES = """/unit add Knights models:5 profile:"8 3 3 3 3 1 5 1 7" traits:cavalry melee:lance
/unit add Guard models:5 side:Blue armour:5 traits:"shield, talisman of protection"
"""


@pytest.mark.parametrize(
    ("charging", "dice", "said", "unsaid"),
    [
        # A 5+ save is 4+ with a hand weapon and shield, and a lance's Strength 5 makes that 6+.
        (
            True,
            "hit:6 wound:6 armour:6",
            ["armour with shield saves 5", "with lance"],
            ["talisman"],
        ),
        (False, "hit:6 wound:6 armour:1 ward:6", ["ward from talisman of protection saves 5"], []),
        (False, "hit:6 wound:1", [], ["shield", "talisman"]),
        (False, "hit:1", [], ["shield", "talisman"]),
    ],
)
async def test_a_rule_for_a_save_is_named_with_that_save(table, charging, dice, said, unsaid):
    await table.play(f"{ARMIES}dice {dice}")
    result = await table(f"/unit fight Knights Guard charging:{charging}")
    assert all(words in result for words in said), result
    assert not any(words in result for words in unsaid), result


async def test_undead_that_crumble_away_are_said_to_be_destroyed(table):
    # One wound is lost by, and so the second of the Ghost's two is taken.
    await table.play(
        """/unit add Men models:1
        /unit add Ghost profile:"4 3 3 3 3 2 1 1 7" traits:undead side:Blue
        dice Men/hit:6 hit:1 wound:6"""
    )
    assert "Ghost crumbles and is destroyed" in await table("/unit fight Men Ghost")


async def test_undead_that_lose_no_model_are_told_their_wounds(table):
    # One wound is lost by, and so one more is taken, of the Ghost's four.
    await table.play(
        """/unit add Men models:1
        /unit add Ghost profile:"4 3 3 3 3 4 1 1 7" traits:undead side:Blue
        dice Men/hit:6 hit:1 wound:6"""
    )
    assert "Ghost crumbles and takes 1 wound" in await table("/unit fight Men Ghost")


@pytest.mark.parametrize(("face", "outcome"), [(3, "does not strike"), (4, "strikes")])
async def test_the_roll_for_a_stupid_units_odd_model_is_shown(table, face, outcome):
    await table.play(
        f"""/game new land
        /weather set Clear
        /unit add Troll traits:stupidity
        /unit add Men 5 side:Blue
        dice stupidity:6
        /turn next
        dice stupidity:{face} hit:1"""
    )
    assert f"of Troll {outcome} ({face}, needs 4+)" in await table("/unit fight Troll Men")


async def test_a_lone_model_who_survives_a_shot_is_not_counted(table):
    await table.play('/unit add Lord profile:"4 3 3 3 3 3 3 1 7"\ndice wound:6')
    result = await table("/unit hit Lord 1 4")
    assert "2/3 wounds left" in result
    assert "1 left" not in result


@pytest.mark.parametrize(("friends", "further"), [(40, False), (24, True)])
async def test_a_flight_says_if_it_went_further_to_find_room(table, friends, further):
    await table.play(
        f"""/game new land map:true
        /weather set Clear
        /unit add Spears 5 width:5 base:25 at:20,10
        /unit add Bows 5 width:5 base:25 at:20,18 side:Blue reaction:flee
        /unit add Horde 25 width:5 base:25 at:20,{friends} side:Blue
        /turn next
        dice flee:3"""
    )
    result = await table("/unit charge Spears Bows")
    assert "Bows flee 6″" in result
    assert "Bows flee." not in result
    assert ("further to find room" in result) == further


async def test_a_comet_takes_a_point_as_its_target_and_a_wizard_part_of_his_name(table):
    await table.play(
        """/game new land map:true
        /weather set Clear
        /unit add "Skink Priest" traits:"character, wizard 1" at:20,10
        /unit add "Skink Archers" 5 width:5 at:30,10
        /unit add Orcs 5 width:5 at:30,40 side:Blue
        /magic spells Skink heavens comet
        /turn next
        dice cast:6"""
    )
    assert "placed at 46,30" in await table("/magic cast Skink Comet 46,30 dice:2")


@pytest.mark.parametrize(("name", "owner"), [("Otto's", "Otto's"), ("Otto", "Otto's")])
def test_a_name_is_made_possessive_once(name, owner):
    assert possessive(name) == owner


async def test_the_lead_that_wins_is_a_whole_number(table):
    # 15% of 2,034 points is 305.1, which a lead of 305 does not reach.
    await table.play("/unit add Men points:2034\n/unit add Orcs side:Blue")
    assert winning_lead(await table.state()) == 306


async def test_a_ward_that_works_once_is_kept_until_it_is_rolled(table):
    await table.play(
        """/rule define Charm "ward 2+, once a battle"
        /unit add Lord traits:Charm
        dice wound:1
        /unit hit Lord 1 4
        dice wound:6 ward:2"""
    )
    assert "the ward from Charm saves 1" in await table("/unit hit Lord 1 4")
    assert "Charm used" in await table("/game status")


async def test_a_banner_that_doubles_the_ranks_is_named_in_the_result(table):
    await table.play(
        """/unit add Guard 20 width:5 traits:"standard, griffon standard"
        /unit add Horde 5 width:5 side:Blue
        dice hit:1"""
    )
    assert "3 ranks, 3 for griffon standard" in await table("/unit fight Guard Horde")
