"""Looking at ships and the sea."""

from collections import Counter
from collections.abc import Iterator

from bot.features.context import Context, looking
from bot.features.game.explanations_why import why
from bot.features.sea.narration import masts, standing
from bot.features.sea.ship_lines import wind_lines
from bot.features.sea.ship_pages_purchases import fittings_line, machine_lines, squad_lines
from bot.ui.markup import bold
from bot.ui.queries.general import ShowShip, ShowWind
from bot.ui.reply import Reply
from rules.board.positions import write_pose
from rules.core.pieces import FACINGS, Gun, Platform, Ship
from rules.core.state import State
from rules.core.words import capital, inches, number, series
from rules.sea.damage import Standing
from rules.sea.movement_speed import allowance
from rules.sea.prices import ship_points
from rules.sea.ships import aboard, is_served, leadership, room_aboard
from rules.sea.ships_finding import find_ship
from rules.sea.typed_guns import gun_name


@looking
def _show_wind(query: ShowWind, context: Context) -> Reply:
    unrolled = ["Wind and current are rolled when the first ship is added."]
    return Reply(list(wind_lines(context.state)) or unrolled, [why("wind")])


@looking
def _show_ship(query: ShowShip, context: Context) -> Reply:
    state = context.state
    ship = find_ship(state, query.ship)
    figures = [
        f"T{ship.hull.toughness}",
        *(_sailing(ship) if isinstance(ship, Ship) else []),
        f"Ld {leadership(state, ship)}",
        f"{number(ship_points(state, ship))} points",
    ]
    lines = [
        f"{bold(ship.label)}, {ship.side} {ship.rating}: {standing(Standing.of(ship))}",
        f"{', '.join(figures)}.",
        *([f"At {write_pose(ship.pose)}."] if ship.pose and not ship.fate else []),
        *_gun_lines(state, ship),
        *_crew_lines(state, ship),
        bold("Bought"),
        fittings_line(state, ship),
        *squad_lines(state, ship),
        *machine_lines(state, [ship]),
    ]
    plated = ["ironclads"] if isinstance(ship, Ship) and ship.ironclad else []
    rules = ["convoys"] if ship.is_merchantman else [*plated, "ships"]
    return Reply(lines, [why(*rules)], again=ShowShip(ship.id))


def _sailing(ship: Ship) -> list[str]:
    return [
        f"speed {inches(allowance(ship))}",
        masts(ship),
        *([] if ship.sails else ["no sails"]),
    ]


def _crew_lines(state: State, ship: Platform) -> Iterator[str]:
    if crew := aboard(state, ship):
        filled = f"{ship.hull.capacity - room_aboard(state, ship)} of {ship.hull.capacity}"
        squads = (f"{u.name} ({u.models}{', boarding' * (u.side != ship.side)})" for u in crew)
        yield f"Aboard ({filled}): {', '.join(squads)}."
    if isinstance(ship, Ship) and ship.grapples:
        yield f"Grappled to {series(state.platforms[each].label for each in ship.grapples)}."


def _gun_lines(state: State, ship: Platform) -> Iterator[str]:
    for facing in FACINGS:
        groups = Counter(
            f"{gun_name(gun)} {_readiness(state, ship, gun)}"
            for gun in ship.guns
            if gun.facing == facing
        )
        if groups:
            where = capital(facing) if isinstance(ship, Ship) else "Gun"
            yield f"{where}: {', '.join(f'{amount} {group}' for group, amount in groups.items())}."


def _readiness(state: State, ship: Platform, gun: Gun) -> str:
    if gun.destroyed:
        return "destroyed"
    if not is_served(state, ship, gun):
        return "without a crew"
    return ("ready", "reloading", "jammed")[gun.reloads]
