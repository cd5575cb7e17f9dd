"""Keeps the results of costly functions of a state, while that same state is being asked about.

A state cannot be hashed, so `functools.cache` cannot take one. It is known here by its identity.
Only a `Play` changes a state's pieces in place, and it then calls `forget_results`.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from rules.core.state import State

P = ParamSpec("P")
T = TypeVar("T")

KEPT_STATES = 8  # one for each worker thread


class _ByIdentity:
    """A cache key that is equal only for the very same state."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.state is self.state


@lru_cache(maxsize=KEPT_STATES)
def _results_for(key: _ByIdentity) -> dict[Hashable, Any]:
    return {}


def forget_results() -> None:
    """Drop every kept result, since a piece has changed in a state that may be among them."""
    _results_for.cache_clear()


def cached_per_state(
    function: Callable[Concatenate[State, P], T],
) -> Callable[Concatenate[State, P], T]:
    """Cache a function of a state and hashable arguments. Callers must not change its result."""

    @wraps(function)
    def cached(state: State, /, *args: P.args, **kwargs: P.kwargs) -> T:
        results, key = _results_for(_ByIdentity(state)), (function, args, *kwargs.items())
        try:
            result: T = results[key]
        except KeyError:
            result = results[key] = function(state, *args, **kwargs)
        return result

    return cached
