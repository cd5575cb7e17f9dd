"""Rally tests for fleeing units and ships."""

from collections.abc import Collection

from rules.board.forced_moves import face_the_enemy
from rules.board.unit_positions import as_placed_on_map
from rules.combat.flight import flee_if_formed, put_to_flight
from rules.combat.leadership_numbers import (
    leadership_numbers,
    roll_test,
    rolled_leadership_numbers,
)
from rules.core.characters import host_of, units_on_land
from rules.core.dice import TotalTest
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_turn, is_seated_in_started_game
from rules.core.pieces import Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.data.core import CORE
from rules.data.weather import WEATHER
from rules.parsing.names import Ref
from rules.units.finding import find_living, find_own, with_stated_figures
from rules.units.traits_and_weapons import parse_traits
from rules.weather.tables import current_weather


class RallyTested(Event):
    rules = ("rallying",)

    who: str | None
    test: TotalTest
    cold: int  # what the weather took off its Leadership
    is_ship: bool = False
    may_move: bool = False  # in this same turn

    @property
    def topics(self) -> tuple[str, ...]:
        return (*self.rules, "feigned-flight") if self.may_move else self.rules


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
                f"{unit.name} cannot rally with {unit.headcount} of {unit.full_headcount} models: "
                f"it takes {CORE.flight.rally_share:.0%}."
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
    rallied = test.passed
    fled_by_choice = unit.fleeing and unit.chose_to_flee_in == play.state.turn - 1
    may_move = rallied and fled_by_choice and unit.has_effect("moves after rallying")
    name = unit.name if unit.is_listed else None
    play.tell(RallyTested(name, test, cold, may_move=may_move), unit)
    if unit.is_listed and rallied:
        play.change(unit, fleeing=False)
        play.mark_this_turn(unit, tried_rally=True, may_move_after_rally=may_move)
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
    return unit.is_formed and unit.headcount < unit.full_headcount * CORE.flight.rally_share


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
