"""Defines the types of the command options whose range Discord's client enforces.

Each range is the widest that the rules ever accept. The rules still check, and are often stricter.
"""

from discord.app_commands import Range

from bot.features.game.reminder_settings import LONGEST_DAYS
from rules.core.limits import LIMITS
from rules.core.options import LONGEST_CLOCK
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.parsing.dice.notation import LONGEST_LABEL

_HULLS = (*WARSHIP.hulls.values(), WARSHIP.battery)


def _typed_length_limit(characters: int) -> int:
    """Return how long typed text may be, for a rule that allows this many characters.

    The rules measure text after tidying it. Discord's client also counts any quotes around it, and
    may count an emoji or an accented letter twice.
    """
    return 2 * characters + 2


Name = Range[str, None, _typed_length_limit(LIMITS.name_length)]
Label = Range[str, None, _typed_length_limit(LONGEST_LABEL)]

Inches = Range[float, 0, LIMITS.inches]
Reach = Range[float, 1, LIMITS.inches]
Length = Range[float, 0.1, float(LIMITS.inches)]

Characteristic = Range[int, 1, CORE.highest_characteristic]
CharacteristicOrZero = Range[int, 0, CORE.highest_characteristic]
MagicDice = Range[int, 0, LIMITS.units]
Save = Range[int, 0, 6]
Models = Range[int, 1, LIMITS.models]
ModelsOrZero = Range[int, 0, LIMITS.models]
Units = Range[int, 1, LIMITS.units]
Bonus = Range[int, -CORE.melee.most_bonus, CORE.melee.most_bonus]
Modifier = Range[int, -CORE.highest_characteristic, CORE.highest_characteristic]
Price = Range[int, 0, LIMITS.points]

UnitPrice = Range[int, 0, LIMITS.army_points]
GamePoints = Range[int, WARSHIP.min_points, LIMITS.army_points]
Guns = Range[int, 1, max(hull.guns for hull in _HULLS)]
HullWounds = Range[int, 0, max(hull.wounds for hull in _HULLS)]
Masts = Range[int, 0, max(hull.masts for hull in _HULLS)]
MastWounds = Range[int, 1, WARSHIP.mast_wounds]

Rounds = Range[int, 1, LIMITS.rounds]
GameNumber = Range[int, 1, LIMITS.games]
Entry = Range[int, 1, None]  # no maximum, because ending a full game adds one more entry
UndoPoint = Range[int, 0, LIMITS.entries]
ClockDays = Range[int, 0, LONGEST_CLOCK]
Hours = Range[int, 0, LONGEST_DAYS * 24]
Days = Range[int, 0, LONGEST_DAYS]
