"""Plans a magic phase: the spells, targets and dice that promise the most for the pool.

The panel's blue button and the computer both follow this plan. It uses only public facts, and
supposes that the enemy shares out its dispel dice as well as it can, and reads no scroll.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from heapq import nlargest
from itertools import groupby, islice, product
from typing import NamedTuple

from rules.core.magic import DispelOrders, MagicPhase, SpellInPlay
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.magic import SPELLS
from rules.land.wound_values import points_per_wound
from rules.magic.aiming import Aim
from rules.magic.casting import why_cannot_try
from rules.magic.in_play import ended_by_casting, without_spell
from rules.magic.kinds import kind_of
from rules.magic.odds import (
    best_dispel_dice,
    casting_odds,
    chance_past_dispel,
    dispel_bonus,
    dispel_chance,
    magic_resistance,
)
from rules.magic.spell_choices import SpellChoices, SpellOption
from rules.magic.threats import (
    MOST_DICE_WEIGHED,
    MOST_WIZARDS_WEIGHED,
    spells_to_attack,
    threat_in_play,
)
from rules.magic.wizards import casters_of, magic_phase, spells_of
from rules.record import replace

MISCAST_WOUNDS = 0.25  # a miscast is taken to cost its wizard as much as this many wounds
KEPT_DRAFTS = 3  # the search keeps this many part-made plans for each number of dice spent
MOST_SPELLS_PLANNED = 12  # any others are left for the next plan


class PlannedCast(NamedTuple):
    """A spell in the plan, with its aim and its dice."""

    option: SpellOption
    dice: int


class PlannedDispel(NamedTuple):
    """Power dice that are put against an enemy's spell in play."""

    spell: SpellInPlay
    dice: int
    chance: float


PlanStep = PlannedCast | PlannedDispel


class Draft(NamedTuple):
    """The last steps of a plan, with their worth against each number of dispel dice from 0 up."""

    steps: tuple[PlanStep, ...]
    worths: tuple[float, ...]


class MagicChoices:
    """What a side can still do in its magic phase, each part worked out only when asked for."""

    def __init__(self, state: State, side: Side, is_open: bool = True) -> None:
        self.state, self.side = state, side
        self.is_open = is_open and state.kind != "sea" and not state.decision

    @cached_property
    def spells(self) -> list[SpellChoices]:
        """Return each spell of each of the side's wizards, whether or not it can be cast.

        Of very many wizards, only the first few who still have a spell to try are included.
        """
        casters = casters_of(self.state, self.side) if self.is_open else []
        if len(casters) > MOST_WIZARDS_WEIGHED:
            casters = list(islice(filter(self._has_spell_to_try, casters), MOST_WIZARDS_WEIGHED))
        return [
            SpellChoices(self.state, unit, name) for unit in casters for name in spells_of(unit)
        ]

    def _has_spell_to_try(self, wizard: Unit) -> bool:
        return not all(why_cannot_try(self.state, wizard, name) for name in spells_of(wizard))

    @cached_property
    def dispels(self) -> list[PlannedDispel]:
        """Return each way in which power dice could dispel an enemy's spell in play."""
        state, side = self.state, self.side
        if not (self.is_open and state.turn and state.spells_in_play):
            return []
        phase, bonus = magic_phase(state, side), dispel_bonus(state, side).amount
        return [
            PlannedDispel(spell, dice, chance)
            for spell in spells_to_attack(state, phase, side)
            for dice in range(1, phase.power + 1)
            if (chance := dispel_chance(dice, spell.casting - bonus))
            and dice <= best_dispel_dice(phase.power, spell.casting - bonus)
        ]

    @cached_property
    def plan(self) -> tuple[PlanStep, ...]:
        """Return the best steps for the rest of the phase, in order."""
        return _best_plan(self) if self.spells or self.dispels else ()

    @property
    def wizards_to_cast(self) -> list[str]:
        """Return the names of the wizards who have a spell that is worth casting."""
        casts = (step for step in self.plan if isinstance(step, PlannedCast))
        return list(dict.fromkeys(step.option.aim.wizard.name for step in casts))

    @property
    def spells_to_dispel(self) -> list[str]:
        """Return the names of the enemy's spells in play that are worth some power dice."""
        return [step.spell.spell for step in self.plan if isinstance(step, PlannedDispel)]


def _dispel_drafts(magic: MagicChoices, phase: MagicPhase) -> dict[int, Draft]:
    """Return the best dispels of spells in play for each number of power dice spent on them."""
    best = {0: Draft((), (0.0,) * (phase.dispel + 1))}
    for spell, steps in groupby(magic.dispels, lambda step: step.spell):
        points = max(
            _worth_in_play(magic.state, spell), threat_in_play(spell, DispelOrders()).points
        )
        for step, (spent, draft) in product(steps, list(best.items())):
            worths = tuple(worth + points * step.chance for worth in draft.worths)
            total = spent + step.dice
            if total <= phase.power and (total not in best or worths > best[total].worths):
                best[total] = Draft((*draft.steps, step), worths)
    return best


