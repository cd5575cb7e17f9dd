"""Which guns may fire at what, and why the others may not."""

import math
from collections.abc import Iterator

from rules.board.geometry import measured
from rules.board.terrain.sections import find_section, section_names
from rules.combat.war_machines import Aim, Laying, Lie
from rules.combat.wounds import IMPOSSIBLE, to_wound
from rules.core.limits import LIMITS, check_number
from rules.core.pieces import Facing, Gun, Platform, Section, Ship, Side, Spar, enemy_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches, series
from rules.data.club import CLUB
from rules.data.warship import WARSHIP
from rules.fire.spreading import can_catch
from rules.parsing.names import Ref, exact_matches, part_matches
from rules.record import Record, replace
from rules.sea.gunnery.range_and_arc import Miss, as_mounted, has_gage, measure
from rules.sea.ships import (
    find_ship,
    is_flaming,
    is_grappled,
    is_ready,
    is_served,
    ready_facings,
    ship_names,
    why_out_of_play,
)
from rules.sea.typed_guns import gun_name
from rules.weather.shooting import permission_to_shoot

Target = Platform | Section
# Lists of shots look no further, or a crowded table would cost the square of its ships. Any
# other target can still be named.
MOST_MARKS = 8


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


def marks_for(state: State, ship: Platform) -> list[Target]:
    """What is worth its fire, nearest first. Nothing is, if it has no gun ready."""
    if not any(is_ready(state, ship, gun) for gun in ship.guns):
        return []
    marks: list[Target] = [*state.in_play(enemy_of(ship.side)), *prizes_for(state, ship)]
    if here := ship.pose:
        marks.sort(key=lambda mark: math.dist(here.centre, (mark.pose or here).centre))
    return marks[:MOST_MARKS]


def prizes_for(state: State, ship: Platform) -> list[Section]:
    """The terrain that it would score for setting alight, if it has a flaming gun ready."""
    prizes = [each for each in state.sections.values() if each.worth and each.fire == "unburnt"]
    if not prizes or ship.side == state.defender:
        return []
    flaming = (is_flaming(state, gun) and is_ready(state, ship, gun) for gun in ship.guns)
    return prizes if any(flaming) else []


def spar_of(target: Target) -> Spar:
    return target.spar if isinstance(target, Platform) else "mast"


def why_not_attack(ship: Platform, hurried_too: bool = True) -> Refusal | None:
    """Why those aboard are in no state to attack at all."""
    if ship.fate or not isinstance(ship, Ship):
        return why_out_of_play(ship)
    if ship.morale != "steady":
        return Refusal(
            f"{ship.label} is fleeing, and cannot attack until the turn after it rallies."
        )
    silenced = ship.spent.silenced
    if silenced and (hurried_too or silenced != "hurried"):
        why = "made full speed while crippled" if silenced == "hurried" else silenced
        return Refusal(f"{ship.label} {why} this turn, so it cannot attack until its side's next.")
    return None


def why_not_fire(ship: Platform) -> Refusal | None:
    return why_not_attack(ship) or _why_grappled(ship)


def why_not_at(state: State, ship: Platform, target: Target, aim: Aim) -> Refusal | None:
    if isinstance(target, Section):
        return _why_not_at_terrain(state, target, aim)
    if target.fate:
        return why_out_of_play(target)
    if target.side == ship.side:
        return Refusal(f"{target.label} is {ship.side} too. Choose a {enemy_of(ship.side)} target.")
    if aim == "mast" and not (isinstance(target, Ship) and target.masts_standing):
        return Refusal(f"{target.label} has no {target.spar} standing. Aim at the hull.")
    return _why_grappled(target)


def why_no_gun(state: State, ship: Platform, facing: Facing | None) -> Refusal | None:
    ready = ready_facings(state, ship)
    if facing and ready and facing not in ready:
        return Refusal(
            f"{ship.label} has no {facing} gun ready. It can fire {series(ready, 'or')}."
        )
    if ready:
        return None
    if any(is_served(state, ship, gun) for gun in ship.guns):
        return Refusal(f"{ship.label} has no gun ready. Guns reload as {ship.side}'s turn starts.")
    return Refusal(f"{ship.label} has no gun ready: none is left with a crew to serve it.")


def _why_grappled(ship: Platform) -> Refusal | None:
    if is_grappled(ship):
        return Refusal(
            f"{ship.label} is grappled, and no war machine fires at or from it till that ends."
        )
    return None


def _why_not_at_terrain(state: State, target: Section, aim: Aim) -> Refusal | None:
    if aim == "mast":
        return Refusal(f"{target.label} has no mast. Leave out `aim`.")
    if not can_catch(state, target):
        why = "is already burning" if target.fire == "burning" else "cannot catch fire this turn"
        return Refusal(f"{target.label} {why}. Choose another target.")
    if state.mapped and not target.pose:
        return Refusal(f"{target.label} is not on the map.", remedy=Remedy.MOVE_TERRAIN)
    return None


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
