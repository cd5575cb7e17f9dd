"""Carrying out what was stated in a box."""

from collections.abc import Callable
from functools import partial

from bot.features.context import Context, answer
from bot.ui.queries.panel import GiveDetails
from bot.ui.reply import Reply
from rules.core.orders import Order
from rules.land.typed_attacks import read_fire, read_hits, read_shot


@answer.register
async def _give_details(query: GiveDetails, context: Context) -> Reply:
    readers: dict[str, Callable[[int, str], Order]] = {
        "shot": partial(read_shot, query.unit),
        "hits": read_hits,
        "fire": read_fire,
    }
    order = await context.in_worker(readers[query.what], query.target, query.text)
    return await context.carry_out(order)
