"""Leadership tests, and what follows from them: panic, flight and rallying."""

from collections.abc import Collection

from rules.board.forced_moves import bearing_from, edge_bearing, face_the_enemy, flight_end, move_to
from rules.board.shapes import TABLE, distance, inner_footprint
from rules.board.unit_positions import as_placed_on_map, nearest_enemy, placed_units
from rules.combat.contact import disengage
from rules.combat.leadership_numbers import (
    is_immune,
    leadership_numbers,
    roll_leadership_test,
    roll_test,
    rolled_leadership_numbers,
)
from rules.combat.wounds import remove_models, report_wounded
from rules.core.characters import characters_with, host_of, units_on_land
from rules.core.dice import TotalTest
from rules.core.limits import check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_turn, is_seated_in_started_game
from rules.core.pieces import Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.data.core import CORE
from rules.data.land import FIELD
from rules.data.special_rules import SPECIAL_RULES
from rules.data.weather import WEATHER
from rules.parsing.names import Ref, tidy_label
from rules.units.effects import own_effects
from rules.units.finding import find_living, find_own, with_stated_figures
from rules.units.move_effects import with_move_effects
from rules.units.traits_and_weapons import parse_traits
from rules.weather.tables import current_weather


class LeadershipTested(Event):
    rules = ("nerve",)

    unit: str
    test: TotalTest
    modifier: int
    label: str | None


class TestLeadership(Order):
    """Test a unit's Leadership for a cause that the bot cannot see. Players apply the result."""

    shown_in = "turn record"
    is_declaration = False
    __test__ = False  # not one of pytest's

    unit: Ref
    modifier: int = 0
    label: str | None = None

    def carry_out(self, play: Play) -> None:
        most = CORE.highest_characteristic
        check_number("The modifier", self.modifier, -most, most)
        unit = host_of(play.state, find_living(play.state, self.unit))
        label = tidy_label(self.label)
        test = roll_leadership_test(play, unit, "test", self.modifier)
        play.tell(LeadershipTested(unit.name, test, self.modifier, label), unit)


class PanicTested(Event):
    rules = ("panic",)

    unit: str
    test: TotalTest
    friend: str | None = None  # the unit whose defeat caused the test
    charger: str | None = None  # the enemy that caused it by charging its flank or rear
    fleeing_friends: tuple[str, ...] = ()  # those who caused it at the start of the turn


def resolve_losses(play: Play, *before: Unit) -> None:
    """Report wounds, and roll panic and flight, for units that were harmed outside a fight.

    The units are given as they were `before` the harm. One that was wiped out panics its friends.
    """
    report_wounded(play, *before)
    listed = [unit for unit in before if unit.is_listed]
    fallen = {unit.id: unit.models - play.current(unit).models for unit in listed}
    for unit in listed:
        if test := roll_panic_for_losses(play, unit, fallen[unit.id]):
            resolve_panic(play, unit, test)
    for unit in listed:
        if fallen[unit.id] == unit.models and _is_loss_alarming(unit):
            panic_friends_near(play, unit)


def _is_loss_alarming(unit: Unit) -> bool:
    """Return whether wiping out this unit panics its friends. A small single model does not."""
    is_single = unit.models + unit.this_turn.lost == 1
    return not is_single or unit.profile.wounds >= FIELD.panic_wounds


def panic_friends_near(play: Play, lost: Unit) -> None:
    """Test the friends on the map who are close to a destroyed unit, given as it last stood."""
    if not lost.pose:
        return
    friends = [unit for unit in placed_units(play.state) if unit.side == lost.side]
    for friend in friends:
        is_near = friend.id != lost.id and distance(lost, friend) <= FIELD.close_panic_reach
        if is_near and (test := roll_panic_test(play, friend)):
            resolve_panic(play, friend, test, lost.name)


def roll_panic_for_losses(play: Play, unit: Unit, fallen: int) -> TotalTest | None:
    """Record losses outside a fight, and roll a panic test if they are heavy enough.

    `unit` is as it was before the losses.
    """
    lost, left = unit.this_turn.lost + fallen, unit.models - fallen
    if unit.is_listed and fallen:
        play.mark_this_turn(unit, lost=lost)
    return roll_panic_test(play, unit) if left and are_heavy_losses(unit, fallen) else None


def could_panic(state: State, unit: Unit, most_slain: int) -> bool:
    """Return whether losing up to this many models could make a unit take a panic test."""
    return not is_exempt_from_panic(state, unit) and are_heavy_losses(
        unit, min(most_slain, unit.models - 1)
    )


def are_heavy_losses(unit: Unit, fallen: int) -> bool:
    """Return whether these losses, with the others in this phase, call for a panic test."""
    earlier = unit.this_turn.lost
    enough = earlier + fallen >= (unit.models + earlier) * CORE.panic_share
    return bool(fallen) and enough and not ("character" in unit.traits or unit.artillery)


