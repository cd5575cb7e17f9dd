"""Chooses the map panel's page, and builds those for fights, the turn's end and unknown weapons."""

from collections.abc import Sequence

from bot.features.land.map_panel.charges_and_shots import army_attacks_page, unit_attack_page
from bot.features.land.map_panel.moves import army_moves_page, unit_move_page
from bot.features.land.map_panel.phases import (
    next_phase_page,
    skip_phase_button,
    unit_and_phase_menu,
    units_able_to_act,
    units_left,
)
from bot.features.land.page_parts import paged_menu, panel_page, turn_button
from bot.features.land.unit_lines import tagged_name
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, turn_title, ungiven_order_lines
from bot.ui.next_steps import due_roll_lines, fight_button, turn_steps
from bot.ui.queries.land import FieldPanel, GiveOrders, UnitPanel
from bot.ui.reply import Reply, Scene
from rules.ai.land.unit_orders import best_charge
from rules.board.unit_positions import placed_units
from rules.combat.contact import whole_fight
from rules.core.orders import Order
from rules.core.permissions import Actor
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, join_words
from rules.land.movement import MoveUnit
from rules.land.shooting import SortWeapon
from rules.land.unit_choices import army_choices, fights_to_roll
from rules.record import Record, replace
from rules.table.turns import EndTurn, orders_ungiven
from rules.units.custom_weapons import (
    DefineWeapon,
    fitting_sorts,
    similar_weapon,
    sort_lines,
    sorts_without_consent,
    weapon_to_ask_about,
)


def map_panel(actor: Actor, at: FieldPanel) -> Reply:
    """Return the page asked for, or the next phase's if nobody is left to act in this one."""
    while at.page != "end":
        found = (
            _fights_page(actor.state, at)
            if at.page == "fights"
            else _phase_page(actor, at.page, at)
        )
        if found:
            return found
        at = next_phase_page(at.page)
    return _end_of_turn_page(actor.state, at)


def page_after_order(request: Record, state: State) -> FieldPanel | None:
    """Return the page to show after an order from the map panel, or None for any other order."""
    match request:
        case GiveOrders(target=None, phase="moves" | "shots"):
            return next_phase_page(request.phase)
        case GiveOrders(target=int()):
            return FieldPanel(request.phase, (*request.passed, *request.units), request.units[0])
        case GiveOrders():  # a charge that arrives may block another, or make it worth while
            again = FieldPanel(request.phase, request.passed)
            if request.phase == "fights":
                return again
            advised = any(map(best_charge, units_left(units_able_to_act(state, "charges"), again)))
            return again if advised else next_phase_page("charges")
        case MoveUnit(unit=int(unit)):
            return FieldPanel("moves", unit=unit)
        case Order(phase="fights"):
            return FieldPanel("fights")
    return None


def _phase_page(actor: Actor, phase: Phase, at: FieldPanel) -> Reply | None:
    """Return a phase's page for the army or for one unit, or None if nobody is left to act."""
    army = units_able_to_act(actor.state, phase)
    if not (left := units_left(army, at)):
        return None
    if at.unit is None and left[1:]:
        return (
            army_moves_page(actor, army, at)
            if phase == "moves"
            else army_attacks_page(phase, army, left, at)
        )
    choices = next((candidate for candidate in left if candidate.unit.id == at.unit), left[0])
    if phase == "moves" and choices.mover:
        return unit_move_page(actor.state, choices.mover, start=at.start)
    return unit_attack_page(phase, choices, army, at)


def _fights_page(state: State, at: FieldPanel) -> Reply | None:
    if not (fights := fights_to_roll(state)):
        return None
    lines = [bold("Fights")]
    for unit, *_ in fights[:MOST_NAMES]:
        fighting = whole_fight(state, [unit])
        ours = _fighters_text(state, [friend for friend in fighting if friend.side == unit.side])
        theirs = _fighters_text(state, [enemy for enemy in fighting if enemy.side != unit.side])
        lines.append(f"• {ours} against {theirs}.")
    single_fights = [fight_button(*fight) for fight in fights]
    all_fights = turn_button(
        "Fight them all", GiveOrders("fights", tuple(unit.id for unit, *_ in fights))
    )
    buttons = [
        *(paged_menu("One fight first…", single_fights, at) if single_fights[1:] else ()),
        *unit_and_phase_menu(state, (), at),
        skip_phase_button("fights", "Skip"),
    ]
    return panel_page(
        lines, buttons, all_fights if single_fights[1:] else single_fights[0], Scene(state)
    )


def _fighters_text(state: State, units: Sequence[Unit]) -> str:
    return join_words((f"{tagged_name(state, unit)} ({unit.models})" for unit in units), most=3)


def _end_of_turn_page(state: State, at: FieldPanel) -> Reply:
    """Return the turn's last page.

    It lists what is left undone, so its End turn gives no warning.
    """
    undone = [*ungiven_order_lines(orders_ungiven(state)), *due_roll_lines(state)]
    army = army_choices(state, state.active)
    stated = [
        tagged_name(state, choices.unit)
        for choices in army
        if len(choices.charge_targets) > len(choices.charges)
        or len(choices.shot_targets) > len(choices.shots)
    ]
    if stated:
        undone.append(f"• Can attack, from All units: {join_words(stated, most=MOST_NAMES)}.")
    lines = [
        bold(f"{turn_title(state)}: {'left undone' if undone else 'all done'}"),
        *undone,
        *([small("Fights are rolled as the turn ends.")] if fights_to_roll(state) else []),
    ]
    *steps, primary = (
        replace(button, request=EndTurn(warned=True)) if button.request == EndTurn() else button
        for button in turn_steps(state, (), troops=False)
    )
    buttons = [
        *unit_and_phase_menu(state, (), at),
        turn_button("Spell or breath", UnitPanel(page="hits")),
    ]
    return panel_page(lines, [*buttons, *steps], primary, Scene(state))


def unknown_weapon_page(state: State) -> Reply | None:
    """Return a page that asks what sort a unit's unknown weapon is, or None if all are known."""
    for unit in placed_units(state):
        if unit.side == state.active and (name := weapon_to_ask_about(state, unit)):
            return _weapon_question_page(state, unit, name)
    return None


def _weapon_question_page(state: State, unit: Unit, name: str) -> Reply:
    sorts, free = fitting_sorts(name), sorts_without_consent(state, unit.side, name)
    lines = [
        bold(f"What sort of weapon is the {name}?"),
        f"{tagged_name(state, unit)} cannot shoot until I know.",
        *sort_lines(name, sorts),
        small("`/unit weapon` gives it other figures."),
    ]
    *others, primary = (
        turn_button(
            capitalise(sort),
            SortWeapon(unit.id, sort)
            if sort in free
            else DefineWeapon(name, similar_weapon(name, sort)),
        )
        for sort in sorts
    )
    return panel_page(lines, [*others, turn_button("Not now", FieldPanel())], primary)