def _shortlist(spells: list[SpellChoices]) -> list[tuple[SpellChoices, SpellOption]]:
    """Return the spells that are worth most, each with its best aim."""
    aimed = ((spell, best) for spell in spells if (best := best_option(spell)))
    useful = ((spell, best) for spell, best in aimed if best.forecast.points > 0)
    return nlargest(MOST_SPELLS_PLANNED, useful, key=lambda pair: pair[1].forecast.points)


def _best_plan(magic: MagicChoices) -> tuple[PlanStep, ...]:
    """Build plans backward from their last spell, and return the one that is worth most.

    The best spells go first, since a miscast loses the rest. One that remains in play goes last,
    since its wizard would end it by casting again. Dispels come after all casting.
    """
    state, phase = magic.state, magic_phase(magic.state, magic.side)
    power, dispel = min(phase.power, MOST_DICE_WEIGHED), min(phase.dispel, MOST_DICE_WEIGHED)
    phase, useful = replace(phase, power=power, dispel=dispel), _shortlist(magic.spells)
    useful.sort(key=lambda pair: (pair[0].spell.lasts != "in play", pair[1].forecast.points))
    drafts = {(n, frozenset[int]()): [draft] for n, draft in _dispel_drafts(magic, phase).items()}
    for spell, option in useful:
        wizard, ends_others = spell.wizard.id, not spell.spell.is_bound
        stays = ends_others and spell.spell.lasts == "in play"
        ended = ended_by_casting(state, spell.wizard) if ends_others else []
        given_up = sum(_worth_in_play(state, one) for one in ended)
        grown = defaultdict(list, {key: list(kept) for key, kept in drafts.items()})
        for dice in spell.dice:
            step = PlannedCast(option, dice)
            worths, miscast = _worths(state, step, phase.dispel), _miscast_chance(step)
            for (spent, busy), kept in drafts.items():
                if spent + dice > phase.power or (stays and wizard in busy):
                    continue
                cost = 0 if wizard in busy else given_up
                key = (spent + dice, busy | {wizard} if stays or given_up else busy)
                grown[key] += (_put_first(step, worths, miscast, cost, draft) for draft in kept)
        drafts = {
            key: sorted(found, key=lambda draft: -sum(draft.worths))[:KEPT_DRAFTS]
            for key, found in grown.items()
        }
    finished = (draft for kept in drafts.values() for draft in kept)
    return max(finished, key=lambda draft: draft.worths[-1]).steps


def _put_first(
    step: PlannedCast, worths: Sequence[float], miscast: float, cost: float, later: Draft
) -> Draft:
    """Return a draft with one more spell in front, against the enemy's best split of its dice."""
    joined = (
        min(worths[used] + (1 - miscast) * later.worths[left - used] for used in range(left + 1))
        for left in range(len(worths))
    )
    return Draft((step, *later.steps), tuple(worth - cost for worth in joined))


def _worths(state: State, step: PlannedCast, most_dispel: int) -> list[float]:
    """Return a cast's average worth against each number of dispel dice, less its risk."""
    aim, points = step.option.aim, step.option.forecast.points
    free = magic_resistance(state, aim).amount
    bonus = dispel_bonus(state, enemy_of(aim.wizard.side)).amount
    risk = _miscast_chance(step) * MISCAST_WOUNDS * points_per_wound(aim.wizard)
    return [
        points * _chance_past(step.dice, aim.spell.casting, free + against, bonus) - risk
        for against in range(most_dispel + 1)
    ]


def _miscast_chance(step: PlannedCast) -> float:
    return casting_odds(step.dice, step.option.aim.spell.casting).miscast


@cache
def _chance_past(dice: int, needs: int, against: int, bonus: int) -> float:
    return chance_past_dispel(casting_odds(dice, needs), against, bonus)


def best_option(spell: SpellChoices) -> SpellOption | None:
    """Return a spell's best aim, counting magic resistance, or None if it has none."""
    if not spell.options:
        return None
    return max(spell.options, key=lambda o: _worths(spell.state, PlannedCast(o, spell.dice[-1]), 0))


def best_dice(spell: SpellChoices, option: SpellOption) -> int:
    """Return the best number of dice for a spell, if it were the last of the phase."""
    state = spell.state
    against = magic_phase(state, spell.wizard.side).dispel
    return max(spell.dice, key=lambda dice: _worths(state, PlannedCast(option, dice), against)[-1])


def _worth_in_play(state: State, lasting: SpellInPlay) -> float:
    """Return the points that casting this spell afresh would promise, if it were not in play."""
    state = without_spell(state, lasting)
    wizard, target = state.units.get(lasting.wizard), state.units.get(lasting.target or 0)
    spell = wizard and (spells_of(wizard).get(lasting.spell) or SPELLS.get(lasting.spell))
    if not (wizard and spell) or (lasting.target and not (target and target.models)):
        return 0
    aim = Aim(wizard, lasting.spell, spell, target, lasting.point)
    return max(0, kind_of(spell).forecast(state, aim).points)
