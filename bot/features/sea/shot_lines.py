"""Shots as lines of odds, and as choices in a menu."""

from collections.abc import Iterator, Sequence

from bot.ui.markup import bold
from bot.ui.narration import percent
from bot.ui.reply import Button
from rules.ai.land.attack_values import likely_wounds
from rules.core.pieces import Section, Ship
from rules.core.state import State
from rules.core.words import capital, count, inches
from rules.sea.gunnery.aiming import Shot, with_each_aim
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.gunnery.odds import odds_of
from rules.sea.movement import may_move
from rules.table.legal_orders import DeckShot

MOST_SQUADS = 3


def chances(state: State, shot: Shot) -> str:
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
    return ", ".join((f"{capital(part)}: {float(odds.wounds):.2f} wounds", *possible))


def odds_lines(state: State, shot: Shot) -> Iterator[str]:
    """A hull shot's title and chances, and those of the same guns at a mast."""
    who = bold(f"{shot.ship.label} at {shot.target.label}")
    yield f"{who}: {_guns(shot)} at {inches(shot.range)}"
    yield from (f"• {chances(state, each)}" for each in with_each_aim(state, shot))


def gives_up_move(state: State, shot: Shot) -> bool:
    return state.mapped and isinstance(shot.ship, Ship) and may_move(shot.ship)


def at_what(shot: Shot) -> str:
    target = shot.target
    return (
        target.label
        if shot.aim == "hull" or isinstance(target, Section)
        else f"{target.tag}'s {target.spar}"
    )


def shot_choice(state: State, shot: Shot, order: FireBroadside, menu: str) -> Button:
    several = len({gun.facing for gun in shot.ship.guns}) > 1
    label = f"{shot.ship.tag} at {at_what(shot)}{f' ({shot.facing})' if several else ''}"
    cost = "Gives up its move. " if gives_up_move(state, shot) else ""
    return Button(label, order, "turn", menu=menu, about=cost + chances(state, shot))


def aimed(state: State, shot: Shot) -> str:
    """One shot of a plan, on one line."""
    return (
        f"{_guns(shot)} at {bold(shot.target.label)}, {inches(shot.range)}. {chances(state, shot)}."
    )


def _guns(shot: Shot) -> str:
    return count(len(shot.guns), f"{shot.facing} gun" if isinstance(shot.ship, Ship) else "gun")


def deck_shot_lines(state: State, shots: Sequence[DeckShot]) -> Iterator[str]:
    for shot in shots[:MOST_SQUADS]:
        yield f"• {shot.unit.name} at {bold(shot.target.name)}. {_deck_chances(state, shot)}."
    if others := shots[MOST_SQUADS:]:
        yield f"• Small arms from {count(len(others), 'more squad')}."


def deck_shot_choice(state: State, shot: DeckShot, menu: str) -> Button:
    label = f"Shoot: {shot.unit.name} at {shot.target.name}"
    return Button(label, shot.order, "turn", menu=menu, about=_deck_chances(state, shot))


def _deck_chances(state: State, shot: DeckShot) -> str:
    wounds = likely_wounds(state, shot.aiming, shot.weapon)
    ship = state.platforms[shot.target.aboard or 0]
    weapon = capital(shot.unit.weapon or "")
    return f"{weapon}, {inches(shot.range)} to {ship.tag}: about {wounds:.1f} wounds"
