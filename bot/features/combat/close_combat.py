"""Close combat and boarding."""

from collections.abc import Iterator, Sequence

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import changes, rolled, tell, unit_does
from rules.combat.melee import Attack, Fight, Nerve
from rules.core.orders import Event
from rules.core.words import count, series
from rules.land.close_combat import Fought
from rules.sea.boarding import BoardingFought, CastOff, Grappled

MOST_ATTACKS_SHOWN = 4  # beyond this, a boarding's dice are left to the log


@tell.register
def _fought(event: Fought) -> Iterator[str]:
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
    yield from (small(f"• {_attack(attack)}") for attack in fight.attacks)
    for name, score in zip((first, second), fight.scores, strict=False):
        parts = ", ".join(f"{what} {amount}" for what, amount in score.items())
        yield f"• {name}, {bold(str(sum(score.values())))}: {parts}."
    if event.bonus:
        why = "as stated" if fight.scores else "for ranks and the like"
        yield f"• {event.bonus:+} to {first} {why}."
    yield from (f"• {_nerve(nerve)}." for nerve in fight.nerves)
    yield f"Left: {', '.join(f'{name} ({models})' for name, models in left.items())}."


def _attack(attack: Attack) -> str:
    hit = f" {rolled(attack.hit)}" if attack.hit.faces else ""
    who = f"{attack.unit}, mounts" if attack.by_mounts else attack.unit
    return f"{who}{hit}: {blows_text(attack.blows)}; {attack.fallen} slain."


def _nerve(nerve: Nerve) -> str:
    return nerve_outcome(nerve) + (f" {rolled(nerve.test)}" if nerve.test else "")


def nerve_outcome(nerve: Nerve) -> str:
    if nerve.crumbled is not None:
        return unit_does(nerve.unit, f"crumbles, and loses {count(nerve.crumbled, 'model')}")
    if not nerve.test:
        return unit_does(nerve.unit, "is unbreakable")
    deed = "holds" if nerve.test.passed else "surrenders" if nerve.surrenders else "flees"
    return unit_does(nerve.unit, deed)


@tell.register
def _grappled(event: Grappled) -> Iterator[str]:
    yield f"{bold(f'{event.ship} boards {event.target}')} with {series(event.squads)}."


def boarding_outcome(event: BoardingFought, assault: Grappled | None) -> str:
    """One line. The `assault` is what began this round, if it is the first."""
    if event.boarders and event.defenders:
        outcome = "the fight goes on"
    else:
        outcome = "the boarders win" if event.boarders else "the boarders are beaten"
    where = f"{assault.ship} boards {event.ship}, and" if assault else f"Aboard {event.ship},"
    left = f"{count(event.boarders, 'boarder')} and {count(event.defenders, 'defender')} left"
    return f"{bold(f'{where} {outcome}')}: {left}."


@tell.register
def _boarding(event: BoardingFought) -> Iterator[str]:
    return boarding_lines(event, None)


def boarding_lines(event: BoardingFought, assault: Grappled | None) -> Iterator[str]:
    yield boarding_outcome(event, assault)
    if assault:
        no_room = f"; no room on its decks for {series(assault.kept_back)}"
        yield small(f"With {series(assault.squads)}{no_room if assault.kept_back else ''}")
    brief = sum(len(fight.attacks) for fight in event.fights) > MOST_ATTACKS_SHOWN
    for fight in event.fights:
        yield f"• {_duel(fight)}."
        yield from () if brief else (small(_attack(attack)) for attack in fight.attacks)
    if brief:
        yield small("`/game log` has every die.")


def split_assault(events: Sequence[Event]) -> tuple[Grappled | None, list[Event]]:
    """Take out the grappling that is told as part of the fight which it began."""
    fought = any(isinstance(event, BoardingFought) for event in events)
    assault = next((event for event in events if fought and isinstance(event, Grappled)), None)
    return assault, [event for event in events if event is not assault]


def _duel(fight: Fight) -> str:
    boarders, defenders = map(series, fight.sides)
    losses = "{} boarding and {} defending slain".format(*fight.fallen)
    return "; ".join((f"{boarders} against {defenders}: {losses}", *map(_nerve, fight.nerves)))


@tell.register
def _cast_off(event: CastOff) -> Iterator[str]:
    if event.repelled:
        yield f"{bold(f'{event.target} repels {event.ship}')}, and the ships are free to part."
    else:
        yield f"{bold(f'{event.ship} cuts loose')} from {event.target}, and its squads come home."


@changes.register
def _fought_changes(event: Fought) -> Iterator[str]:
    first, *_, left = tell(event)
    yield from (first, left, *map(nerve_outcome, event.fight.nerves))
