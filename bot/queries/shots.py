"""The shots on offer, and their odds."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from bot.markup import bold, small
from bot.narration.telling import percent
from bot.queries.why import why
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from rules import FireBroadside, Refusal, State
from rules.base.words import capital, count, inches
from rules.model.authority import commanded
from rules.model.pieces import SIDES, Facing, Ship
from rules.naval.fleet.presets import ReadyMadeBattle
from rules.naval.gunnery.aiming import (
    Shot,
    call_sign,
    check_may_fire,
    check_numbers,
    find_mark,
    legal_shots,
    marks_for,
    shots_at,
)
from rules.naval.gunnery.odds import odds_of, worth
from rules.naval.ships.finding import find_in_play
from rules.troops.war_machines import AIMS

MOST_LISTED = 8
MOST_WEIGHED = 24
MOST_FOR_ONE_SHIP = 3


class ListShots(Query):
    """Whatever is given narrows the list."""

    ship: str | None = None
    target: str | None = None
    facing: Facing | None = None
    range: float | None = None
    guns: int | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        if not state.ships or state.result:
            line = "No ships are in play. Add your own with `/ship add`, or start from two fleets."
            return Reply(
                [line], [Button("Ready-made battle", ReadyMadeBattle(), primary=True)], True
            )
        shots = self._shots(sitting)
        if not shots and not all(map(state.in_play, SIDES)):
            raise Refusal("There is no enemy to fire at. `/ship add` gives each side a ship.")
        if not shots:
            raise Refusal(
                "No gun has a shot. `/turn next` reloads, and naming a `ship` and a `target` says "
                "what is in the way."
            )
        orders = [
            replace(order_for(s), range=self.range, guns=self.guns) for s in shots[:MOST_LISTED]
        ]
        lines = [line for order in orders for line in odds_lines(state, order)]
        buttons = [button for order in orders for button in shot_buttons(state, order)]
        if self.range is None and not state.mapped:
            lines.append(small("That range is assumed: give `range` for any other."))
        if len(shots) > MOST_LISTED:
            lines.append(small("There are more: name a `ship` or a `target` to see them."))
        return Reply([bold("Pick a shot"), *lines], [*buttons, why("broadsides")], private=True)

    def _shots(self, sitting: Sitting) -> list[Shot]:
        state = sitting.state
        check_numbers(state, self.range, self.guns)
        ships = [find_in_play(state, self.ship)] if self.ship else commanded(sitting)
        if self.ship:
            check_may_fire(ships[0])
        target = find_mark(state, self.target) if self.target else None
        ships.sort(key=lambda ship: ship.side != state.active)
        found = (
            shot
            for ship in ships
            for mark in ([target] if target else marks_for(state, ship))
            for shot in shots_at(state, ship, mark, self.facing, self.range, self.guns)
        )
        shots = islice(found, MOST_WEIGHED)
        return sorted(shots, key=lambda shot: (shot.ship.side != state.active, -worth(shot)))


class ShowOdds(Query):
    order: FireBroadside

    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        shot = self.order.plan(state)
        order = replace(
            self.order, ship=shot.ship.tag, target=call_sign(shot.target), facing=shot.facing
        )
        lines = [*odds_lines(state, order), *(f"• Holds fire: {why}." for why in shot.held)]
        return Reply(lines, [*shot_buttons(state, order), why("hitting", "masts")], private=True)


def order_for(shot: Shot) -> FireBroadside:
    return FireBroadside(shot.ship.tag, call_sign(shot.target), shot.facing)


def best_shots(state: State, ship: Ship) -> list[FireBroadside]:
    """With its best at terrain, which may score although it wounds nothing."""
    shots = sorted(legal_shots(state, [ship]), key=worth, reverse=True)
    at_ships = [shot for shot in shots if isinstance(shot.target, Ship)]
    at_terrain = [shot for shot in shots if not isinstance(shot.target, Ship)]
    chosen = at_ships[:MOST_FOR_ONE_SHIP]
    chosen += at_terrain[: max(1, MOST_FOR_ONE_SHIP - len(chosen))]
    return [order_for(shot) for shot in chosen]


def _by_aim(state: State, order: FireBroadside) -> Iterator[Shot]:
    for aim in AIMS:
        with suppress(Refusal):
            yield replace(order, aim=aim).plan(state)


def odds_lines(state: State, order: FireBroadside) -> Iterator[str]:
    shots = list(_by_aim(state, order))
    first = shots[0]
    guns = count(len(first.guns), "gun" if first.ship.is_battery else f"{first.facing} gun")
    yield f"{bold(f'{first.ship.label} at {first.target.label}')}: {guns} at {inches(first.range)}"
    for shot in shots:
        odds = odds_of(state, shot)
        if not isinstance(shot.target, Ship):
            yield f"• Set alight {percent(odds.alight)}"
            return
        chances = {
            "cripple": odds.cripple,
            "destroy" if shot.target.is_battery else "sink": odds.sink,
            "fell one": odds.mast if shot.target.masts_standing > 1 else 0,
            "dismast": odds.dismast,
            "set alight": odds.alight,
        }
        possible = (f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
        yield ", ".join((f"• {capital(shot.aim)}: {float(odds.wounds):.2f} wounds", *possible))


def shot_buttons(state: State, order: FireBroadside) -> Iterator[Button]:
    for shot in _by_aim(state, order):
        ship, target = shot.ship, shot.target
        several = len({gun.facing for gun in ship.guns}) > 1
        at = target.label if shot.aim == "hull" else f"{call_sign(target)}'s mast"
        label = f"{ship.tag} at {at}{f' ({shot.facing})' * several}"
        yield Button(label, replace(order, aim=shot.aim), "turn")
