"""Writes shots at sea as lines of odds, and as choices in a menu."""

from collections.abc import Iterator, Sequence

from bot.ui.markup import bold
from bot.ui.narration import percent
from bot.ui.reply import Button
from rules.ai.land.attack_values import likely_wounds
from rules.core.pieces import Section, Ship
from rules.core.state import State
from rules.core.words import capitalise, count, inches
from rules.sea.gunnery.aiming import Shot, with_each_aim
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.gunnery.odds import odds_of
from rules.sea.movement import may_move
from rules.table.legal_orders import DeckShot

MOST_SQUADS = 3


def odds_text(state: State, shot: Shot) -> str:
    """Write a shot's expected wounds, and its chance of each outcome."""
    odds, target = odds_of(state, shot), shot.target
    if isinstance(target, Section):
        return f"Set alight {percent(odds.alight)}"
    several = isinstance(target, Ship) and target.masts_standing > 1
    outcomes = {
        "cripple": odds.cripple,
        "sink" if isinstance(target, Ship) else "destroy": odds.sink,
        "fell one": odds.mast if several else 0,
        "dismast" if target.spar == "mast" else "disable": odds.dismast,
        "set alight": odds.alight,
    }
    possible = (f"{what} {percent(chance)}" for what, chance in outcomes.items() if chance)
    part = target.spar if shot.aim == "mast" else shot.aim
    return ", ".join((f"{capitalise(part)}: {float(odds.wounds):.2f} wounds", *possible))


def odds_lines(state: State, shot: Shot) -> Iterator[str]:
    """Yield a hull shot's title and odds, and the odds of the same guns at a mast."""
    who = bold(f"{shot.ship.label} at {shot.target.label}")
    yield f"{who}: {_guns_text(shot)} at {inches(shot.range)}"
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


def shot_choice(state: State, shot: Shot, order: FireBroadside, menu: str) -> Button:
    """Return a menu choice that fires a shot, with its odds under it."""
    several = len({gun.facing for gun in shot.ship.guns}) > 1
    label = f"{shot.ship.tag} at {target_text(shot)}{f' ({shot.facing})' if several else ''}"
    cost = "Gives up its move. " if gives_up_move(state, shot) else ""
    return Button(label, order, "turn", menu=menu, about=cost + odds_text(state, shot))


def planned_shot_line(state: State, shot: Shot) -> str:
    """Write one shot of a plan on one line."""
    target = bold(shot.target.label)
    return f"{_guns_text(shot)} at {target}, {inches(shot.range)}. {odds_text(state, shot)}."


def _guns_text(shot: Shot) -> str:
    return count(len(shot.guns), f"{shot.facing} gun" if isinstance(shot.ship, Ship) else "gun")


def deck_shot_lines(state: State, shots: Sequence[DeckShot]) -> Iterator[str]:
    """Yield the odds of the first few squads' small arms, and count the rest."""
    for shot in shots[:MOST_SQUADS]:
        yield f"• {shot.unit.name} at {bold(shot.target.name)}. {_deck_odds_text(state, shot)}."
    if others := shots[MOST_SQUADS:]:
        yield f"• Small arms from {count(len(others), 'more squad')}."


def deck_shot_choice(state: State, shot: DeckShot, menu: str) -> Button:
    """Return a menu choice that fires a squad's small arms, with its odds under it."""
    label = f"Shoot: {shot.unit.name} at {shot.target.name}"
    return Button(label, shot.order, "turn", menu=menu, about=_deck_odds_text(state, shot))


def _deck_odds_text(state: State, shot: DeckShot) -> str:
    wounds = likely_wounds(state, shot.aiming, shot.weapon)
    ship = state.platforms[shot.target.aboard or 0]
    weapon = capitalise(shot.unit.weapon or "")
    return f"{weapon}, {inches(shot.range)} to {ship.tag}: about {wounds:.1f} wounds"
