"""A unit's shooting."""

import math

from rules.base.limits import LIMITS, check_number
from rules.base.names import Ref
from rules.base.refusal import Refusal, Remedy, insist
from rules.base.words import inches
from rules.board.geometry import measured
from rules.game.units.reach import apart, check_foes, find_fighting, find_target
from rules.model.authority import check_command
from rules.model.companies import host_of
from rules.model.core import CORE, Cover, Missile
from rules.model.dice import Rolls, Test, chance
from rules.model.pieces import Unit
from rules.model.play import Event, Order, Play
from rules.model.state import State
from rules.naval.gunnery.hindrances import why_not_attack
from rules.naval.gunnery.sighting import screen_between
from rules.troops.foul_weather import brave_weather
from rules.troops.profiles import characteristic
from rules.troops.reading import find_weapon
from rules.troops.wounds import (
    IMPOSSIBLE,
    Blows,
    note_wounded,
    range_modifier,
    strike,
    take_wounds,
    to_hit,
    to_wound,
)
from rules.weather.shooting import permission_to_shoot


class UnitShot(Event):
    rules = ("small-arms", "weather-shooting", "wounding", "saves")

    unit: str
    target: str
    weapon: str
    range: float
    range_assumed: bool
    weather: Test | None
    hit: tuple[Rolls, ...] = ()  # none if the weather stopped it; two if a 6 was not enough
    blows: Blows | None = None
    fallen: int = 0
    left: int = 0


class UnitShoot(Order):
    unit: Ref
    target: Ref
    range: float | None = None
    weapon: str | None = None
    moved: bool = False
    cover: Cover | None = None
    models: int | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        unit, target = find_fighting(state, self.unit), find_target(state, self.target)
        check_command(play, unit)
        name = self._weapon(state, unit, target)
        weapon, (distance, assumed) = CORE.missiles[name], self._range(state, unit, target, name)
        permission = permission_to_shoot(state, weapon, distance)
        if permission.barred:
            raise Refusal(f"{unit.name} cannot shoot at {inches(distance)}: {permission.barred}.")
        strength = weapon.strength + (unit.profile.strength if weapon.kind == "thrown" else 0)
        scores = to_hit(unit.profile.ballistic_skill, self._modifier(weapon, distance, target))
        if IMPOSSIBLE in (*scores, to_wound(strength, target.profile.toughness, state.options)):
            raise Refusal(f"No roll would let {unit.name} hit and wound {target.name} from there.")

        play.mark(unit, has_shot=True)
        allowed, weather = brave_weather(play, permission, unit)
        told = (unit.name, target.name, name, distance, assumed, weather)
        if not allowed:
            play.tell(UnitShot(*told), unit, target)
            return
        skill = characteristic(play, unit, "ballistic_skill")
        scores = to_hit(skill, self._modifier(weapon, distance, target))
        if weapon.kind == "thrown":
            strength = weapon.strength + characteristic(play, unit, "strength")
        shots = min(unit.models, self.models or unit.models) * weapon.shots
        hit: list[Rolls] = []
        for needs in scores:
            hit.append(play.dice.handful(hit[-1].passed if hit else shots, needs))
        blows = strike(play, target, hit[-1].passed, strength, target.best_armour, weapon.piercing)
        due = shots * math.prod(map(chance, scores)) * blows.odds
        play.tally_wounds(unit.side, blows.wounds, float(due))
        fallen = take_wounds(play, target, blows.wounds)
        play.tell(UnitShot(*told, tuple(hit), blows, fallen, target.models - fallen), unit, target)
        note_wounded(play, target)

    def _weapon(self, state: State, unit: Unit, target: Unit) -> str:
        check_foes(state, unit, target)
        check_number("The number of models that shoot", self.models, 1, LIMITS.models)
        if unit.aboard:
            insist(why_not_attack(state.platforms[unit.aboard]))
        if unit.this_turn.has_shot:
            raise Refusal(f"{unit.name} already shot this turn.", remedy=Remedy.NEXT_TURN)
        if host_of(state, unit).this_turn.tried_rally:
            raise Refusal(f"{unit.name} only just rallied, and may shoot next turn.")
        if not (name := self.weapon or unit.weapon):
            raise Refusal(
                f"No missile weapon is on record for {unit.name}. Give one, like `weapon:bow`."
            )
        if state.seats and unit.home and find_weapon(state, name) != unit.weapon:
            raise Refusal(f"{unit.name} did not sail with that weapon.", remedy=Remedy.SEE_UNITS)
        return find_weapon(state, name)

    def _range(self, state: State, unit: Unit, target: Unit, weapon: str) -> tuple[float, bool]:
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        if (gap := apart(state, unit, target)) is None:
            short = CORE.missiles[weapon].range / 2
            return (short, True) if self.range is None else (measured(self.range), False)
        if self.range is not None:
            raise Refusal("In this game the map measures the range. Leave out `range`.")
        ships = (state.platforms[each.aboard or 0] for each in (unit, target))
        if screen := screen_between(state, *ships):
            raise Refusal(f"{unit.name} cannot see {target.name}: {screen} is in the way.")
        return gap, False

    def _modifier(self, weapon: Missile, distance: float, target: Unit) -> int:
        rules = CORE.shooting
        return (
            weapon.to_hit
            + range_modifier(distance, weapon.range)
            + (rules.moved if self.moved else 0)
            + (rules.cover[self.cover] if self.cover else 0)
            + (rules.skirmishers if target.home or "skirmisher" in target.traits else 0)
            + (rules.large_target if "large-monster" in target.traits else 0)
        )
