"""A pack's handlers: as models by themselves, and as a player types them."""

import re

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.units import Handlers, Unit
from rules.data.special_rules import SpecialRule
from rules.record import replace
from rules.units.effects import own_effects
from rules.units.finding import stated_save
from rules.units.profiles import parse_profile, write_profile
from rules.units.traits_and_weapons import parse_traits

EXAMPLE = "`3: 6 3 3 3 3 1 4 1 5 / armour 6+ / whip`"
TYPED = re.compile(r"(\d{1,4})(?: ?:(.+))?")
ARMOUR = re.compile(r"armou?r:? (\d)\+?", re.I)


def handlers_of(pack: Unit) -> Unit | None:
    """Return a pack's living handlers as a unit in its place, without the beasts' rules."""
    if not (pack.handlers and pack.handlers_left):
        return None
    handlers = pack.handlers
    bare = replace(pack, handlers=None, own_rules=(), magic_armour=None, ward=None, melee=None)
    return replace(
        bare,
        models=handlers.left,
        profile=handlers.profile,
        traits=handlers.traits,
        armour=handlers.armour,
        wounded=handlers.wounds_taken % handlers.profile.wounds,
        size=1,
        mount=None,
        mount_toughness=None,
    )


def score_to_hit_handlers(pack: Unit) -> int:
    """Return the score on which a missile hit or an impact hit on a pack falls on a handler."""
    return min(own_effects(pack).amounts("has handlers"))


def with_handlers_wounded(pack: Unit, wounds: int) -> Unit:
    """Return a pack after its handlers have taken these wounds."""
    assert pack.handlers
    taken = pack.handlers.wounds_taken + wounds
    return replace(pack, handlers=replace(pack.handlers, wounds_taken=taken))


def needs_handlers(rule: SpecialRule) -> bool:
    """Return whether a rule can be applied only to a unit that has handlers."""
    return any(one.does == "has handlers" or one.without_handlers for one in rule.effects)


def write_handlers(handlers: Handlers) -> str:
    """Write the profile, the armour and the traits of one handler."""
    armour = [f"armour {handlers.armour}+"] if handlers.armour else []
    return " / ".join((write_profile(handlers.profile), *armour, *handlers.traits))


def with_typed_handlers(unit: Unit, typed: str | None, has_begun: bool) -> Unit:
    """Return a unit with the handlers that were typed, or refuse if it cannot have them.

    A number alone is how many it has. Once the battle `has_begun`, the rest are its losses.
    """
    if typed is not None:
        unit = replace(unit, handlers=_read_handlers(typed, unit.handlers, has_begun))
    if unit.handlers and not unit.has_effect("has handlers"):
        raise Refusal("A unit with handlers needs the trait `mixed units`. Add it to its traits.")
    return unit


def _read_handlers(typed: str, old: Handlers | None, has_begun: bool) -> Handlers | None:
    found = TYPED.fullmatch(typed.strip())
    if not (found and (found[2] or old)):
        raise Refusal(f"Give the handlers' number and then their profile, like {EXAMPLE}.")
    number = int(found[1])
    check_number("The number of handlers", number, 0, LIMITS.models)
    if old and not found[2]:
        count = max(old.count, number) if has_begun else number
        lost = (count - number) * old.profile.wounds
        return replace(old, count=count, wounds_taken=lost) if count else None
    profile, *details = map(str.strip, found[2].split("/"))
    saves = (int(save[1]) for save in map(ARMOUR.fullmatch, details) if save)
    traits = parse_traits(", ".join(one for one in details if not ARMOUR.fullmatch(one)))
    armour = stated_save("armour", next(saves, None))
    return Handlers(number, parse_profile(profile)[0], armour, traits) if number else None
