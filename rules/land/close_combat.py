"""One round of a fight, among all who are in it, through to flight and pursuit."""

from collections.abc import Collection

import msgspec

from rules.board.forced_moves import advance, bearing_from
from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.combat.contact import disengage, engage, engaged_with, face_held, whole_fight
from rules.combat.leadership import flee, run_down, running_dice, take_fright, tell_panic
from rules.combat.melee import Fight, fighting_models, resolve
from rules.combat.wounds import note_wounded
from rules.core.characters import characters_with, host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_command
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.core.words import inches, series, with_details
from rules.data.core import CORE
from rules.data.field import FIELD
from rules.data.warship import WARSHIP
from rules.land.charges import UnitCharge, brave_heat, charge
from rules.land.measuring import measurer_for
from rules.land.targets import (
    Disengage,
    apart,
    check_foes,
    find_targets,
    find_units,
    why_out_of_reach,
    why_unplaced,
)
from rules.parsing.names import Ref
from rules.units.finding import check_steady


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
    ends = [
        each if each.serves_ship else host_of(state, play.fresh(each)) for each in (unit, target)
    ]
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
        if each.contacts and not each.is_formed:
            disengage(play, each)


def _company(state: State, host: Unit) -> list[Unit]:
    """Those who fight together: on land, a unit and its characters; at sea, one squad."""
    characters = () if host.serves_ship else characters_with(state, host)
    return [host, *(each for each in characters if each.models and not each.serves_ship)]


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
        if quarry and free and unit.is_formed and unit.pursues:
            faces = running_dice(play, unit, "pursue")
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


