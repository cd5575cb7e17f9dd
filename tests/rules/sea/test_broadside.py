"""Broadsides at a stated range, mostly against a frigate (T8, 3″ in the beam, 8″ long)."""

import pytest

from rules.combat.war_machines import Aimed, Ball, Hail, Jet, Lob, Misfire
from rules.core.dice import Test
from rules.sea.gunnery.broadside import Volley

FIRE = "/ship fire-broadside Hammer Gull"


def two_frigates(guns="1 cannon port"):
    """Return the commands that add Hammer, with these guns, and its target, Gull."""
    return f'/ship add frigate Hammer "{guns}"\n/ship add frigate Gull'


# At 12″ a frigate's far side is at 15″, so the gunner guesses 5″.
@pytest.mark.parametrize(
    ("dice", "flight", "wounds_left"),
    [
        ("artillery:4 wound:2 wounds:5", Ball(hits=1, lands=13), 12),
        ("artillery:5 wound:1", Ball(hits=1, lands=15), 15),
        ("artillery:1,3 wound:2 wounds:1", Ball(hits=1, lands=7, stops=13), 14),
        ("artillery:1,2", Ball(hits=0, lands=7, stops=11), 15),
        ("artillery:3,6", Ball(hits=0, lands=11, stops=11), 15),
        ("artillery:6 misfire:4", Misfire(hits=0, rolled=4, result="fizzled"), 15),
    ],
)
def test_a_ball_lands_or_bounces_into_the_hull(game, dice, flight, wounds_left):
    game.play(two_frigates())
    (gun,) = game(f"{FIRE} range:12", dice).event(Volley).guns
    assert gun.flight == flight
    assert game.ship("Gull").wounds == wounds_left


def test_three_inches_hits_without_a_die_and_any_more_does_not(game):
    game.play(two_frigates("1 cannon port, 1 great cannon starboard"))
    assert not game(f"{FIRE} starboard range:3", "wound:2 wounds:6").rolls("artillery")
    assert game.ship("Gull").wounds == 9
    assert game(f"{FIRE} port range:3.01", "artillery:6 misfire:6").rolls("misfire")


@pytest.mark.parametrize(("face", "turns_lost"), [(2, 1), (3, 1), (4, 0), (6, 0)])
def test_a_misfire_may_cost_the_next_turn(game, face, turns_lost):
    game.play(two_frigates("1 cannon port, 1 cannon starboard"))
    game("/turn next")
    game(f"{FIRE} port", f"artillery:6 misfire:{face}")
    for _ in range(turns_lost):
        game.play("/turn next\n/turn next")
        game.refuses(f"{FIRE} port", "no port gun ready")
    game.play(f"/turn next\n/turn next\n{FIRE} port")


async def test_a_misfire_of_one_destroys_the_gun(table):
    await table.play(two_frigates("1 cannon port, 1 cannon starboard"))
    assert "destroyed" in await table.play(f"dice artillery:6 misfire:1\n{FIRE} port")
    await table.play("/turn next\n/turn next\n/turn next")
    await table.refuses(f"{FIRE} port", "no port gun ready")
    assert "1 cannon destroyed" in await table("/ship show Hammer")


def test_guns_hold_their_fire_once_the_target_has_sunk(game):
    game.play('/ship add dreadnought Grim "10 great cannon" Red\n/ship add sloop Wren side:Blue')
    game("/ship fire-broadside Grim Wren range:1", "wound:2 wounds:6,4")
    assert game.ship("Wren").fate == "sunk"
    assert [gun.reloads for gun in game.ship("Grim").guns[:5]] == [1, 1, 0, 0, 0]
    game.refuses("/ship fire-broadside Grim Wren", "sunk")


@pytest.mark.parametrize(
    ("gun", "options", "cause"),
    [
        ("cannon", "range:49", "range is 48″"),
        ("cannon", "range:nan", "a number of inches"),
        ("cannon", "guns:0", "from 1 to"),
        ("great cannon", "range:60.5", "range is 60″"),
        ("mortar", "range:11.9", "shortest range is 12″"),
    ],
)
async def test_an_impossible_shot_is_refused(table, gun, options, cause):
    await table.play(two_frigates(gun))
    await table.refuses(f"{FIRE} {options}", cause)


