"""Listing, correcting and removing units."""

from msgspec.structs import replace

from rules.authority import check_owner, check_set_up, own_side
from rules.fire.hits import warn_units
from rules.limits import LIMITS, check_number, check_room
from rules.names import fold, new_name
from rules.naval.crews import check_squad
from rules.naval.fleets import check_points
from rules.naval.ships import find_in_play
from rules.pieces import Ship, Unit
from rules.play import Event, Order, Play, Removed
from rules.refusal import Refusal
from rules.troops.particulars import Particulars, particulars_of
from rules.troops.reading import NONE, USUAL
from rules.troops.units import characters_with, find_unit
from rules.warship import WARSHIP


class UnitAdded(Event):
    particulars: dict[str, str]

    @property
    def topics(self) -> tuple[str, ...]:
        return ("units",) if self.particulars["aboard"] == "none" else ("crews", "units")


class AddUnit(Order):
    sets_up = True

    name: str
    particulars: Particulars = Particulars()
    aboard: str | None = None

    def carry_out(self, play: Play) -> None:
        unit = self.build(play, find_in_play(play.state, self.aboard) if self.aboard else None)
        play.tell(UnitAdded(particulars_of(unit, play.state)))
        warn_units(play, [unit])

    def build(self, play: Play, ship: Ship | None) -> Unit:
        units = play.state.units.values()
        check_room("units", sum(not unit.gun_crew for unit in units) + 1, LIMITS.units)
        check_number("The number of models", self.particulars.models, 1, LIMITS.models)
        name = new_name(self.name, (unit.name for unit in units))
        side = own_side(play, self.particulars.side, "Red")
        unit = _embark(play, Unit(play.new_id(), name, side, 1, USUAL), ship)
        unit = play.add(_priced(self.particulars, unit, play))
        if ship:
            check_squad(play.state, unit)
            check_points(play.state, ship)
        return unit


class SetUnit(Order):
    unit: str
    particulars: Particulars
    name: str | None = None
    aboard: str | None = None

    def carry_out(self, play: Play) -> None:
        old = new = find_unit(play.state, self.unit)
        before = particulars_of(old, play.state)
        check_owner(play, old)
        own_side(play, self.particulars.side, old.side)
        casualties = Particulars(self.particulars.models, wounds=self.particulars.wounds)
        if old.home and self.particulars != casualties:
            check_set_up(play, "A squad's profile and arms are")
        if self.aboard:
            _check_free_to_go(play, old)
            ship = None if fold(self.aboard) in NONE else find_in_play(play.state, self.aboard)
            new = _embark(play, old, ship)
        new = _priced(self.particulars, new, play)
        if self.name:
            others = (unit.name for unit in play.state.units.values() if unit.id != old.id)
            new = replace(new, name=new_name(self.name, others))
        play.add(new)
        if new.home:
            check_squad(play.state, new)
        play.correct(old.name, before, particulars_of(new, play.state))
        warn_units(play, [new])


class RemoveUnit(Order):
    unit: str

    def carry_out(self, play: Play) -> None:
        unit = find_unit(play.state, self.unit)
        check_owner(play, unit)
        _check_free_to_go(play, unit)
        strike_off(play, unit)
        play.tell(Removed(play.player.name, unit.name))


def strike_off(play: Play, unit: Unit) -> None:
    play.remove(unit)
    for character in characters_with(play.state, unit):
        play.change(character, joined=None)


def _check_free_to_go(play: Play, unit: Unit) -> None:
    if unit.gun_crew or unit.aboard != unit.home:
        duty = "stays with its gun" if unit.gun_crew else "is boarding"
        raise Refusal(f"{unit.name} {duty}. `/unit set` with `models:0` takes it out of the game.")
    if unit.home:
        check_set_up(play, "Fleets are")


def _embark(play: Play, unit: Unit, ship: Ship | None) -> Unit:
    if ship is None:
        return replace(unit, home=None, aboard=None)
    check_owner(play, ship)
    check_set_up(play, "Fleets are")
    points = unit.points or unit.models * WARSHIP.model_points
    return replace(unit, home=ship.id, aboard=ship.id, side=ship.side, points=points)


def _priced(particulars: Particulars, old: Unit, play: Play) -> Unit:
    """A squad's price follows its size while it is being bought, but not its casualties."""
    new = particulars.applied_to(old, play.state)
    buying = not play.state.turn or old.id not in play.state.units
    if buying and old.models and particulars.points is None:
        return replace(new, points=round(old.points * new.models / old.models))
    return new
