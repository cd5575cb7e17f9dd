"""Spells that put a number of hits on one unit, or set terrain alight."""

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.shapes import footprint, inner_footprint, pose_of
from rules.board.unit_positions import as_placed_on_map, terrain_of
from rules.combat.attack_numbers import amount_chances
from rules.combat.chances import Chances, added
from rules.core.limits import LIMITS
from rules.core.orders import Event, Play
from rules.core.pieces import enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.magic.aiming import Aim, Target
from rules.magic.spell_hits import (
    attack_of,
    forecast_hits,
    hits_of,
    random_hits,
    resolve_spell_hits,
    shared_hits,
    why_unhurt,
)
from rules.magic.spell_kind import Forecast, SpellKind
from rules.parsing.numbers import Amount

ROUNDS_FORECAST = 5  # growing hits go on for longer about once in 200 castings


class HitsGrew(Event):
    """Both sides have rolled for more of a spell's hits."""

    spell: str
    pairs: tuple[tuple[int, int], ...]  # the caster's die, and the enemy's
    hits: int

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}",)


def _placed_target(state: State, aim: Aim) -> Target | None:
    """Return a spell's target with its position, or None if it is not on the bot's map."""
    target = as_placed_on_map(state, aim.target) if isinstance(aim.target, Unit) else aim.target
    return target if target and target.pose else None


def ground_covered(state: State, aim: Aim) -> BaseGeometry | None:
    """Return the ground under a spell's target and a missile's path, or None off the map."""
    wizard, target = as_placed_on_map(state, aim.wizard), _placed_target(state, aim)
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

    def dice_for(self, state: State, aim: Aim) -> Amount:
        """Return the dice for the number of hits on the target."""
        return hits_of(aim.spell)

    def roll_number(self, play: Play, aim: Aim) -> int:
        """Roll how many hits the spell puts on its target."""
        return self.dice_for(play.state, aim).roll(play.dice.to("hits", aim.wizard.name))

    def number_chances(self, state: State, aim: Aim) -> Chances:
        """Return the chance of each result of `roll_number`."""
        return amount_chances(self.dice_for(state, aim))

    def take_effect(self, play: Play, aim: Aim) -> None:
        units = [aim.target] if isinstance(aim.target, Unit) else []
        struck = [shared_hits(unit, attack_of(aim), self.roll_number(play, aim)) for unit in units]
        resolve_spell_hits(play, aim, struck, ground_covered(play.state, aim))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        area = ground_covered(state, aim) if aim.spell.is_flaming else None
        if not isinstance(aim.target, Unit):
            return forecast_hits(state, aim, [], area)
        chances = random_hits(aim.target, attack_of(aim), self.number_chances(state, aim))
        return forecast_hits(state, aim, chances, area)


class GrowingHits(HitsOnOneTarget):
    """Hits that grow by the caster's die for as long as it beats the enemy's."""

    name = "growing hits"

    def roll_number(self, play: Play, aim: Aim) -> int:
        number, side, pairs = super().roll_number(play, aim), aim.wizard.side, []
        while number < LIMITS.dice:
            ours, theirs = (play.dice.to("grow", one).one() for one in (side, enemy_of(side)))
            pairs.append((ours, theirs))
            if ours <= theirs:
                break
            number += ours
        play.tell(HitsGrew(aim.name, tuple(pairs), number))
        return number

    def number_chances(self, state: State, aim: Aim) -> Chances:
        wins = {face: (face - 1) / 36 for face in range(2, 7)}
        more: Chances = {0: 1}
        for _ in range(ROUNDS_FORECAST):
            more = {0: 1 - sum(wins.values()), **added(wins, more)}
        return added(super().number_chances(state, aim), more)


class HitsFromTerrain(HitsOnOneTarget):
    """Hits that some kinds of terrain make, with more on a unit that is in one."""

    name = "hits from terrain"

    def dice_for(self, state: State, aim: Aim) -> Amount:
        usual, unit, kinds = hits_of(aim.spell), aim.unit, aim.spell.from_terrain
        if unit.pose:
            shape = inner_footprint(unit)
            is_in = any(shape.intersects(footprint(one)) for one in terrain_of(state, kinds))
        else:
            is_in = bool(unit.inside and state.sections[unit.inside].kind in kinds)
            is_in |= unit.position == "high-ground" and bool({*kinds} & {*FIELD.ground.high})
        return usual._replace(dice=usual.dice + is_in * aim.spell.figure("more dice"))
