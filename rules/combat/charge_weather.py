"""The weather's test for a long charge, for a listed unit or for troops described by numbers."""

from typing import Literal

from rules.combat.hit_odds import with_every_roll
from rules.core.characters import host_of
from rules.core.dice import TotalTest, total_chance
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, with_details
from rules.data.core import CORE
from rules.data.weather import WEATHER
from rules.parsing.names import Ref
from rules.units.effects import own_effects
from rules.units.finding import check_not_fleeing, find_living, find_own, with_stated_figures
from rules.units.move_effects import extra_charge, with_move_effects
from rules.units.profiles import charge_reach, roll_unit_movement, with_rolled
from rules.units.traits_and_weapons import parse_traits
from rules.weather.tables import current_weather, weather_name

Reason = Literal["too far", "fair", "short", "spared", "unarmoured", "tested", "test"]
HIGHEST_TO_PASS = 5  # a 6 always fails a Toughness test


class ChargeJudged(Event):
    """The weather has allowed or stopped a charge."""

    rules = ("charging",)

    unit: str | None
    condition: str
    allowed: bool
    reason: Reason  # why it may or may not charge
    move: int
    spared_by: str | None = None
    test: TotalTest | None = None
    character: str | None = None  # who asked, and shares the unit's result
    reach: int | None = None  # None in the oldest stored events, where it is twice `move`


class MayCharge(Order):
    """Test whether the weather lets a unit charge, without making the charge."""

    toughness: int | None = None
    move: int | None = None
    distance: float | None = None
    traits: str | None = None
    unit: Ref | None = None
    mount_toughness: int | None = None

    def declares(self, actor: Actor) -> bool:
        """Return whether it gives a listed unit figures that are not on record."""
        return bool(self.unit) and self != MayCharge(distance=self.distance, unit=self.unit)

    def describe(self, state: State) -> str:
        return with_details(
            f"test whether {find_living(state, self.unit or 0).name} may charge",
            self.toughness and f"Toughness {self.toughness}",
            self.mount_toughness and f"mount's Toughness {self.mount_toughness}",
            self.move and f"Movement {self.move}",
            *parse_traits(self.traits),
            self.distance is not None and f"{inches(self.distance)} away",
        )

    def carry_out(self, play: Play) -> None:
        state = play.state
        check_number("The distance in inches", self.distance, 0, LIMITS.inches)
        check_number("A mount's Toughness", self.mount_toughness, 1, CORE.highest_characteristic)
        named = find_own(play, self.unit) if self.unit else None
        if named:
            check_not_fleeing(state, named)
        raise_if_refused(why_too_far_to_see(state, self.distance))
        verdict = self.judge(play, named)
        play.tell(verdict, *([host_of(play.state, named)] if named else []))

    def judge(self, play: Play, named: Unit | None) -> ChargeJudged:
        """Roll any test and return the verdict, whoever's unit it is, without reporting it."""
        state = play.state
        host = host_of(state, named) if named else None
        name = host.name if host else None
        unit = with_stated_figures(
            play, host, self.traits, toughness=self.toughness, move=self.move
        )
        move = with_move_effects(unit, roll_unit_movement(play, unit))
        reach = charge_reach(unit, move) + extra_charge(unit).most
        move_is_known = bool(self.move or unit.is_listed or unit.flies)
        reason, spared_by = _reason(state, unit, self.distance, reach, move_is_known)
        allowed, test = reason != "too far", None
        if reason == "tested":
            allowed = bool(unit.this_turn.may_charge)
        elif reason == "test":
            toughness = _toughness(with_rolled(play, unit, "toughness"))
            mount_toughness = self.mount_toughness or unit.mount_toughness or toughness
            dice = play.dice.to("weather", unit.name)
            test = dice.toughness_test(min(toughness, mount_toughness))
            play.tally_test(unit.side, test)
            allowed = test.passed
            if unit.is_listed:
                play.mark_this_turn(unit, may_charge=allowed)
        if unit.is_listed and reason == "short" and unit.this_turn.may_charge is None:
            play.mark_this_turn(unit, charged_short=True)
        character = named.name if named and named is not host else None
        return ChargeJudged(
            name, weather_name(state), allowed, reason, move, spared_by, test, character, reach
        )


def why_too_far_to_see(state: State, distance: float | None) -> Refusal | None:
    """Return the refusal of a charge at an enemy that the weather hides, or None."""
    sight = current_weather(state).sight
    if not sight or distance is None or round(distance, 2) <= sight:
        return None
    return Refusal(
        f"{weather_name(state)} limits sight to {inches(sight)}, so an enemy "
        f"{inches(distance)} away cannot be charged."
    )


def chance_of_weather_allowing(
    state: State, unit: Unit, distance: float | None, reach: int
) -> tuple[float, bool]:
    """Return the chance that a listed unit may make a charge, and whether it has yet to test."""
    reason, _ = _reason(state, unit, distance, reach, move_is_known=True)
    if reason != "test":
        return float(
            bool(unit.this_turn.may_charge) if reason == "tested" else reason != "too far"
        ), False
    passes = 0.0
    for rolled, chance in with_every_roll(unit, "toughness"):
        toughness = _toughness(rolled)
        limit = min(toughness, unit.mount_toughness or toughness, HIGHEST_TO_PASS)
        passes += chance * float(total_chance(limit, 1))
    return passes, True


def _toughness(unit: Unit) -> int:
    return own_effects(unit).characteristic(unit, "toughness")


def _reason(
    state: State, unit: Unit, distance: float | None, reach: int, move_is_known: bool
) -> tuple[Reason, str | None]:
    """Return the reason for the verdict, and any trait that spares the unit its test."""
    traits = {*unit.rules, unit.position}
    distance = None if distance is None else round(distance, 2)
    if distance is not None and move_is_known and distance > reach:
        return "too far", None
    if not (kind := current_weather(state).charge):
        return "fair", None
    if distance is not None and distance <= reach / 2:
        return "short", None
    test = WEATHER.charges[kind]
    if spared_by := next((trait for trait in test.spares if trait in traits), None):
        return "spared", spared_by
    if test.only and not traits & set(test.only):
        return "unarmoured", None
    return "test" if unit.this_turn.may_charge is None else "tested", None
