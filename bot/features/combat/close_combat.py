"""The wording of close combat and boarding."""

from collections.abc import Iterator, Sequence

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import does, roll_text, signed, summarise, tell, verb
from rules.combat.combat_round import BreakTest, Fight, Strike
from rules.core.orders import Event
from rules.core.words import count, join_words
from rules.land.close_combat import Fought
from rules.sea.boarding import BoardingFought, CastOff, Grappled

MOST_ATTACKS_SHOWN = 4  # beyond this, a boarding's dice are left to Every roll
# How each part of a combat result reads, for one point and for several. Any other reads by name.
RESULT_PARTS = {
    "wounds": ("1 wound", "{} wounds"),
    "ranks": ("1 rank", "{} ranks"),
    "numbers": ("outnumbering", "outnumbering"),
    "standard": ("a standard", "a standard"),
    "high ground": ("high ground", "high ground"),
    "flank": ("a flank attack", "a flank attack"),
    "rear": ("a rear attack", "a rear attack"),
    "stated": ("1 as stated", "{} as stated"),
}


@tell.register
def _tell_fought(event: Fought) -> Iterator[str]:
    fight = event.fight
    yield f"{bold(_fight_outcome(event))}{_result_reasons(event)}"
    yield from (small(f"• {_attack_text(event, attack)}") for attack in fight.attacks)
    if event.bonus and not fight.scores:
        yield f"• {signed(event.bonus)} to {_side_names(event)[0]} for ranks and the like."
    yield from (f"• {_break_test_text(event, test)}." for test in fight.break_tests)
    yield _models_left_text(event)


def _models_left(event: Fought) -> dict[str, int]:
    named = zip(event.fight.sides, event.left, strict=True)
    return {names[0]: models for names, models in named} | event.others


def _models_left_text(event: Fought) -> str:
    return f"Left: {', '.join(f'{name} ({left})' for name, left in _models_left(event).items())}."


def _side_names(event: Fought) -> list[str]:
    """Name each side by its largest unit, and not by a hero who may have fallen."""
    left = _models_left(event)
    return [max(names, key=lambda name: left.get(name, 0)) for names in event.fight.sides]


def _scores(event: Fought) -> list[dict[str, int]]:
    """Return each side's combat result with any stated bonus, the winner's first."""
    scores = [dict(score) for score in event.fight.scores]
    if scores and event.bonus:
        scores[event.bonus < 0]["stated"] = abs(event.bonus)
    return scores[::-1] if event.fight.margin < 0 else scores


def _fight_outcome(event: Fought) -> str:
    margin, (first, second) = event.fight.margin, _side_names(event)
    totals = " to ".join(str(sum(score.values())) for score in _scores(event))
    if not margin:
        return f"{first} and {second} draw {totals}".rstrip()
    return does(event, first if margin > 0 else second, f"win {totals or f'by {abs(margin)}'}")


def _result_reasons(event: Fought) -> str:
    """Write what each side scored for, like " (4 wounds, outnumbering; against 1 rank)"."""
    ours, theirs = [_score_text(score) for score in _scores(event)] or ("", "")
    reasons = "; ".join(filter(None, (ours, theirs and f"against {theirs}")))
    return f" ({reasons})" if reasons else ""


def _score_text(score: dict[str, int]) -> str:
    return ", ".join(
        RESULT_PARTS[what][amount != 1].format(amount)
        if what in RESULT_PARTS
        else f"{amount} for {what}"
        for what, amount in score.items()
        if amount
    )


def _attack_text(event: Event, attack: Strike) -> str:
    hits = attack.blows.hits
    action = {0: "miss", 1: "hit once", 2: "hit twice"}.get(hits, f"hit {hits} times")
    if attack.by_mounts:
        mount = "mounts" if event.is_plural(attack.unit) else "mount"
        strike = f"The {mount} of {attack.unit} {verb(event, attack.unit, action)}"
    else:
        strike = does(event, attack.unit, action)
    dice = f" {roll_text(attack.hit)}" if attack.hit.faces else ""
    harm = f": {blows_text(attack.blows)}; {attack.fallen or 'none'} slain" if hits else ""
    return f"{strike}{dice}{harm}."


def _break_test_text(event: Event, break_test: BreakTest) -> str:
    dice = f" {roll_text(break_test.test)}" if break_test.test else ""
    return _break_test_outcome(event, break_test) + dice


def _break_test_outcome(event: Event, break_test: BreakTest) -> str:
    """Write what a unit did after losing a fight, without the dice."""
    unit = break_test.unit
    if break_test.crumbled is not None:
        return does(event, unit, "crumble", f"lose {count(break_test.crumbled, 'model')}")
    if not break_test.test:
        return does(event, unit, "be unbreakable")
    if break_test.test.passed:
        return does(event, unit, "hold")
    return does(event, unit, "surrender" if break_test.surrenders else "break")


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
    for fight in event.fights:
        yield f"• {_boarding_fight_text(event, fight)}."
        if not hides_attacks(event):
            yield from (small(_attack_text(event, attack)) for attack in fight.attacks)


def hides_attacks(event: BoardingFought) -> bool:
    """Return whether a boarding round has too many attacks to show each one's dice."""
    return sum(len(fight.attacks) for fight in event.fights) > MOST_ATTACKS_SHOWN


def split_assault(events: Sequence[Event]) -> tuple[Grappled | None, list[Event]]:
    """Return the grappling that began a boarding fight, if any, and the other events.

    That grappling is described as part of the fight.
    """
    fought = any(isinstance(event, BoardingFought) for event in events)
    assault = next((event for event in events if fought and isinstance(event, Grappled)), None)
    return assault, [event for event in events if event is not assault]


def _boarding_fight_text(event: BoardingFought, fight: Fight) -> str:
    boarders, defenders = map(join_words, fight.sides)
    fallen = zip(fight.fallen, ("boarder", "defender"), strict=True)
    losses = join_words(count(slain, who) for slain, who in fallen if slain) or "none"
    tests = (_break_test_text(event, test) for test in fight.break_tests)
    return "; ".join((f"{boarders} against {defenders}: {losses} slain", *tests))


@tell.register
def _tell_cast_off(event: CastOff) -> Iterator[str]:
    if event.repelled:
        yield f"{bold(f'{event.target} repels {event.ship}')}, and the ships are free to part."
    else:
        yield f"{bold(f'{event.ship} cuts loose')} from {event.target}, and its squads come home."


@summarise.register
def _summarise_fought(event: Fought) -> Iterator[str]:
    yield from (_fight_outcome(event), _models_left_text(event))
    yield from (_break_test_outcome(event, test) for test in event.fight.break_tests)
