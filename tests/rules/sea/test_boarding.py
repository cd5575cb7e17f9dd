"""Squads and gun crews aboard ship, and boarding."""

import pytest

from rules.sea.boarding import BoardingFought, CastOff, Grappled

ALONGSIDE = """/game new sea
    /ship add frigate Raider "1 cannon port"
    /ship add sloop Prize "1 cannon starboard"
    /ship add sloop Escort side:Blue
    /unit add Marines 4 aboard:Raider
    /ship deploy Raider 30,20 E
    /ship deploy Prize 30,23.5 E"""


@pytest.fixture
def game(game):
    game.play(ALONGSIDE)
    return game


@pytest.fixture
async def table(table):
    await table.play(ALONGSIDE)
    return table


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("5", "at most 4 models"),
        *((f"traits:{t}", f"No {t}") for t in ("cavalry", "flyer", "chariot", "large-monster")),
        ("4 unit-strength:4", "Unit Strength 15, gun crews included, and that would make 19"),
        ("side:Red", "Prize is Blue"),
    ],
)
def test_who_may_not_serve_aboard(game, options, cause):
    game.refuses(f"/unit add Extra {options} aboard:Prize", cause)


async def test_squads_cost_points_and_lend_their_leadership(table):
    await table('/unit add Duke 1 "4 6 5 4 4 3 6 4 10" points:90 aboard:Raider')
    assert "Ld 10, 239 points" in await table("/ship show Raider")
    await table("/unit set Duke models:0")
    assert "Ld 8" in await table("/ship show Raider")


def test_a_gun_without_a_crew_cannot_fire(game):
    game.refuses('/unit remove "R1 crew 1"', "stays with its gun")
    game('/unit set "R1 crew 1" models:0')
    game.refuses("/ship fire-broadside Raider Prize", "no gun ready")


async def test_small_arms_between_decks_are_measured_against_skirmishers(table):
    said = await table.play("dice hit:5,4,4,4 wound:3\n/unit shoot Marines Prize weapon:pistol")
    assert "Pistol at 1″" in said
    assert "B1 crew 1: 2 left" in said
    await table("/ship deploy Prize 30,24 E")
    await table.refuses("/unit fight Marines Prize", "1.5″ apart")


def test_a_fight_goes_on_by_itself_and_holds_both_ships_still(game):
    game("/turn next")
    fought = game("/ship board Raider Prize", "hit:1").event(BoardingFought)
    assert (fought.boarders, fought.defenders) == (4, 3)
    for line in ("move Raider 1", "run Prize", "fire-broadside Raider Prize"):
        game.refuses(f"/ship {line}", "grappled")
    game.refuses("/unit shoot Marines Escort weapon:bow", "goes on by itself")
    game.refuses("/ship cut-loose Prize", "only the boarder")
    game("/turn next", "Marines/hit:4,4,4,1 hit:1 wound:4")
    assert game.ship("Prize").fate == "captured"
    assert game.unit("Marines").aboard == game.ship("Raider").id
    assert not game.ship("Raider").grapples


def test_broken_boarders_surrender_and_the_ships_part(game):
    result = game("/ship board Raider Prize", "Marines/hit:1 hit:4,1,1 wound:4 break:3,4")
    assert result.roll("break", by="Marines").needs == 6
    assert game.unit("Marines").models == 0
    assert result.event(CastOff).repelled
    assert not game("/turn next").all_rolls


def test_the_boarder_cuts_loose_but_cannot_charge_twice_in_a_turn(game):
    game("/ship board Raider Prize", "hit:1")
    assert not game("/ship cut-loose Raider Prize").all_rolls
    assert game.unit("Marines").aboard == game.ship("Raider").id
    game.refuses("/ship board Raider Prize", "once this turn")
    game("/ship move Prize 2")


def test_squads_pair_off_fighters_first_and_spare_ones_double_up(game):
    game.play("""/unit add Guards 2 aboard:Prize
        /unit add Cooks 1 aboard:Raider
        /unit add Boys 1 aboard:Raider""")
    result = game("/ship board Raider Prize", "hit:1")
    assert result.event(Grappled).squads == ("Marines", "Cooks", "Boys")
    assert [fight.sides for fight in result.event(BoardingFought).fights] == [
        (("Marines", "Boys"), ("Guards",)),
        (("Cooks",), ("B1 crew 1",)),
    ]


async def test_the_wording_of_a_boarding_that_ends_in_capture(table):
    await table("/turn next")
    said = await table.play("dice hit:1\n/ship board Raider Prize")
    assert "Marines against B1 crew 1: none slain" in said
    assert "4 boarders and 3 defenders left" in said
    await table.refuses("/ship odds Escort Raider", "grappled")
    assert "Prize is captured" in await table.play("dice Marines/hit:4 hit:1 wound:4\n/turn next")


async def test_the_wording_of_a_boarding_that_is_repelled(table):
    said = await table.play("""dice Marines/hit:1 hit:4,1,1 wound:4 break:3,4
        /ship board Raider Prize""")
    assert "Marines surrender (3+4, needs 6 or less)" in said
    assert "repels R1 Raider" in said


async def test_the_wording_of_cutting_loose(table):
    await table.play("dice hit:1\n/ship board Raider Prize")
    assert "squads come home" in await table("/ship cut-loose Raider Prize")


async def test_a_full_ship_can_be_boarded(table):
    await table("/unit add Cook 4 unit-strength:3 aboard:Prize")
    assert "With Marines" in await table.play("dice hit:1\n/ship board Raider Prize")
    assert "Aboard (15 of 15)" in await table("/ship show Prize")


async def test_gun_crews_board_only_when_told(table):
    await table.refuses("/ship board Prize Raider", "only gun crews")
    assert "With B1 crew 1" in await table("press Send the gun crews")


def test_boarders_go_down_with_a_burning_prize(game):
    game("/ship board Raider Prize", "hit:1")
    game("/ship set Prize wounds:1 burning:true")
    game("/turn next", "wound:6")
    assert game.ship("Prize").fate == "sunk"
    assert game.unit("Marines").models == 0


async def test_a_fleet_list_keeps_its_squads(table, tmp_path):
    ogres = '"6 3 2 4 4 3 2 3 7" undead armour:5 weapon:pistol unit-strength:3 points:70'
    await table(f"/unit add Ogres 2 {ogres} aboard:R1")
    before = await table("/fleet export")
    (tmp_path / "fleet.txt").write_bytes(before.reply.files["fleet.txt"])
    assert "219 points" in await table.play(f"in other\n/fleet import file:{tmp_path}/fleet.txt")
    assert (await table("/fleet export")).text == before.text
    assert (await table.unit("Ogres")).size == 3
