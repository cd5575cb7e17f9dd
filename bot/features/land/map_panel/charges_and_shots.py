"""The pages for charges and for shots, which differ only in their words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.land.map_panel.phases import other_units, skip_phase
from bot.features.land.page_parts import menu, page, press
from bot.features.land.unit_lines import reaction_of, tagged, unit_heading
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, condition
from bot.ui.queries.panel import FieldPanel, GiveOrders
from bot.ui.reply import Reply, Scene
from rules.ai.land.attack_values import likely_margin, likely_wounds, shot_worth
from rules.ai.land.general import best_charge, best_volley
from rules.combat.missile_fire import Aiming
from rules.core.orders import Phase
from rules.core.pieces import Section
from rules.core.units import Unit
from rules.core.words import inches, series
from rules.land.charges import Approach
from rules.land.unit_choices import UnitChoices

MOST_PLANS = 10


class Attack(NamedTuple):
    target: Unit | Section
    terms: str
    advised: bool


def charge_terms(approach: Approach) -> str:
    return f"{_about(approach.distance or 0)}, into the {approach.face}"


def shot_terms(hand: UnitChoices, aiming: Aiming) -> str:
    assert hand.weapon
    cover = f", {aiming.cover} cover" if aiming.cover else ""
    likely = round(likely_wounds(hand.state, aiming, hand.weapon), 1)
    wounds = f"about {likely:.1f} wounds" if likely else "little chance of a wound"
    hope = wounds if isinstance(aiming.target, Unit) else "to set it alight"
    return f"{_about(aiming.range)}{cover}, {hope}"


def _about(distance: float) -> str:
    return inches(round(distance, 1))


def shots_by_worth(hand: UnitChoices) -> list[Aiming]:
    weapon = hand.weapon
    return sorted(hand.shots, key=lambda s: -shot_worth(hand.state, s, weapon)) if weapon else []


def _attacks(hand: UnitChoices, phase: Phase) -> list[Attack]:
    """Best first."""
    if phase == "shots":
        volley = best_volley(hand)
        return [Attack(s.target, shot_terms(hand, s), s is volley) for s in shots_by_worth(hand)]
    best = best_charge(hand)
    ranked = sorted(hand.charges, key=lambda each: (each is not best, each.distance))
    return [Attack(c.target, f"{charge_terms(c)}, {_odds(hand, c)}", c is best) for c in ranked]


def _odds(hand: UnitChoices, approach: Approach) -> str:
    if approach.target.fleeing:
        return "as they flee"
    margin = round(likely_margin(hand.state, hand.unit, approach.target, approach.face))
    outcome = f"likely to {'win' if margin > 0 else 'lose'} by {abs(margin)}"
    return outcome if margin else "an even fight"


def attacks_page(
    phase: Phase, army: Sequence[UnitChoices], left: Sequence[UnitChoices], at: FieldPanel
) -> Reply:
    """The plan for all who are `left`."""
    state = army[0].state
    firsts = {each.unit: _attacks(each, phase)[0] for each in left}
    plans = {unit: attack for unit, attack in firsts.items() if attack.advised}
    told = [
        f"• {tagged(state, unit)} at {tagged(state, attack.target)}: {attack.terms}."
        for unit, attack in plans.items()
    ]
    lines = [bold(f"{phase.title()}: the plan"), *told[:MOST_PLANS]]
    lines += [f"• And {len(told) - MOST_PLANS} more."] if told[MOST_PLANS:] else []
    if rest := [tagged(state, unit) for unit in firsts if unit not in plans]:
        lines.append(f"• Could, but had better not: {series(rest, most=MOST_NAMES)}.")
    label = "Charge as planned" if phase == "charges" else "Fire everything"
    plan = GiveOrders(phase, tuple(unit.id for unit in plans), passed=at.passed)
    *buttons, blue = [skip_phase(phase), *([press(label, plan)] if plans else [])]
    return page(lines, [*other_units(state, army, at), *buttons], blue, Scene(state))


def attacker_page(
    phase: Phase, hand: UnitChoices, army: Sequence[UnitChoices], at: FieldPanel
) -> Reply:
    state, unit, attacks = hand.state, hand.unit, _attacks(hand, phase)
    attack = next((each for each in attacks if each.target.id == at.target), attacks[0])
    verb, target = "Charge" if phase == "charges" else "Shoot at", attack.target
    wanted = attack.advised or target.id == at.target
    name, at = tagged(state, target), FieldPanel(phase, at.passed, unit.id, at.target, at.start)
    lines = [
        unit_heading(state, unit),
        f"{bold('Plan:' if wanted else 'Not advised:')} {verb.lower()} {name}: {attack.terms}.",
    ]
    if isinstance(target, Unit):
        order = f" If charged, they {reaction_of(state, target)}." * (phase == "charges")
        lines.append(small(f"{target.name}: {condition(state, target)}.{order}"))
    others = (
        press(f"Aim at {tagged(state, e.target)}", at.__replace__(target=e.target.id), e.terms)
        for e in attacks
        if e is not attack
    )
    go = press(f"{verb} {name}", GiveOrders(phase, (unit.id,), target.id, at.passed))
    skip = press("Skip", FieldPanel(phase, (*at.passed, unit.id), unit.id))
    whole = [press(f"All the {phase}", FieldPanel(phase, at.passed))] if army[1:] else []
    buttons = [*menu("Another target…", others, at), *other_units(state, army, at), *whole]
    grey, blue = (skip, go) if wanted else (go, skip)
    return page(lines, [*buttons, grey], blue, Scene(state, unit if unit.pose else None))
