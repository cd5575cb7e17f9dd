"""The odds shown for a charge. The benchmark compares many more pairs with their dice."""

import pytest

from rules.land.charge_forecast import forecast_charge
from rules.land.charges import UnitCharge
from tests.support.random_fights import compare_odds


def test_the_odds_of_one_blow(game, list_units):
    idle = 'profile:"4 3 3 3 3 2 3 0 7"'
    list_units("1 width:1", f"1 width:1 {idle} traits:fear")
    forecast = forecast_charge(game.state, UnitCharge("Guard", "Horde").approach(game.state))
    # A fear test on 7, then 4+ to hit and to wound, then a break test on 6.
    expected = (21 / 36, 21 / 36 / 4, 21 / 36 / 4 * 21 / 36)
    assert (forecast.arrives, forecast.wins, forecast.breaks) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_agree_with_rolled_fights(seed):
    assert max(comparison.errors for comparison in compare_odds(seed, 150)) < 4
