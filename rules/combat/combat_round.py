"""One round of close combat, on land or aboard ship: blows, the result and break tests."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rules.combat.attack_numbers import FIGHTING, Attack, attack_numbers
from rules.combat.contact import face_in_contact
from rules.combat.leadership import put_to_flight
from rules.combat.leadership_numbers import roll_leadership_test
from rules.combat.wounds import Blows, lose_squad, roll_hits, roll_wounds, take_wounds
from rules.core.characters import host_of
from rules.core.dice import ScoreRolls, TotalTest
from rules.core.orders import Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.record import Record, replace
from rules.units.effects import Situation, own_effects
from rules.units.profiles import roll_characteristic, with_rolled

Bonuses = dict[str, int]


class Strike(Record):
    """The blows that one unit's riders or mounts struck in a round."""

    unit: str
    side: Side
    target: str
    hit: ScoreRolls
    blows: Blows
    wounds: int  # no more than the target had left
    fallen: int
    by_mounts: bool = False


class BreakTest(Record):
    """A losing unit's break test. `test` is None for a unit that takes none."""

    unit: str
    test: TotalTest | None
    surrenders: bool  # if it fails; on land it flees
    crumbled: int | None = None  # the models that the undead lose instead

    @property
    def broke(self) -> bool:
        return bool(self.test and not self.test.passed)


class Fight(Record):
    """The result of one round of close combat."""

    sides: tuple[tuple[str, ...], tuple[str, ...]]
    attacks: tuple[Strike, ...]
    fallen: tuple[int, int]  # by side
    margin: int  # by which the first side won
    break_tests: tuple[BreakTest, ...]
    scores: tuple[Bonuses, ...] = ()  # by side, if the bot knows their ranks
    first_round: bool = False


class Striker(NamedTuple):
    """A unit's riders or its mounts, which strike separately at their own Initiative."""

    unit: Unit  # as the fight began, with the profile that strikes
    models: int  # that would fight if none were slain first
    charging: bool
    mounts: bool = False

    @property
    def situation(self) -> Situation:
        situation = FIGHTING.including("to the front")._replace(is_mount=self.mounts)
        return situation.including("charging", "moved") if self.charging else situation


def resolve_combat_round(
    play: Play,
    first: Sequence[Unit],
    second: Sequence[Unit],
    chargers: Collection[int],
    front: Mapping[int, int | None],
    bonus: int = 0,
) -> Fight:
    """Fight one round between two sides, and roll the losers' break tests.

    `front` gives, by unit id, how many models fight. `bonus` is added to the first side's result.
    """
    hosts = [[unit for unit in side if _stands_alone(play.state, unit)] for side in (first, second)]
    formed = all(unit.is_formed and not unit.serves_ship for side in hosts for unit in side)
    attacks = exchange_blows(play, first, second, chargers, front)
    ours = [attack for attack in attacks if attack.side == first[0].side]
    theirs = [attack for attack in attacks if attack.side != first[0].side]
    scores = [{"wounds": sum(attack.wounds for attack in side)} for side in (ours, theirs)]
    if formed:
        scores[0] |= _result_bonuses(play, first, second, *hosts)
        scores[1] |= _result_bonuses(play, second, first, *reversed(hosts))
    margin = bonus + sum(scores[0].values()) - sum(scores[1].values())
    winners, losers = (first, second) if margin > 0 else (second, first)
    beaten = margin and any(play.current(unit).models for unit in winners)
    survivors = [unit for unit in map(play.current, losers) if beaten and unit.models]
    testing = [unit for unit in survivors if unit.serves_ship or _stands_alone(play.state, unit)]
    return Fight(
        (tuple(unit.name for unit in first), tuple(unit.name for unit in second)),
        attacks,
        (sum(attack.fallen for attack in theirs), sum(attack.fallen for attack in ours)),
        margin,
        tuple(_roll_break_test(play, unit, abs(margin)) for unit in testing),
        tuple(scores) if formed else (),
        bool(chargers),
    )


def _stands_alone(state: State, unit: Unit) -> bool:
    """Return False for a character who is with a living unit."""
    return host_of(state, unit).id == unit.id


def exchange_blows(
    play: Play,
    first: Sequence[Unit],
    second: Sequence[Unit],
    chargers: Collection[int],
    front: Mapping[int, int | None],
) -> tuple[Strike, ...]:
    """Roll every unit's attacks in striking order, and mark the units as having fought.

    `front` gives, by unit id, how many models fight if that is not the usual number.
    """
    sides = ((first, second), (second, first))
    foes = {
        unit.id: _enemies_in_reach(play.state, unit, theirs)
        for ours, theirs in sides
        for unit in ours
    }
    strikers = [
        (_striking_order(play, striker), striker)
        for unit in (*first, *second)
        for striker in strikers_of(unit, unit.id in chargers, front.get(unit.id))
        if not unit.this_turn.has_fought
    ]
    attacks: list[Strike] = []
    for _, together in groupby(sorted(strikers, key=itemgetter(0)), itemgetter(0)):
        # Counted before any of them strikes, since equals strike at the same moment.
        counted = [(striker, _still_fighting(play, striker)) for _, striker in together]
        for striker, models in counted:
            foe = next(
                (foe for foe in map(play.current, foes[striker.unit.id]) if foe.models), None
            )
            if foe and models > 0:
                attacks.append(_roll_attack(play, striker, models, foe))
    for unit in (*first, *second):
        play.mark_this_turn(unit, has_fought=True)
    return tuple(attacks)


