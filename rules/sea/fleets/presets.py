"""Ready-made fleets, bought from the designs in preset_fleets.toml."""

from contextlib import suppress

from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, Battery, Ship, Side
from rules.core.players import FleetMatchup
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import number
from rules.data import load
from rules.data.sea import WARSHIP
from rules.parsing.names import find, first_free_name, fold_name
from rules.record import Record, replace
from rules.sea.fleets.adding import roll_wind_and_warn_of_weather
from rules.sea.fleets.corrections import delete_ship
from rules.sea.fleets.importing import add_list_entry, report_fleet
from rules.sea.fleets.limits import (
    check_points,
    fleet_of,
    fleet_points,
    least_points,
    new_ships,
    points_left,
    points_limit,
    side_and_owner_for,
)
from rules.weather.shooting import permission_to_shoot


class NamedFleet(Record):
    """A preset fleet that players can ask for by name."""

    about: str
    designs: tuple[str, ...]
    for_harbour: bool = False
    dearest: float = 1


class Presets(Record):
    """The contents of preset_fleets.toml, whose comments explain each field."""

    fleet: tuple[str, ...]
    garrison: tuple[str, ...]
    smallest: tuple[str, ...]
    dearest: float
    ready_made: int
    season: str
    names: dict[Side, tuple[str, ...]]
    fleets: dict[str, NamedFleet]
    answers: dict[str, dict[FleetMatchup, tuple[str, ...]]]


PRESETS = load("preset_fleets", Presets)


class ReadyMadeBattleSetUp(Event):
    """Both sides were given preset fleets for a ready-made battle."""

    secrecy = "lists"


class PresetFleet(Order):
    """Buy a player the default preset fleet, or a named one."""

    shown_in = "checklist"
    sets_up = True

    side: Side | None = None
    replacing: bool = False
    fleet: str | None = None

    def carry_out(self, play: Play) -> None:
        is_first_ship = not play.state.platforms
        side, owner = side_and_owner_for(play, self.side)
        name = self.fleet and find(self.fleet, PRESETS.fleets, lambda name: (name,), "fleet")
        fleet = new_ships(play.state, side, owner)
        if fleet_of(play.state, side, owner) and play.state.turn:
            raise Refusal(f"{side} has a fleet, and play has started.", remedy=Remedy.ADD_SHIP)
        if fleet and not self.replacing:
            has = "reinforcements" if play.state.has_survivors else "a fleet"
            raise Refusal(
                f"{side} already has {has}, which a preset would replace.",
                {"Replace it": replace(self, side=side, replacing=True)},
            )
        for ship in fleet:
            delete_ship(play, ship)
        budget = points_limit(play.state, side, owner) or WARSHIP.max_points
        old_ids = set(play.state.platforms)
        if name:
            _buy_named_fleet(play, side, owner, budget, name)
        else:
            _buy_default_fleet(play, side, owner, budget)
        report_fleet(play, side, owner, old_ids, replaced=bool(fleet))
        roll_wind_and_warn_of_weather(play, is_first_ship)


class ReadyMadeBattle(Order):
    """Give both sides a preset fleet, at an empty table where nobody is seated."""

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
            old_ids = set(play.state.platforms)
            _buy_default_fleet(play, side, None, play.state.points or PRESETS.ready_made)
            report_fleet(play, side, None, old_ids)
        roll_wind_and_warn_of_weather(play, is_first_ship=True)
        play.tell(ReadyMadeBattleSetUp())


def _buy_default_fleet(play: Play, side: Side, owner: str | None, budget: int) -> None:
    """Buy the default preset fleet within this budget."""
    usual = PRESETS.garrison if side == play.state.defender else PRESETS.fleet
    # Go down the usual list twice. If that buys too little, start again with the smallest designs.
    for designs, max_share in ((usual * 2, PRESETS.dearest), (PRESETS.smallest, 1)):
        state = play.state
        for design in designs:
            max_points = fleet_points(state, side, owner) + max_share * budget
            state = _try_to_buy(play, state, design, side, owner, min(budget, max_points)) or state
        if _is_enough(state, side, owner):
            play.state = state
            return
    if play.state.has_survivors:
        left = number(points_left(play.state, side, owner) or 0)
        raise Refusal(f"No preset ship fits in {left} points and the room that is left.")
    raise Refusal("No preset fleet fits on this table. Remove some ships.", remedy=Remedy.ADD_SHIP)


def _is_enough(state: State, side: Side, owner: str | None) -> bool:
    """Return whether a preset has bought something, and made a fleet that may start a game."""
    is_legal = fleet_points(state, side, owner) >= least_points(state)
    return is_legal and bool(new_ships(state, side, owner))


def defends_harbour(state: State, side: Side) -> bool:
    """Return whether this side is the defender in a scenario with places for batteries."""
    return bool(side == state.defender and state.scenario and state.scenario.batteries)


def _buy_named_fleet(play: Play, side: Side, owner: str | None, budget: int, name: str) -> None:
    """Buy each of a named fleet's designs as often as the budget allows."""
    fleet = PRESETS.fleets[name]
    if fleet.for_harbour and not defends_harbour(play.state, side):
        raise Refusal(f"Only a harbour's defender may take the {name}.", remedy=Remedy.GET_FLEET)
    for design in fleet.designs:
        max_points = min(budget, fleet_points(play.state, side, owner) + fleet.dearest * budget)
        while state := _try_to_buy(play, play.state, design, side, owner, max_points):
            play.state = state
    if not _is_enough(play.state, side, owner):
        raise Refusal(
            f"The {name} fleet has too few ships that {budget} points can buy and that can fire "
            "in this weather. Choose another.",
            remedy=Remedy.GET_FLEET,
        )


def _try_to_buy(
    play: Play, state: State, design: str, side: Side, owner: str | None, max_points: float
) -> State | None:
    """Return the state with one more ship of this design.

    Return None if the ship is illegal, takes the fleet over `max_points`, or cannot fire today.
    """
    trial = Play(state, play.dice, play.player, play.manager)
    with suppress(Refusal):
        add_list_entry(trial, design.format(_unused_ship_name(state, side)), side, owner)
        *_, ship = trial.state.platforms.values()
        check_points(trial.state, ship)
        affordable = fleet_points(trial.state, side, owner) <= max_points
        if affordable and _newest_ship_can_fire(trial.state):
            return trial.state
    return None


def _newest_ship_can_fire(state: State) -> bool:
    """Return whether all the newest ship's guns work in today's weather."""
    *_, ship = state.platforms.values()
    machines = (state.machines[gun.machine] for gun in ship.guns)
    afloat = isinstance(ship, Ship)
    return not any(permission_to_shoot(state, machine, None, afloat).barred for machine in machines)


def _unused_ship_name(state: State, side: Side) -> str:
    # Batteries are named like "Fort 1" and "Fort 2", which uses up the name "Fort".
    taken = {
        fold_name(ship.name.rpartition(" ")[0] if isinstance(ship, Battery) else ship.name)
        for ship in state.platforms.values()
    }
    taken.update(map(fold_name, state.campaign.ship_names if state.campaign else ()))
    return first_free_name(PRESETS.names[side], taken)
