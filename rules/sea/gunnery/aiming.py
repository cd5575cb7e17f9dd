"""Aiming: finding targets, and planning which guns may fire at them or why they may not."""

import math
from collections.abc import Iterator

from rules.board.geometry import round_measurement
from rules.board.terrain.sections import find_section, section_names
from rules.combat.attack_numbers import IMPOSSIBLE, to_wound
from rules.combat.war_machines import Aim, ShotParameters, TargetGeometry
from rules.core.limits import LIMITS, check_number
from rules.core.pieces import Facing, Gun, Platform, Section, Ship, Side, Spar, enemy_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches, join_words
from rules.data.club_rules import CLUB
from rules.data.sea import WARSHIP
from rules.fire.spreading import can_catch
from rules.parsing.names import Ref, exact_matches, part_matches
from rules.record import Record, replace
from rules.sea.gunnery.range_and_arc import (
    NoShot,
    has_weather_gage,
    measure_from_gun,
    mounted_machine,
)
from rules.sea.ships import (
    find_ship,
    is_crewed,
    is_flaming,
    is_grappled,
    is_ready,
    ready_facings,
    ship_names,
    why_out_of_play,
)
from rules.sea.typed_guns import gun_name
from rules.weather.shooting import permission_to_shoot

Target = Platform | Section
# Lists of shots consider only this many of the nearest targets, or their cost would grow with the
# square of the number of ships. A player can still name any other target.
MAX_LISTED_TARGETS = 8


def find_broadside_target(state: State, ref: Ref, side: Side | None = None) -> Target:
    """Return the ship, battery or terrain that this side names as a target.

    If a ship and terrain share the name, it means the ship only when that is an enemy in play.
    """
    if isinstance(ref, int):
        return state.sections.get(ref) or find_ship(state, ref)
    ships, sections = list(state.platforms.values()), list(state.sections.values())
    for matches in (exact_matches, part_matches):
        named = matches(ref, ships, ship_names)
        if any(not ship.fate and ship.side != side for ship in named):
            break
        if matches(ref, sections, section_names):
            return find_section(state, ref)
        if matches is exact_matches and (by_kind := matches(ref, sections, _names_with_kind)):
            return by_kind[0]
        if named:
            break
    return find_ship(state, ref)


def terrain_target_name(state: State, section: Section) -> str:
    """Return what to type to fire at this terrain, with its kind if a ship shares its name."""
    shared = exact_matches(section.label, list(state.platforms.values()), ship_names)
    return _names_with_kind(section)[0] if shared else section.label


def _names_with_kind(section: Section) -> tuple[str, ...]:
    return tuple(f"{section.kind} {name}" for name in section_names(section))


def broadside_targets(state: State, ship: Platform) -> list[Target]:
    """Return the targets worth firing at, nearest first, or none if the ship has no gun ready."""
    if not any(is_ready(state, ship, gun) for gun in ship.guns):
        return []
    targets: list[Target] = [*state.in_play(enemy_of(ship.side)), *scoring_terrain_for(state, ship)]
    if here := ship.pose:
        targets.sort(key=lambda target: math.dist(here.centre, (target.pose or here).centre))
    return targets[:MAX_LISTED_TARGETS]


def scoring_terrain_for(state: State, ship: Platform) -> list[Section]:
    """Return the terrain that the ship would score for burning, if it has a flaming gun ready."""
    prizes = [
        section
        for section in state.sections.values()
        if section.worth and section.fire == "unburnt"
    ]
    if not prizes or ship.side == state.defender:
        return []
    flaming = (is_flaming(state, gun) and is_ready(state, ship, gun) for gun in ship.guns)
    return prizes if any(flaming) else []


def spar_of(target: Target) -> Spar:
    """Return the word for this target's masts: "mast", or "funnel" if it has no sails."""
    return target.spar if isinstance(target, Platform) else "mast"


