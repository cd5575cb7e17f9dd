"""The orders that dispel a spell, and that change a player's standing order to dispel."""

from rules.core.characters import units_on_land
from rules.core.limits import LIMITS, check_number
from rules.core.magic import Cast, DispelOrders, MagicPhase, SpellInPlay
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_no_decision_waits, check_turn
from rules.core.pieces import Side, enemy_of
from rules.core.players import Phase
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import count
from rules.land.reactions import DecisionEnded
from rules.magic.aiming import Aim
from rules.magic.dispel_choice import Answer
from rules.magic.dispelling import possible_answers, settle_waiting_cast
from rules.magic.odds import best_dispel_dice, dispel_bonus, dispel_chance, magic_resistance
from rules.magic.spare_dice import attack_spell_in_play
from rules.magic.threats import phase_of_cast, scroll_readers, spells_to_attack
from rules.magic.wizards import casters_of, magic_phase, scrolls_left, spells_of
from rules.parsing.names import find
from rules.record import replace
from rules.table.asking import seat_for_standing_orders
from rules.table.phases import side_open_phases

MOST_SPELL_BUTTONS = 4


class Dispel(Order):
    """Answer the spell that waits. If none does, attack a spell in play with spare dice."""

    is_declaration = False
    is_allowed_while_waiting = True

    dice: int | None = None  # including any that magic resistance gives
    scroll: bool = False
    spell: str | None = None
    cast: int | None = None  # the id of the waiting spell that a button answers
    in_play: int | None = None  # the id of the spell in play that a button attacks

    def phase_in(self, state: State) -> Phase | None:
        return None if state.decision or self.cast else "magic"

    def carry_out(self, play: Play) -> None:
        check_number("The number of dice", self.dice, 0, LIMITS.units)
        waiting = play.state.waiting_cast
        if self.cast and not (waiting and waiting.id == self.cast):
            raise Refusal("That spell no longer waits for an answer.", remedy=Remedy.SEE_STATUS)
        if waiting and not self.in_play:
            self._answer(play, waiting)
        else:
            check_no_decision_waits(play.state)
            self._attack(play)

    def _answer(self, play: Play, cast: Cast) -> None:
        state, seat = play.state, play.state.seat_of(play.player)
        side = enemy_of(state.units[cast.wizard].side)
        if not seat or seat.side != side:
            raise Refusal(f"Only a {side} player can answer {cast.spell}.")
        if self.spell:
            find(self.spell, [cast.spell], lambda name: (name,), "waiting spell")
        if self.scroll and self.dice:
            raise Refusal("A scroll needs no dice. Give `dice` or `scroll`, but not both.")
        if self.scroll and not scroll_readers(state, side):
            is_held = any(scrolls_left(unit) for unit in units_on_land(state) if unit.side == side)
            but = ", other than with someone who is fleeing" if is_held else ""
            raise Refusal(f"{side} has no scroll left{but}.")
        if self.dice:
            free = magic_resistance(state, Aim.of(state, cast)).amount
            most = phase_of_cast(state, cast).dice_to_dispel(side) + free
            _check_dice(state, side, self.dice, most, cast.total)
        is_chosen = self.scroll or self.dice is not None
        settle_waiting_cast(play, Answer(self.dice or 0, self.scroll) if is_chosen else None)
        if not play.state.decision:
            play.tell(DecisionEnded(play.state.active))

    def _attack(self, play: Play) -> None:
        state = play.state
        spell = self._spell_in_play(play)
        side, phase = enemy_of(spell.side), magic_phase(state, state.active)
        if self.scroll:
            raise Refusal("A scroll stops a spell only as it is cast. Give `dice` instead.")
        _check_time(play, phase, spell)
        if not (most := phase.dice_to_dispel(side)):
            raise Refusal(f"{side} has no dice left in this magic phase.")
        best = best_dispel_dice(most, spell.casting - dispel_bonus(state, side).amount)
        dice = (best or most) if self.dice is None else self.dice
        _check_dice(state, side, dice, most, spell.casting)
        attack_spell_in_play(play, phase, spell, dice)

    def _spell_in_play(self, play: Play) -> SpellInPlay:
        """Return the enemy's spell in play that this order names, or ask which is meant."""
        state, seat = play.state, play.state.seat_of(play.player)
        spells = [one for one in state.spells_in_play if not seat or one.side != seat.side]
        spells = [one for one in spells if self.in_play in (None, one.id)]
        if not spells:
            raise Refusal("No spell waits for an answer, and no enemy spell is in play.")
        if self.spell:
            names = dict.fromkeys(one.spell for one in spells)
            name = find(self.spell, names, lambda name: (name,), "enemy spell in play")
            spells = [one for one in spells if one.spell == name]
        if len(spells) > 1 or not (self.spell or self.in_play):
            buttons = {
                f"{n}. {one.spell} ({_whose(state, one)})": replace(self, in_play=one.id)
                for n, one in enumerate(spells[:MOST_SPELL_BUTTONS], 1)
            }
            raise Refusal(
                "No spell waits for an answer. Choose a spell in play to attack.", buttons
            )
        return spells[0]


