"""Looking at fleets."""

from collections.abc import Iterator

from bot.features.context import Context, looking
from bot.features.game.explanations_why import why
from bot.features.sea.narration import points
from bot.features.sea.ship_lines import ship_line
from bot.features.sea.ship_pages_purchases import fittings_line, machine_lines, squad_lines
from bot.ui.markup import bold, small
from bot.ui.queries.general import ExportFleet, ShowFleets
from bot.ui.reply import Reply, list_reply
from rules.core.permissions import commanded, owner_name, side_of
from rules.core.pieces import SIDES, Platform, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import number
from rules.sea.convoy import merchantmen
from rules.sea.fleets.limits import bought, fleet_of, fleet_points, points_limit
from rules.sea.fleets.typed_fleets_fleet_writing import write_fleet
from rules.sea.prices import ship_points

NO_SHIPS = "`/fleet preset` gives a whole fleet, and `/ship add` one ship."


@looking
def _show_fleets(query: ShowFleets, context: Context) -> Reply:
    sides = [query.side] if query.side else SIDES
    lines = [line for side in sides for line in _fleet_lines(context.state, side)]
    shown = [ship for ship in context.state.platforms.values() if ship.side in sides]
    lines += map(small, machine_lines(context.state, shown))
    lines = lines or [f"There are no ships to show. {NO_SHIPS}"]
    return Reply(lines, [why("fleets")], again=query)


def _fleet_lines(state: State, side: Side) -> Iterator[str]:
    for owner in dict.fromkeys(ship.owner for ship in bought(state, side)):
        name = owner_name(state, owner)
        spent = points(fleet_points(state, side, owner), points_limit(state))
        yield bold(f"{side} ({name}): {spent}" if name else f"{side}: {spent}")
        for ship in fleet_of(state, side, owner):
            yield f"• {ship_line(ship)} ({number(ship_points(state, ship))})"
            yield from map(small, (fittings_line(state, ship), *squad_lines(state, ship)))
    if convoy := [ship for ship in merchantmen(state) if ship.side == side]:
        yield bold(f"{side}'s convoy, which costs nothing")
        yield from (f"• {ship_line(ship)}" for ship in convoy)


@looking
def _export_fleet(query: ExportFleet, context: Context) -> Reply:
    ships = chosen_fleet(context, query.side, "export")
    return list_reply(list(write_fleet(context.state, ships)), "fleet.txt")


def chosen_fleet(context: Context, asked: Side | None, verb: str) -> list[Platform]:
    """A side's ships, or by default the player's own."""
    state = context.state
    mine = [] if asked else commanded(context)
    side = asked or next((ship.side for ship in mine), side_of(context))
    seat = None if asked else state.seat_of(context.player)
    ships = bought(state, side)
    ships = fleet_of(state, side, seat.player.id) if seat else ships
    if not ships:
        raise Refusal(f"{side} has no ships to {verb}. {NO_SHIPS}")
    return ships
