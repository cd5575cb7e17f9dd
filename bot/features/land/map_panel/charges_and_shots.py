"""The map panel's pages for charges and for shots, which differ only in their words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.land.map_panel.phases import skip_phase_button, unit_and_phase_menu
from bot.features.land.page_parts import paged_menu, panel_page, turn_button
from bot.features.land.unit_lines import charge_reaction, tagged_name, unit_heading
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, unit_condition
from bot.ui.queries.land import FieldPanel, GiveOrders
from bot.ui.reply import Reply, Scene
from rules.ai.land.attack_values import likely_combat_margin, likely_wounds, shot_worth
from rules.ai.land.unit_orders import best_charge, best_volley
from rules.combat.missile_fire import Aiming
from rules.core.pieces import Section
from rules.core.players import Phase
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.land.charges import Approach
from rules.land.unit_choices import UnitChoices

MOST_PLANS = 10


class Attack(NamedTuple):
    """A charge or shot that a unit could make, and whether the computer advises it."""

    target: Unit | Section
    terms: str
    advised: bool


def charge_text(approach: Approach) -> str:
    """Write a charge's distance and the face that it would hit."""
    return f"{_rounded_inches(approach.distance or 0)}, into the {approach.face}"


def shot_text(choices: UnitChoices, aiming: Aiming) -> str:
    """Write a shot's range, cover and likely effect."""
    assert choices.weapon
    cover = f", {aiming.cover} cover" if aiming.cover else ""
    likely = round(likely_wounds(choices.state, aiming, choices.weapon), 1)
    wounds = f"about {likely:.1f} wounds" if likely else "little chance of a wound"
    prospect = wounds if isinstance(aiming.target, Unit) else "to set it alight"
    return f"{_rounded_inches(aiming.range)}{cover}, {prospect}"


def _rounded_inches(distance: float) -> str:
    return inches(round(distance, 1))


def shots_by_worth(choices: UnitChoices) -> list[Aiming]:
    """Return a unit's possible shots, best first."""
    weapon = choices.weapon
    return (
        sorted(choices.shots, key=lambda s: -shot_worth(choices.state, s, weapon)) if weapon else []
    )


def _ranked_attacks(choices: UnitChoices, phase: Phase) -> list[Attack]:
    """Return a unit's possible charges or shots, best first."""
    if phase == "shots":
        volley = best_volley(choices)
        return [
            Attack(s.target, shot_text(choices, s), s is volley) for s in shots_by_worth(choices)
        ]
    best = best_charge(choices)
    ranked = sorted(choices.charges, key=lambda charge: (charge is not best, charge.distance))
    return [
        Attack(c.target, f"{charge_text(c)}, {_fight_odds_text(choices, c)}", c is best)
        for c in ranked
    ]


def _fight_odds_text(choices: UnitChoices, approach: Approach) -> str:
    if approach.target.fleeing:
        return "as they flee"
    margin = round(
        likely_combat_margin(choices.state, choices.unit, approach.target, approach.face)
    )
    outcome = f"likely to {'win' if margin > 0 else 'lose'} by {abs(margin)}"
    return outcome if margin else "an even fight"


def army_attacks_page(
    phase: Phase, army: Sequence[UnitChoices], left: Sequence[UnitChoices], at: FieldPanel
) -> Reply:
    """Return the page with the suggested charges or shots of all the units `left` to act."""
    state = army[0].state
    best_attacks = {choices.unit: _ranked_attacks(choices, phase)[0] for choices in left}
    plans = {unit: attack for unit, attack in best_attacks.items() if attack.advised}
    plan_lines = [
        f"• {tagged_name(state, unit)} at {tagged_name(state, attack.target)}: {attack.terms}."
        for unit, attack in plans.items()
    ]
    lines = [bold(f"{phase.title()}: the plan"), *plan_lines[:MOST_PLANS]]
    lines += [f"• And {len(plan_lines) - MOST_PLANS} more."] if plan_lines[MOST_PLANS:] else []
    if rest := [tagged_name(state, unit) for unit in best_attacks if unit not in plans]:
        lines.append(f"• Could, but had better not: {join_words(rest, most=MOST_NAMES)}.")
    label = "Charge as planned" if phase == "charges" else "Fire everything"
    plan = GiveOrders(phase, tuple(unit.id for unit in plans), passed=at.passed)
    *buttons, primary = [skip_phase_button(phase), *([turn_button(label, plan)] if plans else [])]
    return panel_page(
        lines, [*unit_and_phase_menu(state, army, at), *buttons], primary, Scene(state)
    )


def unit_attack_page(
    phase: Phase, choices: UnitChoices, army: Sequence[UnitChoices], at: FieldPanel
) -> Reply:
    """Return the page for one unit's charge or shot, with its other targets in a menu."""
    state, unit, attacks = choices.state, choices.unit, _ranked_attacks(choices, phase)
    attack = next((option for option in attacks if option.target.id == at.target), attacks[0])
    verb, target = "Charge" if phase == "charges" else "Shoot at", attack.target
    wanted = attack.advised or target.id == at.target
    name, at = (
        tagged_name(state, target),
        FieldPanel(phase, at.passed, unit.id, at.target, at.start),
    )
    lines = [
        unit_heading(state, unit),
        f"{bold('Plan:' if wanted else 'Not advised:')} {verb.lower()} {name}: {attack.terms}.",
    ]
    if isinstance(target, Unit):
        order = f" If charged, they {charge_reaction(state, target)}." * (phase == "charges")
        lines.append(small(f"{target.name}: {unit_condition(state, target)}.{order}"))
    others = (
        turn_button(
            f"Aim at {tagged_name(state, e.target)}", at.__replace__(target=e.target.id), e.terms
        )
        for e in attacks
        if e is not attack
    )
    go = turn_button(f"{verb} {name}", GiveOrders(phase, (unit.id,), target.id, at.passed))
    skip = turn_button("Skip", FieldPanel(phase, (*at.passed, unit.id), unit.id))
    whole = [turn_button(f"All the {phase}", FieldPanel(phase, at.passed))] if army[1:] else []
    buttons = [
        *paged_menu("Another target…", others, at),
        *unit_and_phase_menu(state, army, at),
        *whole,
    ]
    grey, primary = (skip, go) if wanted else (go, skip)
    return panel_page(lines, [*buttons, grey], primary, Scene(state, unit if unit.pose else None))
