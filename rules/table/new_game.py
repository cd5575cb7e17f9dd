"""Starts a game from a scenario, with or without its players, and sets the computer's level."""

import math
from typing import get_args

from rules.board.terrain.adding import AddTerrain
from rules.board.terrain.sections import sections_of
from rules.core.limits import LIMITS, check_number
from rules.core.options import LONGEST_CLOCK, Options
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_may_set_terms
from rules.core.pieces import Ship, Side, enemy_of
from rules.core.players import COMPUTER, Level, Player, Seat, computer_player
from rules.core.refusal import Refusal
from rules.core.scenario import Convoy, Feature, Scenario
from rules.core.state import LeagueGame, State, Weather
from rules.data.random_terrain import BATTLEFIELDS
from rules.data.sea import MERCHANTMAN, WARSHIP
from rules.data.weather import NO_OWN_WEATHER
from rules.record import replace
from rules.sea.fleets.adding import add_unarmed_ship
from rules.sea.wind import roll_wind
from rules.table.ending import points_for_burning
from rules.table.seats import take_seat, with_unique_name
from rules.table.switches import (
    CLOCK,
    SEALED_LISTS,
    HouseRules,
    RuleSet,
    options_under,
    with_settings,
)
from rules.weather.own_weather import check_weather_limits
from rules.weather.rolling import apply_weather
from rules.weather.tables import charts_of, find_condition

LEVELS: tuple[Level, ...] = get_args(Level)


class GameOpened(Event):
    pictured = "on any map"
    rules = ("seats", "victory", "sealed-dice")

    title: str
    objective: str
    points: int | None
    rounds: int | None
    targets: dict[str, int]  # what each section is worth to the attacker
    on_land: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return ("seats", "land-victory", "sealed-dice") if self.on_land else self.rules


class LevelSet(Event):
    rules = ("admiral",)

    by: str
    level: Level


class Paired(Event):
    """Both players of a challenge or league game were seated."""

    rules = ("seats",)

    players: tuple[Player, ...]


class NewGame(Order):
    """Start a game of a scenario, in place of whatever is on the table."""

    scenario: Scenario
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None
    computer: bool = False
    rules: RuleSet = "written"
    level: Level = "normal"
    side: Side | None = None  # the player's side against the computer; by default Red
    house: HouseRules | None = None
    sealed_lists: bool | None = None  # by default, as the scenario or the house rules say
    clock: int | None = None  # days for each turn, or 0 for no limit; by default likewise

    @property
    def options(self) -> Options:
        """Return the switches that the game starts with."""
        settings = dict(self.house.switches) if self.house else {}
        if self.sealed_lists is not None:
            settings[SEALED_LISTS] = "on" if self.sealed_lists else "off"
        if self.clock is not None:
            settings[CLOCK] = str(self.clock or "off")
        return with_settings(options_under(self.rules, self.scenario), settings)

    def check(self) -> None:
        """Refuse options that are out of range or do not go together."""
        if self.side and not self.computer:
            raise Refusal(
                "`side` is the one that you take against the computer. Add `opponent:computer`, "
                "or leave it out and take a seat once the game is open."
            )
        if self.rules == "club" and not self.scenario.sea:
            raise Refusal("The club rules are for battles at sea. Leave out `rules`.")
        if self.computer and self.map is False:
            raise Refusal("The computer plays only on the bot's map. Leave out `map`.")
        if self.scenario.convoy and (self.map is False or not self.scenario.sea):
            raise Refusal("A convoy sails only at sea, on the bot's map. Leave out `map`.")
        if self.scenario.sea:
            check_number("A fleet's points", self.points, WARSHIP.min_points, WARSHIP.max_points)
        check_number("An army's points", self.points, WARSHIP.min_points, LIMITS.army_points)
        check_number("The clock's days", self.clock, 0, LONGEST_CLOCK)
        for rounds in (self.rounds, self.scenario.rounds):
            check_number("The number of rounds", rounds, 1, LIMITS.rounds)
        if self.house:
            check_weather_limits(self.house.weather | self.scenario.own_weather)

    def carry_out(self, play: Play) -> None:
        self.check()
        play.state = self.empty_table()
        lay_scenario(play, self.scenario, keeps_places=self.map is not False)
        announce_game(play)

    def empty_table(self) -> State:
        """Return a game on these terms, with no weather, terrain or pieces yet."""
        scenario = self.scenario
        # The computer never agrees to stop, so a game against it needs a last round.
        rounds = self.rounds or (usual_rounds(scenario) if self.computer else scenario.rounds)
        state = State(
            kind=scenario.kind,
            scenario=replace(scenario, terrain=(), spellings=(), own_weather=NO_OWN_WEATHER),
            own_weather=scenario.own_weather,
            points=self.points,
            rounds=rounds,
            mapped=(scenario.sea or self.computer) if self.map is None else self.map,
            options=self.options,
            seats=(Seat(computer_player(scenario.kind == "land"), enemy_of(self.side or "Red")),)
            if self.computer
            else (),
            level=self.level,
        )
        return self.house.defined_in(state) if self.house else state


