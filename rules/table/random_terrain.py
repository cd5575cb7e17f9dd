"""Lays random terrain: a whole battlefield on land, or islands and reefs at sea."""

from shapely import Polygon

from rules.board.free_space import Blocker, blockers_for, deployment_zone_of, nearest_free_pose
from rules.board.shapes import TABLE, Placed, footprint, inner_footprint, placed_terrain, pose_of
from rules.board.terrain.adding import AddTerrain
from rules.board.terrain.random_battlefield import BattlefieldPlan, PlannedTerrain
from rules.board.terrain.random_islands import plan_islands, plan_reefs
from rules.board.terrain.random_layout import LayoutRandom
from rules.board.terrain.sections import add_terrain_piece, is_island_or_reef, taken_names
from rules.board.unit_positions import place_unit, placed_units
from rules.combat.contact import disengage
from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_still_setting_up
from rules.core.pieces import SIDES, Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.data.random_terrain import BATTLEFIELDS, THEMES
from rules.land.scouting import is_out_scouting
from rules.parsing.names import find_key, first_free_name, fold_name
from rules.record import replace
from rules.sea.fleets.deployment import sea_deployment_zone

MOST_SECTIONS = 30  # the most sections of terrain that any theme lays


class BattlefieldLaid(Event):
    pictured = "on any map"
    rules = ("random-terrain",)

    theme: str
    kinds: tuple[str, ...]  # the kind of each new piece
    replaced: int = 0  # how many old pieces were removed
    moved: tuple[str, ...] = ()  # the units that were moved off the new terrain
    to_copy: bool = False  # the players must copy it to their own map


class IslandsLaid(Event):
    pictured = "on any map"
    rules = ("random-terrain",)

    islands: int
    reefs: int = 0


class RandomTerrain(Order):
    """Replace the terrain with a random layout that is fair to both sides."""

    shown_in = "checklist"
    sets_up = True
    sees_own_secrets = False

    theme: str | None = None

    def carry_out(self, play: Play) -> None:
        check_still_setting_up(play, "The battlefield is")
        if refusal := why_not_random_terrain(play.state):
            raise refusal
        if play.state.kind != "sea":
            _lay_battlefield(play, self._possible_themes(play.state))
        elif self.theme:
            raise Refusal("A theme is for a battle on land. At sea, leave it out to get islands.")
        else:
            _lay_islands(play)

    def _possible_themes(self, state: State) -> list[str]:
        """Return the theme that was asked for, or else the themes that suit the season."""
        if self.theme:
            spellings = {name: theme.spellings for name, theme in THEMES.items()}
            return [find_key(self.theme, spellings, "theme")]
        season = state.weather.season if state.weather else None
        return [name for name, theme in THEMES.items() if season in theme.seasons] or list(THEMES)


def why_not_random_terrain(state: State) -> Refusal | None:
    """Return the refusal that random terrain would meet in this game, or None if it may be laid."""
    scoring = [section for section in state.sections.values() if section.worth]
    if state.kind == "sea" and not state.mapped:
        return Refusal("This game has no map to put islands on.", remedy=Remedy.NEW_SEA_GAME)
    if state.kind == "sea" and (scoring or state.defender):
        return Refusal(
            "This battle is fought over its own coast, so that stays.", remedy=Remedy.NEW_SEA_GAME
        )
    if not all(section.pose for section in scoring):
        return Refusal(
            f"This game keeps no place for {scoring[0].piece}, so I cannot lay terrain around it.",
            remedy=Remedy.NEW_FIELD,
        )
    return None


def replaceable_sections(state: State) -> list[Section]:
    """Return the sections that a random battlefield replaces.

    A piece is kept if it scores, or if fire can spread from it to one that scores.
    """
    sections = state.sections
    kept = {
        section.piece
        for section in sections.values()
        if section.worth or any(sections[near].worth for near in section.near)
    }
    return [section for section in sections.values() if section.piece not in kept]


