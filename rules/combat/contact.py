"""Keeps track of which units are in contact with which, and so are locked in a fight."""

from collections.abc import Iterable

from rules.board.forced_moves import place_lone_character
from rules.board.shapes import pose_of
from rules.core.characters import characters_with, host_of, units_on_land
from rules.core.orders import Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Contact, Face, Unit
from rules.record import replace


def engaged_with(state: State, unit: Unit) -> list[Unit]:
    """Return the living enemies that a unit is fighting. A character shares his unit's enemies."""
    enemies = (state.units.get(contact.enemy) for contact in host_of(state, unit).contacts)
    return [enemy for enemy in enemies if enemy and enemy.models]


def face_in_contact(unit: Unit, enemy: Unit) -> Face | None:
    """Return the face of the enemy that a unit is fighting against, or None if they are apart."""
    return next((contact.face for contact in unit.contacts if contact.enemy == enemy.id), None)


def is_charging(state: State, unit: Unit) -> bool:
    """Return whether a unit charged this turn, or pursued into a fresh enemy in the last one."""
    return unit.this_turn.charged == "arrived" or unit.pursued_in == state.turn - 1


def fighting_this_turn(state: State, unit: Unit) -> list[Unit]:
    """Return the enemies that a unit fights this turn. One met in a pursuit waits a turn."""
    enemies = engaged_with(state, unit) if unit.pursued_in != state.turn else []
    return [enemy for enemy in enemies if enemy.pursued_in != state.turn]


def engage(play: Play, unit: Unit, target: Unit, face: Face = "front") -> None:
    """Put a unit's front in contact with this face of the target."""
    _add_contact(play, play.current(unit), target, face)
    _add_contact(play, play.current(target), unit, "front")


def _add_contact(play: Play, unit: Unit, enemy: Unit, face: Face) -> None:
    if not face_in_contact(unit, enemy):
        play.change(unit, contacts=(*unit.contacts, Contact(enemy.id, face)))


def disengage(play: Play, unit: Unit) -> None:
    """Take a unit out of contact with all of its enemies."""
    for enemy in engaged_with(play.state, unit):
        kept = tuple(contact for contact in enemy.contacts if contact.enemy != unit.id)
        play.change(enemy, contacts=kept)
    play.change(unit, contacts=())


def leave_fight(play: Play, unit: Unit) -> None:
    """Take a destroyed unit out of its fight. Its characters fight on where it stood."""
    units = play.state.units
    enemies = [units[contact.enemy] for contact in unit.contacts if contact.enemy in units]
    survivors = [character for character in characters_with(play.state, unit) if character.models]
    leave_characters_in_terrain(play, unit)
    for survivor in survivors:
        play.change(survivor, contacts=unit.contacts, fleeing=unit.fleeing)
        if unit.front:
            place = pose_of(replace(play.current(survivor), front=unit.front))
            place_lone_character(play, survivor, place, [enemy.id for enemy in enemies])
    for enemy in enemies:
        face = face_in_contact(enemy, unit) or "front"
        kept = (contact for contact in enemy.contacts if contact.enemy != unit.id)
        play.change(
            enemy, contacts=(*kept, *(Contact(survivor.id, face) for survivor in survivors))
        )
    play.change(unit, contacts=())


def leave_characters_in_terrain(play: Play, unit: Unit) -> None:
    """Leave a unit's characters in its terrain, unless they have escaped from a fire there."""
    if unit.front:  # on the map, the terrain around a character is measured
        return
    for character in characters_with(play.state, unit):
        if not (character.this_turn.scorched or character.inside or character.beside):
            play.change(character, inside=unit.inside, beside=unit.beside)


def whole_fight(state: State, units: Iterable[Unit]) -> list[Unit]:
    """Return these units, and every unit that is joined to them by a chain of contacts."""
    found = {unit.id: state.units[unit.id] for unit in units}
    waiting = list(found.values())
    while waiting:
        enemies = fighting_this_turn(state, waiting.pop(0))
        more = [enemy for enemy in enemies if enemy.id not in found]
        found |= {enemy.id: enemy for enemy in more}
        waiting += more
    return list(found.values())


def due_fights(state: State, side: Side) -> list[tuple[Unit, Unit]]:
    """Return a unit of this side and its enemy, for each fight still to be rolled this turn."""
    seen: set[int] = set()
    due = []
    for unit in units_on_land(state):
        enemies = fighting_this_turn(state, unit) if unit.contacts and unit.side == side else []
        if enemies and unit.id not in seen and not unit.this_turn.has_fought:
            seen |= {fighter.id for fighter in whole_fight(state, [unit])}
            due.append((unit, enemies[0]))
    return due
