"""Capturing standards in close combat, and losing the ones that a unit has captured."""

from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.units.effects import own_effects


class StandardCaptured(Event):
    rules = ("captured-standards",)

    unit: str
    by: str
    special_rules: tuple[str, ...]  # the rule that the unit has lost


class StandardsGivenUp(Event):
    """A unit that held captured standards has been destroyed."""

    rules = ("captured-standards",)

    unit: str
    standards: int


def capture_standard(play: Play, bearer: Unit, captor: Unit) -> None:
    """Give the captor the standard of this unit or character, if it still has one.

    `bearer` is as it was before it was harmed, since a slain rider's rules go with him.
    """
    now = play.current(bearer)
    rules = [rule for rule in own_effects(bearer).rules("standard") if rule not in now.lost_rules]
    held = play.current(captor).captured_standards
    if rules and bearer.id not in held:
        still_listed = (rule for rule in rules if rule in now.rules)
        play.change(bearer, lost_rules=(*now.lost_rules, *still_listed))
        play.change(captor, captured_standards=(*held, bearer.id))
        play.tell(StandardCaptured(bearer.name, captor.name, tuple(rules)), bearer, captor)


def has_lost_bearer(play: Play, before: Unit) -> bool:
    """Return whether a unit has been wiped out, or a standard's bearer slain on his monster."""
    now = play.current(before)
    return not now.models or (
        own_effects(before).has("standard") and not own_effects(now).has("standard")
    )


def give_up_standards(play: Play, unit: Unit) -> None:
    """Take away the standards that a destroyed unit had captured."""
    if held := play.current(unit).captured_standards:
        play.change(unit, captured_standards=())
        play.tell(StandardsGivenUp(unit.name, len(held)), unit)