def _enemies_in_reach(state: State, unit: Unit, enemies: Sequence[Unit]) -> list[Unit]:
    """Return the enemies that a unit can strike, with those to its front first."""
    host = host_of(state, unit)
    if not host.contacts:
        return list(enemies)
    faces = {enemy.id: face_in_contact(host_of(state, enemy), host) for enemy in enemies}
    touching = (enemy for enemy in enemies if faces[enemy.id])
    return sorted(touching, key=lambda enemy: faces[enemy.id] != "front")


def fighting_models(unit: Unit, charging: bool) -> int:
    """Return how many of a unit's models fight if no number is stated."""
    ranks = 1 + own_effects(unit, Striker(unit, 0, charging).situation).total("fighting ranks")
    return min(unit.models, unit.files * ranks) if unit.is_formed else unit.models


def strikers_of(unit: Unit, charging: bool, stated: int | None) -> Iterator[Striker]:
    """Yield a unit's riders, and then its mounts if they can attack."""
    models = min(unit.models, stated or fighting_models(unit, charging))
    yield Striker(unit, models, charging)
    if unit.mount and unit.mount.weapon_skill and unit.mount.attacks:
        yield Striker(replace(unit, profile=unit.mount), models, charging, True)


def _striking_order(play: Play, striker: Striker) -> tuple[bool, bool, int]:
    """Return a sort key: chargers first, weapons that strike last at the end, then Initiative."""
    last = own_effects(striker.unit, striker.situation).has("strikes last")
    return not striker.charging, last, -roll_characteristic(play, striker.unit, "initiative")


def _still_fighting(play: Play, striker: Striker) -> int:
    """Return how many of a striker's models still fight, after this round's losses so far."""
    before, now = striker.unit, play.current(striker.unit)
    riderless = before.mount and not now.mount and not striker.mounts
    return 0 if riderless else striker.models - (before.models - now.models)


def _roll_attack(play: Play, striker: Striker, models: int, foe: Unit) -> Strike:
    unit = with_rolled(play, striker.unit, "weapon_skill", "strength")
    extra = own_effects(unit, striker.situation).total("attacks")
    attacks = roll_characteristic(play, unit, "attacks", models) + extra * models
    attack = Attack(0, True, unit, striker.situation)
    numbers = attack_numbers(
        play.state, attack, with_rolled(play, foe, "weapon_skill", "toughness")
    )
    (hit,) = roll_hits(play, numbers, attacks, unit.name)
    blows, _, wounds, _ = roll_wounds(play, numbers, foe, hit.passed, hit.sixes, unit.name)
    play.tally_wounds(unit.side, wounds, attacks * numbers.mean_wounds)
    wounds = min(wounds, foe.models * foe.profile.wounds - foe.wounded)
    fallen = take_wounds(play, foe, wounds)
    return Strike(unit.name, unit.side, foe.name, hit, blows, wounds, fallen, striker.mounts)


def _result_bonuses(
    play: Play, ours: Sequence[Unit], theirs: Sequence[Unit], hosts: list[Unit], foes: list[Unit]
) -> Bonuses:
    """Return our side's bonuses to the combat result, by name.

    The units are as the fight began, which is when ranks and ground are counted.
    """
    left = [sum(play.current(unit).models * unit.size for unit in side) for side in (ours, theirs)]
    faces = {contact.face for unit in hosts for contact in unit.contacts}
    high = [any(unit.position == "high-ground" for unit in side) for side in (hosts, foes)]
    earned = {
        "numbers": left[0] > left[1],
        "standard": any("standard" in unit.traits and play.current(unit).models for unit in ours),
        "high ground": high[0] and not high[1],
        "flank": "flank" in faces,
        "rear": "rear" in faces,
    }
    found = {"ranks": max(rank_bonus(unit, foes) for unit in hosts)}
    found |= {what: CORE.melee.bonuses.get(what, 1) for what in earned if earned[what]}
    return {what: amount for what, amount in found.items() if amount}


def rank_bonus(unit: Unit, foes: list[Unit]) -> int:
    """Return a unit's bonus for ranks, which a strong enemy in its flank or rear cancels."""
    rules = CORE.melee
    flankers = (foe for foe in foes if face_in_contact(foe, unit) in ("flank", "rear"))
    disordered = any(foe.models * foe.size >= rules.flanker_strength for foe in flankers)
    if disordered or unit.files < rules.rank_models or "skirmisher" in unit.traits:
        return 0
    full, odd = divmod(unit.models, unit.files)
    return min(rules.most_ranks, full - 1 + (odd >= rules.rank_models))


def _roll_break_test(play: Play, unit: Unit, margin: int) -> BreakTest:
    if "undead" in unit.traits:
        return BreakTest(unit.name, None, False, take_wounds(play, unit, margin))
    if "unbreakable" in unit.traits:
        return BreakTest(unit.name, None, False)
    test = roll_leadership_test(play, unit, "break", -margin)
    if not test.passed and unit.serves_ship:
        lose_squad(play, unit)
    elif not test.passed:
        put_to_flight(play, unit)
    return BreakTest(unit.name, test, surrenders=unit.serves_ship)
