"""The panel's last page: what is left undone, the rolls that are due, and End turn."""

from collections.abc import Iterator

from bot.features.panel_page import END, END_EARLY, Page, has_room, page_button, plan_button
from bot.features.sea.shot_lines import no_shot_lines
from bot.features.sea.turn_pages import fleet_menu
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title
from bot.ui.next_steps import CATCH_UP, turn_steps
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from rules.ai.sea.advice import has_useful_order
from rules.combat.lightning import RollLightning, is_lightning_due
from rules.combat.rallying import Rally
from rules.core.orders import Order
from rules.core.permissions import Actor
from rules.core.pieces import Ship
from rules.core.state import State
from rules.core.words import join_words
from rules.record import replace
from rules.sea.fleeing_and_drifting import ReportMoveEnd
from rules.table.legal_orders import TurnStep, may_play, own_units
from rules.table.turns import EndTurn

MOST_NAMES = 4
MOST_REPORT_BUTTONS = 5


def end_page(actor: Actor, step: TurnStep, at: Panel) -> Page:
    """Return the page that ends a turn. It lists what is left, so End turn need not warn of it."""
    state, early = actor.state, at.view == END_EARLY.view
    here = replace(END_EARLY if early else END, start=at.start)
    if not may_play(actor):
        return Page(here, [bold(turn_title(state))], CATCH_UP)
    ships = [choices.piece for choices in step.fleet if has_useful_order(choices)]
    troops = any(choices.awaits_move or choices.can_attack for choices in step.army)
    troops = troops or bool(step.magic.spells and step.magic.plan)
    back = None
    if ships:
        back = page_button(f"Back to {ships[0].label}", Panel(ships[0].id))
    elif troops or step.fights:
        # If the turn's first page has nothing to suggest, it is this page.
        back = page_button("Back to the units", Panel(view="army") if at == Panel() else Panel())
    end, reports, due = _end_buttons(actor)
    untouched = bool(ships or troops) and _is_untouched(step) and not state.magic
    # A player who has been through the pages and given no order would only be led round again.
    primary = due[0] if due else back if back and untouched and early else end
    in_menu = reports if len(reports) > MOST_REPORT_BUTTONS else []
    rows = [[] if in_menu else reports]
    if primary is not end:
        rows.append([replace(end, danger=bool(back))])
    choices = [
        *due[1:],
        *in_menu,
        *fleet_menu(step.fleet, Panel()),
    ]
    return Page(
        here,
        _lines(state, step, untouched),
        primary,
        list(map(small, _notes(state, step))),
        choices=choices,
        fixed_choices=[page_button("All units", Panel(view="army"))] if own_units(actor) else [],
        rows=rows,
        beside_primary=[back] if back and back is not primary else [],
        primary_alone=primary is end,
    )


def _end_buttons(actor: Actor) -> tuple[Button, list[Button], list[Button]]:
    """Return End turn, the reports from the players' own map, and whatever should come first.

    What comes first is the rolls that are due, and then Finish the battle.
    """
    state, reports, due = actor.state, [], []
    steps = turn_steps(state, (), troops=False)
    for button in sorted(steps, key=lambda button: not button.primary):
        order = button.request
        if isinstance(order, EndTurn):
            # The rules still warn of the player's own requests, which this page does not list.
            asking = any(request.motion.by.id == actor.player.id for request in state.requests)
            end = plan_button(button.label, [EndTurn(warned=not asking)], Panel())
        elif isinstance(order, RollLightning | ReportMoveEnd):
            reports.append(replace(plan_button(button.label, [order], END), danger=button.danger))
        elif isinstance(order, Order):
            due.append(plan_button(button.label, [order], Panel()))
        else:
            due.append(replace(button, primary=False))
    return end, reports, due


def report_choices(actor: Actor, then: Panel) -> Iterator[Button]:
    """Yield menu choices for lightning, and for a ship that hit the shore or left the table."""
    for button in turn_steps(actor.state, (), troops=False):
        if isinstance(button.request, RollLightning | ReportMoveEnd):
            yield plan_button(button.label, [button.request], then)


def _notes(state: State, step: TurnStep) -> Iterator[str]:
    """Yield what ending the turn rolls, and why any ship that has not fired has no shot."""
    if step.fights:
        yield "Fights are rolled as the turn ends."
    for choices in step.fleet:
        piece = choices.piece
        fired = piece.spent.fired if isinstance(piece, Ship) else any(g.reloads for g in piece.guns)
        if not (fired or has_useful_order(choices)):
            yield from no_shot_lines(state, piece, ())


def _is_untouched(step: TurnStep) -> bool:
    """Return whether none of the player's ships or units has been given an order this turn."""
    ships = (choices.piece.spent for choices in step.fleet if isinstance(choices.piece, Ship))
    batteries = (choices.piece for choices in step.fleet if not isinstance(choices.piece, Ship))
    units = (choices.unit.this_turn for choices in step.army)
    return not (
        any(spent.moved or spent.fired or spent.has_boarded for spent in ships)
        or any(gun.reloads for battery in batteries for gun in battery.guns)
        or any(u.pace or u.charged or u.charged_short or u.has_shot or u.has_fought for u in units)
    )


def _lines(state: State, step: TurnStep, untouched: bool) -> list[str]:
    """Return the title and what is left undone, with as many names as there is room for."""
    undone = {kind: names for kind, names in _undone(state, step).items() if names}
    lightning = [f"• Due: lightning, for any {state.active} unit that is high up."]
    lightning = lightning if is_lightning_due(state) else []
    how = "no orders given" if untouched else "left undone" if undone or lightning else "all done"
    for most in range(MOST_NAMES, 0, -1):
        listed = (f"• {kind} {join_words(names, most=most)}." for kind, names in undone.items())
        if has_room(lines := [bold(f"{turn_title(state)}: {how}"), *listed, *lightning]):
            break
    return lines


def _undone(state: State, step: TurnStep) -> dict[str, list[str]]:
    """Return the names of the ships and units that have something left to do, by what it is."""
    fleet, army = step.fleet, step.army
    return {
        "Not moved:": [
            *(ship.piece.label for ship in fleet if ship.mover and state.mapped),
            *(troops.unit.name for troops in army if troops.awaits_move),
        ],
        "Can still fire:": [ship.piece.label for ship in fleet if ship.can_fire or ship.can_shoot],
        "Can still board:": [ship.piece.label for ship in fleet if state.mapped and ship.boardable],
        "Must charge as the turn ends:": [
            f"{charge.unit.name} at {charge.target.name}"
            for troops in army
            if (charge := troops.compulsory_charge)
        ],
        "Can still charge:": [
            troops.unit.name for troops in army if troops.charge_targets and not troops.must_charge
        ],
        "Can still cast:": step.magic.wizards_to_cast,
        "Can still `/magic dispel`:": step.magic.spells_to_dispel,
        "Can still shoot:": [troops.unit.name for troops in army if troops.shot_targets],
        "To fight:": [f"{unit.name} against {enemy.name}" for unit, enemy, _ in step.fights],
        "Due: a rally test for": [u.name for u, roll in step.rolls if isinstance(roll, Rally)],
        "Due: a fire's hits for": [u.name for u, roll in step.rolls if not isinstance(roll, Rally)],
    }
