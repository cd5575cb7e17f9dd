"""Boarding, through to capture. The defender is never asked anything."""

from collections.abc import Collection

from rules.board.shapes import distance
from rules.combat.melee import Fight, resolve
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_command
from rules.core.pieces import Ship, enemy_of
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.warship import WARSHIP
from rules.parsing.names import Ref
from rules.sea.damage import lose
from rules.sea.gunnery.aiming import why_not_attack
from rules.sea.ships import (
    aboard,
    boarders_from,
    fighters_first,
    find_afloat,
    find_in_play,
    lash,
    own_hands,
    withdraw,
)
from rules.units.finding import find_living

ALL_HANDS = "all"
SHIPS_ONLY = "only ships board and are boarded"


class Grappled(Event):
    rules = ("boarding",)

    ship: str
    target: str
    squads: tuple[str, ...]
    kept_back: tuple[str, ...]  # only in stored games, from when boarders needed room


class BoardingFought(Event):
    rules = ("boarding", "close-combat")

    ship: str
    fights: tuple[Fight, ...]
    boarders: int  # models left
    defenders: int


class CastOff(Event):
    rules = ("boarding",)

    ship: str
    target: str
    repelled: bool


class Board(Order):
    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    target: Ref
    squads: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        ship, target = (find_afloat(state, each, SHIPS_ONLY) for each in (self.ship, self.target))
        check_command(play, ship)
        insist(why_not_board(state, ship, target))
        party = self._party(state, ship, target)
        lash(play, ship, target)
        for unit in party:
            play.change(unit, aboard=target.id)
        names = tuple(unit.name for unit in party)
        play.tell(Grappled(ship.label, target.label, names, ()), ship, target, *party)
        # Defenders who have had their round this turn still fight back against newcomers.
        for unit in aboard(play.state, target):
            play.mark(unit, has_fought=unit.side == ship.side and unit.home != ship.id)
        _fight_round(play, target, chargers={unit.id for unit in party})

    def _party(self, state: State, ship: Ship, target: Ship) -> list[Unit]:
        own = fighters_first(own_hands(state, ship))
        if not own:
            raise Refusal(f"{ship.label} has nobody aboard to send.", remedy=Remedy.ADD_SQUAD)
        if not self.squads and own[0].is_gun_crew:
            raise Refusal(
                f"{ship.label} has only gun crews aboard. `squads:{ALL_HANDS}` sends them.",
                {"Send the gun crews": Board(ship.id, target.id, ALL_HANDS)},
            )
        if not self.squads or self.squads.casefold() == ALL_HANDS:
            return [unit for unit in own if self.squads or not unit.is_gun_crew]
        named = [find_living(state, name) for name in self.squads.split(",") if name.strip()]
        if not named or any(unit not in own for unit in named):
            raise Refusal(f"Name only squads aboard {ship.label}.", remedy=Remedy.SEE_SHIP)
        return list(dict.fromkeys(named))


class CutLoose(Order):
    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    target: Ref | None = None

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship, SHIPS_ONLY)
        check_command(play, ship)
        target = play.state.ships.get(ship.boarding or 0)
        if not target or (self.target and find_in_play(play.state, self.target) != target):
            boarded = target.label if target else "nothing"
            raise Refusal(
                f"{ship.label} is boarding {boarded}, and only the boarder may cut loose."
            )
        withdraw(play, ship)
        play.tell(CastOff(ship.label, target.label, repelled=False), ship, target)


def why_not_board(state: State, ship: Ship, target: Ship) -> Refusal | None:
    reach = WARSHIP.grapple_reach
    hindrances = {
        f"both are {ship.side}": ship.side == target.side,
        "it is boarding a ship already": bool(ship.boarding),
        "it has boarded once this turn": ship.spent.has_boarded,
    }
    if state.mapped and (gap := distance(ship, target)) > reach:
        hindrances[f"they are {inches(gap)} apart, and grapnels reach {inches(reach)}"] = True
    found = (why for why, holds in hindrances.items() if holds)
    refusals = (Refusal(f"{ship.label} cannot board {target.label}: {why}.") for why in found)
    return why_not_attack(ship, hurried_too=False) or next(refusals, None)


def squads_of(state: State, ship: Ship) -> list[Unit]:
    """The squads that a ship would send across by default: all but its gun crews."""
    return [unit for unit in own_hands(state, ship) if not unit.is_gun_crew]


def boardable(state: State, ship: Ship) -> list[Ship]:
    """The enemies that it could send a squad onto now."""
    enemies = state.afloat(enemy_of(ship.side)) if squads_of(state, ship) else []
    return [target for target in enemies if not why_not_board(state, ship, target)]


def fight_boardings(play: Play) -> None:
    for ship in play.state.afloat():
        if any(play.state.ships[each].boarding == ship.id for each in play.fresh(ship).grapples):
            _fight_round(play, ship, chargers=())


def _fight_round(play: Play, ship: Ship, chargers: Collection[int]) -> None:
    boarders, defenders = _sides(play.state, ship)
    # Each squad takes on one enemy, and then the spare ones double up.
    pairs = min(len(boarders), len(defenders))
    fights = tuple(
        resolve(play, boarders[place::pairs], defenders[place::pairs], chargers, {})
        for place in range(pairs)
    )
    boarders, defenders = _sides(play.state, ship)
    left = (sum(unit.models for unit in side) for side in (boarders, defenders))
    play.tell(BoardingFought(ship.label, fights, *left), ship)
    if boarders and not defenders:
        lose(play, ship, "captured")
    for other in play.state.afloat():
        if other.boarding == ship.id and not any(
            u.models for u in boarders_from(play.state, other)
        ):
            withdraw(play, other)
            play.tell(CastOff(other.label, ship.label, repelled=True), other, ship)


def _sides(state: State, ship: Ship) -> tuple[list[Unit], list[Unit]]:
    units = fighters_first(aboard(state, ship))
    return [u for u in units if u.side != ship.side], [u for u in units if u.side == ship.side]