def is_exempt_from_panic(state: State, unit: Unit) -> bool:
    """Return whether a unit is exempt from panic, or has already tested in this phase."""
    spared = unit.fleeing or unit.serves_ship or unit.this_turn.tested_panic
    return spared or is_immune(state, unit, "panic")


def roll_panic_test(play: Play, unit: Unit) -> TotalTest | None:
    """Roll a panic test, unless the unit is exempt. A listed unit that fails starts to flee."""
    if is_exempt_from_panic(play.state, play.current(unit) if unit.is_listed else unit):
        return None
    test = roll_leadership_test(play, unit, "panic")
    if unit.is_listed:
        play.mark_this_turn(unit, tested_panic=True)
    if unit.is_listed and not test.passed:
        put_to_flight(play, unit)
    return test


def resolve_panic(play: Play, unit: Unit, test: TotalTest, friend: str | None = None) -> None:
    """Report a panic test, and roll the flight if it failed. `unit` is as it was before it."""
    play.tell(PanicTested(unit.name, test, friend), unit)
    if not test.passed:
        flee_from(play, unit)


class UnitFled(Event):
    rules = ("flight",)

    unit: str
    faces: tuple[int, ...]
    gone: bool = False  # off the table


class RunDown(Event):
    """A fleeing unit has been caught and destroyed."""

    rules = ("flight",)

    unit: str
    by: str
    special_rules: tuple[str, ...] = ()  # the battle standards that were captured with it


def put_to_flight(play: Play, unit: Unit) -> None:
    """Mark a unit as fleeing and take it out of its fight, without moving it."""
    disengage(play, unit)
    play.change(unit, fleeing=True)
    play.mark_this_turn(unit, tried_rally=True)  # no unit rallies in the turn that it breaks


def roll_running_dice(play: Play, unit: Unit, purpose: str) -> tuple[int, ...]:
    """Roll the dice for a flight or a pursuit. A swift unit rolls more of them."""
    return play.dice.to(purpose, unit.name).faces(running_dice(unit))


def running_dice(unit: Unit) -> int:
    """Return how many dice a unit flees or pursues with."""
    rules = CORE.flight
    swift = unit.flies or with_move_effects(unit, unit.profile.move) > rules.swift_over
    return rules.swift_dice if swift else rules.dice


def flee_if_formed(play: Play, unit: Unit, threat: Unit | None = None) -> int | None:
    """Roll how far a formed unit flees. For any other, that is left to the players."""
    return roll_flight(play, unit, threat) if unit.is_formed else None


def roll_flight(play: Play, unit: Unit, threat: Unit | None) -> int:
    """Roll a unit's flight and return its length in inches.

    On the map the unit runs from the `threat`, or else for the nearest edge, and may leave by it.
    """
    faces = roll_running_dice(play, unit, "flee")
    unit, left_table = play.current(unit), False
    if unit.pose:
        if threat and threat.pose:
            bearing = bearing_from(threat, unit)
        else:
            bearing = edge_bearing(play.state, unit)
        moved = move_to(play, unit, flight_end(play.state, unit, bearing, sum(faces)), "flight")
        left_table = not TABLE.covers(inner_footprint(moved))
    if left_table:
        flee_off_table(play, unit)
    play.tell(UnitFled(unit.name, faces, left_table), unit)
    return sum(faces)


def flee_off_table(play: Play, unit: Unit) -> None:
    """Remove a unit and its characters from the game, as having fled."""
    for lost in (*characters_with(play.state, unit), play.current(unit)):
        play.change(lost, fled=bool(lost.models))
        remove_models(play, lost, lost.models)


def flee_in_panic(play: Play, unit: Unit, threat: Unit | None = None) -> int | None:
    """Have a formed unit flee from the `threat`, or else the nearest enemy, and return how far."""
    unit = play.current(unit)
    threat = threat or (nearest_enemy(play.state, unit) if unit.pose else None)
    return flee_if_formed(play, unit, threat)


def flee_from(play: Play, before: Unit, threat: Unit | None = None) -> None:
    """Roll the flight of a unit that failed a psychology test, given as it was `before` the test.

    If it was in a fight, its enemies may then pursue it.
    """
    if (fled := flee_in_panic(play, before, threat)) and before.contacts:
        play.fled_from_fights.append((before, fled))


def run_down(play: Play, unit: Unit, by: Unit) -> None:
    """Destroy a fleeing unit that has been caught, with its characters.

    A battle standard among them is captured.
    """
    members = (*characters_with(play.state, unit), play.current(unit))
    captured: list[str] = []
    for caught in members:
        if caught.models and (banners := _battle_standards(caught)):
            captured += banners
            play.change(caught, lost_rules=(*caught.lost_rules, *banners))
            play.change(by, captured_standards=(*play.current(by).captured_standards, caught.id))
        remove_models(play, caught, caught.models)
    play.tell(RunDown(unit.name, by.name, tuple(captured)), unit, by)


