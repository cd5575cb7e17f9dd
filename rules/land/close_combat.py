"""One round of a fight, among all who are in it, through to flight and pursuit."""

from collections.abc import Collection

import msgspec

from rules.board.forced_moves import advance, bearing_from
from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.combat.contact import disengage, engaged_with, whole_fight
from rules.combat.leadership import take_fright, tell_panic
from rules.combat.leadership_flight import flee, run_down, running_dice
from rules.combat.melee_combat_result import Fight, resolve
from rules.combat.wounds import note_wounded
from rules.core.characters import characters_with, host_of
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.field import FIELD


class Fought(Event):
    fight: Fight
    left: tuple[int, int]
    bonus: int
    others: dict[str, int] = msgspec.field(default_factory=dict)  # left, of any more units

    @property
    def topics(self) -> tuple[str, ...]:
        result = ("combat-result",) if self.fight.scores else ()
        nerve = ("nerve",) if self.fight.nerves else ()
        return ("close-combat", *result, *nerve, "wounding", "saves")


class Pursued(Event):
    rules = ("flight",)

    unit: str
    quarry: str
    faces: tuple[int, ...]
    caught: bool


def fight(
    play: Play,
    unit: Unit,
    target: Unit,
    chargers: Collection[int] = (),
    front: tuple[int | None, int | None] = (None, None),
    bonus: int = 0,
) -> None:
    """The two are in contact, or are squads. Blows fall first on the `target`, if they can."""
    state = play.state
    ends = [each if each.home else host_of(state, play.fresh(each)) for each in (unit, target)]
    hosts = whole_fight(state, ends)
    everyone = [each for host in hosts for each in _company(state, host)]
    ours = [each for each in everyone if each.side == unit.side]
    theirs = sorted((e for e in everyone if e.side != unit.side), key=lambda e: e.id != target.id)
    charged = {
        host.id for host in hosts if host.id in chargers or host.this_turn.charged == "arrived"
    }
    charging = [each.id for each in everyone if each.id in charged or each.joined in charged]
    stated = {end.id: models for end, models in zip(ends, front, strict=True)}
    result = resolve(play, ours, theirs, charging, stated, bonus)
    left = (play.fresh(ours[0]).models, play.fresh(target).models)
    others = {each.name: play.fresh(each).models for each in hosts[2:]}
    play.tell(Fought(result, left, bonus, others), *ours, *theirs)
    note_wounded(play, *ours, *theirs)
    broken = {nerve.unit for nerve in result.nerves if nerve.broke and not nerve.surrenders}
    lost = [each for each in hosts if each.name in broken or not play.fresh(each).models]
    shaken = {friend.id: each for each in reversed(lost) for friend in _near(play.state, each)}
    _rout(play, [play.fresh(each) for each in everyone if each.name in broken], hosts)
    for friend in [play.state.units[each] for each in sorted(shaken)]:
        if friend.models > 1 and (test := take_fright(play, friend)):
            tell_panic(play, friend, test, shaken[friend.id].name)
    # Only between formed units does the bot know that a fight goes on.
    for each in map(play.fresh, everyone):
        if each.contacts and not each.width:
            disengage(play, each)


def _company(state: State, host: Unit) -> list[Unit]:
    """Those who fight together: on land, a unit and its characters; at sea, one squad."""
    characters = () if host.home else characters_with(state, host)
    return [host, *(each for each in characters if each.models and not each.home)]


def _near(state: State, unit: Unit) -> list[Unit]:
    """Its friends on the map who are close enough to be shaken by its fate."""
    friends = (f for f in placed_units(state) if f.side == unit.side and f.id != unit.id)
    return [each for each in friends if unit.pose and distance(unit, each) <= FIELD.panic_reach]


def _heirs(play: Play, host: Unit) -> list[Unit]:
    """The unit, or the characters who have outlived it."""
    unit, *characters = _company(play.state, play.fresh(host))
    return [unit] if unit.models else characters


def _rout(play: Play, broken: list[Unit], hosts: list[Unit]) -> None:
    """`hosts` are as the fight began, and so still say who faced whom."""
    stood = {unit.id: unit for unit in broken}
    flights = {unit.id: flee(play, unit, _victor(unit, hosts)) for unit in broken}
    for before, heir in [(host, heir) for host in hosts for heir in _heirs(play, host)]:
        unit = play.fresh(heir)
        enemies = (host for each in before.contacts for host in hosts if host.id == each.enemy)
        quarries = (each for enemy in enemies for each in _heirs(play, enemy))
        quarry = next((each for each in quarries if flights.get(each.id)), None)
        free = unit.models and not (
            unit.fleeing or unit.artillery or engaged_with(play.state, unit)
        )
        if quarry and free and unit.width and unit.pursues:
            faces = running_dice(play, unit)
            caught = sum(faces) >= (flights[quarry.id] or 0)
            play.tell(Pursued(unit.name, quarry.name, faces, caught), unit, quarry)
            if caught:
                run_down(play, quarry, unit)
            if unit.pose and stood[quarry.id].pose:
                advance(play, unit, bearing_from(unit, stood[quarry.id]), sum(faces))


def _victor(unit: Unit, hosts: list[Unit]) -> Unit | None:
    """The strongest of the enemies that it was fighting."""
    own = (unit.id, unit.joined)
    enemies = (host for host in hosts if any(each.enemy in own for each in host.contacts))
    return max(enemies, key=lambda enemy: enemy.models * enemy.size, default=None)
