"""Which fleet the admiral brings, and when it thinks again."""

from rules.core.dice import Dice, sealed
from rules.core.orders import Order, Play
from rules.core.pieces import Ship, Side, enemy_of
from rules.core.players import COMPUTER, Question, Seat
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.record import replace
from rules.sea.fleets.limits import bought
from rules.sea.fleets.presets import PRESETS, PresetFleet, defends_harbour
from rules.sea.prices import ship_points
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import weather_name

BIG_SHARE = 0.6  # of a fleet's points in one hull
MANY = 5  # ships


class Refit(Order):
    """Take a ready-made fleet, and remember what it was chosen for."""

    sets_up = True

    fleet: str | None
    question: Question | None

    def carry_out(self, play: Play) -> None:
        try:
            PresetFleet(replacing=True, fleet=self.fleet).carry_out(play)
        except Refusal:  # that fleet cannot be had at these points
            PresetFleet(replacing=True).carry_out(play)
        if play.player == COMPUTER and (seat := play.state.seat_of(COMPUTER)):
            play.put_seat(replace(seat, ready=False))
            play.state = replace(play.state, fitted_for=self.question)


def wants_refit(state: State, seat: Seat) -> bool:
    """Only the computer does, so that two admirals cannot answer each other for ever."""
    choosing = state.kind == "sea" and not state.turn and seat.player == COMPUTER
    return choosing and state.fitted_for != _question(state, seat.side)


def refit(state: State, side: Side) -> Refit:
    question = _question(state, side)
    if state.level != "hard" or not question:
        return Refit(None, question)
    fleets = PRESETS.answers["club" if state.options.sea_prices == "on" else "written"][question]
    # Its own dice, started from what the game's have already shown to everyone.
    dice = Dice(sealed("the admiral's own", f"{state.wind} {state.current} {weather_name(state)}"))
    return Refit(fleets[dice.draw(len(fleets)) - 1], question)


def _question(state: State, side: Side) -> Question | None:
    """What its fleet must answer. Below the hard level, that is only rain."""
    if _is_silenced(state):
        return "rain"
    if state.level != "hard":
        return None
    if defends_harbour(state, side):
        return "defence"
    if side != state.defender and any(section.worth for section in state.sections.values()):
        return "harbour"
    enemies = [each for each in bought(state, enemy_of(side)) if isinstance(each, Ship)]
    if not enemies:
        return "unknown"
    hands = [u for u in state.units.values() if u.side != side and u.serves_ship]
    if sum(u.models * (-1 if u.is_gun_crew else 1) for u in hands) > 0:
        return "boarders"
    points = [ship_points(state, each) for each in enemies]
    if max(points) >= BIG_SHARE * sum(points):
        return "great-ship"
    return "swarm" if len(enemies) >= MANY else "line"


def _is_silenced(state: State) -> bool:
    gun = state.machines[WARSHIP.usual_gun]
    return bool(permission_to_shoot(state, gun, None, aboard=True).barred)
