"""What every phase's pages share: who is still to act, and the ways to another unit or phase."""

from collections.abc import Iterator, Sequence

from bot.features.land.page_parts import menu, press
from bot.features.land.unit_lines import tagged
from bot.ui.narration import condition
from bot.ui.queries.panel import FieldPage, FieldPanel, PreviewUnitMove, UnitPanel
from bot.ui.reply import Button
from rules.ai.land.general import in_order
from rules.core.orders import PHASES, Phase
from rules.core.state import State
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.record import replace

PAGES: tuple[FieldPage, ...] = (*PHASES, "end")
VERBS = {"charges": "Charge with", "moves": "Move", "shots": "Shoot with"}


def able(state: State, phase: Phase) -> list[UnitChoices]:
    """Those who could still act in this phase, in the general's order."""
    return [each for each in in_order(state, state.active, phase) if _can_act(each, phase)]


def _can_act(hand: UnitChoices, phase: Phase) -> bool:
    if phase == "moves":
        return bool(hand.mover and hand.unit.pose)
    return bool(hand.charges if phase == "charges" else hand.shots)


def waiting(army: Sequence[UnitChoices], at: FieldPanel) -> list[UnitChoices]:
    """Less those that the player has passed over. For a move, that is an order to hold."""
    if at.page == "moves":
        return [each for each in army if each.awaits_move]
    return [each for each in army if each.unit.id not in at.passed]


def following(page: FieldPage) -> FieldPanel:
    return FieldPanel(PAGES[PAGES.index(page) + 1])


def skip_phase(page: FieldPage, label: str = "") -> Button:
    return press(label or f"No more {page}", following(page))


def other_units(state: State, army: Sequence[UnitChoices], at: FieldPanel) -> Iterator[Button]:
    """One menu, which ends with the other phases."""
    choices = [_choice(each, at) for each in army if each.unit.id != at.unit]
    title = "Another unit, or phase…" if at.unit else "Command one unit, or go to…"
    title = title if choices else "Go to…"
    ways = [replace(each, menu=title) for each in _ways(state, at)]
    yield from menu(title, choices, at, spare=len(ways))
    yield from ways


def _choice(hand: UnitChoices, at: FieldPanel) -> Button:
    state, unit = hand.state, hand.unit
    passed = tuple(each for each in at.passed if each != unit.id)
    request = (
        PreviewUnitMove(unit.id) if at.page == "moves" else FieldPanel(at.page, passed, unit.id)
    )
    return press(f"{VERBS[at.page]} {tagged(state, unit)}", request, condition(state, unit))


def _ways(state: State, at: FieldPanel) -> Iterator[Button]:
    army = army_choices(state, state.active)
    for phase in PHASES:
        if phase != at.page and (
            fights_to_roll(state) if phase == "fights" else any(_can_act(u, phase) for u in army)
        ):
            yield press(f"Go to the {phase}", FieldPanel(phase))
    if at.page != "end":
        yield press("Go to the turn's end", FieldPanel("end"))
    yield press("All units", UnitPanel(), "Standing orders, spells and tests")
