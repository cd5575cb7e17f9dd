"""The order to move a unit on the map, and whether a unit is free to move."""

from rules.board.shapes import distance
from rules.board.unit_positions import as_placed_on_map, nearest_enemy
from rules.combat.out_of_command import why_off_table, why_uncontrolled
from rules.core.characters import characters_with, host_of
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner_and_turn
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import with_details
from rules.land.move_rates import movement_of
from rules.land.routes import plot_route
from rules.land.steps import parse_steps, write_steps
from rules.land.targets import why_engaged, why_spellbound, why_squabbling, why_stupid
from rules.parsing.names import Ref, tidy_label
from rules.record import replace
from rules.units.finding import find_living
from rules.units.joining import why_must_stay


class UnitMoved(Event):
    rules = ("marching", "manoeuvres", "free_movers", "ground")

    unit: str
    steps: str
    cost: float
    marched: bool
    slowed_by: tuple[str, ...]
    nearest: str | None  # the nearest enemy
    apart: float | None  # the distance to that enemy
    special: str | None = None
    left: str | None = None  # the unit that a character has left


class MoveUnit(Order):
    """Move a unit on the map by typed steps. A `special` rule lets it go any distance."""

    phase = "moves"
    shown_in = "turn record"

    unit: Ref
    steps: str
    special: str | None = None

    def declares(self, actor: Actor) -> bool:
        return bool(tidy_label(self.special))

    def describe(self, state: State) -> str:
        unit, steps = find_living(state, self.unit), parse_steps(self.steps)
        route = raise_if_refused(
            plot_route(state, raise_if_refused(ready_to_move(state, unit)), steps, True)
        )
        return with_details(
            f"move {unit.name} {write_steps(route.steps)} by a special rule",
            tidy_label(self.special),
            f"usual Movement {movement_of(unit)}",
        )

    def carry_out(self, play: Play) -> None:
        unit, special = find_living(play.state, self.unit), tidy_label(self.special)
        check_owner_and_turn(play, unit)
        mover = raise_if_refused(ready_to_move(play.state, unit))
        route = raise_if_refused(
            plot_route(play.state, mover, parse_steps(self.steps), bool(special))
        )
        host = host_of(play.state, unit)
        if route.steps:
            play.add(replace(route.end, joined=None))
            play.trace("track", unit.side, route.path)
        play.mark_this_turn(unit, pace=route.pace)
        enemy = nearest_enemy(play.state, route.end)
        event = UnitMoved(
            unit.name,
            write_steps(route.steps),
            route.cost,
            route.marched,
            route.slowed_by,
            nearest=enemy.name if enemy else None,
            apart=distance(route.end, enemy) if enemy else None,
            special=special,
            left=host.name if route.steps and host.id != unit.id else None,
        )
        play.tell(event, unit)


def ready_to_move(state: State, unit: Unit) -> Unit | Refusal:
    """Return the unit where its move would start, or why it cannot move.

    A character starts from his unit's front.
    """
    host = host_of(state, unit)
    if not state.has_land_map:
        return Refusal("This game has no map for troops.", remedy=Remedy.NEW_FIELD)
    if not (mover := as_placed_on_map(state, unit)):
        unplaced = Refusal(f"{unit.name} is not on the map.", remedy=Remedy.PLACE_UNIT)
        return why_off_table(unit) or unplaced
    if refusal := why_must_stay(state, unit):
        return refusal
    if host.fleeing:
        return Refusal(f"{host.name} cannot be steered while fleeing.")
    if refusal := why_stupid(state, unit, "cannot be steered") or why_uncontrolled(unit):
        return refusal
    if refusal := why_squabbling(state, unit, "cannot move"):
        return refusal
    for member in (unit, host):
        done = member.this_turn
        actions = {
            "moved": done.has_moved,
            "charged": done.charged,
            "shot": done.has_shot and member is unit,
            "fought": done.has_fought,
            "rallied": done.tried_rally and not done.may_move_after_rally,
        }
        if action := next((action for action, is_done in actions.items() if is_done), None):
            return Refusal(f"{member.name} already {action} this turn.", remedy=Remedy.NEXT_TURN)
    refusal = why_held_back(state, unit) or why_engaged(state, unit, "cannot move")
    return refusal or replace(mover, width=mover.width or 1)


def why_held_back(state: State, unit: Unit) -> Refusal | None:
    """Return a refusal if a spell, friends' charge or a character who has acted holds a unit."""
    if refusal := why_spellbound(state, unit, "cannot move"):
        return refusal
    if host_of(state, unit).this_turn.is_disordered:
        return Refusal(f"{unit.name} cannot move this turn, after friends charged through.")
    for character in characters_with(state, unit) if unit.front else ():
        done = character.this_turn
        if character.models and (done.has_moved or done.charged or done.has_shot):
            return Refusal(
                f"{character.name} has moved or shot this turn, so {unit.name} must stay with him.",
                remedy=Remedy.NEXT_TURN,
            )
    return None
