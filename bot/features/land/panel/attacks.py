"""The pages for charges and for shots, which differ only in their words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.land.panel.odds import (
    charge_odds,
    charge_text,
    shot_text,
    shots_by_worth,
    wall_text,
    wounds_text,
)
from bot.features.land.panel.reasons import weather_ban, why_no_action
from bot.features.land.panel.stated_distances import stated_attack_page, stated_attack_request
from bot.features.land.panel.turn import (
    WHOLE_PHASE,
    LandTurn,
    can_act,
    leave_phase_button,
    piece_choice,
    short_name,
    targets_of,
    unit_menu,
)
from bot.features.land.rules_left import attack_parts, rules_left_lines
from bot.features.land.unit_lines import tagged_name, unit_heading
from bot.features.panel_page import Page, has_room, page_button, plan_button
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, range_text, unit_condition
from bot.ui.queries.panel import Panel
from rules.ai.land.unit_orders import best_charge, best_volley, breaths_by_worth
from rules.core.orders import Order
from rules.core.pieces import Section
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.land.charge_forecast import forecast_charge, state_after_charge
from rules.land.charge_odds import charge_chances
from rules.land.charges import Approach, UnitCharge, measure_charge
from rules.land.machine_odds import wounds_on
from rules.land.rule_attacks import odds_of_attack
from rules.land.shooting import UnitShoot
from rules.land.unit_choices import UnitChoices
from rules.magic.kinds.wall import walls_in_charge
from rules.record import replace

UNIT_VERBS = {"charges": "Charge with", "shots": "Shoot with"}
TARGET_VERBS = {"charges": "Charge", "shots": "Shoot at"}


class Attack(NamedTuple):
    """A charge or shot that the map has measured, and whether the computer advises it."""

    unit: Unit
    target: Unit | Section
    order: Order
    terms: str
    advised: bool


def attacks_page(turn: LandTurn, phase: Phase, at: Panel) -> Page | None:
    """Return the charges or shots of one unit or the army, or None if there is nothing to show."""
    army = [choices for choices in turn.step.army if choices.unit.id not in at.skipped]
    if phase == "shots":
        army.sort(key=lambda choices: not choices.guesses_range)
    for choices in army:
        if choices.unit.id == at.piece and can_act(choices, phase):
            return unit_attack_page(turn, choices, phase, at)
    if turn.state.has_land_map:
        left = [u for u in army if (u.charges if phase == "charges" else u.shots or u.breaths)]
    else:
        left = [choices for choices in army if can_act(choices, phase)]
    asked = at.view == WHOLE_PHASE
    if left and turn.state.has_land_map and (at.piece or not (left[1:] or asked)):
        return unit_attack_page(turn, left[0], phase, Panel(phase=phase, skipped=at.skipped))
    fresh = not (at.skipped or any(choices.unit.this_turn.has_shot for choices in army))
    if left or asked or (phase == "shots" and fresh and any(map(weather_ban, army))):
        return _army_page(turn, phase, left, replace(at, piece=None))
    return None


def _rule_attacks(choices: UnitChoices) -> Iterator[Attack]:
    """Yield a unit's measured breaths and the like, best first."""
    state = choices.state
    for worth, aim in breaths_by_worth(choices):
        target = aim.aiming.target
        likely = wounds_text(wounds_on(state, target.id, odds_of_attack(state, aim)))
        terms = f"{aim.rule}, {range_text(aim.aiming.range)}, {likely}"
        yield Attack(choices.unit, target, aim.order, terms, worth > 0)


