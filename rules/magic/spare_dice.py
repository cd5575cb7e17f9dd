"""Rolls spare dice against the spells that remain in play."""

from rules.core.magic import MagicPhase, SpellInPlay
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor
from rules.core.pieces import Side, enemy_of
from rules.core.players import PHASES
from rules.core.state import State
from rules.magic.dispel_choice import share_among_spells_in_play
from rules.magic.dispelling import roll_dispel
from rules.magic.in_play import end_spell
from rules.magic.odds import Bonus, dispel_bonus
from rules.magic.threats import dispel_orders, spells_to_attack, threat_in_play
from rules.magic.wizards import magic_phase
from rules.record import replace

AFTER_MAGIC = PHASES[PHASES.index("magic") + 1 :]


class OrderStoppedByDispel(Event):
    """An order could not be carried out after the dispels that ended the magic phase."""

    rules = ("dispelling",)

    reason: str


def plan_spare_dice(state: State, side: Side) -> list[tuple[SpellInPlay, int]]:
    """Return the best use of a side's remaining dice against spells in play, in this turn."""
    if not (state.turn and state.spells_in_play):
        return []
    phase, orders = magic_phase(state, state.active), dispel_orders(state, side)
    spells = spells_to_attack(state, phase, side)
    threats = [threat_in_play(spell, orders) for spell in spells]
    bonus = dispel_bonus(state, side).amount
    _, shares = share_among_spells_in_play(threats, phase.dice_to_dispel(side), bonus)
    return [(spell, dice) for spell, dice in zip(spells, shares, strict=True) if dice]


def attack_spell_in_play(play: Play, phase: MagicPhase, spell: SpellInPlay, dice: int) -> None:
    """Roll dice against a spell in play, and end it if they reach its casting value."""
    play.state = replace(play.state, magic=replace(phase, attacked=(*phase.attacked, spell.id)))
    side = enemy_of(spell.side)
    event = roll_dispel(play, phase, side, spell.spell, dice, spell.casting, Bonus())
    play.tell(replace(event, was_in_play=True))
    if event.dispelled:
        end_spell(play, spell, "dispelled")


def spare_dice_come_before(actor: Actor, order: Order) -> bool:
    """Return whether this order ends a magic phase in which dispel dice are still to be rolled."""
    state = actor.state
    if order.phase_in(state) not in AFTER_MAGIC or order.declares(actor):
        return False
    allies = (seat for seat in state.seats if seat.side == state.active and not seat.done)
    if any(seat.phase not in AFTER_MAGIC for seat in allies if seat.player.id != actor.player.id):
        return False
    return bool(plan_spare_dice(state, enemy_of(state.active)))


def roll_spare_dispel_dice(play: Play) -> None:
    """As a magic phase ends, roll the dispel dice that are left against the spells in play."""
    for spell, dice in plan_spare_dice(play.state, enemy_of(play.state.active)):
        attack_spell_in_play(play, magic_phase(play.state, play.state.active), spell, dice)
