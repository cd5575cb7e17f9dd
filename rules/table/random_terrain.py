"""The order that lays a whole battlefield by chance."""

from shapely import Polygon

from rules.board.free_space import Bar, bars, nearest_room, zone_of
from rules.board.shapes import TABLE, Placed, footprint, placed_terrain, pose_of, solid
from rules.board.terrain.adding import AddTerrain
from rules.board.terrain.random_battlefield import Landscape, Plot
from rules.board.terrain.random_islands import reefs, seascape
from rules.board.terrain.random_layout import Chance
from rules.board.terrain.sections import is_hazard, lay, taken_names
from rules.board.unit_positions import placed_units, put_down
from rules.combat.contact import disengage
from rules.core.limits import LIMITS, check_room
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_set_up
from rules.core.pieces import SIDES, Section
from rules.core.players import COMPUTER
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.battlefields import BATTLEFIELDS, THEMES
from rules.data.field import FIELD
from rules.land.army import army_of
from rules.land.deployment import draw_up
from rules.parsing.names import find_key, first_free, fold
from rules.record import replace
from rules.sea.fleets.deployment import zone

MOST_SECTIONS = 30  # that any theme lays


class BattlefieldLaid(Event):
    pictured = "on any map"
    rules = ("random-terrain",)

    theme: str
    kinds: tuple[str, ...]  # of each piece
    replaced: int = 0  # pieces
    moved: tuple[str, ...] = ()
    to_copy: bool = False  # the players keep a map of their own


class IslandsLaid(Event):
    pictured = "on any map"
    rules = ("random-terrain",)

    islands: int
    reefs: int = 0


class RandomTerrain(Order):
    shown_in = "checklist"
    sets_up = True

    theme: str | None = None

    def carry_out(self, play: Play) -> None:
        check_set_up(play, "The battlefield is")
        if fault := why_not_random(play.state):
            raise fault
        if play.state.kind != "sea":
            _lay_land(play, self._themes(play.state))
        elif self.theme:
            raise Refusal("A theme is for a battle on land. At sea, leave it out to get islands.")
        else:
            _lay_sea(play)

    def _themes(self, state: State) -> list[str]:
        """The one that was asked for, or else those that suit the season."""
        if self.theme:
            spellings = {name: theme.spellings for name, theme in THEMES.items()}
            return [find_key(self.theme, spellings, "theme")]
        season = state.weather.season if state.weather else None
        return [name for name, theme in THEMES.items() if season in theme.seasons] or list(THEMES)


def why_not_random(state: State) -> Refusal | None:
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


def replaceable(state: State) -> list[Section]:
    """All the terrain but what scores, and the pieces that can carry a fire to that."""
    sections = state.sections
    kept = {
        each.piece
        for each in sections.values()
        if each.worth or any(sections[near].worth for near in each.near)
    }
    return [each for each in sections.values() if each.piece not in kept]


def _lay_sea(play: Play) -> None:
    kept = sum(not (each.pose and is_hazard(each)) for each in play.state.sections.values())
    check_room("sections of terrain", kept + sum(map(len, BATTLEFIELDS.sea.reefs)), LIMITS.sections)
    for section in filter(is_hazard, placed_terrain(play.state)):
        play.remove(section)
    state, chance = play.state, Chance(play.dice)
    assert state.scenario
    pieces: list[Placed] = [*state.platforms.values(), *placed_terrain(state)]
    shapes = [footprint(piece) for piece in pieces if piece.pose]
    zones = [zone(state, side) for side in SIDES]
    land = seascape(chance, zones, shapes)
    play.state = replace(state, scenario=replace(state.scenario, land=land))
    found = list(reefs(chance, zones, [*shapes, *map(Polygon, land)]))
    for name, length, pose in found:
        name = first_free([name], set(map(fold, taken_names(play.state))))
        play.change(lay(play, "reef", name, "fireproof", length)[0], pose=pose)
    play.tell(IslandsLaid(len(land), len(found)))


def _lay_land(play: Play, themes: list[str]) -> None:
    old, standing = replaceable(play.state), placed_units(play.state)
    kept = len(play.state.sections) - len(old)
    check_room("sections of terrain", kept + MOST_SECTIONS, LIMITS.sections)
    for section in old:
        play.remove(section)
    chance = Chance(play.dice)
    theme = chance.pick(themes)
    plots = Landscape(play.state, THEMES[theme], chance).plots
    for unit in standing:  # or terrain could not be laid where they are
        play.change(unit, front=None)
    laid = {_lay(play, plot).piece for plot in plots}
    for unit in standing:
        play.change(unit, front=unit.front)
    new = [each for each in play.state.sections.values() if each.piece in laid]
    rough = [Bar(each) for each in new if each.kind not in FIELD.ground.high]
    _redeploy_computer(play)
    covered = [u for u in placed_units(play.state) if any(bar.stops(solid(u)) for bar in rough)]
    moved = tuple(unit.name for unit in covered if _step_aside(play, unit, rough))
    play.state = replace(play.state, theme=theme)
    kinds, replaced = tuple(plot.kind for plot in plots), len({each.piece for each in old})
    play.tell(BattlefieldLaid(theme, kinds, replaced, moved, not play.state.has_land_map))


def _lay(play: Play, plot: Plot) -> Section:
    name = first_free([plot.name], set(map(fold, taken_names(play.state))))
    at, heading = f"{plot.pose.x:.2f},{plot.pose.y:.2f}", f"{plot.pose.heading:.2f}"
    return AddTerrain(plot.kind, name, length=plot.length, at=at, heading=heading).lay(play)


def _step_aside(play: Play, unit: Unit, rough: list[Bar]) -> bool:
    """Off the new terrain, or in a crowd off what it cannot stand on. Says whether it moved."""
    pose, home = pose_of(unit), zone_of(play.state, unit.side)
    within = home if home.covers(solid(unit)) and not play.state.turn else TABLE
    among = bars(play.state, unit)
    room = nearest_room(unit, pose, [*among, *rough], within)
    room = room or nearest_room(unit, pose, among, within)
    if room == pose:
        return False
    disengage(play, unit)
    if room:
        put_down(play, unit, room)
    else:
        play.change(unit, front=None)
    return True


def _redeploy_computer(play: Play) -> None:
    """It was ready before the ground was, and would otherwise never get its hill."""
    if (seat := play.state.seat_of(COMPUTER)) and not play.state.turn:
        army = army_of(play.state, seat.side, COMPUTER.id)
        draw_up(play, seat.side, [unit for unit in army if unit.pose])