def _ranked_attacks(choices: UnitChoices, phase: Phase) -> list[Attack]:
    """Return a unit's measured charges or shots, best first."""
    state, unit = choices.state, choices.unit
    if phase == "shots":
        volley = best_volley(choices)
        shots = (
            Attack(
                unit, s.target, UnitShoot(unit.id, s.target.id), shot_text(choices, s), s is volley
            )
            for s in shots_by_worth(choices)
        )
        by_rule = list(_rule_attacks(choices))
        covered = {attack.target.id for attack in by_rule}
        return [*by_rule, *(shot for shot in shots if shot.target.id not in covered)]
    best = best_charge(choices)
    return [
        Attack(
            unit,
            charge.target,
            UnitCharge(unit.id, charge.target.id),
            ", ".join(
                (
                    charge_text(charge),
                    *map(wall_text, walls_in_charge(state, charge)),
                    charge_odds(forecast_charge(state, charge)),
                )
            ),
            charge is best,
        )
        for charge in sorted(choices.charges, key=lambda c: (c is not best, c.distance))
    ]


def _army_page(turn: LandTurn, phase: Phase, left: Sequence[UnitChoices], at: Panel) -> Page:
    """Return a phase's page for the whole army, with a plan if the map has measured any attack."""
    state = turn.state
    able = [choices for choices in turn.step.army if can_act(choices, phase)]
    best = [attack for choices in left for attack in _ranked_attacks(choices, phase)[:1]]
    unwise = [attack.unit for attack in best if not attack.advised]
    verb = "charge" if phase == "charges" else "shoot"
    lines, notes = [bold(phase.title())], []
    primary, beside = leave_phase_button(phase), []
    advised = [attack for attack in best if attack.advised]
    if advised := _charges_that_fit(state, advised) if phase == "charges" else advised:
        lines, planned = _fitted_plan(turn, phase, advised)
        parts = (part for a in planned for part in attack_parts(a.unit, a.target, phase))
        notes += rules_left_lines(state, parts)
        then = Panel(phase=phase, skipped=(*at.skipped, *(unit.id for unit in unwise)))
        label = "Charge as planned" if phase == "charges" else "Fire everything"
        label = label if planned == advised else f"Make these {phase}"
        primary, beside = plan_button(label, (a.order for a in planned), then), [primary]
    elif not able:
        lines.append(f"Nobody can {verb}.")
    elif not best:
        lines.append("Pick a unit from the menu, then its target and the distance on your map.")
        names = join_words((choices.unit.name for choices in able), most=MOST_NAMES)
        notes.append(f"• Can still {verb}: {names}.")
    if unwise:
        names = join_words((tagged_name(state, unit) for unit in unwise), most=MOST_NAMES)
        notes.append(f"• Could, but had better not: {names}.")
    if phase == "shots" or not able:
        notes += _reasons(turn, phase)
    choices = list(unit_menu(able, UNIT_VERBS[phase], at))
    return Page(
        at,
        lines,
        primary,
        notes,
        "Command one unit, or go to…" if choices else "Go to…",
        choices,
        turn.ways_out(phase),
        beside_primary=beside,
        scene=turn.scene(),
    )


def _charges_that_fit(state: State, charges: list[Attack]) -> list[Attack]:
    """Return these charges, less any that would be cut off by where an earlier one ends."""
    fitting = []
    for charge in charges:
        unit, target = state.units[charge.unit.id], state.units[charge.target.id]
        if isinstance(approach := measure_charge(state, unit, target), Approach):
            fitting.append(charge)
            if charge_chances(state, approach).contact:
                state = state_after_charge(state, approach)
    return fitting


def _reasons(turn: LandTurn, phase: Phase) -> Iterator[str]:
    """Yield why units cannot attack. Those that the weather stops come first, and share a line."""
    idle = [choices for choices in turn.step.army if not can_act(choices, phase)]
    if phase == "shots":
        idle = [u for u in idle if u.unit.weapon and not u.unit.this_turn.has_shot]
        for ban in dict.fromkeys(filter(None, map(weather_ban, idle))):
            names = (choices.unit.name for choices in idle if weather_ban(choices) == ban)
            yield f"• {join_words(names, most=3)} cannot shoot: {ban}."
        idle = [choices for choices in idle if not weather_ban(choices)]
    yield from (f"• {why_no_action(turn, choices, phase)}" for choices in idle[:MOST_NAMES])


