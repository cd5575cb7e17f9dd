"""Whole battles on the map, of which the benchmark plays many more."""

import pytest

from tests.support.land_selfplay import battle


@pytest.mark.parametrize(("seed", "general"), [(1, False), (2, False), (3, True)])
def test_a_battle_keeps_every_invariant_and_ends(seed, general):
    match = battle(seed, general, points=400)
    assert match.game.state.result.how in ("rounds", "wiped out")
    assert "MoveUnit" in match.kinds


def test_a_battle_with_wizards_keeps_every_invariant_and_ends():
    match = battle(5, blue_is_general=True, points=300, wizards=True)
    assert match.game.state.result.how in ("rounds", "wiped out")
    assert {"CastSpell", "Dispel"} <= match.kinds
