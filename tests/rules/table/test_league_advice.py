"""A game advises only the changes that it would then allow."""

import pytest

from rules.core.state import LeagueGame
from rules.record import replace
from rules.weather.rolling import GunsSilenced


def make_league_game(game):
    game.state = replace(game.state, league=LeagueGame(()))


@pytest.mark.parametrize("league", [False, True])
def test_wet_guns_advise_the_switch_only_outside_a_league(game, league):
    game.play("/game new sea\n/game join Red\n/ship add sloop Wren")
    if league:
        make_league_game(game)
    event = game('/weather set "Rain Storm"').event(GunsSilenced)
    assert (event.may_cover, event.may_set) == (not league, True)


def test_a_leagues_own_weather_is_not_said_to_be_changeable(game):
    game.play("/game new fog\n/game join Red")
    make_league_game(game)
    game.refuses("/weather roll summer", "same weather")
