"""Which units make up a player's army, and its points. Allies on one side each have their own."""

import math

from rules.core.campaign import limit_with_survivors
from rules.core.permissions import Actor, check_still_setting_up, is_referee, own_side, owner_for
from rules.core.pieces import SIDES, Side
from rules.core.players import COMPUTER, Seat
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.units.unit_spec import UnitSpec


def units_of(state: State, side: Side) -> list[Unit]:
    """Return a side's land units, living or not."""
    return [unit for unit in state.units.values() if unit.side == side and not unit.serves_ship]


def army_of(state: State, side: Side, owner: str | None) -> list[Unit]:
    """Return one player's units. Any that no player of the side owns belong to its first player."""
    players = [player.id for player in state.players(side)]
    first = next(iter(players), None)
    units = units_of(state, side)
    return [unit for unit in units if (unit.owner if unit.owner in players else first) == owner]


def army_points(units: list[Unit]) -> int:
    return sum(unit.points for unit in units)


def new_units(state: State, side: Side, owner: str | None) -> list[Unit]:
    """Return the part of an army that was bought for this battle, and is no campaign's survivor."""
    return [unit for unit in army_of(state, side, owner) if not unit.history.battles]


def army_limit(state: State, side: Side, owner: str | None) -> int | None:
    """Return the most points that an army may cost. A sea game's limit is only for fleets."""
    if state.kind == "sea" or not state.points:
        return None
    army = ((unit.points, unit.history) for unit in army_of(state, side, owner))
    return limit_with_survivors(state.points, army) if state.has_survivors else state.points


def check_army_points(state: State, side: Side, owner: str | None) -> None:
    """Refuse if a player's army costs more than it may."""
    points, limit = army_points(army_of(state, side, owner)), army_limit(state, side, owner)
    unpriced = [unit.name for unit in new_units(state, side, owner) if not unit.points]
    if limit and unpriced and state.has_survivors:
        raise Refusal(f"Reinforcements are paid for, so give {unpriced[0]} its points.")
    if not limit or points <= limit:
        return
    if state.has_survivors:
        raise Refusal(
            f"That makes the army {points} points, and its survivors and reinforcements may cost "
            f"{limit}. List only the reinforcements, and take off {points - limit} points' worth."
        )
    raise Refusal(
        f"That makes the army {points} points, and this game allows {limit}. Take off "
        f"{points - limit} points' worth, or play a larger game."
    )


def with_survivors_price(state: State, unit: Unit, stated: int) -> Unit:
    """Return a survivor that was changed in set-up, at its price a model or any higher `stated`."""
    history = unit.history
    if state.turn or not history.models:
        return unit
    share = 1 if unit.artillery else unit.full_headcount / history.models
    return replace(unit, points=max(stated, math.ceil(history.points * share)))


def check_survivor_is_unchanged(actor: Actor, unit: Unit, spec: UnitSpec) -> None:
    """Refuse a change in set-up to a survivor's profile, arms or rules, which have no price."""
    if actor.state.turn or not unit.history.battles or is_referee(actor):
        return
    changed = replace(spec, joined=None).applied_to(unit, actor.state)
    if _as_bought(changed) != _as_bought(unit):
        raise Refusal(
            f"{unit.name} fought the last battle, so its profile, arms and rules stay as they are. "
            "You can change its models, or buy a new unit. To correct a mistake, ask the referee "
            "or give this command once the battle has begun."
        )


def _as_bought(unit: Unit) -> tuple[object, ...]:
    """Return what a unit's price a model pays for. Any character may become the general."""
    handler = unit.handlers and replace(unit.handlers, count=1)
    rules = {*unit.traits} - {"general"}, unit.own_rules, unit.notes
    profiles = unit.profile, unit.champion, unit.mount, unit.mount_toughness, unit.mount_points
    arms = unit.weapon, unit.melee, unit.armour, unit.magic_armour, unit.ward
    chariot = unit.impact_dice, unit.impact_strength, unit.crew_count, unit.steed_count
    return handler, rules, profiles, arms, chariot, unit.crewman, unit.size, unit.base


def check_reinforcements(state: State, unit: Unit) -> None:
    """Refuse if a unit that was added or changed in a campaign's set-up costs its army too much."""
    if state.has_survivors and not (state.turn or unit.serves_ship):
        for owner in state.owners(unit.side):
            check_army_points(state, unit.side, owner)


def lacks_army(state: State, seat: Seat) -> bool:
    """Return whether a player has yet to list an army, which only a points limit requires."""
    expected = state.kind == "land" and state.points
    return bool(expected and not army_of(state, seat.side, seat.player.id))


def must_name_side(actor: Actor) -> bool:
    """Return whether a new army would replace one, and the player must say which side's."""
    state = actor.state
    chosen = state.turn or state.result or state.seat_of(actor.player)
    return not chosen and all(units_of(state, side) for side in SIDES)


def may_choose_computers_army(state: State, side: Side) -> bool:
    """Return whether this is the computer's side, and its opponent may pick its army."""
    has_open_lists = state.options.sealed_lists == "off"
    return state.players(side) == [COMPUTER] and state.kind == "land" and has_open_lists


def army_for(actor: Actor, stated: Side | None) -> tuple[Side, str | None]:
    """Return the side and the owner for this player's new army."""
    check_still_setting_up(actor, "Armies are")
    if stated and actor.state.players(stated) == [COMPUTER] and actor.player != COMPUTER:
        if not (may_choose_computers_army(actor.state, stated) or is_referee(actor)):
            raise Refusal(
                "You can give the computer an army only on land, and not with sealed lists."
            )
        return stated, COMPUTER.id
    if not stated and must_name_side(actor):
        raise Refusal("Both sides have an army. Say with `side` which one this replaces.")
    fewer = min(SIDES, key=lambda side: len(units_of(actor.state, side)))
    side = own_side(actor, stated, fewer)
    return side, owner_for(actor, side)
