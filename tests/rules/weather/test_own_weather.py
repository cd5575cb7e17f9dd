"""Reading a scenario's own weather, and what it does in a game."""

import pytest

from bot.features.game.scenario_files import read_attached_scenario, read_hosts_scenario
from rules.ai.land.hard.matchups import shots
from rules.combat.shooting_weather import ShotJudged
from rules.core.refusal import Refusal
from rules.data.core import CORE
from rules.table.new_game import NewGame
from rules.table.switches import HouseRules
from rules.weather.tables import D66, condition_for_roll
from tests.support.game import Game

HEAD = 'title = "Ours"\nobjective = "Win."\n'
ASH = "[conditions]\nAsh = { sight = 6 }\n"
TABLE = ASH + "[tables.Ashen]\n"


def read(text):
    return read_hosts_scenario(HEAD + text)


def game_of(text, **terms):
    game = Game()
    game(NewGame(read(text), **terms))
    return game


def game_in(effects, **terms):
    """Return a game whose weather is a condition with these effects."""
    return game_of(f'weather = "Odd"\n[conditions]\nOdd = {{ {effects} }}', **terms)


@pytest.mark.parametrize(
    "rows",
    [
        "Ash = 16\nClear = 65\nDrizzle = 66",
        'Drizzle = 66\nash = "16"\nCLEAR = 65',
        '"11-16" = "Ash"\n"21-65" = "Clear"\n66 = "Drizzle"',
        '"11–16" = "Ash"\n"21 — 65" = "clear"\n"66+" = "Drizzle"',
        '11-13 = "Ash"\n"14, 15 and 16" = "Ash"\n"21 to 65" = "Clear"\n66 = "Drizzle"',
        'Ash = [11, 12, "13−16"]\nClear = "21-43; 44-65"\nDrizzle = 66',
    ],
)
def test_a_table_is_read_however_it_is_written(rows):
    own = read(TABLE + rows).own_weather
    results = [condition_for_roll(own, "Ashen", roll) for roll in D66]
    assert results == ["Ash"] * 6 + ["Clear"] * 29 + ["Drizzle"]


