"""Describes a map or a replay in words, for those who cannot see the picture."""

from collections.abc import Iterator

from bot.maps.hidden_zones import hidden_zone_sentences
from bot.maps.land.marks import mark_words
from bot.maps.land.overlays import unit_ranges
from bot.maps.land.spells import spell_sentences
from bot.maps.land.units import wrecks
from bot.maps.sea.water import is_sea_map
from bot.ui.narration import turn_title, unit_condition
from bot.ui.reply import Animation, Picture, Scene
from rules.board.geometry import bearing_to
from rules.board.shapes import HEIGHT, WIDTH, distance, placed_terrain, pose_of
from rules.board.unit_positions import as_placed_on_map, land_unit_tags
from rules.core.characters import units_on_land
from rules.core.pieces import Platform, Pose, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, inches, join_words
from rules.land.table_quarters import held_quarters
from rules.weather.tables import weather_name

MOST_CHARACTERS = 1024  # Discord's limit

# The table in ninths, from its south-west corner.
REGIONS = (
    ("south-west", "south", "south-east"),
    ("west", "centre", "east"),
    ("north-west", "north", "north-east"),
)
HEADINGS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)


def alt_text(picture: Picture) -> str:
    """Describe a picture within Discord's limit, dropping names and then the last sentences."""
    scene, opening = Scene(picture.state) if isinstance(picture, Animation) else picture, []
    if isinstance(picture, Animation):
        rounds = count(picture.state.round, "round")
        opening = [f"An animated replay of {rounds} of moves, shots and fires. Its last frame:"]
    whole = " ".join((*opening, *_sentences(scene, brief=False)))
    if len(whole) <= MOST_CHARACTERS:
        return whole
    text = " ".join((*opening, *_sentences(scene, brief=True)))
    if len(text) <= MOST_CHARACTERS:
        return text
    last_full_stop = text.rindex(". ", 0, MOST_CHARACTERS - 2)
    return f"{text[:last_full_stop]}. …"


def _sentences(scene: Scene, brief: bool) -> Iterator[str]:
    state, terrain = scene.state, placed_terrain(scene.state)
    yield f"{'Sea chart' if is_sea_map(state) else 'Map of the battlefield'}. {turn_title(state)}."
    yield from _describe_focus(scene)
    yield from hidden_zone_sentences(state)
    flows = (("wind", state.wind), ("current", state.current))
    weather = (
        weather_name(state),
        *(f"{name} to the {direction}" for name, direction in flows if direction),
    )
    yield f"Weather: {', '.join(weather)}."
    if state.convoy:
        yield f"{state.convoy.side}'s convoy is bound for the {state.convoy.edge} edge."
    if fires := [section.label for section in terrain if section.fire == "burning"]:
        named = [*fires[:3], f"{len(fires) - 3} more"] if brief and len(fires) > 3 else fires
        yield f"On fire: {join_words(named)}."
    yield from spell_sentences(state)
    for ship in state.in_play():
        if ship.pose:
            yield _describe_ship_briefly(ship) if brief else _describe_ship(state, ship)
    yield from _describe_units(scene, brief)
    for machine, pose in wrecks(state):
        yield f"{machine.name}: {machine.machine_lost}, in the {_region(pose)}."
    yield from quarters_sentence(state)
    for wreck in state.platforms.values():
        if wreck.fate and wreck.pose:
            yield f"{wreck.tag if brief else wreck.label}: {wreck.fate}."
    for section in terrain:
        burnt = ", burnt out" if section.fire == "burnt" else ""
        yield f"{section.label}: {_region(pose_of(section))}{burnt}."


def _describe_focus(scene: Scene) -> Iterator[str]:
    """Yield sentences about the move or the arc that the picture shows, if it shows one."""
    if (piece := scene.start) and piece.pose:
        start = _region(piece.pose)
        yield f"A preview of {piece.side}'s move with {piece.label}, from the {start}."
    marked = scene.selected
    if marked and (
        as_placed_on_map(scene.state, marked) if isinstance(marked, Unit) else marked.pose
    ):
        yield f"A gold outline marks {marked.name}."
    if isinstance(unit := scene.focus, Unit):
        ranges = join_words(reach.words for reach in unit_ranges(scene.state, unit))
        yield f"It shows the arc of {unit.name}{f': {ranges}' if ranges else ''}."
    elif scene.focus:
        yield f"It shows the arcs of fire of {scene.focus.label}."


def _describe_units(scene: Scene, brief: bool) -> Iterator[str]:
    """Yield a sentence for each unit. If one is the focus, the nearest to it come first."""
    state, names = scene.state, land_unit_tags(scene.state)
    focus = as_placed_on_map(state, scene.focus) if isinstance(scene.focus, Unit) else None
    units = [placed for unit in units_on_land(state) if (placed := as_placed_on_map(state, unit))]
    if focus:
        units.sort(key=lambda unit: (unit.id != focus.id, distance(focus, unit)))
    for unit in units:
        pose, tag = pose_of(unit), names[unit.id]
        where = _region(pose) if brief else f"in the {_region(pose)}"
        if focus and unit.id != focus.id:
            direction = _compass_point(bearing_to(pose_of(focus).centre, pose.centre))
            where = f"{inches(distance(focus, unit))} to the {direction}"
        if brief:
            states = ["fleeing"] * unit.fleeing + ["fighting"] * bool(unit.contacts)
            yield f"{tag}: {', '.join((str(unit.models), where, *states))}."
        else:
            facing = f"facing {_compass_point(pose.heading)}"
            parts = (unit_condition(state, unit), *mark_words(unit), where, facing)
            yield f"{tag} {unit.name}: {', '.join(parts)}."


def quarters_sentence(state: State) -> Iterator[str]:
    """Yield a sentence that says who holds each table quarter, if any is held."""
    if held := held_quarters(state):
        holders = (f"the {quarter} by {side}" for quarter, side in held.items())
        yield f"Table quarters held: {join_words(holders)}."


def _compass_point(bearing: float) -> str:
    return HEADINGS[round(bearing / 45) % 8]


def _describe_ship(state: State, ship: Platform) -> str:
    pose, allies = pose_of(ship), state.players(ship.side)
    owner = None
    if len(allies) > 1:
        owner = next((player.name for player in allies if player.id == ship.owner), None)
    parts = [
        f"{owner}'s {ship.rating} for {ship.side}" if owner else f"{ship.side} {ship.rating}",
        f"{ship.wounds}/{ship.hull.wounds} wounds",
        *ship.states,
        f"in the {_region(pose)}",
    ]
    if isinstance(ship, Ship):
        parts.append(f"heading {_compass_point(pose.heading)}")
    return f"{ship.label}: {', '.join(parts)}."


def _describe_ship_briefly(ship: Platform) -> str:
    parts = (f"{ship.wounds}/{ship.hull.wounds}", *ship.states, _region(pose_of(ship)))
    return f"{ship.tag}: {', '.join(parts)}."


def _region(pose: Pose) -> str:
    row, column = (min(2, max(0, int(3 * part))) for part in (pose.y / HEIGHT, pose.x / WIDTH))
    return REGIONS[row][column]
