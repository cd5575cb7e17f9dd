"""Listing, correcting and removing units."""

from rules.board.unit_positions import as_placed_on_map
from rules.combat.contact import disengage
from rules.combat.flight import flee_in_panic, put_to_flight
from rules.core.characters import characters_with, host_of, is_with_unit
from rules.core.orders import Order, Play, Removed
from rules.core.permissions import (
    check_owner,
    check_still_setting_up,
    is_seated_in_started_game,
    own_side,
    owner_for,
)
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.fire.units_in_fire import check_keeps_clear, warn_units
from rules.land.army import check_reinforcements, check_survivor_is_unchanged, with_survivors_price
from rules.land.deployment import check_not_stated, check_only_scouts_with, deploy, reposition
from rules.land.standing_orders import check_may_know_orders
from rules.parsing.names import Ref, fold_name, new_name
from rules.record import replace
from rules.sea.fleets.limits import add_squad, check_points, check_squad, embark
from rules.sea.ships import find_in_play
from rules.units.command_models import check_command
from rules.units.descriptions import UnitAdded, describe_unit
from rules.units.finding import find_unit
from rules.units.prices import has_club_price, unit_points
from rules.units.traits_and_weapons import WORDS_FOR_NONE
from rules.units.unit_spec import UnitSpec, apply_spec, make_blank_unit


class AddUnit(Order):
    """List a new unit, which may be put `aboard` a ship or `at` a place on the map."""

    is_correction = True
    sets_up = True

    name: str
    spec: UnitSpec = UnitSpec()
    aboard: str | None = None
    at: str | None = None
    heading: str | None = None

    @property
    def may_be_out_of_turn(self) -> bool:
        return True  # the player whose turn it is may want the unit listed

    def describe(self, state: State) -> str:
        return f"add {new_name(self.name)} to the battle"

    def carry_out(self, play: Play) -> None:
        name, spec = self.name, self.spec
        if self.heading and not self.at:
            raise Refusal("A `heading` needs a position too, like `at:30,20`.")
        if self.at and spec.joined:
            raise Refusal("A character stands `with` his unit or `at` a place. Give only one.")
        if self.aboard:
            unit = add_squad(play, find_in_play(play.state, self.aboard), name, spec)
            check_points(play.state, play.state.platforms[unit.home or 0])
        else:
            unit = apply_spec(spec, make_blank_unit(play, name, spec), play)
            unit = play.add(replace(unit, owner=owner_for(play, unit.side)))
            check_command(play.state, unit)
            check_only_scouts_with(play, host_of(play.state, unit))
            check_reinforcements(play.state, unit)
        if self.at:
            check_not_stated(spec, unit)
            unit = deploy(play, unit, self.at, self.heading)
        play.tell(UnitAdded(describe_unit(unit, play.state)), unit)
        warn_units(play, [unit])


