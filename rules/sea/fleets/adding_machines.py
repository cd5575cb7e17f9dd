"""A table's own war machines."""

import re
from collections.abc import Mapping
from contextlib import suppress

from rules.core.limits import LIMITS, check_number, check_room
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_set_up
from rules.core.pieces import Gun
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.data.core import CORE, Machine
from rules.parsing.names import fold, new_name
from rules.record import replace
from rules.sea.typed_guns import parse_guns

# A fleet list gives these words other meanings.
RESERVED = re.compile(r"\b(?:squads?|sails?|points?|pts|ld|with)\b")


class MachineDefined(Event):
    rules = ("hitting",)

    by: str
    name: str
    machine: Machine


class DefineGun(Order):
    sets_up = True

    name: str
    machine: Machine

    def carry_out(self, play: Play) -> None:
        play.tell(MachineDefined(play.player.name, self.define(play), self.machine))

    def define(self, play: Play) -> str:
        check_set_up(play, "War machines are")
        name, machine, state = fold(new_name(self.name)), self.machine, play.state
        jet = max(each.range for each in CORE.machines.values() if each.method == "jet")
        check_number(
            "Its range", machine.range, 1, jet if machine.method == "jet" else LIMITS.inches
        )
        check_number("Its shortest range", machine.min_range, 0, machine.range)
        check_number("Its Strength", machine.strength, 1, CORE.highest_characteristic)
        check_number("Its points", machine.points, 0, LIMITS.points)
        machine = replace(
            machine, range=round(machine.range, 2), min_range=round(machine.min_range, 2)
        )
        carried = any(gun.machine == name for ship in state.platforms.values() for gun in ship.guns)
        if carried and state.machines[name] != machine:
            raise Refusal(f"A ship already carries the {name}. Give this one another name.")
        play.state = replace(play.state, own_machines=state.own_machines | {name: machine})
        check_room("machines of its own", len(play.state.own_machines), LIMITS.machines)
        if not _is_readable(name, play.state.machines):
            raise Refusal(
                f"{quoted(name)} could not be told apart in a list of guns. Use only letters, "
                "and no number, facing or “flaming”."
            )
        return name


def _is_readable(name: str, machines: Mapping[str, Machine]) -> bool:
    with suppress(Refusal):
        return all(
            parse_guns(f"1 {each} bow", machines) == [Gun(each, "bow")] for each in machines
        ) and bool(re.fullmatch(r"(?:[^\W\d_]|[ '-])+", name) and not RESERVED.search(name))
    return False
