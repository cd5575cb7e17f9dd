"""Reads and sets a game's switches (`/game option`), singly or as a rule set.

A switch can change what ships cost, so each change is followed by a review of the fleets.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

import msgspec
from msgspec.structs import fields

from rules.core.options import Options
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_may_set_terms, is_referee, players_may_set_switches
from rules.core.pieces import Side
from rules.core.players import COMPUTER, Player, Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.core.words import join_words, quoted, with_details
from rules.data.club_rules import CLUB
from rules.data.core import Machine
from rules.data.special_rules import SpecialRule
from rules.data.weather import NO_OWN_WEATHER, WeatherCharts
from rules.parsing.names import find, fold_name
from rules.record import Record, replace
from rules.sea.fleets.corrections import delete_ship
from rules.sea.fleets.limits import (
    fleet_fault,
    fleet_of,
    fleet_points,
    points_left,
    points_limit,
    why_overarmed,
)
from rules.table.keeping_secrets import deploy_by_default
from rules.table.locking_lists import unlock_for_new_rules
from rules.table.secrets import open_pieces, without_secrets_of
from rules.table.showing_lists import show_lists

SWITCHES = {field.encode_name: field for field in fields(Options)}
ON_OFF_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
FIXED_BY_LEAGUE = "This is a league game, and its rules must be as in all the others."
CLOCK = "clock"
# Players may change no other switches once the game starts.
AGREED_IN_PLAY = ("declarations", "decision-hours", CLOCK)
SEALED_LISTS = "sealed-lists"
FIXED_BY_CAMPAIGN = ("sea-prices", "close-action", "battery-price")  # survivors were bought by them
RuleSet = Literal["written", "club"]
RULE_SETS: dict[RuleSet, str] = {"written": "as written", "club": "club rules"}


class OptionSet(Event):
    """A player changed one switch."""

    secrecy = "public"

    by: str
    name: str
    old: str
    new: str

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"option {self.name}",)


class RulesChosen(Event):
    """A player chose the club rules, or the rules as written."""

    secrecy = "public"

    by: str
    name: RuleSet
    switches: dict[str, str]  # the new value of each switch that changed

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(f"option {name}" for name in self.switches)


class FleetRepriced(Event):
    """A change of switches altered a fleet's cost, or whether it is legal."""

    secrecy = "lists"
    rules = ("fleets",)

    side: Side
    player: Player | None  # the fleet's owner
    old: float  # its points before the change
    new: float
    fault: str | None = None  # why it is no longer legal
    spare: float = 0  # what a fleet that has become cheaper could still spend


class SetOption(Order):
    """Set one switch."""

    shown_in = "checklist"
    sets_up = True

    name: str
    value: str

    @property
    def _new_value(self) -> str:
        value = fold_name(self.value)
        if value == "0" and find_switch(self.name) == CLOCK:  # as `/game new` takes it
            return "off"
        return ON_OFF_SYNONYMS.get(value, value)

    def describe(self, state: State) -> str:
        return with_details(
            f"set {find_switch(self.name)} to {self._new_value}",
            unseals_lists(state, self) and "both lists are then open, and can be changed",
            self._new_value == "trusted" and "from then on, nothing waits for Allow",
        )

    def carry_out(self, play: Play) -> None:
        name = find_switch(self.name)
        if fixed := why_switch_is_fixed(play, name):
            raise Refusal(fixed)
        old, new = switch_value(play.state.options, name), self._new_value
        if new not in allowed_switch_values(name):
            raise Refusal(
                f"{name} is {join_words(allowed_switch_values(name), 'or')}, "
                f"not {quoted(self.value)}."
            )
        if new == old:
            raise Refusal(f"{name} is already {new}.", remedy=Remedy.SEE_SWITCHES)
        play.tell(OptionSet(play.player.name, name, old, new))
        _change_options(play, with_settings(play.state.options, {name: new}))


class ChooseRules(Order):
    """Choose the club rules or the rules as written. Switches outside the club's set are kept."""

    shown_in = "checklist"
    for_players = False

    name: RuleSet

    def carry_out(self, play: Play) -> None:
        check_may_set_terms(play, "The rules are")
        state = play.state
        wanted = options_under(self.name, state.scenario)
        changed = _changed_switches(state.options, wanted, CLUB.switches)
        changes = {name: switch_value(wanted, name) for name in changed}
        if not changes:
            raise Refusal("Those are this game's rules already.", remedy=Remedy.SEE_SWITCHES)
        play.tell(RulesChosen(play.player.name, self.name, changes))
        _change_options(play, with_settings(state.options, changes))


class HouseRules(Record):
    """A table's changes to its scenario's rules, which can be saved and used in other games."""

    switches: dict[str, str]
    machines: dict[str, Machine]
    rules: dict[str, SpecialRule] = msgspec.field(default_factory=dict)
    weather: WeatherCharts = NO_OWN_WEATHER

    @classmethod
    def of(cls, state: State) -> "HouseRules":
        """Return this game's own machines, rules and weather, and its unusual switches."""
        switches = _differences_from("written", state)
        return cls(switches, state.own_machines, state.own_rules, state.own_weather)

    def defined_in(self, state: State) -> State:
        """Return the state with these machines, rules and weather defined.

        Weather that the state's scenario defines under the same name stands.
        """
        return replace(
            state,
            own_machines=self.machines,
            own_rules=self.rules,
            own_weather=self.weather | state.own_weather,
        )


def unseals_lists(state: State, order: Order) -> bool:
    """Return whether an order turns sealed lists off during set-up."""
    is_in_force = state.lists_are_sealed or state.forces_are_fixed
    return is_in_force and isinstance(order, SetOption) and find_switch(order.name) == SEALED_LISTS


