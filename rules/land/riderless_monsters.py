"""What a monster does each turn, once it has lost its rider and failed its test."""

import math

from rules.board.forced_moves import (
    advance_until_blocked,
    bearing_from,
    edge_bearing,
    flight_end,
    move_to,
)
from rules.board.geometry import round_measurement
from rules.board.shapes import TABLE, distance, inner_footprint, pose_of
from rules.board.unit_positions import placed_units
from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.contact import engaged_with
from rules.combat.flight import flee_off_table
from rules.combat.out_of_command import MONSTER_BEHAVIOUR
from rules.combat.panic import resolve_losses
from rules.combat.wounds import Harm, Hits, inflict_hits, roll_hits
from rules.core.characters import units_on_land
from rules.core.dice import ScoreRolls
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Riderless, Unit
from rules.data.land import FIELD
from rules.land.charges import Approach, declare_charge, measure_charge
from rules.land.move_rates import movement_of
from rules.land.slain_riders import roll_monster_tests
from rules.land.targets import units_in_sight
from rules.units.effects import ANY_TIME, effects_on
from rules.units.profiles import charge_reach, with_rolled


class MonsterMoved(Event):
    """A riderless monster has made its own move on the map."""

    rules = ("riderless-monsters",)

    unit: str
    distance: float
    toward: str | None = None  # the unit that it makes for, or None for the table's edge
    gone: bool = False  # off the table


class MonsterMoveDue(Event):
    """Off the map, the players must move a riderless monster themselves."""

    rules = ("riderless-monsters",)

    unit: str
    behaviour: Riderless


class FriendAttacked(Event):
    """A riderless monster has struck at a unit of its own side."""

    rules = ("riderless-monsters",)

    unit: str
    hit: ScoreRolls
    harm: Harm


def move_riderless_monsters(play: Play) -> None:
    """Make the moves that the active side's riderless monsters must make."""
    roll_monster_tests(play)
    for listed in units_on_land(play.state):
        unit = play.current(listed)
        if not (unit.riderless in MONSTER_BEHAVIOUR and unit.side == play.state.active):
            continue
        is_busy = unit.fleeing or unit.is_stupid or engaged_with(play.state, unit)
        if is_busy or unit.returns_at or not unit.models or unit.riderless == "stays":
            continue
        if not unit.pose:
            assert unit.riderless
            play.tell(MonsterMoveDue(unit.name, unit.riderless), unit)
        elif unit.riderless == "leaves":
            _make_for_edge(play, unit)
        elif target := _nearest_in_sight(play.state, unit):
            _attack(play, unit, target)


def _full_speed(unit: Unit) -> int:
    return charge_reach(unit, movement_of(unit))


def _make_for_edge(play: Play, unit: Unit) -> None:
    end = flight_end(play.state, unit, edge_bearing(play.state, unit), _full_speed(unit))
    moved = move_to(play, unit, end, "track")
    play.mark_this_turn(unit, pace="marched")
    if gone := not TABLE.covers(inner_footprint(moved)):
        flee_off_table(play, unit)
    length = round_measurement(math.dist(pose_of(unit).centre, end.centre))
    play.tell(MonsterMoved(unit.name, length, gone=gone), unit)


def _nearest_in_sight(state: State, unit: Unit) -> Unit | None:
    others = (other for other in placed_units(state) if other.id != unit.id)
    return next(units_in_sight(state, unit, others, over_units=unit.flies), None)


def _attack(play: Play, unit: Unit, target: Unit) -> None:
    """Charge an enemy that is in reach, or else go straight at the target and strike a friend."""
    is_friend = target.side == unit.side
    if not is_friend and isinstance(approach := measure_charge(play.state, unit, target), Approach):
        declare_charge(play, approach)
        return
    length = advance_until_blocked(play, unit, bearing_from(unit, target), _full_speed(unit))
    play.mark_this_turn(unit, pace="marched")
    if is_friend and distance(play.current(unit), target) <= FIELD.keep_clear:
        _strike_friend(play, play.current(unit), target)
    else:
        play.tell(MonsterMoved(unit.name, length, target.name), unit, target)


def _strike_friend(play: Play, monster: Unit, friend: Unit) -> None:
    """Roll a monster's attacks on a unit of its own side, which does not strike back."""
    fighting = ANY_TIME.including("fighting")
    striker = with_rolled(play, monster, "attacks", "weapon_skill", "strength")
    attack = Attack(own_strength=True, attacker=striker, situation=fighting, by=monster.name)
    attacks = effects_on(play.state, striker, fighting).characteristic(striker, "attacks")
    (hit,) = roll_hits(play, attack_numbers(play.state, attack, friend), attacks, monster.name)
    first_event = len(play.events)
    harm = inflict_hits(play, friend, Hits(hit.passed, attack, hit.sixes, falls_on="crew"))
    play.tell_at(first_event, FriendAttacked(monster.name, hit, harm), monster, friend)
    resolve_losses(play, friend)
