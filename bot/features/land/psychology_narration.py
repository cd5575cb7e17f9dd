"""The wording of fear, terror, stupidity, crumbling and compulsory charges."""

from collections.abc import Iterator

from bot.features.combat.close_combat import crumbling_loss
from bot.ui.markup import bold
from bot.ui.narration import MOST_NAMES, does, roll_text, summarise, tell
from rules.combat.fear import Failure, FearTested
from rules.core.words import half_inches, inches, join_words
from rules.land.army_tests import OrderStoppedByTests
from rules.land.bodyguards import JoinedBodyguard
from rules.land.compulsory_charges import MustCharge, OrderOvertaken
from rules.land.crumbling import ArmyCrumbled, CrumbleTest
from rules.land.psychology import StupidityTested
from rules.land.skirmish_screens import ScreenTested
from rules.land.stumbling import Stumbled

FAILURES: dict[Failure, str] = {
    "halts": "cannot move or shoot this turn",
    "afraid": "will hit only on 6s this turn",
    "flees": "must flee",
}


def _fear_outcome(event: FearTested) -> str:
    verb = "fail" if event.failure else "pass"
    return does(event, event.unit, f"{verb} a {event.kind} test against {event.enemy}")


def _fear_effect(event: FearTested) -> str:
    return f", and {FAILURES[event.failure]}" if event.failure else ""


@tell.register
def _tell_fear_tested(event: FearTested) -> Iterator[str]:
    yield f"{bold(_fear_outcome(event))} {roll_text(event.test)}{_fear_effect(event)}."


@summarise.register
def _summarise_fear_tested(event: FearTested) -> Iterator[str]:
    yield _fear_outcome(event) + _fear_effect(event)


def _stupidity_outcome(event: StupidityTested) -> str:
    return does(event, event.unit, f"{'pass' if event.test.passed else 'fail'} a stupidity test")


@tell.register
def _tell_stupidity_tested(event: StupidityTested) -> Iterator[str]:
    yield f"{bold(_stupidity_outcome(event))} {roll_text(event.test)}."
    if event.fighting and not event.test.passed:
        yield "• Only half of the unit strikes, until its next turn."
    elif event.to_move is not None:
        yield (
            f"• Move the unit {inches(event.to_move)} straight ahead, stopping at friends. If it "
            "meets an enemy, give `/unit charge` with `special:stupidity`."
        )


@summarise.register
def _summarise_stupidity_tested(event: StupidityTested) -> Iterator[str]:
    move = "" if event.to_move is None else f", and must go {inches(event.to_move)} straight ahead"
    yield _stupidity_outcome(event) + move


@tell.register
def _tell_stumbled(event: Stumbled) -> Iterator[str]:
    if event.gone:
        yield f"{bold(does(event, event.unit, 'stumble off the table'))}, which counts as fleeing."
    else:
        yield f"{does(event, event.unit, f'stumble {half_inches(event.inches)} straight ahead')}."


@tell.register
def _tell_must_charge(event: MustCharge) -> Iterator[str]:
    units, rules = join_words(event.units, most=MOST_NAMES), join_words(event.special_rules)
    yield f"{units} must charge if an enemy is in reach, because of {rules}."


@tell.register
def _tell_order_overtaken(event: OrderOvertaken) -> Iterator[str]:
    yield f"{bold('After that charge, your order could not be carried out.')} {event.reason}"


@tell.register
def _tell_order_stopped_by_tests(event: OrderStoppedByTests) -> Iterator[str]:
    yield f"{bold('After those tests, your order could not be carried out.')} {event.reason}"


def _crumble_outcome(event: ArmyCrumbled, result: CrumbleTest) -> str:
    loss = crumbling_loss(result.wounds, result.fallen, result.is_destroyed)
    return does(event, result.unit, loss)


@tell.register
def _tell_army_crumbled(event: ArmyCrumbled) -> Iterator[str]:
    yield bold(f"Without {event.general}, the undead test against crumbling.")
    for result in event.tests:
        yield f"• {_crumble_outcome(event, result)} {roll_text(result.test)}."


@summarise.register
def _summarise_army_crumbled(event: ArmyCrumbled) -> Iterator[str]:
    losses = [_crumble_outcome(event, result) for result in event.tests if result.wounds]
    yield f"Without {event.general}, {join_words(losses, most=MOST_NAMES) or 'nobody crumbles'}"


@tell.register
def _tell_joined_bodyguard(event: JoinedBodyguard) -> Iterator[str]:
    yield f"{event.character} is put with {event.unit}, because of {event.special_rules[0]}."


def _screen_outcome(event: ScreenTested) -> str:
    halted = "" if event.test.passed else ", and cannot move this turn"
    return does(event, event.unit, "let the charge through") + halted


@tell.register
def _tell_screen_tested(event: ScreenTested) -> Iterator[str]:
    yield f"{_screen_outcome(event)} {roll_text(event.test)}."


@summarise.register
def _summarise_screen_tested(event: ScreenTested) -> Iterator[str]:
    yield _screen_outcome(event)
