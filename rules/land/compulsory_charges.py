"""The charges that units such as the frenzied must make, if their player declares no other."""

from collections.abc import Callable
from typing import Literal

from rules.core.characters import separate_units
from rules.core.orders import Event, Play
from rules.core.permissions import Actor, side_of
from rules.core.state import State
from rules.land.charges import Approach, declare_charge, is_too_close_to_shoot, longest_charge
from rules.land.unit_choices import UnitChoices, army_choices
from rules.units.effects import effects_on


class MustCharge(Event):
    """A reminder that these units, which the bot cannot measure for, must charge if they can."""

    rules = ("frenzy",)

    units: tuple[str, ...]
    special_rules: tuple[str, ...]


class OrderOvertaken(Event):
    """An order was not carried out, because a compulsory charge came first and prevented it."""

    rules = ("frenzy",)

    reason: str


class OrderHeldUp(Event):
    """An order was not carried out, because a charge that comes first waits for an answer."""

    rules = ("decisions",)

    what: Literal["turn", "order"]


def compulsory_charges(state: State) -> list[Approach]:
    """Return the charges that the active side must still make on the bot's map."""
    army = army_choices(state, state.active) if state.has_land_map else []
    return [choices.compulsory_charge for choices in army if choices.compulsory_charge]


def charges_due_from(actor: Actor) -> list[Approach]:
    """Return the compulsory charges that are made when this player leaves the charges.

    A unit in an ally's army waits for that ally, while they may still choose its target.
    """
    choosing = {
        seat.player.id
        for seat in actor.state.seats
        if seat.phase == "charges" and not seat.done and seat.player.id != actor.player.id
    }
    charges = compulsory_charges(actor.state) if side_of(actor) == actor.state.active else []
    return [charge for charge in charges if charge.unit.owner not in choosing]


def make_charges(
    play: Play, charges: list[Approach], make: Callable[[Play, Approach], None] = declare_charge
) -> None:
    """Make these compulsory charges. Each is measured again, after those before it.

    A charger that is too close to be shot at goes first, and so shields the others.
    """
    in_order = sorted(
        charges, key=lambda charge: not is_too_close_to_shoot(charge, longest_charge(charge.unit))
    )
    for unit in (charge.unit for charge in in_order):
        if approach := UnitChoices(play.state, play.current(unit)).compulsory_charge:
            make(play, approach)
            play.hit_wall_crossers(play)


def remind_of_compulsory_charges(play: Play) -> None:
    """Name the active side's units that must charge if they can, and are not on the bot's map."""
    state = play.state
    free = (unit for unit in separate_units(state) if unit.side == state.active and not unit.pose)
    rules_by_unit = {
        unit: rules
        for unit in free
        if (rules := effects_on(state, unit).rules("must charge"))
        and UnitChoices(state, unit).charge_targets
    }
    if rules_by_unit:
        names = dict.fromkeys(rule for rules in rules_by_unit.values() for rule in rules)
        event = MustCharge(tuple(unit.name for unit in rules_by_unit), tuple(names))
        play.tell(event, *rules_by_unit)
