"""The part of the `/turn orders` page that is about dispelling."""

from collections.abc import Iterator

from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.queries.land import StandingOrders
from bot.ui.reply import Button
from rules.core.characters import units_on_land
from rules.core.orders import Order
from rules.core.pieces import enemy_of
from rules.core.players import Seat
from rules.core.state import State
from rules.core.words import count, join_words
from rules.magic.wizards import casters_of, scrolls_left
from rules.record import replace
from rules.table.asking import SetAsking
from rules.table.dispel_orders import SetDispelOrders, enemy_spells

MENU = "Always stop a spell…"
MOST_NAMED = 4


def dispel_changes(seat: Seat, query: StandingOrders) -> Iterator[Order]:
    """Yield the orders for the changes that a query asks for, other than any that is already so."""
    orders = seat.dispelling
    stop = None if query.stop in orders.always_stops else query.stop
    unstop = query.unstop if query.unstop in orders.always_stops else None
    saves = query.scrolls == "save" if query.scrolls else orders.saves_scrolls
    if stop or unstop or saves != orders.saves_scrolls:
        yield SetDispelOrders(stop, unstop, saves)
    if query.spells and (query.spells == "ask") != ("spells" in seat.asks_about):
        yield SetAsking("spells", query.spells == "ask")


def _has_scrolls(state: State, seat: Seat) -> bool:
    return any(scrolls_left(unit) for unit in units_on_land(state) if unit.side == seat.side)


def dispel_lines(state: State, seat: Seat) -> Iterator[str]:
    """Yield a player's orders to dispel, if the enemy has a wizard or the player has set any."""
    orders, asks = seat.dispelling, "spells" in seat.asks_about
    is_changed = asks or orders.always_stops or orders.saves_scrolls
    if not (is_changed or casters_of(state, enemy_of(seat.side))):
        return
    hours = count(int(state.options.decision_hours), "hour")
    when = f"When a spell is cast, I ask you. After {hours}, I" if asks else "I"
    words = [f"{when} dispel the spells that matter most."]
    if named := join_words(orders.always_stops, most=MOST_NAMED):
        words.append(f"I do all that I can to stop {named}.")
    if orders.saves_scrolls:
        words.append("I read a scroll only against a spell that you name.")
    elif _has_scrolls(state, seat):
        words.append("I read a scroll when that is worth it.")
    yield " ".join(words)


def dispel_buttons(state: State, seat: Seat, at: StandingOrders) -> Iterator[Button]:
    """Yield the switches for being asked about spells, and for saving scrolls."""
    if not any(dispel_lines(state, seat)):
        return
    if "spells" in seat.asks_about:
        yield Button("Dispel without asking", replace(at, spells="auto"), "game")
    else:
        yield Button("Ask me about spells", replace(at, spells="ask"), "game")
    if seat.dispelling.saves_scrolls:
        yield Button("Use my scrolls", replace(at, scrolls="use"), "game")
    elif _has_scrolls(state, seat):
        yield Button("Save my scrolls", replace(at, scrolls="save"), "game")


def spell_menu(state: State, seat: Seat, at: StandingOrders) -> Iterator[Button]:
    """Yield a choice for each enemy spell, which names it or takes that back."""
    named = seat.dispelling.always_stops
    for name in list(dict.fromkeys((*named, *enemy_spells(state, seat.side))))[:CHOICES_PER_MENU]:
        if name in named:
            about = "Always stopped. Choose it to leave it to me."
            yield Button(name, replace(at, unstop=name), "game", menu=MENU, about=about)
        else:
            yield Button(name, replace(at, stop=name), "game", menu=MENU)
