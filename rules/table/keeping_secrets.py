"""Hides again, after each order, what the order saw, and keeps hidden deployments legal."""

from rules.board.shapes import placed_terrain
from rules.core.characters import part_from_missing_hosts
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Section, Side
from rules.core.players import Player
from rules.core.state import State
from rules.land.army import units_of
from rules.land.deployment import settle_unit, try_deploy_army, unplaced_units
from rules.record import replace
from rules.sea.fleets.deployment import find_starting_pose, is_legal_position
from rules.table.random_terrain import make_way_for_terrain
from rules.table.secret_events import with_audiences
from rules.table.secrets import close_secrets, open_pieces, seal_definitions

# While lists are sealed, every order takes this many ids, so that no id tells what it added.
IDS_AN_ORDER = 10_000


class GroundChanged(Event):
    """The terrain changed after these players had deployed in secret.

    It is told whether or not a piece was moved, since that would show where the piece stood.
    """

    secrecy = "public"
    rules = ("secrets",)

    players: tuple[Player, ...]


def keep_secrets(play: Play, before: State, opened: Side | None) -> None:
    """Close the state after an order, and give its events their audiences.

    `before` is the closed state that the order began from, and `opened` the side that it saw.
    """
    state = close_secrets(play.state)
    if opened and before.hides_list(opened) and state.hides_list(opened):
        state = replace(seal_definitions(state, before, opened), hinted=before.hinted)
    play.events = with_audiences(play.events, before, state, play.player, bool(play.dice.drawn))
    if all(event.audience for event in play.events):  # the tally would give a secret roll's odds
        state = replace(state, luck=before.luck)
    if state.lists_are_sealed:
        state = replace(state, last_id=(state.last_id // IDS_AN_ORDER + 1) * IDS_AN_ORDER)
    play.state = state
    if not state.turn:
        _settle_hidden_places(play, before, opened)


def _settle_hidden_places(play: Play, before: State, opened: Side | None) -> None:
    """Move any hidden piece that an order has left in an illegal place.

    That can happen because an order cannot see, and so cannot avoid, another side's pieces.
    """
    state = play.state
    ground_changed = (state.sections, state.scenario) != (before.sections, before.scenario)
    new = _new_terrain(before, state) if state.has_land_map else []
    for side in SIDES:
        changed_by_other = side != opened and state.pieces_of(side) != before.pieces_of(side)
        stays_hidden = before.hides_places(side) and state.hides_places(side)
        if stays_hidden and (ground_changed or changed_by_other):
            alone = Play(open_pieces(play.state, side), play.dice, play.player)
            if new:
                make_way_for_terrain(alone, new)
            _move_to_legal_places(alone, side)
            play.state = close_secrets(alone.state)
    if ground_changed:
        _warn_deployed_players(play, before)


def _new_terrain(before: State, after: State) -> list[Section]:
    """Return the sections that an order has put on the map, moved or resized."""
    old = {(each.id, each.pose, each.extent) for each in placed_terrain(before)}
    return [each for each in placed_terrain(after) if (each.id, each.pose, each.extent) not in old]


def _warn_deployed_players(play: Play, before: State) -> None:
    sides = (side for side in SIDES if before.hides_places(side) and before.pieces_of(side))
    if people := tuple(player for side in sides for player in play.state.people(side)):
        play.tell(GroundChanged(people))


def _move_to_legal_places(play: Play, side: Side) -> None:
    play.state = part_from_missing_hosts(play.state)
    for unit in units_of(play.state, side):
        if unit.pose:
            settle_unit(play, play.current(unit))
    for ship in play.state.in_play(side):
        if not (ship.pose and is_legal_position(play.state, ship, ship.pose)):
            play.change(ship, pose=find_starting_pose(play.state, play.change(ship, pose=None)))


def deploy_by_default(play: Play, side: Side) -> None:
    """Give a place on the bot's map to each of a side's pieces that has none."""
    for ship in play.state.in_play(side) if play.state.mapped else ():
        if not ship.pose:
            play.change(ship, pose=find_starting_pose(play.state, ship))
    if play.state.has_land_map:
        try_deploy_army(play, side, unplaced_units(play.state, units_of(play.state, side)))
