"""Rolling a fire's hits: on a player's word, or as the turn ends."""

from rules.board.unit_positions import on_field
from rules.combat.fire_hits import burn, burn_on_map, clear_fires
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Order, Play
from rules.core.permissions import Actor, check_owner, is_bound, side_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, with_details
from rules.fire.units_in_fire import caught_by, fire_at
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.finding import find_living, save, troops
from rules.units.traits_and_weapons import parse_traits


class FireHits(Order):
    inside: int | None = None
    near: int | None = None
    toughness: int | None = None
    traits: str | None = None
    unit: Ref | None = None
    magic_armour: int | None = None
    ward: int | None = None
    wounds: int | None = None

    def declares(self, actor: Actor) -> bool:
        """Return whether it puts a listed unit in more fire than is on record."""
        if not self.unit:
            return False
        unit = find_living(actor.state, self.unit)
        if not (found := fire_at(actor.state, unit)):
            return True
        _, is_inside = found
        return unit.side != side_of(actor) and bool(self.inside) and not is_inside

    def describe(self, state: State) -> str:
        return with_details(
            f"roll a fire's hits on {find_living(state, self.unit or 0).name}",
            self.inside and f"{self.inside} inside it",
            self.near and f"{self.near} near it",
            self.toughness and f"Toughness {self.toughness}",
            self.wounds and f"Wounds {self.wounds}",
            self.magic_armour and f"magic armour {self.magic_armour}+",
            self.ward and f"ward {self.ward}+",
            *parse_traits(self.traits),
        )

    def carry_out(self, play: Play) -> None:
        listed = find_living(play.state, self.unit) if self.unit else None
        unit = troops(play, listed, self.traits, toughness=self.toughness, wounds=self.wounds)
        # Either side may say how many a recorded fire reaches, but only its own may say more.
        only_models = self == FireHits(self.inside, self.near, unit=self.unit)
        if unit.listed and not (only_models and fire_at(play.state, unit)):
            check_owner(play, unit)
        if is_bound(play) and not only_models and fire_at(play.state, unit):
            raise Refusal(
                f"Between rivals, a fire's hits use the figures on record for {unit.name}. Give "
                "only `inside` and `near`.",
                remedy=Remedy.CORRECT_UNIT,
            )
        if listed and (placed := on_field(play.state, listed)) and fire_at(play.state, listed):
            if self != FireHits(unit=self.unit):
                raise Refusal("The map counts the models in a fire. Give only the `unit`.")
            if not caught_by(play.state, listed):
                raise Refusal(f"{unit.name} is owed no hits by the fire this turn.")
            burn_on_map(play, host_of(play.state, placed))
            return
        inside, near = self.models_of(play.state, unit)
        unit = replace(
            unit,
            models=unit.models if unit.listed else inside + near,
            magic_armour=save("magic armour", self.magic_armour, unit.magic_armour),
            ward=save("ward", self.ward, unit.ward),
        )
        burn(play, unit, inside, near)

    def models_of(self, state: State, unit: Unit) -> tuple[int, int]:
        for stated in (self.inside, self.near):
            check_number("The number of models", stated, 0, LIMITS.models)
        inside, near = self.inside or 0, self.near or 0
        fresh = unit.models - unit.this_turn.scorched
        if unit.listed and fresh < max(1, inside + near):
            raise Refusal(
                f"Fire has hit all but {count(fresh, 'model')} of {unit.name} this turn, "
                "and a model takes these hits only once a turn."
            )
        found = fire_at(state, unit)
        if inside or near or (found and (self.inside, self.near) != (None, None)):
            return inside, near
        if found:
            return (fresh, 0) if found[1] else (0, fresh)
        raise Refusal("Say how many models are `inside` the fire, or `near` it, like `inside:3`.")


def settle_fires(play: Play) -> None:
    """Roll the hits that nobody has, on every model, so that waiting is no way out of them."""
    clear_fires(play)
    for listed in list(play.state.units.values()):
        if caught_by(play.state, play.fresh(listed)) and not on_field(play.state, listed):
            unit = play.fresh(listed)
            burn(play, unit, *FireHits().models_of(play.state, unit))
