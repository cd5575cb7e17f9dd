"""The map, and the same in words."""

from collections.abc import Iterator

from bot.features.context import Context, looking
from bot.features.fire.handlers import section_line
from bot.features.game.explanations_why import why
from bot.features.game.narration.game_turns import turn_title
from bot.features.land.unit_lines_field_lines import range_and_bearing, surroundings, unit_lines
from bot.features.sea.ship_lines import ship_line, wind_lines
from bot.features.sea.ship_lines_convoy import convoy_lines
from bot.maps.land.ground_fires import threatened
from bot.maps.sea.water import is_sea
from bot.ui.markup import bold
from bot.ui.queries.general import ShowMap
from bot.ui.reply import Reply
from bot.ui.reply_scene import Scene
from rules.board.positions import write_pose
from rules.board.shapes import HEIGHT, WIDTH, distance, land, placed_terrain, pose_of
from rules.board.unit_positions import on_field
from rules.combat.war_machines import Lie
from rules.core.pieces import Battery, Platform
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import series
from rules.data.weather import weather_name
from rules.parsing.names import Ref
from rules.sea.gunnery.range_and_arc import measure
from rules.sea.ships_finding import find_in_play
from rules.units.finding import find_living

NO_MAP = "This game has no map. `/game new sea` starts one that has."
FIELD_HELP = "`/game new land map:true` starts a battle with troops on a map."


@looking
def _show_map(query: ShowMap, context: Context) -> Reply:
    state = context.state
    if not state.has_chart:
        raise Refusal(f"This game has no map. {FIELD_HELP} `/game new sea` starts one at sea.")
    if query.ship and query.unit:
        raise Refusal("The map shows one piece's ranges at a time. Give `ship` or `unit`.")
    if named := query.unit or (None if is_sea(state) else query.ship):
        return _show_unit(state, named)
    ship = find_in_play(state, query.ship) if query.ship else None
    lines = list(_ranges(state, ship) if ship else _table(state))
    return Reply(
        lines,
        [why("field") if state.has_field else why("map", "arcs")],
        private=True,
        pictures={"map.png": Scene(state, ship)},
        again=ShowMap(ship.id if ship else None),
    )


def _show_unit(state: State, named: Ref) -> Reply:
    if not state.has_field:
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
    yield from unit_lines(state) if state.has_field else ()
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
