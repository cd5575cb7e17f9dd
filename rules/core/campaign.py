"""The record of a campaign, its score, and the limit that it puts on a force's points."""

import math
from collections.abc import Iterable, Sequence

from rules.core.pieces import SIDES, History, Side
from rules.data.campaign import CAMPAIGN
from rules.record import Record

BATTLES_A_YEAR = len(CAMPAIGN.seasons)


class Battle(Record):
    """A finished battle of a campaign."""

    title: str
    at_sea: bool
    season: str | None
    winner: Side | None
    points: dict[Side, float]  # victory points
    game: int = 0  # its number in the channel, once the next battle has been opened


class Campaign(Record):
    """What a game knows of the campaign that it is part of. A first battle has no such record."""

    battles: tuple[Battle, ...]  # those before this one
    season: str  # or a region
    has_survivors: bool = False  # the forces have fought before, and may only be reinforced
    keeps_own_map: bool = False  # the players did in the first battle; a convoy is on the bot's
    ship_names: tuple[str, ...] = ()  # from earlier battles, which no preset ship takes again

    @property
    def year(self) -> int:
        return len(self.battles) // BATTLES_A_YEAR + 1

    @property
    def number(self) -> int:
        """Return this battle's place in its year, from 1."""
        return len(self.battles) % BATTLES_A_YEAR + 1


def in_years(battles: Sequence[Battle]) -> list[Sequence[Battle]]:
    """Divide a campaign's battles into years. The last may be unfinished."""
    return [battles[at : at + BATTLES_A_YEAR] for at in range(0, len(battles), BATTLES_A_YEAR)]


def wins_and_points(battles: Sequence[Battle], side: Side) -> tuple[int, float]:
    """Return how many of these battles a side won, and its victory points from them all."""
    wins = sum(battle.winner == side for battle in battles)
    return wins, sum(battle.points[side] for battle in battles)


def winner_of(year: Sequence[Battle]) -> Side | None:
    """Return the side with more wins, or else more victory points. With neither, it is drawn."""
    red, blue = (wins_and_points(year, side) for side in SIDES)
    return None if red == blue else "Red" if red > blue else "Blue"


def limit_with_survivors(points: int, force: Iterable[tuple[float, History]]) -> int:
    """Return the most that a force of survivors may cost, given each piece's price and history.

    Disbanding or cheapening a survivor frees nothing for reinforcements. The survivors themselves
    are always allowed, even if becoming veterans has made them dearer than the game's points.
    """
    kept = math.ceil(sum(min(price, history.points) for price, history in force))
    reinforcements = points // CAMPAIGN.reinforcements_divisor
    if not kept:
        reinforcements = max(reinforcements, CAMPAIGN.least_purchase)
    return max(kept, min(points, kept + reinforcements))
