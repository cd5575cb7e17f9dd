"""A game for testing a rule: orders go straight to `apply`, with named dice and no database.

game.play('''/unit add Orcs 10
    /unit add Bows 5 side:Blue weapon:bow''')
result = game("/unit shoot Bows Orcs range:5", "hit:6 wound:4,1")
assert result.roll("hit", by="Bows").needs == 4
assert result.event(UnitShot).fallen == 3 and game.unit("Orcs").models == 7
"""

from dataclasses import dataclass

import pytest

from bot.terminal.parsing import find_command, read_options
from bot.terminal.session import read_dice_line
from bot.ui.commands import request_from
from bot.ui.queries.general import ImportArmy, OpenGame, TakeSeat
from bot.ui.queries.land import PreviewUnitMove
from bot.ui.queries.panel import PreviewMove
from rules.armies.importing import MusterArmy, read_army
from rules.core.dice import Dice, sealed
from rules.core.orders import Order
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.engine import apply
from rules.land.movement import MoveUnit
from rules.record import replace
from rules.sea.movement import Sail
from rules.table.declarations import CarryOutAllowed
from rules.table.new_game import NewGame
from rules.table.seats import Join
from rules.table.secrets import close_secrets, open_secrets


@dataclass
class Outcome:
    """What one order did."""

    all_events: list
    all_rolls: list

    def events(self, kind):
        return [event for event in self.all_events if isinstance(event, kind)]

    def event(self, kind):
        """Return the only event of this kind."""
        (event,) = self.events(kind)
        return event

    def rolls(self, purpose, by=None):
        return [r for r in self.all_rolls if r.purpose == purpose and by in (None, r.by)]

    def roll(self, purpose, by=None):
        """Return the only roll for this purpose."""
        (roll,) = self.rolls(purpose, by)
        return roll

    def dice(self, purpose, by=None):
        """Return how many dice were rolled for this purpose."""
        return sum(len(roll.faces) for roll in self.rolls(purpose, by))


class Game:
    def __init__(self):
        self.stored, self.speaker, self._orders = State(), "ana", 0

    @property
    def state(self):
        """Return the whole game, with every side's secrets."""
        return open_secrets(self.stored)

    @state.setter
    def state(self, state):
        self.stored = close_secrets(state)

    def __call__(self, order, dice="", by=None):
        """Give an order, or a command that stands for one. Rolls that are not named are seeded."""
        return self._apply(order, self._dice(dice), by)

    def play(self, script):
        """Give each line's order. As in the terminal, a line may be `as ben` or `dice hit:6`."""
        outcome, dice = None, ""
        for line in filter(None, map(str.strip, script.splitlines())):
            word, _, rest = line.partition(" ")
            if word == "as":
                self.speaker = rest
            elif word == "dice":
                dice = rest
            else:
                outcome, dice = self(line, dice), ""
        return outcome

    def refuses(self, order, *words, by=None):
        """Check that an order is refused before any die, in a message with these words."""
        dice = self._dice("")
        with pytest.raises(Refusal) as raised:
            self._apply(order, dice, by)
        assert not dice.drawn
        assert all(word in str(raised.value) for word in words), raised.value
        return raised.value

    def allow(self, dice=""):
        """Carry out the newest request, as the bot does once the other side has allowed it."""
        request = self.state.requests[-1]
        self.state = replace(self.state, requests=self.state.requests[:-1])
        return self(
            CarryOutAllowed(request.motion.then, "the other side"), dice, request.motion.by.id
        )

    def unit(self, name):
        return next(unit for unit in self.state.units.values() if unit.name == name)

    def ship(self, name):
        return next(ship for ship in self.state.platforms.values() if ship.name == name)

    def terrain(self, label):
        return next(each for each in self.state.sections.values() if each.label == label)

    def _dice(self, line):
        self._orders += 1
        return Dice(sealed("tests", str(self._orders)), *read_dice_line(line))

    def _apply(self, order, dice, by):
        player = Player(by or self.speaker, by or self.speaker)
        order = self._read(order) if isinstance(order, str) else order
        self.stored, events = apply(self.stored, order, dice, player)
        assert sum(len(roll.faces) for roll in dice.rolls) == len(dice.drawn), "an unnamed roll"
        return Outcome(events, dice.rolls)

    def _read(self, line):
        """Return a command's order. For a preview, that is the order which confirms it."""
        command, rest = find_command(line)
        match request := request_from(command, read_options(command, rest)):
            case OpenGame():
                terms = (request.points, request.map, request.rounds, bool(request.opponent))
                scenario = SCENARIOS[request.scenario]
                return NewGame(scenario, *terms, request.rules, request.level, request.side)
            case TakeSeat():
                return Join(request.side)
            case ImportArmy():
                return MusterArmy(read_army(request.text, self.state), request.side)
            case PreviewMove():
                return Sail(request.ship, request.orders)
            case PreviewUnitMove():
                return MoveUnit(request.unit, request.orders, request.special)
        assert isinstance(request, Order), f"{line} is no order: test it at a `table`"
        return request
