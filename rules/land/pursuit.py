"""What follows a round of close combat on land: panic, flight, pursuit and overrun."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from rules.board.free_space import blockers_for, nearest_free_pose
from rules.board.geometry import bearing_to
from rules.board.shapes import pieces_within
from rules.board.unit_positions import place_unit, placed_units, standing_at
from rules.combat.combat_round import Fight
from rules.combat.contact import engaged_with
from rules.combat.flight import flee_if_formed, flee_in_panic, roll_running_dice, run_down
from rules.combat.leadership_numbers import roll_leadership_test
from rules.combat.obstacles import defends_obstacle
from rules.combat.panic import PanicTested, ignores_panic, is_alarming_to_lose, roll_panic_test
from rules.combat.running import RunModifier
from rules.combat.standards import capture_standard, give_up_standards, has_lost_bearer
from rules.core.characters import characters_with, separate_units, units_on_land
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.pursuit_moves import FreshEnemyHint, move_pursuer
from rules.land.slain_riders import roll_monster_tests
from rules.units.effects import (
    Effects,
    Situation,
    effects_on,
    strength_with_characters,
    with_living_characters,
)


class Pursued(Event):
    rules = ("flight",)

    unit: str
    target: str
    faces: tuple[int, ...]
    caught: bool
    modifier: RunModifier = RunModifier()


class Overran(Event):
    """A unit has slain all its opponents in a fight's first round, and goes straight on."""

    rules = ("overrun",)

    unit: str
    faces: tuple[int, ...]
    special_rules: tuple[str, ...] = ()  # the rules that made it, against its orders
    modifier: RunModifier = RunModifier()


class RestraintDecided(Event):
    """A unit with orders not to pursue has held back, or has been unable to."""

    rules = ("restraining",)

    unit: str
    holds: bool
    test: TotalTest | None = None  # none behind a defended obstacle, or if a rule decides it
    special_rules: tuple[str, ...] = ()  # the rules that decide it


class PursuerReturned(Event):
    rules = ("pursuing-off-the-table",)

    unit: str


class MachineSpiked(Event):
    """A fight's winner has stayed to put the war machine of a beaten crew out of action."""

    rules = ("spiking",)

    unit: str
    by: str


class Chase(NamedTuple):
    """A unit that will pursue, and the fleeing enemies that it may choose between."""

    unit: Unit
    enemies: list[Unit]


def resolve_rout(play: Play, result: Fight, hosts: list[Unit], everyone: list[Unit]) -> None:
    """Roll the panic, flight, pursuit and overrun that follow a round's break tests.

    `hosts` and `everyone` are as the fight began, and so still say who faced whom.
    """
    if any(unit.serves_ship for unit in everyone):
        return
    names = {test.unit for test in result.break_tests if test.broke}
    broken = [play.current(unit) for unit in everyone if unit.name in names]
    _take_standards_of_slain(play, hosts, everyone)
    # This is settled before anyone flees, since a unit that flees off the table has no models.
    overrunning = _units_that_may_overrun(play, result, hosts, everyone[0].side)
    fighters = {unit.id for unit in everyone}
    panicked = _roll_panic_nearby(play, _alarming_losses(play, hosts, names))
    fleeing = [*broken, *(unit for unit in panicked if unit.id in fighters)]
    chases = _decide_chases(play, hosts, fleeing)
    for unit in panicked:
        if unit.id not in fighters:
            threat = _strongest(play, engaged_with(play.state, unit))
            pursue_after_panic(play, unit, flee_in_panic(play, unit, threat))
    flights = {
        unit.id: flee_if_formed(play, unit, _strongest(play, _opponents(play, hosts, unit)))
        for unit in fleeing
    }
    _roll_pursuits(play, chases, flights)
    gone = {chase.unit.id for chase in chases}
    gone |= {unit.id for unit in overrunning if _overrun(play, play.current(unit))}
    _spike_machines(play, hosts, gone)
    roll_monster_tests(play)


def _spike_machines(play: Play, hosts: list[Unit], gone: Collection[int]) -> None:
    """Spike each machine whose crew are dead or fleeing, unless all their enemies have gone."""
    for crew in map(play.current, hosts):
        if crew.has_machine and (crew.fleeing or not crew.models):
            enemies = _opponents(play, hosts, crew)
            stayed = (enemy for enemy in enemies if not (enemy.fleeing or enemy.id in gone))
            if winner := _strongest(play, stayed):
                play.change(crew, machine_lost="spiked")
                play.tell(MachineSpiked(crew.name, winner.name), crew, winner)


