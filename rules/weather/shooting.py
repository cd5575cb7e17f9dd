"""What the weather lets a weapon do."""

from rules.core.state import State
from rules.core.words import inches
from rules.data.core import Machine, Missile
from rules.record import Record
from rules.weather.tables import today, weather_name


class Permission(Record):
    """The weather's answer to one weapon."""

    reach: float
    barred: str | None = None  # why it cannot shoot
    needs: int | None = None  # the D6 score to shoot


def permission_to_shoot(
    state: State, weapon: Machine | Missile, distance: float | None, aboard: bool = False
) -> Permission:
    weather, name = today(state), weather_name(state)
    reach, limit = weapon.range, f"its range is {inches(weapon.range)}"
    if isinstance(weapon, Machine):
        needs = weather.gunpowder if weapon.gunpowder else None
        if needs == "never" and aboard and state.has_covered_guns:
            needs = None
        shortest, needs_sight = weapon.min_range, weapon.method != "lob" or weather.hides_from_lobs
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
        return Permission(0, stopped)
    if distance is not None and distance > reach:
        return Permission(reach, limit)
    if distance is not None and distance < shortest:
        return Permission(reach, f"its shortest range is {inches(shortest)}")
    return Permission(reach, needs=needs)
