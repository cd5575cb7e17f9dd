"""Finds the effects of special rules that apply to a unit at a given moment."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.board.shapes import distance
from rules.board.unit_positions import as_placed_on_map
from rules.core.characters import characters_with, host_of
from rules.core.orders import Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Unit
from rules.data.core import CORE, Characteristic
from rules.data.special_rules import (
    HAND_WEAPONS,
    Condition,
    Effect,
    EffectKind,
    RuleSet,
    TestKind,
)
from rules.record import replace

# Off the map, a unit may be marked as out of range of either of these, or of all other friends.
MARKED_BY_NAME = ("general", "battle standard")
OTHER_FRIENDS = "other friends"


class Situation(NamedTuple):
    """What a unit is doing, for the effects that have a condition."""

    conditions: frozenset[Condition] = frozenset()
    enemy: Unit | None = None
    test: TestKind | None = None
    is_mount: bool = False  # it is the unit's mounts that act, and not their riders
    strength: int = 0  # of the attack that is made on it
    charge_distance: float = 0  # infinite if it charged and nobody said how far
    models: int = 0  # in its unit, with the characters, as a round of a fight begins

    def including(self, *conditions: Condition) -> "Situation":
        """Return this situation with some more conditions."""
        return self._replace(conditions=self.conditions.union(conditions))


ANY_TIME = Situation()


class ActiveEffect(NamedTuple):
    """An effect that applies, with the name of its rule and the unit that has that rule."""

    rule: str
    effect: Effect
    source: Unit


class Effects(NamedTuple):
    """All the effects that apply to a unit in one situation."""

    active: tuple[ActiveEffect, ...] = ()

    def of(self, *kinds: EffectKind) -> list[ActiveEffect]:
        """Return the effects of these kinds."""
        return [found for found in self.active if found.effect.does in kinds]

    def has(self, *kinds: EffectKind) -> bool:
        """Return whether there is an effect of any of these kinds."""
        return bool(self.of(*kinds))

    def amounts(self, kind: EffectKind) -> list[int]:
        """Return the amount of each effect of this kind."""
        return [found.effect.amount for found in self.of(kind)]

    def total(self, kind: EffectKind) -> int:
        """Return the sum of the effects of this kind. One from two sources counts once."""
        return sum(effect.amount for _, effect in {found[:2] for found in self.of(kind)})

    def rules(self, *kinds: EffectKind) -> tuple[str, ...]:
        """Return the names of the rules that have effects of these kinds."""
        return tuple(dict.fromkeys(found.rule for found in self.of(*kinds)))

    def terrain(self, kind: EffectKind) -> set[str]:
        """Return the kinds of terrain that the effects of this kind are for."""
        return {ground for found in self.of(kind) for ground in found.effect.terrain}

    def characteristic(self, unit: Unit, name: Characteristic) -> int:
        """Return one of a unit's characteristics as these effects change it."""
        if fixed := [found.effect.amount for found in self.of(name) if found.effect.sets]:
            return min(fixed)
        value: int = getattr(unit.profile, name)
        highest = CORE.highest_move if name == "move" else CORE.highest_characteristic
        return max(0, min(value + self.total(name), max(value, highest)))


def own_effects(unit: Unit, situation: Situation = ANY_TIME) -> Effects:
    """Return the effects of a unit's own rules and weapon, without any that depend on friends."""
    return Effects(
        tuple(
            one
            for one in _own_effects(unit, situation)
            if not (one.effect.near or one.effect.joined_by or one.effect.without_handlers)
        )
    )


def effects_on(state: State, unit: Unit, situation: Situation = ANY_TIME) -> Effects:
    """Return every effect on a unit: its own, and those from its characters and nearby friends."""
    derived = _with_derived_conditions(unit, situation)
    shared = (one for one in _shared_effects(state, unit) if _applies(one.effect, unit, derived))
    avenging = _effects_against_captor(state, unit, derived)
    every = (*_own_effects(unit, situation), *avenging, *shared)
    return Effects(
        tuple(found for found in every if _has_needed_friends(state, unit, found.effect))
    )


