"""Chooses the panel's page for units on land, going by the player's phase."""

from bot.features.land.panel.attacks import attacks_page
from bot.features.land.panel.magic import magic_page
from bot.features.land.panel.moves import moves_page, selected_move_page
from bot.features.land.panel.rolls import due_rolls_page, fights_page, fire_page
from bot.features.land.panel.turn import LandTurn
from bot.features.land.panel.units import (
    army_page,
    hits_page,
    join_page,
    place_page,
    standing_orders_page,
    unit_page,
    waiting_page,
)
from bot.features.land.panel.unknown_weapons import unknown_weapon_page
from bot.features.panel_page import END, Page
from bot.ui.queries.panel import Panel
from rules.core.characters import units_on_land
from rules.core.permissions import Actor
from rules.core.players import PHASES
from rules.core.units import Unit
from rules.fire.units_in_fire import fire_with_hits_due
from rules.land.unit_choices import UnitChoices
from rules.record import replace
from rules.table.legal_orders import TurnStep, may_play, own_units
from rules.table.phases import open_phases

UNIT_PAGES = {"orders": standing_orders_page, "place": place_page, "join": join_page}


def land_page(actor: Actor, step: TurnStep, at: Panel) -> Page | None:
    """Return the page for the selected unit or the next phase, or None if nothing is left."""
    state, turn, own = actor.state, LandTurn(actor, step), own_units(actor)
    unit = next((unit for unit in units_on_land(state) if unit.id == at.piece), None)
    if at.view == "fire" and unit and (caught := fire_with_hits_due(state, unit)):
        return fire_page(turn, unit, *caught)
    if not may_play(actor):
        if unit and unit in own and at.view == "orders":
            return standing_orders_page(turn, unit, at)
        return waiting_page(turn, own, at) if own else None
    if at.view == "army":
        return army_page(turn, at)
    if at.view == "hits":
        return hits_page(turn, at)
    # At an open table, `/unit move` may select a unit of either side.
    if unit and (unit in own or state.is_open) and (page := _selected_unit_page(turn, unit, at)):
        return page
    return _next_page(turn, at)


def charging_page(actor: Actor, step: TurnStep, at: Panel) -> Page | None:
    """Return the page of charges that is asked for, if any is left while a decision waits."""
    is_wanted = at.phase == "charges" and any(choices.charge_targets for choices in step.army)
    return attacks_page(LandTurn(actor, step), "charges", at) if is_wanted else None


def _selected_unit_page(turn: LandTurn, unit: Unit, at: Panel) -> Page | None:
    choices = UnitChoices(turn.state, unit, open_phases(turn.actor))
    if at.view in UNIT_PAGES:
        return UNIT_PAGES[at.view](turn, unit, at)
    if at.view == "unit" or not at.phase:
        return unit_page(turn, choices, at)
    if at.phase == "moves" and choices.mover and unit.id not in at.skipped:
        return selected_move_page(turn, choices, at)
    return None


def _next_page(turn: LandTurn, at: Panel) -> Page | None:
    """Return the page of the first phase, from the one asked for, that has anything to show."""
    if not at.phase:
        later = Panel(phase=turn.step.phase)
        if page := due_rolls_page(turn, at, later) or unknown_weapon_page(turn, at):
            return page
    first = at.phase if at.phase and at.phase in open_phases(turn.actor) else turn.step.phase
    for phase in PHASES[PHASES.index(first) :]:
        here = at if phase == at.phase else Panel(phase=phase)
        if phase == "fights":
            page = fights_page(turn, here)
        elif phase == "magic":
            page = magic_page(turn, here)
        else:
            page = moves_page(turn, here) if phase == "moves" else attacks_page(turn, phase, here)
        if page:
            return page
    return due_rolls_page(turn, replace(at, phase="fights"), END)
