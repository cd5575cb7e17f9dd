"""Sets a unit's orders about challenges and characters, and whether it is near its general."""

from typing import Literal

from rules.core.characters import characters_with, host_of, is_with_unit
from rules.core.orders import Order, Play
from rules.core.permissions import Actor, check_owner, is_seated_in_started_game
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import ChallengeOrder, StrikeOrder, Unit
from rules.core.words import join_words
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.command_models import ONE_A_SIDE
from rules.units.finding import find_unit

OutOfRange = Literal["general", "battle standard", "both", "none", "other friends", "all"]
MARKS: dict[OutOfRange, tuple[str, ...]] = {
    "general": ("general",),
    "battle standard": ("battle standard",),
    "both": ONE_A_SIDE,
    "none": (),
    "other friends": ("other friends",),
    "all": (*ONE_A_SIDE, "other friends"),
}


class SetOrders(Order):
    """Change a unit's standing orders, or mark it as out of range. None changes nothing."""

    shown_in = "turn record"
    is_correction = True

    unit: Ref
    challenge: ChallengeOrder | None = None
    strike: StrikeOrder | None = None
    out_of_range: OutOfRange | None = None

    @property
    def may_be_out_of_turn(self) -> bool:
        return True  # a unit fights and takes tests in both sides' turns

    @property
    def is_allowed_while_waiting(self) -> bool:
        return not self.out_of_range

    def describe(self, state: State) -> str:
        return f"change {find_unit(state, self.unit).name}"

    def carry_out(self, play: Play) -> None:
        old = new = find_unit(play.state, self.unit)
        # Only the mark may be put on an enemy, and only once it would wait for Allow.
        if self.challenge or self.strike or not is_seated_in_started_game(play):
            check_owner(play, old)
        if self.challenge or self.strike:
            check_may_know_orders(play, old)
        if self.challenge:
            _check_may_fight_challenges(play.state, old)
            new = replace(new, challenges=self.challenge)
        if self.strike:
            new = replace(new, strikes=self.strike)
        if self.out_of_range:
            _check_may_be_marked(play.state, old)
            new = replace(new, out_of_range=MARKS[self.out_of_range])
        play.add(new)
        play.record_correction(old.name, _orders(old), _orders(new), new)


def may_know_orders(actor: Actor, unit: Unit) -> bool:
    """Return whether a unit's standing orders are this player's to see and to change."""
    seat = actor.state.seat_of(actor.player)
    return not actor.state.has_secrets(unit.side) or bool(seat and seat.side == unit.side)


def check_may_know_orders(actor: Actor, unit: Unit) -> None:
    if not may_know_orders(actor, unit):
        raise Refusal(f"The standing orders of {unit.name} are {unit.side}'s secret.")


def may_fight_challenges(unit: Unit) -> bool:
    """Return whether this is a character, or a unit with a champion."""
    return "character" in unit.traits or "champion" in unit.traits


def _orders(unit: Unit) -> dict[str, str]:
    return {
        "challenges": unit.challenges,
        "strikes": unit.strikes,
        "out of range of": " and ".join(unit.out_of_range) or "none",
    }


def _check_may_fight_challenges(state: State, unit: Unit) -> None:
    if not may_fight_challenges(unit):
        names = [character.name for character in characters_with(state, unit)]
        whom = join_words(names, "or") if names else "a character, or a unit with a champion"
        raise Refusal(f"Nobody in {unit.name} can fight a challenge. Give that order to {whom}.")


def _check_may_be_marked(state: State, unit: Unit) -> None:
    if state.mapped:
        raise Refusal(
            "On my map I measure how far a unit is from its general and battle standard. Leave "
            "out `out-of-range`."
        )
    if is_with_unit(state, unit):
        host = host_of(state, unit)
        raise Refusal(f"{unit.name} is with {host.name}, so mark {host.name} instead.")
