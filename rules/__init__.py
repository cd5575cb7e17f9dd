"""The rules of the game, with no Discord, database or clock.

The names in `__all__` keep working in later releases. Everything else is internal.
"""

from rules.core.dice import Dice, sealed
from rules.core.orders import Event, Order
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.engine import apply
from rules.fire.igniting import Extinguish, Ignite
from rules.sea.fleets.adding import AddShip
from rules.sea.gunnery.broadside import FireBroadside
from rules.table.turns import EndTurn
from rules.weather.rolling import RollWeather, SetWeather

__all__ = [
    "AddShip",
    "Dice",
    "EndTurn",
    "Event",
    "Extinguish",
    "FireBroadside",
    "Ignite",
    "Order",
    "Player",
    "Refusal",
    "RollWeather",
    "SetWeather",
    "State",
    "apply",
    "sealed",
]
