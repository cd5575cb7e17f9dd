"""Rolling to see whether troops can shoot in today's weather."""

import msgspec

from rules.core.characters import host_of
from rules.core.dice import Test
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, side_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Sort
from rules.data.weather import weather_name
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.custom_weapons import known_weapon
from rules.units.finding import find_living, find_own
from rules.units.traits_and_weapons import find_weapon
from rules.weather.shooting import Permission, permission_to_shoot


class ShotJudged(Event):
    rules = ("weather-shooting",)

    unit: str | None
    weapon: str
    condition: str
    permission: Permission = msgspec.field(name="leave")
    allowed: bool
    test: Test | None = None


class MayShoot(Order):
    weapon: str | None = None
    range: float | None = None
    unit: Ref | None = None
    sort: Sort | None = None  # of a weapon that the bot does not know

    def declares(self, actor: Actor) -> bool:
        """Return whether it would decide the figures of a weapon that some unit carries."""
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
        allowed, test = brave_weather(play, permission, unit)
        who = unit.name if unit else None
        play.tell(
            ShotJudged(who, name, weather_name(state), permission, allowed, test),
            *([unit] if unit else []),
        )


def brave_weather(
    play: Play, permission: Permission, unit: Unit | None
) -> tuple[bool, Test | None]:
    """Whether it may shoot, and the die if one was due. A listed unit rolls once a turn."""
    if permission.barred or not permission.needs:
        return not permission.barred, None
    host = host_of(play.state, unit) if unit else None
    if host and host.this_turn.may_shoot is not None:
        return host.this_turn.may_shoot, None
    test = play.dice.test(permission.needs)
    play.tally_test(unit.side if unit else side_of(play), test)
    if host:
        play.mark(host, may_shoot=test.passed)
    return test.passed, test
