"""A fire's hits on the models in and beside it, and the survivors' escape."""

import math
from functools import reduce
from operator import add

from rules.board.forced_moves import move_to
from rules.board.free_space import blockers_for, fire_blockers, nearest_free_pose, why_no_room
from rules.board.geometry import bearing_to, round_measurement, step
from rules.board.shapes import footprint, placed_fires, pose_of
from rules.board.unit_positions import Block, as_placed_on_map, place_unit, placed_units
from rules.combat.attack_numbers import IMPOSSIBLE, Attack, attack_numbers
from rules.combat.contact import disengage, engaged_with, leave_characters_in_terrain
from rules.combat.crews import machine_served_by
from rules.combat.panic import resolve_losses
from rules.combat.wounds import Blows, Wounding, roll_wounds, take_wounds, wound_machine
from rules.core.characters import characters_with, host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner, is_seated_in_started_game, side_of
from rules.core.pieces import Pose
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, with_details
from rules.data.fire import FIRE
from rules.fire.units_in_fire import fire_at, fire_with_hits_due
from rules.parsing.names import Ref
from rules.record import Record, replace
from rules.units.finding import find_living, stated_save, with_stated_figures
from rules.units.profiles import charge_reach, with_rolled
from rules.units.traits_and_weapons import parse_traits


class Scorching(Record):
    """The hits on all the models inside a fire, or on all those near it."""

    inside: bool
    each: tuple[int, ...]  # the number of hits on each model
    blows: Blows


class FireHitsTaken(Event):
    """A fire has hit a unit, or troops that were described by numbers."""

    rules = ("fire-hits", "wounding", "saves")

    unit: str | None
    toughness: int
    immune: bool
    scorchings: tuple[Scorching, ...] = ()
    fallen: int = 0
    left: int = 0  # of a listed unit, or else of the models that were hit
    escape: int | None = None  # the most that survivors may move
    driven: float | None = None  # on the map, how far they moved
    trapped: bool = False  # they are still within the fire's reach
    is_crew: bool = False  # their war machine was hit as well

    @property
    def topics(self) -> tuple[str, ...]:
        return self.rules if self.driven is None else (*self.rules, "driven-out")


class MachineScorched(Event):
    """A fire has hit a crew's war machine."""

    rules = ("fire-hits", "machines-as-targets")

    unit: str
    blows: Blows
    left: int  # the machine's wounds


class FireHits(Order):
    """Roll a fire's hits on a listed unit, or on troops that are described by numbers."""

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
        unit = with_stated_figures(
            play, listed, self.traits, toughness=self.toughness, wounds=self.wounds
        )
        # Either side may say how many a recorded fire reaches, but only its own may say more.
        only_models = self == FireHits(self.inside, self.near, unit=self.unit)
        if unit.is_listed and not (only_models and fire_at(play.state, unit)):
            check_owner(play, unit)
        if is_seated_in_started_game(play) and not only_models and fire_at(play.state, unit):
            raise Refusal(
                f"Between rivals, a fire's hits use the figures on record for {unit.name}. Give "
                "only `inside` and `near`.",
                remedy=Remedy.CORRECT_UNIT,
            )
        if (
            listed
            and (placed := as_placed_on_map(play.state, listed))
            and fire_at(play.state, listed)
        ):
            if self != FireHits(unit=self.unit):
                raise Refusal("The map counts the models in a fire. Give only the `unit`.")
            if not fire_with_hits_due(play.state, listed):
                raise Refusal(f"{unit.name} is owed no hits by the fire this turn.")
            roll_fire_hits_on_map(play, host_of(play.state, placed))
            return
        inside, near = self.models_hit(play.state, unit)
        unit = replace(
            unit,
            models=unit.models if unit.is_listed else inside + near,
            magic_armour=stated_save("magic armour", self.magic_armour, unit.magic_armour),
            ward=stated_save("ward", self.ward, unit.ward),
        )
        roll_fire_hits(play, unit, inside, near)

    def models_hit(self, state: State, unit: Unit) -> tuple[int, int]:
        """Return how many models are inside the fire and near it. By default, all are hit."""
        for stated in (self.inside, self.near):
            check_number("The number of models", stated, 0, LIMITS.models)
        inside, near = self.inside or 0, self.near or 0
        unhit = unit.models - unit.this_turn.scorched
        if unit.is_listed and unhit < max(1, inside + near):
            raise Refusal(
                f"Fire has hit all but {count(unhit, 'model')} of {unit.name} this turn, "
                "and a model takes these hits only once a turn."
            )
        found = fire_at(state, unit)
        if inside or near or (found and (self.inside, self.near) != (None, None)):
            return inside, near
        if found:
            _, is_inside = found
            return (unhit, 0) if is_inside else (0, unhit)
        raise Refusal("Say how many models are `inside` the fire, or `near` it, like `inside:3`.")


def roll_outstanding_fire_hits(play: Play) -> None:
    """Roll every fire's outstanding hits, so that a player cannot avoid them by waiting."""
    drive_units_from_fires(play)
    for listed in list(play.state.units.values()):
        if fire_with_hits_due(play.state, play.current(listed)) and not as_placed_on_map(
            play.state, listed
        ):
            unit = play.current(listed)
            roll_fire_hits(play, unit, *FireHits().models_hit(play.state, unit))


def drive_units_from_fires(play: Play) -> None:
    """Hit every unit on the map that a fire reaches, and drive it out."""
    for placed in placed_units(play.state):
        unit = play.current(placed)
        stuck = escape_limit(play.state, unit) and unit.this_turn.scorched >= unit.models
        fires = fire_blockers(play.state, unit)
        if unit.models and not stuck and any(bar.stops(footprint(unit)) for bar in fires):
            roll_fire_hits_on_map(play, unit)


