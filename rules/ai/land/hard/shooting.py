"""Chooses a unit's shot by its true odds in victory points, with any fire that it may start."""

from collections.abc import Iterator

from rules.ai.land.hard.stakes import Stakes
from rules.board.shapes import pose_of
from rules.board.unit_positions import Block, placed_units
from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.missile_fire import Aiming
from rules.core.orders import Order
from rules.core.pieces import Section
from rules.data.core import Machine, Missile
from rules.data.fire import FIRE
from rules.fire.flaming_attacks import terrain_hit_by_flames, why_not_burn
from rules.land.rule_attacks import odds_of_attack
from rules.land.shooting import UnitShoot
from rules.land.shot_odds import odds_of_shot
from rules.land.unit_choices import UnitChoices

SPREADS = 0.3  # the chance that a fire reaches a section next to it
LIT_IN_PASSING = 0.7  # a shot at a unit lights its terrain this often, beside one aimed at that
BLOWS_UP = 1 / 36  # about the chance that a machine which can misfire is destroyed by firing
LEAST_WORTH = 0.01  # points


def best_shot(stakes: Stakes, choices: UnitChoices) -> Order | None:
    """Return the order for a unit's best shot or breath, or None if none is worth its risk."""
    worth, order = max(_valued(stakes, choices), key=lambda pair: pair[0], default=(0, None))
    return order if worth > LEAST_WORTH else None


def _valued(stakes: Stakes, choices: UnitChoices) -> Iterator[tuple[float, Order]]:
    for aim in choices.breaths:
        yield _wounds_worth(stakes, odds_of_attack(stakes.state, aim)), aim.order
    for aiming in choices.shots:
        assert choices.weapon
        yield (
            _shot_worth(stakes, aiming, choices.weapon),
            UnitShoot(choices.unit.id, aiming.target.id),
        )


def _wounds_worth(stakes: Stakes, by_unit: dict[int, float], always_panics: bool = False) -> float:
    hurt = ((stakes.state.units[key], wounds) for key, wounds in by_unit.items())
    return sum(
        stakes.signed(unit, stakes.shot(unit, wounds, always_panics)) for unit, wounds in hurt
    )


def _shot_worth(stakes: Stakes, aiming: Aiming, weapon: Missile | Machine) -> float:
    state, target = stakes.state, aiming.target
    if isinstance(target, Section) and fire_worth(stakes, target) <= 0:
        return 0
    odds = odds_of_shot(state, aiming, weapon)
    worth = _wounds_worth(
        stakes, odds.by_unit, isinstance(weapon, Machine) and bool(weapon.panics_on)
    )
    if isinstance(weapon, Machine) and weapon.method != "bolt":
        worth -= BLOWS_UP * stakes.caution * stakes.whole(aiming.unit)
    if isinstance(target, Section):
        return worth + odds.alight * fire_worth(stakes, target)
    for section in terrain_hit_by_flames(state, target):
        if not why_not_burn(state, section, weapon.flaming):
            lights = odds_of_shot(state, aiming._replace(target=section), weapon).alight
            worth += lights * fire_worth(stakes, section) * LIT_IN_PASSING
    return worth


def fire_worth(stakes: Stakes, section: Section) -> float:
    """Return what it is worth that a section catches fire, with those that it may spread to."""
    near = (stakes.state.sections[key] for key in section.near)
    spread = sum(
        _burning_worth(stakes, one) for one in near if one.can_burn and one.fire != "burning"
    )
    return _burning_worth(stakes, section) + SPREADS * bool(stakes.turns_left) * spread


def _burning_worth(stakes: Stakes, section: Section) -> float:
    state = stakes.state
    scores = section.worth * (section.fire == "unburnt")
    worth = float(-scores if stakes.side == state.defender else scores)
    for unit in placed_units(state):
        if section.id in (unit.inside, *unit.beside) and not unit.is_safe_from_fire:
            counts = Block(unit, pose_of(unit)).count_in_and_near_fires([section])
            attacks = (
                Attack(one, flaming=True) for one in (FIRE.inside_strength, FIRE.near_strength)
            )
            wounds = sum(
                models * attack_numbers(state, attack, unit).mean_wounds
                for models, attack in zip(counts, attacks, strict=True)
            )
            worth += stakes.signed(unit, stakes.shot(unit, wounds))
    return worth