FAULTS = {
    "“Ashen”: 55–66 are missing.": TABLE + "Ash = 16\nClear = 54",
    "21 and 64–65 are missing": TABLE + 'Ash = "11-16, 66"\nClear = "22-63"',
    "21–65 are missing": TABLE + 'Ash = "11-16"\nClear = 66',
    "11–66 are missing": TABLE,
    "15–21 are doubled, by “Ash” and “Clear”": TABLE + 'Ash = "11-21"\nClear = "15-66"',
    "66 is doubled": TABLE + "Ash = 66\nClear = 66",
    "doubles a name or a roll": TABLE + '11-66 = "Ash"\n11-66 = "Clear"',
    "“11-66” is doubled": TABLE + '"11-66" = "Ash"\n"11-66 " = "Clear"',
    "the lines of backticks": "```toml",
    "a D66 cannot roll 17": TABLE + "Ash = 17\nClear = 66",
    "cannot roll 1 or 100": TABLE + 'Ash = "1-100"',
    "lower roll first": TABLE + 'Ash = "66-11"',
    "“most” is not a roll": TABLE + 'Ash = "most"',
    "Put a range, or a name with spaces, in quotes": TABLE + "Ash = 11-66",
    "no condition called “Frogs”": TABLE + "Frogs = 66",
    "no condition called “Rain”. Did you mean Rain Storm?": TABLE + "Rain = 66",
    "move `rounds` up": TABLE + "Ash = 66\nrounds = 6",
    "move `weather` up": ASH + 'weather = "Ash"',
    "no such field. Use `sight`": "[conditions.Ash]\nsite = 6",
    "`sight`: give a number of inches from 1 to 200": "[conditions.Ash]\nsight = nan",
    "`missiles`: give the D6 score": "[conditions.Ash]\nmissiles = 7",
    "`catch_modifier`: give what is added": "[conditions.Ash]\ncatch_modifier = 3",
    '`charge`: write "humid" or "heat"': "[conditions.Ash]\ncharge = true",
    "`cold`: write true or false": "[conditions.Ash]\ncold = -1",
    "a D6 cannot roll 7": '[conditions.Ash]\nbecomes = { 7 = "Clear" }',
    "needs a limit on `sight`": "[conditions.Ash]\nhides_from_lobs = true",
    "the weather that has no effect": "[conditions.clear]\nsight = 6",
    "used twice": ASH + "ASH = {}",
    "at most 30 characters": f"[conditions.{'a' * 31}]",
    "there are 31, and there may be 30": "".join(f"[conditions.a{n}]\n" for n in range(31)),
    "no table called “Ashen”": '[seasons]\nwet = "Ashen"',
    "each face of a D6, and not 2": '[seasons]\nwet = ["Normal", "Frigid"]',
    "`tables`: 5–6 are missing": '[seasons]\nwet = { tables = { 1-4 = "Normal" } }',
    "it needs `tables`": "[seasons.wet]",
    "no season leads to it": TABLE + 'Ash = 66\n[seasons]\nashen = "Normal"',
    "`tables`: write each like": "[[tables]]",
    "`weather` names one condition": "[weather.conditions]",
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_once(cause):
    with pytest.raises(Refusal) as raised:
        read_attached_scenario((HEAD + FAULTS[cause]).encode())
    (fault,) = str(raised.value).splitlines()
    assert cause in fault


def test_a_table_that_no_season_names_is_rolled_by_its_own_name():
    game = game_of(TABLE + 'Ash = "11-16, 61-66"\nClear = "21-56"')
    assert game("/weather roll ashen", "weather:6,1").dice("weather") == 2
    assert game.state.weather.condition == "Ash"


def test_a_built_in_name_replaces_it():
    game = game_of("[conditions]\ndrizzle = { cold = true }\n[tables.Fall]\nDrizzle = 66")
    game("/weather roll autumn", "weather:3,3")
    assert (game.state.weather.season, game.state.weather.condition) == ("autumn", "Drizzle")
    assert not game("/weather shoot bow").all_rolls
    assert game("/weather rally leadership:8").roll("rally").needs == 6


def test_an_own_name_wins_over_a_built_in_spelling():
    assert game_of('weather = "mist"\n[conditions.Mist]').state.weather.condition == "Mist"


def test_weather_set_by_hand_changes_on_the_table_that_has_it():
    game = game_of('options = { changing-weather = "on" }\n' + TABLE + "Ash = 16\nFog = 66")
    game.play("/weather set Ash\n/turn next\n/turn next")
    game("/turn next", "weather:6,4,4")
    assert (game.state.weather.table, game.state.weather.condition) == ("Ashen", "Fog")


def test_one_condition_turns_into_another_and_back():
    ebb = 'Ebb = { becomes = { "4-6" = "Flow" } }\nFlow = { sight = 9, becomes = { 1 = "Ebb" } }'
    game = game_of(f'weather = "Ebb"\n[conditions]\n{ebb}')
    for face, allowed in ((3, True), (4, False), (2, False), (1, True)):
        game("/turn next", f"weather:{face}")
        assert game("/weather shoot bow range:10").event(ShotJudged).allowed == allowed


@pytest.mark.parametrize(
    ("effects", "catches", "burns_on"),
    [
        ("rain = true", 3, 4),
        ("wets_terrain = true", 5, 4),
        ("wets-terrain = true, catch_modifier = -1", 6, 4),
        ('catch_modifier = "+1", burn_modifier = -2', 2, 6),
        ("catch_modifier = 2, burn_modifier = 2", 2, 2),
    ],
)
def test_what_it_does_to_a_hedge(effects, catches, burns_on):
    game = game_in(effects)
    assert game("/fire ignite hedge", "ignite:6").roll("ignite").needs == catches
    assert game("/turn next").roll("burn").needs == burns_on


@pytest.mark.parametrize(("sight", "may_charge"), [(7, False), (8, True)])
def test_nothing_is_charged_beyond_sight(sight, may_charge):
    game = game_in(f"sight = {sight}", map=True)
    game.play(
        """/unit add Guard 5 at:20,10 base:25
        /unit add Horde 20 at:20,20 side:Blue base:25
        /turn next"""
    )  # their fronts are 7.5″ apart
    if may_charge:
        game("/unit charge Guard Horde")
        assert game.unit("Guard").contacts
    else:
        game.refuses("/unit charge Guard Horde", "Odd limits sight to 7″")
        game.refuses("/weather charge toughness:3 move:4 distance:7.5", "Odd limits sight to 7″")


def test_the_computer_tells_apart_two_games_conditions_of_one_name():
    reaches = []
    for sight in (9, 20):
        game = game_in(f'sight = {sight}, becomes = {{ 1 = "Clear" }}')
        game("/unit add Archers 10 weapon:bow")
        troops = (game.unit("Archers"),)
        reaches.append(shots(troops, CORE.missiles["bow"], troops, game.state.weather).ranges[-1])
    assert reaches == [9, 20]


def test_a_scenarios_own_meaning_stands_against_saved_rules():
    house = HouseRules.of(game_of(ASH + "Odd = { sight = 3 }").state)
    own = game_in("sight = 20", house=house).state.own_weather.conditions
    assert {name: each.sight for name, each in own.items()} == {"Odd": 20, "Ash": 6}


def test_saved_rules_cannot_take_a_game_over_the_limit(game):
    house = HouseRules.of(game_of("".join(f"[conditions.a{n}]\n" for n in range(30))).state)
    game.refuses(NewGame(read(ASH), house=house), "at most 30 weather conditions")
