"""What a ship's guns are worth against one target, tabled by range."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from rules.ai.sea.hard.candidate_moves import Flags, Numbers
from rules.board.geometry import SKIN
from rules.combat.war_machines import AIMS, Aim, Laying, Lie
from rules.core.pieces import Facing, Gun, Platform, Ship
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.sea.gunnery.aiming import Target, lay_gun
from rules.sea.gunnery.odds import Salvo, damage_of, salvo_of
from rules.sea.gunnery.range_and_arc import as_mounted
from rules.weather.shooting import permission_to_shoot

JET_STEP = 6  # inches: a jet alone is less sure the further it must go
Worth = Callable[[Aim, tuple[Salvo, ...]], float]  # of one volley at the target, in points


class Bands(NamedTuple):
    edges: Numbers  # the far edge of each, in inches
    values: Numbers  # and a last, for beyond them all

    def at(self, ranges: Numbers) -> Numbers:
        return np.asarray(self.values[np.searchsorted(self.edges, ranges)])

    def beyond(self, ranges: Numbers) -> Numbers:
        """The best at this range or further, for a ship that may stand off if it likes."""
        return self._replace(values=np.maximum.accumulate(self.values[::-1])[::-1]).at(ranges)


class Gunnery(NamedTuple):
    """What one facing's best volley at one target is worth, by range."""

    usual: Bands
    with_gage: Bands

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


def gunnery_of(
    state: State, ship: Platform, guns: list[Gun], target: Target, worth: Worth
) -> dict[Facing, Gunnery]:
    tables, gage_tells = {}, state.options.close_action == "on"
    for facing in dict.fromkeys(gun.facing for gun in guns):
        bands = partial(_bands, state, ship, [g for g in guns if g.facing == facing], target, worth)
        usual = bands(gage=False)
        tables[facing] = Gunnery(usual, bands(gage=True) if gage_tells else usual)
    return tables


def _bands(
    state: State, ship: Platform, guns: list[Gun], target: Target, worth: Worth, gage: bool
) -> Bands:
    edges = {WARSHIP.point_blank}
    skills = [state.units[gun.crew].profile.ballistic_skill for gun in guns]
    kinds = [(gun.machine, gun.flaming, skill) for gun, skill in zip(guns, skills, strict=True)]
    examples = dict(zip(kinds, guns, strict=True))
    for gun in examples.values():
        machine = as_mounted(state, ship, gun, gage, target)
        reach = permission_to_shoot(state, machine, None, isinstance(ship, Ship)).reach
        steps = range(0, int(reach), JET_STEP) if machine.method == "jet" else ()
        edges |= {
            max(0, machine.min_range - SKIN),
            min(reach, machine.range / 2),
            reach,
            *steps,
        }
    aims = AIMS if isinstance(target, Ship) and not target.dismasted else AIMS[:1]

    def value(near: float, aim: Aim) -> float:
        lie = Lie(near, near + target.extent.width, *target.extent)
        laid = {k: lay_gun(state, ship, g, target, aim, lie, gage) for k, g in examples.items()}
        salvos = {kind: salvo_of(x) for kind, x in laid.items() if isinstance(x, Laying)}
        return worth(aim, tuple(salvos[k] for k in kinds if k in salvos))

    ranges = sorted(edges - {0})
    values = [max(value(near, aim) for aim in aims) for near in ranges]
    return Bands(np.array(ranges), np.array([*values, 0]))


@lru_cache(maxsize=1024)
def _damages(salvo: Salvo) -> Numbers:
    """The chance of each amount of damage from one gun."""
    die = damage_of(salvo)
    return np.array([float(die.probability(each)) for each in range(die.max_outcome() + 1)])


@lru_cache(maxsize=4096)
def wounds_after(salvos: tuple[Salvo, ...], wounds: int, part: int) -> Numbers:
    """The chance of each number of wounds being left. No hit does more than finish a `part`."""
    if not salvos:
        return np.append(np.zeros(wounds), 1)
    before, damages = wounds_after(salvos[:-1], wounds, part), _damages(salvos[-1])
    had = np.arange(wounds + 1)[:, None]
    left = np.maximum(had - np.arange(len(damages)), np.maximum(0, (had - 1) // part * part))
    chances = np.bincount(left.ravel(), (before[:, None] * damages).ravel(), wounds + 1)
    return chances.astype(float)


def lights(salvos: tuple[Salvo, ...]) -> float:
    """The chance that a flaming gun wounds."""
    return 1 - math.prod(float(_damages(each)[0]) for each in salvos if each.flaming)
