"""Describes a unit or an army in a line or two."""

from collections.abc import Iterator

from bot.maps.hidden_zones import unseen_sides
from bot.maps.land.overlays import unit_ranges
from bot.ui.markup import bold
from bot.ui.narration import MOST_NAMES, unit_condition
from rules.board.geometry import bearing_to
from rules.board.positions import write_heading, write_pose
from rules.board.shapes import Placed, distance, footprint, pose_of
from rules.board.sight import front_arc, sees_all_round, shoots_all_round, sight_target
from rules.board.unit_positions import as_placed_on_map, land_unit_tags, placed_units
from rules.core.characters import host_of, units_on_land
from rules.core.pieces import SIDES, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, count, inches, join_words
from rules.data.core import Missile
from rules.land.army import units_of
from rules.table.legal_orders import TurnStep
from rules.units.effects import own_effects
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot


def tagged_name(state: State, piece: Unit | Section) -> str:
    """Return a piece's name, after the tag that the land map shows for it."""
    tag = land_unit_tags(state).get(piece.id) if state.has_land_map else None
    return f"{tag} {piece.label}" if tag else piece.label


def unit_heading(state: State, unit: Unit) -> str:
    """Write a unit's name in bold, and its condition."""
    return f"{bold(tagged_name(state, unit))}: {unit_condition(state, unit)}."


def charge_reaction(state: State, unit: Unit) -> str:
    """Return a unit's standing order for a charge, or "hold" if it could never carry that out."""
    if own_effects(unit).has("only holds"):
        return "hold"
    if unit.reaction == "flee":
        return "hold" if own_effects(unit).has("cannot flee") else "flee"
    armed = isinstance(weapon_of(state, unit), Missile)
    return "shoot" if armed and unit.reaction != "hold" else "hold"


def standing_orders_text(state: State, unit: Unit) -> str:
    """Write what a unit does when it is charged, whether it pursues, and how it fights."""
    pursuit = "pursue" if unit.pursues and not unit.has_machine else "do not pursue"
    orders = (f"{charge_reaction(state, unit)} if charged", pursuit, *unusual_fight_orders(unit))
    return f"Standing orders: {'; '.join(orders)}."


def unusual_fight_orders(unit: Unit) -> Iterator[str]:
    """Yield a unit's orders about challenges and characters, where they are not the default."""
    if unit.challenges != "accept":
        yield f"{unit.challenges} challenges"
    if unit.strikes != "troops":
        yield f"strike {unit.strikes}"


def can_still_lines(step: TurnStep) -> Iterator[str]:
    """Yield which units can still charge, move, cast and shoot."""
    army = step.army
    can = {
        "charge": [choices.unit.name for choices in army if choices.charge_targets],
        "move": [choices.unit.name for choices in army if choices.awaits_move],
        "cast": step.magic.wizards_to_cast,
        "`/magic dispel`": step.magic.spells_to_dispel,
        "shoot": [choices.unit.name for choices in army if choices.shot_targets],
    }
    for what, names in can.items():
        if names:
            yield f"• Can still {what}: {join_words(names, most=MOST_NAMES)}."


def armies_in_brief(state: State) -> Iterator[str]:
    """Yield each side's strength and a line for each unit. Lost units share one line."""
    for side in SIDES:
        if units := units_of(state, side):
            left, full = sum(u.models for u in units), sum(u.full_strength for u in units)
            yield bold(f"{side}: {left} of {count(full, 'model')}")
            yield from (_status_line(state, unit) for unit in units if unit.models)
            if lost := [unit.name for unit in units if not unit.models]:
                yield f"• Lost: {join_words(lost)}."


def _status_line(state: State, unit: Unit) -> str:
    orders = join_words(list(unusual_fight_orders(unit)))
    will = f"; will {orders}" if orders else ""
    return f"• {tagged_name(state, unit)}: {unit_condition(state, unit)}{will}."


def unit_position_lines(state: State) -> Iterator[str]:
    """Yield each unit's position on the map, and then the units that are not on it."""
    names, units = (
        land_unit_tags(state),
        sorted(units_on_land(state), key=lambda unit: unit.side != "Red"),
    )
    yield from (
        f"• {_position_line(state, unit, names[unit.id])}"
        for unit in units
        if as_placed_on_map(state, unit)
    )
    unseen = unseen_sides(state)
    if absent := [u.name for u in units if not (u.side in unseen or as_placed_on_map(state, u))]:
        yield f"Not on the map: {join_words(absent)}."


def surroundings_lines(state: State, unit: Unit) -> Iterator[str]:
    """Yield a unit's ranges, and then its distance and bearing to every other, nearest first."""
    names, host = land_unit_tags(state), host_of(state, unit)
    yield _position_line(state, unit, names[unit.id])
    reaches = unit_ranges(state, unit)
    for all_round, arc in ((False, "to its front"), (True, "all round")):
        if ranges := [reach.words for reach in reaches if reach.all_round == all_round]:
            yield f"{capitalise(join_words(ranges))}, {arc}."
    weapon = weapon_of(state, unit)
    if weapon and (barred := permission_to_shoot(state, weapon, None).barred):
        yield f"It cannot shoot: {barred}."
    others = (other for other in placed_units(state) if other.id != host.id)
    for other in sorted(others, key=lambda other: distance(unit, other)):
        view = f"; {_visibility_text(state, unit, other)}" if other.side != unit.side else ""
        yield f"• {names[other.id]} {other.name}: {range_and_bearing(unit, other)}{view}."


def range_and_bearing(piece: Placed, other: Placed) -> str:
    bearing = round(bearing_to(pose_of(piece).centre, pose_of(other).centre))
    return f"{inches(distance(piece, other))}, bearing {write_heading(bearing)}"


def _visibility_text(state: State, unit: Unit, enemy: Unit) -> str:
    in_arc = sees_all_round(state, unit) or front_arc(unit).intersects(footprint(enemy))
    all_round = bool(unit.weapon) and shoots_all_round(state, unit)
    if not (in_arc or all_round):
        return "outside its arc"
    if isinstance(seen := sight_target(state, unit, enemy, all_round=all_round), Refusal):
        return "hidden"
    sight = "in sight" if in_arc else "in sight to shoot, but not to charge"
    return f"{sight}, in {seen.cover} cover" if seen.cover else sight


def _position_line(state: State, unit: Unit, tag: str) -> str:
    at = "" if host_of(state, unit).id != unit.id else f", at {write_pose(pose_of(unit))}"
    return f"{bold(f'{tag} {unit.name}')}: {unit_condition(state, unit)}{at}."
