"""Leadership tests, and what follows from them: panic, flight and rallying."""

from collections.abc import Collection

from rules.board.forced_moves import bearing_from, edge_bearing, face_the_enemy, flight_end, move_to
from rules.board.shapes import TABLE, inner_footprint
from rules.board.unit_positions import as_placed_on_map, nearest_enemy
from rules.combat.contact import disengage
from rules.combat.leadership_numbers import is_immune, roll_leadership_test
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
from rules.data.weather import WEATHER
from rules.parsing.names import Ref, tidy_label
from rules.units.finding import find_living, find_own, with_stated_figures
from rules.units.profiles import leadership_of
from rules.units.traits_and_weapons import parse_traits
from rules.weather.tables import current_weather


class LeadershipTested(Event):
    rules = ("nerve",)

    unit: str
    test: TotalTest
    modifier: int
    label: str | None


class TestLeadership(Order):
    """Test a unit's Leadership for fear, stupidity or the like. The players apply the result."""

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


def resolve_losses(play: Play, *before: Unit) -> None:
    """Report wounds, and roll panic and flight, for units that were harmed outside a fight.

    The units are given as they were `before` the harm.
    """
    report_wounded(play, *before)
    for unit in before:
        if not unit.is_listed:
            continue
        fallen = unit.models - play.current(unit).models
        if test := roll_panic_for_losses(play, unit, fallen):
            resolve_panic(play, unit, test)


def roll_panic_for_losses(play: Play, unit: Unit, fallen: int) -> TotalTest | None:
    """Record losses outside a fight, and roll a panic test if they are heavy enough.

    `unit` is as it was before the losses.
    """
    lost, left = unit.this_turn.lost + fallen, unit.models - fallen
    if unit.is_listed and fallen:
        play.mark_this_turn(unit, lost=lost)
    return roll_panic_test(play, unit) if left and _are_heavy_losses(unit, fallen) else None


def could_panic(state: State, unit: Unit, most_slain: int) -> bool:
    """Return whether losing up to this many models could make a unit take a panic test."""
    return not _is_exempt_from_panic(state, unit) and _are_heavy_losses(
        unit, min(most_slain, unit.models - 1)
    )


def _are_heavy_losses(unit: Unit, fallen: int) -> bool:
    earlier = unit.this_turn.lost
    enough = earlier + fallen >= (unit.models + earlier) * CORE.panic_share
    return bool(fallen) and enough and "character" not in unit.traits


def _is_exempt_from_panic(state: State, unit: Unit) -> bool:
    """Return whether a unit is exempt from panic, or has already tested this turn."""
    spared = unit.fleeing or unit.serves_ship or unit.this_turn.tested_panic
    return spared or is_immune(state, unit, "panic")


def roll_panic_test(play: Play, unit: Unit) -> TotalTest | None:
    """Roll a panic test, unless the unit is exempt. A listed unit that fails starts to flee."""
    if _is_exempt_from_panic(play.state, unit):
        return None
    test = roll_leadership_test(play, unit, "panic")
    if unit.is_listed:
        play.mark_this_turn(unit, tested_panic=True)
    if unit.is_listed and not test.passed:
        put_to_flight(play, unit)
    return test


def resolve_panic(play: Play, unit: Unit, test: TotalTest, friend: str | None = None) -> None:
    """Report a panic test, and roll the unit's flight if it failed."""
    play.tell(PanicTested(unit.name, test, friend), unit)
    if not test.passed:
        flee_in_panic(play, unit)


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


def put_to_flight(play: Play, unit: Unit) -> None:
    """Mark a unit as fleeing and take it out of its fight, without moving it."""
    disengage(play, unit)
    play.change(unit, fleeing=True)
    play.mark_this_turn(unit, tried_rally=True)  # no unit rallies in the turn that it breaks


def roll_running_dice(play: Play, unit: Unit, purpose: str) -> tuple[int, ...]:
    """Roll the dice for a flight or a pursuit. A swift unit rolls more of them."""
    rules = CORE.flight
    swift = unit.flies or unit.profile.move > rules.swift_over
    return play.dice.to(purpose, unit.name).faces(rules.swift_dice if swift else rules.dice)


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
        for lost in (*characters_with(play.state, unit), unit):
            play.change(lost, fled=bool(lost.models))
            remove_models(play, lost, lost.models)
    play.tell(UnitFled(unit.name, faces, left_table), unit)
    return sum(faces)


def flee_in_panic(play: Play, unit: Unit) -> None:
    """Have a formed unit flee, away from the nearest enemy if it is on the map."""
    unit = play.current(unit)
    flee_if_formed(play, unit, nearest_enemy(play.state, unit) if unit.pose else None)


def run_down(play: Play, unit: Unit, by: Unit) -> None:
    """Destroy a fleeing unit that has been caught, with its characters."""
    for caught in (*characters_with(play.state, unit), unit):
        remove_models(play, caught, play.current(caught).models)
    play.tell(RunDown(unit.name, by.name), unit, by)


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
    rallied = try_to_rally(play, unit, leadership or leadership_of(play, unit), unit.traits)
    if unit.is_listed and rallied:
        play.change(unit, fleeing=False)
        play.mark_this_turn(unit, tried_rally=True)
    elif unit.is_listed:
        put_to_flight(play, unit)
    if unit.fleeing and rallied:
        face_the_enemy(play, unit)
    elif unit.fleeing:
        flee_if_formed(play, unit)


def try_to_rally(play: Play, piece: Unit | Ship, leadership: int, traits: Collection[str]) -> bool:
    """Roll and report a rally test for a unit or a ship, and return whether it passed."""
    cold = _cold_modifier(play.state, traits)
    dice = play.dice.to("rally", piece.name)
    test = dice.leadership_test(leadership + cold, int("cold-blooded" in traits))
    play.tally_test(piece.side, test)
    who = piece.label if isinstance(piece, Ship) or piece.is_listed else None
    play.tell(RallyTested(who, test, cold, isinstance(piece, Ship)), piece)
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
