"""Charges, Leadership tests, panic, flight and pursuit."""

from collections.abc import Iterator

from bot.features.weather.narration_checks import panic_outcome
from bot.ui.markup import bold, small
from bot.ui.narration import rolled, signed, tell, unit_does
from rules.combat.leadership import LeadershipTested, PanicTested
from rules.combat.leadership_flight import RunDown, UnitFled
from rules.core.words import capital, inches
from rules.land.charges import UnitCharged
from rules.land.close_combat import Pursued

REACTIONS = {"hold": "holds", "shoot": "stands and shoots", "flee": "flees"}


@tell.register
def _charged(event: UnitCharged) -> Iterator[str]:
    outcome = {
        "contact": f"into its {event.face}",
        "caught": "caught in flight",
    }.get(event.outcome, "a failed charge")
    yield bold(f"Charge by {event.unit} at {event.target}: {outcome}")
    length = "a distance not given" if event.distance is None else inches(event.distance)
    gone = "" if event.advanced is None else f"; it advances {inches(event.advanced)}"
    yield small(f"From {length}{gone}")
    if event.special:
        yield f"• By a special rule: {event.special}."
    if event.reaction:
        yield f"• {unit_does(event.target, REACTIONS[event.reaction])}."


@tell.register
def _tested(event: LeadershipTested) -> Iterator[str]:
    modifier = f", at {signed(event.modifier)}" if event.modifier else ""
    yield f"{bold(leadership_outcome(event))} {rolled(event.test)}{modifier}."


def leadership_outcome(event: LeadershipTested) -> str:
    outcome = "passed" if event.test.passed else "failed"
    return f"{capital(event.label or 'Leadership test')} for {event.unit}: {outcome}"


@tell.register
def _panic(event: PanicTested) -> Iterator[str]:
    cause = f", at the fate of {event.friend}" if event.friend else ""
    yield f"{bold(panic_outcome(event.unit, event.test))} {rolled(event.test)}{cause}."


@tell.register
def _fled(event: UnitFled) -> Iterator[str]:
    yield f"{flight_outcome(event)} ({'+'.join(map(str, event.faces))})."


def flight_outcome(event: UnitFled) -> str:
    gone = ", and leaves the table" if event.gone else ""
    return unit_does(event.unit, f"flees {inches(sum(event.faces))}{gone}")


@tell.register
def _pursued(event: Pursued) -> Iterator[str]:
    short = "" if event.caught else ", and falls short"
    yield f"{pursuit_outcome(event)} ({'+'.join(map(str, event.faces))}){short}."


def pursuit_outcome(event: Pursued) -> str:
    return unit_does(event.unit, f"pursues {event.quarry} {inches(sum(event.faces))}")


@tell.register
def _run_down(event: RunDown) -> Iterator[str]:
    yield bold(f"{unit_does(event.unit, 'is caught')} by {event.by}, and destroyed.")
