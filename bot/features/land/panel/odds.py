"""Writes the terms and the likely result of a shot or a charge."""

from bot.ui.narration import percent, range_text
from rules.ai.land.attack_values import shot_worth
from rules.combat.missile_fire import Aiming
from rules.core.units import Unit
from rules.core.words import count, join_words
from rules.land.charge_forecast import ChargeForecast
from rules.land.charges import Approach
from rules.land.shot_odds import odds_of_shot
from rules.land.unit_choices import UnitChoices
from rules.magic.kinds.wall import WallCrossed


def charge_text(approach: Approach) -> str:
    """Write a charge's distance and the face that it would hit."""
    return f"{range_text(approach.distance or 0)}, into the {approach.face}"


def wall_text(crossed: WallCrossed) -> str:
    """Write the hits that a unit would take by crossing a wall of fire."""
    return f"{count(crossed.models, 'hit')} from crossing {crossed.spell}"


def charge_odds(odds: ChargeForecast) -> str:
    """Write a charge's chances to arrive, to win and to break its target, and its first tests."""
    parts = [f"{percent(odds.arrives)} to arrive"] if 0 < round(odds.arrives, 6) < 1 else []
    if odds.arrives:
        parts += [f"{percent(odds.wins)} to win", f"{percent(odds.breaks)} to break them"]
    if odds.catches or not odds.arrives:
        parts.append(f"{percent(odds.catches)} to catch them fleeing")
    tests = f" (after {join_words(odds.tests)})" if odds.tests else ""
    return ", ".join(parts) + tests


def shot_text(choices: UnitChoices, aiming: Aiming) -> str:
    """Write a shot's range, cover and likely effect, with any test that comes first."""
    assert choices.weapon
    cover = f", {aiming.cover} cover" if aiming.cover else ""
    needs = odds_of_shot(choices.state, aiming, choices.weapon).weather_needs
    test = f", counting a {needs}+ weather test" if needs else ""
    return f"{range_text(aiming.range)}{cover}, {shot_odds(choices, aiming)}{test}"


def shot_odds(choices: UnitChoices, aiming: Aiming) -> str:
    """Write what a shot does on average, with the weather's test and misfires counted."""
    assert choices.weapon
    odds = odds_of_shot(choices.state, aiming, choices.weapon)
    if not isinstance(aiming.target, Unit):
        return f"{odds.alight:.0%} to set it alight"
    wounds = wounds_text(odds.wounds)
    return f"{wounds} with grapeshot" if odds.is_grapeshot else wounds


def wounds_text(wounds: float) -> str:
    """Write the wounds that an attack causes on average."""
    likely = round(wounds, 1)
    return f"about {likely:.1f} wounds" if likely else "little chance of a wound"


def shots_by_worth(choices: UnitChoices) -> list[Aiming]:
    """Return a unit's possible shots, best first."""
    if not (weapon := choices.weapon):
        return []
    return sorted(choices.shots, key=lambda shot: -shot_worth(choices.state, shot, weapon))
