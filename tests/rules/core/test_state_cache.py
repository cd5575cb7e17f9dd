from rules import State
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.state_cache import cached_per_state
from rules.engine import ANYONE
from rules.record import replace


def test_a_result_is_kept_only_for_the_same_state_and_arguments():
    calls = []

    @cached_per_state
    def later_turn(state, turns=1):
        calls.append(state.turn)
        return state.turn + turns

    state = State(turn=3)
    assert [later_turn(state), later_turn(state), later_turn(state, turns=2)] == [4, 4, 5]
    assert [later_turn(replace(state, turn=turn)) for turn in range(20)] == list(range(1, 21))
    assert calls == [3, 3, *range(20)]


def test_a_result_is_worked_out_again_after_an_order_changes_or_removes_a_piece(game):
    game("/unit add Spearmen 10")
    play = Play(game.state, trial_dice(), ANYONE, False)
    models = cached_per_state(lambda state: sum(unit.models for unit in state.units.values()))
    assert models(play.state) == 10
    thinned = play.change(game.unit("Spearmen"), models=4)
    assert models(play.state) == 4
    play.remove(thinned)
    assert models(play.state) == 0
