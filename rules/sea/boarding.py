"""Boarding: grappling, the fight on deck, capture and cutting loose.

The defender is never asked to decide anything.
"""

from collections.abc import Collection

from rules.board.shapes import distance
from rules.combat.combat_round import Fight, resolve_combat_round
from rules.combat.engagement import Engagement
from rules.combat.fear import fear_test_due, roll_fear_test
from rules.combat.kills import crediting_kills
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner_and_turn
from rules.core.pieces import Ship, enemy_of
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.sea import WARSHIP
from rules.parsing.names import Ref
from rules.sea.damage import put_out_of_play
from rules.sea.gunnery.aiming import why_not_attack
from rules.sea.ships import (
    boarders_from,
    end_boarding,
    fighters_first,
    find_afloat,
    find_in_play,
    grapple,
    own_units_aboard,
    units_aboard,
)
from rules.units.finding import find_living

ALL_HANDS = "all"
SHIPS_ONLY = "only ships board and are boarded"


class Grappled(Event):
    """A ship grappled an enemy and sent squads aboard it."""

    rules = ("boarding",)

    ship: str
    target: str
    squads: tuple[str, ...]
    kept_back: tuple[str, ...]  # squads that had no room to board; empty except in old stored games


class BoardingFought(Event):
    """One round of close combat was fought on a ship's deck."""

    rules = ("boarding", "close-combat")

    ship: str
    fights: tuple[Fight, ...]
    boarders: int  # models left
    defenders: int


class CastOff(Event):
    """A boarding ended, because the boarder cut loose or was repelled."""

    rules = ("boarding",)

    ship: str
    target: str
    repelled: bool


class Board(Order):
    """Grapple an enemy ship, send squads across and fight the first round."""

    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    target: Ref
    squads: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        ship = find_afloat(state, self.ship, SHIPS_ONLY)
        target = find_afloat(state, self.target, SHIPS_ONLY)
        check_owner_and_turn(play, ship)
        raise_if_refused(why_not_board(state, ship, target))
        party = self._boarding_party(state, ship, target)
        grapple(play, ship, target)
        for unit in party:
            play.change(unit, aboard=target.id)
        names = tuple(unit.name for unit in party)
        play.tell(Grappled(ship.label, target.label, names, ()), ship, target, *party)
        # Defenders who have had their round this turn still fight back against newcomers.
        for unit in units_aboard(play.state, target):
            play.mark_this_turn(unit, has_fought=unit.side == ship.side and unit.home != ship.id)
        defenders = _boarders_and_defenders(play.state, target)[1]
        _roll_fear_tests(play, party, defenders)
        _roll_fear_tests(play, defenders, party)
        _fight_round(play, target, chargers={unit.id for unit in party})

    def _boarding_party(self, state: State, ship: Ship, target: Ship) -> list[Unit]:
        """Return the squads to send: those named, everyone, or by default all but gun crews."""
        own = fighters_first(own_units_aboard(state, ship))
        if not own:
            raise Refusal(f"{ship.label} has nobody aboard to send.", remedy=Remedy.ADD_SQUAD)
        if not self.squads and own[0].is_gun_crew:
            raise Refusal(
                f"{ship.label} has only gun crews aboard. `squads:{ALL_HANDS}` sends them.",
                {"Send the gun crews": Board(ship.id, target.id, ALL_HANDS)},
            )
        if not self.squads:
            return default_boarders(state, ship)
        if self.squads.casefold() == ALL_HANDS:
            return own
        named = [find_living(state, name) for name in self.squads.split(",") if name.strip()]
        if not named or any(unit not in own for unit in named):
            raise Refusal(f"Name only squads aboard {ship.label}.", remedy=Remedy.SEE_SHIP)
        return list(dict.fromkeys(named))


