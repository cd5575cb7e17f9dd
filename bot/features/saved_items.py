"""Saves, lists and forgets the fleets, armies and rules that are kept under a name."""

from bot.features.context import Context, answer
from bot.ui.markup import bold
from bot.ui.queries.club import Forget, ListSaved, LoadForce, SavedKind
from bot.ui.queries.general import OpenGame
from bot.ui.reply import Button, Caller, Reply
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.record import replace

KIND_NAMES = {"fleet": "saved fleet", "army": "saved army", "rules": "saved set of rules"}
TITLES = {"fleet": "Your fleets", "army": "Your armies", "rules": "This server's rules"}
HOW_TO_SAVE = {
    "fleet": "`/fleet save` keeps the fleet that you have in a game.",
    "army": "`/army save` keeps the army that you have in a game.",
    "rules": "`/game save-rules` with a name keeps this game's switches, guns, rules and weather.",
}


async def save_item(
    context: Context, saved_kind: SavedKind, name: str, about: str, body: str
) -> str:
    """Save or replace an item under a name, and return a line that says which was done."""
    context.rate_limit("orders")
    saved, caller = context.store.saved, context.caller
    old = await saved.body(caller, saved_kind, name)
    if not await saved.keep(caller, saved_kind, name, about, body):
        listing = "/game save-rules" if saved_kind == "rules" else f"/{saved_kind} load"
        raise Refusal(
            f"There is room for {LIMITS.saved}, and it is full. Use a name again to replace one, "
            f"or forget one from the list that `{listing}` shows."
        )
    return f"{'Saved' if old is None else 'Replaced'} {bold(name)}: {about}."


async def load_item(context: Context, saved_kind: SavedKind, name: str) -> str:
    """Return a saved item's text, or refuse if there is none with this name."""
    body = await context.store.saved.body(context.caller, saved_kind, name)
    if body is None:
        raise Refusal(f"There is no {KIND_NAMES[saved_kind]} called {quoted(name)} now.")
    return body


def may_change(caller: Caller, saved_kind: SavedKind) -> bool:
    """Return whether the caller may change this kind of item. A server's rules need a manager."""
    return saved_kind != "rules" or caller.server_manager or not caller.server


def check_may_change(caller: Caller, saved_kind: SavedKind) -> None:
    if not may_change(caller, saved_kind):
        raise Refusal(
            "Saved rules are the whole server's, so changing them takes the Manage Server "
            "permission. Anyone can use them, with `/game new` and its `rules`."
        )


@answer.register
async def _list_saved(query: ListSaved, context: Context) -> Reply:
    saved_kind = query.saved_kind
    names = await context.store.saved.names(context.caller, saved_kind)
    if not names:
        return Reply(
            [f"There is no {KIND_NAMES[saved_kind]} yet. {HOW_TO_SAVE[saved_kind]}"], private=True
        )
    lines = [
        bold(TITLES[saved_kind]),
        *(f"• {bold(name)}: {about}" for name, about in names.items()),
    ]
    buttons = [_use_choice(query, name, about) for name, about in names.items()]
    if may_change(context.caller, saved_kind):
        buttons += (
            Button(f"Forget {name}", Forget(saved_kind, name), menu="Forget…") for name in names
        )
    return Reply(lines, buttons, private=True, again=query)


def _use_choice(query: ListSaved, name: str, about: str) -> Button:
    if query.saved_kind == "rules":
        return Button(f"Play by {name}", OpenGame(rules=name), menu="New game…", about=about)
    load = LoadForce(query.saved_kind, name, query.side, picked=True)
    return Button(f"Load {name}", load, menu="Load…", about=about)


@answer.register
async def _forget_saved(query: Forget, context: Context) -> Reply:
    saved_kind, name = query.saved_kind, query.name
    check_may_change(context.caller, saved_kind)
    await load_item(context, saved_kind, name)
    if not query.confirmed:
        line = f"That forgets {bold(name)} for good. Games that use it are not changed."
        confirm = Button("Confirm and forget", Forget(saved_kind, name, True), danger=True)
        return Reply([line], [Button("Keep it", ListSaved(saved_kind)), confirm], private=True)
    await context.store.saved.forget(context.caller, saved_kind, name)
    rest = await _list_saved(ListSaved(saved_kind), context)
    return replace(rest, lines=[f"Forgot {bold(name)}.", *rest.lines], again=ListSaved(saved_kind))
