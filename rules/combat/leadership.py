"""The order that tests a unit's Leadership for a cause that only the players know."""

from rules.combat.leadership_numbers import roll_leadership_test
from rules.core.characters import host_of
from rules.core.dice import TotalTest
from rules.core.limits import check_number
from rules.core.orders import Event, Order, Play
from rules.data.core import CORE
from rules.parsing.names import Ref, tidy_label
from rules.units.finding import find_living


class LeadershipTested(Event):
    rules = ("nerve",)

    unit: str
    test: TotalTest
    modifier: int
    label: str | None


class TestLeadership(Order):
    """Test a unit's Leadership for a cause that the bot cannot see. Players apply the result."""

    shown_in = "turn record"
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
        test = roll_leadership_test(play, unit, "test", self.modifier)
        play.tell(LeadershipTested(unit.name, test, self.modifier, label), unit)
