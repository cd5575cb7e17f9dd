"""The order to fight a round of close combat, and who takes part in it."""

import dataclasses
from collections.abc import Collection

import msgspec

from rules.combat.challenges import has_champion, is_character
from rules.combat.combat_round import Fight, resolve_combat_round
from rules.combat.contact import (
    disengage,
    engage,
    engaged_with,
    face_in_contact,
    is_charging,
    whole_fight,
)
from rules.combat.engagement import Engagement, own_face
from rules.combat.kills import crediting_kills
from rules.combat.phase_records import begin_phase
from rules.combat.wounds import report_wounded, report_wounded_monsters
from rules.core.characters import characters_with, host_of
from rules.core.dice import trial_dice
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner_and_turn
from rules.core.players import COMPUTER, Phase
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.core.words import inches, join_words, with_details
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.land.charges import (
    UnitCharge,
    check_charge_weather,
    check_may_charge_into_fight,
    declare_charge,
    passes_tests_to_charge,
)
from rules.land.measuring import measurer_for
from rules.land.pursuit import resolve_rout
from rules.land.targets import (
    Disengage,
    check_enemies,
    find_targets,
    find_units,
    ship_distance,
    why_out_of_reach,
    why_unplaced,
)
from rules.parsing.names import Ref
from rules.units.finding import check_not_fleeing, find_living


class Fought(Event):
    fight: Fight
    left: tuple[int, int]
    bonus: int
    # The models left in any further units, by name.
    others: dict[str, int] = msgspec.field(default_factory=dict)

    @property
    def topics(self) -> tuple[str, ...]:
        result = ("combat-result",) if self.fight.scores else ()
        break_tests = ("break-tests",) if self.fight.break_tests else ()
        duel = ("challenges",) if self.fight.duel else ()
        hindered = any(strike.hindrance == "obstacle" for strike in self.fight.attacks)
        obstacles = ("defended-obstacles",) if hindered else ()
        chariots = ("chariots-in-fights",) * any(one.is_impact for one in self.fight.attacks)
        return (
            "close-combat",
            *chariots,
            *duel,
            *obstacles,
            *result,
            *break_tests,
            "wounding",
            "saves",
        )


class FightHeldUp(Event):
    """A fight was not rolled, because the charge that begins it waits for an answer."""

    rules = ("decisions",)


