"""Says what a wizard knows and whether he may cast, and counts dice, scrolls and power stones."""

from rules.core.characters import host_of, units_on_land
from rules.core.magic import MagicPhase
from rules.core.orders import Play
from rules.core.pieces import Side, enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Unit
from rules.data.magic import MAGIC, SPELLS, Level
from rules.data.special_rules import Spell
from rules.land.targets import why_stupid, why_unplaced
from rules.parsing.names import Ref, exact_matches, part_matches
from rules.record import replace
from rules.units.effects import own_effects
from rules.units.finding import find_living, units_with_tag


def find_wizard(state: State, ref: Ref) -> Unit:
    """Find a living unit. Part of a name means the only wizard who has it, if there is one."""
    units = list(state.units.values())
    if isinstance(ref, str) and not (
        exact_matches(ref, units, lambda unit: (unit.name,)) or units_with_tag(state, ref)
    ):
        wizards = [unit for unit in units if unit.models and (level_of(unit) or spells_of(unit))]
        matches = part_matches(ref, wizards, lambda unit: (unit.name,))
        ref = matches[0].id if len(matches) == 1 else ref
    return find_living(state, ref)


def level_of(unit: Unit) -> int:
    """Return a wizard's level, less any that he has lost, or 0 for anyone else."""
    levels = own_effects(unit).amounts("wizard level") if unit.has_effect("wizard level") else []
    return max(0, max(levels, default=0) - unit.wizardry.levels_lost)


def dice_of(wizard: Unit) -> Level:
    """Return what a wizard adds to the pools, and the most dice that he may put into a spell."""
    level = level_of(wizard)
    return MAGIC.levels[level - 1] if level else Level(0, 0, 0)


def spells_of(unit: Unit) -> dict[str, Spell]:
    """Return the spells that a unit can cast: those of its lore, and those that its rules give."""
    known = {name: SPELLS[name] for name in unit.wizardry.spells if level_of(unit)}
    own = {name: spell for name in unit.rules if (spell := unit.rules[name].spell)}
    known |= {name: spell for name, spell in own.items() if spell.is_bound or level_of(unit)}
    return {name: spell for name, spell in known.items() if name not in unit.wizardry.forgotten}


def spells_due(unit: Unit) -> int:
    """Return how many spells a wizard rolls for: one a level, less any of his army's own."""
    if not (level := level_of(unit)):
        return 0
    own = (unit.rules[name].spell for name in unit.rules)
    return max(0, level - sum(not spell.is_bound for spell in own if spell))


def casters_of(state: State, side: Side) -> list[Unit]:
    """Return a side's living wizards, and anyone else of that side who has a spell."""
    army = (unit for unit in units_on_land(state) if unit.side == side)
    return [unit for unit in army if level_of(unit) or spells_of(unit)]


def why_cannot_cast(state: State, unit: Unit) -> Refusal | None:
    """Return why a unit can cast nothing now, or None."""
    host, phase = host_of(state, unit), magic_phase(state, unit.side)
    silent_through = unit.wizardry.silent_through
    if unit.serves_ship or state.kind == "sea":
        return Refusal("Spells are cast only on land.")
    if host.fleeing:
        return Refusal(f"{unit.name} is fleeing, and cannot cast.")
    if host.position == "flying-high":
        return Refusal(f"{unit.name} cannot cast while flying high.")
    if phase.is_over:
        return Refusal("A miscast has ended this magic phase.")
    if unit.wizardry.is_dazed:
        return Refusal(
            f"{unit.name} is dazed by a miscast, and rolls to recover as each turn of his starts."
        )
    if silent_through is not None and state.turn <= silent_through:
        return Refusal(f"{unit.name} has miscast, and cannot cast in this phase.")
    return why_stupid(state, unit, "cannot cast") or why_unplaced(state, unit)


@cached_per_state
def magic_phase(state: State, side: Side) -> MagicPhase:
    """Return what is left of a side's magic phase, or its full pools if it has not begun."""
    if state.magic and state.magic.side == side:
        return state.magic
    return MagicPhase(
        side, power_dice(state, side), dispel_dice(state, enemy_of(side)), last_id=state.last_id
    )


def power_dice(state: State, side: Side) -> int:
    """Return the power dice that a side starts its magic phase with."""
    return MAGIC.power_dice + sum(
        dice_of(unit).power + own_effects(unit).total("power dice")
        for unit in steady_units(state, side)
    )


def dispel_dice(state: State, side: Side) -> int:
    """Return the dispel dice that a side starts the enemy's magic phase with."""
    army = (unit for unit in state.units.values() if unit.side == side)
    gifted = (unit for unit in army if unit.has_effect("army dispel dice"))
    base = MAGIC.dispel_dice + max(
        (own_effects(unit).total("army dispel dice") for unit in gifted), default=0
    )
    return base + sum(
        dice_of(unit).dispel + own_effects(unit).total("dispel dice")
        for unit in steady_units(state, side)
    )


def steady_units(state: State, side: Side) -> list[Unit]:
    """Return a side's living units and characters that are not fleeing."""
    army = (unit for unit in units_on_land(state) if unit.side == side)
    return [unit for unit in army if not host_of(state, unit).fleeing]


def spend_dice(play: Play, casting_side: Side, power: int = 0, dispel: int = 0) -> None:
    """Take dice from the pools of one side's magic phase."""
    phase = magic_phase(play.state, casting_side)
    left = replace(phase, power=phase.power - power, dispel=phase.dispel - dispel)
    play.state = replace(play.state, magic=left)


def most_dice(state: State, wizard: Unit) -> int:
    """Return the most dice that a wizard can put into a spell now."""
    return min(dice_of(wizard).most, magic_phase(state, wizard.side).power)


def scrolls_left(unit: Unit) -> int:
    """Return how many dispel scrolls a unit has not read."""
    return max(0, own_effects(unit).total("dispel scrolls") - unit.wizardry.scrolls_read)


def stones_left(wizard: Unit) -> int:
    """Return how many power stones a wizard has yet to use."""
    return max(0, own_effects(wizard).total("power stones") - wizard.wizardry.stones_used)


def uses_stone(state: State, wizard: Unit, dice: int) -> bool:
    """Return whether a wizard has a stone, and needs it to roll this many dice."""
    return dice > most_dice(state, wizard) and bool(stones_left(wizard))
