"""Options that Discord's client holds within bounds.

Each is the widest that the rules ever accept. The rules still check, and are often stricter.
"""

from discord.app_commands import Range

from bot.features.game.reminder_settings import LONGEST_DAYS
from rules.core.limits import LIMITS
from rules.data.core import CORE
from rules.data.warship import WARSHIP
from rules.parsing.dice.notation import LONGEST_LABEL

_HULLS = (*WARSHIP.hulls.values(), WARSHIP.battery)


def _as_typed(characters: int) -> int:
    """Room for text that the rules measure once it is tidied: a client counts the quotes around
    it, and may count an emoji or an accented letter twice."""
    return 2 * characters + 2


Name = Range[str, None, _as_typed(LIMITS.name_length)]
Label = Range[str, None, _as_typed(LONGEST_LABEL)]

Inches = Range[float, 0, LIMITS.inches]
Reach = Range[float, 1, LIMITS.inches]
Length = Range[float, 0.1, float(LIMITS.inches)]

Characteristic = Range[int, 1, CORE.highest_characteristic]
CharacteristicOrZero = Range[int, 0, CORE.highest_characteristic]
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
Entry = Range[int, 1, None]  # a game that is full can still be ended
UndoPoint = Range[int, 0, LIMITS.entries]
Hours = Range[int, 0, LONGEST_DAYS * 24]
Days = Range[int, 0, LONGEST_DAYS]
