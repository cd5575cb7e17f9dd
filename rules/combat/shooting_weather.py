"""The weather's test that any shooter may have to pass, and the order that takes only that test."""

from rules.core.characters import host_of
from rules.core.dice import Test, d6_chance
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, side_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Sort
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.custom_weapons import known_weapon
from rules.units.finding import find_living, find_own
from rules.units.traits_and_weapons import find_weapon
from rules.weather.shooting import Permission, permission_to_shoot
from rules.weather.tables import weather_name


class ShotJudged(Event):
    """The weather has allowed or stopped a weapon's shooting."""

    rules = ("weather-shooting",)

    unit: str | None
    weapon: str
    condition: str
    permission: Permission
    allowed: bool
    test: Test | None = None


class MayShoot(Order):
    """Test whether the weather lets a weapon shoot, without making the shot."""

    weapon: str | None = None
    range: float | None = None
    unit: Ref | None = None
    sort: Sort | None = None  # of a weapon that the bot does not know

    def declares(self, actor: Actor) -> bool:
        """Return whether this order settles an unknown weapon that some unit carries."""
        if not self.sort:
            return False
        name, units = self._weapon_name(actor.state), actor.state.units.values()
        return name not in actor.state.weapons and any(unit.weapon == name for unit in units)

    def describe(self, state: State) -> str:
        return f"count the {self._weapon_name(state)} as {self.sort}, and test whether it may shoot"

    def _weapon_name(self, state: State) -> str:
        unit = find_living(state, self.unit) if self.unit else None
        if not (typed := self.weapon or (unit and unit.weapon)):
            raise Refusal("Give a `weapon`, like bow, or a `unit` that has one on record.")
        return find_weapon(state, typed)

    def carry_out(self, play: Play) -> None:
        state = play.state
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        unit = find_own(play, self.unit) if self.unit else None
        name = self._weapon_name(state)
        weapon = known_weapon(play, name, self.sort, lambda sort: replace(self, sort=sort))
        distance = None if self.range is None else round(self.range, 2)
        permission = permission_to_shoot(state, weapon, distance)
        allowed, test = check_shooting_weather(play, permission, unit)
        who = unit.name if unit else None
        play.tell(
            ShotJudged(who, name, weather_name(state), permission, allowed, test),
            *([unit] if unit else []),
        )


def shooting_weather_odds(
    state: State, permission: Permission, unit: Unit | None
) -> tuple[float, int | None]:
    """Return the chance that the weather lets a unit shoot, and the score if it has yet to test."""
    if permission.barred or not permission.needs:
        return float(not permission.barred), None
    if unit and (passed := host_of(state, unit).this_turn.may_shoot) is not None:
        return float(passed), None
    return float(d6_chance(permission.needs)), permission.needs


def check_shooting_weather(
    play: Play, permission: Permission, unit: Unit | None
) -> tuple[bool, Test | None]:
    """Return whether the weather lets a unit shoot, and the test if one was rolled.

    A listed unit rolls only once a turn.
    """
    chance, needs = shooting_weather_odds(play.state, permission, unit)
    if not needs:
        return bool(chance), None
    test = play.dice.to("weather", unit.name if unit else None).test(needs)
    play.tally_test(unit.side if unit else side_of(play), test)
    if unit:
        play.mark_this_turn(host_of(play.state, unit), may_shoot=test.passed)
    return test.passed, test
