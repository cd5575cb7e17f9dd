"""The wording of land events: terrain, deployment, charges, tests, flight and pursuit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.features.combat.shooting import harm_lines
from bot.features.land.pursuit_narration import distance_run, running_dice_text
from bot.features.weather.narration import charge_reason, panic_outcome, weather_to_blame
from bot.ui.markup import bold, small
from bot.ui.narration import (
    MOST_NAMES,
    Combined,
    does,
    range_text,
    roll_text,
    signed,
    summarise,
    tell,
)
from rules.combat.charge_weather import ChargeJudged
from rules.combat.collisions import Collided
from rules.combat.flight import AbandonedMachineDestroyed, RunDown, UnitFled
from rules.combat.leadership import LeadershipTested
from rules.combat.panic import PanicTested
from rules.core.orders import Event
from rules.core.words import capitalise, count, half_inches, inches, join_words
from rules.land.charges import UnitCharged
from rules.land.deployment import ArmyDeployed
from rules.land.pursuit import Pursued
from rules.table.random_terrain import BattlefieldLaid, IslandsLaid

# A unit that flees from a charge has a line of its own, with the distance.
REACTIONS = {"hold": ("hold",), "shoot": ("stand", "shoot")}
NOTICEABLE = 1  # inch; a flight that goes less than this beyond its roll is not remarked on


@dataclass(frozen=True)
class TestedCharge(Combined):
    """A charge, and the weather's verdict on it."""

    charge: UnitCharged
    verdict: ChargeJudged


@dataclass(frozen=True)
class CaughtFlight(Combined):
    """A flight that ended with the unit run down."""

    flight: UnitFled
    end: RunDown


@dataclass(frozen=True)
class PanickedFlight(Combined):
    """A failed panic test, and the flight that was rolled for it."""

    panic: PanicTested
    flight: UnitFled


def combine_land_events(events: Sequence[Event]) -> Iterator[Event | Combined]:
    """Yield the events, with each pair that is told together combined in the first one's place."""
    rest = list(events)
    while rest:
        event = rest.pop(0)
        for later in rest:
            if pair := _combine(event, later):
                rest.remove(later)
                yield pair
                break
        else:
            yield event


def _combine(event: Event, later: Event) -> Combined | None:
    """Return two events of one entry as a pair, if they are told together."""
    match event, later:
        case UnitCharged() as charge, ChargeJudged() as verdict if charge.unit == verdict.unit:
            return TestedCharge(charge, verdict)
        case UnitFled() as flight, RunDown() as end if flight.unit == end.unit:
            return CaughtFlight(flight, end)
        case PanicTested() as panic, UnitFled() as flight if panic.unit == flight.unit:
            return None if panic.test.passed else PanickedFlight(panic, flight)
    return None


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
    return _charge_lines(event, None)


@tell.register
def _tell_tested_charge(event: TestedCharge) -> Iterator[str]:
    return _charge_lines(event.charge, event.verdict)


def _charge_outcome(event: UnitCharged, verdict: ChargeJudged | None) -> str:
    if event.outcome == "contact":
        return does(event, event.unit, f"charge {event.target} in the {event.face}")
    if event.outcome == "caught":
        return does(event, event.unit, f"catch {event.target} in flight")
    if event.outcome == "daunted":
        return does(event, event.unit, f"fail to charge {event.target}")
    heat = weather_to_blame(verdict) if verdict else ""
    return does(event, event.unit, f"make a failed charge at {event.target}{heat}")


def _charge_lines(event: UnitCharged, verdict: ChargeJudged | None) -> Iterator[str]:
    yield bold(_charge_outcome(event, verdict))
    if event.distance is not None:
        gone = "" if event.advanced is None else f", advancing {half_inches(event.advanced)}"
        yield small(f"From {range_text(event.distance)}{gone}")
    if extra := event.extra_reach:
        rules = capitalise(join_words(extra.special_rules))
        yield f"• {rules}: {inches(extra.rolled)} more, making {inches(extra.reach)}."
    if verdict:
        yield f"• {charge_reason(verdict)}"
    if event.special:
        yield f"• By a special rule: {event.special}."
    if event.special_rules:
        yield f"• The charge was compulsory: {join_words(event.special_rules)}."
    if event.reaction in REACTIONS:
        yield f"• {does(event, event.target, *REACTIONS[event.reaction])}."
    if event.to_move:
        yield f"• Move {event.unit} {inches(event.to_move)} toward {event.target}."


@tell.register
def _tell_leadership_tested(event: LeadershipTested) -> Iterator[str]:
    modifier = f", at {signed(event.modifier)}" if event.modifier else ""
    yield f"{bold(leadership_outcome(event))} {roll_text(event.test)}{modifier}."


def leadership_outcome(event: LeadershipTested) -> str:
    """Write a Leadership test's result, without the dice."""
    outcome = "pass" if event.test.passed else "fail"
    purpose = f" for {event.label}" if event.label else ""
    return does(event, event.unit, f"{outcome} a Leadership test{purpose}")


