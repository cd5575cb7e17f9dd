"""The named sets of switches: the rules as written, and the club's."""

from typing import Literal

from rules.core.options import Options
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_may_set_terms
from rules.core.refusal import Refusal, Remedy
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.data.club import CLUB
from rules.data.core import Machine
from rules.record import Record, replace
from rules.table.switches import SWITCHES, put_options, setting, with_settings

RuleSet = Literal["written", "club"]
RULE_SETS: dict[RuleSet, str] = {"written": "as written", "club": "club rules"}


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

    nearest = "written" if state.is_land_game else min(RULE_SETS, key=lambda n: len(departures(n)))
    return nearest, departures(nearest)
