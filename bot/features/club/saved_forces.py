"""Saves and loads a player's fleets and armies, each as the list that exporting it gives."""

from functools import partial

from bot.features.armies.handlers import chosen_army
from bot.features.armies.narration import army_totals
from bot.features.context import Context, answer
from bot.features.errors import error_reply
from bot.features.saved_items import HOW_TO_SAVE, KIND_NAMES, load_item, save_item
from bot.features.sea.narration import count_hulls
from bot.features.sea.ship_pages import chosen_fleet
from bot.ui.queries.club import ListSaved, LoadForce, SaveForce
from bot.ui.queries.general import ImportArmy, PasteArmy, PasteFleet
from bot.ui.reply import LONGEST_FORM_TEXT, Button, Reply
from rules.armies.own_definitions import write_army
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.words import number
from rules.land.army import army_points
from rules.parsing.names import find, new_name
from rules.record import replace
from rules.sea.fleets.exporting import lone_batteries, write_fleet
from rules.sea.fleets.importing import ImportFleet
from rules.sea.prices import ship_points


@answer.register
async def _save_force(query: SaveForce, context: Context) -> Reply:
    name = new_name(query.name)
    about, text = await context.compute(partial(_write_force, query, context))
    if len(text.encode()) > LIMITS.import_bytes:
        raise Refusal(
            f"That list is over {LIMITS.import_bytes:,} bytes, so it could not be loaded again. "
            "Take something off it first."
        )
    done = await save_item(context, query.saved_kind, name, about, text)
    use = f"`/{query.saved_kind} load` brings it into any game."
    return Reply([done, use], [Button("Saved lists", ListSaved(query.saved_kind))], private=True)


def _write_force(query: SaveForce, context: Context) -> tuple[str, str]:
    """Return a short description of the force, and its full list."""
    state = context.state
    if query.saved_kind == "army":
        army = chosen_army(context, query.side, "save")
        return army_totals(len(army), army_points(army)), "\n".join(write_army(state, army))
    ships = chosen_fleet(context, query.side, "save")
    listed = [*ships, *lone_batteries(ships)]  # the list has a pair for each lone battery
    cost = number(sum(ship_points(state, ship) for ship in listed))
    hulls = count_hulls(ship.rating for ship in listed)
    return f"{hulls}, {cost} points", "\n".join(write_fleet(state, ships))


@answer.register
async def _load_force(query: LoadForce, context: Context) -> Reply:
    text = await load_item(context, query.saved_kind, await _find_saved_name(query, context))
    try:
        if query.saved_kind == "army":
            return await answer(ImportArmy(text, query.side), context)
        return await context.carry_out(ImportFleet(text, query.side, replacing=True))
    except Refusal as refusal:  # it may have been saved under other rules, or for more points
        reply = error_reply(refusal)
        box = PasteArmy if query.saved_kind == "army" else partial(PasteFleet, replacing=True)
        edit = [Button("Edit", box(query.side, text))] if len(text) <= LONGEST_FORM_TEXT else []
        return replace(reply, buttons=[*reply.buttons, *edit])


async def _find_saved_name(query: LoadForce, context: Context) -> str:
    if query.picked:
        return query.name
    if not (names := await context.store.saved.names(context.caller, query.saved_kind)):
        raise Refusal(
            f"You have no {KIND_NAMES[query.saved_kind]} yet. {HOW_TO_SAVE[query.saved_kind]}"
        )
    return find(query.name, names, lambda name: (name,), KIND_NAMES[query.saved_kind])
