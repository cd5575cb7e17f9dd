"""Why a ship may not attack, or not this target. Each is None if nothing is in the way."""

from rules.combat.war_machines import Aim
from rules.core.pieces import Facing, Platform, Section, Ship, enemy_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import series
from rules.fire.spreading import can_catch
from rules.sea.gunnery.aiming_marks import Target
from rules.sea.ships import is_served, ready_facings
from rules.sea.ships_finding import why_out_of_play
from rules.sea.ships_grapples import is_grappled


def why_not_attack(ship: Platform, hurried_too: bool = True) -> Refusal | None:
    """Why those aboard are in no state to attack at all."""
    if ship.fate or not isinstance(ship, Ship):
        return why_out_of_play(ship)
    if ship.morale != "steady":
        return Refusal(
            f"{ship.label} is fleeing, and cannot attack until the turn after it rallies."
        )
    silenced = ship.spent.silenced
    if silenced and (hurried_too or silenced != "hurried"):
        why = "made full speed while crippled" if silenced == "hurried" else silenced
        return Refusal(f"{ship.label} {why} this turn, so it cannot attack until its side's next.")
    return None


def why_not_fire(ship: Platform) -> Refusal | None:
    return why_not_attack(ship) or _why_grappled(ship)


def why_not_at(state: State, ship: Platform, target: Target, aim: Aim) -> Refusal | None:
    if isinstance(target, Section):
        return _why_not_at_terrain(state, target, aim)
    if target.fate:
        return why_out_of_play(target)
    if target.side == ship.side:
        return Refusal(f"{target.label} is {ship.side} too. Choose a {enemy_of(ship.side)} target.")
    if aim == "mast" and not (isinstance(target, Ship) and target.masts_standing):
        return Refusal(f"{target.label} has no {target.spar} standing. Aim at the hull.")
    return _why_grappled(target)


def why_no_gun(state: State, ship: Platform, facing: Facing | None) -> Refusal | None:
    ready = ready_facings(state, ship)
    if facing and ready and facing not in ready:
        return Refusal(
            f"{ship.label} has no {facing} gun ready. It can fire {series(ready, 'or')}."
        )
    if ready:
        return None
    if any(is_served(state, ship, gun) for gun in ship.guns):
        return Refusal(f"{ship.label} has no gun ready. Guns reload as {ship.side}'s turn starts.")
    return Refusal(f"{ship.label} has no gun ready: none is left with a crew to serve it.")


def _why_grappled(ship: Platform) -> Refusal | None:
    if is_grappled(ship):
        return Refusal(
            f"{ship.label} is grappled, and no war machine fires at or from it till that ends."
        )
    return None


def _why_not_at_terrain(state: State, target: Section, aim: Aim) -> Refusal | None:
    if aim == "mast":
        return Refusal(f"{target.label} has no mast. Leave out `aim`.")
    if not can_catch(state, target):
        why = "is already burning" if target.fire == "burning" else "cannot catch fire this turn"
        return Refusal(f"{target.label} {why}. Choose another target.")
    if state.mapped and not target.pose:
        return Refusal(f"{target.label} is not on the map.", remedy=Remedy.MOVE_TERRAIN)
    return None
