"""The hard general's orders before a battle: its wizards' lores and spells, and its deployment."""

from collections.abc import Iterator
from functools import partial

from rules.ai.land.hard.deployment import plan_deployment
from rules.ai.land.hard.matchups import spell_wounds, troops_of
from rules.board.unit_positions import standing_at
from rules.core.orders import Order
from rules.core.pieces import enemy_of
from rules.core.players import Seat
from rules.core.state import State
from rules.core.units import Unit
from rules.data.magic import MAGIC, SPELLS, spells_of_lore
from rules.land.army import army_of, units_of
from rules.land.drawing_up import DrawUpArmy, Station
from rules.land.wound_values import points_per_wound
from rules.magic.choosing_spells import RollSpells, SwapSpell, spell_to_swap_for, without_spells
from rules.magic.odds import casting_odds
from rules.magic.spell_rolls import wizards_of
from rules.magic.wizards import level_of
from rules.record import replace

OTHER_SPELL = 6  # points: the worth of casting a spell that does not simply strike a unit
BURNS_A_BUILDING = 0.5  # the chance, for a raider's flaming spell


def hard_set_up(state: State, seat: Seat) -> Iterator[Order]:
    """Yield what is left to do before Ready. Nothing can be, while the lists are sealed."""
    if state.lists_are_sealed:
        return
    army = [unit for unit in army_of(state, seat.side, seat.player.id) if unit.models]
    wizards = [wizard for wizard in wizards_of(state, seat.side) if wizard in army]
    if unready := without_spells(wizards):
        yield RollSpells(tuple((wizard.id, _best_lore(state, wizard)) for wizard in unready))
    for wizard in wizards:
        if first := spell_to_swap_for(wizard):
            worth = partial(_worth, state, wizard)
            if worth(worst := min(wizard.wizardry.spells, key=worth)) < worth(first):
                yield SwapSpell(wizard.id, worst)
    stations = plan_deployment(state, army)
    if not all(_is_at(state, station) for station in stations):
        yield DrawUpArmy(stations)


def _is_at(state: State, station: Station) -> bool:
    unit = state.units[station.unit]
    planned = standing_at(replace(unit, width=station.width), station.centre)
    return unit == planned and all(state.units[key].joined == unit.id for key in station.characters)


def _best_lore(state: State, wizard: Unit) -> str:
    """Return the lore that a wizard's list names, or else the best against the enemy's army."""

    def worth(lore: str) -> float:
        first, *others = (_worth(state, wizard, name) for name in spells_of_lore(lore))
        return first + level_of(wizard) * sum(others) / len(others)  # he can always have the first

    return wizard.wizardry.lore or max(MAGIC.lores, key=worth)


def _worth(state: State, wizard: Unit, name: str) -> float:
    """Return the points that a try at a spell wins, on average over the enemy's units."""
    spell, caster = SPELLS[name], troops_of(state, wizard)
    enemies = [one for one in units_of(state, enemy_of(wizard.side)) if one.models > 1]
    each = [
        spell_wounds(caster, name, spell, troops_of(state, enemy)) * points_per_wound(enemy)
        for enemy in enemies
    ]
    points = sum(each) / len(each) if any(each) else OTHER_SPELL
    if spell.is_flaming and state.defender == enemy_of(wizard.side):
        points += BURNS_A_BUILDING * max((one.worth for one in state.sections.values()), default=0)
    return points * casting_odds(level_of(wizard) + 1, spell.casting).cast
