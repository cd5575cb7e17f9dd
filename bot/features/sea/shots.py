"""Lists the shots that a player's ships can fire, and shows one shot's odds."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bot.features.context import Context, answer_from_state
from bot.features.sea.shot_lines import (
    fire_scope,
    gives_up_move,
    odds_lines,
    shot_choice,
    target_text,
    weather_test_lines,
)
from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.markup import bold, small
from bot.ui.narration import why_button
from bot.ui.queries.general import ListShots, ShowOdds
from bot.ui.reply import Button, Reply
from rules.ai.sea.target_values import shot_value
from rules.core.permissions import own_platforms, side_of
from rules.core.pieces import SIDES, Platform, Side, enemy_of
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.words import join_words
from rules.record import replace
from rules.sea.fleets.presets import ReadyMadeBattle
from rules.sea.gunnery.aiming import (
    Shot,
    Target,
    broadside_targets,
    check_range_and_gun_count,
    find_broadside_target,
    plan_shot,
    shots_at,
    spar_of,
    why_not_fire,
    with_each_aim,
)
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.ships import find_in_play, find_ship, ready_facings
from rules.table.legal_orders import broadside_order, may_play
from rules.table.turns import as_if_reloaded

MOST_LISTED = 8  # unless that would leave out a ready gun
MOST_SHIPS = 12
PICK = "Pick a shot…"
NOT_YET = "These are the odds for your next turn, if nobody moves."


@answer_from_state
def _list_shots(query: ListShots, context: Context) -> Reply:
    if not context.state.platforms or context.state.result:
        line = "No ships are in play. Add your own with `/ship add`, or start from two fleets."
        battle = Button("Ready-made battle", ReadyMadeBattle(), primary=True)
        return Reply([line], [battle], private=True)
    check_range_and_gun_count(context.state, query.range, query.guns)
    side = _firing_side(query, context)
    state, may_fire_now = _state_for_odds(context, side)
    ships = [state.platforms[ship.id] for ship in _firing_ships(query, context, side)]
    if query.ship:
        raise_if_refused(why_not_fire(ships[0]))
    shots = _ranked_shots(query, state, ships)
    # At an open table the other side may fire too, so its shots get a menu of their own.
    either = state.is_open and not (query.ship or query.target)
    theirs = _ranked_shots(query, state, state.in_play(enemy_of(side))) if either else []
    if not shots and theirs:
        ships, shots, theirs = state.in_play(enemy_of(side)), theirs, []
    idle = list(_no_shot_reasons(state, ships[:MOST_SHIPS], shots, query))
    if not shots and not all(map(state.in_play, SIDES)):
        raise Refusal("There is no enemy to fire at. `/ship add` gives each side a ship.")
    if not shots:
        raise Refusal(" ".join(("No gun has a shot.", *(idle[:2] or ["`/turn next` reloads."]))))
    lines = [line for shot in _shots_to_list(shots) for line in odds_lines(state, shot)]
    lines += (*map(small, idle), *_note_lines(query, state, shots, len(ships), may_fire_now))
    if not may_fire_now:
        return Reply([bold("Your odds"), *lines], [why_button("broadsides")], private=True)
    others = _shot_choices(state, theirs, query, f"Or one of {enemy_of(side)}'s…")[
        :CHOICES_PER_MENU
    ]
    buttons = [
        *_shot_choices(state, shots, query, PICK),
        *others,
        why_button("broadsides"),
        *_fire_button(state, shots[0], query),
    ]
    return Reply([bold("Pick a shot"), *lines], buttons, private=True)


def _ranked_shots(query: ListShots, state: State, ships: Sequence[Platform]) -> list[Shot]:
    """Return the shots that match the query, best first."""
    shots = (
        shot
        for ship in ships[:MOST_SHIPS]
        for target in _targets_for(query, state, ship)
        for shot in shots_at(state, ship, target, query.facing, query.range, query.guns)
    )
    return sorted(shots, key=partial(shot_value, state), reverse=True)


def _targets_for(query: ListShots, state: State, ship: Platform) -> list[Target]:
    return (
        [find_broadside_target(state, query.target, ship.side)]
        if query.target
        else broadside_targets(state, ship)
    )


@answer_from_state
def _show_odds(query: ShowOdds, context: Context) -> Reply:
    order, asked = query.order, ListShots(range=query.order.range, guns=query.order.guns)
    state, may_fire_now = _state_for_odds(context, find_ship(context.state, order.ship).side)
    order.plan(state)  # the aim that was asked for must be possible, though both are shown
    shot = replace(order, aim="hull").plan(state)
    lines = [*odds_lines(state, shot), *(f"• Holds fire: {reason}." for reason in shot.held)]
    lines += _note_lines(asked, state, [shot], 1, may_fire_now)
    firing = (
        [*_shot_choices(state, [shot], asked, PICK), *_fire_button(state, shot, asked)]
        if may_fire_now
        else []
    )
    return Reply(lines, [why_button("hitting", f"{spar_of(shot.target)}s"), *firing], private=True)


def _firing_side(query: ListShots, context: Context) -> Side:
    """Return the named ship's side, or the side against the target, or else the player's own."""
    state = context.state
    if query.ship:
        return find_in_play(state, query.ship).side
    target = find_broadside_target(state, query.target) if query.target else None
    if isinstance(target, Platform) and not state.seat_of(context.player):
        return enemy_of(target.side)
    return side_of(context)


def _firing_ships(query: ListShots, context: Context, side: Side) -> list[Platform]:
    if query.ship:
        return [find_in_play(context.state, query.ship)]
    return [ship for ship in own_platforms(context) if ship.side == side]


def _state_for_odds(context: Context, side: Side) -> tuple[State, bool]:
    """Return the state to work out odds in, and whether this side may fire now.

    If it may not, its guns are treated as reloaded.
    """
    state, seat = context.state, context.state.seat_of(context.player)
    may_fire_now = state.is_open or (
        may_play(context) and side == state.active and (not seat or seat.side == side)
    )
    return (state, True) if may_fire_now else (as_if_reloaded(state, side), False)


def _shots_to_list(shots: Sequence[Shot]) -> list[Shot]:
    """Return the best shot of every facing, and then the next best while there is room."""
    firsts = {(shot.ship.id, shot.facing): shot for shot in reversed(shots)}.values()
    others = [shot for shot in shots if shot not in firsts][: max(0, MOST_LISTED - len(firsts))]
    return [shot for shot in shots if shot in firsts or shot in others]


def _no_shot_reasons(
    state: State, ships: Sequence[Platform], shots: Sequence[Shot], query: ListShots
) -> Iterator[str]:
    """Yield why each loaded facing has no shot at the nearest target."""
    for ship in ships:
        firing = {shot.facing for shot in shots if shot.ship.id == ship.id}
        targets = _targets_for(query, state, ship)
        idle = [
            f for f in ready_facings(state, ship) if f not in firing and query.facing in (None, f)
        ]
        reasons = (
            str(plan_shot(state, ship, target, f, "hull", query.range))
            for f in idle
            for target in targets[:1]
        )
        yield from dict.fromkeys(reasons)


def _note_lines(
    query: ListShots, state: State, shots: Sequence[Shot], ships: int, may_fire_now: bool
) -> Iterator[str]:
    yield from weather_test_lines(shots)
    if not may_fire_now:
        yield small(NOT_YET)
    elif unmoved := dict.fromkeys(shot.ship.tag for shot in shots if gives_up_move(state, shot)):
        yield bold(f"Firing now gives up this turn's move for {join_words(unmoved)}.")
    if query.range is None and not state.mapped:
        yield small("That range is assumed: give `range` for any other.")
    if ships > MOST_SHIPS:
        yield small(f"Those are the first {MOST_SHIPS} ships. Name a `ship` to see any other's.")


def _shot_choices(state: State, shots: Sequence[Shot], query: ListShots, menu: str) -> list[Button]:
    listed = _shots_to_list(shots)
    ranked = (*listed, *(shot for shot in shots if shot not in listed))
    aims = islice(
        (aimed_shot for shot in ranked for aimed_shot in with_each_aim(state, shot)),
        2 * CHOICES_PER_MENU,
    )
    return [
        shot_choice(state, aimed_shot, _fire_order(aimed_shot, query), menu) for aimed_shot in aims
    ]


def _fire_button(state: State, shot: Shot, query: ListShots) -> list[Button]:
    """Return the primary button that fires a shot, unless the ship should move first."""
    order = _fire_order(shot, query)
    fire = Button(f"Fire at {target_text(shot)}", order, fire_scope(order), primary=True)
    return [] if gives_up_move(state, shot) else [fire]


def _fire_order(shot: Shot, query: ListShots) -> FireBroadside:
    return replace(broadside_order(shot), range=query.range, guns=query.guns)
