"""How far a ship may go, and whether it may go at all."""

from rules.core.pieces import Ship
from rules.core.refusal import Refusal, insist
from rules.data.warship import WARSHIP
from rules.sea.ships_finding import why_out_of_play


def allowance(ship: Ship, wind: float = 0, firing: bool = False) -> float:
    """Lost masts come off first, then a crippled ship that means to fire halves, then the wind."""
    speed: float = ship.hull.speed - WARSHIP.mast_speed * (len(ship.masts) - ship.masts_standing)
    if ship.crippled and firing:
        speed *= WARSHIP.crippled_speed
    return max(0, speed + wind)


def may_move(ship: Ship) -> bool:
    return not ship.fate and not _hindrance(ship)


def check_may_move(ship: Ship) -> None:
    insist(why_out_of_play(ship))
    if hindrance := _hindrance(ship):
        raise Refusal(f"{ship.label} {hindrance}.")


def _hindrance(ship: Ship) -> str | None:
    hindrances = {
        "is aground, and will not move again": ship.aground,
        "is grappled, and cannot move until the boarding ends": bool(ship.grapples),
        f"has no {ship.spar} left, and only drifts": ship.dismasted,
        "is fleeing, and moves by itself until it rallies": ship.morale != "steady",
        "rallied this turn, and may move in its next": ship.spent.silenced == "rallied",
        "has moved this turn, and may again in its next": ship.spent.moved,
        "has fired this turn, and a ship moves before it fires": ship.spent.fired,
    }
    return next((hindrance for hindrance, holds in hindrances.items() if holds), None)
