"""Who won a round of close combat, and whether the losers stand."""

from collections.abc import Collection, Mapping, Sequence

from rules.combat.contact import face_held
from rules.combat.leadership import take_test
from rules.combat.leadership_flight import put_to_flight
from rules.combat.melee import Attack, exchange_blows
from rules.combat.wounds import lose_squad, take_wounds
from rules.core.characters import host_of
from rules.core.dice import Check
from rules.core.orders import Play
from rules.core.units import Unit
from rules.data.core import CORE
from rules.record import Record

Bonuses = dict[str, int]


class Nerve(Record):
    """A loser's break test, unless it takes none."""

    unit: str
    test: Check | None
    surrenders: bool  # if it fails; on land it flees
    crumbled: int | None = None  # the models that the undead lose instead

    @property
    def broke(self) -> bool:
        return bool(self.test and not self.test.passed)


class Fight(Record):
    sides: tuple[tuple[str, ...], tuple[str, ...]]
    attacks: tuple[Attack, ...]
    fallen: tuple[int, int]  # by side
    margin: int  # by which the first side won
    nerves: tuple[Nerve, ...]
    scores: tuple[Bonuses, ...] = ()  # by side, if the bot knows their ranks


def resolve(
    play: Play,
    first: Sequence[Unit],
    second: Sequence[Unit],
    chargers: Collection[int],
    front: Mapping[int, int | None],
    bonus: int = 0,
) -> Fight:
    """`front` limits how many of a unit's models fight. `bonus` is the first side's."""
    hosts = [[u for u in side if host_of(play.state, u).id == u.id] for side in (first, second)]
    formed = all(unit.width and not unit.home for side in hosts for unit in side)
    attacks = exchange_blows(play, first, second, chargers, front)
    ours = [attack for attack in attacks if attack.side == first[0].side]
    theirs = [attack for attack in attacks if attack.side != first[0].side]
    scores = [{"wounds": sum(attack.wounds for attack in side)} for side in (ours, theirs)]
    if formed:
        scores[0] |= _bonuses(play, first, second, *hosts)
        scores[1] |= _bonuses(play, second, first, *reversed(hosts))
    margin = bonus + sum(scores[0].values()) - sum(scores[1].values())
    winners, losers = (first, second) if margin > 0 else (second, first)
    beaten = margin and any(play.fresh(unit).models for unit in winners)
    survivors = [unit for unit in map(play.fresh, losers) if beaten and unit.models]
    testing = [unit for unit in survivors if unit.home or host_of(play.state, unit).id == unit.id]
    return Fight(
        (tuple(unit.name for unit in first), tuple(unit.name for unit in second)),
        attacks,
        (sum(attack.fallen for attack in theirs), sum(attack.fallen for attack in ours)),
        margin,
        tuple(_test_nerve(play, unit, abs(margin)) for unit in testing),
        tuple(scores) if formed else (),
    )


def _bonuses(
    play: Play, ours: Sequence[Unit], theirs: Sequence[Unit], hosts: list[Unit], foes: list[Unit]
) -> Bonuses:
    """The units are as the fight began, which is when ranks and ground are counted."""
    left = [sum(play.fresh(u).models * u.size for u in side) for side in (ours, theirs)]
    faces = {contact.face for unit in hosts for contact in unit.contacts}
    high = [any(unit.position == "high-ground" for unit in side) for side in (hosts, foes)]
    earned = {
        "numbers": left[0] > left[1],
        "standard": any("standard" in unit.traits and play.fresh(unit).models for unit in ours),
        "high ground": high[0] and not high[1],
        "flank": "flank" in faces,
        "rear": "rear" in faces,
    }
    found = {"ranks": max(rank_bonus(unit, foes) for unit in hosts)}
    found |= {what: CORE.melee.bonuses[what] for what in earned if earned[what]}
    return {what: amount for what, amount in found.items() if amount}


def rank_bonus(unit: Unit, foes: list[Unit]) -> int:
    rules = CORE.melee
    flankers = (foe for foe in foes if face_held(foe, unit) in ("flank", "rear"))
    disordered = any(foe.models * foe.size >= rules.flanker_strength for foe in flankers)
    if disordered or unit.files < rules.rank_models or "skirmisher" in unit.traits:
        return 0
    full, odd = divmod(unit.models, unit.files)
    return min(rules.most_ranks, full - 1 + (odd >= rules.rank_models))


def _test_nerve(play: Play, unit: Unit, margin: int) -> Nerve:
    if "undead" in unit.traits:
        return Nerve(unit.name, None, False, take_wounds(play, unit, margin))
    if "unbreakable" in unit.traits:
        return Nerve(unit.name, None, False)
    test = take_test(play, unit, 0 if "stubborn" in unit.traits else -margin)
    if not test.passed and unit.home:
        lose_squad(play, unit)
    elif not test.passed:
        put_to_flight(play, unit)
    return Nerve(unit.name, test, surrenders=bool(unit.home))
