"""What losing a round of close combat does to a unit: a break test, or what takes its place."""

from typing import Literal, NamedTuple

from rules.combat.flight import put_to_flight
from rules.combat.leadership_numbers import leadership_numbers, roll_test, rolled_leadership_numbers
from rules.combat.wounds import lose_squad, remove_models, take_wounds, wounds_to_destroy
from rules.core.dice import TotalTest
from rules.core.orders import Play
from rules.core.state import State
from rules.core.units import Unit
from rules.record import Record, replace
from rules.units.effects import Situation, effects_on, own_effects, with_living_characters


class BreakTest(Record):
    """What became of a unit that lost a round. `test` is None for one that took none."""

    unit: str
    test: TotalTest | None
    surrenders: bool  # if it breaks; on land it flees
    crumbled: int | None = None  # the models that undead or daemons lose instead
    is_routed_by_fear: bool = False
    special_rules: tuple[str, ...] = ()  # the rules that took the place of a test
    wounds: int | None = None  # that undead or daemons take, and that cost them those models
    is_destroyed: bool = False  # by those wounds

    @property
    def broke(self) -> bool:
        failed = self.test and not self.test.passed and self.crumbled is None
        return self.is_routed_by_fear or bool(failed)


class Defeat(NamedTuple):
    """How a unit takes its defeat, and the special rules that make it so."""

    kind: Literal["crumbles", "unstable", "immune", "routed", "test"]
    special_rules: tuple[str, ...] = ()
    wounds: int = 0  # that it takes if it crumbles


def defeat_of(state: State, unit: Unit, margin: int, is_outnumbered_by_fear: bool) -> Defeat:
    """Return what follows for a unit that has lost a round by this margin."""
    effects = effects_on(state, unit, Situation(test="break"))
    if effects.has("crumbles"):
        wounds = max(0, margin - effects.total("fewer crumble"))
        return Defeat("crumbles", effects.rules("crumbles", "fewer crumble"), wounds)
    if effects.has("unstable"):
        return Defeat("unstable", effects.rules("unstable"))
    if effects.has("immune"):
        return Defeat("immune", effects.rules("immune"))
    if is_outnumbered_by_fear and not effects.has("unmodified test", "passes test"):
        return Defeat("routed", ("fear",))
    return Defeat("test")


def chance_to_break(state: State, unit: Unit, margin: int, is_outnumbered_by_fear: bool) -> float:
    """Return the chance that a beaten unit breaks, or vanishes if it is unstable."""
    kind = defeat_of(state, unit, margin, is_outnumbered_by_fear).kind
    if kind in ("test", "unstable"):
        return 1 - leadership_numbers(state, unit, "break", -margin * (kind == "test")).chance
    return float(kind == "routed")


def roll_break_test(play: Play, unit: Unit, margin: int, is_outnumbered_by_fear: bool) -> BreakTest:
    """Roll a beaten unit's break test, or apply what takes its place."""
    defeat = defeat_of(play.state, unit, margin, is_outnumbered_by_fear)
    result = BreakTest(unit.name, None, unit.serves_ship, special_rules=defeat.special_rules)
    match defeat.kind:
        case "crumbles":
            return _crumble(play, unit, defeat.wounds, result)
        case "unstable":
            return _roll_instability(play, unit, margin, result)
        case "routed":
            result = replace(result, is_routed_by_fear=True)
        case "test":
            numbers = rolled_leadership_numbers(play, unit, "break", -margin)
            result = replace(result, test=roll_test(play, unit, "break", numbers))
    if result.broke and unit.serves_ship:
        lose_squad(play, unit)
    elif result.broke:
        put_to_flight(play, unit)
    return result


def _roll_instability(play: Play, unit: Unit, margin: int, result: BreakTest) -> BreakTest:
    """Test on unmodified Leadership. Daemons that fail are gone, and the rest may take wounds."""
    numbers = rolled_leadership_numbers(play, unit, "break")
    test = roll_test(play, unit, "break", numbers)
    if test.passed:
        is_stubborn = effects_on(play.state, unit, Situation(test="break")).has("unmodified test")
        over = sum(test.faces) - (numbers.limit - (0 if is_stubborn else margin))
        return _crumble(play, unit, max(0, over), replace(result, test=test))
    gone = _sharing_its_fate(play, unit)
    for member in gone:
        remove_models(play, member, member.models)
    return replace(result, test=test, crumbled=sum(member.models for member in gone))


def _crumble(play: Play, unit: Unit, wounds: int, result: BreakTest) -> BreakTest:
    """Give a unit wounds with no save, and its characters any left over. Add them to the result."""
    fallen, left = 0, wounds
    for member in _sharing_its_fate(play, unit):
        taken = min(left, wounds_to_destroy(member))
        fallen += take_wounds(play, member, taken) if taken else 0
        left -= taken
    is_destroyed = not play.current(unit).models
    return replace(result, crumbled=fallen, wounds=wounds - left, is_destroyed=is_destroyed)


def _sharing_its_fate(play: Play, unit: Unit) -> list[Unit]:
    """Return a unit, and those of its characters who are undead or daemons too."""
    members = [unit] if unit.serves_ship else with_living_characters(play.state, unit)
    return [member for member in members if can_crumble(member)]


def can_crumble(unit: Unit) -> bool:
    """Return whether a unit takes wounds when it is beaten, as undead and daemons do."""
    return own_effects(unit).has("crumbles", "unstable")