def why_not_attack(ship: Platform, allow_hurried: bool = False) -> Refusal | None:
    """Return the reason that nobody aboard may attack this turn, or None if they may.

    A ship is "hurried" if it made full speed while crippled.
    """
    if ship.fate or not isinstance(ship, Ship):
        return why_out_of_play(ship)
    if ship.morale != "steady":
        return Refusal(
            f"{ship.label} is fleeing, and cannot attack until the turn after it rallies."
        )
    silenced = ship.spent.silenced
    if silenced and not (allow_hurried and silenced == "hurried"):
        why = "made full speed while crippled" if silenced == "hurried" else silenced
        return Refusal(f"{ship.label} {why} this turn, so it cannot attack until its side's next.")
    return None


def why_not_fire(ship: Platform) -> Refusal | None:
    """Return the reason that the ship may not fire its guns at anything, or None if it may."""
    return why_not_attack(ship) or _why_grappled(ship)


def why_not_fire_at(state: State, ship: Platform, target: Target, aim: Aim) -> Refusal | None:
    """Return the reason that this target may not be fired at, whatever the range, or None."""
    for piece in (ship, target):
        if state.mapped and isinstance(piece, Platform) and not piece.pose:
            return Refusal(f"{piece.side}'s deployment is secret until both sides are Ready.")
    if isinstance(target, Section):
        return _why_not_at_terrain(state, target, aim)
    if target.fate:
        return why_out_of_play(target)
    if target.side == ship.side:
        return Refusal(f"{target.label} is {ship.side} too. Choose a {enemy_of(ship.side)} target.")
    if aim == "mast" and not (isinstance(target, Ship) and target.masts_standing):
        return Refusal(f"{target.label} has no {target.spar} standing. Aim at the hull.")
    return _why_grappled(target)


def _why_no_gun(state: State, ship: Platform, facing: Facing | None) -> Refusal | None:
    """Return a refusal if no gun is ready on this facing (or on any, if it is None)."""
    ready = ready_facings(state, ship)
    if facing and ready and facing not in ready:
        return Refusal(
            f"{ship.label} has no {facing} gun ready. It can fire {join_words(ready, 'or')}."
        )
    if ready:
        return None
    if any(is_crewed(state, ship, gun) for gun in ship.guns):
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
    guns: dict[int, ShotParameters]  # keyed by index in the ship's guns
    held: tuple[str, ...]  # why the facing's other ready guns hold their fire

    @property
    def range(self) -> float:
        return min(aimed.geometry.near for aimed in self.guns.values())


def plan_shot(
    state: State,
    ship: Platform,
    target: Target,
    facing: Facing | None = None,
    aim: Aim = "hull",
    distance: float | None = None,
    most: int | None = None,
) -> Shot | Refusal:
    """Aim up to `most` guns, or return a refusal that says why none can fire.

    If no facing is named, the first that can fire is used. `distance` is the range that players
    state in a game without the bot's map.
    """
    facing = facing if isinstance(ship, Ship) else None
    refusal = (
        why_not_fire(ship)
        or why_not_fire_at(state, ship, target, aim)
        or _why_no_gun(state, ship, facing)
    )
    if refusal:
        return refusal
    blocked: list[NoShot] = []
    for candidate in [facing] if facing else ready_facings(state, ship):
        attempts = {
            index: _measure_and_aim(state, ship, index, target, aim, distance)
            for index, gun in enumerate(ship.guns)
            if gun.facing == candidate and is_ready(state, ship, gun)
        }
        guns = [
            (index, aimed) for index, aimed in attempts.items() if isinstance(aimed, ShotParameters)
        ]
        held = [no_shot for no_shot in attempts.values() if isinstance(no_shot, NoShot)]
        if guns:
            return Shot(ship, target, candidate, aim, dict(guns[:most]), _closest_reasons(held))
        blocked += held
    why = "; ".join(_closest_reasons(blocked))
    return Refusal(f"{ship.label} cannot fire on {target.label}: {why}.", remedy=Remedy.SEE_SHOTS)


def legal_shots(state: State, ship: Platform) -> Iterator[Shot]:
    """Yield the ship's shots at enemy hulls, and at terrain that scores."""
    if why_not_fire(ship):
        return
    for target in broadside_targets(state, ship):
        yield from shots_at(state, ship, target)


def has_shot(state: State, ship: Platform) -> bool:
    """Return whether the ship has any legal shot. The search stops at the first one."""
    return next(legal_shots(state, ship), None) is not None


