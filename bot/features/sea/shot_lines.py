"""Writes shots at sea as lines of odds, and as choices in a menu."""

import re
from collections.abc import Iterator, Sequence

from bot.ui.markup import bold, small
from bot.ui.narration import percent, range_text
from bot.ui.queries.general import Scope
from bot.ui.reply import Button
from rules.board.shapes import distance
from rules.core.pieces import Platform, Section, Ship, enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import capitalise, count, half_inches, halves, inches, join_words
from rules.land.shot_odds import odds_of_shot
from rules.sea.gunnery.aiming import (
    Shot,
    Target,
    broadside_targets,
    find_broadside_target,
    plan_shot,
    spar_of,
    with_each_aim,
)
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.gunnery.odds import Odds, odds_of
from rules.sea.gunnery.range_and_arc import has_weather_gage, mounted_machine
from rules.sea.movement import may_move
from rules.sea.ships import is_crewed, is_ready, ready_facings
from rules.table.legal_orders import DeckShot

EXACT_DISTANCE = re.compile(r"(\d+\.\d+)″")


def odds_text(state: State, shot: Shot) -> str:
    """Write a shot's exact expected wounds, and its chance of each outcome."""
    odds, target = odds_of(state, shot), shot.target
    if isinstance(target, Section):
        return f"Set alight {percent(odds.alight)}"
    part = target.spar if shot.aim == "mast" else shot.aim
    wounds = f"{capitalise(part)}: {float(odds.wounds):.2f} wounds"
    return ", ".join((wounds, *_chances(odds, target)))


def rough_odds_text(state: State, shot: Shot, brief: bool = False) -> str:
    """Write a shot's odds for the panel, like "about 5½ wounds, sink 20%"."""
    odds, target = odds_of(state, shot), shot.target
    if isinstance(target, Section):
        return f"set alight {percent(odds.alight)}"
    return ", ".join((about_wounds(float(odds.wounds)), *([] if brief else _chances(odds, target))))


def about_wounds(wounds: float) -> str:
    """Write expected wounds to the nearest half, like "about 5½ wounds"."""
    amount = halves(wounds)
    few = {"0": "under ½ a wound", "½": "about ½ a wound", "1": "about 1 wound"}
    return few.get(amount, f"about {amount} wounds")


def _chances(odds: Odds, target: Platform) -> list[str]:
    several = isinstance(target, Ship) and target.masts_standing > 1
    outcomes = {
        "cripple": odds.cripple,
        "sink" if isinstance(target, Ship) else "destroy": odds.sink,
        "fell one": odds.mast if several else 0,
        "dismast" if target.spar == "mast" else "disable": odds.dismast,
        "set alight": odds.alight,
    }
    return [f"{what} {percent(chance)}" for what, chance in outcomes.items() if chance]


def odds_lines(state: State, shot: Shot) -> Iterator[str]:
    """Yield a hull shot's title and odds, and the odds of the same guns at a mast."""
    who = bold(f"{shot.ship.label} at {shot.target.label}")
    yield f"{who}: {_guns_text(shot)} at {(half_inches if state.mapped else inches)(shot.range)}"
    yield from (f"• {odds_text(state, aimed_shot)}" for aimed_shot in with_each_aim(state, shot))


def gives_up_move(state: State, shot: Shot) -> bool:
    """Return whether firing now would cost the ship a move that it has not yet made."""
    return state.mapped and isinstance(shot.ship, Ship) and may_move(shot.ship)


def target_text(shot: Shot) -> str:
    """Name a shot's target, or its mast if that is the aim."""
    target = shot.target
    return (
        target.label
        if shot.aim == "hull" or isinstance(target, Section)
        else f"{target.tag}'s {target.spar}"
    )


def shot_label(shot: Shot) -> str:
    """Name a shot for a menu, with its facing if the ship has guns on several."""
    several = len({gun.facing for gun in shot.ship.guns}) > 1
    return f"{shot.ship.tag} at {target_text(shot)}{f' ({shot.facing})' if several else ''}"


def shot_choice(state: State, shot: Shot, order: FireBroadside, menu: str) -> Button:
    """Return a menu choice that fires a shot, with its odds under it."""
    cost = "Gives up its move. " if gives_up_move(state, shot) else ""
    about = cost + odds_text(state, shot)
    return Button(shot_label(shot), order, fire_scope(order), menu=menu, about=about)


def fire_scope(order: FireBroadside) -> Scope:
    """Return how long a shot's button works. A second tap must not fire the guns held back."""
    return "version" if order.guns else "turn"


def planned_shot_line(state: State, shot: Shot, brief: bool) -> str:
    """Write one shot of a plan on one line. If `brief`, only the wounds are given of its odds."""
    who = _guns_text(shot) if isinstance(shot.ship, Ship) else shot.ship.tag
    reach = half_inches(shot.range) + ("" if state.mapped else " assumed")
    at = shot.target.label + (f"'s {spar_of(shot.target)}" if shot.aim == "mast" else "")
    return f"• {who} at {bold(at)}, {reach}: {rough_odds_text(state, shot, brief)}."


def _guns_text(shot: Shot) -> str:
    return count(len(shot.guns), f"{shot.facing} gun" if isinstance(shot.ship, Ship) else "gun")


def weather_test_lines(shots: Sequence[Shot]) -> Iterator[str]:
    """Yield a line for the weather's test, if any of these guns must pass one to fire."""
    needs = {gun.weather_needs for shot in shots for gun in shot.guns.values()}
    if scores := [f"{score}+" for score in sorted(filter(None, needs))]:
        yield small(
            f"In this weather a gun first needs {join_words(scores, 'or')}. The odds count it."
        )


