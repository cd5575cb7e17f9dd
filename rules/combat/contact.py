"""Which units are locked in a fight with which."""

from collections.abc import Iterable

from rules.board.forced_moves import take_place
from rules.board.shapes import pose_of
from rules.core.characters import ashore, characters_with, host_of
from rules.core.orders import Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Contact, Face, Unit
from rules.record import replace


def engaged_with(state: State, unit: Unit) -> list[Unit]:
    """The enemies that it is fighting, or that the unit it is with is."""
    enemies = (state.units.get(each.enemy) for each in host_of(state, unit).contacts)
    return [enemy for enemy in enemies if enemy and enemy.models]


def face_held(unit: Unit, enemy: Unit) -> Face | None:
    """Which of the enemy's faces this unit is against."""
    return next((each.face for each in unit.contacts if each.enemy == enemy.id), None)


def engage(play: Play, unit: Unit, target: Unit, face: Face = "front") -> None:
    _touch(play, play.fresh(unit), target, face)
    _touch(play, play.fresh(target), unit, "front")


def _touch(play: Play, unit: Unit, enemy: Unit, face: Face) -> None:
    if not face_held(unit, enemy):
        play.change(unit, contacts=(*unit.contacts, Contact(enemy.id, face)))


def disengage(play: Play, unit: Unit) -> None:
    for enemy in engaged_with(play.state, unit):
        kept = tuple(each for each in enemy.contacts if each.enemy != unit.id)
        play.change(enemy, contacts=kept)
    play.change(unit, contacts=())


def leave_fight(play: Play, unit: Unit) -> None:
    """Take a destroyed unit out of its fight. Its characters fight on where it stood."""
    enemies = [play.state.units[e.enemy] for e in unit.contacts if e.enemy in play.state.units]
    heirs = [each for each in characters_with(play.state, unit) if each.models]
    leave_characters(play, unit)
    for heir in heirs:
        play.change(heir, contacts=unit.contacts, fleeing=unit.fleeing)
        if unit.front:
            place = pose_of(replace(play.fresh(heir), front=unit.front))
            take_place(play, heir, place, [enemy.id for enemy in enemies])
    for enemy in enemies:
        face = face_held(enemy, unit) or "front"
        kept = (each for each in enemy.contacts if each.enemy != unit.id)
        play.change(enemy, contacts=(*kept, *(Contact(heir.id, face) for heir in heirs)))
    play.change(unit, contacts=())


def leave_characters(play: Play, unit: Unit) -> None:
    """Note that its characters stand where it did, unless they have got out of a fire there."""
    for character in [] if unit.front else characters_with(play.state, unit):
        if not (character.this_turn.scorched or character.inside or character.beside):
            play.change(character, inside=unit.inside, beside=unit.beside)


def whole_fight(state: State, units: Iterable[Unit]) -> list[Unit]:
    """These units, and all that are joined to them by a chain of contacts."""
    found = {unit.id: state.units[unit.id] for unit in units}
    waiting = list(found.values())
    while waiting:
        more = [each for each in engaged_with(state, waiting.pop(0)) if each.id not in found]
        found |= {each.id: each for each in more}
        waiting += more
    return list(found.values())


def due_fights(state: State, side: Side) -> list[tuple[Unit, Unit]]:
    """For each fight that has not had this turn's round, a unit of this side and its enemy."""
    seen: set[int] = set()
    due = []
    for unit in ashore(state):
        enemies = engaged_with(state, unit) if unit.contacts and unit.side == side else []
        if enemies and unit.id not in seen and not unit.this_turn.has_fought:
            seen |= {each.id for each in whole_fight(state, [unit])}
            due.append((unit, enemies[0]))
    return due