def shots_at(
    state: State,
    ship: Platform,
    target: Target,
    only: Facing | None = None,
    distance: float | None = None,
    most: int | None = None,
) -> Iterator[Shot]:
    """Yield a shot at the target's hull for each facing that can fire, or for `only` that one."""
    facings = [only] if only else ready_facings(state, ship)
    shots = (plan_shot(state, ship, target, facing, "hull", distance, most) for facing in facings)
    return (shot for shot in shots if isinstance(shot, Shot))


def with_each_aim(state: State, shot: Shot) -> Iterator[Shot]:
    """Yield a hull shot, and then the same guns aimed at a mast, if the target has one."""
    yield shot
    if not why_not_fire_at(state, shot.ship, shot.target, "mast"):
        guns = {index: replace(aimed, aim="mast") for index, aimed in shot.guns.items()}
        yield replace(shot, aim="mast", guns=guns)


def check_range_and_gun_count(state: State, distance: float | None, most: int | None) -> None:
    """Refuse a stated range or number of guns that is out of bounds, or any range on a map."""
    if state.mapped and distance is not None:
        raise Refusal("In this game the map measures the range. Leave out `range`.")
    check_number("The range in inches", distance, 0, LIMITS.inches)
    check_number("The number of guns", most, 1, max(hull.guns for hull in WARSHIP.hulls.values()))


def _closest_reasons(blocked: list[NoShot]) -> tuple[str, ...]:
    """Return one reason for each cause of failure, from the gun that came closest to a shot."""
    causes: dict[str, str] = {}
    for no_shot in sorted(blocked, key=lambda no_shot: no_shot.margin):
        causes.setdefault(no_shot.cause, no_shot.reason)
    return tuple(causes.values())


def _measure_and_aim(
    state: State, ship: Platform, index: int, target: Target, aim: Aim, distance: float | None
) -> ShotParameters | NoShot:
    """Aim one gun, at the range that the map measures or else at the stated one."""
    if state.mapped:
        geometry = measure_from_gun(state, ship, index, target)
    else:
        near = WARSHIP.stated_range if distance is None else round_measurement(distance)
        length, width = target.extent
        geometry = TargetGeometry(near, round_measurement(near + width), length, width)
    if isinstance(geometry, NoShot):
        return geometry
    # Without the bot's map, players who state a range that needs the weather gage are trusted.
    gage = (
        has_weather_gage(state, ship.pose, target.pose)
        if state.mapped
        else geometry.near > CLUB.range
    )
    return aim_ship_gun(state, ship, ship.guns[index], target, aim, geometry, gage)


def aim_ship_gun(
    state: State,
    ship: Platform,
    gun: Gun,
    target: Target,
    aim: Aim,
    geometry: TargetGeometry,
    gage: bool = False,
) -> ShotParameters | NoShot:
    """Return the parameters of one gun's shot, or the reason that it has none.

    The map only supplies the distances that players otherwise state, so this one function serves
    both kinds of game.
    """
    machine = mounted_machine(state, ship, gun, gage, target)
    name, flaming = gun_name(gun), is_flaming(state, gun)
    needs = None
    if isinstance(target, Platform):
        toughness = target.hull.toughness
        needs = to_wound(machine.strength, toughness, state.options)
        if needs == IMPOSSIBLE:
            return NoShot(
                name, f"the {name} cannot wound (S{machine.strength} against T{toughness})"
            )
    elif not flaming:
        return NoShot(name, f"the {name} is not flaming, and only fire harms terrain")
    permission = permission_to_shoot(state, machine, geometry.near, aboard=isinstance(ship, Ship))
    if permission.barred:
        why = f"the {name} cannot shoot at {inches(geometry.near)} ({permission.barred})"
        if machine.range < geometry.near <= mounted_machine(state, ship, gun, True, target).range:
            why += ", and the target is not to leeward"
        return NoShot(f"{name} range", why, geometry.near)
    skill = state.units[gun.crew].profile.ballistic_skill
    at_ship = isinstance(target, Ship)
    return ShotParameters(machine, geometry, aim, at_ship, skill, flaming, permission.needs, needs)
