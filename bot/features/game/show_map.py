"""Handles `/map`, which gives a picture of the table and the same in words."""

from collections import defaultdict
from collections.abc import Iterator

from bot.features.context import Context, answer_from_state
from bot.features.fire.handlers import section_line
from bot.features.land.map_lines import range_and_bearing, surroundings_lines, unit_position_lines
from bot.features.sea.ship_lines import convoy_lines, ship_line, wind_lines
from bot.maps.alt_text import quarters_sentence
from bot.maps.hidden_zones import hidden_zone_sentences, unseen_sides
from bot.maps.land.ground import sections_at_risk
from bot.maps.land.marks import mark_words
from bot.maps.land.spells import spell_sentences
from bot.maps.land.units import wrecks
from bot.maps.sea.water import is_sea_map
from bot.ui.markup import bold
from bot.ui.narration import turn_title, why_button
from bot.ui.queries.general import ShowMap
from bot.ui.reply import Button, Reply, Scene
from rules.board.positions import write_pose
from rules.board.shapes import HEIGHT, WIDTH, distance, land_shapes, placed_terrain, pose_of
from rules.board.unit_positions import as_placed_on_map, land_unit_tags
from rules.combat.war_machines import TargetGeometry
from rules.core.characters import units_on_land
from rules.core.pieces import Battery, Platform
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, join_words
from rules.parsing.names import Ref
from rules.sea.gunnery.range_and_arc import measure_from_gun
from rules.sea.ships import find_in_play
from rules.units.finding import find_living
from rules.weather.tables import weather_name

NO_MAP = "This game has no map. `/game new sea` starts one that has."
LAND_MAP_HELP = "`/game new land map:true` starts a battle with troops on a map."


@answer_from_state
def _show_map(query: ShowMap, context: Context) -> Reply:
    state = context.state
    if not state.can_be_drawn:
        raise Refusal(f"This game has no map. {LAND_MAP_HELP} `/game new sea` starts one at sea.")
    if query.ship and query.unit:
        raise Refusal("The map shows one piece's ranges at a time. Give `ship` or `unit`.")
    if named := query.unit or (None if is_sea_map(state) else query.ship):
        return _unit_map_reply(state, named)
    ship = find_in_play(state, query.ship) if query.ship else None
    if ship:
        _check_not_hidden(state, ship)
    buttons = [why_button("field") if state.has_land_map else why_button("map", "arcs")]
    lines = list(_range_lines(state, ship) if ship else _heading_lines(state))
    if not query.in_words:
        buttons.append(Button("Positions", ShowMap()))
    elif not ship:
        lines += _position_lines(state)
    return Reply(
        lines,
        buttons,
        private=True,
        pictures={"map.png": Scene(state, ship)},
        again=ShowMap(ship.id if ship else None),
    )


def _check_not_hidden(state: State, piece: Platform | Unit) -> None:
    if piece.side in unseen_sides(state):
        raise Refusal(
            f"{piece.side}'s deployment is hidden until the battle begins. `/map` shows the rest."
        )


def _unit_map_reply(state: State, named: Ref) -> Reply:
    if not state.has_land_map:
        raise Refusal(f"This map has no troops on it. {LAND_MAP_HELP}")
    unit = find_living(state, named)
    _check_not_hidden(state, unit)
    if not (placed := as_placed_on_map(state, unit)):
        raise Refusal(f"{unit.name} is not on the map.", remedy=Remedy.DEPLOY_UNIT)
    return Reply(
        list(surroundings_lines(state, placed)),
        [why_button("field")],
        private=True,
        pictures={"map.png": Scene(state, unit)},
        again=ShowMap(unit=unit.id),
    )


def _heading_lines(state: State) -> Iterator[str]:
    yield f"{bold(turn_title(state))}. {weather_name(state)}."
    yield from wind_lines(state)
    yield from convoy_lines(state)
    yield from hidden_zone_sentences(state)


def _position_lines(state: State) -> Iterator[str]:
    """Yield everything on the map in words, for a reader who cannot use the picture."""
    for ship in state.platforms.values():
        if ship.pose and not ship.has_left:
            yield f"• {ship_line(ship)}, at {write_pose(ship.pose)}."
    if state.has_land_map:
        yield from unit_position_lines(state)
        yield from _land_mark_lines(state)
    for section in placed_terrain(state):
        yield f"• {section_line(state, section)}"
    if at_risk := sections_at_risk(state):
        yield f"May catch fire next: {join_words(section.label for section in at_risk)}."
    if shores := [shape.bounds for shape in land_shapes(state)]:
        spans = ("{:.0f}, {:.0f} to {:.0f}, {:.0f}".format(*bounds) for bounds in shores)
        yield f"Land lies within: {'; '.join(spans)}."
    yield f"Positions are inches east and north, on a table {WIDTH:g} by {HEIGHT:g}."


def _land_mark_lines(state: State) -> Iterator[str]:
    """Yield the wrecked machines, the command models, the spells and who holds each quarter."""
    tags = land_unit_tags(state)
    for machine, pose in wrecks(state):
        yield f"• {machine.name}: {machine.machine_lost}, at {write_pose(pose)}."
    marked: dict[str, list[str]] = defaultdict(list)
    for unit in units_on_land(state):
        for words in mark_words(unit) if as_placed_on_map(state, unit) else ():
            marked[words].append(tags[unit.id])
    if marked:
        yield " ".join(f"{capitalise(words)}: {', '.join(who)}." for words, who in marked.items())
    yield from spell_sentences(state)
    yield from quarters_sentence(state)


def _range_lines(state: State, ship: Platform) -> Iterator[str]:
    """Yield a ship's position, and then its range and bearing to every other, nearest first."""
    yield f"{bold(ship_line(ship))}, at {write_pose(pose_of(ship))}."
    others = (other for other in state.in_play() if other.id != ship.id and other.pose)
    for other in sorted(others, key=lambda other: distance(ship, other)):
        arcs = (
            f"; {_arcs_text(state, ship, other)}" if other.side != ship.side and ship.guns else ""
        )
        yield f"• {other.label}: {range_and_bearing(ship, other)}{arcs}."


def _arcs_text(state: State, ship: Platform, target: Platform) -> str:
    """Write which of a ship's arcs a target is in, or why the nearest gun cannot bear."""
    measured = [
        (gun, measure_from_gun(state, ship, index, target)) for index, gun in enumerate(ship.guns)
    ]
    if bearing := dict.fromkeys(
        gun.facing for gun, geometry in measured if isinstance(geometry, TargetGeometry)
    ):
        return "in sight" if isinstance(ship, Battery) else f"in the {join_words(bearing)} arc"
    return min(
        (geometry for _, geometry in measured if not isinstance(geometry, TargetGeometry)),
        key=lambda miss: miss.margin,
    ).reason