@pytest.mark.parametrize(
    ("gun", "options", "dice", "wounds_left", "burning"),
    [
        ("cannon", "range:48", "artillery:5 wound:2 wounds:6", 12, False),
        ("great cannon", "range:60", "artillery:5 wound:2 wounds:6", 9, False),
        # BS3 and a large target need 3+. S6 wounds T8 on a 6.
        ("bolt thrower", "range:24", "hit:3 wound:6 wounds:3", 13, False),
        ("bolt thrower", "range:3", "wound:5", 15, False),
        ("stone thrower", "range:2", "artillery:3 scatter:5 wound:4 wounds:6", 9, False),
        ("mortar", "range:12", "artillery:1 scatter:6 wound:6 wounds:5", 12, False),
        ("screaming skull catapult", "", "artillery:1 scatter:6 wound:4 wounds:2", 13, True),
        ("organ gun", "range:24", "artillery:2 wound:6,5,6,1", 13, False),
        ("organ gun", "range:3", "artillery:1 wound:6", 13, False),
        # At 22″ the best guess is 12″, so the flame reaches with a 2″ throw or more.
        ("flame cannon", "range:22", "artillery:1 wound:6 wounds:1", 14, True),
        ("flaming cannon", "range:3", "wound:2 wounds:1", 14, True),
        ("flaming cannon", "range:3", "wound:1", 15, False),
    ],
)
def test_each_machines_damage(game, gun, options, dice, wounds_left, burning):
    game.play(two_frigates(gun))
    game(f"{FIRE} {options}", dice)
    assert (game.ship("Gull").wounds, game.ship("Gull").burning) == (wounds_left, burning)


@pytest.mark.parametrize(
    ("gun", "options", "dice", "flight"),
    [
        ("bolt thrower", "range:25", "hit:3", Aimed(0, Test(rolled=3, needs=4))),
        ("cannon", "aim:mast range:25", "hit:4", Aimed(0, Test(rolled=4, needs=5))),
        ("stone thrower", "", "artillery:2 scatter:1 direction:3", Lob(1, scatter=4, clock=3)),
        ("stone thrower", "", "artillery:1 scatter:4 direction:12", Lob(0, scatter=2, clock=12)),
        ("stone thrower", "range:2", "artillery:6 misfire:4", Misfire(0, 4, "fizzled")),
        ("organ gun", "range:24", "artillery:2", Hail(hits=4)),
        ("organ gun", "range:4", "artillery:6 misfire:5", Misfire(0, 5, "fizzled")),
        ("flame cannon", "range:23", "artillery:1", Jet(0, start=14, end=22)),
    ],
)
def test_how_each_machine_hits_or_misses(game, gun, options, dice, flight):
    game.play(two_frigates(gun))
    (fired,) = game(f"{FIRE} {options}", dice).event(Volley).guns
    assert fired.flight == flight


@pytest.mark.parametrize(
    ("weather", "gun", "options", "dice", "tested", "hits"),
    [
        ("Drizzle", "cannon", "range:3", "weather:3", True, 0),
        ("Drizzle", "cannon", "range:3", "weather:4", True, 1),
        ("Drizzle", "bolt thrower", "", "hit:1", False, 0),
        ("Blizzard", "stone thrower", "range:60", "artillery:1 scatter:5", False, 1),
    ],
)
def test_weather_may_stop_a_gun(game, weather, gun, options, dice, tested, hits):
    game.play(f'/weather set "{weather}"\n{two_frigates(gun)}')
    result = game(f"{FIRE} {options}", dice)
    assert bool(result.rolls("weather")) == tested
    assert result.event(Volley).guns[0].hits == hits


@pytest.mark.parametrize(
    ("weather", "options", "cause"),
    [("Rain Storm", "", "soaks the gunpowder"), ("Blizzard", "range:25", "limits sight to 24″")],
)
def test_weather_may_forbid_a_shot(game, weather, options, cause):
    game.play(f'/weather set "{weather}"\n{two_frigates()}')
    game.refuses(f"{FIRE} {options}", cause)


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


