"""The wording of restraint, overruns, fresh enemies, captured standards and riderless monsters."""

from collections.abc import Iterator

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import Advice, does, possessive, roll_text, summarise, tell
from rules.combat.flight import UnitFled
from rules.combat.out_of_command import MONSTER_BEHAVIOUR
from rules.combat.standards import StandardCaptured, StandardsGivenUp
from rules.core.words import count, half_inches, inches, join_words
from rules.land.pursuit import Overran, Pursued, PursuerReturned, RestraintDecided
from rules.land.pursuit_moves import FreshEnemyHint, FreshEnemyMet, PursuedOffTable, PursuitBlocked
from rules.land.riderless_monsters import FriendAttacked, MonsterMoved, MonsterMoveDue
from rules.land.slain_riders import MonsterTested


def _because(rules: tuple[str, ...]) -> str:
    return f", because of {join_words(rules)}" if rules else ""


def distance_run(event: UnitFled | Pursued | Overran) -> str:
    """Write how far a unit fled or pursued."""
    return inches(event.modifier.distance(*event.faces))


def running_dice_text(event: UnitFled | Pursued | Overran) -> str:
    """Write the dice of a flight or a pursuit, with any rules that changed it."""
    added, rules = event.modifier.inches, event.modifier.special_rules
    dice = "+".join(map(str, event.faces)) + (f"{added:+}".replace("-", "−") if added else "")
    return f"{dice}, with {join_words(rules)}" if rules else dice


def _restraint_outcome(event: RestraintDecided) -> str:
    if event.test:
        return does(event, event.unit, "hold back" if event.holds else "fail to hold back")
    if event.holds and event.special_rules:
        return f"{event.unit} cannot pursue{_because(event.special_rules)}"
    if event.holds:
        return does(event, event.unit, "hold back behind a defended obstacle")
    return f"{event.unit} must pursue{_because(event.special_rules)}"


@tell.register
def _tell_restraint_decided(event: RestraintDecided) -> Iterator[str]:
    yield f"{_restraint_outcome(event)}{f' {roll_text(event.test)}' if event.test else ''}."


@summarise.register
def _summarise_restraint_decided(event: RestraintDecided) -> Iterator[str]:
    yield _restraint_outcome(event)


def _overrun_outcome(event: Overran) -> str:
    return does(event, event.unit, f"overrun {distance_run(event)} straight ahead")


@tell.register
def _tell_overran(event: Overran) -> Iterator[str]:
    dice = running_dice_text(event)
    yield f"{_overrun_outcome(event)} ({dice}){_because(event.special_rules)}."


@summarise.register
def _summarise_overran(event: Overran) -> Iterator[str]:
    yield _overrun_outcome(event)


def _meeting_outcome(event: FreshEnemyMet) -> str:
    return does(event, event.unit, f"run into the {event.face} of {event.target}")


@tell.register
def _tell_fresh_enemy_met(event: FreshEnemyMet) -> Iterator[str]:
    yield f"{bold(_meeting_outcome(event))}. It is a charge, fought in the turn after the pursuit."


@summarise.register
def _summarise_fresh_enemy_met(event: FreshEnemyMet) -> Iterator[str]:
    yield _meeting_outcome(event)


@tell.register
def _tell_fresh_enemy_hint(event: FreshEnemyHint) -> Iterator[str]:
    yield Advice(small("If that move meets a fresh enemy, record it with `/unit pursue`."))


@summarise.register
def _summarise_fresh_enemy_hint(event: FreshEnemyHint) -> Iterator[str]:
    yield "If that move meets a fresh enemy, use `/unit pursue`"


@tell.register
def _tell_pursuit_blocked(event: PursuitBlocked) -> Iterator[str]:
    yield f"{does(event, event.unit, f'stop after {half_inches(event.moved)}')}, at {event.by}."


@tell.register
def _tell_pursued_off_table(event: PursuedOffTable) -> Iterator[str]:
    yield f"{does(event, event.unit, 'leave the table')}, until that side's next turn."


@tell.register
def _tell_pursuer_returned(event: PursuerReturned) -> Iterator[str]:
    outcome = does(event, event.unit, "come back onto the table")
    yield f"{outcome}, and cannot move further or charge this turn."


@tell.register
def _tell_standard_captured(event: StandardCaptured) -> Iterator[str]:
    standard = f"{possessive(event.unit)} {join_words(event.special_rules)}"
    yield f"{bold(does(event, event.by, f'capture {standard}'))}."


@tell.register
def _tell_standards_given_up(event: StandardsGivenUp) -> Iterator[str]:
    standards = count(event.standards, "captured standard")
    yield f"{does(event, event.unit, f'give up {standards}')}."


def _monster_outcome(event: MonsterTested) -> str:
    behaviour = MONSTER_BEHAVIOUR.get(event.result, "still obeys orders")
    return f"With no rider, {event.unit} {behaviour}"


@tell.register
def _tell_monster_tested(event: MonsterTested) -> Iterator[str]:
    steady = ", and is unbreakable" if event.result == "stays" else ""
    yield f"{bold(_monster_outcome(event))}{steady}."
    table = f", then {event.face} on the table" if event.face else ""
    yield small(f"Leadership test {roll_text(event.test)}{table}")


@summarise.register
def _summarise_monster_tested(event: MonsterTested) -> Iterator[str]:
    yield _monster_outcome(event)


@tell.register
def _tell_monster_moved(event: MonsterMoved) -> Iterator[str]:
    way = f"goes {half_inches(event.distance)} toward {event.toward or 'the nearest edge'}"
    yield f"With no rider, {event.unit} {'leaves the battle' if event.gone else way}."


@tell.register
def _tell_monster_move_due(event: MonsterMoveDue) -> Iterator[str]:
    behaviour = MONSTER_BEHAVIOUR[event.behaviour]
    yield f"With no rider, {event.unit} {behaviour}. Move it at full speed."


def _friend_attacked_outcome(event: FriendAttacked) -> str:
    slain = event.harm.fallen or "none"
    return (
        f"With no rider, {event.unit} attacks its own side's {event.harm.unit}, and slays {slain}"
    )


@tell.register
def _tell_friend_attacked(event: FriendAttacked) -> Iterator[str]:
    yield f"{bold(_friend_attacked_outcome(event))}."
    yield f"• To hit {roll_text(event.hit)}: {blows_text(event.harm.blows)}."
    if mount := event.harm.mount:
        yield f"• On the monster: {blows_text(mount.blows)}."


@summarise.register
def _summarise_friend_attacked(event: FriendAttacked) -> Iterator[str]:
    yield _friend_attacked_outcome(event)
