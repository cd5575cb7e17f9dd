"""Handles `/turn orders`, the private page that shows and changes a player's standing orders."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.features.context import Context, answer
from bot.features.land.dispel_orders import (
    dispel_buttons,
    dispel_changes,
    dispel_lines,
    spell_menu,
)
from bot.features.land.unit_lines import (
    charge_reaction,
    other_fight_orders,
    possible_reactions,
    pursuit_text,
    tagged_name,
    unusual_fight_orders,
)
from bot.features.panel_page import MOST_CHARACTERS
from bot.stored_records import Step
from bot.ui.fitting import menu_page
from bot.ui.markup import bold, small, to_plain
from bot.ui.next_steps import CATCH_UP
from bot.ui.queries.land import StandingOrders
from bot.ui.reply import Button, Reply
from rules.core.characters import host_of, is_with_unit, units_on_land
from rules.core.orders import Order
from rules.core.players import Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, count
from rules.land.listing_units import SetUnit
from rules.land.standing_orders import SetOrders, may_fight_challenges
from rules.record import replace
from rules.table.asking import SetAsking, seat_for_standing_orders
from rules.units.unit_spec import UnitSpec

MENU = "Change a unit's orders…"
ROOM_FOR_THE_REST = 40  # characters, for the line that counts the units that are not listed


@answer.register
async def _show_standing_orders(query: StandingOrders, context: Context) -> Reply:
    if context.state.result:
        raise Refusal("This game is over.", remedy=Remedy.GAME_OVER)
    seat, steps = seat_for_standing_orders(context), list[Step]()
    orders = (*dispel_changes(seat, query), _order_asked_for(context.state, seat, query))
    for order in filter(None, orders):
        await context.compute(partial(context.add_step, steps, order), order)
    shows = (await context.commit(*steps)).shows if steps else ()
    at = StandingOrders(unit=query.unit, start=query.start)
    page = await context.compute(
        lambda: _page(context.state, seat_for_standing_orders(context), at)
    )
    return replace(page, shows=shows)


def _order_asked_for(state: State, seat: Seat, query: StandingOrders) -> Order | None:
    """Return the order for the change that a query asks for, unless that is already so."""
    if query.charges and (query.charges == "ask") != ("charges" in seat.asks_about):
        return SetAsking("charges", query.charges == "ask")
    if not (unit := next((one for one in _own_units(state, seat) if one.id == query.unit), None)):
        return None
    if query.reaction not in (None, unit.reaction) or query.pursue not in (None, unit.pursues):
        return SetUnit(unit.id, UnitSpec(reaction=query.reaction, pursue=query.pursue))
    if query.challenge not in (None, unit.challenges) or query.strike not in (None, unit.strikes):
        return SetOrders(unit.id, query.challenge, query.strike)
    return None


def _own_units(state: State, seat: Seat) -> list[Unit]:
    return [unit for unit in units_on_land(state) if unit.side == seat.side]


def _page(state: State, seat: Seat, at: StandingOrders) -> Reply:
    units = _own_units(state, seat)
    asks = "charges" in seat.asks_about
    hours = count(int(state.options.decision_hours), "hour")
    lines = [
        bold("Your standing orders"),
        f"When you are charged, I ask you. After {hours}, these orders decide."
        if asks
        else "When you are charged, these orders decide at once.",
    ]
    switch = (
        Button("Do not ask me", replace(at, charges="auto"), "game")
        if asks
        else Button("Ask me when charged", replace(at, charges="ask"), "game")
    )
    rows: list[list[Button]] = []
    spells: list[Button] = []
    onward = CATCH_UP
    if unit := next((unit for unit in units if unit.id == at.unit), None):
        lines.append(f"{bold(tagged_name(state, unit))}:")
        lines += (f"• {capitalise(order)}." for order in _every_order(state, unit))
        rows = [list(_charge_buttons(state, unit, at)), list(_fight_buttons(unit, at))]
        onward = Button("All units", replace(at, unit=None), "game")
    else:
        lines += dispel_lines(state, seat)
        rows, spells = [list(dispel_buttons(state, seat, at))], list(spell_menu(state, seat, at))
        lines += _unit_lines(state, units, MOST_CHARACTERS - len(to_plain("\n".join(lines))))
    buttons = [
        replace(button, starts_row=not place)
        for row in (*rows, [switch, replace(onward, primary=True)])
        for place, button in enumerate(row)
    ]
    return Reply(lines, [*_menu(state, units, at), *spells, *buttons], private=True, again=at)


def _unit_lines(state: State, units: Sequence[Unit], room: int) -> Iterator[str]:
    """Yield a line for each unit, as far as there is room. The menu describes them all."""
    if not units:
        yield small("You have no units on land.")
    for listed, unit in enumerate(units):
        line = f"• {tagged_name(state, unit)}: {_orders_in_brief(state, unit)}."
        if (room := room - len(line) - 1) < ROOM_FOR_THE_REST:
            yield small(f"The menu has {count(len(units) - listed, 'more unit')}.")
            return
        yield line


def _orders_in_brief(state: State, unit: Unit) -> str:
    return ", ".join((*_movement_orders(state, unit, ""), *unusual_fight_orders(unit)))


def _every_order(state: State, unit: Unit) -> Iterator[str]:
    yield from _movement_orders(state, unit, " if charged")
    if may_fight_challenges(unit):
        yield f"{unit.challenges} challenges"
    yield f"strike {unit.strikes}"


def _movement_orders(state: State, unit: Unit, when: str) -> tuple[str, ...]:
    """Return a unit's reaction and pursuit in words. A character who is with a unit has neither."""
    if is_with_unit(state, unit):
        return (f"stay with {host_of(state, unit).name}",)
    return f"{charge_reaction(state, unit)}{when}", pursuit_text(unit)


def _charge_buttons(state: State, unit: Unit, at: StandingOrders) -> Iterator[Button]:
    """Yield a button for each other reaction that the unit could make, and for its pursuit."""
    if is_with_unit(state, unit):
        return
    for reaction in possible_reactions(state, unit):
        if reaction != charge_reaction(state, unit):
            label = f"{capitalise(reaction)} if charged"
            yield Button(label, replace(at, reaction=reaction), "game")
    if not unit.has_machine:
        label = "Do not pursue" if unit.pursues else "Pursue"
        yield Button(label, replace(at, pursue=not unit.pursues), "game")


def _fight_buttons(unit: Unit, at: StandingOrders) -> Iterator[Button]:
    for label, order in other_fight_orders(unit):
        yield Button(label, replace(at, challenge=order.challenge, strike=order.strike), "game")


def _menu(state: State, units: Sequence[Unit], at: StandingOrders) -> list[Button]:
    """Return a choice for each unit. If they do not all fit, the last leads to the rest."""

    def choice(unit: Unit) -> Button:
        request, about = replace(at, unit=unit.id), capitalise(_orders_in_brief(state, unit))
        return Button(tagged_name(state, unit), request, "game", menu=MENU, about=about)

    def more(start: int) -> Button:
        return Button("More units…", StandingOrders(start=start), "game", menu=MENU)

    return menu_page([choice(unit) for unit in units], at.start, more)
