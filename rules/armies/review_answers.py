"""The orders that answer the review's questions about profiles, the general and rules."""

from rules.armies.review_questions import possible_generals, unanswered_rules
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner, own_side
from rules.core.pieces import Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.land.army import units_of
from rules.parsing.names import fold_name
from rules.record import replace
from rules.units.traits_and_weapons import in_trait_order


class ProfilesAccepted(Event):
    """A player said that some guessed profiles are right."""

    secrecy = "lists"
    overtakes_requests = False
    rules = ("armies",)

    by: str
    units: tuple[str, ...]


class GeneralChosen(Event):
    """A player named a side's general, or said that it has none."""

    secrecy = "lists"
    rules = ("armies",)

    side: Side
    general: str | None


class RulesLeftToPlayers(Event):
    """A player agreed that the players will apply some rules by hand."""

    secrecy = "lists"
    overtakes_requests = False
    rules = ("armies",)

    by: str
    names: tuple[str, ...]


class AcceptProfiles(Order):
    """Keep these units' guessed profiles as they are."""

    is_declaration = False

    units: tuple[int, ...]

    def carry_out(self, play: Play) -> None:
        units = [u for u in play.state.units.values() if u.id in self.units and u.guessed]
        if not units:
            raise Refusal("Those profiles are no longer guesses.")
        for unit in units:
            check_owner(play, unit)
            play.change(unit, guessed=False)
        play.tell(ProfilesAccepted(play.player.name, tuple(unit.name for unit in units)), *units)


class ChooseGeneral(Order):
    """Make this unit a side's general in place of any other, or with none leave it without."""

    is_correction = True

    side: Side
    general: int | None = None

    def describe(self, state: State) -> str:
        unit = state.units.get(self.general or 0)
        return f"make {unit.name} the general" if unit else "play without a general"

    def carry_out(self, play: Play) -> None:
        state, side = play.state, own_side(play, self.side, self.side)
        candidates = {unit.id: unit for unit in possible_generals(state, side)}
        if self.general is not None and self.general not in candidates:
            raise Refusal(f"That unit cannot be {side}'s general now.")
        army = {unit.id: unit for unit in units_of(state, side)}
        if any(
            u.carried_general or ("general" in u.traits and not u.models) for u in army.values()
        ):
            raise Refusal(f"{side}'s general has fallen, and nobody takes his place.")
        for unit in army.values():
            if unit.id != self.general and "general" in unit.traits:
                play.change(unit, traits=in_trait_order({*unit.traits} - {"general"}))
        chosen = candidates.get(self.general or 0)
        if chosen and "general" not in chosen.traits:
            play.change(chosen, traits=in_trait_order({*chosen.traits, "general", "character"}))
        others = (unit for unit in state.review.not_generals if unit not in army)
        review = replace(
            state.review,
            guessed_generals=tuple(u for u in state.review.guessed_generals if u not in army),
            not_generals=(*others, *(() if chosen else candidates)),
        )
        play.state = replace(play.state, review=review)
        play.tell(GeneralChosen(side, chosen.name if chosen else None))


class LeaveRules(Order):
    """Agree to apply one of a side's rules by hand, or all that have no answer yet."""

    is_declaration = False

    side: Side
    name: str | None = None
    keeps_suggested: bool = False  # with no name, rules with suggested effects are still asked

    def carry_out(self, play: Play) -> None:
        review, side = play.state.review, own_side(play, self.side, self.side)
        names = tuple(
            rule.name
            for rule in unanswered_rules(play.state, side)
            if self.name is None or fold_name(rule.name) == fold_name(self.name)
            if not (self.keeps_suggested and rule.suggested)
        )
        if not names:
            raise Refusal("That has been answered already.")
        left = (*review.left_rules, *((side, fold_name(name)) for name in names))
        play.state = replace(play.state, review=replace(review, left_rules=left))
        play.tell(RulesLeftToPlayers(play.player.name, names))
