"""What a fire does to the models in and beside it."""

from functools import reduce
from operator import add

from rules.base.limits import LIMITS, check_number
from rules.base.names import Ref
from rules.base.record import Record, replace
from rules.base.refusal import Refusal, Remedy
from rules.base.words import count
from rules.fire.caught import caught_by, fire_at
from rules.model.authority import check_owner, is_bound
from rules.model.core import CORE
from rules.model.fire import FIRE
from rules.model.play import Event, Order, Play
from rules.model.state import State
from rules.model.units import Unit
from rules.troops.charging import charge_reach
from rules.troops.contact import leave_characters
from rules.troops.nerve import count_losses
from rules.troops.units import find_living, save, troops
from rules.troops.wounds import IMPOSSIBLE, Blows, strike, take_wounds, to_wound


class Scorching(Record):
    """The hits on all the models inside a fire, or on all those near it."""

    inside: bool
    each: tuple[int, ...]  # hits, by model
    blows: Blows


class FireHitsTaken(Event):
    rules = ("fire-hits", "wounding", "saves")

    unit: str | None
    toughness: int
    immune: bool
    scorchings: tuple[Scorching, ...] = ()
    fallen: int = 0
    left: int = 0  # of a listed unit, or else of the models that were hit
    escape: int | None = None  # the most that survivors may move


class FireHits(Order):
    inside: int | None = None
    near: int | None = None
    toughness: int | None = None
    traits: str | None = None
    unit: Ref | None = None
    magic_armour: int | None = None
    ward: int | None = None
    wounds: int | None = None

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


def burn(play: Play, unit: Unit, inside: int, near: int) -> None:
    name, toughness = unit.name or None, unit.profile.toughness
    if "fire-immune" in unit.traits:
        play.tell(FireHitsTaken(name, toughness, immune=True), unit)
        return
    groups = [
        [_scorch(play, unit, within) for _ in range(models)]
        for within, models in ((True, inside), (False, near))
    ]
    # One model's wounds never pass to another.
    wounds = sum(min(each.wounds, unit.profile.wounds) for group in groups for each in group)
    fallen = take_wounds(play, unit, wounds)
    if unit.listed:
        _step_clear(play, unit, max(0, inside + near - fallen))
    scorchings = tuple(
        Scorching(within, tuple(each.hits for each in group), reduce(add, group))
        for within, group in zip((True, False), groups, strict=True)
        if group
    )
    toll = (fallen, unit.models - fallen, escape_limit(play.state, unit))
    play.tell(FireHitsTaken(name, toughness, False, scorchings, *toll), unit)
    count_losses(play, unit)


def escape_limit(state: State, unit: Unit) -> int | None:
    """How far it may go to get out of a fire, if there is a limit."""
    march = charge_reach(unit, CORE.flying_move if unit.flies else unit.profile.move)
    return march if state.options.fire_escape == "march" and unit.listed else None


def settle_fires(play: Play) -> None:
    """Roll the hits that nobody has, on every model, so that waiting is no way out of them."""
    for listed in list(play.state.units.values()):
        if caught_by(play.state, play.fresh(listed)):
            unit = play.fresh(listed)
            burn(play, unit, *FireHits().models_of(play.state, unit))


def _step_clear(play: Play, unit: Unit, survivors: int) -> None:
    """Move a unit out of a fire. A character who was with it still has the fire to face."""
    leave_characters(play, unit)
    play.change(unit, inside=None, beside=())
    play.mark(unit, scorched=unit.this_turn.scorched + survivors)


def _scorch(play: Play, unit: Unit, inside: bool) -> Blows:
    strength = FIRE.inside_strength if inside else FIRE.near_strength
    harmless = to_wound(strength, unit.profile.toughness, play.state.options) == IMPOSSIBLE
    hits = 0 if harmless else play.dice.d3() if inside else 1
    return strike(play, unit, hits, strength, unit.magic_armour, flaming=True)
