"""Compares the standing order to dispel with two simple ways, over seeded magic phases."""

import contextlib
import math
import random
import statistics
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.figures import Figure
from rules import Dice, State, apply
from rules.combat.wounds import wounds_left_in
from rules.core.dice import trial_dice
from rules.core.magic import Cast
from rules.core.orders import Order
from rules.core.pieces import SIDES
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.data.magic import SPELLS
from rules.land.listing_units import AddUnit
from rules.land.wound_values import points_per_wound
from rules.magic.casting import CastSpell
from rules.magic.dispelling import chance_with_dice
from rules.magic.wizards import casters_of, level_of, magic_phase, spells_of
from rules.record import replace
from rules.table.asking import SetAsking
from rules.table.dispel_orders import Dispel
from rules.table.new_game import NewGame
from rules.table.seats import Join
from rules.table.turns import EndTurn
from rules.units.unit_spec import UnitSpec
from rules.weather.rolling import SetWeather

PHASES = 1500
RED, BLUE = Player("red", "Red"), Player("blue", "Blue")
MISSILES = [name for name, spell in SPELLS.items() if spell.is_missile and not spell.picks_model]
TARGETS = {
    "Levy": UnitSpec(side="Blue", models=40, points=200, traits="unbreakable"),
    "Guard": UnitSpec(side="Blue", models=30, points=450, armour=4, traits="unbreakable"),
}


def _with_dice(state: State, cast: Cast, dice: int) -> Dispel:
    """Return a dispel with these dice, or with none if they could not succeed."""
    return Dispel(dice if chance_with_dice(state, cast, dice) else 0)


WAYS: dict[str, Callable[[State, Cast], Dispel]] = {
    "the standing order": lambda *_: Dispel(),
    "all dice at the first spell": lambda state, cast: _with_dice(
        state, cast, magic_phase(state, "Red").dispel
    ),
    "one die for each spell": lambda state, cast: _with_dice(state, cast, 1),
}


def _random_phase(rng: random.Random) -> tuple[State, list[CastSpell]]:
    """Return a game in Red's first turn, and all of Red's spells in a random order."""
    orders: list[Order] = [NewGame(SCENARIOS["land"]), SetWeather("Clear")]
    orders += (AddUnit(name, spec) for name, spec in TARGETS.items())
    for side, wizards in zip(SIDES, (rng.randint(1, 3), rng.randint(0, 2)), strict=True):
        for number in range(wizards):
            traits = f"character, wizard {rng.randint(1, 4)}"
            orders.append(AddUnit(f"{side} mage {number}", UnitSpec(side=side, traits=traits)))
    state = State()
    for order in (*orders, EndTurn()):
        state, _ = apply(state, order, trial_dice())
    for order, player in (
        (Join("Red"), RED),
        (Join("Blue"), BLUE),
        (SetAsking("spells", True), BLUE),
    ):
        state, _ = apply(state, order, trial_dice(), player)
    units = dict(state.units)
    for wizard in casters_of(state, "Red"):
        known = tuple(rng.sample(MISSILES, level_of(wizard)))
        units[wizard.id] = replace(wizard, wizardry=replace(wizard.wizardry, spells=known))
    state = replace(state, units=units)
    casts = [
        CastSpell(wizard.id, name, rng.choice(list(TARGETS)))
        for wizard in casters_of(state, "Red")
        for name in spells_of(wizard)
    ]
    return state, rng.sample(casts, len(casts))


def _seeded_dice(seed: str) -> Dice:
    rng = random.Random(seed)
    return Dice(lambda sides, _: rng.randint(1, sides))


def _points_left(state: State) -> float:
    targets = (unit for unit in state.units.values() if unit.name in TARGETS)
    return sum(wounds_left_in([unit]) * points_per_wound(unit) for unit in targets)


def damage_by_way(seed: int) -> list[float]:
    """Return the points that Blue loses in one magic phase, with each way of dispelling."""
    start, casts = _random_phase(random.Random(seed))
    lost = []
    for way in WAYS.values():
        state = start
        for number, cast in enumerate(casts):
            with contextlib.suppress(Refusal):  # the dice have run out, or he has miscast
                state, _ = apply(state, cast, _seeded_dice(f"{seed} cast {number}"), RED)
            while waiting := state.waiting_cast:
                dice = _seeded_dice(f"{seed} answer {number}")
                state, _ = apply(state, way(state, waiting), dice, BLUE)
        lost.append(_points_left(start) - _points_left(state))
    return lost


async def dispelling(folder: Path) -> AsyncIterator[Figure]:
    with ProcessPoolExecutor() as pool:
        usual, *others = zip(*pool.map(damage_by_way, range(PHASES), chunksize=50), strict=True)
    mean = statistics.fmean(usual)
    for name, other in zip(list(WAYS)[1:], others, strict=True):
        saved = [theirs - ours for ours, theirs in zip(usual, other, strict=True)]
        error = statistics.stdev(saved) / math.sqrt(PHASES)
        theirs = statistics.fmean(other)
        detail = f"{mean:.1f} points a phase against {theirs:.1f}; standard error {error:.1f}"
        what = f'Damage past the standing order to dispel, against "{name}"'
        yield Figure(what, mean / theirs, "×", at_most=0.99, detail=detail)
