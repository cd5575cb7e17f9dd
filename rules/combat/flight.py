"""Flight: how far a unit flees, and what happens when it is caught or leaves the table."""

import math

from rules.board.forced_moves import bearing_from, edge_bearing, flight_end, move_to
from rules.board.geometry import round_measurement
from rules.board.shapes import TABLE, inner_footprint, pose_of
from rules.board.unit_positions import nearest_enemy
from rules.combat.collisions import roll_collision
from rules.combat.contact import disengage
from rules.combat.kills import crediting_kills
from rules.combat.running import RunKind, RunModifier, running_numbers
from rules.combat.wounds import remove_models
from rules.core.characters import characters_with
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.units.effects import own_effects


class UnitFled(Event):
    rules = ("flight",)

    unit: str
    faces: tuple[int, ...]
    gone: bool = False  # off the table
    modifier: RunModifier = RunModifier()
    further: float = 0  # the inches that it went beyond its roll, to find room on the map


class RunDown(Event):
    """A fleeing unit has been caught and destroyed."""

    rules = ("flight",)

    unit: str
    by: str
    special_rules: tuple[str, ...] = ()  # the battle standards that were captured with it


class AbandonedMachineDestroyed(Event):
    """An enemy has destroyed a war machine whose crew are fleeing."""

    rules = ("abandoned-machines",)

    unit: str
    by: str


def put_to_flight(play: Play, unit: Unit) -> None:
    """Mark a unit as fleeing and take it out of its fight, without moving it."""
    disengage(play, unit)
    play.change(unit, fleeing=True)
    play.mark_this_turn(unit, tried_rally=True)  # no unit rallies in the turn that it breaks


def roll_running_dice(play: Play, unit: Unit, kind: RunKind) -> tuple[tuple[int, ...], RunModifier]:
    """Roll the dice for a flight or a pursuit, and return them with what is added to them.

    Off the map, this also takes the unit out of its terrain, as it is about to run.
    """
    _leave_terrain(play, unit)
    dice, modifier = running_numbers(play.state, unit, kind)
    return play.dice.to(kind, unit.name).faces(dice), modifier


def _leave_terrain(play: Play, unit: Unit) -> None:
    """Record that a unit off the map, with its characters, is not in, beside or on any terrain."""
    if unit.front or not unit.is_listed:
        return
    for member in (play.current(unit), *characters_with(play.state, unit)):
        position = "ground" if member.position == "high-ground" else member.position
        play.change(member, position=position, inside=None, beside=())


def flee_if_formed(play: Play, unit: Unit, threat: Unit | None = None) -> int | None:
    """Roll how far a formed unit flees. For any other, that is left to the players."""
    if unit.is_formed:
        return roll_flight(play, unit, threat)
    _leave_terrain(play, unit)
    return None


def roll_flight(play: Play, unit: Unit, threat: Unit | None) -> int:
    """Roll a unit's flight and any hits from terrain on the way, and return how far it fled."""
    before = play.current(unit)
    fled = roll_flight_move(play, unit, threat)
    roll_collision(play, before)
    return fled


def roll_flight_move(play: Play, unit: Unit, threat: Unit | None) -> int:
    """Roll how far a unit flees, and return that length in inches.

    On the map the unit runs from the `threat`, or else for the nearest edge, and may leave by it.
    """
    faces, modifier = roll_running_dice(play, unit, "flee")
    fled = modifier.distance(*faces)
    unit, left_table, further = play.current(unit), False, 0.0
    if unit.pose:
        if threat and threat.pose:
            bearing = bearing_from(threat, unit)
        else:
            bearing = edge_bearing(play.state, unit)
        moved = move_to(play, unit, flight_end(play.state, unit, bearing, fled), "flight")
        left_table = not TABLE.covers(inner_footprint(moved))
        went = math.dist(unit.pose.centre, pose_of(moved).centre)
        further = max(0, round_measurement(went - fled))
    if left_table:
        flee_off_table(play, unit)
    play.tell(UnitFled(unit.name, faces, left_table, modifier, further), unit)
    return fled


def flee_off_table(play: Play, unit: Unit) -> None:
    """Remove a unit and its characters from the game, as having fled."""
    for lost in (*characters_with(play.state, unit), play.current(unit)):
        play.change(lost, fled=bool(lost.models))
        remove_models(play, lost, lost.models)


def flee_in_panic(play: Play, unit: Unit, threat: Unit | None = None) -> int | None:
    """Have a formed unit flee from the `threat`, or else the nearest enemy, and return how far."""
    unit = play.current(unit)
    threat = threat or (nearest_enemy(play.state, unit) if unit.pose else None)
    return flee_if_formed(play, unit, threat)


def flee_from(play: Play, before: Unit, threat: Unit | None = None) -> None:
    """Roll the flight of a unit that failed a psychology test, given as it was `before` the test.

    If it was in a fight, its enemies may then pursue it.
    """
    if (fled := flee_in_panic(play, before, threat)) and before.contacts:
        play.fled_from_fights.append((before, fled))


def run_down(play: Play, unit: Unit, by: Unit) -> None:
    """Destroy a fleeing unit that has been caught, with its characters.

    A battle standard among them is captured, and its war machine is destroyed.
    """
    members = (*characters_with(play.state, unit), play.current(unit))
    captured: list[str] = []
    for caught in members:
        if caught.models and (banners := _battle_standards(caught)):
            captured += banners
            play.change(caught, lost_rules=(*caught.lost_rules, *banners))
            play.change(by, captured_standards=(*play.current(by).captured_standards, caught.id))
        with crediting_kills(play, by):
            remove_models(play, caught, caught.models)
    play.tell(RunDown(unit.name, by.name, tuple(captured)), unit, by)
    destroy_abandoned_machine(play, unit, by)


def destroy_abandoned_machine(play: Play, crew: Unit, by: Unit) -> None:
    """Destroy the war machine of a fleeing unit, if it has one."""
    if play.current(crew).has_machine:
        with crediting_kills(play, by):
            play.change(crew, machine_lost="destroyed")
        play.tell(AbandonedMachineDestroyed(crew.name, by.name), crew, by)


def _battle_standards(unit: Unit) -> list[str]:
    """Return the rules that are a standard and also reach the bearer's friends."""
    return [
        rule
        for rule in own_effects(unit).rules("standard")
        if any(effect.applies_to == "friends" for effect in unit.rules[rule].effects)
    ]
