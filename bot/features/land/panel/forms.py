"""Handles the forms for a shot's range, declared hits, and the models in a fire."""

from collections.abc import Callable
from functools import partial

from bot.features.context import Context, answer
from bot.features.errors import error_reply
from bot.features.panel_page import page_button
from bot.ui.queries.land import AskDetails, GiveDetails
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.core.orders import Order
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import inches
from rules.data.core import Machine
from rules.land.targets import find_unit_or_terrain
from rules.land.typed_attacks import (
    FIRE_EXAMPLE,
    HITS_EXAMPLE,
    SHOT_EXAMPLE,
    read_fire_hits,
    read_hits,
    read_shot,
)
from rules.record import replace
from rules.units.finding import find_living
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot

LONGEST_TITLE = 45


@answer.register
async def _ask_details(query: AskDetails, context: Context) -> Reply:
    target = find_unit_or_terrain(context.state, query.target).label
    if query.what == "shot":
        title, command = f"Shoot at {target}", "`/unit shoot` takes the `range`"
        prompt, example = _range_prompt(context.state, query.unit)
    elif query.what == "hits":
        title, command = f"Hits on {target}", "`/unit hit` takes the hits"
        prompt, example = "Hits and Strength, like 2D6 S4", HITS_EXAMPLE
    else:
        title, command = f"Fire hits on {target}", "`/fire hits` takes the numbers"
        prompt, example = "Models inside the fire, and near it", FIRE_EXAMPLE
    submit = Button(
        title[:LONGEST_TITLE],
        GiveDetails(query.what, query.target, query.unit, then=query.then),
        "turn",
    )
    form = Form(submit, example, prompt, query.text)
    line = f"Where there is no box to type in, {command}."
    return form_reply(form, line)


def _range_prompt(state: State, unit: int) -> tuple[str, str]:
    """Return the prompt and the example for the form that asks for a shot's range."""
    if not (weapon := weapon_of(state, find_living(state, unit))):
        return "The range on your map, in inches", SHOT_EXAMPLE
    reach = inches(permission_to_shoot(state, weapon, None).reach)
    example = "18" if isinstance(weapon, Machine) else SHOT_EXAMPLE
    return f"The range on your map, up to {reach}", example


@answer.register
async def _give_details(query: GiveDetails, context: Context) -> Reply:
    readers: dict[str, Callable[[int, str], Order]] = {
        "shot": partial(read_shot, query.unit),
        "hits": read_hits,
        "fire": read_fire_hits,
    }
    try:
        order = await context.in_worker(readers[query.what], query.target, query.text)
        return await context.carry_out(order)
    except Refusal as refusal:
        refused = error_reply(refusal)
    form = AskDetails(query.what, query.target, query.unit, query.text, query.then)
    edit = Button("Edit", form, "turn", primary=not any(b.primary for b in refused.buttons))
    return replace(refused, buttons=[*refused.buttons, page_button("Back", query.then), edit])
