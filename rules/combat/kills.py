"""Records in a ship's or a unit's history the enemies that it destroys or captures."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from rules.core.orders import Play
from rules.core.pieces import Platform
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace


def is_lost(piece: Platform | Unit) -> bool:
    """Return whether a piece has been destroyed or captured. One that fled has not."""
    if isinstance(piece, Platform):
        return bool(piece.fate) and not piece.has_left
    return bool(piece.machine_lost) or not (piece.models or piece.fled)


def _pieces(state: State) -> dict[int, Platform | Unit]:
    return {**state.platforms, **state.units}


def _has_history(piece: Platform | Unit) -> bool:
    """Return whether a piece has a history, which a ship's squads and crews do not."""
    return isinstance(piece, Platform) or not piece.serves_ship


@contextmanager
def crediting_kills(play: Play, *attackers: Platform | Unit) -> Iterator[None]:
    """Credit these attackers with each of their enemies that is lost inside the block."""
    before = _pieces(play.state)
    yield
    after = _pieces(play.state)
    changed = ((old, new) for key, old in before.items() if (new := after.get(key, old)) is not old)
    lost = [new for old, new in changed if is_lost(new) and not is_lost(old) and _has_history(new)]
    if not lost:
        return
    for attacker in filter(_has_history, (after[one.id] for one in attackers if one.id in after)):
        kills = ((enemy.id, enemy.name) for enemy in lost if enemy.side != attacker.side)
        destroyed = tuple(dict.fromkeys((*attacker.history.destroyed, *kills)))
        history = replace(attacker.history, destroyed=destroyed)
        play.add(cast(Platform | Unit, replace(attacker, history=history)))
