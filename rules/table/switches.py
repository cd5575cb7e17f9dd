"""Setting a game's switches."""

from collections.abc import Mapping
from typing import get_args

import msgspec
from msgspec.structs import fields

from rules.core.options import Options
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_set_up
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import quoted, series, with_details
from rules.parsing.names import find, fold
from rules.record import replace
from rules.table.switches_repricing import review_fleets

SWITCHES = {field.encode_name: field for field in fields(Options)}
TRUTH = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class OptionSet(Event):
    by: str
    name: str
    old: str
    new: str

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"option {self.name}",)


class SetOption(Order):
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
