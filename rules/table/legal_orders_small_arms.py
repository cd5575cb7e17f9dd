"""The shots that a ship's crews have with their small arms."""

from collections.abc import Iterator
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from rules.board.shapes import distance
from rules.combat.missile_fire import Aiming, why_not_loose
from rules.core.pieces import Platform, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Missile
from rules.land.shooting import UnitShoot, usual_range, why_not_shoot, why_not_shoot_at
from rules.land.targets_reach import why_busy_aboard
from rules.sea.gunnery.aiming_marks import MOST_MARKS
from rules.sea.gunnery.range_and_arc import screen_between
from rules.sea.ships import aboard


class DeckShot(NamedTuple):
    unit: Unit
    target: Unit
    weapon: Missile
    range: float

    @property
    def aiming(self) -> Aiming:
        return Aiming(self.unit, self.target, self.range)

    @property
    def order(self) -> UnitShoot:
        return UnitShoot(self.unit.id, self.target.id)


def deck_shots(state: State, ship: Platform) -> Iterator[DeckShot]:
    """Off the map, they are at the range that is assumed."""
    armed = list(_armed(state, ship))
    reach = max((weapon.range for _, weapon in armed), default=0)
    for enemy, gap in _in_sight(state, ship, reach) if armed else ():
        targets = [each for each in aboard(state, enemy) if _is_exposed(state, each, ship)]
        for (unit, weapon), target in product(armed, targets):
            shot = DeckShot(
                unit, target, weapon, usual_range(state, weapon) if gap is None else gap
            )
            if not why_not_loose(state, shot.aiming, unit.weapon or "", weapon):
                yield shot


def _armed(state: State, ship: Platform) -> Iterator[tuple[Unit, Missile]]:
    for unit in aboard(state, ship):
        if unit.weapon and unit.side == ship.side and not unit.fleeing:
            weapon = (CORE.missiles if state.seats else state.weapons).get(unit.weapon)
            hindered = why_not_shoot(state, unit) or why_busy_aboard(state, unit)
            if isinstance(weapon, Missile) and not hindered:
                yield unit, weapon


def _in_sight(
    state: State, ship: Platform, reach: float
) -> Iterator[tuple[Platform, float | None]]:
    """The nearest enemies, and the gap to each if the map has one."""
    enemies = state.in_play(enemy_of(ship.side))
    if not state.mapped:
        yield from ((enemy, None) for enemy in enemies[:MOST_MARKS])
        return
    gaps = sorted(((enemy, distance(ship, enemy)) for enemy in enemies), key=itemgetter(1))
    for enemy, gap in gaps[:MOST_MARKS]:
        if gap <= reach and not screen_between(state, ship, enemy):
            yield enemy, gap


def _is_exposed(state: State, unit: Unit, to: Platform) -> bool:
    return unit.side != to.side and not (
        why_busy_aboard(state, unit) or why_not_shoot_at(state, unit)
    )
