"""Whether the weather lets troops charge."""

from typing import Literal

from rules.base.limits import LIMITS, check_number
from rules.base.names import Ref
from rules.model.companies import host_of
from rules.model.core import CORE
from rules.model.dice import Check
from rules.model.pieces import Unit
from rules.model.play import Event, Order, Play
from rules.model.state import State
from rules.model.weather import WEATHER, today, weather_name
from rules.troops.units import check_steady, find_own, troops

Ground = Literal["too far", "fair", "short", "spared", "unarmoured", "tested", "test"]


class ChargeJudged(Event):
    rules = ("charging",)

    unit: str | None
    condition: str
    allowed: bool
    ground: Ground
    move: int
    spared_by: str | None = None
    test: Check | None = None
    character: str | None = None  # who asked, and shares the unit's result


class Charge(Order):
    toughness: int | None = None
    move: int | None = None
    distance: float | None = None
    traits: str | None = None
    unit: Ref | None = None
    mount_toughness: int | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        check_number("The distance in inches", self.distance, 0, LIMITS.inches)
        check_number("A mount's Toughness", self.mount_toughness, 1, CORE.highest_characteristic)
        named = find_own(play, self.unit) if self.unit else None
        if named:
            check_steady(state, named)
        host = host_of(state, named) if named else None
        name = host.name if host else None
        unit = troops(play, host, self.traits, toughness=self.toughness, move=self.move)
        ground, spared_by = self._ground(state, unit)
        allowed, test = ground != "too far", None
        if ground == "tested":
            allowed = bool(unit.this_turn.may_charge)
        elif ground == "test":
            mount = self.mount_toughness or unit.mount_toughness or unit.profile.toughness
            test = play.dice.toughness_test(min(unit.profile.toughness, mount))
            play.tally_test(unit.side, test)
            allowed = test.passed
            if unit.listed:
                play.mark(unit, may_charge=allowed)
        if unit.listed and ground == "short" and unit.this_turn.may_charge is None:
            play.mark(unit, charged_short=True)
        character = named.name if named and named is not host else None
        condition, move = weather_name(state), unit.profile.move
        play.tell(
            ChargeJudged(name, condition, allowed, ground, move, spared_by, test, character), unit
        )

    def _ground(self, state: State, unit: Unit) -> tuple[Ground, str | None]:
        traits = {*unit.traits, unit.position}
        reach = unit.profile.move * CORE.charge_moves
        distance = None if self.distance is None else round(self.distance, 2)
        # Only a known Movement can rule a charge out, and flyers do not charge by theirs.
        measured = (self.move or unit.listed) and not traits & {"flyer", "flying-high"}
        if distance is not None and measured and distance > reach:
            return "too far", None
        if not (kind := today(state).charge):
            return "fair", None
        if distance is not None and distance <= reach / 2:
            return "short", None
        test = WEATHER.charges[kind]
        if spared_by := next((trait for trait in test.spares if trait in traits), None):
            return "spared", spared_by
        if test.only and not traits & set(test.only):
            return "unarmoured", None
        return "test" if unit.this_turn.may_charge is None else "tested", None
