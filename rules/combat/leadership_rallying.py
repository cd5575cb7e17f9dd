"""Rallying in the cold."""

from collections.abc import Collection

from rules.board.forced_moves import face_the_enemy
from rules.board.unit_positions import on_field
from rules.combat.leadership_flight import flee, put_to_flight
from rules.core.characters import ashore, host_of
from rules.core.dice import Check
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_turn, is_bound
from rules.core.pieces import Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.data.core import CORE
from rules.data.weather import WEATHER, today
from rules.parsing.names import Ref
from rules.units.finding import find_living, find_own, troops
from rules.units.profiles import leadership_of
from rules.units.traits_and_weapons import parse_traits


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
        if unit.listed and play.state.turn:
            check_turn(play, unit.side)
        if unit.this_turn.tried_rally:
            raise Refusal(f"{unit.name} cannot try to rally until next turn.")
        if unit.pose and not unit.fleeing:
            raise Refusal(f"{unit.name} is not fleeing, and has no need to rally.")
        if unit.width and state.turn and unit.side != state.active:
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
    if unit.listed and rallied:
        play.change(unit, fleeing=False)
        play.mark(unit, tried_rally=True)
    elif unit.listed:
        put_to_flight(play, unit)
    if unit.fleeing:
        (face_the_enemy if rallied else flee)(play, unit)


def try_to_rally(play: Play, piece: Unit | Ship, leadership: int, traits: Collection[str]) -> bool:
    cold = _cold(play.state, traits)
    test = play.dice.leadership_test(leadership + cold, "cold-blooded" in traits)
    play.tally_test(piece.side, test)
    who = piece.label if isinstance(piece, Ship) else piece.name or None
    play.tell(RallyTested(who, test, cold, isinstance(piece, Ship)), piece)
    return test.passed


def _cold(state: State, traits: Collection[str]) -> int:
    spared = any(trait in traits for trait in WEATHER.cold.spares)
    return WEATHER.cold.leadership if today(state).cold and not spared else 0


def is_past_rallying(unit: Unit) -> bool:
    return bool(unit.width) and unit.models < unit.full_strength * CORE.flight.rally_share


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
