"""Seeded games of the admiral against others, with the invariants checked after every order."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.features.game.results import result_reply
from bot.store.encoding import read_events, read_state
from bot.stored_records import Entry, Game, to_json
from bot.ui.fitting import lay_out
from bot.ui.markup import to_markdown
from rules import Dice, EndTurn, Event, FireBroadside, Order, Player, Refusal, State, apply, sealed
from rules.ai.computer import has_orders, next_order
from rules.board.shapes import TABLE, inner_footprint, obstacles
from rules.core.permissions import Viewpoint
from rules.core.pieces import SIDES, Battery, Side
from rules.core.scenario import SCENARIOS
from rules.data.sea import WARSHIP
from rules.data.weather import WEATHER
from rules.land.close_combat import UnitFight
from rules.land.shooting import UnitShoot
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.fleets.limits import fleet_fault, fleet_of
from rules.sea.fleets.presets import PresetFleet
from rules.sea.gunnery.broadside import Volley
from rules.sea.movement import Sail
from rules.sea.ships import room_aboard
from rules.table.new_game import NewGame
from rules.table.seats import Join, Ready
from rules.table.secrets import open_secrets, view_for
from rules.table.switches import SWITCHES, SetOption, allowed_switch_values
from rules.table.turns import TurnBegan
from rules.weather.rolling import RollWeather
from rules.weather.tables import current_weather
from tests.support.legal_orders import legal_orders

PLAYERS = {side: Player(side, side) for side in SIDES}
MOST_ORDERS = 1000  # a game that goes on longer has failed to end

Mind = Callable[[State, Player, random.Random], Order]


@dataclass(frozen=True)
class Outcome:
    winner: Side | None
    guns_could_fire: bool
    decisive: bool  # a ship was crippled, sunk or taken
    orders: int
    kinds: frozenset[str]  # of the orders given


def admiral(state: State, player: Player, chance: random.Random) -> Order:
    return next_order(state, player)


def idle_player(state: State, player: Player, chance: random.Random) -> Order:
    """Choose a preset fleet, and then only end turns."""
    if state.turn:
        return EndTurn()
    seat = state.seat_of(player)
    return PresetFleet() if seat and fleet_fault(state, seat) else Ready()


def random_player(state: State, player: Player, chance: random.Random) -> Order:
    """Choose a random legal order, until none is left but to end the turn.

    It first tries a made-up order, and checks that no die was drawn if that is refused.
    """
    if not state.turn:
        return idle_player(state, player, chance)
    *listed, end = legal_orders(Viewpoint(state, player))
    order, dice = _any_order(state, player, chance), Dice(sealed("trial", ""))
    try:
        apply(state, order, dice, player)
    except Refusal:
        assert not dice.drawn, f"{order} was refused after drawing dice"
        assert order not in listed
        kept = [
            each for each in listed if not isinstance(each, RunForEdge)
        ]  # which it rarely tries
        return chance.choice(kept or [end])
    return order


def _any_order(state: State, player: Player, chance: random.Random) -> Order:
    pick = chance.choice
    ship = pick(fleet_of(state, "Red" if player.id == "Red" else "Blue", player.id)).id
    target = pick([*state.platforms, *state.sections])
    units = list(state.units)
    course = f"{pick('ps')}{chance.randint(0, 90)} {chance.randint(0, 12)}"
    orders = {
        Sail(ship, course): 10,
        FireBroadside(ship, target, aim=pick(["hull", "mast"])): 20,
        Board(ship, target, pick([None, "all"])): 5,
        UnitShoot(pick(units), pick(units), weapon=pick(["handgun", "javelin"])): 2,
        UnitFight(pick(units), pick(units)): 2,
        CutLoose(ship): 1,
        RunForEdge(ship, pick([None, 3])): 0.3,
    }
    return chance.choices(list(orders), list(orders.values()))[0]


class Match:
    """A game played without a database, which checks the invariants after every order."""

    def __init__(
        self, seed: int, check: Callable[[State], None] | None = None, most: int = MOST_ORDERS
    ) -> None:
        self._check, self._most = check or check_table, most
        self.game = Game("self-play", 1, None, f"self-play {seed}", 0, State())
        self.fired: set[tuple[int, int]] = set()
        self.kinds: set[str] = set()

    def give(self, player: Player, order: Order) -> None:
        before, version = self.game.state, self.game.version + 1
        dice = Dice(sealed(self.game.seed, str(version)))
        state, events = apply(before, order, dice, player)
        self.game = Game("self-play", 1, None, self.game.seed, version, state, version)
        self.kinds.add(type(order).__name__)
        entry = Entry(version, version, "", 0, player, "", dice.drawn, 0, events)
        assert version < self._most
        assert (read_state(to_json(state)), read_events(to_json(events))) == (state, events)
        reply = lay_out(result_reply([(self.game, entry)]), self.game)
        assert 0 < len(to_markdown(reply.text).encode("utf-16-le")) // 2 <= 1900
        assert len(reply.buttons) <= 25
        self._check_guns(before, events)
        self._check(open_secrets(state))

    def _check_guns(self, before: State, events: list[Event]) -> None:
        if any(isinstance(event, TurnBegan) for event in events):
            self.fired = set()
        spent = {
            (ship.id, index)
            for ship in before.platforms.values()
            if ship.id in self.game.state.platforms
            for index, gun in enumerate(self.game.state.platforms[ship.id].guns)
            if gun.reloads > ship.guns[index].reloads
        }
        assert len(spent) == sum(len(e.guns) for e in events if isinstance(e, Volley))
        assert not spent & self.fired
        self.fired |= spent


def check_table(state: State) -> None:
    """Assert the invariants of a game at sea."""
    for ship in state.platforms.values():
        assert 0 <= ship.wounds <= ship.hull.wounds
        assert (ship.wounds == 0) == (ship.fate in ("sunk", "destroyed"))
        assert room_aboard(state, ship) >= 0
    for ship in state.ships.values():
        assert all(0 <= wounds <= WARSHIP.mast_wounds for wounds in ship.masts)
        assert all(ship.id in state.ships[each].grapples for each in ship.grapples)
        assert not (ship.fate and ship.grapples)
    for ship in state.in_play():
        shape = inner_footprint(ship)
        assert TABLE.covers(shape), f"{ship.label} is off the table"
        for each in obstacles(state, ship):
            assert not shape.intersects(each.shape) or isinstance(ship, Battery), (
                f"{ship.label} on {each.name}"
            )
    for unit in state.units.values():
        assert 0 <= unit.models <= WARSHIP.squad_models
        assert unit.aboard == unit.home or unit.aboard == state.ships[unit.home or 0].boarding


def play(seed: int, scenario: str, red: Mind, blue: Mind, switches: bool = False) -> Outcome:
    """Play a sea game to its end. The seed picks the points, the season and any varied switches."""
    chance, match = random.Random(seed), Match(seed)
    give = partial(match.give, PLAYERS["Red"])
    give(
        NewGame(
            SCENARIOS[scenario], chance.randrange(WARSHIP.min_points, WARSHIP.max_points + 1, 50)
        )
    )
    if not match.game.state.weather:
        give(RollWeather(chance.choice(list(WEATHER.seasons))))
    for name in SWITCHES if switches else ():
        with suppress(Refusal):
            give(SetOption(name, chance.choice(allowed_switch_values(name))))
    for side, player in PLAYERS.items():
        match.give(player, Join(side))
    could_fire, minds = (
        current_weather(match.game.state).gunpowder != "never",
        {"Red": red, "Blue": blue},
    )
    while not (result := match.game.state.result):
        player = next(each for each in PLAYERS.values() if has_orders(match.game.state, each))
        match.give(player, minds[player.id](view_for(match.game.state, player), player, chance))
    ships = match.game.state.ships.values()
    decisive = any(ship.crippled or ship.fate in ("sunk", "captured") for ship in ships)
    return Outcome(result.winner, could_fire, decisive, match.game.version, frozenset(match.kinds))