def _own_effects(unit: Unit, situation: Situation) -> Iterator[ActiveEffect]:
    unit = _as_armed_against(unit, situation)
    weapon = _weapon_in_use(unit) if "fighting" in situation.conditions else None
    if not (unit.rules.effects or weapon):
        return
    situation = _with_derived_conditions(unit, situation)
    left_out = ("friends", "avengers", "model" if situation.is_mount else "mount")
    weapons = [(weapon, effect) for effect in HAND_WEAPONS[weapon].effects] if weapon else []
    for rule, effect in (*unit.rules.effects, *weapons):
        if effect.applies_to not in left_out and _applies(effect, unit, situation):
            yield ActiveEffect(rule, _scaled(effect, situation.enemy), unit)


def _as_armed_against(unit: Unit, situation: Situation) -> Unit:
    """Return a unit without its magic weapon, if it is fighting an enemy that stops those."""
    enemy = situation.enemy if "fighting" in situation.conditions else None
    if not (enemy and enemy.has_effect("stops magic weapons")):
        return unit
    weapons = tuple(rule for rule in unit.rules if unit.rules[rule].weapon)
    return replace(unit, lost_rules=unit.lost_rules + weapons) if weapons else unit


def _scaled(effect: Effect, enemy: Unit | None) -> Effect:
    """Return an effect with the amount that it has against this enemy."""
    if not effect.per_enemy_rank:
        return effect
    return replace(effect, amount=min(effect.amount, enemy.ranks if enemy else 0))


def _has_needed_friends(state: State, unit: Unit, effect: Effect) -> bool:
    """Return whether a unit is near or with any kind of friend that an effect needs."""
    if effect.without_handlers:
        has_lost_them = unit.handlers and not unit.handlers_left
        if not has_lost_them or with_living_characters(state, unit)[1:]:
            return False
    if effect.joined_by:
        characters = with_living_characters(state, unit)[1:]
        if not any(effect.joined_by in character.rules for character in characters):
            return False
    return not effect.near or bool(friends_near(state, unit, effect))


def friends_near(state: State, unit: Unit, effect: Effect) -> list[Unit]:
    """Return the living friends that have the rule which an effect needs, and are near enough."""
    rule, reach = effect.near or "", effect.within
    friends = (other for other in state.units.values() if other.side == unit.side and other.models)
    return [
        friend
        for friend in friends
        if rule in friend.rules and (not reach or is_within(state, unit, friend, reach, rule))
    ]


def use_up(play: Play, unit: Unit, rules: Iterable[str]) -> None:
    """Record that a unit has used any of these rules that work only once a turn or a battle.

    A rule that it has from another in its unit, such as a character's banner, is used up on him.
    """
    if not unit.is_listed:
        return
    for rule in rules:
        party = [unit]
        if rule not in unit.rules:
            party = with_living_characters(play.state, host_of(play.state, unit))
        bearer = next((one for one in party if rule in one.rules), None)
        if not (bearer and (once := bearer.rules[rule].once)):
            continue
        now = play.current(bearer)
        if rule in now.rules and once == "a turn":
            play.mark_this_turn(bearer, used_rules=(*now.this_turn.used_rules, rule))
        elif rule in now.rules:
            play.change(bearer, lost_rules=(*now.lost_rules, rule))


def with_living_characters(state: State, unit: Unit) -> list[Unit]:
    """Return a unit and the living characters who are with it."""
    return [unit, *(member for member in characters_with(state, unit) if member.models)]


def strength_with_characters(state: State, unit: Unit) -> int:
    """Return the Unit Strength of a unit together with its living characters."""
    return sum(member.unit_strength for member in with_living_characters(state, unit))


def is_within(state: State, unit: Unit, friend: Unit, inches: float, rule: str) -> bool:
    """Return whether a unit is within reach of a friend's rule, such as a general's Leadership.

    Where the bot cannot measure, it is, unless its player has marked it as out of that range.
    """
    host = host_of(state, unit)
    if host.id == host_of(state, friend).id:
        return True
    if not state.mapped:
        return (rule if rule in MARKED_BY_NAME else OTHER_FRIENDS) not in host.out_of_range
    one, other = (
        state.platforms[piece.aboard] if piece.aboard else as_placed_on_map(state, piece)
        for piece in (host, friend)
    )
    return bool(one and other and one.pose and other.pose and distance(one, other) <= inches)


