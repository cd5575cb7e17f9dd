"""Values damage to a ship or battery, in victory points by the end of the game."""

import math
from typing import NamedTuple

import numpy as np

from rules.ai.sea.hard.candidate_moves import Numbers
from rules.ai.sea.hard.convoy_values import escorts_score
from rules.ai.sea.hard.shot_values import ignition_chance, wounds_after
from rules.board.shapes import HEIGHT, WIDTH, pose_of
from rules.combat.attack_numbers import to_wound
from rules.combat.war_machines import Aim
from rules.core.dice import d6_chance
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.sea.gunnery.odds import GunOdds
from rules.sea.prices import ship_points

# The shares of a piece's remaining value that wearing down its hull, or its masts, is worth.
HULL_DAMAGE, MAST_DAMAGE = 0.85, 0.4
FOCUS = 1.1  # the last wounds count for more than the first, which concentrates fire
TURNS_TO_PAY_OFF = 2  # turns that must be left for partial damage to count in full
# A piece makes only this share of its possible attacks, as it may be sunk or out of range.
THREAT_SHARE = 0.5
DRIFTING_GUN_SHARE = 0.45  # the share of their value that a drifting ship's guns keep
# The chances of leaving the table, for a ship about to be crippled and for one that is fleeing.
MAY_FLEE, FLEEING = 0.15, 0.6
DRIFT, MAY_STRIKE = 7, 0.4  # inches a turn, and the chance of something being in the way


class TurnsLeft(NamedTuple):
    """The turns left to a piece, and those left to its enemies after their next attack."""

    own: int
    enemy: int


class DamageTable:
    """The points that an enemy gains by bringing one piece to each state of damage."""

    def __init__(
        self,
        state: State,
        piece: Platform,
        guns: float,
        boarders: float,
        turns_left: TurnsLeft,
        arrives: bool,
    ) -> None:
        """Build the table. `guns` and `boarders` are the points that each would win in a turn.

        `arrives` says that the piece is a merchantman which will get through unless it is stopped.
        """
        self.piece, self.turns_left, self._arrives = piece, turns_left, arrives
        self._state, self._price = state, ship_points(state, piece)
        self._guns = THREAT_SHARE * turns_left.own * guns
        self._boarders = THREAT_SHARE * turns_left.own * boarders
        self._future_discount = min(1, (turns_left.enemy + 0.05) / TURNS_TO_PAY_OFF)
        self.threat = guns + boarders
        self._values: dict[tuple[Aim, tuple[GunOdds, ...]], float] = {}
        masts = piece.masts if isinstance(piece, Ship) else ()
        self._mast_wounds, full = sum(masts), len(masts) * WARSHIP.mast_wounds
        under_sail, adrift = self._values_kept(adrift=False), self._values_kept(adrift=True)
        # For each number of mast wounds left, this is how far the ship counts as dismasted.
        lost = 1 - np.arange(self._mast_wounds + 1) / max(1, full)
        fallen = self._future_discount * MAST_DAMAGE * lost
        fallen[0] = bool(masts)
        # The table's axes are: whether it burns, mast wounds left, and hull wounds left.
        unlit = under_sail + fallen[:, None] * (adrift - under_sail)
        lit = unlit @ self._fire_transitions().T
        burning = isinstance(piece, Ship) and piece.burning
        table = np.stack([lit if burning else unlit, lit])
        self._table = table[0, self._mast_wounds, piece.wounds] - table

    @property
    def sinking_value(self) -> float:
        """The points that sinking or capturing the piece would win."""
        return float(self._table[0, self._mast_wounds, 0])

    def value(self, aim: Aim, guns: tuple[GunOdds, ...]) -> float:
        """Return the expected points from firing these guns at the hull or the masts."""
        if (aim, guns) not in self._values:
            wounds = self.piece.wounds
            if aim == "mast":
                left = wounds_after(guns, self._mast_wounds, WARSHIP.mast_wounds)
                unlit, lit = self._table[:, :, wounds] @ left
            else:
                left = wounds_after(guns, wounds, wounds)
                unlit, lit = self._table[:, self._mast_wounds, : wounds + 1] @ left
            self._values[aim, guns] = float(unlit + ignition_chance(guns) * (lit - unlit))
        return self._values[aim, guns]

    def _values_kept(self, adrift: bool) -> Numbers:
        """Return the points that the piece is still worth to its side, by its hull wounds left.

        That is the part of its price that the enemy has not scored, and what its guns and boarders
        may yet win. `adrift` values it as if it had no masts.
        """
        piece, half = self.piece, WARSHIP.damaged_share
        wounds = np.arange(piece.hull.wounds + 1)
        scored, gone = np.zeros(len(wounds)), np.zeros(len(wounds))
        if isinstance(piece, Ship):
            crippled = wounds <= piece.hull.crippled_at
            scored[crippled | adrift | piece.aground] = half
            flees = 0 if piece.crippled else MAY_FLEE
            if piece.morale != "steady":
                flees = FLEEING
            gone[crippled] = flees * min(1, self.turns_left.own / TURNS_TO_PAY_OFF)
            if adrift:
                gone[:] = self._drift_off_chance(piece)
        kept = self._price * (1 - scored) + self._guns * (DRIFTING_GUN_SHARE if adrift else 1)
        if isinstance(piece, Ship) and piece.is_merchantman:
            kept[:] = self._price + escorts_score(piece, self._arrives and not adrift)
        kept *= 1 - self._future_discount * HULL_DAMAGE * (1 - wounds / piece.hull.wounds) ** FOCUS
        # Boarders arrive before a hull is worn down: only its masts will stop them.
        kept = (kept + (0 if adrift else self._boarders)) * (1 - gone)
        kept[0] = 0
        return kept

    def _drift_off_chance(self, ship: Ship) -> float:
        """Estimate the chance that a dismasted ship drifts off the table before the game ends."""
        turns, current = self.turns_left.own, self._state.current
        if ship.aground or not (turns and current):
            return 0
        x, y = pose_of(ship).centre
        room = {"north": HEIGHT - y, "south": y, "east": WIDTH - x, "west": x}[current]
        beyond = (DRIFT * turns - room + ship.extent.width) / (1 + math.sqrt(turns))
        return (1 - MAY_STRIKE) * (1 + math.tanh(beyond / 2)) / 2

    def _fire_transitions(self) -> Numbers:
        """Return the chances of going from each number of wounds to each other, through fire."""
        piece, options = self.piece, self._state.options
        same = np.eye(piece.hull.wounds + 1)
        if not isinstance(piece, Ship):
            return same
        burns = float(d6_chance(to_wound(WARSHIP.fire_strength, piece.hull.toughness, options)))
        turn = (1 - burns) * same + burns * same[np.maximum(0, np.arange(len(same)) - 1)]
        return np.linalg.matrix_power(turn, sum(self.turns_left))
