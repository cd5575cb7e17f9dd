"""A table's own weather through real commands, with the worked example from the docs."""

import re

import pytest

from bot.maps.weather import WEATHER_STYLES, weather_style
from bot.ui.buttons import Press
from bot.ui.markup import to_markdown
from bot.ui.queries.panel import Panel
from bot.ui.reply import Caller
from cogs.options import Condition, Season
from rules.core.limits import LIMITS
from tests.bot.features.game.test_attached_scenarios import HEAD, PAGE

VOLCANO = re.findall("```toml(.*?)```", PAGE, re.S)[1]


@pytest.fixture
def new(tmp_path):
    def line(text=VOLCANO):
        (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
        return f'/game new file:"{tmp_path / "ours.toml"}"'

    return line


def suggested(option, state):
    return [value for _, value in option.__metadata__[0].suggest(state, "")]


async def test_the_worked_example(table, new):
    assert "with our own weather" in await table(new())
    seasons = await table("press Roll the weather")
    assert [button.label for button in seasons.reply.buttons if button.primary] == ["Volcano"]
    assert "Weather: Ember Wind" in await table("press Volcano", "3 2 4")
    why = await table.whole(await table("press Why?"))
    assert "Ember Wind\nThis table's own weather" in why and "Tables: Ashen." in why
    assert "(2, needs 2+), in the Ember Wind" in await table("/fire ignite hedge", "2")
    assert "catch or spread are at +1" in await table("press Why?")
    charge = "/weather charge toughness:3 move:4 distance:7 traits:heavy-armour"
    assert "failed charge in the Ember Wind" in await table(charge, "4")
    await table("/weather set rumbling")
    assert "Ash Fall (sight 12″" in await table("/turn next", "5  5")
    assert "Ash Fall: sight 12″" in await table("/game status")
    assert "needs 5+" in await table("/weather shoot bow range:12", "5")
    state = await table.state()
    assert weather_style(state) == WEATHER_STYLES["Sand Storm"]
    assert (suggested(Season, state)[0], suggested(Condition, state)[0]) == ("volcano", "Ash Fall")
    assert "31–53 Clear, 5/12" in await table("/weather chart")
    assert "Black Rain: 1/54" in await table("/weather chart volcano")
    await table('/weather set "Black Rain"')
    assert "needs 6 or less" in await table("/weather rally leadership:8")
    assert "Black Rain\nThis table's own weather" in await table("press Why?")
    assert "Lightning misses" in await table("/weather lightning 1", "1 2")
    assert "keep burning are at +1" in await table("/game log entry:2")


async def test_a_faulty_table_is_refused_with_its_rolls(table, new):
    faulty = VOLCANO.replace('"31-53"', '"25-51"')
    await table.refuses(new(faulty), "52–53 are missing", "25–26 are doubled")
    fields = "".join(f"field{number} = 1\n" for number in range(20))
    await table.refuses(new(f"{HEAD}[conditions.Ash]\n{fields}"), "no such field")


async def test_a_rematch_and_a_new_battle_keep_it(table, new):
    await table.play(f"{new()}\n/game end\npress Confirm\npress Rematch\n/weather roll volcano")
    await table.refuses("/weather roll volcano", "rolled only once")
    assert "Black Rain" in await table("press New battle", "6 6 6")


async def test_saved_rules_bring_it_to_other_games(table, new):
    await table.play(f"{new()}\n/game save-rules Ashen\nin two\n/game new sea rules:Ashen")
    assert "Ash Fall" in await table("/weather roll volcano", "6 1 1")
    await table.play("in three")
    assert "our own weather" in await table("/game challenge scenario:land rules:Ashen")


async def test_the_most_weather_fits_discord_and_its_names_stay_text(table, new):
    def name(kind, number):
        return f"@everyone **{kind}** {number} ".ljust(LIMITS.weather_name_length, "W")

    effects = 'sight = 9, missiles = 4, gunpowder = 4, charge = "heat", cold = true'
    lines = [
        "[conditions]",
        *(f'"{name("c", n)}" = {{ {effects} }}' for n in range(LIMITS.own_conditions)),
        "[tables]",
        *(f'"{name("t", n)}" = {{ "{name("c", n)}" = 66 }}' for n in range(LIMITS.own_tables)),
        "[seasons]",
        *(f'"{name("s", n)}" = "{name("t", n % 8)}"' for n in range(LIMITS.own_seasons)),
    ]
    await table(new(HEAD + "\n".join(lines)))
    assert name("t", 7) in await table.whole(await table("/weather chart"))
    await table("/weather show")
    rolled = await table(f"press {name('s', 11)}")
    assert r"Weather: \@everyone \*\*c\*\* 3" in to_markdown(rolled.reply.text)
    assert name("c", 3) in await table("press Why?")


async def test_the_panel_offers_no_charge_beyond_sight(table, new):
    await table(new(HEAD + "[conditions.Murk]\nsight = 5"))
    await table.play(
        """/weather set Murk
        /unit add Guard 5
        /unit add Horde 20 side:Blue
        /turn next"""
    )
    guard, horde = await table.unit("Guard"), await table.unit("Horde")
    page = await table.dispatcher.handle(
        Caller(table.session.speaker, table.session.channel),
        Press(Panel(guard.id, phase="charges", target=horde.id)),
    )
    assert "The most is 5″" in page.text


async def test_a_campaign_moves_on_to_an_own_season(table, new):
    summer = '[conditions.Ash]\nsight = 9\n[tables.Summer]\n"11-66" = "Ash"'
    await table(new(f"{HEAD}sea = true\n{summer}") + " opponent:computer points:100")
    await table.play(
        """/game join
        /weather roll spring
        /fleet preset
        /game ready
        /game end
        press Confirm
        press Next battle"""
    )
    weather = (await table.state()).weather
    assert (weather.season, weather.condition, weather.own.sight) == ("summer", "Ash", 9)
