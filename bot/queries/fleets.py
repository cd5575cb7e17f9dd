"""Looking at fleets."""

from collections.abc import Iterator

from bot.markup import bold
from bot.narration.ships import points
from bot.queries.ships import ship_line
from bot.queries.why import why
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules import Refusal, State
from rules.base.words import number
from rules.model.authority import commanded, owner_name, side_of
from rules.model.pieces import SIDES, Side
from rules.naval.fleet.fleet_lists import write_fleet
from rules.naval.fleet.fleets import fleet_of, fleet_points, points_limit
from rules.naval.ships.complement import ship_points

NO_SHIPS = "`/fleet preset` gives a whole fleet, and `/ship add` one ship."


class ShowFleets(Query):
    side: Side | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        sides = [self.side] if self.side else SIDES
        lines = [line for side in sides for line in _fleet_lines(sitting.state, side)]
        return Reply(lines or [f"There are no ships to show. {NO_SHIPS}"], [why("fleets")])


def _fleet_lines(state: State, side: Side) -> Iterator[str]:
    for owner in dict.fromkeys(s.owner for s in state.ships.values() if s.side == side):
        name = owner_name(state, owner)
        spent = points(fleet_points(state, side, owner), points_limit(state))
        yield bold(f"{side} ({name}): {spent}" if name else f"{side}: {spent}")
        for ship in fleet_of(state, side, owner):
            yield f"• {ship_line(ship)} ({number(ship_points(state, ship))})"


class ExportFleet(Query):
    side: Side | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        mine = [] if self.side else commanded(sitting)
        side = self.side or next((ship.side for ship in mine), side_of(sitting))
        seat = None if self.side else state.seat_of(sitting.player)
        ships = [ship for ship in state.ships.values() if ship.side == side]
        ships = fleet_of(state, side, seat.player.id) if seat else ships
        if not ships:
            raise Refusal(f"{side} has no ships to export. {NO_SHIPS}")
        lines = list(write_fleet(state, ships))
        return Reply(lines, private=True, files={"fleet.txt": "\n".join([*lines, ""]).encode()})
