"""The weather's answers: may it shoot, may it charge, does it rally, is it struck."""

from collections.abc import Iterator

from bot.features.combat.shooting import harm_lines
from bot.features.combat.units_and_wounds import blows_text
from bot.features.weather.conditions import TROOPS, troops_with
from bot.ui.markup import bold
from bot.ui.narration import rolled, signed, tell, unit_does, verdict
from rules.combat.charge_weather import ChargeJudged
from rules.combat.leadership_rallying import RallyDue, RallyTested
from rules.combat.lightning import LightningDue, LightningRolled
from rules.combat.missile_fire_foul_weather import ShotJudged
from rules.combat.wounds_harm import Harm
from rules.core.dice import Check
from rules.core.words import capital, count, inches
from rules.data.core import CORE
from rules.data.weather import WEATHER


@tell.register
def _shot(event: ShotJudged) -> Iterator[str]:
    who, permission = event.unit or capital(event.weapon), event.permission
    yield verdict(
        who, f"may shoot, up to {inches(permission.reach)}" if event.allowed else "cannot shoot"
    )
    if permission.barred:
        yield f"{capital(permission.barred)}."
    elif event.test:
        spent = "" if event.allowed else " The shot is spent."
        yield f"{event.condition} calls for a roll {rolled(event.test)}.{spent}"
    elif permission.needs:
        yield "This turn's roll is already made."
    else:
        yield f"No roll is needed in {event.condition} weather."


@tell.register
def _charge(event: ChargeJudged) -> Iterator[str]:
    yield verdict(event.character or event.unit, "may charge" if event.allowed else "failed charge")
    if event.character:
        yield f"{event.character} goes with {event.unit}, and takes no test alone."
    reach = event.reach or event.move * CORE.charge_moves
    armour = troops_with(WEATHER.charges["heat"].only or (), "or")
    yield {
        "too far": f"With Movement {event.move}, a charge reaches only {inches(reach)}.",
        "fair": f"{event.condition} weather does not hinder a charge.",
        "short": f"With Movement {event.move}, up to {inches(reach / 2)} needs no test.",
        "spared": f"{event.condition} weather spares {TROOPS.get(event.spared_by or '')}.",
        "unarmoured": f"{event.condition} tests only troops with {armour}.",
        "tested": "This turn's Toughness test is already taken.",
        "test": f"{event.condition}: Toughness test for a long charge "
        f"{rolled(event.test) if event.test else ''}.",
    }[event.ground]


@tell.register
def _rally(event: RallyTested) -> Iterator[str]:
    cold = f", at {signed(event.cold)} for the cold" if event.cold else ""
    yield f"{bold(rally_outcome(event))} {rolled(event.test)}{cold}."


def rally_outcome(event: RallyTested) -> str:
    deed = "rallies" if event.test.passed else "keeps fleeing"
    if not event.who:
        return capital(deed)
    return f"{event.who} {deed}" if event.is_ship else unit_does(event.who, deed)


@tell.register
def _rally_due(event: RallyDue) -> Iterator[str]:
    yield f"{event.unit}: fleeing, and may try to rally."


@tell.register
def _lightning(event: LightningRolled) -> Iterator[str]:
    faces = "{} and {}".format(*event.faces)
    if not event.blows:
        yield f"Lightning misses {event.unit} ({faces})."
        return
    if event.mount:
        yield f"{bold(f'Lightning strikes {event.unit}')} ({faces})."
        yield from harm_lines(
            [Harm(event.unit, event.blows, (), event.fallen or 0, 0, event.mount)]
        )
        return
    yield f"{bold(f'Lightning strikes {event.unit}')} ({faces}): {blows_text(event.blows)}."
    if event.fallen is not None:
        yield f"{event.unit}: {event.fallen} slain, {event.left} left."
    elif event.blows.wounds:
        yield (
            f"{bold(count(event.blows.wounds, 'wound'))}, with no armour save. If that slays "
            f"{CORE.panic_share:.0%} of the unit, test for panic: `/roll 2d6`."
        )
    if event.panic:
        yield f"{bold(panic_outcome(event.unit, event.panic))} {rolled(event.panic)}."


def panic_outcome(unit: str, test: Check) -> str:
    deed = "passes its panic test" if test.passed else "fails its panic test and flees"
    return unit_does(unit, deed)


@tell.register
def _lightning_due(event: LightningDue) -> Iterator[str]:
    yield (
        f"{event.side} rolls for lightning if it has units on high ground or flying high: "
        "press for how many, or use `/weather lightning`."
    )
