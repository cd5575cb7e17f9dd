"""Shows the wind, a ship or the fleets, and exports a fleet."""

from collections import Counter
from collections.abc import Iterator

from bot.features.combat.histories import history_lines
from bot.features.context import Context, answer_from_state
from bot.features.sea.narration import masts_text, points_text, ship_state_text
from bot.features.sea.ship_lines import ship_line, wind_lines
from bot.ui.markup import bold, small
from bot.ui.narration import why_button
from bot.ui.queries.general import ExportFleet, ShowFleets, ShowShip, ShowWind
from bot.ui.reply import Reply, list_reply
from rules.board.positions import write_pose
from rules.core.permissions import check_may_see_list, own_platforms, owner_name, side_of
from rules.core.pieces import FACINGS, SIDES, Gun, Platform, Ship, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.core.words import capitalise, inches, join_words, number
from rules.data.core import CORE
from rules.record import replace
from rules.sea.convoy import merchantmen
from rules.sea.damage import ShipCondition
from rules.sea.fleets.exporting import lone_batteries, own_machines_carried, write_fleet
from rules.sea.fleets.limits import fleet_of, fleet_points, points_limit, ships_bought_by
from rules.sea.fleets.typed_fleets import write_machine
from rules.sea.movement import allowance
from rules.sea.prices import gun_points, hull_points, leadership_points, ship_points
from rules.sea.ships import (
    find_ship,
    is_crewed,
    room_aboard,
    ship_leadership,
    units_aboard,
    units_belonging_to,
)
from rules.sea.typed_guns import gun_name
from rules.units.prices import has_club_price, unit_points
from rules.units.typed_details import write_details

NO_SHIPS = "`/fleet preset` gives a whole fleet, and `/ship add` one ship."


def _guns_bought(state: State, ship: Platform) -> str:
    """Write a ship's guns with their prices. A battery's gun has no price of its own."""
    if not isinstance(ship, Ship):
        return gun_name(ship.guns[0])
    groups = Counter((gun_name(gun), gun.facing, gun_points(state, ship, gun)) for gun in ship.guns)
    parts = (
        f"{amount} {name} {facing} ({number(amount * price)})"
        for (name, facing, price), amount in groups.items()
    )
    return ", ".join(parts) or "no guns"


def _fittings_line(state: State, ship: Platform) -> str:
    """Write what was bought for a ship: its hull, guns and captain."""
    hull = [f"hull ({hull_points(ship)})"] if isinstance(ship, Ship) else []
    funnels = ["no sails"] if ship.spar == "funnel" else []
    captain = f"captain Ld {ship.leadership}"
    if price := leadership_points(state, ship):
        captain += f" ({price} for the best Ld aboard)"
    parts = (*hull, _guns_bought(state, ship), *funnels, captain)
    return f"{capitalise(', '.join(parts))}."


def _squad_lines(state: State, ship: Platform) -> Iterator[str]:
    """Yield a line for every squad, and for any gun's crew that is not the usual one."""
    crew = Profile.of(CORE.gunnery.crew_profile)
    for unit in units_belonging_to(state, ship):
        usual = Unit(0, "", ship.side, unit.models, crew)
        if not unit.is_gun_crew or write_details(state, unit, usual):
            lost = unit.models < unit.full_strength
            models = f"{unit.models} of {unit.full_strength}" if lost else unit.models
            priced = replace(unit, points=unit_points(state, unit))
            yield f"{models} {unit.name}{write_details(state, priced, usual, profile=True)}."


def _machine_lines(state: State, ships: list[Platform]) -> Iterator[str]:
    """Yield the figures of any player-defined guns on these ships, since no rule gives them."""
    for name, machine in own_machines_carried(state, ships).items():
        yield f"{capitalise(name)}: {write_machine(machine)}."


@answer_from_state
def _show_wind(query: ShowWind, context: Context) -> Reply:
    unrolled = ["Wind and current are rolled when the first ship is added."]
    return Reply(list(wind_lines(context.state)) or unrolled, [why_button("wind")])


@answer_from_state
def _show_ship(query: ShowShip, context: Context) -> Reply:
    state = context.state
    ship = find_ship(state, query.ship)
    figures = [
        f"T{ship.hull.toughness}",
        *(_sailing_figures(ship) if isinstance(ship, Ship) else []),
        f"Ld {ship_leadership(state, ship)}",
        f"{number(ship_points(state, ship))} points",
    ]
    lines = [
        f"{bold(ship.label)}, {ship.side} {ship.rating}: {ship_state_text(ShipCondition.of(ship))}",
        f"{', '.join(figures)}.",
        *([f"At {write_pose(ship.pose)}."] if ship.pose and not ship.fate else []),
        *_gun_lines(state, ship),
        *_crew_lines(state, ship),
        *history_lines(ship.history),
        bold("Bought"),
        _fittings_line(state, ship),
        *_squad_lines(state, ship),
        *_machine_lines(state, [ship]),
    ]
    plated = ["ironclads"] if isinstance(ship, Ship) and ship.ironclad else []
    rules = ["convoys"] if ship.is_merchantman else [*plated, "ships"]
    return Reply(lines, [why_button(*rules)], again=ShowShip(ship.id))


