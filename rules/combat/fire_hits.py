"""What a fire does to the models in and beside it."""

import math
from functools import reduce
from operator import add

from rules.board.forced_moves import move_to
from rules.board.free_space import bars, fire_bars, nearest_room, why_no_room
from rules.board.geometry import bearing_to, measured, step
from rules.board.shapes import footprint, placed_fires, pose_of
from rules.board.unit_positions import Block, on_field, placed_units, put_down
from rules.combat.contact import disengage, engaged_with, leave_characters
from rules.combat.leadership import count_losses
from rules.combat.wounds import IMPOSSIBLE, Blows, strike, take_wounds, to_wound
from rules.core.characters import characters_with, host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner, is_bound, side_of
from rules.core.pieces import Pose
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, with_details
from rules.data.core import CORE
from rules.data.fire import FIRE
from rules.fire.units_in_fire import caught_by, fire_at
from rules.parsing.names import Ref
from rules.record import Record, replace
from rules.units.finding import find_living, save, troops
from rules.units.profiles import charge_reach
from rules.units.traits_and_weapons import parse_traits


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
    driven: float | None = None  # on the map, how far they did
    trapped: bool = False  # and are still in its reach

    @property
    def topics(self) -> tuple[str, ...]:
        return self.rules if self.driven is None else (*self.rules, "driven-out")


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
    if unit.is_listed:
        _step_clear(play, unit, max(0, inside + near - fallen))
    driven, trapped = _drive_out(play, unit) if unit.front else (None, False)
    scorchings = tuple(
        Scorching(within, tuple(each.hits for each in group), reduce(add, group))
        for within, group in zip((True, False), groups, strict=True)
        if group
    )
    toll = (fallen, unit.models - fallen, escape_limit(play.state, unit), driven, trapped)
    play.tell(FireHitsTaken(name, toughness, False, scorchings, *toll), unit)
    count_losses(play, unit)


def escape_limit(state: State, unit: Unit) -> int | None:
    """How far it may go to get out of a fire, if there is a limit."""
    march = charge_reach(unit, CORE.flying_move if unit.flies else unit.profile.move)
    return march if state.options.fire_escape == "march" and unit.is_listed else None


def clear_fires(play: Play) -> None:
    """Hit every unit on the map that a fire reaches, and drive it out."""
    for placed in placed_units(play.state):
        unit = play.fresh(placed)
        stuck = escape_limit(play.state, unit) and unit.this_turn.scorched >= unit.models
        fires = fire_bars(play.state, unit)
        if unit.models and not stuck and any(bar.stops(footprint(unit)) for bar in fires):
            burn_on_map(play, unit)


def burn_on_map(play: Play, unit: Unit) -> None:
    """Its characters are hit where they stood, at its front."""
    state = play.state
    fires = placed_fires(state)
    counts = []
    for each in (unit, *characters_with(state, unit)):
        if each.models and (placed := on_field(state, each)):
            inside, near = Block(placed, pose_of(placed)).near(fires)
            fresh = max(0, each.models - each.this_turn.scorched)
            counts.append((each, min(inside, fresh), min(near, max(0, fresh - inside))))
    for each, inside, near in counts:
        if play.fresh(each).models and (each.id == unit.id or inside or near):
            burn(play, play.fresh(each), inside, near)


def _drive_out(play: Play, unit: Unit) -> tuple[float | None, bool]:
    """Move it the shortest way clear, or as far as it may. Say how far, and whether it is stuck."""
    unit, state = play.fresh(unit), play.state
    if not (start := unit.pose):
        return None, False
    among = bars(state, unit, [each.id for each in engaged_with(state, unit)])
    if not why_no_room(unit, start, fire_bars(state, unit)):  # its losses have left it clear
        put_down(play, unit, start)
        return 0, False
    end, limit = nearest_room(unit, start, bars(state, unit)), escape_limit(state, unit)
    trapped = not end or bool(limit and measured(math.dist(start.centre, end.centre)) > limit)
    if end and trapped:
        end = Pose(
            *step(start.centre, bearing_to(start.centre, end.centre), limit or 0), end.heading
        )
        end = None if why_no_room(unit, end, (bar for bar in among if not bar.inclusive)) else end
    if end:
        disengage(play, unit)
    move_to(play, unit, end or start, "flight")
    if trapped:
        play.mark(unit, scorched=unit.models)
    return measured(math.dist(start.centre, (end or start).centre)), trapped


def _step_clear(play: Play, unit: Unit, survivors: int) -> None:
    """Move a unit out of a fire. A character who was with it still has the fire to face."""
    leave_characters(play, unit)
    play.change(unit, inside=None, beside=())
    play.mark(unit, scorched=unit.this_turn.scorched + survivors)


def _scorch(play: Play, unit: Unit, inside: bool) -> Blows:
    strength = FIRE.inside_strength if inside else FIRE.near_strength
    harmless = to_wound(strength, unit.profile.toughness, play.state.options) == IMPOSSIBLE
    hits = 0 if harmless else play.dice.to("hits").d3() if inside else 1
    return strike(play, unit, hits, strength, unit.magic_armour, flaming=True)


class FireHits(Order):
    shown_in = "turn record"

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
        if unit.is_listed and not (only_models and fire_at(play.state, unit)):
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
            models=unit.models if unit.is_listed else inside + near,
            magic_armour=save("magic armour", self.magic_armour, unit.magic_armour),
            ward=save("ward", self.ward, unit.ward),
        )
        burn(play, unit, inside, near)

    def models_of(self, state: State, unit: Unit) -> tuple[int, int]:
        for stated in (self.inside, self.near):
            check_number("The number of models", stated, 0, LIMITS.models)
        inside, near = self.inside or 0, self.near or 0
        fresh = unit.models - unit.this_turn.scorched
        if unit.is_listed and fresh < max(1, inside + near):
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