def _shared_effects(state: State, unit: Unit) -> Iterator[ActiveEffect]:
    """Yield the effects that reach a unit from the others in its unit, and from its friends."""
    if not unit.is_listed:
        return
    for friend in _units_that_share_effects(state, unit.side):
        for rule, effect in _shareable(friend.rules):
            host = host_of(state, friend)
            if effect.applies_to == "unit":
                reaches = friend.id != unit.id and host.id == host_of(state, unit).id
                reaches = reaches and not friend.this_turn.refused_challenge
            else:
                leads = not (host.fleeing or friend.this_turn.refused_challenge)
                reaches = leads and is_within(state, unit, friend, effect.within, rule)
            if reaches:
                yield ActiveEffect(rule, effect, friend)


@cached_per_state
def _units_that_share_effects(state: State, side: Side) -> list[Unit]:
    living = (unit for unit in state.units.values() if unit.side == side and unit.models)
    return [unit for unit in living if _shareable(unit.rules)]


def _effects_against_captor(
    state: State, unit: Unit, situation: Situation
) -> Iterator[ActiveEffect]:
    """Yield the effects that a unit has because its enemy holds a friend's standard."""
    held = host_of(state, situation.enemy).captured_standards if situation.enemy else ()
    for friend in filter(None, map(state.units.get, held)):
        for rule, effect in friend.rules.effects if friend.side == unit.side else ():
            if effect.applies_to == "avengers" and _applies(effect, unit, situation):
                yield ActiveEffect(rule, effect, friend)


@lru_cache(maxsize=1024)
def _shareable(rules: RuleSet) -> tuple[tuple[str, Effect], ...]:
    return tuple(pair for pair in rules.effects if pair[1].applies_to in ("unit", "friends"))


def _weapon_in_use(unit: Unit) -> str | None:
    """Return a unit's close combat weapon, or None if it fights with a hand weapon."""
    is_disarmed = unit.has_effect("no weapon") or unit.has_effect("no ordinary weapon")
    name = unit.rules.magic_weapon or (None if is_disarmed else unit.melee)
    if name not in HAND_WEAPONS or (unit.is_mounted and HAND_WEAPONS[name].on_foot):
        return None
    return name


def _with_derived_conditions(unit: Unit, situation: Situation) -> Situation:
    """Add the conditions that follow from what the unit and its enemy are."""
    weapon = _weapon_in_use(unit)
    holds: dict[Condition, object] = {
        "mounted": unit.is_mounted,
        "out of hand": unit.this_turn.is_out_of_hand,
        "steed": situation.is_mount,
        "beast": situation.is_mount or (unit.is_a("beasts") and not _is_rider(unit)),
        "hand weapon": not (weapon or unit.has_effect("no weapon"))
        and "magical attacks" not in unit.rules,
        "two hands": weapon and HAND_WEAPONS[weapon].two_handed,
        "man-sized enemy": situation.enemy and situation.enemy.is_man_sized,
        "caused by a friend": situation.test == "panic"
        and situation.enemy
        and situation.enemy.side == unit.side,
    }
    return situation.including(*(condition for condition in holds if holds[condition]))


def _is_rider(unit: Unit) -> bool:
    return unit.is_mounted or unit.is_chariot or "rides-large-monster" in unit.traits


def _applies(effect: Effect, unit: Unit, situation: Situation) -> bool:
    enemy_rules = set(situation.enemy.rules) if situation.enemy else set()
    return (
        situation.conditions.issuperset(effect.when)
        and situation.conditions.isdisjoint(effect.unless)
        and (not effect.tests or situation.test in effect.tests)
        and (not effect.against or not enemy_rules.isdisjoint(effect.against))
        and enemy_rules.isdisjoint(effect.not_against)
        and (not effect.only_for or any(_has(unit, name) for name in effect.only_for))
        and not any(_has(unit, name) for name in effect.not_for)
        and situation.strength >= effect.from_strength
        and situation.charge_distance >= effect.from_distance
        and situation.models >= effect.from_models
    )


def _has(unit: Unit, rule_or_weapon: str) -> bool:
    return rule_or_weapon in unit.rules or rule_or_weapon in (_weapon_in_use(unit), unit.weapon)
