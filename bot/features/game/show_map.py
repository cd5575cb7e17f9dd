"""The map, and the same in words."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from bot.features.context import Context, answer, for_each_page, looking
from bot.features.fire.handlers import section_line
from bot.features.land.unit_lines import range_and_bearing, surroundings, unit_lines
from bot.features.sea.ship_lines import convoy_lines, ship_line, wind_lines
from bot.maps.land.ground import threatened
from bot.maps.sea.water import is_sea
from bot.records import Entry, Game
from bot.store.games import Games
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title, why
from bot.ui.queries.general import Replay, ShowMap
from bot.ui.reply import Film, Reply, Scene
from rules.board.positions import write_pose
from rules.board.shapes import HEIGHT, WIDTH, distance, land, placed_terrain, pose_of
from rules.board.unit_positions import on_field, placed_units
from rules.combat.war_machines import Lie
from rules.core.limits import LIMITS
from rules.core.pieces import Battery, Platform
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import series
from rules.parsing.names import Ref
from rules.sea.gunnery.range_and_arc import measure
from rules.sea.ships import find_in_play
from rules.table.turns import TurnBegan
from rules.units.finding import find_living
from rules.weather.tables import weather_name

NO_MAP = "This game has no map. `/game new sea` starts one that has."
FIELD_HELP = "`/game new land map:true` starts a battle with troops on a map."
NOT_BEGUN = "No turn has been played in that game, so there is nothing to replay yet."
# A table is slower to draw by its models, and a ship or a piece of terrain is as slow as this many.
MODELS_A_PIECE = 12
ROOMY = 700  # models, up to which every turn that the limit allows is shown
FEWEST_TURNS = 4


@looking
def _show_map(query: ShowMap, context: Context) -> Reply:
    state = context.state
    if not state.can_be_drawn:
        raise Refusal(f"This game has no map. {FIELD_HELP} `/game new sea` starts one at sea.")
    if query.ship and query.unit:
        raise Refusal("The map shows one piece's ranges at a time. Give `ship` or `unit`.")
    if named := query.unit or (None if is_sea(state) else query.ship):
        return _show_unit(state, named)
    ship = find_in_play(state, query.ship) if query.ship else None
    lines = list(_ranges(state, ship) if ship else _table(state))
    return Reply(
        lines,
        [why("field") if state.has_land_map else why("map", "arcs")],
        private=True,
        pictures={"map.png": Scene(state, ship)},
        again=ShowMap(ship.id if ship else None),
    )


def _show_unit(state: State, named: Ref) -> Reply:
    if not state.has_land_map:
        raise Refusal(f"This map has no troops on it. {FIELD_HELP}")
    unit = find_living(state, named)
    if not (placed := on_field(state, unit)):
        raise Refusal(f"{unit.name} is not on the map.", remedy=Remedy.DEPLOY_UNIT)
    return Reply(
        list(surroundings(state, placed)),
        [why("field")],
        private=True,
        pictures={"map.png": Scene(state, unit)},
        again=ShowMap(unit=unit.id),
    )


def _table(state: State) -> Iterator[str]:
    yield f"{bold(turn_title(state))}. {weather_name(state)}."
    yield from wind_lines(state)
    yield from convoy_lines(state)
    for ship in state.platforms.values():
        if ship.pose and not ship.has_left:
            yield f"• {ship_line(ship)}, at {write_pose(ship.pose)}."
    yield from unit_lines(state) if state.has_land_map else ()
    for section in placed_terrain(state):
        yield f"• {section_line(state, section)}"
    if at_risk := threatened(state):
        yield f"May catch fire next: {series(section.label for section in at_risk)}."
    if shores := [shape.bounds for shape in land(state)]:
        spans = ("{:.0f}, {:.0f} to {:.0f}, {:.0f}".format(*bounds) for bounds in shores)
        yield f"Land lies within: {'; '.join(spans)}."
    yield f"Positions are inches east and north, on a table {WIDTH:g} by {HEIGHT:g}."


def _ranges(state: State, ship: Platform) -> Iterator[str]:
    yield f"{bold(ship_line(ship))}, at {write_pose(pose_of(ship))}."
    others = (other for other in state.in_play() if other.id != ship.id)
    for other in sorted(others, key=lambda other: distance(ship, other)):
        arcs = f"; {_arcs(state, ship, other)}" if other.side != ship.side and ship.guns else ""
        yield f"• {other.label}: {range_and_bearing(ship, other)}{arcs}."


def _arcs(state: State, ship: Platform, target: Platform) -> str:
    lies = [(gun, measure(state, ship, index, target)) for index, gun in enumerate(ship.guns)]
    if bearing := dict.fromkeys(gun.facing for gun, lie in lies if isinstance(lie, Lie)):
        return "in sight" if isinstance(ship, Battery) else f"in the {series(bearing)} arc"
    return min((lie for _, lie in lies if not isinstance(lie, Lie)), key=lambda miss: miss.by).why


@answer.register
async def _replay(query: Replay, context: Context) -> Reply:
    game, games = await context.numbered(query.game), context.store.games
    state = game.state
    if game.damaged:
        raise Refusal("That game is damaged, and I cannot replay it.")
    if not state.can_be_drawn:
        raise Refusal(
            f"That game has no map to replay; `/game report` tells it in words. {FIELD_HELP} "
            "`/game new sea` starts one at sea."
        )
    if not state.turn:
        raise Refusal(NOT_BEGUN)
    context.rate_limit("reports and exports")
    turns = Turns(set(await games.standing(game, 0)))
    await for_each_page(games, game, turns.add, context.in_worker)
    most = _most_turns(state)
    if len(cuts := turns.cuts(most)) < 2:
        raise Refusal(NOT_BEGUN)
    context.rate_limit("replays")
    lines = [bold(f"Replay of game {game.number}. {turn_title(state)}")]
    if len(turns.spans) > most:
        lines.append(small(f"To keep it short, it shows {most} of the {len(turns.spans):,} turns."))
    film = Film(state, cuts, partial(_state_at, games, game))
    return Reply(lines, pictures={f"replay-{game.number}.gif": film})


def _most_turns(state: State) -> int:
    pieces = len(state.platforms) + len(placed_terrain(state))
    crowd = pieces * MODELS_A_PIECE + sum(unit.full_strength for unit in placed_units(state))
    return max(FEWEST_TURNS, LIMITS.replay_turns * ROOMY // max(crowd, ROOMY))


async def _state_at(games: Games, game: Game, version: int) -> State | None:
    then = await games.at(game.channel, game.number, version)
    # Once a channel is erased, its games are numbered afresh.
    return then.state if then and then.id == game.id and not then.damaged else None


class Turns:
    """Finds each turn's first and last order, among those that have not been undone."""

    def __init__(self, standing: Collection[int]) -> None:
        self.spans: list[tuple[int, int]] = []
        self._standing = standing

    def add(self, entries: Sequence[Entry]) -> None:
        for entry in (each for each in entries if each.version in self._standing):
            if any(isinstance(event, TurnBegan) for event in entry.events):
                self.spans.append((entry.version, entry.version))
            elif self.spans:
                self.spans[-1] = self.spans[-1][0], entry.version

    def cuts(self, most: int) -> tuple[int, ...]:
        """Both ends of every turn or, of too many turns, the start and the last ends of `most`."""
        spans = self.spans
        if len(spans) <= most:
            return tuple(sorted({end for span in spans for end in span}))
        picked = (spans[part * len(spans) // most - 1][1] for part in range(1, most + 1))
        return tuple(sorted({spans[0][0], *picked}))
