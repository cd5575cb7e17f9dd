"""The wording of close combat and boarding."""

from collections.abc import Collection, Iterator, Sequence

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import does, roll_text, signed, summarise, tell, verb
from rules.combat.break_tests import BreakTest
from rules.combat.combat_round import Duel, Fight, Strike
from rules.core.orders import Event
from rules.core.words import capitalise, count, join_words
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
    "overkill": ("1 overkill", "{} overkill"),
    "musician": ("a musician", "{} for a musician"),
    "stated": ("1 as stated", "{} as stated"),
}


@tell.register
def _tell_fought(event: Fought) -> Iterator[str]:
    fight = event.fight
    yield f"{bold(_fight_outcome(event))}{_result_reasons(event)}"
    if fight.duel:
        yield f"• {_duel_text(fight.duel)}."
    yield from (small(f"• {line}") for line in _dice_lines(event, fight))
    if event.bonus and not fight.scores:
        yield f"• {signed(event.bonus)} to {_side_names(event)[0]} for ranks and the like."
    yield from (f"• {text}." for text in _defeat_texts(event, fight))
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
    if event.fight.is_wipe_out and margin:
        winners, loser = (
            (event.fight.sides[0], second) if margin > 0 else (event.fight.sides[1], first)
        )
        strikes = event.fight.attacks
        winner = max(winners, key=lambda name: sum(s.wounds for s in strikes if s.unit == name))
        return does(event, winner, f"destroy {loser}")
    totals = " to ".join(str(sum(score.values())) for score in _scores(event))
    if not margin:
        return f"{first} and {second} draw {totals}".rstrip()
    return does(event, first if margin > 0 else second, f"win {totals or f'by {abs(margin)}'}")


def _result_reasons(event: Fought) -> str:
    """Write what each side scored for, like " (4 wounds, outnumbering; against 1 rank)"."""
    if event.fight.is_wipe_out:
        return ""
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


def _duel_text(duel: Duel) -> str:
    challenger, opponent = (
        f"the champion of {name}" if name in duel.champions else name
        for name in (duel.challenger, duel.opponent)
    )
    texts = {
        "accepted": f"{challenger} issues a challenge, and {opponent} accepts",
        "refused": f"{challenger} issues a challenge, and {opponent} refuses and goes to the rear",
        "goes on": f"the challenge between {challenger} and {opponent} goes on",
    }
    is_name = duel.outcome != "goes on" and duel.challenger not in duel.champions
    return texts[duel.outcome] if is_name else capitalise(texts[duel.outcome])


def _dice_lines(event: Event, fight: Fight) -> Iterator[str]:
    """Yield a line for each of a round's rolls, from any roll-off to regeneration."""
    if fight.roll_off:
        first = fight.sides[not fight.roll_off.passed][0]
        rolled = f"rolled {fight.roll_off.rolled}"
        yield f"{does(event, first, 'win the roll-off')} at equal Initiative ({rolled})."
    for odd in fight.odd_models:
        outcome = "strikes" if odd.test.passed else "does not strike"
        yield f"Stupidity: the odd model of {odd.unit} {outcome} {roll_text(odd.test)}."
    healing = [healed.unit for healed in fight.regenerated]
    yield from (_strike_text(event, strike, healing) for strike in fight.attacks)
    for healed in fight.regenerated:
        wounds = count(healed.rolls.passed, "wound")
        yield f"{does(event, healed.unit, f'regenerate {wounds}')} {roll_text(healed.rolls)}."


def _strike_text(event: Event, strike: Strike, healing: Collection[str]) -> str:
    hits = strike.blows.hits
    target = {
        "own": "",
        "champion": "the champion of ",
        "mount": "the monster of ",
        "handlers": "the handlers of ",
    }
    whom = f" {target[strike.target_part]}{strike.target}" if strike.is_picked_out else ""
    times = {1: "once", 2: "twice"}.get(hits, f"{hits} times")
    action = f"hit{whom} {times}" if hits else f"miss{whom}"
    if strike.is_impact:
        opening = does(event, strike.unit, f"cause {count(hits, 'impact hit')}")
        opening += f" on{whom}" if whom else ""
    elif strike.by_champion:
        who = "champion's mount" if strike.by_mounts else "champion"
        action = action.replace("hit", "hits", 1) if hits else f"misses{whom}"
        opening = f"The {who} of {strike.unit} {action}"
    elif strike.by_handlers:
        opening = f"The handlers of {strike.unit} {action}"
    elif strike.by_mounts:
        mount = "mounts" if event.is_plural(strike.unit) else "mount"
        opening = f"The {mount} of {strike.unit} {verb(event, strike.unit, action)}"
    else:
        opening = does(event, strike.unit, action)
    dice = f" {roll_text(strike.hit)}" if strike.hit.faces else ""
    over = " over an obstacle" if strike.hindrance == "obstacle" else ""
    timing = strike.special_rules[strike.is_impact :]  # being a chariot goes without saying
    rules = (*timing, *(() if hits else strike.blows.special_rules))
    because = f", with {join_words(rules)}" if rules else ""
    harm = f": {blows_text(strike.blows)}; {_toll_text(strike, healing)}" if hits else ""
    return f"{opening}{over}{dice}{because}{harm}."


def _toll_text(strike: Strike, healing: Collection[str]) -> str:
    """Write the models that a strike slew, or its wounds if it slew none or they may regenerate."""
    if strike.wounds and (strike.target in healing or not strike.fallen):
        return count(strike.wounds, "wound")
    return f"{strike.fallen or 'none'} slain"


def _defeat_texts(event: Event, fight: Fight) -> Iterator[str]:
    """Yield what losing did to each unit of the losing side, with the dice."""
    for lost in fight.rules_lost:
        yield does(event, lost.unit, f"lose {join_words(lost.special_rules)}")
    for break_test in fight.break_tests:
        dice = f" {roll_text(break_test.test)}" if break_test.test else ""
        yield _break_test_outcome(event, break_test) + dice


def crumbling_loss(wounds: int | None, fallen: int, is_destroyed: bool) -> str:
    """Write what crumbling cost a unit, as an action for `does`."""
    if wounds is not None and not fallen:
        return f"take {count(wounds, 'wound') if wounds else 'no wounds'}"
    return "be destroyed" if is_destroyed else f"lose {count(fallen, 'model')}"


def _break_test_outcome(event: Event, break_test: BreakTest) -> str:
    """Write what a unit did after losing a fight, without the dice."""
    unit, test, rules = break_test.unit, break_test.test, break_test.special_rules
    if break_test.crumbled is not None:
        loss = crumbling_loss(break_test.wounds, break_test.crumbled, break_test.is_destroyed)
        if test:
            return does(event, unit, *(("be unstable", loss) if test.passed else ("vanish",)))
        fewer = f", spared one wound by the {join_words(rules[1:])}" if rules[1:] else ""
        return does(event, unit, "crumble", loss) + fewer
    if not break_test.broke:
        return does(event, unit, "hold" if test else f"be {join_words(rules) or 'unbreakable'}")
    outcome = does(event, unit, "surrender" if break_test.surrenders else "break")
    return outcome if test else f"{outcome} with no test, outnumbered by an enemy that causes fear"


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
            yield from map(small, _dice_lines(event, fight))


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
    duel = [_duel_text(fight.duel)] if fight.duel else []
    texts = (*duel, *_defeat_texts(event, fight))
    return "; ".join((f"{boarders} against {defenders}: {losses} slain", *texts))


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
