"""What a player may still spend in a campaign, and the computer's reinforcements on land."""

from contextlib import suppress

from rules.armies.importing import add_army
from rules.armies.presets import preset_to_fit
from rules.core.orders import Play
from rules.core.pieces import History, Side
from rules.core.players import COMPUTER, Seat
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.data.campaign import CAMPAIGN
from rules.land.army import army_limit, army_of, army_points, new_units
from rules.sea.fleets.limits import new_ships, points_left
from rules.table.survivors import lost_units_to_replace, unplaced_copy


def points_to_spend(state: State, side: Side, owner: str | None) -> float | None:
    """Return what a player's fleet or army may still buy, or None if it has no limit."""
    if state.kind == "sea":
        return points_left(state, side, owner)
    limit = army_limit(state, side, owner)
    return None if limit is None else limit - army_points(army_of(state, side, owner))


def may_reinforce(state: State, seat: Seat) -> bool:
    """Return whether a person has bought no reinforcements yet, and could afford some."""
    if not state.has_survivors or state.forces_are_fixed or seat.ready or seat.player == COMPUTER:
        return False
    force = state, seat.side, seat.player.id
    if new_ships(*force) or new_units(*force):
        return False
    return (points_to_spend(*force) or 0) >= CAMPAIGN.least_purchase


def reinforce_computers_army(play: Play, end: State, side: Side) -> None:
    """Buy again the units that the computer lost in `end`, and then preset ones, telling nobody."""
    for unit in lost_units_to_replace(end, side):
        if unit.points <= (points_to_spend(play.state, side, COMPUTER.id) or 0):
            play.change(unplaced_copy(play, unit), history=History(), joined=None)
    trial = Play(play.state, play.dice, COMPUTER)
    with suppress(Refusal):  # it can afford nothing more, or has no room
        listing = preset_to_fit(trial.state, side, COMPUTER.id, is_replacing=False)
        add_army(trial, listing, side, COMPUTER.id, is_replacing=False)
        play.state = trial.state
