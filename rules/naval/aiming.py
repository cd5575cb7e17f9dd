"""Which guns may fire at what, and why the others may not."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.combat import IMPOSSIBLE, to_wound
from rules.geometry import measured
from rules.limits import LIMITS, check_number
from rules.naval.armament import gun_name
from rules.naval.gunnery import Aim, Laying, Lie
from rules.naval.ships import check_in_play, is_flaming, is_ready
from rules.naval.sighting import Miss, measure
from rules.pieces import FACINGS, Facing, Gun, Ship, enemy_of
from rules.record import Record
from rules.refusal import Refusal
from rules.state import State
from rules.warship import WARSHIP
from rules.weather.shooting import leave_to_shoot
from rules.words import inches, series


class Shot(Record):
    """A broadside that can be fired now."""

    ship: Ship
    target: Ship
    facing: Facing
    aim: Aim
    guns: dict[int, Laying]  # by place among the ship's guns
    held: tuple[str, ...]  # why the facing's other ready guns hold their fire

    @property
    def range(self) -> float:
        return min(laying.lie.near for laying in self.guns.values())


def plan_shot(
    state: State,
    ship: Ship,
    target: Ship,
    facing: Facing | None = None,
    aim: Aim = "hull",
    distance: float | None = None,
    most: int | None = None,
) -> Shot:
    """With no facing named, the first that can fire does."""
    check_numbers(state, distance, most)
    check_may_fire(ship)
    _check_target(ship, target, aim)
    misses: list[Miss] = []
    for each in _ready_facings(state, ship, facing):
        ready = (
            i for i, g in enumerate(ship.guns) if g.facing == each and is_ready(state, ship, g)
        )
        layings = {index: _lay(state, ship, index, target, aim, distance) for index in ready}
        guns = [(index, laying) for index, laying in layings.items() if isinstance(laying, Laying)]
        held = [miss for miss in layings.values() if isinstance(miss, Miss)]
        if guns:
            return Shot(ship, target, each, aim, dict(guns[:most]), _narrowest(held))
        misses += held
    raise Refusal(
        f"{ship.label} cannot fire on {target.label}: {'; '.join(_narrowest(misses))}. "
        "A bare `/ship fire-broadside` lists the shots that can be fired."
    )


def _narrowest(misses: list[Miss]) -> tuple[str, ...]:
    """Of the guns that fail in the same way, only the one that comes closest is worth naming."""
    causes: dict[str, str] = {}
    for miss in sorted(misses, key=lambda miss: miss.by):
        causes.setdefault(miss.cause, miss.why)
    return tuple(causes.values())


def legal_shots(
    state: State,
    ships: Iterable[Ship],
    only: Facing | None = None,
    distance: float | None = None,
    most: int | None = None,
) -> Iterator[Shot]:
    """At hulls. A ship's facings are listed apart only where their shots differ."""
    for ship in ships:
        for target in state.in_play(enemy_of(ship.side)):
            shots: dict[tuple[Laying, ...], Shot] = {}
            for facing in [only] if only else dict.fromkeys(gun.facing for gun in ship.guns):
                with suppress(Refusal):
                    shot = plan_shot(state, ship, target, facing, "hull", distance, most)
                    shots.setdefault(tuple(shot.guns.values()), shot)
            yield from shots.values()


def check_numbers(state: State, distance: float | None, most: int | None) -> None:
    if state.mapped and distance is not None:
        raise Refusal("In this game the map measures the range. Leave out `range`.")
    check_number("The range in inches", distance, 0, LIMITS.inches)
    check_number("The number of guns", most, 1, max(hull.guns for hull in WARSHIP.hulls.values()))


def check_may_fire(ship: Ship) -> None:
    check_in_play(ship)
    if ship.morale != "steady":
        raise Refusal(f"{ship.label} is fleeing, and cannot fire until the turn after it rallies.")
    if ship.silenced:
        why = "made full speed while crippled" if ship.silenced == "hurried" else ship.silenced
        raise Refusal(f"{ship.label} {why} this turn, so it cannot fire until its side's next.")


def _check_target(ship: Ship, target: Ship, aim: Aim) -> None:
    check_in_play(target)
    if target.side == ship.side:
        raise Refusal(f"{target.label} is {ship.side} too. Choose a {enemy_of(ship.side)} target.")
    if aim == "mast" and not target.masts_standing:
        raise Refusal(f"{target.label} has no mast standing. Aim at the hull.")


def _ready_facings(state: State, ship: Ship, named: Facing | None) -> list[Facing]:
    ready = [
        f for f in FACINGS if any(g.facing == f and is_ready(state, ship, g) for g in ship.guns)
    ]
    if not ready:
        raise Refusal(
            f"{ship.label} has no gun ready. Guns reload at the start of {ship.side}'s turn."
        )
    if named and named not in ready:
        raise Refusal(f"{ship.label} has no {named} gun ready. It can fire {series(ready, 'or')}.")
    return [named] if named else ready


def _lay(
    state: State, ship: Ship, index: int, target: Ship, aim: Aim, distance: float | None
) -> Laying | Miss:
    gun = ship.guns[index]
    if state.mapped:
        lie = measure(state, ship, index, target)
    else:
        near = WARSHIP.stated_range if distance is None else measured(distance)
        lie = Lie(near, measured(near + target.hull.beam), target.hull.length, target.hull.beam)
    return lie if isinstance(lie, Miss) else lay_gun(state, ship, gun, target, aim, lie)


def lay_gun(state: State, ship: Ship, gun: Gun, target: Ship, aim: Aim, lie: Lie) -> Laying | Miss:
    """From here on, it makes no difference whether the range was stated or measured."""
    machine, name, toughness = state.machines[gun.machine], gun_name(gun), target.hull.toughness
    leave = leave_to_shoot(state, machine, lie.near, aboard=not ship.is_battery)
    if leave.barred:
        why = f"the {name} cannot shoot at {inches(lie.near)} ({leave.barred})"
        return Miss(f"{name} range", why, lie.near)
    needs = to_wound(machine.strength, toughness, state.options)
    if needs == IMPOSSIBLE:
        return Miss(name, f"the {name} cannot wound (S{machine.strength} against T{toughness})")
    skill = state.units[gun.crew].profile.ballistic_skill
    flaming = is_flaming(state, gun)
    return Laying(machine, lie, aim, not target.is_battery, skill, flaming, leave.needs, needs)
