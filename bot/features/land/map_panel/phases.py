"""Parts that every phase's pages share: who can still act, and the menu of units and phases."""

from collections.abc import Iterator, Sequence

from bot.features.land.page_parts import paged_menu, turn_button
from bot.features.land.unit_lines import tagged_name
from bot.ui.narration import unit_condition
from bot.ui.queries.land import FieldPage, FieldPanel, PreviewUnitMove, UnitPanel
from bot.ui.reply import Button
from rules.ai.land.unit_orders import units_in_acting_order
from rules.core.players import PHASES, Phase
from rules.core.state import State
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.record import replace

PAGES: tuple[FieldPage, ...] = (*PHASES, "end")
VERBS = {"charges": "Charge with", "moves": "Move", "shots": "Shoot with"}


def units_able_to_act(state: State, phase: Phase) -> list[UnitChoices]:
    """Return the units that could still act in this phase, in the order the computer would use."""
    return [
        choices
        for choices in units_in_acting_order(state, state.active, phase)
        if _can_act(choices, phase)
    ]


def _can_act(choices: UnitChoices, phase: Phase) -> bool:
    if phase == "moves":
        return bool(choices.mover and choices.unit.pose)
    return bool(choices.charges if phase == "charges" else choices.shots)


def units_left(army: Sequence[UnitChoices], at: FieldPanel) -> list[UnitChoices]:
    """Return the units that the player has not skipped. Skipping a move is an order to hold."""
    if at.page == "moves":
        return [choices for choices in army if choices.awaits_move]
    return [choices for choices in army if choices.unit.id not in at.passed]


def next_phase_page(page: FieldPage) -> FieldPanel:
    """Return the query for the page after this one."""
    return FieldPanel(PAGES[PAGES.index(page) + 1])


def skip_phase_button(page: FieldPage, label: str = "") -> Button:
    return turn_button(label or f"No more {page}", next_phase_page(page))


def unit_and_phase_menu(
    state: State, army: Sequence[UnitChoices], at: FieldPanel
) -> Iterator[Button]:
    """Yield one menu that lists the other units, and then the other phases."""
    choices = [_unit_choice(choices, at) for choices in army if choices.unit.id != at.unit]
    title = "Another unit, or phase…" if at.unit else "Command one unit, or go to…"
    title = title if choices else "Go to…"
    phases = [replace(button, menu=title) for button in _phase_choices(state, at)]
    yield from paged_menu(title, choices, at, spare=len(phases))
    yield from phases


def _unit_choice(choices: UnitChoices, at: FieldPanel) -> Button:
    state, unit = choices.state, choices.unit
    passed = tuple(unit_id for unit_id in at.passed if unit_id != unit.id)
    request = (
        PreviewUnitMove(unit.id) if at.page == "moves" else FieldPanel(at.page, passed, unit.id)
    )
    return turn_button(
        f"{VERBS[at.page]} {tagged_name(state, unit)}", request, unit_condition(state, unit)
    )


def _phase_choices(state: State, at: FieldPanel) -> Iterator[Button]:
    army = army_choices(state, state.active)
    for phase in PHASES:
        if phase != at.page and (
            fights_to_roll(state) if phase == "fights" else any(_can_act(u, phase) for u in army)
        ):
            yield turn_button(f"Go to the {phase}", FieldPanel(phase))
    if at.page != "end":
        yield turn_button("Go to the turn's end", FieldPanel("end"))
    yield turn_button("All units", UnitPanel(), "Standing orders, spells and tests")
