"""Spells that hit whoever is on a line, under a template, or within range of the wizard."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.unit_positions import Block, as_placed_on_map, blast_template, placed_units
from rules.combat.attack_numbers import amount_chances
from rules.combat.contact import engaged_with
from rules.combat.missile_fire import Aiming
from rules.combat.war_machines import Ball
from rules.core.characters import host_of, units_on_land
from rules.core.dice import Test, d6_chance
from rules.core.orders import Event, Play
from rules.core.pieces import Pose
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.land.measuring import measurer_for
from rules.land.shot_hits import (
    HitGroup,
    HitsOnUnit,
    Impact,
    character_places,
    hits_on_places,
    units_struck,
    with_characters,
)
from rules.land.wound_values import points_per_wound
from rules.magic.aiming import Aim
from rules.magic.enchantments import enchant, enchantments_from
from rules.magic.kinds.hits import HitsOnOneTarget, ground_covered
from rules.magic.spell_hits import (
    OthersLeftToPlayers,
    attack_of,
    forecast_hits,
    hits_of,
    random_hits,
    resolve_spell_hits,
    shared_hits,
)
from rules.magic.spell_kind import Forecast

SLOWING_SHARE = 0.05  # of a unit's points, which slowing it for a turn is taken to be worth


class PitTested(Event):
    """A unit has rolled to escape the lasting effect of a spell's template."""

    unit: str
    spell: str
    test: Test

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}",)


def _leave_others_to_players(play: Play, aim: Aim) -> None:
    """Say that a spell may reach more than its target, if the bot has no map to tell."""
    others = (unit for unit in units_on_land(play.state) if unit.side != aim.wizard.side)
    if aim.target and any(host_of(play.state, unit).id != aim.target.id for unit in others):
        play.tell(OthersLeftToPlayers(aim.name))


class LineOfHits(HitsOnOneTarget):
    """A hit on each model on a line from the wizard through his target. Any wound causes panic."""

    name = "line of hits"

    def take_effect(self, play: Play, aim: Aim) -> None:
        struck, area = self._follow_line(play.state, aim)
        resolve_spell_hits(play, aim, struck, area, wounds_panic=True)
        if area is None:
            _leave_others_to_players(play, aim)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        struck, area = self._follow_line(state, aim)
        return forecast_hits(state, aim, ((one, 1) for one in struck), area)

    def _follow_line(self, state: State, aim: Aim) -> tuple[list[HitsOnUnit], BaseGeometry | None]:
        """Return the hits along the line, and the line itself if it is on the bot's map."""
        target, length, attack = aim.target, aim.spell.range, attack_of(aim)
        assert target and length
        wizard, own = as_placed_on_map(state, aim.wizard) or aim.wizard, host_of(state, aim.wizard)
        aiming = Aiming(wizard, target, aim.range or 0, False, False, None)
        line = measurer_for(state, aim.wizard, target).line_of_fire(state, aiming)
        exposed = [
            block
            for block in line.blocks
            if block.unit.id != own.id and not engaged_with(state, block.unit)
        ]
        line = with_characters(state, line._replace(blocks=exposed), target.id)
        path = shapely.LineString([line.origin, line.at(length)])
        struck = units_struck(Ball(1, 0, length), line, path, target.id, Impact(attack, attack))
        return list(struck), path if line.mapped else None


class TemplateOnOneUnit(HitsOnOneTarget):
    """A round template on the middle of one unit, which must then roll or take its effects."""

    name = "template"

    def take_effect(self, play: Play, aim: Aim) -> None:
        resolve_spell_hits(play, aim, self._under(play.state, aim), ground_covered(play.state, aim))
        if not (unit := play.current(aim.unit)).models:
            return
        test = play.dice.to("escape", unit.name).test(aim.spell.figure("escapes on"))
        play.tell(PitTested(unit.name, aim.name, test), unit)
        if not test.passed:
            enchant(play, enchantments_from(play.state, aim))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        hits = forecast_hits(state, aim, ((one, 1) for one in self._under(state, aim)))
        unit, slowed = aim.unit, 1 - float(d6_chance(aim.spell.figure("escapes on")))
        points = slowed * SLOWING_SHARE * unit.models * unit.wounds_each * points_per_wound(unit)
        return Forecast(hits.points + points, f"{hits.words}, and may slow it")

    def _under(self, state: State, aim: Aim) -> list[HitsOnUnit]:
        """Return the hits on the models under the template, which depend only on the formation."""
        unit, attack = aim.unit, attack_of(aim)
        block = Block(unit, Pose(0, 0, 0))
        under = block.places_under(blast_template((0, 0), aim.spell.figure("width")))
        hit_at = {place: HitGroup(1, attack, not is_whole) for place, is_whole in under.items()}
        groups = hits_on_places(unit, character_places(state, block), hit_at)
        return [HitsOnUnit(unit, groups, is_shared=unit.is_chariot and unit.models == 1)]


class HitsAllRound(HitsOnOneTarget):
    """Hits on every enemy unit in range. Off the bot's map, they fall on the one that is named."""

    name = "hits all round"

    def aims(self, state: State, untargeted: Aim) -> Iterator[Aim]:
        if as_placed_on_map(state, untargeted.wizard):
            yield untargeted
            return
        for unit in units_on_land(state):
            if unit.side != untargeted.wizard.side:
                yield untargeted._replace(target=unit)

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        is_mapped = as_placed_on_map(state, aim.wizard)
        if not (is_mapped or aim.target):
            return Refusal(f"Give a `target` for {aim.name}: one enemy in range on your map.")
        if aim.target:
            checked = super().check(state, aim)
            if isinstance(checked, Refusal) or not (is_mapped and checked.unit.pose):
                return checked
        aim = aim._replace(target=None, range=None)
        return aim if self._victims(state, aim) else Refusal(f"{aim.name} would hurt no enemy.")

    def take_effect(self, play: Play, aim: Aim) -> None:
        dice = play.dice.to("hits", aim.wizard.name)
        victims = self._victims(play.state, aim)
        struck = [
            shared_hits(unit, attack_of(aim), hits_of(aim.spell).roll(dice)) for unit in victims
        ]
        resolve_spell_hits(play, aim, struck)
        _leave_others_to_players(play, aim)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        numbers, victims = amount_chances(hits_of(aim.spell)), self._victims(state, aim)
        chances = (one for unit in victims for one in random_hits(unit, attack_of(aim), numbers))
        return forecast_hits(state, aim, chances)

    def _victims(self, state: State, aim: Aim) -> list[Unit]:
        """Return the named target, or else each enemy on the map that could have been named."""
        if aim.target:
            return [aim.unit]
        enemies = (unit for unit in placed_units(state) if unit.side != aim.wizard.side)
        check = super().check
        return [
            unit for unit in enemies if isinstance(check(state, aim._replace(target=unit)), Aim)
        ]
