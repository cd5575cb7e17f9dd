"""The game itself. The names in `__all__` keep working in later releases; the rest is internal."""

from rules.dice import Dice, sealed
from rules.engine import apply
from rules.fire.igniting import Extinguish, Ignite
from rules.naval.broadside import FireBroadside
from rules.naval.shipyard import AddShip
from rules.play import Event, Order
from rules.refusal import Refusal
from rules.state import Player, State
from rules.turn import EndTurn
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