class UnitFight(Order):
    """Fight a round of close combat, after a charge if `charging` is set.

    `unit` and `target` may each name several units. The first of each faces all of the other.
    """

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
    challenge: Ref | None = None  # the character who issues one, or the unit whose champion does

    def phase_in(self, state: State) -> Phase | None:
        """Return the charges for a fight that begins with its charge, so that it closes nothing."""
        unit = host_of(state, find_units(state, self.unit)[0])
        if unit.serves_ship:
            return None
        return "charges" if self.charging and not unit.this_turn.charged else self.phase

    def declares(self, actor: Actor) -> bool:
        """Return whether it claims a bonus, better numbers, or contact that no charge made."""
        state = actor.state
        unit, target = find_units(state, self.unit)[0], find_targets(state, self.target)[0]
        if not unit.serves_ship:
            unit, target = host_of(state, unit), host_of(state, target)
        charging = self.charging or is_charging(state, unit)
        ours, theirs = _usual_models(state, unit, target, self.face, charging)
        return (
            self.bonus > 0
            or bool(unit.serves_ship and self.charging)
            or self._claims_contact(state)
            or min(self.models or 0, unit.models) > ours
            or (self.target_models or theirs) < theirs
        )

    def _pairs(self, state: State) -> list[tuple[Unit, Unit]]:
        """Return each attacking unit with an enemy that it faces."""
        ours, theirs = find_units(state, self.unit), find_targets(state, self.target)
        return [
            *((unit, theirs[0]) for unit in ours),
            *((ours[0], target) for target in theirs[1:]),
        ]

    def _claims_contact(self, state: State) -> bool:
        """Return whether it joins two formed units in a fight without a charge between them."""
        pairs = [(host_of(state, one), host_of(state, other)) for one, other in self._pairs(state)]
        charged = pairs[0][1] if self.charging else None
        return any(
            unit.is_formed
            and target.is_formed
            and target != charged
            and not face_in_contact(unit, target)
            for unit, target in pairs
        )

    def describe(self, state: State) -> str:
        ours = join_words(unit.name for unit in find_units(state, self.unit))
        theirs = join_words(unit.name for unit in find_targets(state, self.target))
        return with_details(
            f"fight {theirs} with {ours}",
            self.charging and "charging",
            self._claims_contact(state) and "in contact with no charge",
            self.distance is not None and f"from {inches(self.distance)}",
            self.face and f"in the {self.face}",
            self.models and f"{self.models} of {ours} strike",
            self.target_models and f"{self.target_models} of {theirs} strike",
            self.bonus and f"{self.bonus:+} to the combat result",
            self.challenge and f"{find_living(state, self.challenge).name} challenges",
        )

    def carry_out(self, play: Play) -> None:
        ours, theirs = find_units(play.state, self.unit), find_targets(play.state, self.target)
        self._check(play, self._pairs(play.state))
        if ours[0].serves_ship or theirs[0].serves_ship:
            charges_on_land = self.charging and not ours[0].serves_ship
            if not charges_on_land or check_charge_weather(play, ours[0], None).allowed:
                self._fight(play, ours[0], theirs[0], [ours[0].id] if self.charging else [])
            return
        hosts = list(dict.fromkeys(host_of(play.state, unit) for unit in ours))
        arrived = self._roll_charges(play, hosts, host_of(play.state, theirs[0]))
        if play.state.decision:
            play.tell(FightHeldUp())
            return
        struck = host_of(play.state, play.current(theirs[0]))
        has_fled = struck.fleeing and (theirs[0].is_formed or not theirs[0].fleeing)
        target_fled = not struck.models or (self.charging and has_fled)
        if arrived and not target_fled:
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
        if self.challenge:
            self._check_challenger(state, find_living(state, self.challenge), pairs)
        for unit, target in pairs:
            if target != pairs[0][1] and host_of(state, target).fleeing:
                raise Refusal(f"{target.name} is fleeing, and can only be charged by itself.")
            check_not_fleeing(state, unit)
            check_owner_and_turn(play, unit)
            check_enemies(state, unit, target)
            raise_if_refused(why_unplaced(state, unit) or why_out_of_reach(state, target))
            if unit.serves_ship or target.serves_ship:
                self._check_aboard(state, unit, target, len(pairs))
            if unit.this_turn.has_fought:
                raise Refusal(f"{unit.name} already fought this turn.", remedy=Remedy.NEXT_TURN)
            self._check_contact(state, unit, target, len(pairs))

    def _check_challenger(self, state: State, named: Unit, pairs: list[tuple[Unit, Unit]]) -> None:
        hosts = [host_of(state, unit) for unit, _ in pairs]
        friends = [unit.id for unit in whole_fight(state, hosts) if unit.side == hosts[0].side]
        if host_of(state, named).id not in friends:
            raise Refusal(f"{named.name} is not on your side of this fight, and cannot challenge.")
        if not (is_character(named) or has_champion(named)):
            raise Refusal(
                f"{named.name} cannot challenge. Name a character, or a unit that has a champion."
            )
        host = host_of(state, named)
        faces = {own_face(host, enemy) for enemy in engaged_with(state, host)}
        if faces and "front" not in faces and host.models > 1:
            raise Refusal(f"{named.name} cannot challenge: no enemy touches the front rank.")

    def _check_contact(self, state: State, unit: Unit, target: Unit, pairs: int) -> None:
        measurer = measurer_for(state, unit, target)
        unit, target = host_of(state, unit), host_of(state, target)
        states_details = bool(self.face or self.models or self.target_models)
        may_charge = self.charging and pairs == 1
        charge_first = UnitCharge(unit.id, target.id)
        raise_if_refused(
            measurer.why_cannot_fight(unit, target, states_details, may_charge, charge_first)
        )
        _check_recorded_contact(state, unit, target, self.charging)

    def _check_aboard(self, state: State, unit: Unit, target: Unit, pairs: int) -> None:
        if pairs > 1:
            raise Refusal("Squads fight one against one. Name only one on each side.")
        if unit.serves_ship and (self.bonus or self.face):
            raise Refusal(
                "Squads aboard ship skirmish, and have no ranks or standards. Leave out `bonus` "
                "and `face`."
            )
        if (gap := ship_distance(state, unit, target)) and gap > WARSHIP.grapple_reach:
            reach = inches(WARSHIP.grapple_reach)
            raise Refusal(
                f"Their ships are {inches(gap)} apart, and a fight needs {reach} or less."
            )

    def _roll_charges(self, play: Play, units: list[Unit], target: Unit) -> list[Unit]:
        """Roll any charges, and return the units that end in contact with the target.

        Only a target that is formed, has a standing order, or whose player is asked, reacts.
        """
        waiting = [unit for unit in units if self.charging and not face_in_contact(unit, target)]
        is_asked = play.state.is_asked_about(target.side, "charges")
        if not (target.is_formed or target.reaction or is_asked):
            for unit in waiting:
                check_may_charge_into_fight(play.state, unit)
            halted = [
                unit
                for unit in waiting
                if not passes_tests_to_charge(play, unit, target, self.distance)
            ]
            return [unit for unit in units if unit not in halted]
        orders = (
            UnitCharge(unit.id, target.id, None, self.distance, self.face) for unit in waiting
        )
        for approach in [order.approach(play.state) for order in orders]:
            if play.current(target).models:
                declare_charge(play, approach._replace(target=play.current(target)))
                play.hit_wall_crossers(play)
        return [
            unit
            for unit in units
            if unit not in waiting
            or (play.current(unit).models and face_in_contact(play.current(unit), target))
        ]

    def _fight(self, play: Play, unit: Unit, target: Unit, chargers: list[int]) -> None:
        fight = engagement_of(play.state, unit, target, chargers)
        stated = {fight.sides[0][0].id: self.models, fight.sides[1][0].id: self.target_models}
        challenger = find_living(play.state, self.challenge).id if self.challenge else None
        _resolve_engagement(
            play,
            dataclasses.replace(
                fight, stated_models=stated, bonus=self.bonus, challenger=challenger
            ),
        )


