"""The game itself. The names in `__all__` keep working in later releases; the rest is internal."""

from rules.base.refusal import Refusal
from rules.engine import apply
from rules.fire.igniting import Extinguish, Ignite
from rules.game.turn import EndTurn
from rules.model.dice import Dice, sealed
from rules.model.play import Event, Order
from rules.model.players import Player
from rules.model.state import State
from rules.naval.fleet.shipyard import AddShip
from rules.naval.gunnery.broadside import FireBroadside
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