class SetUnit(Order):
    """Correct a listed unit's details."""

    shown_in = "turn record"
    is_correction = True

    unit: Ref
    spec: UnitSpec
    name: str | None = None
    aboard: str | None = None

    @property
    def may_be_out_of_turn(self) -> bool:
        return self == SetUnit(self.unit, UnitSpec(fleeing=True))

    @property
    def is_allowed_while_waiting(self) -> bool:
        """Return whether this order changes nothing but the standing orders of its unit."""
        spec = self.spec
        rest = replace(spec, reaction=None, pursue=None, challenges=None, strikes=None)
        return replace(self, spec=rest) == SetUnit(self.unit, UnitSpec())

    def describe(self, state: State) -> str:
        unit = find_unit(state, self.unit)
        flees = self.spec.fleeing and unit.front and not unit.fleeing
        return f"make {unit.name} flee, and roll how far" if flees else f"change {unit.name}"

    def _check_may_change(self, play: Play, unit: Unit) -> None:
        check_owner(play, unit)
        if self.spec.gives_standing_orders:
            check_may_know_orders(play, unit)
        own_side(play, self.spec.side, unit.side)

    def carry_out(self, play: Play) -> None:
        old = new = find_unit(play.state, self.unit)
        before = describe_unit(old, play.state)
        self._check_may_change(play, old)
        check_survivor_is_unchanged(play, old, self.spec)
        only_points = SetUnit(self.unit, UnitSpec(points=self.spec.points or 0))
        if self == only_points and has_club_price(play.state, old):
            raise Refusal(
                f"At the club's prices {old.name} cost {unit_points(play.state, old)} points, "
                "which follow from their models, profile and arms. Change one of those."
            )
        casualties = UnitSpec(self.spec.models, wounds=self.spec.wounds)
        if old.serves_ship and self.spec != casualties:
            check_still_setting_up(play, "A squad's profile and arms are")
        if self.aboard:
            _check_free_to_go(play, old)
            ship = (
                None
                if fold_name(self.aboard) in WORDS_FOR_NONE
                else find_in_play(play.state, self.aboard)
            )
            new = (
                embark(play, old, ship)
                if ship
                else replace(old, kind="troops", home=None, aboard=None)
            )
        stated = self.spec.points or (old.points if self.spec.models is None else 0)
        new = with_survivors_price(play.state, apply_spec(self.spec, new, play), stated)
        if self.name:
            others = (unit.name for unit in play.state.units.values() if unit.id != old.id)
            new = replace(new, name=new_name(self.name, others))
        check_command(play.state, new)
        check_keeps_clear(play.state, old, new)
        play.add(new)
        if old.front or as_placed_on_map(play.state, old) or as_placed_on_map(play.state, new):
            check_not_stated(self.spec, new)
            new = reposition(play, old, new)
        _check_companions(play.state, new)
        check_reinforcements(play.state, new)
        if new.models and not old.models:  # its characters are no longer fighting in its place
            for character in characters_with(play.state, new):
                disengage(play, replace(character, joined=None))
        if new.fleeing or not new.models or is_with_unit(play.state, new) or new.side != old.side:
            disengage(play, replace(new, joined=None))
        if new.serves_ship:
            check_squad(play.state, new)
            if not play.state.turn:
                check_points(play.state, play.state.platforms[new.home or 0])
        play.record_correction(old.name, before, describe_unit(new, play.state), new)
        if new.fleeing and not old.fleeing and new.pose and is_seated_in_started_game(play):
            put_to_flight(play, new)
            flee_in_panic(play, new)
        warn_units(play, [new])


class RemoveUnit(Order):
    is_correction = True

    unit: Ref

    def describe(self, state: State) -> str:
        return f"take {find_unit(state, self.unit).name} off the list"

    def carry_out(self, play: Play) -> None:
        unit = find_unit(play.state, self.unit)
        check_owner(play, unit)
        _check_free_to_go(play, unit)
        disengage(play, unit)
        play.remove(unit)
        play.tell(Removed(play.player.name, unit.name), unit)


def _check_companions(state: State, unit: Unit) -> None:
    """Refuse a change that would put a character and his unit on different sides."""
    for character in (unit, *characters_with(state, unit)):
        if (host := state.units.get(character.joined or 0)) and host.side != character.side:
            raise Refusal(
                f"{character.name} is with {host.name}, so they must be on one side. Part them "
                "first, with `with:none`."
            )


def _check_free_to_go(play: Play, unit: Unit) -> None:
    """Refuse to remove or transfer a gun crew, a boarding squad, or a squad after set-up."""
    if unit.is_gun_crew or unit.aboard != unit.home:
        duty = "stays with its gun" if unit.is_gun_crew else "is boarding"
        raise Refusal(f"{unit.name} {duty}.", remedy=Remedy.EMPTY_UNIT)
    if unit.serves_ship:
        check_still_setting_up(play, "Fleets are")