def pursue_after_panic(play: Play, unit_before: Unit, inches_fled: int | None) -> None:
    """Have the enemies that a panicking unit was fighting pursue it, if they won the last round.

    `unit_before` is as it was before it panicked, and so still has its contacts.
    """
    now = play.current(unit_before)
    if not (inches_fled and (now.models or now.fled)):
        return
    enemies = (play.state.units.get(contact.enemy) for contact in unit_before.contacts)
    winners = [
        enemy
        for enemy in enemies
        if enemy
        and (last := enemy.last_round)
        and last.outcome == "won"
        and unit_before.id in last.enemies
    ]
    chases = [
        Chase(unit, [unit_before])
        for unit in winners
        if _is_free(play.state, unit) and _will_pursue(play, unit, [unit_before])
    ]
    _roll_pursuits(play, chases, {unit_before.id: inches_fled})


def _survivors(play: Play, host: Unit) -> list[Unit]:
    """Return the unit if it has models left, or else the characters who have outlived it."""
    unit, *characters = with_living_characters(play.state, play.current(host))
    return [unit] if unit.models else characters


def _faced_by(hosts: list[Unit], unit: Unit) -> list[Unit]:
    """Return the hosts that a unit or its character was in contact with as the fight began."""
    own_id = unit.id if any(host.id == unit.id for host in hosts) else unit.joined
    return [host for host in hosts if any(contact.enemy == own_id for contact in host.contacts)]


def _opponents(play: Play, hosts: list[Unit], unit: Unit) -> list[Unit]:
    """Return what is left of the enemies that a unit was in contact with."""
    return [enemy for host in _faced_by(hosts, unit) for enemy in _survivors(play, host)]


def _strongest(play: Play, units: Iterable[Unit]) -> Unit | None:
    """Return the unit of greatest Unit Strength, counting its characters."""
    return max(units, key=partial(strength_with_characters, play.state), default=None)


def _take_standards_of_slain(play: Play, hosts: list[Unit], everyone: list[Unit]) -> None:
    """Give the standards of those who fell in this round to the strongest enemy that they faced."""
    for unit in everyone:
        if not play.current(unit).models:
            give_up_standards(play, unit)
        if has_lost_bearer(play, unit):
            steady = (enemy for enemy in _opponents(play, hosts, unit) if not enemy.fleeing)
            if captor := _strongest(play, steady):
                capture_standard(play, unit, captor)


def _alarming_losses(play: Play, hosts: list[Unit], broken: Collection[str]) -> list[Unit]:
    """Return the units whose breaking or destruction makes nearby friends test for panic."""
    return [
        host
        for host in hosts
        if host.name in broken or (not play.current(host).models and is_alarming_to_lose(host))
    ]


def _roll_panic_nearby(play: Play, lost: list[Unit]) -> list[Unit]:
    """Test the friends near these units on the map. Return those that fail, as they were before."""
    panicked = []
    for friend in placed_units(play.state):
        own_side = (unit for unit in lost if unit.side == friend.side and unit.id != friend.id)
        before, near = play.current(friend), pieces_within(FIELD.panic_reach, friend, own_side)
        cause = next((unit for unit in near if not ignores_panic(play.state, before, unit)), None)
        if cause and (test := roll_panic_test(play, before, cause)):
            play.tell(PanicTested(friend.name, test, cause.name), friend)
            if not test.passed:
                panicked.append(before)
    return panicked


def _is_free(state: State, unit: Unit) -> bool:
    """Return whether a unit is able to pursue or overrun. A war machine's crew never is."""
    held = unit.fleeing or unit.has_machine or unit.riderless in ("stays", "leaves")
    return bool(unit.models and unit.is_formed and not held and not engaged_with(state, unit))


def _has_orders_to_pursue(unit: Unit) -> bool:
    return unit.pursues or unit.riderless == "attacks"


def _decide_chases(play: Play, hosts: list[Unit], fleeing: list[Unit]) -> list[Chase]:
    """Return the units that will pursue, after any tests to hold back."""
    in_flight = {unit.id: unit for unit in fleeing if unit.is_formed}
    chases = []
    for unit in (survivor for host in hosts for survivor in _survivors(play, host)):
        opponents = _opponents(play, hosts, unit)
        enemies = [in_flight[enemy.id] for enemy in opponents if enemy.id in in_flight]
        if (
            enemies
            and _is_free(play.state, unit)
            and _will_pursue(play, unit, _faced_by(hosts, unit))
        ):
            chases.append(Chase(unit, enemies))
    return chases


def _will_pursue(play: Play, unit: Unit, faced: Collection[Unit]) -> bool:
    """Return whether a unit pursues, and roll its test if it has orders to hold back."""
    situations = (Situation(enemy=enemy) for enemy in faced)
    found = (one for when in situations for one in effects_on(play.state, unit, when).active)
    effects = Effects(tuple(found))
    if rules := effects.rules("never pursues"):
        decided = RestraintDecided(unit.name, True, special_rules=rules)
    elif _has_orders_to_pursue(unit):
        return True
    elif rules := effects.rules("must pursue"):
        decided = RestraintDecided(unit.name, False, special_rules=rules)
    elif all(defends_obstacle(play.state, unit, enemy) for enemy in faced):
        decided = RestraintDecided(unit.name, True)
    else:
        test = roll_leadership_test(play, unit, "restrain")
        decided = RestraintDecided(unit.name, test.passed, test)
    play.tell(decided, unit)
    return not decided.holds