def no_shot_lines(
    state: State, ship: Platform, shots: Sequence[Shot], target: int | None = None
) -> Iterator[str]:
    """Yield why a ship has no shot at the chosen or nearest target, or why some guns have none."""
    if not ship.guns:
        return
    if isinstance(ship, Ship) and ship.spent.silenced == "hurried":
        yield f"{ship.tag} is crippled, and at that speed it cannot fire this turn."
        return
    aim_at = [find_broadside_target(state, target)] if target else broadside_targets(state, ship)
    aim_at = aim_at or list(state.in_play(enemy_of(ship.side)))
    if not aim_at:
        yield f"{ship.tag} has no enemy to fire at."
        return
    if not shots or (target and all(shot.target.id != target for shot in shots)):
        if isinstance(refusal := plan_shot(state, ship, aim_at[0]), Refusal):
            cause = _why_too_far(state, ship, aim_at[0]) or _cause(refusal)
            yield f"No shot for {ship.tag} at {aim_at[0].label}: {cause}"
        return
    yield from _idle_facing_lines(state, ship, shots, aim_at[0])
    yield from _idle_gun_lines(state, ship, shots)


def _idle_facing_lines(
    state: State, ship: Platform, shots: Sequence[Shot], target: Target
) -> Iterator[str]:
    """Yield a reason for each facing that has guns but none of these shots."""
    firing, ready = {shot.facing for shot in shots}, ready_facings(state, ship)
    for facing in dict.fromkeys(gun.facing for gun in ship.guns if gun.facing not in firing):
        if facing not in ready:
            crewed = any(is_crewed(state, ship, g) for g in ship.guns if g.facing == facing)
            yield f"{capitalise(facing)} guns: {'reloading' if crewed else 'out of action'}."
        elif isinstance(refusal := plan_shot(state, ship, target, facing), Refusal):
            yield f"{capitalise(facing)} guns: {_cause(refusal)}"


def _idle_gun_lines(state: State, ship: Platform, shots: Sequence[Shot]) -> Iterator[str]:
    """Yield a reason for each facing that fires only some of its guns in these shots."""
    for shot in {shot.facing: shot for shot in shots}.values():
        loaded = sum(is_ready(state, ship, g) for g in ship.guns if g.facing == shot.facing)
        if shot.held and loaded > sum(len(s.guns) for s in shots if s.facing == shot.facing):
            reason = _to_half_inches(shot.held[0]).replace("it lies", "the target lies")
            yield f"Not every {shot.facing} gun fires: {reason}."
        elif isinstance(ship, Ship) and not ship.spent.fired:
            row = (gun for gun in ship.guns if gun.facing == shot.facing)
            if jammed := sum(bool(gun.reloads) and is_crewed(state, ship, gun) for gun in row):
                yield f"A misfire has jammed {count(jammed, f'{shot.facing} gun')} for this turn."


def _why_too_far(state: State, ship: Platform, target: Target) -> str | None:
    """Return a reason if the target is beyond every gun's range, so that no turn would help."""
    if not (ship.pose and target.pose):
        return None

    def reach(gage: bool) -> float:
        return max(mounted_machine(state, ship, gun, gage, target).range for gun in ship.guns)

    if (apart := distance(ship, target)) <= reach(gage=True):
        return None
    in_range = reach(has_weather_gage(state, ship.pose, target.pose))
    return f"it is {range_text(apart)} away, and the range is {inches(in_range)}."


def _cause(refusal: Refusal) -> str:
    """Return a refused shot's reason, without the words that say who cannot fire on whom."""
    reasons: dict[str, str] = {}
    for reason in re.sub("^.* cannot fire on [^:]*: ", "", str(refusal)).rstrip(".").split("; "):
        # Guns that are barred for one cause, which is given in brackets, share a reason.
        reasons.setdefault(reason.rpartition(" (")[2], reason)
    return f"{_to_half_inches('; '.join(reasons.values()))}."


def _to_half_inches(reason: str) -> str:
    """Round a reason's distances, unless one would then equal the limit that it breaks."""

    def rounded(found: re.Match[str]) -> str:
        text = half_inches(float(found[1]))
        return found[0] if text in reason else text

    return EXACT_DISTANCE.sub(rounded, reason)


def deck_shot_line(state: State, shot: DeckShot) -> str:
    """Write one squad's small arms as a line of a plan."""
    return f"• {shot.unit.name} at {bold(shot.target.name)}. {deck_odds_text(state, shot)}."


def small_arms_line(state: State, shots: Sequence[DeckShot]) -> str:
    """Write several squads' small arms as one line of a plan."""
    ships = dict.fromkeys(state.platforms[shot.target.aboard or 0].tag for shot in shots)
    wounds = _small_arms_odds(state, shots)
    return f"• Small arms of {count(len(shots), 'squad')} at {bold(join_words(ships))}: {wounds}."


def _small_arms_odds(state: State, shots: Sequence[DeckShot]) -> str:
    """Write the wounds that some squads' shots cause on average, with any test that comes first."""
    odds = [odds_of_shot(state, shot.aiming, shot.weapon) for shot in shots]
    needs = max(one.weather_needs or 0 for one in odds)
    test = f", counting a {needs}+ weather test" if needs else ""
    return about_wounds(sum(one.wounds for one in odds)) + test


def deck_odds_text(state: State, shot: DeckShot) -> str:
    """Write the weapon, the range and the expected wounds of a squad's small arms."""
    wounds = _small_arms_odds(state, [shot])
    ship = state.platforms[shot.target.aboard or 0]
    weapon = capitalise(shot.unit.weapon or "")
    return f"{weapon}, {half_inches(shot.range)} to {ship.tag}: {wounds}"
