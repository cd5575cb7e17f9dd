"""Leadership tests, and panic."""

from collections.abc import Collection

from rules.board.forced_moves import bearing_from, edge_bearing, face_the_enemy, flight_end, move_to
from rules.board.shapes import TABLE, solid
from rules.board.unit_positions import nearest_enemy, on_field
from rules.combat.contact import disengage
from rules.combat.wounds import note_wounded, remove_models
from rules.core.characters import ashore, characters_with, host_of
from rules.core.dice import Check
from rules.core.limits import check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_turn, is_bound
from rules.core.pieces import Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.data.core import CORE
from rules.data.weather import WEATHER
from rules.parsing.names import Ref, tidy_label
from rules.units.finding import find_living, find_own, troops
from rules.units.profiles import leadership_of
from rules.units.traits_and_weapons import parse_traits
from rules.weather.tables import today


class UnitFled(Event):
    rules = ("flight",)

    unit: str
    faces: tuple[int, ...]
    gone: bool = False  # off the table


class RunDown(Event):
    rules = ("flight",)

    unit: str
    by: str


def put_to_flight(play: Play, unit: Unit) -> None:
    disengage(play, unit)
    play.change(unit, fleeing=True)
    play.mark(unit, tried_rally=True)  # no unit rallies in the turn that it breaks


def running_dice(play: Play, unit: Unit, purpose: str) -> tuple[int, ...]:
    """The dice of a flight or a pursuit."""
    rules = CORE.flight
    swift = unit.flies or unit.profile.move > rules.swift_over
    return play.dice.to(purpose, unit.name).faces(rules.swift_dice if swift else rules.dice)


def flee(play: Play, unit: Unit, threat: Unit | None = None) -> int | None:
    """Roll how far a formed unit flees. For any other, that is left to the players."""
    return run(play, unit, threat) if unit.is_formed else None


def run(play: Play, unit: Unit, threat: Unit | None) -> int:
    """On the map it runs from the `threat`, or else for the nearest edge."""
    faces, unit, gone = running_dice(play, unit, "flee"), play.fresh(unit), False
    if unit.pose:
        away = threat and threat.pose
        bearing = bearing_from(threat, unit) if threat and away else edge_bearing(play.state, unit)
        moved = move_to(play, unit, flight_end(play.state, unit, bearing, sum(faces)), "flight")
        gone = not TABLE.covers(solid(moved))
    for each in (*characters_with(play.state, unit), unit) if gone else ():
        play.change(each, fled=bool(each.models))
        remove_models(play, each, each.models)
    play.tell(UnitFled(unit.name, faces, gone), unit)
    return sum(faces)


def flee_in_panic(play: Play, unit: Unit) -> None:
    unit = play.fresh(unit)
    flee(play, unit, nearest_enemy(play.state, unit) if unit.pose else None)


def run_down(play: Play, unit: Unit, by: Unit) -> None:
    for each in (*characters_with(play.state, unit), unit):
        remove_models(play, each, play.fresh(each).models)
    play.tell(RunDown(unit.name, by.name), unit, by)


class PanicTested(Event):
    rules = ("panic",)

    unit: str
    test: Check
    friend: str | None = None  # whose fate shook it


class LeadershipTested(Event):
    rules = ("nerve",)

    unit: str
    test: Check
    modifier: int
    label: str | None


class TestLeadership(Order):
    """For fear, stupidity and the like. What follows from it is the players' to apply."""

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
        test = take_test(play, unit, "test", self.modifier)
        play.tell(LeadershipTested(unit.name, test, self.modifier, label), unit)


def take_test(play: Play, unit: Unit, purpose: str, modifier: int = 0) -> Check:
    limit = leadership_of(play, unit) + modifier
    test = play.dice.to(purpose, unit.name).leadership_test(limit, "cold-blooded" in unit.traits)
    play.tally_test(unit.side, test)
    return test


def panic_test(play: Play, unit: Unit, fallen: int) -> Check | None:
    """Count losses outside a fight, and test if they call for it. `unit` is as it was before."""
    lost, left = unit.this_turn.lost + fallen, unit.models - fallen
    if unit.is_listed and fallen:
        play.mark(unit, lost=lost)
    return take_fright(play, unit) if left and _are_heavy_losses(unit, fallen) else None


def could_panic(unit: Unit, most_slain: int) -> bool:
    """Return whether losing up to this many models could make a unit take a panic test."""
    return not _is_past_panic(unit) and _are_heavy_losses(unit, min(most_slain, unit.models - 1))


