"""What follows a round of close combat on land: flight, pursuit and panic."""

from rules.board.forced_moves import advance_until_blocked, bearing_from
from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.combat.combat_round import Fight
from rules.combat.contact import engaged_with
from rules.combat.leadership import (
    flee_if_formed,
    resolve_panic,
    roll_panic_test,
    roll_running_dice,
    run_down,
)
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.units.effects import with_living_characters


class Pursued(Event):
    rules = ("flight",)

    unit: str
    target: str
    faces: tuple[int, ...]
    caught: bool


def resolve_rout(play: Play, result: Fight, hosts: list[Unit], everyone: list[Unit]) -> None:
    """Have the broken units flee, and test the friends near any unit that broke or died."""
    broken = {test.unit for test in result.break_tests if test.broke and not test.surrenders}
    lost = [host for host in hosts if host.name in broken or not play.current(host).models]
    # Friends are found before anyone flees. Each is shaken by the first lost unit near it.
    shaken_by = {
        friend.id: unit for unit in reversed(lost) for friend in _friends_near(play.state, unit)
    }
    _flee_and_pursue(play, [play.current(unit) for unit in everyone if unit.name in broken], hosts)
    for friend in [play.state.units[friend_id] for friend_id in sorted(shaken_by)]:
        if friend.models > 1 and (panic := roll_panic_test(play, friend)):
            resolve_panic(play, friend, panic, shaken_by[friend.id].name)


def _friends_near(state: State, unit: Unit) -> list[Unit]:
    """Return the friends on the map that are near enough to panic if this unit is defeated."""
    friends = (
        other for other in placed_units(state) if other.side == unit.side and other.id != unit.id
    )
    return [
        friend for friend in friends if unit.pose and distance(unit, friend) <= FIELD.panic_reach
    ]


def _survivors(play: Play, host: Unit) -> list[Unit]:
    """Return the unit if it has models left, or else the characters who have outlived it."""
    unit, *characters = with_living_characters(play.state, play.current(host))
    return [unit] if unit.models else characters


def _flee_and_pursue(play: Play, broken: list[Unit], hosts: list[Unit]) -> None:
    """Roll the broken units' flights, and then their enemies' pursuits.

    `hosts` are as the fight began, and so still say who faced whom.
    """
    before_flight = {unit.id: unit for unit in broken}
    flights = {
        unit.id: flee_if_formed(play, unit, _strongest_enemy(unit, hosts)) for unit in broken
    }
    survivors = [(host, unit) for host in hosts for unit in _survivors(play, host)]
    for host, survivor in survivors:
        unit = play.current(survivor)
        faced = (enemy for contact in host.contacts for enemy in hosts if enemy.id == contact.enemy)
        enemies = (enemy for enemy_host in faced for enemy in _survivors(play, enemy_host))
        fleeing = next((enemy for enemy in enemies if flights.get(enemy.id)), None)
        if not (fleeing and _will_pursue(play.state, unit)):
            continue
        faces = roll_running_dice(play, unit, "pursue")
        caught = sum(faces) >= (flights[fleeing.id] or 0)
        play.tell(Pursued(unit.name, fleeing.name, faces, caught), unit, fleeing)
        if caught:
            run_down(play, fleeing, unit)
        if unit.pose and before_flight[fleeing.id].pose:
            advance_until_blocked(
                play, unit, bearing_from(unit, before_flight[fleeing.id]), sum(faces)
            )


def _will_pursue(state: State, unit: Unit) -> bool:
    held_back = unit.fleeing or unit.artillery or engaged_with(state, unit)
    return bool(unit.models and unit.is_formed and unit.pursues and not held_back)


def _strongest_enemy(unit: Unit, hosts: list[Unit]) -> Unit | None:
    """Return the strongest of the enemies that a unit was fighting."""
    own = (unit.id, unit.joined)
    enemies = (host for host in hosts if any(contact.enemy in own for contact in host.contacts))
    return max(enemies, key=lambda enemy: enemy.models * enemy.size, default=None)


def return_pursuers(play: Play) -> None:
    """Bring back the active side's units that pursued off the table."""
