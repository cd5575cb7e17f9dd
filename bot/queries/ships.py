"""Looking at ships."""

from collections import Counter
from collections.abc import Iterator

from bot.markup import bold
from bot.narration.ships import masts, standing, toward
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules import State
from rules.naval.armament import gun_name
from rules.naval.broadside import Standing
from rules.naval.ships import find_ship, is_served, ship_points
from rules.pieces import FACINGS, Gun, Ship
from rules.words import capital, inches, number


def ship_line(ship: Ship) -> str:
    return f"{ship.label}, {ship.kind}: {standing(Standing.of(ship))}"


def wind_lines(state: State) -> Iterator[str]:
    if state.wind and state.current:
        yield f"Wind {toward(state.wind)}, current {toward(state.current)}."


class ShowShip(Query):
    ship: str

    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        ship = find_ship(state, self.ship)
        hull = ship.hull
        lines = [
            f"{bold(ship.label)}, {ship.side} {ship.kind}: {standing(Standing.of(ship))}",
            f"T{hull.toughness}, speed {inches(hull.speed)}, {masts(ship.masts)}, "
            f"Ld {ship.leadership}, {number(ship_points(state, ship))} points.",
            *_gun_lines(state, ship),
        ]
        return Reply(lines)


def _gun_lines(state: State, ship: Ship) -> Iterator[str]:
    for facing in FACINGS:
        groups = Counter(
            f"{gun_name(gun)} {_readiness(state, ship, gun)}"
            for gun in ship.guns
            if gun.facing == facing
        )
        if groups:
            where = "Gun" if ship.is_battery else capital(facing)
            yield f"{where}: {', '.join(f'{amount} {group}' for group, amount in groups.items())}."


def _readiness(state: State, ship: Ship, gun: Gun) -> str:
    if gun.destroyed:
        return "destroyed"
    if not is_served(state, ship, gun):
        return "without a crew"
    return ("ready", "reloading", "jammed")[gun.reloads]
