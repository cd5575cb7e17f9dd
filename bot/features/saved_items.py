"""Keeping, listing and forgetting what is saved under a name."""

from bot.features.context import Context, answer
from bot.ui.markup import bold
from bot.ui.queries.club import Forget, ListSaved, LoadForce, Shelf
from bot.ui.queries.general import OpenGame
from bot.ui.reply import Button, Caller, Reply
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.record import replace

WHAT = {"fleet": "saved fleet", "army": "saved army", "rules": "saved set of rules"}
TITLES = {"fleet": "Your fleets", "army": "Your armies", "rules": "This server's rules"}
HOW_TO_SAVE = {
    "fleet": "`/fleet save` keeps the fleet that you have in a game.",
    "army": "`/army save` keeps the army that you have in a game.",
    "rules": "`/game save-rules` with a name keeps this game's switches and guns.",
}


async def keep(context: Context, shelf: Shelf, name: str, about: str, body: str) -> str:
    """Returns a line that says what was done."""
    context.rate_limit("orders")
    saved, caller = context.store.saved, context.caller
    old = await saved.body(caller, shelf, name)
    if not await saved.keep(caller, shelf, name, about, body):
        listing = "/game save-rules" if shelf == "rules" else f"/{shelf} load"
        raise Refusal(
            f"There is room for {LIMITS.saved}, and it is full. Use a name again to replace one, "
            f"or forget one from the list that `{listing}` shows."
        )
    return f"{'Saved' if old is None else 'Replaced'} {bold(name)}: {about}."


async def fetch(context: Context, shelf: Shelf, name: str) -> str:
    body = await context.store.saved.body(context.caller, shelf, name)
    if body is None:
        raise Refusal(f"There is no {WHAT[shelf]} called {quoted(name)} now.")
    return body


def may_change(caller: Caller, shelf: Shelf) -> bool:
    return shelf != "rules" or caller.server_manager or not caller.server


def check_may_change(caller: Caller, shelf: Shelf) -> None:
    if not may_change(caller, shelf):
        raise Refusal(
            "Saved rules are the whole server's, so changing them takes the Manage Server "
            "permission. Anyone can use them, with `/game new` and its `rules`."
        )


@answer.register
async def _list_saved(query: ListSaved, context: Context) -> Reply:
    shelf = query.shelf
    names = await context.store.saved.names(context.caller, shelf)
    if not names:
        return Reply([f"There is no {WHAT[shelf]} yet. {HOW_TO_SAVE[shelf]}"], private=True)
    lines = [bold(TITLES[shelf]), *(f"• {bold(name)}: {about}" for name, about in names.items())]
    buttons = [_use(query, name, about) for name, about in names.items()]
    if may_change(context.caller, shelf):
        buttons += (Button(f"Forget {name}", Forget(shelf, name), menu="Forget…") for name in names)
    return Reply(lines, buttons, private=True, again=query)


def _use(query: ListSaved, name: str, about: str) -> Button:
    if query.shelf == "rules":
        return Button(f"Play by {name}", OpenGame(rules=name), menu="New game…", about=about)
    load = LoadForce(query.shelf, name, query.side, picked=True)
    return Button(f"Load {name}", load, menu="Load…", about=about)


@answer.register
async def _forget(query: Forget, context: Context) -> Reply:
    shelf, name = query.shelf, query.name
    check_may_change(context.caller, shelf)
    await fetch(context, shelf, name)
    if not query.confirmed:
        line = f"That forgets {bold(name)} for good. Games that use it are not changed."
        confirm = Button("Confirm and forget", Forget(shelf, name, True), danger=True)
        return Reply([line], [Button("Keep it", ListSaved(shelf)), confirm], private=True)
    await context.store.saved.forget(context.caller, shelf, name)
    rest = await _list_saved(ListSaved(shelf), context)
    return replace(rest, lines=[f"Forgot {bold(name)}.", *rest.lines], again=ListSaved(shelf))