def _roll_pursuits(play: Play, chases: list[Chase], flights: dict[int, int | None]) -> None:
    """Roll each pursuit. A pursuer follows the strongest of its enemies that is not yet caught."""
    caught: set[int] = set()
    for unit, enemies in chases:
        target = max(enemies, key=lambda enemy: (enemy.id not in caught, enemy.unit_strength))
        fled_to = play.current(target).front
        faces, modifier = _roll_pursuit_dice(play, unit)
        catches = modifier.distance(*faces) >= (flights[target.id] or 0)
        play.tell(Pursued(unit.name, target.name, faces, catches, modifier), unit, target)
        if catches and target.id not in caught:
            caught.add(target.id)
            _destroy(play, target, unit)
        elif not _is_personal_standard(target):
            capture_standard(play, target, unit)
        if unit.pose and fled_to:
            bearing = bearing_to(unit.pose.centre, fled_to.centre)
            move_pursuer(play, unit, bearing, modifier.distance(*faces), target)
    if chases:
        _hint_at_fresh_enemies(play, chases[0].unit)


def _is_personal_standard(unit: Unit) -> bool:
    """Return whether any standard that it has is a character's, which he keeps while he lives."""
    return "character" in unit.traits or unit.full_strength == 1


def _destroy(play: Play, unit: Unit, by: Unit) -> None:
    """Run down a unit and take its standards, even if its flight would have left the table."""
    characters = characters_with(play.state, unit)
    members = [unit, *(member for member in characters if member.models or member.fled)]
    run_down(play, unit, by)
    for member in members:
        play.change(member, fled=False)
        give_up_standards(play, member)
        capture_standard(play, member, by)


def _roll_pursuit_dice(play: Play, unit: Unit) -> tuple[tuple[int, ...], RunModifier]:
    """Roll a pursuit or an overrun. A unit that has not yet fought this turn has had its move."""
    play.change(unit, last_pursuit=play.state.turn)
    if unit.side == play.state.active and not unit.this_turn.has_fought:
        play.mark_this_turn(unit, pace="moved")
    return roll_running_dice(play, unit, "pursue")


def _units_that_may_overrun(
    play: Play, result: Fight, hosts: list[Unit], first: Side
) -> list[Unit]:
    """Return the unbeaten units that have slain all their opponents in a fight's first round."""
    fresh = (host for host in hosts if host.name in result.in_first_round)
    unbeaten = (host for host in fresh if result.margin * (1 if host.side == first else -1) >= 0)
    survivors = (unit for host in unbeaten for unit in _survivors(play, host))
    return [unit for unit in survivors if not _opponents(play, hosts, unit)]


def _overrun(play: Play, unit: Unit) -> bool:
    """Roll a unit's overrun, unless it may and will hold back, and return whether it went."""
    is_willing = _has_orders_to_pursue(unit)
    effects = effects_on(play.state, unit)
    rules = () if is_willing else effects.rules("must charge")
    if effects.has("never overruns") or not (_is_free(play.state, unit) and (is_willing or rules)):
        return False
    faces, modifier = _roll_pursuit_dice(play, unit)
    play.tell(Overran(unit.name, faces, rules, modifier), unit)
    if unit.pose:
        move_pursuer(play, unit, unit.pose.heading, modifier.distance(*faces))
    _hint_at_fresh_enemies(play, unit)
    return True


def _hint_at_fresh_enemies(play: Play, unit: Unit) -> None:
    """Off the map, say once a game how to record contact, if there is an enemy left to meet."""
    enemies = (other for other in units_on_land(play.state) if other.side != unit.side)
    may_meet = not unit.pose and any(not enemy.fleeing for enemy in enemies)
    if may_meet and play.is_first_hint("fresh enemy"):
        play.tell(FreshEnemyHint())


def return_pursuers(play: Play) -> None:
    """Bring back the active side's units that pursued off the table. That is their move."""
    for unit in separate_units(play.state):
        if unit.side != play.state.active or not unit.returns_at:
            continue
        formed = standing_at(unit, unit.returns_at)
        if room := nearest_free_pose(formed, unit.returns_at, blockers_for(play.state, formed)):
            for member in with_living_characters(play.state, unit):
                play.change(member, returns_at=None)
            place_unit(play, unit, room)
            play.mark_this_turn(unit, pace="moved")
            play.tell(PursuerReturned(unit.name), unit)
