"""What the admiral would do with a player's ship."""

from rules.ai.sea.target_values import boarding_pays, shot_value
from rules.core.pieces import Facing, Ship
from rules.sea.gunnery.aiming import Shot, shots_at
from rules.sea.gunnery.aiming_marks import find_mark
from rules.table.legal_orders import Choices


def best_shot(choices: Choices, target: int | None = None) -> Shot | None:
    return next(iter(best_broadsides(choices, target)), None)


def best_broadsides(choices: Choices, target: int | None = None) -> list[Shot]:
    """Each facing's best shot, the best of them first. Any at this `target` is better."""

    def merit(shot: Shot) -> tuple[bool, float]:
        return shot.target.id == target, shot_value(choices.state, shot)

    best: dict[Facing, Shot] = {}
    for shot in sorted((*choices.shots, *_unlisted(choices, target)), key=merit, reverse=True):
        best.setdefault(shot.facing, shot)
    return list(best.values())


def _unlisted(choices: Choices, target: int | None) -> list[Shot]:
    """The shots at a chosen target that is too far off, or worth too little, to be listed."""
    state = choices.state
    if target is None or any(shot.target.id == target for shot in choices.shots):
        return []
    return list(shots_at(state, choices.piece, find_mark(state, target)))


def worth_boarding(choices: Choices) -> Ship | None:
    """Only on the bot's map, since elsewhere it cannot see who is in reach."""
    state, ship = choices.state, choices.piece
    if not (state.mapped and isinstance(ship, Ship)):
        return None
    return next((each for each in choices.boardable if boarding_pays(state, ship, each)), None)


def has_work(choices: Choices) -> bool:
    """Whether the admiral would give this piece another order before ending the turn."""
    moves = choices.mover and choices.state.mapped
    return bool(moves or choices.can_fire or choices.can_shoot or worth_boarding(choices))
