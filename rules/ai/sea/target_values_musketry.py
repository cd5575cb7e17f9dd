"""Where a ship's crews should point their small arms."""

from rules.ai.land.attack_values import likely_wounds, worth_of
from rules.core.state import State
from rules.sea.prices import gun_points
from rules.table.legal_orders import Choices
from rules.table.legal_orders_small_arms import DeckShot

SILENCED = 0.5  # of a gun's points, for killing all of its crew


def best_deck_shot(choices: Choices, target: int | None = None) -> DeckShot | None:
    """Shooting costs nothing, so any shot is taken. Any at this `target` ship is better."""
    return next(iter(best_deck_shots(choices, target)), None)


def best_deck_shots(choices: Choices, target: int | None = None) -> list[DeckShot]:
    """Each squad's best shot, the best of them first."""

    def merit(shot: DeckShot) -> tuple[bool, float]:
        return shot.target.aboard == target, deck_shot_value(choices.state, shot)

    best: dict[int, DeckShot] = {}
    for shot in sorted(choices.deck_shots, key=merit, reverse=True):
        best.setdefault(shot.unit.id, shot)
    return list(best.values())


def deck_shot_value(state: State, shot: DeckShot) -> float:
    """In points. A gun's crew are worth more the fewer are left to serve it."""
    crew = shot.target
    ship = state.platforms[crew.aboard or 0]
    served = (gun for gun in ship.guns if gun.crew == crew.id)
    guns = sum(gun_points(state, ship, gun) for gun in served)
    each = worth_of(crew) + SILENCED * guns / (crew.models * crew.profile.wounds)
    return likely_wounds(state, shot.aiming, shot.weapon) * each
