"""The pages for rolls that need no target: fights, rally tests and a fire's hits."""

from collections.abc import Iterator

from bot.features.land.panel.turn import LandTurn, piece_choice, short_name
from bot.features.land.rules_left import rules_left_lines
from bot.features.land.unit_lines import tagged_name
from bot.features.panel_page import END, Page, has_room, page_button, plan_button
from bot.ui.markup import bold
from bot.ui.next_steps import fight_button, roll_button
from bot.ui.queries.land import AskDetails
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from rules.combat.contact import whole_fight
from rules.combat.fire_hits import FireHits
from rules.combat.rallying import Rally
from rules.core.characters import units_on_land
from rules.core.pieces import Section, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, inches, join_words
from rules.data.fire import FIRE
from rules.fire.units_in_fire import fire_with_hits_due
from rules.land.unit_choices import fights_to_roll
from rules.record import replace
from rules.table.phases import allies_before_fights


def fights_page(turn: LandTurn, at: Panel) -> Page | None:
    """Return the page of the fights that are still to be rolled, or None if there are none."""
    state, fights, ways_out = turn.state, turn.step.fights, turn.ways_out("fights")
    if not fights:
        if not (fights_to_roll(state) and (allies := allies_before_fights(turn.actor))):
            return None
        names = join_words((ally.name for ally in allies), most=3)
        lines = [bold("Fights"), f"They wait for {names}, who may still charge."]
        done = page_button("On to the turn's end", END)
        return Page(at, lines, done, menu="Go to…", fixed_choices=ways_out, scene=turn.scene())
    closing, then = turn.closing_lines("fights"), Panel(phase="fights")
    told = [_fight_line(state, unit) for unit, *_ in fights]
    if not has_room([bold("Fights"), *told, *closing]):
        told = [f"• {short_name(state, a)} v {short_name(state, b)}" for a, b, _ in fights]
    while told[1:] and not has_room([bold("Fights"), *told, *closing]):
        told.pop()
    singles = [plan_button(fight_button(*fight).label, [fight[2]], then) for fight in fights]
    label = "Fight these" if fights[len(told) :] else "Fight them all"
    together = plan_button(label, (order for *_, order in fights[: len(told)]), then)
    fighting = whole_fight(state, (unit for unit, *_ in fights[: len(told)]))
    return Page(
        at,
        [bold("Fights"), *told, *closing],
        together if singles[1:] else singles[0],
        rules_left_lines(state, ((unit, "fight") for unit in fighting)),
        menu="One fight first, or go to…" if singles[1:] else "Go to…",
        choices=singles if singles[1:] else (),
        fixed_choices=ways_out,
        beside_primary=[page_button("Skip", END)],
        scene=turn.scene(),
    )


def _fight_line(state: State, unit: Unit) -> str:
    fighting = whole_fight(state, [unit])
    ours, theirs = (
        join_words(
            (f"{tagged_name(state, u)} ({u.models})" for u in fighting if u.side == side), most=3
        )
        for side in (unit.side, enemy_of(unit.side))
    )
    return f"• {ours} against {theirs}."


def due_rolls_page(turn: LandTurn, at: Panel, later: Panel) -> Page | None:
    """Return the page for the rally tests and fire hits that are due, or None if there are none."""
    if not (due := [roll for roll in turn.step.rolls if not roll[0].serves_ship]):
        return None
    first, *rest = (plan_button(roll_button(*r).label, [r[1]], replace(at, start=0)) for r in due)
    now, *later_rolls = (
        f"{'a rally test' if isinstance(order, Rally) else 'fire hits'} for {unit.name}"
        for unit, order in due
    )
    unit, order = due[0]
    left = rules_left_lines(turn.state, [(unit, "test" if isinstance(order, Rally) else "shot at")])
    return Page(
        at,
        [f"{bold('Due:')} {now}."],
        first,
        [*left, *(f"• Then {roll}." for roll in later_rolls)],
        "Another roll, or go to…",
        [*rest, *fire_reach_choices(turn.state)],
        turn.ways_out(),
        beside_primary=[page_button("Not now", later)],
    )


def fire_reach_choices(state: State) -> Iterator[Button]:
    """Yield a choice for each unit caught in a fire, for saying that it reaches fewer models."""
    for unit in units_on_land(state):
        if fire_with_hits_due(state, unit):
            yield piece_choice(state, unit, Panel(unit.id, "fire"), "The fire reaches fewer of")


def fire_page(turn: LandTurn, unit: Unit, fire: Section, inside: bool) -> Page:
    """Return the page that asks how many of a unit's models a fire reaches."""
    models = count(unit.models - unit.this_turn.scorched, "model")
    lines = [
        bold(f"{unit.name}: caught {'inside' if inside else 'beside'} burning {fire.label}"),
        f"How many of its {models} are in the fire, or within {inches(FIRE.reach)} of it?",
    ]
    row = [
        plan_button("None in reach", [FireHits(0, 0, unit=unit.id)], Panel()),
        Button("Some of them…", AskDetails("fire", unit.id), "turn"),
        plan_button("All of them", [FireHits(unit=unit.id)], Panel()),
    ]
    at, back = Panel(unit.id, "fire"), page_button("Back", Panel())
    return Page(at, lines, back, menu="Go to…", fixed_choices=turn.ways_out(), rows=[row])