@tell.register
def _tell_panic_tested(event: PanicTested) -> Iterator[str]:
    outcome = bold(panic_outcome(event, event.unit, event.test))
    yield f"{outcome} {roll_text(event.test)}{_panic_cause(event, ', ')}."


def _panic_cause(event: PanicTested, separator: str) -> str:
    """Write what caused a panic test, after the separator, unless it was the unit's own losses."""
    if event.charger:
        return f"{separator}at the charge of {event.charger}"
    if event.fleeing_friends:
        return f"{separator}at the flight of {join_words(event.fleeing_friends, most=MOST_NAMES)}"
    return f"{separator}at the fate of {event.friend}" if event.friend else ""


@tell.register
def _tell_unit_fled(event: UnitFled) -> Iterator[str]:
    yield f"{flight_outcome(event)} ({running_dice_text(event)})."


def flight_outcome(event: UnitFled, caught: bool = False, panicked: bool = False) -> str:
    """Write how far a unit fled and what became of it, without the dice."""
    cause = ["panic"] if panicked else []
    fate = ["be run down"] if caught else ["leave the table"] if event.gone else []
    is_pushed_on = event.further >= NOTICEABLE and not caught
    further = [f"go {half_inches(event.further)} further to find room"] if is_pushed_on else []
    return does(event, event.unit, *cause, f"flee {distance_run(event)}", *further, *fate)


@tell.register
def _tell_panicked_flight(event: PanickedFlight) -> Iterator[str]:
    cause = _panic_cause(event.panic, " ")
    dice = running_dice_text(event.flight)
    yield bold(flight_outcome(event.flight, panicked=True)) + cause
    yield small(f"Panic test {roll_text(event.panic.test)}, then {dice} for the flight")


@tell.register
def _tell_caught_flight(event: CaughtFlight) -> Iterator[str]:
    dice = running_dice_text(event.flight)
    outcome = flight_outcome(event.flight, caught=True)
    yield f"{bold(outcome)} ({dice}): destroyed by {event.end.by}{_captured(event.end)}."


def _captured(event: RunDown) -> str:
    return f", and the {join_words(event.special_rules)} is captured" if event.special_rules else ""


@tell.register
def _tell_pursued(event: Pursued) -> Iterator[str]:
    yield f"{pursuit_outcome(event)} ({running_dice_text(event)})."


def pursuit_outcome(event: Pursued) -> str:
    """Write how far a unit pursued, without the dice."""
    short = () if event.caught else ("fall short",)
    return does(event, event.unit, f"pursue {event.target} for {distance_run(event)}", *short)


@tell.register
def _tell_run_down(event: RunDown) -> Iterator[str]:
    outcome = bold(does(event, event.unit, "be run down"))
    yield f"{outcome}: destroyed by {event.by}{_captured(event)}."


@tell.register
def _tell_abandoned_machine_destroyed(event: AbandonedMachineDestroyed) -> Iterator[str]:
    yield f"{bold(_machine_outcome(event))}."


def _machine_outcome(event: AbandonedMachineDestroyed) -> str:
    return does(event, event.by, f"destroy the abandoned machine of {event.unit}")


@tell.register
def _tell_collided(event: Collided) -> Iterator[str]:
    yield bold(_collision_outcome(event))
    yield from harm_lines([event.harm])


def _collision_outcome(event: Collided) -> str:
    fate = () if event.harm.left else ("be destroyed",)
    return does(event, event.unit, f"crash into {event.terrain}", *fate)


@summarise.register
def _summarise_abandoned_machine_destroyed(event: AbandonedMachineDestroyed) -> Iterator[str]:
    yield _machine_outcome(event)


@summarise.register
def _summarise_collided(event: Collided) -> Iterator[str]:
    yield _collision_outcome(event)


@summarise.register
def _summarise_charge(event: UnitCharged | TestedCharge) -> Iterator[str]:
    special = (event.charge if isinstance(event, TestedCharge) else event).special
    yield next(tell(event)) + (f", by a special rule: {special}" if special else "")


@summarise.register
def _summarise_caught_flight(event: CaughtFlight) -> Iterator[str]:
    yield f"{flight_outcome(event.flight, caught=True)} by {event.end.by}{_captured(event.end)}"


@summarise.register
def _summarise_leadership_tested(event: LeadershipTested) -> Iterator[str]:
    yield leadership_outcome(event)


@summarise.register
def _summarise_panic_tested(event: PanicTested) -> Iterator[str]:
    yield panic_outcome(event, event.unit, event.test)


@summarise.register
def _summarise_unit_fled(event: UnitFled) -> Iterator[str]:
    yield flight_outcome(event)


@summarise.register
def _summarise_pursued(event: Pursued) -> Iterator[str]:
    yield pursuit_outcome(event)


@summarise.register
def _summarise_panicked_flight(event: PanickedFlight) -> Iterator[str]:
    yield flight_outcome(event.flight, panicked=True)
