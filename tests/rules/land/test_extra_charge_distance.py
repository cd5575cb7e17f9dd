"""The Steel Standard adds D3 inches to a charge, here by knights with Movement 7."""

import pytest

from bot.ui.narration import tell
from rules import Refusal
from rules.land.charge_odds import charge_chances
from rules.land.charges import UnitCharge, UnitCharged


@pytest.fixture(autouse=True)
def knights(list_units):
    ours = '5 profile:"7 4 3 3 3 1 3 1 8" traits:"standard, steel standard"'
    list_units(ours, "20 width:5", "/turn next")


@pytest.mark.parametrize(
    ("face", "arrives", "to_move", "said"), [(3, True, None, "16″"), (2, False, 7, "15″")]
)
def test_the_roll_decides_a_charge_beyond_the_usual_reach(game, face, arrives, to_move, said):
    charge = game("/unit charge Guard Horde distance:16", f"charge:{face}").event(UnitCharged)
    assert (charge.outcome == "contact", charge.to_move) == (arrives, to_move)
    assert f"making {said}" in " ".join(tell(charge))


def test_a_charge_beyond_the_best_roll_is_refused(game):
    with pytest.raises(Refusal, match="can charge 17″"):
        game("/unit charge Guard Horde distance:18")


@pytest.mark.parametrize(("distance", "chance"), [(15, 1), (16, 2 / 3), (17, 1 / 3)])
def test_the_odds_count_the_roll(game, distance, chance):
    approach = UnitCharge("Guard", "Horde", distance=distance).approach(game.state)
    assert charge_chances(game.state, approach).contact == pytest.approx(chance)
