"""Sets up real games at sea against the hard admiral, and the simple tactics to play in them."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.real_games import ByOrders, Played, RealGame, Tactics
from rules.ai.computer import next_order
from rules.core.orders import Order
from rules.core.permissions import Viewpoint
from rules.core.pieces import SIDES, Side
from rules.core.players import Player
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.table.legal_orders import broadside_order, fleet_choices
from rules.table.switches import RuleSet
from rules.table.turns import EndTurn
from tests.support.table import Table

SEASONS = ("spring", "summer", "autumn", "winter")


class Battle(NamedTuple):
    """The terms of a game. With no `side`, the person changes sides from seed to seed."""

    scenario: str = "sea"
    points: int = WARSHIP.max_points
    side: Side | None = None
    rules: RuleSet = "club"

    def side_for(self, seed: int) -> Side:
        return self.side or SIDES[seed % 2]

    def opening(self, seed: int, options: str = "") -> str:
        """Return the lines that open the game, seat the person and roll any weather."""
        terms = f"points:{self.points} rules:{self.rules} side:{self.side_for(seed)} {options}"
        roll = "" if SCENARIOS[self.scenario].weather else f"\n/weather roll {season_for(seed)}"
        return f"/game new {self.scenario} level:hard {terms}\n/game join{roll}"

    def game(self, fleet: str, tactics: Tactics, seed: int) -> RealGame:
        """Return a game in which the admiral sees this fleet list before it picks its own."""
        return RealGame(f"{self.opening(seed)}\n{import_line(fleet)}", tactics, seed)


def season_for(seed: int) -> str:
    """Return a season that changes every other seed, so that each side gets all four."""
    return SEASONS[seed // 2 % len(SEASONS)]


def import_line(fleet: str) -> str:
    """Return the command that imports a list. A typed option cannot hold quotes round names."""
    unquoted = fleet.replace('"', "")
    return f'/fleet import text:"{unquoted}"'


def _attack_without_moving(state: State, player: Player) -> Order:
    """Shoot and board as well as the hard admiral, but move only merchantmen."""
    ships = {
        key: ship if ship.is_merchantman else replace(ship, spent=replace(ship.spent, moved=True))
        for key, ship in state.ships.items()
        if ship.side == state.active
    }
    return next_order(replace(state, ships=state.ships | ships), player)


def _fire_at_hulls(state: State, player: Player) -> Order:
    """Fire at the nearest hull in the arc, and do nothing else."""
    shots = (shot for choices in fleet_choices(Viewpoint(state, player)) for shot in choices.shots)
    return next((broadside_order(shot) for shot in shots if shot.aim == "hull"), EndTurn())


async def never_moving(table: Table) -> None:
    await ByOrders(_attack_without_moving)(table)


async def firing_at_hulls(table: Table) -> None:
    await ByOrders(_fire_at_hulls)(table)


def outcomes(
    what: str,
    games: Sequence[Played],
    outcome: str = "won",
    at_most: int | None = None,
    at_least: int | None = None,
) -> Figure:
    """Return the share of these games in which the person had this outcome."""
    ends = [game.outcome for game in games]
    detail = ", ".join(f"{ends.count(each)} {each}" for each in ("won", "drawn", "lost"))
    return Figure(what, 100 * ends.count(outcome) / len(ends), "%", at_most, at_least, detail)
