"""What the admiral would do with a player's ship."""

from functools import partial

from rules.ai.values import boarding_pays, shot_value
from rules.game.legal import Choices
from rules.model.pieces import Facing, Ship
from rules.naval.gunnery.aiming import Shot


def best_shot(choices: Choices) -> Shot | None:
    return max(choices.shots, key=partial(shot_value, choices.state), default=None)


def best_broadsides(choices: Choices) -> list[Shot]:
    """Each facing's best shot, the best of them first."""
    best: dict[Facing, Shot] = {}
    for shot in sorted(choices.shots, key=partial(shot_value, choices.state), reverse=True):
        best.setdefault(shot.facing, shot)
    return list(best.values())


def worth_boarding(choices: Choices) -> Ship | None:
    """Only on the bot's map, since elsewhere it cannot see who is in reach."""
    state, ship = choices.state, choices.piece
    if not (state.mapped and isinstance(ship, Ship)):
        return None
    return next((each for each in choices.boardable if boarding_pays(state, ship, each)), None)


def has_work(choices: Choices) -> bool:
    """Whether the admiral would give this piece another order before ending the turn."""
    moves = choices.mover and choices.state.mapped
    return bool(moves or choices.can_fire or worth_boarding(choices))