def _battle_standards(unit: Unit) -> list[str]:
    """Return the rules that are a standard and also reach the bearer's friends."""
    return [
        rule
        for rule in own_effects(unit).rules("standard")
        if any(effect.applies_to == "friends" for effect in SPECIAL_RULES[rule].effects)
    ]


class RallyTested(Event):
    rules = ("rallying",)

    who: str | None
    test: TotalTest
    cold: int  # what the weather took off its Leadership
    is_ship: bool = False


class RallyDue(Event):
    """A fleeing unit may try to rally, if the players say that it is still on their table."""

    rules = ("rallying",)

    unit: str


class Rally(Order):
    """Try to rally a listed unit, or troops that are described by numbers."""

    shown_in = "turn record"

    leadership: int | None = None
    traits: str | None = None
    unit: Ref | None = None

    def declares(self, actor: Actor) -> bool:
        """Return whether it gives a listed unit figures that are not on record."""
        return bool(self.unit) and self != Rally(unit=self.unit)

    def describe(self, state: State) -> str:
        return with_details(
            f"try to rally {find_living(state, self.unit or 0).name}",
            self.leadership and f"Leadership {self.leadership}",
            *parse_traits(self.traits),
        )

    def carry_out(self, play: Play) -> None:
        state = play.state
        host = host_of(state, find_own(play, self.unit)) if self.unit else None
        unit = with_stated_figures(play, host, self.traits, leadership=self.leadership)
        if unit.is_listed and play.state.turn:
            check_turn(play, unit.side)
        if unit.this_turn.tried_rally:
            raise Refusal(f"{unit.name} cannot try to rally until next turn.")
        if unit.pose and not unit.fleeing:
            raise Refusal(f"{unit.name} is not fleeing, and has no need to rally.")
        if unit.is_formed and state.turn and unit.side != state.active:
            raise Refusal(f"{unit.name} may rally only in {unit.side}'s own turn.")
        if is_too_weak_to_rally(unit):
            raise Refusal(
                f"{unit.name} cannot rally with {unit.models} of {unit.full_strength} models: it "
                f"takes {CORE.flight.rally_share:.0%}."
            )
        if unit.pose and self != Rally(unit=self.unit) and is_seated_in_started_game(play):
            raise Refusal(f"Between rivals, a rally uses the figures on record for {unit.name}.")
        rally(play, unit, self.leadership)


def rally(play: Play, unit: Unit, leadership: int | None = None) -> None:
    """Roll a unit's rally test. If it was fleeing, it then faces the enemy or flees again."""
    cold = _cold_modifier(play.state, unit.rules)
    if leadership:
        numbers = leadership_numbers(play.state, unit, "rally", cold, lambda _: leadership)
    else:
        numbers = rolled_leadership_numbers(play, unit, "rally", cold)
    test = roll_test(play, unit, "rally", numbers)
    play.tell(RallyTested(unit.name if unit.is_listed else None, test, cold), unit)
    rallied = test.passed
    if unit.is_listed and rallied:
        play.change(unit, fleeing=False)
        play.mark_this_turn(unit, tried_rally=True)
    elif unit.is_listed:
        put_to_flight(play, unit)
    if unit.fleeing and rallied:
        face_the_enemy(play, unit)
    elif unit.fleeing:
        flee_if_formed(play, unit)


def try_to_rally(play: Play, ship: Ship, leadership: int) -> bool:
    """Roll and report a ship's rally test, and return whether it passed."""
    cold = _cold_modifier(play.state, ())
    test = play.dice.to("rally", ship.name).leadership_test(leadership + cold)
    play.tally_test(ship.side, test)
    play.tell(RallyTested(ship.label, test, cold, is_ship=True), ship)
    return test.passed


def _cold_modifier(state: State, traits: Collection[str]) -> int:
    spared = any(trait in traits for trait in WEATHER.cold.spares)
    return WEATHER.cold.leadership if current_weather(state).cold and not spared else 0


def is_too_weak_to_rally(unit: Unit) -> bool:
    """Return whether a formed unit has too few models left to rally."""
    return unit.is_formed and unit.models < unit.full_strength * CORE.flight.rally_share


def due_to_rally(state: State) -> list[Unit]:
    """Return the active side's fleeing units that have not tried to rally this turn."""
    fleeing = (unit for unit in units_on_land(state) if unit.fleeing and unit.side == state.active)
    return [unit for unit in fleeing if not unit.this_turn.tried_rally]


def offer_rallies(play: Play) -> None:
    """Roll the rallies that are due on the map, and offer the others to the players.

    Off the map, only the players know whether a fleeing unit is still on the table.
    """
    for unit in due_to_rally(play.state):
        if is_too_weak_to_rally(unit):
            put_to_flight(play, unit)
            flee_if_formed(play, unit)
        elif unit.pose:
            rally(play, unit)
        elif not as_placed_on_map(play.state, unit):
            play.tell(RallyDue(unit.name), unit)