def _whose(state: State, spell: SpellInPlay) -> str:
    unit = state.units.get(spell.target or spell.wizard)
    return unit.name if unit else spell.side


def _check_time(play: Play, phase: MagicPhase, spell: SpellInPlay) -> None:
    """Refuse unless a spell in play may be attacked now."""
    state, side = play.state, enemy_of(spell.side)
    if side == state.active:
        check_turn(play, side)
    elif not state.is_open and side_open_phases(state)[0] != "magic":
        raise Refusal(
            f"It is not {state.active}'s magic phase. Your spare dispel dice are rolled against "
            "spells in play as that phase ends, with no order from you."
        )
    if phase.is_over:
        raise Refusal("A miscast has ended this magic phase.")
    if spell not in spells_to_attack(state, phase, side):
        raise Refusal(f"{spell.spell} has been cast or attacked in this phase. Wait for the next.")


def _check_dice(state: State, side: Side, dice: int, most: int, needs: int) -> None:
    """Refuse a number of dice that a side does not have, or that could not dispel."""
    if dice < 1:
        raise Refusal("A dispel needs at least one die.")
    if dice > most:
        raise Refusal(f"{side} has only {count(most, 'die', 'dice')} to dispel with.")
    if not dispel_chance(dice, needs - dispel_bonus(state, side).amount):
        raise Refusal(f"That dispel needs {needs}, which one die cannot roll.")


def answers_to_cast(state: State, cast: Cast) -> list[Dispel]:
    """Return an order for each useful answer to the spell that waits."""
    return [
        Dispel(None if one.scroll else one.dice, one.scroll, cast=cast.id)
        for one in possible_answers(state, cast)
    ]


class DispelOrdersSet(Event):
    """A player changed their standing order to dispel."""

    secrecy = "standing orders"
    overtakes_requests = False
    rules = ("dispelling",)

    by: str
    orders: DispelOrders


class SetDispelOrders(Order):
    """Name an enemy spell that is always to be stopped or no longer, or say how to use scrolls."""

    is_quick = True
    is_declaration = False
    is_allowed_while_waiting = True

    stop: str | None = None
    unstop: str | None = None
    saves_scrolls: bool | None = None

    def carry_out(self, play: Play) -> None:
        seat = seat_for_standing_orders(play)
        named = [name for name in seat.dispelling.always_stops if name != self.unstop]
        if self.stop:
            if not (known := enemy_spells(play.state, seat.side)):
                raise Refusal("The enemy has no spell that you know of.")
            named.append(find(self.stop, known, lambda name: (name,), "enemy spell"))
        saves = seat.dispelling.saves_scrolls if self.saves_scrolls is None else self.saves_scrolls
        orders = DispelOrders(tuple(dict.fromkeys(named)), saves)
        play.put_seat(replace(seat, dispelling=orders))
        play.tell(DispelOrdersSet(play.player.name, orders))


def enemy_spells(state: State, side: Side) -> list[str]:
    """Return the names of the spells that a side's enemy can cast."""
    casters = casters_of(state, enemy_of(side))
    return list(dict.fromkeys(name for unit in casters for name in spells_of(unit)))