def _sailing_figures(ship: Ship) -> list[str]:
    return [
        f"speed {inches(allowance(ship))}",
        masts_text(ship),
        *([] if ship.sails else ["no sails"]),
    ]


def _crew_lines(state: State, ship: Platform) -> Iterator[str]:
    if crew := units_aboard(state, ship):
        filled = f"{ship.hull.capacity - room_aboard(state, ship)} of {ship.hull.capacity}"
        squads = (f"{u.name} ({u.models}{', boarding' * (u.side != ship.side)})" for u in crew)
        yield f"Aboard ({filled}): {', '.join(squads)}."
    if isinstance(ship, Ship) and ship.grapples:
        others = join_words(state.platforms[ship_id].label for ship_id in ship.grapples)
        yield f"Grappled to {others}."


def _gun_lines(state: State, ship: Platform) -> Iterator[str]:
    for facing in FACINGS:
        groups = Counter(
            f"{gun_name(gun)} {_readiness(state, ship, gun)}"
            for gun in ship.guns
            if gun.facing == facing
        )
        if groups:
            where = capitalise(facing) if isinstance(ship, Ship) else "Gun"
            yield f"{where}: {', '.join(f'{amount} {group}' for group, amount in groups.items())}."


def _readiness(state: State, ship: Platform, gun: Gun) -> str:
    if gun.destroyed:
        return "destroyed"
    if not is_crewed(state, ship, gun):
        return "without a crew"
    return ("ready", "reloading", "jammed")[gun.reloads]


@answer_from_state
def _show_fleets(query: ShowFleets, context: Context) -> Reply:
    check_may_see_list(context, query.side)
    sides = [query.side] if query.side else SIDES
    lines = [line for side in sides for line in _fleet_lines(context.state, side)]
    shown = [ship for ship in context.state.platforms.values() if ship.side in sides]
    lines += map(small, _machine_lines(context.state, shown))
    lines = lines or [f"There are no ships to show. {NO_SHIPS}"]
    return Reply(lines, [why_button("fleets")], again=query)


def _fleet_lines(state: State, side: Side) -> Iterator[str]:
    for owner in dict.fromkeys(ship.owner for ship in ships_bought_by(state, side)):
        name = owner_name(state, owner)
        spent = points_text(fleet_points(state, side, owner), points_limit(state, side, owner))
        yield bold(f"{side} ({name}): {spent}" if name else f"{side}: {spent}")
        for ship in fleet_of(state, side, owner):
            yield f"• {ship_line(ship)} ({number(ship_points(state, ship))})"
            yield from map(small, (_fittings_line(state, ship), *_squad_lines(state, ship)))
    if convoy := [ship for ship in merchantmen(state) if ship.side == side]:
        yield bold(f"{side}'s convoy, which costs nothing")
        yield from (f"• {ship_line(ship)}" for ship in convoy)


@answer_from_state
def _export_fleet(query: ExportFleet, context: Context) -> Reply:
    ships = chosen_fleet(context, query.side, "export")
    reply = list_reply(list(write_fleet(context.state, ships)), "fleet.txt")
    notes = _export_notes(context.state, ships, reply.text)
    return replace(reply, lines=[*reply.lines, *map(small, notes)])


def _export_notes(state: State, ships: list[Platform], exported: str) -> Iterator[str]:
    """Yield each way in which an exported list differs from the fleet in this game."""
    if lone := lone_batteries(ships):
        names = join_words(battery.name for battery in lone)
        yield f"Batteries are bought in pairs, so this list has a twin again for {names}."
    units = (unit for ship in ships for unit in units_belonging_to(state, ship))
    if any(
        has_club_price(state, unit) and f"{unit.points} points" in exported
        for unit in units
        if unit.points
    ):
        yield "A squad's points here are for the rules as written. `/fleet show` has the club's."


def chosen_fleet(context: Context, asked: Side | None, verb: str) -> list[Platform]:
    """Return the ships of the side asked for, or else the player's own.

    `verb` is for the refusal if there are none.
    """
    check_may_see_list(context, asked)
    state = context.state
    mine = [] if asked else own_platforms(context)
    side = asked or next((ship.side for ship in mine), side_of(context))
    seat = None if asked else state.seat_of(context.player)
    ships = ships_bought_by(state, side)
    ships = fleet_of(state, side, seat.player.id) if seat else ships
    if not ships:
        raise Refusal(f"{side} has no ships to {verb}. {NO_SHIPS}")
    return ships
