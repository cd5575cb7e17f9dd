"""The wording of close combat and boarding."""

from collections.abc import Iterator, Sequence

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import roll_text, summarise, tell, unit_does
from rules.combat.combat_round import Attack, BreakTest, Fight
from rules.core.orders import Event
from rules.core.words import count, join_words
from rules.land.close_combat import Fought
from rules.sea.boarding import BoardingFought, CastOff, Grappled

MOST_ATTACKS_SHOWN = 4  # beyond this, a boarding's dice are left to the log


@tell.register
def _tell_fought(event: Fought) -> Iterator[str]:
    fight = event.fight
    left = {names[0]: models for names, models in zip(fight.sides, event.left, strict=True)}
    left |= event.others
    # A side goes by its largest unit, and not by a hero who may have fallen.
    first, second = (max(names, key=lambda name: left.get(name, 0)) for names in fight.sides)
    winner = first if fight.margin > 0 else second
    yield (
        bold(f"The fight goes to {winner}, by {abs(fight.margin)}")
        if fight.margin
        else bold("A drawn fight")
    )
    yield from (small(f"• {_attack_text(attack)}") for attack in fight.attacks)
    for name, score in zip((first, second), fight.scores, strict=False):
        parts = ", ".join(f"{what} {amount}" for what, amount in score.items())
        yield f"• {name}, {bold(str(sum(score.values())))}: {parts}."
    if event.bonus:
        why = "as stated" if fight.scores else "for ranks and the like"
        yield f"• {event.bonus:+} to {first} {why}."
    yield from (f"• {_break_test_text(break_test)}." for break_test in fight.break_tests)
    yield f"Left: {', '.join(f'{name} ({models})' for name, models in left.items())}."


def _attack_text(attack: Attack) -> str:
    hit = f" {roll_text(attack.hit)}" if attack.hit.faces else ""
    who = f"{attack.unit}, mounts" if attack.by_mounts else attack.unit
    return f"{who}{hit}: {blows_text(attack.blows)}; {attack.fallen} slain."


def _break_test_text(break_test: BreakTest) -> str:
    return break_test_outcome(break_test) + (
        f" {roll_text(break_test.test)}" if break_test.test else ""
    )


def break_test_outcome(break_test: BreakTest) -> str:
    """Write what a unit did after losing a fight, without the dice."""
    if break_test.crumbled is not None:
        return unit_does(
            break_test.unit, f"crumbles, and loses {count(break_test.crumbled, 'model')}"
        )
    if not break_test.test:
        return unit_does(break_test.unit, "is unbreakable")
    action = (
        "holds" if break_test.test.passed else "surrenders" if break_test.surrenders else "flees"
    )
    return unit_does(break_test.unit, action)


@tell.register
def _tell_grappled(event: Grappled) -> Iterator[str]:
    yield f"{bold(f'{event.ship} boards {event.target}')} with {join_words(event.squads)}."


def boarding_outcome(event: BoardingFought, assault: Grappled | None) -> str:
    """Write a boarding round's result on one line.

    `assault` is the grappling that began the boarding, if this is its first round.
    """
    if event.boarders and event.defenders:
        outcome = "the fight goes on"
    else:
        outcome = "the boarders win" if event.boarders else "the boarders are beaten"
    where = f"{assault.ship} boards {event.ship}, and" if assault else f"Aboard {event.ship},"
    left = f"{count(event.boarders, 'boarder')} and {count(event.defenders, 'defender')} left"
    return f"{bold(f'{where} {outcome}')}: {left}."


@tell.register
def _tell_boarding_fought(event: BoardingFought) -> Iterator[str]:
    return boarding_lines(event, None)


def boarding_lines(event: BoardingFought, assault: Grappled | None) -> Iterator[str]:
    """Yield a boarding round's result, and then each of its fights."""
    yield boarding_outcome(event, assault)
    if assault:
        no_room = f"; no room on its decks for {join_words(assault.kept_back)}"
        yield small(f"With {join_words(assault.squads)}{no_room if assault.kept_back else ''}")
    brief = sum(len(fight.attacks) for fight in event.fights) > MOST_ATTACKS_SHOWN
    for fight in event.fights:
        yield f"• {_boarding_fight_text(fight)}."
        yield from () if brief else (small(_attack_text(attack)) for attack in fight.attacks)
    if brief:
        yield small("`/game log` has every die.")


def split_assault(events: Sequence[Event]) -> tuple[Grappled | None, list[Event]]:
    """Return the grappling that began a boarding fight, if any, and the other events.

    That grappling is described as part of the fight.
    """
    fought = any(isinstance(event, BoardingFought) for event in events)
    assault = next((event for event in events if fought and isinstance(event, Grappled)), None)
    return assault, [event for event in events if event is not assault]


def _boarding_fight_text(fight: Fight) -> str:
    boarders, defenders = map(join_words, fight.sides)
    losses = "{} boarding and {} defending slain".format(*fight.fallen)
    return "; ".join(
        (f"{boarders} against {defenders}: {losses}", *map(_break_test_text, fight.break_tests))
    )


@tell.register
def _tell_cast_off(event: CastOff) -> Iterator[str]:
    if event.repelled:
        yield f"{bold(f'{event.target} repels {event.ship}')}, and the ships are free to part."
    else:
        yield f"{bold(f'{event.ship} cuts loose')} from {event.target}, and its squads come home."


@summarise.register
def _summarise_fought(event: Fought) -> Iterator[str]:
    first, *_, left = tell(event)
    yield from (first, left, *map(break_test_outcome, event.fight.break_tests))
