"""The order by which the computer deploys its whole army at once, as it has planned."""

from rules.board.unit_positions import place_unit, take_off_map
from rules.core.orders import Order, Play
from rules.core.pieces import Pose
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.land.deployment import ArmyDeployed, check_land_map, check_place
from rules.record import Record
from rules.units.finding import find_own
from rules.units.joining import joined_to, why_must_stay


class Station(Record):
    """A unit's place in a deployment, with its width and the characters who are with it."""

    unit: int
    centre: Pose
    width: int
    characters: tuple[int, ...] = ()


class DrawUpArmy(Order):
    """Put each of these units at its station. A place that another of them is leaving is free."""

    stations: tuple[Station, ...]

    def carry_out(self, play: Play) -> None:
        check_land_map(play.state)
        if play.state.turn:
            raise Refusal("Play has started.", remedy=Remedy.DEPLOY_UNIT)
        units = [take_off_map(play, find_own(play, one.unit)) for one in self.stations]
        for unit, station in zip(units, self.stations, strict=True):
            raise_if_refused(why_must_stay(play.state, unit))
            for key in station.characters:
                play.add(joined_to(take_off_map(play, find_own(play, key)), unit, play.state))
            place_unit(play, play.change(unit, width=station.width, joined=None), station.centre)
        for unit in units:
            check_place(play, play.current(unit))
        play.tell(ArmyDeployed(units[0].side, tuple(unit.name for unit in units)), *units)
