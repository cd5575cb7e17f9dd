"""A spell that marks a point, and falls on it as some later turn starts."""

from collections.abc import Iterator

import shapely

from rules.board.shapes import TABLE, distance_from_point
from rules.board.unit_positions import as_placed_on_map, blast_template, placed_units
from rules.combat.attack_numbers import attack_numbers
from rules.combat.panic import resolve_losses
from rules.combat.wounds import wounds_to_destroy
from rules.core.characters import host_of
from rules.core.dice import Test, d6_chance
from rules.core.magic import SpellInPlay
from rules.core.orders import Event, Play
from rules.core.pieces import Point
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import halves
from rules.land.war_machines import OUTLINE_ERROR
from rules.land.wound_values import points_per_wound
from rules.magic.aiming import Aim, measure_aim, possible_targets
from rules.magic.in_play import put_in_play, update_in_play, without_spell
from rules.magic.spell_hits import attack_of, hits_of, roll_hits_in_play
from rules.magic.spell_kind import Forecast, SpellKind
from rules.record import replace

MARKERS_FORECAST = 5  # a comet with more markers than this is too rare to count
WORTH_AFTER_MOVES = (
    0.7  # a guess at the share of a comet's worth that is left once units have moved
)


class CometMarked(Event):
    """A comet's first marker has been placed, at a point on the bot's map or at a unit."""

    rules = ("spells-in-play",)

    spell: str
    point: Point | None
    target: str | None


class CometRolled(Event):
    """A comet has landed, or has gained a marker."""

    spell: str
    test: Test
    markers: int
    radius: int | None = None  # in inches, if it landed
    struck: tuple[str, ...] = ()
    on_map: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}", "spells-in-play")


class Comet(SpellKind):
    name = "comet"
    takes_point = True

    def aims(self, state: State, untargeted: Aim) -> Iterator[Aim]:
        at_enemies = replace(untargeted.spell, target="enemy")
        for target in possible_targets(state, untargeted.wizard, at_enemies):
            yield untargeted._replace(target=target)

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        if any(one.markers and one.wizard == aim.wizard.id for one in state.spells_in_play):
            return Refusal(f"{aim.wizard.name} has a comet on its way already.")
        if not state.has_land_map:
            if aim.point or not aim.target:
                return Refusal(f"On your own map, give {aim.name} a unit as `target`, and no `at`.")
            return measure_aim(state, aim)
        placed = as_placed_on_map(state, aim.target) if isinstance(aim.target, Unit) else aim.target
        point = aim.point or (placed.pose.centre if placed and placed.pose else None)
        if not point:
            return Refusal(f"Aim {aim.name} with `at`, like `30,20`, or at a `target` on the map.")
        return measure_aim(state, aim._replace(target=None, point=point))

    def take_effect(self, play: Play, aim: Aim) -> None:
        spell = put_in_play(play, aim, outlives_wizard=True)
        update_in_play(play, replace(spell, markers=1, definition=aim.spell))
        play.tell(CometMarked(aim.name, aim.point, aim.target.label if aim.target else None))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        hits, attack = hits_of(aim.spell).mean, attack_of(aim)
        points = wounds = 0.0
        for unit, apart in _distances_from_marker(
            state, aim.point, aim.target.id if aim.target else None
        ):
            due = min(
                hits * attack_numbers(state, attack, unit).mean_wounds, wounds_to_destroy(unit)
            )
            due *= _chance_to_reach(apart, aim.spell.figure("lands on"))
            is_enemy = unit.side != aim.wizard.side
            points += due * points_per_wound(unit) * (1 if is_enemy else -1)
            wounds += due * is_enemy
        share = WORTH_AFTER_MOVES if aim.point else 1
        return Forecast(points * share, f"about {halves(wounds)} wounds when it lands")


def _chance_to_reach(apart: float, lands_on: int) -> float:
    """Return the chance that a new comet's blast will reach this many inches."""
    lands = float(d6_chance(lands_on))
    return sum(
        lands * (1 - lands) ** (markers - 1) / 6
        for markers in range(1, MARKERS_FORECAST + 1)
        for face in range(1, 7)
        if face * markers >= apart
    )


def _distances_from_marker(
    state: State, point: Point | None, target: int | None
) -> list[tuple[Unit, float]]:
    """Return each unit that a comet could hit, with its distance from the marker."""
    if point:
        found = [(one, distance_from_point(point, one)) for one in placed_units(state)]
    else:
        named = state.units.get(target or 0)
        found = [(host_of(state, named), 0)] if named and named.models else []
    return [(unit, apart) for unit, apart in found if unit.position != "flying-high"]


def roll_for_comets(play: Play) -> None:
    """As a turn starts, roll for each comet to land or to gain a marker."""
    for comet in (spell for spell in play.state.spells_in_play if spell.markers):
        assert comet.definition
        test = play.dice.to("comet", comet.side).test(comet.definition.figure("lands on"))
        if test.passed:
            _land(play, comet, test)
        else:
            update_in_play(play, replace(comet, markers=comet.markers + 1))
            play.tell(CometRolled(comet.spell, test, comet.markers + 1))


def _land(play: Play, comet: SpellInPlay, test: Test) -> None:
    assert comet.definition
    radius = play.dice.to("radius", comet.side).one() * comet.markers
    near = _distances_from_marker(play.state, comet.point, comet.target)
    struck = [unit for unit, apart in near if apart <= radius]
    play.state = without_spell(play.state, comet)
    names = tuple(unit.name for unit in struck)
    event = CometRolled(comet.spell, test, comet.markers, radius, names, bool(comet.point))
    play.tell(event, *struck)
    if comet.point:
        blast = blast_template(comet.point, radius * 2).intersection(TABLE).simplify(OUTLINE_ERROR)
        play.trace("template", comet.side, map(tuple, shapely.get_coordinates(blast).tolist()))
    hits = hits_of(comet.definition)
    for unit in struck:
        roll_hits_in_play(play, comet, unit, hits.roll(play.dice.to("hits", comet.spell)))
    resolve_losses(play, *struck)
