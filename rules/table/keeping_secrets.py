"""Hides again, after each order, what the order saw, and keeps hidden deployments legal."""

from rules.core.orders import Play
from rules.core.pieces import SIDES, Platform, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.land.army import units_of
from rules.land.deployment import settle_unit, try_deploy_army, unplaced_units
from rules.record import replace
from rules.sea.fleets.deployment import check_position, find_starting_pose
from rules.table.secret_events import with_audiences
from rules.table.secrets import close_secrets, open_pieces, seal_definitions

# While lists are sealed, an order takes this many ids, so that the next does not count its pieces.
IDS_AN_ORDER = 10_000


def keep_secrets(play: Play, before: State, opened: Side | None) -> None:
    """Close the state after an order, and give its events their audiences.

    `before` is the closed state that the order began from, and `opened` the side that it saw.
    """
    state = close_secrets(play.state)
    if opened and before.hides_list(opened) and state.hides_list(opened):
        state = replace(seal_definitions(state, before, opened), hinted=before.hinted)
    if state.lists_are_sealed and state.last_id != before.last_id:
        state = replace(state, last_id=(state.last_id // IDS_AN_ORDER + 1) * IDS_AN_ORDER)
    play.events = with_audiences(play.events, before, state, play.player, bool(play.dice.drawn))
    play.state = state
    if not state.turn:
        _settle_hidden_places(play, before, opened)


def _settle_hidden_places(play: Play, before: State, opened: Side | None) -> None:
    """Move any hidden piece that an order has left in an illegal place.

    That can happen because an order cannot see, and so cannot avoid, another side's pieces.
    """
    state = play.state
    ground_changed = (state.sections, state.scenario) != (before.sections, before.scenario)
    for side in SIDES:
        changed_by_other = side != opened and state.pieces_of(side) != before.pieces_of(side)
        if state.hides_places(side) and (ground_changed or changed_by_other):
            alone = Play(open_pieces(play.state, side), play.dice, play.player)
            _settle(alone, side)
            play.state = close_secrets(alone.state)


def _settle(play: Play, side: Side) -> None:
    for unit in units_of(play.state, side):
        if unit.joined and unit.joined not in play.state.units:
            play.change(unit, joined=None)
        elif unit.pose:
            settle_unit(play, play.current(unit))
    for ship in play.state.in_play(side):
        if not _is_afloat_legally(play.state, ship):
            play.change(ship, pose=find_starting_pose(play.state, play.change(ship, pose=None)))


def _is_afloat_legally(state: State, ship: Platform) -> bool:
    try:
        if ship.pose:
            check_position(state, ship, ship.pose)
    except Refusal:
        return False
    return bool(ship.pose)


def deploy_by_default(play: Play, side: Side) -> None:
    """Give a place on the bot's map to each of a side's pieces that has none."""
    for ship in play.state.in_play(side) if play.state.mapped else ():
        if not ship.pose:
            play.change(ship, pose=find_starting_pose(play.state, ship))
    if play.state.has_land_map:
        try_deploy_army(play, side, unplaced_units(play.state, units_of(play.state, side)))