class OpenPaired(Order):
    """Start a challenge or league game, with both of its players seated."""

    terms: NewGame
    red: Player
    blue: Player
    league: bool = False

    def carry_out(self, play: Play) -> None:
        self.terms.carry_out(play)
        take_seat(play, self.red, "Red")
        take_seat(play, with_unique_name(play.state, self.blue), "Blue")
        play.state = replace(play.state, reserved_for=(self.red.id, self.blue.id))
        if self.league:
            play.state = replace(play.state, league=LeagueGame(tuple(play.state.sections)))
        play.tell(Paired(play.state.people()))


class SetLevel(Order):
    """Set how well the computer plays."""

    shown_in = "checklist"
    for_players = False

    level: Level

    def carry_out(self, play: Play) -> None:
        check_may_set_terms(play, "The computer's level is")
        if not (seat := play.state.seat_of(COMPUTER)):
            raise Refusal("The computer is not playing in this game.")
        if self.level == play.state.level:
            raise Refusal(f"The computer's level is already {self.level}.")
        play.state = replace(play.state, level=self.level)
        play.put_seat(replace(seat, ready=False))  # at a new level it may set up differently
        play.tell(LevelSet(play.player.name, self.level))


def usual_rounds(scenario: Scenario) -> int | None:
    """Return how long a scenario lasts when nobody can be asked. At sea it may have no limit."""
    return scenario.rounds or (None if scenario.sea else BATTLEFIELDS.rounds)


def lay_scenario(play: Play, scenario: Scenario, keeps_places: bool) -> None:
    """Add a scenario's weather, terrain and convoy to an empty table."""
    if scenario.weather:
        apply_weather(play, Weather(find_condition(charts_of(play.state), scenario.weather)))
    for feature in scenario.terrain:
        lay_feature(play, feature)
    if scenario.convoy:
        _add_convoy(play, scenario.convoy)
    if not keeps_places:
        # The players keep the terrain's positions. The bot keeps only what is near what.
        for section in list(play.state.sections.values()):
            play.change(section, pose=None)


def announce_game(play: Play) -> None:
    """Report that a game has opened, once its state is built. At sea, also roll the wind."""
    state, scenario = play.state, play.state.scenario
    assert scenario
    scoring = (section for section in state.sections.values() if section.worth)
    targets = {section.label: points_for_burning(state, section) for section in scoring}
    on_land = not scenario.sea
    play.tell(
        GameOpened(scenario.title, scenario.objective, state.points, state.rounds, targets, on_land)
    )
    if scenario.sea:
        roll_wind(play)


def _add_convoy(play: Play, convoy: Convoy) -> None:
    """Add the convoy's merchantmen. The first player to join their side commands them."""
    wanted = math.ceil((play.state.points or WARSHIP.max_points) / WARSHIP.points_a_merchantman)
    owner = next((player.id for player in play.state.players(convoy.side)), None)
    for name in convoy.ships[:wanted]:
        ship = add_unarmed_ship(play, Ship, MERCHANTMAN, name, convoy.side, owner)
        play.change(ship, masts=(WARSHIP.mast_wounds,) * ship.hull.masts)


def lay_feature(play: Play, feature: Feature) -> None:
    """Add one piece of a scenario's terrain, with the points that burning it scores."""
    order = AddTerrain(feature.kind, feature.name, feature.category, feature.length, at=feature.at)
    for section in sections_of(play.state, order.add_sections(play).piece):
        play.change(section, worth=feature.worth)
