"""Advice for a player's panel: a ship's best attacks."""

from rules.ai.sea.target_values import boarding_pays, shot_value
from rules.core.pieces import Ship
from rules.record import replace
from rules.sea.gunnery.aiming import Shot, find_broadside_target, shots_at
from rules.table.legal_orders import ShipChoices


def best_shot(choices: ShipChoices, target: int | None = None) -> Shot | None:
    """Return the ship's most valuable shot, preferring any shot at `target`."""

    def rank(shot: Shot) -> tuple[bool, float]:
        return shot.target.id == target, shot_value(choices.state, shot)

    return max((*choices.shots, *_unlisted_shots(choices, target)), key=rank, default=None)


def planned_broadsides(choices: ShipChoices, target: int | None = None) -> list[Shot]:
    """Return the best shot, then the best for the guns that it leaves loaded, and so on."""
    state, piece, shots = choices.state, choices.piece, []
    while shot := best_shot(choices, target):
        shots.append(shot)
        guns = enumerate(piece.guns)
        left = tuple(replace(gun, reloads=1) if i in shot.guns else gun for i, gun in guns)
        piece = replace(piece, guns=left)
        choices = ShipChoices(state, piece)
    return shots


def _unlisted_shots(choices: ShipChoices, target: int | None) -> list[Shot]:
    """Return the shots at a chosen target that is too distant or too cheap to be listed."""
    state = choices.state
    if target is None or any(shot.target.id == target for shot in choices.shots):
        return []
    return list(shots_at(state, choices.piece, find_broadside_target(state, target)))


def ship_worth_boarding(choices: ShipChoices) -> Ship | None:
    """Return an enemy worth boarding. Without the bot's map, nobody is known to be in reach."""
    state, ship = choices.state, choices.piece
    if not (state.mapped and isinstance(ship, Ship)):
        return None
    return next((enemy for enemy in choices.boardable if boarding_pays(state, ship, enemy)), None)


def has_useful_order(choices: ShipChoices) -> bool:
    """Return whether the computer would give this piece another order before ending the turn."""
    moves = choices.mover and choices.state.mapped
    return bool(moves or choices.can_fire or choices.can_shoot or ship_worth_boarding(choices))
