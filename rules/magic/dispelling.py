"""Meets a spell that has been cast with dice or a scroll, and lets it take effect if that fails."""

from rules.core.decisions import Decision
from rules.core.magic import Cast, MagicPhase
from rules.core.orders import Event, Play
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.magic.aiming import Aim
from rules.magic.dispel_choice import Answer, best_answer, useful_dice
from rules.magic.in_play import end_spells_of
from rules.magic.kinds import apply_spell
from rules.magic.odds import Bonus, Tally, dispel_bonus, dispel_chance, magic_resistance
from rules.magic.threats import defence_against, phase_of_cast, scroll_readers, threat_of_cast
from rules.magic.wizards import scrolls_left, spend_dice
from rules.record import replace
from rules.units.effects import own_effects


class DispelRolled(Event):
    """A side has tried to dispel a spell."""

    side: Side
    spell: str
    faces: tuple[int, ...]
    needs: int
    dispelled: bool
    dice_left: int = 0
    bonus: int = 0
    special_rules: tuple[str, ...] = ()  # that gave dice, or the bonus
    was_in_play: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return ("dispelling", *(f"rule {rule}" for rule in self.special_rules))


class ScrollRead(Event):
    """A scroll has dispelled a spell."""

    rules = ("dispelling",)

    reader: str
    spell: str
    rule: str
    left: int  # to this reader


class SpellLetThrough(Event):
    """A side did not try to dispel a spell."""

    rules = ("dispelling",)

    side: Side
    spell: str
    has_dice: bool = True


class DispelAsked(Event):
    """A spell waits for this side to choose how to meet it."""

    rules = ("dispelling",)

    side: Side
    spell: str


def answer_cast(play: Play, cast: Cast) -> None:
    """Meet a spell by its enemy's standing order, unless that side is asked and has a choice."""
    state = play.state
    side = dispelling_side(state, cast)
    free = magic_resistance(state, Aim.of(state, cast)).amount
    has_choice = any(one.scroll or one.dice > free for one in possible_answers(state, cast))
    if has_choice and side != state.active and state.is_asked_about(side, "spells"):
        play.state = replace(state, decision=Decision("spells", side, cast=cast))
        play.tell(DispelAsked(side, cast.spell))
    else:
        _carry_out_answer(play, cast, standing_answer(state, cast))


def dispelling_side(state: State, cast: Cast) -> Side:
    """Return the side that may dispel a spell."""
    return enemy_of(state.units[cast.wizard].side)


def possible_answers(state: State, cast: Cast) -> list[Answer]:
    """Return each useful number of dice, a scroll if one can be read, and letting it through."""
    side, free = dispelling_side(state, cast), magic_resistance(state, Aim.of(state, cast)).amount
    pool = phase_of_cast(state, cast).dice_to_dispel(side)
    numbers = useful_dice(pool, free, cast.total - dispel_bonus(state, side).amount)
    scroll = [Answer(scroll=True)] if scroll_readers(state, side) else []
    return [*map(Answer, numbers), *scroll, Answer()]


def chance_with_dice(state: State, cast: Cast, dice: int) -> float:
    """Return the chance that this many dice dispel a spell."""
    bonus = dispel_bonus(state, dispelling_side(state, cast))
    return dispel_chance(dice, cast.total - bonus.amount)


def standing_answer(state: State, cast: Cast) -> Answer:
    """Return how the standing order meets a spell."""
    if possible_answers(state, cast) == [Answer()]:
        return Answer()
    return best_answer(threat_of_cast(state, cast), defence_against(state, cast))


def settle_waiting_cast(play: Play, answer: Answer | None = None) -> None:
    """Meet the spell that waits, if one does. With no answer, the standing order decides."""
    if cast := play.state.waiting_cast:
        play.state = replace(play.state, decision=None)
        _carry_out_answer(play, cast, answer or standing_answer(play.state, cast))


def _carry_out_answer(play: Play, cast: Cast, answer: Answer) -> None:
    """Carry out a legal answer to a spell, and apply the spell unless it is dispelled."""
    state = play.state
    aim, side = Aim.of(state, cast), dispelling_side(state, cast)
    if answer.scroll:
        _read_scroll(play, side, cast.spell)
        return
    if answer.dice:
        phase, resistance = phase_of_cast(state, cast), magic_resistance(state, aim)
        event = roll_dispel(play, phase, side, cast.spell, answer.dice, cast.total, resistance)
        play.tell(event)
        if event.dispelled:
            return
    else:
        pool = phase_of_cast(state, cast).dice_to_dispel(side)
        has_dice = bool(pool or magic_resistance(state, aim).amount)
        play.tell(SpellLetThrough(side, cast.spell, has_dice))
    apply_spell(play, aim)


def roll_dispel(
    play: Play, phase: MagicPhase, side: Side, spell: str, dice: int, needs: int, free: Bonus
) -> DispelRolled:
    """Roll a dispel, paying for the dice that are not `free`, and return the event to tell."""
    paid, bonus = max(0, dice - free.amount), dispel_bonus(play.state, side)
    if side == phase.side:
        spend_dice(play, phase.side, power=paid)
    else:
        spend_dice(play, phase.side, dispel=paid)
    faces = play.dice.to("dispel", side).faces(dice, needs=needs - bonus.amount)
    return DispelRolled(
        side,
        spell,
        faces,
        needs,
        Tally.of(faces).dispels(needs - bonus.amount),
        phase.dice_to_dispel(side) - paid,
        bonus.amount,
        tuple(one.rule for one in (free, bonus) if one.amount),
    )


def _read_scroll(play: Play, side: Side, spell: str) -> None:
    reader = scroll_readers(play.state, side)[0]
    wizardry = replace(reader.wizardry, scrolls_read=reader.wizardry.scrolls_read + 1)
    left = scrolls_left(play.change(reader, wizardry=wizardry))
    rule = own_effects(reader).rules("dispel scrolls")[0]
    play.tell(ScrollRead(reader.name, spell, rule, left), reader)
    end_spells_of(play, reader)
