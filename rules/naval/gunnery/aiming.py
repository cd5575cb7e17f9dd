"""Which guns may fire at what, and why the others may not."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.base.limits import LIMITS, check_number
from rules.base.names import Ref, exact_matches, part_matches
from rules.base.record import Record
from rules.base.refusal import Refusal, Remedy
from rules.base.words import inches, series
from rules.board.geometry import measured
from rules.board.terrain.sections import find_section, section_names
from rules.fire.burning import can_catch
from rules.model.pieces import FACINGS, Facing, Gun, Platform, Section, Ship, Side, enemy_of
from rules.model.state import State
from rules.model.warship import WARSHIP
from rules.naval.gunnery.sighting import Miss, measure
from rules.naval.ships.armament import gun_name
from rules.naval.ships.complement import is_flaming, is_ready, is_served
from rules.naval.ships.finding import check_in_play, find_ship, ship_names
from rules.troops.war_machines import Aim, Laying, Lie
from rules.troops.wounds import IMPOSSIBLE, to_wound
from rules.weather.shooting import permission_to_shoot

Target = Platform | Section

# Lists of shots look no further, or a crowded table would cost the square of its ships. Any
# other target can still be named.
MOST_MARKS = 8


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


def find_mark(state: State, ref: Ref, side: Side | None = None) -> Target:
    """Find a ship or terrain for this side to fire at. A name that both have means a live enemy."""
    if isinstance(ref, int):
        return state.sections.get(ref) or find_ship(state, ref)
    ships, sections = list(state.platforms.values()), list(state.sections.values())
    for matches in (exact_matches, part_matches):
        named = matches(ref, ships, ship_names)
        if any(not ship.fate and ship.side != side for ship in named):
            break
        if matches(ref, sections, section_names):
            return find_section(state, ref)
        if matches is exact_matches and (by_kind := matches(ref, sections, _with_kind)):
            return by_kind[0]
        if named:
            break
    return find_ship(state, ref)


def mark_name(state: State, section: Section) -> str:
    """What to type to fire at this terrain: with its kind, if a ship has its name too."""
    shared = exact_matches(section.label, list(state.platforms.values()), ship_names)
    return _with_kind(section)[0] if shared else section.label


def _with_kind(section: Section) -> tuple[str, ...]:
    return tuple(f"{section.kind} {name}" for name in section_names(section))


def plan_shot(
    state: State,
    ship: Platform,
    target: Target,
    facing: Facing | None = None,
    aim: Aim = "hull",
    distance: float | None = None,
    most: int | None = None,
) -> Shot:
    """With no facing named, the first that can fire does."""
    check_numbers(state, distance, most)
    check_may_fire(ship)
    if isinstance(target, Platform):
        _check_ship_target(ship, target, aim)
    else:
        _check_terrain_target(state, target, aim)
    misses: list[Miss] = []
    for each in _ready_facings(state, ship, facing if isinstance(ship, Ship) else None):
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
        f"{ship.label} cannot fire on {target.label}: {'; '.join(_narrowest(misses))}.",
        remedy=Remedy.SEE_SHOTS,
    )


def legal_shots(state: State, ships: Iterable[Platform]) -> Iterator[Shot]:
    """At hulls, and at terrain that scores."""
    for ship in ships:
        for target in marks_for(state, ship):
            yield from shots_at(state, ship, target)


def shots_at(
    state: State,
    ship: Platform,
    target: Target,
    only: Facing | None = None,
    distance: float | None = None,
    most: int | None = None,
) -> list[Shot]:
    """One for each facing that can fire, unless it would be just like another's."""
    shots: dict[tuple[Laying, ...], Shot] = {}
    for facing in [only] if only else dict.fromkeys(gun.facing for gun in ship.guns):
        with suppress(Refusal):
            shot = plan_shot(state, ship, target, facing, "hull", distance, most)
            shots.setdefault(tuple(shot.guns.values()), shot)
    return list(shots.values())


def marks_for(state: State, ship: Platform) -> list[Target]:
    """What is worth its fire, nearest first. Nothing is, if it has no gun ready."""
    ready = [gun for gun in ship.guns if is_ready(state, ship, gun)]
    raiding = ship.side != state.defender and any(is_flaming(state, gun) for gun in ready)
    prizes = (s for s in state.sections.values() if raiding and s.worth and s.fire == "unburnt")
    marks: list[Target] = [*state.in_play(enemy_of(ship.side)), *prizes] if ready else []
    if here := ship.pose:
        marks.sort(key=lambda mark: math.dist(here.centre, (mark.pose or here).centre))
    return marks[:MOST_MARKS]


