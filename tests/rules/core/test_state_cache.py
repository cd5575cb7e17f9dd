from rules import State
from rules.core.state_cache import cached_per_state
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
