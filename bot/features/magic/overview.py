"""Handles `/magic show`: each wizard's spells, the spells in play, and the pools of dice."""

from collections.abc import Iterator

from bot.features.context import Context, answer_from_state
from bot.features.land.panel.magic import dice_text, point_text
from bot.ui.markup import bold, small
from bot.ui.narration import possessive, why_button
from bot.ui.queries.land import ShowMagic
from bot.ui.reply import Reply
from rules.core.magic import SpellInPlay
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, join_words
from rules.data.special_rules import Spell
from rules.magic.wizards import (
    casters_of,
    level_of,
    magic_phase,
    scrolls_left,
    spells_of,
    stones_left,
    why_cannot_cast,
)


@answer_from_state
def _show_magic(query: ShowMagic, context: Context) -> Reply:
    state = context.state
    if state.kind == "sea":
        raise Refusal("Spells are cast only on land.")
    sides = sorted(SIDES, key=lambda side: side != state.active)
    lines = [line for side in sides for line in _side_lines(state, side)]
    if not lines and state.lists_are_sealed:
        lines = ["No wizard can be shown while the lists are sealed."]
    elif not lines:
        lines = ["Neither army has a wizard. The trait `wizard 2` makes one, of level 2."]
    else:
        lines.append(small("`/help` with a spell's name says what it does."))
    if state.spells_in_play:
        lines[-1:-1] = [bold("In play"), *(_in_play_line(state, s) for s in state.spells_in_play)]
    return Reply(lines, [why_button("casting")])


def _side_lines(state: State, side: Side) -> Iterator[str]:
    """Yield a side's pools and its wizards, if it has any."""
    if not (casters := casters_of(state, side)):
        return
    left = " left" if state.magic and state.magic.side == side else ""
    phase = magic_phase(state, side)
    yield (
        f"{bold(side)} has {dice_text(phase.power, 'power')}{left}, "
        f"against {possessive(enemy_of(side))} {dice_text(phase.dispel, 'dispel')}."
    )
    yield from (_wizard_line(state, unit) for unit in casters)


def _wizard_line(state: State, wizard: Unit) -> str:
    level, lore = level_of(wizard), wizard.wizardry.lore
    about = ", ".join(filter(None, [f"level {level}" * bool(level), lore and f"lore of {lore}"]))
    tried = magic_phase(state, wizard.side).tried
    spells = [
        f"{name} ({_casting_text(spell)}{', tried' * ((wizard.id, name) in tried)})"
        for name, spell in spells_of(wizard).items()
    ]
    known = join_words(spells) or "no spells yet, which `/magic spells` rolls"
    items = {"dispel scroll": scrolls_left(wizard), "power stone": stones_left(wizard)}
    held = join_words(count(left, item) for item, left in items.items() if left)
    unused = f" Unused: {held}." if held else ""
    is_acting = state.turn and wizard.side == state.active
    hindered = f" {why}" if is_acting and (why := why_cannot_cast(state, wizard)) else ""
    return f"• {wizard.name}{f' ({about})' if about else ''}: {known}.{unused}{hindered}"


def _casting_text(spell: Spell) -> str:
    return f"bound, power level {spell.casting}" if spell.is_bound else f"{spell.casting}+"


def _in_play_line(state: State, lasting: SpellInPlay) -> str:
    wizard, target = state.units.get(lasting.wizard), state.units.get(lasting.target or 0)
    where = f" on {target.name}" if target else ""
    where += f" at {point_text(lasting.point)}" if lasting.point and not target else ""
    owner = possessive(wizard.name if wizard else lasting.side)
    return f"• {owner} {lasting.spell}{where}, dispelled on {lasting.casting}+."