def _usual_models(
    state: State, unit: Unit, target: Unit, face: Face | None, charging: bool
) -> tuple[int, int]:
    """Return how many models of each unit would strike the other, if no number were stated."""
    if unit.side == target.side:  # the order will be refused
        return unit.models, 0
    trial = Play(state, trial_dice(), COMPUTER)
    engage(trial, unit, target, face or "front")
    fight = engagement_of(trial.state, unit, target, [unit.id] if charging else [])
    ours, theirs = (
        sum(models for _, models in fight.troops_in_contact(side[0])) for side in fight.sides
    )
    return ours, theirs


def _check_recorded_contact(state: State, unit: Unit, target: Unit, charging: bool) -> None:
    """Refuse a fight between formed units that contradicts the contacts on record."""
    if not (unit.is_formed and target.is_formed):
        return
    if face_in_contact(unit, target):
        if state.turn in (unit.pursued_in, target.pursued_in):
            raise Refusal(f"{unit.name} and {target.name} met in a pursuit, and fight next turn.")
        if charging and not is_charging(state, unit):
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


def engagement_of(
    state: State, unit: Unit, target: Unit, chargers: Collection[int] = ()
) -> Engagement:
    """Return the fight among two units and all that are in contact with them.

    The two must be in contact, or be squads. A `target` who is a character in a unit is picked out.
    `chargers` are any units that charge as the fight begins, with no charge on record.
    """
    named = [
        fighter if fighter.serves_ship else host_of(state, state.units[fighter.id])
        for fighter in (unit, target)
    ]
    hosts = whole_fight(state, named)
    everyone = [fighter for host in hosts for fighter in _with_characters(state, host)]
    ours = [fighter for fighter in everyone if fighter.side == unit.side]
    theirs = [fighter for fighter in everyone if fighter.side != unit.side]
    charging = {host.id for host in hosts if host.id in chargers or is_charging(state, host)}
    return Engagement(state, (ours, theirs), charging, aimed_at=target.id)


def resolve_fight(play: Play, unit: Unit, target: Unit) -> None:
    """Fight one round among two units that are in contact, and all that are in their fight."""
    _resolve_engagement(play, engagement_of(play.state, unit, target))


def _resolve_engagement(play: Play, fight: Engagement) -> None:
    """Fight one round on land, or between two squads, and then any flight and pursuit."""
    (ours, theirs), hosts, everyone = fight.sides, fight.hosts, fight.everyone
    begin_phase(play, "close combat")
    with crediting_kills(play, *everyone):
        first_event, result = len(play.events), resolve_combat_round(play, fight)
    left = (play.current(ours[0]).models, play.current(theirs[0]).models)
    further = (host for host in hosts if host not in (ours[0], theirs[0]))
    others = {host.name: play.current(host).models for host in further}
    play.tell_at(first_event, Fought(result, left, fight.bonus, others), *ours, *theirs)
    report_wounded(play, *ours, *theirs)
    report_wounded_monsters(play, *ours, *theirs)
    with crediting_kills(play, *everyone):
        resolve_rout(play, result, hosts, everyone)
    # Only between formed units does the bot know that a fight goes on.
    for fighter in map(play.current, everyone):
        if fighter.contacts and not fighter.is_formed:
            disengage(play, fighter)


def _with_characters(state: State, host: Unit) -> list[Unit]:
    """Return the units that fight together: on land a unit and its characters, at sea one squad."""
    characters = () if host.serves_ship else characters_with(state, host)
    return [
        host,
        *(character for character in characters if character.models and not character.serves_ship),
    ]
