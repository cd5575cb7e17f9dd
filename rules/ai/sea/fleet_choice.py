"""Chooses the computer's fleet, and chooses again when the weather or the enemy's fleet changes."""

from rules.core.dice import Dice, sealed
from rules.core.orders import Event, Order, Play
from rules.core.permissions import side_of
from rules.core.pieces import Ship, Side, enemy_of
from rules.core.players import COMPUTER, FleetMatchup, Seat
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.data.club_rules import CLUB
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.fleets.presets import PRESETS, PresetFleet, defends_harbour
from rules.sea.prices import ship_points
from rules.units.prices import scale_for_quality
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import weather_name

GREAT_SHIP_SHARE = 0.6  # a fleet with this share of its points in one hull is a "great-ship"
# A fleet that costs more than this for each hand is easy to board. A good fighter is several hands.
POINTS_A_HAND = 15
SWARM_SIZE = 5  # a fleet with this many ships is a "swarm"


class Refit(Order):
    """Takes a preset fleet, and records the requirements that it was chosen to meet."""

    sets_up = True

    fleet: str | None
    question: FleetMatchup | None

    def carry_out(self, play: Play) -> None:
        try:
            PresetFleet(replacing=True, fleet=self.fleet).carry_out(play)
        except Refusal:  # that fleet cannot be had at these points
            _take_usual_preset(play)
        if play.player == COMPUTER and (seat := play.state.seat_of(COMPUTER)):
            play.put_seat(replace(seat, ready=False))
            play.state = replace(play.state, computer_may_reinforce=False, fitted_for=self.question)


class NoShipsBought(Event):
    """The computer had no points, or no room, to reinforce a campaign's fleet."""

    secrecy = "lists"
    rules = ("campaigns",)


def _take_usual_preset(play: Play) -> None:
    try:
        PresetFleet(replacing=True).carry_out(play)
    except Refusal:
        if not play.state.has_survivors:
            raise
        play.tell(NoShipsBought(), *play.state.in_play(side_of(play)))


def wants_refit(state: State, seat: Seat) -> bool:
    """Return whether the fleet was chosen for requirements that have since changed.

    Only the computer's own seat refits, so that two automatic players cannot counter each other for
    ever. Once sealed lists are shown, its fleet is fixed like any other.
    """
    choosing = state.kind == "sea" and not state.turn and seat.player == COMPUTER
    is_free = choosing and not state.forces_are_fixed
    return is_free and (
        state.computer_may_reinforce or state.fitted_for != _fleet_requirements(state, seat.side)
    )


def choose_fleet(state: State, side: Side) -> Refit:
    """Return the order that gives this side a preset fleet suited to the game."""
    requirements = _fleet_requirements(state, side)
    if state.level != "hard" or not requirements:
        return Refit(None, requirements)
    fleets = PRESETS.answers["club" if state.options.sea_prices == "on" else "written"][
        requirements
    ]
    # The computer must not see the game's dice, so it seeds its own from public facts.
    dice = Dice(sealed("the admiral's own", f"{state.wind} {state.current} {weather_name(state)}"))
    return Refit(fleets[dice.draw(len(fleets)) - 1], requirements)


def _fleet_requirements(state: State, side: Side) -> FleetMatchup | None:
    """Return what the fleet must cope with: rain, and at the hard level the enemy and scenario."""
    if _weather_stops_guns(state):
        return "rain"
    if state.level != "hard":
        return None
    if defends_harbour(state, side):
        return "defence"
    if side != state.defender and any(section.worth for section in state.sections.values()):
        return "batteries" if state.batteries else "harbour"
    enemies = [piece for piece in ships_bought_by(state, enemy_of(side)) if isinstance(piece, Ship)]
    if not enemies:
        return "unknown"
    enemy_crews = [unit for unit in state.units.values() if unit.side != side and unit.serves_ship]
    points = [ship_points(state, enemy) for enemy in enemies]
    is_mostly_squads = sum(one.models * (-1 if one.is_gun_crew else 1) for one in enemy_crews) > 0
    if _weather_shortens_range(state):  # fast ships can then board before guns do much
        hands = sum(scale_for_quality(unit.models, unit) for unit in enemy_crews)
        is_easy_to_board = not is_mostly_squads and hands * POINTS_A_HAND < sum(points)
        return "few-hands-in-fog" if is_easy_to_board else "fog"
    if is_mostly_squads:
        return "boarders"
    if max(points) >= GREAT_SHIP_SHARE * sum(points):
        return "great-ship"
    return "swarm" if len(enemies) >= SWARM_SIZE else "line"


def _weather_shortens_range(state: State) -> bool:
    gun = state.machines[WARSHIP.usual_gun]
    return permission_to_shoot(state, gun, None, aboard=True).reach < CLUB.range


def _weather_stops_guns(state: State) -> bool:
    gun = state.machines[WARSHIP.usual_gun]
    return bool(permission_to_shoot(state, gun, None, aboard=True).barred)
