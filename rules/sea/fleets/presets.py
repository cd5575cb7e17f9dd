"""Ready-made fleets."""

from contextlib import suppress

from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, Battery, Ship, Side
from rules.core.players import Question
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data import load
from rules.data.warship import WARSHIP
from rules.parsing.names import find, first_free, fold
from rules.record import Record, replace
from rules.sea.fleets.adding import put_to_sea
from rules.sea.fleets.corrections import scrap
from rules.sea.fleets.importing import add_line, announce
from rules.sea.fleets.limits import fleet_for, fleet_of, fleet_points, points_limit
from rules.weather.shooting import permission_to_shoot


class NamedFleet(Record):
    about: str
    designs: tuple[str, ...]
    for_harbour: bool = False


class Presets(Record):
    fleet: tuple[str, ...]
    garrison: tuple[str, ...]
    smallest: tuple[str, ...]
    dearest: float
    ready_made: int
    season: str
    names: dict[Side, tuple[str, ...]]
    fleets: dict[str, NamedFleet]
    answers: dict[str, dict[Question, tuple[str, ...]]]


PRESETS = load("presets", Presets)


class BattleLaid(Event):
    pass


class PresetFleet(Order):
    shown_in = "checklist"
    sets_up = True

    side: Side | None = None
    replacing: bool = False
    fleet: str | None = None

    def carry_out(self, play: Play) -> None:
        first, (side, owner) = not play.state.platforms, fleet_for(play, self.side)
        name = self.fleet and find(self.fleet, PRESETS.fleets, lambda name: (name,), "fleet")
        fleet = fleet_of(play.state, side, owner)
        if fleet and play.state.turn:
            raise Refusal(f"{side} has a fleet, and play has started.", remedy=Remedy.ADD_SHIP)
        if fleet and not self.replacing:
            raise Refusal(
                f"{side} already has a fleet, which a preset would replace.",
                {"Replace it": replace(self, side=side, replacing=True)},
            )
        for ship in fleet:
            scrap(play, ship)
        budget = points_limit(play.state) or WARSHIP.max_points
        if name:
            _muster_named(play, side, owner, budget, name)
        else:
            muster(play, side, owner, budget)
        put_to_sea(play, first)


class ReadyMadeBattle(Order):
    sets_up = True

    def carry_out(self, play: Play) -> None:
        if play.state.platforms:
            raise Refusal("There are ships on the table now.", remedy=Remedy.SEE_SHOTS)
        if play.state.seats:
            raise Refusal(
                "At a seated table, each player takes a fleet of their own.",
                remedy=Remedy.GET_FLEET,
            )
        for side in SIDES:
            muster(play, side, None, points_limit(play.state) or PRESETS.ready_made)
        put_to_sea(play, first=True)
        play.tell(BattleLaid())


def muster(play: Play, side: Side, owner: str | None, budget: int) -> None:
    known = set(play.state.platforms)
    usual = PRESETS.garrison if side == play.state.defender else PRESETS.fleet
    for designs, dearest in ((usual * 2, PRESETS.dearest), (PRESETS.smallest, 1)):
        state = play.state
        for design in designs:
            most = fleet_points(state, side, owner) + dearest * budget
            state = _buy(play, state, design, side, owner, min(budget, most))
        if fleet_points(state, side, owner) >= WARSHIP.min_points:
            play.state = state
            announce(play, side, owner, known)
            return
    raise Refusal("No preset fleet fits on this table. Remove some ships.", remedy=Remedy.ADD_SHIP)


def defends_harbour(state: State, side: Side) -> bool:
    return bool(side == state.defender and state.scenario and state.scenario.batteries)


def _muster_named(play: Play, side: Side, owner: str | None, budget: int, name: str) -> None:
    if PRESETS.fleets[name].for_harbour and not defends_harbour(play.state, side):
        raise Refusal(f"Only a harbour's defender may take the {name}.", remedy=Remedy.GET_FLEET)
    known = set(play.state.platforms)
    for design in PRESETS.fleets[name].designs:
        while (state := _buy(play, play.state, design, side, owner, budget)) is not play.state:
            play.state = state
    if fleet_points(play.state, side, owner) < WARSHIP.min_points:
        raise Refusal(
            f"The {name} fleet has too few ships that {budget} points can buy and that can fire "
            "in this weather. Choose another.",
            remedy=Remedy.GET_FLEET,
        )
    announce(play, side, owner, known)


def _buy(
    play: Play, state: State, design: str, side: Side, owner: str | None, most: float
) -> State:
    """The game with this design added, if it is legal, affordable and of use in this weather."""
    trial = Play(state, play.dice, play.player, play.manager)
    with suppress(Refusal):
        add_line(trial, design.format(_ship_name(state, side)), side, owner)
        if fleet_points(trial.state, side, owner) <= most and _can_fire(trial.state):
            return trial.state
    return state


def _can_fire(state: State) -> bool:
    """Whether the newest ship's guns work in today's weather."""
    *_, ship = state.platforms.values()
    machines = (state.machines[gun.machine] for gun in ship.guns)
    return not any(
        permission_to_shoot(state, m, None, isinstance(ship, Ship)).barred for m in machines
    )


def _ship_name(state: State, side: Side) -> str:
    # A pair of batteries has the name and a number.
    taken = {
        fold(s.name.rpartition(" ")[0] if isinstance(s, Battery) else s.name)
        for s in state.platforms.values()
    }
    return first_free(PRESETS.names[side], taken)
