"""The shots on offer, and their odds."""

from itertools import islice

from bot.handlers.context import Context, looking
from bot.present.shots import odds_lines, shot_buttons
from bot.present.why import why
from bot.protocol.markup import bold, small
from bot.protocol.queries import ListShots, ShowOdds
from bot.protocol.reply import Button, Reply
from rules import Refusal
from rules.base.record import replace
from rules.base.refusal import insist
from rules.game.legal import order_for
from rules.model.authority import commanded
from rules.model.pieces import SIDES
from rules.naval.fleet.presets import ReadyMadeBattle
from rules.naval.gunnery.aiming import Shot, check_numbers, shots_at
from rules.naval.gunnery.hindrances import why_not_fire
from rules.naval.gunnery.marks import find_mark, marks_for
from rules.naval.gunnery.odds import worth
from rules.naval.ships.finding import find_in_play

MOST_LISTED = 8
MOST_WEIGHED = 24


@looking
def _list_shots(query: ListShots, context: Context) -> Reply:
    state = context.state
    if not state.platforms or state.result:
        line = "No ships are in play. Add your own with `/ship add`, or start from two fleets."
        return Reply([line], [Button("Ready-made battle", ReadyMadeBattle(), primary=True)], True)
    shots = _shots(query, context)
    if not shots and not all(map(state.in_play, SIDES)):
        raise Refusal("There is no enemy to fire at. `/ship add` gives each side a ship.")
    if not shots:
        raise Refusal(
            "No gun has a shot. `/turn next` reloads, and naming a `ship` and a `target` says "
            "what is in the way."
        )
    orders = [
        replace(order_for(s), range=query.range, guns=query.guns) for s in shots[:MOST_LISTED]
    ]
    lines = [line for order in orders for line in odds_lines(state, order)]
    buttons = [button for order in orders for button in shot_buttons(state, order)]
    if query.range is None and not state.mapped:
        lines.append(small("That range is assumed: give `range` for any other."))
    if len(shots) > MOST_LISTED:
        lines.append(small("There are more: name a `ship` or a `target` to see them."))
    return Reply([bold("Pick a shot"), *lines], [*buttons, why("broadsides")], private=True)


def _shots(query: ListShots, context: Context) -> list[Shot]:
    state = context.state
    check_numbers(state, query.range, query.guns)
    ships = [find_in_play(state, query.ship)] if query.ship else commanded(context)
    if query.ship:
        insist(why_not_fire(ships[0]))
    target = (
        find_mark(state, query.target, ships[0].side if query.ship else None)
        if query.target
        else None
    )
    ships.sort(key=lambda ship: ship.side != state.active)
    found = (
        shot
        for ship in ships
        for mark in ([target] if target else marks_for(state, ship))
        for shot in shots_at(state, ship, mark, query.facing, query.range, query.guns)
    )
    shots = islice(found, MOST_WEIGHED)
    return sorted(shots, key=lambda shot: (shot.ship.side != state.active, -worth(shot)))


@looking
def _show_odds(query: ShowOdds, context: Context) -> Reply:
    state = context.state
    shot = query.order.plan(state)
    order = replace(query.order, ship=shot.ship.id, target=shot.target.id, facing=shot.facing)
    lines = [*odds_lines(state, order), *(f"• Holds fire: {why}." for why in shot.held)]
    return Reply(lines, [*shot_buttons(state, order), why("hitting", "masts")], private=True)