class CutLoose(Order):
    """End a ship's boarding and bring its squads home."""

    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    target: Ref | None = None

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship, SHIPS_ONLY)
        check_owner_and_turn(play, ship)
        target = play.state.ships.get(ship.boarding or 0)
        if not target or (self.target and find_in_play(play.state, self.target) != target):
            boarded = target.label if target else "nothing"
            raise Refusal(
                f"{ship.label} is boarding {boarded}, and only the boarder may cut loose."
            )
        end_boarding(play, ship)
        play.tell(CastOff(ship.label, target.label, repelled=False), ship, target)


def why_not_board(state: State, ship: Ship, target: Ship) -> Refusal | None:
    """Return the reason that this ship cannot board the target now, or None if it can."""
    # A crippled ship that made full speed may not fire, but it may board.
    if refusal := why_not_attack(ship, allow_hurried=True):
        return refusal
    reach = WARSHIP.grapple_reach
    if ship.side == target.side:
        reason = f"both are {ship.side}"
    elif ship.boarding:
        reason = "it is boarding a ship already"
    elif ship.spent.has_boarded:
        reason = "it has boarded once this turn"
    elif state.mapped and (gap := distance(ship, target)) > reach:
        reason = f"they are {inches(gap)} apart, and grapnels reach {inches(reach)}"
    else:
        return None
    return Refusal(f"{ship.label} cannot board {target.label}: {reason}.")


def default_boarders(state: State, ship: Ship) -> list[Unit]:
    """Return the squads that a ship sends across by default: all but its gun crews."""
    return [unit for unit in own_units_aboard(state, ship) if not unit.is_gun_crew]


def boardable_ships(state: State, ship: Ship) -> list[Ship]:
    """Return the enemy ships that this ship could send a squad onto now."""
    enemies = state.afloat(enemy_of(ship.side)) if default_boarders(state, ship) else []
    return [target for target in enemies if not why_not_board(state, ship, target)]


def fight_boardings(play: Play) -> None:
    """Fight one round on every ship that has boarders aboard."""
    for ship in play.state.afloat():
        grappled = (play.state.ships[ship_id] for ship_id in play.current(ship).grapples)
        if any(other.boarding == ship.id for other in grappled):
            _fight_round(play, ship, chargers=())


def _roll_fear_tests(play: Play, squads: list[Unit], enemies: list[Unit]) -> None:
    """Test each squad that fears one of these enemies. One that fails hits on 6s in this round."""
    for squad in squads:
        feared = (one for one in enemies if fear_test_due(play.state, squad, one, "charged"))
        if enemy := next(feared, None):
            roll_fear_test(play, squad, enemy, "charged")


def _fight_round(play: Play, ship: Ship, chargers: Collection[int]) -> None:
    """Fight one round on this ship's deck, then capture it or repel its boarders if due."""
    boarders, defenders = _boarders_and_defenders(play.state, ship)
    # Each squad takes on one enemy, and then the spare ones double up.
    pairs = min(len(boarders), len(defenders))
    fights = tuple(
        resolve_combat_round(
            play,
            Engagement(play.state, (boarders[index::pairs], defenders[index::pairs]), chargers),
        )
        for index in range(pairs)
    )
    boarders, defenders = _boarders_and_defenders(play.state, ship)
    survivors = (sum(unit.models for unit in side) for side in (boarders, defenders))
    play.tell(BoardingFought(ship.label, fights, *survivors), ship)
    if boarders and not defenders:
        with crediting_kills(play, *(play.state.ships[unit.home or 0] for unit in boarders)):
            put_out_of_play(play, ship, "captured")
    for other in play.state.afloat():
        if other.boarding != ship.id:
            continue
        if not any(unit.models for unit in boarders_from(play.state, other)):
            end_boarding(play, other)
            play.tell(CastOff(other.label, ship.label, repelled=True), other, ship)


def _boarders_and_defenders(state: State, ship: Ship) -> tuple[list[Unit], list[Unit]]:
    units = fighters_first(units_aboard(state, ship))
    boarders = [unit for unit in units if unit.side != ship.side]
    defenders = [unit for unit in units if unit.side == ship.side]
    return boarders, defenders
