"""The rules that a game is played by, in a few words."""

from rules.core.state import State
from rules.core.words import series
from rules.table.new_game_levels import has_levels
from rules.table.switches_rule_sets import RULE_SETS, HouseRules, rules_in_force


def rules_in_words(state: State) -> str:
    level = f". The computer's level is {state.level}" if has_levels(state) else ""
    return rule_changes(state) + level


def rule_changes(state: State) -> str:
    name, departures = rules_in_force(state)
    switches = [f"{switch} {value}" for switch, value in departures.items()]
    others = series((*switches, *(f"our own {gun}" for gun in state.own_machines)), most=5)
    words = RULE_SETS[name] + (" (ours)" if name == "club" else "")
    return words + (f", with {others}" if others else "")


def house_in_words(house: HouseRules) -> str:
    switches = (f"{name} {value}" for name, value in house.switches.items())
    guns = (f"our own {gun}" for gun in house.machines)
    return f"house rules ({series((*switches, *guns), most=8)})"
