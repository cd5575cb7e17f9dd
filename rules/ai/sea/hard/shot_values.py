"""Tables of what a ship's guns are worth against one target, by range."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from rules.ai.sea.hard.candidate_moves import Flags, Numbers
from rules.board.geometry import TOUCH_TOLERANCE
from rules.combat.war_machines import AIMS, Aim, ShotParameters, TargetGeometry
from rules.core.pieces import Facing, Gun, Platform, Ship
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.sea.gunnery.aiming import Target, aim_ship_gun
from rules.sea.gunnery.odds import GunOdds, damage_distribution, gun_odds_of
from rules.sea.gunnery.range_and_arc import mounted_machine
from rules.weather.shooting import permission_to_shoot

JET_STEP = 6  # inches per band for a jet, the only weapon that gets steadily worse with range
VolleyValue = Callable[[Aim, tuple[GunOdds, ...]], float]  # gives one volley's value in points


class RangeBands(NamedTuple):
    """A value for each band of range."""

    edges: Numbers  # the far edge of each band, in inches
    values: Numbers  # one for each band, and a last one for out of range

    def at(self, ranges: Numbers) -> Numbers:
        return np.asarray(self.values[np.searchsorted(self.edges, ranges)])

    def beyond(self, ranges: Numbers) -> Numbers:
        """Return the best value at each range or further, since a ship may choose to stand off."""
        return self._replace(values=np.maximum.accumulate(self.values[::-1])[::-1]).at(ranges)


class FacingValues(NamedTuple):
    """The value of one facing's best volley by range, without and with the weather gage."""

    usual: RangeBands
    with_gage: RangeBands

    def at(self, ranges: Numbers, gage: Flags) -> Numbers:
        if self.with_gage is self.usual:
            return self.usual.at(ranges)
        return np.where(gage, self.with_gage.at(ranges), self.usual.at(ranges))

    @property
    def best(self) -> float:
        return float(self.usual.values.max())

    @property
    def reach(self) -> float:
        return float(self.usual.edges[-1])


def facing_values(
    state: State, ship: Platform, guns: list[Gun], target: Target, worth: VolleyValue
) -> dict[Facing, FacingValues]:
    """Return a table of values against this target for each facing that has guns."""
    tables, gage_matters = {}, state.options.close_action == "on"
    for facing in dict.fromkeys(gun.facing for gun in guns):
        bands = partial(
            _range_bands, state, ship, [gun for gun in guns if gun.facing == facing], target, worth
        )
        usual = bands(gage=False)
        tables[facing] = FacingValues(usual, bands(gage=True) if gage_matters else usual)
    return tables


def _range_bands(
    state: State, ship: Platform, guns: list[Gun], target: Target, worth: VolleyValue, gage: bool
) -> RangeBands:
    """Value these guns at each range where their odds change. Like guns are worked out once."""
    edges = {WARSHIP.point_blank}
    skills = [state.units[gun.crew].profile.ballistic_skill for gun in guns]
    kinds = [(gun.machine, gun.flaming, skill) for gun, skill in zip(guns, skills, strict=True)]
    examples = dict(zip(kinds, guns, strict=True))
    for gun in examples.values():
        machine = mounted_machine(state, ship, gun, gage, target)
        reach = permission_to_shoot(state, machine, None, isinstance(ship, Ship)).reach
        steps = range(0, int(reach), JET_STEP) if machine.method == "jet" else ()
        edges |= {
            max(0, machine.min_range - TOUCH_TOLERANCE),
            min(reach, machine.range / 2),
            reach,
            *steps,
        }
    aims = AIMS if isinstance(target, Ship) and not target.dismasted else AIMS[:1]

    def value(near: float, aim: Aim) -> float:
        geometry = TargetGeometry(near, near + target.extent.width, *target.extent)
        aimed = {
            kind: aim_ship_gun(state, ship, gun, target, aim, geometry, gage)
            for kind, gun in examples.items()
        }
        odds = {
            kind: gun_odds_of(shot)
            for kind, shot in aimed.items()
            if isinstance(shot, ShotParameters)
        }
        return worth(aim, tuple(odds[kind] for kind in kinds if kind in odds))

    ranges = sorted(edges - {0})
    values = [max(value(near, aim) for aim in aims) for near in ranges]
    return RangeBands(np.array(ranges), np.array([*values, 0]))


@lru_cache(maxsize=1024)
def _damage_chances(gun: GunOdds) -> Numbers:
    """Return the chance of each amount of damage from one gun."""
    die = damage_distribution(gun)
    return np.array([float(die.probability(damage)) for damage in range(die.max_outcome() + 1)])


@lru_cache(maxsize=4096)
def wounds_after(guns: tuple[GunOdds, ...], wounds: int, part: int) -> Numbers:
    """Return the chance of each number of wounds being left after these guns fire.

    The wounds come in parts of size `part`, such as masts, and no hit carries over to the next.
    """
    if not guns:
        return np.append(np.zeros(wounds), 1)
    before, damages = wounds_after(guns[:-1], wounds, part), _damage_chances(guns[-1])
    had = np.arange(wounds + 1)[:, None]
    left = np.maximum(had - np.arange(len(damages)), np.maximum(0, (had - 1) // part * part))
    chances = np.bincount(left.ravel(), (before[:, None] * damages).ravel(), wounds + 1)
    return chances.astype(float)


def ignition_chance(guns: tuple[GunOdds, ...]) -> float:
    """Return the chance that at least one flaming gun wounds."""
    return 1 - math.prod(float(_damage_chances(gun)[0]) for gun in guns if gun.flaming)
