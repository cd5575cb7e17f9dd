"""How far and in what way each kind of troops may move, and whether it may march."""

import math
from collections.abc import Iterable

from rules.board.free_space import Blocker, blockers_during_move
from rules.board.shapes import distance, inner_footprint, pieces_within
from rules.board.unit_positions import as_placed_on_map, placed_units, terrain_of
from rules.combat.wounds import carried_by
from rules.core.characters import characters_with, units_on_land
from rules.core.orders import Play
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.data.land import FIELD
from rules.land.steps import Steps
from rules.record import replace
from rules.units.effects import effects_on, is_within, own_effects
from rules.units.move_effects import with_move_effects
from rules.units.profiles import roll_unit_movement


def roll_random_movements(play: Play) -> None:
    """Roll the active side's random Movements, so that players know them before they plan."""
    for unit in placed_units(play.state):
        if unit.side == play.state.active and not (unit.fleeing or unit.contacts):
            roll_unit_movement(play, unit)


def lend_movement(play: Play) -> None:
    """Record what friends' rules add to each unit's Movement, as they stand when a turn starts."""
    for unit in units_on_land(play.state):
        lent = effects_on(play.state, unit).total("move") - own_effects(unit).total("move")
        if lent:
            play.mark_this_turn(unit, lent_move=lent)


def note_march_blockers(play: Play) -> None:
    """Record which of the active side's units start its turn too near an enemy to march."""
    for unit in units_on_land(play.state):
        placed = as_placed_on_map(play.state, unit) if unit.side == play.state.active else None
        if placed and (enemy := _march_blocker(play.state, placed)):
            play.mark_this_turn(unit, march_blocker=enemy.name)


def keep_to_slowest_models(play: Play) -> None:
    """Record the Movement of each unit's slowest character, if he is slower than the unit."""
    state = play.state
    hosts = {unit.joined for unit in state.units.values()}
    for unit in units_on_land(state):
        if unit.id not in hosts and unit.this_turn.slowest_move is None:
            continue
        own = movement_of(replace(unit, this_turn=replace(unit.this_turn, slowest_move=None)))
        carried = carried_by(state, unit)
        walking = (one for one in characters_with(state, unit) if one not in carried)
        paces = (movement_of(as_walker(one)) for one in walking if one.models)
        slowest = min((pace for pace in paces if pace < own), default=None)
        if slowest != unit.this_turn.slowest_move:
            play.mark_this_turn(unit, slowest_move=slowest)


def movement_of(unit: Unit) -> int:
    """Return a unit's Movement without rolling. A random one was rolled as its turn started."""
    if unit.flies:
        return with_move_effects(unit, unit.flying_move)
    rolled = unit.this_turn.rolled_move
    move = with_move_effects(unit, unit.profile.move if rolled is None else rolled)
    if unit.has_machine and not unit.machine_lost:
        return math.ceil(move * unit.models / unit.full_strength)
    return move


def as_walker(unit: Unit) -> Unit:
    """Return a copy of a flyer that moves as it does on the ground, or any other unit as it is."""
    if not unit.flies or unit.position == "flying-high":
        return unit
    traits = (*unit.traits, *("skirmisher",) * unit.skirmishes)
    return replace(unit, traits=traits, lost_rules=(*unit.lost_rules, "flyer"))


def why_no_flight(state: State, start: Unit, end: Unit) -> str | None:
    """Return why a flyer cannot fly between these places, as a clause for a message, or None."""
    for way, unit in (("out of", start), ("into", end)):
        woods = overlapped_terrain(unit, terrain_of(state, FIELD.ground.thickets))
        if woods and unit.position != "flying-high":
            return f"it cannot fly {way} {woods[0].piece}"
    return None


def overlapped_terrain(unit: Unit, sections: Iterable[Section]) -> list[Section]:
    shape = inner_footprint(unit)
    return [section for section in sections if shape.intersects(inner_footprint(section))]


def stumbling_move(unit: Unit) -> float:
    """Return how many inches a unit goes after a failed stupidity test. A flyer walks."""
    return movement_of(as_walker(replace(unit, position="ground"))) * FIELD.stupid_share


def turns_freely(unit: Unit) -> bool:
    """Return whether a unit turns and changes its width at no cost, even in a march."""
    return unit.pivots_freely or unit.has_effect("free reforms")


def ignores_terrain(unit: Unit) -> bool:
    """Return whether a unit moves through terrain as if it were open ground."""
    return bool(unit.rules) and own_effects(unit).has("ignores terrain")


def blockers_on_the_way(unit: Unit, blockers: Iterable[Blocker]) -> list[Blocker]:
    """Return the blockers that a unit cannot pass through. Fire stops even the ethereal."""
    if ignores_terrain(unit):
        blockers = (
            blocker for blocker in blockers if blocker.is_fire or isinstance(blocker.piece, Unit)
        )
    return list(blockers_during_move(unit, blockers))


def why_no_march(state: State, unit: Unit, steps: Steps = ()) -> str | None:
    """Return why a unit cannot march with these steps, as a clause for a message, or None."""
    if unit.flies:
        return "a flight is never doubled"
    if unit.has_machine or unit.profile.dice_for("move"):
        return "its kind does not march"
    effects = own_effects(unit)
    if effects.has("never marches"):
        return f"it never marches: {join_words(effects.rules('never marches'))}"
    for rule, effect, _ in effects.of("marches near general"):
        if not _is_near_general(state, unit, effect.within):
            return f"{rule} troops march only within {inches(effect.within)} of their general"
    is_blockable = not (unit.skirmishes or effects.has("marches near enemies"))
    if is_blockable and (enemy := _march_blocker(state, unit)):
        return f"it cannot march with {enemy.name} within {inches(FIELD.march_blocked)}"
    if is_blockable and (name := unit.this_turn.march_blocker):
        reach = inches(FIELD.march_blocked)
        return f"it cannot march, as {name} was within {reach} when the turn started"
    if not turns_freely(unit) and any(step.turn or step.width for step in steps):
        return "a march may wheel, but not turn or change formation"
    return None


def _march_blocker(state: State, unit: Unit) -> Unit | None:
    """Return the nearest enemy that is close enough to forbid a march, and is not fleeing."""
    enemies = (other for other in placed_units(state) if other.side != unit.side)
    steady = (enemy for enemy in enemies if not (enemy.fleeing or enemy.position == "flying-high"))
    near = pieces_within(FIELD.march_blocked, unit, steady)
    return min(near, key=lambda enemy: distance(unit, enemy), default=None)


def _is_near_general(state: State, unit: Unit, reach: float) -> bool:
    return any(
        is_within(state, unit, friend, reach, rule)
        for friend in units_on_land(state)
        if friend.side == unit.side
        for rule in friend.rules
        if friend.rules[rule].has_effect("lends leadership")
    )


def allowance_of(state: State, unit: Unit, steps: Steps = ()) -> int:
    """Return how far a unit may go over open ground with these steps, marching if it can."""
    if unit.flies and why_no_flight(state, unit, unit):
        unit = as_walker(unit)
    return movement_of(unit) * (1 if why_no_march(state, unit, steps) else FIELD.march_moves)
