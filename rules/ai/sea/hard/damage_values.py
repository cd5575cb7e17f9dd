"""What harm to a piece is worth by the end of the game, in victory points."""

import math
from typing import NamedTuple

import numpy as np

from rules.ai.sea.hard.candidate_moves import Numbers
from rules.ai.sea.hard.shot_values import lights, wounds_after
from rules.board.shapes import HEIGHT, WIDTH, pose_of
from rules.combat.war_machines import Aim
from rules.combat.wounds import to_wound
from rules.core.dice import chance
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.sea.gunnery.odds import Salvo
from rules.sea.prices import ship_points

# The share of what a piece still has at stake that wearing all of it down is worth.
WEAR, WEAR_ALOFT = 0.85, 0.4
FOCUS = 1.1  # the last wounds count for more than the first, which concentrates fire
TURNS_TO_TELL = 2
MENACE = 0.5  # of what it could do in its turns left: it will not always be alive and in range
STEERLESS = 0.45  # what its guns are still good for, once it can only drift
MAY_FLEE, FLEEING = 0.15, 0.6  # the chances of running off the table
DRIFT, MAY_STRIKE = 7, 0.4  # inches a turn, and the chance of something being in the way


class Horizon(NamedTuple):
    """The turns left to a piece, and those left to its enemies after their next attack."""

    own: int
    enemy: int


class Stake:
    """A piece's losses, by the wounds left on its hull or on its masts."""

    def __init__(
        self, state: State, piece: Platform, guns: float, boarders: float, horizon: Horizon
    ) -> None:
        """`guns` and `boarders` are the points that each would win in a turn."""
        self.piece, self.horizon = piece, horizon
        self._state, self._price = state, ship_points(state, piece)
        self._guns, self._boarders = (MENACE * horizon.own * each for each in (guns, boarders))
        self._tell = min(1, (horizon.enemy + 0.05) / TURNS_TO_TELL)
        self.menace = guns + boarders
        self._values: dict[tuple[Aim, tuple[Salvo, ...]], float] = {}
        masts = piece.masts if isinstance(piece, Ship) else ()
        self._aloft, full = sum(masts), len(masts) * WARSHIP.mast_wounds
        rigged, adrift = self._losses(False), self._losses(True)
        fallen = self._tell * WEAR_ALOFT * (1 - np.arange(self._aloft + 1) / max(1, full))
        fallen[0] = bool(masts)
        # By whether it burns, its masts' wounds and its hull's.
        cold = rigged + fallen[:, None] * (adrift - rigged)
        lit = cold @ self._burning().T
        burning = isinstance(piece, Ship) and piece.burning
        table = np.stack([lit if burning else cold, lit])
        self._table = table - table[0, self._aloft, piece.wounds]

    @property
    def whole(self) -> float:
        """What sinking or taking it would win."""
        return float(self._table[0, self._aloft, 0])

    def value(self, aim: Aim, salvos: tuple[Salvo, ...]) -> float:
        if (aim, salvos) not in self._values:
            wounds = self.piece.wounds
            if aim == "mast":
                left = wounds_after(salvos, self._aloft, WARSHIP.mast_wounds)
                cold, lit = self._table[:, :, wounds] @ left
            else:
                left = wounds_after(salvos, wounds, wounds)
                cold, lit = self._table[:, self._aloft, : wounds + 1] @ left
            self._values[aim, salvos] = float(cold + lights(salvos) * (lit - cold))
        return self._values[aim, salvos]

    def _losses(self, adrift: bool) -> Numbers:
        piece, half = self.piece, WARSHIP.damaged_share
        wounds = np.arange(piece.hull.wounds + 1)
        scored, gone = np.zeros(len(wounds)), np.zeros(len(wounds))
        if isinstance(piece, Ship):
            crippled = wounds <= piece.hull.crippled_at
            scored[crippled | adrift | piece.aground] = half
            flees = FLEEING if piece.morale != "steady" else 0 if piece.crippled else MAY_FLEE
            gone[crippled] = flees * min(1, self.horizon.own / TURNS_TO_TELL)
            if adrift:
                gone[:] = self._drifts_off(piece)
        kept = self._price * (1 - scored) + self._guns * (STEERLESS if adrift else 1)
        kept *= 1 - self._tell * WEAR * (1 - wounds / piece.hull.wounds) ** FOCUS
        # Boarders arrive before a hull is worn down: only its masts will stop them.
        kept = (kept + (0 if adrift else self._boarders)) * (1 - gone)
        kept[0] = 0
        return -kept

    def _drifts_off(self, ship: Ship) -> float:
        turns, current = self.horizon.own, self._state.current
        if ship.aground or not (turns and current):
            return 0
        x, y = pose_of(ship).centre
        room = {"north": HEIGHT - y, "south": y, "east": WIDTH - x, "west": x}[current]
        beyond = (DRIFT * turns - room + ship.extent.width) / (1 + math.sqrt(turns))
        return (1 - MAY_STRIKE) * (1 + math.tanh(beyond / 2)) / 2

    def _burning(self) -> Numbers:
        """For each number of wounds now, the chances of each number once a fire has had its way."""
        piece, options = self.piece, self._state.options
        same = np.eye(piece.hull.wounds + 1)
        if not isinstance(piece, Ship):
            return same
        burns = float(chance(to_wound(WARSHIP.fire_strength, piece.hull.toughness, options)))
        turn = (1 - burns) * same + burns * same[np.maximum(0, np.arange(len(same)) - 1)]
        return np.linalg.matrix_power(turn, sum(self.horizon))
