"""Text that must be read as it was meant, or refused with the part that could not be placed."""

import pytest

from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules.board.courses import parse_course, write_short_course
from rules.board.positions import parse_pose
from rules.combat.charge_weather import ChargeJudged
from rules.core.pieces import Pose
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.sea.fleets.importing import ImportFleet


@pytest.mark.parametrize(
    ("line", "name", "length"),
    [
        ("hedge Quickset 7½″", "Quickset", 7.5),
        ("woods Oakwood 11,5″", "Oakwood", 11.5),
        ("woods Pinewood 10, tinder", "Pinewood", 10),
        ("hedge North 1ft", "North", 12),
        ("hedge North 1′ 6″", "North", 18),
        ("hedge North seven and a half inches", "North", 7.5),
        ("hedge North 4.5", "North", 4.5),
        ("hedge North (9)", "North", 9),
        ("hedge North 2", "North 2", 6),
        ("tavern Two Feet Inn", "Two Feet Inn", 4),
        ("Horse Barn", "Horse Barn", 4),
    ],
)
def test_a_length_never_ends_up_in_a_name(game, line, name, length):
    game(f'/terrain add "{line}"')
    sections = game.state.sections.values()
    assert {section.piece for section in sections} == {name}
    assert sum(section.length for section in sections) == length


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("huose Mill", "house Mill"),
        ("Hegde North", "hedge North"),
        ("hedge North 6″ 7″", '7"'),
        ("woods Oak 12x3", "12x3"),
        ("woods 12 Oakwood", "its length"),
        ("hedge North 11/2″", "11/2"),
        ("hedge North 30cm", "metric"),
        ("woods Oak, dense", "dense"),
    ],
)
async def test_terrain_that_cannot_be_placed_is_named(table, line, cause):
    await table.refuses(f'/terrain add "{line}"', cause)


async def test_a_length_beside_other_options_is_still_a_length(table):
    await table('/terrain add "woods Oak 12″" category:wet')
    assert [each.label for each in (await table.state()).sections.values()] == ["Oak 1", "Oak 2"]
    await table.refuses('/terrain add "woods Elm 12″" length:3', "twice")


async def test_a_list_tells_all_its_faults_and_what_it_passed_over(table):
    said = await table.refuses(
        '/terrain add "huose Mill; hedge near Mill; wagon; fence near Nowhere"', "3 faults"
    )
    assert [line[:6] for line in said.text.splitlines()[:3]] == ["Line 1", "Line 3", "Line 4"]
    assert "“Terrain:” and “# mine”" in await table('/terrain add "Terrain:; hedge; # mine"')
    await table.refuses(
        '/fleet import "slop Wren; frigate Hammer; sloop Tern: 3 cannon"', "Line 1", "Line 3"
    )


@pytest.mark.parametrize(
    ("text", "name", "guns"),
    [
        ("#1 frigate Hammer: 2 cannon", "Hammer", 2),
        ("sloop Wren no guns", "Wren", 0),
        ("sloop Wren unarmed", "Wren", 0),
        ("sloop Wren Ld nine one cannon", "Wren", 1),
        ("dreadnought Bellows 1,075 pts", "Bellows", 10),
        ("Navy Pride (frigate)", "Navy Pride", 4),
        ("frigate Fleet Street", "Fleet Street", 4),
        ("Frigate Squadron; sloop Loose Cannon", "Loose Cannon", 2),
        ("sloop Wren cannon", "Wren", 1),
        ("sloop Five Points", "Five Points", 2),
        (
            "My fleet; frigate Hammer; - 2 cannon port (200 pts); - bolt thrower bow; - Ld 9",
            "Hammer",
            3,
        ),
    ],
)
async def test_a_listed_ship_gets_its_own_name_and_guns(table, text, name, guns):
    await table(f'/fleet import "{text}"')
    (ship,) = (await table.state()).ships.values()
    assert (ship.name, len(ship.guns)) == (name, guns)


@pytest.mark.parametrize(
    ("typed", "course"),
    [
        ("2,5", "2.5"),
        ("2¾, port 45,4", "2.75 p45 4"),
        ("1ft then 22,5° starboard", None),
        ("half a foot, starboard 22,5°", "6 s22.5"),
        ("six, port forty-five, four", "6 p45 4"),
        ("6,45 port", None),
        ("1.5.2", None),
    ],
)
def test_a_course_is_read_or_refused(typed, course):
    if course:
        assert write_short_course(parse_course(typed)) == course
    else:
        with pytest.raises(Refusal):
            parse_course(typed)


