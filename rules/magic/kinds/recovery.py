"""Spells that rally a fleeing unit, or heal a wounded model."""

from typing import Literal

from rules.board.forced_moves import face_the_enemy
from rules.combat.leadership_numbers import leadership_numbers
from rules.combat.rallying import is_too_weak_to_rally
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count
from rules.data.core import CORE
from rules.land.wound_values import points_left, points_per_wound
from rules.magic.aiming import Aim, measure_aim
from rules.magic.spell_kind import Forecast, SpellKind

Healed = Literal["model", "monster", "champion"]
TURN_SAVED = 0.1  # the share of a unit's points that rallying it a turn sooner is worth


class RalliedBySpell(Event):
    rules = ("rallying",)

    unit: str


class HealedBySpell(Event):
    unit: str
    part: Healed
    wounds: int


class Rallying(SpellKind):
    name = "rally"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        measured = measure_aim(state, aim)
        if isinstance(measured, Refusal):
            return measured
        if not (unit := measured.unit).fleeing:
            return Refusal(f"{unit.name} is not fleeing, and has no need to rally.")
        if is_too_weak_to_rally(unit):
            share = f"{CORE.flight.rally_share:.0%}"
            return Refusal(f"{unit.name} cannot rally with less than {share} of its models.")
        return measured

    def take_effect(self, play: Play, aim: Aim) -> None:
        play.change(aim.unit, fleeing=False)
        play.mark_this_turn(aim.unit, tried_rally=True)
        face_the_enemy(play, aim.unit)
        play.tell(RalliedBySpell(aim.unit.name), aim.unit)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        would_flee_on = 1 - leadership_numbers(state, aim.unit, "rally").chance
        return Forecast((would_flee_on + TURN_SAVED) * points_left(aim.unit), "rallies it")


def _worst_wounded(unit: Unit) -> tuple[Healed, int]:
    """Return the part of a unit that has lost the most Wounds, and how many it has lost."""
    lost: dict[Healed, int] = {
        "model": unit.wounded,
        "monster": unit.mount_wounded,
        "champion": unit.champion_wounded,
    }
    return max(lost.items(), key=lambda pair: pair[1])


class Healing(SpellKind):
    name = "healing"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        measured = measure_aim(state, aim)
        if isinstance(measured, Aim) and not _worst_wounded(measured.unit)[1]:
            return Refusal(f"{measured.unit.name} has no wounded model to heal.")
        return measured

    def take_effect(self, play: Play, aim: Aim) -> None:
        unit = play.current(aim.unit)
        part, wounds = _worst_wounded(unit)
        if part == "model":
            play.change(unit, wounded=0)
        elif part == "monster":
            play.change(unit, mount_wounded=0)
        else:
            play.change(unit, champion_wounded=0)
        play.tell(HealedBySpell(unit.name, part, wounds), unit)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        wounds = _worst_wounded(aim.unit)[1]
        return Forecast(wounds * points_per_wound(aim.unit), f"heals {count(wounds, 'wound')}")
