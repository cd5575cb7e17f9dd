"""Which page of a turn on the land map to show, and its last two: the fights, and the end."""

from bot.features.land.map_panel.charges_and_shots import attacker_page, attacks_page
from bot.features.land.map_panel.moves import mover_page, moves_page
from bot.features.land.map_panel.phases import able, following, other_units, skip_phase, waiting
from bot.features.land.page_parts import menu, page, press
from bot.features.land.unit_lines import tagged
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, turn_title, undone_lines
from bot.ui.next_steps import fight_button, owed_lines, turn_steps
from bot.ui.queries.panel import FieldPanel, GiveOrders, UnitPanel
from bot.ui.reply import Reply, Scene
from rules.ai.land.general import best_charge
from rules.board.unit_positions import placed_units
from rules.combat.contact import whole_fight
from rules.core.orders import Order, Phase
from rules.core.permissions import Actor
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital, series
from rules.land.movement import MoveUnit
from rules.land.shooting import SortWeapon
from rules.land.unit_choices import army_choices, fights_to_roll
from rules.record import Record, replace
from rules.table.turns import EndTurn, orders_ungiven
from rules.units.custom_weapons import (
    DefineWeapon,
    fitting_sorts,
    free_sorts,
    likeness,
    open_question,
    sort_lines,
)


def field_panel(actor: Actor, at: FieldPanel) -> Reply:
    """A phase with nobody left to act gives way to the next, and never to an earlier one."""
    while at.page != "end":
        found = _fights_page(actor.state, at) if at.page == "fights" else _page(actor, at.page, at)
        if found:
            return found
        at = following(at.page)
    return _last_page(actor.state, at)


def page_after(request: Record, state: State) -> FieldPanel | None:
    """Where the turn goes on from, after an order from one of these pages."""
    match request:
        case GiveOrders(target=None, phase="moves" | "shots"):
            return following(request.phase)
        case GiveOrders(target=int()):
            return FieldPanel(request.phase, (*request.passed, *request.units), request.units[0])
        case GiveOrders():  # a charge that arrives may block another, or make it worth while
            again = FieldPanel(request.phase, request.passed)
            if request.phase == "fights":
                return again
            advised = any(map(best_charge, waiting(able(state, "charges"), again)))
            return again if advised else following("charges")
        case MoveUnit(unit=int(unit)):
            return FieldPanel("moves", unit=unit)
        case Order(phase="fights"):
            return FieldPanel("fights")
    return None


def _page(actor: Actor, phase: Phase, at: FieldPanel) -> Reply | None:
    army = able(actor.state, phase)
    if not (left := waiting(army, at)):
        return None
    if at.unit is None and left[1:]:
        return (
            moves_page(actor, army, at) if phase == "moves" else attacks_page(phase, army, left, at)
        )
    hand = next((each for each in left if each.unit.id == at.unit), left[0])
    if phase == "moves" and hand.mover:
        return mover_page(actor.state, hand.mover, start=at.start)
    return attacker_page(phase, hand, army, at)


def _fights_page(state: State, at: FieldPanel) -> Reply | None:
    if not (fights := fights_to_roll(state)):
        return None
    lines = [bold("Fights")]
    for unit, *_ in fights[:MOST_NAMES]:
        fighting = whole_fight(state, [unit])
        ours, theirs = (
            series(
                (
                    f"{tagged(state, u)} ({u.models})"
                    for u in fighting
                    if (u.side == unit.side) == own
                ),
                most=3,
            )
            for own in (True, False)
        )
        lines.append(f"• {ours} against {theirs}.")
    each = [fight_button(*fight) for fight in fights]
    every = press("Fight them all", GiveOrders("fights", tuple(unit.id for unit, *_ in fights)))
    buttons = [
        *(menu("One fight first…", each, at) if each[1:] else ()),
        *other_units(state, (), at),
        skip_phase("fights", "Skip"),
    ]
    return page(lines, buttons, every if each[1:] else each[0], Scene(state))


def _last_page(state: State, at: FieldPanel) -> Reply:
    """It says what is left undone, so its End turn needs no warning."""
    undone = [*undone_lines(orders_ungiven(state)), *owed_lines(state)]
    army = army_choices(state, state.active)
    stated = [
        tagged(state, each.unit)
        for each in army
        if len(each.charge_targets) > len(each.charges) or len(each.shot_targets) > len(each.shots)
    ]
    if stated:
        undone.append(f"• Can attack, from All units: {series(stated, most=MOST_NAMES)}.")
    lines = [
        bold(f"{turn_title(state)}: {'left undone' if undone else 'all done'}"),
        *undone,
        *([small("Fights are rolled as the turn ends.")] if fights_to_roll(state) else []),
    ]
    *steps, blue = (
        replace(each, request=EndTurn(warned=True)) if each.request == EndTurn() else each
        for each in turn_steps(state, (), troops=False)
    )
    buttons = [*other_units(state, (), at), press("Spell or breath", UnitPanel(page="hits"))]
    return page(lines, [*buttons, *steps], blue, Scene(state))


def weapon_page(state: State) -> Reply | None:
    for unit in placed_units(state):
        if unit.side == state.active and (name := open_question(state, unit)):
            return _question(state, unit, name)
    return None


def _question(state: State, unit: Unit, name: str) -> Reply:
    sorts, free = fitting_sorts(name), free_sorts(state, unit.side, name)
    lines = [
        bold(f"What sort of weapon is the {name}?"),
        f"{tagged(state, unit)} cannot shoot until I know.",
        *sort_lines(name, sorts),
        small("`/unit weapon` gives it other figures."),
    ]
    *others, blue = (
        press(
            capital(sort),
            SortWeapon(unit.id, sort) if sort in free else DefineWeapon(name, likeness(name, sort)),
        )
        for sort in sorts
    )
    return page(lines, [*others, press("Not now", FieldPanel())], blue)
