"""The wording of animosity, bickering, unruly troops, praying and forfeited rules."""

from collections.abc import Iterator

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import does, roll_text, summarise, tell
from rules.core.pieces import enemy_of
from rules.core.words import half_inches, inches, join_words
from rules.land.animosity import AnimosityFailed, AnimosityPassed, Brawled
from rules.land.losing_rules import RulesForfeited
from rules.land.unruly_troops import BickerTested, RanWild, UnrulyTested
from rules.table.prayer import Prayed, PrayerPlanned


@tell.register
def _tell_animosity_passed(event: AnimosityPassed) -> Iterator[str]:
    yield small(f"{_who_passed(event)} ({', '.join(map(str, event.faces))})")


@summarise.register
def _summarise_animosity_passed(event: AnimosityPassed) -> Iterator[str]:
    yield _who_passed(event)


def _who_passed(event: AnimosityPassed) -> str:
    if len(event.units) == 1:
        return does(event, event.units[0], "pass an animosity test")
    return f"{len(event.units)} units pass their animosity tests"


def _animosity_outcome(event: AnimosityFailed) -> str:
    if not event.result:
        return does(event, event.unit, "pass a second animosity test")
    if event.victim:
        return does(event, event.unit, f"turn on {event.victim}")
    if event.inches is None:
        return does(event, event.unit, "squabble")
    if event.by_hand:
        return does(event, event.unit, "surge forward")
    return does(event, event.unit, f"surge forward {half_inches(event.inches)}")


@tell.register
def _tell_animosity_failed(event: AnimosityFailed) -> Iterator[str]:
    rolls = ", then ".join(str(test.rolled) for test in event.tests)
    rolls += f" by {join_words(event.special_rules)}" if event.special_rules else ""
    if not event.result:
        yield small(f"{_animosity_outcome(event)} ({rolls})")
        return
    then = "may still act" if event.inches is not None else "cannot move, charge or shoot this turn"
    dice = f"(animosity {rolls}; result {event.face})"
    yield f"{bold(_animosity_outcome(event))} {dice}, and {then}."
    if event.by_hand and event.inches is not None:
        yield f"• Move the unit {inches(event.inches)} toward the nearest enemy that it sees."
    elif event.by_hand:
        yield (
            "• If it could shoot or charge another unit that tests for animosity, it attacks the "
            "nearest: declare the hits with `/unit hit`."
        )


@summarise.register
def _summarise_animosity_failed(event: AnimosityFailed) -> Iterator[str]:
    by_hand = event.by_hand and event.inches is not None
    move = f", and must go {inches(event.inches or 0)} toward the enemy" if by_hand else ""
    yield _animosity_outcome(event) + move


def _brawl_outcome(event: Brawled) -> str:
    slain = f"slay {event.harm.fallen or 'none'} of {event.harm.unit}"
    return (
        f"The steeds of {event.unit} {slain}" if event.by_mounts else does(event, event.unit, slain)
    )


@tell.register
def _tell_brawled(event: Brawled) -> Iterator[str]:
    yield f"• {_brawl_outcome(event)}."
    yield small(f"To hit {roll_text(event.hit)}: {blows_text(event.harm.blows)}")


@summarise.register
def _summarise_brawled(event: Brawled) -> Iterator[str]:
    yield _brawl_outcome(event)


@tell.register
def _tell_rules_forfeited(event: RulesForfeited) -> Iterator[str]:
    yield f"{does(event, event.unit, f'lose the {join_words(event.special_rules)}')}."


@tell.register
def _tell_prayer_planned(event: PrayerPlanned) -> Iterator[str]:
    rules = join_words(event.special_rules)
    if event.prays:
        yield f"{event.side} will pray for the {rules}, and so gives up the first turn."
        yield small("To roll for the first turn unblessed, use `/army pray choice:false`.")
    else:
        yield f"{event.side} will not pray, and so fights without the {rules}."


@tell.register
def _tell_prayed(event: Prayed) -> Iterator[str]:
    rules = join_words(event.special_rules)
    if len(event.sides) == 1:
        yield f"{event.sides[0]} prays for the {rules}, so {enemy_of(*event.sides)} goes first."
    else:
        yield f"Both sides pray for the {rules}."


def _bicker_outcome(event: BickerTested) -> str:
    return does(event, event.unit, "pass a test for bickering" if event.test.passed else "bicker")


@tell.register
def _tell_bicker_tested(event: BickerTested) -> Iterator[str]:
    outcome, roll = _bicker_outcome(event), roll_text(event.test)
    if event.test.passed:
        yield small(f"{outcome} {roll}")
    else:
        yield f"{bold(outcome)} {roll}, and cannot move, charge or shoot this turn."


@summarise.register
def _summarise_bicker_tested(event: BickerTested) -> Iterator[str]:
    yield _bicker_outcome(event)


@tell.register
def _tell_ran_wild(event: RanWild) -> Iterator[str]:
    outcome = f"{bold(does(event, event.unit, 'run wild'))} ({join_words(event.special_rules)})"
    if event.by_hand:
        yield f"{outcome}. Charge the nearest enemy, or else move toward it."
    elif event.moved is None:
        yield f"{outcome}."
    else:
        yield f"{outcome}: {half_inches(event.moved)} toward the nearest enemy."


@summarise.register
def _summarise_ran_wild(event: RanWild) -> Iterator[str]:
    yield does(event, event.unit, "run wild")


def _unruly_outcome(event: UnrulyTested) -> str:
    if event.moved is not None:
        return does(event, event.unit, f"rush {half_inches(event.moved)} toward the enemy")
    return does(event, event.unit, "keep order" if event.test.passed else "turn unruly")


@tell.register
def _tell_unruly_tested(event: UnrulyTested) -> Iterator[str]:
    outcome, roll = _unruly_outcome(event), roll_text(event.test)
    if event.test.passed:
        yield small(f"{outcome} {roll}")
    elif event.moved is None:
        yield f"{bold(outcome)} {roll}, and must charge, or else rush at the nearest enemy."
    else:
        yield f"{bold(outcome)} {roll}, because of {join_words(event.special_rules)}."


@summarise.register
def _summarise_unruly_tested(event: UnrulyTested) -> Iterator[str]:
    yield _unruly_outcome(event)
