"""Shots as lines of odds and as buttons."""

from collections.abc import Iterator

from bot.present.narration.telling import percent
from bot.protocol.markup import bold
from bot.protocol.reply import Button
from rules import FireBroadside, State
from rules.base.record import replace
from rules.base.words import capital, count, inches
from rules.game.legal import order_for
from rules.model.pieces import Platform, Section, Ship
from rules.naval.gunnery.aiming import Shot, legal_shots, with_each_aim
from rules.naval.gunnery.odds import odds_of, worth

MOST_FOR_ONE_SHIP = 3


def best_shots(state: State, ship: Platform) -> list[FireBroadside]:
    """With its best at terrain, which may score although it wounds nothing."""
    shots = sorted(legal_shots(state, ship), key=worth, reverse=True)
    at_ships = [shot for shot in shots if isinstance(shot.target, Platform)]
    at_terrain = [shot for shot in shots if not isinstance(shot.target, Platform)]
    chosen = at_ships[:MOST_FOR_ONE_SHIP]
    chosen += at_terrain[: max(1, MOST_FOR_ONE_SHIP - len(chosen))]
    return [order_for(shot) for shot in chosen]


def _by_aim(state: State, order: FireBroadside) -> Iterator[Shot]:
    return with_each_aim(state, replace(order, aim="hull").plan(state))


def odds_lines(state: State, order: FireBroadside) -> Iterator[str]:
    shots = list(_by_aim(state, order))
    first = shots[0]
    guns = count(len(first.guns), f"{first.facing} gun" if isinstance(first.ship, Ship) else "gun")
    yield f"{bold(f'{first.ship.label} at {first.target.label}')}: {guns} at {inches(first.range)}"
    for shot in shots:
        odds = odds_of(state, shot)
        if not isinstance(shot.target, Platform):
            yield f"• Set alight {percent(odds.alight)}"
            return
        chances = {
            "cripple": odds.cripple,
            "sink" if isinstance(shot.target, Ship) else "destroy": odds.sink,
            "fell one": odds.mast
            if isinstance(shot.target, Ship) and shot.target.masts_standing > 1
            else 0,
            "dismast": odds.dismast,
            "set alight": odds.alight,
        }
        possible = (f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
        yield ", ".join((f"• {capital(shot.aim)}: {float(odds.wounds):.2f} wounds", *possible))


def shot_buttons(state: State, order: FireBroadside) -> Iterator[Button]:
    for shot in _by_aim(state, order):
        ship, target = shot.ship, shot.target
        several = len({gun.facing for gun in ship.guns}) > 1
        at = (
            target.label
            if shot.aim == "hull" or isinstance(target, Section)
            else f"{target.tag}'s mast"
        )
        label = f"{ship.tag} at {at}{f' ({shot.facing})' if several else ''}"
        yield Button(label, replace(order, aim=shot.aim), "turn")
