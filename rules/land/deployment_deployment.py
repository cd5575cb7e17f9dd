"""Deploying a whole army."""

from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, is_free, own_side
from rules.core.pieces import SIDES, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.units import Unit
from rules.land.army import army_of, units_of
from rules.land.deployment import check_field
from rules.land.deployment_drawing_up import insist_on_line, unplaced


class ArmyDeployed(Event):
    rules = ("deploying-armies",)

    side: Side
    units: tuple[str, ...]


class DeployArmy(Order):
    """Draw up the units that have no place yet, or with `afresh` all of them."""

    side: Side
    afresh: bool = False

    def carry_out(self, play: Play) -> None:
        check_field(play.state)
        if play.state.turn:
            raise Refusal("Play has started.", remedy=Remedy.DEPLOY_UNIT)
        side = own_side(play, self.side, self.side)
        army = [unit for unit in to_deploy(play) if unit.side == side]
        units = [*unplaced(play.state, army), *(u for u in army if u.pose and self.afresh)]
        if not units:
            raise Refusal(f"{side} has no unit left to deploy.", remedy=Remedy.SEE_MAP)
        insist_on_line(play, side, units)
        play.tell(ArmyDeployed(side, tuple(unit.name for unit in units)), *units)


def to_deploy(actor: Actor) -> list[Unit]:
    """A player's own army, or everyone's for whoever may do anything."""
    state = actor.state
    if seat := state.seat_of(actor.player):
        units = army_of(state, seat.side, seat.player.id)
    else:
        units = [unit for side in SIDES for unit in units_of(state, side) if is_free(actor)]
    return [unit for unit in units if unit.models]
