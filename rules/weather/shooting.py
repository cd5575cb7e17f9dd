"""What the weather lets a weapon do."""

from rules.authority import side_of
from rules.core import CORE, Machine, Missile
from rules.dice import Test
from rules.limits import LIMITS, check_number
from rules.names import find
from rules.pieces import Unit
from rules.play import Event, Order, Play
from rules.record import Record
from rules.refusal import Refusal
from rules.state import State
from rules.troops.reading import weapon_names
from rules.troops.units import find_own, host_of
from rules.weather.charts import today, weather_name
from rules.words import inches


class Leave(Record):
    """The weather's answer to one weapon."""

    reach: float
    barred: str | None = None  # why it cannot shoot
    needs: int | None = None  # the D6 score to shoot


class ShotJudged(Event):
    rules = ("weather-shooting",)

    unit: str | None
    weapon: str
    condition: str
    leave: Leave
    allowed: bool
    test: Test | None = None


class MayShoot(Order):
    weapon: str | None = None
    range: float | None = None
    unit: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        weapons: dict[str, Machine | Missile] = {**CORE.missiles, **state.machines}
        unit = find_own(play, self.unit) if self.unit else None
        if not (typed := self.weapon or (unit and unit.weapon)):
            raise Refusal("Give a `weapon`, like bow, or a `unit` that has one on record.")
        name = find(typed, weapons, weapon_names, "weapon")
        distance = None if self.range is None else round(self.range, 2)
        leave = leave_to_shoot(state, weapons[name], distance)
        allowed, test = brave_weather(play, leave, unit)
        who = unit.name if unit else None
        play.tell(ShotJudged(who, name, weather_name(state), leave, allowed, test))


def brave_weather(play: Play, leave: Leave, unit: Unit | None) -> tuple[bool, Test | None]:
    """Whether it may shoot, and the die if one was due. A listed unit rolls once a turn."""
    if leave.barred or not leave.needs:
        return not leave.barred, None
    host = host_of(play.state, unit) if unit else None
    if host and host.may_shoot is not None:
        return host.may_shoot, None
    test = play.dice.test(leave.needs)
    play.reckon_test(unit.side if unit else side_of(play), test)
    if host:
        play.change(host, may_shoot=test.passed)
    return test.passed, test


def leave_to_shoot(
    state: State, weapon: Machine | Missile, distance: float | None, aboard: bool = False
) -> Leave:
    weather, name = today(state), weather_name(state)
    reach, limit = weapon.range, f"its range is {inches(weapon.range)}"
    if isinstance(weapon, Machine):
        needs = weather.gunpowder if weapon.gunpowder else None
        if needs == "never" and aboard and state.options.covered_gun_decks == "on":
            needs = None
        shortest, needs_sight = weapon.min_range, weapon.method != "lob"
        stopped = f"{name} soaks the gunpowder"
    else:
        needs = weather.missiles if weapon.kind == "ordinary" else None
        shortest, needs_sight = 0, True
        stopped = f"{name} allows only crossbows and thrown weapons"
        if weather.short_range:
            reach /= 2
            limit = f"{name} allows only short range, {inches(reach)}"
    if needs_sight and weather.sight and weather.sight < reach:
        reach, limit = weather.sight, f"{name} limits sight to {inches(weather.sight)}"
    if needs == "never":
        return Leave(0, stopped)
    if distance is not None and distance > reach:
        return Leave(reach, limit)
    if distance is not None and distance < shortest:
        return Leave(reach, f"its shortest range is {inches(shortest)}")
    return Leave(reach, needs=needs)
