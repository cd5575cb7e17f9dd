"""Sends a pack that has lost its handlers at the nearest enemy, as its turn begins."""

from rules.core.characters import units_on_land
from rules.core.orders import Event, Play
from rules.land.charges import declare_charge
from rules.land.unit_choices import UnitChoices
from rules.land.unruly import advance_if_no_charge
from rules.units.effects import effects_on


class RanWild(Event):
    rules = ("packs",)

    unit: str
    special_rules: tuple[str, ...]
    moved: float | None = None  # the inches that it went, if it had nobody to charge
    by_hand: bool = False  # it is not on the bot's map, so its player must charge or move it


def move_wild_packs(play: Play) -> None:
    """Make each of the active side's wild packs charge the nearest enemy, or go toward it."""
    for unit in map(play.current, units_on_land(play.state)):
        if unit.side != play.state.active or not unit.has_effect("runs wild"):
            continue
        is_busy = unit.contacts or unit.fleeing or unit.is_stupid or unit.this_turn.has_moved
        rules = effects_on(play.state, unit).rules("runs wild")
        if is_busy or unit.returns_at or not (unit.models and rules):
            continue
        moved = advance_if_no_charge(play, unit)
        play.tell(RanWild(unit.name, rules, moved, by_hand=not unit.pose), unit)
        if unit.pose and moved is None and (charges := UnitChoices(play.state, unit).charges):
            nearest = min(charges, key=lambda charge: charge.distance or 0)
            declare_charge(play, nearest._replace(compelled_by=rules))
