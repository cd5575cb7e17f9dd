"""Looking at armies."""

from collections.abc import Iterator

from bot.features.armies.narration import mustered_line, totals
from bot.features.context import Context, looking
from bot.features.game.explanations_why import why
from bot.ui.markup import bold
from bot.ui.next_steps_set_up_steps import PASTE_ARMY, PRESET_ARMY, PROFILES
from bot.ui.queries.general import ExportArmy, ShowArmies
from bot.ui.reply import Reply, list_reply
from rules.armies.importing import Mustered
from rules.armies.typed_armies import write_typed_list
from rules.core.characters import host_of
from rules.core.permissions import own_side, owner_name
from rules.core.pieces import SIDES, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.land.army import army_of, army_points, units_of

NO_UNITS = "`/army import` reads a list, and `/army preset` gives a small army."


@looking
def _show_armies(query: ShowArmies, context: Context) -> Reply:
    state, sides = context.state, [query.side] if query.side else SIDES
    lines = [line for side in sides for line in _army_lines(state, side)]
    if not lines:
        return Reply([f"There is no army to show. {NO_UNITS}"], [PASTE_ARMY, PRESET_ARMY])
    guessed = any(unit.guessed for side in sides for unit in units_of(state, side))
    return Reply(lines, [why("armies"), *([PROFILES] if guessed else [])])


def _army_lines(state: State, side: Side) -> Iterator[str]:
    owners: list[str | None] = [player.id for player in state.players(side)]
    for owner in owners or [None]:
        if army := army_of(state, side, owner):
            name = owner_name(state, owner)
            whose = f"{side} ({name})" if name else side
            yield bold(f"{whose}: {totals(len(army), army_points(army))}")
        for unit in army:
            line = mustered_line(Mustered.of(state, unit))
            fleeing = unit.models and host_of(state, unit).fleeing
            yield f"{line} {bold('Fleeing.')}" if fleeing else line


@looking
def _export_army(query: ExportArmy, context: Context) -> Reply:
    army = chosen_army(context, query.side, "export")
    return list_reply(list(write_typed_list(context.state, army)), "army.txt")


def chosen_army(context: Context, asked: Side | None, verb: str) -> list[Unit]:
    """A side's units, or by default the player's own."""
    state = context.state
    first = next((side for side in SIDES if units_of(state, side)), SIDES[0])
    side = asked or own_side(context, None, first)
    seat = None if asked else state.seat_of(context.player)
    army = army_of(state, side, seat.player.id) if seat else units_of(state, side)
    if not (listed := [unit for unit in army if unit.full_strength]):
        raise Refusal(f"{side} has no army to {verb}. {NO_UNITS}")
    return listed
