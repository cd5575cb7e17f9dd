"""Setting a game's switches."""

from collections.abc import Mapping
from typing import Literal, get_args

import msgspec
from msgspec.structs import fields

from rules.core.options import Options
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_may_set_terms, check_set_up
from rules.core.pieces import Side
from rules.core.players import COMPUTER, Player, Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.core.words import quoted, series, with_details
from rules.data.club import CLUB
from rules.data.core import Machine
from rules.parsing.names import find, fold
from rules.record import Record, replace
from rules.sea.fleets.corrections import scrap
from rules.sea.fleets.limits import (
    fleet_fault,
    fleet_of,
    fleet_points,
    points_left,
    points_limit,
    why_overarmed,
)

SWITCHES = {field.encode_name: field for field in fields(Options)}
TRUTH = {"true": "on", "yes": "on", "false": "off", "no": "off"}
RuleSet = Literal["written", "club"]
RULE_SETS: dict[RuleSet, str] = {"written": "as written", "club": "club rules"}


class FleetRepriced(Event):
    rules = ("fleets",)

    side: Side
    player: Player | None  # whose it is
    old: float
    new: float
    fault: str | None = None  # why it is no longer legal
    spare: float = 0  # what a fleet that has become cheaper could still spend


def review_fleets(play: Play, before: State) -> None:
    """Tell of each fleet whose price or legality has changed. The computer buys its own again."""
    owners = {player.id: player for player in before.players()}
    for side, owner in dict.fromkeys((p.side, p.owner) for p in before.platforms.values()):
        old, new = (fleet_points(state, side, owner) for state in (before, play.state))
        player = owners.get(owner or "")
        was, fault = (_fault(state, side, player) for state in (before, play.state))
        if (old, was) == (new, fault):
            continue
        seat = before.seat_of(player) if player and not before.turn else None
        if seat and (fault or player == COMPUTER):
            play.put_seat(replace(seat, ready=False))
        if seat and player == COMPUTER:
            for ship in fleet_of(before, side, owner):
                scrap(play, ship)
        else:
            spare = points_left(play.state, side, owner) if new < old and not before.turn else 0
            play.tell(FleetRepriced(side, player, old, new, fault, max(0, spare or 0)))


def _fault(state: State, side: Side, player: Player | None) -> str | None:
    """A fleet that nobody owns is held to the game's limits, and to no least size."""
    if player:
        return fleet_fault(state, Seat(player, side))
    for ship in fleet_of(state, side, None):
        if fault := why_overarmed(state, ship):
            return fault
    left = points_left(state, side, None)
    return f"This game allows {points_limit(state)}." if left is not None and left < 0 else None


class OptionSet(Event):
    by: str
    name: str
    old: str
    new: str

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"option {self.name}",)


class SetOption(Order):
    shown_in = "checklist"
    sets_up = True

    name: str
    value: str

    @property
    def _new_value(self) -> str:
        return TRUTH.get(fold(self.value), fold(self.value))

    def describe(self, state: State) -> str:
        return with_details(
            f"set {find_switch(self.name)} to {self._new_value}",
            self._new_value == "trusted" and "from then on, nothing waits for Allow",
        )

    def carry_out(self, play: Play) -> None:
        name = find_switch(self.name)
        if name != "declarations":  # which rivals may agree to change at any time
            check_set_up(play, "The options are")
        old, new = setting(play.state.options, name), self._new_value
        if new not in values_of(name):
            raise Refusal(f"{name} is {series(values_of(name), 'or')}, not {quoted(self.value)}.")
        if new == old:
            raise Refusal(f"{name} is already {new}.", remedy=Remedy.SEE_SWITCHES)
        play.tell(OptionSet(play.player.name, name, old, new))
        put_options(play, with_settings(play.state.options, {name: new}))


def put_options(play: Play, options: Options) -> None:
    before = play.state
    play.state = replace(before, options=options)
    review_fleets(play, before)


def with_settings(options: Options, settings: Mapping[str, str]) -> Options:
    return msgspec.convert({**msgspec.to_builtins(options), **settings}, Options)


def find_switch(typed: str) -> str:
    return find(typed, SWITCHES, lambda name: (name,), "option")


def values_of(name: str) -> tuple[str, ...]:
    return get_args(SWITCHES[name].type)


def setting(options: Options, name: str) -> str:
    return str(getattr(options, SWITCHES[name].name))


class HouseRules(Record):
    """What a table has changed of its scenario's rules, to be used in other games."""

    switches: dict[str, str]
    machines: dict[str, Machine]

    @classmethod
    def of(cls, state: State) -> "HouseRules":
        usual = options_under("written", state.scenario)
        now = {name: setting(state.options, name) for name in SWITCHES}
        changed = {name: value for name, value in now.items() if value != setting(usual, name)}
        return cls(changed, state.own_machines)

    def applied_to(self, state: State) -> State:
        options = with_settings(state.options, self.switches)
        return replace(state, options=options, own_machines=self.machines)


class RulesChosen(Event):
    by: str
    name: RuleSet
    switches: dict[str, str]  # those that it changed, as they now are

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(f"option {name}" for name in self.switches)


class ChooseRules(Order):
    """Only the club's switches change. The table keeps any other that it has set."""

    shown_in = "checklist"
    for_players = False

    name: RuleSet

    def carry_out(self, play: Play) -> None:
        check_may_set_terms(play, "The rules are")
        state = play.state
        wanted = options_under(self.name, state.scenario)
        changes = {
            name: setting(wanted, name)
            for name in CLUB.switches
            if setting(wanted, name) != setting(state.options, name)
        }
        if not changes:
            raise Refusal("Those are this game's rules already.", remedy=Remedy.SEE_SWITCHES)
        play.tell(RulesChosen(play.player.name, self.name, changes))
        put_options(play, with_settings(state.options, changes))


def options_under(name: RuleSet, scenario: Scenario | None) -> Options:
    usual = scenario.options if scenario else Options()
    return with_settings(usual, CLUB.switches) if name == "club" else usual


def rules_in_force(state: State) -> tuple[RuleSet, dict[str, str]]:
    """The set that the game's switches are nearest to, and those that differ from it."""
    now = {name: setting(state.options, name) for name in SWITCHES}

    def departures(name: RuleSet) -> dict[str, str]:
        usual = options_under(name, state.scenario)
        return {each: value for each, value in now.items() if value != setting(usual, each)}

    nearest = (
        "written" if state.kind == "land" else min(RULE_SETS, key=lambda n: len(departures(n)))
    )
    return nearest, departures(nearest)
