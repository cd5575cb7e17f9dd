"""Decides whether the weather lets a weapon shoot, and how far."""

from rules.core.state import State
from rules.core.words import inches
from rules.data.core import Machine, Missile
from rules.parsing.numbers import read_amount
from rules.record import Record
from rules.weather.tables import current_weather, weather_name


class Permission(Record):
    """The range that the weather leaves a weapon, and any ban or test that it imposes."""

    reach: float
    barred: str | None = None  # why it cannot shoot
    needs: int | None = None  # the D6 score to shoot


def longest_range(weapon: Machine | Missile) -> float:
    """Return how far a weapon could shoot, taking any extra range at its highest roll."""
    extra = weapon.extra_range if isinstance(weapon, Missile) else None
    return weapon.range + (read_amount(extra).most if extra else 0)


def permission_to_shoot(
    state: State, weapon: Machine | Missile, distance: float | None, aboard: bool = False
) -> Permission:
    """Return whether the weapon may shoot. With no `distance`, its range is not checked."""
    weather, name = current_weather(state), weather_name(state)
    reach = longest_range(weapon)
    why_too_far = f"its range is {'at most ' * (reach > weapon.range)}{inches(reach)}"
    if isinstance(weapon, Machine):
        needs = weather.gunpowder if weapon.gunpowder else None
        if needs == "never" and aboard and state.has_covered_guns:
            needs = None
        # In a game with ships or batteries, even a mortar lobs at what it cannot see.
        unseen = weapon.method == "lob" if aboard or state.platforms else weapon.shoots_unseen
        min_range, needs_sight = weapon.min_range, not unseen or weather.hides_from_lobs
        why_banned = f"{name} {'soaks' if weather.rain else 'spoils'} the gunpowder"
    else:
        needs = weather.missiles if weapon.kind == "ordinary" else None
        min_range, needs_sight = 0, True
        why_banned = f"{name} allows only crossbows and thrown weapons"
        if weather.short_range:
            reach = weapon.range / 2
            why_too_far = f"{name} allows only short range, {inches(reach)}"
    if needs_sight and weather.sight and weather.sight < reach:
        reach, why_too_far = weather.sight, f"{name} limits sight to {inches(weather.sight)}"
    if needs == "never":
        return Permission(0, why_banned)
    if distance is not None and distance > reach:
        return Permission(reach, why_too_far)
    if distance is not None and distance < min_range:
        return Permission(reach, f"its shortest range is {inches(min_range)}")
    return Permission(reach, needs=needs)
