"""Aims a spell: finds its target, and checks its range and sight before any die is rolled."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.board.shapes import distance, pose_of
from rules.board.sight import sight_target
from rules.board.unit_positions import as_placed_on_map, terrain_of
from rules.combat.contact import engaged_with
from rules.combat.shots_at_characters import unit_shot_at, why_cannot_pick_out
from rules.core.characters import host_of, is_with_unit, units_on_land
from rules.core.magic import Cast
from rules.core.pieces import Point, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.data.core import Missile
from rules.data.special_rules import Spell
from rules.fire.flaming_attacks import why_not_burn
from rules.land.targets import why_engaged, why_out_of_reach
from rules.magic.wizards import spells_of
from rules.weather.tables import current_weather, weather_name

Target = Unit | Section


class Aim(NamedTuple):
    """A wizard's spell, with what it is aimed at."""

    wizard: Unit
    name: str
    spell: Spell
    target: Target | None = None  # the wizard, for a spell on himself; none for an area or a point
    point: Point | None = None
    range: float | None = None  # as measured or stated; none if nobody has said

    @classmethod
    def of(cls, state: State, cast: Cast) -> "Aim":
        """Return the aim of a spell that has been cast."""
        wizard, key = state.units[cast.wizard], cast.target or 0
        target = state.units.get(key) or state.sections.get(key)
        spell = spells_of(wizard)[cast.spell]
        return cls(wizard, cast.spell, spell, target, cast.point, cast.range)

    def as_cast(self, cast_id: int, total: int) -> Cast:
        """Return the record of this spell once it has been cast with a total."""
        target = self.target.id if self.target else None
        return Cast(cast_id, self.wizard.id, self.name, total, target, self.point, self.range)

    @property
    def target_name(self) -> str | None:
        """Return the name of the target, unless there is none or it is the wizard himself."""
        return self.target.label if self.target and self.target.id != self.wizard.id else None

    @property
    def unit(self) -> Unit:
        """Return the target of a spell that can only be aimed at a unit."""
        assert isinstance(self.target, Unit)
        return self.target


def possible_targets(state: State, wizard: Unit, spell: Spell) -> Iterator[Target | None]:
    """Yield what a spell is meant for, whether or not each is in range and sight."""
    if spell.target in ("self", "area", "point"):
        yield wizard if spell.target == "self" else None
        return
    for unit in units_on_land(state):
        is_whole = spell.picks_model or spell.is_missile or not is_with_unit(state, unit)
        if (unit.side == wizard.side) == (spell.target == "friend") and is_whole:
            yield unit
    if spell.is_flaming:
        yield from (section for section in state.sections.values() if section.can_burn)


def measure_aim(state: State, aim: Aim) -> Aim | Refusal:
    """Return an aim with its range and true target, or why the spell cannot be cast at it."""
    wizard, spell, target = aim.wizard, aim.spell, aim.target
    if spell.target == "self" and target and target.id != wizard.id:
        return Refusal(f"{aim.name} is cast on the wizard. Leave out `target`.")
    if spell.target == "friend" and isinstance(target, Section):
        return Refusal(f"{aim.name} is cast at a friend, and {target.label} is not one.")
    if isinstance(target, Unit):
        if refusal := _why_wrong_unit(state, aim, target):
            return refusal
        aim = aim._replace(target=_unit_affected(state, spell, target))
    elif target and (refusal := why_not_burn(state, target, spell.is_flaming)):
        return refusal
    if spell.is_missile and (refusal := why_engaged(state, wizard, "cannot cast a magic missile")):
        return refusal
    measured = _range_on_map(state, aim)
    if isinstance(measured, Refusal):
        return measured
    if measured is not None and aim.range is not None:
        return Refusal("The map gives the range. Leave out `range`.")
    aim = aim if measured is None else aim._replace(range=measured)
    return _why_too_far(state, aim) or aim


def _as_missile(spell: Spell) -> Missile:
    """Return a missile weapon that may pick the same targets as a magic missile."""
    return Missile(spell.range or math.inf, 1, kind="crossbow")


def _unit_affected(state: State, spell: Spell, target: Unit) -> Unit:
    if spell.is_missile and not spell.picks_model:
        return unit_shot_at(state, target, _as_missile(spell))
    return target if spell.picks_model or spell.target == "self" else host_of(state, target)


def _why_wrong_unit(state: State, aim: Aim, target: Unit) -> Refusal | None:
    """Return why a spell cannot be cast at this unit from any range, or None."""
    spell, host = aim.spell, host_of(state, target)
    if spell.target == "self":
        return None
    if (target.side == aim.wizard.side) != (spell.target == "friend"):
        whom = "a friend" if spell.target == "friend" else "an enemy"
        return Refusal(f"{aim.name} is cast at {whom}, and {target.name} is not one.")
    if spell.only_for and not any(map(target.is_a, spell.only_for)):
        return Refusal(f"{aim.name} works only on {join_words(spell.only_for, 'or')}.")
    if spared := [rule for rule in spell.not_for if target.is_a(rule)]:
        return Refusal(f"{aim.name} does not work on {target.name} ({spared[0]}).")
    if spell.in_fights == "only" and not engaged_with(state, host):
        return Refusal(f"{aim.name} is cast at a unit in a fight, and {target.name} is in none.")
    if spell.in_fights == "never" and engaged_with(state, host):
        return Refusal(f"{aim.name} cannot be cast at {target.name}, which is in a fight.")
    if spell.is_missile and not spell.picks_model:
        hidden = why_cannot_pick_out(state, aim.wizard, target, _as_missile(spell))
        return hidden or why_out_of_reach(state, target)
    return why_out_of_reach(state, target)


def _range_on_map(state: State, aim: Aim) -> float | Refusal | None:
    """Return how far the target is on the bot's map, or None if the map cannot say."""
    wizard, target = as_placed_on_map(state, aim.wizard), aim.target
    if not wizard or aim.spell.target == "self":
        return None
    if target is None:
        return math.dist(pose_of(wizard).centre, aim.point) if aim.point else None
    placed = as_placed_on_map(state, target) if isinstance(target, Unit) else target
    if not (placed and placed.pose):
        return None
    if sources := terrain_of(state, aim.spell.from_terrain):
        return min(distance(source, placed) for source in sources)
    if not aim.spell.must_see:
        return distance(wizard, placed)
    seen = sight_target(
        state, wizard, host_of(state, target) if isinstance(target, Unit) else target
    )
    return seen if isinstance(seen, Refusal) else seen.range


def _why_too_far(state: State, aim: Aim) -> Refusal | None:
    """Return why the spell's range, or the weather's limit on sight, stops it short."""
    if aim.range is None:
        return None
    away = f"{aim.target.label if aim.target else 'That point'} is {inches(aim.range)} away"
    if kinds := {section.kind for section in terrain_of(state, aim.spell.from_terrain)}:
        away += f" from the nearest {join_words(sorted(kinds), 'or')}"
    if aim.spell.range is not None and aim.range > aim.spell.range:
        return Refusal(f"{away}, and {aim.name} reaches {inches(aim.spell.range)}.")
    sight = current_weather(state).sight
    if aim.spell.must_see and sight and aim.range > sight:
        return Refusal(f"{away}, and {weather_name(state)} limits sight to {inches(sight)}.")
    return None
