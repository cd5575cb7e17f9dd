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


def _pieces(state: State) -> list[Platform | Unit]:
    """Return the pieces that have a history, which a ship's squads and crews do not."""
    units = (unit for unit in state.units.values() if not unit.serves_ship)
    return [*state.platforms.values(), *units]


@contextmanager
def crediting_kills(play: Play, *attackers: Platform | Unit) -> Iterator[None]:
    """Credit these attackers with each of their enemies that is lost inside the block."""
    lost_before = {piece.id for piece in _pieces(play.state) if is_lost(piece)}
    yield
    pieces, ids = _pieces(play.state), {attacker.id for attacker in attackers}
    lost = [piece for piece in pieces if piece.id not in lost_before and is_lost(piece)]
    for attacker in (piece for piece in pieces if lost and piece.id in ids):
        kills = ((enemy.id, enemy.name) for enemy in lost if enemy.side != attacker.side)
        destroyed = tuple(dict.fromkeys((*attacker.history.destroyed, *kills)))
        history = replace(attacker.history, destroyed=destroyed)
        play.add(cast(Platform | Unit, replace(attacker, history=history)))
