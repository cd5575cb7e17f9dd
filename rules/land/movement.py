"""Moving a unit on the map."""

from rules.board.shapes import distance
from rules.board.unit_positions import nearest_enemy, on_field, placed_units
from rules.combat.charge_weather import movement
from rules.core.characters import characters_with, host_of
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_command
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.land.movement_drill import parse_steps, write_steps
from rules.land.movement_going import movement_of
from rules.land.movement_routes import plot_route
from rules.land.targets_locking import why_locked
from rules.parsing.names import Ref, tidy_label
from rules.record import replace
from rules.units.finding import find_living


class UnitMoved(Event):
    rules = ("marching", "ground")

    unit: str
    steps: str
    cost: float
    marched: bool
    slowed_by: tuple[str, ...]
    nearest: str | None  # enemy
    apart: float | None
    special: str | None = None
    left: str | None = None  # the unit that he was with


class MoveUnit(Order):
    unit: Ref
    steps: str
    special: str | None = None

    def declares(self, actor: Actor) -> bool:
        return bool(tidy_label(self.special))

    def describe(self, state: State) -> str:
        unit, steps = find_living(state, self.unit), parse_steps(self.steps)
        route = insist(plot_route(state, insist(ready_to_move(state, unit)), steps, True))
        return with_details(
            f"move {unit.name} {write_steps(route.steps)} by a special rule",
            tidy_label(self.special),
            f"usual Movement {movement_of(unit)}",
        )

    def carry_out(self, play: Play) -> None:
        unit, special = find_living(play.state, self.unit), tidy_label(self.special)
        check_command(play, unit)
        mover = insist(ready_to_move(play.state, unit))
        route = insist(plot_route(play.state, mover, parse_steps(self.steps), bool(special)))
        host = host_of(play.state, unit)
        if route.steps:
            play.add(replace(route.end, joined=None))
            play.trace("track", unit.side, route.path)
        play.mark(unit, pace="marched" if route.marched else "moved" if route.steps else "held")
        enemy = nearest_enemy(play.state, route.end)
        near = (enemy.name if enemy else None, distance(route.end, enemy) if enemy else None)
        left = host.name if route.steps and host.id != unit.id else None
        figures = (write_steps(route.steps), route.cost, route.marched, route.slowed_by)
        play.tell(UnitMoved(unit.name, *figures, *near, special, left), unit)


def ready_to_move(state: State, unit: Unit) -> Unit | Refusal:
    """The unit where it stands, if it may move. A character starts from his unit's front."""
    host = host_of(state, unit)
    if not state.has_field:
        return Refusal("This game has no map for troops.", remedy=Remedy.NEW_FIELD)
    if not (mover := on_field(state, unit)):
        return Refusal(f"{unit.name} is not on the map.", remedy=Remedy.PLACE_UNIT)
    if host.fleeing:
        return Refusal(f"{host.name} cannot be steered while fleeing.")
    for each in (unit, host):
        done = each.this_turn
        deeds = {
            "moved": done.has_moved,
            "charged": done.charged,
            "shot": done.has_shot and each is unit,
            "fought": done.has_fought,
            "rallied": done.tried_rally,
        }
        if deed := next((deed for deed in deeds if deeds[deed]), None):
            return Refusal(f"{each.name} already {deed} this turn.", remedy=Remedy.NEXT_TURN)
    refusal = why_held_back(state, unit) or why_locked(state, host, "cannot move")
    return refusal or replace(mover, width=mover.width or 1)


def why_held_back(state: State, unit: Unit) -> Refusal | None:
    """On the map, a unit would carry a character who has had his move."""
    for each in characters_with(state, unit) if unit.front else ():
        done = each.this_turn
        if each.models and (done.has_moved or done.charged or done.has_shot):
            return Refusal(
                f"{each.name} has moved or shot this turn, so {unit.name} must stay with him.",
                remedy=Remedy.NEXT_TURN,
            )
    return None


def roll_movement(play: Play) -> None:
    """A random Movement is rolled before anyone plans with it."""
    for unit in placed_units(play.state):
        if unit.side == play.state.active and not (unit.fleeing or unit.contacts):
            movement(play, unit)
