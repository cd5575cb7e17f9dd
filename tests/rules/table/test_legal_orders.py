"""The list of legal orders agrees with the rules that carry them out."""

from itertools import product

import pytest

from rules import EndTurn, FireBroadside, Player, Refusal, apply
from rules.combat.war_machines import AIMS
from rules.core.dice import trial_dice
from rules.core.permissions import Viewpoint
from rules.sea.boarding import Board
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.movement import Sail
from tests.support import selfplay
from tests.support.legal_orders import legal_orders


def accepted(state, order, player):
    try:
        apply(state, order, trial_dice(), player)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("scenario", ["sea", "harbour"])
def test_all_that_is_listed_is_accepted_and_no_attack_on_a_ship_is_left_out(scenario):
    kinds = set()

    def checking(state, player, chance):
        listed = list(legal_orders(Viewpoint(state, player)))
        assert all(accepted(state, order, player) for order in listed)
        kinds.update(type(order) for order in listed)
        shots = {(o.ship, o.target, o.aim) for o in listed if isinstance(o, FireBroadside)}
        for ship, target in product(state.platforms, repeat=2) if state.turn else ():
            assert accepted(state, Board(ship, target), player) == (Board(ship, target) in listed)
            for aim in AIMS:
                order = FireBroadside(ship, target, aim=aim)
                assert accepted(state, order, player) == ((ship, target, aim) in shots)
        return selfplay.admiral(state, player, chance)

    selfplay.play(3, scenario, checking, selfplay.admiral)
    assert kinds >= {Sail, RunForEdge, FireBroadside, EndTurn}


async def test_a_player_who_is_not_awaited_has_no_orders(duel):
    state = await duel.state()
    assert list(legal_orders(Viewpoint(state, Player("ana", "ana")))) == [EndTurn()]
    assert not list(legal_orders(Viewpoint(state, Player("ben", "ben"))))