@pytest.mark.parametrize(
    ("typed", "pose"),
    [
        ("30,5 20", Pose(30, 5, 20)),
        ("30,5 20,5", Pose(30.5, 20.5, 0)),
        ("30,5, 20,5 NE", Pose(30.5, 20.5, 45)),
        ("30½, 2ft", Pose(30.5, 24, 0)),
    ],
)
def test_a_comma_parts_a_position_wherever_it_can(typed, pose):
    assert parse_pose(typed, None, 0) == pose


async def test_random_attacks_are_rolled_for_each_model_as_it_strikes(table):
    assert "D3+1" in await table('/unit add Horrors 2 "4 3 0 4 5 3 9 d3 + 1 10"')
    await table('/unit add Wall profile:"1 3 0 3 3 1 1 0 7" side:Blue')
    # A 1 and a 6 give 2 and 4 Attacks.
    assert "rolled 2, 4" in await table.play(
        "dice characteristic:1,6 hit:1\n/unit fight Horrors Wall"
    )


def test_each_random_attack_rolls_to_hit(game):
    game('/unit add Horrors 2 "4 3 0 4 5 3 9 d3 + 1 10"')
    game('/unit add Wall profile:"1 3 0 3 3 1 1 0 7" side:Blue')
    result = game("/unit fight Horrors Wall", "characteristic:1,6 hit:1")
    assert (result.dice("characteristic"), result.dice("hit", by="Horrors")) == (2, 2 + 4)


def test_a_random_movement_is_rolled_once_a_turn_and_not_doubled(game):
    game('/unit add Beast profile:"M3D6 WS3 BS1 S5 T5 W4 I3 A2 Ld6"')
    first = game("/weather charge unit:Beast distance:9", "characteristic:2,3,4")
    assert first.event(ChargeJudged).allowed
    second = game("/weather charge unit:Beast distance:10")
    assert not second.event(ChargeJudged).allowed
    assert not second.all_rolls


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ("4 3 3 3 3 1 3 Special 1 7", "special"),
        ("4 3 3 (+3) 3 1 3 1 7", "+"),
        ("4 3 3 3 3 1 3 1 7 heavy armour", "heavy"),
        ("4 3 3 3 3 D6 3 1 7", "Wounds"),
    ],
)
async def test_a_profile_that_says_more_is_refused(table, profile, cause):
    await table.refuses(f'/unit add Odd profile:"{profile}"', cause)


async def test_labelled_characteristics_go_where_their_labels_say(table):
    said = await table('/unit add Orcs profile:"WS2 BS3 M4 S5 T6 W1 I7 A8 Ld9"')
    assert "4 2 3 5 6 1 7 8 9" in said


async def test_several_things_are_tested_in_order_or_not_at_all(table):
    said = await table('/fire ignite "Barn, hedge"', "3 3")
    assert all(words in said for words in ("Barn does not catch", "Hedge catches"))
    await table.refuses('/fire ignite "fence and Barn"', "one test")
    await table.refuses('/fire ignite "fence, wagon"', "wagon")
    assert "Wagon catches" in await table("press Tinder", "3 3")
    assert "Rose and Crown Inn" in await table('/fire ignite "Rose and Crown Inn"', "1")


async def test_an_edited_crew_and_a_renamed_battery_survive_export(table):
    await table.play("""/game new harbour
        /ship add sloop Wren "2 cannon" Blue
        /unit set "B1 crew 2" models:2 name:Veterans profile:"4 3 5 3 3 1 3 1 9" weapon:pistol
        /battery add mortar
        /ship set B3 name:Fort leadership:9""")
    exported = (await table("/fleet export Blue")).text
    await table.play("in other\n/game new harbour")
    await table.dispatcher.handle(
        Caller(Player("ana", "ana"), table.session.channel), Press(ImportFleet(exported, "Blue"))
    )
    crew = await table.unit("Veterans")
    assert (crew.models, crew.profile.ballistic_skill, crew.weapon) == (2, 5, "pistol")
    assert (await table.ship("Fort")).leadership == 9
