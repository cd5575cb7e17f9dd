"""A spell that raises a burning wall before a unit, which hits each model that crosses it."""

import math

from shapely import LineString

from rules.board.geometry import offset, rectangle
from rules.board.shapes import inner_footprint, pose_of
from rules.board.unit_positions import Block, as_placed_on_map, placed_units
from rules.combat.panic import resolve_losses
from rules.core.magic import SpellInPlay
from rules.core.orders import Event, Play
from rules.core.pieces import Pose, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.land.charges import Approach
from rules.land.shot_hits import HitGroup, HitsOnUnit, character_places, hits_on_places
from rules.magic.aiming import Aim, measure_aim
from rules.magic.in_play import put_in_play, update_in_play
from rules.magic.spell_hits import attack_of, forecast_hits, resolve_spell_hits, roll_hits_in_play
from rules.magic.spell_kind import Forecast, SpellKind
from rules.record import replace

TRACE_ROUNDING = 0.2  # inches: a trace that starts this near a unit's front or centre is its own


class WallRaised(Event):
    rules = ("spells-in-play",)

    spell: str
    unit: str
    on_map: bool


class WallCrossed(Event):
    spell: str
    unit: str
    models: int

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}",)


def _ground_before(unit: Unit, depth: float) -> Pose:
    """Return the middle of the strip of ground, this deep, that lies along a unit's front."""
    assert unit.front
    return Pose(*offset(unit.front, depth / 2), unit.front.heading)


class Wall(SpellKind):
    name = "wall"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        measured = measure_aim(state, aim)
        if isinstance(measured, Refusal) or isinstance(measured.target, Section):
            return measured
        unit, clear = measured.unit, aim.spell.figure("clear")
        if unit.faces_all_ways:
            return Refusal(f"{aim.name} needs a unit with a front, and {unit.name} faces all ways.")
        if unit.pose:
            strip = rectangle(_ground_before(unit, clear), clear, unit.extent.width)
            for other in placed_units(state):
                if other.id != unit.id and strip.intersects(inner_footprint(other)):
                    return Refusal(
                        f"{aim.name} needs {inches(clear)} clear before {unit.name}, and "
                        f"{other.name} is there."
                    )
        return measured

    def take_effect(self, play: Play, aim: Aim) -> None:
        if isinstance(unit := aim.target, Unit):
            wall = _wall_before(aim)
            line = tuple((x, y) for x, y in wall.coords) if wall else ()
            update_in_play(play, replace(put_in_play(play, aim), line=line, definition=aim.spell))
            play.tell(WallRaised(aim.name, unit.name, bool(line)), unit)
        resolve_spell_hits(play, aim, _front_rank(play.state, aim), _wall_before(aim))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        chances = [(struck, 1.0) for struck in _front_rank(state, aim)]
        return forecast_hits(state, aim, chances, _wall_before(aim))


def _wall_before(aim: Aim) -> LineString | None:
    """Return the line of the wall, if its target is a unit on the bot's map."""
    if not (isinstance(unit := aim.target, Unit) and unit.pose):
        return None
    middle, half = _ground_before(unit, aim.spell.figure("clear")), unit.extent.width / 2
    return LineString([offset(middle, 0, -half), offset(middle, 0, half)])


def _front_rank(state: State, aim: Aim) -> list[HitsOnUnit]:
    """Return one hit for each model in the target's front rank, its characters included."""
    if not isinstance(unit := aim.target, Unit):
        return []
    stands = character_places(state, Block(unit, unit.pose or Pose(0, 0, 0)))
    hit_at = dict.fromkeys(range(unit.files), HitGroup(1, attack_of(aim)))
    return [HitsOnUnit(unit, hits_on_places(unit, stands, hit_at))]


class WallCrossings:
    """Follows one order's moves, so that each crossing is hit once, and before any fight."""

    def __init__(self, before: State) -> None:
        self._before = before

    def hit(self, play: Play) -> None:
        """Hit the models that have crossed a wall since the order began, or since the last call."""
        if any(spell.line for spell in play.state.spells_in_play):
            _burn_those_who_crossed(play, self._before)
            self._before = replace(play.state, units=dict(play.state.units))


def _burn_those_who_crossed(play: Play, before: State) -> None:
    """Hit each model that an order has moved through a wall on the bot's map.

    A unit that was only put somewhere else, as by a correction, has left no trace and is spared.
    """
    walls = [spell for spell in play.state.spells_in_play if spell.line]
    for wall in walls:
        moves = [one for one in play.state.traces if one not in before.traces]
        starts = [one.points[0] for one in moves if one.kind in ("track", "flight")]
        for old in placed_units(before):
            unit = play.state.units.get(old.id)
            if not (unit and unit.pose and old.front) or unit.flies:
                continue
            ends = (pose_of(old).centre, old.front.centre)
            has_moved = any(math.dist(a, b) <= TRACE_ROUNDING for a in starts for b in ends)
            if has_moved and (models := _models_crossing(wall, old, unit)):
                play.tell(WallCrossed(wall.spell, unit.name, models), unit)
                roll_hits_in_play(play, wall, unit, models)
                resolve_losses(play, unit)


def walls_crossed(state: State, unit: Unit, end: Unit) -> list[WallCrossed]:
    """Return what each wall would do to a unit on the bot's map that moves to stand as `end`."""
    start = as_placed_on_map(state, unit)
    if not (start and end.pose) or end.flies:
        return []
    return [
        WallCrossed(wall.spell, unit.name, models)
        for wall in state.spells_in_play
        if wall.line and (models := _models_crossing(wall, start, end))
    ]


def walls_in_charge(state: State, charge: Approach) -> list[WallCrossed]:
    """Return what each wall would do to a unit that makes this charge."""
    unit = charge.moving(charge.unit)
    return walls_crossed(state, unit, replace(unit, front=charge.front)) if charge.front else []


def _models_crossing(wall: SpellInPlay, old: Unit, new: Unit) -> int:
    """Return how many models pass through a wall, each going straight to its new place."""
    line = LineString(wall.line)
    places = zip(Block(old, pose_of(old)).bases(), Block(new, pose_of(new)).bases(), strict=False)
    return sum(
        line.crosses(LineString([was.centre, now.centre])) for (*_, was), (*_, now) in places
    )
