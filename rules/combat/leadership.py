"""Leadership tests, and panic."""

from rules.combat.leadership_flight import flee_in_panic, put_to_flight
from rules.combat.wounds import note_wounded
from rules.core.characters import host_of
from rules.core.dice import Check
from rules.core.limits import check_number
from rules.core.orders import Event, Order, Play
from rules.core.units import Unit
from rules.data.core import CORE
from rules.parsing.names import Ref, tidy_label
from rules.units.finding import find_living
from rules.units.profiles import leadership_of


class PanicTested(Event):
    rules = ("panic",)

    unit: str
    test: Check
    friend: str | None = None  # whose fate shook it


class LeadershipTested(Event):
    rules = ("nerve",)

    unit: str
    test: Check
    modifier: int
    label: str | None


class TestLeadership(Order):
    """For fear, stupidity and the like. What follows from it is the players' to apply."""

    is_declaration = False
    __test__ = False  # not one of pytest's

    unit: Ref
    modifier: int = 0
    label: str | None = None

    def carry_out(self, play: Play) -> None:
        most = CORE.highest_characteristic
        check_number("The modifier", self.modifier, -most, most)
        unit = host_of(play.state, find_living(play.state, self.unit))
        label = tidy_label(self.label)
        test = take_test(play, unit, self.modifier)
        play.tell(LeadershipTested(unit.name, test, self.modifier, label), unit)


def take_test(play: Play, unit: Unit, modifier: int = 0) -> Check:
    limit = leadership_of(play, unit) + modifier
    test = play.dice.leadership_test(limit, "cold-blooded" in unit.traits)
    play.tally_test(unit.side, test)
    return test


def panic_test(play: Play, unit: Unit, fallen: int) -> Check | None:
    """Count losses outside a fight, and test if they call for it. `unit` is as it was before."""
    lost, left = unit.this_turn.lost + fallen, unit.models - fallen
    if unit.listed and fallen:
        play.mark(unit, lost=lost)
    return take_fright(play, unit) if left and _are_heavy_losses(unit, fallen) else None


def could_panic(unit: Unit, most_slain: int) -> bool:
    """Return whether losing up to this many models could make a unit take a panic test."""
    return not _is_past_panic(unit) and _are_heavy_losses(unit, min(most_slain, unit.models - 1))


def _are_heavy_losses(unit: Unit, fallen: int) -> bool:
    earlier = unit.this_turn.lost
    enough = earlier + fallen >= (unit.models + earlier) * CORE.panic_share
    return bool(fallen) and enough and "character" not in unit.traits


def _is_past_panic(unit: Unit) -> bool:
    return bool(unit.is_fearless or unit.fleeing or unit.home or unit.this_turn.tested_panic)


def take_fright(play: Play, unit: Unit) -> Check | None:
    """A panic test, unless the unit is past caring or has had this turn's."""
    if _is_past_panic(unit):
        return None
    test = take_test(play, unit)
    if unit.listed:
        play.mark(unit, tested_panic=True)
    if unit.listed and not test.passed:
        put_to_flight(play, unit)
    return test


def count_losses(play: Play, *before: Unit) -> None:
    """All that follows from harm outside a fight: odd wounds, panic and flight."""
    note_wounded(play, *before)
    for unit in before:
        if unit.listed and (test := panic_test(play, unit, unit.models - play.fresh(unit).models)):
            tell_panic(play, unit, test)


def tell_panic(play: Play, unit: Unit, test: Check, friend: str | None = None) -> None:
    play.tell(PanicTested(unit.name, test, friend), unit)
    if not test.passed:
        flee_in_panic(play, unit)
