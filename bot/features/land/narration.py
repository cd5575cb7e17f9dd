"""The wording of land events: terrain, deployment, charges, tests, flight and pursuit."""

from collections import Counter
from collections.abc import Iterator

from bot.features.weather.narration import panic_outcome
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, roll_text, signed, summarise, tell, unit_does
from rules.combat.leadership import LeadershipTested, PanicTested, RunDown, UnitFled
from rules.core.words import capitalise, count, inches, join_words
from rules.land.charges import UnitCharged
from rules.land.close_combat import Pursued
from rules.land.deployment import ArmyDeployed
from rules.table.random_terrain import BattlefieldLaid, IslandsLaid

REACTIONS = {"hold": "holds", "shoot": "stands and shoots", "flee": "flees"}


@tell.register
def _tell_battlefield_laid(event: BattlefieldLaid) -> Iterator[str]:
    instead = f", in place of the {event.replaced} before" if event.replaced else ""
    pieces = f"{count(len(event.kinds), 'piece')} of terrain{instead}"
    yield f"{bold(f'{capitalise(event.theme)}:')} {pieces}."
    yield small(", ".join(f"{kind} ×{amount}" for kind, amount in Counter(event.kinds).items()))
    if event.moved:
        yield f"Moved clear of it: {join_words(event.moved, most=MOST_NAMES)}."
    if event.to_copy:
        yield "Copy the picture onto your own map. `/map` gives each piece's place."


@tell.register
def _tell_islands_laid(event: IslandsLaid) -> Iterator[str]:
    reefs = f" and {count(event.reefs, 'reef')}" if event.reefs else ""
    yield f"{bold('New waters:')} {count(event.islands, 'island')}{reefs}, alike from either side."


@tell.register
def _tell_army_deployed(event: ArmyDeployed) -> Iterator[str]:
    yield f"{bold(f'Deployed for {event.side}:')} {join_words(event.units, most=MOST_NAMES)}."


@tell.register
def _tell_unit_charged(event: UnitCharged) -> Iterator[str]:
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
def _tell_leadership_tested(event: LeadershipTested) -> Iterator[str]:
    modifier = f", at {signed(event.modifier)}" if event.modifier else ""
    yield f"{bold(leadership_outcome(event))} {roll_text(event.test)}{modifier}."


def leadership_outcome(event: LeadershipTested) -> str:
    """Write a Leadership test's result, without the dice."""
    outcome = "passed" if event.test.passed else "failed"
    return f"{capitalise(event.label or 'Leadership test')} for {event.unit}: {outcome}"


@tell.register
def _tell_panic_tested(event: PanicTested) -> Iterator[str]:
    cause = f", at the fate of {event.friend}" if event.friend else ""
    yield f"{bold(panic_outcome(event.unit, event.test))} {roll_text(event.test)}{cause}."


@tell.register
def _tell_unit_fled(event: UnitFled) -> Iterator[str]:
    yield f"{flight_outcome(event)} ({'+'.join(map(str, event.faces))})."


def flight_outcome(event: UnitFled) -> str:
    """Write how far a unit fled, without the dice."""
    gone = ", and leaves the table" if event.gone else ""
    return unit_does(event.unit, f"flees {inches(sum(event.faces))}{gone}")


@tell.register
def _tell_pursued(event: Pursued) -> Iterator[str]:
    short = "" if event.caught else ", and falls short"
    yield f"{pursuit_outcome(event)} ({'+'.join(map(str, event.faces))}){short}."


def pursuit_outcome(event: Pursued) -> str:
    """Write how far a unit pursued, without the dice."""
    return unit_does(event.unit, f"pursues {event.target} {inches(sum(event.faces))}")


@tell.register
def _tell_run_down(event: RunDown) -> Iterator[str]:
    yield bold(f"{unit_does(event.unit, 'is caught')} by {event.by}, and destroyed.")


@summarise.register
def _summarise_unit_charged(event: UnitCharged) -> Iterator[str]:
    yield next(tell(event)) + (f", by a special rule: {event.special}" if event.special else "")


@summarise.register
def _summarise_leadership_tested(event: LeadershipTested) -> Iterator[str]:
    yield leadership_outcome(event)


@summarise.register
def _summarise_panic_tested(event: PanicTested) -> Iterator[str]:
    yield panic_outcome(event.unit, event.test)


@summarise.register
def _summarise_unit_fled(event: UnitFled) -> Iterator[str]:
    yield flight_outcome(event)


@summarise.register
def _summarise_pursued(event: Pursued) -> Iterator[str]:
    yield pursuit_outcome(event)
