"""The tests of an undead army that has lost the general who sustained it."""

from rules.combat.break_tests import defeat_of
from rules.combat.leadership_numbers import roll_leadership_test
from rules.combat.wounds import take_wounds, wounds_to_destroy
from rules.core.characters import separate_units
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.record import Record


class CrumbleTest(Record):
    unit: str
    test: TotalTest
    wounds: int
    fallen: int
    is_destroyed: bool


class ArmyCrumbled(Event):
    """Each undead unit of an army has tested, because its general is dead."""

    rules = ("crumbling",)

    general: str
    tests: tuple[CrumbleTest, ...]


def sustains_army(unit: Unit) -> bool:
    """Return whether this is a general without whom his undead crumble."""
    return "general" in unit.traits and unit.has_effect("death crumbles army")


def roll_crumbling(play: Play, general: Unit) -> None:
    """Test each of a slain general's undead units that is on the table, but no character."""
    army = [
        unit
        for unit in separate_units(play.state)
        if unit.side == general.side
        and unit.has_effect("crumbles")
        and not ("character" in unit.rules or unit.returns_at)
    ]
    if army:
        tests = tuple(_roll_crumble_test(play, unit) for unit in army)
        play.tell(ArmyCrumbled(general.name, tests), *army)


def roll_crumbling_as_turn_starts(play: Play) -> None:
    """Test the active side's undead again, if they have already tested for their general."""
    for unit in list(play.state.units.values()):
        is_dead = unit.has_tested_army and not unit.models
        if unit.side == play.state.active and is_dead and sustains_army(unit):
            roll_crumbling(play, unit)


def _roll_crumble_test(play: Play, unit: Unit) -> CrumbleTest:
    """Roll a unit's test. It takes wounds as if it had lost a fight by as much as it fails."""
    test = roll_leadership_test(play, unit, "test")
    failed_by = max(0, sum(test.faces) - test.limit)
    wounds = min(defeat_of(play.state, unit, failed_by, False).wounds, wounds_to_destroy(unit))
    fallen = take_wounds(play, unit, wounds) if wounds else 0
    return CrumbleTest(unit.name, test, wounds, fallen, not play.current(unit).models)