class UnitFight(Order):
    """Each of `unit` and `target` may be several. The first of each faces all of the other."""

    phase = "fights"
    shown_in = "turn record"

    unit: Ref
    target: Ref
    charging: bool = False
    models: int | None = None
    target_models: int | None = None
    bonus: int = 0
    distance: float | None = None
    face: Face | None = None

    def declares(self, actor: Actor) -> bool:
        """Return whether it claims a bonus, better numbers, or contact that no charge made."""
        state = actor.state
        unit, target = find_units(state, self.unit)[0], find_targets(state, self.target)[0]
        if not unit.serves_ship:
            unit, target = host_of(state, unit), host_of(state, target)
        charging = self.charging or unit.this_turn.charged == "arrived"
        ours, theirs = fighting_models(unit, charging), fighting_models(target, charging=False)
        return (
            self.bonus > 0
            or bool(unit.serves_ship and self.charging)
            or self._claims_contact(state)
            or min(self.models or 0, unit.models) > ours
            or (self.target_models or theirs) < theirs
        )

    def _pairs(self, state: State) -> list[tuple[Unit, Unit]]:
        ours, theirs = find_units(state, self.unit), find_targets(state, self.target)
        return [*((unit, theirs[0]) for unit in ours), *((ours[0], each) for each in theirs[1:])]

    def _claims_contact(self, state: State) -> bool:
        """Return whether it joins two formed units in a fight without a charge between them."""
        pairs = [(host_of(state, one), host_of(state, other)) for one, other in self._pairs(state)]
        charged = pairs[0][1] if self.charging else None
        return any(
            unit.is_formed
            and target.is_formed
            and target != charged
            and not face_held(unit, target)
            for unit, target in pairs
        )

    def describe(self, state: State) -> str:
        ours = series(unit.name for unit in find_units(state, self.unit))
        theirs = series(unit.name for unit in find_targets(state, self.target))
        return with_details(
            f"fight {theirs} with {ours}",
            self.charging and "charging",
            self._claims_contact(state) and "in contact with no charge",
            self.distance is not None and f"from {inches(self.distance)}",
            self.face and f"in the {self.face}",
            self.models and f"{self.models} of {ours} strike",
            self.target_models and f"{self.target_models} of {theirs} strike",
            self.bonus and f"{self.bonus:+} to the combat result",
        )

    def carry_out(self, play: Play) -> None:
        ours, theirs = find_units(play.state, self.unit), find_targets(play.state, self.target)
        self._check(play, self._pairs(play.state))
        if ours[0].serves_ship or theirs[0].serves_ship:
            if not self.charging or ours[0].serves_ship or brave_heat(play, ours[0], None).allowed:
                self._fight(play, ours[0], theirs[0], [ours[0].id] if self.charging else [])
            return
        hosts = list(dict.fromkeys(host_of(play.state, unit) for unit in ours))
        arrived = self._charge(play, hosts, host_of(play.state, theirs[0]))
        if arrived and not (
            self.charging and play.fresh(theirs[0]).fleeing and theirs[0].is_formed
        ):
            for unit in arrived:
                engage(play, unit, host_of(play.state, theirs[0]), self.face or "front")
            for target in theirs[1:]:
                engage(play, arrived[0], host_of(play.state, target))
            chargers = [unit.id for unit in arrived if self.charging]
            self._fight(play, arrived[0], theirs[0], chargers)

    def _check(self, play: Play, pairs: list[tuple[Unit, Unit]]) -> None:
        state = play.state
        for fighting in (self.models, self.target_models):
            check_number("The number of models that fight", fighting, 1, LIMITS.models)
        check_number("The bonus", self.bonus, -CORE.melee.most_bonus, CORE.melee.most_bonus)
        check_number("The distance in inches", self.distance, 0, LIMITS.inches)
        if self.distance is not None and not self.charging:
            raise Refusal("A `distance` is a charge's. Add `charging:true`, or leave it out.")
        for unit, target in pairs:
            if target != pairs[0][1] and host_of(state, target).fleeing:
                raise Refusal(f"{target.name} is fleeing, and can only be charged by itself.")
            check_steady(state, unit)
            check_command(play, unit)
            check_foes(state, unit, target)
            insist(why_unplaced(state, unit) or why_out_of_reach(state, target))
            if unit.serves_ship or target.serves_ship:
                self._check_aboard(state, unit, target, len(pairs))
            if unit.this_turn.has_fought:
                raise Refusal(f"{unit.name} already fought this turn.", remedy=Remedy.NEXT_TURN)
            self._check_contact(state, unit, target, len(pairs))

    def _check_contact(self, state: State, unit: Unit, target: Unit, pairs: int) -> None:
        measurer = measurer_for(state, unit, target)
        unit, target = host_of(state, unit), host_of(state, target)
        states_details = bool(self.face or self.models or self.target_models)
        may_charge = self.charging and pairs == 1
        charge_first = UnitCharge(unit.id, target.id)
        insist(measurer.why_no_contact(unit, target, states_details, may_charge, charge_first))
        _check_may_close(state, unit, target, self.charging)

    def _check_aboard(self, state: State, unit: Unit, target: Unit, pairs: int) -> None:
        if pairs > 1:
            raise Refusal("Squads fight one against one. Name only one on each side.")
        if unit.serves_ship and (self.bonus or self.face):
            raise Refusal(
                "Squads aboard ship skirmish, and have no ranks or standards. Leave out `bonus` "
                "and `face`."
            )
        if (gap := apart(state, unit, target)) and gap > WARSHIP.grapple_reach:
            reach = inches(WARSHIP.grapple_reach)
            raise Refusal(
                f"Their ships are {inches(gap)} apart, and a fight needs {reach} or less."
            )

    def _charge(self, play: Play, units: list[Unit], target: Unit) -> list[Unit]:
        """Those that come to blows. Only a formed target, or one with a standing order, reacts."""
        waiting = [unit for unit in units if self.charging and not face_held(unit, target)]
        if not (target.is_formed or target.reaction):
            halted = [u for u in waiting if not brave_heat(play, u, self.distance).allowed]
            return [unit for unit in units if unit not in halted]
        orders = (UnitCharge(u.id, target.id, None, self.distance, self.face) for u in waiting)
        for approach in [order.approach(play.state) for order in orders]:
            if play.fresh(target).models:
                charge(play, approach._replace(target=play.fresh(target)))
        return [u for u in units if u not in waiting or face_held(play.fresh(u), target)]

    def _fight(self, play: Play, unit: Unit, target: Unit, chargers: list[int]) -> None:
        fight(play, unit, target, chargers, (self.models, self.target_models), self.bonus)


def _check_may_close(state: State, unit: Unit, target: Unit, charging: bool) -> None:
    """What formed units cannot do, since the bot knows how their fights stand."""
    if not (unit.is_formed and target.is_formed):
        return
    if face_held(unit, target):
        if charging and unit.this_turn.charged != "arrived":
            raise Refusal(
                f"{unit.name} is already fighting {target.name}. Leave out `charging`.",
                {
                    "Fight on": UnitFight(unit.id, target.id),
                    "That fight is over": Disengage(unit.id),
                },
            )
    elif unit.this_turn.charged == "failed":
        raise Refusal(f"{unit.name} made a failed charge, and is in no fight.")
    elif target.this_turn.has_fought and engaged_with(state, target):
        raise Refusal(f"{target.name} has had this turn's fight, and all in it share one result.")
    elif target.fleeing and not charging:
        raise Refusal(f"{target.name} is fleeing, and can only be charged. Add `charging:true`.")
