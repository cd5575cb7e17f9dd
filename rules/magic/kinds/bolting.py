"""A spell that makes beasts bolt for their own table edge, or slows them if they pass a test."""

from rules.board.free_space import toward_enemy
from rules.combat.leadership_numbers import leadership_numbers, roll_leadership_test
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.land.straight_moves import advance_on_bearing
from rules.land.wound_values import points_left
from rules.magic.aiming import Aim
from rules.magic.enchantments import enchant, enchantments_from
from rules.magic.spell_kind import Forecast, SpellKind

# Guesses at the share of a unit's points that its side loses if it bolts, or is only slowed.
BOLTING_COST, SLOWING_COST = 0.25, 0.02


class BoltTested(Event):
    spell: str
    unit: str
    test: TotalTest
    faces: tuple[int, ...] = ()  # for the inches that it goes, if it failed
    moved: float | None = None  # on the bot's map

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}", "spells-that-move")


class Bolting(SpellKind):
    """A Leadership test. The unit is slowed if it passes, and moves away if it fails."""

    name = "bolting"

    def take_effect(self, play: Play, aim: Aim) -> None:
        unit = play.current(aim.unit)
        test = roll_leadership_test(play, unit, "test")
        if test.passed:
            enchant(play, enchantments_from(play.state, aim))
            play.tell(BoltTested(aim.name, unit.name, test), unit)
            return
        faces, moved = play.dice.to("move", unit.name).faces(aim.spell.figure("dice")), None
        if unit.pose:
            moved = advance_on_bearing(play, unit, toward_enemy(unit.side) + 180, sum(faces))
        play.tell(BoltTested(aim.name, unit.name, test, faces, moved), unit)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        bolts = 1 - leadership_numbers(state, aim.unit, "test").chance
        share = bolts * BOLTING_COST + (1 - bolts) * SLOWING_COST
        return Forecast(share * points_left(aim.unit), f"{bolts:.0%} to bolt, or else slowed")
