"""Spells that put a number of hits on one unit, or set terrain alight."""

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.shapes import footprint, pose_of
from rules.board.unit_positions import as_placed_on_map
from rules.combat.attack_numbers import amount_chances
from rules.combat.chances import Chances
from rules.core.orders import Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.magic.aiming import Aim, Target
from rules.magic.spell_hits import (
    attack_of,
    forecast_hits,
    land_hits,
    random_hits,
    shared_hits,
    why_unhurt,
)
from rules.magic.spell_kind import Forecast, SpellKind
from rules.parsing.numbers import Amount, read_amount


def hits_of(aim: Aim) -> Amount:
    """Return the dice for the number of a spell's hits."""
    assert aim.spell.attack
    return read_amount(aim.spell.attack.hits)


def placed_target(state: State, aim: Aim) -> Target | None:
    """Return a spell's target with its position, or None if it is not on the bot's map."""
    target = as_placed_on_map(state, aim.target) if isinstance(aim.target, Unit) else aim.target
    return target if target and target.pose else None


def ground_covered(state: State, aim: Aim) -> BaseGeometry | None:
    """Return the ground under a spell's target and a missile's path, or None off the map."""
    wizard, target = as_placed_on_map(state, aim.wizard), placed_target(state, aim)
    if not target:
        return None
    if not (wizard and aim.spell.is_missile):
        return footprint(target)
    path = shapely.LineString([pose_of(wizard).centre, pose_of(target).centre])
    return shapely.GeometryCollection([footprint(target), path])


class HitsOnOneTarget(SpellKind):
    """A magic missile, or a spell that strikes one unit directly."""

    name = "hits"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        checked = super().check(state, aim)
        if isinstance(checked, Aim) and isinstance(checked.target, Unit):
            return why_unhurt(state, checked, attack_of(checked)) or checked
        return checked

    def roll_number(self, play: Play, aim: Aim) -> int:
        """Roll how many hits the spell puts on its target."""
        return hits_of(aim).roll(play.dice.to("hits", aim.wizard.name))

    def number_chances(self, state: State, aim: Aim) -> Chances:
        """Return the chance of each result of `roll_number`."""
        return amount_chances(hits_of(aim))

    def take_effect(self, play: Play, aim: Aim) -> None:
        units = [aim.target] if isinstance(aim.target, Unit) else []
        struck = [shared_hits(unit, attack_of(aim), self.roll_number(play, aim)) for unit in units]
        land_hits(play, aim, struck, ground_covered(play.state, aim))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        area = ground_covered(state, aim) if aim.spell.is_flaming else None
        if not isinstance(aim.target, Unit):
            return forecast_hits(state, aim, [], area)
        falls = random_hits(aim.target, attack_of(aim), self.number_chances(state, aim))
        return forecast_hits(state, aim, falls, area)
