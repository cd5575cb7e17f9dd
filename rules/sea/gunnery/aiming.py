"""Which guns may fire at what, and why the others may not."""

from collections.abc import Iterator

from rules.board.geometry import measured
from rules.combat.war_machines import Aim, Laying, Lie
from rules.combat.wounds import IMPOSSIBLE, to_wound
from rules.core.limits import LIMITS, check_number
from rules.core.pieces import Facing, Gun, Platform, Ship
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches
from rules.data.club import CLUB
from rules.data.warship import WARSHIP
from rules.record import Record, replace
from rules.sea.gunnery.aiming_hindrances import why_no_gun, why_not_at, why_not_fire
from rules.sea.gunnery.aiming_marks import Target, marks_for
from rules.sea.gunnery.range_and_arc import Miss, measure
from rules.sea.gunnery.range_and_arc_ranges import as_mounted, has_gage
from rules.sea.ships import is_flaming, is_ready, ready_facings
from rules.sea.typed_guns import gun_name
from rules.weather.shooting import permission_to_shoot


class Shot(Record):
    """A broadside that can be fired now."""

    ship: Platform
    target: Target
    facing: Facing
    aim: Aim
    guns: dict[int, Laying]  # by place among the ship's guns
    held: tuple[str, ...]  # why the facing's other ready guns hold their fire

    @property
    def range(self) -> float:
        return min(laying.lie.near for laying in self.guns.values())


def plan_shot(
    state: State,
    ship: Platform,
    target: Target,
    facing: Facing | None = None,
    aim: Aim = "hull",
    distance: float | None = None,
    most: int | None = None,
) -> Shot | Refusal:
    """Lay the guns, or say why they cannot fire. With no facing named, the first that can does."""
    facing = facing if isinstance(ship, Ship) else None
    hindrance = why_not_fire(ship) or why_not_at(state, ship, target, aim)
    if hindrance := hindrance or why_no_gun(state, ship, facing):
        return hindrance
    misses: list[Miss] = []
    for each in [facing] if facing else ready_facings(state, ship):
        ready = (
            i for i, g in enumerate(ship.guns) if g.facing == each and is_ready(state, ship, g)
        )
        layings = {index: _lay(state, ship, index, target, aim, distance) for index in ready}
        guns = [(index, laying) for index, laying in layings.items() if isinstance(laying, Laying)]
        held = [miss for miss in layings.values() if isinstance(miss, Miss)]
        if guns:
            return Shot(ship, target, each, aim, dict(guns[:most]), _narrowest(held))
        misses += held
    why = "; ".join(_narrowest(misses))
    return Refusal(f"{ship.label} cannot fire on {target.label}: {why}.", remedy=Remedy.SEE_SHOTS)


def legal_shots(state: State, ship: Platform) -> Iterator[Shot]:
    """A ship's shots at hulls, and at terrain that scores."""
    for target in () if why_not_fire(ship) else marks_for(state, ship):
        yield from shots_at(state, ship, target)


def has_shot(state: State, ship: Platform) -> bool:
    """Whether there are any `legal_shots`. Every reply asks, so it stops at the first gun."""
    marks = () if why_not_fire(ship) else marks_for(state, ship)
    return any(
        isinstance(_lay(state, ship, index, target, "hull", None), Laying)
        for target in marks
        if not why_not_at(state, ship, target, "hull")
        for index, gun in enumerate(ship.guns)
        if is_ready(state, ship, gun)
    )


def shots_at(
    state: State,
    ship: Platform,
    target: Target,
    only: Facing | None = None,
    distance: float | None = None,
    most: int | None = None,
) -> Iterator[Shot]:
    """A hull shot for each facing that can fire."""
    facings = [only] if only else ready_facings(state, ship)
    shots = (plan_shot(state, ship, target, each, "hull", distance, most) for each in facings)
    return (shot for shot in shots if isinstance(shot, Shot))


def with_each_aim(state: State, shot: Shot) -> Iterator[Shot]:
    """A hull shot, and then the same guns aimed at a mast, if the target has one."""
    yield shot
    if not why_not_at(state, shot.ship, shot.target, "mast"):
        guns = {index: replace(laying, aim="mast") for index, laying in shot.guns.items()}
        yield replace(shot, aim="mast", guns=guns)


def check_numbers(state: State, distance: float | None, most: int | None) -> None:
    if state.mapped and distance is not None:
        raise Refusal("In this game the map measures the range. Leave out `range`.")
    check_number("The range in inches", distance, 0, LIMITS.inches)
    check_number("The number of guns", most, 1, max(hull.guns for hull in WARSHIP.hulls.values()))


def _narrowest(misses: list[Miss]) -> tuple[str, ...]:
    """Of the guns that fail in the same way, only the one that comes closest is worth naming."""
    causes: dict[str, str] = {}
    for miss in sorted(misses, key=lambda miss: miss.by):
        causes.setdefault(miss.cause, miss.why)
    return tuple(causes.values())


def _lay(
    state: State, ship: Platform, index: int, target: Target, aim: Aim, distance: float | None
) -> Laying | Miss:
    if state.mapped:
        lie = measure(state, ship, index, target)
    else:
        near = WARSHIP.stated_range if distance is None else measured(distance)
        length, width = target.extent
        lie = Lie(near, measured(near + width), length, width)
    if isinstance(lie, Miss):
        return lie
    # On their own map, players who state a range that needs the weather gage have it.
    gage = has_gage(state, ship.pose, target.pose) if state.mapped else lie.near > CLUB.range
    return lay_gun(state, ship, ship.guns[index], target, aim, lie, gage)


def lay_gun(
    state: State, ship: Platform, gun: Gun, target: Target, aim: Aim, lie: Lie, gage: bool = False
) -> Laying | Miss:
    """From here on, it makes no difference whether the range was stated or measured."""
    machine = as_mounted(state, ship, gun, gage, target)
    name, flaming = gun_name(gun), is_flaming(state, gun)
    needs = None
    if isinstance(target, Platform):
        toughness = target.hull.toughness
        needs = to_wound(machine.strength, toughness, state.options)
        if needs == IMPOSSIBLE:
            return Miss(name, f"the {name} cannot wound (S{machine.strength} against T{toughness})")
    elif not flaming:
        return Miss(name, f"the {name} is not flaming, and only fire harms terrain")
    permission = permission_to_shoot(state, machine, lie.near, aboard=isinstance(ship, Ship))
    if permission.barred:
        why = f"the {name} cannot shoot at {inches(lie.near)} ({permission.barred})"
        if machine.range < lie.near <= as_mounted(state, ship, gun, True, target).range:
            why += ", and the target is not to leeward"
        return Miss(f"{name} range", why, lie.near)
    skill = state.units[gun.crew].profile.ballistic_skill
    at_ship = isinstance(target, Ship)
    return Laying(machine, lie, aim, at_ship, skill, flaming, permission.needs, needs)