def test_fewer_guns_leave_the_rest_ready(game):
    game.play(two_frigates("4 cannon"))
    for _ in range(2):
        assert len(game(f"{FIRE} port range:3 guns:1", "wound:1").event(Volley).guns) == 1
    volley = game(f"{FIRE} range:3", "wound:1").event(Volley)
    assert (volley.facing, len(volley.guns)) == ("starboard", 2)


def test_the_most_damaged_mast_is_hit_first_with_no_overflow(game):
    game.play('/ship add frigate Hammer "3 great cannon port"\n/ship add dreadnought Hulk')
    game("/ship fire-broadside Hammer Hulk aim:mast", "hit:4 wound:4 wounds:2,6,1")
    assert sorted(game.ship("Hulk").masts) == [0, 2, 3]


async def test_an_exploding_gun_may_light_its_ship(table):
    await table.play(f"/game option exploding-guns-ignite on\n{two_frigates()}")
    said = await table.play(f"dice artillery:6 misfire:1 ignite:4\n{FIRE}")
    assert "R1 Hammer catches fire" in said


async def test_a_table_defines_its_own_machine(table):
    await table("/fleet define-gun Carronade ball 12 9 D6 60 gunpowder:true")
    await table.play(f"{two_frigates('1 carronades port')}\ndice wound:3 wounds:5\n{FIRE} range:3")
    assert (await table.ship("Gull")).wounds == 10
    await table.refuses("/fleet define-gun carronade ball 24 9 D6 60", "already carries")
    await table.refuses('/fleet define-gun "port gun" ball 24 9 D6 60', "told apart")


@pytest.mark.parametrize(
    ("gun", "options", "dice", "words"),
    [
        ("cannon", "", "artillery:4", "12″, assumed"),
        ("2 cannon port", "range:3", "wound:1", "2 port guns at 3″"),
        ("cannon", "", "artillery:4", "lands at 13″ and hits"),
        ("cannon", "", "artillery:5 wound:1", "does not wound (1, needs 2+)"),
        ("cannon", "", "artillery:1,3", "lands at 7″, bounces to 13″ and hits"),
        ("cannon", "", "artillery:1,2", "bounces to 11″ and falls short"),
        ("cannon", "", "artillery:3,6", "lands at 11″ and stops short"),
        ("cannon", "", "artillery:6 misfire:4", "misfires (4)"),
        ("cannon", "range:3", "wound:2 wounds:5", "B1 Gull: 12/15."),
        ("3 great cannon port", "range:3", "wound:2 wounds:6", "Gull is sunk"),
        ("bolt thrower", "range:25", "hit:3", "misses (3, needs 4+)"),
        ("bolt thrower", "range:3", "wound:5", "does not wound (5, needs 6+)"),
        ("stone thrower", "", "artillery:1 scatter:5", "lands on target"),
        ("mortar", "", "artillery:2 scatter:1 direction:3", "scatters 4″ to 3 o'clock and hits"),
        ("mortar", "", "artillery:1 scatter:4 direction:12", "2″ to 12 o'clock and misses"),
        ("organ gun", "", "artillery:2 wound:6,5,6,1", "13/15"),
        ("flame cannon", "range:23", "artillery:1", "flames from 14″ to 22″ and misses"),
        ("cannon", "aim:mast range:2", "hit:4 wound:2 wounds:3", "mast 1/3; hull 15/15"),
        ("flaming great cannon", "aim:mast", "hit:4 wound:2 wounds:6", "15/15, burning, drifting"),
    ],
)
async def test_the_wording_of_a_shot(table, gun, options, dice, words):
    assert words in await table.play(f"{two_frigates(gun)}\ndice {dice}\n{FIRE} {options}")


async def test_the_wording_of_a_shot_that_the_weather_stops(table):
    said = await table.play(f"/weather set Drizzle\n{two_frigates()}\ndice weather:3\n{FIRE}")
    assert "is stopped by the weather" in said


async def test_a_bare_command_lists_shots_to_pick_from(table):
    await table.play(two_frigates("1 cannon port, 1 great cannon starboard"))
    said = await table("/ship fire-broadside", "")
    assert said.reply.private
    assert "R1 Hammer at B1 Gull" in said
    assert "B1 Gull at R1 Hammer" not in said
    assert "R1 Hammer: " in await table("press B1 at")