def _lay_islands(play: Play) -> None:
    kept = sum(
        not (section.pose and is_island_or_reef(section))
        for section in play.state.sections.values()
    )
    check_game_limit(
        "sections of terrain", kept + sum(map(len, BATTLEFIELDS.sea.reefs)), LIMITS.sections
    )
    for section in filter(is_island_or_reef, placed_terrain(play.state)):
        play.remove(section)
    state, chance = play.state, LayoutRandom(play.dice)
    assert state.scenario
    pieces: list[Placed] = [*state.platforms.values(), *placed_terrain(state)]
    shapes = [footprint(piece) for piece in pieces if piece.pose]
    zones = [sea_deployment_zone(state, side) for side in SIDES]
    land = plan_islands(chance, zones, shapes)
    play.state = replace(state, scenario=replace(state.scenario, land=land))
    new_reefs = list(plan_reefs(chance, zones, [*shapes, *map(Polygon, land)]))
    for name, length, pose in new_reefs:
        name = _unused_name(play.state, name)
        play.change(add_terrain_piece(play, "reef", name, "fireproof", length)[0], pose=pose)
    play.tell(IslandsLaid(len(land), len(new_reefs)))


def _lay_battlefield(play: Play, themes: list[str]) -> None:
    old, deployed = replaceable_sections(play.state), placed_units(play.state)
    kept = len(play.state.sections) - len(old)
    check_game_limit("sections of terrain", kept + MOST_SECTIONS, LIMITS.sections)
    for section in old:
        play.remove(section)
    chance = LayoutRandom(play.dice)
    theme = chance.pick(themes)
    pieces = BattlefieldPlan(play.state, THEMES[theme], chance).pieces
    # Terrain cannot be laid on top of a unit, so the units are lifted and then put back.
    for unit in deployed:
        play.change(unit, front=None)
    laid = {_add_planned(play, planned).piece for planned in pieces}
    for unit in deployed:
        play.change(unit, front=unit.front)
    new = [section for section in play.state.sections.values() if section.piece in laid]
    moved = make_way_for_terrain(play, new)
    play.state = replace(play.state, theme=theme)
    kinds = tuple(planned.kind for planned in pieces)
    replaced = len({section.piece for section in old})
    play.tell(BattlefieldLaid(theme, kinds, replaced, moved, not play.state.has_land_map))


def make_way_for_terrain(play: Play, new: list[Section]) -> tuple[str, ...]:
    """Move the units that new terrain covers, unless it is a hill, and return their names."""
    rough = [Blocker(section) for section in new if section.kind not in FIELD.ground.high]
    covered = [
        unit
        for unit in placed_units(play.state)
        if any(bar.stops(inner_footprint(unit)) for bar in rough)
        and (play.state.is_open or not is_out_scouting(play.state, unit))  # see `recall_scouts`
    ]
    return tuple(unit.name for unit in covered if _move_off_terrain(play, unit, rough))


def _add_planned(play: Play, planned: PlannedTerrain) -> Section:
    name = _unused_name(play.state, planned.name)
    at, heading = f"{planned.pose.x:.2f},{planned.pose.y:.2f}", f"{planned.pose.heading:.2f}"
    order = AddTerrain(planned.kind, name, length=planned.length, at=at, heading=heading)
    return order.add_sections(play)


def _unused_name(state: State, name: str) -> str:
    return first_free_name([name], {fold_name(taken) for taken in taken_names(state)})


def _move_off_terrain(play: Play, unit: Unit, rough: list[Blocker]) -> bool:
    """Move a unit to the nearest place clear of the new terrain, and return whether it moved.

    If there is no such place, it only moves off what it cannot stand on. If even that fails, it is
    taken off the map.
    """
    pose, own_zone = pose_of(unit), deployment_zone_of(play.state, unit.side)
    within = own_zone if own_zone.covers(inner_footprint(unit)) and not play.state.turn else TABLE
    obstacles = blockers_for(play.state, unit)
    new_pose = nearest_free_pose(unit, pose, [*obstacles, *rough], within)
    new_pose = new_pose or nearest_free_pose(unit, pose, obstacles, within)
    if new_pose == pose:
        return False
    disengage(play, unit)
    if new_pose:
        place_unit(play, unit, new_pose)
    else:
        play.change(unit, front=None)
    return True
