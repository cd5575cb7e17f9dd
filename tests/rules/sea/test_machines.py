"""Each war machine, against a frigate (T8, 3″ in the beam, 8″ long)."""

import pytest


@pytest.fixture
def fire(table):
    async def fire(gun, options, dice):
        await table(f'/ship add frigate Hammer "1 {gun} port"')
        await table("/ship add frigate Gull")
        line = f"/ship fire-broadside Hammer Gull {options}"
        return await (table.refuses(line) if dice is None else table(line, dice))

    return fire


@pytest.mark.parametrize(
    ("gun", "options", "dice", "outcome"),
    [
        ("cannon", "range:48", "5 2 6", "12/15"),
        ("great cannon", "range:60", "5 2 6", "9/15"),
        ("great cannon", "range:60.5", None, "range is 60″"),
        # BS3 and a large target need 3+, and 4+ at long range. S6 wounds T8 on a 6.
        ("bolt thrower", "range:24", "3 6 3", "13/15"),
        ("bolt thrower", "range:25", "3", "misses (3, needs 4+)"),
        ("bolt thrower", "range:3", "5", "does not wound (5, needs 6+)"),
        ("stone thrower", "range:2", "3 5 4 6", "9/15"),
        ("stone thrower", "", "2 1 3 4 1", "scatters 4″ to 3 o'clock and hits"),
        ("stone thrower", "", "1 4 12", "scatters 2″ to 12 o'clock and misses"),
        ("stone thrower", "range:2", "6 4", "misfires"),
        ("mortar", "range:12", "1 6 6 5", "12/15"),
        ("mortar", "range:11.9", None, "shortest range is 12″"),
        ("screaming skull catapult", "", "1 6 4 2", "13/15, burning"),
        ("organ gun", "range:24", "2 6 5 6 1", "13/15"),
        ("organ gun", "range:3", "1 6 6", "13/15"),
        ("organ gun", "range:4", "6 5", "misfires"),
        # At 21″ the best guess is 12″, so the flame reaches with a 2″ throw or more.
        ("flame cannon", "range:22", "1 6 1", "14/15, burning"),
        ("flame cannon", "range:23", "1", "flames from 14″ to 22″ and misses"),
        ("flaming cannon", "range:3", "2 1", "burning"),
        ("flaming cannon", "range:3", "1", "Gull: 15/15."),
        ("cannon", "aim:mast range:2", "4 2 3", "mast 1/3; hull 15/15"),
        ("cannon", "aim:mast range:25", "4", "misses (4, needs 5+)"),
        ("flaming great cannon", "aim:mast", "4 2 6", "15/15, burning, drifting"),
    ],
)
async def test_a_shot(fire, gun, options, dice, outcome):
    assert outcome in await fire(gun, options, dice)


@pytest.mark.parametrize(
    ("weather", "gun", "options", "dice", "outcome"),
    [
        ("Drizzle", "cannon", "range:3", "3", "is stopped by the weather"),
        ("Drizzle", "cannon", "range:3", "4 2 1", "14/15"),
        ("Drizzle", "bolt thrower", "", "1", "misses"),
        ("Rain Storm", "cannon", "", None, "soaks the gunpowder"),
        ("Blizzard", "cannon", "range:25", None, "limits sight to 24″"),
        ("Blizzard", "stone thrower", "range:60", "1 5 1", "lands on target"),
    ],
)
async def test_weather_at_sea(table, fire, weather, gun, options, dice, outcome):
    await table(f'/weather set "{weather}"')
    assert outcome in await fire(gun, options, dice)


async def test_rain_is_announced_and_covered_decks_ignore_it(table):
    await table("/ship add sloop Wren")
    assert "covered-gun-decks" in await table("/weather roll jungle", "1 3")
    await table.play("/ship add sloop Tern\n/game option covered-gun-decks on")
    assert "9/10" in await table("/ship fire-broadside Wren Tern range:3", "2 1")


async def test_guns_that_cannot_wound_hold_their_fire(table):
    await table.play(
        '/ship add frigate Mix "organ gun port, cannon port"\n/ship add battleship Titan'
    )
    assert "Held fire: the organ gun cannot wound" in await table(
        "/ship fire-broadside Mix Titan range:3", "3"
    )
    await table.refuses("/ship fire-broadside Mix Titan", "S5 against T10")
    await table.play("/game option sixes-always-wound on\n/ship fire-broadside Mix Titan")


async def test_fewer_guns_leave_the_rest_ready(table):
    await table.play("/ship add frigate Hammer\n/ship add frigate Gull")
    for _ in range(2):
        await table("/ship fire-broadside Hammer Gull port range:3 guns:1", "1")
    assert "starboard" in await table("/ship fire-broadside Hammer Gull range:3", "1 1")


async def test_the_most_damaged_mast_is_hit_first_with_no_overflow(table):
    await table.play('/ship add frigate Hammer "3 great cannon port"\n/ship add dreadnought Hulk')
    await table("/ship fire-broadside Hammer Hulk aim:mast", "4 4 2  4 4 6  4 4 1")
    assert sorted((await table.ship("Hulk")).masts) == [0, 2, 3]


async def test_an_exploding_gun_may_light_its_ship(table, fire):
    await table("/game option exploding-guns-ignite on")
    assert "R1 Hammer catches fire" in await fire("cannon", "", "6 1 4")


async def test_a_table_defines_its_own_machine(table, fire):
    await table("/fleet define-gun Carronade ball 12 9 D6 60 gunpowder:true")
    assert "10/15" in await fire("carronades", "range:3", "3 5")
    await table.refuses("/fleet define-gun carronade ball 24 9 D6 60", "already carries")
    await table.refuses('/fleet define-gun "port gun" ball 24 9 D6 60', "told apart")
