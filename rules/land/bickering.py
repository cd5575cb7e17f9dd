"""The roll at the start of a turn for troops who may bicker and do nothing."""

from rules.core.characters import host_of, units_on_land
from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.units.effects import own_effects


class BickerTested(Event):
    unit: str
    test: Test
    special_rules: tuple[str, ...] = ()


def roll_bicker_tests(play: Play) -> None:
    """Test the active side's units that bicker, unless they are fighting or forced to move."""
    for unit in units_on_land(play.state):
        if unit.side != play.state.active or not unit.has_effect("bickers"):
            continue
        is_busy = unit.contacts or unit.fleeing or unit.is_stupid or unit.returns_at
        effects = own_effects(unit)
        if is_busy or host_of(play.state, unit).id != unit.id or not effects.has("bickers"):
            continue
        test = play.dice.to("bicker", unit.name).test(max(effects.amounts("bickers")) + 1)
        play.tally_test(unit.side, test)
        if not test.passed:
            play.mark_this_turn(unit, squabbling=True)
        play.tell(BickerTested(unit.name, test, effects.rules("bickers")), unit)
