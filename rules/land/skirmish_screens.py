"""Charges through a screen of friendly skirmishers, who then test to see if they may move."""

from shapely import union

from rules.board.shapes import footprint, inner_footprint
from rules.board.unit_positions import placed_units
from rules.combat.leadership_numbers import roll_leadership_test
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.pieces import Pose
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace


class ScreenTested(Event):
    """Skirmishers have tested because friends charged through them."""

    unit: str
    test: TotalTest
    special_rules: tuple[str, ...] = ()


def screens_crossed(state: State, unit: Unit, front: Pose | None) -> list[Unit]:
    """Return the friends that a unit charges through, to arrive with its front edge here."""
    if not (front and unit.pose and unit.has_effect("charges through")):
        return []
    swept = union(footprint(unit), footprint(replace(unit, front=front))).convex_hull
    screens = (other for other in placed_units(state) if unit.charges_through(other))
    return [screen for screen in screens if swept.intersects(inner_footprint(screen))]


def roll_screen_tests(play: Play, charger: Unit, screens: list[Unit]) -> None:
    """Test each unit that has been charged through. One that fails cannot move this turn."""
    rules = (rule for rule in charger.rules if charger.rules[rule].has_effect("charges through"))
    names = tuple(rules)
    for screen in screens:
        test = roll_leadership_test(play, screen, "test")
        if not test.passed:
            play.mark_this_turn(screen, is_disordered=True)
        play.tell(ScreenTested(screen.name, test, names), screen)
