"""A pack of rats that has lost its handlers goes at the nearest enemy."""

import pytest

from rules.land.unruly_troops import RanWild


@pytest.mark.parametrize(("near", "enemies", "moved"), [(18, ["Near"], None), (40, [], 12)])
def test_wild_rats_charge_or_rush_at_the_nearest_enemy(game, deploy, near, enemies, moved):
    deploy(
        'Pack 5 at:"20,10" heading:N profile:"6 3 0 3 3 1 4 1 3" '
        'traits:"mixed units, loss of packmaster rats"',
        f'Near 5 side:Blue at:"20,{near}" heading:S',
        f'Far 5 side:Blue at:"26,{near + 2}" heading:S',
    )
    game('/unit handlers Pack "1: 6 3 3 3 3 1 4 1 5"')
    game.play("/unit handlers Pack 0\n/turn next")
    assert game("/turn next").event(RanWild).moved == moved
    assert [game.state.units[one.enemy].name for one in game.unit("Pack").contacts] == enemies
