"""The game itself. The names in `__all__` keep working in later releases; the rest is internal."""

from rules.core.refusal import Refusal
from rules.engine import apply
from rules.fire.igniting import Extinguish, Ignite
from rules.table.turns import EndTurn
from rules.core.dice import Dice
from rules.core.dice import sealed
from rules.core.orders import Event
from rules.core.orders import Order
from rules.core.players import Player
from rules.core.state import State
from rules.sea.fleets.adding import AddShip
from rules.sea.gunnery.broadside import FireBroadside
from rules.released import keep_released_fields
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


keep_released_fields()
