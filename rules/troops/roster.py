"""Listing, correcting and removing units."""

from msgspec.structs import replace

from rules.authority import check_owner, own_side
from rules.fire.hits import warn_units
from rules.limits import LIMITS, check_number, check_room
from rules.names import new_name
from rules.pieces import Unit
from rules.play import Event, Order, Play, Removed
from rules.troops.particulars import Particulars, particulars_of
from rules.troops.reading import USUAL
from rules.troops.units import find_unit


class UnitAdded(Event):
    rules = ("units",)

    particulars: dict[str, str]


class AddUnit(Order):
    sets_up = True

    name: str
    particulars: Particulars = Particulars()

    def carry_out(self, play: Play) -> None:
        units = play.state.units.values()
        check_room("units", sum(not unit.gun_crew for unit in units) + 1, LIMITS.units)
        check_number("The number of models", self.particulars.models, 1, LIMITS.models)
        name = new_name(self.name, (unit.name for unit in units))
        unit = Unit(play.new_id(), name, own_side(play, self.particulars.side, "Red"), 1, USUAL)
        unit = play.add(self.particulars.applied_to(unit, play.state))
        play.tell(UnitAdded(particulars_of(unit, play.state)))
        warn_units(play, [unit])


class SetUnit(Order):
    unit: str
    particulars: Particulars
    name: str | None = None

    def carry_out(self, play: Play) -> None:
        old = find_unit(play.state, self.unit)
        check_owner(play, old)
        own_side(play, self.particulars.side, old.side)
        new = self.particulars.applied_to(old, play.state)
        if self.name:
            others = (unit.name for unit in play.state.units.values() if unit.id != old.id)
            new = replace(new, name=new_name(self.name, others))
        play.correct(old.name, particulars_of(old, play.state), particulars_of(new, play.state))
        warn_units(play, [play.add(new)])


class RemoveUnit(Order):
    unit: str

    def carry_out(self, play: Play) -> None:
        unit = find_unit(play.state, self.unit)
        check_owner(play, unit)
        strike_off(play, unit)
        play.tell(Removed(play.player.name, unit.name))


def strike_off(play: Play, unit: Unit) -> None:
    play.remove(unit)
    for character in [each for each in play.state.units.values() if each.joined == unit.id]:
        play.change(character, joined=None)
