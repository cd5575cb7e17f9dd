"""The points that a unit costs, under the written rules and the club's."""

from rules.core.state import State
from rules.core.units import CHARACTERISTICS, Profile, Unit
from rules.data.club_rules import CLUB
from rules.data.core import CORE
from rules.data.special_rules import TRAITS, SpecialRule

NO_SAVE = 7  # one worse than a save of 6+
SAVE_EFFECTS = ("ward", "regeneration", "fixed armour")  # their amount is a score to roll
SAILOR = Profile.of(CORE.profile)
# Movement is of no use on a deck, and Leadership is bought for the whole ship.
PRICED_CHARACTERISTICS = tuple(
    name for name in CHARACTERISTICS if name not in ("move", "leadership")
)


def has_club_price(state: State, unit: Unit) -> bool:
    """Return whether the club's prices set this unit's cost, whatever price was stated for it."""
    return unit.serves_ship and state.options.sea_prices == "on"


def unit_points(state: State, unit: Unit) -> int:
    """Return what a unit costs in this game. Its losses do not lower that.

    Show and charge this, and not `unit.points`, which is only the stated price.
    """
    if not has_club_price(state, unit):
        return unit.points
    # A gun's standard crew and its quality are paid for in the gun's price.
    paid_for = CORE.gunnery.crew if unit.is_gun_crew else 0
    return max(0, unit.full_strength - paid_for) * scale_for_quality(CLUB.model_points, unit)


def scale_for_quality(points: int, unit: Unit) -> int:
    """Return a price raised for each pip (step) by which this unit is better than a sailor.

    Pips multiply the price because they multiply in a fight: a tough model gets more from its
    armour.
    """
    pips = 0
    for name in PRICED_CHARACTERISTICS:
        above_sailor = max(0, getattr(unit.profile, name) - getattr(SAILOR, name))
        pips += 2 * above_sailor if name in CLUB.double_pips else above_sailor
    pips += sum(NO_SAVE - save for save in (unit.best_armour, unit.ward) if save)
    pips += bool(unit.weapon) + bool(unit.melee)
    pips += sum(TRAITS[trait].pips for trait in unit.traits)
    pips += sum(_own_rule_pips(rule) for _, rule in unit.own_rules)
    return round(points * CLUB.dearer**pips)


def _own_rule_pips(rule: SpecialRule) -> int:
    """Return the pips of a table's own rule, as if its effects were in a profile or a save."""
    pips = sum(TRAITS[name].pips for name in rule.grants)
    for effect in rule.effects:
        if effect.does in SAVE_EFFECTS:
            pips += NO_SAVE - effect.amount
        else:
            pips += max(1, effect.amount) * (2 if effect.does in CLUB.double_pips else 1)
    return pips
