"""Shore batteries."""

from rules.core.orders import Event, Order, Play
from rules.core.pieces import Battery, Side
from rules.core.refusal import Refusal, Remedy
from rules.data.warship import WARSHIP
from rules.record import replace
from rules.sea.fleets.adding import arm, launch
from rules.sea.fleets.limits import check_points, fleet_for
from rules.sea.prices import ship_points
from rules.sea.typed_guns import gun_name, parse_guns

USUAL_NAME = "Battery"


class BatteriesAdded(Event):
    rules = ("batteries",)

    names: tuple[str, ...]
    side: Side
    gun: str
    points: float


class AddBatteries(Order):
    weapon: str
    name: str | None = None

    def carry_out(self, play: Play) -> None:
        seated = play.state.seat_of(play.player)
        pair = self.build(play, *fleet_for(play, None if seated else play.state.defender))
        points = sum(ship_points(play.state, battery) for battery in pair)
        names = tuple(battery.label for battery in pair)
        play.tell(BatteriesAdded(names, pair[0].side, gun_name(pair[0].guns[0]), points), *pair)

    def build(self, play: Play, side: Side, owner: str | None) -> list[Battery]:
        state = play.state
        if side != state.defender or state.is_land_game:
            only = "Only the defender of a harbour may buy batteries"
            if state.defender and not state.is_land_game:
                raise Refusal(f"{only}, here {state.defender}.")
            raise Refusal(f"{only}.", remedy=Remedy.NEW_HARBOUR)
        guns = parse_guns(self.weapon, state.machines)
        if len(guns) != 1:
            raise Refusal("Name one war machine, like `cannon`. Both batteries of the pair get it.")
        built = 0 if self.name else len(state.batteries)
        pair = [
            arm(
                play,
                launch(play, Battery, "battery", name, side, owner),
                [replace(guns[0], facing="bow")],
            )
            for number in range(1, WARSHIP.batteries_bought + 1)
            for name in [f"{self.name or USUAL_NAME} {built + number}"]
        ]
        check_points(play.state, pair[0])
        return [play.change(battery, pair=pair[0].id) for battery in pair]