def _fitted_plan(
    turn: LandTurn, phase: Phase, attacks: list[Attack]
) -> tuple[list[str], list[Attack]]:
    """Return the fullest wording of a plan that fits a page, and the attacks that it names."""
    state, title, closing = (
        turn.state,
        bold(f"{phase.title()}: the plan"),
        turn.closing_lines(phase),
    )
    for name in (tagged_name, short_name):
        told = (f"• {name(state, a.unit)} at {name(state, a.target)}: {a.terms}." for a in attacks)
        if has_room(lines := [title, *told, *closing]):
            return lines, attacks
    pairs = [f"{short_name(state, a.unit)} at {short_name(state, a.target)}" for a in attacks]
    for shown in range(len(attacks), 0, -1):
        rest = [f"{len(attacks) - shown} more come next."] if attacks[shown:] else []
        if has_room(lines := [title, f"{', '.join(pairs[:shown])}.", *rest, *closing]):
            break
    return lines, attacks[:shown]


def unit_attack_page(turn: LandTurn, choices: UnitChoices, phase: Phase, at: Panel) -> Page:
    """Return the page for one unit's charge or shot, with its other targets in the menu."""
    state, unit, verb = turn.state, choices.unit, TARGET_VERBS[phase]
    at, attacks = replace(at, piece=unit.id, phase=phase), _ranked_attacks(choices, phase)
    measured = {attack.target.id for attack in attacks}
    stated = [target for target in targets_of(choices, phase) if target.id not in measured]
    for target in stated:
        if target.id == at.target and (page := stated_attack_page(turn, choices, target, at)):
            return page
    army = [other for other in turn.step.army if can_act(other, phase)]
    menu = [
        *(piece_choice(state, t, stated_attack_request(choices, t, at), verb) for t in stated),
        *unit_menu(army, UNIT_VERBS[phase], at),
    ]
    whole = page_button(
        f"All the {phase}", Panel(view=WHOLE_PHASE, phase=phase, skipped=at.skipped)
    )
    if not attacks:
        lines = [unit_heading(state, unit), "Pick its target from the menu."]
        return Page(at, lines, whole, (), f"{verb}…", menu, turn.ways_out(phase))
    attack = next((option for option in attacks if option.target.id == at.target), attacks[0])
    target, name = attack.target, tagged_name(state, attack.target)
    wanted = attack.advised or target.id == at.target
    lines = [
        bold(tagged_name(state, unit)),
        f"{bold('Plan:' if wanted else 'Not advised:')} {verb.lower()} {name}: {attack.terms}.",
        *turn.closing_lines(phase),
    ]
    notes = [small(f"{unit.name}: {unit_condition(state, unit)}.")]
    if isinstance(target, Unit):
        order = f" {turn.reaction_note(target)}" * (phase == "charges")
        notes.insert(0, small(f"{target.name}: {unit_condition(state, target)}.{order}"))
    notes = [*rules_left_lines(state, attack_parts(unit, target, phase)), *notes]
    aims = (
        page_button(
            f"Aim at {tagged_name(state, a.target)}",
            replace(at, target=a.target.id, start=0),
            a.terms,
        )
        for a in attacks
        if a is not attack
    )
    then = Panel(unit.id, phase=phase, skipped=(*at.skipped, unit.id))
    go, skip = plan_button(f"{verb} {name}", [attack.order], then), page_button("Skip", then)
    other, primary = (skip, go) if wanted else (go, skip)
    return Page(
        at,
        lines,
        primary,
        notes,
        "Another target, unit or phase…",
        [*aims, *menu],
        turn.ways_out(phase),
        beside_primary=[*([whole] if army[1:] else []), other],
        scene=turn.scene(unit),
    )