def _are_heavy_losses(unit: Unit, fallen: int) -> bool:
    earlier = unit.this_turn.lost
    enough = earlier + fallen >= (unit.models + earlier) * CORE.panic_share
    return bool(fallen) and enough and "character" not in unit.traits


def _is_past_panic(unit: Unit) -> bool:
    return bool(unit.is_fearless or unit.fleeing or unit.serves_ship or unit.this_turn.tested_panic)


def take_fright(play: Play, unit: Unit) -> Check | None:
    """A panic test, unless the unit is past caring or has had this turn's."""
    if _is_past_panic(unit):
        return None
    test = take_test(play, unit, "panic")
    if unit.is_listed:
        play.mark(unit, tested_panic=True)
    if unit.is_listed and not test.passed:
        put_to_flight(play, unit)
    return test


def count_losses(play: Play, *before: Unit) -> None:
    """All that follows from harm outside a fight: odd wounds, panic and flight."""
    note_wounded(play, *before)
    for unit in before:
        if unit.is_listed and (
            test := panic_test(play, unit, unit.models - play.fresh(unit).models)
        ):
            tell_panic(play, unit, test)


def tell_panic(play: Play, unit: Unit, test: Check, friend: str | None = None) -> None:
    play.tell(PanicTested(unit.name, test, friend), unit)
    if not test.passed:
        flee_in_panic(play, unit)


class RallyTested(Event):
    rules = ("rallying",)

    who: str | None
    test: Check
    cold: int  # what the weather took off its Leadership
    is_ship: bool = False


class RallyDue(Event):
    rules = ("rallying",)

    unit: str


class Rally(Order):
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
        unit = troops(play, host, self.traits, leadership=self.leadership)
        if unit.is_listed and play.state.turn:
            check_turn(play, unit.side)
        if unit.this_turn.tried_rally:
            raise Refusal(f"{unit.name} cannot try to rally until next turn.")
        if unit.pose and not unit.fleeing:
            raise Refusal(f"{unit.name} is not fleeing, and has no need to rally.")
        if unit.is_formed and state.turn and unit.side != state.active:
            raise Refusal(f"{unit.name} may rally only in {unit.side}'s own turn.")
        if is_past_rallying(unit):
            raise Refusal(
                f"{unit.name} cannot rally with {unit.models} of {unit.full_strength} models: it "
                f"takes {CORE.flight.rally_share:.0%}."
            )
        if unit.pose and self != Rally(unit=self.unit) and is_bound(play):
            raise Refusal(f"Between rivals, a rally uses the figures on record for {unit.name}.")
        rally(play, unit, self.leadership)


def rally(play: Play, unit: Unit, leadership: int | None = None) -> None:
    rallied = try_to_rally(play, unit, leadership or leadership_of(play, unit), unit.traits)
    if unit.is_listed and rallied:
        play.change(unit, fleeing=False)
        play.mark(unit, tried_rally=True)
    elif unit.is_listed:
        put_to_flight(play, unit)
    if unit.fleeing:
        (face_the_enemy if rallied else flee)(play, unit)


def try_to_rally(play: Play, piece: Unit | Ship, leadership: int, traits: Collection[str]) -> bool:
    cold = _cold(play.state, traits)
    dice = play.dice.to("rally", piece.name)
    test = dice.leadership_test(leadership + cold, "cold-blooded" in traits)
    play.tally_test(piece.side, test)
    who = piece.label if isinstance(piece, Ship) else piece.name or None
    play.tell(RallyTested(who, test, cold, isinstance(piece, Ship)), piece)
    return test.passed


def _cold(state: State, traits: Collection[str]) -> int:
    spared = any(trait in traits for trait in WEATHER.cold.spares)
    return WEATHER.cold.leadership if today(state).cold and not spared else 0


def is_past_rallying(unit: Unit) -> bool:
    return unit.is_formed and unit.models < unit.full_strength * CORE.flight.rally_share


def due_to_rally(state: State) -> list[Unit]:
    fleeing = (unit for unit in ashore(state) if unit.fleeing and unit.side == state.active)
    return [unit for unit in fleeing if not unit.this_turn.tried_rally]


def offer_rallies(play: Play) -> None:
    """Off the map, only the players know whether a fleeing unit is still on the table."""
    for unit in due_to_rally(play.state):
        if is_past_rallying(unit):
            put_to_flight(play, unit)
            flee(play, unit)
        elif unit.pose:
            rally(play, unit)
        elif not on_field(play.state, unit):
            play.tell(RallyDue(unit.name), unit)