def roll_fire_hits_on_map(play: Play, unit: Unit) -> None:
    """Roll a fire's hits on a unit on the map, and on its characters, who stand at its front."""
    state = play.state
    fires = placed_fires(state)
    counts = []
    for victim in (unit, *characters_with(state, unit)):
        if victim.models and (placed := as_placed_on_map(state, victim)):
            inside, near = Block(placed, pose_of(placed)).count_in_and_near_fires(fires)
            unhit = max(0, victim.models - victim.this_turn.scorched)
            counts.append((victim, min(inside, unhit), min(near, max(0, unhit - inside))))
    for victim, inside, near in counts:
        if play.current(victim).models and (victim.id == unit.id or inside or near):
            roll_fire_hits(play, play.current(victim), inside, near)


def roll_fire_hits(play: Play, unit: Unit, inside: int, near: int) -> None:
    """Roll a fire's hits on this many models `inside` and `near` it, and move the survivors."""
    name = unit.name if unit.is_listed else None
    toughness = unit.profile.toughness
    if "fire-immune" in unit.rules:
        play.tell(FireHitsTaken(name, toughness, immune=True), unit)
        return
    burns_inside = [_burn_one_model(play, unit, inside=True) for _ in range(inside)]
    burns_near = [_burn_one_model(play, unit, inside=False) for _ in range(near)]
    # One model's wounds never pass to another.
    wounds = sum(min(burn.wounds, unit.wounds_each) for burn in burns_inside + burns_near)
    blows_inside, blows_near = (
        [burn.blows for burn in burns] for burns in (burns_inside, burns_near)
    )
    scorched = _burn_machine(play, unit, inside, near)
    fallen = take_wounds(play, unit, wounds)
    if unit.is_listed:
        _step_clear(play, unit, max(0, inside + near - fallen))
    driven, trapped = _drive_out(play, unit) if unit.front else (None, False)
    scorchings = tuple(
        Scorching(is_inside, tuple(blows.hits for blows in group), reduce(add, group))
        for is_inside, group in ((True, blows_inside), (False, blows_near))
        if group
    )
    left, escape = unit.models - fallen, escape_limit(play.state, unit)
    taken = FireHitsTaken(name, toughness, False, scorchings, fallen, left, escape, driven, trapped)
    play.tell(replace(taken, is_crew=bool(scorched)), unit)
    if scorched:
        play.tell(scorched, unit)
    resolve_losses(play, unit)


def _burn_machine(play: Play, crew: Unit, inside: int, near: int) -> MachineScorched | None:
    """Roll a fire's hits on a crew's machine, which is as far into it as any of them is."""
    machine = machine_served_by(crew)
    if not (machine and (inside or near)) or crew.this_turn.scorched:
        return None
    burn = _burn_one_model(play, machine, inside=bool(inside))
    return MachineScorched(crew.name, burn.blows, wound_machine(play, crew, burn.wounds))


def escape_limit(state: State, unit: Unit) -> int | None:
    """Return how far a unit may move to escape a fire, or None if there is no limit."""
    march = charge_reach(unit, unit.flying_move if unit.flies else unit.profile.move)
    return march if state.options.fire_escape == "march" and unit.is_listed else None


def _drive_out(play: Play, unit: Unit) -> tuple[float | None, bool]:
    """Move a unit the shortest way clear of the fires, or as far that way as it may go.

    Return the distance that it moved, and whether it is still within a fire's reach.
    """
    unit, state = play.current(unit), play.state
    if not (start := unit.pose):
        return None, False
    obstacles = blockers_for(state, unit, [enemy.id for enemy in engaged_with(state, unit)])
    if not why_no_room(unit, start, fire_blockers(state, unit)):  # its losses have left it clear
        place_unit(play, unit, start)
        return 0, False
    end, limit = (
        nearest_free_pose(unit, start, blockers_for(state, unit)),
        escape_limit(state, unit),
    )
    trapped = not end or bool(
        limit and round_measurement(math.dist(start.centre, end.centre)) > limit
    )
    if end and trapped:
        end = Pose(
            *step(start.centre, bearing_to(start.centre, end.centre), limit or 0), end.heading
        )
        if why_no_room(unit, end, (bar for bar in obstacles if not bar.is_fire)):
            end = None
    if end:
        disengage(play, unit)
    move_to(play, unit, end or start, "flight")
    if trapped:
        play.mark_this_turn(unit, scorched=unit.models)
    return round_measurement(math.dist(start.centre, (end or start).centre)), trapped


def _step_clear(play: Play, unit: Unit, survivors: int) -> None:
    """Move a unit out of a fire. A character who was with it still has the fire to face."""
    leave_characters_in_terrain(play, unit)
    play.change(unit, inside=None, beside=())
    play.mark_this_turn(unit, scorched=unit.this_turn.scorched + survivors)


def _burn_one_model(play: Play, unit: Unit, inside: bool) -> Wounding:
    """Roll a fire's hits on one model. Only magic armour saves against them."""
    fire = Attack(FIRE.inside_strength if inside else FIRE.near_strength, flaming=True)
    unarmoured = replace(unit, armour=None)
    hits = 0
    if attack_numbers(play.state, fire, unarmoured).wound != IMPOSSIBLE:
        hits = play.dice.to("hits").d3() if inside else 1
    target = with_rolled(play, unarmoured, "toughness") if hits else unarmoured
    return roll_wounds(play, attack_numbers(play.state, fire, target), unit, hits, 0, None)