def changes_running_clock(state: State, order: Order) -> bool:
    """Return whether an order sets the clock in play, which even a trusted player must ask for."""
    return bool(state.turn) and isinstance(order, SetOption) and find_switch(order.name) == CLOCK


def why_switch_is_fixed(actor: Actor, name: str) -> str | None:
    """Return the reason that this player may not change a switch now, or None if they may."""
    if actor.state.league:
        return FIXED_BY_LEAGUE
    if name in AGREED_IN_PLAY or players_may_set_switches(actor.state) or is_referee(actor):
        return None
    return "The options are fixed once a seated game has started. Its referee can change that."


def with_settings(options: Options, settings: Mapping[str, str]) -> Options:
    """Return the options with these switches changed, each named as a player would type it."""
    return msgspec.convert({**msgspec.to_builtins(options), **settings}, Options)


def find_switch(typed: str) -> str:
    """Return the full name of the switch that was typed, or refuse."""
    return find(typed, SWITCHES, lambda name: (name,), "option")


def allowed_switch_values(name: str) -> tuple[str, ...]:
    """Return the values that a switch can have."""
    return get_args(SWITCHES[name].type)


def switch_value(options: Options, name: str) -> str:
    """Return a switch's current value."""
    return str(getattr(options, SWITCHES[name].name))


def options_under(name: RuleSet, scenario: Scenario | None) -> Options:
    """Return the options that a scenario has under this rule set."""
    usual = scenario.options if scenario else Options()
    return with_settings(usual, CLUB.switches) if name == "club" else usual


def rules_in_force(state: State) -> tuple[RuleSet, dict[str, str]]:
    """Return the rule set that the game's switches are nearest to, and those that differ."""
    nearest: RuleSet = "written"
    if state.kind != "land":  # the club rules are only for the sea
        nearest = min(RULE_SETS, key=lambda name: len(_differences_from(name, state)))
    return nearest, _differences_from(nearest, state)


def _differences_from(rule_set: RuleSet, state: State) -> dict[str, str]:
    """Return the game's value for each switch that is not as this rule set has it."""
    changed = _changed_switches(options_under(rule_set, state.scenario), state.options, SWITCHES)
    return {name: switch_value(state.options, name) for name in changed}


def _change_options(play: Play, options: Options) -> None:
    """Set the game's options, and deal with what that does to the lists and the fleets."""
    before = play.state
    fixed = _changed_switches(before.options, options, FIXED_BY_CAMPAIGN)
    if fixed and before.has_survivors and before.kind == "sea":
        raise Refusal(f"These fleets have fought before, so {fixed[0]} is fixed for the campaign.")
    play.state = replace(before, options=options)
    if before.options.sealed_lists != options.sealed_lists:
        _seal_or_open_lists(play, before)
        return
    if play.state.lists_are_sealed:
        unlock_for_new_rules(play)
        _drop_computers_sealed_fleet(play, before)
    _report_changed_fleets(play, before)


def _changed_switches(old: Options, new: Options, among: Iterable[str]) -> list[str]:
    return [name for name in among if switch_value(old, name) != switch_value(new, name)]


def _seal_or_open_lists(play: Play, before: State) -> None:
    """Show the lists if they were sealed, or else seal them with nobody's locked."""
    if before.lists_are_sealed and before.seats:
        show_lists(play)
    play.state = replace(play.state, lists_shown=False)
    if play.state.lists_are_sealed:
        unlock_for_new_rules(play)


def _drop_computers_sealed_fleet(play: Play, before: State) -> None:
    """Have the computer buy again if prices or limits may have changed."""
    seat = before.seat_of(COMPUTER)
    is_repriced = _changed_switches(before.options, play.state.options, CLUB.switches)
    if seat and is_repriced and before.kind == "sea" and not before.has_survivors:
        play.state = without_secrets_of(open_pieces(play.state, seat.side), seat.side)
        deploy_by_default(play, seat.side)


def _report_changed_fleets(play: Play, before: State) -> None:
    """Report each fleet whose cost or legality has changed.

    During set-up the computer's fleet is removed instead, so that it buys a new one.
    """
    owners = {player.id: player for player in before.players()}
    for side, owner in dict.fromkeys((ship.side, ship.owner) for ship in before.platforms.values()):
        old_points, new_points = (
            fleet_points(state, side, owner) for state in (before, play.state)
        )
        player = owners.get(owner or "")
        old_fault, fault = (_why_illegal(state, side, player) for state in (before, play.state))
        if (old_points, old_fault) == (new_points, fault):
            continue
        seat = before.seat_of(player) if player and not before.turn else None
        if seat and (fault or player == COMPUTER):
            play.put_seat(replace(seat, ready=False))
        if seat and player == COMPUTER and not before.forces_are_fixed:
            for ship in fleet_of(before, side, owner):
                delete_ship(play, ship)
        else:
            spare = (
                points_left(play.state, side, owner)
                if new_points < old_points and not before.turn
                else 0
            )
            event = FleetRepriced(side, player, old_points, new_points, fault, max(0, spare or 0))
            play.tell(event, *fleet_of(before, side, owner) if before.hides_list(side) else ())


def _why_illegal(state: State, side: Side, player: Player | None) -> str | None:
    """Return why a fleet is not legal, or None. A fleet with no owner has no minimum size."""
    if player:
        return fleet_fault(state, Seat(player, side))
    for ship in fleet_of(state, side, None):
        if fault := why_overarmed(state, ship):
            return fault
    unspent = points_left(state, side, None)
    is_over = unspent is not None and unspent < 0
    return f"This game allows {points_limit(state, side, None)}." if is_over else None
