"""Chooses how to meet a spell, so that the least harm gets through in the rest of the phase.

This is arithmetic alone. `rules.magic.threats` reads the figures from a game.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from rules.magic.odds import best_dispel_dice, casting_odds, dispel_chance

TIE = 1e-9


class Answer(NamedTuple):
    """A way to meet a spell. With no dice and no scroll, it is let through."""

    dice: int = 0  # including any that magic resistance gives
    scroll: bool = False


class Threat(NamedTuple):
    """An enemy spell that has been cast, may yet be cast, or is in play."""

    points: float  # what is lost if it is not stopped
    needs: int  # its casting value, or the total that it was cast with
    dice: int = 0  # that it is expected to be cast with; none for a bound spell
    free_dice: int = 0  # from magic resistance
    may_scroll: bool = True


class Defence(NamedTuple):
    """What a side has left to dispel with, and what it must still face in this phase."""

    dice: int
    bonus: int = 0
    scrolls: tuple[float, ...] = ()  # what each is worth if it is kept, the next to be read last
    to_come: tuple[Threat, ...] = ()
    in_play: tuple[Threat, ...] = ()


@cache
def useful_dice(pool: int, free: int, needs: int) -> tuple[int, ...]:
    """Return each number of dice that gives a better chance than every cheaper number."""
    useful, best = list[int](), 0.0
    for dice in range(1, best_dispel_dice(pool + free, needs) + 1):
        if (chance := dispel_chance(dice, needs)) > best + TIE:
            useful, best = [*(useful if dice > free else ()), dice], chance
    return tuple(useful)


def share_dice(dice: int, gains: Sequence[Sequence[float]]) -> tuple[float, tuple[int, ...]]:
    """Return the most that some dice can gain, and each spell's share of them.

    `gains` holds what each spell gains with no dice, with one, with two, and so on.
    """

    @cache
    def best(place: int, left: int) -> tuple[float, tuple[int, ...]]:
        if place == len(gains):
            return 0.0, ()
        choices = (
            (gain + later, (share, *shares))
            for share, gain in enumerate(gains[place][: left + 1])
            for later, shares in [best(place + 1, left - share)]
        )
        return max(choices, key=lambda choice: round(choice[0], 9))

    return best(0, dice)


def share_among_spells_in_play(
    spells: Sequence[Threat], dice: int, bonus: int
) -> tuple[float, tuple[int, ...]]:
    """Return the most points that spare dice can save, and the dice to roll against each spell."""

    def gains(spell: Threat) -> list[float]:
        needs = spell.needs - bonus
        shares = range(best_dispel_dice(dice, needs) + 1)
        return [spell.points * dispel_chance(share, needs) for share in shares]

    return share_dice(dice, [gains(spell) for spell in spells])


def best_answer(cast: Threat, defence: Defence) -> Answer:
    """Return the answer to a cast spell that loses the fewest points on average."""

    def meet(
        threat: Threat, total: int, dice: int, scrolls: int, then: Callable[[int, int], float]
    ) -> tuple[float, Answer]:
        needs = total - defence.bonus
        choices = [(threat.points + then(dice, scrolls), Answer())]
        for rolled in useful_dice(dice, threat.free_dice, needs):
            lost = threat.points * (1 - dispel_chance(rolled, needs))
            left = dice - max(0, rolled - threat.free_dice)
            choices.append((lost + then(left, scrolls), Answer(rolled)))
        if scrolls and threat.may_scroll:
            lost = defence.scrolls[scrolls - 1]
            choices.append((lost + then(dice, scrolls - 1), Answer(scroll=True)))
        return min(choices, key=lambda choice: round(choice[0], 9))

    @cache
    def loss_from(place: int, dice: int, scrolls: int) -> float:
        """Return the points that the spells from this one on are likely to cost."""
        if place == len(defence.to_come):
            return -share_among_spells_in_play(defence.in_play, dice, defence.bonus)[0]
        threat, then = defence.to_come[place], partial(loss_from, place + 1)
        odds = casting_odds(threat.dice, threat.needs)
        unopposed = odds.irresistible * threat.points
        untouched = (1 - odds.cast + odds.irresistible) * then(dice, scrolls)
        opposed = (
            chance * meet(threat, total, dice, scrolls, then)[0] for total, chance in odds.totals
        )
        return unopposed + untouched + sum(opposed)

    return meet(cast, cast.needs, defence.dice, len(defence.scrolls), partial(loss_from, 0))[1]
