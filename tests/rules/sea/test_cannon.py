"""Cannon broadsides at a stated range."""

import pytest

FIRE = "/ship fire-broadside Hammer Gull facing:port"


@pytest.fixture(autouse=True)
async def two_frigates(table):
    await table('/ship add frigate Hammer guns:"1 cannon port, 1 great cannon starboard"')
    await table("/ship add frigate Gull")


# At 12″ a frigate's far side is at 15″, so the gunner guesses 5″.
@pytest.mark.parametrize(
    ("dice", "story", "left"),
    [
        ("4 2 5", "lands at 13″ and hits", 12),
        ("5 1", "does not wound (1, needs 2+)", 15),
        ("1 3 2 1", "lands at 7″, bounces to 13″ and hits", 14),
        ("1 2", "bounces to 11″ and falls short", 15),
        ("3 6", "lands at 11″ and stops short", 15),
        ("6 4", "misfires (4)", 15),
    ],
)
async def test_a_ball_lands_or_bounces_into_the_hull(table, dice, story, left):
    said = await table(f"{FIRE} range:12", dice)
    assert story in said
    assert said.text.endswith(f"B1 Gull: {left}/15.")


async def test_three_inches_hits_without_a_die_and_any_more_does_not(table):
    assert "9/15" in await table("/ship fire-broadside Hammer Gull starboard range:3", "2 6")
    assert "misfires" in await table(f"{FIRE} range:3.01", "6 6")


async def test_an_unstated_range_is_twelve_inches_and_says_so(table):
    assert "12″, assumed" in await table(FIRE)


@pytest.mark.parametrize(("face", "turns_lost"), [(2, 1), (3, 1), (4, 0), (6, 0)])
async def test_a_misfire_may_cost_the_next_turn(table, face, turns_lost):
    await table("/turn next")
    await table(FIRE, f"6 {face}")
    for _ in range(turns_lost):
        await table.play("/turn next\n/turn next")
        await table.refuses(FIRE, "no port gun ready")
    await table.play(f"/turn next\n/turn next\n{FIRE}")


async def test_a_misfire_of_one_destroys_the_gun(table):
    await table(FIRE, "6 1")
    await table.play("/turn next\n/turn next\n/turn next")
    await table.refuses(FIRE, "no port gun ready")
    assert "1 cannon destroyed" in await table("/ship show Hammer")


async def test_guns_hold_their_fire_once_the_target_has_sunk(table):
    await table.play(
        '/ship add dreadnought Grim "10 great cannon" Red\n/ship add sloop Wren side:Blue'
    )
    said = await table("/ship fire-broadside Grim Wren range:1", "2 6 2 4")
    assert "Wren is sunk" in said
    assert "3 great cannon ready" in await table("/ship show Grim")
    await table.refuses("/ship fire-broadside Grim Wren", "sunk")


@pytest.mark.parametrize(
    ("options", "cause"),
    [("range:49", "range is 48″"), ("range:nan", "a number of inches"), ("guns:0", "from 1 to")],
)
async def test_an_impossible_shot_is_refused(table, options, cause):
    await table.refuses(f"{FIRE} {options}", cause)


async def test_a_bare_command_lists_shots_to_pick_from(table):
    said = await table("/ship fire-broadside", "")
    assert said.reply.private
    assert "R1 Hammer at B1 Gull" in said
    assert "B1 Gull at R1 Hammer" not in said
    assert "R1 Hammer: " in await table("press B1 at")