def check_numbers(state: State, distance: float | None, most: int | None) -> None:
    if state.mapped and distance is not None:
        raise Refusal("In this game the map measures the range. Leave out `range`.")
    check_number("The range in inches", distance, 0, LIMITS.inches)
    check_number("The number of guns", most, 1, max(hull.guns for hull in WARSHIP.hulls.values()))


def check_may_shoot(ship: Platform, hurried_too: bool = True) -> None:
    """Whether those aboard are in a state to attack at all."""
    check_in_play(ship)
    if not isinstance(ship, Ship):
        return
    if ship.morale != "steady":
        raise Refusal(
            f"{ship.label} is fleeing, and cannot attack until the turn after it rallies."
        )
    if ship.spent.silenced and (hurried_too or ship.spent.silenced != "hurried"):
        why = (
            "made full speed while crippled"
            if ship.spent.silenced == "hurried"
            else ship.spent.silenced
        )
        raise Refusal(f"{ship.label} {why} this turn, so it cannot attack until its side's next.")


def check_may_fire(ship: Platform) -> None:
    check_may_shoot(ship)
    _check_ungrappled(ship)


def _check_ungrappled(ship: Platform) -> None:
    if isinstance(ship, Ship) and ship.grapples:
        raise Refusal(
            f"{ship.label} is grappled, and no war machine fires at or from it till that ends."
        )


def _check_ship_target(ship: Platform, target: Platform, aim: Aim) -> None:
    check_in_play(target)
    if target.side == ship.side:
        raise Refusal(f"{target.label} is {ship.side} too. Choose a {enemy_of(ship.side)} target.")
    _check_ungrappled(target)
    if aim == "mast" and not (isinstance(target, Ship) and target.masts_standing):
        raise Refusal(f"{target.label} has no mast standing. Aim at the hull.")


def _check_terrain_target(state: State, target: Section, aim: Aim) -> None:
    if aim == "mast":
        raise Refusal(f"{target.label} has no mast. Leave out `aim`.")
    if not can_catch(state, target):
        why = "is already burning" if target.fire == "burning" else "cannot catch fire this turn"
        raise Refusal(f"{target.label} {why}. Choose another target.")
    if state.mapped and not target.pose:
        raise Refusal(f"{target.label} is not on the map.", remedy=Remedy.MOVE_TERRAIN)


def _narrowest(misses: list[Miss]) -> tuple[str, ...]:
    """Of the guns that fail in the same way, only the one that comes closest is worth naming."""
    causes: dict[str, str] = {}
    for miss in sorted(misses, key=lambda miss: miss.by):
        causes.setdefault(miss.cause, miss.why)
    return tuple(causes.values())


def _ready_facings(state: State, ship: Platform, named: Facing | None) -> list[Facing]:
    loaded = {gun.facing for gun in ship.guns if is_ready(state, ship, gun)}
    ready = [facing for facing in FACINGS if facing in loaded]
    if not any(is_served(state, ship, gun) for gun in ship.guns):
        raise Refusal(f"{ship.label} has no gun ready: none is left with a crew to serve it.")
    if not ready:
        raise Refusal(f"{ship.label} has no gun ready. Guns reload as {ship.side}'s turn starts.")
    if named and named not in ready:
        raise Refusal(f"{ship.label} has no {named} gun ready. It can fire {series(ready, 'or')}.")
    return [named] if named else ready


def _lay(
    state: State, ship: Platform, index: int, target: Target, aim: Aim, distance: float | None
) -> Laying | Miss:
    if state.mapped:
        lie = measure(state, ship, index, target)
    else:
        near = WARSHIP.stated_range if distance is None else measured(distance)
        length, width = target.extent
        lie = Lie(near, measured(near + width), length, width)
    return (
        lie if isinstance(lie, Miss) else lay_gun(state, ship, ship.guns[index], target, aim, lie)
    )


def lay_gun(
    state: State, ship: Platform, gun: Gun, target: Target, aim: Aim, lie: Lie
) -> Laying | Miss:
    """From here on, it makes no difference whether the range was stated or measured."""
    machine, name, flaming = state.machines[gun.machine], gun_name(gun), is_flaming(state, gun)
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
        return Miss(f"{name} range", why, lie.near)
    skill = state.units[gun.crew].profile.ballistic_skill
    at_ship = isinstance(target, Ship)
    return Laying(machine, lie, aim, at_ship, skill, flaming, permission.needs, needs)
