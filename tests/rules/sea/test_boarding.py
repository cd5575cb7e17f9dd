"""Crews and boarding."""

import pytest


@pytest.fixture(autouse=True)
async def alongside(table):
    await table.play("""/game new sea
        /ship add frigate Raider "1 cannon port"
        /ship add sloop Prize "1 cannon starboard"
        /ship add sloop Escort side:Blue
        /unit add Marines 4 aboard:Raider
        /ship deploy Raider 30,20 E
        /ship deploy Prize 30,23.5 E""")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("5", "at most 4 models"),
        *((f"traits:{t}", f"No {t}") for t in ("cavalry", "flyer", "chariot", "large-monster")),
        ("4 unit-strength:4", "Unit Strength 15, gun crews included, and that would make 19"),
        ("side:Red", "Prize is Blue"),
    ],
)
async def test_who_may_not_serve_aboard(table, options, cause):
    await table.refuses(f"/unit add Extra {options} aboard:Prize", cause)


async def test_squads_cost_points_and_lend_their_leadership(table):
    await table('/unit add Duke 1 "4 6 5 4 4 3 6 4 10" points:90 aboard:Raider')
    assert "Ld 10, 239 points" in await table("/ship show Raider")
    await table("/unit set Duke models:0")
    assert "Ld 8" in await table("/ship show Raider")


async def test_a_gun_without_a_crew_cannot_fire(table):
    await table.refuses('/unit remove "R1 crew 1"', "stays with its gun")
    await table('/unit set "R1 crew 1" models:0')
    await table.refuses("/ship fire-broadside Raider Prize", "no gun ready")


async def test_small_arms_between_decks_are_measured_against_skirmishers(table):
    said = await table("/unit shoot Marines Prize weapon:pistol", "5 4 4 4 3")
    assert "Pistol at 1″" in said
    assert "B1 crew 1: 2 left" in said
    await table("/ship deploy Prize 30,24 E")
    await table.refuses("/unit fight Marines Prize", "1.5″ apart")


async def test_a_fight_goes_on_by_itself_and_holds_both_ships_still(table):
    await table("/turn next")
    assert "4 boarders and 3 defenders left" in await table("/ship board Raider Prize", "1 " * 7)
    for line in ("move Raider 1", "run Prize", "fire-broadside Raider Prize", "odds Escort Raider"):
        await table.refuses(f"/ship {line}", "grappled")
    await table.refuses("/unit shoot Marines Escort weapon:bow", "goes on by itself")
    await table.refuses("/ship cut-loose Prize", "only the boarder")
    said = await table("/turn next", "4 4 4 1 4 4 4  1 1 1")
    assert "Prize is captured" in said
    assert (await table.unit("Marines")).aboard == (await table.ship("Raider")).id
    assert not (await table.ship("Raider")).grapples


async def test_broken_boarders_surrender_and_the_ships_part(table):
    said = await table("/ship board Raider Prize", "1 1 1 1  4 1 1 4  3 4")
    assert "Marines: the unit surrenders (3+4, needs 6 or less)" in said
    assert "repels R1 Raider" in said
    await table("/turn next", "")


async def test_the_boarder_cuts_loose_but_cannot_charge_twice_in_a_turn(table):
    await table("/ship board Raider Prize", "1 " * 7)
    assert "squads come home" in await table("/ship cut-loose Raider Prize", "")
    await table.refuses("/ship board Raider Prize", "once this turn")
    await table("/ship move Prize 2")


async def test_squads_pair_off_fighters_first_and_spare_ones_double_up(table):
    await table.play("""/unit add Guards 2 aboard:Prize
        /unit add Cooks 1 aboard:Raider
        /unit add Boys 1 aboard:Raider""")
    said = await table("/ship board Raider Prize", "1 " * 11)
    assert "Marines and Boys against Guards: 0 boarding and 0 defending slain" in said
    assert "Cooks against B1 crew 1" in said


async def test_a_full_ship_can_be_boarded(table):
    await table("/unit add Cook 4 unit-strength:3 aboard:Prize")
    assert "With Marines" in await table("/ship board Raider Prize", "1 " * 11)
    assert "Aboard (15 of 15)" in await table("/ship show Prize")


async def test_gun_crews_board_only_when_told(table):
    await table.refuses("/ship board Prize Raider", "only gun crews")
    assert "With B1 crew 1" in await table("press Send the gun crews")


async def test_boarders_go_down_with_a_burning_prize(table):
    await table("/ship board Raider Prize", "1 " * 7)
    await table("/ship set Prize wounds:1 burning:true")
    assert "Prize is sunk" in await table("/turn next", "6")
    assert (await table.unit("Marines")).models == 0


async def test_a_fleet_list_keeps_its_squads(table, tmp_path):
    ogres = '"6 3 2 4 4 3 2 3 7" undead armour:5 weapon:pistol unit-strength:3 points:70'
    await table(f"/unit add Ogres 2 {ogres} aboard:R1")
    before = await table("/fleet export")
    (tmp_path / "fleet.txt").write_bytes(before.reply.files["fleet.txt"])
    assert "219 points" in await table.play(f"in other\n/fleet import file:{tmp_path}/fleet.txt")
    assert (await table("/fleet export")).text == before.text
    assert (await table.unit("Ogres")).size == 3
