"""The phases of a land turn: charges, moves, magic, shots and fights.

Each player has a phase of their own. An order from a later phase closes the earlier ones, and in a
seated game an order from a closed phase is refused. A sea turn has no phases.
"""

from rules.combat.phase_records import begin_phase
from rules.core.orders import Order, Play
from rules.core.permissions import Actor
from rules.core.pieces import Side
from rules.core.players import PHASES, Phase, Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import join_words
from rules.land.army_tests import BEGUN_BY
from rules.magic.wizards import casters_of
from rules.record import replace


def phase_of(actor: Actor) -> Phase:
    """Return the latest phase in which this player has given an order this turn."""
    seat = actor.state.seat_of(actor.player)
    return seat.phase if seat else actor.state.open_table_phase


def open_phases(actor: Actor) -> tuple[Phase, ...]:
    """Return the phases in which this player may still give orders."""
    return _phases_from(phase_of(actor)) if actor.state.seat_of(actor.player) else PHASES


def phases_to_name(state: State, side: Side) -> tuple[Phase, ...]:
    """Return the phases that a side is told of. An army with no wizard is not told of magic."""
    return tuple(phase for phase in PHASES if phase != "magic" or casters_of(state, side))


def side_open_phases(state: State) -> tuple[Phase, ...]:
    """Return the phases that are still open to any player whom the turn waits for."""
    playing = (seat for seat in state.seats if seat.side == state.active and not seat.done)
    return max((_phases_from(seat.phase) for seat in playing), key=len, default=PHASES)


def allies_before_fights(actor: Actor) -> list[Player]:
    """Return the allies who have neither reached the fights nor finished their turn."""
    if not (own := actor.state.seat_of(actor.player)):
        return []
    allies = (seat for seat in actor.state.seats if seat.side == own.side and seat != own)
    return [seat.player for seat in allies if not seat.done and seat.phase != "fights"]


def enter_phase(play: Play, order: Order) -> None:
    """Move the player on to this order's phase, or refuse the order if that phase is closed.

    A declaration belongs to no phase, since it may wait for Allow while its player goes on.
    """
    state = play.state
    phase = order.phase_in(state) if state.turn and state.kind != "sea" else None
    if not phase or order.declares(play):
        return
    if phase not in open_phases(play):
        raise Refusal(
            f"It is too late for {phase} this turn: you have gone on to the {phase_of(play)}. "
            f"A turn goes {join_words(phases_to_name(state, state.active))}."
        )
    if phase == "fights" and (allies := allies_before_fights(play)):
        raise Refusal(
            f"The fights wait for {join_words(ally.name for ally in allies)}, who may still "
            "charge. If you are finished, end your turn: the fights are then rolled without you.",
            remedy=Remedy.NEXT_TURN,
        )
    if seat := state.seat_of(play.player):
        play.put_seat(replace(seat, phase=phase))
    elif phase in _phases_from(state.open_table_phase):
        play.state = replace(state, open_table_phase=phase)


def carry_out_in_its_phase(play: Play, order: Order) -> None:
    """Carry out an order, first ending the earlier phases' count of losses and panic tests."""
    if phase := BEGUN_BY.get(order.phase_in(play.state)):
        begin_phase(play, phase)
    order.carry_out(play)


def _phases_from(phase: Phase) -> tuple[Phase, ...]:
    return PHASES[PHASES.index(phase) :]
