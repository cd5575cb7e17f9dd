"""Who may serve aboard a ship."""

from rules.core.orders import Play
from rules.core.permissions import check_owner, check_set_up
from rules.core.pieces import Platform
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Missile
from rules.data.warship import WARSHIP
from rules.record import replace
from rules.sea.convoy import check_not_merchantman
from rules.sea.fleets.limits import check_points, why_overarmed
from rules.sea.ships import room_aboard
from rules.units.unit_spec import UnitSpec
from rules.units.unit_spec_roster import priced, recruit


def check_squad(state: State, unit: Unit) -> None:
    """Refuse a squad that may not serve. The state must already show it aboard."""
    ship = state.platforms[unit.home or 0]
    check_not_merchantman(ship)
    banned = [trait for trait in unit.traits if trait in WARSHIP.banned_aboard]
    if banned or unit.mount_toughness:
        kind = banned[0] if banned else "cavalry"
        raise Refusal(f"No {kind} may serve aboard: ships take only troops on foot.")
    if unit.models > WARSHIP.squad_models:
        raise Refusal(
            f"A squad aboard ship has at most {WARSHIP.squad_models} models, and that is "
            f"{unit.models}. Split it into several."
        )
    if unit.profile.dice_for("ballistic_skill") or unit.profile.dice_for("leadership"):
        raise Refusal("Aboard ship, BS and Ld must be numbers, since a ship's odds depend on them.")
    if unit.weapon and not isinstance(state.weapons.get(unit.weapon), Missile):
        raise Refusal(
            f"A squad aboard carries small arms that I know, like a handgun, and no {unit.weapon}.",
            remedy=Remedy.DEFINE_WEAPON,
        )
    if unit.width:
        raise Refusal("Squads aboard ship skirmish, and have no ranks. Leave out `width`.")
    if unit.side != ship.side:
        raise Refusal(f"{ship.label} is {ship.side}, so its squads are too. Leave out `side`.")
    if unit.position != "ground" or unit.inside or unit.beside:
        raise Refusal(f"{unit.name} is aboard {ship.label}, so it has no position or terrain.")
    check_capacity(state, ship)
    if fault := why_overarmed(state, ship):
        raise Refusal(fault)
    if not state.turn:
        check_points(state, ship)


def check_capacity(state: State, ship: Platform) -> None:
    if (room := room_aboard(state, ship)) < 0:
        capacity = ship.hull.capacity
        raise Refusal(
            f"A {ship.kind} holds Unit Strength {capacity}, gun crews included, and that would "
            f"make {capacity - room}."
        )


def add_squad(play: Play, ship: Platform, name: str, spec: UnitSpec) -> Unit:
    squad = embark(play, recruit(play, name, spec), ship)
    squad = play.add(priced(spec, squad, play))
    check_squad(play.state, squad)
    check_points(play.state, ship)
    return squad


def embark(play: Play, unit: Unit, ship: Platform) -> Unit:
    check_owner(play, ship)
    check_set_up(play, "Fleets are")
    points = unit.points or unit.models * WARSHIP.model_points
    return replace(unit, home=ship.id, aboard=ship.id, side=ship.side, points=points)
